//! A control for each part of a position other than its pieces. Each bears the [edit](super::Edit) that it makes.

use serde_json::{Value, json};

use super::edit::is_right;
use crate::board::{Bits, SquareSet};
use crate::engine::Setup;
use crate::rules::{BoardId, Field, Rules};
use crate::text::spaced;
use crate::words::Words;

/// The marks and tags that can be put on the board.
pub fn brushes(rules: &Rules) -> Vec<Value> {
    let brush = |&field: &Field| {
        let (edit, is_on_edges) = match field {
            Field::Tag(tag) => (json!({ "change": "tag", "tag": tag }), false),
            Field::Mark(mark) => {
                (json!({ "change": "mark", "mark": mark }), rules.marks[mark].edge.is_some())
            }
            _ => return None,
        };
        Some(json!({ "label": spaced(rules.field_name(field)), "edit": edit, "is_on_edges": is_on_edges }))
    };
    // A tag that is written beside its piece has no field.
    let suffixed = rules.tags.indices().filter(|&tag| rules.tags[tag].suffix.is_some()).map(Field::Tag);
    let fields: Vec<_> =
        rules.notation.fields.iter().chain(&rules.notation.named).copied().chain(suffixed).collect();
    fields.iter().filter_map(brush).collect()
}

/// `start` is the same board at the start of a game.
pub fn of_board(rules: &Rules, board: BoardId, setup: &Setup, start: &Setup) -> Vec<Value> {
    let (words, mut controls) = (Words::new(rules, board), Vec::new());
    let has_turn = board < rules.turn_count();
    for &field in rules.notation.fields.iter().chain(&rules.notation.named) {
        let name = spaced(rules.field_name(field));
        let mut add = |label: &str, value: Value, edit: Value, choices: &[String]| {
            controls.push(json!({ "label": label, "value": value, "edit": edit, "choices": choices }))
        };
        match field {
            Field::Turn if has_turn => {
                let players: Vec<_> = rules.players.indices().map(|player| words.player(player)).collect();
                add("to move", json!(setup.actor), json!({ "change": "mover" }), &players)
            }
            Field::Clock if has_turn => {
                add("draw clock", setup.clock.into(), json!({ "change": "clock" }), &[])
            }
            Field::MoveNumber if has_turn => {
                add(&name, setup.move_number.into(), json!({ "change": "move_number" }), &[])
            }
            Field::Tag(tag) if is_right(rules, tag) => {
                let lettered: SquareSet = rules.tags[tag].letters.iter().map(|letter| letter.1).collect();
                for square in (lettered | start.tagged(tag) | setup.tagged(tag)).squares() {
                    let Some(piece) = setup.at(rules.tags[tag].layer, square) else { continue };
                    let edit = json!({ "change": "tag", "tag": tag, "square": words.square(square) });
                    add(
                        &format!("{name}: {}", words.piece((piece.sort(), square))),
                        piece.has(tag).into(),
                        edit,
                        &[],
                    );
                }
            }
            // The board does not show these.
            Field::Mark(mark) if !crate::diagram::shows_mark(rules, mark) => {
                for square in setup.marks[mark].squares().map(|square| words.square(square)) {
                    add(
                        &format!("{name}: {square}"),
                        true.into(),
                        json!({ "change": "mark", "mark": mark, "square": square }),
                        &[],
                    );
                }
            }
            Field::Counter(id) => {
                let counter = &rules.counters[id];
                let choices: Vec<_> = counter.words.iter().map(|word| spaced(word)).collect();
                for (player, cell) in rules.players.indices().zip(counter.cells.clone()) {
                    let label = if counter.cells.len() > 1 {
                        format!("{name} of {}", words.player(player))
                    } else {
                        name.clone()
                    };
                    add(
                        &label,
                        setup.counters[cell].into(),
                        json!({ "change": "counter", "cell": cell }),
                        &choices,
                    );
                }
            }
            Field::Memory(memory) => {
                let edit = json!({ "change": "memory", "memory": memory });
                add(
                    &format!("a board is kept as “{name}”"),
                    setup.memories[memory].is_some().into(),
                    edit,
                    &[],
                )
            }
            _ => {}
        }
    }
    for sort in rules.pocket_sorts() {
        let edit = json!({ "change": "pocket", "sort": sort });
        let label = format!("{} in the pocket", crate::words::plural(&rules.sort_name(sort)));
        controls.push(json!({ "label": label, "value": setup.pockets[sort], "edit": edit, "choices": [] }));
    }
    controls
}
