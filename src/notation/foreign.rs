//! The letters that pieces have in other languages. They are never read as those pieces, only named as a cause.

use super::moves::{bare, board_of, is_move_like};
use crate::rules::{Kind, Rules};

/// A move as it would be written here, if one of its letters is another language's.
pub struct Translation {
    pub text: String,
    letter: char,
    /// What the letter would stand for.
    kind: String,
}

impl Translation {
    pub fn note(&self) -> String {
        format!("{}; for that, write `{}`", self.meaning(), self.text)
    }

    pub fn meaning(&self) -> String {
        meaning(self.letter, &self.kind)
    }
}

fn meaning(letter: char, kind: &str) -> String {
    format!("in other languages `{letter}` is the {kind}")
}

fn kinds(rules: &Rules, letter: char) -> impl Iterator<Item = &Kind> {
    rules.kinds.iter().filter(move |kind| kind.elsewhere.contains(letter))
}

/// By the letter of the piece that moves, or of the one that it becomes.
pub fn translations(rules: &Rules, text: &str) -> Vec<Translation> {
    let text = bare(text);
    let first = text.len() - board_of(rules, text).1.len();
    let ends =
        text.char_indices().filter(|&(at, letter)| at == first || at + letter.len_utf8() == text.len());
    let translated = ends.flat_map(|(at, letter)| {
        kinds(rules, letter).map(move |kind| Translation {
            text: format!("{}{}{}", &text[..at], kind.letter, &text[at + 1..]),
            letter,
            kind: kind.name.clone(),
        })
    });
    translated.filter(|translation| is_move_like(rules, &translation.text)).collect()
}

/// Whether a move begins with the letter of a piece that needs one.
pub fn names_its_piece(rules: &Rules, text: &str) -> bool {
    let text = board_of(rules, text).1.trim_start_matches('+');
    rules.kinds.iter().any(|kind| !kind.unlettered && text.starts_with(kind.letter))
}

/// Whether a move begins with another language's letter that it would not usually begin with here: a file in
/// capitals, or the letter of a piece that needs none. Such a move is as likely to mean the one as the other.
pub fn may_be_foreign(rules: &Rules, text: &str) -> bool {
    let mut signs = board_of(rules, text).1.chars();
    signs.next().is_some_and(|first| first.is_ascii_uppercase() && kinds(rules, first).next().is_some())
        && !names_its_piece(rules, text)
        && !matches!(signs.next(), Some('-' | '@' | '*'))
}

/// For text in a position that begins with a letter which is no piece's.
pub fn letter_note(rules: &Rules, text: &str) -> Option<String> {
    // In a word of small letters the first may well be a file.
    let letter =
        text.chars().next().filter(|first| first.is_uppercase() || text.len() == 1)?.to_ascii_uppercase();
    let kind =
        kinds(rules, letter).next().filter(|_| rules.kinds.iter().all(|kind| kind.letter != letter))?;
    Some(format!("{}; here write `{}`", meaning(letter, &kind.name), kind.letter))
}
