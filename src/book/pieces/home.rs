//! The squares on which a piece can stand.

use super::sample::Sighting;
use super::trial::{Trial, from_the_middle};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Setup, plain};
use crate::rules::Sort;

pub fn standing(setup: &Setup, sort: Sort) -> SquareSet {
    setup.pieces().filter(|(.., piece)| piece.sort() == sort).map(|(_, square, _)| square).collect()
}

/// Where it can walk to from where it begins; or else from where another piece becomes it, or where games have had it.
pub fn homes(trial: &Trial, all: &[&Trial], games: &[Sighting]) -> SquareSet {
    let start = trial.variant.start_setup();
    let promoted = || {
        let of_other = |other: &&Trial| {
            let moves =
                other.range(standing(start, other.sort)).squares().flat_map(|at| other.lone_moves(at));
            let changing = moves.filter(|reach| reach.becomes == Some(trial.sort));
            changing.map(|reach| reach.action.destination).collect::<Vec<_>>()
        };
        all.iter().filter(|other| other.sort != trial.sort).flat_map(of_other).collect()
    };
    let seen =
        || games.iter().flat_map(|it| standing(&it.made.successor.setup, trial.sort).squares()).collect();
    let sources: [&dyn Fn() -> SquareSet; 3] = [&|| standing(start, trial.sort), &promoted, &seen];
    let mut homes = SquareSet::EMPTY;
    for source in sources {
        homes = trial.range(homes | source());
        if homes.squares().any(|square| trial.steps(square).any()) {
            break;
        }
    }
    if homes.any() { homes } else { permitted(trial) }
}

/// For a piece that no game has shown: the squares on which it breaks the fewest of the rules' requirements.
fn permitted(trial: &Trial) -> SquareSet {
    let rules = trial.rules();
    let broken = |square| {
        let alone = trial.alone(square);
        (0..rules.requirements.len()).filter(|&index| plain::meets(rules, &alone, index) != Ok(true)).count()
    };
    // Requirements are rules too, and may be costly.
    let budget = crate::engine::StepBudget::new(rules, 1);
    let tried = from_the_middle(rules).into_iter().enumerate();
    let tried = tried.take_while(|&(index, _)| index == 0 || trial.is_complete() && budget.lasts());
    let counts: Vec<_> = tried.map(|(_, square)| (square, broken(square))).collect();
    let fewest = counts.iter().map(|&(_, count)| count).min();
    counts.iter().filter(|&&(_, count)| Some(count) == fewest).map(|&(square, _)| square).collect()
}

/// The one from which it has the most moves, and of those the nearest to the middle.
pub fn best(trial: &Trial, homes: SquareSet) -> Option<Square> {
    let squares = from_the_middle(trial.rules()).into_iter().filter(|&square| homes.has(square));
    squares.min_by_key(|&square| std::cmp::Reverse(trial.steps(square).count()))
}
