//! The compiled evaluator. `compile` turns checked rules into a plan of operations on whole sets
//! of squares, specialised for each player and sort of piece; `run` carries the plan out.

mod code;
mod compile;
mod describe;
mod judging;
mod layout;
mod plan;
mod roll;
mod run;
mod square_filter;
mod table;

use std::sync::Arc;

use super::{Evaluator, boards::over_boards};
use crate::board::{SquareSet, Words};
use crate::limit::Limit;
use crate::problem::{Code, Problem};
use crate::rules::Rules;
pub use describe::PlanPart;
use run::ANY_NUMBER;

const MOST_PLANES: usize = 16_384;
/// Each width is a copy of the evaluator, which a browser has to download.
const HAS_EVERY_WIDTH: bool = !cfg!(target_family = "wasm");

/// What a plan is for. Each costs more to compile than the one before, and can do all that it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its audits test no invariant.
    Play,
    Audit,
    /// It is slower, and its audits have features.
    Search,
}

/// Picks the narrowest position that holds the variant.
pub fn compile(rules: &Arc<Rules>, purpose: Purpose) -> Result<Box<dyn Evaluator>, Problem> {
    let layout = layout::Layout::new(rules);
    let planes = layout.planes * layout.boards;
    if planes > MOST_PLANES {
        let message = Limit::new(MOST_PLANES, "planes").passed("a position of this variant needs", planes);
        let note = "on each board, every kind of piece, tag, mark, counter and layer needs a plane, and so do every \
                    player on a layer and every four cards; each memory needs the board's again";
        let help = "do without some of these";
        return Err(Problem::new(Code::Limit, message, help).note(note).at(&rules.span));
    }
    let words = layout.words;
    let plan = compile::plan(rules, layout, purpose)?;
    Ok(match (words, planes) {
        (1, ..=18) => over_boards(rules, run::Compiled::<u64, 18>::new(rules, plan)),
        (1, ..=48) => over_boards(rules, run::Compiled::<u64, 48>::new(rules, plan)),
        (1, _) => over_boards(rules, run::Compiled::<u64, ANY_NUMBER>::new(rules, plan)),
        (2, ..=24) if HAS_EVERY_WIDTH => over_boards(rules, run::Compiled::<u128, 24>::new(rules, plan)),
        (2, _) => over_boards(rules, run::Compiled::<u128, ANY_NUMBER>::new(rules, plan)),
        (4, _) if HAS_EVERY_WIDTH => {
            over_boards(rules, run::Compiled::<Words<4>, ANY_NUMBER>::new(rules, plan))
        }
        _ => over_boards(rules, run::Compiled::<SquareSet, ANY_NUMBER>::new(rules, plan)),
    })
}

pub fn describe(rules: &Rules) -> Result<Vec<PlanPart>, Problem> {
    Ok(describe::describe(rules, &compile::plan(rules, layout::Layout::new(rules), Purpose::Play)?))
}
