//! What is notable in how the rules ran in one position, for a search to steer by.

use crate::board::{Square, SquareSet};
use crate::rules::{BoardId, FamilyId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    /// The same wherever the same thing happens.
    pub id: u32,
    pub kind: FeatureKind,
    /// Whether it comes from the variant's own file, where a new fault is most likely.
    pub is_own: bool,
    /// The same for all that come from one rule, or from one family of moves.
    pub group: usize,
    /// That of the move, if it is about one.
    pub family: Option<FamilyId>,
    pub board: BoardId,
    /// Those that the move touched, and those that the rule asked about.
    pub squares: SquareSet,
    /// Where a move with a route ends, and from where it might go on.
    pub route_end: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FeatureKind {
    /// How a test or one of its operands came out, or that an effect touched something.
    Outcome,
    /// A legal move of some family that does certain things.
    Shape,
    /// A sort of piece that takes part in such a move, or an outcome in an imagined position.
    Detail,
}

/// One number for several, which is the same on every machine.
pub fn fingerprint(parts: impl IntoIterator<Item = usize>) -> u32 {
    let mix = |all: u64, part: usize| (all.rotate_left(23) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(parts.into_iter().fold(1, mix), 0) >> 32) as u32
}
