//! `verify`.

use overrule::{Error, Problem, Report};
use serde_json::json;

use crate::{
    Answer,
    arguments::Verify,
    catalogue::{configure, load_all},
    output::Output,
    saving::{readable, save, target},
};

pub fn verify(arguments: &Verify, output: &Output) -> Answer {
    let (further, work) = (&arguments.further.rulings, &arguments.work);
    let variants = load_all(&arguments.variants)?;
    if !further.is_empty() && variants.len() > 1 {
        return Err(Problem::usage("a file of rulings is about one variant", "name just that one").into());
    }
    let variants =
        Error::gather(variants.iter().map(|variant| configure(variant, &variants, &arguments.options.set)))?;
    let targets = Error::gather(variants.iter().map(|variant| target(variant, arguments.save, further)))?;

    let (position, moves) = (arguments.line.position.as_deref(), arguments.line.play.as_deref());
    let is_one_line = position.or(moves).is_some();
    if is_one_line && !further.is_empty() && !arguments.save {
        let help = "leave out those, or --rulings";
        return Err(Problem::usage("no rulings are run with --position or --play", help).into());
    }
    let mut reports: Vec<Report> = Vec::new();
    for (variant, target) in variants.iter().zip(targets) {
        output.warn(&[variant.warnings(), variant.encoding_warnings(further)].concat());
        if arguments.accept {
            crate::snapshot::accept(variant, None, output)?;
        }
        let report = work.run(variant.name(), |mut settings| {
            (settings.coverage, settings.rulings) =
                (arguments.coverage, readable(further, target.as_deref()));
            settings.pairs = arguments.pairs;
            settings.time = settings.time.map(|time| time / variants.len() as u32);
            match is_one_line {
                true => variant.verify_line(position, moves.unwrap_or_default()),
                false => variant.verify(&settings),
            }
        })?;
        output.line(if arguments.verbose { format!("{report:#}\n") } else { format!("{report}\n") });
        save(variant, &report.counterexamples_as_rulings(), target, output)?;
        reports.push(report);
        if reports.last().is_some_and(|report| report.effort.interrupted) {
            break;
        }
    }
    let ok = reports.iter().all(Report::ok);
    if is_one_line {
        output.line("only the invariants were tested, and only on this line");
    }
    if !arguments.verbose {
        output.line("--verbose shows each invariant, and all the counts");
    }
    output.line(summary(&reports, work.seed));
    output.json(&json!({ "ok": ok, "seed": work.seed, "variants": reports }));
    Ok(ok)
}

fn summary(reports: &[Report], seed: u64) -> String {
    let verdict = |report: &Report| match (report.ok(), report.effort.interrupted) {
        (true, _) => "ok",
        (_, true) => "interrupted",
        _ if report.effort.nothing_tried && !report.has_failure() => "NOT TESTED",
        _ => "FAILED",
    };
    let part = |label| {
        let names = reports.iter().filter(|report| verdict(report) == label);
        let names: Vec<_> = names.map(|report| report.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("{label}: {}; ", names.join(", ")))
    };
    format!(
        "{}seed {seed}",
        ["FAILED", "NOT TESTED", "interrupted", "ok"].into_iter().filter_map(part).collect::<String>()
    )
}
