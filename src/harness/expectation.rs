//! Compares what a ruling expects with what the rules do.

use super::yaml::{Expectations, Ruling};
use crate::{Error, Game, Variant, notation};

/// What differs, a line for each expectation that is not met.
pub fn differences(variant: &Variant, ruling: &Ruling) -> Result<Vec<String>, Error> {
    let position = ruling.position.as_deref().unwrap_or("start");
    if let Some(expected) = &ruling.expect.refused_by {
        let setup = notation::read_position(variant.model(), &notation::position_source(position))?;
        let broken = variant.checked(variant.broken_requirement(&setup))?;
        let found = broken.map_or("no rule".to_owned(), |index| {
            variant.rule(variant.model().requirements[index].rule).name
        });
        return Ok(differ("refused by", expected, &found).into_iter().collect());
    }
    let mut game = variant.position(position)?;
    game.play(&ruling.play.0.join(" "))?;

    let Expectations { moves, legal, illegal, in_check, result, position, .. } = &ruling.expect;
    let mut differences = Vec::new();
    if let Some(expected) = moves {
        differences.extend(move_list(&game, &expected.0)?);
    }
    let allowed = legal.0.iter().map(|text| (text, true, ""));
    for (text, is_legal, rule) in
        allowed.chain(illegal.0.iter().map(|(text, rule)| (text, false, rule.as_str())))
    {
        let judgement = game.judge(text)?;
        let decider = judgement.rule.map(|rule| rule.name);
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
    if let Some(expected) = in_check {
        differences.extend(differ(
            "in check",
            &listed(expected.0.iter().map(|name| name.to_lowercase())),
            &listed(game.in_check()?.iter().map(|name| name.to_lowercase())),
        ));
    }
    if let Some(expected) = result {
        differences.extend(differ(
            "result",
            &expected.replace(['–', '—'], "-").replace('½', "1/2"),
            &game.result()?,
        ));
    }
    if let Some(expected) = position {
        differences.extend(differ("position", &variant.position(expected)?.position(), &game.position()));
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
