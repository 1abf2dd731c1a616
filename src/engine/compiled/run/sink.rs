//! Where legal moves go.

use super::effect::Visitor;
use crate::{board::Bits, rules::Sorts};

/// Without a visitor moves are only counted, and most are never made.
pub struct Sink<'s, 'v, 'p, B, const N: usize> {
    pub visitor: Option<&'s mut Visitor<'v, 'p, B, N>>,
    /// Moves that end elsewhere need only be counted.
    pub ends: B,
    /// Moves of other sorts need not even be counted, unless a duty may ask for them.
    pub sorts: Sorts,
    /// If set, the visitor is shown only the move that has so many before it.
    pub pick: Option<u64>,
    /// If set, the last move that it is shown is one picked at random. This gives a number below a bound.
    pub dice: Option<&'s mut dyn FnMut(usize) -> usize>,
    /// Duties never take away the last move, so whoever wants just any move can skip the costly ones.
    pub takes_any: bool,
}

impl<'s, 'v, 'p, B: Bits, const N: usize> Sink<'s, 'v, 'p, B, N> {
    pub fn counting() -> Self {
        Self { visitor: None, ends: B::EMPTY, sorts: Sorts::MAX, pick: None, dice: None, takes_any: false }
    }

    /// The visitor answers whether it wants more.
    pub fn visiting(visitor: &'s mut Visitor<'v, 'p, B, N>) -> Self {
        Self { visitor: Some(visitor), ends: !B::EMPTY, ..Self::counting() }
    }

    pub fn picking(self, pick: u64) -> Self {
        Self { ends: B::EMPTY, pick: Some(pick), ..self }
    }

    /// The count that comes of it then tells only whether there was a move.
    pub fn at_random(self, dice: &'s mut dyn FnMut(usize) -> usize) -> Self {
        Self { dice: Some(dice), ..self }
    }

    /// The visitor may still be shown some others.
    pub fn narrowed(self, ends: B, sorts: Sorts) -> Self {
        Self { ends, sorts, ..self }
    }
}
