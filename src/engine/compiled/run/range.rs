//! Finds the destinations of one piece after another.

use smallvec::SmallVec;

use super::batch::{Batch, Source, Tally};
use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Square, with_bit_instructions};
use crate::engine::compiled::plan::{Ends, FamilyPlan, PieceRange, Range};
use crate::rules::{FamilyId, ORIGIN};

/// Repeated steps, each a distance and where it may end, in fours.
type Steps<B> = SmallVec<[[(i16, B); 4]; 2]>;

/// What a range comes to in one position.
struct OpenRange<'a, B> {
    range: &'a Range,
    starters: B,
    ends: B,
    victims: B,
    steps: Steps<B>,
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// For pieces that all have one range. It is given an origin, and the squares on which a move may end.
    #[inline(always)]
    pub fn reach_by(
        &mut self,
        family: FamilyId,
        movers: B,
        ends: &Ends,
        tally: &mut Tally<B>,
        state: &State<B, N>,
        mut range: impl FnMut(&mut Self, Square, B) -> B,
    ) {
        let (open, victims) = (self.filtered(&ends.open, state), tally.victims(ends));
        let sure = open & tally.destinations & (victims | !tally.occupied);
        let unsure = open & tally.wanted & !sure;
        let batch = |origin, destinations| Batch {
            family,
            source: Source::Square(origin),
            destinations,
            taken: destinations & victims,
        };
        self.fuel.charge(movers.count() as usize * Self::WORDS);
        for origin in movers.squares() {
            let (range, is_sure) = (range(self, origin, open), tally.origins.has(origin));
            let kept = if is_sure { range & unsure } else { range & open & tally.wanted };
            if is_sure {
                tally.count += u64::from((range & sure).count());
            }
            if kept.any() {
                self.batches.push(batch(origin, kept));
            }
        }
    }

    #[inline(never)]
    pub fn reach_apart(
        &mut self,
        family: &FamilyPlan,
        ranges: &[PieceRange],
        movers: B,
        mut tally: Tally<B>,
        state: &State<B, N>,
    ) -> u64 {
        with_bit_instructions(
            #[inline(always)]
            move || {
                let (id, occupied) = (family.id, tally.occupied);
                for PieceRange { starts, range, ends } in ranges {
                    let starters = self.filtered_among(movers, starts, state);
                    match range {
                        _ if !starters.any() => {}
                        Range::Leaps(table) => {
                            self.reach_by(id, starters, ends, &mut tally, state, |_, origin, _| {
                                table.at(origin)
                            })
                        }
                        _ => {
                            let mut steps = Steps::new();
                            let starters = starters & self.open_steps(range, &mut steps, state);
                            let steps = &steps[..];
                            self.reach_by(
                                id,
                                starters,
                                ends,
                                &mut tally,
                                state,
                                #[inline(always)]
                                |machine, origin, open| {
                                    machine.range_from(
                                        origin,
                                        (range, steps),
                                        family,
                                        [open, occupied],
                                        state,
                                    )
                                },
                            );
                        }
                    }
                }
                tally.count
            },
        )
    }

    #[inline(never)]
    pub fn reach(
        &mut self,
        family: &FamilyPlan,
        ranges: &[PieceRange],
        movers: B,
        mut tally: Tally<B>,
        state: &State<B, N>,
    ) -> u64 {
        let (mut open, mut starters) = (SmallVec::<[_; 4]>::new(), B::EMPTY);
        for PieceRange { starts, range, ends } in ranges {
            let (own, mut steps) = (self.filtered_among(movers, starts, state), Steps::new());
            if own.any() {
                let own = own & self.open_steps(range, &mut steps, state);
                let (ends, victims) = (self.filtered(&ends.open, state), tally.victims(ends));
                open.push(OpenRange { range, starters: own, ends, victims, steps });
                starters = starters | own;
            }
        }
        for origin in starters.squares() {
            self.fuel.charge(open.len() * Self::WORDS);
            let (mut quiet, mut taken) = (B::EMPTY, B::EMPTY);
            for it in open.iter().filter(|it| it.starters.has(origin)) {
                let reached =
                    self.range_from(origin, (it.range, &it.steps), family, [it.ends, tally.occupied], state)
                        & it.ends;
                (quiet, taken) = (quiet | reached & !it.victims, taken | reached & it.victims);
            }
            let batch = Batch {
                family: family.id,
                source: Source::Square(origin),
                destinations: quiet | taken,
                taken,
            };
            self.push(batch, &mut tally);
            // Landing on a piece without taking it is a move of its own, and will be reported as a collision.
            if (quiet & taken).any() {
                self.batches.push(Batch { destinations: quiet & taken, taken: B::EMPTY, ..batch });
            }
        }
        tally.count
    }

    /// Works out a range's repeated steps, if it has any. Gives at least the squares from which it leads anywhere.
    #[inline(always)]
    fn open_steps(&mut self, range: &Range, steps: &mut Steps<B>, state: &State<B, N>) -> B {
        let (Range::RepeatedSteps(repeated), mut starts) = (range, B::EMPTY) else { return !B::EMPTY };
        for some in repeated.chunks(4) {
            let mut four = [(0, B::EMPTY); 4];
            for (open, step) in four.iter_mut().zip(some) {
                *open = (step.distance, self.filtered(&step.ends.open, state));
                starts = starts | open.1.turned(-step.distance);
            }
            steps.push(four);
        }
        starts
    }

    #[inline(always)]
    fn range_from(
        &mut self,
        origin: Square,
        (range, steps): (&Range, &[[(i16, B); 4]]),
        family: &FamilyPlan,
        [open, occupied]: [B; 2],
        state: &State<B, N>,
    ) -> B {
        match range {
            Range::Leaps(table) => table.at(origin),
            Range::Slides(rays) => rays.reach(origin, occupied),
            Range::Flood(_, Some(horizons)) if !(horizons.at::<B>(origin) & open).any() => B::EMPTY,
            Range::Flood(line, _) => {
                self.write(ORIGIN, B::single(origin));
                self.flood(line, B::single(origin), family.rule, At::new(state))
            }
            Range::RepeatedSteps(_) => {
                let (mut reached, mut front) = (B::EMPTY, B::single(origin));
                while front.any() {
                    let mut next = B::EMPTY;
                    for four in steps {
                        next = four
                            .iter()
                            .fold(next, |next, &(distance, ends)| next | front.turned(distance) & ends);
                        self.fuel.charge(2 * Self::WORDS);
                    }
                    front = next & !reached;
                    reached = reached | front;
                }
                reached
            }
        }
    }
}
