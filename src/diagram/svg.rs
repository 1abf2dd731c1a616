//! A position as SVG, with what it is meant to point out.

use super::badge::{KEY_ROW, badges, key, key_width, tints};
use super::pen::{SIDE, centre, corner, cross, label};
use super::piece::{INK, symbols};
use super::pointer::{ILLEGAL, ringed};
use super::sign::{Sign, signs};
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
    pub shows_pockets: bool,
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
            shows_pockets: true,
        }
    }

    /// Unless it stands `alone`, the page must have the [`symbols`] somewhere.
    pub fn svg(&self, rules: &Rules, alone: bool) -> String {
        let (board, count) = (&rules.board, self.setup.boards().count() as i32);
        let signs = signs(rules, &self.setup);
        let top = if count > 1 { MARGIN } else { 4 };
        let pockets = if self.has_pockets(rules) { POCKET * rules.players.len() as i32 } else { 0 };
        let pitch = MARGIN + board.width * SIDE + BETWEEN_BOARDS;
        let above_key = top + board.height * SIDE + MARGIN + pockets;
        let width = (pitch * count - BETWEEN_BOARDS + 4).max(MARGIN + key_width(&signs));
        let height = above_key + KEY_ROW * signs.len() as i32;
        let one = |(id, setup): (BoardId, &Setup)| {
            let left = MARGIN + pitch * id.index() as i32;
            let name = format!("Board {}", rules.boards[id]);
            let name = if count > 1 { label((0, -6), "start", &name) } else { String::new() };
            let board = self.one_board(rules, id, setup, &signs);
            format!(r#"<g transform="translate({left} {top})">{name}{board}</g>"#)
        };
        let boards =
            self.setup.boards_by_id().map(one).collect::<String>() + &key(&signs, (MARGIN, above_key));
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

    pub(super) fn has_pockets(&self, rules: &Rules) -> bool {
        self.shows_pockets && !rules.pocket.is_empty()
    }

    fn one_board(&self, rules: &Rules, id: BoardId, setup: &Setup, signs: &[Sign]) -> String {
        let board = &rules.board;
        let mut svg = squares(board) + &coordinates(board) + &tints(board, id, signs);
        let mut pieces: Vec<_> = setup.pieces().collect();
        pieces.sort_by_key(|&(layer, ..)| std::cmp::Reverse(layer));
        for (_, square, piece) in pieces {
            let (x, y) = corner(board, square);
            svg += &format!(r##"<use href="#s{}" x="{x}" y="{y}"/>"##, piece.sort());
        }
        svg += &badges(board, id, signs);
        svg.extend(self.has_pockets(rules).then(|| pockets(rules, setup)));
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

fn coordinates(board: &Board) -> String {
    let file = |file| {
        let place = (file * SIDE + SIDE / 2, board.height * SIDE + 13);
        label(place, "middle", board.file_label(file))
    };
    let rank = |rank: i32| label((-4, (board.height - rank) * SIDE - 16), "end", &(rank + 1).to_string());
    (0..board.width).map(file).chain((0..board.height).map(rank)).collect()
}

fn pockets(rules: &Rules, setup: &Setup) -> String {
    let mut svg = String::new();
    for (row, (player, seat)) in (0..).zip(rules.players.iter_enumerated()) {
        let y = rules.board.height * SIDE + MARGIN + row * POCKET;
        let held = rules.pocket.iter().map(|&kind| rules.sort(kind, player));
        let held: Vec<_> = held.filter(|&sort| setup.pockets[sort] > 0).collect();
        let holds = if held.is_empty() { "holds nothing" } else { "holds" };
        svg += &label((0, y + 19), "start", &format!("{} {holds}", seat.name));
        for (x, sort) in (72..).step_by(41).zip(held) {
            svg += &format!(r##"<use href="#s{sort}" transform="translate({x} {y}) scale(.72)"/>"##);
            svg += &label((x + 29, y + 24), "start", &setup.pockets[sort].to_string());
        }
    }
    svg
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
