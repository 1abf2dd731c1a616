//! Reports a rule that went wrong while it ran.

use super::Variant;
use crate::engine::{
    DEEPEST_HYPOTHESIS, DEEPEST_RECURSION, Fault, FaultKind, LONGEST_ROUTE, MOST_EVENTS, MOST_MOVES,
    MOST_WAYS, PLAIN_MEGABYTES, Runaway,
};
use crate::limit::Limit;
use crate::notation;
use crate::problem::{Code, Error, Problem};

impl Variant {
    pub(crate) fn checked<T>(&self, result: Result<T, Fault>) -> Result<T, Error> {
        result.map_err(|fault| self.fault_problem(&self.blamed(fault)).into())
    }

    /// The plain evaluator also knows the move at fault, and which of several merged paths made it.
    pub(crate) fn blamed(&self, fault: Fault) -> Fault {
        if fault.kind.is_slow() {
            return fault;
        }
        let seen = self.plain().evaluator().legal(&fault.setup).err();
        seen.filter(|seen| std::mem::discriminant(&seen.kind) == std::mem::discriminant(&fault.kind))
            .unwrap_or(fault)
    }

    pub(crate) fn fault_problem(&self, fault: &Fault) -> Problem {
        let rules = self.model();
        let (code, deed, help) = match fault.kind {
            FaultKind::Collision(layer, square) => (
                Code::Collision,
                format!(
                    "puts a second piece on {} in the layer `{}`",
                    rules.board.name(square),
                    rules.layers[layer]
                ),
                "test first that the square is free, or capture what stands there",
            ),
            FaultKind::TowerTooHigh(layer, square) => (
                Code::Limit,
                Limit::new(rules.tower_height(layer).unwrap_or(1), "pieces")
                    .passed_uncounted(&format!("builds a tower on {} of", rules.board.name(square))),
                "write a higher number after `up to`, or test first that the tower has room",
            ),
            FaultKind::NoDestination => (
                Code::BadEffect,
                "moves a piece to no square, or to several".to_owned(),
                "test first that `count(…) == 1` for the squares after `to`",
            ),
            FaultKind::BadSwap => (
                Code::BadEffect,
                "swaps more than two pieces, or across layers".to_owned(),
                "name one piece on each side, both of one layer",
            ),
            FaultKind::WrongLayer => (
                Code::BadEffect,
                "turns a piece into one of another layer".to_owned(),
                "`remove` the piece, and `place` the new one",
            ),
            FaultKind::Pocket(sort, _) if !rules.pocket.contains(&rules.kind_of(sort)) => (
                Code::BadEffect,
                format!("puts a {} in a pocket, which cannot hold one", rules.sort_name(sort)),
                "keep the rule from acting on that piece, or list it in `pockets hold`",
            ),
            FaultKind::Pocket(sort, count @ 0..) => (
                Code::BadEffect,
                Limit::new(u8::MAX, &format!("{}s", rules.sort_name(sort)))
                    .passed("fills a pocket with", count),
                "test first that the number stays between 0 and 255",
            ),
            FaultKind::Pocket(sort, count) => (
                Code::BadEffect,
                format!("sets the number of {}s in a pocket to {count}", rules.sort_name(sort)),
                "test first that the number stays between 0 and 255",
            ),
            FaultKind::Runaway(runaway) => {
                let past = |lead, most: usize, things| Limit::new(most, things).passed_uncounted(lead);
                let (deed, help) = match runaway {
                    Runaway::Hypotheses => (
                        past("recurses without end: it looks", DEEPEST_HYPOTHESIS, "moves ahead"),
                        "each `after` or `suppose` must bring an end nearer, as a capture does",
                    ),
                    Runaway::Events => (
                        past("sets off triggers without end: one action has", MOST_EVENTS, "events"),
                        "keep the trigger from answering its own effects: `unless cause is RULE`",
                    ),
                    Runaway::Route => (
                        past("has a path without end: it lands", LONGEST_ROUTE, "times"),
                        "leave `land` out of a `repeat` that can go round in a circle, or capture in each round",
                    ),
                    Runaway::Moves => (
                        past("gives", MOST_MOVES, "moves"),
                        "split the move into several actions, with `continue turn`",
                    ),
                    Runaway::Room => (
                        past("gives the plain evaluator", PLAIN_MEGABYTES, "MB of moves to hold"),
                        "split the move into several actions, with `continue turn`",
                    ),
                    Runaway::Ways => (
                        past("has a path with", MOST_WAYS, "ways to go"),
                        "land less often, or capture in each round of a `repeat`",
                    ),
                    Runaway::Recursion => (
                        past("goes", DEEPEST_RECURSION, "calls or rounds deep"),
                        "let fewer definitions call each other in a circle, or shorten the path",
                    ),
                    Runaway::Fuel => (
                        Limit::new(rules.max_steps, "steps to answer one question").passed_uncounted("takes"),
                        "look fewer moves ahead, nest fewer loops, or allow more with --max-steps",
                    ),
                };
                (Code::Runaway, deed, help)
            }
        };
        let statement = &rules.statements[fault.rule];
        let mut problem =
            Problem::new(code, format!("the {} `{}` {deed}", statement.what, statement.name), help)
                .at(&statement.span)
                .note(format!("in the position {}", notation::position_text(rules, &fault.setup)));
        problem.is_slow = fault.kind.is_slow();
        fault.action.iter().fold(problem, |problem, action| {
            problem.note(format!(
                "on the move {}, which is tried before any ban is asked",
                notation::move_text(rules, action)
            ))
        })
    }
}
