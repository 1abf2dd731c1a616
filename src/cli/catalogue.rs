//! `list`, `check` and `plan`: variants, without playing them.

use overrule::{Error, Variant};
use serde_json::json;

use crate::{
    Answer,
    arguments::{Check, Named},
    output::{self, Output},
};

/// Those that are named, or else all that are bundled.
pub fn load_all(names: &[String]) -> Result<Vec<Variant>, Error> {
    let names =
        if names.is_empty() { Variant::bundled() } else { names.iter().map(String::as_str).collect() };
    Error::gather(names.into_iter().map(|name| crate::loader().load(name)))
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

pub fn list(names: &[String], output: &Output) -> Answer {
    let variants = load_all(names)?;
    let width = variants.iter().map(|variant| variant.name().len()).max().unwrap_or(0);
    for variant in &variants {
        output.line(format!("{:width$}  {}", variant.name(), variant.about()));
        for option in variant.options() {
            let standing = option.standing.map_or(String::new(), |standing| format!(" ({standing})"));
            output.line(format!(
                "{:width$}    --set {}={}, default {}{standing}",
                "",
                option.name,
                option.values.join("|"),
                option.default
            ));
        }
    }
    if names.is_empty() {
        output.line(format!("\nframes, to extend: {}", Variant::frames().join(", ")));
    }
    let entry = |variant: &Variant| json!({ "name": variant.name(), "title": variant.title(), "about": variant.about(), "options": variant.options() });
    output.json(&json!({ "variants": variants.iter().map(entry).collect::<Vec<_>>() }));
    Ok(true)
}

pub fn check(arguments: &Check, output: &Output) -> Answer {
    let load = |name: &String| {
        let variant = arguments.options.load(name)?;
        Ok((variant.check_rulings(&arguments.further.rulings)?, variant))
    };
    let mut entries = Vec::new();
    for (rulings, variant) in Error::gather(arguments.variants.iter().map(load))? {
        let rules = variant.rules();
        let warnings = [variant.warnings(), variant.encoding_warnings(&arguments.further.rulings)].concat();
        output.warn(&warnings);
        output.line(format!("{}: ok (rules: {}, rulings: {rulings})", variant.name(), rules.len()));
        rules
            .iter()
            .filter(|_| arguments.rules)
            .for_each(|rule| output.line(format!("  {rule} [{}]", rule.place)));
        entries.push(json!({ "name": variant.name(), "rules": rules, "rulings": rulings, "warnings": output::problems(&warnings) }));
    }
    output.json(&json!({ "ok": true, "variants": entries }));
    Ok(true)
}

pub fn plan(named: &Named, output: &Output) -> Answer {
    let parts = named.load()?.plan()?;
    for part in &parts {
        output.line(format!("{} [{}]: {}", part.subject, part.rules.join(", "), part.how));
        part.misses.iter().for_each(|miss| output.line(format!("    slow: {miss}")));
    }
    output.json(&json!({ "parts": parts }));
    Ok(true)
}
