//! Loops over squares, pieces, cards and moves.

use smallvec::SmallVec;

use super::machine::{At, Link, Machine};
use super::{play::Played, sink::Sink, state::from_number};
use crate::board::{Bits, Square};
use crate::engine::compiled::code::{Cond, Each, Search};
use crate::engine::fault::{FaultKind, Runaway};
use crate::rules::Sort;

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// The squares and bodies of a loop, as they are when it starts.
    #[inline(always)]
    pub fn members<'e, T>(
        &mut self,
        each: &'e Each<T>,
        at: At<B, N>,
        members: &mut SmallVec<[(Square, &'e T); 4]>,
    ) {
        for (layer, set) in &each.sets {
            for square in self.set(set, at).squares() {
                self.fuel.charge(2);
                let sort = layer.map_or(Sort::FIRST, |layer| {
                    at.state.sort_at(&self.plan.layout.layers[layer], B::single(square))
                });
                members.extend(each.bodies[sort].as_ref().map(|body| (square, body)));
            }
        }
    }

    /// Counts the members for which the body holds, and stops at `enough`.
    pub fn search(&mut self, search: &Search, at: At<B, N>, enough: i32) -> i32 {
        let mut found = 0;
        match search {
            Search::Board(each) => {
                let mut members = SmallVec::new();
                self.members(each, at, &mut members);
                for (square, body) in members {
                    if found == enough || !self.spend_step(each.rule) {
                        break;
                    }
                    self.write(each.register, B::single(square));
                    found += i32::from(self.cond(body, at));
                }
            }
            Search::Cards { cards, register, body, rule } => {
                for card in self.cards(at.state, *cards) {
                    if found == enough || !self.spend_step(*rule) {
                        break;
                    }
                    self.write(*register, from_number(card.into()));
                    found += i32::from(self.cond(body, at));
                }
            }
            Search::Moves { player, class, legal: false, body: Cond::Constant(true), rule, .. }
                if enough == 1 =>
            {
                self.deeper(*rule, |machine| found = machine.has_candidate(at.state, *player, *class).into());
            }
            Search::Moves { player, class: None, legal: true, body: Cond::Constant(true), rule, .. }
                if enough == 1 =>
            {
                self.deeper(*rule, |machine| {
                    found = (machine.legal(at.state, *player, Sink::any()) > 0).into()
                });
            }
            Search::Moves { player, class, legal, sifting, register, body, rule } => {
                let mut try_one = |machine: &mut Self, played: &Played<B, N>| {
                    let link = Link { register: *register, played, outer: at.moves };
                    let is_wanted =
                        class.is_none() || machine.rules.families[played.step.family].class == *class;
                    found += i32::from(is_wanted && machine.cond(body, at.with(&link)));
                    found < enough
                };
                self.deeper(*rule, |machine| {
                    if *legal {
                        machine.legal(at.state, *player, Sink::visiting(&mut try_one));
                    } else {
                        machine.candidates(at.state, *player, *class, *sifting, &mut try_one);
                    }
                });
            }
        }
        // The rule that happened to be at work when the fuel ran out is seldom the one that used it up.
        if let Some((blamed, FaultKind::Runaway(Runaway::Fuel))) = &mut self.fault {
            let (Search::Board(Each { rule, .. }) | Search::Cards { rule, .. } | Search::Moves { rule, .. }) =
                search;
            *blamed = *rule;
        }
        found
    }
}
