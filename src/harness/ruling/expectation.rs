//! Compares what a ruling expects with what the rules do.

use super::binding::Case;
use super::slip::{Slip, TURN};
use super::yaml::{Expectations, Ruling};
use crate::harness::verify::{self, Counterexample, InvariantReport, Property};
use crate::problem::{Code, Error, Problem, Span};
use crate::rules::EDITION;
use crate::variant::{Game, Variant};
use crate::{engine::Setup, notation};

/// An ancestor's ruling is written in that ancestor's notation, and begins at its start.
pub fn setup(variant: &Variant, case: &Case<Ruling>) -> Result<(Setup, Span), Error> {
    let span = notation::position_source(case.it.position.as_deref().unwrap_or("start"));
    let writer = if case.is_inherited { &case.author } else { variant };
    let setup = variant.adopt(&notation::read_position(writer.model(), &span)?, writer).ok_or_else(|| {
        let message = format!("this position has a piece that `{}` does not have", variant.name());
        Problem::new(Code::BadPosition, message, "write a ruling of your own in its place")
    })?;
    Ok((setup, span))
}

/// The game before the ruling's moves.
pub fn opening(variant: &Variant, case: &Case<Ruling>) -> Result<Game, Error> {
    let (setup, span) = setup(variant, case)?;
    variant.game_at(setup, &span)
}

/// The last position that the ruling's moves reach, and the one before it.
pub fn positions(variant: &Variant, case: &Case<Ruling>) -> Vec<Setup> {
    let Ok(mut game) = opening(variant, case) else { return Vec::new() };
    let mut before = None;
    for text in notation::split_moves(game.variant.model(), &case.it.play.0.join(" ")) {
        let setup = game.setup.clone();
        if game.play_one(&text).is_err() {
            break;
        }
        before = Some(setup);
    }
    before.into_iter().chain([game.setup]).collect()
}

/// What differs, a line for each expectation that is not met.
pub fn differences(variant: &Variant, case: &Case<Ruling>) -> Result<Vec<String>, Error> {
    let ruling = &case.it;
    if let Some(expected) = &ruling.expect.refused_by {
        let broken = variant.checked(variant.broken_requirement(&setup(variant, case)?.0))?;
        let found = broken.map(|index| variant.rule(variant.model().requirements[index].rule).name);
        let instead = match found {
            Some(rule) if rule == *expected => return Ok(Vec::new()),
            Some(rule) => format!("the rule `{rule}` refuses it first"),
            None => "no rule refuses it".to_owned(),
        };
        return Ok(vec![format!("the rule `{expected}` should refuse the position, but {instead}")]);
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
        let mut decider = judgement.rule.map(|rule| rule.name);
        if !judgement.legal
            && decider.as_deref() != Some(rule)
            && (!rule.is_empty() || is_legal && decider.is_none())
            && let Ok(why) = game.explain_move(text)
        {
            let blamed = why.rule.map(|rule| rule.name);
            let named = why.also_by.into_iter().chain(blamed.clone()).find(|name| name == rule);
            decider = named.or(decider).or(blamed);
        }
        if judgement.legal != is_legal || !rule.is_empty() && decider.as_deref() != Some(rule) {
            let found = match (judgement.legal, decider) {
                (true, _) => "it is legal".to_owned(),
                (false, Some(decider)) => format!("it is illegal by the rule `{decider}`"),
                (false, None) => "no piece moves that way".to_owned(),
            };
            let expected = match (is_legal, rule) {
                (true, _) => "legal".to_owned(),
                (false, "") => "illegal".to_owned(),
                (false, TURN) => "the other side's move".to_owned(),
                (false, rule) => format!("illegal by the rule `{rule}`"),
            };
            differences.push(format!("{text} should be {expected}, but {found}"));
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
        differences.extend(other_result(&game, &notation::plain_result(expected))?);
    }
    if let Some(expected) = position {
        differences.extend(other_position(&game, case, expected)?);
    }
    Ok(differences)
}

fn other_position(game: &Game, case: &Case<Ruling>, expected: &str) -> Result<Option<String>, Error> {
    // What an offshoot adds to a position is none of its ancestor's business, nor is who it numbers the moves from.
    let writer = if case.is_inherited { &case.author } else { &game.variant };
    let rules = writer.model();
    let expected = notation::read_position(rules, &notation::position_source(expected))?;
    let text = |setup: &Setup| notation::position_text(rules, setup);
    let renumbered = |mut setup: Setup| {
        for board in rules.boards.indices() {
            setup.board_mut(board).move_number = expected.board(board).move_number;
        }
        text(&setup)
    };
    let setup = writer.adopt(&game.setup, &game.variant);
    let (wanted, found) = (text(&expected), setup.as_ref().map_or_else(|| game.position(), text));
    let is_alike = setup.map(renumbered).is_some_and(|position| position == wanted);
    if found == wanted || is_alike && rules.first != game.variant.model().first {
        return Ok(None);
    }
    let fault = match is_alike {
        true => "only the move's number is not as it should be; it goes up with the `first` player's turn",
        false => "the position is not as it should be",
    };
    Ok(Some(format!("{fault}\nexpected: {wanted}\nfound:    {found}")))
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
    // Any shuffle, of any edition, is a way for a game to begin.
    let is_of_the_deal =
        |pair: &str| pair.split_once('=').is_some_and(|(key, _)| ["seed", EDITION].contains(&key));
    let is_seeded = |text: &str| {
        text.strip_prefix("start ").is_some_and(|pairs| pairs.split_whitespace().all(is_of_the_deal))
    };
    let is_start = variant.is_start(&game.setup) || ruling.position.as_deref().is_some_and(is_seeded);
    for name in &ruling.expect.holds.0 {
        let property =
            properties.iter().chain(&Property::GENERAL).find(|property| name_of(property) == *name);
        let hindrance = match property.map(|property| property.claim(variant)) {
            None => "it is removed, or an option switches it off",
            Some(Some(claim)) if claim.is_reachable_only && !is_start => {
                "it is `reachable`, so the ruling must begin at the start"
            }
            _ => continue,
        };
        differences.push(format!("{name} cannot be tested: {hindrance}"));
    }
    let report = verify::follow(game.clone(), &ruling.play.0.join(" "), properties)?;
    let failure = |invariant: InvariantReport| {
        let Counterexample { detail, place, advice, .. } = invariant.counterexample?;
        let advice = if invariant.general { format!(". {advice}") } else { String::new() };
        Some(format!("{} fails: {detail} ({place}){advice}", invariant.name))
    };
    differences.extend(report.invariants.into_iter().filter_map(failure));
    if report.stopped_early {
        let mut problem = Problem::new(Code::Runaway, differences.join("; "), "mend that rule first");
        problem.is_slow = true;
        return Err(problem.into());
    }
    Ok(differences)
}

fn differ(state: &str, expected: &str, found: &str) -> Option<String> {
    let verb = if found.contains(" and ") { "are" } else { "is" };
    (expected != found).then(|| format!("{expected} should be {state}, but {found} {verb}"))
}

fn other_result(game: &Game, expected: &str) -> Result<Option<String>, Error> {
    let found = match game.outcome()? {
        Some(outcome) if outcome.result != expected => {
            format!("it ends {} by the rule `{}`", outcome.result, outcome.rule.name)
        }
        None if expected != "*" => "it goes on".to_owned(),
        _ => return Ok(None),
    };
    let wanted = if expected == "*" { "go on".to_owned() } else { format!("end {expected}") };
    Ok(Some(format!("the game should {wanted}, but {found}")))
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<_> = names.collect();
    names.sort();
    if names.is_empty() { "nobody".to_owned() } else { names.join(" and ") }
}

fn move_list(game: &Game, expected: &[String]) -> Result<Vec<String>, Error> {
    let (mut unexpected, mut missing) = (game.moves()?, Vec::new());
    for span in notation::split_moves(game.variant.model(), &expected.join(" ")) {
        let mut text = span.text().to_owned();
        if !unexpected.contains(&text) && game.judge(&text)?.legal {
            text = notation::move_text(game.variant.model(), &game.clone().play_one(&span)?);
        }
        match unexpected.iter().position(|legal| *legal == text) {
            Some(index) => drop(unexpected.remove(index)),
            None => missing.push(text),
        }
    }
    let lines = [
        ("these moves should be legal, but are not (or are listed twice)", missing),
        ("these moves are legal, but should not be", unexpected),
    ];
    Ok(lines
        .into_iter()
        .filter(|(_, moves)| !moves.is_empty())
        .map(|(what, moves)| format!("{what}: {}", moves.join(" ")))
        .collect())
}
