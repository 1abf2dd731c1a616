//! The workbench's engine as WebAssembly. `worker.js` is its other half.

#![cfg(target_family = "wasm")]

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use overrule::{Host, Loader, PageEngine};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Writes the request there, which has as many bytes as `answer` was told.
    fn give_request(bytes: *mut u8);
    fn take_answer(bytes: *const u8, length: usize);
    safe fn tell_progress(share: f64);
    safe fn milliseconds() -> f64;
}

/// A clock, but no files and one thread.
struct Worker;

impl Host for Worker {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

static ENGINE: LazyLock<PageEngine> = LazyLock::new(|| {
    let mut loader = Loader::default();
    loader.host = &Worker;
    PageEngine::new(loader).expect("without a variant there is nothing to go wrong")
});

/// The request is its name, the key and its JSON, each on a line.
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize) {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes `length` bytes.
    unsafe { give_request(bytes.as_mut_ptr()) };
    let text = String::from_utf8_lossy(&bytes);
    let [name, key, request] = [0, 1, 2].map(|line| text.lines().nth(line).unwrap_or_default());
    let answer = ENGINE.answer(name, request, key, Arc::new(|share| tell_progress(share)));
    // SAFETY: the worker only reads them, and before it returns.
    unsafe { take_answer(answer.as_ptr(), answer.len()) };
}
