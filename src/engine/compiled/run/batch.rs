//! Moves that are found but not yet made.

use super::play::Step;
use crate::board::{Bits, Square};
use crate::{engine::compiled::plan::Ends, rules::FamilyId};

/// Moves of one family: from one square to several, or from several by the same distance.
#[derive(Clone, Copy)]
pub struct Batch<B> {
    pub family: FamilyId,
    pub source: Source,
    pub destinations: B,
    /// The destinations that capture; or for a chain, which has one destination, all that it captures.
    pub taken: B,
}

#[derive(Clone, Copy)]
pub enum Source {
    Square(Square),
    Behind(i16),
    Chain(Square, (u32, u32)),
}

impl<B: Bits> Batch<B> {
    /// The destinations of the moves that start in `origins`.
    #[inline(always)]
    pub fn leaving(&self, origins: B) -> B {
        match self.source {
            Source::Behind(distance) => origins.turned(distance) & self.destinations,
            Source::Square(origin) | Source::Chain(origin, _) if origins.has(origin) => self.destinations,
            _ => B::EMPTY,
        }
    }

    #[inline(always)]
    pub fn step(&self, destination: Square) -> Step<B> {
        let at_end = self.taken & B::single(destination);
        let (origin, taken, route) = match self.source {
            Source::Square(origin) => (origin, at_end, (0, 0)),
            Source::Behind(distance) => (destination.wrapping_add_signed(-distance), at_end, (0, 0)),
            Source::Chain(origin, route) => (origin, self.taken, route),
        };
        Step { family: self.family, origin, destination, taken, route }
    }
}

/// Moves that are surely legal, and so are counted as they are found, and not kept.
#[derive(Clone, Copy)]
pub struct Tally<B> {
    pub origins: B,
    pub destinations: B,
    /// Moves that end elsewhere are surely not legal, and are not kept either.
    pub wanted: B,
    /// Where a move that does not capture would collide.
    pub occupied: B,
    pub count: u64,
}

impl<B: Bits> Tally<B> {
    /// Where a move to these ends captures.
    #[inline(always)]
    pub fn victims(&self, ends: &Ends) -> B {
        if ends.captures { self.occupied } else { B::EMPTY }
    }

    /// Gives the destinations that are left.
    #[inline(always)]
    pub fn take(&mut self, batch: &Batch<B>) -> B {
        let sure = batch.leaving(self.origins) & self.destinations & (batch.taken | !self.occupied);
        self.count += u64::from(sure.count());
        (batch.destinations ^ sure) & self.wanted
    }
}
