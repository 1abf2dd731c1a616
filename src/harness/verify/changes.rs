//! What a move does to the board, in words, so that nobody has to compare the texts of two positions.

use crate::board::{Bits, Square};
use crate::engine::{Piece, Setup};
use crate::problem::wording;
use crate::rules::{Rules, Sort};

/// One phrase for each square whose pieces differ.
pub fn changes(rules: &Rules, before: &Setup, after: &Setup) -> Vec<String> {
    let mut changes = Vec::new();
    for ((board, before), after) in before.boards_by_id().zip(after.boards()) {
        let prefix = if rules.boards.len() > 1 { format!("{}:", rules.boards[board]) } else { String::new() };
        for square in rules.board.squares.squares() {
            let [old, new] = [before, after].map(|setup| stack(rules, setup, square));
            if old != new {
                changes.push(format!("{prefix}{} had {old}, and now has {new}", rules.board.name(square)));
            }
        }
    }
    changes
}

fn stack(rules: &Rules, setup: &Setup, square: Square) -> String {
    let name = |&sort: &Sort| wording::indefinite(&rules.sort_name(sort));
    let tower =
        |piece: &Piece| Vec::from_iter([piece.sort()].iter().chain(piece.below()).map(name)).join(" on ");
    let pieces = setup.pieces().filter(|&(_, at, _)| at == square);
    let names: Vec<_> = pieces.map(|(.., piece)| tower(piece)).collect();
    if names.is_empty() { "nothing".to_owned() } else { wording::list(&names, "and") }
}
