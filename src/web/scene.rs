//! A variant's furniture and a position's pieces, as the page draws them.

use serde_json::{Value, json};

use crate::board::{Bits, Tiling};
use crate::diagram::{Figure, figure, has_dropped_out, layout, shows_mark, shows_tag};
use crate::engine::Setup;
use crate::rules::{Rules, Sort, Visibility};
use crate::variant::{Pile, Variant};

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
        })
    };
    let seats = rules
        .seats()
        .map(|(id, player)| json!({ "name": rules.seat_name(id, player), "board": id, "player": player }));
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "about": variant.about(),
        "options": variant.options(),
        "boards": rules.boards,
        "shares_turn": rules.shares_turn,
        "is_shuffled": rules.shuffle.is_some(),
        "has_towers": !rules.towers.is_empty(),
        "has_hexagons": board.tiling == Tiling::Hexagons,
        "columns": board.width,
        "depth": layout::depth(board),
        "cells": board.outline.squares().map(cell).collect::<Vec<_>>(),
        "seats": seats.collect::<Vec<_>>(),
        "sorts": rules.sort_places().map(|sort| look(rules, sort)).collect::<Vec<_>>(),
        "cards": variant.cards(),
        "start": variant.start_to_save(),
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

/// Tags and marks that are only bookkeeping, such as a right to castle, are left out.
pub fn boards(rules: &Rules, setup: &Setup) -> Value {
    let board = |setup: &Setup| {
        let name = |square| rules.board.name(square);
        let piece = |(_, square, piece): (_, _, &crate::engine::Piece)| {
            let tags = rules.tags.iter_enumerated().filter(|&(id, _)| piece.has(id) && shows_tag(rules, id));
            json!({ "square": name(square), "sort": piece.sort(), "below": piece.below(), "tags": tags.map(|(_, tag)| &tag.name).collect::<Vec<_>>() })
        };
        let marks = rules.marks.iter_enumerated().filter(|&(id, _)| shows_mark(rules, id)).flat_map(|(id, mark)| {
            setup.marks[id].squares().map(move |square| json!({ "name": mark.name, "square": name(square), "edge": mark.edge.map(|way| layout::stride(&rules.board, way)) }))
        });
        let counters = rules.counters.iter_enumerated().filter(|&(id, _)| Some(id) != rules.dropped_out);
        let counters = counters.map(|(_, counter)| counter).filter(|counter| counter.cells.len() > 1);
        json!({
            "pieces": setup.pieces().map(piece).collect::<Vec<_>>(),
            "marks": marks.collect::<Vec<_>>(),
            "pockets": setup.pockets,
            "counters": counters.map(|counter| json!({ "name": counter.name, "values": setup.counters[counter.cells.clone()] })).collect::<Vec<_>>(),
            "mover": setup.actor,
            "out": rules.players.indices().filter(|&player| has_dropped_out(rules, setup, player)).collect::<Vec<_>>(),
        })
    };
    setup.boards().map(board).collect()
}

/// A hand is laid out as cards, and other piles are counted.
pub fn pile(rules: &Rules, Pile { zone, owner, size, cards }: &Pile) -> Value {
    let is_hand = rules.zones.iter().any(|own| own.name == *zone && own.visibility == Visibility::Private);
    json!({ "zone": zone, "owner": owner, "size": size, "cards": cards, "is_hand": is_hand })
}
