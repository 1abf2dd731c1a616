//! The choice of a move by tree search, which is kept from passing over a win or walking into a loss.

use std::collections::BTreeMap;

use super::{evaluation::Evaluation, tree::Tree};
use crate::engine::{Action, Chance, Fault, Setup, StepBudget};
use crate::variant::Variant;

/// Where cards are hidden, the trials are shared among so many ways in which they could lie.
const GUESSES: u32 = 3;
/// The best so many moves are looked at for an immediate loss.
const MOST_VETTED: usize = 64;

pub struct VettedTree<'a> {
    pub variant: &'a Variant,
    pub evaluation: &'a Evaluation,
    pub rollout: u32,
    pub trials: u32,
}

impl VettedTree<'_> {
    /// `legal` are of one board, and not none.
    pub fn best(
        &self,
        setup: &Setup,
        legal: &[Action],
        chance: &mut Chance,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Action>, Fault> {
        let (&Self { variant, evaluation, rollout, trials }, board) = (self, legal[0].board);
        let (side, guess) = (variant.side_at(setup, board)?, variant.guess(setup, board, chance)?);
        // What is legal can hang on chance, so it may differ in a guess.
        let sure = variant.actions_from(&guess, board)?.into_iter();
        let sure: Vec<_> = sure.filter(|action| legal.binary_search(action).is_ok()).collect();
        if let Some(win) = self.win_among(&guess, &sure, side)? {
            return Ok(Some(win.clone()));
        }
        let (guesses, mut findings) =
            (if variant.model().has_chance { GUESSES } else { 1 }, BTreeMap::<_, (f64, f64)>::new());
        for _ in 0..guesses {
            let mut tree =
                Tree::new(variant, evaluation, rollout, variant.guess(setup, board, chance)?, board);
            (0..trials.div_ceil(guesses))
                .take_while(|_| !is_stopped())
                .try_for_each(|_| tree.grow(chance))?;
            for (action, visits, total) in
                tree.findings().filter(|(action, ..)| legal.binary_search(action).is_ok())
            {
                let found = findings.entry(action.clone()).or_default();
                *found = (found.0 + visits, found.1 + total);
            }
        }
        // A mean over few visits is pulled toward a loss, so that one lucky game does not decide.
        let worth =
            |action: &Action| findings.get(action).map_or(0.0, |(visits, total)| total / (visits + 0.5));
        let mut ranked: Vec<_> =
            legal.iter().map(|action| (worth(action), chance.below(1 << 20), action)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        for &(.., action) in ranked.iter().take(MOST_VETTED).take_while(|_| !is_stopped()) {
            if sure.binary_search(action).is_err() || !self.loses_at_once(&guess, action, side)? {
                return Ok(Some(action.clone()));
            }
        }
        Ok(Some(ranked[0].2.clone()))
    }

    fn win_among<'a>(
        &self,
        setup: &Setup,
        actions: &'a [Action],
        side: usize,
    ) -> Result<Option<&'a Action>, Fault> {
        let budget = StepBudget::new(self.variant.model(), 2);
        for action in actions.iter().take_while(|_| budget.lasts()) {
            if self
                .variant
                .scores(&self.variant.evaluator().play(setup, action)?.setup)?
                .is_some_and(|scores| scores[side] == 1.0)
            {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    fn loses_at_once(&self, setup: &Setup, action: &Action, side: usize) -> Result<bool, Fault> {
        let (variant, after) = (&self.variant, self.variant.evaluator().play(setup, action)?.setup);
        if let Some(scores) = variant.scores(&after)? {
            return Ok(scores[side] == 0.0);
        }
        let rival = variant.side_at(&after, action.board)?;
        if variant.model().turn_count() > 1 {
            return Ok(rival != side
                && self.win_among(&after, &variant.actions_from(&after, action.board)?, rival)?.is_some());
        }
        let (budget, mut lines) = (StepBudget::new(variant.model(), 2), variant.lookahead());
        lines.enter(&after);
        let replies =
            if rival == side { 0 } else { lines.list(&vec![0; variant.model().sort_count()])?.len() };
        for reply in (0..replies).take_while(|_| budget.lasts()) {
            lines.make(reply)?;
            if variant.is_won_by(&mut *lines, rival)? {
                return Ok(true);
            }
            lines.back();
        }
        Ok(false)
    }
}
