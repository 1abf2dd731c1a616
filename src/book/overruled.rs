//! The parents' rulings that an offshoot sets aside: what was ruled, what the rules say now, and why.

use std::collections::{BTreeSet, HashMap};

use super::parents::Parents;
use super::{Entry, Remark, anchor, facts, heading, ruling, title};
use crate::harness::Skipped;
use crate::harness::ruling::yaml::Ruling;
use crate::harness::ruling::{BindingRulings, Case, opening};
use crate::problem::{Error, wording};
use crate::text::spaced;
use crate::variant::{Game, Variant};
use crate::{board::Bits, engine::Setup, notation};

/// Where more than these fall for one reason, they go without diagrams.
const MOST_PICTURED: usize = 5;
const MOST_LISTED: usize = 8;

pub(super) fn entries(variant: &Variant, parents: &Parents, skipped: &[Skipped]) -> Vec<Entry> {
    let is_ours = |it: &&Skipped| it.overruled_by.as_ref().is_some_and(|by| !parents.include(by));
    let overruled: Vec<_> = skipped.iter().filter(is_ours).collect();
    let (mut entries, mut configured) = (Vec::new(), HashMap::new());
    for (file, origin) in variant.lineage().files.iter().zip(variant.origins()) {
        let wanted: Vec<_> = overruled.iter().filter(|it| it.from == file.name.text).collect();
        let author = (!wanted.is_empty()).then(|| variant.loader().load_origin(origin).ok()).flatten();
        // A ruling for another board may be overruled too, but cannot be shown on this one.
        let author = author.filter(|author| variant.has_table_of(author));
        let theirs = author.and_then(|author| BindingRulings::gather(&author, &[]).ok());
        for mut case in theirs.into_iter().flat_map(|binding| binding.rulings) {
            let skipped = wanted.iter().find(|it| it.id == case.it.id && !case.is_inherited);
            let Some(Skipped { reason, overruled_by, .. }) =
                skipped.filter(|_| case.it.superseded_by.is_none())
            else {
                continue;
            };
            let options = configured.entry(case.it.options.settings());
            case.variant = options.or_insert_with_key(|options| variant.with_options(options)).clone();
            case.is_inherited = true;
            let is_pictured = overruled.iter().filter(|it| it.reason == *reason).count() <= MOST_PICTURED;
            let is_a_frames = overruled_by.as_deref() != Some(variant.name());
            entries.push((is_a_frames, entry(&case, reason, is_pictured)));
        }
    }
    entries.sort_by_key(|&(is_a_frames, _)| is_a_frames);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

fn sentence(text: &str) -> String {
    let text = text.trim();
    // A reason may well begin with a move or a square.
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    let first = if is_word { first.to_uppercase() } else { first.to_owned() };
    format!("{first}{rest}{}", if text.ends_with(char::is_alphanumeric) { "." } else { "" })
}

fn entry(case: &Case<Ruling>, reason: &str, is_pictured: bool) -> Entry {
    let ruling = &case.it;
    let expected = ruling::expectations(&ruling.expect).map(|(label, value)| format!("{label}: {value}."));
    let ruled: Vec<_> = ruling.answer.iter().map(|answer| sentence(answer)).chain(expected).collect();
    let now = match &case.variant {
        _ if ruling.conduct.0 => "It no longer applies.".to_owned(),
        Ok(variant) => now(variant, case).unwrap_or_else(|_| "The question no longer arises.".to_owned()),
        Err(_) => "The option that it is about is gone.".to_owned(),
    };
    let played = (!ruling.play.0.is_empty()).then(|| ruling.play.0.join(" "));
    let ruled = format!("{} ruled: {}", title(&case.author), ruled.join(" "));
    Entry {
        anchor: Some(anchor("overruled", &format!("{}_{}", case.author.name(), ruling.id))),
        heading: ruling.question.clone(),
        remark: Some(Remark::Overruled),
        figures: is_pictured.then(|| ruling::figures(case)).flatten().unwrap_or_default(),
        paragraphs: vec![ruled, format!("Now: {now}"), format!("Why: {}", sentence(reason))],
        facts: facts([("Its moves", played), ("Id", Some(ruling.id.clone()))]).collect(),
        ..Entry::default()
    }
}

fn few(items: &[impl AsRef<str>]) -> String {
    let mut named: Vec<_> = items.iter().take(MOST_LISTED).map(|it| it.as_ref().to_owned()).collect();
    named.extend((items.len() > MOST_LISTED).then(|| format!("{} more", items.len() - MOST_LISTED)));
    wording::list(&named, "and")
}

fn verdict(game: &Game, text: &str) -> (bool, String) {
    let judgement = game.judge(text).ok();
    match judgement.map(|judgement| (judgement.legal, judgement.rule)) {
        Some((true, _)) => (true, format!("{text} is legal.")),
        Some((false, Some(rule))) => {
            (false, format!("{text} is not legal, by the rule “{}”.", heading(&rule.name)))
        }
        _ => (false, format!("There is no move {text}.")),
    }
}

/// Those of the ruling's points that come out otherwise under these rules.
fn now(variant: &Variant, case: &Case<Ruling>) -> Result<String, Error> {
    let (ruling, expect) = (&case.it, &case.it.expect);
    let mut game = match opening(variant, case) {
        Ok(_) if expect.refused_by.is_some() => return Ok("The position is allowed.".to_owned()),
        Ok(game) => game,
        Err(_) => return Ok(impossibility(variant, case)),
    };
    for text in notation::split_moves(variant.model(), &ruling.play.0.join(" ")) {
        if game.play_one(&text).is_err() {
            let is_over = game.outcome()?.is_some_and(|outcome| outcome.is_final);
            let over = format!("The game is over before {}: {}.", text.text(), ruling::state(&game));
            return Ok(if is_over { over } else { verdict(&game, text.text()).1 });
        }
    }
    let mut told = Vec::new();
    if expect.result.as_ref().map(|it| notation::plain_result(it)).unwrap_or("*".to_owned())
        != game.result()?
    {
        let goes_on = game.outcome()?.is_none().then(|| "The game goes on.".to_owned());
        told.extend(match expect.result {
            Some(_) => goes_on.or_else(|| Some(format!("{}.", ruling::state(&game)))),
            None => goes_on.is_none().then(|| format!("{}.", ruling::state(&game))),
        });
    }
    let asked = expect.legal.0.iter().map(|text| (text, true));
    let asked = asked.chain(expect.illegal.0.iter().map(|(text, _)| (text, false)));
    told.extend(
        asked.filter_map(|(text, was)| Some(verdict(&game, text)).filter(|now| now.0 != was)).map(|it| it.1),
    );
    if let Some(expected) = &expect.moves {
        let judged: Vec<_> =
            expected.0.iter().map(|text| (text, game.judge(text).ok().filter(|it| it.legal))).collect();
        let lost: Vec<_> = judged.iter().filter(|(_, now)| now.is_none()).map(|(text, _)| text).collect();
        let mut gained = game.moves()?;
        gained.retain(|text| judged.iter().flat_map(|it| &it.1).all(|kept| kept.text.as_ref() != Some(text)));
        told.extend((!lost.is_empty()).then(|| format!("No longer legal: {}.", few(&lost))));
        told.extend((!gained.is_empty()).then(|| format!("Now legal: {}.", few(&gained))));
    }
    let seats =
        [(&expect.in_check, game.in_check()?, "In check"), (&expect.to_move, game.to_move(), "To move")];
    for (expected, found, label) in seats {
        let set = |names: &[String]| names.iter().map(|name| name.to_lowercase()).collect::<BTreeSet<_>>();
        if expected.as_ref().is_some_and(|expected| set(&expected.0) != set(&found)) {
            told.push(format!(
                "{label}: {}.",
                if found.is_empty() { "nobody".to_owned() } else { few(&found) }
            ));
        }
    }
    told.extend(expect.position.as_ref().and_then(|expected| board_now(&game, case, expected)));
    Ok(if told.is_empty() {
        "This position comes out the same, but the ruling no longer binds.".to_owned()
    } else {
        told.join(" ")
    })
}

fn read(variant: &Variant, case: &Case<Ruling>, text: &str) -> Option<Setup> {
    let setup = notation::read_position(case.author.model(), &notation::position_source(text)).ok()?;
    variant.adopt(&setup, &case.author)
}

fn impossibility(variant: &Variant, case: &Case<Ruling>) -> String {
    let Some(setup) = read(variant, case, case.it.position.as_deref().unwrap_or("start")) else {
        return "The position has a piece that this game lacks.".to_owned();
    };
    let broken = variant.broken_requirement(&setup).ok().flatten();
    let cause = broken.map(|index| format!(": {}", variant.model().requirements[index].it.complaint));
    format!("The position cannot arise{}.", cause.unwrap_or_default())
}

/// How the position after the moves differs from the one that was ruled.
fn board_now(game: &Game, case: &Case<Ruling>, expected: &str) -> Option<String> {
    let (rules, expected) = (game.variant.model(), read(&game.variant, case, expected)?);
    let mut told = Vec::new();
    for (board, setup) in game.setup.boards_by_id() {
        for square in rules.board.squares.squares() {
            let on = |setup: &Setup| -> Vec<_> {
                let sorts = rules.layers.indices().filter_map(|layer| setup.at(layer, square));
                sorts.map(|piece| wording::indefinite(&spaced(&rules.sort_name(piece.sort())))).collect()
            };
            let (name, now) = (rules.on_board(board, &rules.board.name(square)), on(setup));
            told.extend((now != on(expected.board(board))).then(|| match &now[..] {
                [] => format!("{name} is empty"),
                _ => format!("{name} has {}", now.join(" on ")),
            }));
        }
    }
    let theirs =
        |setup| Some(notation::position_text(case.author.model(), &case.author.adopt(setup, &game.variant)?));
    match &told[..] {
        [] if theirs(&game.setup) == theirs(&expected) => None,
        [] => Some(format!("The pieces end on the same squares, but the position is {}.", game.position())),
        _ => Some(format!("Afterwards {}.", few(&told))),
    }
}
