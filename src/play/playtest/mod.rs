//! Games of the computer against itself.

mod ledger;
mod page;
mod remarks;
mod report;
mod scaling;
mod sums;
mod table;
mod text;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::computer::{Computer, Lesson};
use crate::engine::{Action, Chance};
use crate::problem::{Error, Problem};
use crate::{harness::Settings, host::Stopwatch, variant::Variant};
use ledger::Ledger;
pub use report::{CardUse, Contest, Opening, PieceWorth, PlaytestReport, Share, SquareUse, Strength};
use sums::{Batch, Sums};
use table::Table;

/// Games are played so many at a time, and only their sums are kept.
const ROUND: u64 = 64;
/// A weaker player has this share of the effort. Below the least, it would be hardly weaker.
const WEAKER: u32 = 10;
const LEAST_WEAK_EFFORT: u32 = 4;
/// For each game, so many more try a given first move, of at most so many.
const OPENING_GAMES: u64 = 3;
const MOST_OPENINGS: usize = 60;
/// A shorter playtest does not repay a long lesson.
const GAMES_FOR_A_LONG_LESSON: u64 = 20;
const TIME_FOR_A_LONG_LESSON: Duration = Duration::from_secs(60);
const TIME_FOR_A_LESSON: Duration = Duration::from_secs(10);

/// How a playtest is played. Begin with `Playtest::default()` and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// The [`Computer`]'s.
    pub effort: u32,
    /// How many games it plays, unless the settings give a number or a time.
    pub games: u64,
    /// A game that is longer counts as unfinished.
    pub most_plies: u32,
    /// Several boards move in turn, and not at random.
    pub rotation: bool,
}

impl Default for Playtest {
    fn default() -> Self {
        Self { effort: 100, games: 40, most_plies: 1000, rotation: false }
    }
}

/// The first moves, evenly thinned out; none where the start differs from game to game.
fn openings(variant: &Variant) -> Result<Vec<Action>, Error> {
    let rules = variant.model();
    let all =
        if rules.has_chance || rules.shuffle.is_some() { Vec::new() } else { variant.start().actions()? };
    let kept = if all.len() > 1 { all.len().min(MOST_OPENINGS) } else { 0 };
    Ok((0..kept).map(|index| all[index * all.len() / kept].clone()).collect())
}

impl Playtest {
    /// The efforts at which it plays, from the strongest down.
    fn efforts(&self) -> Vec<u32> {
        let weaker = Some(self.effort / WEAKER).filter(|&effort| effort >= LEAST_WEAK_EFFORT);
        [self.effort].into_iter().chain(weaker).chain((self.effort > 0).then_some(0)).collect()
    }

    /// Of `settings` it uses the seed, `games`, `time`, `stop` and `progress`.
    pub fn run(&self, variant: &Variant, settings: &Settings) -> Result<PlaytestReport, Error> {
        let mut computer = Computer::new(variant, self.effort);
        let games = settings.games.unwrap_or(if settings.time.is_some() { u64::MAX } else { self.games });
        match settings.time {
            Some(time) if time < TIME_FOR_A_LESSON => computer.lesson = Lesson::Brief,
            time if games >= GAMES_FOR_A_LONG_LESSON
                && time.is_none_or(|time| time >= TIME_FOR_A_LONG_LESSON) =>
            {
                computer.lesson = Lesson::Long
            }
            _ => {}
        }
        let knowledge = if games > 0 { computer.study()? } else { None };
        // Or else learning could leave no time for a game.
        let began = Stopwatch::start(variant.host());
        let (is_stopped, ledger) = (&|| settings.is_over(began), &Ledger::new(variant));
        let (efforts, openings) =
            (self.efforts(), if self.effort > 0 { openings(variant)? } else { Vec::new() });
        let players: Vec<_> = efforts.iter().map(|&effort| computer.hurried(effort)).collect();
        let (mut sums, done) = (Sums::new(variant, ledger, &efforts, &openings), AtomicU64::new(0));
        for first in (0..games).step_by(ROUND as usize).take_while(|_| !is_stopped()) {
            let play = |&number: &u64| {
                let seed = Chance::from(settings.seed ^ number << 32).below(usize::MAX) as u64;
                let table = Table { playtest: self, variant, chance: Chance::from(seed), is_stopped };
                let batch = table.batch(number, &players, &openings, ledger);
                let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / games as f64;
                settings.tell(
                    settings.time.map_or(share, |time| began.elapsed().div_duration_f64(time).max(share)),
                );
                batch
            };
            let round: Vec<_> = (first..games.min(first + ROUND)).collect();
            for batch in variant.host().up_to_first(&round, play, Result::is_err) {
                batch?.into_iter().for_each(|batch| sums.add(batch));
            }
        }
        let report = sums.report(knowledge, is_stopped, settings.is_stopped());
        if !report.interrupted && (report.games == 0 || self.most_plies == 0) {
            return Err(
                Problem::usage("no game was played", "give more --games, --time or --most-plies").into()
            );
        }
        Ok(report)
    }
}

impl Table<'_> {
    /// The game with this number, and those that go with it. `None` if it is stopped before the first is over.
    fn batch(
        mut self,
        number: u64,
        players: &[Computer],
        openings: &[Action],
        ledger: &Ledger,
    ) -> Result<Option<Batch>, Error> {
        let Some(main) = self.game(&|_| &players[0], None, Some(ledger))? else { return Ok(None) };
        let mut batch = Batch { main, weaker: Vec::new(), contests: Vec::new(), openings: Vec::new() };
        let favoured = number as usize % self.variant.model().side_count();
        for pair in players.windows(2) {
            batch.weaker.push(self.game(&|_| &pair[1], None, None)?);
            batch
                .contests
                .push((favoured, self.game(&|side| &pair[usize::from(side != favoured)], None, None)?));
        }
        let player = &players[players.len().saturating_sub(2)];
        let count = if players.len() > 2 { OPENING_GAMES } else { 1 };
        for game in (0..count).filter(|_| !openings.is_empty()) {
            let index = ((number * count + game) % openings.len() as u64) as usize;
            batch.openings.push((index, self.game(&|_| player, Some(&openings[index]), None)?));
        }
        Ok(Some(batch))
    }
}
