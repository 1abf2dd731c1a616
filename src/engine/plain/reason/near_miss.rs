//! Walks paths as if a few of their tests could be failed, to find the test that keeps a piece from a square.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::super::movement::{Walk, Walker};
use super::super::value::{Candidate, Description, View};
use super::super::{Outcome, Plain, Run};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::fact::{Bar, Fact, Placed, Quantity};
use crate::engine::fault::MOST_WAYS;
use crate::engine::{Action, Setup};
use crate::rules::{Expr, Path, RuleId, Ruled, StepBan};

/// A way that fails more tests than these is not the one that a player had in mind.
const MOST_FAILURES: usize = 4;
/// Of ways that come equally near, such as those of a piece that needs something to hop over.
const MOST_TOLD: usize = 16;

/// The move that some text asks for.
pub struct Sought<'a> {
    /// The pieces that it may mean; for a drop, on the square where they would be put.
    pub pieces: &'a [Placed],
    pub is_drop: bool,
    pub fits: &'a dyn Fn(&Action) -> bool,
    /// The test of the `read` that it is written by.
    pub reading: Option<Ruled<&'a Expr>>,
    pub captures: bool,
}

pub struct NearMiss {
    pub action: Action,
    /// The rule that would have given it.
    pub rule: RuleId,
    /// What it fails on; only the nearest have theirs.
    pub failures: Vec<Fact>,
}

#[derive(Clone, Copy)]
enum Failure<'r> {
    Square(&'r Expr),
    Test(&'r Expr),
    Capture,
    /// With the square that the step leaves.
    Step(&'r Ruled<StepBan>, Square),
}

#[derive(Clone)]
struct Attempt<'r> {
    walker: Walker,
    failures: Vec<(Failure<'r>, Square)>,
    /// The tests that it has failed, and the parts of those that it has passed.
    failed: usize,
    passed: usize,
}

#[derive(Clone, Copy)]
struct Leeway<'a, 'r> {
    walk: Walk<'a>,
    /// If there are any, only these may be failed.
    step_bans: &'a [&'r Ruled<StepBan>],
    most_failures: usize,
}

impl Attempt<'_> {
    fn from(origin: Square) -> Self {
        Self { walker: Walker::at(origin), failures: Vec::new(), failed: 0, passed: 0 }
    }
}

impl Plain {
    /// The nearest is first. A search that meets a limit finds none.
    pub fn near_misses(&self, setup: &Setup, sought: &Sought) -> Vec<NearMiss> {
        self.run(setup, |run| run.near_misses(setup, sought)).unwrap_or_default()
    }
}

impl<'r> Run<'r> {
    fn near_misses(&mut self, setup: &Setup, sought: &Sought) -> Outcome<Vec<NearMiss>> {
        let (rules, spared, mut found) = (self.rules, &Description::Sorts(0), Vec::new());
        for &(sort, origin) in sought.pieces {
            let families = rules.families.iter_enumerated();
            let families = families
                .filter(|it| (it.1.kind, it.1.is_drop) == (Some(rules.kind_of(sort)), sought.is_drop));
            for (family, path) in
                families.flat_map(|(id, family)| family.paths.iter().map(move |path| (id, path)))
            {
                let walk = Walk {
                    setup,
                    mover: setup.actor,
                    sort,
                    origin,
                    rule: path.rule,
                    spared,
                    step_bans: &[],
                    imagined: None,
                };
                let leeway = Leeway { walk, step_bans: &[], most_failures: MOST_FAILURES };
                for attempt in self.attempts(&path.it, vec![Attempt::from(origin)], leeway)? {
                    let action = attempt.walker.clone().into_action(family, origin);
                    if (sought.fits)(&action) && self.is_read_so(setup, &action, &attempt, sought)? {
                        found.push((action, attempt, walk));
                    }
                }
            }
        }
        let distance = |(action, attempt, _): &(Action, Attempt, Walk)| {
            (
                sought.captures && !action.captured.any() && attempt.passed == 0,
                attempt.failed,
                std::cmp::Reverse(attempt.passed),
            )
        };
        found.sort_by_key(distance);
        let mut misses = Vec::new();
        for (index, miss @ (action, attempt, walk)) in found.iter().enumerate() {
            let is_nearest = index < MOST_TOLD && distance(miss) == distance(&found[0]);
            let failures =
                if is_nearest { self.failures(attempt, *walk, sought.is_drop)? } else { Vec::new() };
            misses.push(NearMiss { action: action.clone(), rule: walk.rule, failures });
        }
        Ok(misses)
    }

    /// The move cannot be made, so the test is asked of one that changes nothing, with its way cleared.
    fn is_read_so(
        &mut self,
        setup: &Setup,
        action: &Action,
        attempt: &Attempt,
        sought: &Sought,
    ) -> Outcome<bool> {
        let Some(Ruled { rule, it: test }) = sought.reading else { return Ok(true) };
        let mut cleared = setup.clone();
        for &(_, square) in attempt.failures.iter().filter(|failure| failure.1 != action.origin) {
            self.rules.layers.indices().for_each(|layer| *cleared.cell(layer, square) = None);
        }
        let setup = &cleared;
        let chosen = Rc::new(Candidate::idle(action.clone(), rule, setup));
        Self::about_move(&chosen, View::new(setup, setup.actor, rule), |view| self.truth(test, view))
    }

    fn failures(&mut self, attempt: &Attempt, walk: Walk, is_drop: bool) -> Outcome<Vec<Fact>> {
        let (rules, layer) = (self.rules, self.rules.layer_of(walk.sort));
        if is_drop && walk.setup.pockets[walk.sort] == 0 {
            return Ok(vec![Fact::Amount(Quantity::Pocket(walk.sort), 0, None)]);
        } else if let Some(piece) = walk.setup.at(layer, walk.origin).filter(|_| is_drop) {
            return Ok(vec![Fact::InTheWay((piece.sort(), walk.origin))]);
        }
        // A test may fail only for the pieces that are in the way, and then they say it all.
        let (mut facts, mut cleared) = (Vec::new(), walk.setup.clone());
        let (squares, tests): (Vec<_>, Vec<_>) =
            attempt.failures.iter().partition(|failure| !matches!(failure.0, Failure::Test(_)));
        for &(failure, here) in squares.into_iter().chain(tests) {
            let scope = walk.view(here).scope;
            let fact = match failure {
                Failure::Square(squares) => self.refused_square(squares, here, scope.on(walk.setup))?,
                Failure::Test(test) if self.truth(test, scope.on(&cleared))? => continue,
                Failure::Test(test) => match self.known(test, false, scope.on(&cleared))? {
                    // They say more than any wording of the whole test can.
                    fact if !fact.blockers().is_empty() => {
                        Fact::All(fact.blockers().into_iter().map(Fact::InTheWay).collect())
                    }
                    fact => fact,
                },
                Failure::Capture => match walk.setup.at(layer, here).filter(|_| here != walk.origin) {
                    Some(piece) => Fact::OwnPiece((piece.sort(), here)),
                    None => Fact::NoPrey(layer, here),
                },
                Failure::Step(ban, from) => {
                    let because =
                        walk.about_step(ban.rule, from, here, |view| self.known(&ban.it.test, true, view))?;
                    let (piece, from) = ((walk.sort, walk.origin), Bar::Stepping(from, here));
                    Fact::Barred { rule: ban.rule, piece, from, because: because.into() }
                }
            };
            for (sort, square) in fact.blockers() {
                *cleared.cell(rules.layer_of(sort), square) = None;
            }
            facts.push(fact);
        }
        Ok(facts)
    }

    /// The step of a move that a rule's `never step` forbids.
    pub(super) fn bar_on_way(
        &mut self,
        setup: &Setup,
        action: &Action,
        rule: RuleId,
    ) -> Outcome<Option<Fact>> {
        let (rules, family) = (self.rules, &self.rules.families[action.family]);
        let Some(kind) = family.kind else { return Ok(None) };
        let is_it = |walker: &Walker| {
            let way = walker.clone().into_action(action.family, action.origin);
            (way.destination, way.captured, &way.route)
                == (action.destination, action.captured, &action.route)
        };
        let paths: Vec<_> = family.paths.iter().collect();
        let bars =
            self.barred_steps(setup, (rules.sort(kind, setup.actor), action.origin), &paths, None, &is_it)?;
        Ok(bars.into_iter().find(|bar| bar.barring_rule() == Some(rule)))
    }

    /// The step that keeps a piece from attacking a square.
    pub(super) fn bar_on_attack(
        &mut self,
        setup: &Setup,
        piece: Placed,
        target: Square,
    ) -> Outcome<Option<Fact>> {
        let rules = self.rules;
        let families = rules.families.iter().filter(|family| family.kind == Some(rules.kind_of(piece.0)));
        let paths: Vec<_> = families.flat_map(|family| &family.paths).collect();
        let bars =
            self.barred_steps(setup, piece, &paths, Some(target), &|walker| walker.captured.has(target))?;
        Ok(bars.into_iter().next())
    }

    /// The first step that each rule forbids, on each of the ways that are wanted.
    fn barred_steps(
        &mut self,
        setup: &Setup,
        (sort, origin): Placed,
        paths: &[&'r Ruled<Path>],
        imagined: Option<Square>,
        is_wanted: &dyn Fn(&Walker) -> bool,
    ) -> Outcome<Vec<Fact>> {
        let mover = self.rules.owner(sort).unwrap_or(setup.actor);
        let (step_bans, spared) = (&self.step_bans(setup, mover)?, &Description::Sorts(0));
        let mut bars = Vec::new();
        for path in paths.iter().filter(|_| !step_bans.is_empty()) {
            let walk = Walk { setup, mover, sort, origin, rule: path.rule, spared, step_bans: &[], imagined };
            let leeway = Leeway { walk, step_bans, most_failures: 0 };
            let mut attempts = self.attempts(&path.it, vec![Attempt::from(origin)], leeway)?;
            attempts.retain(|attempt| is_wanted(&attempt.walker));
            for attempt in attempts.iter().take(MOST_TOLD) {
                bars.extend(self.failures(attempt, walk, false)?);
            }
        }
        Ok(bars)
    }

    fn attempts(
        &mut self,
        path: &'r Path,
        attempts: Vec<Attempt<'r>>,
        leeway: Leeway<'_, 'r>,
    ) -> Outcome<Vec<Attempt<'r>>> {
        let mut onward = Vec::new();
        match path {
            Path::Sequence(paths) => {
                return paths
                    .iter()
                    .try_fold(attempts, |attempts, path| self.attempts(path, attempts, leeway));
            }
            Path::Either(paths) => {
                for path in paths {
                    onward.extend(self.attempts(path, attempts.clone(), leeway)?);
                }
            }
            Path::Repeat { body, rounds, .. } => {
                for start in attempts {
                    onward.extend(rounds.may_be_none.then(|| start.clone()));
                    let (before, mut least) = (start.failed, BTreeMap::new());
                    let mut waiting = std::collections::VecDeque::from([start]);
                    while let Some(attempt) = waiting.pop_front().filter(|_| onward.len() < MOST_WAYS) {
                        // A chain that goes wrong in two of its links is far-fetched.
                        let most_failures =
                            if attempt.failed > before { attempt.failed } else { leeway.most_failures };
                        for next in self.attempts(body, vec![attempt], Leeway { most_failures, ..leeway })? {
                            let known = least.entry(next.walker.clone()).or_insert(usize::MAX);
                            if next.failed < *known {
                                *known = next.failed;
                                waiting.push_back(next.clone());
                                onward.push(next);
                            }
                        }
                    }
                }
            }
            stage => attempts
                .into_iter()
                .try_for_each(|attempt| self.attempt(stage, attempt, leeway, &mut onward))?,
        }
        onward.retain(|attempt| attempt.failed <= leeway.most_failures);
        if onward.len() > MOST_WAYS {
            onward.sort_by_key(|attempt| attempt.failed);
            onward.truncate(MOST_WAYS);
        }
        Ok(onward)
    }

    /// Takes one attempt through one step or test.
    fn attempt(
        &mut self,
        stage: &'r Path,
        mut attempt: Attempt<'r>,
        leeway: Leeway<'_, 'r>,
        onward: &mut Vec<Attempt<'r>>,
    ) -> Outcome<()> {
        let (walk, here) = (leeway.walk, attempt.walker.here);
        let view = walk.view_of(self.rules, &attempt.walker);
        if let Path::Step { heading, through } = stage {
            for vector in self.headings(heading, &attempt.walker, view)? {
                let (mut sliding, failed) = (attempt.clone(), attempt.failed);
                for square in self.rules.board.ray(here, vector) {
                    self.spend_step(walk.rule)?;
                    let from = std::mem::replace(&mut sliding.walker.here, square);
                    sliding.walker.heading = Some(vector);
                    for &ban in leeway.step_bans {
                        let is_new = !sliding
                            .failures
                            .iter()
                            .any(|it| matches!(it.0, Failure::Step(known, _) if known.rule == ban.rule));
                        if is_new
                            && walk
                                .about_step(ban.rule, from, square, |view| self.truth(&ban.it.test, view))?
                        {
                            sliding.failures.push((Failure::Step(ban, from), square));
                        }
                    }
                    onward.push(sliding.clone());
                    let Some(through) = through else { break };
                    if !self.contains(through, square, view)? {
                        // However many pieces block one slide, it is one test that fails.
                        sliding.failed = failed + 1;
                        sliding.failures.push((Failure::Square(through), square));
                    }
                }
            }
            return Ok(());
        }
        let mut passed = Vec::new();
        self.advance(stage, attempt.walker.clone(), walk, &mut passed)?;
        match (passed.pop(), stage) {
            (Some(walker), _) => attempt.walker = walker,
            (_, Path::On(squares)) => {
                for factor in squares.factors() {
                    if self.contains(factor, here, view)? {
                        attempt.passed += 1;
                    } else {
                        attempt.failed += 1;
                        attempt.failures.push((Failure::Square(factor), here));
                    }
                }
            }
            (_, Path::If(test)) if !test.is_switch() => {
                attempt.failed += 1;
                attempt.failures.push((Failure::Test(test), here));
            }
            (_, Path::Capture) if !attempt.walker.captured.has(here) => {
                attempt.failed += 1;
                attempt.walker.captured = attempt.walker.captured | SquareSet::single(here);
                attempt.failures.push((Failure::Capture, here));
            }
            _ => return Ok(()),
        }
        onward.push(attempt);
        Ok(())
    }
}
