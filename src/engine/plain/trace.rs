//! Names the rule that decides whether a move is legal, and records how it came to.

use std::rc::Rc;

use super::value::{Candidate, PieceEvent, Value, View};
use super::{Outcome, Plain, Run, legal};
use crate::board::{Bits, SquareSet};
use crate::engine::position::Setup;
use crate::rules::{Definition, Event, Expr, FamilyId, Path, RuleId, Ruled, Rules, SiteId, Type};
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

#[derive(Debug)]
pub enum Note {
    Said(String),
    /// What follows, one deeper, is about the position after this action.
    After(Action),
    /// A duty prefers this action.
    Owed(Action),
    /// One of the moves that were asked for.
    Example(Action),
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

/// A test that fails, how many held before it, and what led to that.
pub struct Closure {
    pub site: SiteId,
    pub passed: usize,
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
            let events = candidate
                .events
                .iter()
                .map(|event| (event.cause.unwrap_or(candidate.rule), tell(&self.rules, event)));
            let held_back = run.held_back.take().unwrap_or_default();
            let said = |(rule, text)| Step { depth: 0, ahead: 0, rule, note: Note::Said(text) };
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

    /// Why an action that moves no piece is not on offer.
    pub fn closure(&self, setup: &Setup, family: FamilyId) -> Result<Option<Closure>, Fault> {
        let Ruled { rule, it: Path::Sequence(stages) } = &self.rules.families[family].paths[0] else {
            return Ok(None);
        };
        let Some(Path::If(condition)) = stages.first() else { return Ok(None) };
        self.run(setup, |run| {
            for (passed, test) in condition.conjuncts().into_iter().enumerate() {
                run.trace = Some(Trace::default());
                if !run.truth(test, View::new(setup, setup.actor, *rule))? {
                    let site = match (test, stages.last()) {
                        (Expr::Probe(site, _), _) | (_, Some(Path::Probe(site))) => *site,
                        _ => return Ok(None),
                    };
                    return Ok(Some(Closure {
                        site,
                        passed,
                        steps: run.trace.take().unwrap_or_default().steps,
                    }));
                }
            }
            Ok(None)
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

    fn objection(&mut self, setup: &Setup, candidate: &Rc<Candidate>) -> Outcome<Option<RuleId>> {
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
                    let deed = if square == action.origin { "move" } else { "be captured" };
                    self.note(*rule, || {
                        Note::Said(format!("{} may not {deed}", rules.piece_name(piece.sort(), square)))
                    });
                    return Ok(Some(*rule));
                }
            }
        }
        if let Some(rule) = self.silently(|run| run.hinderer(setup, action))? {
            self.note(rule, || Note::Said("it takes a step that no piece may take".to_owned()));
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
        definition: &Definition,
        arguments: &[Value],
        work: impl FnOnce(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let step = self.record(definition.rule, || Note::Said(String::new()));
        let value = self.indented(work)?;
        if let Some((trace, index)) = self.trace.as_mut().zip(step) {
            let named = |(argument, of): (&Value, &Type)| match (argument, of) {
                (&Value::Number(card), Type::Card) => self.rules.cards[card as usize].name.clone(),
                _ => show(self.rules, argument),
            };
            let arguments: Vec<_> = arguments.iter().zip(&definition.parameters).map(named).collect();
            let arguments =
                if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
            trace.steps[index].note =
                Note::Said(format!("{}{arguments}: {}", definition.name, show(self.rules, &value)));
        }
        Ok(value)
    }
}

fn show(rules: &Rules, value: &Value) -> String {
    match value {
        Value::Truth(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Player(player) => rules.players[*player].name.clone(),
        Value::Layer(layer) => rules.layers[*layer].clone(),
        Value::Kind(kind) => rules.kinds[*kind].name.clone(),
        Value::Squares(squares) if !squares.any() => "no square".to_owned(),
        Value::Squares(squares) => rules.board.names(*squares).join(" "),
        Value::Piece(sort, square) => rules.piece_name(*sort, *square),
        Value::Directions(_) | Value::Pieces(_) | Value::Move(_) => "…".to_owned(),
    }
}

fn tell(rules: &Rules, &PieceEvent { event, sort, origin, destination, .. }: &PieceEvent) -> String {
    let (piece, name, destination) =
        (rules.piece_name(sort, origin), rules.sort_name(sort), rules.board.name(destination));
    match event {
        Event::Moved => format!("{piece} moves to {destination}"),
        Event::Swapped => format!("{piece} is swapped to {destination}"),
        Event::Captured => format!("{piece} is captured"),
        Event::Removed => format!("{piece} is removed"),
        Event::Placed if rules.board.name(origin) != destination => {
            format!("{piece} is placed on {destination}")
        }
        Event::Placed => format!("a {name} is placed on {destination}"),
        Event::Changed => format!("the piece on {destination} becomes a {name}"),
    }
}
