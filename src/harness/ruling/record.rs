//! Writes new rulings into a file, and leaves all that is there as it is.

use std::path::{Path, PathBuf};

use super::yaml::{self, RulingsFile, scalar};
use crate::{Code, Error, Problem, Report, Standing, Variant, problem::Source, store::TextFile};

/// A ruling that is yet to be written. `Display` gives it as an entry of a rulings file.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct NewRuling {
    /// Its id.
    pub id: String,
    /// What was asked.
    pub question: String,
    /// What was ruled.
    pub answer: Option<String>,
    /// On whose authority.
    pub standing: Option<Standing>,
    /// Where it comes from.
    pub source: Option<String>,
    /// Who ruled.
    pub by: Option<String>,
    /// When.
    pub date: Option<String>,
    /// The rules that it rests on.
    pub rules: Vec<String>,
    /// Each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// `None` for the start.
    pub position: Option<String>,
    /// Moves from there.
    pub play: Vec<String>,
    /// The keys under `expect`, each with its value as YAML.
    #[serde(skip)]
    pub(crate) expect: Vec<(&'static str, String)>,
}

/// Words as one YAML value.
pub fn words(items: &[String]) -> String {
    if items.is_empty() { "[]".to_owned() } else { scalar(&items.join(" ")) }
}

pub fn mapping<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let pairs: Vec<_> = pairs.map(|(key, value)| format!("{}: {}", scalar(key), scalar(value))).collect();
    format!("{{ {} }}", pairs.join(", "))
}

impl std::fmt::Display for NewRuling {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let text = |value: &Option<String>| value.as_deref().map(scalar);
        let list = |items: &[String]| (!items.is_empty()).then(|| words(items));
        let lines = [
            ("question", Some(scalar(&self.question))),
            ("answer", text(&self.answer)),
            ("standing", self.standing.map(|standing| standing.to_string())),
            ("source", text(&self.source)),
            ("by", text(&self.by)),
            ("date", text(&self.date)),
            ("rules", list(&self.rules)),
            (
                "options",
                list(&self.options)
                    .map(|_| mapping(self.options.iter().filter_map(|option| option.split_once('=')))),
            ),
            ("position", text(&self.position)),
            ("play", list(&self.play)),
        ];
        write!(formatter, "- id: {}", scalar(&self.id))?;
        lines
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .try_for_each(|(key, value)| write!(formatter, "\n  {key}: {value}"))?;
        formatter.write_str("\n  expect:")?;
        self.expect.iter().try_for_each(|(key, value)| write!(formatter, "\n    {key}: {value}"))
    }
}

impl Report {
    /// Each counterexample as a ruling that expects the invariant to hold there.
    pub fn counterexamples_as_rulings(&self) -> Vec<NewRuling> {
        let ruling = |invariant: &crate::InvariantReport| {
            let replay = invariant.counterexample.as_ref()?.replay.clone();
            Some(NewRuling {
                id: format!("{}_holds", invariant.name),
                question: format!("Does {} hold here?", invariant.name),
                answer: Some(format!("It must. {}", invariant.sentence).trim_end().to_owned()),
                options: self.options.clone(),
                position: replay.from,
                play: replay.moves,
                expect: vec![("holds", scalar(&invariant.name))],
                ..NewRuling::default()
            })
        };
        self.invariants.iter().filter_map(ruling).collect()
    }
}

impl Variant {
    /// Where new rulings go: into `given`, or else into the file beside the rules.
    pub fn rulings_file(&self, given: Option<&Path>) -> Result<PathBuf, Error> {
        given.map(Path::to_owned).or_else(|| self.origins().last()?.beside("rulings")).ok_or_else(|| {
            let message =
                format!("`{}` is not a file of yours, so no rulings can be kept beside it", self.name());
            Problem::new(Code::Unwritable, message, "name a file with --rulings").into()
        })
    }
}

impl NewRuling {
    /// Adds rulings to a file, which is made if need be, and gives their ids. An id that is taken gets
    /// a number; a ruling that the file has already, whatever its id, is left out.
    pub fn save_all(rulings: &[Self], path: &Path) -> Result<Vec<String>, Error> {
        let (file, mut ids) = (TextFile::open(path)?, Vec::new());
        let mut text = file.text.clone();
        let read = |text: &str| yaml::read::<RulingsFile>(&Source::new(path.display().to_string(), text));
        for ruling in rulings {
            let (before, alone) = (read(&text)?, read(&format!("rulings:\n{ruling}"))?.rulings);
            if before.rulings.iter().any(|known| alone.iter().all(|new| new.tests_the_same_as(known))) {
                continue;
            }
            let numbered =
                (1..).map(
                    |number| if number == 1 { ruling.id.clone() } else { format!("{}_{number}", ruling.id) },
                );
            let id = numbered
                .into_iter()
                .find(|id| before.rulings.iter().all(|known| known.id != *id))
                .unwrap_or_default();
            text = super::append::to_list(
                &text,
                "rulings",
                &Self { id: id.clone(), ..ruling.clone() }.to_string(),
            );
            let is_whole = |mut after: RulingsFile| {
                after.rulings.pop().is_some_and(|last| last.id == id) && after == before
            };
            if !read(&text).is_ok_and(is_whole) {
                let message = format!("cannot add to {} without changing what is there", path.display());
                let help = format!(
                    "write `rulings:` as a list with a `-` before each ruling, or paste this in yourself:\n{ruling}"
                );
                return Err(Problem::new(Code::Unwritable, message, help).into());
            }
            ids.push(id);
        }
        if !ids.is_empty() {
            file.save(&text)?;
        }
        Ok(ids)
    }
}
