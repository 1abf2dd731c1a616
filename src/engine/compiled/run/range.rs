//! Finds the destinations of one piece after another.

use smallvec::SmallVec;

use super::batch::{Batch, Source, Tally};
use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Square, with_bit_instructions};
use crate::engine::compiled::plan::{Ends, FamilyPlan, PieceRange, Range};
use crate::rules::{FamilyId, ORIGIN};

/// What a range comes to in one position.
struct OpenRange<'a, B> {
    range: &'a Range,
    starters: B,
    ends: B,
    victims: B,
    /// Where its repeated steps begin among those of all the ranges.
    first_step: usize,
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// For pieces that all have one range.
    #[inline(always)]
    pub fn reach_by(
        &mut self,
        family: FamilyId,
        movers: B,
        ends: &Ends,
        tally: &mut Tally<B>,
        state: &State<B, N>,
        range: impl Fn(Square) -> B,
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
            let (range, is_sure) = (range(origin), tally.origins.has(origin));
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
    pub fn reach(
        &mut self,
        family: &FamilyPlan,
        ranges: &[PieceRange],
        movers: B,
        tally: Tally<B>,
        state: &State<B, N>,
    ) -> u64 {
        with_bit_instructions(
            #[inline(always)]
            move || {
                let (mut tally, mut starters) = (tally, B::EMPTY);
                let (mut open, mut steps) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
                for PieceRange { starts, range, ends } in ranges {
                    let (mut own, first_step) = (self.filtered_among(movers, starts, state), steps.len());
                    if let Range::RepeatedSteps(own_steps) = range {
                        let mut can_step = B::EMPTY;
                        for step in own_steps {
                            let ends = self.filtered(&step.ends.open, state);
                            can_step = can_step | ends.turned(-step.distance);
                            steps.push((step.distance, ends));
                        }
                        own = own & can_step;
                    }
                    if own.any() {
                        let (ends, victims) = (self.filtered(&ends.open, state), tally.victims(ends));
                        open.push(OpenRange { range, starters: own, ends, victims, first_step });
                        starters = starters | own;
                    }
                }
                let (open, steps) = (&open[..], &steps[..]);
                self.fuel.charge(starters.count() as usize * open.len() * Self::WORDS);
                for origin in starters.squares() {
                    let (mut quiet, mut taken) = (B::EMPTY, B::EMPTY);
                    for it in open.iter().filter(|it| it.starters.has(origin)) {
                        let reached = match it.range {
                            Range::Leaps(table) => table.at(origin),
                            Range::Slides(rays) => rays.reach(origin, tally.occupied),
                            Range::RepeatedSteps(own) => {
                                self.trail(&steps[it.first_step..][..own.len()], origin)
                            }
                            Range::Flood(line) => {
                                self.write(ORIGIN, B::single(origin));
                                self.flood(line, B::single(origin), family.rule, At::new(state))
                            }
                        } & it.ends;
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
            },
        )
    }

    /// Where one or more steps lead, each of a distance and to some squares.
    #[inline(always)]
    fn trail(&mut self, steps: &[(i16, B)], origin: Square) -> B {
        let (mut reached, mut front, mut rounds) = (B::EMPTY, B::single(origin), 0);
        while front.any() {
            rounds += 1;
            front = steps.iter().fold(B::EMPTY, |all, &(distance, ends)| all | front.turned(distance) & ends)
                & !reached;
            reached = reached | front;
        }
        self.fuel.charge(rounds * steps.len() * Self::WORDS);
        reached
    }
}
