//! Lines of play on one board. Ordinary moves are listed without being made.

use super::machine::{At, Machine};
use super::play::{Extent, Played, Step};
use super::state::{State, to_number};
use super::{sink::Sink, turn::Turn};
use crate::board::{Bits, with_bit_instructions};
use crate::engine::compiled::layout::{Layout, SortPlanes};
use crate::engine::lookahead::{Glimpse, Lookahead, Survey, clocks};
use crate::engine::{Question, chance::Throw, fault::Fault, position::Setup};
use crate::rules::{BoardId, PlayerId, Rules, Sort};

pub struct Lines<'p, B, const N: usize> {
    machine: Machine<'p, B, N>,
    frames: Vec<Frame<B, N>>,
    /// The moves of all the frames, and the positions after those that had to be made.
    moves: Vec<Move<B>>,
    made: Vec<State<B, N>>,
    glimpses: Vec<Glimpse>,
    steps: Vec<Step<B>>,
    sorts: Vec<Sort>,
    /// Rules may go wrong when they are asked for the moves of a player whose turn it is not.
    counts_movements: bool,
}

struct Frame<B, const N: usize> {
    state: State<B, N>,
    first_move: usize,
    first_made: usize,
}

enum Move<B> {
    Unmade(Step<B>),
    Made(usize),
}

fn standing<B: Bits, const N: usize>(state: &State<B, N>, planes: &SortPlanes) -> B {
    state.planes[planes.kind] & state.planes[planes.owner]
}

/// How many pieces there are, and by how much those of the player are worth more than the others.
fn material<B: Bits, const N: usize>(
    (rules, layout): (&Rules, &Layout),
    state: &State<B, N>,
    player: PlayerId,
    worths: &[i32],
) -> (u32, i32) {
    rules.sorts().fold((0, 0), |(pieces, lead), sort| {
        let count = standing(state, &layout.sorts[sort]).count();
        let sign = if rules.owner(sort) == Some(player) { 1 } else { -1 };
        (pieces + count, lead + sign * worths[sort.index()] * count as i32)
    })
}

impl<'p, B: Bits, const N: usize> Lines<'p, B, N> {
    pub fn new(machine: Machine<'p, B, N>) -> Self {
        let (frames, moves, made, glimpses, steps) = Default::default();
        let sorts = machine.rules.sorts().collect();
        Self { machine, frames, moves, made, glimpses, steps, sorts, counts_movements: true }
    }

    fn state(&self) -> &State<B, N> {
        &self.frames[self.frames.len() - 1].state
    }

    fn push(&mut self, state: State<B, N>) {
        self.frames.push(Frame { state, first_move: self.moves.len(), first_made: self.made.len() });
    }

    /// Ends a question about the last position.
    #[inline(always)]
    fn answered<T>(&mut self, answer: T) -> Result<T, Fault> {
        // On a large board, all that a search does with a position takes longer.
        self.machine.fuel.charge((Machine::<B, N>::WORDS - 1) * 80);
        self.machine.fuel.settle();
        self.machine.fuel.refill();
        match self.machine.fault.take() {
            None => Ok(answer),
            Some((rule, kind)) => Err(Fault { rule, kind, setup: Box::new(self.setup()), action: None }),
        }
    }
}

impl<B: Bits, const N: usize> Lookahead for Lines<'_, B, N> {
    fn enter(&mut self, setup: &Setup) {
        self.push(State::from_setup(setup, &self.machine.plan.layout));
    }

    fn list(&mut self, worths: &[i32]) -> Result<&[Glimpse], Fault> {
        let Self { machine, frames, moves, made, glimpses, steps, .. } = self;
        let (Frame { state, first_move, first_made }, plan) = (&frames[frames.len() - 1], machine.plan);
        moves.truncate(*first_move);
        made.truncate(*first_made);
        glimpses.clear();
        let (setting, mut before) = ((machine.rules, &plan.layout), None);
        let mut keep = |_: &mut Machine<B, N>, played: &Played<B, N>| {
            let Step { family, origin, destination, taken, .. } = played.step;
            let before = *before.get_or_insert_with(|| material(setting, state, state.actor, worths));
            let after = material(setting, &played.state, state.actor, worths);
            let chosen = played.choices().filter_map(|choice| choice.pick.square()).last();
            let destination = chosen.filter(|_| origin == destination).unwrap_or(destination);
            let captures = taken.any() || after.0 < before.0;
            // Where pieces are placed, nearly every move would gain.
            let gain = if after.0 > before.0 && !captures { 0 } else { after.1 - before.1 };
            glimpses.push(Glimpse { family, origin, destination, captures, gain });
            moves.push(Move::Made(made.len()));
            made.push(played.state.clone());
            true
        };
        machine.legal(state, state.actor, Sink::visiting(&mut keep).listing(steps));
        for step in steps.drain(..) {
            let Step { family, origin, destination, taken, .. } = step;
            let layer = &plan.layout.layers[plan.players[state.actor].families[family].planes.layer];
            let gain = taken.squares().map(|at| worths[state.sort_at(layer, B::single(at)).index()]).sum();
            glimpses.push(Glimpse { family, origin, destination, captures: taken.any(), gain });
            moves.push(Move::Unmade(step));
        }
        self.answered(())?;
        Ok(&self.glimpses)
    }

    fn make(&mut self, index: usize) -> Result<(), Fault> {
        let Frame { state, first_move, .. } = &self.frames[self.frames.len() - 1];
        let mut after = None;
        match self.moves[first_move + index] {
            Move::Made(place) => after = Some(self.made[place].clone()),
            Move::Unmade(step) => {
                let whole = (Step { route: (0, 0), ..step }, Throw::FIRST, Extent::Whole);
                self.machine.play_as(state, state.actor, whole, &[], &mut |_, played| {
                    after = Some(played.state.clone());
                    false
                });
            }
        }
        self.answered(())?;
        self.push(after.expect("an ordinary move has one outcome"));
        Ok(())
    }

    fn back(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.moves.truncate(frame.first_move);
            self.made.truncate(frame.first_made);
        }
    }

    fn setup(&self) -> Setup {
        self.state().to_setup(self.machine.rules, &self.machine.plan.layout)
    }

    fn spell(&self, words: &mut Vec<u64>) {
        let state = self.state();
        for plane in &state.planes[..self.machine.plan.layout.planes] {
            words.extend(&plane.widen().0[..Machine::<B, N>::WORDS]);
        }
        words.extend([state.actor.index() as u64, clocks(state.clock, state.move_number)]);
    }

    fn mover_and_chooser(&mut self) -> Result<[PlayerId; 2], Fault> {
        Ok([self.state().actor; 2])
    }

    fn is_in_check(&mut self) -> Result<bool, Fault> {
        let state = &self.frames[self.frames.len() - 1].state;
        let mut questions = self.machine.plan.players[state.actor].other_questions.iter();
        let test = questions.find(|(question, _)| *question == Question::Check(state.actor));
        let answer = test.is_some_and(|(_, test)| self.machine.test(test, At::new(state)));
        self.answered(answer)
    }

    fn is_stuck(&mut self) -> Result<bool, Fault> {
        let state = &self.frames[self.frames.len() - 1].state;
        let count = self.machine.legal(state, state.actor, Sink::any());
        self.answered(count == 0)
    }

    fn ending(&mut self, is_stuck: bool) -> Result<Option<(BoardId, Question)>, Fault> {
        let (machine, state) = (&mut self.machine, &self.frames[self.frames.len() - 1].state);
        let plan = &machine.plan.players[state.actor];
        let endings = plan.endings.iter().enumerate().map(|(index, test)| (Question::Ending(index), test));
        let others = plan.other_questions.iter().filter_map(|(question, test)| match question {
            Question::NoMoveEnding(_) if is_stuck => Some((*question, test)),
            Question::Claim(_) => Some((*question, test)),
            _ => None,
        });
        let first = endings.chain(others).find(|(_, test)| machine.test(test, At::new(state)));
        self.answered(first.map(|(question, _)| (BoardId::FIRST, question)))
    }

    fn survey(&self, survey: &mut Survey) {
        let (state, layout) = (self.state(), &self.machine.plan.layout);
        survey.pieces.clear();
        survey.pockets.clear();
        survey.counters.clear();
        survey.movements.clear();
        for &sort in &self.sorts {
            let squares = standing(state, &layout.sorts[sort]).squares();
            squares.for_each(|square| survey.pieces.push((BoardId::FIRST, sort, square)));
            if let Some(cell) = layout.pockets[sort] {
                survey.pockets.push((BoardId::FIRST, sort, state.held(cell)));
            }
        }
        survey.counters.extend(layout.counters.clone().map(|plane| to_number(state.planes[plane])));
    }

    fn count_movements(&mut self, survey: &mut Survey) {
        let (machine, state) = (&mut self.machine, &self.frames[self.frames.len() - 1].state);
        survey.movements.resize(machine.plan.layout.sorts.len(), [0; 2]);
        for (player, plan) in machine.plan.players.iter_enumerated().filter(|_| self.counts_movements) {
            let turn = Turn { state, player, plan, pins: None, bans: &[], duties: &[] };
            machine.with_batches(&turn, (&plan.rolls.all.families, None), B::EMPTY, |machine, batches, _| {
                with_bit_instructions(
                    #[inline(always)]
                    || {
                        for batch in &machine.batches[batches] {
                            let Some(sort) = plan.families[batch.family].sort else { continue };
                            let [all, captures] = &mut survey.movements[sort.index()];
                            *all += batch.destinations.count();
                            *captures += batch.taken.count();
                        }
                    },
                )
            });
        }
        self.counts_movements &= self.answered(()).is_ok();
    }
}
