//! Where squares lie in a picture, and the strokes that are drawn over them.

pub use super::layout::Point;
use super::layout::{depth, place, stride};
use crate::board::{Board, Square, Tiling, Vector};
use crate::text::escaped;

pub const SIDE: i32 = 40;

/// The measures of a cell, and its outline from its top left corner.
pub struct Tile {
    /// From one file to the next.
    pitch: i32,
    /// From its centre to the right, and down.
    pub reach: Point,
    /// Half the length of a side.
    half_side: i32,
    outline: &'static str,
    /// Where the label of its rank ends, from its centre.
    pub rank_label: Point,
}

pub fn tile(board: &Board) -> Tile {
    match board.tiling {
        Tiling::Squares => {
            Tile { pitch: SIDE, reach: (20, 20), half_side: 20, outline: "h40v40h-40z", rank_label: (-24, 4) }
        }
        Tiling::Hexagons => Tile {
            pitch: 38,
            reach: (25, 22),
            half_side: 13,
            outline: "h26l12 22l-12 22h-26l-12-22z",
            rank_label: (-23, -9),
        },
    }
}

/// The board's width and height.
pub fn size(board: &Board) -> Point {
    let Tile { pitch, reach, .. } = tile(board);
    ((board.width - 1) * pitch + 2 * reach.0, depth(board) * reach.1)
}

pub fn centre(board: &Board, square: Square) -> Point {
    let (Tile { pitch, reach, .. }, (column, down)) = (tile(board), place(board, square));
    (column * pitch + reach.0, (down + 1) * reach.1)
}

/// How far a step leads.
pub fn shift(board: &Board, step: Vector) -> Point {
    let (Tile { pitch, reach, .. }, (columns, down)) = (tile(board), stride(board, step));
    (columns * pitch, down * reach.1)
}

/// From the middle of the edge that a step crosses to one end of a bar along it. At a corner the bar is short.
pub fn along_edge(board: &Board, step: Vector) -> Point {
    let (x, y) = shift(board, step);
    let length = if board.tiling.orthogonal().contains(&step) { tile(board).half_side - 2 } else { 10 };
    towards((0, 0), (-y, x), length.into())
}

/// A path round each of these.
pub fn outlines(board: &Board, squares: impl Iterator<Item = Square>) -> String {
    let Tile { reach, half_side, outline, .. } = tile(board);
    let centres = squares.map(|square| centre(board, square));
    centres.map(|(x, y)| format!("M{} {}{outline}", x - half_side, y - reach.1)).collect()
}

/// So far along the way from one point to another.
pub fn towards((x, y): Point, (to_x, to_y): Point, distance: f64) -> Point {
    let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
    let length = across.hypot(down).max(1.0);
    (x + (across * distance / length) as i32, y + (down * distance / length) as i32)
}

pub fn label((x, y): Point, anchor: &str, text: &str) -> String {
    format!(
        r##"<text x="{x}" y="{y}" font-size="11" text-anchor="{anchor}" fill="#57534e">{}</text>"##,
        escaped(text)
    )
}

/// A line with a halo, so that it shows on any square and piece.
pub fn stroke(path: &str, colour: &str, width: f32, dashes: &str) -> String {
    let line = |colour, width, dashes| {
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{dashes}/>"#
        )
    };
    line("#fff", width + 2.5, dashes) + &line(colour, width, dashes)
}

pub fn cross((x, y): Point, colour: &str) -> String {
    stroke(&format!("M{} {}l14 14m0-14l-14 14", x - 7, y - 7), colour, 3.0, "")
}

pub fn ring((x, y): Point, radius: i32, colour: &str, width: f32) -> String {
    let (arc, across) = (format!("a{radius} {radius} 0 1 0"), 2 * radius);
    stroke(&format!("M{} {y}{arc} {across} 0{arc}-{across} 0", x - radius), colour, width, "")
}

/// For the end of a line that comes `from` there.
pub fn arrowhead((from_x, from_y): Point, (x, y): Point, colour: &str) -> String {
    let angle = f64::from(y - from_y).atan2(f64::from(x - from_x)).to_degrees();
    format!(
        r##"<path d="M5 0l-14-7v14z" transform="translate({x} {y}) rotate({angle:.0})" fill="{colour}" stroke="#fff"/>"##
    )
}
