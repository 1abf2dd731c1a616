//! Tables of leaps and rays, for each square.

use std::sync::Arc;

use super::Compiler;
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::compiled::code::{Rays, Set};
use crate::engine::compiled::plan::{Line, Stage};
use crate::engine::compiled::table::Table;
use crate::rules::LayerId;

/// The shape of a leg's body.
pub enum Shape {
    /// Fixed steps and fixed tests.
    Leap,
    /// One slide over the empty squares of the piece's own layer.
    Slide(Vector),
    Other,
}

impl Compiler<'_> {
    pub(super) fn shape(&self, body: &[Stage], layer: LayerId) -> Shape {
        match body {
            [Stage::Slide(shift, Set::Outside(plane))]
                if *plane == self.layout.layers[layer].occupied && !self.rules.board.wraps() =>
            {
                Shape::Slide(shift.vector)
            }
            _ if body.iter().all(|stage| matches!(stage, Stage::Step(_) | Stage::On(Set::Constant(_)))) => {
                Shape::Leap
            }
            _ => Shape::Other,
        }
    }

    /// For each square, where these bodies of the shape `Leap` lead.
    pub(super) fn leap_table(&self, bodies: &[Line]) -> Vec<SquareSet> {
        let board = &self.rules.board;
        let follow = |start, body: &Line| {
            body.iter().try_fold(start, |square, stage| match stage {
                Stage::Step(shift) => board.step(square, shift.vector),
                Stage::On(Set::Constant(squares)) => squares.has(square).then_some(square),
                _ => None,
            })
        };
        let reached = |start| {
            bodies
                .iter()
                .filter(move |_| board.squares.has(start))
                .filter_map(move |body| follow(start, body))
        };
        (0..board.area()).map(|start| reached(start as Square).collect()).collect()
    }

    pub(super) fn rays(&mut self, mut vectors: Vec<Vector>) -> Arc<Rays> {
        vectors.sort();
        vectors.dedup();
        let (board, words) = (&self.rules.board, self.layout.words);
        let build = |vectors: &Vec<Vector>| {
            let (rising, falling): (Vec<_>, Vec<_>) =
                vectors.iter().partition(|vector| vector.0 + vector.1 * board.width > 0);
            let pairs = rising.len().max(falling.len());
            let pair = |index: usize| {
                [&falling, &rising].map(|vectors| {
                    let (start, vector) = ((index / pairs) as Square, vectors.get(index % pairs));
                    vector.into_iter().flat_map(|&&vector| board.ray(start, vector)).collect()
                })
            };
            let rays: Vec<[SquareSet; 2]> = (0..board.area() * pairs).map(pair).collect();
            let all: Vec<_> = rays
                .chunks(pairs)
                .map(|own| own.iter().flatten().fold(SquareSet::EMPTY, |all, &ray| all | ray))
                .collect();
            Arc::new(Rays {
                all: Table::new(&all, words),
                rays: Table::new(rays.as_flattened(), words),
                pairs,
            })
        };
        Arc::clone(self.rays.entry(vectors).or_insert_with_key(build))
    }
}
