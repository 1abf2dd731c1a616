//! Where an action comes to nothing: at its condition, at a choice that is not on offer, or at an `only if`.

use std::rc::Rc;

use super::super::value::{Value, View};
use super::super::world::World;
use super::super::{Outcome, Plain, Run};
use crate::board::{Bits, SquareSet};
use crate::engine::fact::{Fact, Quantity};
use crate::engine::{Action, Fault, Pick, Setup};
use crate::rules::{Choices, FamilyId, Path, PlayerId, RuleId, Ruled};

pub struct DeadEnd {
    pub rule: RuleId,
    /// The choices that led there.
    pub chosen: Vec<Pick>,
    pub fact: Fact,
}

/// The first test that keeps an action from being on offer.
pub struct Closure {
    /// Who would play it, if it is a card.
    pub player: Option<PlayerId>,
    /// How many tests held before it.
    pub passed: usize,
    pub is_by_window: bool,
    /// The one that has the test, and then the action's own.
    pub rules: [RuleId; 2],
    pub fact: Fact,
}

impl Plain {
    /// `None` if the action, which moves no piece, is on offer.
    pub fn closure(&self, setup: &Setup, family: FamilyId) -> Result<Option<Closure>, Fault> {
        let family = &self.rules.families[family];
        let Ruled { rule, it: Path::Sequence(stages) } = &family.paths[0] else { return Ok(None) };
        let Some(Path::If(condition)) = stages.first() else { return Ok(None) };
        self.run(setup, |run| {
            let (view, opening) = (View::new(setup, setup.actor, *rule), family.opening.as_ref());
            let player = opening.map(|opening| run.player(&opening.player, view)).transpose()?;
            for (passed, test) in condition.conjuncts().into_iter().enumerate() {
                if !run.truth(test, view)? {
                    let window = opening.filter(|opening| passed < opening.condition.conjuncts().len());
                    let rules = [window.map_or(*rule, |opening| opening.window), *rule];
                    let fact = run.known(condition, false, view).unwrap_or(Fact::NONE);
                    return Ok(Some(Closure { player, passed, is_by_window: window.is_some(), rules, fact }));
                }
            }
            Ok(None)
        })
    }

    /// The furthest that an action gets with choices as they were typed; each may be read as several picks.
    /// `Ok` has the number of choices that it takes, if it gets to its end.
    pub fn dead_end(
        &self,
        setup: &Setup,
        action: Ruled<Action>,
        typed: &[Vec<Pick>],
    ) -> Result<usize, Option<Box<DeadEnd>>> {
        let tried = self.run(setup, |run| {
            run.next_typed = Some(Rc::from(typed));
            let outcomes = run.carry_out(setup, setup.actor, &action)?;
            let mut choices: Vec<_> = outcomes.iter().map(|it| &it.action.choices).collect();
            // An action that is thrown again offers every choice anew.
            choices.retain(|made| made.iter().zip(typed).all(|(choice, typed)| choice.pick.is_among(typed)));
            Ok(choices.iter().map(|made| made.len()).max().ok_or(run.dead_end.take().map(Box::new)))
        });
        tried.unwrap_or(Err(None))
    }
}

impl Run<'_> {
    /// Keeps the first of those that have come furthest, if this is the action that is being looked into.
    pub(in super::super) fn note_dead_end(
        &mut self,
        world: &World,
        rule: RuleId,
        fact: impl FnOnce(&mut Self) -> Outcome<Fact>,
    ) -> Outcome<()> {
        let is_further = self.dead_end.as_ref().is_none_or(|known| known.chosen.len() < world.choices.len());
        if world.typed.is_some() && is_further {
            let chosen = world.choices.iter().map(|choice| choice.pick).collect();
            self.dead_end = Some(DeadEnd { rule, chosen, fact: fact(self)? });
        }
        Ok(())
    }

    /// Why none of what was `typed` is on offer, or why nothing is.
    pub(in super::super) fn refused_choice(
        &mut self,
        among: &Choices,
        typed: Option<&[Pick]>,
        view: View,
    ) -> Outcome<Fact> {
        let rules = self.rules;
        let Some(typed) = typed else {
            return Ok(match among {
                Choices::Squares(set) | Choices::Pieces(set) => Fact::NoChoice(self.term(set, view)?),
                Choices::Cards(pile) => Fact::Amount(Quantity::Size(self.pile(pile, view)?), 0, None),
                _ => Fact::NONE,
            });
        };
        for &pick in typed {
            return Ok(match (among, pick) {
                (Choices::Squares(squares), Pick::Square(square)) => {
                    self.refused_square(squares, square, view)?
                }
                (Choices::Pieces(pieces), Pick::Square(square)) => {
                    self.occupant_fact(pieces, square, view)?
                }
                (Choices::Pieces(pieces), Pick::Piece(square, _)) => {
                    let sort = |pick: &Pick| if let Pick::Piece(_, sort) = *pick { Some(sort) } else { None };
                    let sorts = typed.iter().filter_map(sort);
                    let is_there = |&sort: &_| {
                        view.setup.at(rules.layer_of(sort), square).is_some_and(|it| it.sort() == sort)
                    };
                    match sorts.clone().find(is_there) {
                        Some(sort) => self.member_fact(pieces, &Value::Piece(sort, square), view)?,
                        None => Fact::Vacant(
                            sorts.fold(0, |all, sort| all | 1 << sort.index()),
                            SquareSet::single(square),
                        ),
                    }
                }
                (Choices::Cards(pile), Pick::Card(card)) => {
                    Fact::Holds { pile: self.pile(pile, view)?, card: card.into(), holds: false }
                }
                _ => continue,
            });
        }
        match self.picks(among, view)? {
            offered if offered.is_empty() => self.refused_choice(among, None, view),
            offered => Ok(Fact::NotOffered(typed.first().copied(), offered)),
        }
    }
}
