//! Chooses the processor's instructions as the program runs.

/// Runs `work` with the instructions that count and find bits, where the processor has them. Only what is
/// inlined into it gains, so mark the closure `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+popcnt+lzcnt+bmi1+bmi2+avx2"))]
#[inline]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    work()
}
