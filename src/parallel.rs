//! Work on several threads that can be cut short, with the same answer on any number of them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

/// What `work` gives for each item, as far as the first result that `is_last`.
pub fn up_to_first<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let last = AtomicUsize::new(usize::MAX);
    let one = |(index, item)| {
        let result = (index < last.load(Relaxed)).then(|| work(item))?;
        if is_last(&result) {
            last.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    let results: Vec<_> = items.par_iter().with_max_len(1).enumerate().map(one).collect();
    results.into_iter().take(last.into_inner().saturating_add(1)).flatten().collect()
}
