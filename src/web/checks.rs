//! What takes long: `verify`, `find`, `diff` and the rulebook.

use serde_json::{Value, json};

use super::{Answer, PageEngine, Request, wording::for_page};
use crate::harness::{Found, InvariantReport, Line, Settings};
use crate::problem::Problem;
use crate::{book::Format, variant::Variant};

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

fn book(variant: &Variant, settings: &Settings) -> Answer {
    Ok(match variant.book(&settings.rulings, None)? {
        Ok(book) => {
            json!({ "ok": true, "book": book.render(Format::Html), "file": format!("{}.html", variant.name()) })
        }
        Err(failures) => {
            let ids: String = failures.iter().map(|failure| format!("\n  {}", failure.id)).collect();
            json!({ "ok": false, "text": format!("There is no rulebook while these rulings fail:{ids}\nThe Rulings panel says why.") })
        }
    })
}

impl PageEngine {
    /// Which rules a test would be about. It is refused while they have a mistake.
    pub(super) fn subject(&self, request: &Request) -> Answer {
        let rules = self.variants.version_to_test(request)?;
        self.variants.variant(request)?;
        let draft = request.draft.as_ref().filter(|draft| !draft.is_served).map(|draft| &draft.root);
        Ok(json!({ "variant": request.variant, "draft": draft, "options": request.options, "rules": rules }))
    }

    pub(super) fn test(&self, request: &Request, settings: Settings) -> Answer {
        let (variant, text) = (&self.variants.variant(request)?, request.text.as_deref().unwrap_or_default());
        let settings = &Settings {
            seed: request.seed,
            proves: request.prove,
            rulings: self.rulings_files(request),
            ..settings
        };
        match request.what.as_str() {
            "verify" => verify(variant, settings),
            "find" => find(variant, text, request.reachable, settings),
            "diff" => diff(variant, text, settings),
            "book" => book(variant, settings),
            "perft" => {
                Ok(json!({ "nodes": variant.start().perft_until(request.effort, Some(&settings.stop))? }))
            }
            other => Err(Problem::usage(format!("there is no test `{other}`"), "reload the page").into()),
        }
    }
}
