//! `mutate`: breaks each rule in turn, and sees whether the rulings and invariants notice.

mod report;
mod witness;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::generate::{Budget, Explorer, Synthesiser};
use super::ruling::{self, BindingRulings};
use super::settings::Settings;
use super::verify::{Property, Verifier};
use crate::problem::{Code, Error, Problem, Span, wording};
use crate::rules::{Role, Statement};
use crate::syntax::slip::{self, Knowledge, Slip};
use crate::{engine::Setup, host::Stopwatch, text::one_line, variant::Variant};
pub use report::{Mutant, MutationReport};

/// For each mutant.
const BUDGET: Budget = Budget { games: 16, positions: 4_000, steps: 9_000_000 };

struct Trial<'a> {
    original: &'a Variant,
    binding: BindingRulings,
    synthesiser: Synthesiser,
    seeds: Vec<Setup>,
    /// For one mutant: the whole run's shard, time and progress are not theirs.
    settings: Settings,
    only: Option<&'a str>,
}

impl Variant {
    /// Makes one slip after another in the rules in force, and runs the rulings and invariants on each.
    /// `only` names the one invariant to use in place of them all. With `own`, what is inherited is
    /// left alone.
    pub fn mutate(
        &self,
        only: Option<&str>,
        own: bool,
        settings: &Settings,
    ) -> Result<MutationReport, Error> {
        let trial = Trial::new(self, only, settings)?;
        let slips = self.slips(own)?;
        if slips.is_empty() {
            let message = format!("`{}` has no rule of its own to break", self.name());
            return Err(Problem::usage(message, "leave out --own").into());
        }
        let (slips, done, began) =
            (settings.share(slips), AtomicUsize::new(0), Stopwatch::start(self.host()));
        if slips.is_empty() {
            return Err(Problem::usage("no mutant falls to this shard", "give fewer parts in --shard").into());
        }
        let is_cut_short = || settings.is_over(began);
        let attempt = |(file, statement, slip): &(usize, &Statement, Slip)| {
            let mutant = (!is_cut_short())
                .then(|| trial.attempt(*file, statement, slip))
                .filter(|_| !settings.is_stopped());
            settings.tell((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / slips.len() as f64);
            mutant
        };
        let attempts: Vec<_> = self.host().map(&slips, attempt);
        let interrupted = attempts.iter().any(Option::is_none);
        // Two slips may come to the same thing, and one may come to nothing.
        let mut seen = HashSet::from([self.model().meaning.clone()]);
        let mutants = attempts.into_iter().flatten().flatten();
        let mutants = mutants.filter_map(|(mutant, meaning)| {
            meaning.is_none_or(|meaning| seen.insert(meaning)).then_some(mutant)
        });
        Ok(MutationReport {
            name: self.name().to_owned(),
            mutants: mutants.collect(),
            interrupted,
            only: only.map(str::to_owned),
        })
    }

    fn slips(&self, own: bool) -> Result<Vec<(usize, &Statement, Slip)>, Error> {
        let (rules, sources, mut found) = (self.model(), self.sources(), Vec::new());
        // The rulings on an amendment stay with its own variant.
        let in_play = rules.in_play_among(|statement| !rules.is_inherited_amendment(statement));
        let is_test =
            |span: &Span| rules.sites.iter().any(|site| site.role == Role::Test && site.span == *span);
        for (file, source) in
            sources.iter().enumerate().filter(|&(file, _)| !own || file + 1 == sources.len())
        {
            for slip in slip::slips(source, &Knowledge { layers: &rules.layers.raw, is_test: &is_test })? {
                let statement =
                    in_play.iter().copied().find(|statement| statement.extent.contains(&slip.span));
                found.extend(statement.map(|statement| (file, statement, slip)));
            }
        }
        Ok(found)
    }
}

impl<'a> Trial<'a> {
    fn new(original: &'a Variant, only: Option<&'a str>, settings: &Settings) -> Result<Self, Error> {
        let names: Vec<_> = Property::all(original)
            .into_iter()
            .map(|property| property.name_and_sentence(original).0)
            .collect();
        if let Some(only) = only.filter(|only| !names.iter().any(|name| name == only)) {
            let help = wording::suggest_or_list(only, names.iter().map(String::as_str));
            let message = format!("`{}` has no invariant `{only}`", original.name());
            return Err(Problem::new(Code::UnknownName, message, help).into());
        }
        let binding = BindingRulings::gather(original, &settings.rulings)?;
        let refuse = |killer: Option<String>| {
            let Some(killer) = killer else { return Ok(()) };
            let message =
                format!("`{}` fails its {killer} as it stands, so every mutant would too", original.name());
            Err(Problem::usage(message, "run `verify`, and mend what it shows"))
        };
        refuse(only.is_none().then(|| failed_ruling(&binding, original)).flatten())?;
        let seeds = binding.games(original).into_iter().map(|game| game.setup).collect();
        let settings = Settings { time: None, shard: None, progress: None, ..settings.clone() };
        let trial =
            Self { original, binding, synthesiser: Synthesiser::learn(original), seeds, settings, only };
        refuse(trial.failed_invariant(original))?;
        Ok(trial)
    }

    /// Gives `None` for a slip that `check` refuses, which is no mutant; and with a mutant, what it means.
    fn attempt(
        &self,
        file: usize,
        statement: &Statement,
        slip: &Slip,
    ) -> Option<(Mutant, Option<Vec<String>>)> {
        let mut text = slip.span.source.text.clone();
        text.replace_range(slip.span.range.clone(), &slip.replacement);
        let mut mutant = Mutant {
            rule: statement.name.clone(),
            place: slip.span.place(),
            change: slip.what.to_owned(),
            original: one_line(slip.span.text()),
            replacement: one_line(&slip.replacement),
            killed_by: Some("start position".to_owned()),
            position: None,
            ruling: None,
            equivalent: false,
            unproved: None,
        };
        let variant = match self.original.rewritten(file, &text) {
            Ok(variant) => variant,
            Err(error) => {
                return (error.problems()[0].code() == Code::InvalidPosition && self.only.is_none())
                    .then_some((mutant, None));
            }
        };
        if variant.model().meaning == self.original.model().meaning {
            return None;
        }
        mutant.killed_by = self.killer(&variant);
        if mutant.killed_by.is_none() && self.only.is_none() {
            match self.witness(&variant, statement) {
                Ok(ruling) => (mutant.position, mutant.ruling) = (ruling.position.clone(), Some(ruling)),
                Err(unproved) => (mutant.equivalent, mutant.unproved) = (unproved.is_none(), unproved),
            }
        }
        Some((mutant, Some(variant.model().meaning.clone())))
    }

    /// The first ruling or invariant that a variant fails.
    fn killer(&self, variant: &Variant) -> Option<String> {
        let ruling = self.only.is_none().then(|| failed_ruling(&self.binding, variant)).flatten();
        ruling.or_else(|| self.failed_invariant(variant))
    }

    fn failed_invariant(&self, variant: &Variant) -> Option<String> {
        let name = |property: Property| property.name_and_sentence(variant).0;
        let mut properties = Property::all(variant);
        // The general ones that are costly test overrule itself, more than the rules.
        properties.retain(|&property| match self.only {
            Some(only) => name(property) == only,
            None => property.claim(variant).is_some() || !property.is_costly(variant),
        });
        let seeds: Vec<_> = self.seeds.iter().filter(|seed| variant.is_valid(seed)).cloned().collect();
        let verifier = Verifier::new(variant, properties, false);
        let explorer = Explorer {
            variant,
            synthesiser: Some(&self.synthesiser),
            settings: &self.settings,
            seeds: &seeds,
            budget: BUDGET,
        };
        verifier
            .first_failure(&explorer.run(&verifier).0)
            .map(|property| format!("invariant {}", name(property)))
    }
}

fn failed_ruling(binding: &BindingRulings, variant: &Variant) -> Option<String> {
    let mut configured = HashMap::new();
    let failed = binding.in_force().find(|case| {
        let variant = configured
            .entry(case.it.options.settings())
            .or_insert_with_key(|options| variant.with_options(options));
        !variant
            .as_ref()
            .is_ok_and(|variant| ruling::differences(variant, case).is_ok_and(|found| found.is_empty()))
    });
    failed.map(|case| format!("ruling {}", case.it.id))
}
