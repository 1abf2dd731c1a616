//! A position as SVG, with arrows and marks.

use super::piece::{INK, symbols};
use crate::board::{Bits, Board, Square, SquareSet};
use crate::engine::{Action, Setup};
use crate::{notation, rules::Rules, text::escaped};

const SIDE: i32 = 40;
const MARGIN: i32 = 18;
const BETWEEN_BOARDS: i32 = 14;
const POCKET: i32 = 30;

#[derive(Clone)]
pub struct Arrow {
    pub action: Action,
    /// An illegal move is dashed, and ends in a cross.
    pub is_legal: bool,
}

#[derive(Clone)]
pub struct Picture {
    pub setup: Setup,
    pub arrows: Vec<Arrow>,
    /// On the first board: where a piece can go, and where it can capture.
    pub dots: SquareSet,
    pub crosses: SquareSet,
}

fn corner(board: &Board, square: Square) -> (i32, i32) {
    let (file, rank) = board.coordinates(square);
    (file * SIDE, (board.height - 1 - rank) * SIDE)
}

fn centre(board: &Board, square: Square) -> (i32, i32) {
    let (x, y) = corner(board, square);
    (x + SIDE / 2, y + SIDE / 2)
}

/// A line with a halo, so that it shows on any square and piece.
fn stroke(path: &str, colour: &str, width: f32, dashes: &str) -> String {
    let line = |colour, width, dashes| {
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{dashes}/>"#
        )
    };
    line("#fff", width + 2.5, dashes) + &line(colour, width, dashes)
}

fn cross((x, y): (i32, i32), colour: &str) -> String {
    stroke(&format!("M{} {}l14 14m0-14l-14 14", x - 7, y - 7), colour, 3.0, "")
}

impl Picture {
    pub fn of(setup: &Setup) -> Self {
        Self { setup: setup.clone(), arrows: Vec::new(), dots: SquareSet::EMPTY, crosses: SquareSet::EMPTY }
    }

    /// Unless it stands `alone`, the page must have the [`symbols`] somewhere.
    pub fn svg(&self, rules: &Rules, alone: bool) -> String {
        let (board, count) = (&rules.board, rules.boards.len() as i32);
        let (top, pockets) = (
            if count > 1 { MARGIN } else { 2 },
            if rules.pocket.is_empty() { 0 } else { POCKET * rules.players.len() as i32 },
        );
        let pitch = MARGIN + board.width * SIDE + BETWEEN_BOARDS;
        let (width, height) =
            (pitch * count - BETWEEN_BOARDS + 2, top + board.height * SIDE + MARGIN + pockets);
        let boards: String = (0..)
            .zip(self.setup.boards())
            .map(|(id, setup)| {
                format!(
                    r#"<g transform="translate({} {top})">{}</g>"#,
                    MARGIN + pitch * id,
                    self.one_board(rules, id as usize, setup)
                )
            })
            .collect();
        let head = if alone {
            format!(r##"{}<rect width="{width}" height="{height}" fill="#fff"/>"##, symbols(rules))
        } else {
            String::new()
        };
        format!(
            r#"<svg{} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans,Segoe UI Symbol,Apple Symbols,sans-serif"><title>{}</title>{head}{boards}</svg>"#,
            if alone { r#" xmlns="http://www.w3.org/2000/svg""# } else { "" },
            escaped(&notation::position_text(rules, &self.setup))
        )
    }

    fn one_board(&self, rules: &Rules, id: usize, setup: &Setup) -> String {
        let board = &rules.board;
        let mut svg = squares(board);
        let label = |x, y, anchor, text: &str| {
            format!(
                r##"<text x="{x}" y="{y}" font-size="11" text-anchor="{anchor}" fill="#57534e">{}</text>"##,
                escaped(text)
            )
        };
        svg.extend((0..board.width).map(|file| {
            label(
                file * SIDE + SIDE / 2,
                board.height * SIDE + 13,
                "middle",
                &Board::file_letter(file).to_string(),
            )
        }));
        svg.extend(
            (0..board.height)
                .map(|rank| label(-4, (board.height - rank) * SIDE - 16, "end", &(rank + 1).to_string())),
        );
        if rules.boards.len() > 1 {
            svg += &label(0, -6, "start", &format!("Board {}", rules.boards[id]));
        }
        let mut pieces: Vec<_> = setup.pieces().collect();
        pieces.sort_by_key(|&(layer, ..)| std::cmp::Reverse(layer));
        for (_, square, piece) in pieces {
            let (x, y) = corner(board, square);
            svg += &format!(r##"<use href="#s{}" x="{x}" y="{y}"/>"##, piece.sort());
            let signs = crate::notation::tag_signs(rules, piece);
            svg.extend((!signs.is_empty()).then(|| label(x + SIDE - 1, y + 9, "end", &signs)));
        }
        for (row, (player, seat)) in
            (0..).zip(rules.players.iter_enumerated().filter(|_| !rules.pocket.is_empty()))
        {
            let y = board.height * SIDE + MARGIN + row * POCKET;
            let held = rules.pocket.iter().map(|&kind| rules.sort(kind, player));
            let held = held.filter(|&sort| setup.pockets[sort] > 0);
            svg += &label(
                0,
                y + 19,
                "start",
                &format!(
                    "{}{}",
                    seat.name,
                    if held.clone().next().is_some() { " holds" } else { " holds nothing" }
                ),
            );
            for (x, sort) in (72..).step_by(41).zip(held) {
                svg += &format!(r##"<use href="#s{sort}" transform="translate({x} {y}) scale(.72)"/>"##);
                svg += &label(x + 29, y + 24, "start", &setup.pockets[sort].to_string());
            }
        }
        if id == 0 {
            let dot = |(x, y)| format!(r##"<circle cx="{x}" cy="{y}" r="5" fill="{INK}" stroke="#fff"/>"##);
            svg.extend(self.crosses.squares().map(|square| cross(centre(board, square), "#9f1239")));
            svg.extend(self.dots.squares().map(|square| dot(centre(board, square))));
        }
        svg.extend(self.arrows.iter().filter(|arrow| arrow.action.board == id).map(|arrow| arrow.svg(rules)));
        svg
    }
}

fn squares(board: &Board) -> String {
    let fill = |parity, colour| {
        let path: String = board
            .select(|file, rank| (file + rank) % 2 == parity)
            .squares()
            .map(|square| corner(board, square))
            .map(|(x, y)| format!("M{x} {y}h40v40h-40z"))
            .collect();
        format!(r#"<path d="{path}" fill="{colour}"/>"#)
    };
    let (width, height) = (board.width * SIDE, board.height * SIDE);
    fill(1, "#f3e9d7")
        + &fill(0, "#c9ae88")
        + &format!(r#"<rect width="{width}" height="{height}" fill="none" stroke="{INK}"/>"#)
}

impl Arrow {
    fn svg(&self, rules: &Rules) -> String {
        let (board, action, colour) =
            (&rules.board, &self.action, if self.is_legal { "#14532d" } else { "#9f1239" });
        let mut points: Vec<_> = [&[action.origin], &action.route[..], &[action.destination]]
            .concat()
            .into_iter()
            .map(|square| centre(board, square))
            .collect();
        points.dedup();
        let (x, y) = centre(board, action.destination);
        let tip = match points[..] {
            _ if rules.families[action.family].kind.is_none() => return String::new(),
            _ if !self.is_legal => cross((x, y), colour),
            [.., (from_x, from_y), _] => {
                let angle = f64::from(y - from_y).atan2(f64::from(x - from_x)).to_degrees();
                format!(
                    r##"<path d="M5 0l-14-7v14z" transform="translate({x} {y}) rotate({angle:.0})" fill="{colour}" stroke="#fff"/>"##
                )
            }
            _ => stroke(&format!("M{} {y}a10 10 0 1 0 20 0a10 10 0 1 0-20 0", x - 10), colour, 3.0, ""),
        };
        // The line begins off the centre, so that the piece stays in view.
        if let [(x, y), (next_x, next_y), ..] = &mut points[..] {
            let length = f64::from(*next_x - *x).hypot(f64::from(*next_y - *y));
            (*x, *y) = (
                *x + (f64::from(*next_x - *x) * 14.0 / length) as i32,
                *y + (f64::from(*next_y - *y) * 14.0 / length) as i32,
            );
        }
        let path: Vec<_> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
        stroke(
            &format!("M{}", path.join("L")),
            colour,
            3.0,
            if self.is_legal { "" } else { r#" stroke-dasharray="2 7""# },
        ) + &tip
    }
}
