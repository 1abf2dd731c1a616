//! Counts the paths of moves from a position.

use std::sync::atomic::{AtomicBool, Ordering};

use super::game::Game;
use crate::engine::{Action, Setup};
use crate::limit::Limit;
use crate::notation;
use crate::problem::{Code, Error, Problem};

const DEEPEST: u32 = 64;
/// So many of the last plies are counted without a look at whether to stop.
const UNBROKEN: u32 = 3;

impl Game {
    /// The number of ways to play exactly `depth` moves, on one thread. Claimed draws are ignored.
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        self.count(&self.setup, allowed(depth)?, None)
    }

    /// [`perft`](Self::perft) for each legal move, sorted by move.
    pub fn divide(&self, depth: u32) -> Result<Vec<(String, u64)>, Error> {
        self.divide_until(depth, None)
    }

    /// Once `stop` is set, it soon gives a count that means nothing.
    pub(crate) fn perft_until(&self, depth: u32, stop: Option<&AtomicBool>) -> Result<u64, Error> {
        Ok(self.divide_until(depth, stop)?.iter().map(|(_, count)| count).sum::<u64>()
            + u64::from(depth == 0))
    }

    fn divide_until(&self, depth: u32, stop: Option<&AtomicBool>) -> Result<Vec<(String, u64)>, Error> {
        let actions = if allowed(depth)? == 0 { Vec::new() } else { self.actions()? };
        let count = |action: &Action| {
            Ok((
                notation::move_text(self.variant.model(), action),
                self.count_after(&self.setup, action, depth, stop)?,
            ))
        };
        let counts = self.variant.host().up_to_first(&actions, count, Result::is_err);
        let mut counts = counts.into_iter().collect::<Result<Vec<_>, Error>>()?;
        counts.sort();
        Ok(counts)
    }

    fn count(&self, setup: &Setup, depth: u32, stop: Option<&AtomicBool>) -> Result<u64, Error> {
        match depth {
            0 => Ok(1),
            _ => {
                let actions = self.variant.checked(self.variant.evaluator().legal(setup))?;
                actions.iter().map(|action| self.count_after(setup, action, depth, stop)).sum()
            }
        }
    }

    fn count_after(
        &self,
        setup: &Setup,
        action: &Action,
        depth: u32,
        stop: Option<&AtomicBool>,
    ) -> Result<u64, Error> {
        let evaluator = self.variant.evaluator();
        let after = self.variant.checked(evaluator.play(setup, action))?.setup;
        match stop {
            Some(stop) if stop.load(Ordering::Relaxed) => Ok(0),
            Some(_) if depth - 1 > UNBROKEN => self.count(&after, depth - 1, stop),
            _ => self.variant.checked(evaluator.perft(&after, depth - 1)),
        }
    }
}

fn allowed(depth: u32) -> Result<u32, Problem> {
    (depth <= DEEPEST).then_some(depth).ok_or_else(|| {
        let help = format!("give a depth of at most {DEEPEST}");
        Problem::new(Code::Limit, Limit::new(DEEPEST, "moves deep").passed("this count goes", depth), help)
    })
}
