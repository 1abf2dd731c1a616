//! Squares by number, and positions as lists of them: `B:W21,22,K23:B1-12`, as in PDN.

use super::{bad, fields};
use crate::{
    board::{Bits, Square},
    engine::{Piece, Setup},
    problem::{Problem, Span},
    rules::{Numbering, Rules},
};

/// Numbers run from 1, along the top rank first, from the left.
pub fn square(rules: &Rules, numbering: &Numbering, number: &str) -> Option<Square> {
    let board = &rules.board;
    let in_order = (0..board.height)
        .rev()
        .flat_map(|rank| (0..board.width).filter_map(move |file| board.square(file, rank)));
    in_order
        .filter(|&square| numbering.squares.has(square))
        .nth(number.parse::<usize>().ok()?.checked_sub(1)?)
}

pub fn read(rules: &Rules, numbering: &Numbering, span: &Span) -> Result<Setup, Problem> {
    if rules.layers.len() > 1 {
        return bad(
            span,
            "a list of numbered squares gives only one layer",
            "write each layer rank by rank, with `+` between the layers",
        );
    }
    let mut setup = Setup::empty(rules);
    let mut parts = span.text().trim_end_matches('.').split(':').map(str::trim);
    setup.actor = fields::player(rules, &span.part(parts.next().unwrap_or(span.text())))?;
    for part in parts {
        let (letter, list) = part.split_at(part.chars().next().map_or(0, char::len_utf8));
        let owner = fields::player(rules, &span.part(letter))?;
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
                if setup.cell(0, square).replace(Piece::new(rules.sort(kind, owner))).is_some() {
                    return bad(
                        &span.part(entry),
                        format!("{} is listed twice", rules.board.name(square)),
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
    numbers
        .clone()
        .map(|number| square(rules, numbering, &number.to_string()))
        .collect::<Option<_>>()
        .filter(|_| !numbers.is_empty())
}
