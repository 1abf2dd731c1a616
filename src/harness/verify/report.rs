//! What `verify` found.

use serde::Serialize;

use super::coverage::CoveredFile;
use crate::harness::{Review, Skipped, Tally, Warning};
use crate::{harness::settings::Effort, harness::solving::Unproved, problem::Place, variant::Rule};

/// What [`Variant::verify`](crate::Variant::verify) found. `Display` gives it as text for people: the
/// verdict, what to mend, and how much was tested. With `{:#}` it adds the tables of counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The variant's name.
    pub name: String,
    /// The options that differ from their defaults, each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// What the invariants were tested on.
    #[serde(flatten)]
    pub effort: Effort,
    /// Whether the run ended before its time, because an invariant failed or the rules passed a limit.
    pub stopped_early: bool,
    /// The variant's invariants, then the general ones.
    pub invariants: Vec<InvariantReport>,
    /// Flaws of design. They are no failures.
    pub warnings: Vec<Warning>,
    /// How far the look for those went, unless there was none.
    pub review: Option<Review>,
    /// How often each of the variant's situations came up.
    pub situations: Vec<SituationReport>,
    /// The rules that can decide something.
    pub rules: Vec<RuleReport>,
    /// The cards that are in some deck.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardReport>,
    /// What came of playing every two cards together, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<PairsReport>,
    /// The rules files with counts, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Vec<CoveredFile>>,
    /// The rulings that were run.
    pub rulings: Tally,
    /// The perft figures that were recounted.
    pub figures: Tally,
    /// The snapshots that were compared.
    pub snapshots: Tally,
    /// The rulings that were not run.
    pub skipped: Vec<Skipped>,
    /// Where the author's own rulings go.
    #[serde(skip)]
    pub(super) rulings_file: Option<String>,
}

impl Report {
    /// Whether the run came to its end, tested something, and nothing failed.
    pub fn ok(&self) -> bool {
        !self.has_failure() && !self.effort.interrupted && !self.effort.nothing_tried
    }

    pub(super) fn tallies(&self) -> [(&'static str, &Tally); 3] {
        [("ruling", &self.rulings), ("figure", &self.figures), ("snapshot", &self.snapshots)]
    }

    /// Whether a ruling, a figure, a snapshot, a card or an invariant failed.
    pub fn has_failure(&self) -> bool {
        self.tallies().iter().any(|(_, tally)| tally.failed > 0)
            || self.cards.iter().any(|card| card.vacuous)
            || self.invariants.iter().any(|invariant| invariant.failures > 0 || invariant.vacuous)
    }
}

/// What a run has shown of an invariant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It holds in every valid position.
    Proved,
    /// It holds in every valid position within some bounds.
    Bounded,
    /// It held in the cases that were tried.
    #[default]
    Sampled,
    /// There is a counterexample.
    Failed,
    /// Its premise never held.
    Vacuous,
}

/// How one invariant fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InvariantReport {
    /// Its name.
    pub name: String,
    /// What it says.
    pub sentence: String,
    /// Where it is declared, unless it is one that every variant gets.
    pub place: Option<Place>,
    /// What was shown of it.
    pub status: Status,
    /// If it is bounded, what holds of the positions for which it is proved.
    pub bounds: Option<String>,
    /// If it is sampled, what kept it from a proof.
    pub unproved: Option<Unproved>,
    /// Whether it is proved that its premise holds in no valid position.
    pub premise_is_impossible: bool,
    /// Whether it is one that every variant gets.
    pub general: bool,
    /// Whether it is an ancestor's.
    pub inherited: bool,
    /// The number of positions or moves for which its premise held. At 0 it was not tested at all.
    pub applied: u64,
    /// The number of positions in which it failed.
    pub failures: u64,
    /// Whether it fails because its premise never held in a whole run, and it is not marked `rare`.
    pub vacuous: bool,
    /// The first failure, shrunk.
    pub counterexample: Option<Counterexample>,
}

/// A position in which an invariant fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position, with as many pieces taken off as the failure allows.
    pub position: String,
    /// How many pieces it has.
    pub pieces: usize,
    /// Its diagram.
    pub diagram: String,
    /// The move for which the invariant fails, if it is about a move.
    pub moves: Vec<String>,
    /// The position after that move.
    pub after: Option<String>,
    /// What that move changes on the board, a square at a time.
    pub changes: Vec<String>,
    /// Whether `detail` only quotes the `expect` that is not met.
    #[serde(skip)]
    pub(super) is_quotation: bool,
    /// What goes wrong.
    pub detail: String,
    /// The line of the rules that it is about.
    pub place: Place,
    /// How to mend it.
    pub advice: String,
    /// The variant's own rules that make a difference in the position, if they are few.
    pub suspects: Vec<Rule>,
    /// A command that shows the failure again.
    pub reproduce: String,
    /// The shortest game found that ends in such a failure, with no pieces taken off.
    pub game: Line,
    /// Whether that game begins at the start. If not, it begins at a synthesised position.
    pub reached: bool,
    /// Whether `position` has less in it than that game's last.
    pub thinned: bool,
    /// What leads to `position`.
    pub replay: Line,
}

/// Moves from a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The position, or `None` for the start.
    pub from: Option<String>,
    /// The moves, in canonical text.
    pub moves: Vec<String>,
}

/// How often one situation came up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SituationReport {
    /// Its name.
    pub name: String,
    /// The number of positions in which it held.
    pub met: u64,
}

/// Whether one rule ever made a difference.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleReport {
    /// Its name.
    pub name: String,
    /// Where it is declared.
    pub place: Place,
    /// How often it gave, changed or forbade a move, ended a game or refused a position. `verify` counts in a sample.
    pub decided: u64,
}

/// How much one card was tested.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardReport {
    /// Its name.
    pub name: String,
    /// Where it is declared.
    pub place: Place,
    /// The number of positions in which it was legal. There, every way to play it was tested.
    pub offered: u64,
    /// How often a game went on with it.
    pub played: u64,
    /// The number of rulings that name it among their `rules`.
    pub rulings: u64,
    /// Whether it fails because it could not be played in a whole run.
    pub vacuous: bool,
}

/// What came of playing every two cards together. What went wrong is among the invariants.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairsReport {
    /// The number of pairs, a card with itself included.
    pub tried: u64,
    /// Those of them for which no game was found.
    pub apart: Vec<[String; 2]>,
}
