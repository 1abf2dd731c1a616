//! What the rule that refuses a move has against it.

use std::rc::Rc;

use super::super::value::{Candidate, Value, View};
use super::super::{Outcome, Plain, Run};
use crate::board::Bits;
use crate::engine::fact::{Bar, Bound, Demand, Fact};
use crate::engine::{Action, Fault, Setup};
use crate::rules::{Duty, Expr, Property, RuleId, Ruled};

impl Plain {
    /// The first rule against one of the `conceivable` actions, if there is any, and its grounds.
    pub fn objection(&self, setup: &Setup, action: &Action) -> Result<Option<Ruled<Fact>>, Fault> {
        let rule = self.run_on(setup, action, |run, setup, action| {
            let candidate = run.replay(setup, action)?;
            run.objection(setup, &candidate)
        })?;
        Ok(rule.map(|rule| {
            let grounds = self.run_on(setup, action, |run, setup, action| {
                let candidate = run.replay(setup, action)?;
                run.grounds(setup, &candidate, rule)
            });
            Ruled { rule, it: grounds.unwrap_or(Fact::NONE) }
        }))
    }
}

impl Run<'_> {
    fn grounds(&mut self, setup: &Setup, candidate: &Rc<Candidate>, rule: RuleId) -> Outcome<Fact> {
        let (rules, action, view) = (self.rules, &candidate.action, View::new(setup, setup.actor, rule));
        let family = &rules.families[action.family];
        if let Some(kind) = family.kind.filter(|_| !family.is_drop) {
            let captured = action.captured.squares().map(|square| (square, Bar::BeingCaptured));
            for (square, from) in [(action.origin, Bar::Moving)].into_iter().chain(captured) {
                let Some(piece) = setup.at(rules.kinds[kind].layer, square) else { continue };
                let bar = self.bar_on((piece.sort(), square), from, view)?;
                if let Some(bar) = bar.filter(|bar| bar.barring_rule() == Some(rule)) {
                    return Ok(bar);
                }
            }
            if let Some(bar) = self.bar_on_way(setup, action, rule)? {
                return Ok(bar);
            }
        }
        for ban in rules.bans.iter().filter(|ban| ban.rule == rule) {
            if Self::about_move(candidate, view, |view| self.truth(&ban.it, view))? {
                return Self::about_move(candidate, view, |view| self.known(&ban.it, true, view));
            }
        }
        let mut moves = self.allowed(setup, setup.actor)?;
        for duty in &rules.duties {
            moves = self.dutiful(duty, moves, setup, setup.actor)?;
            if moves.iter().all(|kept| kept.action != *action) {
                moves.retain(|kept| !rules.families[kept.action.family].is_aside);
                return self.owed(&duty.it, &moves, candidate, view);
            }
        }
        Ok(Fact::NONE)
    }

    fn owed(
        &mut self,
        duty: &Duty,
        owed: &[Rc<Candidate>],
        refused: &Rc<Candidate>,
        view: View,
    ) -> Outcome<Fact> {
        let Some(first) = owed.first() else { return Ok(Fact::NONE) };
        let best = Self::about_move(first, view, |view| self.value(&duty.score, view))?;
        let because = Self::about_move(refused, view, |view| match best {
            Value::Number(best) => self.measured(&duty.score, Some(Bound::Best(best)), view),
            _ => self.known(&duty.score, false, view),
        })?;
        let asks_for_captures = because.find(&|fact| fact.is_about_captures().then_some(())).is_some();
        let demand = match duty.score {
            Expr::Property(_, Property::IsClass(class)) => Demand::Class(class),
            _ if asks_for_captures && refused.captured.is_empty() => Demand::Capture,
            _ => Demand::Other,
        };
        let moves = owed.iter().map(|kept| kept.action.clone()).collect();
        Ok(Fact::Owed { player: view.scope.mover, demand, moves, because: because.into() })
    }
}
