//! What a proof rests on, in a player's words.

use crate::board::{Bits, Shade, SquareSet, Tiling, Vector};
use crate::problem::wording;
use crate::rules::{BoardId, Rules, Sort, Sorts};
use crate::solver::{Constraint, Plane, Stock};
use crate::text::spaced;
use crate::words::{Words, listed, plural};

/// "the dark squares", "ranks 1 and 2", or else their names.
pub fn region(rules: &Rules, squares: SquareSet, conjunction: &str) -> String {
    let board = &rules.board;
    let shades = [(Shade::Dark, "dark"), (Shade::Light, "light"), (Shade::Grey, "grey")];
    if let Some((_, name)) = shades.into_iter().find(|&(shade, _)| board.shaded(shade) == squares) {
        return format!("the {name} squares");
    }
    for (noun, facing) in [("rank", Vector::NORTH), ("file", Vector::EAST)]
        .into_iter()
        .filter(|_| board.tiling == Tiling::Squares)
    {
        let row = |index: i32| board.row(index + 1, facing) & board.squares;
        let met: Vec<_> = (0..board.depth(facing)).filter(|&index| (row(index) & squares).any()).collect();
        if met.iter().all(|&index| !(row(index) & !squares).any()) && squares.count() as usize > met.len() {
            let label = |&index: &i32| {
                if facing.0 == 0 { board.rank_label(index) } else { board.file_label(index) }.to_owned()
            };
            let noun = if met.len() > 1 { plural(noun) } else { noun.to_owned() };
            return format!(
                "{noun} {}",
                wording::list(&met.iter().map(label).collect::<Vec<_>>(), conjunction)
            );
        }
    }
    Words::new(rules, BoardId::FIRST).squares(squares, conjunction)
}

fn pieces(rules: &Rules, sorts: Sorts) -> String {
    let layer = rules.layer_of(Sort::new(sorts.lowest().into()));
    let noun = if rules.layers.len() > 1 {
        format!("pieces among the {}", spaced(&rules.layers[layer]))
    } else {
        "pieces".to_owned()
    };
    let owner =
        rules.players.indices().find(|&player| sorts == rules.layer_sorts(layer) & rules.owner_sorts(player));
    match owner {
        Some(owner) if sorts.count() > 1 => format!("{} {noun}", spaced(&rules.players[owner].name)),
        _ if sorts == rules.layer_sorts(layer) && sorts.count() > 1 => noun,
        _ => listed(
            sorts.squares().map(|sort| plural(&rules.sort_name(Sort::new(sort.into())))).collect(),
            "and",
        ),
    }
}

fn number(rules: &Rules, cell: usize) -> String {
    let counters = rules.counters.iter().filter(|counter| counter.cells.contains(&cell));
    let name = |counter: &crate::rules::CounterInfo| match counter.cells.len() {
        1 => format!("`{}`", counter.name),
        _ => format!("{}'s `{}`", spaced(&rules.players.raw[cell - counter.cells.start].name), counter.name),
    };
    counters.map(name).collect()
}

fn clause(rules: &Rules, constraint: Constraint) -> String {
    let (stock, way, bound) = match constraint {
        Constraint::Confined(plane, squares) => {
            let others = rules.board.squares & !squares;
            let what = match plane {
                Plane::Sort(sort) => plural(&rules.sort_name(sort)),
                Plane::Tag(tag) => format!("pieces with `{}`", rules.tags[tag].name),
                Plane::Mark(mark) => format!("`{}` marks", rules.marks[mark].name),
            };
            return match squares.count() {
                0 => format!("there are never any {what} on the board"),
                count if count <= others.count() + 1 => {
                    format!("{what} only ever stand on {}", region(rules, squares, "and"))
                }
                _ => format!("{what} never stand on {}", region(rules, others, "or")),
            };
        }
        Constraint::AtMost(stock, most) => (stock, "more", most),
        Constraint::AtLeast(stock, least) => (stock, "less", least),
    };
    match stock {
        Stock { sorts, counter: None } if bound == 0 => {
            format!("there are never any {}", pieces(rules, sorts))
        }
        Stock { sorts, counter: None } => {
            format!("the number of {} is never {way} than {bound}", pieces(rules, sorts))
        }
        Stock { sorts: 0, counter: Some(cell) } => {
            format!("{} is never {way} than {bound}", number(rules, cell))
        }
        Stock { sorts, counter: Some(cell) } => {
            format!(
                "{} and the number of {} never add up to {way} than {bound}",
                number(rules, cell),
                pieces(rules, sorts)
            )
        }
    }
}

/// The evidence that no position has something, given these.
pub fn proof(rules: &Rules, constraints: &[Constraint]) -> String {
    let mut clauses: Vec<_> = Vec::new();
    for clause in constraints.iter().map(|&constraint| clause(rules, constraint)) {
        clauses.extend((!clauses.contains(&clause)).then_some(clause));
    }
    match &clauses[..] {
        [] => "It is proved for every valid position.".to_owned(),
        _ => format!(
            "It is proved, from what holds at the start and after every move: {}.",
            clauses.join("; ")
        ),
    }
}
