//! `moves`, `show` and `perft`: questions about one position.

use overrule::{InForce, Pile, View};
use serde_json::{Map, Value, json};

use crate::{
    Answer,
    arguments::{Perft, Subject},
    output::Output,
};

pub fn moves(subject: &Subject, output: &Output) -> Answer {
    let game = subject.game()?;
    let moves = game.moves()?;
    moves.iter().for_each(|text| output.line(text));
    output.json(&json!({ "position": game.position(), "moves": moves }));
    // Freeing the rules piece by piece would be a good part of this command's time.
    std::mem::forget(game);
    Ok(true)
}

pub fn show_cards(view: &View, output: &Output) {
    const MOST_NAMED: usize = 12;
    for Pile { zone, owner, size, cards, .. } in view.piles.iter().filter(|pile| pile.size > 0) {
        let cards = cards.as_ref().filter(|_| *size <= MOST_NAMED).map_or_else(
            || format!("{size} card{}", if *size == 1 { "" } else { "s" }),
            |cards| cards.join(" "),
        );
        output.line(format!(
            "{}{zone}: {cards}",
            owner.as_ref().map_or(String::new(), |owner| format!("{owner}'s "))
        ));
    }
    for InForce { name, holder, turns, .. } in &view.in_force {
        output.line(format!(
            "in force: {name} ({holder}{})",
            turns.map_or(String::new(), |turns| format!(", {turns} to go"))
        ));
    }
}

pub fn show(subject: &Subject, viewer: Option<&str>, output: &Output) -> Answer {
    let game = subject.game()?;
    let (view, in_check, outcome) = (game.view(viewer)?, game.in_check()?, game.outcome()?);
    output.line(format!("{}\n\nposition: {}", game.diagram(), view.position));
    show_cards(&view, output);
    if !game.moves()?.is_empty() {
        output.line(format!("to move:  {}", game.to_move().join(" and ")));
    }
    if !in_check.is_empty() {
        output.line(format!("in check: {}", in_check.join(" and ")));
    }
    if let Some(outcome) = &outcome {
        let claim = if outcome.is_final { "" } else { "; play may go on" };
        output.line(format!("result:   {} ({}){claim}", outcome.headline, outcome.result));
    }
    let moves = view.moves.as_ref().map_or("hidden".to_owned(), |moves| {
        if moves.is_empty() { "none".to_owned() } else { moves.join(" ") }
    });
    output.line(format!("moves:    {moves}"));
    let mut answer = json!({
        "position": view.position,
        "to_move": game.to_move(),
        "in_check": in_check,
        "result": game.result()?,
        "headline": outcome.as_ref().map(|outcome| &outcome.headline),
        "rule": outcome.map(|outcome| outcome.rule.name),
        "moves": view.moves.unwrap_or_default(),
    });
    if !view.piles.is_empty() || !view.in_force.is_empty() {
        (answer["piles"], answer["in_force"]) = (json!(view.piles), json!(view.in_force));
    }
    output.json(&answer);
    Ok(true)
}

pub fn svg(subject: &Subject, output: &Output) -> Answer {
    let game = subject.game()?;
    output.line(game.svg());
    output.json(&json!({ "position": game.position(), "svg": game.svg() }));
    Ok(true)
}

pub fn perft(arguments: &Perft, output: &Output) -> Answer {
    let (game, depth) = (arguments.subject.game()?, arguments.depth);
    let counts = crate::work::on_threads(Some(arguments.threads), || game.divide(depth))?;
    let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };
    let mut answer = json!({ "position": game.position(), "depth": depth, "nodes": total });
    if arguments.divide {
        counts.iter().for_each(|(text, count)| output.line(format!("{text}: {count}")));
        answer["divide"] =
            counts.into_iter().map(|(text, count)| (text, Value::from(count))).collect::<Map<_, _>>().into();
    }
    output.line(total);
    output.json(&answer);
    Ok(true)
}
