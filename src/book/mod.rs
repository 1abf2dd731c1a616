//! The rulebook: made from the rules and rulings themselves, so that it cannot disagree with them.

mod cards;
mod contents;
mod html;
mod invariants;
mod markdown;
mod overruled;
mod parents;
mod pieces;
mod rules;
mod ruling;
mod set_up;

use std::path::{Path, PathBuf};

use crate::harness::ruling::{BindingRulings, run};
use crate::problem::{Code, Error, Problem, wording};
use crate::rules::Standing;
use crate::seal::{Seal, sealed};
use crate::text::{capitalised, spaced};
use crate::variant::Variant;
use crate::{diagram::Picture, harness::Failure};

const CREDITS: &str = "Credits";

/// A variant's rulebook, ready to be written out.
pub struct Book {
    variant: Variant,
    /// What its seal calls it, so that a part of a game's book does not replace the whole.
    subject: String,
    title: String,
    blocks: Vec<Block>,
}

/// How a [`Book`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One page that needs nothing else, with diagrams in SVG.
    Html,
    /// With diagrams as text.
    Markdown,
}

/// Every string in it is plain text, which each format has to escape.
enum Block {
    Section(String),
    Paragraph(String),
    Legend,
    Figures(Vec<(Picture, String)>),
    Entry(Entry),
    /// Cards to cut out.
    Sheet(Vec<Entry>),
}

/// A piece, a rule, an option or a ruling.
#[derive(Default)]
struct Entry {
    /// For links; made by [`anchor`].
    anchor: Option<String>,
    heading: String,
    standing: Option<Standing>,
    remark: Option<Remark>,
    paragraphs: Vec<String>,
    figures: Vec<(Picture, String)>,
    facts: Vec<(String, String)>,
    /// The names of the rules that it rests on.
    rules: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    New,
    Changed,
    Removed,
    Overruled,
    Superseded,
}

impl Entry {
    fn removed(heading: String, facts: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { heading, remark: Some(Remark::Removed), facts: facts.into_iter().collect(), ..Self::default() }
    }

    /// The words beside its heading.
    fn badges(&self) -> Vec<String> {
        let remark = self.remark.map(|remark| format!("{remark:?}").to_lowercase());
        remark.into_iter().chain(self.standing.map(|standing| standing.to_string())).collect()
    }
}

/// Those that have a value.
fn facts<const N: usize>(all: [(&'static str, Option<String>); N]) -> impl Iterator<Item = (String, String)> {
    all.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)))
}

fn anchor(kind: &str, name: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || c == '_' { c.to_string() } else { format!("-{:x}", u32::from(c)) }
    };
    format!("{kind}-{}", name.chars().map(safe).collect::<String>())
}

/// A variant without a title goes by its name.
fn title(variant: &Variant) -> String {
    if variant.title() == variant.name() { heading(variant.name()) } else { variant.title().to_owned() }
}

fn heading(name: &str) -> String {
    capitalised(&spaced(name))
}

impl Variant {
    /// The rulebook, with the rulings in `further` files too; or the page of the `only` ruling that is
    /// named. If any ruling to be printed fails, there is no book, and the failures are given instead.
    pub fn book(&self, further: &[PathBuf], only: Option<&str>) -> Result<Result<Book, Vec<Failure>>, Error> {
        self.start().moves()?;
        let binding = BindingRulings::gather(self, further)?;
        let is_wanted =
            |id: &str, from: &str| only.is_none_or(|only| only == id || only == format!("{from}.{id}"));
        let cases: Vec<_> =
            binding.rulings.iter().filter(|case| is_wanted(&case.it.id, case.author.name())).collect();
        if let Some(only) = only.filter(|_| cases.is_empty()) {
            let help = wording::suggest(
                only,
                binding.rulings.iter().map(|case| case.it.id.as_str()),
                "give the `id` of a ruling, and its file with --rulings",
            );
            let message = format!("`{}` has no ruling `{only}`", self.name());
            return Err(Problem::new(Code::UnknownName, message, help).into());
        }
        let failures =
            run(&cases.iter().copied().filter(|case| case.it.idleness().is_none()).collect::<Vec<_>>())
                .failures;
        if !failures.is_empty() {
            return Ok(Err(failures));
        }
        let mut blocks =
            if only.is_some() { contents::excerpt(self, &cases) } else { contents::whole(self, &binding) };
        blocks.push(Block::Section(CREDITS.to_owned()));
        let credits = self.credits().into_iter().filter(|(_, about)| !about.is_empty());
        blocks.extend(credits.map(|(title, about)| Block::Paragraph(format!("{}: {about}", heading(title)))));
        blocks.push(Block::Paragraph(format!(
            "Made by overrule from the rules with the fingerprint {}.",
            self.fingerprint()
        )));
        let (subject, title) = match only {
            Some(_) => (format!("{}, one ruling", self.name()), format!("{}: a ruling", title(self))),
            None => (self.name().to_owned(), title(self)),
        };
        Ok(Ok(Book { variant: self.clone(), subject, title, blocks }))
    }
}

fn section(title: &str, introduction: &str, entries: Vec<Entry>) -> Vec<Block> {
    let head = [Block::Section(title.to_owned()), Block::Paragraph(introduction.to_owned())]
        .into_iter()
        .take(if entries.is_empty() { 0 } else { 2 });
    head.chain(entries.into_iter().map(Block::Entry)).collect()
}

impl Format {
    /// By the file's ending.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("md" | "markdown") => Ok(Self::Markdown),
            _ => Err(Problem::usage(
                format!("cannot tell the format of {}", path.display()),
                "end its name in .html or .md",
            )
            .into()),
        }
    }
}

impl Book {
    fn seal(&self) -> Seal<'_> {
        Seal { what: "book", game: &self.subject }
    }

    /// The whole file.
    pub fn render(&self, format: Format) -> String {
        sealed(&match format {
            Format::Html => html::render(self),
            Format::Markdown => markdown::render(self),
        })
    }

    /// Writes it in the format that the file's name asks for. It replaces only an unedited book of the same variant,
    /// and of the same kind: whole, one ruling, or cards.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(self.seal().write(self.variant.host(), path, &self.render(Format::of(path)?))?)
    }
}
