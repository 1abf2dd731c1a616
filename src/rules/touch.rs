//! Whether an effect has anything to work on. One that has not is not counted as having taken effect.

use super::expr::{Choices, Effect, Expr};
use super::{cards::Pile, model::Rules};
use crate::syntax::tree::{Comparison, Keeping, SetOperator};

fn some(squares: Expr) -> Expr {
    Expr::Some(Box::new(squares))
}

fn squares_of(pieces: &Expr) -> Expr {
    Expr::SquaresOf(Box::new(pieces.clone()))
}

fn exceeds(number: Expr, bound: i32) -> Expr {
    Expr::Compare(Comparison::More, Box::new(number), Box::new(Expr::Number(bound)))
}

fn differs(old: Expr, new: &Expr) -> Expr {
    Expr::Compare(Comparison::Equal, Box::new(old), Box::new(new.clone())).negated()
}

fn any_of(tests: impl Iterator<Item = Expr>) -> Expr {
    Expr::joined(SetOperator::Or, tests.collect()).unwrap_or(Expr::Truth(false))
}

impl Effect {
    /// A condition that holds, just before this effect, if it will touch something.
    pub fn touches(&self, rules: &Rules) -> Expr {
        let switched = |on: bool| if on { SetOperator::Except } else { SetOperator::And };
        match self {
            Self::Move(_, pieces, _)
            | Self::Take(_, pieces)
            | Self::Become { pieces, .. }
            | Self::Choose { among: Choices::Pieces(pieces), .. } => some(squares_of(pieces)),
            Self::Place { squares, .. } | Self::Choose { among: Choices::Squares(squares), .. } => {
                some(squares.clone())
            }
            Self::Swap(one, other) => {
                let [one, other] = [one, other].map(squares_of);
                let are_two = Expr::Same(Box::new(one.clone()), Box::new(other.clone())).negated();
                are_two.provided(Some(some(other))).provided(Some(some(one)))
            }
            Self::Tag { tag, pieces, on } => {
                let layer = Expr::Sorts(rules.layer_sorts(rules.tags[*tag].layer));
                let bearers = pieces.clone().combine(SetOperator::And, layer);
                some(squares_of(&bearers.combine(switched(*on), Expr::Tagged(*tag))))
            }
            Self::Mark { mark, squares, on } => {
                some(squares.clone().combine(switched(*on), Expr::Mark(*mark)))
            }
            Self::Set(counter, value) => differs(Expr::Counter(counter.clone()), value),
            Self::SetPocket { kind, owner, count } => {
                differs(Expr::Pocket(Box::new(kind.clone()), Box::new(owner.clone())), count)
            }
            Self::Send { card, from, .. } => Expr::Holds(from.clone(), Box::new(card.clone())),
            Self::Deal { count, from, .. } => {
                exceeds(Expr::Size(from.clone()), 0).provided(Some(exceeds(count.clone(), 0)))
            }
            Self::Choose { among: Choices::Cards(pile), .. } => exceeds(Expr::Size(pile.clone()), 0),
            Self::Shuffle(pile) => exceeds(Expr::Size(pile.clone()), 1),
            Self::Repeal(card) => Expr::Holds(Pile { zone: None, player: None }, Box::new(card.clone())),
            Self::CountDown => {
                let timed = rules.lasting_cards().filter(|&card| rules.cards[card].lasts != Some(0));
                any_of(timed.map(|card| exceeds(Expr::Recency(card), 0)))
            }
            Self::Memory(Keeping::Forget | Keeping::Restore, memory) => Expr::Remembers(*memory),
            // What is done to a mark on edges is written out as several effects.
            Self::If { condition: Expr::Truth(true), then, .. } => {
                any_of(then.iter().map(|effect| effect.touches(rules)))
            }
            _ => Expr::Truth(true),
        }
    }
}
