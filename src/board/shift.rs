//! Steps of whole sets of squares.

use super::bits::{Bits, SquareSet};
use super::{Board, Vector};

/// A step taken by every square of a set at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub vector: Vector,
    /// The squares that have somewhere to go, and by how much their number changes.
    first: (SquareSet, i16),
    /// The same for each further distance, where edges wrap.
    others: Vec<(SquareSet, i16)>,
}

impl Shift {
    pub fn new(board: &Board, vector: Vector) -> Self {
        let mut parts: Vec<(SquareSet, i16)> = Vec::new();
        for (from, to) in board.squares.squares().filter_map(|from| Some((from, board.step(from, vector)?))) {
            let distance = to.cast_signed() - from.cast_signed();
            match parts.iter_mut().find(|part| part.1 == distance) {
                Some(part) => part.0 = part.0 | SquareSet::single(from),
                None => parts.push((SquareSet::single(from), distance)),
            }
        }
        Self { vector, first: parts.pop().unwrap_or_default(), others: parts }
    }

    /// The squares that have somewhere to go, if the number of each changes by the same amount; and that amount.
    pub fn as_one_distance(&self) -> Option<(SquareSet, i16)> {
        self.others.is_empty().then_some(self.first)
    }

    #[inline(always)]
    pub fn apply<B: Bits>(&self, set: B) -> B {
        let part = |(movable, distance): &(SquareSet, i16)| (set & B::narrow(movable)).shifted(*distance);
        if self.others.is_empty() {
            part(&self.first)
        } else {
            self.others.iter().fold(part(&self.first), |all, next| all | part(next))
        }
    }

    /// The squares from which this step leads into `set`.
    #[inline(always)]
    pub fn undo<B: Bits>(&self, set: B) -> B {
        let part = |(movable, distance): &(SquareSet, i16)| set.shifted(-distance) & B::narrow(movable);
        self.others.iter().fold(part(&self.first), |all, next| all | part(next))
    }

    #[inline]
    pub fn slide<B: Bits>(&self, starts: B, through: B) -> B {
        // With no edge to wrap round, it cannot come back.
        if let Some((movable, distance)) = self.as_one_distance() {
            let (movable, mut reached) = (B::narrow(&movable), B::EMPTY);
            let mut front = starts & movable;
            while front.any() {
                let further = front.turned(distance);
                (reached, front) = (reached | further, further & through & movable);
            }
            return reached;
        }
        let mut reached = self.apply(starts);
        let mut front = reached;
        while front.any() {
            front = self.apply(front & through) & !reached;
            reached = reached | front;
        }
        reached
    }
}
