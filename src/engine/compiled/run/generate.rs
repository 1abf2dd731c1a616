//! Finds movements, a set of destinations at a time, without making them.

use super::batch::{Batch, Source, Tally};
use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, with_bit_instructions};
use crate::engine::compiled::plan::{FamilyPlan, Generator, SetwiseStep};
use crate::rules::PlayerId;

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Pushes the batches of the wanted families, runs `work` on their range, and pops them. `sure` says
    /// which of a family's moves need only be counted, and `work` is given their number.
    #[inline(always)]
    pub fn with_batches<T>(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        is_wanted: impl Fn(&FamilyPlan) -> bool,
        sure: impl Fn(&mut Self, &FamilyPlan, B) -> Tally<B>,
        work: impl FnOnce(&mut Self, std::ops::Range<usize>, u64) -> T,
    ) -> T {
        let (first, routes, mut count) = (self.batches.len(), self.routes.len(), 0);
        with_bit_instructions(
            #[inline(always)]
            || {
                self.framed(
                    #[inline(always)]
                    |machine| {
                        for family in &machine.plan.players[player].families {
                            if is_wanted(family) {
                                let movers = machine.filtered(&family.movers, state);
                                if movers.any() {
                                    let tally = Tally {
                                        occupied: state.planes[family.occupied],
                                        ..sure(machine, family, movers)
                                    };
                                    count +=
                                        machine.generate(&family.generator, family, movers, tally, state);
                                }
                            }
                        }
                    },
                )
            },
        );
        self.fuel.charge(self.plan.players[player].families.len() * 2 + (self.batches.len() - first) * 2);
        let result = work(self, first..self.batches.len(), count);
        self.batches.truncate(first);
        self.routes.truncate(routes);
        result
    }

    #[inline(always)]
    pub fn push(&mut self, batch: Batch<B>, tally: &mut Tally<B>) {
        let destinations = tally.take(&batch);
        if destinations.any() {
            self.batches.push(Batch { destinations, ..batch });
        }
    }

    #[inline(always)]
    fn generate(
        &mut self,
        generator: &Generator,
        family: &FamilyPlan,
        movers: B,
        mut tally: Tally<B>,
        state: &State<B, N>,
    ) -> u64 {
        let id = family.id;
        match generator {
            Generator::Setwise(steps) => {
                for SetwiseStep { ends, distance } in steps {
                    let destinations = self.filtered_among(movers.turned(*distance), &ends.open, state);
                    let taken = destinations & tally.victims(ends);
                    self.push(
                        Batch { family: id, source: Source::Behind(*distance), destinations, taken },
                        &mut tally,
                    );
                }
            }
            Generator::Leaps(table, ends) => {
                self.reach_by(id, movers, ends, &mut tally, state, |origin| table.at::<B>(origin))
            }
            Generator::Slides(rays, ends) => {
                let blockers = tally.occupied;
                self.reach_by(id, movers, ends, &mut tally, state, |origin| rays.reach(origin, blockers))
            }
            Generator::PerPiece(ranges) => {
                if ranges.iter().any(|range| self.filtered_among(movers, &range.starts, state).any()) {
                    return self.reach(family, ranges, movers, tally, state);
                }
            }
            Generator::Hops(hops) => return self.hop(family, hops, movers, tally, state),
            Generator::Drop(_) if family.pocket.is_some_and(|cell| state.held(cell) == 0) => {}
            _ => return self.generate_rarely(generator, family, movers, tally, At::new(state)),
        }
        tally.count
    }

    #[inline(never)]
    fn generate_rarely(
        &mut self,
        generator: &Generator,
        family: &FamilyPlan,
        movers: B,
        mut tally: Tally<B>,
        at: At<B, N>,
    ) -> u64 {
        let id = family.id;
        let batch = |source, destinations| Batch { family: id, source, destinations, taken: B::EMPTY };
        match generator {
            Generator::Either(is_unusual, generators) => {
                let generator = &generators[usize::from(!self.cond(is_unusual, at))];
                return self.generate(generator, family, movers, tally, at.state);
            }
            Generator::NoPiece(condition) if self.cond(condition, at) => {
                self.batches.push(batch(Source::Square(0), B::single(0)))
            }
            Generator::Drop(lines) => {
                let open =
                    lines.iter().fold(B::EMPTY, |all, line| all | self.flood(line, movers, family.rule, at));
                self.push(batch(Source::Behind(0), open), &mut tally);
            }
            Generator::Walk(lines) => {
                let prey = self.filtered(&family.prey, at.state);
                let starters =
                    lines.iter().fold(B::EMPTY, |all, line| all | self.could_start(line, movers, prey, at));
                for origin in (movers & starters).squares() {
                    self.push_chains(family, origin, prey, at);
                }
            }
            _ => {}
        }
        tally.count
    }
}
