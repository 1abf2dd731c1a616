//! Where the parts of a ruling are written. Its position and moves are read apart from the file, so what is wrong
//! with them has to be traced back to it.

use super::outline::Node;
use crate::problem::Span;

const KEYS: [&str; 5] = ["position", "play", "expect", "options", "rules"];

/// Each text, with the ruling's key that it stands under.
pub struct Places(Vec<(&'static str, Span)>);

impl Places {
    pub fn of(ruling: &Node) -> Self {
        let mut texts = Vec::new();
        for key in KEYS {
            let mut waiting: Vec<_> = ruling.entry(key).map(|pair| &pair[1]).into_iter().collect();
            while let Some(node) = waiting.pop() {
                texts.extend(node.text().map(|_| (key, node.span.clone())));
                waiting.extend(node.children().iter().rev());
            }
        }
        Self(texts)
    }

    pub fn under(&self, keys: &[&str]) -> impl Iterator<Item = &Span> {
        self.0.iter().filter(|(key, _)| keys.contains(key)).map(|(_, span)| span)
    }

    /// The first place where this stands as a whole word.
    pub fn word(&self, keys: &[&str], word: &str) -> Option<Span> {
        let is_letter = |sign: char| sign.is_alphanumeric() || sign == '_';
        self.under(keys).find_map(|span| {
            let text = span.text();
            let is_whole = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
            };
            text.match_indices(word).find(is_whole).map(|(_, found)| span.part(found))
        })
    }

    /// The place in the file of a part of the position or the moves.
    pub fn trace(&self, part: &Span) -> Option<Span> {
        let keys: &[_] =
            if part.source.name == "position" { &["position", "expect"] } else { &["play", "expect"] };
        let within = |whole: Span| whole.part(&whole.text()[part.range.clone()]);
        self.word(keys, &part.source.text).map(within).or_else(|| self.word(keys, part.text()))
    }
}
