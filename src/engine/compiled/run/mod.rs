//! Runs a plan on positions of one width.

mod attack;
mod audit;
mod ban;
mod batch;
mod cards;
mod census;
mod change;
mod choice;
mod draw;
mod effect;
mod evaluate;
mod flood;
mod generate;
mod hop;
mod legal;
mod lookahead;
mod machine;
mod pins;
mod planes;
mod play;
mod probe;
mod range;
mod search;
mod sink;
mod state;
mod tower;
mod turn;
mod walk;

use std::{marker::PhantomData, sync::Arc};

use super::{code::MovePart, plan::Plan};
use crate::engine::position::Setup;
use crate::engine::{Audit, Evaluator, Lookahead, Made, Question, Successor, Wanted};
use crate::rules::{BoardId, MOVE, Rules, Sorts};
use crate::{board::Bits, engine::action::Action, engine::chance::Throw, engine::fault::Fault};
use machine::{At, Link, Machine};
pub use planes::ANY_NUMBER;
use play::{Extent, Played, Step};
use sink::Sink;
use state::State;

pub struct Compiled<B, const N: usize> {
    rules: Arc<Rules>,
    plan: Plan,
    width: PhantomData<B>,
}

impl<B: Bits, const N: usize> Compiled<B, N> {
    pub fn new(rules: &Arc<Rules>, plan: Plan) -> Self {
        Self { rules: Arc::clone(rules), plan, width: PhantomData }
    }

    fn successor(&self, played: &Played<B, N>) -> Successor {
        Successor {
            setup: played.state.to_setup(&self.rules, &self.plan.layout),
            ends_turn: !played.continues_turn,
        }
    }

    fn run<T>(
        &self,
        setup: &Setup,
        work: impl FnOnce(&mut Machine<B, N>, &State<B, N>) -> T,
    ) -> Result<T, Fault> {
        let mut machine = Machine::new(&self.rules, &self.plan);
        let state = State::from_setup(setup, &self.plan.layout);
        let result = crate::stack::with_room(|| work(&mut machine, &state));
        machine.fuel.settle();
        let Some((rule, kind)) = machine.fault else { return Ok(result) };
        let setup = machine.faulty_state.unwrap_or(state).to_setup(&self.rules, &self.plan.layout);
        Err(Fault { rule, kind, setup: Box::new(setup), action: None })
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    fn perft(&mut self, state: &State<B, N>, depth: u32) -> u64 {
        self.fuel.refill();
        let mut total = 0;
        if depth == 1 {
            total = self.legal(state, state.actor, Sink::counting());
        } else {
            let mut descend = |machine: &mut Self, played: &Played<B, N>| {
                let fuel = machine.fuel;
                total += machine.perft(&played.state, depth - 1);
                machine.fuel = fuel;
                true
            };
            self.legal(state, state.actor, Sink::visiting(&mut descend));
        }
        if self.fault.is_some() {
            self.faulty_state.get_or_insert_with(|| state.clone());
        }
        total
    }
}

impl<B: Bits, const N: usize> Evaluator for Compiled<B, N> {
    fn legal(&self, setup: &Setup) -> Result<Vec<Action>, Fault> {
        self.run(setup, |machine, state| {
            let mut actions = Vec::new();
            let mut keep = |machine: &mut Machine<B, N>, played: &Played<B, N>| {
                actions.push(machine.action(played));
                true
            };
            machine.legal(state, state.actor, Sink::visiting(&mut keep));
            actions.sort_unstable();
            actions
        })
    }

    fn play(&self, setup: &Setup, action: &Action) -> Result<Successor, Fault> {
        let successor = self.run(setup, |machine, state| {
            let &Action { family, origin, destination, .. } = action;
            machine.routes.extend(&action.incidents);
            let route = (0, action.incidents.len() as u32);
            let step = Step { family, origin, destination, taken: B::narrow(&action.captured), route };
            let (mut successor, mut may_throw_again) = (None, false);
            machine.play_as(
                state,
                state.actor,
                (step, Throw::FIRST, Extent::Whole),
                &action.choices,
                &mut |_, played| {
                    (successor, may_throw_again) =
                        (Some(self.successor(played)), played.throw.next().is_some());
                    false
                },
            );
            // Only the bans can tell which throw stands.
            if may_throw_again {
                let mut keep = |machine: &mut Machine<B, N>, played: &Played<B, N>| {
                    let is_it = machine.action(played) == Action { board: BoardId::FIRST, ..action.clone() };
                    successor = if is_it { Some(self.successor(played)) } else { successor.take() };
                    !is_it
                };
                machine.legal(state, state.actor, Sink::visiting(&mut keep));
            }
            successor
        })?;
        Ok(successor.expect("the action was generated for this position"))
    }

    fn select(&self, setup: &Setup, wanted: Wanted) -> Result<Vec<Made>, Fault> {
        self.run(setup, |machine, state| {
            let mut selected = Vec::new();
            let mut keep = |machine: &mut Machine<B, N>, played: &Played<B, N>| {
                let link = Link { register: MOVE, played, outer: None };
                let is_wanted = match wanted {
                    Wanted::All => true,
                    Wanted::To(square, _) => played.step.destination == square,
                    Wanted::Reading(index) => machine
                        .test(&self.plan.players[state.actor].readings[index], At::new(state).with(&link)),
                };
                if is_wanted {
                    let captures = self
                        .rules
                        .layers
                        .indices()
                        .any(|layer| machine.part_of(played, MovePart::Captured(layer)).any());
                    selected.push(Made {
                        action: machine.action(played),
                        successor: self.successor(played),
                        captures,
                    });
                }
                true
            };
            let (ends, sorts) = if let Wanted::To(square, sorts) = wanted {
                (B::single(square), sorts)
            } else {
                (!B::EMPTY, Sorts::MAX)
            };
            machine.legal(state, state.actor, Sink::visiting(&mut keep).narrowed(ends, sorts));
            selected
        })
    }

    fn answer(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<bool, Fault> {
        let plan = &self.plan.players[setup.actor];
        let test = match question {
            Question::Ending(index) => &plan.endings[index],
            Question::Requirement(index) => &plan.requirements[index],
            _ => plan
                .other_questions
                .iter()
                .find_map(|(known, test)| (*known == question).then_some(test))
                .expect("every question is compiled"),
        };
        self.run(setup, |machine, state| {
            machine.occurrences = occurrences;
            machine.test(test, At::new(state))
        })
    }

    fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault> {
        self.run(setup, |machine, state| machine.broken_requirement(state))
    }

    fn audit(&self, setup: &Setup) -> Result<Audit, Fault> {
        self.run(setup, |machine, state| machine.audit(state))
    }

    fn playout(
        &self,
        setup: &Setup,
        most: u32,
        pick: &mut dyn FnMut(usize) -> usize,
    ) -> Result<(Setup, u32), Fault> {
        self.run(setup, |machine, state| {
            let (mut state, mut plies) = (state.clone(), 0);
            while plies < most {
                machine.fuel.settle();
                machine.fuel.refill();
                let before = state.clone();
                let mut keep = |_: &mut Machine<B, N>, played: &Played<B, N>| {
                    state = played.state.clone();
                    false
                };
                let count = machine.legal(&before, before.actor, Sink::visiting(&mut keep).at_random(pick));
                if count == 0 || machine.fault.is_some() {
                    machine.faulty_state = Some(before);
                    break;
                }
                plies += 1;
            }
            (state.to_setup(&self.rules, &self.plan.layout), plies)
        })
    }

    fn perft(&self, setup: &Setup, depth: u32) -> Result<u64, Fault> {
        self.run(setup, |machine, state| if depth == 0 { 1 } else { machine.perft(state, depth) })
    }

    fn is_stuck(&self, setup: &Setup) -> Result<bool, Fault> {
        self.run(setup, |machine, state| machine.legal(state, state.actor, Sink::any()) == 0)
    }

    fn lookahead(&self) -> Option<Box<dyn Lookahead + '_>> {
        Some(Box::new(lookahead::Lines::<B, N>::new(Machine::new(&self.rules, &self.plan))))
    }
}
