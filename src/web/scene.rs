//! A variant's furniture and a position's pieces, as the page draws them.

use serde_json::{Value, json};

use crate::board::{Bits, Tiling};
use crate::diagram::{Figure, figure, has_dropped_out, layout, shows_mark, shows_tag};
use crate::engine::{Piece, Setup};
use crate::rules::{BoardId, CardId, RuleId, Rules, Sort, Visibility};
use crate::variant::{Dialect, Variant};
use crate::{notation, text::spaced, words::Words};

/// What is the same in every position.
pub fn table(variant: &Variant) -> Value {
    let (rules, board) = (variant.model(), &variant.model().board);
    let cell = |square| {
        let ((x, y), (file, rank)) = (layout::place(board, square), board.place(square));
        json!({
            "name": board.squares.has(square).then(|| board.name(square)),
            "x": x,
            "y": y,
            "shade": format!("{:?}", board.shade(square)).to_lowercase(),
            "file": board.file_label(file),
            "rank": board.rank_label(rank),
            "number": notation::square_number(rules, square).filter(|_| Dialect::usual(rules) == Dialect::Numbered),
        })
    };
    let seat = |(id, player)| {
        let title = Words::new(rules, id).mover(player);
        json!({ "name": rules.seat_name(id, player), "title": title, "board": id, "player": player, "side": rules.sides[id][player] })
    };
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "about": variant.about(),
        "options": variant.options(),
        "boards": rules.boards,
        "layers": rules.layers.iter().map(|layer| spaced(layer)).collect::<Vec<_>>(),
        "shares_turn": rules.shares_turn,
        "has_secrets": super::secrets::has_secrets(rules),
        "has_hands": rules.zones.iter().any(|zone| zone.visibility == Visibility::Private),
        "has_towers": !rules.towers.is_empty(),
        "has_hexagons": board.tiling == Tiling::Hexagons,
        "columns": board.width,
        "depth": layout::depth(board),
        "cells": board.outline.squares().map(cell).collect::<Vec<_>>(),
        "seats": rules.seats().map(seat).collect::<Vec<_>>(),
        "sorts": rules.sort_places().map(|sort| look(rules, sort)).collect::<Vec<_>>(),
        "cards": rules.cards.indices().map(|card| face(rules, card)).collect::<Vec<_>>(),
        "is_dealt": rules.has_chance || rules.shuffle.is_some() || variant.start_to_save().is_some(),
        "situations": rules.situations.iter().map(|situation| &rules.statements[situation.rule].name).collect::<Vec<_>>(),
    })
}

/// A piece without a picture is a disc. It bears its writing or its letter, unless it is the plain piece of a
/// layer of discs.
fn look(rules: &Rules, sort: Sort) -> Value {
    let (id, kind) = (rules.kind_of(sort), &rules.kinds[rules.kind_of(sort)]);
    let fellows = rules.kinds_in(rules.layer_sorts(kind.layer));
    let has_picture = |other| matches!(figure(rules, other), Some(Figure::Picture(_)));
    let is_of_discs = !rules.sorts().any(|other| rules.layer_of(other) == kind.layer && has_picture(other));
    let (picture, writing) = match figure(rules, sort) {
        Some(Figure::Picture(picture)) => (Some(picture), None),
        Some(Figure::Writing(writing)) => (None, Some(writing.to_string())),
        None => (None, None),
    };
    json!({
        "name": rules.sort_name(sort),
        "owner": rules.owner(sort),
        "is_used": rules.sorts().any(|used| used == sort),
        "layer": kind.layer,
        "figure": picture,
        "letter": writing.or((!is_of_discs || fellows[0] != id || fellows.len() > 2).then(|| kind.symbol())),
        "symbol": kind.symbol(),
        "is_disc": is_of_discs,
        "in_pocket": rules.pocket.contains(&id),
    })
}

/// A rule that lasts is read like a card.
fn face(rules: &Rules, card: CardId) -> Value {
    let (words, card) = (Words::new(rules, BoardId::FIRST), &rules.cards[card]);
    let plays = rules.families.iter().filter(|family| family.name == card.name);
    let mut windows: Vec<_> =
        plays.filter_map(|family| Some(words.title(family.opening.as_ref()?.window))).collect();
    windows.dedup();
    json!({
        "name": card.name,
        "title": words.title(card.rule),
        "sentence": words.plain(&rules.statements[card.rule].sentence),
        "windows": windows,
        "cost": card.cost,
        "lasts": card.lasts,
    })
}

/// A mark or a tag, with the card that it comes from and the turns which that has left.
fn sign(rules: &Rules, setup: &Setup, name: &str, rule: Option<RuleId>) -> Value {
    let source = setup.in_force.iter().find(|it| Some(rules.cards[it.card].rule) == rule);
    let turns = source.map(|it| it.turns).filter(|&turns| turns > 0);
    json!({ "name": spaced(name), "card": source.map(|it| &rules.cards[it.card].name), "turns": turns })
}

/// A hand is laid out as cards, and other piles are counted.
fn piles(rules: &Rules, setup: &Setup, seen: &[bool]) -> Vec<Value> {
    let cells = rules.zones.iter().flat_map(|zone| zone.cells.clone().map(move |cell| (zone, cell)));
    let pile = |(zone, cell): (&crate::rules::Zone, usize)| {
        let names = setup.zones[cell].iter().map(|&card| &rules.cards[usize::from(card)].name);
        json!({
            "zone": spaced(&zone.name),
            "cell": cell,
            "owner": (zone.cells.len() > 1).then_some(cell - zone.cells.start),
            "size": names.len(),
            "cards": seen[cell].then(|| names.collect::<Vec<_>>()),
            "is_hand": zone.visibility == Visibility::Private,
        })
    };
    cells.map(pile).collect()
}

/// Tags and marks that are only bookkeeping, such as a right to castle, are left out. `seen` is by board and cell.
pub fn boards(rules: &Rules, setup: &Setup, seen: &[Vec<bool>]) -> Value {
    let board = |(setup, seen): (&Setup, &Vec<bool>)| {
        let name = |square| rules.board.name(square);
        let piece = |(_, square, piece): (_, _, &Piece)| {
            let tags = piece.tags().iter().filter(|&&id| shows_tag(rules, id)).map(|&id| &rules.tags[id]);
            let tags: Vec<_> = tags.map(|tag| sign(rules, setup, &tag.name, tag.lapses_with)).collect();
            json!({ "square": name(square), "sort": piece.sort(), "below": piece.below(), "tags": tags })
        };
        let marks = rules.marks.iter_enumerated().filter(|&(id, _)| shows_mark(rules, id));
        let marks = marks.flat_map(|(id, mark)| {
            let edge = mark.edge.map(|way| layout::stride(&rules.board, way));
            let sign = move || sign(rules, setup, &mark.name, mark.lapses_with);
            setup.marks[id]
                .squares()
                .map(move |square| json!({ "sign": sign(), "square": name(square), "edge": edge }))
        });
        let counters = rules
            .counters
            .iter_enumerated()
            .filter(|&(id, it)| Some(id) != rules.dropped_out && it.cells.len() > 1);
        let counters = counters.map(|(_, counter)| {
            let word = |&value: &i32| counter.words.get(value as usize).map_or_else(|| value.to_string(), |word| spaced(word));
            json!({ "name": spaced(&counter.name), "values": setup.counters[counter.cells.clone()].iter().map(word).collect::<Vec<_>>() })
        });
        let in_force = setup.in_force.iter();
        let in_force = in_force
            .map(|it| json!({ "card": rules.cards[it.card].name, "holder": it.holder, "turns": it.turns }));
        json!({
            "pieces": setup.pieces().map(piece).collect::<Vec<_>>(),
            "marks": marks.collect::<Vec<_>>(),
            "pockets": setup.pockets,
            "counters": counters.collect::<Vec<_>>(),
            "piles": piles(rules, setup, seen),
            "in_force": in_force.collect::<Vec<_>>(),
            "mover": setup.actor,
            "out": rules.players.indices().filter(|&player| has_dropped_out(rules, setup, player)).collect::<Vec<_>>(),
        })
    };
    setup.boards().zip(seen).map(board).collect()
}
