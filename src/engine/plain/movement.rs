//! The meaning of paths: where a piece can go, and what it attacks.

use smallvec::SmallVec;
use std::collections::BTreeSet;

use super::description::Description;
use super::value::{Scope, Value, View};
use super::{Outcome, Run, halt};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::action::{Action, Waypoint};
use crate::engine::fault::{FaultKind, LONGEST_ROUTE, MOST_WAYS, Runaway};
use crate::engine::position::Setup;
use crate::rules::{
    BoardId, ClassId, Expr, FROM, FamilyId, Heading, KindId, Path, PlayerId, RuleId, Ruled, Rules,
    SetOperator, Sort, StepBan,
};

/// One way along a path, so far.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Walker {
    pub here: Square,
    pub heading: Option<Vector>,
    pub captured: SquareSet,
    route: SmallVec<[Waypoint; 8]>,
}

/// What stays the same along a path. The position is the one before the move.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub setup: &'a Setup,
    pub mover: PlayerId,
    pub sort: Sort,
    pub origin: Square,
    pub rule: RuleId,
    /// The pieces that may not be captured.
    pub spared: &'a Description,
    pub step_bans: &'a [&'a Ruled<StepBan>],
    /// A square on which `capture` succeeds whatever stands there.
    pub imagined: Option<Square>,
}

impl Walker {
    pub fn at(origin: Square) -> Self {
        Self { here: origin, heading: None, captured: SquareSet::EMPTY, route: SmallVec::new() }
    }

    pub fn into_action(self, family: FamilyId, origin: Square) -> Action {
        let Self { here: destination, captured, route, .. } = self;
        Action {
            board: BoardId::FIRST,
            family,
            origin,
            destination,
            captured,
            route: Waypoint::landings(&route).collect(),
            incidents: Waypoint::incidents(&route).collect(),
            choices: SmallVec::new(),
        }
    }
}

impl<'a> Walk<'a> {
    pub fn view(self, here: Square) -> View<'a> {
        Scope::new(self.mover, self.rule).on_the_way(self.origin, here, self.sort).on(self.setup)
    }

    /// The view of a path's own tests, in which the piece is what it has become.
    pub fn view_of(self, rules: &Rules, walker: &Walker) -> View<'a> {
        let sort = Waypoint::kind(&walker.route).map_or(self.sort, |kind| rules.sort(kind, self.mover));
        Self { sort, ..self }.view(walker.here)
    }

    /// Does `work` in the view that a rule's `never step` has of one step.
    pub fn about_step<T>(self, rule: RuleId, from: Square, to: Square, work: impl FnOnce(View) -> T) -> T {
        let from = Value::Squares(SquareSet::single(from));
        work(Self { rule, ..self }.view(to).with(&mut None, FROM, &from))
    }
}

impl<'r> Run<'r> {
    pub(super) fn step_bans(&mut self, setup: &Setup, player: PlayerId) -> Outcome<Vec<&'r Ruled<StepBan>>> {
        let mut live = Vec::new();
        for step_ban in self.step_bans {
            live.extend(
                self.truth(&step_ban.it.guard, View::new(setup, player, step_ban.rule))?.then_some(step_ban),
            );
        }
        Ok(live)
    }

    fn is_hindered(&mut self, from: Square, to: Square, walk: Walk) -> Outcome<bool> {
        for Ruled { rule, it } in walk.step_bans {
            if walk.about_step(*rule, from, to, |view| self.truth(&it.test, view))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The pieces that some `never` clause covers, for a player about to move.
    pub(super) fn covered(
        &mut self,
        clauses: &[Ruled<Expr>],
        setup: &Setup,
        player: PlayerId,
    ) -> Outcome<Description> {
        clauses.iter().try_fold(Description::Sorts(0), |all, Ruled { rule, it }| {
            Ok(all.combine(SetOperator::Or, &self.description(it, View::new(setup, player, *rule))?))
        })
    }

    /// Actions without their choices, each with the rule that allows it. `never` clauses apply only
    /// if `restricted`.
    pub(super) fn movements(
        &mut self,
        setup: &Setup,
        player: PlayerId,
        class: Option<ClassId>,
        restricted: bool,
    ) -> Outcome<Vec<Ruled<Action>>> {
        let rules = self.rules;
        let stuck = self.covered(if restricted { &rules.never_moved } else { &[] }, setup, player)?;
        let spared = &self.covered(if restricted { &rules.never_captured } else { &[] }, setup, player)?;
        let step_bans = &if restricted { self.step_bans(setup, player)? } else { Vec::new() };
        let mut found = Vec::new();
        for (id, family) in
            rules.families.iter_enumerated().filter(|(_, family)| class.is_none() || family.class == class)
        {
            // An action that moves no piece has a path of one test, which is walked from nowhere.
            let mut movers = match family.kind {
                Some(kind) if family.is_drop => {
                    let (sort, layer) = (rules.sort(kind, player), rules.kinds[kind].layer);
                    let is_open =
                        |&square: &Square| setup.pockets[sort] > 0 && setup.at(layer, square).is_none();
                    rules.board.squares.squares().filter(is_open).map(|square| (sort, square)).collect()
                }
                Some(kind) => {
                    let own = Description::Sorts(1 << rules.sort(kind, player).index());
                    self.matches(&own.combine(SetOperator::Except, &stuck), setup)
                }
                None => vec![(rules.sort(KindId::FIRST, player), 0)],
            };
            movers.retain(|&(_, origin)| restricted || self.origins.has(origin));
            for ((sort, origin), path) in
                movers.into_iter().flat_map(|mover| family.paths.iter().map(move |path| (mover, path)))
            {
                let walk = Walk {
                    setup,
                    mover: player,
                    sort,
                    origin,
                    rule: path.rule,
                    spared,
                    step_bans,
                    imagined: None,
                };
                let (earlier_ways, earlier_moves) = (self.ways.walked.len(), found.len());
                for walker in self.walk_from_origin(&path.it, walk)? {
                    found.push(Ruled { rule: path.rule, it: walker.into_action(id, origin) });
                }
                self.ways.credit(earlier_ways, &found[earlier_moves..]);
            }
        }
        found.sort_by(|one, other| one.it.cmp(&other.it));
        found.dedup_by(|one, other| one.it == other.it);
        // Unrestricted, every route is kept: people may type any of them.
        found.dedup_by(|later, kept| {
            let is_twin =
                restricted && rules.families[kept.it.family].merges_routes && later.it.has_ends_of(&kept.it);
            if is_twin
                && rules
                    .board
                    .is_written_before(later.it.route.iter().copied(), kept.it.route.iter().copied())
            {
                std::mem::swap(later, kept);
            }
            is_twin
        });
        Ok(found)
    }

    /// The first attacker that is found, where it stands, and what it attacks. `never` clauses apply only if `restricted`.
    pub(super) fn attacks(
        &mut self,
        setup: &Setup,
        attackers: &Description,
        targets: SquareSet,
        restricted: bool,
    ) -> Outcome<Option<(Sort, Square, Square)>> {
        let rules = self.rules;
        let attackers = self.matches(attackers, setup).into_iter().filter(|_| targets.any());
        for ((sort, origin), owner) in
            attackers.flat_map(|it| rules.movers_of(it.0).map(move |owner| (it, owner)))
        {
            if restricted && self.covered(&rules.never_moved, setup, owner)?.fits(sort, origin) {
                continue;
            }
            let spared = &self.covered(&rules.never_captured, setup, owner)?;
            let step_bans = &if restricted { self.step_bans(setup, owner)? } else { Vec::new() };
            let families = rules.families.iter().filter(|family| family.kind == Some(rules.kind_of(sort)));
            for path in families.flat_map(|family| &family.paths).filter(|path| path.it.captures()) {
                for target in targets.squares() {
                    let walk = Walk {
                        setup,
                        mover: owner,
                        sort,
                        origin,
                        rule: path.rule,
                        spared,
                        step_bans,
                        imagined: Some(target),
                    };
                    if self.walk_from_origin(&path.it, walk)?.iter().any(|walker| walker.captured.has(target))
                    {
                        return Ok(Some((sort, origin, target)));
                    }
                }
            }
        }
        Ok(None)
    }

    fn walk_from_origin(&mut self, path: &Path, walk: Walk) -> Outcome<Vec<Walker>> {
        self.walk(path, vec![Walker::at(walk.origin)], walk)
    }

    fn walk(&mut self, path: &Path, mut walkers: Vec<Walker>, walk: Walk) -> Outcome<Vec<Walker>> {
        let mut onward = Vec::new();
        match path {
            _ if walkers.is_empty() => {}
            Path::Sequence(paths) => {
                for path in paths {
                    walkers = self.walk(path, walkers, walk)?;
                    // Ways that meet again would otherwise multiply.
                    if walkers.len() > self.rules.board.area() {
                        walkers.sort();
                        walkers.dedup();
                    }
                }
                onward = walkers;
            }
            Path::Either(paths) => {
                for path in paths {
                    onward.extend(self.walk(path, walkers.clone(), walk)?);
                    if onward.len() > MOST_WAYS {
                        return halt(walk.rule, FaultKind::Runaway(Runaway::Ways));
                    }
                }
            }
            Path::Repeat { body, rounds, .. } => {
                let mut waiting = if rounds.may_be_none { walkers } else { self.walk(body, walkers, walk)? };
                let mut seen = BTreeSet::new();
                while let Some(walker) = waiting.pop() {
                    self.fuel.charge(64);
                    if seen.insert(walker.clone()) {
                        let further = self.walk(body, vec![walker.clone()], walk)?;
                        if further.is_empty() || !rounds.is_exhaustive {
                            onward.push(walker);
                        }
                        waiting.extend(further);
                    }
                    if seen.len() > MOST_WAYS {
                        return halt(walk.rule, FaultKind::Runaway(Runaway::Ways));
                    }
                }
            }
            _ => walkers.into_iter().try_for_each(|walker| self.advance(path, walker, walk, &mut onward))?,
        }
        Ok(onward)
    }

    pub(super) fn headings(
        &mut self,
        heading: &Heading,
        walker: &Walker,
        view: View,
    ) -> Outcome<Vec<Vector>> {
        match heading {
            Heading::Among(directions) => self.directions(directions, view),
            Heading::Onward(veer, _) => Ok(veer.from(walker.heading, self.rules.board.tiling)),
        }
    }

    /// Takes one walker through one step or test.
    pub(super) fn advance(
        &mut self,
        stage: &Path,
        mut walker: Walker,
        walk: Walk,
        onward: &mut Vec<Walker>,
    ) -> Outcome<()> {
        self.spend_step(walk.rule)?;
        self.fuel.charge(walker.route.len());
        if onward.len() > MOST_WAYS {
            return halt(walk.rule, FaultKind::Runaway(Runaway::Ways));
        }
        let (rules, here) = (self.rules, walker.here);
        let view = walk.view_of(rules, &walker);
        let passes = match stage {
            Path::Step { heading, through } => {
                for vector in self.headings(heading, &walker, view)? {
                    let mut last = here;
                    for square in rules.board.ray(here, vector) {
                        if self.is_hindered(std::mem::replace(&mut last, square), square, walk)? {
                            break;
                        }
                        self.fuel.charge(8 + walker.route.len());
                        onward.push(Walker { here: square, heading: Some(vector), ..walker.clone() });
                        if !through
                            .as_ref()
                            .map_or(Ok(false), |through| self.contains(through, square, view))?
                        {
                            break;
                        }
                    }
                }
                false
            }
            Path::On(squares) => self.contains(squares, here, view)?,
            Path::If(condition) => self.truth(condition, view)?,
            Path::Probe(site) => {
                if self.hits.is_some() && self.hypotheses == 0 && walk.imagined.is_none() {
                    self.ways.walked.push(*site);
                }
                true
            }
            Path::Capture => {
                let (layer, mut is_new) = (rules.layer_of(walk.sort), !walker.captured.has(here));
                let depth = Waypoint::captures_on(&walker.route, here);
                let victim = walk.setup.at(layer, here).and_then(|piece| piece.column().nth(depth));
                let is_prey = |victim: Sort| {
                    rules.prey_sorts(walk.sort, walk.mover).has(victim.index() as Square)
                        && (depth > 0 || !walk.spared.fits(victim, here))
                };
                if rules.tower_height(layer).is_some() {
                    walker.route.push(Waypoint::Captures(here));
                    is_new = true;
                }
                walker.captured = walker.captured | SquareSet::single(here);
                is_new && (walk.imagined == Some(here) && depth == 0 || victim.is_some_and(is_prey))
            }
            _ if walker.route.len() >= LONGEST_ROUTE => {
                return halt(walk.rule, FaultKind::Runaway(Runaway::Route));
            }
            _ => {
                walker.route.push(match stage {
                    Path::Imprison => Waypoint::Imprisons,
                    Path::Become(kind) => Waypoint::Becomes(kind.index() as u8),
                    _ => Waypoint::Lands(here),
                });
                true
            }
        };
        if passes {
            onward.push(walker);
        }
        Ok(())
    }
}
