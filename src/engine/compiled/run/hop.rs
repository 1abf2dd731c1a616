//! Finds chains of hops.

use super::batch::{Batch, Source, Tally};
use super::{machine::Machine, state::State};
use crate::board::{Bits, Square};
use crate::engine::action::Waypoint;
use crate::engine::compiled::plan::{FamilyPlan, Hop, Hops};
use crate::engine::fault::{FaultKind, MOST_MOVES, Runaway};
use crate::rules::FamilyId;

struct Chain<'a, B> {
    family: FamilyId,
    hops: &'a Hops,
    origin: Square,
    prey: B,
    landing: B,
    found: usize,
    route: smallvec::SmallVec<[Square; 16]>,
    tally: Tally<B>,
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(always)]
    pub fn hop(
        &mut self,
        &FamilyPlan { id: family, ref prey, .. }: &FamilyPlan,
        hops: &Hops,
        movers: B,
        tally: Tally<B>,
        state: &State<B, N>,
    ) -> u64 {
        let (prey, landing) = (self.filtered(prey, state), self.filtered(&hops.landing, state));
        let starts =
            |hop: &Hop| B::narrow(&hop.starts) & prey.turned(-hop.to_prey) & landing.turned(-hop.distance);
        let starters = movers & hops.ways.iter().fold(B::EMPTY, |all, hop| all | starts(hop));
        if !starters.any() {
            return tally.count;
        }
        let mut chain =
            Chain { family, hops, origin: 0, prey, landing, found: 0, route: Default::default(), tally };
        for origin in starters.squares() {
            chain.origin = origin;
            chain.landing = if hops.may_return { landing | B::single(origin) } else { landing };
            self.hop_on(B::single(origin), B::EMPTY, &mut chain);
        }
        chain.tally.count
    }

    /// Each hop takes another piece, so this goes no deeper than there are squares.
    fn hop_on(&mut self, here: B, taken: B, chain: &mut Chain<B>) {
        let mut went_on = false;
        for hop in &chain.hops.ways {
            let victim = (here & B::narrow(&hop.starts)).turned(hop.to_prey) & chain.prey & !taken;
            let there = here.turned(hop.distance) & chain.landing;
            if victim.any() && there.any() {
                went_on = true;
                chain.route.push(there.lowest());
                self.hop_on(there, taken | victim, chain);
                chain.route.pop();
            }
            if self.fault.is_some() {
                return;
            }
        }
        if taken.any() && !(went_on && chain.hops.exhaustive) {
            let first = self.routes.len() as u32;
            chain.route.iter().for_each(|&square| self.routes.push(Waypoint::Lands(square)));
            let source = Source::Chain(chain.origin, (first, self.routes.len() as u32));
            self.push(Batch { family: chain.family, source, destinations: here, taken }, &mut chain.tally);
            chain.found += 1;
            self.fuel.charge(chain.route.len() * 4);
            let rule = self.rules.families[chain.family].paths[0].rule;
            if self.spend_step(rule) && chain.found > MOST_MOVES {
                self.fail(rule, FaultKind::Runaway(Runaway::Moves));
            }
        }
    }
}
