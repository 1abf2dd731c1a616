//! Sets of squares that take several words. The library has no test program of its own, which would double its build.

#[allow(dead_code)]
#[path = "../../src/board/bits.rs"]
mod bits;

use bits::{Bits, Square, SquareSet};

#[test]
fn a_wide_set_borrows_across_its_words() {
    let between = SquareSet::single(200).minus(SquareSet::single(3));
    assert_eq!(between, (3..200).collect());
}

#[test]
fn a_wide_set_shifts_across_its_words() {
    for square in 0..384_u16 {
        for distance in -383..=383 {
            let expected: SquareSet = Square::try_from(square.cast_signed() + distance)
                .into_iter()
                .filter(|&it| it < 384)
                .collect();
            assert_eq!(SquareSet::single(square).shifted(distance), expected, "{square} by {distance}");
        }
    }
}
