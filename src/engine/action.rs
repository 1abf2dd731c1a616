//! One step of a game.

use smallvec::SmallVec;

use crate::board::{Square, SquareSet};
use crate::rules::{BoardId, FamilyId, KindId, PlayerId, Sort};

/// An action that moves no piece has 0 for both squares, and a drop its one square for both.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action {
    pub board: BoardId,
    pub family: FamilyId,
    pub origin: Square,
    pub destination: Square,
    /// What its path captures; its effects may capture more.
    pub captured: SquareSet,
    /// Where its path says `land`.
    pub route: SmallVec<[Square; 8]>,
    pub choices: SmallVec<[Choice; 1]>,
}

impl Action {
    /// Whether the two differ at most in their routes.
    pub fn has_ends_of(&self, other: &Self) -> bool {
        let ends = |it: &Self| (it.board, it.family, it.origin, it.destination, it.captured);
        ends(self) == ends(other) && self.choices == other.choices
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice {
    pub chooser: PlayerId,
    pub pick: Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pick {
    Kind(KindId),
    Square(Square),
    Piece(Square, Sort),
    Card(u8),
    Number(i32),
}

impl Pick {
    pub fn square(self) -> Option<Square> {
        if let Self::Square(square) | Self::Piece(square, _) = self { Some(square) } else { None }
    }

    /// A piece may be chosen by its square alone.
    pub fn is_among(self, typed: &[Self]) -> bool {
        typed.contains(&self)
            || matches!(self, Self::Piece(square, _) if typed.contains(&Self::Square(square)))
    }
}
