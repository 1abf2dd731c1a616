//! Moves as people type them.

use super::meaning::Meaning;
use super::pattern::{Pattern, square_named};
use super::written::{move_text, pick_text};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::plain::Plain;
use crate::engine::{Action, Fault, Pick, Setup};
use crate::problem::{Source, Span};
use crate::rules::{BoardId, Rules};

/// Splits `A:e4` into the board and the move.
pub fn board_of<'a>(rules: &Rules, text: &'a str) -> (Option<BoardId>, &'a str) {
    let named = |(name, rest): (&str, &'a str)| {
        Some((Some(rules.boards.position(|board| board.eq_ignore_ascii_case(name))?), rest))
    };
    text.split_once(':').filter(|_| rules.boards.len() > 1).and_then(named).unwrap_or((None, text))
}

/// The moves in a line of play, without its move numbers and its free-standing annotations.
pub fn split_moves(rules: &Rules, text: &str) -> Vec<Span> {
    let text = with_boards(&super::plain_signs(text).replace(" -> ", "->"));
    let whole = Span::whole(&Source::new("moves", &text));
    let parts_moves = |c: char| c.is_whitespace() || c == ',' && !rules.has_commas();
    let words = whole.text().split(parts_moves).map(|word| word.trim_matches(',')).map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
    });
    let is_glyph = |word: &str| word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    words.filter(|word| !bare(word).is_empty() && !is_glyph(word)).map(|word| whole.part(word)).collect()
}

/// For a list that is read before its rules: a comma parts two words, but not in the like of `e2e4,e4e5`, which says
/// a square twice.
pub fn at_commas(mut text: &str) -> Vec<&str> {
    let is_pair = |one: &str, other: &str| {
        let end = one.trim_end_matches(|c: char| !c.is_ascii_digit());
        let (start, square) = end.split_at(end.rfind(|c: char| c.is_ascii_lowercase()).unwrap_or(0));
        let rest = other.strip_prefix(square).unwrap_or_default();
        start.ends_with(|c: char| c.is_ascii_digit() || c == '@')
            && rest.starts_with(|c: char| c.is_ascii_lowercase())
    };
    let (mut words, mut from) = (Vec::new(), 0);
    while let Some(comma) = text[from..].find(',').map(|found| from + found) {
        if from == 0 && is_pair(&text[..comma], &text[comma + 1..]) {
            from = comma + 1;
        } else {
            words.push(&text[..comma]);
            (text, from) = (&text[comma + 1..], 0);
        }
    }
    words.push(text);
    words
}

/// Turns the move number of `1A. e4` into the board of `A:e4`.
fn with_boards(text: &str) -> String {
    let (mut result, mut board) = (String::new(), None);
    for mut word in text.split_inclusive(char::is_whitespace) {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if let ([letter, b'.', ..], true) = (rest.as_bytes(), rest.len() < word.len())
            && letter.is_ascii_alphabetic()
        {
            (board, word) = (Some(char::from(letter.to_ascii_uppercase())), &rest[2..]);
        }
        result.extend(board.take_if(|_| !word.trim().is_empty()).map(|board| format!("{board}:")));
        result.push_str(word);
    }
    result
}

/// A move without its marks of check, praise, advantage and capture in passing.
pub fn bare(text: &str) -> &str {
    let marks = ['+', '#', '!', '?', '†', '‡', '‼', '⁇', '⁈', '⁉', '±', '∓', '⩲', '⩱', '∞'];
    // Signs such as `+-` and `=` say who stands better.
    let judged = text.trim_end_matches(|sign| marks.contains(&sign) || "-/=□".contains(sign));
    let text =
        if text[judged.len()..].contains(['+', '=', '□']) { judged } else { text.trim_end_matches(marks) };
    let short = text
        .strip_suffix("ep")
        .filter(|rest| rest.contains('x') && rest.ends_with(|c: char| c.is_ascii_digit()));
    text.strip_suffix("e.p.").or(short).map_or(text, |text| text.trim_end_matches(marks))
}

/// Whether the text could name a move in some position.
pub fn is_move_like(rules: &Rules, text: &str) -> bool {
    let whole = Meaning::of(rules, text).head;
    let text = whole.split('@').next().unwrap_or_default();
    Pattern::read(rules, whole).or_else(|| Pattern::read(rules, text)).is_some()
        || action_name(rules, whole).is_some()
        || rules.classes.iter().any(|class| text.split('=').next() == Some(class))
        || rules.notation.readings.iter().any(|reading| reading.it.0.iter().any(|known| known == text))
}

/// The name of the action or card with which the text begins, or for which it stands.
pub fn action_name<'r>(rules: &'r Rules, text: &str) -> Option<&'r str> {
    let text = bare(board_of(rules, text).1);
    let typed = text.split(['@', '=']).next()?.replace('-', "_");
    let mut names = rules.families.iter().map(|family| family.name.as_str());
    let named = names.find(|name| !name.is_empty() && name.eq_ignore_ascii_case(&typed));
    named.or_else(|| Some(unnamed_action(rules, text)?.0))
}

/// The action that is written like this, by its squares, in a game where no piece's move could be.
pub fn unnamed_action<'r>(rules: &'r Rules, text: &str) -> Option<(&'r str, Vec<Square>)> {
    let actions = rules.families.iter().filter(|family| family.kind.is_none());
    let mut styled = actions.filter_map(|family| Some((family, rules.class_style(family)?)));
    styled.find_map(|(family, style)| {
        let mut movers = rules.families.iter().filter_map(|it| Some((&rules.kinds[it.kind?], it.is_drop)));
        let squares = match style.placing.as_deref() {
            Some("") if !movers.any(|(kind, _)| kind.unlettered) => vec![square_named(rules, text)?],
            Some("") => return None,
            Some(letter) if !movers.any(|(_, is_drop)| is_drop) => {
                vec![square_named(rules, text.strip_prefix(letter)?)?]
            }
            None if movers.all(|(_, is_drop)| is_drop) => {
                let pattern = Pattern::read(rules, text)?;
                vec![pattern.origin(rules)?, pattern.destination(rules)?]
            }
            _ => return None,
        };
        Some((family.name.as_str(), squares))
    })
}

/// For each choice that the text of an action gives, all that it may stand for.
pub fn typed_picks(rules: &Rules, text: &str) -> Vec<Vec<Pick>> {
    if let Some((_, squares)) = unnamed_action(rules, bare(board_of(rules, text).1)) {
        return squares.into_iter().map(|square| vec![Pick::Square(square)]).collect();
    }
    let readings = |typed: &str| {
        let square = rules.board.named(typed).map(Pick::Square);
        let lettered =
            typed.char_indices().skip(1).take(2).find_map(|(rest, _)| rules.board.named(&typed[rest..]));
        let pieces =
            lettered.into_iter().flat_map(|square| rules.sorts().map(move |sort| Pick::Piece(square, sort)));
        let card = rules.card_named(typed).map(|card| Pick::Card(card.held()));
        let kinds = rules.kinds.indices().map(Pick::Kind);
        let all = square
            .into_iter()
            .chain(pieces)
            .chain(card)
            .chain(kinds)
            .chain((0..rules.answers.len() as i32).map(Pick::Answer))
            .chain(typed.parse().ok().map(Pick::Number));
        all.filter(|&pick| is_typed_as(rules, pick, typed)).collect()
    };
    bare(text).split(['@', '=']).skip(1).map(readings).collect()
}

fn is_typed_as(rules: &Rules, pick: Pick, typed: &str) -> bool {
    match pick {
        Pick::Piece(square, _) if typed == rules.board.name(square) => true,
        Pick::Kind(_) => typed.eq_ignore_ascii_case(&pick_text(rules, pick)),
        _ => typed == pick_text(rules, pick),
    }
}

/// Its later choices may be left off, and so may the letter of a piece that is chosen.
fn fits_action(rules: &Rules, action: &Action, text: &str) -> bool {
    let mut picks = action.choices.iter().map(|choice| choice.pick);
    let (typed, name) = (text.split(['@', '=']).next().unwrap_or(text), &rules.families[action.family].name);
    action_name(rules, typed) == Some(name)
        && typed.replace('-', "_").eq_ignore_ascii_case(name)
        && text
            .split(['@', '='])
            .skip(1)
            .all(|typed| picks.next().is_some_and(|pick| is_typed_as(rules, pick, typed)))
}

/// Those of `actions` that the text may mean. Canonical text means only itself.
pub fn fitting(
    rules: &Rules,
    plain: &Plain,
    setup: &Setup,
    actions: &[Action],
    text: &str,
) -> Result<Vec<Action>, Fault> {
    let meaning = Meaning::of(rules, text);
    let exact: Vec<_> = actions
        .iter()
        .filter(|action| [text, meaning.text].contains(&move_text(rules, action).as_str()))
        .cloned()
        .collect();
    if !exact.is_empty() {
        return Ok(exact);
    }
    let (board, head, pattern, mut fitting) = (meaning.board, meaning.head, &meaning.pattern, Vec::new());
    let by_way =
        pattern.as_ref().map(|pattern| pattern.without_way(rules)).filter(|(_, way)| !way.is_empty());
    let is_near = |action: &&Action| {
        board.is_none_or(|board| board == action.board) && meaning.has_choices_of(rules, action)
    };
    for action in actions.iter().filter(is_near) {
        let mut fits = match &pattern {
            _ if meaning.has_squares_of(rules, action) => true,
            _ if rules.families[action.family].kind.is_none() => fits_action(rules, action, head),
            Some(pattern) if !pattern.has_tag_of(rules, setup, action) => false,
            Some(pattern) if pattern.fits(rules, action) => {
                pattern.captures.is_none() || pattern.captures == Some(plain.captures(setup, action)?)
            }
            Some(pattern) if action.route.is_empty() && pattern.captures.is_none() => match &by_way {
                Some((ends, way)) => ends.fits(rules, action) && can_go_by(rules, plain, setup, action, way)?,
                None => false,
            },
            _ => false,
        };
        for reading in
            rules.notation.readings.iter().filter(|reading| reading.it.0.iter().any(|known| known == head))
        {
            fits |= plain.passes(setup, action, reading.rule, &reading.it.1)?;
        }
        fitting.extend(fits.then(|| action.clone()));
    }
    if board.is_none() && rules.boards.len() > 1 {
        let is_canonical =
            |action: &&Action| move_text(rules, action) == rules.on_board(action.board, meaning.text);
        let exact: Vec<_> = actions.iter().filter(is_canonical).cloned().collect();
        fitting.retain(|loose| exact.iter().all(|action| action.board != loose.board));
        fitting.extend(exact);
    }
    Ok(fitting)
}

/// A move that keeps no route may still be written with one, if the rule that gives it gives each leg too.
fn can_go_by(
    rules: &Rules,
    plain: &Plain,
    setup: &Setup,
    action: &Action,
    way: &[Square],
) -> Result<bool, Fault> {
    let Some(kind) = rules.families[action.family].kind else { return Ok(false) };
    let (layer, mut setup) = (rules.kinds[kind].layer, setup.seen_from(action.board).into_owned());
    let rule_of = |setup: &Setup, from: Square, to: Square| {
        let ways = plain.ways(setup, SquareSet::single(from))?;
        Ok::<_, Fault>(
            ways.into_iter()
                .find(|way| (way.it.family, way.it.destination) == (action.family, to))
                .map(|way| way.rule),
        )
    };
    let (whole, mut here) = (rule_of(&setup, action.origin, action.destination)?, action.origin);
    for &next in way.iter().chain([&action.destination]) {
        if rule_of(&setup, here, next)? != whole {
            return Ok(false);
        }
        *setup.cell(layer, next) = setup.cell(layer, here).take();
        here = next;
    }
    Ok(true)
}
