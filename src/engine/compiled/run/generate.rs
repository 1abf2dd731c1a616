//! Finds movements, a set of destinations at a time, without making them.

use super::batch::{Batch, Source, Tally};
use super::machine::{At, Machine};
use super::{pins::PinMasks, state::State, turn::Turn};
use crate::board::{Bits, with_bit_instructions};
use crate::engine::compiled::plan::{FamilyPlan, Generator, SetwiseStep};
use crate::engine::compiled::roll::Census;
use crate::rules::FamilyId;

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Finds the moves of some families, runs `work` on the range of their batches, and forgets them. Moves that
    /// are surely legal and end in `counted` are in no batch: `work` is given their number.
    #[inline(always)]
    pub fn with_batches<T>(
        &mut self,
        turn: &Turn<B, N>,
        (families, census): (&[FamilyId], Option<&Census>),
        counted: B,
        work: impl FnOnce(&mut Self, std::ops::Range<usize>, u64) -> T,
    ) -> T {
        let (first, routes) = (self.batches.len(), self.routes.len());
        let count = self.framed(
            #[inline(always)]
            |machine| machine.find(turn, families, census, counted),
        );
        self.fuel.charge((families.len() + self.batches.len() - first) * 2);
        let result = work(self, first..self.batches.len(), count);
        self.batches.truncate(first);
        self.routes.truncate(routes);
        result
    }

    #[inline(always)]
    fn find(&mut self, turn: &Turn<B, N>, families: &[FamilyId], census: Option<&Census>, counted: B) -> u64 {
        let is_calm = turn.pins.map_or(turn.plan.safety.is_none(), PinMasks::is_calm);
        let Some(census) = census.filter(|_| is_calm && turn.duties.is_empty() && counted == !B::EMPTY)
        else {
            return self.find_among(turn, families, !B::EMPTY, counted);
        };
        let (mut count, left) = with_bit_instructions(
            #[inline(always)]
            || self.take_census(census, turn),
        );
        if left.any() {
            count += self.find_among(turn, &census.covered, left, counted);
        }
        if !census.others.is_empty() {
            count += self.find_among(turn, &census.others, !B::EMPTY, counted);
        }
        count
    }

    #[inline(always)]
    fn find_among(&mut self, turn: &Turn<B, N>, families: &[FamilyId], among: B, counted: B) -> u64 {
        with_bit_instructions(
            #[inline(always)]
            move || {
                let (state, mut count, plans) = (turn.state, 0, &turn.plan.families[..]);
                for family in families.iter().map(|&id| &plans[id]) {
                    let movers = self.filtered_among(among, &family.starters, state);
                    if !movers.any() {
                        continue;
                    }
                    let (origins, destinations) = turn.safe(family.judging.is_on_royal_layer);
                    let (destinations, occupied) =
                        (destinations & counted, state.planes[family.planes.occupied]);
                    let mut tally = Tally { origins, destinations, wanted: !B::EMPTY, occupied, count };
                    match &family.judging.sure_ends {
                        _ if family.pocket.is_some_and(|cell| state.held(cell) == 0) => continue,
                        Some(ends) if turn.is_excused(&family.judging) => {
                            tally.destinations = destinations & B::narrow(ends)
                        }
                        _ => match self.narrowed(tally, family, movers, turn) {
                            Some(narrower) => tally = narrower,
                            None => continue,
                        },
                    }
                    count = self.generate(&family.generator, family, movers, tally, state);
                }
                count
            },
        )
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
                    if destinations.any() {
                        let taken = destinations & tally.victims(ends);
                        self.push(
                            Batch { family: id, source: Source::Behind(*distance), destinations, taken },
                            &mut tally,
                        );
                    }
                }
            }
            Generator::Leaps(table, ends) => {
                self.reach_by(id, movers, ends, &mut tally, state, |_, origin, _| table.at::<B>(origin))
            }
            Generator::Slides(rays, ends) => {
                let blockers = tally.occupied;
                self.reach_by(
                    id,
                    movers,
                    ends,
                    &mut tally,
                    state,
                    #[inline(always)]
                    |_, origin, _| rays.reach(origin, blockers),
                )
            }
            Generator::Apart(ranges) => return self.reach_apart(family, ranges, movers, tally, state),
            Generator::PerPiece(ranges) => return self.reach(family, ranges, movers, tally, state),
            Generator::Hops(hops) => return self.hop(family, hops, movers, tally, state),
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
