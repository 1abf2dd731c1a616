//! Rays, and tests of whether a square is attacked.

use super::machine::{At, Machine};
use super::state::State;
use crate::board::{Bits, Square};
use crate::engine::compiled::code::{AttackGuard, Rays, Set, Threat, Way};
use crate::rules::{FamilyId, PlayerId};

impl Rays {
    /// The first of `blockers` along each ray from a square, and all that comes before it.
    #[inline(always)]
    pub fn reach<B: Bits>(&self, square: Square, blockers: B) -> B {
        self.from(square).fold(B::EMPTY, |all, pair| all | pair_reach(pair, blockers))
    }

    #[inline(always)]
    pub fn from<B: Bits>(&self, square: Square) -> impl Iterator<Item = [B; 2]> {
        self.rays.pairs(square.into(), self.pairs)
    }
}

/// Subtracting the nearest blocker below from the blockers above flips every bit from one to the other.
#[inline(always)]
pub fn pair_reach<B: Bits>([falling, rising]: [B; 2], blockers: B) -> B {
    let (below, above) = (B::single((falling & blockers | B::single(0)).highest()), rising & blockers);
    (above ^ above.minus(below)) & (falling | rising)
}

/// Whether one of `attackers` leaps or slides to `target`.
#[inline(always)]
pub fn reaches<B: Bits>(way: &Way, attackers: B, target: Square, blockers: impl FnOnce(usize) -> B) -> bool {
    match way {
        Way::Leap(sources) => (sources.at::<B>(target) & attackers).any(),
        Way::Slide(rays, occupied) => {
            (rays.all.at::<B>(target) & attackers).any()
                && (rays.reach(target, blockers(*occupied)) & attackers).any()
        }
        Way::Walk(..) => false,
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(never)]
    pub fn attacked(&mut self, targets: &Set, threats: &[Threat], at: At<B, N>) -> bool {
        for target in self.set(targets, at).squares() {
            self.fuel.charge(threats.len() * Self::WORDS);
            for Threat { attackers, filter, way, attack_guard, .. } in threats {
                if attack_guard.as_ref().is_some_and(|attack_guard| !self.cond(&attack_guard.guard, at)) {
                    continue;
                }
                let attackers = match filter {
                    Some(filter) => self.filtered(filter, at.state),
                    None => self.set(attackers, at),
                };
                let is_reached = match way {
                    Way::Walk(player, family) => self.walks_to(at.state, *player, *family, attackers, target),
                    _ => reaches(way, attackers, target, |occupied| at.state.planes[occupied]),
                };
                if is_reached
                    && attack_guard.as_ref().is_none_or(|attack_guard| {
                        self.is_witnessed(attack_guard, way, attackers, target, at.state)
                    })
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    fn is_witnessed(
        &mut self,
        AttackGuard { witnesses, .. }: &AttackGuard,
        way: &Way,
        attackers: B,
        target: Square,
        state: &State<B, N>,
    ) -> bool {
        let confirms = |&(player, id): &(PlayerId, FamilyId)| {
            let family = &self.plan.players[player].families[id];
            let free = attackers & self.framed(|machine| machine.filtered(&family.movers, state));
            reaches(way, free, target, |occupied| state.planes[occupied])
                && (family
                    .step_ban
                    .as_ref()
                    .is_none_or(|[is_hindered, _]| !self.test(is_hindered, At::new(state)))
                    || self.walks_to(state, player, id, free, target))
        };
        witnesses.is_empty() || witnesses.iter().any(confirms)
    }
}
