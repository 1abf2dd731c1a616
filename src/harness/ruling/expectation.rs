//! Compares what a ruling expects with what the rules do.

use super::binding::Case;
use super::slip::{Slip, TURN};
use super::yaml::{Expectations, Ruling};
use crate::harness::verify::{self, InvariantReport, Property};
use crate::problem::{Code, Error, Problem, Span};
use crate::variant::{Game, Variant};
use crate::{engine::Setup, notation};

/// An ancestor's ruling is written in that ancestor's notation, and begins at its start.
fn setup(variant: &Variant, case: &Case<Ruling>) -> Result<(Setup, Span), Error> {
    let span = notation::position_source(case.it.position.as_deref().unwrap_or("start"));
    let writer = if case.is_inherited { &case.author } else { variant };
    let setup = variant.adopt(&notation::read_position(writer.model(), &span)?, writer).ok_or_else(|| {
        let message = format!("this position has a piece that `{}` lacks", variant.name());
        Problem::new(Code::BadPosition, message, "overrule the ruling").at(&span)
    })?;
    Ok((setup, span))
}

/// The game before the ruling's moves.
pub fn opening(variant: &Variant, case: &Case<Ruling>) -> Result<Game, Error> {
    let (setup, span) = setup(variant, case)?;
    variant.game_at(setup, &span)
}

/// What differs, a line for each expectation that is not met.
pub fn differences(variant: &Variant, case: &Case<Ruling>) -> Result<Vec<String>, Error> {
    let ruling = &case.it;
    if let Some(expected) = &ruling.expect.refused_by {
        let broken = variant.checked(variant.broken_requirement(&setup(variant, case)?.0))?;
        let found = broken.map_or("no rule".to_owned(), |index| {
            variant.rule(variant.model().requirements[index].rule).name
        });
        return Ok(differ("refused by", expected, &found).into_iter().collect());
    }
    let mut game = opening(variant, case)?;
    let mut differences =
        if ruling.expect.holds.0.is_empty() { Vec::new() } else { violations(&game, ruling)? };
    game.play(&ruling.play.0.join(" "))?;

    let Expectations { moves, legal, illegal, in_check, to_move, result, position, .. } = &ruling.expect;
    if let Some(expected) = moves {
        differences.extend(move_list(&game, &expected.0)?);
    }
    let allowed = legal.0.iter().map(|text| (text, true, ""));
    for (text, is_legal, rule) in
        allowed.chain(illegal.0.iter().map(|(text, rule)| (text, false, rule.as_str())))
    {
        let judgement = game.judge(text)?;
        // An offshoot may well lack a move that its ancestor forbids.
        let is_refused = !is_legal && !judgement.legal;
        if is_refused && rule == TURN && (case.is_inherited || game.out_of_turn(text)?.is_some()) {
            continue;
        }
        if is_refused
            && !case.is_inherited
            && let Some(Slip { cause, help }) = game.slip_in(text)?
        {
            differences.push(format!("`illegal: {text}` tests nothing: {cause}; {help}"));
            continue;
        }
        // A move that no piece has is refused by the rule that comes nearest to giving it.
        let nearest = || game.explain_move(text).ok()?.rule;
        let decider = judgement.rule.or_else(nearest).map(|rule| rule.name);
        if judgement.legal != is_legal || !rule.is_empty() && decider.as_deref() != Some(rule) {
            let found = match (judgement.legal, decider) {
                (true, _) => "legal".to_owned(),
                (false, Some(decider)) => format!("illegal by {decider}"),
                (false, None) => "that no piece moves that way".to_owned(),
            };
            let expected = if is_legal { "legal" } else { "illegal" };
            differences.extend(differ(
                text,
                &format!("{expected}{}{rule}", if rule.is_empty() { "" } else { " by " }),
                &found,
            ));
        }
    }
    let players = |names: &[String]| listed(names.iter().map(|name| name.to_lowercase()));
    if let Some(expected) = in_check {
        differences.extend(differ("in check", &players(&expected.0), &players(&game.in_check()?)));
    }
    if let Some(expected) = to_move {
        differences.extend(differ("to move", &players(&expected.0), &players(&game.to_move())));
    }
    if let Some(expected) = result {
        differences.extend(differ("result", &notation::plain_result(expected), &game.result()?));
    }
    if let Some(expected) = position {
        // What an offshoot adds to a position is none of its ancestor's business.
        let writer = if case.is_inherited { &case.author } else { variant };
        let expected = notation::read_position(writer.model(), &notation::position_source(expected))?;
        let found = writer
            .adopt(&game.setup, variant)
            .map_or_else(|| game.position(), |setup| notation::position_text(writer.model(), &setup));
        differences.extend(differ("position", &notation::position_text(writer.model(), &expected), &found));
    }
    Ok(differences)
}

/// The invariants under `holds` that fail along the ruling's moves, or that cannot be tested there.
fn violations(game: &Game, ruling: &Ruling) -> Result<Vec<String>, Error> {
    let (variant, mut differences) = (&game.variant, Vec::new());
    let name_of = |property: &Property| property.name_and_sentence(variant).0;
    let mut properties = Property::all(variant);
    // A rule that faults keeps every invariant from being tested.
    properties.retain(|property| {
        *property == Property::RulesRun || ruling.expect.holds.0.contains(&name_of(property))
    });
    for name in &ruling.expect.holds.0 {
        let property =
            properties.iter().chain(&Property::GENERAL).find(|property| name_of(property) == *name);
        let hindrance = match property.map(|property| property.claim(variant)) {
            None => "it is removed, or an option switches it off",
            Some(Some(claim)) if claim.is_reachable_only && game.setup != *variant.start_setup() => {
                "it is `reachable`, so the ruling must begin at the start"
            }
            _ => continue,
        };
        differences.push(format!("{name} cannot be tested: {hindrance}"));
    }
    let report = verify::follow(game.clone(), &ruling.play.0.join(" "), properties)?;
    let failure = |invariant: InvariantReport| {
        Some(format!("{} fails: {}", invariant.name, invariant.counterexample?.detail))
    };
    differences.extend(report.invariants.into_iter().filter_map(failure));
    if report.stopped_early {
        let mut problem = Problem::new(Code::Runaway, differences.join("; "), "mend that rule first");
        problem.is_slow = true;
        return Err(problem.into());
    }
    Ok(differences)
}

fn differ(what: &str, expected: &str, found: &str) -> Option<String> {
    (expected != found).then(|| format!("{what}: expected {expected}, found {found}"))
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<_> = names.collect();
    names.sort();
    if names.is_empty() { "nobody".to_owned() } else { names.join(" and ") }
}

fn move_list(game: &Game, expected: &[String]) -> Result<Vec<String>, Error> {
    let (mut unexpected, mut missing) = (game.moves()?, Vec::new());
    for span in notation::split_moves(&expected.join(" ")) {
        let mut text = span.text().to_owned();
        if !unexpected.contains(&text) && game.judge(&text)?.legal {
            text = notation::move_text(game.variant.model(), &game.clone().play_one(&span)?);
        }
        match unexpected.iter().position(|legal| *legal == text) {
            Some(index) => drop(unexpected.remove(index)),
            None => missing.push(text),
        }
    }
    let lines =
        [("expected, but not legal or listed twice", missing), ("legal, but not expected", unexpected)];
    Ok(lines
        .into_iter()
        .filter(|(_, moves)| !moves.is_empty())
        .map(|(what, moves)| format!("moves {what}: {}", moves.join(" ")))
        .collect())
}
