//! What the rules can ask of a position that has stood before.

use std::sync::Arc;

use super::value::View;
use super::{Outcome, Plain, Run};
use crate::{engine::position::Setup, rules::Expr};

pub struct Cycle {
    /// How often the position has stood, this time included.
    pub occurrences: i32,
    /// The positions since it first stood, the latest first, seen from the board in question.
    pub since: Vec<Setup>,
    /// It is the position that a move leads to, and not the one that is asked about.
    pub is_ahead: bool,
}

impl Plain {
    pub fn in_cycle(&self, cycle: Cycle) -> Self {
        Self { cycle: Some(Arc::new(cycle)), ..self.clone() }
    }
}

impl Run<'_> {
    /// That of the position which is being looked at.
    pub(super) fn cycle(&self) -> Option<Arc<Cycle>> {
        self.cycle.clone().filter(|cycle| self.hypotheses == usize::from(cycle.is_ahead))
    }

    /// The last of the cycle's positions in which a test fails.
    pub(super) fn exception(&mut self, test: &Expr, view: View) -> Outcome<Option<Setup>> {
        for then in self.cycle().iter().flat_map(|cycle| &cycle.since) {
            if !self.silently(|run| run.truth(test, view.scope.on(then)))? {
                return Ok(Some(then.clone()));
            }
        }
        Ok(None)
    }
}
