//! From batches to legal moves.

use index_vec::IndexVec;
use smallvec::SmallVec;

use super::batch::Batch;
use super::machine::{At, Link, Machine};
use super::play::{Played, Visitor};
use super::{sink::Sink, state::State, turn::Turn};
use crate::board::Bits;
use crate::engine::compiled::{code::Cond, judging::Duty, roll::Census, roll::Roll};
use crate::rules::{ClassId, FamilyId, MOVE, PlayerId, Sorts};

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    #[inline(always)]
    pub fn is_decided(&mut self, state: &State<B, N>) -> bool {
        let endings = &self.plan.players[state.actor].endings;
        !endings.is_empty()
            && self.framed(|machine| endings.iter().any(|ending| machine.cond(ending, At::new(state))))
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
        let plan = &self.plan.players[player];
        let roll = class.map_or(&plan.rolls.all, |class| &plan.rolls.by_class[class]);
        let turn = Turn { state, player, plan, pins: None, bans: &[], duties: &[] };
        roll.instalments().any(|families| {
            self.with_batches(&turn, families, B::EMPTY, |machine, mut batches, _| {
                batches.any(|index| test(machine, machine.batches[index]))
            })
        })
    }

    pub fn has_candidate(&mut self, state: &State<B, N>, player: PlayerId, class: Option<ClassId>) -> bool {
        self.any_batch(state, player, class, |machine, batch| {
            !machine.plan.cancellable[batch.family] || !machine.play(state, player, &batch, &mut |_, _| false)
        })
    }

    pub fn candidates(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        class: Option<ClassId>,
        sifting: Option<usize>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) {
        let wanted = sifting.and_then(|index| self.plan.searches[index].as_ref());
        self.any_batch(state, player, class, |machine, batch| {
            let sift = |wanted: &IndexVec<FamilyId, Vec<_>>| {
                machine.framed(|machine| machine.among(&wanted[batch.family], &batch, state))
            };
            let destinations = wanted.map_or(batch.destinations, sift);
            destinations.any() && !machine.play(state, player, &Batch { destinations, ..batch }, visit)
        });
    }

    /// Gives the number of legal moves that went into the sink.
    pub fn legal(&mut self, state: &State<B, N>, player: PlayerId, mut sink: Sink<'_, '_, 'p, B, N>) -> u64 {
        if self.is_decided(state) {
            return 0;
        }
        let plan = &self.plan.players[player];
        let due: SmallVec<[_; 16]>;
        let bans = match &plan.lasting_bans {
            Some(all) => &all[..],
            None => {
                due = (0..plan.bans.len())
                    .filter(|&index| self.test(&plan.bans[index].when, At::new(state)))
                    .collect();
                &due
            }
        };
        // A move that is drawn at random is made anyway, and then the pins would save nothing.
        let pins =
            plan.safety.as_ref().filter(|_| sink.dice.is_none()).map(|safety| self.pins(safety, state));
        let turn = &Turn { state, player, plan, pins: pins.as_ref(), bans, duties: &[] };
        self.with_memos(
            #[inline(always)]
            |machine| match &plan.duties[..] {
                // Duties never take away the last move.
                _ if sink.takes_any => machine.has_move(turn, &plan.rolls.all, None).into(),
                [] => machine.offer_rest(turn, &plan.rolls.all, &mut sink),
                _ => machine.dutiful(turn, &mut sink),
            },
        )
    }

    #[inline(never)]
    fn has_move(&mut self, turn: &Turn<B, N>, roll: &Roll, when: Option<&Cond>) -> bool {
        let mut counts =
            roll.instalments().map(|families| self.offer(turn, families, when, &mut Sink::any()));
        counts.find(|&count| count != Some(0)).flatten().is_some()
    }

    /// Gives `None` if there may be moves but `when` does not hold, which is asked only then.
    #[inline(always)]
    fn offer(
        &mut self,
        turn: &Turn<B, N>,
        families: (&[FamilyId], Option<&Census>),
        when: Option<&Cond>,
        sink: &mut Sink<'_, '_, 'p, B, N>,
    ) -> Option<u64> {
        self.with_batches(turn, families, !sink.ends, |machine, batches, sure| match when {
            _ if batches.is_empty() && sure == 0 => Some(0),
            Some(when) if !machine.test(when, At::new(turn.state)) => None,
            _ if batches.is_empty() || sink.takes_any && sure > 0 => Some(sure),
            _ => Some(sure + machine.deliver(turn, batches, sink)),
        })
    }

    /// Once the duties are settled.
    #[inline(always)]
    fn offer_rest(&mut self, turn: &Turn<B, N>, roll: &Roll, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        if sink.sorts == Sorts::MAX {
            return self.offer(turn, roll.whole(), None, sink).unwrap_or(0);
        }
        self.offer_sorts(turn, roll, sink)
    }

    #[inline(never)]
    fn offer_sorts(&mut self, turn: &Turn<B, N>, roll: &Roll, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        let is_wanted = |id: &FamilyId| {
            turn.plan.families[*id].sort.is_none_or(|sort| sink.sorts >> sort.index() & 1 == 1)
        };
        let wanted: SmallVec<[_; 16]> = roll.families.iter().copied().filter(is_wanted).collect();
        self.offer(turn, (&wanted, None), None, sink).unwrap_or(0)
    }

    /// A duty binds if some move keeps it along with those that bind before it.
    #[inline(never)]
    fn dutiful(&mut self, turn: &Turn<B, N>, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        let (plan, mut binding) = (turn.plan, SmallVec::<[_; 4]>::new());
        let mut rest = &plan.rolls.all;
        for (index, duty) in plan.duties.iter().enumerate() {
            if let Some(ban) = &duty.ban {
                binding.push(ban);
                let (turn, when) = (&Turn { duties: &binding, ..*turn }, Some(&duty.when));
                let binds = match plan.rolls.by_last_duty.as_ref().filter(|_| index + 1 == plan.duties.len())
                {
                    Some([keepers, others]) => {
                        match self.offer(turn, keepers.whole(), when, sink) {
                            Some(0) => rest = others,
                            Some(count) => return count,
                            None => {}
                        }
                        false
                    }
                    None => self.has_move(turn, &plan.rolls.but_asides, when),
                };
                if !binds {
                    binding.pop();
                    continue;
                }
            }
            if !duty.is_yes_or_no() {
                return self.best(&plan.duties[index..], &Turn { duties: &binding, ..*turn }, sink);
            }
        }
        self.offer_rest(&Turn { duties: &binding, ..*turn }, rest, sink)
    }

    /// Scores every allowed move, then goes through them again for those that every duty keeps.
    #[inline(never)]
    fn best(&mut self, duties: &[Duty], turn: &Turn<B, N>, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        let (at, families) = (At::new(turn.state), &turn.plan.families);
        self.with_batches(turn, turn.plan.rolls.all.whole(), B::EMPTY, |machine, batches, _| {
            let due: Vec<_> =
                duties.iter().filter(|duty| !batches.is_empty() && machine.test(&duty.when, at)).collect();
            if due.is_empty() {
                return machine.deliver(turn, batches, sink);
            }
            let (mut scores, mut asides) = (Vec::new(), 0);
            let mut score = |machine: &mut Self, played: &Played<B, N>| {
                if families[played.step.family].is_aside {
                    asides += 1;
                    return true;
                }
                let link = Link { register: MOVE, played, outer: None };
                scores.extend(
                    due.iter().map(|duty| machine.framed(|machine| machine.num(&duty.score, at.with(&link)))),
                );
                true
            };
            machine.deliver(turn, batches.clone(), &mut Sink::visiting(&mut score));
            // Keeping the best by one duty after another is keeping the best in dictionary order.
            let mut rows = scores.chunks(due.len());
            let best = rows.clone().max();
            let count = asides + rows.clone().filter(|&row| Some(row) == best).count() as u64;
            if let Some(visit) = &mut sink.visitor {
                let (mut numbers, pick) = (0.., sink.dice.as_mut().map(|dice| dice(count as usize)));
                let mut visit_best = |machine: &mut Self, played: &Played<B, N>| {
                    !families[played.step.family].is_aside && rows.next() != best
                        || pick.is_some_and(|pick| numbers.next() != Some(pick))
                        || visit(machine, played)
                };
                machine.deliver(turn, batches, &mut Sink::visiting(&mut visit_best));
            }
            count
        })
    }
}
