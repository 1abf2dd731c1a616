//! Picks the fastest way to find a family's moves, from the shape of its paths.

use super::algebra::{all, any};
use super::leg::grouped;
use super::value::{Scope, Value};
use super::{Attempt, Compiler, line, size::Size};
use crate::board::{Bits, SquareSet};
use crate::engine::compiled::code::{Cond, Set};
use crate::engine::compiled::judging::Judging;
use crate::engine::compiled::layout::Plane;
use crate::engine::compiled::plan::{FamilyPlan, Generator, Line, Node, SetwiseStep, Stage};
use crate::engine::compiled::square_filter::{Side, SquareFilter};
use crate::rules::{DESTINATION, FROM, FamilyId, ORIGIN, PIECE, PlayerId, Ruled, SetOperator, Sort};

/// With its lines, by the switch that opens them.
pub type CompiledFamily = (FamilyPlan, Vec<(Cond, Vec<Line>)>);

impl Compiler<'_> {
    /// A condition that only asks where the piece is, or what it bears, becomes a test of squares.
    fn with_tests_as_sets(&self, line: Line, sort: Sort) -> Line {
        let is_switched = switch_of(&line).is_some();
        let mut stages = Line::new();
        for stage in line {
            let Stage::If(condition) = &stage else {
                stages.push(stage);
                continue;
            };
            match [ORIGIN, DESTINATION].map(|square| self.sets.where_holds(condition, square)) {
                [Some(starts), _] => {
                    stages.insert(is_switched.into(), Stage::On(self.if_under(&starts, sort)))
                }
                [_, Some(here)] => stages.push(Stage::On(here)),
                _ => stages.push(stage),
            }
        }
        stages
    }

    /// Gives `None` if asked from within the family's own paths.
    pub(super) fn family(&mut self, mover: PlayerId, id: FamilyId) -> Attempt<Option<&CompiledFamily>> {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.families.entry((mover, id)) {
            entry.insert(None);
            let mut compiled = self.routine(|this| this.compile_family(mover, id))?;
            compiled.0.starters = starters(&compiled.0, &self.layout.marks);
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
            planes: sort.map(|sort| self.layout.sorts[sort].clone()).unwrap_or_default(),
            merges_routes: family.merges_routes,
            movers: SquareFilter::new(SquareSet::EMPTY),
            starters: SquareFilter::new(SquareSet::EMPTY),
            prey: SquareFilter::new(SquareSet::EMPTY),
            generator: Generator::NoPiece(Cond::Constant(false)),
            tests_heading: graph.iter().any(|node| matches!(node, Node::Stage(Stage::Heading(_), _))),
            graph,
            effects: self.effects(if lines.is_empty() { &[] } else { &family.effects }, &scope(rule))?,
            captures_on_the_way: false,
            judging: Judging::default(),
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
        let prey = self.prey(sort, mover)?;
        // Lines behind a switch are walked, and get no copy of the prey.
        let usual_lines = lines.iter().filter(|line| switch_of(line).is_none()).count();
        self.afford(lines.size() + prey.pieces.size() * usual_lines + rules.board.area() / 2, rule)?;
        (plan.movers, plan.prey) = (self.filter(&self.on_layer(&movers, layer)), self.filter(&prey.pieces));

        let (is_hindered, step_ban) = self.step_ban(sort, mover)?;
        plan.step_ban = (step_ban != Cond::Constant(false)).then(|| [is_hindered.clone(), step_ban]);

        let lines: Vec<_> = lines.into_iter().map(|line| self.with_tests_as_sets(line, sort)).collect();
        let groups = by_switch(&lines);
        plan.captures_on_the_way = family.captures() && lines.iter().any(|line| self.leg(line).is_none());
        let usual = &groups[0].1;
        plan.generator = match &usual.iter().map(|line| self.leg(line)).collect::<Option<Vec<_>>>() {
            Some(legs) => self.generator_of_legs(legs, &prey, layer),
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
        Ok((plan, groups))
    }
}

/// Rare moves, such as those to a marked square, are ruled out before anything else is worked out for them.
fn starters(plan: &FamilyPlan, marks: &std::ops::Range<Plane>) -> SquareFilter {
    let movers = plan.movers.clone();
    let marked = |step: &SetwiseStep| {
        let is_mark = |side: &&Side| side.flip == 0 && marks.contains(&usize::from(side.plane));
        step.ends.open.sides.iter().find(is_mark).map(|&side| (side, -step.distance))
    };
    match &plan.generator {
        Generator::Apart(ranges) if ranges.len() == 1 => movers.and_filter(&ranges[0].starts),
        Generator::Setwise(steps) => match steps.iter().map(marked).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[only]) => movers.and_either([only; 2]),
            Some(&[one, other]) => movers.and_either([one, other]),
            _ => movers,
        },
        _ => movers,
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
        grouped(&mut groups, switch).push(rest.to_vec());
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
