//! A test that a piece of some sort, on some square, may pass.

use smallvec::{SmallVec, smallvec};
use std::rc::Rc;

use crate::board::{Bits, Square, SquareSet};
use crate::rules::{LayerId, Rules, SetOperator, Sort, Sorts};

/// Each sort is in exactly one part, with the squares on which it passes.
type Parts = SmallVec<[(Sorts, SquareSet); 4]>;

#[derive(Clone, Debug)]
pub enum Description {
    Sorts(Sorts),
    At(Sorts, SquareSet),
    /// Flat, because a tree can double in size with each definition that passes it on.
    Parts(Rc<Parts>),
}

impl Description {
    pub fn fits(&self, sort: Sort, square: Square) -> bool {
        let has = |sorts: Sorts, squares: &SquareSet| sorts >> sort.index() & 1 == 1 && squares.has(square);
        match self {
            Self::Sorts(sorts) => sorts >> sort.index() & 1 == 1,
            Self::At(sorts, squares) => has(*sorts, squares),
            Self::Parts(parts) => parts.iter().any(|(sorts, squares)| has(*sorts, squares)),
        }
    }

    fn parts(&self) -> Parts {
        match *self {
            Self::Sorts(sorts) => Self::At(sorts, !SquareSet::EMPTY).parts(),
            Self::At(sorts, squares) => smallvec![(sorts, squares), (!sorts, SquareSet::EMPTY)],
            Self::Parts(ref parts) => Parts::from_slice(parts),
        }
    }

    pub fn combine(&self, operator: SetOperator, other: &Self) -> Self {
        if let (Self::Sorts(left), Self::Sorts(right)) = (self, other) {
            return Self::Sorts(operator.apply(*left, *right));
        }
        let (mut parts, others) = (Parts::new(), other.parts());
        for (left, here) in self.parts() {
            for &(right, there) in others.iter().filter(|(right, _)| left & right != 0) {
                let squares = operator.apply(here, there);
                match parts.iter_mut().find(|part| part.1 == squares) {
                    Some(part) => part.0 |= left & right,
                    None => parts.push((left & right, squares)),
                }
            }
        }
        Self::Parts(Rc::new(parts))
    }

    /// Whatever stands in these places.
    pub fn of_places(rules: &Rules, places: &[(LayerId, Square)]) -> Self {
        let on_layer = |layer| {
            let squares = places.iter().filter(|place| place.0 == layer).map(|place| place.1);
            Self::At(rules.layer_sorts(layer), squares.collect())
        };
        let layers = rules.layers.indices().map(on_layer);
        layers.fold(Self::Sorts(0), |all, next| all.combine(SetOperator::Or, &next))
    }
}
