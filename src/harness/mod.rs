//! Checks a variant: its rulings, its reference figures, and its invariants over random games.

mod book;
mod expectation;
mod games;
mod property;
mod report;
mod rulings;
mod shrink;
mod text;
mod yaml;

pub use report::*;

use crate::{Error, Variant};
use book::Book;

/// What [`Variant::verify`] is to do. Begin with `Settings::default()` and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed gives the same report, on any number of threads.
    pub seed: u64,
    /// How many random games to play.
    pub games: u64,
    /// Whether to recount the perft figures of the rulings file.
    pub figures: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, games: 500, figures: true }
    }
}

impl Variant {
    /// Reads the rulings beside this variant and its ancestors, without running them, and gives
    /// the number that `verify` would run.
    pub fn check_rulings(&self) -> Result<usize, Error> {
        Ok(Book::gather(self)?.rulings.len())
    }

    /// Runs the rulings and figures, then tests every invariant on random games, on the current
    /// `rayon` pool. A check that fails is in the report; an error means that a file is malformed.
    pub fn verify(&self, settings: &Settings) -> Result<Report, Error> {
        let book = Book::gather(self)?;
        let mut report = games::play(self, settings, &book.positions(self));
        (report.rulings, report.skipped) = (rulings::run(&book.rulings), book.skipped);
        if settings.figures {
            report.figures = rulings::recount(&book.figures);
        }
        Ok(report)
    }

    /// Tests every invariant in one position (the start, if none is given), and after each of
    /// `moves` from there. This is what reproduces a [`Counterexample`].
    pub fn verify_line(&self, position: Option<&str>, moves: &str) -> Result<Report, Error> {
        games::follow(position.map_or_else(|| Ok(self.start()), |text| self.position(text))?, moves)
    }
}
