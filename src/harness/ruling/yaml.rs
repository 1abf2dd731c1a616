//! The format of a rulings file. Only this module uses serde_yaml, which is no longer maintained.

use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::{fmt, sync::Arc};

use super::outline::{Node, malformed, word_at};
use crate::problem::{Problem, Source};
use crate::rules::Standing;

#[derive(Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "`rulings:`, `figures:` or `overrules:`")]
pub struct RulingsFile {
    /// Checked before the rest is read.
    pub format: Option<u32>,
    /// An inherited ruling's id, and why it no longer holds.
    #[serde(default)]
    pub overrules: Pairs,
    #[serde(default)]
    pub rulings: Vec<Ruling>,
    #[serde(default)]
    pub figures: Vec<Figure>,
}

impl RulingsFile {
    /// Without the line ends after its texts, which in a `|` block depend on what follows the block.
    pub fn trimmed(mut self) -> Self {
        let of_rulings = self.rulings.iter_mut().flat_map(|ruling| {
            let Ruling { question, answer, source, by, date, position, expect, .. } = ruling;
            [answer, source, by, date, position, &mut expect.position].into_iter().flatten().chain([question])
        });
        let of_figures = self.figures.iter_mut().flat_map(|it| [&mut it.position, &mut it.source]).flatten();
        let reasons = self.overrules.0.iter_mut().map(|(_, reason)| reason);
        of_rulings.chain(of_figures).chain(reasons).for_each(|text| text.truncate(text.trim_end().len()));
        self
    }
}

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ruling, with `id:`, `question:` and `expect:`")]
pub struct Ruling {
    pub id: String,
    pub question: String,
    pub answer: Option<String>,
    pub standing: Option<Standing>,
    pub source: Option<String>,
    /// Who ruled, and when.
    pub by: Option<String>,
    pub date: Option<String>,
    pub superseded_by: Option<String>,
    /// It is about how people behave, so no position can test it.
    #[serde(default)]
    pub conduct: Flag,
    #[serde(default)]
    pub rules: Words,
    #[serde(default)]
    pub options: Pairs,
    pub position: Option<String>,
    #[serde(default)]
    pub play: Words,
    #[serde(default)]
    pub expect: Expectations,
}

impl Ruling {
    pub fn tests_the_same_as(&self, other: &Self) -> bool {
        (&self.options, &self.position, &self.play, &self.expect, &self.superseded_by)
            == (&other.options, &other.position, &other.play, &other.expect, &other.superseded_by)
    }

    /// Why it is not run, if it is not.
    pub fn idleness(&self) -> Option<String> {
        let superseded = self.superseded_by.as_ref().map(|id| format!("the ruling {id} has taken its place"));
        superseded.or_else(|| {
            self.conduct
                .0
                .then(|| "it is about how the players behave, which no position can test".to_owned())
        })
    }
}

/// YAML 1.2 knows only `true` and `false`, but people write `yes` and `on` too.
#[derive(Default, PartialEq)]
pub struct Flag(pub bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        match word.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(Self(true)),
            "false" | "no" | "off" => Ok(Self(false)),
            _ => Err(de::Error::unknown_variant(&word, &["true", "false"])),
        }
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "expectations, such as `legal:` or `result:`")]
pub struct Expectations {
    #[serde(deserialize_with = "present")]
    pub moves: Option<Words>,
    pub legal: Words,
    /// Each move, with the rule that forbids it, or "" if any will do.
    pub illegal: Pairs,
    #[serde(deserialize_with = "present")]
    pub in_check: Option<Words>,
    #[serde(deserialize_with = "present")]
    pub to_move: Option<Words>,
    #[serde(deserialize_with = "present")]
    pub result: Option<String>,
    #[serde(deserialize_with = "present")]
    pub position: Option<String>,
    #[serde(deserialize_with = "present")]
    pub refused_by: Option<String>,
    /// Invariants that must hold in the position and along the moves.
    pub holds: Words,
}

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a figure, with `depth:` and `nodes:`")]
pub struct Figure {
    #[serde(default)]
    pub options: Pairs,
    pub position: Option<String>,
    pub depth: u32,
    pub nodes: u64,
    pub source: Option<String>,
}

/// Keeps a key with nothing after it from being taken as a key that is not there.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A list, or one string with blanks between the items.
#[derive(Default, PartialEq)]
pub struct Words(pub Vec<String>);

/// A mapping in its written order; or `Words`, each with an empty value.
#[derive(Default, PartialEq)]
pub struct Pairs(pub Vec<(String, String)>);

impl Pairs {
    /// Each as `NAME=VALUE`.
    pub fn settings(&self) -> Vec<String> {
        self.0.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }
}

struct ListVisitor {
    takes_mapping: bool,
}

impl<'de> Visitor<'de> for ListVisitor {
    type Value = Vec<(String, String)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.takes_mapping {
            "lines of `name: value`, or a list"
        } else {
            "a list, or words with blanks between"
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        let words =
            text.split_whitespace().flat_map(crate::notation::at_commas).filter(|word| !word.is_empty());
        Ok(words.map(|word| (word.to_owned(), String::new())).collect())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| Ok((item?, String::new())))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        if !self.takes_mapping {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        std::iter::from_fn(|| entries.next_entry().transpose()).collect()
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(
            deserializer
                .deserialize_any(ListVisitor { takes_mapping: false })?
                .into_iter()
                .map(|(word, _)| word)
                .collect(),
        ))
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor { takes_mapping: true }).map(Self)
    }
}

/// Text as a YAML value on one line, in quotes wherever it might be taken for something else.
pub fn scalar(text: &str) -> String {
    let is_plain = !text.contains(['\n', ',', '[', ']', '{', '}'])
        && serde_yaml::to_string(text).is_ok_and(|yaml| yaml.trim_end() == text);
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control()
            || !c.is_ascii() && c.is_whitespace()
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    };
    if is_plain && !text.contains(['“', '„', '\u{a0}']) {
        text.to_owned()
    } else {
        format!("\"{}\"", text.chars().map(escaped).collect::<String>())
    }
}

/// The data, and the places of its parts.
pub fn read<T: DeserializeOwned + Default>(source: &Arc<Source>) -> Result<(T, Node), Problem> {
    // Word processors curl the quotes around a value, which YAML would then take as part of it.
    let source =
        Source::new(&source.name, &source.text.split('\n').map(straighten).collect::<Vec<_>>().join("\n"));
    let outline = Node::parse(&source)?;

    match serde_yaml::from_str::<Option<T>>(&source.text) {
        Ok(file) => Ok((file.unwrap_or_default(), outline)),
        Err(error) => Err(Option::<T>::deserialize(&outline).map_or_else(
            |complaint| complaint.problem(&outline),
            |_| {
                malformed(
                    &word_at(&source, error.location().map_or(0, |place| place.index())),
                    &error.to_string(),
                )
            },
        )),
    }
}

fn straighten(line: &str) -> String {
    let curled = [(": “", '”'), (": „", '“')].into_iter().find_map(|(opening, closing)| {
        let (key, rest) = line.trim_end().split_once(opening)?;
        Some((key, rest.strip_suffix(closing)?))
    });
    match curled {
        Some((key, value)) if !value.contains(['“', '"', '\\']) && !key.contains(": ") => {
            format!("{key}: \"{value}\"")
        }
        _ => line.to_owned(),
    }
}
