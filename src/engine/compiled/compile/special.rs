//! Finds the moves whose effects may ask for a choice, or may change the royal layer.
//!
//! It goes through the effects and the triggers that they set off, keeping the conditions that
//! speak only of the move's two squares. Those are read in the position before the move, which is
//! sound: until the first such effect, the royal layer is as the move itself left it.

use std::collections::HashSet;

use super::Compiler;
use crate::engine::compiled::code::{ByLayer, CardOp, Change, Cond, Op, Register, Set};
use crate::engine::compiled::plan::{
    Generator, Node, PlayerPlan, SecondPiece, SpecialMoves, Stage, reaction_index,
};
use crate::rules::{DESTINATION, Event, FamilyId, ORIGIN, PlayerId, SetOperator, Sort};

struct Scan<'a> {
    compiler: &'a Compiler<'a>,
    plan: &'a PlayerPlan,
    /// The planes that cannot have changed before the first special effect.
    steady: std::ops::Range<usize>,
    found: Vec<SpecialMoves>,
    /// Where pieces that are taken along are looked for: the causes of the effects that take a piece of the royal layer
    /// from the move's origin to its destination.
    takes_along: Option<Vec<usize>>,
    /// The registers that are known to hold the origin.
    at_origin: Vec<Register>,
}

impl Compiler<'_> {
    pub(super) fn second_piece(
        &self,
        mover: PlayerId,
        plan: &PlayerPlan,
        family: FamilyId,
    ) -> Option<SecondPiece> {
        let (rules, layer) = (self.rules, plan.safety.as_ref()?.layer);
        let [Op::Change(Change::Move(Event::Moved, _), places, blame)] = &plan.families[family].effects[..]
        else {
            return None;
        };
        let [(moved, Set::And(parts))] = &places[..] else { return None };
        // What is true of a piece itself was true of it before the move too.
        let planes = self.layout.layers[layer].occupied..self.layout.layers[layer].tags.end;
        let is_of_piece =
            |part: &&Set| matches!(part, Set::Plane(_) | Set::Both(..)) && part.reads_only(&planes);
        let scan = Scan {
            compiler: self,
            plan,
            steady: 0..0,
            found: Vec::new(),
            takes_along: None,
            at_origin: Vec::new(),
        };
        let is_harmless =
            |sort| !scan.can_be_special(&plan.reactions[scan.reaction(Event::Moved, blame.cause, sort)]);
        let risky = rules.layer_sorts(layer) & rules.owner_sorts(mover) & !rules.sorts_where(is_harmless);
        let harmless = self.sets.combine(
            SetOperator::Except,
            self.standing(layer, rules.owner_sorts(mover)),
            self.standing(layer, risky),
        );
        let is_on_layer = plan.families[family].sort.is_some_and(|sort| rules.layer_of(sort) == layer);
        (is_on_layer && *moved == layer).then(|| SecondPiece {
            loose: self.filter(&self.sets.and(parts.iter().filter(is_of_piece).cloned())),
            harmless: self.filter(&harmless),
        })
    }

    /// Also tells whether the family takes a piece along.
    pub(super) fn special_moves(
        &self,
        mover: PlayerId,
        plan: &PlayerPlan,
        family: FamilyId,
    ) -> (Vec<SpecialMoves>, bool) {
        let (rules, family) = (self.rules, &plan.families[family]);
        let always = SpecialMoves { origins: self.sets.everywhere(), destinations: self.sets.everywhere() };
        let royal = plan.safety.as_ref().map(|safety| safety.layer);
        // A drop of the royal kind brings a second piece that must not be attacked.
        let is_new_ward =
            |sort| family.pocket.is_some() && plan.safety.as_ref().is_some_and(|safety| safety.sort == sort);
        let Some(sort) = family.sort.filter(|&sort| !is_new_ward(sort) && self.may_analyse(1)) else {
            return (vec![always], false);
        };
        let layer = rules.layer_of(sort);
        let is_walked =
            matches!(family.generator, Generator::Walk(_) | Generator::Hops(_) | Generator::Either(..));
        if royal == Some(layer) && is_walked || family.has_incidents || rules.tower_height(layer).is_some() {
            return (vec![always], false);
        }
        let scanned = |steady, takes_along| {
            let mut scan = Scan {
                compiler: self,
                plan,
                steady,
                found: Vec::new(),
                takes_along,
                at_origin: vec![ORIGIN],
            };
            scan.ops(if family.second_piece.is_some() { &[] } else { &family.effects }, &always);
            let event = if family.pocket.is_some() { Event::Placed } else { Event::Moved };
            scan.ops(&plan.reactions[scan.reaction(event, 0, sort)], &always);
            scan
        };
        let other = royal.filter(|&royal| royal != layer);
        // A piece that is taken along changes the royal layer, so where there is one, no plane is steady.
        let mut scan = scanned(0..0, other.filter(|_| family.pocket.is_none()).map(|_| Vec::new()));
        let causes = scan.takes_along.take().unwrap_or_default();
        match other {
            Some(other) if causes.is_empty() => scan = scanned(self.layout.layers[other].pieces(), None),
            Some(other) => {
                let own = rules.kinds.indices().map(|kind| rules.sort(kind, mover));
                for passenger in own.filter(|&sort| rules.layer_of(sort) == other) {
                    let when = SpecialMoves {
                        origins: self.standing(other, 1 << passenger.index()),
                        ..always.clone()
                    };
                    for &cause in &causes {
                        scan.ops(&plan.reactions[scan.reaction(Event::Moved, cause, passenger)], &when);
                    }
                }
            }
            None => {}
        }

        let captures = family.graph.iter().any(|node| matches!(node, Node::Stage(Stage::Capture, _)));
        let victims = rules
            .sorts()
            .filter(|&victim| captures && rules.prey_sorts(sort, mover) >> victim.index() & 1 == 1);
        let aftermath = victims.map(|victim| &plan.reactions[scan.reaction(Event::Captured, 0, victim)]);
        if aftermath.chain(plan.closing.iter().map(|(_, ops)| ops)).any(|ops| scan.can_be_special(ops))
            || scan.found.contains(&always)
        {
            return (vec![always], false);
        }
        (scan.found, !causes.is_empty())
    }
}

impl<'a> Scan<'a> {
    fn reaction(&self, event: Event, cause: usize, sort: Sort) -> usize {
        reaction_index(event, cause, sort, self.compiler.causes.len() + 1, self.compiler.rules.sort_count())
    }

    /// `ops` run with the move's own squares in their registers, and only when `when` matches.
    fn ops(&mut self, ops: &'a [Op], when: &SpecialMoves) {
        for op in ops {
            match op {
                Op::If(condition, then, otherwise) => {
                    self.ops(then, &self.narrowed(when, condition, true));
                    self.ops(otherwise, &self.narrowed(when, condition, false));
                }
                Op::Each(each) => {
                    let only = if let [(_, set)] = &each.sets[..] {
                        Cond::Any(set.clone())
                    } else {
                        Cond::Constant(true)
                    };
                    let when = self.narrowed(when, &only, true);
                    if each.sets.iter().all(|(_, set)| self.is_at_origin(set)) {
                        self.at_origin.push(each.register);
                    }
                    each.bodies.iter().flatten().for_each(|body| self.ops(body, &when));
                    self.at_origin.retain(|&register| register != each.register);
                }
                Op::Change(Change::Move(Event::Moved, Set::Square(DESTINATION)), places, blame)
                    if self.is_taken_along(places) =>
                {
                    self.takes_along.iter_mut().for_each(|causes| causes.push(blame.cause));
                }
                _ if self.can_be_special(std::slice::from_ref(op)) && !self.found.contains(when) => {
                    self.found.push(when.clone())
                }
                _ => {}
            }
        }
    }

    fn is_at_origin(&self, set: &Set) -> bool {
        match set {
            Set::Square(register) => self.at_origin.contains(register),
            Set::And(parts) => parts.iter().any(|part| self.is_at_origin(part)),
            _ => false,
        }
    }

    fn is_taken_along(&self, places: &ByLayer) -> bool {
        let royal = self.plan.safety.as_ref().map(|safety| safety.layer);
        self.takes_along.is_some()
            && places.iter().all(|(layer, set)| royal == Some(*layer) && self.is_at_origin(set))
    }

    /// Adds to `when` what can be learnt from `condition` having the value `holds`.
    fn narrowed(&self, when: &SpecialMoves, condition: &Cond, holds: bool) -> SpecialMoves {
        let sets = self.compiler.sets;
        let parts = match condition {
            Cond::Not(inner) => return self.narrowed(when, inner, !holds),
            Cond::And(parts) | Cond::Or(parts) if holds == matches!(condition, Cond::And(_)) => {
                return parts.iter().fold(when.clone(), |when, part| self.narrowed(&when, part, holds));
            }
            Cond::Any(Set::And(parts)) => parts,
            _ => return when.clone(),
        };
        let mut when = when.clone();
        for (register, squares) in [(ORIGIN, &mut when.origins), (DESTINATION, &mut when.destinations)] {
            let known: Vec<_> = parts.iter().filter(|part| part.reads_only(&self.steady)).cloned().collect();
            if parts.contains(&Set::Square(register)) && (holds || known.len() + 1 == parts.len()) {
                *squares = sets.combine(
                    if holds { SetOperator::And } else { SetOperator::Except },
                    squares.clone(),
                    sets.and(known),
                );
            }
        }
        when
    }

    /// Whether these effects, or any triggers that they may set off, can make a move special.
    fn can_be_special(&self, ops: &'a [Op]) -> bool {
        let rules = self.compiler.rules;
        let (mut waiting, mut seen): (Vec<_>, _) = (ops.iter().collect(), HashSet::new());
        while let Some(op) = waiting.pop() {
            match op {
                _ if !self.compiler.may_analyse(1) => return true,
                Op::Card(CardOp::Send(..) | CardOp::Deal(..) | CardOp::Shuffle(_)) => {}
                Op::Choose { .. } | Op::Only(_) | Op::Card(_) => return true,
                Op::If(_, then, otherwise) => waiting.extend(then.iter().chain(otherwise)),
                Op::Across(ops, _) | Op::EachCard { body: ops, .. } => waiting.extend(ops),
                Op::Each(each) => waiting.extend(each.bodies.iter().flatten().flatten()),
                Op::Change(change, places, blame) => {
                    let event = match change {
                        Change::Move(event, _) | Change::Take(event) => *event,
                        Change::Place(_) => Event::Placed,
                        Change::Swap(_) => Event::Swapped,
                        Change::Become { .. } => Event::Changed,
                    };
                    for &(layer, _) in places {
                        if self.plan.safety.as_ref().is_some_and(|safety| safety.layer == layer) {
                            return true;
                        }
                        let sorts = rules.sorts().filter(|&sort| rules.layer_of(sort) == layer);
                        let reactions = sorts
                            .map(|sort| self.reaction(event, blame.cause, sort))
                            .filter(|&index| seen.insert(index));
                        waiting.extend(reactions.flat_map(|index| &self.plan.reactions[index]));
                    }
                }
                _ => {}
            }
        }
        false
    }
}
