//! A third reading of the checked rules, as a Boolean circuit over any position at all. A SAT solver then
//! finds a position of some kind, or proves that there is none.

mod agreement;
mod attempt;
mod bounds;
mod cards;
mod chain;
mod choice;
mod circuit;
mod constraint;
mod correspondence;
mod dependence;
mod difference;
mod effect;
mod encoder;
mod expression;
mod formula;
mod goal;
mod inquiry;
mod legal;
mod movement;
mod number;
mod path;
mod position;
mod quantifier;
mod refinement;
mod selection;
mod sets;
mod simulation;
mod state;
mod world;

use std::collections::BTreeSet;

use crate::board::SquareSet;
use crate::engine::{Question, Setup};
use crate::rules::{DefinitionId, FamilyId, RuleId, Rules, Sort};
pub use agreement::disagreement;
pub use bounds::Bound;
pub use constraint::{Constraint, Plane, Stock};
pub use inquiry::Inquiry;

/// What to look for: a valid position, and perhaps a legal move in it. The numbers are indices into the
/// rules' invariants or situations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// An invariant over a position or a move fails.
    Violation(usize),
    /// Its premise holds.
    Premise(usize),
    /// An invariant over a position holds before a move, and not after it.
    Lapse(usize),
    /// An invariant of symmetry fails.
    Asymmetry(usize),
    Situation(usize),
    /// A move leads to a position that is not valid.
    InvalidSuccessor,
    /// The effects of a candidate go wrong.
    Fault,
    /// Nobody can move, and yet there is no result.
    NoResult,
    /// A move of this family is legal.
    Legal(FamilyId),
    /// This is the ending that counts, or this draw can be claimed.
    Ends(Question),
    /// The same, right after a move.
    LeadsTo(Question),
    /// A move takes a piece of this sort from one of these squares, or makes another piece of it.
    Frees(Sort, SquareSet),
    /// A move breaks one of the inquiry's constraints.
    Breaks(Constraint),
    /// Other rules play differently; or, if that counts, only one of the two allows the position.
    Difference {
        counts_validity: bool,
    },
    /// Two recursive definitions give different answers, in a position that need not be valid.
    Disagreement([DefinitionId; 2]),
}

impl Query {
    /// Whether its witness is shown to anybody, and so should have few pieces.
    fn is_shown(self) -> bool {
        !matches!(
            self,
            Self::Premise(_)
                | Self::Legal(_)
                | Self::Ends(_)
                | Self::LeadsTo(_)
                | Self::Frees(..)
                | Self::Breaks(_)
        )
    }
}

/// Whether the evaluators confirm a position as an answer to a query.
pub type Replay<'a> = &'a (dyn Fn(Query, &Setup) -> bool + Sync);

#[derive(Clone, Debug)]
pub enum Verdict {
    /// There is no such position within these bounds.
    Impossible(BTreeSet<Bound>),
    /// One that the evaluators have confirmed.
    Witness(Box<Setup>),
    Open(Obstacle),
}

impl Verdict {
    /// Whether there is no such position at all.
    pub fn is_proof(&self) -> bool {
        matches!(self, Self::Impossible(bounds) if bounds.is_empty())
    }
}

/// What keeps a query from being settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Something in one side's rule that the circuit does not follow.
    Declined {
        what: &'static str,
        side: usize,
        rule: RuleId,
    },
    /// Why the rules cannot be taken on, or two sets of them laid side by side: "the solver …".
    Unmatched(&'static str),
    WholeGames,
    OutOfWork,
    TooLarge,
    /// The circuit has such a position, but it does not count as one.
    Unconfirmed,
}

impl Obstacle {
    /// What is so much a part of a game that the solver asks nothing about it.
    pub fn foreseen(rules: &Rules) -> Option<Self> {
        let mut paths = rules.families.iter().flat_map(|family| &family.paths);
        let unknown = [
            (paths.any(|path| path.it.changes_piece()), "does not follow a piece that changes on the way"),
            (!rules.towers.is_empty(), "does not follow towers"),
            (rules.shares_turn, "does not follow boards that share the turn"),
            (rules.dropped_out.is_some(), "does not follow players who drop out"),
        ];
        unknown.into_iter().find(|(is_used, _)| *is_used).map(|(_, why)| Self::Unmatched(why))
    }

    fn declined(scope: &encoder::Scope, what: &'static str) -> Self {
        Self::Declined { what, side: scope.side.index, rule: scope.rule }
    }
}
