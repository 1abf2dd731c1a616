//! Small changes to a position that has shown something rare, in the hope of something rarer.

use super::random::Random;
use super::synthesiser::{Layout, Synthesiser};
use crate::board::{Bits, Vector};
use crate::engine::{Feature, Piece, Setup};
use crate::rules::{Rules, Sort};

/// A crowded position is slow to test, and seldom shows more.
const CROWD: usize = 20;

impl Synthesiser {
    /// `other` is another such position, from which a layer may be taken.
    pub fn variation(
        &self,
        setup: &Setup,
        feature: &Feature,
        other: &Setup,
        random: &mut Random,
    ) -> Option<Setup> {
        let mut varied = setup.clone();
        for _ in 0..=random.below(3) {
            let rules = self.rules();
            let board = if random.one_in(4) { random.id(&rules.boards) } else { feature.board };
            if let Some(square) = random.square(feature.squares).filter(|_| random.one_in(4)) {
                let sort = any_sort(rules, random);
                varied = self.substituted(&varied, feature.board, (square, rules.layer_of(sort), Some(sort)));
            } else if random.one_in(6) {
                self.vary_state(&mut varied, board, random);
            } else {
                self.vary_pieces(varied.board_mut(board), other, random);
            }
        }
        self.with_memories_in_step(setup, varied)
    }

    fn vary_pieces(&self, setup: &mut Setup, other: &Setup, random: &mut Random) -> Option<()> {
        let (rules, pieces) = (self.rules(), setup.lifted_pieces());
        let Some(&(layer, square, ref piece)) = random.pick(&pieces) else {
            let sort = any_sort(rules, random);
            self.place(setup, sort, Layout::Sparse, random);
            return Some(());
        };
        let layout =
            if random.one_in(2) { Layout::Within(self.around(square, random)) } else { self.layout(random) };
        let extra = *random.pick(&self.extras.raw).and_then(|sorts| random.pick(sorts))?;
        match random.below(12) {
            0..=2 if pieces.len() < CROWD => self.place(setup, extra, layout, random),
            3 | 4 if pieces.len() < CROWD => self.place(setup, piece.sort(), layout, random),
            5..=7 => {
                *setup.cell(layer, square) = None;
                self.place(setup, piece.sort(), layout, random);
            }
            8 => *setup.cell(rules.layer_of(extra), square) = Some(Piece::new(extra)),
            9 if rules.layers.len() > 1 => {
                rules
                    .board
                    .squares
                    .squares()
                    .for_each(|square| *setup.cell(layer, square) = other.at(layer, square).cloned());
            }
            10 => {
                let (step, all_layers) =
                    (Vector(random.between(-2, 2), random.between(-2, 2)), random.one_in(2));
                let shifted = pieces.iter().filter(|piece| all_layers || piece.0 == layer);
                let ends: Vec<_> =
                    shifted.clone().map(|piece| rules.board.step(piece.1, step)).collect::<Option<_>>()?;
                shifted.clone().for_each(|&(layer, square, _)| *setup.cell(layer, square) = None);
                shifted
                    .zip(ends)
                    .for_each(|((layer, _, piece), end)| *setup.cell(*layer, end) = Some(piece.clone()));
            }
            _ => *setup.cell(layer, square) = None,
        }
        Some(())
    }
}

fn any_sort(rules: &Rules, random: &mut Random) -> Sort {
    let place = Sort::new(random.below(rules.sort_count()));
    rules.sort(rules.kind_of(place), rules.owner_of(place))
}
