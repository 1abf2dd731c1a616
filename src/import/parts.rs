//! A game as a list of its declarations and settings, whichever of its files has them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::problem::Error;
use crate::syntax::tree::{Body, Category, Clause, Declaration, File, Item, Located};
use crate::{text::filled, variant::Loader};

/// The longest line of a file that is written.
pub const WIDTH: usize = 110;
/// Stands in a slot where a declaration has its category.
pub const SETTING: &str = "setting";

/// A category and a name.
pub type Slot = (String, String);

#[derive(Clone)]
pub struct Part {
    pub slot: Slot,
    sentence: String,
    text: String,
    /// Whether it replaces something that stands inside a rule.
    pub is_inner: bool,
    /// What stands inside it.
    pub holds: Vec<Slot>,
    /// The rule that it amends.
    pub amends: Option<Slot>,
    /// Whether it can end the game. Among such rules, the first that applies gives the result.
    pub is_ending: bool,
}

fn slot(category: Category, name: &str) -> Slot {
    (category.word(), name.to_owned())
}

fn has_ending(clauses: &[Located<Clause>]) -> bool {
    clauses.iter().any(|clause| match &clause.it {
        Clause::For { clauses, .. } => has_ending(clauses),
        clause => matches!(clause, Clause::Ending(_)),
    })
}

impl Part {
    fn new(slot: Slot, sentence: &str, text: &str) -> Self {
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let (sentence, text) =
            (sentence.split_whitespace().collect::<Vec<_>>().join(" "), lines.collect::<Vec<_>>().join("\n"));
        Self { slot, sentence, text, is_inner: false, holds: Vec::new(), amends: None, is_ending: false }
    }

    fn declared(Declaration { sentence, label, body, span, .. }: &Declaration) -> Self {
        let mut part = Self::new(slot(body.category(), &label.name), sentence, span.text());
        if let Body::Rule(rule) = body {
            let inner = |item: &Item| match item {
                Item::Declaration(inner) => Some(slot(inner.body.category(), &inner.label.name)),
                _ => None,
            };
            part.holds = rule.items.iter().filter_map(inner).collect();
            part.amends = rule.amends.as_ref().map(|name| slot(Category::Rule, &name.text));
            part.is_ending = has_ending(&rule.clauses);
        }
        part
    }

    /// Whether the two differ only in their layout.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.slot, &self.sentence) == (&other.slot, &other.sentence)
            && self.text.split_whitespace().eq(other.text.split_whitespace())
    }

    pub fn has_sentence(&self) -> bool {
        !self.sentence.is_empty()
    }

    pub fn written(&self, replaces: bool) -> String {
        format!("{}{}{}\n", sentence(&self.sentence), if replaces { "replace " } else { "" }, self.text)
    }
}

/// As the lines above a declaration.
pub fn sentence(text: &str) -> String {
    filled(text, WIDTH - "/// ".len()).lines().map(|line| format!("/// {line}\n")).collect()
}

/// What is in force after these files, in its order. Ancestors come first.
pub fn in_force<'a>(files: impl IntoIterator<Item = &'a File>) -> Vec<Part> {
    let mut parts = Vec::<Part>::new();
    for item in files.into_iter().flat_map(|file| &file.items) {
        let (mut part, replaces) = match item {
            Item::Declaration(declaration) => (Part::declared(declaration), declaration.replaces),
            Item::Setting(setting) => {
                // These two are given once for each layer or class.
                let length = if matches!(&*setting.tokens[0], "start" | "write") { 2 } else { 1 };
                (
                    Part::new(
                        (SETTING.to_owned(), setting.tokens[..length].join(" ")),
                        "",
                        setting.span.text(),
                    ),
                    false,
                )
            }
            Item::Removal(category, labels) => {
                let is_named =
                    |known: &Slot| labels.iter().any(|label| *known == slot(*category, &label.name));
                parts.retain(|part| !is_named(&part.slot) && !part.amends.as_ref().is_some_and(is_named));
                continue;
            }
            Item::Reading(_) => continue,
        };
        parts.retain(|other| other.amends.as_ref() != Some(&part.slot));
        let earlier = parts.iter().position(|earlier| earlier.slot == part.slot);
        part.is_inner = earlier.map_or(replaces, |index| parts[index].is_inner);
        match earlier {
            Some(index) => parts[index] = part,
            None => parts.push(part),
        }
    }
    parts
}

/// The bundled variants, each loaded when it is first asked for.
pub struct Library {
    loader: Loader,
    files: Mutex<BTreeMap<String, Vec<Arc<File>>>>,
}

impl Library {
    pub fn new(loader: Loader) -> Self {
        Self { loader, files: Mutex::default() }
    }

    /// What a variant that extends all of these inherits.
    pub fn inherited(&self, variants: &[String]) -> Result<Vec<Part>, Error> {
        let mut known = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut files = Vec::<Arc<File>>::new();
        for variant in variants {
            if !known.contains_key(variant) {
                known.insert(variant.clone(), self.loader.load(variant)?.trees().to_vec());
            }
            for file in &known[variant] {
                if files.iter().all(|other| other.name.text != file.name.text) {
                    files.push(Arc::clone(file));
                }
            }
        }
        Ok(in_force(files.iter().map(|file| &**file)))
    }

    pub fn parts(&self, variant: &str, category: &str, names: &[String]) -> Result<Vec<Part>, String> {
        let parts = self.inherited(&[variant.to_owned()]).map_err(|error| error.to_string())?;
        let find = |name: &String| {
            let part = parts.iter().find(|part| (&*part.slot.0, &part.slot.1) == (category, name));
            part.cloned().ok_or_else(|| format!("{variant} has no {category} `{name}`"))
        };
        names.iter().map(find).collect()
    }
}
