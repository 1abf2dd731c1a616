//! Rays, and tests of whether a square is attacked.

use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Square};
use crate::engine::compiled::code::{AttackGuard, Cond, Course, Rays, Retraced, Set, Threat, Way};
use crate::engine::compiled::{plan::Line, table::Table};
use crate::rules::{FamilyId, PlayerId};

impl Rays {
    /// The first of `blockers` along each ray from a square, and all that comes before it.
    #[inline(always)]
    pub fn reach<B: Bits>(&self, square: Square, blockers: B) -> B {
        self.crosses.iter().fold(B::EMPTY, |all, cross| all | cross_reach(cross, square, blockers))
    }
}

#[inline(always)]
pub fn cross_reach<B: Bits>(cross: &Table, square: Square, blockers: B) -> B {
    let [down, up, left, right] = cross.run(square.into());
    pair_reach([down, up], blockers) | pair_reach([left, right], blockers)
}

/// Subtracting the nearest blocker below from the blockers above flips every bit from one to the other.
#[inline(always)]
fn pair_reach<B: Bits>([falling, rising]: [B; 2], blockers: B) -> B {
    let (below, above) = (B::single((falling & blockers | B::single(0)).highest()), rising & blockers);
    (above ^ above.minus(below)) & (falling | rising)
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(never)]
    pub fn attacked(&mut self, targets: &Set, threats: &[Threat], at: At<B, N>) -> bool {
        for target in self.set(targets, at).squares() {
            self.fuel.charge(threats.len() * Self::WORDS);
            for threat in threats {
                let (Threat { way, attack_guard, .. }, near) = (threat, self.near(threat, target, at));
                let is_attack = near.any()
                    && match attack_guard {
                        Some(attack_guard) => self.is_witnessed(attack_guard, way, near, target, at),
                        None => self.arrives(way, near, target, at.state),
                    };
                if is_attack {
                    return true;
                }
            }
        }
        false
    }

    /// The attackers that could get to a target if nothing were in the way.
    #[inline(always)]
    pub fn near(&mut self, threat: &Threat, target: Square, at: At<B, N>) -> B {
        let ([one, other], planes) = (threat.kinds, &at.state.planes);
        let near = threat.way.sources.at::<B>(target) & (planes[one] | planes[other]) & planes[threat.owner];
        if !near.any() || threat.is_every_one {
            near
        } else {
            near & self.compound_set(&threat.attackers, at)
        }
    }

    pub fn approaches(&mut self, targets: B, ways: &[Way], state: &State<B, N>) -> B {
        self.fuel.charge(targets.count() as usize * ways.len() * Self::WORDS);
        let pairs = targets.squares().flat_map(|target| ways.iter().map(move |way| (target, way)));
        pairs.fold(B::EMPTY, |all, (target, way)| {
            all | match &way.course {
                Course::Slide(rays, occupied) => rays.reach(target, state.planes[*occupied]),
                Course::Retraced(retraced) => retraced.approaches.at(target),
                _ => way.sources.at(target),
            }
        })
    }

    /// Whether one of some attackers, all of which are on the way's sources, gets to the target.
    #[inline(always)]
    pub fn arrives(&mut self, way: &Way, attackers: B, target: Square, state: &State<B, N>) -> bool {
        match &way.course {
            Course::Leap => attackers.any(),
            Course::Slide(rays, occupied) => (rays.reach(target, state.planes[*occupied]) & attackers).any(),
            Course::Retraced(retraced) => self.retraces_to(retraced, attackers, target, state),
            Course::Walk(player, family) => self.walks_to(state, *player, *family, attackers, target),
        }
    }

    #[inline(never)]
    fn retraces_to(&mut self, way: &Retraced, attackers: B, target: Square, state: &State<B, N>) -> bool {
        let leads =
            |line: &Line| (self.flood(line, B::single(target), way.rule, At::new(state)) & attackers).any();
        way.lines.iter().any(leads)
    }

    #[inline(never)]
    fn is_witnessed(
        &mut self,
        AttackGuard { guard, witnesses, is_rough }: &AttackGuard,
        way: &Way,
        attackers: B,
        target: Square,
        at: At<B, N>,
    ) -> bool {
        let state = at.state;
        if !self.cond(guard, at) || !self.arrives(way, attackers, target, state) {
            return false;
        }
        let confirms = |&(player, id): &(PlayerId, FamilyId)| {
            let family = &self.plan.players[player].families[id];
            let free = self.framed(|machine| machine.filtered_among(attackers, &family.movers, state));
            let is_hindered = |[is_hindered, _]: &[Cond; 2]| self.test(is_hindered, At::new(state));
            match *is_rough || family.step_ban.as_ref().is_some_and(is_hindered) {
                true => self.walks_to(state, player, id, free, target),
                false => self.arrives(way, free, target, state),
            }
        };
        witnesses.is_empty() || witnesses.iter().any(confirms)
    }
}
