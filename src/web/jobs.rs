//! `verify`, `find` and `diff`, one at a time in the background.

use serde_json::{Value, json};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{sync::atomic::Ordering, time::Duration};

use super::{Answer, Request, Server, problems, wording::for_page};
use crate::harness::{Found, InvariantReport, Line, Progress, Settings};
use crate::problem::{Error, Problem};
use crate::variant::Variant;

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

/// Something to step through on the board.
fn case(label: &str, variant: &Variant, Line { from, moves }: Line) -> Value {
    json!({ "label": label, "options": variant.changed_options(), "position": from, "moves": moves })
}

fn verify(variant: &Variant, settings: &Settings) -> Answer {
    let (report, mut cases) = (variant.verify(settings)?, Vec::new());
    for (name, found) in report
        .invariants
        .iter()
        .filter_map(|invariant| Some((&invariant.name, invariant.counterexample.as_ref()?)))
    {
        let smallest =
            Line { from: found.replay.from.clone(), moves: [&found.replay.moves[..], &found.moves].concat() };
        cases.push(case(&format!("{name}: the smallest case"), variant, smallest));
        cases.extend(
            (found.reached && found.thinned)
                .then(|| case(&format!("{name}: a game that leads there"), variant, found.game.clone())),
        );
    }
    let shown = report.warnings.iter().filter_map(|warning| Some((&warning.message, warning.line.clone()?)));
    cases.extend(shown.map(|(message, line)| case(message, variant, line)));
    let standing = |invariant: &InvariantReport| {
        let bounds = invariant.bounds.iter().map(|bounds| format!("where {bounds}"));
        let unproved =
            invariant.unproved.iter().map(|unproved| format!("not proved, as {}", unproved.reason));
        let (word, grounds) = invariant.standing();
        let detail: Vec<_> = [grounds].into_iter().chain(bounds).chain(unproved).collect();
        let sentence = if invariant.sentence.is_empty() { &invariant.name } else { &invariant.sentence };
        json!({ "sentence": sentence, "status": invariant.status, "word": word.to_lowercase(), "detail": for_page(&detail.join("; ")) })
    };
    let invariants: Vec<_> =
        report.invariants.iter().filter(|invariant| !invariant.general).map(standing).collect();
    let (text, verbose) = (for_page(&report.to_string()), for_page(&format!("{report:#}")));
    Ok(
        json!({ "ok": report.ok(), "text": text, "verbose": verbose, "cases": cases, "invariants": invariants }),
    )
}

fn find(variant: &Variant, situation: &str, reachable: bool, settings: &Settings) -> Answer {
    let search = variant.find(situation, reachable, settings)?;
    let line = |found: &Found| Line {
        from: found.play.is_none().then(|| found.position.clone()),
        moves: found.play.iter().flatten().chain(found.moves.first()).cloned().collect(),
    };
    let cases: Vec<_> = search.found.iter().map(|found| case(situation, variant, line(found))).collect();
    Ok(json!({ "ok": search.found.is_some(), "text": for_page(&search.to_string()), "cases": cases }))
}

/// `other` is an option, or a bundled variant.
fn diff(variant: &Variant, other: &str, settings: &Settings) -> Answer {
    let right = match other {
        // `against` would also load a path, which a request may not name.
        _ if Variant::bundled().contains(&other) => variant.against(&[other.to_owned()])?,
        _ if other.contains('=') => variant.with_more_options(&[other.to_owned()])?,
        _ => {
            let help = "choose an option's value, or a bundled variant";
            return Err(Problem::usage(format!("`{other}` is nothing to compare with"), help).into());
        }
    };
    if right.name() == variant.name() && right.changed_options() == variant.changed_options() {
        return Err(Problem::usage(
            "those are the rules that are in play",
            "choose another reading to compare with",
        )
        .into());
    }
    let (comparison, mut cases) = (variant.diff(&right, settings)?, Vec::new());
    if let Some(difference) = &comparison.difference {
        let sides = [variant, &right]
            .into_iter()
            .zip(&difference.sides)
            .zip(&comparison.names)
            .take(1 + usize::from(other.contains('=')));
        for ((own, side), name) in sides {
            let moves =
                difference.played.iter().chain(&side.only).take(1).chain(&difference.play).cloned().collect();
            cases.push(case(
                &format!("under {name}"),
                own,
                Line { from: Some(difference.position.clone()), moves },
            ));
        }
    }
    Ok(json!({ "ok": !comparison.differ(), "text": for_page(&comparison.to_string()), "cases": cases }))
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
}

impl Server {
    pub(super) fn start_job(&self, name: &str, request: &Request) -> Answer {
        let rules = self.variants.version_to_test(request)?;
        let subject =
            json!({ "test": name, "variant": request.variant, "options": request.options, "rules": rules });
        let (variant, name, text) =
            (self.variants.variant(request)?, name.to_owned(), request.text.clone().unwrap_or_default());
        let (watched, finished) = (Arc::clone(&self.jobs.0), Arc::clone(&self.jobs.0));
        let progress: Progress = Arc::new(move |share| lock(&watched).progress = share);
        let settings = Settings {
            seed: request.seed,
            proves: request.prove,
            rulings: self.rulings_files(request),
            progress: Some(progress),
            ..Settings::default()
        };
        let mut job = lock(&self.jobs.0);
        if job.settings.is_some() {
            return Err(Problem::usage("another test is running", "wait for it, or cancel it").into());
        }
        *job = Job { version: job.version + 1, subject, settings: Some(settings.clone()), ..Job::default() };
        drop(job);
        let reachable = request.reachable;
        let (stop, (done, waiting)) = (Arc::clone(&settings.stop), mpsc::channel());
        std::thread::spawn(move || {
            done.send(match name.as_str() {
                "verify" => verify(&variant, &settings),
                "find" => find(&variant, &text, reachable, &settings),
                _ => diff(&variant, &text, &settings),
            })
        });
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
        Ok(self.jobs.status(0))
    }
}
