//! How rulings, figures and snapshots fared.

use serde::Serialize;
use std::fmt::{self, Write};

use crate::text::{display, indented, wrapped};
use crate::{problem::Place, variant::Rule};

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
    /// Whether the rules passed a limit on their work. Then none after it was run.
    pub past_limit: bool,
    /// The variant's own rules that make a difference in its positions. `verify` gives them for the first
    /// few rulings that it shows.
    pub suspects: Vec<Rule>,
}

impl Tally {
    /// Tries each case, as far as the first that passes a limit.
    pub(crate) fn of<T: Sync>(
        host: &dyn crate::host::Host,
        cases: &[T],
        failure: impl Fn(&T) -> Option<Failure> + Sync,
    ) -> Self {
        let results =
            host.up_to_first(cases, failure, |failure| failure.as_ref().is_some_and(|it| it.past_limit));
        let (tried, failures) = (results.len(), results.into_iter().flatten().collect::<Vec<_>>());
        Self { passed: tried - failures.len(), failed: failures.len(), inherited: 0, failures }
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.failures.iter().any(|failure| failure.past_limit)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| {
            write!(out, "{} ({}):\n{}", self.id, self.place, wrapped(&self.says))?;
            self.differences.iter().try_for_each(|difference| out.write_str(&indented(difference)))
        })
    }
}
