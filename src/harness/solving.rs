//! How much the solver may do, and what keeps it from an answer, in words.

use serde::Serialize;
use std::fmt;

use super::{generate::Budget, settings::Settings};
use crate::host::Stopwatch;
use crate::problem::{Error, Place};
use crate::solver::{self, Bound, Inquiry, Obstacle, Verdict};
use crate::variant::{Game, Variant};

/// The solver's work on one variant, in units of about one gate. Fifteen million take about a second.
const USUAL_WORK: u64 = 100_000_000;
/// With `--prove` and no `--time`.
const THOROUGH_WORK: u64 = 1_500_000_000;

/// What `find` and `diff` search before they ask the solver. Most of what there is to find turns up in it.
pub const BRIEF_SEARCH: Budget = Budget { games: 24, positions: 8_000, steps: 12_000_000 };

/// Why something is not proved.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unproved {
    /// What kept it from a proof.
    pub reason: String,
    /// The part of the rules that it is about.
    pub place: Option<Place>,
}

impl fmt::Display for Unproved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.reason)?;
        self.place.iter().try_for_each(|place| write!(formatter, " ({place})"))
    }
}

impl Unproved {
    pub(super) fn because(reason: &str) -> Self {
        Self { reason: reason.to_owned(), place: None }
    }

    /// For a verdict that is no proof. `sides` are the variant that was asked about, and any that it was compared with.
    pub(super) fn of(verdict: &Verdict, sides: &[&Variant], settings: &Settings) -> Self {
        let obstacle = match verdict {
            Verdict::Impossible(bounds) => {
                return Self::because(&format!(
                    "the solver covers only positions in which {}",
                    in_words(bounds)
                ));
            }
            Verdict::Witness(_) => Obstacle::Unconfirmed,
            Verdict::Open(obstacle) => *obstacle,
        };
        Self::because(&match obstacle {
            Obstacle::Declined { what, side, rule } => {
                let rule = sides[side.min(sides.len() - 1)].rule(rule);
                return Self {
                    reason: format!("the solver does not follow {what}, in `{}`", rule.name),
                    place: Some(rule.place),
                };
            }
            Obstacle::Unmatched(why) => format!("the solver {why}"),
            Obstacle::WholeGames => {
                "the solver looks at one position and move, not at whole games".to_owned()
            }
            Obstacle::OutOfWork if settings.skips_solver => "the solver was not asked".to_owned(),
            Obstacle::OutOfWork if settings.is_stopped() => "the solver was interrupted".to_owned(),
            Obstacle::OutOfWork if !settings.proves => {
                "the solver had not finished; --prove lets it go on".to_owned()
            }
            Obstacle::OutOfWork => "the solver had not finished; a longer --time lets it go on".to_owned(),
            Obstacle::TooLarge => "the rules are too large for the solver".to_owned(),
            Obstacle::Unconfirmed => {
                "the solver could not rule out a case, which did not show when it was played".to_owned()
            }
        })
    }
}

pub(super) fn in_words<'a>(bounds: impl IntoIterator<Item = &'a Bound>) -> String {
    bounds.into_iter().map(Bound::to_string).collect::<Vec<_>>().join("; ")
}

impl Settings {
    /// Lends the solver to `ask`, for a run that began then.
    pub(super) fn with_solver<T>(
        &self,
        variant: &Variant,
        gets_more: bool,
        began: Stopwatch,
        ask: impl FnOnce(&mut Inquiry) -> T,
    ) -> T {
        let rules = variant.model();
        let factor = |is_needed| if is_needed { 3 } else { 1 };
        let work = match (self.skips_solver, self.proves, self.time) {
            (true, ..) => 0,
            (_, false, _) => USUAL_WORK * factor(gets_more),
            // Each card is a case of its own.
            (_, true, None) => THOROUGH_WORK * factor(rules.deal.is_some()),
            (_, true, Some(_)) => u64::MAX / 16,
        };
        let must_stop = &|share| {
            self.is_stopped() || self.time.is_some_and(|time| began.elapsed() >= time.mul_f64(share))
        };
        ask(&mut Inquiry {
            host: variant.host(),
            rules,
            constraints: &[],
            work,
            share_of_time: 1.0,
            must_stop,
            tell: &|share| self.tell(share),
        })
    }

    /// For a search with `BRIEF_SEARCH` as its budget. It does no more than the whole search may.
    pub(super) fn for_brief_search(&self) -> Self {
        let games =
            self.games.or(self.time.map(|_| BRIEF_SEARCH.games)).map(|games| games.min(BRIEF_SEARCH.games));
        Self {
            games,
            positions: self.positions.map(|positions| positions.min(BRIEF_SEARCH.positions)),
            ..self.for_search()
        }
    }

    /// For what comes after the solver.
    pub(super) fn remaining(&self, began: Stopwatch) -> Self {
        let time = self.time.filter(|_| !self.proves).map(|time| time.saturating_sub(began.elapsed()));
        Self { time, ..self.clone() }
    }

    /// For the search of a run in which the solver has its turn too, within the same time.
    pub(super) fn for_search(&self) -> Self {
        const MOST_KEPT_BACK: std::time::Duration = std::time::Duration::from_secs(15);
        let time = match self.time {
            _ if self.skips_solver => self.time,
            Some(_) if self.proves && self.games.or(self.positions).is_none() => None,
            time => time.map(|time| time - (time / 4).min(MOST_KEPT_BACK)),
        };
        Self { time, ..self.clone() }
    }
}

/// What came of holding the solver to the plain evaluator in one position; see [`Game::audit_solver`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolverAudit {
    /// What the two differ on. That is a fault in overrule.
    pub disagreement: Option<String>,
    /// How many of the comparisons the solver declined or did not finish.
    pub unsettled: usize,
}

impl Game {
    /// Fixes the inputs of the solver's circuit to this position, and compares it with the plain evaluator on the
    /// first board: the legal moves, where each leads, the endings, check, and every invariant over a position or a move.
    pub fn audit_solver(&self) -> Result<SolverAudit, Error> {
        let variant = &self.variant;
        let audit = crate::stack::with_plenty(|| {
            solver::disagreement(variant.model(), variant.plain_evaluator(), &self.setup)
        });
        variant.checked(audit).map(|(disagreement, unsettled)| SolverAudit { disagreement, unsettled })
    }
}
