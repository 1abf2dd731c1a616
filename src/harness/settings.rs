//! How much random work to do, and how much was done.

use std::{
    fmt,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use serde::Serialize;

use crate::text::counted;

/// Is told the share of the work that is done, from 0 to 1.
pub type Progress = Arc<dyn Fn(f64) + Send + Sync>;

/// What a long run, such as `verify` or `playtest`, is to do, on the current `rayon` pool.
/// Begin with `Settings::default()` and change what you need.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed gives the same answer, on any number of threads.
    pub seed: u64,
    /// How many games to play from the start. Each command has a default of its own.
    pub games: Option<u64>,
    /// How many positions to synthesise, likewise.
    pub positions: Option<u64>,
    /// Goes on for this long in place of the defaults; with `games` or `positions`, at most this long.
    pub time: Option<Duration>,
    /// Does only the first number's part, counting from 1, of as many parts as the second number.
    pub shard: Option<(u64, u64)>,
    /// Leaves the perft figures of the rulings file uncounted.
    pub skips_figures: bool,
    /// Lets the solver go on: for all of `time`, or without that for a minute or two of work.
    pub proves: bool,
    /// Leaves the solver out, so that nothing is proved.
    pub skips_solver: bool,
    /// Puts the rules files, with counts, in the report.
    pub coverage: bool,
    /// Has `verify` also play every two cards together.
    pub pairs: bool,
    /// Further files of rulings, such as a club's.
    pub rulings: Vec<PathBuf>,
    /// Set this, from any thread, to have the answer so far.
    pub stop: Arc<AtomicBool>,
    /// Is called now and then, from any thread.
    pub progress: Option<Progress>,
}

impl Settings {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn is_late(&self, began: Instant) -> bool {
        self.time.is_some_and(|time| began.elapsed() >= time)
    }

    pub(crate) fn is_over(&self, began: Instant) -> bool {
        self.is_stopped() || self.is_late(began)
    }

    pub(crate) fn tell(&self, share: f64) {
        self.progress.iter().for_each(|progress| progress(share.min(1.0)));
    }

    /// Whether the piece of work with this number falls to this shard.
    pub(super) fn owns(&self, index: u64) -> bool {
        self.shard.is_none_or(|(shard, of)| index % of.max(1) + 1 == shard)
    }

    pub(super) fn share<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        (0..).zip(items).filter(|&(index, _)| self.owns(index)).map(|(_, item)| item).collect()
    }
}

/// How much was tried.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// Games played.
    pub games: u64,
    /// Positions looked at, those of the games included.
    pub positions: u64,
    /// Those of them that were not reached by play from the start.
    pub synthesised: u64,
    /// The legal moves in all those positions.
    pub moves: u64,
    /// What that cost, in steps of evaluation.
    pub steps: u64,
    /// Whether the work was told to stop before its end.
    pub interrupted: bool,
}

impl Effort {
    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.positions += other.positions;
        self.synthesised += other.synthesised;
        self.moves += other.moves;
        self.steps += other.steps;
        self.interrupted |= other.interrupted;
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (games, positions, moves) =
            (counted(self.games, "game"), counted(self.positions, "position"), counted(self.moves, "move"));
        write!(
            formatter,
            "{games}, {positions} ({} synthesised) and {moves}",
            crate::text::grouped(self.synthesised)
        )?;
        if self.interrupted { formatter.write_str(", before it was interrupted") } else { Ok(()) }
    }
}
