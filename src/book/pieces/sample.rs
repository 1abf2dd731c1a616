//! Positions that really arise, which show what no empty board can.

use std::rc::Rc;

use super::trial::Allowance;
use crate::board::Bits;
use crate::engine::{Chance, Made, Setup, Wanted};
use crate::variant::Variant;

const GAMES: u64 = 6;
const LONGEST_GAME: usize = 150;

/// A position, and one legal move in it.
pub struct Sighting {
    pub setup: Rc<Setup>,
    pub made: Made,
}

/// The moves of some random games, the same each time.
pub fn games(variant: &Variant, allowance: &Allowance) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    for seed in 0..GAMES {
        let (mut setup, mut random) = (variant.start_setup().clone(), Chance::from(seed));
        for _ in (0..LONGEST_GAME).take_while(|_| allowance.lasts()) {
            let legal = variant.evaluator().legal(&setup).unwrap_or_default();
            let Some(action) = legal.get(random.below(legal.len())).cloned() else { break };
            let Ok(successor) = variant.evaluator().play(&setup, &action) else { break };
            let before = std::mem::replace(&mut setup, successor.setup.clone());
            let captures = action.captured.any() || setup.pieces().count() < before.pieces().count();
            sightings.push(Sighting { setup: before.into(), made: Made { action, successor, captures } });
        }
    }
    sightings
}

/// From each position, one move of each family that moves a piece, with and without a capture.
pub fn moves(variant: &Variant, setups: Vec<Setup>, allowance: &Allowance) -> Vec<Sighting> {
    const MOST: usize = 4000;
    let of_setup = |setup: Setup| {
        let mut all = variant.evaluator().select(&setup, Wanted::All).unwrap_or_default();
        all.retain(|made| variant.model().families[made.action.family].kind.is_some());
        all.sort_by(|one, other| (one.captures, &one.action).cmp(&(other.captures, &other.action)));
        all.dedup_by_key(|made| (made.captures, made.action.family));
        let setup = Rc::new(setup);
        all.into_iter().map(move |made| Sighting { setup: setup.clone(), made })
    };
    setups.into_iter().take_while(|_| allowance.lasts()).flat_map(of_setup).take(MOST).collect()
}
