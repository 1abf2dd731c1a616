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

    pub fn shuffle<T>(&mut self, cards: &mut [T]) {
        let mut throw = Throw::FIRST;
        throw.shuffle(self, cards);
    }
}

/// An action's rolls are tried in at most so many ways.
const MOST_THROWS: u32 = 1296;

/// One way for all the rolls of an action to fall. The first is the seed's. Where that makes the action illegal,
/// the others are tried in an order that the seed gives, so that whether it is legal tells nothing of the seed.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    number: u32,
    /// The digits of `number` that the rolls so far have left; each roll takes one in the base of its sides.
    digits: u32,
    /// How many ways the rolls so far could fall, and the most of any earlier throw.
    ways: u32,
    most_ways: u32,
    is_last: bool,
}

impl Throw {
    pub const FIRST: Self = Self { number: 0, digits: 0, ways: 1, most_ways: 1, is_last: false };
    /// For what is only supposed.
    pub const ONLY: Self = Self { is_last: true, ..Self::FIRST };

    pub fn is_first(self) -> bool {
        self.number == 0
    }

    #[inline(always)]
    pub fn next(self) -> Option<Self> {
        let (number, most_ways) = (self.number + 1, self.most_ways.max(self.ways));
        (number < most_ways.min(MOST_THROWS) && !self.is_last).then_some(Self {
            number,
            digits: number,
            most_ways,
            ..Self::FIRST
        })
    }

    /// A roll that a player has seen, and chosen by, stands. Gives false if it is one that was thrown again.
    pub fn lets_player_choose(&mut self) -> bool {
        self.is_last |= self.is_first() && self.ways > 1;
        self.is_first() || self.ways == 1
    }

    pub fn below(&mut self, chance: &mut Chance, bound: usize) -> usize {
        let (first, sides) = (chance.below(bound), bound.max(1) as u32);
        let digit = (self.digits % sides) as usize;
        (self.digits, self.ways) = (self.digits / sides, self.ways.saturating_mul(sides));
        if digit == 0 {
            return first;
        }
        let mut others: Vec<_> = (0..bound).filter(|&side| side != first).collect();
        Chance { seed: !chance.seed, rolls: chance.rolls.rotate_left(16) }.shuffle(&mut others);
        others[digit - 1]
    }

    /// Fisher and Yates's way, from the last card to the second.
    pub fn shuffle<T>(&mut self, chance: &mut Chance, cards: &mut [T]) {
        for last in (1..cards.len()).rev() {
            cards.swap(last, self.below(chance, last + 1));
        }
    }
}
