//! Finds the *special* moves: those whose effects may ask for a choice, cancel the move, or disturb what is watched.
//!
//! It goes through the effects and the triggers that they set off, and sifts the conditions on the way. Until the
//! first such effect, all that is watched is as the move's own step left it.

use std::collections::HashSet;

use super::sieve::{Context, Sieve};
use super::{Compiler, reading::Watch, suspects::Suspects};
use crate::engine::compiled::code::{ByLayer, CardOp, Change, Cond, Op, Operand, Register, Set};
use crate::engine::compiled::judging::SecondPiece;
use crate::engine::compiled::plan::{FamilyPlan, PlayerPlan, reaction_index};
use crate::rules::{DESTINATION, Event, LayerId, ORIGIN, PlayerId, RuleId, SetOperator, Sort};

/// What makes a move special.
#[derive(Clone, Copy)]
pub enum Concern<'a> {
    /// Only a player's choice.
    Choices,
    Anything(&'a Watch),
}

#[derive(Clone, Copy)]
pub struct Scan<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub functions: &'a [(RuleId, Operand)],
    pub mover: PlayerId,
    pub plan: &'a PlayerPlan,
    pub family: &'a FamilyPlan,
    pub concern: Concern<'a>,
}

struct Progress<'a> {
    sieve: Sieve<'a>,
    found: Suspects,
    /// The layer whose pieces may be taken from the move's origin to its destination, and the causes of the
    /// effects that do so.
    passengers: Option<LayerId>,
    carriers: Vec<usize>,
    /// The registers that are known to hold the origin.
    at_origin: Vec<Register>,
}

impl<'a> Scan<'a> {
    fn reaction(&self, event: Event, cause: usize, sort: Sort) -> &'a [Op] {
        let Compiler { causes, rules, .. } = self.compiler;
        &self.plan.reactions[reaction_index(event, cause, sort, causes.len() + 1, rules.sort_count())]
    }

    fn watches(&self, layer: LayerId) -> bool {
        matches!(self.concern, Concern::Anything(watch) if watch.has_any(self.compiler.layout.layers[layer].all()))
    }

    pub fn closing_is_special(&self) -> bool {
        self.plan.closing.iter().any(|(_, ops)| self.can_be_special(ops))
    }

    /// If the family's one effect is to move another piece of its layer.
    pub fn second_piece(&self) -> Option<SecondPiece> {
        let (compiler, rules, sets) = (self.compiler, self.compiler.rules, self.compiler.sets);
        let [Op::Change(Change::Move(Event::Moved, _), places, blame)] = &self.family.effects[..] else {
            return None;
        };
        let [(layer, Set::And(ref parts))] = places[..] else { return None };
        // What is true of a piece itself was true of it before the move too.
        let is_of_piece = |part: &&Set| {
            matches!(part, Set::Plane(_) | Set::Both(..))
                && part.reads_only(&compiler.layout.layers[layer].all())
        };
        let own = rules.layer_sorts(layer) & rules.owner_sorts(self.mover);
        let risky = own
            & rules.sorts_where(|sort| self.can_be_special(self.reaction(Event::Moved, blame.cause, sort)));
        let harmless =
            sets.combine(SetOperator::Except, compiler.standing(layer, own), compiler.standing(layer, risky));
        (rules.layer_of(self.family.sort?) == layer).then(|| SecondPiece {
            loose: compiler.filter(&sets.and(parts.iter().filter(is_of_piece).cloned())),
            harmless: compiler.filter(&harmless),
        })
    }

    /// The pins may answer for a second piece, and for a piece of the layer `passengers` that is taken along. Also
    /// tells whether one is.
    pub fn special_moves(&self, has_second_piece: bool, passengers: Option<LayerId>) -> (Suspects, bool) {
        let (compiler, family, sets) = (self.compiler, self.family, self.compiler.sets);
        let Some(sort) = family.sort else {
            let is_special = self.can_be_special(&family.effects) || self.closing_is_special();
            return (sets.provided(Cond::Constant(is_special), true), false);
        };
        let (rules, layer, everywhere) = (compiler.rules, compiler.rules.layer_of(sort), sets.every_move());
        let captures = rules.families[family.id].captures();
        let prey = if captures { rules.prey_sorts(sort, self.mover) } else { 0 };
        let mourned =
            prey & rules.sorts_where(|victim| self.can_be_special(self.reaction(Event::Captured, 0, victim)));
        if family.has_incidents
            || rules.tower_height(layer).is_some()
            || family.captures_on_the_way && (mourned != 0 || self.watches(layer))
        {
            return (everywhere, false);
        }
        // No layer that is watched has changed, so nor have the sorts of its pieces.
        let mut steady = Watch::default();
        if let Concern::Anything(watch) = self.concern
            && !has_second_piece
            && passengers.is_none()
        {
            let layers = rules.layers.indices().filter(|&layer| self.watches(layer));
            steady.planes.extend(layers.flat_map(|layer| compiler.layout.layers[layer].pieces()));
            steady.add(watch);
        }
        let context = Context::Effect(&steady);
        let mut progress = Progress {
            sieve: Sieve::new(compiler, self.functions, family, context),
            found: sets.between(sets.everywhere(), compiler.standing(layer, mourned)),
            passengers,
            carriers: Vec::new(),
            at_origin: vec![ORIGIN],
        };
        let event = if family.pocket.is_some() { Event::Placed } else { Event::Moved };
        self.follow(if has_second_piece { &[] } else { &family.effects }, &everywhere, &mut progress);
        self.follow(self.reaction(event, 0, sort), &everywhere, &mut progress);
        let carriers = std::mem::take(&mut progress.carriers);
        if progress.passengers.take().is_some() && carriers.is_empty() {
            return self.special_moves(has_second_piece, None);
        }
        for rider in rules.kinds.indices().map(|kind| rules.sort(kind, self.mover)) {
            let when =
                sets.between(compiler.standing(rules.layer_of(rider), 1 << rider.index()), sets.everywhere());
            for &cause in carriers.iter().filter(|_| passengers == Some(rules.layer_of(rider))) {
                self.follow(self.reaction(Event::Moved, cause, rider), &when, &mut progress);
            }
        }
        self.plan.closing.iter().for_each(|(_, ops)| self.follow(ops, &everywhere, &mut progress));
        (progress.found, !carriers.is_empty())
    }

    /// `ops` run with the move's own squares in their registers, and only for the moves of `when`.
    fn follow(&self, ops: &'a [Op], when: &Suspects, progress: &mut Progress) {
        let sets = self.compiler.sets;
        let narrowed = |progress: &mut Progress, condition: &Cond, truth| {
            sets.both(when.clone(), progress.sieve.moves_for_which(condition, truth))
        };
        for op in ops {
            if when.is_none() || sets.is_every_move(&progress.found) {
                return;
            }
            let special = match op {
                _ if !self.can_be_special(std::slice::from_ref(op)) => continue,
                Op::If(condition, then, otherwise) => {
                    for (ops, truth) in
                        [(then, true), (otherwise, false)].into_iter().filter(|it| !it.0.is_empty())
                    {
                        self.follow(ops, &narrowed(progress, condition, truth), progress);
                    }
                    continue;
                }
                Op::Each(each) => {
                    let members = Cond::Any(sets.or(each.sets.iter().map(|(_, set)| set.clone())));
                    let when = narrowed(progress, &members, true);
                    if each.sets.iter().all(|(_, set)| progress.is_at_origin(set)) {
                        progress.at_origin.push(each.register);
                    }
                    each.bodies.iter().flatten().for_each(|body| self.follow(body, &when, progress));
                    progress.at_origin.retain(|&register| register != each.register);
                    continue;
                }
                Op::Change(Change::Move(Event::Moved, Set::Square(DESTINATION)), places, blame)
                    if progress.is_taken_along(places) =>
                {
                    progress.carriers.push(blame.cause);
                    continue;
                }
                Op::Only(condition) => narrowed(progress, condition, false),
                _ => when.clone(),
            };
            progress.found = sets.either(std::mem::take(&mut progress.found), special);
        }
    }

    /// Whether these effects, or any triggers that they may set off, can make a move special.
    fn can_be_special(&self, ops: &'a [Op]) -> bool {
        let (rules, layout) = (self.compiler.rules, &self.compiler.layout);
        let watch = if let Concern::Anything(watch) = self.concern { Some(watch) } else { None };
        let is_watched = |plane: &_| watch.is_some_and(|watch| watch.planes.contains(plane));
        let (mut waiting, mut seen) = (vec![ops], HashSet::new());
        while let Some(ops) = waiting.pop() {
            for op in ops {
                match op {
                    _ if !self.compiler.may_analyse(1) => return true,
                    Op::Card(CardOp::Send(..) | CardOp::Deal(..) | CardOp::Shuffle(_)) => {}
                    Op::Choose { chooser: Some(_), .. } => return true,
                    Op::Choose { .. } | Op::Only(_) | Op::Card(_) if watch.is_some() => return true,
                    Op::Put(plane, _) | Op::Clear(plane, _) | Op::Store(plane, _) if is_watched(plane) => {
                        return true;
                    }
                    Op::SetPocket(sort, ..)
                        if layout.pockets[*sort].is_some_and(|(plane, _)| is_watched(&plane)) =>
                    {
                        return true;
                    }
                    Op::Card(CardOp::Enact(..) | CardOp::Repeal(_) | CardOp::CountDown)
                        if seen.insert(None) =>
                    {
                        waiting.extend(self.plan.lapses.iter().map(Vec::as_slice))
                    }
                    Op::Change(change, places, blame) => {
                        let event = change.event();
                        for &(layer, _) in places {
                            if self.watches(layer)
                                || event == Event::Captured && watch.is_some_and(|it| it.captures)
                            {
                                return true;
                            }
                            let may_be = |sort| match *change {
                                Change::Become { kind, .. } => rules.kind_of(sort) == kind,
                                Change::Place(placed) => sort == placed,
                                _ => layout.sorts[sort].layer == layer,
                            };
                            let is_new = |&sort: &Sort| {
                                may_be(sort) && seen.insert(Some((event as usize, blame.cause, sort)))
                            };
                            waiting.extend(
                                rules
                                    .sorts()
                                    .filter(is_new)
                                    .map(|sort| self.reaction(event, blame.cause, sort)),
                            );
                        }
                    }
                    _ => waiting.extend(op.bodies()),
                }
            }
        }
        false
    }
}

impl Progress<'_> {
    fn is_at_origin(&self, set: &Set) -> bool {
        match set {
            Set::Square(register) => self.at_origin.contains(register),
            Set::And(parts) => parts.iter().any(|part| self.is_at_origin(part)),
            _ => false,
        }
    }

    fn is_taken_along(&self, places: &ByLayer) -> bool {
        places.iter().all(|(layer, set)| self.passengers == Some(*layer) && self.is_at_origin(set))
    }
}
