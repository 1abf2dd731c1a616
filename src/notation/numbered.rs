//! Squares by number, and positions as lists of them: `B:W21,22,K23:B1-12`, as in PDN.

use super::{bad, fields};
use crate::board::{Bits, Square};
use crate::engine::{Piece, Setup};
use crate::problem::{Problem, Span};
use crate::rules::{Field, LayerId, Numbering, PlayerId, Rules};

/// Numbers run from 1, along the top rank first, from the left.
fn in_order(rules: &Rules, numbering: &Numbering) -> impl Iterator<Item = Square> {
    let board = &rules.board;
    let all = (0..board.height)
        .rev()
        .flat_map(move |rank| (0..board.width).filter_map(move |file| board.square(file, rank)));
    all.filter(|&square| numbering.squares.has(square))
}

pub fn square(rules: &Rules, numbering: &Numbering, number: &str) -> Option<Square> {
    in_order(rules, numbering).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
}

pub fn square_number(rules: &Rules, square: Square) -> Option<usize> {
    Some(in_order(rules, rules.notation.numbering.as_ref()?).position(|other| other == square)? + 1)
}

/// The letters that lidraughts puts before the counters.
const COUNTERS: [(&str, Field); 2] = [("H", Field::Clock), ("F", Field::MoveNumber)];

/// `None` where such a list would not say all of the position.
pub fn numbered_text(rules: &Rules, setup: &Setup) -> Option<String> {
    let numbering = rules.notation.numbering.as_ref()?;
    let letter = |player: PlayerId| rules.players[player].letter.to_ascii_uppercase();
    let list = |player| {
        let entry = |(square, number): (Square, usize)| {
            let sort = setup.at(LayerId::FIRST, square)?.sort();
            let (_, prefix) =
                numbering.prefixes.iter().find(|(kind, _)| rules.sort(*kind, player) == sort)?;
            Some(format!("{prefix}{number}"))
        };
        let entries: Vec<_> = in_order(rules, numbering).zip(1..).filter_map(entry).collect();
        format!(":{}{}", letter(player), entries.join(","))
    };
    let counter = |(letter, field)| {
        let value = fields::write(rules, setup, field);
        (value != fields::write(rules, &Setup::empty(rules), field)).then(|| format!(":{letter}{value}"))
    };
    let parts = rules.players.indices().map(list).chain(COUNTERS.into_iter().filter_map(counter));
    let text = format!("{}{}", letter(setup.actor), parts.collect::<String>());
    super::read_position(rules, &super::position_source(&text))
        .is_ok_and(|read| read == *setup)
        .then_some(text)
}

pub fn read(rules: &Rules, numbering: &Numbering, span: &Span) -> Result<Setup, Problem> {
    if rules.layers.len() > 1 {
        let help = "write each layer rank by rank, with `+` between the layers";
        return bad(span, "a list of numbered squares gives only one layer", help);
    }
    let mut setup = Setup::empty(rules);
    let mut parts = span.text().trim_end_matches('.').split(':').map(str::trim);
    setup.actor = match parts.next().unwrap_or(span.text()) {
        "?" => rules.first,
        letter => fields::player(rules, &span.part(letter))?,
    };
    for part in parts.filter(|part| !part.is_empty()) {
        let (letter, list) = part.split_at(part.chars().next().map_or(0, char::len_utf8));
        let counter = COUNTERS.into_iter().find(|(known, _)| *known == letter);
        let owner = match (fields::player(rules, &span.part(letter)), counter) {
            (Err(_), Some((_, field))) => {
                let mut unused = Setup::empty(rules);
                let counted = if rules.has_field(field) { &mut setup } else { &mut unused };
                fields::read(rules, counted, field, &span.part(list))?;
                continue;
            }
            (owner, _) => owner?,
        };
        for entry in list.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let fitting = numbering
                .prefixes
                .iter()
                .filter_map(|(kind, prefix)| Some((*kind, entry.strip_prefix(prefix.as_str())?)));
            let found = fitting
                .min_by_key(|(_, rest)| rest.len())
                .and_then(|(kind, rest)| Some((kind, squares(rules, numbering, rest)?)));
            let Some((kind, squares)) = found else {
                let help = format!(
                    "write a number from 1 to {}, a range such as 1-4, or a square's name",
                    numbering.squares.count()
                );
                return bad(&span.part(entry), format!("`{entry}` is no square"), help);
            };
            for square in squares {
                if setup.cell(LayerId::FIRST, square).replace(Piece::new(rules.sort(kind, owner))).is_some() {
                    return bad(
                        &span.part(entry),
                        format!(
                            "{} is listed twice",
                            square_number(rules, square)
                                .filter(|_| !entry.ends_with(&rules.board.name(square)))
                                .map_or_else(|| rules.board.name(square), |number| number.to_string())
                        ),
                        "a square holds one piece",
                    );
                }
            }
        }
    }
    Ok(setup)
}

fn squares(rules: &Rules, numbering: &Numbering, text: &str) -> Option<Vec<Square>> {
    if let Some(named) = rules.board.named(text) {
        return Some(vec![named]);
    }
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let numbers = first.parse::<u16>().ok()?..=last.parse().ok()?;
    let squares = numbers.clone().map(|number| square(rules, numbering, &number.to_string()));
    squares.collect::<Option<_>>().filter(|_| !numbers.is_empty())
}
