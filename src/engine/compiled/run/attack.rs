//! Rays, and tests of whether a square is attacked.

use super::*;
use crate::board::SquareSet;

impl Rays {
    /// The first of `blockers` along each ray from a square, and all that comes before it.
    #[inline(always)]
    pub fn reach<B: Bits>(&self, square: Square, blockers: B) -> B {
        self.from(square).iter().fold(B::EMPTY, |all, pair| all | pair_reach(pair, blockers))
    }

    #[inline(always)]
    pub fn from(&self, square: Square) -> &[[SquareSet; 2]] {
        &self.rays[usize::from(square) * self.pairs..][..self.pairs]
    }
}

/// Subtracting the nearest blocker below from the blockers above flips every bit from one to the other.
#[inline(always)]
pub fn pair_reach<B: Bits>([falling, rising]: &[SquareSet; 2], blockers: B) -> B {
    let (falling, rising) = (B::narrow(falling), B::narrow(rising));
    let (below, above) = (B::single((falling & blockers | B::single(0)).highest()), rising & blockers);
    (above ^ above.minus(below)) & (falling | rising)
}

/// Whether one of `attackers` leaps or slides to `target`.
#[inline(always)]
pub fn reaches<B: Bits>(way: &Way, attackers: B, target: Square, blockers: impl FnOnce(usize) -> B) -> bool {
    match way {
        Way::Leap(sources) => (B::narrow(&sources[usize::from(target)]) & attackers).any(),
        Way::Slide(rays, occupied) => {
            (B::narrow(&rays.all[usize::from(target)]) & attackers).any()
                && (rays.reach(target, blockers(*occupied)) & attackers).any()
        }
        Way::Walk(..) => false,
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(never)]
    pub fn attacked(&mut self, targets: &Set, threats: &[Threat], at: At<B, N>) -> bool {
        for target in self.set(targets, at).squares() {
            self.fuel.spill(threats.len() * Self::WORDS);
            for Threat { attackers, sieve, way, proviso, .. } in threats {
                if proviso.as_ref().is_some_and(|proviso| !self.cond(&proviso.guard, at)) {
                    continue;
                }
                let attackers = match sieve {
                    Some(sieve) => self.sifted(sieve, at.state),
                    None => self.set(attackers, at),
                };
                let is_reached = match way {
                    Way::Walk(player, family) => self.walks_to(at.state, *player, *family, attackers, target),
                    _ => reaches(way, attackers, target, |occupied| at.state.planes[occupied]),
                };
                if is_reached
                    && proviso
                        .as_ref()
                        .is_none_or(|proviso| self.is_witnessed(proviso, way, attackers, target, at.state))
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
        Proviso { witnesses, .. }: &Proviso,
        way: &Way,
        attackers: B,
        target: Square,
        state: &State<B, N>,
    ) -> bool {
        let confirms = |&(player, id): &(PlayerId, FamilyId)| {
            let family = &self.plan.players[player].families[id];
            let free = attackers & self.framed(|machine| machine.sifted(&family.movers, state));
            reaches(way, free, target, |occupied| state.planes[occupied])
                && (family
                    .hindrance
                    .as_ref()
                    .is_none_or(|[is_hindered, _]| !self.test(is_hindered, At::new(state)))
                    || self.walks_to(state, player, id, free, target))
        };
        witnesses.is_empty() || witnesses.iter().any(confirms)
    }
}
