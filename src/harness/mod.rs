//! Puts a variant to the test: rulings, invariants, searches, comparisons and mutants.

mod design;
pub(crate) mod diff;
mod find;
mod forced;
mod generate;
mod mutate;
mod playout;
pub(crate) mod ruling;
mod settings;
mod snapshot;
mod solving;

mod verify;

pub use design::{Review, Warning};
pub use diff::{Comparison, Difference, Side};
pub use find::{Found, Search};
pub use forced::Solution;
pub use generate::Games;
pub use mutate::{Mutant, MutationReport};
pub use ruling::{Failure, NewRuling, Skipped, Tally};
pub use settings::{Effort, Progress, Settings, Shortfall};
pub use solving::{SolverAudit, Unproved};
pub use verify::{
    CardReport, Counterexample, CoveredFile, CoveredLine, InvariantReport, Line, PairsReport, Report,
    RuleReport, SituationReport, Status,
};
