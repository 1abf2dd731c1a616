//! How each piece moves, found by putting it on an empty board and asking the rules.

use super::{Entry, heading};
use crate::board::{Bits, Square, SquareSet};
use crate::diagram::{Arrow, Picture};
use crate::engine::{Action, Piece, Setup, StepBudget};
use crate::rules::{KindId, Sort};
use crate::variant::Variant;

pub fn entries(variant: &Variant) -> Vec<Entry> {
    let budget = &StepBudget::new(variant.model(), 8);
    variant.model().kinds.indices().map(|kind| entry(variant, kind, budget)).collect()
}

fn entry(variant: &Variant, kind: KindId, budget: &StepBudget) -> Entry {
    let rules = variant.model();
    let families = rules.families.iter().filter(|family| family.kind == Some(kind));
    let mut ids: Vec<_> = families.flat_map(|family| family.paths.iter().map(|path| path.rule)).collect();
    ids.sort_unstable();
    ids.dedup();
    let about = &rules.kinds[kind];
    let layer = if rules.layers.len() > 1 {
        format!(", of the {}", rules.layers[about.layer])
    } else {
        String::new()
    };
    let sentences: Vec<_> = ids.iter().take(1).map(|&id| rules.statements[id].sentence.clone()).collect();
    Entry {
        heading: format!("{} ({}){layer}", heading(&about.name), about.letter),
        paragraphs: if sentences.is_empty() {
            vec!["It does not move by itself.".to_owned()]
        } else {
            sentences
        },
        figures: rules
            .players
            .indices()
            .find_map(|owner| picture(variant, rules.sort(kind, owner), budget))
            .into_iter()
            .collect(),
        rules: ids.iter().map(|&id| rules.statements[id].name.clone()).collect(),
        ..Entry::default()
    }
}

/// The square nearest to the middle; of their colour, if the layer's pieces all begin on one.
fn middle(variant: &Variant, sort: Sort) -> Option<Square> {
    let (rules, board) = (variant.model(), &variant.model().board);
    let colour = |square| (board.coordinates(square).0 + board.coordinates(square).1) % 2;
    let used = variant.start_setup().pieces().filter(|piece| piece.0 == rules.layer_of(sort));
    let used: Vec<_> = used.map(|piece| colour(piece.1)).collect();
    let distance = |&square: &Square| {
        let (file, rank) = board.coordinates(square);
        (2 * file + 1 - board.width).pow(2) + (2 * rank + 1 - board.height).pow(2)
    };
    let fitting = board.squares.squares();
    fitting.filter(|&square| used.is_empty() || used.contains(&colour(square))).min_by_key(distance)
}

/// Rules that are too costly get none.
fn picture(variant: &Variant, sort: Sort, budget: &StepBudget) -> Option<(Picture, String)> {
    budget.lasts().then_some(())?;
    let (rules, origin) = (variant.model(), middle(variant, sort)?);
    let (layer, mut alone) = (rules.layer_of(sort), Setup::empty(rules));
    *alone.cell(layer, origin) = Some(Piece::new(sort));
    alone.actor = rules.owner_of(sort);
    let ways = |setup: &Setup| -> Vec<Action> {
        let table = Setup::of_boards(vec![setup.clone(); rules.boards.len()]);
        let ways = variant.plain_evaluator().ways(&table, SquareSet::single(origin));
        ways.unwrap_or_default().into_iter().map(|way| way.it).collect()
    };
    let mut picture = Picture::of(&alone);
    picture.dots = ways(&alone).iter().map(|way| way.destination).collect();

    let enemy = Some(Piece::new(rules.sort(rules.kind_of(sort), rules.seat(alone.actor, 1))));
    let mut hurdles = Vec::new();
    for square in rules.board.squares.squares().filter(|&square| square != origin) {
        budget.lasts().then_some(())?;
        let mut setup = alone.clone();
        *setup.cell(layer, square) = enemy;
        for way in ways(&setup) {
            if way.captured.has(square) && way.destination == square {
                picture.crosses = picture.crosses | SquareSet::single(square);
            } else if way.captured.any() || !picture.dots.has(way.destination) {
                hurdles.push((square, way));
            }
        }
    }
    // One example of a move that needs another piece.
    let distance = |square: Square| square.abs_diff(origin);
    let example = hurdles
        .into_iter()
        .min_by_key(|(square, way)| (*square < origin, distance(*square), distance(way.destination)));
    let mut caption = String::new();
    if let Some((square, action)) = example {
        caption = format!(
            "For example {}, {} a piece.",
            crate::notation::move_text(rules, &action),
            if action.captured.any() { "capturing" } else { "over" }
        );
        *picture.setup.cell(layer, square) = enemy;
        picture.dots = picture.dots
            & ways(&picture.setup)
                .iter()
                .filter(|way| !way.captured.any())
                .map(|way| way.destination)
                .collect();
        picture.arrows.push(Arrow { action, is_legal: true });
    }
    (picture.dots.any() || picture.crosses.any() || !picture.arrows.is_empty()).then_some((picture, caption))
}
