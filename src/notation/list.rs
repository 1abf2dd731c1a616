//! A position as a list of pieces: `white: Ke1 Ra1 e2; black: king on e8; black to move`.

use super::piece::{self, PLUS, Reader};
use super::{bad, fields};
use crate::board::Square;
use crate::engine::{Piece, Setup};
use crate::problem::{Problem, Span, wording};
use crate::rules::{Field, KindId, PlayerId, Rules};

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words =
        text.split(|c: char| c.is_whitespace() || c == ';').map(|word| word.trim_matches([':', '.', ',']));
    words.filter(|word| !word.is_empty())
}

fn player(rules: &Rules, word: &str) -> Option<PlayerId> {
    let word = word.trim_end_matches("'s").to_lowercase();
    rules.players.position(|player| player.name.to_lowercase() == word)
}

pub fn is_one(rules: &Rules, text: &str) -> bool {
    let first = words(text).next().unwrap_or_default();
    player(rules, first.split(':').next().unwrap_or(first)).is_some()
        && first.len() > 1
        && !text.contains('/')
}

fn field(rules: &Rules, word: &str) -> Option<Field> {
    let is_on_board = |field: &Field| matches!(field, Field::Mark(_) | Field::Counter(_));
    let tags = rules.tags.indices().map(Field::Tag);
    rules
        .notation
        .fields
        .iter()
        .copied()
        .chain(tags)
        .chain(rules.notation.named.iter().copied().filter(is_on_board))
        .find(|&field| field != Field::Turn && rules.field_name(field) == word)
}

/// Adds what the list says to `setup`.
pub fn read(rules: &Rules, span: &Span, mut setup: Setup) -> Result<Setup, Problem> {
    let all: Vec<_> = words(span.text()).collect();
    let (mut rest, mut owner, mut named, mut state) = (&all[..], None, None, Vec::new());
    let mut figures = Vec::new();
    while let Some((&word, after)) = rest.split_first() {
        let lower = |index: usize| after.get(index).map(|word| word.to_lowercase());
        let (here, is_turn) = (
            span.part(word),
            lower(0).as_deref() == Some("to") && matches!(lower(1).as_deref(), Some("move" | "play")),
        );
        rest = after;
        match (player(rules, word), field(rules, word), after) {
            (Some(player), ..) if is_turn => (setup.actor, rest) = (player, &after[2..]),
            (Some(player), ..) => (owner, named) = (Some(player), None),
            (_, Some(field), [value, after @ ..]) => {
                state.push((field, span.part(value)));
                rest = after;
            }
            (.., [held, after @ ..]) if word == "pocket" && owner.is_some() => {
                if *held != "empty" {
                    super::pocket::fill(rules, &mut setup, &span.part(held), owner)?;
                }
                rest = after;
            }
            _ if ["on", "at", "and"].contains(&word) => {}
            _ => {
                for item in word.split(',').map(|item| here.part(item)) {
                    read_item(rules, &mut setup, &item, owner, &mut named)?;
                    figures.extend(colour(rules, item.text()).zip(owner).map(|sides| (sides, item)));
                }
            }
        }
    }
    check_colours(rules, &figures)?;
    state.iter().try_for_each(|(field, value)| fields::read(rules, &mut setup, *field, value))?;
    Ok(setup)
}

/// Whose figure the text begins with, of a kind that has one for each player.
fn colour(rules: &Rules, text: &str) -> Option<PlayerId> {
    let kinds = rules.kinds.iter().filter(|kind| kind.figures.chars().count() == rules.players.len());
    kinds
        .filter_map(|kind| kind.figures.chars().position(|figure| text.starts_with(figure)))
        .next()
        .map(PlayerId::new)
}

/// Each figure comes with its colour and the player under whom it is listed. Books print one colour for all players.
fn check_colours(rules: &Rules, figures: &[((PlayerId, PlayerId), Span)]) -> Result<(), Problem> {
    let Some(((colour, owner), span)) = figures.iter().find(|((colour, owner), _)| colour != owner) else {
        return Ok(());
    };
    let mut sides = figures.iter().map(|(sides, _)| sides);
    if sides.clone().all(|side| side.0 == *colour) && sides.any(|side| side.1 != *owner) {
        return Ok(());
    }
    let (colour, owner) = (&rules.players[*colour].name, &rules.players[*owner].name);
    let help = format!("list it after `{colour}:`, or write it with its letter");
    bad(span, format!("`{}` has {colour}'s figure, but is listed as {owner}'s", span.text()), help)
}

/// A kind's name, which holds for the squares that follow; or a square, with or without a letter.
fn read_item(
    rules: &Rules,
    setup: &mut Setup,
    span: &Span,
    owner: Option<PlayerId>,
    named: &mut Option<KindId>,
) -> Result<(), Problem> {
    let (text, lower) = (span.text(), span.text().to_lowercase());
    let the_kind = |fits: &dyn Fn(&crate::rules::Kind) -> bool| match rules
        .kinds
        .indices()
        .filter(|&kind| fits(&rules.kinds[kind]))
        .collect::<Vec<_>>()[..]
    {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            let ways: Vec<_> = several
                .iter()
                .map(|&kind| &rules.kinds[kind])
                .map(|kind| {
                    if kind.name == lower {
                        format!("{}e4", kind.symbol())
                    } else {
                        format!("{} e4", kind.name)
                    }
                })
                .collect();
            let help = format!("write it like {}", wording::quoted_list(&ways, "or"));
            bad(span, format!("`{text}` could be more than one piece"), help)
        }
    };
    let is_named = |name: &str| {
        lower == name
            || lower == format!("{name}s")
            || name.strip_suffix("man").is_some_and(|stem| lower == format!("{stem}men"))
    };
    if let Some(kind) = the_kind(&|kind| is_named(&kind.name))? {
        *named = Some(kind);
        return Ok(());
    }
    if let Some(owner) = owner.filter(|_| text.starts_with('{')) {
        return read_tower(rules, setup, span, owner);
    }
    let (has_plus, letters) = text.strip_prefix(PLUS).map_or((false, text), |rest| (true, rest));
    let (first, tag) =
        (letters.chars().next().unwrap_or_default(), piece::plus_tag(rules).filter(|_| has_plus));
    let is_lettered = |kind: &crate::rules::Kind| {
        let is_tagged = tag.is_some_and(|tag| rules.tags[tag].layer == kind.layer);
        kind.letter == first && (kind.has_plus == has_plus || is_tagged)
            || !has_plus && kind.figures.contains(first)
    };
    let (kind, square) = match the_kind(&is_lettered)? {
        Some(kind) => (Some(kind), &letters[first.len_utf8()..]),
        None => (named.or(rules.kinds.position(|kind| kind.unlettered || rules.kinds.len() == 1)), text),
    };
    let (Some(kind), Some(square), Some(owner)) = (kind, rules.board.named(square), owner) else {
        let (first, example) = (
            &rules.players[0].name,
            rules.kinds[0].symbol() + &rules.board.name(rules.board.at_place(0, 0).unwrap_or(0)),
        );
        let help = format!(
            "write it like `{first}: {example}; {first} to move`, with squares from {}",
            rules.board.extent()
        );
        return super::no_piece(rules, span, format!("`{text}` is no piece on a square"), help);
    };
    let mut piece = Piece::new(rules.sort(kind, owner));
    tag.into_iter().filter(|_| !rules.kinds[kind].has_plus).for_each(|tag| piece.set(tag, true));
    put(rules, setup, span, square, piece)
}

/// `{CcD}c3`, in which each letter has the case of its owner.
fn read_tower(rules: &Rules, setup: &mut Setup, span: &Span, owner: PlayerId) -> Result<(), Problem> {
    let read = |layer| Reader::new(rules, layer).piece(span.text(), span);
    let layers = || rules.towers.iter().map(|towers| towers.0);
    let layer = layers().find(|&layer| read(layer).is_ok()).or(layers().next()).unwrap_or_default();
    let Some((tower, square)) =
        read(layer)?.and_then(|(tower, rest)| Some((tower, rules.board.named(rest)?)))
    else {
        let help = format!("write its square after it, from {}", rules.board.extent());
        return bad(span, format!("`{}` is no tower on a square", span.text()), help);
    };
    match rules.owner(tower.sort()).filter(|&top| top != owner) {
        Some(top) => {
            let (top, owner) = (&rules.players[top].name, &rules.players[owner].name);
            let help = format!("list it after `{top}:`, or write the top piece first");
            bad(span, format!("this tower has {top}'s piece on top, but is listed as {owner}'s"), help)
        }
        None => put(rules, setup, span, square, tower),
    }
}

fn put(rules: &Rules, setup: &mut Setup, span: &Span, square: Square, piece: Piece) -> Result<(), Problem> {
    match setup.cell(rules.layer_of(piece.sort()), square).replace(piece) {
        Some(_) => bad(
            span,
            format!("{} is listed twice", rules.board.name(square)),
            "a square holds one piece of each layer",
        ),
        None => Ok(()),
    }
}
