//! Finds movements, a set of destinations at a time, without making them.

use super::*;

/// Moves of one family: from one square to several, or from several by the same distance.
#[derive(Clone, Copy)]
pub struct Batch<B> {
    pub family: FamilyId,
    pub source: Source,
    pub destinations: B,
    /// The destinations that capture; or for a chain, which has one destination, all that it captures.
    pub taken: B,
}

#[derive(Clone, Copy)]
pub enum Source {
    Square(Square),
    Behind(i16),
    Chain(Square, (u32, u32)),
}

impl<B: Bits> Batch<B> {
    /// The destinations of the moves that start in `origins`.
    #[inline(always)]
    pub fn leaving(&self, origins: B) -> B {
        match self.source {
            Source::Behind(distance) => origins.shifted(distance) & self.destinations,
            Source::Square(origin) | Source::Chain(origin, _) if origins.has(origin) => self.destinations,
            _ => B::EMPTY,
        }
    }

    #[inline(always)]
    pub fn step(&self, destination: Square) -> Step<B> {
        let at_end = self.taken & B::single(destination);
        let (origin, taken, route) = match self.source {
            Source::Square(origin) => (origin, at_end, (0, 0)),
            Source::Behind(distance) => ((i16::from(destination) - distance) as Square, at_end, (0, 0)),
            Source::Chain(origin, route) => (origin, self.taken, route),
        };
        Step { family: self.family, origin, destination, taken, route }
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Pushes the batches of the wanted families, runs `work` on their range, and pops them.
    #[inline(always)]
    pub fn with_batches<T>(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        is_wanted: impl Fn(Option<ClassId>) -> bool,
        work: impl FnOnce(&mut Self, std::ops::Range<usize>) -> T,
    ) -> T {
        let (first, routes) = (self.batches.len(), self.routes.len());
        self.framed(|machine| {
            for (id, family) in machine.plan.players[player].families.iter().enumerate() {
                if is_wanted(family.class) {
                    machine.generate(id, family, At::new(state));
                }
            }
        });
        let result = work(self, first..self.batches.len());
        self.batches.truncate(first);
        self.routes.truncate(routes);
        result
    }

    pub fn has_candidate(&mut self, state: &State<B, N>, player: PlayerId, class: Option<ClassId>) -> bool {
        self.with_batches(
            state,
            player,
            |own| class.is_none() || own == class,
            |_, batches| !batches.is_empty(),
        )
    }

    #[inline(always)]
    fn push(&mut self, family: FamilyId, source: Source, destinations: B, taken: B) {
        if destinations.any() {
            self.batches.push(Batch { family, source, destinations, taken });
        }
    }

    #[inline(never)]
    fn generate(&mut self, id: FamilyId, family: &FamilyPlan, at: At<B, N>) {
        let movers = self.set(&family.movers, at);
        match &family.gait {
            Gait::Still(condition) => {
                if self.cond(condition, at) {
                    self.push(id, Source::Square(0), B::single(0), B::EMPTY);
                }
            }
            _ if !movers.any() => {}
            Gait::Strides(strides) => {
                for Stride { line, distance, captures } in strides {
                    let destinations = self.flood(line, movers, family.rule, at);
                    self.push(
                        id,
                        Source::Behind(*distance),
                        destinations,
                        if *captures { destinations } else { B::EMPTY },
                    );
                }
            }
            Gait::Drop(_) if family.pocket.is_some_and(|cell| at.state.held(cell) == 0) => {}
            Gait::Drop(lines) => {
                let open =
                    lines.iter().fold(B::EMPTY, |all, line| all | self.flood(line, movers, family.rule, at));
                self.push(id, Source::Behind(0), open, B::EMPTY);
            }
            Gait::Reaches(reaches) => self.reach(id, reaches, movers, family.rule, at),
            Gait::Walk(lines) => {
                let prey = self.set(&family.prey, at);
                let starters =
                    lines.iter().fold(B::EMPTY, |all, line| all | self.could_start(line, movers, prey, at));
                for origin in (movers & starters).squares() {
                    self.push_chains(id, family, origin, prey, at);
                }
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, id: FamilyId, reaches: &[Reach], movers: B, rule: RuleId, at: At<B, N>) {
        for origin in movers.squares() {
            let (mut quiet, mut taking) = (B::EMPTY, B::EMPTY);
            for reach in reaches {
                let range = match &reach.range {
                    Range::Leaps(table) => B::narrow(&table[usize::from(origin)]),
                    Range::Slides(rays, occupied) => rays.reach(origin, at.state.planes[*occupied]),
                    Range::Flood(line) => {
                        self.write(ORIGIN, B::single(origin));
                        self.flood(line, B::single(origin), rule, at)
                    }
                };
                if range.any() {
                    quiet = quiet | range & self.set(&reach.quiet, at);
                    taking = taking | range & self.set(&reach.taking, at);
                }
            }
            self.push(id, Source::Square(origin), quiet | taking, taking);
            // Landing on a piece without taking it is a move of its own, and will be reported as a collision.
            self.push(id, Source::Square(origin), quiet & taking, B::EMPTY);
        }
    }

    /// Where a line that neither captures nor lands leads from some squares.
    #[inline(always)]
    fn flood(&mut self, line: &[Stage], mut squares: B, rule: RuleId, at: At<B, N>) -> B {
        for stage in line {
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
            Stage::Slide(shift, through) => shift.slide(squares, self.set(through, at)),
            Stage::If(condition) => squares.squares().map(B::single).fold(B::EMPTY, |passed, here| {
                self.write(DESTINATION, here);
                if self.cond(condition, at) { passed | here } else { passed }
            }),
            Stage::Repeat { lines, exhaustive } => {
                let round = |machine: &mut Self, from| match machine.burn(rule) {
                    true => {
                        lines.iter().fold(B::EMPTY, |all, line| all | machine.flood(line, from, rule, at))
                    }
                    false => B::EMPTY,
                };
                let (mut reached, mut front) = (B::EMPTY, squares);
                while front.any() {
                    front = round(self, front) & !reached;
                    reached = reached | front;
                }
                if *exhaustive {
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
            Some(Stage::Repeat { lines, .. }) => {
                lines.iter().fold(B::EMPTY, |all, line| all | self.could_start(line, movers, prey, at))
            }
            _ => self.board,
        };
        for stage in line[..end.unwrap_or(line.len())].iter().rev() {
            squares = match stage {
                Stage::Step(shift) => shift.undo(squares),
                Stage::Capture => squares & prey,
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
