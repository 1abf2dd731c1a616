//! What an ancestor's ruling needs and an offshoot does not have, so that the ruling cannot even be set up.

use super::{binding::Case, yaml::Ruling};
use crate::board::{Bits, Board};
use crate::problem::{Span, wording};
use crate::rules::{Kind, Rules};
use crate::syntax::tree::{Body, Category, Item, Reference, SettingValue};
use crate::{notation, text::counted, variant::Variant};

#[derive(Clone)]
pub struct Misfit {
    /// It follows "because".
    pub reason: String,
    /// Where the ruling asks for the thing.
    pub need: Option<Span>,
    /// Where the offshoot does away with it.
    pub cause: Option<Span>,
}

/// Why none of `author`'s rulings fits: the boards, layers or players differ.
pub fn of_table(variant: &Variant, author: &Variant) -> Option<Misfit> {
    let (own, theirs) = (variant.model(), author.model());
    if own.board == theirs.board && own.layers == theirs.layers && variant.has_table_of(author) {
        return None;
    }
    let contrast = |trait_of: &dyn Fn(&Rules) -> String| {
        let [ours, other] = [own, theirs].map(|rules| format!("has {}", trait_of(rules)));
        (ours != other).then(|| format!("{} {other}, and {} {ours}", theirs.name, own.name))
    };
    let setting = |is_it: fn(&SettingValue) -> bool| {
        last_change(variant, author, &|item| match item {
            Item::Setting(setting) if is_it(&setting.value) => Some(setting.span.clone()),
            _ => None,
        })
    };
    let of_board = contrast(&|rules| format!("a board of {} x {}", rules.board.width, rules.board.height))
        .or_else(|| lost_square(own, theirs))
        .or_else(|| lost_square(theirs, own))
        .or_else(|| contrast(&|rules| edges(&rules.board).to_owned()));
    let (reason, cause) = if let Some(reason) = of_board {
        (reason, setting(|value| matches!(value, SettingValue::Board { .. })))
    } else if let Some(reason) = contrast(&|rules| counted(rules.boards.len(), "board")) {
        (reason, setting(|value| matches!(value, SettingValue::Boards { .. })))
    } else if let Some(reason) = contrast(&|rules| counted(rules.players.len(), "player")) {
        (reason, setting(|value| matches!(value, SettingValue::Players(_))))
    } else {
        let layers = |rules: &Rules| {
            let names: Vec<_> = rules.layers.iter().collect();
            format!(
                "the layer{} {}",
                if names.len() == 1 { "" } else { "s" },
                wording::quoted_list(&names, "and")
            )
        };
        let cause = last_change(variant, author, &|item| {
            labels(item, Category::Layer).last().map(|it| it.span.clone())
        });
        (contrast(&layers).unwrap_or_default(), cause)
    };
    Some(Misfit { reason: format!("{reason}, so the position cannot be set up"), need: None, cause })
}

fn lost_square(without: &Rules, with: &Rules) -> Option<String> {
    let square = (with.board.squares & !without.board.squares).squares().next()?;
    Some(format!(
        "{} has a hole on {}, where {} has a square",
        without.name,
        with.board.name(square),
        with.name
    ))
}

fn edges(board: &Board) -> &'static str {
    match (board.wraps_files, board.wraps_ranks) {
        (false, false) => "a board that does not wrap round",
        (true, false) => "a board whose files wrap round",
        (false, true) => "a board whose ranks wrap round",
        (true, true) => "a board whose files and ranks wrap round",
    }
}

/// Why this one ruling does not fit.
pub fn of_ruling(variant: &Variant, case: &Case<Ruling>) -> Option<Misfit> {
    lost_option(variant, case).or_else(|| lost_piece(variant, case)).or_else(|| lost_card(variant, case))
}

fn lost_option(variant: &Variant, case: &Case<Ruling>) -> Option<Misfit> {
    case.it.options.0.iter().find_map(|(name, value)| {
        let (lack, word) = match variant.options().iter().find(|option| option.name == *name) {
            None => (format!("{} has no option `{name}`", variant.name()), name),
            Some(option) if option.values.contains(value) => return None,
            Some(_) => (format!("in {} the option `{name}` has no value `{value}`", variant.name()), value),
        };
        Some(Misfit {
            reason: format!("{lack}, so `{name}: {value}` cannot be chosen"),
            need: case.places.word(&["options"], word),
            cause: removal(variant, case, Category::Option, name),
        })
    })
}

fn lost_piece(variant: &Variant, case: &Case<Ruling>) -> Option<Misfit> {
    let own = variant.model();
    let is_lost =
        |kind: &&Kind| own.kinds.iter().all(|it| (it.layer, it.letter) != (kind.layer, kind.letter));
    let lost: Vec<_> = case.author.model().kinds.iter().filter(is_lost).collect();
    if lost.is_empty() {
        return None;
    }
    let (kind, need, consequence) = match in_position(case, &lost) {
        Some((kind, need)) => (kind, need, "a position with one cannot be set up"),
        None => in_moves(own, case, &lost)
            .map(|(kind, need)| (kind, need, "a move that names one cannot be made"))?,
    };
    let lack = match own.kinds.iter().find(|it| (it.layer, &it.name) == (kind.layer, &kind.name)) {
        Some(it) => {
            format!("{} writes the {} as {} and not as {}", own.name, kind.name, it.letter, kind.letter)
        }
        None => format!("{} has no {}", own.name, kind.name),
    };
    let cause = removal(variant, case, Category::Piece, &kind.name);
    Some(Misfit { reason: format!("{lack}, so {consequence}"), need, cause })
}

/// One of these kinds that is on the ruling's board, and where that is written.
fn in_position<'a>(case: &Case<Ruling>, kinds: &[&'a Kind]) -> Option<(&'a Kind, Option<Span>)> {
    let (rules, text) =
        (case.author.model(), notation::position_source(case.it.position.as_deref().unwrap_or("start")));
    let setup = notation::read_position(rules, &text).ok()?;
    let (kind, square, letter) =
        setup.boards().flat_map(|board| board.pieces()).find_map(|(layer, square, piece)| {
            let letter = rules.kinds[rules.kind_of(piece.sort())].letter;
            let kind = kinds.iter().find(|kind| (kind.layer, kind.letter) == (layer, letter))?;
            Some((*kind, square, notation::letter(rules, piece.sort())))
        })?;
    let letter_in = |span: &Span, layers_before| {
        let ranks = span.text().split('+').nth(layers_before).filter(|ranks| ranks.contains('/'))?;
        ranks.matches(&letter).next().map(|found| span.part(found))
    };
    let need = if text.text().starts_with("start") {
        let start = rules
            .notation
            .starts
            .iter()
            .rfind(|start| start.layer == kind.layer)
            .map(|start| ((), &start.pieces));
        start.and_then(|(_, span)| letter_in(span, 0))
    } else {
        case.places.under(&["position"]).next().map(|span| {
            let name = rules.board.name(square);
            let listed = || span.text().split([' ', ',', ';', '\n']).find(|word| word.ends_with(&name));
            letter_in(span, kind.layer.index()).or_else(|| Some(span.part(listed()?))).unwrap_or(span.clone())
        })
    };
    Some((kind, need))
}

/// Likewise for a move that is to be played or to be legal, such as a promotion.
fn in_moves<'a>(own: &Rules, case: &Case<Ruling>, kinds: &[&'a Kind]) -> Option<(&'a Kind, Option<Span>)> {
    let Ruling { play, expect, .. } = &case.it;
    let lists = [play, &expect.legal].into_iter().chain(&expect.moves);
    lists.flat_map(|list| notation::split_moves(case.author.model(), &list.0.join(" "))).find_map(|span| {
        let text = span.text();
        let is_foreign =
            notation::is_move_like(case.author.model(), text) && !notation::is_move_like(own, text);
        let is_named =
            |kind: &&&Kind| text.contains(kind.letter) || text.ends_with(kind.letter.to_ascii_lowercase());
        let kind = kinds.iter().find(is_named).filter(|_| is_foreign)?;
        Some((*kind, case.places.word(&["play", "expect"], text)))
    })
}

/// A card that only lies in a pile is left out of the position, and the ruling is run without it.
fn lost_card(variant: &Variant, case: &Case<Ruling>) -> Option<Misfit> {
    let cards = case.author.model().cards.iter().filter(|card| card.cost.is_some());
    cards.filter(|card| variant.model().card_named(&card.name).is_none()).find_map(|card| {
        Some(Misfit {
            need: Some(case.places.word(&["play", "expect", "rules"], &card.name)?),
            reason: format!("{} has no card `{}`, so it cannot be played", variant.name(), card.name),
            cause: removal(variant, case, Category::Card, &card.name),
        })
    })
}

/// Where the offshoot removes or replaces a name.
fn removal(variant: &Variant, case: &Case<Ruling>, category: Category, name: &str) -> Option<Span> {
    last_change(variant, &case.author, &|item| {
        labels(item, category).iter().find(|label| label.name == name).map(|label| label.span.clone())
    })
}

/// The names of this category that an item declares or removes.
fn labels(item: &Item, category: Category) -> &[Reference] {
    match item {
        Item::Removal(of, labels) if *of == category => labels,
        Item::Declaration(it) if it.body.category() == category => std::slice::from_ref(&it.label),
        _ => &[],
    }
}

/// The last item that `pick` takes, in the files that the offshoot has and the ancestor does not.
fn last_change(variant: &Variant, author: &Variant, pick: &dyn Fn(&Item) -> Option<Span>) -> Option<Span> {
    fn last(items: &[Item], pick: &dyn Fn(&Item) -> Option<Span>) -> Option<Span> {
        items.iter().rev().find_map(|item| match item {
            Item::Declaration(declaration) => pick(item).or_else(|| match &declaration.body {
                Body::Rule(rule) => last(&rule.items, pick),
                _ => None,
            }),
            _ => pick(item),
        })
    }
    let is_inherited = |name: &str| author.trees().iter().any(|file| file.name.span.source.name == name);
    let mut later = variant.trees().iter().rev().filter(|file| !is_inherited(&file.name.span.source.name));
    later.find_map(|file| last(&file.items, pick))
}
