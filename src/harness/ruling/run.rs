//! Runs rulings, and recounts reference figures.

use std::sync::atomic::AtomicBool;

use super::tally::{Failure, Tally};
use super::yaml::{Figure, Ruling};
use super::{binding::Case, expectation};
use crate::{problem::Error, problem::Span, text::grouped, variant::Variant};

pub fn run(cases: &[&Case<Ruling>]) -> Tally {
    tally(cases, expectation::differences, |ruling| {
        let grounds = ruling.standing.map(|standing| standing.to_string()).into_iter();
        let grounds: Vec<_> = grounds.chain(ruling.source.clone()).collect();
        let grounds = (!grounds.is_empty()).then(|| format!("({})", grounds.join("; ")));
        let words: Vec<_> =
            [Some(ruling.question.clone()), ruling.answer.clone(), grounds].into_iter().flatten().collect();
        (ruling.id.clone(), words.join(" "))
    })
}

pub fn recount(cases: &[&Case<Figure>], stop: &AtomicBool) -> Tally {
    let differences = |variant: &Variant, Case { it: figure, .. }: &Case<Figure>| {
        let game = variant.position(figure.position.as_deref().unwrap_or("start"))?;
        let found = game.perft_until(figure.depth, Some(stop))?;
        Ok((found != figure.nodes)
            .then(|| format!("the count should be {}, but it is {}", grouped(figure.nodes), grouped(found)))
            .into_iter()
            .collect())
    };
    tally(cases, differences, |figure| {
        let source = figure.source.as_ref().map_or(String::new(), |source| format!(" ({source})"));
        (
            format!("perft {}", figure.depth),
            format!("From {}{source}", figure.position.as_deref().unwrap_or("the start")),
        )
    })
}

/// What keeps a case from being run to its end, underlined in the file.
fn in_words<T>(error: &Error, case: &Case<T>) -> Vec<String> {
    let trace = |span: &Span| match span.source.name.as_str() {
        "position" | "moves" => case.places.trace(span),
        "option" => None,
        _ => Some(span.clone()),
    };
    error
        .problems()
        .iter()
        .map(|problem| format!("it cannot be played through: {}", problem.in_lines(trace)))
        .collect()
}

/// `describe` gives a case's id, and what it says in words.
fn tally<T: Sync>(
    cases: &[&Case<T>],
    differences: impl Fn(&Variant, &Case<T>) -> Result<Vec<String>, Error> + Sync,
    describe: impl Fn(&T) -> (String, String) + Sync,
) -> Tally {
    let failure = |case: &&Case<T>| {
        let found = case.variant.clone().and_then(|variant| differences(&variant, case));
        let past_limit = found.as_ref().is_err_and(Error::is_slow);
        let differences = found.unwrap_or_else(|error| in_words(&error, case));
        let (id, says) = describe(&case.it);
        let inherited_from = case.is_inherited.then(|| case.author.name().to_owned());
        (!differences.is_empty()).then(|| Failure {
            id,
            says,
            place: case.span.place(),
            inherited_from,
            differences,
            past_limit,
            suspects: Vec::new(),
        })
    };
    let tally =
        cases.first().map_or_else(Tally::default, |case| Tally::of(case.author.host(), cases, failure));
    let inherited = cases[..tally.passed + tally.failed].iter().filter(|case| case.is_inherited).count();
    Tally { inherited, ..tally }
}
