//! Puts the moves of some batches to the bans.

use index_vec::IndexVec;
use std::ops::Range;

use super::effect::{Played, Visitor};
use super::machine::{At, Link, Machine};
use super::{pins::PinMasks, sink::Sink, state::State};
use crate::engine::fault::{FaultKind, MOST_MOVES, Runaway};
use crate::rules::{FamilyId, MOVE, PlayerId, Sort};
use crate::{board::Bits, engine::compiled::code::Cond, engine::compiled::plan::SpecialMoves};

/// The position whose legal moves are asked for.
#[derive(Clone, Copy)]
pub struct Turn<'a, B, const N: usize> {
    pub state: &'a State<B, N>,
    pub player: PlayerId,
    pub pins: Option<&'a PinMasks<'a, B>>,
    pub bans: &'a [Cond],
    /// The occasional bans that are due, each after the families that it concerns.
    pub occasional: &'a [(&'a IndexVec<FamilyId, bool>, &'a Cond)],
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    #[inline(always)]
    pub fn deliver(
        &mut self,
        turn: &Turn<B, N>,
        batches: Range<usize>,
        sink: &mut Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        if sink.dice.is_some() {
            self.draw(turn, batches, sink)
        } else {
            self.apply_bans(turn, batches, sink)
        }
    }

    /// Where every move has to be made, each draws a lot and the lowest that is legal wins, so that few are
    /// put to the bans. The visitor is then shown each that is the lowest so far.
    #[inline(never)]
    fn draw(&mut self, turn: &Turn<B, N>, batches: Range<usize>, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        let (Some(dice), Some(visit)) = (&mut sink.dice, &mut sink.visitor) else { return 0 };
        if self.plan.players[turn.player].safety.is_none() && turn.bans.len() + turn.occasional.len() > 0 {
            const LOTS: usize = u32::MAX as usize;
            let mut lowest = LOTS;
            let mut compete = |machine: &mut Self, played: &Played<B, N>| {
                let lot = dice(LOTS);
                lot >= lowest
                    || machine.unless_banned(turn, turn.bans, played, |machine, played| {
                        lowest = lot;
                        visit(machine, played);
                        true
                    })
            };
            self.apply_bans(
                &Turn { bans: &[], occasional: &[], ..*turn },
                batches,
                &mut Sink::visiting(&mut compete),
            );
            return (lowest < LOTS).into();
        }
        let count = self.apply_bans(turn, batches.clone(), &mut Sink::counting());
        if count > 0 {
            self.apply_bans(turn, batches, &mut Sink::visiting(*visit).picking(dice(count as usize) as u64));
        }
        count
    }

    #[inline(always)]
    fn is_banned(&mut self, turn: &Turn<B, N>, bans: &[Cond], played: &Played<B, N>) -> bool {
        let link = Link { register: MOVE, played, outer: None };
        let at = At::new(turn.state).with(&link);
        turn.occasional.iter().any(|(families, ban)| families[played.step.family] && self.test(ban, at))
            || bans.iter().any(|ban| self.test(ban, at))
    }

    /// Shows `visit` the first of a move's throws that no ban forbids, and gives whether to go on.
    #[inline(always)]
    fn unless_banned(
        &mut self,
        turn: &Turn<B, N>,
        bans: &[Cond],
        played: &Played<B, N>,
        mut visit: impl FnMut(&mut Self, &Played<B, N>) -> bool,
    ) -> bool {
        if !self.is_banned(turn, bans, played) {
            return visit(self, played);
        }
        played.throw.next().is_none() || self.throw_again(turn, bans, played, &mut visit)
    }

    #[cold]
    fn throw_again(
        &mut self,
        turn: &Turn<B, N>,
        bans: &[Cond],
        played: &Played<B, N>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        let (choices, mut next, mut goes_on) =
            (played.choices().collect::<Vec<_>>(), played.throw.next(), true);
        while let Some(throw) = next.take() {
            self.play_as(turn.state, turn.player, (played.step, throw), &choices, &mut |machine, again| {
                match machine.is_banned(turn, bans, again) {
                    true => next = again.throw.next(),
                    false => goes_on = visit(machine, again),
                }
                false
            });
        }
        goes_on
    }

    /// Passes on the moves that no ban forbids.
    pub fn apply_bans(
        &mut self,
        turn: &Turn<B, N>,
        batches: Range<usize>,
        sink: &mut Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let &Turn { state, player, pins, .. } = turn;
        let plan = &self.plan.players[player];
        let mut count = 0;
        for index in batches {
            let batch = self.batches[index];
            let family = &plan.families[batch.family];
            let planes = &self.plan.layout.sorts[family.sort.unwrap_or(Sort::FIRST)];
            // A move onto a piece that it does not take is made, so that the collision is found.
            let mut surprising = state.planes[planes.occupied] & !batch.taken;
            for SpecialMoves { origins, destinations } in &family.special_moves {
                surprising = surprising
                    | batch.leaving(self.filtered(origins, state)) & self.filtered(destinations, state);
            }
            if let Some(pins) = pins.filter(|_| family.takes_along) {
                surprising = surprising | batch.leaving(pins.delicate);
            }
            let (allowed, forbidden) = match pins {
                Some(pins) if family.second_piece.is_some() => {
                    (self.safe_from_second_piece(pins, family, &batch, state), B::EMPTY)
                }
                Some(pins) => pins.judge(&batch, planes.layer, state),
                None if turn.bans.is_empty() => (batch.destinations, B::EMPTY),
                None => (B::EMPTY, B::EMPTY),
            };
            let allowed = allowed & !surprising;
            let counted = if turn.occasional.is_empty() { allowed & !sink.ends } else { B::EMPTY };
            let mut to_make = batch.destinations & !(forbidden & !surprising) & !counted;
            match sink
                .pick
                .and_then(|pick| pick.checked_sub(count))
                .filter(|&skipped| skipped < counted.count().into())
            {
                Some(skipped) => {
                    to_make = counted.squares().nth(skipped as usize).map_or(B::EMPTY, B::single);
                    count += skipped;
                }
                None => count += u64::from(counted.count()),
            }
            for destination in to_make.squares() {
                let bans = if allowed.has(destination) { &[] } else { turn.bans };
                let mut accept = |machine: &mut Self, played: &Played<B, N>| {
                    count += 1;
                    if count > MOST_MOVES as u64 {
                        machine.fail(played.asker, FaultKind::Runaway(Runaway::Moves));
                    }
                    let is_passed_over = sink.pick.is_some_and(|pick| pick + 1 != count);
                    machine.fault.is_none()
                        && (is_passed_over
                            || sink.visitor.as_mut().is_none_or(|visit| visit(machine, played)))
                };
                let goes_on = self.play(state, player, batch.step(destination), &mut |machine, played| {
                    machine.unless_banned(turn, bans, played, &mut accept)
                });
                if !goes_on {
                    return count;
                }
            }
        }
        count
    }
}
