//! Two evaluators with one meaning. The plain one defines the language and can explain itself;
//! the compiled one is fast. They share the types in this folder and no move generation.

mod action;
mod boards;
mod chance;
pub mod compiled;
pub mod fact;
mod fault;
mod feature;
mod fuel;
mod lookahead;
mod piece;
pub mod plain;
mod position;

use crate::rules::{Expr, PlayerId, RuleId, Ruled, Rules};
pub use action::{Action, Choice, Pick, Waypoint};
pub use boards::{on_board, over_boards};
pub use chance::Chance;
pub use fault::{
    DEEPEST_HYPOTHESIS, DEEPEST_RECURSION, Fault, FaultKind, LONGEST_ROUTE, MOST_EVENTS, MOST_MOVES,
    MOST_WAYS, PLAIN_MEGABYTES, Runaway,
};
pub use feature::{Feature, FeatureKind};
pub use fuel::{StepBudget, steps_so_far};
pub use lookahead::{Glimpse, Lookahead, Survey, clocks};
pub use piece::Piece;
pub use position::{Enactment, Setup};

/// A yes-or-no question that the rules ask of a position. The number is an index into their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Ending(usize),
    NoMoveEnding(usize),
    Claim(usize),
    DeclaredDraw(usize),
    Requirement(usize),
    Check(PlayerId),
    Privilege(usize),
}

impl Question {
    pub fn all(rules: &Rules) -> Vec<Self> {
        let endings = (0..rules.endings.len()).map(Self::Ending);
        endings
            .chain((0..rules.no_move_endings.len()).map(Self::NoMoveEnding))
            .chain((0..rules.claims.len()).map(Self::Claim))
            .chain((0..rules.declared_draws.len()).map(Self::DeclaredDraw))
            .chain((0..rules.requirements.len()).map(Self::Requirement))
            .chain(rules.checks.indices().map(Self::Check))
            .chain((0..rules.privileges.len()).map(Self::Privilege))
            .collect()
    }

    pub fn condition(self, rules: &Rules) -> Ruled<&Expr> {
        let (rule, it) = match self {
            Self::Ending(index) => (rules.endings[index].rule, &rules.endings[index].it.condition),
            Self::NoMoveEnding(index) => {
                (rules.no_move_endings[index].rule, &rules.no_move_endings[index].it.condition)
            }
            Self::Claim(index) => (rules.claims[index].rule, &rules.claims[index].it.condition),
            Self::DeclaredDraw(index) => (rules.declared_draws[index].rule, &rules.declared_draws[index].it),
            Self::Requirement(index) => {
                (rules.requirements[index].rule, &rules.requirements[index].it.condition)
            }
            Self::Privilege(index) => (rules.privileges[index].rule, &rules.privileges[index].it.condition),
            Self::Check(player) => (rules.checks[player].rule, &rules.checks[player].it),
        };
        Ruled { rule, it }
    }
}

/// A position after an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successor {
    pub setup: Setup,
    pub ends_turn: bool,
}

/// Some of the legal moves.
#[derive(Clone, Copy)]
pub enum Wanted {
    All,
    /// Those that end on a square; of them, the moves of other sorts than these may be left out.
    To(crate::board::Square, crate::rules::Sorts),
    /// Those that pass the test of one `read`.
    Reading(usize),
}

pub struct Made {
    pub action: Action,
    pub successor: Successor,
    pub captures: bool,
}

/// What one invariant or situation says of one position and its legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// How often its premise held.
    pub applied: u64,
    /// The least of the moves for which it fails, if it is about moves, and which `expect` fails.
    pub violation: Option<(Option<Action>, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// In order.
    pub legal: Vec<Action>,
    /// The invariants, then the situations.
    pub findings: Vec<Finding>,
    /// A legal move that leads to an invalid position, and the requirement that this breaks.
    pub invalid: Option<(Action, usize)>,
    /// Only a probing plan gives any.
    pub features: Vec<Feature>,
}

/// Keeps the least, so that what is reported does not depend on the order of moves.
fn keep_least<T: Ord>(kept: &mut Option<T>, new: T) {
    if kept.as_ref().is_none_or(|kept| new < *kept) {
        *kept = Some(new);
    }
}

pub trait Evaluator: Send + Sync {
    /// In the order of [`Action`].
    fn legal(&self, setup: &Setup) -> Result<Vec<Action>, Fault>;

    /// `action` must be one that `legal` gave for this position.
    fn play(&self, setup: &Setup, action: &Action) -> Result<Successor, Fault>;

    /// Costs less than `legal` and `play`, where the moves that are not wanted need not be made.
    fn select(&self, setup: &Setup, wanted: Wanted) -> Result<Vec<Made>, Fault>;

    /// Is about the first board. `occurrences` is how often the position has stood, this time included.
    fn answer(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<bool, Fault>;

    fn audit(&self, setup: &Setup) -> Result<Audit, Fault>;

    fn perft(&self, setup: &Setup, depth: u32) -> Result<u64, Fault>;

    /// The index of the first requirement that the first board breaks.
    fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault>;

    /// Plays up to `most` moves, each as likely as any other if `pick` gives a random number below its
    /// argument. Gives the last position and the number of moves.
    fn playout(
        &self,
        setup: &Setup,
        most: u32,
        pick: &mut dyn FnMut(usize) -> usize,
    ) -> Result<(Setup, u32), Fault> {
        let mut setup = setup.clone();
        for plies in 0..most {
            let legal = self.legal(&setup)?;
            let Some(action) = legal.get(pick(legal.len())) else { return Ok((setup, plies)) };
            setup = self.play(&setup, action)?.setup;
        }
        Ok((setup, most))
    }

    /// Whether the first board's player has no legal move; on any board, if they share the turn.
    fn is_stuck(&self, setup: &Setup) -> Result<bool, Fault>;

    /// A quicker way through lines of play than `legal` and `play`, if it has one. There the mover always chooses.
    fn lookahead(&self) -> Option<Box<dyn Lookahead + '_>> {
        None
    }
}

/// The rule, if any, that a trigger's `cause is` would name.
type Cause = Option<RuleId>;
