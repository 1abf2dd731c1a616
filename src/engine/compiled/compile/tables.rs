//! Tables of leaps and rays, for each square.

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

    /// Also gives, for each square, all of its rays together.
    pub(super) fn rays(&mut self, mut vectors: Vec<Vector>) -> (Rays, Table) {
        vectors.sort();
        vectors.dedup();
        let (board, words) = (&self.rules.board, self.layout.words);
        let build = |vectors: &Vec<Vector>| {
            let (rising, falling): (Vec<Vector>, Vec<_>) =
                vectors.iter().partition(|vector| vector.0 + vector.1 * board.width > 0);
            let mut all = vec![SquareSet::EMPTY; board.area()];
            let mut cross = |first: usize| {
                let ray = |index: usize| {
                    let vector = [&falling, &rising][index % 2].get(first + index / 2 % 2);
                    let ray: SquareSet = vector
                        .into_iter()
                        .flat_map(|&vector| board.ray((index / 4) as Square, vector))
                        .collect();
                    all[index / 4] = all[index / 4] | ray;
                    ray
                };
                Table::new(&(0..board.area() * 4).map(ray).collect::<Vec<_>>(), words)
            };
            let crosses = (0..rising.len().max(falling.len())).step_by(2).map(&mut cross).collect();
            (Rays { crosses, directions: vectors.len() }, Table::new(&all, words))
        };
        self.rays.entry(vectors).or_insert_with_key(build).clone()
    }
}
