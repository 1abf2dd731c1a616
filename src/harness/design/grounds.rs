//! What a proof rests on, in a player's words.

use crate::board::Bits;
use crate::rules::{BoardId, Rules, Sort, Sorts};
use crate::solver::{Constraint, Plane, Stock};
use crate::text::spaced;
use crate::words::{Words, listed, plural};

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
                    format!(
                        "{what} only ever stand on {}",
                        Words::new(rules, BoardId::FIRST).region(squares, "and")
                    )
                }
                _ => format!(
                    "{what} never stand on {}",
                    Words::new(rules, BoardId::FIRST).region(others, "or")
                ),
            };
        }
        Constraint::AtMostOn(sort, squares, most) => {
            let place = Words::new(rules, BoardId::FIRST).region(squares, "and");
            return format!(
                "the number of {} on {place} is never more than {most}",
                plural(&rules.sort_name(sort))
            );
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
    let said = |&constraint: &Constraint| match constraint {
        Constraint::AtMost(stock @ Stock { counter: None, .. }, count)
        | Constraint::AtLeast(stock @ Stock { counter: None, .. }, count)
            if [Constraint::AtMost, Constraint::AtLeast]
                .iter()
                .all(|bound| constraints.contains(&bound(stock, count))) =>
        {
            format!("the number of {} is always {count}", pieces(rules, stock.sorts))
        }
        _ => clause(rules, constraint),
    };
    for clause in constraints.iter().map(said) {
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
