//! The rulebook: made from the rules and rulings themselves, so that it cannot disagree with them.

mod cards;
mod html;
mod invariants;
mod markdown;
mod movement;
mod ruling;

use std::path::{Path, PathBuf};

use crate::harness::ruling::{BindingRulings, run};
use crate::problem::{Code, Error, Problem, wording};
use crate::rules::{OptionInfo, Standing};
use crate::seal::{Seal, sealed};
use crate::variant::{Rule, Variant};
use crate::{diagram::Picture, harness::Failure};

/// A variant's rulebook, ready to be written out.
pub struct Book {
    variant: Variant,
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
    Section(&'static str),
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
    is_superseded: bool,
    paragraphs: Vec<String>,
    figures: Vec<(Picture, String)>,
    facts: Vec<(&'static str, String)>,
    /// The names of the rules that it rests on.
    rules: Vec<String>,
}

fn anchor(kind: &str, name: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || c == '_' { c.to_string() } else { format!("-{:x}", u32::from(c)) }
    };
    format!("{kind}-{}", name.chars().map(safe).collect::<String>())
}

fn heading(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
        let rulings: Vec<_> = cases.iter().map(|case| ruling::entry(case)).collect();
        let is_cited =
            |name: &String| only.is_none() || rulings.iter().any(|entry| entry.rules.contains(name));
        let cards = self.cards();
        let entry = |rule: Rule| match cards.iter().find(|card| card.name == rule.name) {
            Some(card) => (true, Entry { anchor: Some(anchor("rule", &rule.name)), ..cards::entry(card) }),
            None => {
                let (anchor, heading) = (Some(anchor("rule", &rule.name)), heading(&rule.name));
                (
                    false,
                    Entry {
                        anchor,
                        heading,
                        standing: rule.standing,
                        paragraphs: vec![rule.sentence],
                        ..Entry::default()
                    },
                )
            }
        };
        let entries = self.rules().into_iter().filter(|rule| is_cited(&rule.name)).map(entry);
        let (cards, rules): (Vec<_>, Vec<_>) = entries.partition(|(is_card, _)| *is_card && only.is_none());
        let [cards, rules] =
            [cards, rules].map(|entries| entries.into_iter().map(|(_, entry)| entry).collect());

        let standings = "Each is marked stated (the game's published description says it), inferred (it follows from that), \
                         or house (the description is silent, and someone chose).";
        let promise = "Each of these is tested against the rules whenever this book is made, unless it is marked otherwise.";
        let mut blocks = Vec::new();
        if only.is_some() {
            blocks.extend(rulings.into_iter().map(Block::Entry).chain([Block::Legend]));
            blocks.extend(section("The rules that it rests on", standings, rules));
        } else {
            let players = &self.model().players;
            let first = format!("{} moves first.", heading(&players[self.model().first].name));
            blocks.extend([
                Block::Paragraph(self.about().to_owned()),
                Block::Section("Set-up"),
                Block::Figures(vec![(Picture::of(self.start_setup()), first)]),
                Block::Legend,
            ]);
            blocks.extend(section(
                "Pieces",
                "A dot is a square that the piece can go to, and a cross one on which it can capture.",
                movement::entries(self),
            ));
            blocks.extend(section("Rules", standings, rules));
            blocks.extend(section(
                "Cards",
                "A card's cost counts against the budget of a built deck.",
                cards,
            ));
            blocks.extend(section("Options", "Players agree on these before a game.", self.option_entries()));
            blocks.extend(section("Rulings", promise, rulings));
        }
        blocks.push(Block::Section("Credits"));
        let credits = self.credits().into_iter().filter(|(_, about)| !about.is_empty());
        blocks.extend(credits.map(|(title, about)| Block::Paragraph(format!("{}: {about}", heading(title)))));
        blocks.push(Block::Paragraph(format!(
            "Made by overrule from the rules with the fingerprint {}.",
            self.fingerprint()
        )));
        let title = format!("{}{}", self.title(), if only.is_some() { ": a ruling" } else { "" });
        Ok(Ok(Book { variant: self.clone(), title, blocks }))
    }

    fn option_entries(&self) -> Vec<Entry> {
        let entry = |option: &OptionInfo| Entry {
            heading: option.name.clone(),
            standing: option.standing,
            paragraphs: vec![option.sentence.clone()],
            facts: [("Values", option.values.join(", ")), ("Default", option.default.clone())]
                .into_iter()
                .chain((option.value != option.default).then(|| ("In this book", option.value.clone())))
                .collect(),
            ..Entry::default()
        };
        self.options().iter().map(entry).collect()
    }
}

fn section(title: &'static str, introduction: &str, entries: Vec<Entry>) -> Vec<Block> {
    let head = [Block::Section(title), Block::Paragraph(introduction.to_owned())]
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
        Seal { what: "book", game: self.variant.name() }
    }

    /// The whole file.
    pub fn render(&self, format: Format) -> String {
        sealed(&match format {
            Format::Html => html::render(self),
            Format::Markdown => markdown::render(self),
        })
    }

    /// Writes it in the format that the file's name asks for. It replaces only an unedited book of the same variant.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(self.seal().write(self.variant.host(), path, &self.render(Format::of(path)?))?)
    }
}
