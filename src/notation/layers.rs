//! The pieces of one layer, rank by rank from the top.

use super::bad;
use super::piece::{self, PLUS, Reader, piece_text};
use crate::board::{Bits, Square, Tiling};
use crate::engine::Setup;
use crate::problem::{Problem, Span};
use crate::rules::{LayerId, Rules};
use crate::text::counted;

pub const HOLE: &str = "*";

/// The cells of a rank, with its holes. Among hexagons, not every file reaches every rank.
fn cells(rules: &Rules, rank: i32) -> impl Iterator<Item = Square> {
    (0..rules.board.width).filter_map(move |file| rules.board.at_place(file, rank))
}

/// The number, bracket or sign with which the text begins.
fn token(text: &str) -> &str {
    let through = |closing| text.find(closing).map_or(text.len(), |end| end + 1);
    let length = match text.chars().next() {
        Some('1'..='9') => text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()),
        Some('(') => through(')'),
        Some('{') => through('}'),
        first => first.map_or(0, char::len_utf8),
    };
    &text[..length]
}

fn run_length(token: &str) -> Option<usize> {
    token.starts_with(|c| matches!(c, '1'..='9')).then(|| token.parse().unwrap_or(i32::MAX) as usize)
}

/// Where pieces have a `+` too, the one that joins two layers is that which follows a full last rank.
pub fn split<'a>(rules: &Rules, text: &'a str) -> Vec<&'a str> {
    if !piece::has_plus(rules) {
        return text.split(PLUS).collect();
    }
    let (ranks, last_width) = (rules.board.rank_count(), cells(rules, 0).count());
    let (mut parts, mut start, mut at, mut rank, mut filled) = (Vec::new(), 0, 0, 1, 0_usize);
    while at < text.len() && parts.len() + 1 < rules.layers.len() {
        let token = token(&text[at..]);
        match token {
            "/" => (rank, filled) = (rank + 1, 0),
            "+" if rank >= ranks && filled >= last_width => {
                parts.push(&text[start..at]);
                (start, rank, filled) = (at + 1, 1, 0);
            }
            _ if rules
                .tags
                .iter()
                .filter_map(|tag| tag.suffix)
                .chain([PLUS])
                .any(|it| token.starts_with(it)) => {}
            _ => filled = filled.saturating_add(run_length(token).unwrap_or(1)),
        }
        at += token.len();
    }
    parts.push(&text[start..]);
    parts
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
    let parts = split(rules, super::pocket::read(rules, setup, span, pieces)?);
    if parts.len() != rules.layers.len() {
        let layers = counted(rules.layers.len(), "layer");
        let message = format!("`{}` has {layers}, but this position has {}", rules.name, parts.len());
        return bad(&span.part(pieces), message, help());
    }
    let mut parts = rules.layers.indices().zip(parts);
    parts.try_for_each(|(layer, part)| read(rules, setup, layer, &span.part(part)))
}

pub fn write(rules: &Rules, setup: &Setup, layer: LayerId) -> String {
    let row = |rank| {
        let cell = |square| match rules.board.squares.has(square) {
            true => Some(piece_text(rules, setup.at(layer, square)?)),
            false => Some(HOLE.to_owned()),
        };
        let cells: Vec<_> = cells(rules, rank).map(cell).collect();
        let runs = cells.chunk_by(|one, next| one.is_none() && next.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect::<String>()
    };
    (0..rules.board.rank_count()).rev().map(row).collect::<Vec<_>>().join("/")
}

pub fn read(rules: &Rules, setup: &mut Setup, layer: LayerId, span: &Span) -> Result<(), Problem> {
    let (board, ranks) = (&rules.board, rules.board.rank_count());
    let rows: Vec<_> = span.text().split('/').collect();
    if rows.len() != ranks as usize {
        let message = format!("the board has {}, but this has {}", counted(ranks, "rank"), rows.len());
        return bad(span, message, "write every rank from the top one down, with `/` between them");
    }
    let reader = Reader::new(rules, layer);
    for (rank, row) in (0..ranks).rev().zip(rows) {
        let (cells, mut rest, mut filled) = (cells(rules, rank).collect::<Vec<_>>(), row, 0_usize);
        while !rest.is_empty() {
            let (token, cell) = (token(rest), cells.get(filled).copied());
            let square = cell.filter(|&cell| board.squares.has(cell));
            let (width, after) = match run_length(token) {
                Some(run) => (run, &rest[token.len()..]),
                None if token == HOLE && square.is_none() => (1, &rest[1..]),
                None => match (reader.piece(rest, &span.part(token))?, square) {
                    (None, _) => return unknown(rules, &reader, layer, &span.part(rest)),
                    (Some((piece, after)), Some(square)) => {
                        *setup.cell(layer, square) = Some(piece);
                        (1, after)
                    }
                    (Some(_), None) if cell.is_some() => {
                        let help = format!("write `{HOLE}` for a hole");
                        return bad(&span.part(token), "this piece stands on a hole in the board", help);
                    }
                    (Some((_, after)), None) => (1, after),
                },
            };
            (filled, rest) = (filled.saturating_add(width), after);
        }
        if filled != cells.len() {
            let (label, width) = (board.rank_label(rank), cells.len());
            let wanted = match board.tiling {
                Tiling::Squares => format!("the board is {width} wide"),
                Tiling::Hexagons => format!("should have {width}"),
            };
            let message = format!("rank {label} has {}, but {wanted}", counted(filled, "square"));
            let help = "a letter is one square, and a number is that many empty squares";
            return bad(&span.part(row), message, help);
        }
    }
    Ok(())
}

/// `rest` begins with something that is no piece.
fn unknown(rules: &Rules, reader: &Reader, layer: LayerId, rest: &Span) -> Result<(), Problem> {
    let plus = usize::from(rest.text().starts_with(PLUS));
    let written = &rest.text()[..plus + token(&rest.text()[plus..]).len()];
    let known: Vec<_> = reader.forms.iter().map(|(letter, _)| letter.as_str()).collect();
    let help = format!("write one of {}, or a number for empty squares", known.join(" "));
    let message = format!("`{written}` is no piece of the layer `{}`", rules.layers[layer]);
    super::no_piece(rules, &rest.part(written), message, help)
}
