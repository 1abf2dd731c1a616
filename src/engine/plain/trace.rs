//! Names the rule that decides whether a move is legal, and records how it came to.

use std::rc::Rc;

use super::held_back::Unchanged;
use super::value::{Candidate, PieceEvent, Value, View};
use super::{Outcome, Plain, Run, legal};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::fact::{Bar, Fact, Placed, Thing};
use crate::engine::position::Setup;
use crate::rules::{DefinitionId, RuleId, Ruled, SiteId};
use crate::{engine::Question, engine::action::Action, engine::boards::on_board, engine::fault::Fault};

/// Later steps are not recorded, though they are still worked out.
const MOST_STEPS: usize = 2000;

#[derive(Default)]
pub struct Trace {
    steps: Vec<Step>,
    depth: usize,
}

#[derive(Debug)]
pub struct Step {
    pub depth: usize,
    /// How many moves ahead of the real position it looks.
    pub ahead: usize,
    pub rule: RuleId,
    pub note: Note,
}

#[derive(Debug, PartialEq)]
pub enum Note {
    /// A definition, its arguments and its value; `None` for what is too long to show.
    Call(DefinitionId, Vec<Option<Thing>>, Answer),
    Attack(Placed, Square),
    Barred(Placed, Bar),
    Event(PieceEvent),
    /// A change that a condition held back, and what decided that.
    Unchanged(Unchanged, Fact),
    /// Another effect that a test held back.
    Undone {
        effect: SiteId,
        test: SiteId,
    },
    /// What follows, one deeper, is about the position after this action.
    After(Action),
    /// A duty prefers this action.
    Owed(Action),
    /// One of the moves that were asked for.
    Example(Action),
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    Truth(bool),
    Other(Option<Thing>),
}

#[derive(Debug)]
pub struct Judgement {
    pub legal: bool,
    /// The rule that allows the move, or the first that rules it out.
    pub rule: RuleId,
    /// What the move does.
    pub deeds: Vec<Step>,
    /// The questions that were asked of it; of an illegal move, those that decided.
    pub steps: Vec<Step>,
}

impl Plain {
    /// Every action that the player's pieces could make if nothing were forbidden.
    pub fn conceivable(&self, setup: &Setup) -> Result<Vec<Action>, Fault> {
        let mut actions = Vec::new();
        for (board, view) in setup.views() {
            let candidates = on_board(board, self.run(&view, |run| run.conceivable(&view)))?;
            actions.extend(candidates.iter().map(|candidate| Action { board, ..candidate.action.clone() }));
        }
        Ok(actions)
    }

    /// `action` must be one that `conceivable` gave for this position.
    pub fn judge(&self, setup: &Setup, action: &Action) -> Result<Judgement, Fault> {
        self.run_on(setup, action, |run, setup, action| {
            let candidate = run.conceivable(setup)?.into_iter().find(|candidate| candidate.action == *action);
            let candidate = candidate.expect("the action was generated for this position");
            let candidate = run.as_thrown(candidate, setup)?;
            run.held_back = Some(Default::default());
            run.replay(setup, action)?;
            // The captures along a path happen first, but are told after the move.
            let (mut events, captures) = (candidate.events.clone(), action.captured.count() as usize);
            events.get_mut(..=captures).into_iter().for_each(|first| first.rotate_right(1));
            let events =
                events.iter().map(|event| (event.cause.unwrap_or(candidate.rule), Note::Event(*event)));
            let held_back = run.held_back.take().unwrap_or_default();
            let said = |(rule, note)| Step { depth: 0, ahead: 0, rule, note };
            let deeds = events.chain(held_back.changes).map(said).collect();

            run.trace = Some(Trace::default());
            let objection = run.objection(setup, &candidate)?;
            let mut steps = run.trace.take().unwrap_or_default().steps;
            steps.extend(held_back.others.into_iter().filter(|_| objection.is_none()).map(said));
            Ok(Judgement {
                legal: objection.is_none(),
                rule: objection.unwrap_or(candidate.rule),
                deeds,
                steps,
            })
        })
    }

    /// How the answer to a question about the first board comes about.
    pub fn explain(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<Vec<Step>, Fault> {
        self.run(setup, |run| {
            (run.trace, run.occurrences) = (Some(Trace::default()), occurrences);
            run.ask(setup, question)?;
            Ok(run.trace.take().unwrap_or_default().steps)
        })
    }

    /// Where the paths lead from some squares of the first board, whatever forbids it, and without effects.
    pub fn ways(&self, setup: &Setup, origins: SquareSet) -> Result<Vec<Ruled<Action>>, Fault> {
        self.run(setup, |run| {
            run.origins = origins;
            run.movements(setup, setup.actor, None, false)
        })
    }
}

impl Run<'_> {
    fn conceivable(&mut self, setup: &Setup) -> Outcome<legal::Moves> {
        let mut movements = self.movements(setup, setup.actor, None, true)?;
        let permitted = movements.len();
        // A `never` clause can also bring moves about, by cutting short a chain that would have to go on.
        for movement in self.movements(setup, setup.actor, None, false)? {
            if movements[..permitted].binary_search_by(|known| known.it.cmp(&movement.it)).is_err() {
                movements.push(movement);
            }
        }
        let mut held = 0;
        let outcomes = self.paced(movements.iter().enumerate(), |run, (index, movement)| {
            let outcomes = match run.carry_out(setup, setup.actor, movement) {
                // Effects need not make sense for a move that the rules never make.
                Err(halt) if index >= permitted && !halt.is_out_of_fuel() => Vec::new(),
                outcomes => outcomes?,
            };
            held += outcomes.len();
            run.hold(held, movement.rule).map(|()| outcomes)
        })?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    pub(super) fn objection(&mut self, setup: &Setup, candidate: &Rc<Candidate>) -> Outcome<Option<RuleId>> {
        let (rules, player, action) = (self.rules, setup.actor, &candidate.action);
        if let Some(rule) = self.silently(|run| run.ending(setup))? {
            return Ok(Some(rule));
        }
        if let Some(kind) = rules.families[action.family].kind {
            let layer = rules.kinds[kind].layer;
            let moved = rules.never_moved.iter().map(|clause| (clause, action.origin));
            let captured = rules
                .never_captured
                .iter()
                .flat_map(|clause| action.captured.squares().map(move |square| (clause, square)));
            for (Ruled { rule, it }, square) in moved.chain(captured) {
                let covered = self.description(it, View::new(setup, player, *rule))?;
                if let Some(piece) =
                    setup.at(layer, square).filter(|piece| covered.fits(piece.sort(), square))
                {
                    let bar = if square == action.origin { Bar::Moving } else { Bar::BeingCaptured };
                    self.note(*rule, || Note::Barred((piece.sort(), square), bar));
                    return Ok(Some(*rule));
                }
            }
        }
        if let Some(rule) = self.silently(|run| run.hinderer(setup, action))? {
            return Ok(Some(rule));
        }
        if let Some(rule) = self.ban(candidate, setup, player)? {
            return Ok(Some(rule));
        }
        let mut moves = self.silently(|run| run.allowed(setup, player))?;
        for duty in &rules.duties {
            let earlier = self.steps_so_far();
            moves = self.dutiful(duty, moves, setup, player)?;
            if moves.iter().all(|kept| kept.action != *action) {
                self.forget_steps(0..earlier);
                moves.iter().for_each(|owed| self.note(duty.rule, || Note::Owed(owed.action.clone())));
                return Ok(Some(duty.rule));
            }
        }
        Ok(None)
    }

    /// The first `never step` that, with those before it, takes a movement away.
    fn hinderer(&mut self, setup: &Setup, action: &Action) -> Outcome<Option<RuleId>> {
        let (all, movement) =
            (&self.rules.never_stepped, Action { choices: Default::default(), ..action.clone() });
        let mut hinderer = None;
        for last in 0..all.len() {
            self.step_bans = &all[..=last];
            let is_left =
                self.movements(setup, setup.actor, None, true)?.iter().any(|way| way.it == movement);
            hinderer = if is_left { None } else { hinderer.or(Some(all[last].rule)) };
        }
        Ok(hinderer)
    }

    pub(super) fn steps_so_far(&self) -> usize {
        self.trace.as_ref().map_or(0, |trace| trace.steps.len())
    }

    /// What was asked for rules that let a move through is no evidence against it.
    pub(super) fn forget_steps(&mut self, steps: std::ops::Range<usize>) {
        self.trace
            .iter_mut()
            .filter(|trace| trace.depth == 0)
            .for_each(|trace| drop(trace.steps.drain(steps.clone())));
    }

    /// Gives the step's index, if it was recorded.
    fn record(&mut self, rule: RuleId, note: impl FnOnce() -> Note) -> Option<usize> {
        let trace = self.trace.as_mut().filter(|trace| trace.steps.len() < MOST_STEPS)?;
        trace.steps.push(Step { depth: trace.depth, ahead: self.hypotheses, rule, note: note() });
        Some(trace.steps.len() - 1)
    }

    pub(super) fn note(&mut self, rule: RuleId, note: impl FnOnce() -> Note) {
        self.record(rule, note);
    }

    pub(super) fn indented<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.trace.iter_mut().for_each(|trace| trace.depth += 1);
        let result = work(self);
        self.trace.iter_mut().for_each(|trace| trace.depth -= 1);
        result
    }

    pub(super) fn silently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let trace = self.trace.take();
        let result = work(self);
        self.trace = trace;
        result
    }

    pub(super) fn traced_call(
        &mut self,
        id: DefinitionId,
        arguments: &[Value],
        work: impl FnOnce(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let definition = &self.rules.definitions[id];
        let step = self.record(definition.rule, || Note::Call(id, Vec::new(), Answer::Other(None)));
        let value = self.indented(work)?;
        if let Some((trace, index)) = self.trace.as_mut().zip(step) {
            let arguments = arguments.iter().zip(&definition.parameters).map(|(it, &of)| it.thing(of));
            let answer = match value {
                Value::Truth(truth) => Answer::Truth(truth),
                _ => Answer::Other(value.thing(definition.result)),
            };
            trace.steps[index].note = Note::Call(id, arguments.collect(), answer);
        }
        Ok(value)
    }
}
