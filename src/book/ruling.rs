//! A ruling as an entry of the book.

use super::{Entry, Remark, anchor, facts, heading, title};
use crate::diagram::{Arrow, Picture};
use crate::harness::ruling::yaml::{Expectations, Ruling};
use crate::harness::ruling::{Case, opening};
use crate::text::spaced;
use crate::{notation, problem::wording, rules::BoardId, variant::Game};

/// More arrows than this hide the board.
const MOST_ARROWS: usize = 6;

pub(super) fn entry(case: &Case<Ruling>) -> Entry {
    let ruling = &case.it;
    let options: Vec<_> =
        ruling.options.0.iter().map(|(name, value)| spaced(&format!("{name} set to {value}"))).collect();
    let ruled: Vec<_> = ruling.by.iter().chain(&ruling.date).cloned().collect();
    let terms = [
        ("Superseded by", ruling.superseded_by.clone()),
        ("Not tested", ruling.conduct.0.then(|| "it is about conduct, which no board can show".to_owned())),
        ("With", (!options.is_empty()).then(|| options.join(", "))),
    ];
    let grounds = [
        ("Ruled", (!ruled.is_empty()).then(|| ruled.join(", "))),
        ("Source", ruling.source.clone()),
        ("From", case.is_inherited.then(|| title(&case.author))),
        ("Id", Some(ruling.id.clone())),
    ];
    Entry {
        anchor: Some(anchor(
            "ruling",
            &if case.is_inherited {
                format!("{}_{}", case.author.name(), ruling.id)
            } else {
                ruling.id.clone()
            },
        )),
        heading: ruling.question.clone(),
        standing: ruling.standing,
        remark: ruling.superseded_by.as_ref().map(|_| Remark::Superseded),
        paragraphs: ruling.answer.iter().cloned().collect(),
        figures: figures(case).unwrap_or_default(),
        facts: facts(terms).chain(expectations(&ruling.expect)).chain(facts(grounds)).collect(),
        rules: ruling.rules.0.clone(),
    }
}

pub(super) fn expectations(expect: &Expectations) -> impl Iterator<Item = (String, String)> + use<> {
    let listed =
        |items: &[String], none: &str| if items.is_empty() { none.to_owned() } else { items.join(", ") };
    let illegal = expect.illegal.0.iter().map(|(text, rule)| {
        if rule.is_empty() { text.clone() } else { format!("{text} ({})", heading(rule)) }
    });
    let some = |items: &[String]| (!items.is_empty()).then(|| items.join(", "));
    facts([
        ("Legal", some(&expect.legal.0)),
        ("Illegal", some(&illegal.collect::<Vec<_>>())),
        ("All legal moves", expect.moves.as_ref().map(|moves| listed(&moves.0, "none"))),
        ("To move", expect.to_move.as_ref().map(|names| listed(&names.0, "nobody"))),
        ("In check", expect.in_check.as_ref().map(|names| listed(&names.0, "nobody"))),
        (
            "Result",
            expect
                .result
                .as_ref()
                .filter(|result| *result != "*" || expect.moves.is_none())
                .map(|result| result.replace('*', "the game goes on")),
        ),
        ("Refused by", expect.refused_by.as_deref().map(heading)),
        ("Holds", some(&expect.holds.0.iter().map(|name| heading(name)).collect::<Vec<_>>())),
    ])
}

/// The position with arrows for the moves played, and the position after them with arrows for the verdicts.
pub(super) fn figures(case: &Case<Ruling>) -> Option<Vec<(Picture, String)>> {
    let (ruling, variant) =
        (&case.it, case.variant.as_ref().ok().filter(|_| !case.it.conduct.0 || case.it.position.is_some())?);
    if ruling.expect.refused_by.is_some() {
        let setup = notation::read_position(
            case.author.model(),
            &notation::position_source(ruling.position.as_deref()?),
        )
        .ok()?;
        let setup = variant.adopt(&setup, &case.author)?;
        let caption = if variant.is_valid(&setup) { "" } else { "No such position can arise." };
        return Some(vec![(Picture::of(&setup), caption.to_owned())]);
    }
    let mut game = opening(variant, case).ok()?;
    let (mut before, caption, mut played) =
        (Picture::of(&game.setup), format!("Before: {}.", state(&game)), Vec::new());
    let mut refused = None;
    for span in notation::split_moves(variant.model(), &ruling.play.0.join(" ")) {
        let Ok(action) = game.play_one(&span) else {
            // Only an overruled ruling has such a move, and then that is the point.
            refused = Some(span.text().to_owned());
            break;
        };
        played.push(notation::move_text(variant.model(), &action));
        before.arrows.extend((played.len() <= MOST_ARROWS).then_some(Arrow { action, is_legal: true }));
    }
    let mut after = Picture::of(&game.setup);
    let few =
        ruling.expect.moves.iter().map(|moves| &moves.0).filter(|moves| moves.len() <= MOST_ARROWS).flatten();
    let asked = few.chain(&ruling.expect.legal.0).chain(ruling.expect.illegal.0.iter().map(|(text, _)| text));
    for text in refused.iter().chain(asked.filter(|_| refused.is_none())) {
        let Ok((allowed, refused)) =
            game.one_move(text).map_err(Into::into).and_then(|span| game.readings(&span))
        else {
            continue;
        };
        let is_legal = !allowed.is_empty();
        let action = allowed.into_iter().chain(refused).next().or_else(|| impossible(&game, text));
        after.arrows.extend(action.map(|action| Arrow { action, is_legal }));
    }
    // The causes of several refusals would cross each other.
    let cause = match &ruling.expect.illegal.0[..] {
        [(text, _)] if refused.is_none() => game.explain_move(text),
        _ => game.explain_standing(),
    };
    cause.iter().for_each(|why| why.sketch.draw_on(variant.model(), &mut after));
    Some(match played.is_empty() {
        true => vec![(after, format!("{}.", state(&game)))],
        false => vec![(before, caption), (after, format!("After {}: {}.", played.join(" "), state(&game)))],
    })
}

/// Who is to move, or how the game has ended.
pub(super) fn state(game: &Game) -> String {
    match game.outcome().ok().flatten() {
        Some(outcome) => outcome.headline,
        None => heading(&format!("{} to move", wording::list(&game.to_move(), "and"))),
    }
}

/// A move that no piece can make still has two squares, between which to draw.
fn impossible(game: &Game, text: &str) -> Option<crate::engine::Action> {
    let rules = game.variant.model();
    let meaning = notation::Meaning::of(rules, text);
    let (pattern, family) = (meaning.pattern?, rules.families.position(|family| family.kind.is_some())?);
    let destination = pattern.destination(rules)?;
    Some(crate::engine::Action {
        board: meaning.board.unwrap_or(BoardId::FIRST),
        family,
        origin: pattern.origin(rules).unwrap_or(destination),
        destination,
        ..Default::default()
    })
}
