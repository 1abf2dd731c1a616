//! Follows paths one at a time, for those that capture or land on the way.

use smallvec::SmallVec;
use std::collections::BTreeSet;

use super::batch::{Batch, Source};
use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Shift, Square, Vector};
use crate::engine::action::Waypoint;
use crate::engine::compiled::plan::{FamilyPlan, Node, NodeId, Stage};
use crate::engine::fault::{FaultKind, LONGEST_ROUTE, MOST_MOVES, MOST_WAYS, Runaway};
use crate::rules::{DESTINATION, FROM, FamilyId, ORIGIN, PlayerId};

/// The units of fuel for keeping a way in a sorted list.
const KEEPING: usize = 64;
/// The units of fuel for each square of a slide.
const SLID_SQUARE: u64 = 2;

type Route = SmallVec<[Waypoint; 8]>;
/// A square, and the last step if the path tests it.
type Spot = (Square, Vector);

#[derive(Default)]
struct Progress {
    /// How often the round's end has been reached, by which a round sees whether another followed it.
    arrivals: u64,
    /// The number of the pass through it that is under way.
    pass: u32,
}

struct Walk<'a, B, const N: usize> {
    family: &'a FamilyPlan,
    at: At<'a, B, N>,
    prey: B,
    route: Route,
    heading: Vector,
    rounds: SmallVec<[(NodeId, Progress); 2]>,
    passes: u32,
    /// With the pass of the exhaustive rounds outside, since each pass must find out for itself whether it gets through.
    seen: BTreeSet<(NodeId, u32, Spot, B, Route)>,
    /// Where each way ends, what it captures, and where it lands.
    ends: SmallVec<[(Square, B, Route); 2]>,
    /// In a test of attack, the square in question. Only a way that captures there is kept.
    target: Option<Square>,
}

impl<'a, B: Bits, const N: usize> Walk<'a, B, N> {
    fn new(family: &'a FamilyPlan, prey: B, at: At<'a, B, N>) -> Self {
        Self {
            family,
            at,
            prey,
            route: Route::new(),
            heading: Vector(0, 0),
            rounds: SmallVec::new(),
            passes: 0,
            seen: BTreeSet::new(),
            ends: SmallVec::new(),
            target: None,
        }
    }

    fn progress(&mut self, round: NodeId) -> &mut Progress {
        let index = self.rounds.iter().position(|(known, _)| *known == round).unwrap_or_else(|| {
            self.rounds.push((round, Progress::default()));
            self.rounds.len() - 1
        });
        &mut self.rounds[index].1
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    pub fn push_chains(&mut self, family: &FamilyPlan, origin: Square, prey: B, at: At<B, N>) {
        let mut walk = Walk::new(family, prey, at);
        self.walk_from(origin, &mut walk);
        if walk.ends.len() > 1 {
            walk.ends.sort_unstable_by(|one, other| {
                ((one.0, one.1).cmp(&(other.0, other.1)))
                    .then_with(|| Waypoint::incidents(&one.2).cmp(Waypoint::incidents(&other.2)))
                    .then_with(|| Waypoint::landings(&one.2).cmp(Waypoint::landings(&other.2)))
            });
            walk.ends.dedup_by(|later, kept| {
                let is_alike = (later.0, later.1) == (kept.0, kept.1)
                    && Waypoint::incidents(&later.2).eq(Waypoint::incidents(&kept.2));
                let is_twin = is_alike
                    && (family.merges_routes || Waypoint::landings(&later.2).eq(Waypoint::landings(&kept.2)));
                if is_twin
                    && self
                        .rules
                        .board
                        .is_written_before(Waypoint::landings(&later.2), Waypoint::landings(&kept.2))
                {
                    std::mem::swap(later, kept);
                }
                is_twin
            });
        }
        for (destination, taken, route) in &walk.ends {
            let first = self.routes.len() as u32;
            self.routes.extend_from_slice(route);
            let source = Source::Chain(origin, (first, self.routes.len() as u32));
            self.batches.push(Batch {
                family: family.id,
                source,
                destinations: B::single(*destination),
                taken: *taken,
            });
        }
    }

    /// Whether one of `attackers` could capture on `target`, if an enemy stood there.
    pub fn walks_to(
        &mut self,
        state: &State<B, N>,
        player: PlayerId,
        family: FamilyId,
        attackers: B,
        target: Square,
    ) -> bool {
        let (family, at) = (&self.plan.players[player].families[family], At::new(state));
        self.framed(|machine| {
            (attackers & machine.filtered(&family.movers, state)).squares().any(|origin| {
                let prey = machine.filtered(&family.prey, state) | B::single(target);
                let mut walk = Walk { target: Some(target), ..Walk::new(family, prey, at) };
                machine.walk_from(origin, &mut walk);
                !walk.ends.is_empty()
            })
        })
    }

    fn walk_from(&mut self, origin: Square, walk: &mut Walk<B, N>) {
        if self.spend_step(walk.family.rule) {
            self.write(ORIGIN, B::single(origin));
            self.walk(walk.family.graph.len() - 1, B::single(origin), B::EMPTY, walk);
        }
    }

    fn walk(&mut self, node: NodeId, here: B, taken: B, walk: &mut Walk<B, N>) {
        let (landed, heading) = (walk.route.len(), walk.heading);
        self.follow(node, here, taken, walk);
        walk.heading = heading;
        walk.route.truncate(landed);
    }

    fn follow(&mut self, mut node: NodeId, mut here: B, mut taken: B, walk: &mut Walk<B, N>) {
        let (family, at) = (walk.family, walk.at);
        while here.any() {
            self.fuel.charge(2);
            let stage = match &family.graph[node] {
                Node::Stage(stage, next) => {
                    node = *next;
                    stage
                }
                Node::Accept if walk.target.is_some_and(|target| !taken.has(target)) => return,
                Node::Accept if walk.ends.len() > MOST_MOVES => {
                    return self.fail(family.rule, FaultKind::Runaway(Runaway::Moves));
                }
                Node::Accept => {
                    self.fuel.charge(KEEPING + walk.route.len());
                    return walk.ends.push((here.lowest(), taken, walk.route.clone()));
                }
                Node::Fork(starts) => {
                    return starts.iter().for_each(|&start| self.walk(start, here, taken, walk));
                }
                Node::Round { .. } => return self.end_round(node, here, taken, walk),
            };
            match stage {
                Stage::Step(shift) => here = self.step(shift, here, walk),
                Stage::On(set) => here = here & self.set(set, at),
                Stage::Capture => {
                    here = here & walk.prey & !taken;
                    taken = taken | here;
                }
                &Stage::Uncover(layer, prey) => {
                    let depth = Waypoint::captures_on(&walk.route, here.lowest());
                    let is_prey = |towers| {
                        at.state
                            .below(towers, here.lowest())
                            .get(depth - 1)
                            .is_some_and(|it| prey >> it.index() & 1 == 1)
                    };
                    let towers = self.plan.layout.layers[layer].towers.as_ref();
                    let is_taken =
                        if depth == 0 { (here & walk.prey).any() } else { towers.is_some_and(is_prey) };
                    if !is_taken {
                        return;
                    }
                    walk.route.push(Waypoint::Captures(here.lowest()));
                    taken = taken | here;
                }
                Stage::Heading(vector) if walk.heading != *vector => return,
                Stage::Is(kind)
                    if Waypoint::kind(&walk.route).or(self.rules.families[family.id].kind) != Some(*kind) =>
                {
                    return;
                }
                Stage::Heading(_) | Stage::Is(_) => {}
                Stage::Land | Stage::Imprison | Stage::Become(_) if walk.route.len() >= LONGEST_ROUTE => {
                    return self.fail(family.rule, FaultKind::Runaway(Runaway::Route));
                }
                Stage::Land => walk.route.push(Waypoint::Lands(here.lowest())),
                Stage::Imprison => walk.route.push(Waypoint::Imprisons),
                Stage::Become(kind) => walk.route.push(Waypoint::Becomes(kind.index() as u8)),
                Stage::If(condition) => {
                    self.write(DESTINATION, here);
                    if !self.cond(condition, at) {
                        return;
                    }
                }
                Stage::Slide(shift, through) => {
                    let (through, mut reached) = (self.set(through, at), B::EMPTY);
                    while here.any() && self.fault.is_none() {
                        let next = self.step(shift, here, walk) & !reached;
                        self.deeper_for(family.rule, SLID_SQUARE, |machine| {
                            machine.walk(node, next, taken, walk)
                        });
                        (here, reached) = (next & through, reached | next);
                    }
                    return;
                }
                Stage::Repeat { .. } => unreachable!("a graph has rounds in place of these"),
            }
        }
    }

    /// Gives no square if the step is forbidden.
    #[inline(always)]
    fn step(&mut self, shift: &Shift, here: B, walk: &mut Walk<B, N>) -> B {
        let there = shift.apply(here);
        if walk.family.tests_heading {
            walk.heading = shift.vector;
        }
        let Some([_, step_ban]) = walk.family.step_ban.as_ref().filter(|_| there.any()) else {
            return there;
        };
        self.write(FROM, here);
        self.write(DESTINATION, there);
        if self.cond(step_ban, walk.at) { B::EMPTY } else { there }
    }

    fn end_round(&mut self, round: NodeId, here: B, taken: B, walk: &mut Walk<B, N>) {
        let family = walk.family;
        let Node::Round { again, exit, exhaustive, can_circle, ref within } = family.graph[round] else {
            return;
        };
        walk.progress(round).arrivals += 1;
        if walk.seen.len() > MOST_WAYS {
            self.fail(family.rule, FaultKind::Runaway(Runaway::Ways));
        }
        self.fuel.charge(walk.rounds.len() + if can_circle { KEEPING + walk.route.len() } else { 0 });
        let outer = within.iter().map(|&outer| walk.progress(outer).pass).max().unwrap_or(0);
        if !self.spend_step(family.rule)
            || can_circle
                && !walk.seen.insert((round, outer, (here.lowest(), walk.heading), taken, walk.route.clone()))
        {
            return;
        }
        self.deeper(family.rule, |machine| {
            walk.passes += 1;
            let pass = walk.passes;
            let earlier = std::mem::replace(&mut walk.progress(round).pass, pass);
            let arrivals = walk.progress(round).arrivals;
            machine.walk(again, here, taken, walk);
            walk.progress(round).pass = earlier;
            if !exhaustive || walk.progress(round).arrivals == arrivals {
                machine.walk(exit, here, taken, walk);
            }
        });
    }
}
