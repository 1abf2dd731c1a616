//! The pieces of one layer, rank by rank from the top.

use super::bad;
use crate::engine::{Piece, Setup};
use crate::problem::{Problem, Span};
use crate::rules::{LayerId, Rules, Sort, Tag};

const HOLE: char = '*';

/// Upper case for the first player, lower case for the second, and the like of `(gC)` for any other.
pub fn letter(rules: &Rules, sort: Sort) -> String {
    let letter = rules.kinds[rules.kind_of(sort)].letter;
    match rules.owner_of(sort).index() {
        0 => letter.to_string(),
        1 => letter.to_ascii_lowercase().to_string(),
        other => format!("({}{letter})", rules.players[other].letter),
    }
}

/// Its letter, and the signs of those of its tags that have one.
pub fn piece_text(rules: &Rules, piece: &Piece) -> String {
    letter(rules, piece.sort()) + &tag_signs(rules, piece)
}

fn tag_signs(rules: &Rules, piece: &Piece) -> String {
    rules.tags.iter_enumerated().filter_map(|(id, tag)| tag.suffix.filter(|_| piece.has(id))).collect()
}

pub fn write_all(rules: &Rules, setup: &Setup) -> String {
    rules.layers.indices().map(|layer| write(rules, setup, layer)).collect::<Vec<_>>().join("+")
}

/// Every layer, and the pocket, from a part of `span`.
pub fn read_all(
    rules: &Rules,
    setup: &mut Setup,
    span: &Span,
    pieces: &str,
    help: &dyn Fn() -> String,
) -> Result<(), Problem> {
    let parts: Vec<_> = super::pocket::read(rules, setup, span, pieces)?.split('+').collect();
    if parts.len() != rules.layers.len() {
        let layers = crate::text::counted(rules.layers.len(), "layer");
        let message = format!("`{}` has {layers}, but this position has {}", rules.name, parts.len());
        return bad(&span.part(pieces), message, help());
    }
    let mut parts = rules.layers.indices().zip(parts);
    parts.try_for_each(|(layer, part)| read(rules, setup, layer, &span.part(part)))
}

pub fn write(rules: &Rules, setup: &Setup, layer: LayerId) -> String {
    let board = &rules.board;
    let row = |rank| {
        let cell = |file| {
            board
                .square(file, rank)
                .map_or(Some(HOLE.to_string()), |square| Some(piece_text(rules, setup.at(layer, square)?)))
        };
        let cells: Vec<_> = (0..board.width).map(cell).collect();
        let runs = cells.chunk_by(|one, next| one.is_none() && next.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect::<String>()
    };
    (0..board.height).rev().map(row).collect::<Vec<_>>().join("/")
}

pub fn read(rules: &Rules, setup: &mut Setup, layer: LayerId, span: &Span) -> Result<(), Problem> {
    let board = &rules.board;
    let rows: Vec<_> = span.text().split('/').collect();
    if rows.len() != board.height as usize {
        let message = format!(
            "the board has {}, but this has {}",
            crate::text::counted(board.height as usize, "rank"),
            rows.len()
        );
        return bad(span, message, "write every rank from the top one down, with `/` between them");
    }
    let sorts = rules.sorts().filter(|&sort| rules.layer_of(sort) == layer);
    let letters: Vec<_> = sorts.map(|sort| (letter(rules, sort), sort)).collect();
    for (rank, row) in (0..board.height).rev().zip(rows) {
        let (mut rest, mut file) = (row, 0_i32);
        while let Some(first) = rest.chars().next() {
            let mut length = match first {
                '1'..='9' => rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()),
                '(' => rest.find(')').map_or(rest.len(), |end| end + 1),
                _ => first.len_utf8(),
            };
            let (token, square) = (&rest[..length], board.square(file, rank));
            let width = match (letters.iter().find(|(letter, _)| letter == token), square) {
                _ if matches!(first, '1'..='9') => token.parse().unwrap_or(i32::MAX),
                (Some(&(_, sort)), Some(square)) => {
                    let piece = setup.cell(layer, square).insert(Piece::new(sort));
                    let follows = |tag: &Tag, at: usize| {
                        tag.layer == layer && tag.suffix.is_some_and(|sign| rest[at..].starts_with(sign))
                    };
                    while let Some(tag) = rules.tags.position(|tag| follows(tag, length)) {
                        piece.set(tag, true);
                        length += 1;
                    }
                    1
                }
                (Some(_), None) if file < board.width => {
                    let help = format!("write `{HOLE}` for a hole");
                    return bad(&span.part(token), "this piece stands on a hole in the board", help);
                }
                (found, None) if found.is_some() || first == HOLE => 1,
                _ => {
                    let known: Vec<_> = letters.iter().map(|(letter, _)| letter.as_str()).collect();
                    let help = format!("write one of {}, or a number for empty squares", known.join(" "));
                    return super::no_piece(
                        rules,
                        &span.part(token),
                        format!("`{token}` is no piece of the layer `{}`", rules.layers[layer]),
                        help,
                    );
                }
            };
            (file, rest) = (file.saturating_add(width), &rest[length..]);
        }
        if file != board.width {
            let message = format!(
                "rank {} has {}, but the board is {} wide",
                rank + 1,
                crate::text::counted(file as usize, "square"),
                board.width
            );
            let help = "a letter is one square, and a number is that many empty squares";
            return bad(&span.part(row), message, help);
        }
    }
    Ok(())
}
