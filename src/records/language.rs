//! A letter may be one piece's here and another's in another language. Only the whole record can tell.

use super::record::{Record, Word};
use crate::notation::{self, Translation};
use crate::problem::{Source, Span};
use crate::{rules::Rules, variant::Game};

fn translated(rules: &Rules, text: &str) -> Option<Translation> {
    notation::translations(rules, text).into_iter().next()
}

/// For a record whose move after `plies` is refused: a later one may show that an earlier one was misread.
pub fn misreading(record: &Record, rules: &Rules, plies: usize) -> Option<String> {
    let texts = record.moves().map(|word| word.text.as_str());
    let is_foreign = |text: &&str| translated(rules, text).is_some() && !notation::is_move_like(rules, text);
    let mut read = texts.clone().take(plies + 1).filter(|text| !is_foreign(text));
    let (text, other) = read.find_map(|text| Some((text, translated(rules, text)?.text)))?;
    let foreign = texts.clone().find(is_foreign)?;
    Some(format!("`{foreign}` is in another language, so `{text}` may be meant as `{other}`."))
}

/// Says so if every letter of the record is also another language's, and that way too the moves are legal.
pub fn two_readings(record: &Record, start: &Game) -> Option<String> {
    if record.fingerprint().is_some() {
        return None;
    }
    let (rules, mut meaning) = (start.variant.model(), None);
    let other = |Word { text, .. }: &Word| {
        if !notation::names_its_piece(rules, text) {
            return Some(text.clone());
        }
        let other = translated(rules, text)?;
        meaning.get_or_insert_with(|| other.meaning());
        Some(other.text)
    };
    let line: Vec<_> = record.words.iter().map(other).collect::<Option<_>>()?;
    let (meaning, mut game) = (meaning?, start.clone());
    let fits = line.iter().all(|text| game.play_one(&Span::whole(&Source::new("moves", text))).is_ok());
    fits.then(|| format!("It is read in this variant's letters. But {meaning}, and the moves fit that too."))
}
