//! A position as SVG, with arrows and marks.

use super::pen::{SIDE, centre, corner, cross};
use super::piece::{INK, symbols};
use super::pointer::{ILLEGAL, ringed};
use super::{Arrow, Line};
use crate::board::{Bits, Board, Square, SquareSet};
use crate::rules::{BoardId, Rules};
use crate::{engine::Setup, notation, text::escaped};

const MARGIN: i32 = 18;
const BETWEEN_BOARDS: i32 = 14;
const POCKET: i32 = 30;

#[derive(Clone)]
pub struct Picture {
    pub setup: Setup,
    pub arrows: Vec<Arrow>,
    /// The board on which the rest lies.
    pub board: BoardId,
    pub lines: Vec<Line>,
    /// Squares to look at.
    pub rings: Vec<Square>,
    /// Where a piece can go, and where it can capture.
    pub dots: SquareSet,
    pub crosses: SquareSet,
}

impl Picture {
    pub fn of(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            arrows: Vec::new(),
            board: BoardId::FIRST,
            lines: Vec::new(),
            rings: Vec::new(),
            dots: SquareSet::EMPTY,
            crosses: SquareSet::EMPTY,
        }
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
        if self.board == id {
            let dot = |(x, y)| format!(r##"<circle cx="{x}" cy="{y}" r="5" fill="{INK}" stroke="#fff"/>"##);
            svg.extend(self.crosses.squares().map(|square| cross(centre(board, square), ILLEGAL)));
            svg.extend(self.dots.squares().map(|square| dot(centre(board, square))));
            svg.extend(self.rings.iter().map(|&square| ringed(board, square)));
            svg.extend(self.lines.iter().map(|line| line.svg(board)));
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
