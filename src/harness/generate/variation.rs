//! Small changes to a position that has shown something rare, in the hope of something rarer.

use super::{Recipe, dice::Dice, recipe::Layout};
use crate::{
    board::{Bits, Vector},
    engine::{Feature, Piece, Setup},
};

/// A crowded position is slow to test, and seldom shows more.
const CROWD: usize = 20;

impl Recipe {
    /// `other` is another such position, from which a layer may be taken.
    pub fn variation(
        &self,
        setup: &Setup,
        feature: &Feature,
        other: &Setup,
        dice: &mut Dice,
    ) -> Option<Setup> {
        let mut varied = setup.clone();
        for _ in 0..=dice.below(3) {
            let rules = self.rules();
            let board = if dice.one_in(4) { dice.below(rules.boards.len()) } else { feature.board };
            if let Some(square) = dice.square(feature.squares).filter(|_| dice.one_in(4)) {
                let sort = dice.below(rules.sort_count());
                varied = self.substituted(&varied, feature.board, (square, rules.layer_of(sort), Some(sort)));
            } else if dice.one_in(6) {
                self.vary_state(&mut varied, board, dice);
            } else {
                self.vary_pieces(varied.board_mut(board), other, dice);
            }
        }
        self.with_memories_in_step(setup, varied)
    }

    fn vary_pieces(&self, setup: &mut Setup, other: &Setup, dice: &mut Dice) -> Option<()> {
        let (rules, pieces) = (self.rules(), setup.pieces().collect::<Vec<_>>());
        let Some(&(layer, square, piece)) = dice.pick(&pieces) else {
            let sort = dice.below(rules.sort_count());
            self.place(setup, sort, Layout::Sparse, dice);
            return Some(());
        };
        let layout =
            if dice.one_in(2) { Layout::Within(self.around(square, dice)) } else { self.layout(dice) };
        let extra = *dice.pick(&self.extras).and_then(|sorts| dice.pick(sorts))?;
        match dice.below(12) {
            0..=2 if pieces.len() < CROWD => self.place(setup, extra, layout, dice),
            3 | 4 if pieces.len() < CROWD => self.place(setup, piece.sort(), layout, dice),
            5..=7 => {
                *setup.cell(layer, square) = None;
                self.place(setup, piece.sort(), layout, dice);
            }
            8 => *setup.cell(rules.layer_of(extra), square) = Some(Piece::new(extra)),
            9 if rules.layers.len() > 1 => {
                rules
                    .board
                    .squares
                    .squares()
                    .for_each(|square| *setup.cell(layer, square) = other.at(layer, square));
            }
            10 => {
                let (step, all_layers) = (Vector(dice.between(-2, 2), dice.between(-2, 2)), dice.one_in(2));
                let shifted = pieces.iter().filter(|piece| all_layers || piece.0 == layer);
                let ends: Vec<_> =
                    shifted.clone().map(|piece| rules.board.step(piece.1, step)).collect::<Option<_>>()?;
                shifted.clone().for_each(|&(layer, square, _)| *setup.cell(layer, square) = None);
                shifted.zip(ends).for_each(|(&(layer, _, piece), end)| *setup.cell(layer, end) = Some(piece));
            }
            _ => *setup.cell(layer, square) = None,
        }
        Some(())
    }
}
