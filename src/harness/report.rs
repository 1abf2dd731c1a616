//! What `verify` found.

use serde::Serialize;

use crate::Place;

/// What [`Variant::verify`](crate::Variant::verify) found. `Display` gives it as text for people.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The variant's name.
    pub name: String,
    /// The options that differ from their defaults, each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// How many games were played.
    pub games: u64,
    /// How many positions were tested.
    pub positions: u64,
    /// How many legal moves those had, each of which was tested.
    pub moves: u64,
    /// The variant's invariants, then the general ones.
    pub invariants: Vec<InvariantReport>,
    /// How often each of the variant's situations came up.
    pub situations: Vec<SituationReport>,
    /// The rulings that were run.
    pub rulings: Tally,
    /// The perft figures that were recounted.
    pub figures: Tally,
    /// The ancestors' rulings that were not run.
    pub skipped: Vec<Skipped>,
}

impl Report {
    /// Whether nothing failed.
    pub fn ok(&self) -> bool {
        self.rulings.failed + self.figures.failed == 0
            && self.invariants.iter().all(|invariant| invariant.failures == 0)
    }
}

/// How one invariant fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InvariantReport {
    /// Its name.
    pub name: String,
    /// What it says.
    pub sentence: String,
    /// Whether it is one that every variant gets.
    pub general: bool,
    /// The number of positions or moves for which its premise held. At 0 it was not tested at all.
    pub applied: u64,
    /// The number of positions in which it failed.
    pub failures: u64,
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
    /// What goes wrong.
    pub detail: String,
    /// A command that shows the failure again.
    pub reproduce: String,
    /// The shortest game found that ends in such a failure, with no pieces taken off.
    pub game: Line,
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

/// How some rulings or figures fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many held.
    pub passed: usize,
    /// How many did not.
    pub failed: usize,
    /// How many of all these came from ancestors.
    pub inherited: usize,
    /// Those that did not hold.
    pub failures: Vec<Failure>,
}

/// A ruling or figure that does not hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The ruling's id, or the figure's depth.
    pub id: String,
    /// Its question and answer.
    pub says: String,
    /// Where it is written.
    pub place: Place,
    /// The ancestor that it comes from, if any.
    pub inherited_from: Option<String>,
    /// What was expected, beside what was found.
    pub differences: Vec<String>,
}

/// An ancestor's ruling that was not run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its id.
    pub id: String,
    /// The ancestor.
    pub from: String,
    /// The variant that overrules it; `None` if it is for another board or other layers.
    pub overruled_by: Option<String>,
    /// Why it was not run.
    pub reason: String,
}
