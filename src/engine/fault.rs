//! What can go wrong while rules run, and the limits that turn "never ends" into one of those things.

use super::{action::Action, position::Setup};
use crate::board::Square;
use crate::rules::{LayerId, RuleId, Sort};

/// A chain of captures takes no more than half the squares of the largest board, and so stays below this.
pub const DEEPEST_HYPOTHESIS: usize = 300;
/// The rule at this depth is part of an endless recursion. The deepest may be one that is merely asked there.
pub const BLAMED_HYPOTHESIS: usize = DEEPEST_HYPOTHESIS / 2;
/// Calls, hypotheses and rounds of a path, inside each other.
pub const DEEPEST_RECURSION: usize = 5_000;
pub const MOST_WAYS: usize = 1_000_000;
pub const PLAIN_MEGABYTES: usize = 300;
pub const MOST_EVENTS: usize = 4096;
pub const LONGEST_ROUTE: usize = 256;
pub const MOST_MOVES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub rule: RuleId,
    pub kind: FaultKind,
    /// The real position about which the question was asked.
    pub setup: Box<Setup>,
    pub action: Option<Box<Action>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Collision(LayerId, Square),
    TowerTooHigh(LayerId, Square),
    /// A piece is moved to no square, or to several.
    NoDestination,
    /// A swap of more than two pieces, or across layers.
    BadSwap,
    /// A piece becomes a kind of another layer.
    WrongLayer,
    /// A pocket is to hold a number of this sort that it cannot.
    Pocket(Sort, i32),
    Runaway(Runaway),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runaway {
    Hypotheses,
    Events,
    Route,
    Moves,
    Ways,
    Room,
    Recursion,
    Fuel,
}

impl FaultKind {
    /// Whether it takes long to come about, so that it is best not met twice.
    pub fn is_slow(self) -> bool {
        matches!(self, Self::Runaway(Runaway::Fuel | Runaway::Moves | Runaway::Ways | Runaway::Room))
    }
}
