//! Plays one record through.

use super::{
    ReplayError, Replayed, Terms,
    against::Shadow,
    language,
    reader::{self, Record},
};
use crate::{
    Error, Game, Outcome, notation,
    problem::{Source, Span},
};

pub fn check(file: &str, number: usize, record: &Record, terms: &Result<Terms, Error>) -> Replayed {
    let mut replayed = Replayed {
        file: file.to_owned(),
        game: number,
        line: record.line,
        result: "*".to_owned(),
        ..Replayed::default()
    };
    replayed.recorded = record
        .result
        .clone()
        .filter(|result| result != "*")
        .or_else(|| reader::result(record.tag("Result")?));
    let played = terms
        .as_ref()
        .map_err(|error| bad_input(error, record.line))
        .and_then(|terms| play(record, terms, &mut replayed));
    replayed.error = played.err();
    replayed
}

fn bad_input(error: &Error, line: usize) -> ReplayError {
    let problem = &error.problems()[0];
    ReplayError {
        line,
        is_bad_input: true,
        past_limit: error.is_slow(),
        text: format!("{}; {}", problem.message(), problem.help()),
        ..ReplayError::default()
    }
}

/// The position at which a record begins, unless that is just the start.
pub fn opening(record: &Record, has_cards: bool) -> Option<String> {
    let field = |tag: &str| Some(format!(" {}={}", tag.to_lowercase(), record.tag(tag)?.replace(' ', "")));
    let deal: String = ["Seed", "Draws"].into_iter().filter(|_| has_cards).filter_map(field).collect();
    record.tag("FEN").or((!deal.is_empty()).then_some("start")).map(|position| format!("{position}{deal}"))
}

fn play(record: &Record, terms: &Terms, replayed: &mut Replayed) -> Result<(), ReplayError> {
    replayed.variant = Some(terms.variant.name().to_owned());
    replayed.rules_differ = record.has_other_rules(&terms.fingerprint);
    let at_head = |error: Error| bad_input(&error, record.line);
    let opening = opening(record, !terms.variant.model().zones.is_empty());
    let mut game = opening
        .as_ref()
        .map_or_else(|| Ok(terms.variant.start()), |text| terms.variant.position(text))
        .map_err(at_head)?;
    let start = game.clone();
    let shadow = terms.pair.as_ref().map(|pair| Shadow::new(pair, &game, opening.is_none(), record.line));
    let mut shadow = shadow.transpose().map_err(at_head)?;
    let played: Result<(), ReplayError> = record.moves.iter().try_for_each(|(text, line)| {
        let ply = replayed.plies + 1;
        let failed = |error: Error| failed_move(&error, text, *line, ply);
        if shadow.is_none() && game.play_plainly(text).map_err(failed)?.is_some() {
            replayed.plies += 1;
            return Ok(());
        }
        let span = Span::whole(&Source::new("moves", text));
        let before = shadow.as_ref().filter(|shadow| shadow.is_in_step()).map(|_| game.clone());
        let outcome = game.play_one(&span);
        if let Some((shadow, before)) = shadow.as_mut().zip(before)
            && !outcome.as_ref().is_err_and(Error::is_fault)
        {
            shadow.follow(&before, outcome.is_ok().then_some(&game), &span, ply, *line).map_err(failed)?;
        }
        outcome.map_err(|error| explained(&game, failed(error), text))?;
        replayed.plies += 1;
        Ok(())
    });
    replayed.affected = shadow.and_then(Shadow::affected);
    replayed.position = Some(game.position());
    if played.as_ref().is_err_and(|error| error.past_limit) {
        return played;
    }
    let language = match played {
        Ok(()) => language::two_readings(record, &start),
        Err(_) => language::misreading(record, terms.variant.model(), replayed.plies),
    };
    replayed.doubt =
        record.damage(&start).into_iter().chain(language).reduce(|one, other| format!("{one} {other}"));
    let outcome = game.outcome().map_err(at_head)?;
    outcome.iter().for_each(|outcome| replayed.result.clone_from(&outcome.result));
    if let Some((flaw, line)) = record.flaw {
        return Err(ReplayError {
            line,
            is_bad_input: true,
            text: flaw.to_owned(),
            ..ReplayError::default()
        });
    }
    played?;
    check_result(record, outcome)
}

fn check_result(record: &Record, outcome: Option<Outcome>) -> Result<(), ReplayError> {
    let is_forfeit = |text: &str| text.chars().all(|sign| "0+-/:".contains(sign));
    if let Some(tag) = record.tag("Result").filter(|tag| reader::result(tag).is_none() && !is_forfeit(tag)) {
        let text = format!("the tag `Result` says `{tag}`, which is no result; write 1-0, 0-1, 1/2-1/2 or *");
        return Err(ReplayError { line: record.line, is_bad_input: true, text, ..ReplayError::default() });
    }
    // Players may resign, agree a draw or play on past a claim; only an end that the rules force binds.
    let claimed = [record.result.clone(), record.tag("Result").and_then(reader::result)];
    if let [Some(last), Some(tag)] = &claimed
        && last != tag
        && last != "*"
        && tag != "*"
    {
        let text = format!("the moves end with {last}, but the tag `Result` says {tag}");
        return Err(ReplayError { line: record.line, text, ..ReplayError::default() });
    }
    let Some(Outcome { result, rule, is_final: true, .. }) = outcome else { return Ok(()) };
    let Some(claimed) = claimed.iter().flatten().find(|claimed| **claimed != "*" && **claimed != result)
    else {
        return Ok(());
    };
    Err(ReplayError {
        line: record.moves.last().map_or(record.line, |(_, line)| *line),
        text: format!("the record says {claimed}, but the game is {result} by the rule {rule}"),
        rule: Some(rule.name),
        ..ReplayError::default()
    })
}

fn failed_move(error: &Error, text: &str, line: usize, ply: usize) -> ReplayError {
    let (played, is_bad_input) = (Some(text.to_owned()), error.is_fault());
    ReplayError { ply: Some(ply), played, is_bad_input, ..bad_input(error, line) }
}

fn explained(game: &Game, error: ReplayError, text: &str) -> ReplayError {
    let why = (!error.is_bad_input).then(|| game.explain_move(text).ok()).flatten();
    match why.filter(|why| why.legal == Some(false)) {
        Some(why) => ReplayError { text: why.to_string(), rule: why.rule.map(|rule| rule.name), ..error },
        None if error.is_bad_input || notation::is_move_like(game.variant.model(), text) => error,
        None => {
            ReplayError { text: format!("{}. Words that are no moves belong in {{ }}", error.text), ..error }
        }
    }
}
