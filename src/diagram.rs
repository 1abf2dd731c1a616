//! A position as text for a terminal.

use crate::{
    board::Board,
    engine::Setup,
    notation,
    rules::{Rules, Sort},
};

/// A lower layer's piece stands in brackets after the top one: `n(c)` is a piece on a piece.
pub fn diagram(rules: &Rules, setup: &Setup) -> String {
    let board = &rules.board;
    let letter = |sort: Sort| notation::letter(rules, sort).replace(['(', ')'], "");
    let cell = |square| {
        let layer = |layer| setup.at(layer, square).map(|piece| letter(piece.sort()));
        let below: Vec<_> = (1..rules.layers.len()).map(layer).collect();
        let top = layer(0).unwrap_or_else(|| ".".to_owned());
        if below.iter().all(Option::is_none) {
            return top;
        }
        format!(
            "{top}({})",
            below.into_iter().map(|piece| piece.unwrap_or_else(|| ".".to_owned())).collect::<String>()
        )
    };
    let letter_width = if rules.players.len() > 2 { 2 } else { 1 };
    let width = letter_width * rules.layers.len() + if rules.layers.len() > 1 { 3 } else { 1 };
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
    (0..board.height)
        .rev()
        .map(rank)
        .chain([files, String::new(), legend(rules)])
        .collect::<Vec<_>>()
        .join("\n")
}

fn legend(rules: &Rules) -> String {
    let layer = |(layer, name): (usize, &String)| {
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
    let owners = rules.players.iter().enumerate().map(|(seat, player)| match seat {
        0 => format!("capitals are {}'s", player.name),
        1 => format!("small letters {}'s", player.name),
        _ => format!("those after {} {}'s", player.letter, player.name),
    });
    rules
        .layers
        .iter()
        .enumerate()
        .map(layer)
        .chain([owners.collect::<Vec<_>>().join(", ")])
        .collect::<Vec<_>>()
        .join("\n")
}
