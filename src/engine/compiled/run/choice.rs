//! Choices inside an action, and chance.

use smallvec::SmallVec;

use super::machine::{At, Link, Machine};
use super::{play::Played, state::from_number};
use crate::engine::action::{Choice, Pick};
use crate::rules::{PlayerId, Sort};
use crate::{board::Bits, engine::compiled::code::Among};

/// An answer to a choice, and the one to try after it.
#[derive(Clone, Copy)]
pub struct Answer {
    pub choice: Choice,
    pub next: Option<Pick>,
}

impl<B: Bits, const N: usize> Played<B, N> {
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.answers.iter().map(|answer| answer.choice)
    }

    /// The answer that the next choice is to get, unless it is new or chance makes it.
    fn due(&self, chooser: Option<PlayerId>) -> Option<Pick> {
        chooser.and(self.answers.get(self.asked)).map(|answer| answer.choice.pick)
    }

    /// Answers a choice as it was answered last time round, or else with the first of `picks`.
    fn choose(&mut self, chooser: PlayerId, mut picks: impl Iterator<Item = Pick>) -> Option<Pick> {
        let pick = match self.answers.get(self.asked) {
            Some(answer) => picks.find(|&pick| pick == answer.choice.pick),
            None => picks.next(),
        };
        let pick = pick.filter(|_| self.throw.lets_player_choose());
        self.is_cancelled |= pick.is_none();
        let answer = Answer { choice: Choice { chooser, pick: pick? }, next: picks.next() };
        match self.answers.get_mut(self.asked) {
            Some(known) => *known = answer,
            None => self.answers.push(answer),
        }
        self.asked += 1;
        pick
    }

    /// Moves on to the next way of answering, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(Answer { choice, next }) = self.answers.pop() {
            if let Some(pick) = next {
                self.answers.push(Answer { choice: Choice { pick, ..choice }, next: None });
                return true;
            }
        }
        false
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// With no chooser, chance picks, and that is no part of the action.
    fn pick(
        &mut self,
        chooser: Option<PlayerId>,
        played: &mut Played<B, N>,
        picks: impl Iterator<Item = Pick>,
    ) -> Option<Pick> {
        self.fuel.charge(4 + 2 * picks.size_hint().0);
        if let Some(chooser) = chooser {
            return played.choose(chooser, picks);
        }
        let (picks, mut chance) =
            (picks.collect::<SmallVec<[_; 16]>>(), played.state.chance(&self.plan.layout));
        let pick = picks.get(played.throw.below(&mut chance, picks.len())).copied();
        played.state.put_chance(&self.plan.layout, chance);
        played.is_cancelled |= pick.is_none();
        pick
    }

    pub fn choose(
        &mut self,
        chooser: Option<PlayerId>,
        among: &Among,
        played: &mut Played<B, N>,
        moves: Option<&Link<B, N>>,
    ) -> Option<()> {
        let layout = &self.plan.layout;
        let body = match among {
            Among::Listed(bodies) => {
                let pick = self.pick(chooser, played, bodies.iter().map(|&(pick, _)| pick))?;
                &bodies.iter().find(|(own, _)| *own == pick)?.1
            }
            Among::Board(each) => {
                // A chooser needs only the answer that is due and the next, which keeps many choices cheap.
                let (mut due, wanted) = (played.due(chooser), if chooser.is_some() { 2 } else { usize::MAX });
                let mut picks = SmallVec::<[_; 16]>::new();
                for (layer, set) in &each.sets {
                    let pick = |square| match layer {
                        Some(layer) => Pick::Piece(
                            square,
                            played.state.sort_at(&layout.layers[*layer], B::single(square)),
                        ),
                        None => Pick::Square(square),
                    };
                    let mut squares = self.set(set, At { state: &played.state, moves });
                    if let Some(answer @ (Pick::Square(square) | Pick::Piece(square, _))) = due {
                        if !squares.has(square) || pick(square) != answer {
                            continue;
                        }
                        (squares, due) = (squares & (!B::EMPTY).shifted(square.cast_signed()), None);
                    }
                    picks.extend(squares.squares().take(wanted).map(pick));
                }
                let (square, sort) = match self.pick(chooser, played, picks.into_iter())? {
                    Pick::Piece(square, sort) => (square, sort),
                    Pick::Square(square) => (square, Sort::FIRST),
                    _ => return None,
                };
                self.write(each.register, B::single(square));
                each.bodies[sort].as_ref()?
            }
            Among::Cards(cards, register, body) => {
                let mut cards = played.state.cards(layout, *cards);
                if chooser.is_some() {
                    cards.sort_unstable();
                    cards.dedup();
                }
                let Pick::Card(card) = self.pick(chooser, played, cards.into_iter().map(Pick::Card))? else {
                    return None;
                };
                self.write(*register, from_number(card.into()));
                body
            }
            Among::Numbers(numbers, are_named, register, body) => {
                let picks = match played.due(chooser).and_then(Pick::number) {
                    Some(due) if numbers.contains(&due) => due..=due.saturating_add(1).min(*numbers.end()),
                    _ => numbers.clone(),
                };
                let number =
                    self.pick(chooser, played, picks.map(|it| Pick::numbered(it, *are_named)))?.number()?;
                self.write(*register, from_number(number));
                body
            }
        };
        self.ops(body, played, moves);
        Some(())
    }
}
