//! A win that can be forced from the start.

use super::{Critic, Warning};
use crate::harness::generate::TestCase;
use crate::rules::Flaw;
use crate::text::{capitalised, counted, plies, spaced};
use crate::{notation, problem::wording};

/// A win that takes longer is not one "within a few moves".
const MOST_PLIES: u32 = 9;

impl Critic<'_> {
    pub(super) fn forced_win(&mut self) -> Option<()> {
        let (variant, rules, budget) = (self.variant, self.rules(), self.budget(2));
        // The search would know the deal and the dice.
        (rules.is_open_and_ordered() && !self.is_intended(Flaw::ForcedWin, &[])).then_some(())?;
        let is_stopped = &|| !budget.lasts() || self.is_stopped();
        let solution = variant.forced_win(variant.start_setup(), MOST_PLIES, is_stopped, &|_| ()).ok()?;
        if solution.winners.is_empty() {
            self.review.no_forced_win_within = Some(solution.depth).filter(|&depth| depth > 0);
            return None;
        }
        let mut case = TestCase::start(variant);
        for text in &solution.line {
            let legal = variant.evaluator().legal(&case.setup).ok()?;
            case.play(variant, legal.iter().find(|action| notation::move_text(rules, action) == *text)?)?;
        }
        let rule = variant.ending(&case.setup, 1).ok()??.rule;
        let winners: Vec<_> = solution.winners.iter().map(|name| capitalised(&spaced(name))).collect();
        let (winners, name) = (wording::list(&winners, "and"), self.name(rule));
        let (message, evidence) = match solution.depth as usize {
            0 => (
                format!("{winners} has won by `{name}` before the first move."),
                "The start is below.".to_owned(),
            ),
            depth => (
                format!(
                    "{winners} can force a win in {}, whatever the defence: here by `{name}`.",
                    plies(depth)
                ),
                format!(
                    "It is proved by trying every defence, in {}. Below is the one that holds out longest.",
                    counted(solution.positions, "position")
                ),
            ),
        };
        let advice = match solution.depth {
            0 => {
                "Its condition holds at the start. See that it speaks of the right player, as `last_rank(p)` does in a \
                  `for p in players`."
            }
            _ => {
                "Put the goal further off, give the defender a way to stop it, or change the start. `overrule solve` tries the change."
            }
        };
        let span =
            Some(&rules.statements[rule].span).filter(|span| rules.is_own(span)).unwrap_or(&rules.span);
        let warning = Warning::new(Flaw::ForcedWin, span, message, evidence, advice.to_owned());
        self.warn(warning.shown_by(variant, &case), &[name]);
        Some(())
    }
}
