//! Sets in the flat form that move generation reads fastest.

use super::code::Set;
use super::layout::{NOWHERE, Plane};
use crate::board::{Bits, SquareSet};

/// Tests cost no fuel, so any more go to the rest, which does.
const MOST_TESTS: usize = 8;

/// The squares of `mask` that pass every test. A test with a distance is of the square so far back,
/// which the mask must make sure is on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareFilter {
    pub mask: SquareSet,
    /// Most filters need no more than these, which are read without a branch.
    pub sides: [Side; 2],
    pub has_more: bool,
    pub tests: Vec<Test>,
    /// What does not fit the form of a [`Test`].
    pub rest: Vec<(Set, i16)>,
}

/// The inside or the outside of a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub plane: u16,
    /// All ones for the outside, and otherwise none.
    pub flip: i8,
}

/// Whether a square is on either of two sides, which may be the same. Each has its distance.
pub type Test = [(Side, i16); 2];

impl Side {
    const EVERYWHERE: Self = Self::new(NOWHERE, false);

    const fn new(plane: Plane, is_inside: bool) -> Self {
        Self { plane: plane as u16, flip: if is_inside { 0 } else { -1 } }
    }

    fn of(set: &Set) -> Option<Self> {
        match *set {
            Set::Plane(plane) => Some(Self::new(plane, true)),
            Set::Outside(plane) => Some(Self::new(plane, false)),
            _ => None,
        }
    }
}

impl SquareFilter {
    pub fn new(mask: SquareSet) -> Self {
        Self { mask, sides: [Side::EVERYWHERE; 2], has_more: false, tests: Vec::new(), rest: Vec::new() }
    }

    /// Also a hole, on which an action may be listed.
    pub fn anywhere() -> Self {
        Self::new(!SquareSet::EMPTY)
    }

    /// Whether it plainly has no square of a plane.
    pub fn avoids(&self, plane: Plane) -> bool {
        self.sides.contains(&Side::new(plane, false))
    }

    pub fn and(mut self, set: &Set, distance: i16) -> Self {
        let sides = match set {
            Set::Constant(squares) => return Self { mask: self.mask & squares.shifted(distance), ..self },
            Set::And(parts) => return parts.iter().fold(self, |filter, part| filter.and(part, distance)),
            &Set::Both(one, other) => {
                return self.and(&Set::Plane(one), distance).and(&Set::Plane(other), distance);
            }
            Set::Shift(inner, shifts) if shifts.len() == 1 && shifts[0].as_one_distance().is_some() => {
                let (starts, further) = shifts[0].as_one_distance().unwrap_or_default();
                let ends = Set::Constant(starts.shifted(further));
                let arrived = self.and(&ends, distance);
                return if arrived.mask.any() { arrived.and(inner, distance + further) } else { arrived };
            }
            Set::Or(parts) if parts.len() == 2 => Side::of(&parts[0]).zip(Side::of(&parts[1])),
            Set::Not(inner) => match **inner {
                Set::Both(one, other) => Some((Side::new(one, false), Side::new(other, false))),
                _ => None,
            },
            other => Side::of(other).map(|side| (side, side)),
        };
        match sides {
            Some((one, other)) if self.tests.len() < MOST_TESTS => {
                self.and_either([(one, distance), (other, distance)])
            }
            _ => {
                self.rest.push((set.clone(), distance));
                Self { has_more: true, ..self }
            }
        }
    }

    pub fn and_either(mut self, test: Test) -> Self {
        match self.sides.iter_mut().find(|side| **side == Side::EVERYWHERE) {
            Some(free) if test == [(test[0].0, 0); 2] => *free = test[0].0,
            _ => self.tests.push(test),
        }
        Self { has_more: self.tests.len() + self.rest.len() > 0, ..self }
    }

    pub fn and_filter(mut self, other: &Self) -> Self {
        let sides = other.sides.iter().filter(|side| **side != Side::EVERYWHERE).map(|&side| [(side, 0); 2]);
        self.rest.extend_from_slice(&other.rest);
        let all = Self { mask: self.mask & other.mask, has_more: self.has_more || other.has_more, ..self };
        sides.chain(other.tests.iter().copied()).fold(all, Self::and_either)
    }
}
