//! From batches to legal moves.

use smallvec::SmallVec;
use std::ops::Range;

use super::batch::{Batch, Tally};
use super::effect::{Played, Visitor};
use super::machine::{At, Link, Machine};
use super::{ban::Turn, sink::Sink, state::State};
use crate::board::Bits;
use crate::engine::compiled::code::{Cond, Num};
use crate::engine::compiled::plan::{Duties, FamilyPlan};
use crate::rules::{ClassId, MOVE, PlayerId, Sort};

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    #[inline(always)]
    pub fn is_decided(&mut self, state: &State<B, N>) -> bool {
        self.plan.players[state.actor].endings.iter().any(|ending| self.test(ending, At::new(state)))
    }

    /// Whether one of the batches of a class, or of any, passes the test.
    #[inline(always)]
    fn any_batch(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        class: Option<ClassId>,
        mut test: impl FnMut(&mut Self, Batch<B>) -> bool,
    ) -> bool {
        self.with_batches(
            state,
            player,
            |family| class.is_none() || family.class == class,
            |_, _, _| Tally::NOTHING,
            |machine, mut batches, _| batches.any(|index| test(machine, machine.batches[index])),
        )
    }

    pub fn has_candidate(&mut self, state: &State<B, N>, player: PlayerId, class: Option<ClassId>) -> bool {
        self.any_batch(state, player, class, |machine, batch| {
            !machine.plan.cancellable[batch.family]
                || batch
                    .destinations
                    .squares()
                    .any(|to| !machine.play(state, player, batch.step(to), &mut |_, _| false))
        })
    }

    pub fn candidates(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        class: Option<ClassId>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) {
        self.any_batch(state, player, class, |machine, batch| {
            batch.destinations.squares().any(|to| !machine.play(state, player, batch.step(to), visit))
        });
    }

    /// Gives the number of legal moves that went into the sink.
    pub fn legal(&mut self, state: &State<B, N>, player: PlayerId, mut sink: Sink<'_, '_, 'p, B, N>) -> u64 {
        if self.is_decided(state) {
            return 0;
        }
        let plan = &self.plan.players[player];
        let pins = plan.safety.as_ref().and_then(|safety| self.pins(safety, state));
        let turn = &Turn { state, player, pins: pins.as_ref(), bans: &plan.bans, occasional: &[] };
        let classes = match &plan.duties {
            Duties::Classes(classes) => classes,
            Duties::Scores { scores, only_asks_for_capture } => {
                return self.legal_by_scores(scores, *only_asks_for_capture, turn, sink);
            }
        };
        let (unseen, sorts) = (!sink.ends, sink.sorts);
        let may_tally = unseen.any() && (turn.pins.is_some() || plan.bans.is_empty());
        // The first class in which there turned out to be nothing to play.
        let mut spent = None;
        for duty in classes.iter().map(Some).chain([None]) {
            let count = self.with_batches(
                state,
                player,
                |family| match duty {
                    Some((_, class)) => family.class == Some(*class),
                    None => {
                        (family.class.is_none() || family.class != spent)
                            && family.sort.is_none_or(|sort| sorts >> sort.index() & 1 == 1)
                    }
                },
                |machine, family, movers| {
                    if may_tally { machine.sure(family, movers, unseen, turn) } else { Tally::NOTHING }
                },
                |machine, batches, sure| match duty {
                    _ if batches.is_empty() && sure == 0 => Some(0),
                    Some((condition, _)) if !machine.test(condition, At::new(state)) => None,
                    _ if batches.is_empty() => Some(sure),
                    _ => Some(sure + machine.deliver(turn, batches, &mut sink)),
                },
            );
            match (count, duty) {
                (Some(0), Some((_, class))) => spent = spent.or(Some(*class)),
                (Some(count), _) => return count,
                (None, _) => {}
            }
        }
        0
    }

    /// Some of the moves of `movers` to `ends` that are legal if no duty stands in the way.
    #[inline(always)]
    fn sure(
        &mut self,
        family: &FamilyPlan,
        movers: B,
        ends: B,
        Turn { state, pins, .. }: &Turn<B, N>,
    ) -> Tally<B> {
        let planes = &self.plan.layout.sorts[family.sort.unwrap_or(Sort::FIRST)];
        let (mut origins, mut destinations) = (!B::EMPTY, !B::EMPTY);
        if let Some(pins) = pins {
            (origins, destinations) = pins.safe(planes.layer);
            origins = if family.takes_along { origins & !pins.delicate } else { origins };
            origins = if family.second_piece.is_some() { B::EMPTY } else { origins };
        }
        for special in &family.special_moves {
            let from = self.filtered(&special.origins, state);
            if (from & movers).any() {
                match self.filtered(&special.destinations, state) {
                    anywhere if anywhere == self.board => origins = origins & !from,
                    to => destinations = destinations & !to,
                }
            }
        }
        Tally {
            origins,
            destinations: destinations & ends,
            occupied: state.planes[planes.occupied],
            count: 0,
        }
    }

    #[inline(never)]
    fn legal_by_scores(
        &mut self,
        duties: &[(Cond, Num)],
        only_asks_for_capture: bool,
        turn: &Turn<B, N>,
        mut sink: Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let (plan, at) = (&self.plan.players[turn.player], At::new(turn.state));
        let (mut gates, mut occasional) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
        for ban in &plan.occasional_bans {
            match (self.test(&ban.when, at), &ban.test) {
                (true, Some(test)) => occasional.push((&ban.families, test)),
                (true, None) => gates.push(&ban.families),
                (false, _) => {}
            }
        }
        let turn = &Turn { occasional: &occasional, ..*turn };
        let is_plain = |batch: &Batch<B>| !plan.families[batch.family].effects_may_capture;
        self.with_batches(
            turn.state,
            turn.player,
            |family| gates.iter().all(|closed| !closed[family.id]),
            |_, _, _| Tally::NOTHING,
            |machine, batches, _| {
                if sink.takes_any {
                    return machine.apply_bans(turn, batches, &mut sink);
                }
                if !only_asks_for_capture || !machine.batches[batches.clone()].iter().all(is_plain) {
                    return machine.best(duties, turn, batches, sink);
                }
                for index in batches.clone() {
                    let captures = machine.batches[index].captures();
                    machine.batches.extend(captures);
                }
                let captures = batches.end..machine.batches.len();
                let is_due = !captures.is_empty() && machine.test(&duties[0].0, at);
                match if is_due { machine.deliver(turn, captures, &mut sink) } else { 0 } {
                    0 => machine.deliver(turn, batches, &mut sink),
                    count => count,
                }
            },
        )
    }

    /// Scores every allowed move, then goes through them again for those that every duty keeps.
    fn best(
        &mut self,
        duties: &[(Cond, Num)],
        turn: &Turn<B, N>,
        batches: Range<usize>,
        mut sink: Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let at = At::new(turn.state);
        let due: Vec<_> =
            duties.iter().filter(|(condition, _)| !batches.is_empty() && self.test(condition, at)).collect();
        if due.is_empty() {
            return self.deliver(turn, batches, &mut sink);
        }
        let (mut scores, mut asides, families) = (Vec::new(), 0, &self.plan.players[turn.player].families);
        let mut score = |machine: &mut Self, played: &Played<B, N>| {
            if families[played.step.family].is_aside {
                asides += 1;
                return true;
            }
            let link = Link { register: MOVE, played, outer: None };
            scores.extend(
                due.iter().map(|(_, score)| machine.framed(|machine| machine.num(score, at.with(&link)))),
            );
            true
        };
        self.apply_bans(turn, batches.clone(), &mut Sink::visiting(&mut score));
        // Keeping the best by one duty after another is keeping the best in dictionary order.
        let mut rows = scores.chunks(due.len());
        let best = rows.clone().max();
        let count = asides + rows.clone().filter(|&row| Some(row) == best).count() as u64;
        if let Some(visit) = sink.visitor {
            let (mut numbers, pick) = (0.., sink.dice.map(|dice| dice(count as usize)));
            let mut visit_best = |machine: &mut Self, played: &Played<B, N>| {
                !families[played.step.family].is_aside && rows.next() != best
                    || pick.is_some_and(|pick| numbers.next() != Some(pick))
                    || visit(machine, played)
            };
            self.apply_bans(turn, batches, &mut Sink::visiting(&mut visit_best));
        }
        count
    }
}
