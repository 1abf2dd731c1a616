//! `verify`.

use overrule::{Error, Report, Settings, Variant};
use serde_json::json;

use crate::{Answer, arguments::Verify, output::Output};

pub fn verify(arguments: &Verify, output: &Output) -> Answer {
    let bundled = || Variant::bundled().into_iter().map(str::to_owned).collect();
    let names: Vec<String> =
        if arguments.variants.is_empty() { bundled() } else { arguments.variants.clone() };
    let variants = Error::gather(names.iter().map(|name| Variant::load(name)))?;
    let variants =
        Error::gather(variants.iter().map(|variant| configure(variant, &variants, &arguments.options.set)))?;

    let mut settings = Settings::default();
    (settings.seed, settings.games) = (arguments.seed, arguments.games);
    let (position, moves) = (arguments.line.position.as_deref(), arguments.line.play.as_deref());
    let mut reports = Vec::new();
    for variant in &variants {
        variant.warnings().iter().for_each(|warning| output.warning(warning));
        let report = crate::on_threads(arguments.threads, || match position.or(moves) {
            Some(_) => variant.verify_line(position, moves.unwrap_or_default()),
            None => variant.verify(&settings),
        })?;
        output.line(format!("{report}\n"));
        reports.push(report);
    }
    let ok = reports.iter().all(Report::ok);
    output.line(summary(&reports, settings.seed));
    output.json(&json!({ "ok": ok, "seed": settings.seed, "variants": reports }));
    Ok(ok)
}

/// Among several variants an option is set in those that have it. If none has it, that is an error.
fn configure(variant: &Variant, all: &[Variant], settings: &[String]) -> Result<Variant, Error> {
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
    let names = |ok| {
        reports
            .iter()
            .filter(|report| report.ok() == ok)
            .map(|report| report.name.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let untested = reports
        .iter()
        .flat_map(|report| &report.invariants)
        .filter(|invariant| invariant.applied == 0)
        .count();
    let parts = [
        ("FAILED", names(false)),
        ("ok", names(true)),
        ("invariants untested", if untested > 0 { untested.to_string() } else { String::new() }),
    ];
    let parts = parts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("{label}: {text}; "));
    format!("{}seed {seed}", parts.collect::<String>())
}
