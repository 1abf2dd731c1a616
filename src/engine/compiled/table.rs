//! Tables of sets, each no wider than the board needs.

use crate::board::{Bits, SquareSet};

#[derive(Debug, PartialEq)]
pub struct Table {
    words: Box<[u64]>,
    /// How many squares its largest set has.
    pub largest: u32,
}

impl Table {
    /// It can be read only as sets of so many words.
    pub fn new(sets: &[SquareSet], words: usize) -> Self {
        let largest = sets.iter().map(|set| set.count()).max().unwrap_or(0);
        Self { words: sets.iter().flat_map(|set| &set.0[..words]).copied().collect(), largest }
    }

    #[inline(always)]
    pub fn at<B: Bits>(&self, index: impl Into<usize>) -> B {
        let words = B::SQUARES / 64;
        B::from_words(&self.words[index.into() * words..][..words])
    }

    /// The `index`th run of so many pairs.
    #[inline(always)]
    pub fn pairs<B: Bits>(&self, index: usize, count: usize) -> impl Iterator<Item = [B; 2]> {
        let (words, length) = (B::SQUARES / 64, count * 2 * (B::SQUARES / 64));
        let pair = move |both: &[u64]| [B::from_words(both), B::from_words(&both[words..])];
        self.words[index * length..][..length].chunks_exact(2 * words).map(pair)
    }
}
