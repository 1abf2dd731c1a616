//! Picks the fastest way to find a family's moves, from the shape of its paths.

use super::{value::Description, *};

const MOST_STRIDES: usize = 4;

/// A line that captures only at its end, if at all, with the tests at its end set apart.
#[derive(Clone)]
pub struct Leg {
    pub body: Line,
    pub landing: Set,
    pub captures: bool,
}

/// The legs are empty if the family has to be walked.
pub type CompiledFamily = (FamilyPlan, Vec<Leg>);

/// The shape of a leg's body.
pub enum Shape {
    /// Fixed steps and fixed tests.
    Leap,
    /// One slide over the empty squares of the piece's own layer.
    Slide(Vector),
    Other,
}

impl Compiler<'_> {
    /// Gives `None` if asked from within the family's own paths.
    pub(super) fn family(&mut self, mover: PlayerId, id: FamilyId) -> Compiled<Option<&CompiledFamily>> {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.families.entry((mover, id)) {
            entry.insert(None);
            let compiled = self.routine(|this| this.compile_family(mover, &this.rules.families[id]))?;
            self.families.insert((mover, id), Some(compiled));
        }
        Ok(self.families[&(mover, id)].as_ref())
    }

    /// `sorts`, less the pieces that these `never` clauses cover.
    fn unless_covered(
        &mut self,
        sorts: Sorts,
        clauses: &[Ruled<Expr>],
        mover: PlayerId,
    ) -> Compiled<Description> {
        clauses.iter().try_fold(self.of_sorts(sorts), |rest, Ruled { rule, it }| {
            let covered = self.pieces(it, &Scope::new(mover, *rule))?;
            Ok(self.combine_pieces(SetOperator::Except, &rest, &covered))
        })
    }

    fn compile_family(&mut self, mover: PlayerId, family: &Family) -> Compiled<CompiledFamily> {
        let (rules, rule) = (self.rules, family.paths[0].rule);
        let sort = family.kind.map(|kind| rules.sort(kind, mover));
        let scope = |rule| sort.iter().fold(Scope::new(mover, rule), |scope, &sort| scope.about(sort));
        let mut lines = Vec::new();
        for path in &family.paths {
            lines.extend(self.lines(&path.it, None, &scope(path.rule))?);
        }
        let mut plan = FamilyPlan {
            rule,
            class: family.class,
            sort,
            pocket: sort.filter(|_| family.is_drop).and_then(|sort| self.layout.pockets[sort]),
            merges_routes: family.merges_routes,
            movers: Set::EMPTY,
            prey: Set::EMPTY,
            gait: Gait::Still(Cond::Constant(false)),
            graph: line::graph(&lines),
            effects: self.effects(&family.effects, &scope(rule))?,
            surprises: Vec::new(),
        };
        let Some(sort) = sort else {
            let tests = |line: Line| {
                line.into_iter()
                    .filter_map(|stage| if let Stage::If(test) = stage { Some(test) } else { None })
            };
            plan.gait = Gait::Still(any(lines.into_iter().map(|line| all(tests(line)))));
            return Ok((plan, Vec::new()));
        };
        let layer = rules.layer_of(sort);
        if family.is_drop {
            (plan.movers, plan.gait) = (Set::Outside(self.layout.layers[layer].occupied), Gait::Drop(lines));
            return Ok((plan, Vec::new()));
        }
        let movers = self.unless_covered(1 << sort, &rules.never_moved, mover)?;
        let prey = self.unless_covered(
            rules.layer_sorts(layer) & !rules.owner_sorts(mover),
            &rules.never_captured,
            mover,
        )?;
        (plan.movers, plan.prey) = (self.on_layer(&movers, layer), self.cheapest_prey(&prey, layer, mover));

        let Some(legs) = lines.iter().map(|line| self.leg(line)).collect::<Option<Vec<_>>>() else {
            plan.gait = Gait::Walk(lines);
            return Ok((plan, Vec::new()));
        };
        plan.gait = match self.strides(&legs, &plan.prey) {
            Some(strides) => Gait::Strides(strides),
            None => Gait::Reaches(self.reaches(&legs, &plan.prey, layer)),
        };
        Ok((plan, legs))
    }

    /// Few kinds are ever spared, so "all enemies but those" is shorter than a list of the rest.
    fn cheapest_prey(&self, prey: &Description, layer: LayerId, mover: PlayerId) -> Set {
        let enemies = self.rules.layer_sorts(layer) & !self.rules.owner_sorts(mover);
        let spared = self.combine_pieces(SetOperator::Except, &self.of_sorts(enemies), prey);
        self.sets.combine(SetOperator::Except, self.standing(layer, enemies), self.on_layer(&spared, layer))
    }

    fn leg(&self, line: &[Stage]) -> Option<Leg> {
        fn only_moves(stage: &Stage) -> bool {
            match stage {
                Stage::Capture | Stage::Land => false,
                Stage::Repeat { lines, .. } => lines.iter().flatten().all(only_moves),
                _ => true,
            }
        }
        let tests = line
            .iter()
            .rev()
            .take_while(|stage| matches!(stage, Stage::On(_) | Stage::If(_) | Stage::Capture))
            .count();
        let (body, tail) = line.split_at(line.len() - tests);
        let mut leg = Leg { body: body.to_vec(), landing: self.sets.everywhere(), captures: false };
        for stage in tail {
            match stage {
                Stage::Capture if !leg.captures => leg.captures = true,
                Stage::On(set) if set.is_shared() => leg.landing = self.sets.and([leg.landing, set.clone()]),
                other => leg.body.push(other.clone()),
            }
        }
        // A landing test that came before a condition still goes first, since conditions cost more.
        if leg.body.len() > body.len() {
            leg.body.insert(body.len(), Stage::On(leg.landing.clone()));
        }
        leg.body.iter().all(only_moves).then_some(leg)
    }

    fn landing(&self, leg: &Leg, prey: &Set) -> Set {
        self.sets.and([leg.landing.clone()].into_iter().chain(leg.captures.then(|| prey.clone())))
    }

    fn strides(&self, legs: &[Leg], prey: &Set) -> Option<Vec<Stride>> {
        let board = &self.rules.board;
        if board.wraps() || legs.len() > MOST_STRIDES {
            return None;
        }
        let mut strides: Vec<Stride> = Vec::new();
        for leg in legs {
            let distance = leg.body.iter().try_fold(0, |distance, stage| match stage {
                Stage::Step(Shift { vector, .. }) => Some(distance + vector.0 + vector.1 * board.width),
                Stage::On(set) if set.is_shared() => Some(distance),
                _ => None,
            })?;
            let distance = i16::try_from(distance)
                .ok()
                .filter(|distance| usize::from(distance.unsigned_abs()) < board.area())?;
            // Two strides of one length could give the same move twice.
            if strides.iter().any(|other| (other.distance, other.captures) == (distance, leg.captures)) {
                return None;
            }
            let line = [&leg.body[..], &[Stage::On(self.landing(leg, prey))]].concat();
            strides.push(Stride { line, distance, captures: leg.captures });
        }
        Some(strides)
    }

    pub(super) fn shape(&self, body: &[Stage], layer: LayerId) -> Shape {
        match body {
            [Stage::Slide(shift, Set::Outside(plane))]
                if *plane == self.layout.layers[layer].occupied && !self.rules.board.wraps() =>
            {
                Shape::Slide(shift.vector)
            }
            _ if body.iter().all(|stage| matches!(stage, Stage::Step(_) | Stage::On(Set::Constant(_)))) => {
                Shape::Leap
            }
            _ => Shape::Other,
        }
    }

    /// For each square, where these bodies of the shape `Leap` lead.
    pub(super) fn leap_table(&self, bodies: &[Line]) -> Vec<SquareSet> {
        let board = &self.rules.board;
        let follow = |start, body: &Line| {
            body.iter().try_fold(start, |square, stage| match stage {
                Stage::Step(shift) => board.step(square, shift.vector),
                Stage::On(Set::Constant(squares)) => squares.has(square).then_some(square),
                _ => None,
            })
        };
        let reached = |start| {
            bodies
                .iter()
                .filter(move |_| board.squares.has(start))
                .filter_map(move |body| follow(start, body))
        };
        (0..board.area()).map(|start| reached(start as u8).collect()).collect()
    }

    pub(super) fn rays(&mut self, mut vectors: Vec<Vector>) -> Arc<Rays> {
        vectors.sort();
        vectors.dedup();
        let board = &self.rules.board;
        let build = |vectors: &Vec<Vector>| {
            let table =
                |vector| (0..board.area()).map(|start| board.ray(start as u8, vector).collect()).collect();
            let each: Vec<(bool, Vec<SquareSet>)> = vectors
                .iter()
                .map(|&vector| (vector.0 + vector.1 * board.width > 0, table(vector)))
                .collect();
            let all = (0..board.area())
                .map(|start| each.iter().fold(SquareSet::EMPTY, |all, (_, rays)| all | rays[start]))
                .collect();
            Arc::new(Rays { all, each })
        };
        Arc::clone(self.rays.entry(vectors).or_insert_with_key(build))
    }

    fn reaches(&mut self, legs: &[Leg], prey: &Set, layer: LayerId) -> Vec<Reach> {
        let mut groups: Vec<((Set, bool), Vec<&Leg>)> = Vec::new();
        for leg in legs {
            let key = (self.landing(leg, prey), leg.captures);
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, legs)) => legs.push(leg),
                None => groups.push((key, vec![leg])),
            }
        }
        let mut reaches: Vec<Reach> = Vec::new();
        for ((landing, captures), legs) in groups {
            let (mut leaps, mut slides, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
            for Leg { body, .. } in legs {
                match self.shape(body, layer) {
                    Shape::Leap => leaps.push(body.clone()),
                    Shape::Slide(vector) => slides.push(vector),
                    Shape::Other => ranges.push(Range::Flood(body.clone())),
                }
            }
            ranges.extend((!leaps.is_empty()).then(|| Range::Leaps(self.leap_table(&leaps).into())));
            ranges.extend(
                (!slides.is_empty())
                    .then(|| Range::Slides(self.rays(slides), self.layout.layers[layer].occupied)),
            );
            for range in ranges {
                let index = reaches.iter().position(|reach| reach.range == range).unwrap_or(reaches.len());
                if index == reaches.len() {
                    reaches.push(Reach { range, quiet: Set::EMPTY, taking: Set::EMPTY });
                }
                let ends = if captures { &mut reaches[index].taking } else { &mut reaches[index].quiet };
                *ends = self.sets.or([ends.clone(), landing.clone()]);
            }
        }
        reaches
    }
}
