//! Compiles effects and triggers.

use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{Among, Blame, ByLayer, Change, Cond, Num, Op, Register};
use crate::engine::{Pick, compiled::Purpose};
use crate::rules::{Choices, Domain, Effect, Expr, Part, Ruled, Slot, Trigger};

/// So many named answers each get a copy of the effects, in which the tests of the answer are settled.
const MOST_LISTED: i32 = 4;

impl Compiler<'_> {
    /// All the triggers that are due, as one routine.
    pub(super) fn triggers(
        &mut self,
        mut scope: Scope,
        is_due: impl Fn(&Trigger) -> bool,
    ) -> Attempt<Vec<Op>> {
        self.routine(|this| {
            let mut ops = Vec::new();
            for Ruled { rule, it: trigger } in
                this.rules.triggers.iter().filter(|trigger| is_due(&trigger.it))
            {
                scope.rule = *rule;
                ops.extend(this.branch(&trigger.condition, &trigger.effects, &[], &scope)?);
            }
            Ok(ops)
        })
    }

    fn branch(
        &mut self,
        condition: &Expr,
        then: &[Effect],
        otherwise: &[Effect],
        scope: &Scope,
    ) -> Attempt<Vec<Op>> {
        Ok(match self.cond(condition, scope)? {
            Cond::Constant(truth) => self.effects(if truth { then } else { otherwise }, scope)?,
            condition => match (self.effects(then, scope)?, self.effects(otherwise, scope)?) {
                (then, otherwise) if then.is_empty() && otherwise.is_empty() => Vec::new(),
                (then, otherwise) => vec![Op::If(condition, then, otherwise)],
            },
        })
    }

    pub(super) fn effects(&mut self, effects: &[Effect], scope: &Scope) -> Attempt<Vec<Op>> {
        let mut ops = Vec::new();
        for (index, effect) in effects.iter().enumerate() {
            if let (Effect::Probe(site), Purpose::Search) = (effect, self.purpose) {
                ops.push(Op::Probe(self.effect_probe(*site, &effects[index + 1], scope)?));
            }
            ops.extend(self.descend(scope.rule, |this| this.effect(effect, scope))?);
        }
        Ok(ops)
    }

    fn places(&mut self, pieces: &Expr, scope: &Scope) -> Attempt<ByLayer> {
        let pieces = self.pieces(pieces, scope)?;
        Ok(self.by_layer(&pieces))
    }

    /// Effects that find a card or a number in a register.
    fn with_number(&mut self, slot: Slot, effects: &[Effect], scope: &Scope) -> Attempt<(Register, Vec<Op>)> {
        let register = self.register();
        Ok((register, self.effects(effects, &scope.with(slot, Value::Num(Num::Register(register))))?))
    }

    /// Choices inside choices would multiply, and a search wants its probes on the tests of the answer.
    fn may_repeat(&self, effects: &[Effect]) -> bool {
        let is_choice = |part: Part| matches!(part, Part::Effect(Effect::Choose { .. }));
        self.purpose != Purpose::Search
            && !effects.iter().any(|effect| Part::Effect(effect).contains(is_choice))
    }

    fn listed(
        &mut self,
        answers: impl Iterator<Item = (Pick, Value)>,
        slot: Slot,
        effects: &[Effect],
        scope: &Scope,
    ) -> Attempt<Among> {
        let bodies =
            answers.map(|(pick, value)| Ok((pick, self.effects(effects, &scope.with(slot, value))?)));
        bodies.collect::<Attempt<_>>().map(Among::Listed)
    }

    fn among(&mut self, choices: &Choices, slot: Slot, effects: &[Effect], scope: &Scope) -> Attempt<Among> {
        Ok(match choices {
            Choices::Kinds(kinds) => self.listed(
                kinds.iter().map(|&kind| (Pick::Kind(kind), Value::Kind(kind))),
                slot,
                effects,
                scope,
            )?,
            &Choices::Numbers { least, most, are_named: true }
                if most - least < MOST_LISTED && self.may_repeat(effects) =>
            {
                let answers =
                    (least..=most).map(|answer| (Pick::Answer(answer), Value::Num(Num::Constant(answer))));
                self.listed(answers, slot, effects, scope)?
            }
            Choices::Squares(over) | Choices::Pieces(over) => {
                Among::Board(
                    self.each(over, slot, scope, |this, scope| this.effects(effects, scope).map(Some))?,
                )
            }
            Choices::Cards(pile) => {
                let (register, body) = self.with_number(slot, effects, scope)?;
                Among::Cards(self.cards(pile, scope)?, register, body)
            }
            &Choices::Numbers { least, most, are_named } => {
                let (register, body) = self.with_number(slot, effects, scope)?;
                Among::Numbers(least..=most, are_named, register, body)
            }
        })
    }

    /// Takes out of a choice an `only if` that comes first and does not depend on the answer, so that it is asked once.
    fn precondition(&self, among: &mut Among) -> Option<Op> {
        let body = match among {
            Among::Board(each) if each.bodies.len() == 1 => each.bodies.first_mut()?.as_mut()?,
            Among::Cards(.., body) | Among::Numbers(.., body) => body,
            _ => return None,
        };
        let Op::Only(condition) = body.first()? else { return None };
        let reading = self.reading(condition);
        (!reading.is_open && !reading.is_opaque).then(|| body.remove(0))
    }

    fn effect(&mut self, effect: &Effect, scope: &Scope) -> Attempt<Vec<Op>> {
        let cause = self.causes.iter().position(|&rule| rule == scope.rule).map_or(0, |index| index + 1);
        let change = |change, places| Op::Change(change, places, Blame { rule: scope.rule, cause });
        let switch = |on, plane, set| if on { Op::Put(plane, set) } else { Op::Clear(plane, set) };
        let op = match effect {
            Effect::If { condition, then, otherwise } => {
                return self.branch(condition, then, otherwise, scope);
            }
            Effect::For { slot, domain: Domain::Squares(over) | Domain::Pieces(over), effects } => {
                Op::Each(self.each(over, *slot, scope, |this, scope| {
                    Ok(Some(this.effects(effects, scope)?).filter(|ops| !ops.is_empty()))
                })?)
            }
            Effect::For { slot, domain: Domain::Cards(pile), effects } => {
                let (register, body) = self.with_number(*slot, effects, scope)?;
                Op::EachCard { cards: self.cards(pile, scope)?, register, body, rule: scope.rule }
            }
            Effect::For { slot, domain, effects } => {
                let mut bindings = Vec::new();
                let members = self
                    .members(domain, scope, &mut bindings)?
                    .expect("the checker lets no effect go through moves");
                let mut ops = if bindings.is_empty() { Vec::new() } else { vec![Op::Let(bindings)] };
                for member in members {
                    ops.extend(self.effects(effects, &scope.with(*slot, member))?);
                }
                return Ok(ops);
            }
            Effect::Choose { chooser, slot, among, effects } => {
                let chooser = chooser.as_ref().map(|chooser| self.seat(chooser, scope)).transpose()?;
                let mut among = self.among(among, *slot, effects, scope)?;
                // Chance would roll for an answer that a player is simply not offered.
                if let (Some(_), Among::Listed(bodies)) = (chooser, &mut among) {
                    bodies.retain(|(_, body)| body.first() != Some(&Op::Only(Cond::Constant(false))));
                }
                let precondition = self.precondition(&mut among);
                return Ok(precondition
                    .into_iter()
                    .chain([Op::Choose { chooser, among, rule: scope.rule }])
                    .collect());
            }
            Effect::Only(condition) => match self.cond(condition, scope)? {
                Cond::Constant(true) => return Ok(Vec::new()),
                condition => Op::Only(condition),
            },
            Effect::Send { .. }
            | Effect::Deal { .. }
            | Effect::Shuffle(_)
            | Effect::Enact(..)
            | Effect::Repeal(_)
            | Effect::CountDown
            | Effect::Memory(..) => Op::Card(self.card_op(effect, scope)?),
            Effect::Move(event, pieces, squares) => {
                change(Change::Move(*event, self.set(squares, scope)?), self.places(pieces, scope)?)
            }
            Effect::Take(event, pieces) => change(Change::Take(*event), self.places(pieces, scope)?),
            Effect::Place { kind, owner, squares } => {
                let sort = self.rules.sort(self.kind(kind, scope)?, self.seat(owner, scope)?);
                change(Change::Place(sort), vec![(self.rules.layer_of(sort), self.set(squares, scope)?)])
            }
            Effect::Swap(first, second) => {
                change(Change::Swap(self.places(second, scope)?), self.places(first, scope)?)
            }
            Effect::Become { pieces, kind, owner } => {
                let owner = owner.as_ref().map(|owner| self.seat(owner, scope)).transpose()?;
                change(
                    Change::Become { kind: self.kind(kind, scope)?, owner, mover: scope.mover },
                    self.places(pieces, scope)?,
                )
            }
            Effect::Tag { tag, pieces, on } => {
                let pieces = self.pieces(pieces, scope)?;
                switch(*on, self.layout.tags[*tag], self.on_layer(&pieces, self.rules.tags[*tag].layer))
            }
            Effect::Mark { mark, squares, on } => {
                switch(*on, self.layout.marks.start + mark.index(), self.set(squares, scope)?)
            }
            Effect::Set(counter, value) => {
                Op::Store(self.counter_plane(counter, scope)?, self.num(value, scope)?)
            }
            Effect::SetPocket { kind, owner, count } => {
                let sort = self.rules.sort(self.kind(kind, scope)?, self.seat(owner, scope)?);
                Op::SetPocket(sort, self.num(count, scope)?, scope.rule)
            }
            Effect::Across(effects) => Op::Across(self.effects(effects, scope)?, scope.rule),
            Effect::Probe(_) => return Ok(Vec::new()),
            Effect::ResetClock => Op::ResetClock,
            Effect::ContinueTurn => Op::ContinueTurn,
            Effect::NextPlayer(player) => Op::NextPlayer(self.seat(player, scope)?),
        };
        Ok(vec![op])
    }
}
