//! One step of a game.

use smallvec::SmallVec;

use crate::board::{Square, SquareSet};
use crate::rules::{BoardId, FamilyId, Held, KindId, PlayerId, Sort};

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
    /// What else happens along its path, in order.
    pub incidents: Vec<Waypoint>,
    pub choices: SmallVec<[Choice; 1]>,
}

/// Something that a path does on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Waypoint {
    Lands(Square),
    /// Only among towers, where the order matters, and one square may be captured on twice.
    Captures(Square),
    /// What was captured last goes under the piece.
    Imprisons,
    Becomes(u8),
}

impl Waypoint {
    pub fn landings(way: &[Self]) -> impl Iterator<Item = Square> {
        way.iter().filter_map(|point| if let Self::Lands(square) = point { Some(*square) } else { None })
    }

    pub fn incidents(way: &[Self]) -> impl Iterator<Item = Self> {
        way.iter().copied().filter(|point| !matches!(point, Self::Lands(_)))
    }

    /// What the piece has last become.
    pub fn kind(way: &[Self]) -> Option<KindId> {
        way.iter()
            .rev()
            .find_map(|point| if let Self::Becomes(kind) = point { Some((*kind).into()) } else { None })
    }

    /// How many pieces have been taken off the tower on a square.
    pub fn captures_on(way: &[Self], square: Square) -> usize {
        way.iter().filter(|&&point| point == Self::Captures(square)).count()
    }
}

impl Action {
    /// Whether the two differ at most in their routes.
    pub fn has_ends_of(&self, other: &Self) -> bool {
        let ends = |it: &Self| (it.board, it.family, it.origin, it.destination, it.captured);
        ends(self) == ends(other) && self.incidents == other.incidents && self.choices == other.choices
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
    Card(Held),
    Number(i32),
    /// An index into the answers of the rules.
    Answer(i32),
}

impl Pick {
    pub fn numbered(number: i32, is_named: bool) -> Self {
        if is_named { Self::Answer(number) } else { Self::Number(number) }
    }

    pub fn number(self) -> Option<i32> {
        if let Self::Number(number) | Self::Answer(number) = self { Some(number) } else { None }
    }

    pub fn square(self) -> Option<Square> {
        if let Self::Square(square) | Self::Piece(square, _) = self { Some(square) } else { None }
    }

    /// A piece may be chosen by its square alone.
    pub fn is_among(self, typed: &[Self]) -> bool {
        typed.contains(&self)
            || matches!(self, Self::Piece(square, _) if typed.contains(&Self::Square(square)))
    }
}
