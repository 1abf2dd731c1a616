//! Fits a playtest to what its games cost.

use super::{Playtest, ledger::Ledger, table::Table};
use crate::engine::{Chance, steps_so_far};
use crate::play::{Computer, computer::Lesson};
use crate::{problem::Error, variant::Variant};

/// For all the games of one variant. That takes about half a minute on two cores.
const STEPS: u64 = 2_000_000_000;
/// The pilot games: one at each of these efforts, cut off after so many steps.
const PILOT_EFFORTS: [u32; 2] = [4, 40];
const PILOT_STEPS: u64 = 24_000_000;
/// What a game that was cut off is taken to last.
const LONG_GAME: u64 = 300;
const EFFORTS: [u32; 8] = [500, 300, 200, 100, 60, 40, 20, 10];
const GAMES: [u64; 3] = [6, 40, 400];

/// The steps of a game with the games that go with it, at some effort.
fn cost(playtest: &Playtest, variant: &Variant) -> Result<impl Fn(u32) -> u64 + use<>, Error> {
    let (mut computer, ledger) = (Computer::new(variant, PILOT_EFFORTS[0]), Ledger::new(variant));
    computer.lesson = Lesson::Brief;
    variant.checked(computer.knowledge())?;
    let (mut length, mut per_ply) = (1, [0; 2]);
    for (effort, per_ply) in PILOT_EFFORTS.into_iter().zip(&mut per_ply) {
        let (player, first_step, mut most_plies) = (computer.hurried(effort), steps_so_far(), 4);
        let (mut plies, mut is_over) = (0, false);
        // Ever longer, so that costly rules are found out early.
        while !is_over && steps_so_far() - first_step < PILOT_STEPS / 3 {
            let playtest = &Playtest { most_plies: most_plies.min(playtest.most_plies), ..playtest.clone() };
            let mut table = Table { playtest, variant, chance: Chance::default(), is_stopped: &|| false };
            let played = table
                .game(&|_| &player, None, Some(&ledger))?
                .map_or(0, |played| played.actions.len() as u64);
            is_over = played < most_plies.into();
            (plies, most_plies) = (plies + played, most_plies * 3);
            length = length.max(played);
        }
        length = length.max(if is_over { 0 } else { LONG_GAME.min(playtest.most_plies.into()) });
        *per_ply = (steps_so_far() - first_step) / plies.max(1);
    }
    let [low, high] = PILOT_EFFORTS.map(u64::from);
    let per_effort = (per_ply[1].saturating_sub(per_ply[0]) / (high - low)).max(per_ply[1] / high / 2).max(1);
    let ply = move |effort: u32| per_ply[0] + per_effort * u64::from(effort).saturating_sub(low);
    Ok(move |effort| match (Playtest { effort, ..Playtest::default() }).efforts()[..] {
        [strong, weak, _] => length * (3 * ply(strong) + 10 * ply(weak)) / 2,
        _ => length * 5 * ply(effort) / 2,
    })
}

impl Playtest {
    /// With the effort, and then the number of games, that the costliest of these variants has the time for.
    /// It measures that in a few short games, in a way that is the same on every machine.
    pub fn scaled_to(&self, variants: &[Variant]) -> Result<Self, Error> {
        let costs = Error::gather(variants.iter().map(|variant| cost(self, variant)))?;
        let games = |effort| STEPS / costs.iter().map(|cost| cost(effort)).max().unwrap_or(1).max(1);
        let [fewest, usual, most] = GAMES;
        let effort =
            EFFORTS.into_iter().find(|&effort| games(effort) >= usual).unwrap_or(EFFORTS[EFFORTS.len() - 1]);
        let games =
            if effort == EFFORTS[0] { games(effort).min(most) } else { games(effort).clamp(fewest, usual) };
        Ok(Self { effort, games: games / 2 * 2, ..self.clone() })
    }
}
