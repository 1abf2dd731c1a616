//! Follows the branch of a condition that decided it, and gives the facts at its ends.

mod dead_end;
mod member;
mod near_miss;
mod number;
mod objection;
mod term;

use std::rc::Rc;

use super::value::{Candidate, Scope, Value, View};
use super::{Outcome, Plain, Run};
use crate::board::{Bits, SquareSet};
use crate::engine::fact::{Aspect, Fact, Setting};
use crate::engine::{Question, Setup};
use crate::rules::{
    BoardId, CardId, ClassId, DefinitionId, Domain, Expr, PlayerId, Property, Quantifier, Ruled, SetOperator,
    Slot, Type, Wording,
};
pub use dead_end::{Closure, DeadEnd};
pub use near_miss::{NearMiss, Sought};

/// The parts of rules that are looked into for one question. Nobody reads more than the first few facts.
pub const MOST_PARTS: usize = 600;
const FURTHEST_AHEAD: usize = 4;
/// Where every case counts, more than these are told by one example.
const MOST_CASES: usize = 2;

impl Plain {
    /// Why a question about the first board has the answer that it has. The rules have answered already,
    /// so a limit that is met on this longer way costs only the facts.
    pub fn reason(&self, setup: &Setup, question: Question, occurrences: i32) -> Fact {
        let Ruled { rule, it: test } = question.condition(&self.rules);
        let fact = self.run(setup, |run| {
            run.occurrences = occurrences;
            run.fact(test, View::new(setup, setup.actor, rule))
        });
        fact.unwrap_or(Fact::NONE)
    }
}

impl Run<'_> {
    pub(super) fn fact(&mut self, test: &Expr, view: View) -> Outcome<Fact> {
        let holds = self.truth(test, view)?;
        self.known(test, holds, view)
    }

    fn looking_into(&mut self, work: impl FnOnce(&mut Self) -> Outcome<Fact>) -> Outcome<Fact> {
        if self.parts_left == 0 || self.hypotheses > FURTHEST_AHEAD {
            return Ok(Fact::NONE);
        }
        self.parts_left -= 1;
        crate::stack::with_room(|| work(self))
    }

    /// For a test whose answer is known.
    fn known(&mut self, test: &Expr, holds: bool, view: View) -> Outcome<Fact> {
        let rules = self.rules;
        self.looking_into(|run| {
            Ok(match test {
                Expr::Probe(_, inner) => run.known(inner, holds, view)?,
                Expr::Not(inner) => run.known(inner, !holds, view)?,
                Expr::Worded(wording, inner) => {
                    let fact = run.known(inner, holds, view)?;
                    run.worded(wording, holds, fact, view)?
                }
                Expr::Call(id, arguments) => run.called(*id, arguments, holds, view)?,
                Expr::Combine(operator, left, right) => run.joined(*operator, [left, right], holds, view)?,
                Expr::If(_) | Expr::After { .. } | Expr::Across(_) | Expr::Recall(..) => {
                    run.through(test, view, &mut |run, inner, view| run.known(inner, holds, view))?
                }
                Expr::Throughout(body) => match run.exception(body, view)? {
                    Some(then) => Fact::Elsewhere(
                        Setting::Meanwhile,
                        run.known(body, false, view.scope.on(&then))?.into(),
                    ),
                    None if holds => run.all_along(body, view)?,
                    None => run.known(body, false, view)?,
                },
                Expr::Suppose { effects, test, rule } => run.hypothetically(*rule, |run| {
                    for world in run.supposed(effects, view)? {
                        let view = view.scope.on(&world.setup);
                        if run.truth(test, view)? == holds {
                            return Ok(Fact::Elsewhere(
                                Setting::Supposed,
                                run.known(test, holds, view)?.into(),
                            ));
                        }
                    }
                    Ok(Fact::NONE)
                })?,
                Expr::Quantified { quantifier, slot, domain, body } => {
                    run.cases(*quantifier, *slot, domain, body, holds, view)?
                }
                Expr::Property(owner, property) => {
                    let aspect = match *property {
                        Property::IsClass(class) => Aspect::IsClass(class, holds),
                        Property::Plays(test) => Aspect::Plays(test, holds),
                        _ => Aspect::EndsTurn(holds),
                    };
                    Fact::Move(run.chosen(owner, view)?.action.clone(), aspect)
                }
                Expr::Compare(_, left, right) => run.comparison(left, right, view)?,
                Expr::Same(left, right) => run.sameness(left, right, holds, view)?,
                Expr::Some(set) => run.presence(set, view)?,
                Expr::Within(inner, outer) => run.inclusion(inner, outer, holds, view)?,
                Expr::Fits(piece, description) => {
                    let piece = run.value(piece, view)?;
                    run.member_fact(description, &piece, view)?
                }
                Expr::Attacks(attackers, targets) => run.attack_fact(attackers, targets, view)?,
                Expr::ToMove(_) => Fact::Turn(view.setup.actor),
                Expr::Decided => Fact::Over(holds),
                Expr::Remembers(memory) => Fact::Remembered(*memory, holds),
                Expr::Holds(pile, card) => {
                    let card = CardId::new(run.number(card, view)? as usize);
                    // A card's own clauses ask whether it is in force, which its rule's sentence tells.
                    match holds && rules.cards[card].rule == view.scope.rule && pile.zone.is_none() {
                        true => Fact::NONE,
                        false => Fact::Holds { pile: run.pile(pile, view)?, card, holds },
                    }
                }
                _ => Fact::NONE,
            })
        })
    }

    /// Of the reasons for which a test has held throughout, the latest that says more than whose turn it was.
    fn all_along(&mut self, test: &Expr, view: View) -> Outcome<Fact> {
        let cycle = self.cycle();
        for then in [view.setup].into_iter().chain(cycle.iter().flat_map(|cycle| &cycle.since)) {
            let fact = self.known(test, true, view.scope.on(then))?;
            if !matches!(fact, Fact::Turn(_)) {
                return Ok(Fact::Elsewhere(Setting::Throughout, fact.into()));
            }
        }
        Ok(Fact::NONE)
    }

    /// Does `work` on what gives an expression its value: a branch, a definition's body, or another position.
    fn through(
        &mut self,
        expr: &Expr,
        view: View,
        work: &mut dyn FnMut(&mut Self, &Expr, View) -> Outcome<Fact>,
    ) -> Outcome<Fact> {
        let elsewhere = |setting, fact: Fact| Fact::Elsewhere(setting, fact.into());
        Ok(match expr {
            Expr::Probe(_, inner) => work(self, inner, view)?,
            Expr::If(parts) => {
                let holds = self.truth(&parts[0], view)?;
                let (branch, other) = if holds { (&parts[1], &parts[2]) } else { (&parts[2], &parts[1]) };
                let fact = work(self, branch, view)?;
                // Where both branches ask something, the one that was taken says enough.
                let is_idle = |it: &Expr| matches!(it, Expr::Truth(_) | Expr::Sorts(_) | Expr::Number(_));
                match is_idle(branch) || is_idle(other) {
                    true => Fact::All(vec![fact, self.known(&parts[0], holds, view)?]),
                    false => fact,
                }
            }
            Expr::Call(id, arguments) => {
                self.inside(*id, arguments, view, |run, body, view| work(run, body, view))?
            }
            Expr::After { chosen, body, rule } => {
                let chosen = self.chosen(chosen, view)?;
                let after = view.scope.on(&chosen.successor.setup);
                elsewhere(
                    Setting::After(chosen.action.clone()),
                    self.hypothetically(*rule, |run| work(run, body, after))?,
                )
            }
            Expr::Across(body) => {
                let there = view.setup.seen_from(BoardId::new(1));
                elsewhere(Setting::NextBoard, work(self, body, view.scope.on(&there))?)
            }
            Expr::Recall(memory, body) => {
                let then = view.setup.as_remembered(*memory);
                elsewhere(Setting::Earlier, work(self, body, view.scope.on(&then))?)
            }
            _ => Fact::NONE,
        })
    }

    /// Does `work` on a definition's body, with its arguments.
    fn inside<T>(
        &mut self,
        id: DefinitionId,
        arguments: &[Expr],
        view: View,
        work: impl FnOnce(&mut Self, &Expr, View) -> Outcome<T>,
    ) -> Outcome<T> {
        let definition = &self.rules.definitions[id];
        let arguments = arguments.iter().map(|it| self.value(it, view)).collect::<Outcome<Vec<_>>>()?;
        let mut scope = Scope::new(view.scope.mover, definition.rule);
        scope.arguments = &arguments;
        work(self, &definition.body, scope.on(view.setup))
    }

    fn called(&mut self, id: DefinitionId, arguments: &[Expr], holds: bool, view: View) -> Outcome<Fact> {
        let rules = self.rules;
        let because = self.inside(id, arguments, view, |run, body, view| {
            let fact = run.known(body, holds, view)?;
            run.worded(&rules.definitions[id].wording, holds, fact, view)
        })?;
        Ok(match rules.checks.first() {
            Some(Ruled { it: Expr::Call(check, _), .. }) if *check == id => {
                Fact::Check { player: self.player(&arguments[0], view)?, holds, because: because.into() }
            }
            _ => because,
        })
    }

    fn worded(&mut self, wording: &Wording, holds: bool, fact: Fact, view: View) -> Outcome<Fact> {
        Ok(match &wording[usize::from(holds)] {
            Some(words) => Fact::Worded(self.phrase(words, view)?, fact.into()),
            None => fact,
        })
    }

    fn joined(&mut self, operator: SetOperator, sides: [&Expr; 2], holds: bool, view: View) -> Outcome<Fact> {
        let first = self.truth(sides[0], view)?;
        if first == (operator == SetOperator::Or) {
            return self.known(sides[0], first, view);
        }
        let second = holds != (operator == SetOperator::Except);
        if holds == first {
            return Ok(Fact::All(vec![
                self.known(sides[0], first, view)?,
                self.known(sides[1], second, view)?,
            ]));
        }
        // Only the second side decides, but people ask about an attack that does not count.
        let decisive = self.known(sides[1], second, view)?;
        let conceded = if first { self.known(sides[0], first, view)? } else { Fact::NONE };
        Ok(if conceded.has_attack() { Fact::Despite([conceded, decisive].into()) } else { decisive })
    }

    fn cases(
        &mut self,
        quantifier: Quantifier,
        slot: Slot,
        domain: &Domain,
        body: &Expr,
        holds: bool,
        view: View,
    ) -> Outcome<Fact> {
        let members = self.members(domain, view)?;
        if let Domain::Moves { player, class, legal } = domain
            && (members.is_empty() || matches!(body, Expr::Truth(_)))
        {
            let player = self.player(player, view)?;
            return self.moves_fact(player, *class, *legal, &members, view);
        }
        let case = |run: &mut Self, member: &Value| {
            let about = match (domain, member) {
                (Domain::Lines(_), Value::Squares(line)) => Fact::Line(*line),
                (Domain::Pieces(set) | Domain::Squares(set), _) => run.member_fact(set, member, view)?,
                _ => Fact::NONE,
            };
            Ok(Fact::All(vec![about, run.known(body, holds, view.with(&mut None, slot, member))?]))
        };
        if holds == (quantifier == Quantifier::Any) {
            for member in &members {
                if self.truth(body, view.with(&mut None, slot, member))? == holds {
                    return case(self, member);
                }
            }
        }
        Ok(match (&members[..], domain) {
            ([], Domain::Pieces(set) | Domain::Squares(set)) => self.absence(set, view)?,
            ([first, others @ ..], _) if members.len() > MOST_CASES => {
                Fact::Likewise(case(self, first)?.into(), others.len())
            }
            _ => Fact::All(members.iter().map(|member| case(self, member)).collect::<Outcome<_>>()?),
        })
    }

    fn moves_fact(
        &mut self,
        player: PlayerId,
        class: Option<ClassId>,
        are_legal: bool,
        moves: &[Value],
        view: View,
    ) -> Outcome<Fact> {
        let action =
            |member: &Value| if let Value::Move(it) = member { Some(it.action.clone()) } else { None };
        let fact =
            Fact::Moves { player, class, are_legal, examples: moves.iter().filter_map(action).collect() };
        // A player who has no move at all will want to hear of a check.
        match self.rules.checks.get(player).filter(|_| moves.is_empty() && class.is_none() && are_legal) {
            Some(check) if self.truth(&check.it, view)? => {
                Ok(Fact::All(vec![self.known(&check.it, true, view)?, fact]))
            }
            _ => Ok(fact),
        }
    }

    fn sameness(&mut self, left: &Expr, right: &Expr, holds: bool, view: View) -> Outcome<Fact> {
        Ok(match (self.value(left, view)?, self.value(right, view)?) {
            (Value::Truth(one), Value::Truth(other)) => {
                Fact::All(vec![self.known(left, one, view)?, self.known(right, other, view)?])
            }
            (Value::Squares(one), Value::Squares(other)) => {
                let telling: SquareSet = if holds { one } else { one ^ other };
                let Some(square) = telling.squares().next() else { return self.absence(left, view) };
                let square = Value::Squares(SquareSet::single(square));
                let facts = [left, right].map(|side| self.member_fact(side, &square, view));
                Fact::All(facts.into_iter().collect::<Outcome<_>>()?)
            }
            (Value::Player(_), _) if matches!(left, Expr::Mover) || matches!(right, Expr::Mover) => {
                Fact::Turn(view.scope.mover)
            }
            (one, other) => match one.thing(Type::Kind).zip(other.thing(Type::Kind)) {
                Some((one, other)) if !holds => Fact::Differs(one, other),
                _ => Fact::NONE,
            },
        })
    }

    /// The view in which a clause about `move` is asked.
    fn about_move<T>(chosen: &Rc<Candidate>, view: View, work: impl FnOnce(View) -> T) -> T {
        work(view.with(&mut None, crate::rules::MOVE, &Value::Move(Rc::clone(chosen))))
    }
}
