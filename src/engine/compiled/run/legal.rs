//! From batches to legal moves.

use std::ops::Range;

use super::{effect::Visitor, *};

/// Where legal moves go. Without a visitor they are only counted, and most are never made.
pub struct Sink<'s, 'v, 'p, B, const N: usize> {
    visitor: Option<&'s mut Visitor<'v, 'p, B, N>>,
    /// Moves that end elsewhere need only be counted.
    ends: B,
}

impl<'s, 'v, 'p, B: Bits, const N: usize> Sink<'s, 'v, 'p, B, N> {
    pub fn counting() -> Self {
        Self { visitor: None, ends: B::EMPTY }
    }

    /// The visitor answers whether it wants more.
    pub fn visiting(visitor: &'s mut Visitor<'v, 'p, B, N>) -> Self {
        Self { visitor: Some(visitor), ends: !B::EMPTY }
    }

    /// The visitor may still be shown some others.
    pub fn ending_on(self, ends: B) -> Self {
        Self { ends, ..self }
    }
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    #[inline(always)]
    pub fn is_decided(&mut self, state: &State<B, N>) -> bool {
        self.plan.players[state.actor].endings.iter().any(|ending| self.test(ending, At::new(state)))
    }

    pub fn candidates(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        class: Option<ClassId>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) {
        self.with_batches(
            state,
            player,
            |own| class.is_none() || own == class,
            |machine, mut batches| {
                batches.all(|index| {
                    let batch = machine.batches[index];
                    batch
                        .destinations
                        .squares()
                        .all(|destination| machine.play(state, player, batch.step(destination), visit))
                })
            },
        );
    }

    /// Gives the number of legal moves that went into the sink.
    pub fn legal(&mut self, state: &State<B, N>, player: PlayerId, mut sink: Sink<'_, '_, 'p, B, N>) -> u64 {
        if self.is_decided(state) {
            return 0;
        }
        let classes = match &self.plan.players[player].duties {
            Duties::Classes(classes) => classes,
            Duties::Scores(duties) => {
                return self.with_batches(
                    state,
                    player,
                    |_| true,
                    |machine, batches| machine.best(duties, state, player, batches, sink),
                );
            }
        };
        // The first class in which there turned out to be nothing to play.
        let mut spent = None;
        for (condition, class) in classes {
            let count = self.with_batches(
                state,
                player,
                |own| own == Some(*class),
                |machine, batches| match batches.is_empty() {
                    true => Some(0),
                    false => machine
                        .test(condition, At::new(state))
                        .then(|| machine.sift(state, player, batches, &mut sink)),
                },
            );
            match count {
                Some(0) => spent = spent.or(Some(*class)),
                Some(count) => return count,
                None => {}
            }
        }
        self.with_batches(
            state,
            player,
            |own| own.is_none() || own != spent,
            |machine, batches| machine.sift(state, player, batches, &mut sink),
        )
    }

    /// Scores every allowed move, then goes through them again for those that every duty keeps.
    fn best(
        &mut self,
        duties: &[(Cond, Num)],
        state: &State<B, N>,
        player: PlayerId,
        batches: Range<usize>,
        mut sink: Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let at = At::new(state);
        let due: Vec<_> =
            duties.iter().filter(|(condition, _)| !batches.is_empty() && self.test(condition, at)).collect();
        if due.is_empty() {
            return self.sift(state, player, batches, &mut sink);
        }
        let mut scores = Vec::new();
        let mut score = |machine: &mut Self, played: &Played<B, N>| {
            let link = Link { register: MOVE, played, outer: None };
            scores.extend(
                due.iter().map(|(_, score)| machine.framed(|machine| machine.num(score, at.with(&link)))),
            );
            true
        };
        self.sift(state, player, batches.clone(), &mut Sink::visiting(&mut score));
        // Keeping the best by one duty after another is keeping the best in dictionary order.
        let mut rows = scores.chunks(due.len());
        let best = rows.clone().max();
        let count = rows.clone().filter(|&row| Some(row) == best).count() as u64;
        if let Some(visit) = sink.visitor {
            let mut visit_best =
                |machine: &mut Self, played: &Played<B, N>| rows.next() != best || visit(machine, played);
            self.sift(state, player, batches, &mut Sink::visiting(&mut visit_best));
        }
        count
    }

    /// Passes on the moves that no ban forbids.
    fn sift(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        batches: Range<usize>,
        sink: &mut Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let (plan, at) = (&self.plan.players[player], At::new(state));
        let exposure = plan.shield.as_ref().and_then(|shield| self.exposure(shield, state));
        let mut count = 0;
        for index in batches {
            let batch = self.batches[index];
            let family = &plan.families[batch.family];
            let planes = &self.plan.layout.sorts[family.sort.unwrap_or(0)];
            // A move onto a piece that it does not take is made, so that the collision is found.
            let mut surprising = state.planes[planes.occupied] & !batch.taken;
            for Surprise { origins, destinations } in &family.surprises {
                surprising = surprising | batch.leaving(self.set(origins, at)) & self.set(destinations, at);
            }
            let (allowed, forbidden) = match &exposure {
                Some(exposure) => exposure.judge(&batch, planes.layer, state),
                None if plan.bans.is_empty() => (batch.destinations, B::EMPTY),
                None => (B::EMPTY, B::EMPTY),
            };
            let allowed = allowed & !surprising;
            let counted = allowed & !sink.ends;
            let to_make = batch.destinations & !(forbidden & !surprising) & !counted;
            count += u64::from(counted.count());
            for destination in to_make.squares() {
                let bans = if allowed.has(destination) { &[] } else { &plan.bans[..] };
                let goes_on = self.play(state, player, batch.step(destination), &mut |machine, played| {
                    let link = Link { register: MOVE, played, outer: None };
                    if bans.iter().any(|ban| machine.test(ban, at.with(&link))) {
                        return true;
                    }
                    count += 1;
                    if count > MOST_MOVES as u64 {
                        machine.fail(played.asker, Mishap::Runaway(Runaway::Moves));
                    }
                    machine.fault.is_none()
                        && sink.visitor.as_mut().is_none_or(|visit| visit(machine, played))
                });
                if !goes_on {
                    return count;
                }
            }
        }
        count
    }
}
