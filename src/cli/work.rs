//! Long runs: threads, the progress bar and Ctrl-C.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use indicatif::{ProgressBar, ProgressStyle};
use overrule::Settings;

use crate::arguments::Work;

/// What shells report for a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

pub static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

impl Work {
    /// Runs `job` under a progress bar, which shows only on a terminal.
    pub fn run<T: Send>(&self, label: &str, job: impl FnOnce(Settings) -> T + Send) -> T {
        const STEPS: u64 = 1000;
        // This fails only if it is set already. A second Ctrl-C ends the program at once.
        let _ = ctrlc::set_handler(|| {
            if STOP.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
        });
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS).with_style(style).with_message(label.to_owned());
        let shown = bar.clone();
        let mut settings = Settings::default();
        (settings.seed, settings.games, settings.positions) = (self.seed, self.games, self.positions);
        (settings.time, settings.shard, settings.stop) = (self.time, self.shard, Arc::clone(&STOP));
        (settings.proves, settings.skips_solver) = (self.solver.prove, self.solver.no_solver);
        settings.progress = Some(Arc::new(move |share| shown.set_position((share * STEPS as f64) as u64)));
        let result = on_threads(self.threads, || job(settings));
        bar.finish_and_clear();
        result
    }
}

/// Runs `work` on this many threads, or on one for each core.
pub fn on_threads<T: Send>(threads: Option<u16>, work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .stack_size(8 << 20)
        .build()
    {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}
