//! `moves`, `show` and `perft`: questions about one position.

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
    Ok(true)
}

pub fn show(subject: &Subject, output: &Output) -> Answer {
    let game = subject.game()?;
    let (moves, in_check, outcome) = (game.moves()?, game.in_check()?, game.outcome()?);
    output.line(format!("{}\n\nposition: {}", game.diagram(), game.position()));
    if !moves.is_empty() {
        output.line(format!("to move:  {}", game.to_move().join(" and ")));
    }
    if !in_check.is_empty() {
        output.line(format!("in check: {}", in_check.join(" and ")));
    }
    if let Some(outcome) = &outcome {
        let claim = if outcome.is_final { "" } else { " (play may go on)" };
        output.line(format!("result:   {}{claim}, by the rule {}", outcome.result, outcome.rule));
    }
    output.line(format!("moves:    {}", if moves.is_empty() { "none".to_owned() } else { moves.join(" ") }));
    output.json(&json!({
        "position": game.position(),
        "to_move": game.to_move(),
        "in_check": in_check,
        "result": game.result()?,
        "rule": outcome.map(|outcome| outcome.rule.name),
        "moves": moves,
    }));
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
