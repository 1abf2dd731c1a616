//! Where the cells of a board lie on a page: in columns, and so many half cells down. Each file of hexagons
//! stands half a cell higher than the last.

use crate::board::{Bits, Board, Square, Tiling, Vector};

pub type Point = (i32, i32);

/// How far a step leads, to the right and down.
pub fn stride(board: &Board, Vector(east, north): Vector) -> Point {
    (east, -2 * north - if board.tiling == Tiling::Hexagons { east } else { 0 })
}

/// How far two steps agree. For a step with itself, it grows as the square of its length.
pub fn agreement(board: &Board, one: Vector, other: Vector) -> i32 {
    let (one, other) = (stride(board, one), stride(board, other));
    // Columns of hexagons are closer together: by √3 to 2.
    one.0 * other.0 * if board.tiling == Tiling::Hexagons { 3 } else { 4 } + one.1 * other.1
}

fn from_corner(board: &Board, square: Square) -> Point {
    let (file, rank) = board.coordinates(square);
    stride(board, Vector(file, rank))
}

/// Of the highest cell, and of the lowest. Every outline looks the same upside down.
fn extremes(board: &Board) -> (i32, i32) {
    let lowest = feet(board).map(|(_, square)| from_corner(board, square).1).max().unwrap_or(0);
    (stride(board, Vector(board.width - 1, board.height - 1)).1 - lowest, lowest)
}

/// From the top left.
pub fn place(board: &Board, square: Square) -> Point {
    let (column, down) = from_corner(board, square);
    (column, down - extremes(board).0)
}

/// The board's height, in half cells.
pub fn depth(board: &Board) -> i32 {
    let (highest, lowest) = extremes(board);
    lowest - highest + 2
}

/// Each file's label, and the cell that it stands under.
pub fn feet(board: &Board) -> impl Iterator<Item = (&str, Square)> {
    (0..board.width).filter_map(|file| Some((board.file_label(file), board.at_place(file, 0)?)))
}

/// The cells that have their rank's label to the left: those on the western edge that do not go on with a rank.
pub fn rank_heads(board: &Board) -> impl Iterator<Item = (&str, Square)> {
    let is_head = |&square: &Square| {
        let ((file, row), rank) = (board.coordinates(square), board.place(square).1);
        let west = (0..board.height).filter_map(|rank| Some((rank, board.at_place(file - 1, rank)?)));
        west.map(|(theirs, other)| (theirs, board.coordinates(other).1 - row))
            .all(|(theirs, rise)| rise != 1 && (rise, theirs) != (0, rank))
    };
    board.outline.squares().filter(is_head).map(|square| (board.rank_label(board.place(square).1), square))
}
