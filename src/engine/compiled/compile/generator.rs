//! Picks the fastest way to find a family's moves, from the shape of its paths.

use std::sync::Arc;

use super::algebra::{all, any};
use super::value::{Description, Scope, Value};
use super::{Attempt, Compiler, line};
use super::{fixed::MOST_SETWISE_STEPS, size::Size};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::compiled::code::{Cond, Rays, Set};
use crate::engine::compiled::plan::{
    FamilyPlan, Generator, Line, Node, PieceRange, Range, SetwiseStep, Stage,
};
use crate::engine::compiled::{square_filter::SquareFilter, table::Table};
use crate::rules::{FROM, FamilyId, LayerId, ORIGIN, PIECE, PlayerId, Ruled, SetOperator, Sort, Sorts};

/// A line that captures only at its end, if at all, with the tests at its end set apart.
#[derive(Clone)]
pub struct Leg {
    pub body: Line,
    pub landing: Set,
    pub captures: bool,
}

/// With its lines, as legs unless they have to be walked, by the switch that opens them.
pub type CompiledFamily = (FamilyPlan, Vec<(Cond, Option<Vec<Leg>>)>);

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
    pub(super) fn family(&mut self, mover: PlayerId, id: FamilyId) -> Attempt<Option<&CompiledFamily>> {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.families.entry((mover, id)) {
            entry.insert(None);
            let compiled = self.routine(|this| this.compile_family(mover, id))?;
            self.families.insert((mover, id), Some(compiled));
        }
        Ok(self.families[&(mover, id)].as_ref())
    }

    /// When steps of this sort may be forbidden, and the test of a step.
    fn step_ban(&mut self, sort: Sort, mover: PlayerId) -> Attempt<(Cond, Cond)> {
        let (mut guards, mut tests) = (Vec::new(), Vec::new());
        for Ruled { rule, it } in &self.rules.never_stepped {
            let scope = Scope::new(mover, *rule).about(sort);
            let scope =
                scope.with(PIECE, Value::Piece(sort, ORIGIN)).with(FROM, Value::Set(Set::Square(FROM)));
            let (guard, test) = (self.cond(&it.guard, &scope)?, self.cond(&it.test, &scope)?);
            if test != Cond::Constant(false) {
                tests.push(all([guard.clone(), test]));
                guards.push(guard);
            }
        }
        Ok((any(guards), any(tests)))
    }

    fn compile_family(&mut self, mover: PlayerId, id: FamilyId) -> Attempt<CompiledFamily> {
        let (rules, family) = (self.rules, &self.rules.families[id]);
        let rule = family.paths[0].rule;
        let sort = family.kind.map(|kind| rules.sort(kind, mover));
        let scope = |rule| sort.iter().fold(Scope::new(mover, rule), |scope, &sort| scope.about(sort));
        let mut lines = Vec::new();
        for path in &family.paths {
            lines.extend(self.lines(&path.it, sort, &scope(path.rule))?);
            self.bound_lines(lines.len(), path.rule)?;
        }
        let graph = line::graph(&lines);
        let mut plan = FamilyPlan {
            id,
            is_aside: family.is_aside,
            has_incidents: family.paths.iter().any(|path| path.it.changes_piece())
                || family.captures()
                    && sort.is_some_and(|sort| rules.tower_height(rules.layer_of(sort)).is_some()),
            step_ban: None,
            rule,
            class: family.class,
            sort,
            pocket: sort.filter(|_| family.is_drop).and_then(|sort| self.layout.pockets[sort]),
            merges_routes: family.merges_routes,
            movers: SquareFilter::new(SquareSet::EMPTY),
            prey: SquareFilter::new(SquareSet::EMPTY),
            generator: Generator::NoPiece(Cond::Constant(false)),
            tests_heading: graph.iter().any(|node| matches!(node, Node::Stage(Stage::Heading(_), _))),
            graph,
            effects: self.effects(if lines.is_empty() { &[] } else { &family.effects }, &scope(rule))?,
            special_moves: Vec::new(),
            takes_along: false,
            second_piece: None,
            effects_may_capture: true,
        };
        let Some(sort) = sort else {
            let tests = |line: Line| {
                line.into_iter()
                    .filter_map(|stage| if let Stage::If(test) = stage { Some(test) } else { None })
            };
            let condition = any(lines.into_iter().map(|line| all(tests(line))));
            (plan.movers, plan.generator) = (key(&condition), Generator::NoPiece(condition));
            return Ok((plan, Vec::new()));
        };
        let layer = rules.layer_of(sort);
        if family.is_drop {
            (plan.movers, plan.generator) =
                (self.filter(&Set::Outside(self.layout.layers[layer].occupied)), Generator::Drop(lines));
            return Ok((plan, Vec::new()));
        }
        let movers = self.with_clauses(1 << sort.index(), SetOperator::Except, &rules.never_moved, mover)?;
        let prey = self.with_clauses(
            rules.prey_sorts(sort, mover),
            SetOperator::Except,
            &rules.never_captured,
            mover,
        )?;
        let prey = self.cheapest_prey(&prey, layer, rules.prey_sorts(sort, mover));
        // Lines behind a switch are walked, and get no copy of the prey.
        let usual_lines = lines.iter().filter(|line| switch_of(line).is_none()).count();
        self.afford(lines.size() + prey.size() * usual_lines + rules.board.area() / 2, rule)?;
        (plan.movers, plan.prey) = (self.filter(&self.on_layer(&movers, layer)), self.filter(&prey));

        let (is_hindered, step_ban) = self.step_ban(sort, mover)?;
        plan.step_ban = (step_ban != Cond::Constant(false)).then(|| [is_hindered.clone(), step_ban]);

        let groups = by_switch(&lines);
        let legs = |lines: &[Line]| lines.iter().map(|line| self.leg(line)).collect::<Option<Vec<_>>>();
        let legs: Vec<_> = groups.iter().map(|(switch, lines)| (switch.clone(), legs(lines))).collect();
        let usual = &groups[0].1;
        plan.generator = match &legs[0].1 {
            Some(legs) => self
                .setwise_steps(legs, &prey)
                .map_or_else(|| Generator::PerPiece(self.reaches(legs, &prey, layer)), Generator::Setwise),
            None => self
                .hops(usual)
                .filter(|_| !family.merges_routes)
                .map_or_else(|| Generator::Walk(usual.clone()), Generator::Hops),
        };
        let is_unusual = any(groups[1..].iter().map(|(switch, _)| switch.clone()).chain([is_hindered]));
        if is_unusual != Cond::Constant(false) {
            plan.generator =
                Generator::Either(is_unusual, Box::new([Generator::Walk(lines), plan.generator]));
        }
        Ok((plan, legs))
    }

    /// Few kinds are ever spared, so "all enemies but those" is shorter than a list of the rest.
    fn cheapest_prey(&self, prey: &Description, layer: LayerId, enemies: Sorts) -> Set {
        let spared = self.combine_pieces(SetOperator::Except, &self.of_sorts(enemies), prey);
        self.sets.combine(SetOperator::Except, self.standing(layer, enemies), self.on_layer(&spared, layer))
    }

    fn leg(&self, line: &[Stage]) -> Option<Leg> {
        fn only_moves(stage: &Stage) -> bool {
            match stage {
                Stage::Step(_) | Stage::Slide(..) | Stage::On(_) | Stage::If(_) => true,
                Stage::Repeat { lines, .. } => lines.iter().flatten().all(only_moves),
                _ => false,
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

    fn setwise_steps(&self, legs: &[Leg], prey: &Set) -> Option<Vec<SetwiseStep>> {
        let mut setwise_steps: Vec<SetwiseStep> = Vec::new();
        for leg in legs {
            let setwise =
                self.setwise(&[&leg.body[..], &[Stage::On(self.landing(leg, prey))]].concat(), leg.captures)?;
            // Two steps of one length could give the same move twice.
            if setwise_steps
                .iter()
                .any(|other| (other.distance, other.captures) == (setwise.distance, setwise.captures))
            {
                return None;
            }
            setwise_steps.push(setwise);
        }
        (setwise_steps.len() <= MOST_SETWISE_STEPS).then_some(setwise_steps)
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
        (0..board.area()).map(|start| reached(start as Square).collect()).collect()
    }

    pub(super) fn rays(&mut self, mut vectors: Vec<Vector>) -> Arc<Rays> {
        vectors.sort();
        vectors.dedup();
        let (board, words) = (&self.rules.board, self.layout.words);
        let build = |vectors: &Vec<Vector>| {
            let (rising, falling): (Vec<_>, Vec<_>) =
                vectors.iter().partition(|vector| vector.0 + vector.1 * board.width > 0);
            let pairs = rising.len().max(falling.len());
            let pair = |index: usize| {
                [&falling, &rising].map(|vectors| {
                    let (start, vector) = ((index / pairs) as Square, vectors.get(index % pairs));
                    vector.into_iter().flat_map(|&&vector| board.ray(start, vector)).collect()
                })
            };
            let rays: Vec<[SquareSet; 2]> = (0..board.area() * pairs).map(pair).collect();
            let all: Vec<_> = rays
                .chunks(pairs)
                .map(|own| own.iter().flatten().fold(SquareSet::EMPTY, |all, &ray| all | ray))
                .collect();
            Arc::new(Rays {
                all: Table::new(&all, words),
                rays: Table::new(rays.as_flattened(), words),
                pairs,
            })
        };
        Arc::clone(self.rays.entry(vectors).or_insert_with_key(build))
    }

    fn reaches(&mut self, legs: &[Leg], prey: &Set, layer: LayerId) -> Vec<PieceRange> {
        let mut groups: Vec<((Set, bool), Vec<&Leg>)> = Vec::new();
        for leg in legs {
            let key = (self.landing(leg, prey), leg.captures);
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, legs)) => legs.push(leg),
                None => groups.push((key, vec![leg])),
            }
        }
        let mut reaches: Vec<(Range, [Set; 2])> = Vec::new();
        for ((landing, captures), legs) in groups {
            let (mut leaps, mut slides, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
            for Leg { body, .. } in legs {
                match self.shape(body, layer) {
                    Shape::Leap => leaps.push(body.clone()),
                    Shape::Slide(vector) => slides.push(vector),
                    Shape::Other => ranges.push(self.trails(body).map_or_else(
                        || {
                            Range::Flood(
                                body.clone(),
                                self.starts(&[&body[..], &[Stage::On(landing.clone())]].concat()),
                            )
                        },
                        Range::RepeatedSteps,
                    )),
                }
            }
            ranges.extend(
                (!leaps.is_empty())
                    .then(|| Range::Leaps(Table::new(&self.leap_table(&leaps), self.layout.words).into())),
            );
            ranges.extend(
                (!slides.is_empty())
                    .then(|| Range::Slides(self.rays(slides), self.layout.layers[layer].occupied)),
            );
            for range in ranges {
                let index = reaches.iter().position(|reach| reach.0 == range).unwrap_or(reaches.len());
                if index == reaches.len() {
                    reaches.push((range, [Set::EMPTY, Set::EMPTY]));
                }
                let ends = &mut reaches[index].1[usize::from(captures)];
                *ends = self.sets.or([ends.clone(), landing.clone()]);
            }
        }
        let reach = |(range, [quiet, taking]): (Range, [Set; 2])| PieceRange {
            range,
            quiet: self.filter(&quiet),
            taking: self.filter(&taking),
        };
        reaches.into_iter().map(reach).collect()
    }
}

fn switch_of(line: &[Stage]) -> Option<&Cond> {
    match line.first() {
        Some(Stage::If(switch)) if switch.is_switch() => Some(switch),
        _ => None,
    }
}

/// Lines without the switch that each begins with; those that begin with none come first.
fn by_switch(lines: &[Line]) -> Vec<(Cond, Vec<Line>)> {
    let mut groups = vec![(Cond::Constant(true), Vec::new())];
    for line in lines {
        let (switch, rest) = match switch_of(line) {
            Some(switch) => (switch.clone(), &line[1..]),
            None => (Cond::Constant(true), &line[..]),
        };
        match groups.iter_mut().find(|group| group.0 == switch) {
            Some(group) => group.1.push(rest.to_vec()),
            None => groups.push((switch, vec![rest.to_vec()])),
        }
    }
    groups
}

/// The first test of a condition as a filter, where it is that of a bit, as holding a card is.
fn key(condition: &Cond) -> SquareFilter {
    let bits = |bits| SquareFilter::new(SquareSet::of_word(bits));
    match condition {
        Cond::Constant(false) => bits(0),
        Cond::Bit(plane, wanted) => bits(*wanted).and(&Set::Plane(*plane), 0),
        Cond::And(parts) => key(&parts[0]),
        _ => bits(1),
    }
}
