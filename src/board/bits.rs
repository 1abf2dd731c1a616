//! Sets of squares as bits, at the four widths that boards need.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A square's index: `rank * width + file`.
pub type Square = u16;

pub trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    const EMPTY: Self;
    const SQUARES: usize;

    /// From as many words as it has, or more.
    fn from_words(words: &[u64]) -> Self;
    fn widen(self) -> SquareSet;
    fn single(square: Square) -> Self;
    /// No square for 0, and every bit for -1.
    fn splat(bits: i8) -> Self;
    fn count(self) -> u32;
    /// The lowest square of a set that is not empty.
    fn lowest(self) -> Square;
    /// The highest square of a set that is not empty.
    fn highest(self) -> Square;
    fn without_lowest(self) -> Self;
    /// Adds `distance` to every index, which must be less than the width of the set.
    fn shifted(self, distance: i16) -> Self;
    /// Like `shifted`, but what leaves at one end may come in at the other.
    fn turned(self, distance: i16) -> Self;
    /// Subtracts as if the sets were numbers, wrapping round.
    fn minus(self, other: Self) -> Self;

    #[inline(always)]
    fn narrow(set: &SquareSet) -> Self {
        Self::from_words(&set.0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn has(self, square: Square) -> bool {
        (self & Self::single(square)).any()
    }

    #[inline(always)]
    fn only(self) -> Option<Square> {
        (self.any() && !self.without_lowest().any()).then(|| self.lowest())
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }
}

/// The squares of a set, from the lowest up.
#[derive(Clone)]
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.any().then(|| {
            let square = self.0.lowest();
            self.0 = self.0.without_lowest();
            square
        })
    }
}

macro_rules! word_bits {
    ($word:ty) => {
        impl Bits for $word {
            const EMPTY: Self = 0;
            const SQUARES: usize = <$word>::BITS as usize;

            #[inline(always)]
            fn from_words(words: &[u64]) -> Self {
                (u128::from(words[Self::SQUARES / 64 - 1]) << 64 | u128::from(words[0])) as $word
            }
            #[inline(always)]
            fn widen(self) -> SquareSet {
                Words([self as u64, (self as u128 >> 64) as u64, 0, 0, 0, 0])
            }
            #[inline(always)]
            fn single(square: Square) -> Self {
                1 << square
            }
            #[inline(always)]
            fn splat(bits: i8) -> Self {
                bits as $word
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn lowest(self) -> Square {
                self.trailing_zeros() as Square
            }
            #[inline(always)]
            fn highest(self) -> Square {
                (<$word>::BITS - 1 - self.leading_zeros()) as Square
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn shifted(self, distance: i16) -> Self {
                if distance >= 0 { self << distance } else { self >> -distance }
            }
            #[inline(always)]
            fn turned(self, distance: i16) -> Self {
                self.rotate_left(distance as u32)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}

word_bits!(u64);
word_bits!(u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Words<const N: usize>(pub [u64; N]);

/// A set wide enough for any board.
pub type SquareSet = Words<6>;

impl SquareSet {
    #[inline(always)]
    pub fn of_word(word: u64) -> Self {
        word.widen()
    }
}

impl<const N: usize> Default for Words<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Bits for Words<N> {
    const EMPTY: Self = Self([0; N]);
    const SQUARES: usize = N * 64;

    #[inline]
    fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|word| words[word]))
    }

    #[inline]
    fn widen(self) -> SquareSet {
        Words(std::array::from_fn(|word| self.0.get(word).map_or(0, |&word| word)))
    }

    fn single(square: Square) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == usize::from(square / 64)) << (square % 64)))
    }

    fn has(self, square: Square) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn lowest(self) -> Square {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        word as Square * 64 + self.0[word].lowest()
    }

    fn highest(self) -> Square {
        let word = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        word as Square * 64 + self.0[word].highest()
    }

    fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.without_lowest();
        }
        self
    }

    fn splat(bits: i8) -> Self {
        Self([bits as u64; N])
    }

    fn turned(self, distance: i16) -> Self {
        if distance == 0 { self } else { self.shifted(distance) }
    }

    fn minus(self, other: Self) -> Self {
        let mut borrows = false;
        Self(std::array::from_fn(|word| {
            let (difference, first) = self.0[word].overflowing_sub(other.0[word]);
            let (difference, second) = difference.overflowing_sub(borrows.into());
            borrows = first || second;
            difference
        }))
    }

    fn shifted(self, distance: i16) -> Self {
        let (words, bits) = (distance.div_euclid(64), distance.rem_euclid(64));
        let word = |index: i16| {
            usize::try_from(index).ok().and_then(|index| self.0.get(index)).map_or(0, |&word| word)
        };
        Self(std::array::from_fn(|index| {
            let source = index as i16 - words;
            ((u128::from(word(source)) << 64 | u128::from(word(source - 1))) << bits >> 64) as u64
        }))
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.0[usize::from(square / 64)] |= 1 << (square % 64));
        set
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Words<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Words<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
