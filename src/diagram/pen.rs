//! Where squares lie in a picture, and the strokes that are drawn over them.

use crate::board::{Board, Square};
use crate::text::escaped;

pub const SIDE: i32 = 40;

pub type Point = (i32, i32);

pub fn corner(board: &Board, square: Square) -> Point {
    let (file, rank) = board.coordinates(square);
    (file * SIDE, (board.height - 1 - rank) * SIDE)
}

pub fn centre(board: &Board, square: Square) -> Point {
    let (x, y) = corner(board, square);
    (x + SIDE / 2, y + SIDE / 2)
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
