//! `verify`.

use std::path::{Path, PathBuf};

use overrule::{Error, NewRuling, Problem, Report, Variant};
use serde_json::json;

use crate::{Answer, arguments::Verify, catalogue, output::Output};

pub fn verify(arguments: &Verify, output: &Output) -> Answer {
    let (further, work) = (&arguments.further.rulings, &arguments.work);
    let variants = catalogue::load_all(&arguments.variants)?;
    if !further.is_empty() && variants.len() > 1 {
        return Err(Problem::usage("a file of rulings is about one variant", "name just that one").into());
    }
    let variants =
        Error::gather(variants.iter().map(|variant| configure(variant, &variants, &arguments.options.set)))?;
    let targets = Error::gather(variants.iter().map(|variant| target(variant, arguments.save, further)))?;

    let (position, moves) = (arguments.line.position.as_deref(), arguments.line.play.as_deref());
    let mut reports: Vec<Report> = Vec::new();
    for (variant, target) in variants.iter().zip(targets) {
        variant.warnings().iter().for_each(|warning| output.warning(warning));
        if arguments.accept {
            crate::snapshot::accept(variant, None, output)?;
        }
        let report = work.run(variant.name(), |mut settings| {
            (settings.coverage, settings.rulings) =
                (arguments.coverage, readable(further, target.as_deref()));
            settings.pairs = arguments.pairs;
            settings.time = settings.time.map(|time| time / variants.len() as u32);
            match position.or(moves) {
                Some(_) => variant.verify_line(position, moves.unwrap_or_default()),
                None => variant.verify(&settings),
            }
        })?;
        output.line(format!("{report}\n"));
        save(&report.counterexamples_as_rulings(), target, output)?;
        reports.push(report);
        if reports.last().is_some_and(|report| report.effort.interrupted) {
            break;
        }
    }
    let ok = reports.iter().all(Report::ok);
    output.line(summary(&reports, work.seed));
    output.json(&json!({ "ok": ok, "seed": work.seed, "variants": reports }));
    Ok(ok)
}

/// The file that `--save` writes to, which is settled before the work begins.
pub fn target(variant: &Variant, saves: bool, further: &[PathBuf]) -> Result<Option<PathBuf>, Error> {
    saves.then(|| variant.rulings_file(further.last().map(PathBuf::as_path))).transpose()
}

/// The file to be saved to need not exist yet.
pub fn readable(further: &[PathBuf], target: Option<&Path>) -> Vec<PathBuf> {
    further.iter().filter(|path| path.exists() || Some(path.as_path()) != target).cloned().collect()
}

pub fn save(rulings: &[NewRuling], target: Option<PathBuf>, output: &Output) -> Result<(), Error> {
    let Some(path) = target else { return Ok(()) };
    let ids = NewRuling::save_all(rulings, &path)?;
    let saved = if ids.is_empty() { "nothing new".to_owned() } else { ids.join(", ") };
    output.line(format!("saved in {}: {saved}", path.display()));
    Ok(())
}

/// Among several variants an option is set in those that have it. If none has it, that is an error.
pub fn configure(variant: &Variant, all: &[Variant], settings: &[String]) -> Result<Variant, Error> {
    let has = |variant: &Variant, setting: &str| {
        variant.options().iter().any(|option| setting.split('=').next().map(str::trim) == Some(&option.name))
    };
    let own: Vec<_> = settings
        .iter()
        .filter(|setting| has(variant, setting) || !all.iter().any(|other| has(other, setting)))
        .collect();
    variant.with_options(&own)
}

fn summary(reports: &[Report], seed: u64) -> String {
    let verdict = |report: &Report| match (report.ok(), report.effort.interrupted) {
        (true, _) => "ok",
        (_, true) => "interrupted",
        _ => "FAILED",
    };
    let part = |label| {
        let names: Vec<_> = reports
            .iter()
            .filter(|report| verdict(report) == label)
            .map(|report| report.name.as_str())
            .collect();
        (!names.is_empty()).then(|| format!("{label}: {}; ", names.join(", ")))
    };
    format!("{}seed {seed}", ["FAILED", "interrupted", "ok"].into_iter().filter_map(part).collect::<String>())
}
