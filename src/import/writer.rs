//! From a definition to its files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use minijinja::Environment;

use super::difference::{burden, difference, laid_out};
use super::parts::{self, Library, Part};
use super::{Imported, Refusal, definition::Definition, glossary::Glossary, ini::Section, template};
use crate::harness::ruling::{self, BindingRulings};
use crate::problem::{Code, Error, FORMAT, Problem, Source};
use crate::variant::{Loader, Variant};
use crate::{host::Change, store, syntax};

const LONGEST_NAME: usize = 60;
/// Windows has devices of these names, some with a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// What a file may extend.
#[derive(Clone, Default)]
struct Parent {
    /// What follows `extends` in the file, and what means the same from the working directory.
    names: Option<[String; 2]>,
    parts: Vec<Part>,
}

pub struct Writer<'a> {
    loader: Loader,
    glossary: &'a Glossary,
    folder: &'a Path,
    environment: Environment<'static>,
    library: Arc<Library>,
    bundled: Vec<Parent>,
    /// By the name of its section.
    written: HashMap<String, Parent>,
    /// In small letters, since not every disk tells capitals apart.
    stems: HashSet<String>,
}

impl<'a> Writer<'a> {
    pub fn new(loader: Loader, glossary: &'a Glossary, folder: &'a Path) -> Result<Self, Error> {
        let library = Arc::new(Library::new(loader));
        let parent = |names: &Vec<String>| {
            Ok(Parent { names: Some([names.join(", "), names.join(", ")]), parts: library.inherited(names)? })
        };
        let bundled = Error::gather(glossary.parents.iter().map(parent).chain([Ok(Parent::default())]))?;
        let environment =
            template::environment(".rules.jinja").expect("the bundled templates are well formed");
        let (written, stems) = Default::default();
        Ok(Self { loader, glossary, folder, environment, library, bundled, written, stems })
    }

    pub fn write(&mut self, section: &Section, definition: &Definition) -> Imported {
        let name = section.name.text().to_owned();
        let stem = self.free_stem(&name);
        let (file, unsupported, problems) = match self.translate(section, definition, &stem) {
            Ok((text, variant)) => match self.save(&stem, &text, &variant) {
                Ok(file) => {
                    let names = [format!("\"{stem}.rules\""), format!("\"{}\"", file.display())];
                    let parts = parts::in_force(variant.trees().iter().map(|file| &**file));
                    self.written.entry(name.clone()).or_insert(Parent { names: Some(names), parts });
                    (Some(file), Vec::new(), Vec::new())
                }
                Err(error) => (None, Vec::new(), error.problems().to_vec()),
            },
            Err(refusals) => {
                let mut keys: Vec<_> = refusals.iter().map(|refusal| refusal.key.clone()).collect();
                keys.sort();
                keys.dedup();
                let keys = keys.into_iter().map(|key| if key.is_empty() { name.clone() } else { key });
                let problems = refusals.iter().map(|refusal| problem(section, definition, refusal));
                (None, keys.collect(), problems.collect())
            }
        };
        Imported { name, file, unsupported, problems }
    }

    /// A name for a file and for its variant.
    fn free_stem(&mut self, name: &str) -> String {
        let words = name.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_');
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        stem.truncate(LONGEST_NAME);
        let is_device =
            DEVICES.contains(&stem.to_lowercase().trim_end_matches(|sign: char| sign.is_ascii_digit()));
        if stem.is_empty() || stem.starts_with("extends") || is_device {
            stem = format!("game-{stem}").trim_end_matches('-').to_owned();
        }
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        stems.find(|stem| self.stems.insert(stem.to_lowercase())).unwrap_or_default()
    }

    /// The shortest file that gives the game and passes `check`.
    fn translate(
        &self,
        section: &Section,
        definition: &Definition,
        stem: &str,
    ) -> Result<(String, Variant), Vec<Refusal>> {
        let draft = template::draft(self.environment.clone(), self.glossary, &self.library, definition)?;
        let file_name = format!("{stem}.rules");
        let refuse = |problems: &[Problem]| -> Vec<_> {
            let refusal = |problem: &Problem| match problem.code() {
                Code::BadPosition | Code::InvalidPosition => Refusal::new(template::START, problem.message()),
                _ => Refusal::whole(problem.message().to_owned()),
            };
            problems.iter().take(1).map(refusal).collect()
        };
        let whole = syntax::parse(&Source::new(&file_name, &format!("variant {stem}\n{}", draft.text)));
        let wanted = parts::in_force([&whole.map_err(|error| refuse(error.problems()))?]);
        let own_parent = section.parent.as_ref().and_then(|parent| self.written.get(parent.text()));
        let body = |parent: &'_ Parent| {
            Some((difference(&wanted, &draft.harmless, &parent.parts)?, parent.names.clone()))
        };
        let mut bodies: Vec<_> = own_parent.into_iter().chain(&self.bundled).filter_map(body).collect();
        bodies.sort_by_key(|(body, _)| burden(body));

        let mut refusals = Vec::new();
        for (body, names) in bodies {
            let text = |form: usize| {
                let extends =
                    names.as_ref().map_or(String::new(), |names| format!(" extends {}", names[form]));
                format!("{}{extends}\n\n{body}", heading(section, stem)).trim_end().to_owned() + "\n"
            };
            match self
                .loader
                .load_text(&file_name, &text(1))
                .and_then(|it| Ok((laid_out(&file_name, &text(0))?, it)))
            {
                Ok((text, variant)) if variant.warnings().is_empty() => return Ok((text, variant)),
                Ok((_, variant)) if refusals.is_empty() => refusals = refuse(&variant.warnings()),
                Err(error) if refusals.is_empty() => refusals = refuse(error.problems()),
                _ => {}
            }
        }
        refusals.extend(
            refusals.is_empty().then(|| Refusal::whole("no bundled variant can be its parent".to_owned())),
        );
        Err(refusals)
    }

    fn save(&self, stem: &str, rules: &str, variant: &Variant) -> Result<PathBuf, Error> {
        let host = self.loader.host;
        let [file, beside] =
            ["rules", "rulings.yaml"].map(|ending| self.folder.join(format!("{stem}.{ending}")));
        let mut new = Vec::new();
        for (path, text) in [(&file, Some(rules.to_owned())), (&beside, overrulings(variant)?)] {
            match text {
                Some(text) if host.entry(path).is_none() => new.push((path, text)),
                // The user's rulings may have grown since, for rules that are still the same.
                _ if path == &beside && (new.is_empty() || host.entry(path).is_none()) => {}
                Some(text) if store::read(host, path).is_ok_and(|old| old.text == text) => {}
                _ => {
                    let (message, help) = (
                        format!("{} is there already", path.display()),
                        "give another folder, or delete it first",
                    );
                    return Err(Problem::new(Code::Unwritable, message, help).into());
                }
            }
        }
        // Rulings first, so that no rules file is ever left without them.
        for (path, text) in new.iter().rev() {
            store::write(host, path, Change::Replace(None, text.as_bytes()))?;
        }
        Ok(file)
    }
}

/// The variant's sentence and its first line, as far as its parents.
fn heading(section: &Section, stem: &str) -> String {
    let plain = |text: &str| -> String {
        text.chars()
            .filter(|sign| sign.is_alphanumeric() || " _-+.'&()".contains(*sign))
            .take(LONGEST_NAME)
            .collect()
    };
    let name = Some(plain(section.name.text()))
        .filter(|name| !name.trim().is_empty())
        .unwrap_or_else(|| stem.to_owned());
    let parent = section
        .parent
        .as_ref()
        .map_or(String::new(), |parent| format!(", an offshoot of {}", plain(parent.text())));
    let sentence =
        parts::sentence(&format!("The game {name}{parent}, from its definition for Fairy-Stockfish."));
    format!("{sentence}variant {stem} \"{name}\"")
}

/// A file that overrules the inherited rulings which the game does not meet, if there are any.
fn overrulings(variant: &Variant) -> Result<Option<String>, Error> {
    let rulings = BindingRulings::gather(variant, &[])?;
    let failures = ruling::run(&rulings.in_force().collect::<Vec<_>>()).failures;
    let line = |failure: &ruling::Failure| {
        let ancestor = failure.inherited_from.as_ref().map_or(String::new(), |name| format!("{name}."));
        format!("  {ancestor}{}: the definition for Fairy-Stockfish answers it otherwise\n", failure.id)
    };
    let lines: String = failures.iter().map(line).collect();
    Ok((!lines.is_empty()).then(|| format!("format: {FORMAT}\noverrules:\n{lines}")))
}

fn problem(section: &Section, definition: &Definition, Refusal { key, reason }: &Refusal) -> Problem {
    let name = section.name.text();
    let (cause, help) = match definition.places.get(key) {
        _ if key.is_empty() => {
            (String::new(), "change the definition, or write its rules by hand".to_owned())
        }
        Some(_) => {
            (format!(" because of `{key}`"), "change this line, or write the rules by hand".to_owned())
        }
        None => (
            format!(" because of `{key}`"),
            format!("it inherits `{key}`: give that another value in its section"),
        ),
    };
    let message = crate::problem::wording::printable(&format!("`{name}` is not imported{cause}: {reason}"));
    Problem::usage(message, help).at(definition.places.get(key).unwrap_or(&section.name))
}
