//! One test at a time, in the background.

use serde_json::{Value, json};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{sync::atomic::Ordering, time::Duration};

use super::{Answer, PageEngine, Request, problems};
use crate::harness::{Progress, Settings};
use crate::problem::{Error, Problem};

const LONGEST_JOB: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Jobs(Arc<Mutex<Job>>);

#[derive(Default)]
struct Job {
    /// Rises as one begins and as it ends.
    version: u64,
    /// Which rules it is about.
    subject: Value,
    /// Set while one runs.
    settings: Option<Settings>,
    progress: f64,
    result: Value,
}

fn lock(job: &Mutex<Job>) -> std::sync::MutexGuard<'_, Job> {
    job.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Jobs {
    /// Without the result, if the page has this version.
    pub fn status(&self, version: u64) -> Value {
        let job = lock(&self.0);
        json!({
            "version": job.version,
            "subject": job.subject,
            "running": job.settings.is_some(),
            "progress": job.progress,
            "result": (version != job.version).then_some(&job.result),
        })
    }

    pub fn cancel(&self) -> Value {
        lock(&self.0).settings.iter().for_each(|settings| settings.stop.store(true, Ordering::Relaxed));
        self.status(0)
    }

    pub fn start(&self, engine: &Arc<PageEngine>, request: Request) -> Answer {
        let (subject, engine) = (engine.subject(&request)?, Arc::clone(engine));
        let (watched, finished) = (Arc::clone(&self.0), Arc::clone(&self.0));
        let progress: Progress = Arc::new(move |share| lock(&watched).progress = share);
        let settings = Settings { progress: Some(progress), ..Settings::default() };
        let mut job = lock(&self.0);
        if job.settings.is_some() {
            return Err(Problem::usage("another test is running", "wait for it, or cancel it").into());
        }
        *job = Job { version: job.version + 1, subject, settings: Some(settings.clone()), ..Job::default() };
        drop(job);

        let (stop, (done, waiting)) = (Arc::clone(&settings.stop), mpsc::channel());
        std::thread::spawn(move || done.send(engine.test(&request, settings)));
        std::thread::spawn(move || {
            let answer = waiting.recv_timeout(LONGEST_JOB).ok().or_else(|| {
                stop.store(true, Ordering::Relaxed);
                waiting.recv().ok()
            });
            let answer = answer.unwrap_or_else(|| {
                Err(Problem::usage("the test went wrong", "this is a fault in overrule, please report it")
                    .into())
            });
            let mut result =
                answer.unwrap_or_else(|error: Error| json!({ "errors": problems(error.problems()) }));
            result["interrupted"] = stop.load(Ordering::Relaxed).into();
            let mut job = lock(&finished);
            (job.version, job.settings, job.result) = (job.version + 1, None, result);
        });
        Ok(self.status(0))
    }
}
