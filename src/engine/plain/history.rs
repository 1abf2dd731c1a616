//! Invariants over a whole game, which only this evaluator tests.

use std::rc::Rc;

use super::Plain;
use super::value::{Candidate, View};
use crate::{engine::Finding, engine::action::Action, engine::boards::on_board, engine::fault::Fault};
use crate::{engine::position::Setup, rules::Ruled};

/// Each move that has been played, after the position in which it was, seen from its board.
#[derive(Default)]
pub struct History {
    pub origin: Option<Setup>,
    pub plies: Vec<(Setup, Rc<Candidate>)>,
}

impl Plain {
    /// What an invariant says of the game that `played` makes from `origin`. It is asked of each board,
    /// about that board's moves.
    pub fn review(&self, origin: &Setup, played: &[Action], invariant: usize) -> Result<Finding, Fault> {
        let (mut setup, mut plies) = (origin.clone(), vec![Vec::new(); self.rules.boards.len()]);
        for action in played {
            let ply = self.run_on(&setup, action, |run, view, action| {
                run.is_next_legal = true;
                Ok((view.clone(), run.replay(view, action)?))
            })?;
            setup = ply.1.successor.setup.clone().turned_back(action.board);
            plies[action.board.index()].push(ply);
        }
        let (Ruled { rule, it: claim }, mut finding) =
            (&self.rules.invariants[invariant], Finding::default());
        for ((board, view), plies) in setup.views().zip(plies) {
            let examined = self.run(&view, |run| {
                run.history = Rc::new(History { origin: Some(origin.seen_from(board).into_owned()), plies });
                run.examine(claim, View::new(&view, view.actor, *rule), None, &mut finding)
            });
            on_board(board, examined)?;
        }
        Ok(finding)
    }
}
