//! `find`, `diff` and `mutate`.

use overrule::Error;
use serde_json::json;

use crate::{
    Answer,
    arguments::{Diff, Find, Mutate},
    catalogue::configure,
    output::{Output, joined},
    saving,
};

pub fn find(arguments: &Find, output: &Output) -> Answer {
    let (variant, seed) = (arguments.named.load()?, arguments.work.seed);
    let search = arguments
        .work
        .run("searching", |settings| variant.find(&arguments.situation, arguments.reachable, &settings))?;
    output.line(format!("{search}\nseed {seed}"));
    let answer = json!({ "found": search.found.is_some(), "impossible": search.impossible, "unproved": search.unproved, "position": null, "seed": seed, "tried": search.tried });
    output.json(&joined(answer, &search.found));
    Ok(search.found.is_some())
}

pub fn diff(arguments: &Diff, output: &Output) -> Answer {
    let (first, set, seed) = (&arguments.named.variant, &arguments.named.options.set, arguments.work.seed);
    let both = Error::gather(
        [first, arguments.other.as_ref().unwrap_or(first)].map(|name| crate::loader().load(name)),
    )?;
    let (left, right) = (configure(&both[0], &both, set)?, configure(&both[1], &both, set)?);
    let right = right.with_more_options(&arguments.against)?;
    let comparison = arguments.work.run("comparing", |settings| left.diff(&right, &settings))?;
    output.line(format!("{comparison}\nseed {seed}"));
    let difference = comparison.difference.as_ref();
    let only = |side: usize| difference.map_or(&[][..], |difference| &difference.sides[side].only);
    let answer = json!({
        "differ": comparison.differ(),
        "equivalent": comparison.equivalent,
        "unproved": comparison.unproved,
        "starts": comparison.starts,
        "uncompared": comparison.uncompared,
        "position": null,
        "only_left": only(0),
        "only_right": only(1),
        "seed": seed,
        "tried": comparison.tried,
    });
    output.json(&joined(answer, difference));
    Ok(!comparison.differ())
}

pub fn mutate(arguments: &Mutate, output: &Output) -> Answer {
    let (variant, further, seed) = (arguments.named.load()?, &arguments.further.rulings, arguments.work.seed);
    let target = saving::target(&variant, arguments.save, further)?;
    let report = arguments.work.run("mutating", |mut settings| {
        settings.rulings = saving::readable(further, target.as_deref());
        variant.mutate(arguments.only.as_deref(), arguments.own, &settings)
    })?;
    let survivors: Vec<_> = report.survivors().collect();
    let rulings: Vec<_> = survivors.iter().filter_map(|survivor| survivor.ruling.clone()).collect();
    output.line(format!("{report}\nseed {seed}"));
    saving::save(&variant, &rulings, target, output)?;
    output.json(&json!({
        "mutants": report.mutants.len(),
        "killed": report.mutants.len() - survivors.len(),
        "survivors": survivors,
        "killers": report.killers(),
        "interrupted": report.interrupted,
        "seed": seed,
    }));
    Ok(report.ok())
}
