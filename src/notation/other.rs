//! The second form of a position, which `read position` gives: SFEN, for one.

use super::{bad, fields, pocket};
use crate::engine::Setup;
use crate::problem::{Problem, Span, wording};
use crate::rules::{Field, PlayerId, Rules};

/// A form that has the pockets as a field is known by having none after the pieces. Any other, by its letter for the turn.
pub fn is_one(rules: &Rules, pieces: &str, words: &[&str]) -> bool {
    let Some(form) = &rules.notation.other_form else { return false };
    match form.pockets {
        Some(place) => {
            let is_count = words.get(place).is_some_and(|word| word.parse::<u32>().is_ok());
            !pocket::is_given(rules, pieces) && words.len() <= form.fields.len() && !is_count
        }
        None => {
            let turn = form.fields.iter().zip(words).find(|(field, _)| **field == Field::Turn);
            turn.and_then(|(_, word)| word.parse::<char>().ok()).is_some_and(|letter| {
                form.turn.contains(&letter) && rules.players.iter().all(|player| player.letter != letter)
            })
        }
    }
}

/// Adds the fields to a board that has its pieces.
pub fn read<'a>(
    rules: &Rules,
    mut setup: Setup,
    span: &Span,
    mut words: impl Iterator<Item = &'a str>,
) -> Result<Setup, Problem> {
    let Some(form) = &rules.notation.other_form else { return Ok(setup) };
    for (place, &field) in form.fields.iter().enumerate() {
        let Some(word) = words.next().map(|word| span.part(word)) else {
            // The two forms may give the turn different letters.
            if place > 0 && form.pockets.is_some_and(|pockets| place <= pockets) {
                let message =
                    format!("this could be either of the two forms of a position of `{}`", rules.name);
                let help = "give the pockets: as `[]` after the pieces in the usual form, or as `-` at the end in the other";
                return bad(span, message, help);
            }
            break;
        };
        match field {
            _ if form.pockets == Some(place) => pocket::fill(rules, &mut setup, &word, None)?,
            Field::Turn => setup.actor = player(&form.turn, &word)?,
            Field::MoveNumber if form.counts_plies => {
                let mut counted = setup.clone();
                fields::read(rules, &mut counted, field, &word)?;
                if rules.has_field(field) {
                    setup.move_number = (counted.move_number - 1) / rules.players.len() as i32 + 1;
                }
            }
            _ => fields::read(rules, &mut setup, field, &word)?,
        }
    }
    match words.next() {
        Some(word) => bad(&span.part(word), "this form of a position has no further field", "leave it out"),
        None => Ok(setup),
    }
}

fn player(letters: &[char], span: &Span) -> Result<PlayerId, Problem> {
    let letters: Vec<_> = letters.iter().map(char::to_string).collect();
    match letters.iter().position(|letter| letter.eq_ignore_ascii_case(span.text())) {
        Some(index) => Ok(PlayerId::new(index)),
        None => {
            let help = format!("write {}", wording::quoted_list(&letters, "or"));
            bad(span, format!("`{}` is no player's letter", span.text()), help)
        }
    }
}
