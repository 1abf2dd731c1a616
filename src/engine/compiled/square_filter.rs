//! Sets in the flat form that move generation reads fastest.

use super::{code::Set, layout::Plane};
use crate::board::{Bits, SquareSet};

/// Tests cost no fuel, so any more go to the rest, which does.
const MOST_TESTS: usize = 8;

/// The squares of `mask` that pass every test. A test with a distance is of the square so far back,
/// which the mask must make sure is on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareFilter {
    pub mask: SquareSet,
    pub tests: Vec<Test>,
    /// What does not fit the form of a [`Test`].
    pub rest: Vec<(Set, i16)>,
}

/// Whether a square is in either of two planes, which may be the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub planes: [u16; 2],
    /// All ones if it must be in neither, and otherwise none.
    pub flip: i8,
    pub distance: i16,
}

impl Test {
    fn new(planes: [Plane; 2], is_wanted: bool, distance: i16) -> Self {
        Self { planes: planes.map(|plane| plane as u16), flip: if is_wanted { 0 } else { -1 }, distance }
    }
}

impl SquareFilter {
    pub fn new(mask: SquareSet) -> Self {
        Self { mask, tests: Vec::new(), rest: Vec::new() }
    }

    pub fn and(mut self, set: &Set, distance: i16) -> Self {
        let is_known = |plane| self.tests.contains(&Test::new([plane; 2], true, distance));
        let (planes, is_wanted) = match set {
            Set::Constant(squares) => return Self { mask: self.mask & squares.shifted(distance), ..self },
            Set::And(parts) => return parts.iter().fold(self, |filter, part| filter.and(part, distance)),
            &Set::Both(one, other) => {
                return self.and(&Set::Plane(one), distance).and(&Set::Plane(other), distance);
            }
            &Set::Plane(plane) => ([plane; 2], true),
            &Set::Outside(plane) => ([plane; 2], false),
            Set::Or(parts) => match parts[..] {
                [Set::Plane(one), Set::Plane(other)] => ([one, other], true),
                _ => return self.and_in_general(set, distance),
            },
            Set::Not(inner) => match **inner {
                Set::Both(one, other) if is_known(one) => ([other; 2], false),
                _ => return self.and_in_general(set, distance),
            },
            _ => return self.and_in_general(set, distance),
        };
        if self.tests.len() == MOST_TESTS {
            return self.and_in_general(set, distance);
        }
        self.tests.push(Test::new(planes, is_wanted, distance));
        self
    }

    fn and_in_general(mut self, set: &Set, distance: i16) -> Self {
        self.rest.push((set.clone(), distance));
        self
    }
}
