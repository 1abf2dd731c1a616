//! From movements to legal moves: endings first, then bans, then duties.

use std::rc::Rc;

use super::value::{Candidate, Value, View};
use super::{Outcome, Run};
use crate::rules::{BoardId, ClassId, Duty, MOVE, PlayerId, RuleId, Ruled};
use crate::{engine::Question, engine::action::Action, engine::position::Setup};

pub type Moves = Vec<Rc<Candidate>>;

impl Run<'_> {
    /// The rule that has ended the game at once, if any has.
    pub(super) fn ending(&mut self, setup: &Setup) -> Outcome<Option<RuleId>> {
        for (index, ending) in self.rules.endings.iter().enumerate() {
            if self.ask(setup, Question::Ending(index))? {
                return Ok(Some(ending.rule));
            }
        }
        Ok(None)
    }

    pub(super) fn candidates(
        &mut self,
        setup: &Setup,
        player: PlayerId,
        class: Option<ClassId>,
    ) -> Outcome<Moves> {
        let (movements, mut held) = (self.silently(|run| run.movements(setup, player, class, true))?, 0);
        let outcomes = self.paced(&movements, |run, movement| {
            let outcomes = run.carry_out(setup, player, movement)?;
            held += outcomes.len();
            run.hold(held, movement.rule).map(|()| outcomes)
        })?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// Makes no candidate beyond the first that passes.
    pub(super) fn any_candidate(
        &mut self,
        setup: &Setup,
        player: PlayerId,
        class: Option<ClassId>,
        mut passes: impl FnMut(&mut Self, &Rc<Candidate>) -> Outcome<bool>,
    ) -> Outcome<bool> {
        for movement in self.silently(|run| run.movements(setup, player, class, true))? {
            for candidate in self.carry_out(setup, player, &movement)? {
                if passes(self, &candidate)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Duties never take away the last move, so they are not asked.
    pub(super) fn has_legal(&mut self, setup: &Setup, player: PlayerId) -> Outcome<bool> {
        Ok(self.ending(setup)?.is_none()
            && self.any_candidate(setup, player, None, |run, candidate| {
                Ok(run.unbanned(candidate, setup, player)?.is_some())
            })?)
    }

    pub(super) fn replay(&mut self, setup: &Setup, action: &Action) -> Outcome<Rc<Candidate>> {
        let rule = self.rules.families[action.family].paths[0].rule;
        let action = &Action { board: BoardId::FIRST, ..action.clone() };
        let mut outcomes =
            self.carry_out(setup, setup.actor, &Ruled { rule, it: action.clone() })?.into_iter();
        let candidate = outcomes.find(|outcome| outcome.action == *action);
        self.as_thrown(candidate.expect("the action was generated for this position"), setup)
    }

    /// With the rolls that it gets if it is played.
    pub(super) fn as_thrown(&mut self, candidate: Rc<Candidate>, setup: &Setup) -> Outcome<Rc<Candidate>> {
        if candidate.throw.next().is_none() {
            return Ok(candidate);
        }
        Ok(self.silently(|run| run.unbanned(&candidate, setup, setup.actor))?.unwrap_or(candidate))
    }

    /// The candidate with the first of its throws that no rule forbids.
    fn unbanned(
        &mut self,
        candidate: &Rc<Candidate>,
        setup: &Setup,
        player: PlayerId,
    ) -> Outcome<Option<Rc<Candidate>>> {
        let mut next = Some(Rc::clone(candidate));
        while let Some(candidate) = next.take() {
            if self.ban(&candidate, setup, player)?.is_none() {
                return Ok(Some(candidate));
            }
            if let Some(throw) = candidate.throw.next() {
                let movement = Ruled { rule: candidate.rule, it: candidate.action.clone() };
                next = self.carry_out_from(setup, player, &movement, throw)?.pop();
            }
        }
        Ok(None)
    }

    pub(super) fn legal(&mut self, setup: &Setup, player: PlayerId) -> Outcome<Moves> {
        if self.ending(setup)?.is_some() {
            return Ok(Vec::new());
        }
        let allowed = self.allowed(setup, player)?;
        self.rules.duties.iter().try_fold(allowed, |moves, duty| self.dutiful(duty, moves, setup, player))
    }

    /// The candidates that no rule forbids.
    pub(super) fn allowed(&mut self, setup: &Setup, player: PlayerId) -> Outcome<Moves> {
        let candidates = self.candidates(setup, player, None)?;
        let kept = self.paced(&candidates, |run, candidate| run.unbanned(candidate, setup, player))?;
        Ok(kept.into_iter().flatten().collect())
    }

    pub(super) fn ban(
        &mut self,
        candidate: &Rc<Candidate>,
        setup: &Setup,
        player: PlayerId,
    ) -> Outcome<Option<RuleId>> {
        let chosen = Value::Move(Rc::clone(candidate));
        let first = self.steps_so_far();
        for Ruled { rule, it } in &self.rules.bans {
            let earlier = self.steps_so_far();
            if self.truth(it, View::new(setup, player, *rule).with(&mut None, MOVE, &chosen))? {
                self.forget_steps(first..earlier);
                return Ok(Some(*rule));
            }
        }
        Ok(None)
    }

    pub(super) fn dutiful(
        &mut self,
        duty: &Ruled<Duty>,
        moves: Moves,
        setup: &Setup,
        player: PlayerId,
    ) -> Outcome<Moves> {
        let view = View::new(setup, player, duty.rule);
        if moves.is_empty() || !self.truth(&duty.it.condition, view)? {
            return Ok(moves);
        }
        let (asides, moves): (Moves, Moves) =
            moves.into_iter().partition(|candidate| self.rules.families[candidate.action.family].is_aside);
        let scores = self.paced(&moves, |run, candidate| {
            let chosen = Value::Move(Rc::clone(candidate));
            Ok(match run.silently(|run| run.value(&duty.it.score, view.with(&mut None, MOVE, &chosen)))? {
                Value::Number(score) => score,
                truth => matches!(truth, Value::Truth(true)).into(),
            })
        })?;
        let best = scores.iter().max();
        self.hit(duty.it.site, best != scores.iter().min());
        Ok(moves
            .into_iter()
            .zip(&scores)
            .filter(|&(_, score)| Some(score) == best)
            .map(|(kept, _)| kept)
            .chain(asides)
            .collect())
    }
}
