//! Runs effects.

use smallvec::SmallVec;

use super::machine::{At, Link, Machine};
use super::{play::Played, state::from_number};
use crate::board::Bits;
use crate::engine::{compiled::code::Op, fault::FaultKind};

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    pub fn ops(&mut self, ops: &[Op], played: &mut Played<B, N>, moves: Option<&Link<B, N>>) {
        for op in ops {
            if played.is_cancelled || self.fault.is_some() {
                return;
            }
            self.fuel.charge(1);
            let at = At { state: &played.state, moves };
            match op {
                Op::If(condition, then, otherwise) => {
                    let branch = if self.cond(condition, at) { then } else { otherwise };
                    if !branch.is_empty() {
                        self.ops(branch, played, moves);
                    }
                }
                Op::Each(each) => {
                    let mut members = SmallVec::new();
                    self.members(each, at, &mut members);
                    for &(square, body) in &members {
                        if self.spend_step(each.rule) {
                            self.write(each.register, B::single(square));
                            self.ops(body, played, moves);
                        }
                    }
                }
                Op::Put(plane, set) => {
                    played.state.planes[*plane] = self.set(set, at) | played.state.planes[*plane]
                }
                Op::Clear(plane, set) => {
                    played.state.planes[*plane] = !self.set(set, at) & played.state.planes[*plane]
                }
                Op::ResetClock => played.resets_clock = true,
                Op::Change(change, places, blame) => {
                    self.change(change, places, *blame, &mut played.state, moves)
                }
                _ => self.rare_op(op, played, moves),
            }
        }
    }

    #[inline(never)]
    fn rare_op(&mut self, op: &Op, played: &mut Played<B, N>, moves: Option<&Link<B, N>>) {
        let at = At { state: &played.state, moves };
        match op {
            Op::Let(bindings) => self.bind(bindings, at),
            Op::Store(plane, number) => played.state.planes[*plane] = from_number(self.num(number, at)),
            Op::SetPocket(sort, count, rule) => {
                let count = self.num(count, at);
                match (self.plan.layout.pockets[*sort], u8::try_from(count)) {
                    (Some(cell), Ok(count)) => played.state.stock(cell, count),
                    (None, Ok(0)) => {}
                    _ => self.fail(*rule, FaultKind::Pocket(*sort, count)),
                }
            }
            Op::Across(ops, rule) => {
                let (layout, first) = (&self.plan.layout, self.events.len());
                let events = std::mem::replace(&mut played.events, first..first);
                let turn = (played.resets_clock, played.continues_turn, played.next_player);
                played.state.turn(layout, 1);
                self.hypothetically(*rule, |machine| {
                    machine.ops(ops, played, moves);
                    machine.framed(|machine| machine.settle_rarely(played));
                });
                played.state.turn(layout, layout.boards - 1);
                self.events.truncate(first);
                (played.events, (played.resets_clock, played.continues_turn, played.next_player)) =
                    (events, turn);
            }
            Op::Probe(probe) => _ = self.probe(probe, at),
            Op::ContinueTurn => played.continues_turn = true,
            Op::NextPlayer(player) => played.next_player = Some(*player),
            Op::Choose { chooser, among, rule } => {
                played.asker = *rule;
                self.choose(*chooser, among, played, moves);
            }
            Op::Only(condition) => played.is_cancelled |= !self.cond(condition, at),
            Op::Card(op) => self.card_op(op, played, moves),
            Op::EachCard { cards, register, body, rule } => {
                for card in self.cards(&played.state, *cards) {
                    if self.spend_step(*rule) {
                        self.write(*register, from_number(card.into()));
                        self.ops(body, played, moves);
                    }
                }
            }
            _ => unreachable!("`ops` deals with the rest"),
        }
    }
}
