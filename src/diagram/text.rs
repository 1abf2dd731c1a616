//! A position as text for a terminal.

use crate::board::{Board, Square};
use crate::rules::{LayerId, PlayerId, Rules};
use crate::{engine::Setup, notation};

pub fn diagram(rules: &Rules, setup: &Setup) -> String {
    format!("{}\n\n{}", boards(rules, setup), legend(rules))
}

pub fn boards(rules: &Rules, setup: &Setup) -> String {
    marked(rules, setup, &|_| None)
}

/// `mark` gives a sign for an empty square.
pub fn marked(rules: &Rules, setup: &Setup, mark: &dyn Fn(Square) -> Option<char>) -> String {
    side_by_side(
        &setup
            .boards()
            .zip(&rules.boards)
            .map(|(board, name)| one_board(rules, board, name, mark))
            .collect::<Vec<_>>(),
    )
}

/// Blocks of lines, set in columns.
pub fn side_by_side(blocks: &[String]) -> String {
    const GAP: usize = 4;
    let widths: Vec<_> = blocks
        .iter()
        .map(|block| block.lines().map(|line| line.chars().count()).max().unwrap_or(0) + GAP)
        .collect();
    let line = |index| {
        let cells = blocks.iter().zip(&widths).map(|(block, &width)| {
            let text = block.lines().nth(index).unwrap_or_default();
            text.to_owned() + &" ".repeat(width - text.chars().count())
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    (0..blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0))
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

/// A lower layer's piece stands in brackets after the top one: `n(c)` is a piece on a piece.
fn one_board(rules: &Rules, setup: &Setup, name: &str, mark: &dyn Fn(Square) -> Option<char>) -> String {
    let board = &rules.board;
    let letter = |piece| notation::piece_text(rules, piece).replace(['(', ')'], "");
    let cell = |square| {
        let layer = |layer| setup.at(layer, square).map(letter);
        let below: Vec<_> = rules.layers.indices().skip(1).map(layer).collect();
        let top = layer(LayerId::FIRST).unwrap_or_else(|| mark(square).unwrap_or('.').to_string());
        if below.iter().all(Option::is_none) {
            return top;
        }
        format!(
            "{top}({})",
            below.into_iter().map(|piece| piece.unwrap_or_else(|| ".".to_owned())).collect::<String>()
        )
    };
    let letter_width = if rules.players.len() > 2 { 2 } else { 1 };
    let width = letter_width * rules.layers.len()
        + if rules.layers.len() > 1 { 3 } else { 1 }
        + rules.tags.iter().filter_map(|tag| tag.suffix).count();
    let row = |label: String, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:width$}")).collect();
        format!("{label:>2}  {cells}").trim_end().to_owned()
    };
    let rank = |rank: i32| {
        row(
            (rank + 1).to_string(),
            (0..board.width).map(|file| board.square(file, rank).map(cell).unwrap_or_default()).collect(),
        )
    };
    let files =
        row(String::new(), (0..board.width).map(|file| Board::file_letter(file).to_string()).collect());
    let title = (!name.is_empty()).then(|| format!("board {name}"));
    let pocket = |(player, seat): (PlayerId, &crate::rules::Player)| {
        let held = rules.pocket.iter().map(|&kind| rules.sort(kind, player));
        let letters: String =
            held.map(|sort| notation::letter(rules, sort).repeat(setup.pockets[sort].into())).collect();
        format!("{}'s pocket: {}", seat.name, if letters.is_empty() { "empty" } else { &letters })
    };
    let pockets = rules.players.iter_enumerated().filter(|_| !rules.pocket.is_empty()).map(pocket);
    let lines = title.into_iter().chain((0..board.height).rev().map(rank));
    lines.chain([files]).chain(pockets).collect::<Vec<_>>().join("\n")
}

pub fn legend(rules: &Rules) -> String {
    let layer = |(layer, name): (LayerId, &String)| {
        let kinds = rules.kinds.iter().filter(|kind| kind.layer == layer);
        let letters = |letter| if layer == 0 { format!("{letter}") } else { format!("({letter})") };
        format!(
            "{name}: {}",
            kinds
                .map(|kind| format!("{} {}", letters(kind.letter), kind.name))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let owners = rules.players.iter_enumerated().map(|(seat, player)| match seat.index() {
        0 => format!("capitals are {}'s", player.name),
        1 => format!("small letters {}'s", player.name),
        _ => format!("those after {} {}'s", player.letter, player.name),
    });
    rules
        .layers
        .iter_enumerated()
        .map(layer)
        .chain(rules.tags.iter().filter_map(|tag| Some(format!("{} {}", tag.suffix?, tag.name))))
        .chain([owners.collect::<Vec<_>>().join(", ")])
        .collect::<Vec<_>>()
        .join("\n")
}
