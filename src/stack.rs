//! Rules decide how deep our recursion goes, and callers decide how much stack we get.

/// Runs `work`, on a new piece of stack if the present one is nearly used up.
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    const LEAST: usize = 512 << 10;
    const FRESH: usize = 8 << 20;
    stacker::maybe_grow(LEAST, FRESH, work)
}

/// Runs `work` with room for the deepest tree that the limits on nesting allow.
pub fn with_plenty<T>(work: impl FnOnce() -> T) -> T {
    const LEAST: usize = 6 << 20;
    stacker::maybe_grow(LEAST, 4 * LEAST, work)
}
