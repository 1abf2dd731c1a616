//! From batches to legal moves.

use std::ops::Range;

use super::{effect::Visitor, shield::Exposure, *};

/// Where legal moves go. Without a visitor they are only counted, and most are never made.
pub struct Sink<'s, 'v, 'p, B, const N: usize> {
    visitor: Option<&'s mut Visitor<'v, 'p, B, N>>,
    /// Moves that end elsewhere need only be counted.
    ends: B,
    /// Moves of other sorts need not even be counted, unless a duty may ask for them.
    sorts: Sorts,
    /// If set, the visitor is shown only the move that has so many before it.
    pick: Option<u64>,
}

impl<'s, 'v, 'p, B: Bits, const N: usize> Sink<'s, 'v, 'p, B, N> {
    pub fn counting() -> Self {
        Self { visitor: None, ends: B::EMPTY, sorts: Sorts::MAX, pick: None }
    }

    /// The visitor answers whether it wants more.
    pub fn visiting(visitor: &'s mut Visitor<'v, 'p, B, N>) -> Self {
        Self { visitor: Some(visitor), ends: !B::EMPTY, sorts: Sorts::MAX, pick: None }
    }

    pub fn picking(self, pick: u64) -> Self {
        Self { ends: B::EMPTY, pick: Some(pick), ..self }
    }

    /// The visitor may still be shown some others.
    pub fn narrowed(self, ends: B, sorts: Sorts) -> Self {
        Self { ends, sorts, ..self }
    }
}

/// The position whose legal moves are asked for.
struct Turn<'a, B, const N: usize> {
    state: &'a State<B, N>,
    player: PlayerId,
    exposure: Option<Exposure<'a, B>>,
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
            |family| class.is_none() || family.class == class,
            |_, _, _| Tally::NOTHING,
            |machine, mut batches, _| {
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
        // A move is picked only where some have been counted.
        if sink.pick.is_none() && self.is_decided(state) {
            return 0;
        }
        let plan = &self.plan.players[player];
        let exposure = plan.shield.as_ref().and_then(|shield| self.exposure(shield, state));
        let turn = &Turn { state, player, exposure };
        let classes = match &plan.duties {
            Duties::Classes(classes) => classes,
            duties => return self.legal_by_scores(duties, turn, sink),
        };
        let (unseen, sorts) = (!sink.ends, sink.sorts);
        let may_tally =
            sink.pick.is_none() && unseen.any() && (turn.exposure.is_some() || plan.bans.is_empty());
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
                            && family.sort.is_none_or(|sort| sorts >> sort & 1 == 1)
                    }
                },
                |machine, family, movers| {
                    if may_tally { machine.sure(family, movers, unseen, turn) } else { Tally::NOTHING }
                },
                |machine, batches, sure| match duty {
                    _ if batches.is_empty() && sure == 0 => Some(0),
                    Some((condition, _)) if !machine.test(condition, At::new(state)) => None,
                    _ if batches.is_empty() => Some(sure),
                    _ => Some(sure + machine.sift(turn, batches, &mut sink)),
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
        Turn { state, exposure, .. }: &Turn<B, N>,
    ) -> Tally<B> {
        let planes = &self.plan.layout.sorts[family.sort.unwrap_or(0)];
        let (mut origins, mut destinations) = (!B::EMPTY, !B::EMPTY);
        if let Some(exposure) = exposure {
            (origins, destinations) = exposure.safe(planes.layer);
            origins = if family.escorts { origins & !exposure.delicate } else { origins };
            origins = if family.shuffle.is_some() { B::EMPTY } else { origins };
        }
        for surprise in &family.surprises {
            let from = self.sifted(&surprise.origins, state);
            if (from & movers).any() {
                match self.sifted(&surprise.destinations, state) {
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
        duties: &Duties,
        turn: &Turn<B, N>,
        mut sink: Sink<'_, '_, 'p, B, N>,
    ) -> u64 {
        let families = &self.plan.players[turn.player].families;
        let is_plain = |batch: &Batch<B>| !families[batch.family].may_capture_aside;
        self.with_batches(
            turn.state,
            turn.player,
            |_| true,
            |_, _, _| Tally::NOTHING,
            |machine, batches, _| match duties {
                Duties::Capture([(condition, _)])
                    if machine.batches[batches.clone()].iter().all(is_plain) =>
                {
                    for index in batches.clone() {
                        let captures = machine.batches[index].captures();
                        machine.batches.extend(captures);
                    }
                    let captures = batches.end..machine.batches.len();
                    let is_due = !captures.is_empty() && machine.test(condition, At::new(turn.state));
                    match if is_due { machine.sift(turn, captures, &mut sink) } else { 0 } {
                        0 => machine.sift(turn, batches, &mut sink),
                        count => count,
                    }
                }
                Duties::Capture(scores) => machine.best(scores, turn, batches, sink),
                Duties::Scores(scores) => machine.best(scores, turn, batches, sink),
                Duties::Classes(_) => unreachable!("`legal` deals with these"),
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
            return self.sift(turn, batches, &mut sink);
        }
        let mut scores = Vec::new();
        let mut score = |machine: &mut Self, played: &Played<B, N>| {
            let link = Link { register: MOVE, played, outer: None };
            scores.extend(
                due.iter().map(|(_, score)| machine.framed(|machine| machine.num(score, at.with(&link)))),
            );
            true
        };
        self.sift(turn, batches.clone(), &mut Sink::visiting(&mut score));
        // Keeping the best by one duty after another is keeping the best in dictionary order.
        let mut rows = scores.chunks(due.len());
        let best = rows.clone().max();
        let count = rows.clone().filter(|&row| Some(row) == best).count() as u64;
        if let Some(visit) = sink.visitor {
            let mut numbers = 0..;
            let mut visit_best = |machine: &mut Self, played: &Played<B, N>| {
                rows.next() != best
                    || sink.pick.is_some_and(|pick| numbers.next() != Some(pick))
                    || visit(machine, played)
            };
            self.sift(turn, batches, &mut Sink::visiting(&mut visit_best));
        }
        count
    }

    /// Passes on the moves that no ban forbids.
    fn sift(&mut self, turn: &Turn<B, N>, batches: Range<usize>, sink: &mut Sink<'_, '_, 'p, B, N>) -> u64 {
        let &Turn { state, player, ref exposure } = turn;
        let (plan, at) = (&self.plan.players[player], At::new(state));
        let mut count = 0;
        for index in batches {
            let batch = self.batches[index];
            let family = &plan.families[batch.family];
            let planes = &self.plan.layout.sorts[family.sort.unwrap_or(0)];
            // A move onto a piece that it does not take is made, so that the collision is found.
            let mut surprising = state.planes[planes.occupied] & !batch.taken;
            for Surprise { origins, destinations } in &family.surprises {
                surprising = surprising
                    | batch.leaving(self.sifted(origins, state)) & self.sifted(destinations, state);
            }
            if let Some(exposure) = exposure.as_ref().filter(|_| family.escorts) {
                surprising = surprising | batch.leaving(exposure.delicate);
            }
            let (allowed, forbidden) = match exposure {
                Some(exposure) if family.shuffle.is_some() => {
                    (self.shuffled(exposure, family, &batch, state), B::EMPTY)
                }
                Some(exposure) => exposure.judge(&batch, planes.layer, state),
                None if plan.bans.is_empty() => (batch.destinations, B::EMPTY),
                None => (B::EMPTY, B::EMPTY),
            };
            let allowed = allowed & !surprising;
            let counted = allowed & !sink.ends;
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
                    let is_passed_over = sink.pick.is_some_and(|pick| pick + 1 != count);
                    machine.fault.is_none()
                        && (is_passed_over
                            || sink.visitor.as_mut().is_none_or(|visit| visit(machine, played)))
                });
                if !goes_on {
                    return count;
                }
            }
        }
        count
    }
}
