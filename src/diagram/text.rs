//! A position as text for a terminal.

use super::Picture;
use super::layout::{depth, feet, place, rank_heads};
use super::sign::{Bearer, Sign, Spot, dropped_out, signs};
use crate::board::{Bits, Board, Square, Tiling, Vector};
use crate::engine::Setup;
use crate::notation::{self, FOOTNOTES, WALL_ACROSS, WALL_UPRIGHT};
use crate::rules::{BoardId, LayerId, Player, PlayerId, Rules};

pub fn diagram(rules: &Rules, setup: &Setup) -> String {
    format!("{}\n\n{}", boards(rules, setup), legend(rules))
}

pub fn boards(rules: &Rules, setup: &Setup) -> String {
    Picture::of(setup).text(rules)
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

impl Picture {
    /// With its dots and crosses, and a key to its tags, marks and walls; but without arrows, lines and rings.
    pub fn text(&self, rules: &Rules) -> String {
        let signs = signs(rules, &self.setup);
        let boards: Vec<_> = self.setup.boards_by_id().map(|(id, _)| self.grid(rules, id, &signs)).collect();
        let key = signs.iter().filter_map(|sign| sign.key(rules)).chain(dropped_out(rules, &self.setup));
        [side_by_side(&boards)].into_iter().chain(key).collect::<Vec<_>>().join("\n")
    }

    /// A lower layer's piece stands in brackets after the top one: `n(c)` is a piece on a piece.
    fn cell(&self, rules: &Rules, id: BoardId, square: Square, signs: &[Sign]) -> String {
        let letter = |piece: &_| notation::piece_text(rules, piece).replace(['(', ')'], "");
        let layer = |layer| self.setup.board(id).at(layer, square).map(letter);
        let vacant = match [self.dots, self.crosses].map(|squares| id == self.board && squares.has(square)) {
            [true, true] => "⊗",
            [true, false] => "•",
            [false, true] => "×",
            [false, false] => ".",
        };
        let mut cell = layer(LayerId::FIRST).unwrap_or_else(|| vacant.to_owned());
        let below: Vec<_> = rules.layers.indices().skip(1).map(layer).collect();
        if below.iter().any(Option::is_some) {
            let below: String = below.iter().map(|piece| piece.as_deref().unwrap_or(".")).collect();
            cell += &format!("({below})");
        }
        let here = Spot { board: id, square, edge: None };
        cell.extend(signs.iter().filter(|sign| sign.spots.contains(&here)).filter_map(Sign::footnote));
        cell
    }

    fn grid(&self, rules: &Rules, id: BoardId, signs: &[Sign]) -> String {
        let (board, setup) = (&rules.board, self.setup.board(id));
        let letter_width = if rules.players.len() > 2 { 2 } else { 1 }
            + usize::from(rules.kinds.iter().any(|kind| kind.has_plus));
        let usual = letter_width * rules.layers.len()
            + if rules.layers.len() > 1 { 2 } else { 0 }
            + rules.tags.iter().filter_map(|tag| tag.suffix).count();
        let cell = |square| self.cell(rules, id, square, signs);
        let texts = board.squares.squares().map(cell).chain(feet(board).map(|(label, _)| label.to_owned()));
        let width = texts.map(|text| text.chars().count()).fold(usual, usize::max);
        let mut lines =
            Vec::from_iter((!self.setup.others.is_empty()).then(|| format!("board {}", rules.boards[id])));
        lines.extend(match board.tiling {
            Tiling::Squares => ranks(board, id, signs, width, &cell),
            Tiling::Hexagons => honeycomb(board, width, &cell),
        });
        let pocket = |(player, seat): (PlayerId, &Player)| {
            let held = rules.pocket.iter().map(|&kind| rules.sort(kind, player));
            let letters: String =
                held.map(|sort| notation::letter(rules, sort).repeat(setup.pockets[sort].into())).collect();
            format!("{}'s pocket: {}", seat.name, if letters.is_empty() { "empty" } else { &letters })
        };
        lines.extend(rules.players.iter_enumerated().filter(|_| self.has_pockets(rules)).map(pocket));
        lines.join("\n")
    }
}

/// For cells of one character.
pub(super) fn plain_grid(board: &Board, cell: &dyn Fn(Square) -> String) -> String {
    let width = feet(board).map(|(label, _)| label.chars().count()).fold(1, usize::max);
    match board.tiling {
        Tiling::Squares => ranks(board, BoardId::FIRST, &[], width, cell),
        Tiling::Hexagons => honeycomb(board, width, cell),
    }
    .join("\n")
}

fn ranks(
    board: &Board,
    id: BoardId,
    signs: &[Sign],
    width: usize,
    cell: &dyn Fn(Square) -> String,
) -> Vec<String> {
    let walls: Vec<_> = signs.iter().flat_map(|sign| &sign.spots).filter(|it| it.edge.is_some()).collect();
    let has_wall = |square, edge| walls.contains(&&Spot { board: id, square, edge: Some(edge) });
    let row = |label: &str, cell: &dyn Fn(i32) -> (String, bool)| {
        let padded = |file| {
            let (text, is_walled) = cell(file);
            format!("{text:width$}{}", if is_walled { WALL_UPRIGHT } else { ' ' })
        };
        format!("{label:>2}  {}", (0..board.width).map(padded).collect::<String>()).trim_end().to_owned()
    };
    let mut lines = Vec::new();
    for rank in (0..board.height).rev() {
        let at = |file| board.square(file, rank);
        // A wall on any board takes a line on all, so that their ranks stay level.
        if walls.iter().any(|it| it.edge == Some(Vector::NORTH) && board.coordinates(it.square).1 == rank) {
            let wall = |file| at(file).filter(|&square| has_wall(square, Vector::NORTH));
            let bar = |_| WALL_ACROSS.to_string().repeat(width);
            lines.push(row("", &|file| (wall(file).map(bar).unwrap_or_default(), false)));
        }
        let walled = |square| (cell(square), has_wall(square, Vector::EAST));
        lines.push(row(board.rank_label(rank), &|file| at(file).map(walled).unwrap_or_default()));
    }
    lines.push(row("", &|file| (board.file_label(file).to_owned(), false)));
    lines
}

/// A line for each half cell. A rank's label takes the gap to the left of a cell, and walls are only in the key.
fn honeycomb(board: &Board, width: usize, cell: &dyn Fn(Square) -> String) -> Vec<String> {
    let pitch = (width + 1).max(3);
    let mut slots = vec![vec![String::new(); board.width as usize + 1]; depth(board) as usize];
    let mut write = |(column, line): (i32, i32), text| slots[line as usize][(column + 1) as usize] = text;
    board.squares.squares().for_each(|square| write(place(board, square), cell(square)));
    for (label, head) in rank_heads(board) {
        let (column, line) = place(board, head);
        write((column - 1, line), format!("{:>pitch$}", format!("{label} ")));
    }
    feet(board).for_each(|(label, foot)| write((place(board, foot).0, depth(board) - 1), label.to_owned()));
    let line = |slots: &Vec<String>| slots.iter().map(|slot| format!("{slot:pitch$}")).collect::<String>();
    slots.iter().map(|slots| line(slots).trim_end().to_owned()).collect()
}

impl Sign {
    fn footnote(&self) -> Option<char> {
        let is_numbered = matches!(self.bearer, Bearer::Piece(None) | Bearer::Square);
        FOOTNOTES.chars().nth(self.number - 1).filter(|_| is_numbered)
    }

    /// `¹ frozen: e4, d5`. A tag that follows its piece's letter is in the legend instead.
    fn key(&self, rules: &Rules) -> Option<String> {
        let sample = match self.bearer {
            Bearer::Piece(Some(_)) => return None,
            Bearer::Edge => WALL_UPRIGHT,
            _ => self.footnote().unwrap_or(' '),
        };
        let place = |spot: &Spot| {
            let ends = [Some(spot.square), spot.edge.and_then(|edge| rules.board.step(spot.square, edge))];
            let names: Vec<_> = ends.into_iter().flatten().map(|square| rules.board.name(square)).collect();
            rules.on_board(spot.board, &names.join("-"))
        };
        let places: Vec<_> = self.spots.iter().map(place).collect();
        Some(format!("{sample} {}: {}", self.name, places.join(", ")))
    }
}

pub fn legend(rules: &Rules) -> String {
    let layer = |(layer, name): (LayerId, &String)| {
        let kinds = rules.kinds.iter().filter(|kind| kind.layer == layer);
        let letters = |letter| if layer == 0 { letter } else { format!("({letter})") };
        format!(
            "{name}: {}",
            kinds
                .map(|kind| format!("{} {}", letters(kind.symbol()), kind.name))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let owners = rules.players.iter_enumerated().map(|(seat, player)| match seat.index() {
        0 => format!("capitals are {}'s", player.name),
        1 => format!("small letters {}'s", player.name),
        _ => format!("those after {} {}'s", player.letter, player.name),
    });
    let neutral = rules.kinds.iter().filter(|kind| kind.is_neutral);
    let owners = owners
        .chain(neutral.map(|kind| format!("{} is nobody's", kind.symbol())))
        .chain((!rules.towers.is_empty()).then(|| "a tower is in braces, top first".to_owned()));
    rules
        .layers
        .iter_enumerated()
        .map(layer)
        .chain(rules.tags.iter().filter_map(|tag| Some(format!("{} {}", tag.suffix?, tag.name))))
        .chain([owners.collect::<Vec<_>>().join(", ")])
        .collect::<Vec<_>>()
        .join("\n")
}
