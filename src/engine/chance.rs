//! Seeded chance. Records depend on these numbers, so they come from no library that could change them.

/// A seed, and how many numbers have been drawn from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    pub seed: u32,
    pub rolls: u32,
}

impl Default for Chance {
    fn default() -> Self {
        Self { seed: 1, rolls: 0 }
    }
}

impl From<u64> for Chance {
    fn from(seed: u64) -> Self {
        Self { seed: seed as u32, rolls: (seed >> 32) as u32 }
    }
}

impl Chance {
    /// The next output of SplitMix64, scaled to the bound.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rolls = self.rolls.wrapping_add(1);
        let mut mixed =
            u64::from(self.seed).wrapping_add(u64::from(self.rolls).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }

    /// Fisher and Yates's way, from the last card to the second.
    pub fn shuffle(&mut self, cards: &mut [u8]) {
        for last in (1..cards.len()).rev() {
            cards.swap(last, self.below(last + 1));
        }
    }
}
