//! Rulings: reading them, running them, and adding to them.

pub(super) mod append;
mod binding;
mod complaint;
mod expectation;
mod misfit;
mod outline;
mod places;
mod record;
mod run;
mod saving;
mod sense;
mod skipped;
mod slip;
mod tally;
pub mod yaml;

use std::path::PathBuf;

use crate::{problem::Error, variant::Variant};
pub use binding::{BindingRulings, Case};
#[cfg(feature = "workbench")]
pub use expectation::setup;
pub use expectation::{differences, opening, positions};
pub use record::{NewRuling, mapping, words};
pub use run::{recount, run};
pub use saving::free_id;
pub use skipped::{SkipSort, Skipped};
pub use tally::{Failure, Tally};

impl Variant {
    /// Reads the rulings beside this variant and its ancestors, and those in `further` files, and its snapshots,
    /// without running them. Gives the number of rulings that `verify` would run.
    pub fn check_rulings(&self, further: &[PathBuf]) -> Result<usize, Error> {
        self.snapshots(None)?;
        Ok(BindingRulings::gather(self, further)?.in_force().count())
    }
}
