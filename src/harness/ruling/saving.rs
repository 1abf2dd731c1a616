//! Writes new rulings into a file, and leaves all that is there as it is.

use std::path::{Path, PathBuf};

use super::yaml::{self, RulingsFile, scalar};
use super::{append, record::NewRuling};
use crate::host::{self, Host};
use crate::problem::{Code, Error, Problem, Source, wording};
use crate::{store::TextFile, variant::Variant};

impl Variant {
    /// Where new rulings go: into `given`, or else into the file beside the rules.
    pub fn rulings_file(&self, given: Option<&Path>) -> Result<PathBuf, Error> {
        self.file_beside(given, "rulings", "name a file with --rulings")
    }

    /// `given`, or else the file beside the rules in which `what` is kept. A bundled variant has none.
    pub(crate) fn file_beside(&self, given: Option<&Path>, what: &str, help: &str) -> Result<PathBuf, Error> {
        given.map(Path::to_owned).or_else(|| self.origins().last()?.beside(self.host(), what)).ok_or_else(
            || {
                let message =
                    format!("`{}` is not a file of yours, so no {what} can be kept beside it", self.name());
                Problem::new(Code::Unwritable, message, help).into()
            },
        )
    }

    /// The ids of its rulings and its ancestors', each with its file, but for those in `path`.
    pub(crate) fn ruling_ids(&self, path: &Path) -> Result<Vec<(String, String)>, Problem> {
        let (mut ids, real) = (Vec::new(), self.host().real_path(path));
        for origin in self.origins() {
            for source in origin.rulings(self.host())? {
                if real.is_none() || self.host().real_path(source.name.as_ref()) != real {
                    let rulings = yaml::read::<RulingsFile>(&source)?.0.rulings;
                    ids.extend(rulings.into_iter().map(|ruling| (ruling.id, source.name.clone())));
                }
            }
        }
        Ok(ids)
    }

    /// As [`NewRuling::save`], but its id must also be none that this variant has or inherits.
    pub fn save_ruling(&self, ruling: &NewRuling, path: &Path) -> Result<(), Error> {
        if let Some((id, file)) = self.ruling_ids(path)?.into_iter().find(|(id, _)| *id == ruling.id) {
            let help = format!("give another name; to set that ruling aside, list `{id}` under `overrules:`");
            return Err(
                Problem::new(Code::Duplicate, format!("{file} has a ruling `{id}` already"), help).into()
            );
        }
        ruling.save_on(self.host(), path)
    }

    /// Sets an inherited ruling aside.
    #[cfg(feature = "workbench")]
    pub(crate) fn save_overruling(&self, name: &str, why: &str, path: &Path) -> Result<(), Error> {
        if why.is_empty() {
            return Err(
                Problem::usage("a ruling is overruled only with a reason", "say why in a few words").into()
            );
        }
        let (file, line) = (TextFile::open(self.host(), path)?, format!("{}: {}", scalar(name), scalar(why)));
        let (mut expected, text) = (read(path, &file.text)?, append::to_list(&file.text, "overrules", &line));
        if expected.overrules.0.iter().any(|(known, _)| known == name) {
            return Ok(());
        }
        expected.overrules.0.push((name.to_owned(), why.to_owned()));
        if !read(path, &text).is_ok_and(|after| after == expected) {
            return Err(not_added(path, &format!("write this under `overrules:` yourself:\n{line}")).into());
        }
        Ok(file.save(&text)?)
    }

    /// Adds rulings to a file, and gives their ids. An id that is taken there, or that this variant has or
    /// inherits, gets a number. A ruling that the file has already, whatever its id, is left out.
    pub fn save_rulings(&self, rulings: &[NewRuling], path: &Path) -> Result<Vec<String>, Error> {
        let taken: Vec<_> = self.ruling_ids(path)?.into_iter().map(|(id, _)| id).collect();
        NewRuling::save_avoiding(self.host(), rulings, path, &taken)
    }
}

/// The id itself, or else with the first number that is free.
pub fn free_id(id: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{id}_{number}"));
    [id.to_owned()].into_iter().chain(numbered).find(|id| !is_taken(id)).unwrap_or_default()
}

impl NewRuling {
    /// Adds it to a file, which is made if need be. Its id must be new there.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.save_on(host::DEFAULT, path)
    }

    fn save_on(&self, host: &dyn Host, path: &Path) -> Result<(), Error> {
        if self.id.trim().is_empty() || self.question.trim().is_empty() {
            return Err(Problem::usage("a ruling needs a name and a question", "give both").into());
        }
        let file = TextFile::open(host, path)?;
        if read(path, &file.text)?.rulings.iter().any(|known| known.id == self.id) {
            let message = format!("{} has a ruling `{}` already", path.display(), self.id);
            let help = "give another name; --supersedes marks the old one";
            return Err(Problem::new(Code::Duplicate, message, help).into());
        }
        let text = self.added_to(path, &file.text)?;
        Ok(file.save(&text)?)
    }

    fn save_avoiding(
        host: &dyn Host,
        rulings: &[Self],
        path: &Path,
        taken: &[String],
    ) -> Result<Vec<String>, Error> {
        let (file, mut ids) = (TextFile::open(host, path)?, Vec::new());
        let mut text = file.text.clone();
        for ruling in rulings {
            let (known, alone) =
                (read(path, &text)?.rulings, read(path, &format!("rulings:\n{ruling}"))?.rulings);
            if !known.iter().any(|known| alone.iter().all(|new| new.tests_the_same_as(known))) {
                let ids_in_use = || known.iter().map(|known| &known.id).chain(taken);
                let id = free_id(&ruling.id, |id| ids_in_use().any(|used| used == id));
                text = Self { id: id.clone(), ..ruling.clone() }.added_to(path, &text)?;
                ids.push(id);
            }
        }
        if !ids.is_empty() {
            file.save(&text)?;
        }
        Ok(ids)
    }

    fn added_to(&self, path: &Path, text: &str) -> Result<String, Problem> {
        let (mut expected, mut text) = (read(path, text)?, text.to_owned());
        if let Some(old) = &self.supersedes {
            let ids: Vec<_> = expected.rulings.iter().map(|known| known.id.clone()).collect();
            let Some(known) = expected.rulings.iter_mut().find(|known| known.id == *old) else {
                let help = wording::suggest(
                    old,
                    ids.iter().map(String::as_str),
                    "a ruling of another file is set aside under `overrules:`",
                );
                let message = format!("{} has no ruling `{old}`", path.display());
                return Err(Problem::new(Code::BadRuling, message, help));
            };
            if let Some(later) = known.superseded_by.replace(self.id.clone()) {
                let message = format!("`{later}` has already superseded `{old}`");
                return Err(Problem::new(Code::BadRuling, message, format!("supersede `{later}`")));
            }
            let (_, outline) = yaml::read::<RulingsFile>(&Source::new("", &text))?;
            let mut ids = outline.get("rulings").children().iter().map(|node| node.get("id"));
            let line = ids.find(|id| id.text() == Some(old)).map_or(1, |id| id.span.place().line);
            text = append::insert_key(&text, line, &format!("superseded_by: {}", scalar(&self.id)));
        }
        text = append::to_list(&text, "rulings", &self.to_string());
        let is_whole = |mut after: RulingsFile| {
            after.rulings.pop().is_some_and(|last| last.id == self.id) && after == expected
        };
        if !read(path, &text).is_ok_and(is_whole) {
            let help = format!(
                "give each ruling a `-` and each of its keys a line, with no `[` or `{{` round them, or paste this in yourself:\n{self}"
            );
            return Err(not_added(path, &help));
        }
        Ok(text)
    }
}

fn not_added(path: &Path, help: &str) -> Problem {
    let message = format!("cannot add to {} without changing what is there", path.display());
    Problem::new(Code::Unwritable, message, help)
}

fn read(path: &Path, text: &str) -> Result<RulingsFile, Problem> {
    yaml::read(&Source::new(path.display().to_string(), text)).map(|(file, _)| RulingsFile::trimmed(file))
}
