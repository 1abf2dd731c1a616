//! Plays one record through.

use super::against::OtherGame;
use super::record::{Record, Word};
use super::report::{ReplayError, Replayed};
use super::score::{self, DOUBLE_FORFEIT};
use super::{Terms, language, opening};
use crate::notation;
use crate::problem::{Error, Source, Span};
use crate::variant::{Game, Outcome};

/// How programs write a turn that is passed over in analysis, or a move that is not known.
const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "-"];

pub fn check(file: &str, number: usize, record: &Record, terms: &Result<Terms, Error>) -> Replayed {
    let mut replayed = Replayed {
        file: file.to_owned(),
        game: number,
        line: record.line,
        result: "*".to_owned(),
        recorded: scores_given(record, None).into_iter().next().map(|(_, result)| result),
        ..Replayed::default()
    };
    let mut notes = Vec::new();
    let played = terms.as_ref().map_err(|error| bad_input(error, record.line));
    let played = played.and_then(|terms| play(record, terms, &mut replayed, &mut notes));
    (replayed.error, replayed.doubt) = (played.err(), (!notes.is_empty()).then(|| notes.join(" ")));
    replayed
}

/// Each result that the record gives, with the scores in our order, after the words that tell where.
pub fn scores_given(record: &Record, end: Option<&Game>) -> Vec<(&'static str, String)> {
    let is_reversed = end.is_some_and(|game| record.reverses_scores(game.variant.model()));
    let in_order = |result: String| if is_reversed { score::reversed(&result) } else { result };
    let in_tag = record
        .tag("Result")
        .and_then(|tag| score::result(tag).or_else(|| (tag == DOUBLE_FORFEIT).then(|| tag.to_owned())));
    let mut given = vec![
        ("the moves end with", record.result.clone().map(in_order)),
        ("the tag `Result` says", in_tag.map(in_order)),
    ];
    // A bare `Resigns` may also be a remark on the move before it.
    let is_open = given.iter().all(|(_, result)| result.as_ref().is_none_or(|result| result == "*"));
    let closing =
        record.closing.filter(|closing| is_open || matches!(closing, super::closing::Closing::Says(_)));
    given.push(("its last words say", closing.zip(end).and_then(|(closing, end)| closing.result(end))));
    let mut given: Vec<_> = given.into_iter().filter_map(|(place, result)| Some((place, result?))).collect();
    given.sort_by_key(|(_, result)| result == "*");
    given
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

fn play(
    record: &Record,
    terms: &Terms,
    replayed: &mut Replayed,
    notes: &mut Vec<String>,
) -> Result<(), ReplayError> {
    let (variant, rules) = (&terms.variant, terms.variant.model());
    replayed.variant = Some(variant.name().to_owned());
    replayed.rules_differ = record.has_other_rules(&terms.fingerprint);
    replayed.first_scorer = record.reverses_scores(rules).then(|| rules.players[rules.first].name.clone());
    notes.extend(terms.note.clone());
    let at_head = |error: Error| bad_input(&error, record.line);
    let opening = opening::text(record, rules);
    let (mut game, note) = match &opening {
        Some(text) => opening::game_at(variant, text, record.words.first()).map_err(at_head)?,
        None => (variant.start(), None),
    };
    notes.extend(note);
    replayed.rules_differ = replayed.rules_differ && record.has_other_rules(&game.fingerprint());
    let start = game.clone();
    let new_other_game = |game: &Game, is_at_start, line| {
        terms.pair.as_ref().map(|pair| OtherGame::new(pair, game, is_at_start, line)).transpose()
    };
    let mut other_game = new_other_game(&game, opening.is_none(), record.line).map_err(at_head)?;
    let played: Result<(), ReplayError> = record.words.iter().enumerate().try_for_each(|(index, word)| {
        if !word.is_set_up {
            return play_move(&mut game, other_game.as_mut(), word, replayed.plies + 1)
                .map(|()| replayed.plies += 1);
        }
        let here = |error: Error| bad_input(&error, word.line);
        let (set_up, note) =
            opening::after_set_up(&game, &word.text, record.words.get(index + 1)).map_err(here)?;
        notes.extend(note.filter(|note| !notes.contains(note)));
        if other_game.as_ref().is_some_and(OtherGame::is_in_step) {
            other_game = new_other_game(&set_up, false, word.line).map_err(here)?;
        }
        game = set_up;
        Ok(())
    });
    replayed.affected = other_game.and_then(OtherGame::affected);
    replayed.position = Some(game.position());
    if played.as_ref().is_err_and(|error| error.past_limit) {
        return played;
    }
    notes.extend(record.damage(&start));
    notes.extend(match played {
        Ok(()) => language::two_readings(record, &start),
        Err(_) => language::misreading(record, rules, replayed.plies),
    });
    let outcome = game.outcome().map_err(at_head)?;
    outcome.iter().for_each(|outcome| replayed.result.clone_from(&outcome.result));
    let given = scores_given(record, Some(&game));
    replayed.recorded = given.first().map(|(_, result)| result.clone());
    if let Some((flaw, line)) = record.flaw.clone() {
        return Err(ReplayError { line, is_bad_input: true, text: flaw, ..ReplayError::default() });
    }
    played?;
    let is_won = |result: &String| result.split('-').any(|score| score == "1");
    if replayed.recorded.iter().chain([&replayed.result]).any(is_won)
        && let Some((rule, turns)) = game.declared_draw().map_err(at_head)?
    {
        notes.push(format!(
            "It is won, but after {} it was already drawn by the rule {rule}",
            crate::text::plies(turns)
        ));
    }
    check_result(record, &given, outcome, replayed)
}

fn play_move(
    game: &mut Game,
    other_game: Option<&mut OtherGame>,
    word: &Word,
    ply: usize,
) -> Result<(), ReplayError> {
    let failed = |error: Error| failed_move(&error, &word.text, word.line, ply);
    if other_game.is_none() && game.play_if_obvious(&word.text).map_err(failed)?.is_some() {
        return Ok(());
    }
    let span = Span::whole(&Source::new("moves", &word.text));
    let other_game =
        other_game.filter(|other_game| other_game.is_in_step()).map(|other_game| (other_game, game.clone()));
    let outcome = game.play_one(&span);
    if let Some((other_game, before)) = other_game
        && !outcome.as_ref().is_err_and(Error::is_fault)
    {
        other_game.follow(&before, outcome.is_ok().then_some(game), &span, ply, word.line).map_err(failed)?;
    }
    outcome.map(drop).map_err(|error| explained(game, failed(error), &word.text))
}

fn check_result(
    record: &Record,
    given: &[(&str, String)],
    outcome: Option<Outcome>,
    replayed: &Replayed,
) -> Result<(), ReplayError> {
    let is_forfeit = |text: &str| text.chars().all(|sign| "0+-/: ".contains(sign));
    if let Some(tag) = record.tag("Result").filter(|tag| score::result(tag).is_none() && !is_forfeit(tag)) {
        let text = format!("the tag `Result` says `{tag}`, which is no result; write 1-0, 0-1, 1/2-1/2 or *");
        return Err(ReplayError { line: record.line, is_bad_input: true, text, ..ReplayError::default() });
    }
    // An arbiter may take the point from both players, whatever the board shows.
    let mut given = given.iter().filter(|(_, result)| !["*", DOUBLE_FORFEIT].contains(&result.as_str()));
    let Some((place, claimed)) = given.next() else { return Ok(()) };
    let told = |result| replayed.as_recorded(result);
    if let Some((elsewhere, other)) = given.find(|(_, other)| other != claimed) {
        let text = format!("{place} {}, but {elsewhere} {}", told(claimed), told(other));
        return Err(ReplayError { line: record.line, text, ..ReplayError::default() });
    }
    // Players may resign, agree a draw or play on past a claim; only an end that the rules force binds.
    match &outcome {
        Some(Outcome { result, rule, is_final: true, .. }) if result != claimed => Err(ReplayError {
            line: record.words.last().map_or(record.line, |word| word.line),
            text: format!(
                "the record says {}, but the game is {} by the rule {rule}",
                told(claimed),
                told(result)
            ),
            rule: Some(rule.name.clone()),
            ..ReplayError::default()
        }),
        _ => Ok(()),
    }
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
        None if NULL_MOVES.contains(&notation::board_of(game.variant.model(), text).1) => {
            let text = format!(
                "`{text}` is a null move, which no rule allows; give the move that was played, or put the analysis in ( )"
            );
            ReplayError { text, ..error }
        }
        None => {
            ReplayError { text: format!("{}. Words that are no moves belong in {{ }}", error.text), ..error }
        }
    }
}
