//! A position as SVG, with what it is meant to point out.

use super::badge::{KEY_ROW, badges, key, key_width, tints};
use super::layout::{feet, rank_heads};
use super::pen::{SIDE, centre, cross, label, outlines, size, tile};
use super::piece::{INK, symbols};
use super::pointer::{ILLEGAL, ringed};
use super::sign::{Sign, dropped_out, signs};
use super::{Arrow, Line, tower};
use crate::board::{Bits, Board, Shade, Square, SquareSet, Tiling};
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
        let (mut signs, out) = (signs(rules, &self.setup), dropped_out(rules, &self.setup));
        tower::spell_out(rules, &self.setup, &mut signs);
        let top = if count > 1 { MARGIN } else { 4 };
        let pockets = if self.has_pockets(rules) { POCKET * rules.players.len() as i32 } else { 0 };
        let pitch = MARGIN + size(board).0 + BETWEEN_BOARDS;
        let above_key = top + size(board).1 + MARGIN + pockets;
        let width = (pitch * count - BETWEEN_BOARDS + 4).max(MARGIN + key_width(&signs));
        let height = above_key + KEY_ROW * (signs.len() + out.iter().len()) as i32;
        let out = out.map(|line| label((MARGIN, height - 5), "start", &line)).unwrap_or_default();
        let one = |(id, setup): (BoardId, &Setup)| {
            let left = MARGIN + pitch * id.index() as i32;
            let name = format!("Board {}", rules.boards[id]);
            let name = if count > 1 { label((0, -6), "start", &name) } else { String::new() };
            let board = self.one_board(rules, id, setup, &signs);
            format!(r#"<g transform="translate({left} {top})">{name}{board}</g>"#)
        };
        let boards =
            self.setup.boards_by_id().map(one).collect::<String>() + &key(&signs, (MARGIN, above_key)) + &out;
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
            let (x, y) = centre(board, square);
            svg += &match piece.below() {
                [] => {
                    format!(r##"<use href="#s{}" x="{}" y="{}"/>"##, piece.sort(), x - SIDE / 2, y - SIDE / 2)
                }
                _ => tower::slabs(rules, piece, (x, y)),
            };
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

pub(super) fn coordinates(board: &Board) -> String {
    let beside = |square, (right, down)| {
        let (x, y) = centre(board, square);
        (x + right, y + down)
    };
    let files =
        feet(board).map(|(text, foot)| label(beside(foot, (0, tile(board).reach.1 + 13)), "middle", text));
    let ranks =
        rank_heads(board).map(|(text, head)| label(beside(head, tile(board).rank_label), "end", text));
    files.chain(ranks).collect()
}

fn pockets(rules: &Rules, setup: &Setup) -> String {
    let mut svg = String::new();
    for (row, (player, seat)) in (0..).zip(rules.players.iter_enumerated()) {
        let y = size(&rules.board).1 + MARGIN + row * POCKET;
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
    let fill = |shade, colour| {
        format!(r#"<path d="{}" fill="{colour}"/>"#, outlines(board, board.shaded(shade).squares()))
    };
    let (width, height) = size(board);
    let rest = match board.tiling {
        Tiling::Squares => format!(r#"<rect width="{width}" height="{height}" fill="none" stroke="{INK}"/>"#),
        Tiling::Hexagons => {
            let all = outlines(board, board.squares.squares());
            fill(Shade::Grey, "#dfccb0")
                + &format!(r##"<path d="{all}" fill="none" stroke="#8a7455" stroke-width=".6"/>"##)
        }
    };
    fill(Shade::Light, "#f3e9d7") + &fill(Shade::Dark, "#c9ae88") + &rest
}
