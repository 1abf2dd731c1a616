//! Picks a legal move at random, and makes few others.

use smallvec::SmallVec;
use std::ops::Range;

use super::play::{Extent, Played, Step, Visitor};
use super::{machine::Machine, turn::Turn};
use crate::board::Bits;
use crate::engine::{action::Choice, chance::Throw};

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// Draws candidates, without putting them back, until one is legal, and shows `visit` that one. So each legal
    /// move is as likely as any other. Gives false if there is none.
    #[inline(never)]
    pub fn draw(
        &mut self,
        turn: &Turn<B, N>,
        batches: Range<usize>,
        dice: &mut dyn FnMut(usize) -> usize,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        let &Turn { state, player, plan, .. } = turn;
        // Moves without a choice stay in their batches. Of the others, each way of choosing is listed.
        let (mut plain, mut chosen) = (0, Vec::<(Step<B>, SmallVec<[Choice; 3]>)>::new());
        let extent = if plan.closing_chooses { Extent::Whole } else { Extent::Effects };
        for index in batches.clone() {
            let batch = self.batches[index];
            let choosing = self.among(&plan.families[batch.family].judging.choosing, &batch, state);
            self.batches[index].destinations = batch.destinations & !choosing;
            plain += self.batches[index].destinations.count() as usize;
            for step in choosing.squares().map(|destination| batch.step(destination)) {
                self.play_as(state, player, (step, Throw::FIRST, extent), &[], &mut |machine, played| {
                    chosen.push((step, played.choices().collect()));
                    machine.bound_moves(chosen.len() as u64, played.asker);
                    true
                });
            }
        }
        let mut is_found = false;
        while !is_found && plain + chosen.len() > 0 && self.fault.is_none() {
            let number = dice(plain + chosen.len());
            let (step, choices) = match number.checked_sub(plain) {
                Some(index) => chosen.swap_remove(index),
                None => {
                    plain -= 1;
                    (self.take_out(batches.start, number), SmallVec::new())
                }
            };
            self.play_as(
                state,
                player,
                (step, Throw::FIRST, Extent::Whole),
                &choices,
                &mut |machine, played| {
                    // If the one that was drawn is cancelled, this is the next.
                    if played.choices().eq(choices.iter().copied()) {
                        machine.if_legal(turn, played, |machine: &mut Self, played: &Played<B, N>| {
                            is_found = true;
                            visit(machine, played)
                        });
                    }
                    false
                },
            );
        }
        is_found
    }

    /// Takes the move that has so many before it, from the batch `index` on, out of its batch.
    fn take_out(&mut self, mut index: usize, mut skipped: usize) -> Step<B> {
        loop {
            let batch = &mut self.batches[index];
            let count = batch.destinations.count() as usize;
            if let Some(destination) =
                (skipped < count).then(|| batch.destinations.squares().nth(skipped)).flatten()
            {
                batch.destinations = batch.destinations ^ B::single(destination);
                return batch.step(destination);
            }
            (index, skipped) = (index + 1, skipped - count);
        }
    }
}
