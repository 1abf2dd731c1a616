//! Random choices, drawn from proptest's generator.

use index_vec::{Idx, IndexVec};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::board::{Bits, Square, SquareSet};

pub struct Random(pub TestRng);

impl Random {
    /// Each task has a stream of its own, so it does not matter which thread does it.
    pub fn new(seed: u64, task: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed, task, 0, 0].map(u64::to_le_bytes).concat()))
    }

    /// Gives 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn id<I: Idx, T>(&mut self, table: &IndexVec<I, T>) -> I {
        I::from_usize(self.below(table.len()))
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least.saturating_add(self.below(most.abs_diff(least) as usize + 1) as i32)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// All of them, or as many as are wanted, chosen at random.
    pub fn some_of<T>(&mut self, mut items: Vec<T>, most: usize) -> Vec<T> {
        while items.len() > most {
            items.swap_remove(self.below(items.len()));
        }
        items
    }

    pub fn square(&mut self, squares: SquareSet) -> Option<Square> {
        squares.squares().nth(self.below(squares.count() as usize))
    }
}
