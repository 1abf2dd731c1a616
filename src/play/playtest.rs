//! Games of the computer against itself.

use std::sync::atomic::{AtomicU64, Ordering};

use super::computer::Computer;
use super::report::{self, PlaytestReport};
use crate::problem::{Error, Problem};
use crate::rules::{BoardId, CardId};
use crate::variant::{Outcome, Variant};
use crate::{engine::Chance, engine::plain::Hits, harness::Settings, host::Stopwatch};

const GAMES: u64 = 40;
/// What the rules do is counted in one position of so many, and in the last.
const SAMPLING: usize = 24;
/// Games are played so many at a time, and only their sums are kept.
const ROUND: u64 = 64;

/// How a playtest is played. Begin with `Playtest::default()` and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// The [`Computer`]'s.
    pub effort: u32,
    /// A game that is longer counts as unfinished.
    pub most_plies: u32,
    /// Several boards move in turn, and not at random.
    pub rotation: bool,
}

impl Default for Playtest {
    fn default() -> Self {
        Self { effort: 100, most_plies: 1000, rotation: false }
    }
}

pub(super) struct Played {
    pub outcome: Option<Outcome>,
    /// The number of legal actions at each ply.
    pub choices: Vec<usize>,
    /// Each with the side that played it.
    pub cards: Vec<(CardId, usize)>,
    pub hits: Vec<Hits>,
}

impl Playtest {
    /// Of `settings` it uses the seed, `games`, `time`, `stop` and `progress`.
    pub fn run(&self, variant: &Variant, settings: &Settings) -> Result<PlaytestReport, Error> {
        let (computer, began) = (Computer::new(variant, self.effort), Stopwatch::start(variant.host()));
        let games = settings.games.unwrap_or(if settings.time.is_some() { u64::MAX } else { GAMES });
        let is_stopped = &|| settings.is_over(began);
        let (mut sums, done) = (report::Sums::new(variant), AtomicU64::new(0));
        for first in (0..games).step_by(ROUND as usize).take_while(|_| !is_stopped()) {
            let play = |&number: &u64| {
                let seed = Chance::from(settings.seed ^ number << 32).below(usize::MAX) as u64;
                let played = self.game(variant, &computer, Chance::from(seed), is_stopped);
                let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / games as f64;
                settings.tell(
                    settings.time.map_or(share, |time| began.elapsed().div_duration_f64(time).max(share)),
                );
                played
            };
            let round: Vec<_> = (first..games.min(first + ROUND)).collect();
            for played in variant.host().up_to_first(&round, play, Result::is_err) {
                played?.into_iter().for_each(|played| sums.add(played));
            }
        }
        let report = sums.report(self.effort, settings.is_stopped());
        if !report.interrupted && (report.games == 0 || self.most_plies == 0) {
            return Err(
                Problem::usage("no game was played", "give more --games, --time or --most-plies").into()
            );
        }
        Ok(report)
    }

    /// `None` if it is stopped.
    fn game(
        &self,
        variant: &Variant,
        computer: &Computer,
        mut chance: Chance,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Played>, Error> {
        let rules = variant.model();
        let mut game = if rules.has_chance || rules.shuffle.is_some() {
            variant.position(&format!("{} seed={}", rules.new_start(), chance.below(1 << 31)))?
        } else {
            variant.start()
        };
        let (mut played, mut board) = (
            Played { outcome: None, choices: Vec::new(), cards: Vec::new(), hits: Vec::new() },
            BoardId::FIRST,
        );
        let offset = chance.below(SAMPLING);
        while !is_stopped() {
            played.outcome = game.outcome()?;
            let goes_on = played.outcome.is_none() && played.choices.len() < self.most_plies as usize;
            board = if self.rotation { board } else { BoardId::new(chance.below(rules.boards.len())) };
            let action = if goes_on { computer.action(&game, board, &mut chance, is_stopped)? } else { None };
            if action.is_none() || played.choices.len() % SAMPLING == offset {
                played.hits.push(
                    variant.checked(variant.plain_evaluator().cover(&game.setup, game.occurrences()?))?,
                );
            }
            let Some(action) = action else { return Ok(Some(played)) };
            played.choices.push(game.actions()?.len());
            if let Some(card) = rules.card_played(action.family) {
                played.cards.push((card, variant.checked(variant.side_at(&game.setup, action.board))?));
            }
            board = action.board + 1;
            game.make(&action)?;
        }
        Ok(None)
    }
}
