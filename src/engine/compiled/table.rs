//! Tables of sets, each no wider than the board needs.

use std::sync::Arc;

use crate::board::{Bits, SquareSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    words: Arc<[u64]>,
}

impl Table {
    /// It can be read only as sets of so many words.
    pub fn new(sets: &[SquareSet], words: usize) -> Self {
        Self { words: sets.iter().flat_map(|set| &set.0[..words]).copied().collect() }
    }

    #[inline(always)]
    pub fn at<B: Bits>(&self, index: impl Into<usize>) -> B {
        self.run::<B, 1>(index.into())[0]
    }

    /// The `index`th run of so many sets.
    #[inline(always)]
    pub fn run<B: Bits, const LENGTH: usize>(&self, index: usize) -> [B; LENGTH] {
        let words = B::SQUARES / 64;
        let run = &self.words[index * LENGTH * words..(index + 1) * LENGTH * words];
        // A plain loop, since a build for size would not inline `from_fn`.
        let (mut sets, mut set) = ([B::EMPTY; LENGTH], 0);
        while set < LENGTH {
            sets[set] = B::from_words(run.split_at(set * words).1);
            set += 1;
        }
        sets
    }
}
