//! Puts the moves of some batches to the bans and the duties.

use smallvec::SmallVec;
use std::ops::Range;

use super::machine::{At, Link, Machine};
use super::play::{Extent, Played, Visitor};
use super::turn::{Turn, Verdicts};
use super::{batch::Batch, sink::Sink};
use crate::board::Bits;
use crate::engine::chance::Throw;
use crate::engine::compiled::judging::{Ban, Screen};
use crate::engine::fault::{FaultKind, MOST_MOVES, Runaway};
use crate::rules::{MOVE, RuleId};

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// Passes on the legal moves, and gives their number.
    pub fn deliver(
        &mut self,
        turn: &Turn<B, N>,
        batches: Range<usize>,
        sink: &mut Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        if let (Some(dice), Some(visit)) = (&mut sink.dice, &mut sink.visitor) {
            return self.draw(turn, batches, *dice, *visit).into();
        }
        let (&Turn { state, player, .. }, mut count, mut suspicious) = (turn, 0, SmallVec::new());
        for index in batches {
            let batch = self.batches[index];
            let Verdicts { special, safe, legal, struck } = self.verdicts(turn, &batch, &mut suspicious);
            count += u64::from(legal.count());
            if let Some(visit) = &mut sink.visitor {
                let (family, destinations) = (&turn.plan.families[batch.family], legal & sink.ends);
                self.bound_moves(count, family.rule);
                if let Some(list) = sink.list.as_mut().filter(|_| !family.has_incidents) {
                    list.extend(destinations.squares().map(|destination| batch.step(destination)));
                } else if destinations.any()
                    && !self.play(state, player, &Batch { destinations, ..batch }, *visit)
                {
                    return count;
                }
            }
            for destination in (batch.destinations & !legal & !struck).squares() {
                if sink.takes_any && count > 0 {
                    return count;
                }
                let turn =
                    &Turn { bans: if safe.has(destination) { &suspicious } else { turn.bans }, ..*turn };
                let is_judged_by_step = turn.plan.families[batch.family].judging.is_judged_by_step;
                let needs_effects = sink.visitor.is_some() || special.has(destination) || !is_judged_by_step;
                let mut accept = |machine: &mut Self, played: &Played<B, N>| {
                    count += 1;
                    machine.bound_moves(count, played.asker);
                    machine.fault.is_none()
                        && sink.visitor.as_mut().map_or(!sink.takes_any, |visit| visit(machine, played))
                };
                let (step, extent) =
                    (batch.step(destination), if needs_effects { Extent::Whole } else { Extent::Step });
                let mut judge =
                    |machine: &mut Self, played: &Played<B, N>| machine.if_legal(turn, played, &mut accept);
                if !self.play_as(state, player, (step, Throw::FIRST, extent), &[], &mut judge) {
                    return count;
                }
            }
        }
        count
    }

    #[inline(always)]
    pub fn bound_moves(&mut self, count: u64, rule: RuleId) {
        if count > MOST_MOVES as u64 {
            self.fail(rule, FaultKind::Runaway(Runaway::Moves));
        }
    }

    #[inline(always)]
    fn is_struck<'b>(
        &mut self,
        turn: &Turn<B, N>,
        mut bans: impl Iterator<Item = &'b Ban>,
        played: &Played<B, N>,
    ) -> bool {
        let link = Link { register: MOVE, played, outer: None };
        let at = At::new(turn.state).with(&link);
        bans.any(|ban| ban.screen(played.step.family) != Screen::Spares && self.test(&ban.test, at))
    }

    /// Shows `visit` the first of a move's throws that no ban forbids, if that keeps the duties. Gives whether to
    /// go on.
    #[inline(always)]
    pub fn if_legal(
        &mut self,
        turn: &Turn<B, N>,
        played: &Played<B, N>,
        mut visit: impl FnMut(&mut Self, &Played<B, N>) -> bool,
    ) -> bool {
        let mut if_dutiful = |machine: &mut Self, played: &Played<B, N>| {
            machine.is_struck(turn, turn.duties.iter().copied(), played) || visit(machine, played)
        };
        if !self.is_struck(turn, turn.bans(), played) {
            return if_dutiful(self, played);
        }
        played.throw.next().is_none() || self.throw_again(turn, played, &mut if_dutiful)
    }

    #[cold]
    fn throw_again(
        &mut self,
        turn: &Turn<B, N>,
        played: &Played<B, N>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        let (choices, mut next, mut goes_on) =
            (played.choices().collect::<Vec<_>>(), played.throw.next(), true);
        while let Some(throw) = next.take() {
            self.play_as(
                turn.state,
                turn.player,
                (played.step, throw, Extent::Whole),
                &choices,
                &mut |machine, again| {
                    match machine.is_struck(turn, turn.bans(), again) {
                        true => next = again.throw.next(),
                        false => goes_on = visit(machine, again),
                    }
                    false
                },
            );
        }
        goes_on
    }
}
