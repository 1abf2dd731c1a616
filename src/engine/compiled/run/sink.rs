//! Where legal moves go.

use super::play::{Step, Visitor};
use crate::{board::Bits, rules::Sorts};

/// Without a visitor moves are only counted, and most are never made.
pub struct Sink<'s, 'v, 'p, B, const N: usize> {
    pub visitor: Option<&'s mut Visitor<'v, 'p, B, N>>,
    /// Moves that end elsewhere need only be counted.
    pub ends: B,
    /// Moves of other sorts need not even be counted, unless a duty may ask for them.
    pub sorts: Sorts,
    /// If set, the visitor is shown one move, picked at random. This gives a number below a bound.
    pub dice: Option<&'s mut dyn FnMut(usize) -> usize>,
    /// If set, ordinary moves may go here unmade, and not to the visitor.
    pub list: Option<&'s mut Vec<Step<B>>>,
    /// Whether all that matters is that there is a move.
    pub takes_any: bool,
}

impl<'s, 'v, 'p, B: Bits, const N: usize> Sink<'s, 'v, 'p, B, N> {
    pub fn counting() -> Self {
        Self { visitor: None, ends: B::EMPTY, sorts: Sorts::MAX, dice: None, list: None, takes_any: false }
    }

    /// The count that comes of it tells only whether there is a move.
    pub fn any() -> Self {
        Self { takes_any: true, ..Self::counting() }
    }

    /// The visitor answers whether it wants more.
    pub fn visiting(visitor: &'s mut Visitor<'v, 'p, B, N>) -> Self {
        Self { visitor: Some(visitor), ends: !B::EMPTY, ..Self::counting() }
    }

    /// The count that comes of it then tells only whether there was a move.
    pub fn at_random(self, dice: &'s mut dyn FnMut(usize) -> usize) -> Self {
        Self { dice: Some(dice), ..self }
    }

    pub fn listing(self, list: &'s mut Vec<Step<B>>) -> Self {
        Self { list: Some(list), ..self }
    }

    /// The visitor may still be shown some others.
    pub fn narrowed(self, ends: B, sorts: Sorts) -> Self {
        Self { ends, sorts, ..self }
    }
}
