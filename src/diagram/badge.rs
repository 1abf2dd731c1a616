//! How tags, marks and walls look in a picture, and the key that names them. Each has a colour, and a number for
//! readers who cannot tell colours apart.

use super::pen::{Point, SIDE, along_edge, centre, label, outlines, shift, stroke};
use super::sign::{Bearer, Sign};
use crate::board::{Board, Square, Vector};
use crate::{rules::BoardId, text::escaped};

const COLOURS: [&str; 6] = ["#6d28d9", "#c2410c", "#0e7490", "#be185d", "#4d7c0f", "#44403c"];
const BADGE: i32 = 12;
pub const KEY_ROW: i32 = 17;

impl Sign {
    fn colour(&self) -> &'static str {
        COLOURS[(self.number - 1) % COLOURS.len()]
    }

    /// Round on a piece, and square elsewhere.
    fn badge(&self, (x, y): Point) -> String {
        let (text, radius) = match self.bearer {
            Bearer::Piece(suffix) => (suffix.map_or(self.number.to_string(), String::from), BADGE / 2),
            _ => (self.number.to_string(), 1),
        };
        format!(
            r##"<g><title>{}</title><rect x="{}" y="{}" width="{BADGE}" height="{BADGE}" rx="{radius}" fill="{}" stroke="#fff" stroke-width=".8"/><text x="{x}" y="{}" font-size="9" font-weight="700" text-anchor="middle" fill="#fff">{}</text></g>"##,
            escaped(&self.name),
            x - BADGE / 2,
            y - BADGE / 2,
            self.colour(),
            y + 3,
            escaped(&text)
        )
    }

    /// Across a step from the centre of a square; a diagonal one crosses at the corner.
    fn wall(&self, board: &Board, (x, y): Point, step: Vector, is_numbered: bool) -> String {
        let (whole, (across, down)) = (shift(board, step), along_edge(board, step));
        let middle = (x + whole.0 / 2, y + whole.1 / 2);
        let path = format!("M{} {}l{} {}", middle.0 - across, middle.1 - down, 2 * across, 2 * down);
        let bar = stroke(&path, self.colour(), 4.5, "");
        let badge = if is_numbered { self.badge(middle) } else { String::new() };
        format!("<g><title>{}</title>{bar}{badge}</g>", escaped(&self.name))
    }
}

fn has_several_walls(signs: &[Sign]) -> bool {
    signs.iter().filter(|sign| sign.bearer == Bearer::Edge).count() > 1
}

/// What lies under the pieces: the colour of each marked square.
pub fn tints(board: &Board, id: BoardId, signs: &[Sign]) -> String {
    let tint = |sign: &Sign| {
        let path = outlines(board, sign.on(id).map(|spot| spot.square));
        format!(r#"<path d="{path}" fill="{}" fill-opacity=".3"/>"#, sign.colour())
    };
    signs.iter().filter(|sign| sign.bearer == Bearer::Square).map(tint).collect()
}

/// What lies over them. Tags fill a square from its top right corner, and marks from its bottom left.
pub fn badges(board: &Board, id: BoardId, signs: &[Sign]) -> String {
    let (mut svg, mut taken) = (String::new(), Vec::<(Square, bool)>::new());
    let is_numbered = has_several_walls(signs);
    for (sign, spot) in signs.iter().flat_map(|sign| sign.on(id).map(move |spot| (sign, spot))) {
        let (x, y) = centre(board, spot.square);
        if let Some(edge) = spot.edge {
            svg += &sign.wall(board, (x, y), edge, is_numbered);
            // On a board that wraps, the other side of the edge is far away.
            let beyond = board.step(spot.square, edge).map(|square| centre(board, square));
            let far = beyond.filter(|&beyond| (beyond.0 - x, beyond.1 - y) != shift(board, edge));
            svg.extend(far.map(|far| sign.wall(board, far, edge.reversed(), is_numbered)));
            continue;
        }
        let is_mark = sign.bearer == Bearer::Square;
        let earlier = taken.iter().filter(|&&other| other == (spot.square, is_mark)).count() as i32;
        taken.push((spot.square, is_mark));
        let (way, from_centre) = (if is_mark { -1 } else { 1 }, |place: i32| 13 - place % 3 * (BADGE + 1));
        svg += &sign.badge((x + way * from_centre(earlier), y - way * from_centre(earlier / 3)));
    }
    svg
}

/// A row for each, from that height down.
pub fn key(signs: &[Sign], (left, top): Point) -> String {
    let row = |(index, sign): (i32, &Sign)| {
        let (x, y) = (left + SIDE / 4, top + index * KEY_ROW + KEY_ROW / 2);
        let sample = match sign.bearer {
            Bearer::Edge => {
                let badge = if has_several_walls(signs) { sign.badge((x, y)) } else { String::new() };
                stroke(&format!("M{} {y}h20", x - 10), sign.colour(), 4.5, "") + &badge
            }
            _ => sign.badge((x, y)),
        };
        sample + &label((x + 17, y + 4), "start", &sign.name)
    };
    (0..).zip(signs).map(row).collect()
}

/// With room for the widest letters that a name is likely to have.
pub fn key_width(signs: &[Sign]) -> i32 {
    let width = |sign: &Sign| sign.name.chars().take(200).map(|c| if c.is_ascii() { 7 } else { 11 }).sum();
    signs.iter().map(width).max().map_or(0, |widest: i32| widest + SIDE)
}
