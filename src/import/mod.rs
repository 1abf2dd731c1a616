//! `import`: Fairy-Stockfish's variant definitions as rules files.
//!
//! What the keys mean is in variants/import. A section becomes a value for every key (`definition`), the templates
//! make a whole game of those (`template`), and that is written as what it changes in the parent that is
//! nearest to it (`difference`).

mod betza;
mod definition;
mod difference;
mod directions;
mod glossary;
mod ini;
mod parts;
mod paths;
mod piece;
mod squares;
mod start;
mod template;
mod value;
mod writer;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::limit::Limit;
use crate::problem::{Code, Error, Problem, Source, wording};
use crate::{store, variant::Loader};
use definition::Definition;
use glossary::Glossary;
use ini::Section;
use writer::Writer;

const MOST_SECTIONS: usize = 2_000;

/// Why a variant is not imported.
#[derive(Clone, PartialEq)]
struct Refusal {
    /// The key or the parent that is at fault; empty if no single one is.
    key: String,
    reason: String,
}

impl Refusal {
    fn new(key: &str, reason: impl Into<String>) -> Self {
        Self { key: key.to_owned(), reason: reason.into() }
    }

    fn whole(reason: String) -> Self {
        Self::new("", reason)
    }
}

/// The definitions in a `variants.ini` of Fairy-Stockfish's, ready to be written as rules.
pub struct Import {
    loader: Loader,
    glossary: Glossary,
    /// Those that were asked for, in the order of the file.
    variants: Vec<(Section, Definition)>,
}

/// What became of one definition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The name of its section.
    pub name: String,
    /// Its rules file, unless it was refused.
    pub file: Option<PathBuf>,
    /// The keys, or the parent, that have no exact translation.
    pub unsupported: Vec<String>,
    /// Why there is no file.
    pub problems: Vec<Problem>,
}

impl Import {
    /// Reads the sections that have these names, or all of them if no name is given.
    pub fn read(loader: Loader, file: &Path, names: &[String]) -> Result<Self, Error> {
        let sections = ini::sections(&store::read(loader.host, file)?)?;
        check_names(&sections, file, names)?;
        let glossary = Glossary::read();
        let built_in = ini::sections(&Source::new("built-in.ini", &glossary::text("built-in.ini")))?;
        let (built_in_count, blank) = (built_in.len(), Definition::new(&glossary));
        let (mut known, mut variants) = (HashMap::<String, (bool, Definition)>::new(), Vec::new());
        for (index, section) in built_in.into_iter().chain(sections).enumerate() {
            let (is_built_in, name) = (index < built_in_count, section.name.text().to_owned());
            let parent = section.parent.as_ref().map_or(Ok(&blank), |parent| {
                known.get(parent.text()).map(|(_, definition)| definition).ok_or(parent)
            });
            let mut definition = match parent {
                Ok(parent) => parent.clone().extended(&glossary, &section, is_built_in),
                Err(parent) => {
                    let otherwise = "a parent is built into the engine, or defined above its child";
                    let help = wording::suggest(parent.text(), known.keys().map(String::as_str), otherwise);
                    blank.clone().refused(parent, format!("there is no such parent; {help}"))
                }
            };
            // As in the engine, children get the first definition of a name.
            if let (false, _) = known.entry(name.clone()).or_insert_with(|| (true, definition.clone())) {
                definition = definition.refused(&section.name, "an earlier section has this name".to_owned());
            }
            known.entry(name.clone()).and_modify(|(is_free, _)| *is_free = is_built_in);
            if !is_built_in && (names.is_empty() || names.contains(&name)) {
                variants.push((section, definition));
            }
        }
        Ok(Self { loader, glossary, variants })
    }

    /// Writes a rules file for each definition that has an exact translation into a folder, which must exist.
    /// Where the game departs from an inherited ruling, a file of rulings says so. No file is overwritten.
    pub fn write(&self, folder: &Path) -> Result<Vec<Imported>, Error> {
        let mut writer = Writer::new(self.loader, &self.glossary, folder)?;
        Ok(self.variants.iter().map(|(section, definition)| writer.write(section, definition)).collect())
    }
}

fn check_names(sections: &[Section], file: &Path, names: &[String]) -> Result<(), Error> {
    let file = file.display();
    if sections.is_empty() {
        let help = "begin each with a line such as `[name]` or `[name:parent]`";
        return Err(Problem::new(Code::Syntax, format!("{file} defines no variant"), help).into());
    }
    if sections.len() > MOST_SECTIONS {
        let message = Limit::new(MOST_SECTIONS, "sections").passed(&format!("{file} has"), sections.len());
        return Err(Problem::new(Code::Limit, message, "split it into several files").into());
    }
    let known = || sections.iter().map(|section| section.name.text());
    let unknown = |name: &String| {
        let help =
            wording::suggest(name, known(), "give the name that stands in its heading, before any `:`");
        Problem::new(Code::UnknownVariant, format!("{file} has no variant `{name}`"), help)
    };
    Error::unless_empty(
        names.iter().filter(|name| known().all(|known| known != *name)).map(unknown).collect(),
    )
}
