//! Finds movements, a set of destinations at a time, without making them.

use super::batch::{Batch, Source, Tally};
use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Square};
use crate::engine::compiled::code::Set;
use crate::engine::compiled::plan::{FamilyPlan, Generator, PieceRange, Range, SetwiseStep, Stage};
use crate::rules::{DESTINATION, FamilyId, ORIGIN, PlayerId, RuleId};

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
        self.framed(|machine| {
            for family in &machine.plan.players[player].families {
                if is_wanted(family) {
                    let movers = machine.filtered(&family.movers, state);
                    if movers.any() {
                        let tally = sure(machine, family, movers);
                        count += machine.generate(&family.generator, family, movers, tally, state);
                    }
                }
            }
        });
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
            Generator::Setwise(setwise_steps) => {
                for SetwiseStep { open, distance, captures } in setwise_steps {
                    let destinations = movers.turned(*distance) & self.filtered(open, state);
                    let taken = if *captures { destinations } else { B::EMPTY };
                    self.push(
                        Batch { family: id, source: Source::Behind(*distance), destinations, taken },
                        &mut tally,
                    );
                }
            }
            Generator::PerPiece(reaches) => match &reaches[..] {
                [reach @ PieceRange { range: Range::Leaps(table), .. }] => {
                    self.reach_by(id, reach, movers, &mut tally, state, |origin| table.at::<B>(origin));
                }
                [reach @ PieceRange { range: Range::Slides(rays, occupied), .. }] => {
                    let blockers = state.planes[*occupied];
                    self.reach_by(id, reach, movers, &mut tally, state, |origin| {
                        rays.reach(origin, blockers)
                    });
                }
                _ => return self.reach(family, reaches, movers, tally, At::new(state)),
            },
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

    #[inline(always)]
    fn reach_by(
        &mut self,
        id: FamilyId,
        reach: &PieceRange,
        movers: B,
        tally: &mut Tally<B>,
        state: &State<B, N>,
        range: impl Fn(Square) -> B,
    ) {
        let (quiet, taking) = (self.filtered(&reach.quiet, state), self.filtered(&reach.taking, state));
        for origin in movers.squares() {
            self.fuel.charge(Self::WORDS);
            let range = range(origin);
            self.push_reached(id, origin, range & quiet, range & taking, tally);
        }
    }

    #[inline(always)]
    fn push_reached(&mut self, family: FamilyId, origin: Square, quiet: B, taken: B, tally: &mut Tally<B>) {
        let source = Source::Square(origin);
        self.push(Batch { family, source, destinations: quiet | taken, taken }, tally);
        // Landing on a piece without taking it is a move of its own, and will be reported as a collision.
        if (quiet & taken).any() {
            self.batches.push(Batch { family, source, destinations: quiet & taken, taken: B::EMPTY });
        }
    }

    #[inline(never)]
    fn reach(
        &mut self,
        &FamilyPlan { id, rule, .. }: &FamilyPlan,
        reaches: &[PieceRange],
        movers: B,
        mut tally: Tally<B>,
        at: At<B, N>,
    ) -> u64 {
        let (first, mut starters) = (self.shared.len(), B::EMPTY);
        for PieceRange { range, .. } in reaches {
            starters = starters
                | if let Range::Flood(_, starts) = range { self.filtered(starts, at.state) } else { movers };
        }
        if !(movers & starters).any() {
            return 0;
        }
        for PieceRange { range, quiet, taking } in reaches {
            let setwise_steps =
                if let Range::RepeatedSteps(setwise_steps) = range { &setwise_steps[..] } else { &[] };
            for filter in [quiet, taking].into_iter().chain(setwise_steps.iter().map(|setwise| &setwise.open))
            {
                let squares = self.filtered(filter, at.state);
                self.shared.push(squares);
            }
        }
        for origin in (movers & starters).squares() {
            self.fuel.charge(reaches.len() * Self::WORDS);
            let (mut quiet, mut taking, mut next) = (B::EMPTY, B::EMPTY, first);
            for reach in reaches {
                let ends = [self.shared[next], self.shared[next + 1]];
                next += 2;
                let range = match &reach.range {
                    Range::Leaps(table) => table.at::<B>(origin),
                    Range::Slides(rays, occupied) => rays.reach(origin, at.state.planes[*occupied]),
                    Range::RepeatedSteps(setwise_steps) => {
                        next += setwise_steps.len();
                        let (reached, rounds) = trail(
                            setwise_steps,
                            &self.shared[next - setwise_steps.len()..next],
                            B::single(origin),
                        );
                        self.fuel.charge(rounds * setwise_steps.len() * Self::WORDS);
                        reached
                    }
                    Range::Flood(line, starts) if self.filtered(starts, at.state).has(origin) => {
                        self.write(ORIGIN, B::single(origin));
                        self.flood(line, B::single(origin), rule, at)
                    }
                    Range::Flood(..) => continue,
                };
                (quiet, taking) = (quiet | range & ends[0], taking | range & ends[1]);
            }
            self.push_reached(id, origin, quiet, taking, &mut tally);
        }
        self.shared.truncate(first);
        tally.count
    }

    /// Where a line that neither captures nor lands leads from some squares.
    #[inline(always)]
    fn flood(&mut self, line: &[Stage], mut squares: B, rule: RuleId, at: At<B, N>) -> B {
        for stage in line {
            self.fuel.charge(1);
            squares = match stage {
                Stage::Step(shift) => shift.apply(squares),
                Stage::On(set) => squares & self.set(set, at),
                _ => self.flood_rarely(stage, squares, rule, at),
            };
            if !squares.any() {
                break;
            }
        }
        squares
    }

    #[inline(never)]
    fn flood_rarely(&mut self, stage: &Stage, squares: B, rule: RuleId, at: At<B, N>) -> B {
        match stage {
            Stage::Slide(shift, through) => {
                self.fuel.charge(Self::SLIDING);
                shift.slide(squares, self.set(through, at))
            }
            Stage::If(condition) => squares.squares().map(B::single).fold(B::EMPTY, |passed, here| {
                self.write(DESTINATION, here);
                if self.cond(condition, at) { passed | here } else { passed }
            }),
            Stage::Repeat { lines, rounds } => {
                let round = |machine: &mut Self, from| match machine.spend_step(rule) {
                    true => {
                        lines.iter().fold(B::EMPTY, |all, line| all | machine.flood(line, from, rule, at))
                    }
                    false => B::EMPTY,
                };
                let (mut reached, mut front) = (if rounds.may_be_none { squares } else { B::EMPTY }, squares);
                while front.any() {
                    front = round(self, front) & !reached;
                    reached = reached | front;
                }
                if rounds.is_exhaustive {
                    let ends = reached.squares().map(B::single).filter(|&square| !round(self, square).any());
                    reached = ends.fold(B::EMPTY, |all, end| all | end);
                }
                reached
            }
            _ => unreachable!("lines that capture or land are walked"),
        }
    }

    /// At least the squares from which `line` can be followed to the end of its first round.
    fn could_start(&mut self, line: &[Stage], movers: B, prey: B, at: At<B, N>) -> B {
        let end = line.iter().position(|stage| matches!(stage, Stage::Repeat { .. } | Stage::Slide(..)));
        let mut squares = match end.map(|end| &line[end]) {
            Some(Stage::Repeat { lines, rounds }) if !rounds.may_be_none => {
                lines.iter().fold(B::EMPTY, |all, line| all | self.could_start(line, movers, prey, at))
            }
            _ => self.board,
        };
        for stage in line[..end.unwrap_or(line.len())].iter().rev() {
            squares = match stage {
                Stage::Step(shift) => shift.undo(squares),
                Stage::Capture | Stage::Uncover(..) => squares & prey,
                Stage::On(set) => squares & self.at_most(set, movers, at),
                _ => squares,
            };
        }
        squares
    }

    /// At least what a set can hold, whichever of `movers` is the origin.
    fn at_most(&mut self, set: &Set, movers: B, at: At<B, N>) -> B {
        match set {
            Set::Square(ORIGIN) => movers,
            Set::Constant(_) | Set::Plane(_) | Set::Outside(_) | Set::Both(..) => self.set(set, at),
            Set::Or(parts) => parts.iter().fold(B::EMPTY, |all, part| all | self.at_most(part, movers, at)),
            Set::And(parts) => {
                parts.iter().fold(self.board, |all, part| all & self.at_most(part, movers, at))
            }
            _ => self.board,
        }
    }
}

/// Where one or more steps lead, if each may end on its set of `open`; and in how many rounds.
#[inline(always)]
fn trail<B: Bits>(setwise_steps: &[SetwiseStep], open: &[B], mut front: B) -> (B, usize) {
    let (mut reached, mut rounds) = (B::EMPTY, 0);
    while front.any() {
        rounds += 1;
        let steps =
            setwise_steps.iter().zip(open).map(|(setwise, &open)| front.turned(setwise.distance) & open);
        front = steps.fold(B::EMPTY, |all, step| all | step) & !reached;
        reached = reached | front;
    }
    (reached, rounds)
}
