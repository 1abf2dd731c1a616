//! How much random work to do, and how much was done.

use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, path::PathBuf, sync::Arc, time::Duration};

use crate::host::Stopwatch;
use crate::text::{counted, grouped};

/// Is told the share of the work that is done, from 0 to 1.
pub type Progress = Arc<dyn Fn(f64) + Send + Sync>;

/// What a long run, such as `verify` or `playtest`, is to do.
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

    pub(crate) fn is_late(&self, began: Stopwatch) -> bool {
        self.time.is_some_and(|time| began.elapsed() >= time)
    }

    pub(crate) fn is_over(&self, began: Stopwatch) -> bool {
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
    /// Whether the settings left no game to play and no position to search. Such a run is no pass.
    pub nothing_tried: bool,
    /// Set if fewer games or positions were tried than were planned.
    pub cut_short: Option<Shortfall>,
}

/// How far a run got before its steps or its time ran out. `Display` says it, and how to get the rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shortfall {
    /// The games from the start that were played.
    pub games: u64,
    /// Those that were to be.
    pub games_planned: u64,
    /// The positions that the search looked at.
    pub positions: u64,
    /// Those that it was to.
    pub positions_planned: u64,
    /// Whether it was the time that ran out.
    pub by_time: bool,
    /// The flags that give the whole run, however long it takes.
    pub flags: String,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (cause, proviso) =
            if self.by_time { ("by the time", " and no --time") } else { ("as the rules are costly", "") };
        write!(
            formatter,
            "cut short {cause}, at {} of {} and {} of {} to search; for all, give {}{proviso}",
            grouped(self.games),
            counted(self.games_planned, "game"),
            grouped(self.positions),
            counted(self.positions_planned, "position"),
            self.flags
        )
    }
}

impl Effort {
    /// What to do about a run that tried nothing.
    pub(super) const ADVICE: &str = "give more --games, --positions or --time, or fewer parts in --shard";

    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.positions += other.positions;
        self.synthesised += other.synthesised;
        self.moves += other.moves;
        self.steps += other.steps;
        self.interrupted |= other.interrupted;
        self.nothing_tried |= other.nothing_tried;
        self.cut_short = self.cut_short.take().or_else(|| other.cut_short.clone());
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (games, positions, moves) =
            (counted(self.games, "game"), counted(self.positions, "position"), counted(self.moves, "move"));
        write!(formatter, "{games}, {positions} ({} synthesised) and {moves}", grouped(self.synthesised))?;
        if self.interrupted { formatter.write_str(", before it was interrupted") } else { Ok(()) }
    }
}
