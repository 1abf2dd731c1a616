//! Effects and triggers as circuits. Each case follows the plain evaluator's.

use std::rc::Rc;

use super::encoder::{Nature, Scope, Value};
use super::sets::{Description, Members, Piece, Squares};
use super::world::{Local, PieceEvent, World};
use super::{Obstacle, circuit::Bit, number::Number, quantifier::Member, state::State};
use crate::rules::{
    BoardId, Effect, Event, Expr, LayerId, Occasion, RuleId, Ruled, SetOperator, Sorts, Trigger,
};

/// Triggers that set each other off are followed so far, and for so many events. The solver then has to
/// show that they have come to rest.
const MOST_GENERATIONS: usize = 6;
const MOST_EVENTS: usize = 1500;

impl<'r> World<'_, 'r> {
    pub fn effects(&mut self, effects: &'r [Effect], guard: Bit, scope: &Scope<'r>) {
        for effect in effects {
            if guard.is_possible() && self.exists.is_possible() && self.encoder.afford(4) {
                crate::stack::with_room(|| self.effect(effect, guard, &scope.on(&self.state)));
            }
        }
    }

    /// Runs the triggers that are due, one after another.
    pub fn trigger(&mut self, is_due: impl Fn(&Trigger) -> bool, guard: Bit, scope: &Scope<'r>) {
        let due = self.rules.triggers.iter().filter(|trigger| guard.is_possible() && is_due(&trigger.it));
        for Ruled { rule, it: trigger } in due {
            let scope = &Scope { rule: *rule, ..scope.on(&self.state) };
            let guard = self.circuit.and(guard, self.encoder.truth(&trigger.condition, scope));
            if self.generation <= MOST_GENERATIONS && self.answered <= MOST_EVENTS {
                self.effects(&trigger.effects, guard, scope);
            } else {
                self.doubt(guard, Obstacle::declined(scope, "triggers that go on setting each other off"));
            }
        }
    }

    /// Answers each event in turn, until no new ones come.
    pub fn settle(&mut self, scope: &Scope<'r>) {
        let outer = (self.generation, self.square);
        while let Some(PieceEvent { event, piece, origin, cause, bore, generation }) =
            self.local.events.pop_front()
        {
            let scope = Scope { cause, bore, ..scope.fresh(scope.mover, RuleId::FIRST) }.about(
                &origin,
                &piece.it.square,
                &piece.it.sort,
            );
            (self.generation, self.square) = (generation, piece.square);
            self.answered += 1;
            self.trigger(|trigger| event.is(trigger.occasion), piece.is_there, &scope);
        }
        (self.generation, self.square) = outer;
    }

    pub fn announce(&mut self, occasion: Occasion, guard: Bit, scope: &Scope<'r>) {
        self.trigger(|trigger| trigger.occasion == occasion, guard, &scope.fresh(scope.mover, RuleId::FIRST));
        self.settle(scope);
    }

    fn effect(&mut self, effect: &'r Effect, guard: Bit, scope: &Scope<'r>) {
        let (encoder, circuit, rules, square) = (self.encoder, self.circuit, self.rules, self.square);
        let operator = |on: &bool| if *on { SetOperator::Or } else { SetOperator::Except };
        match effect {
            Effect::If { condition, then, otherwise } => {
                let condition = encoder.truth(condition, scope);
                self.effects(then, circuit.and(guard, condition), scope);
                self.effects(otherwise, circuit.and(guard, !condition), scope);
            }
            Effect::For { slot, domain, effects } => {
                for Member { is_there, it, .. } in encoder.members(domain, scope) {
                    self.effects(effects, circuit.and(guard, is_there), &scope.clone().with(*slot, it));
                }
            }
            Effect::Choose { chooser, slot, among, effects } => {
                let value: Value = self.choose(among, chooser.is_some(), guard, scope);
                self.effects(effects, guard, &scope.clone().with(*slot, value));
            }
            Effect::Only(condition) => self.require(circuit.implies(guard, encoder.truth(condition, scope))),
            Effect::Across(effects) => {
                let here = std::mem::replace(&mut self.local, Local::new(rules));
                self.state = self.state.seen_from(BoardId::new(1));
                self.effects(effects, guard, scope);
                self.settle(scope);
                (self.state, self.local) = (self.state.seen_from(rules.boards.last_idx()), here);
            }
            Effect::Move(event, pieces, squares) => self.relocate(*event, pieces, squares, guard, scope),
            Effect::Take(event, pieces) => {
                for (layer, piece) in self.all_pieces(&encoder.description(pieces, scope), guard, scope) {
                    self.take(*event, layer, piece, Some(scope.rule));
                }
            }
            Effect::Place { kind, owner, squares } => {
                let sort = encoder.sort(rules, &encoder.kind(kind, scope), &encoder.player(owner, scope));
                for Member { is_there, it: place, square } in
                    encoder.squares_among(&encoder.squares(squares, scope), scope)
                {
                    for (layer, is_layer) in sort.map(circuit, |sort| rules.layer_of(sort)).iter() {
                        let is_there = circuit.all([guard, is_there, is_layer]);
                        let own = sort.iter().filter(|&(sort, _)| rules.layer_of(sort) == layer);
                        let it = Piece {
                            sort: Members::gather(circuit, own).provided(circuit, is_there),
                            square: place.clone(),
                        };
                        self.create(layer, Member { is_there, it, square }, Some(scope.rule));
                    }
                }
            }
            Effect::Swap(first, second) => {
                self.swap([first, second].map(|it| encoder.description(it, scope)), guard, scope)
            }
            Effect::Become { pieces, kind, owner } => {
                let (kind, owner) =
                    (encoder.kind(kind, scope), owner.as_ref().map(|owner| encoder.player(owner, scope)));
                for (layer, piece) in self.all_pieces(&encoder.description(pieces, scope), guard, scope) {
                    let (own, foreign): (Vec<_>, Vec<_>) =
                        kind.iter().partition(|&(kind, _)| rules.kinds[kind].layer == layer);
                    self.fault(circuit.and(piece.is_there, Members::gather(circuit, foreign).some(circuit)));
                    let owner = match &owner {
                        Some(owner) => owner.provided(circuit, piece.is_there),
                        None => piece.it.sort.map(circuit, |sort| rules.owner(sort).unwrap_or(scope.mover)),
                    };
                    self.change(
                        piece,
                        encoder.sort(rules, &Members::gather(circuit, own), &owner),
                        scope.rule,
                    );
                }
            }
            Effect::Tag { tag, pieces, on } => {
                let pieces = encoder.description(pieces, scope);
                let squares = scope.state.contents().matches(circuit, rules, &pieces, rules.tags[*tag].layer);
                let plane = &mut self.contents().tags[*tag];
                *plane = plane.combine(circuit, operator(on), &squares.provided(circuit, guard));
            }
            Effect::Mark { mark, squares, on } => {
                let plane = &mut self.contents().marks[*mark];
                *plane = plane.combine(
                    circuit,
                    operator(on),
                    &encoder.squares(squares, scope).provided(circuit, guard),
                );
            }
            Effect::Set(counter, value) => {
                let value = encoder.number(value, scope);
                for (cell, is_it) in encoder.counter_cell(counter, scope).iter() {
                    let counter = &mut self.contents().counters[cell];
                    *counter = Number::select(circuit, circuit.and(guard, is_it), &value, counter, square);
                }
            }
            Effect::SetPocket { kind, owner, count } => self.stock([kind, owner, count], guard, scope),
            Effect::Probe(_) => {}
            Effect::ResetClock => self.local.clock_resets.push(guard),
            Effect::ContinueTurn => self.local.continues_turn = circuit.or(self.local.continues_turn, guard),
            Effect::NextPlayer(player) => {
                self.local.next_player =
                    Members::select(circuit, guard, &encoder.player(player, scope), &self.local.next_player);
            }
            Effect::Send { .. }
            | Effect::Deal { .. }
            | Effect::Shuffle(_)
            | Effect::Enact(..)
            | Effect::Repeal(_)
            | Effect::CountDown
            | Effect::Memory(..) => self.card_effect(effect, guard, scope),
        }
    }

    fn all_pieces(&self, pieces: &Description, guard: Bit, scope: &Scope) -> Vec<(LayerId, Member<Piece>)> {
        let on_layer =
            |layer| self.pieces(pieces, layer, guard, scope).into_iter().map(move |piece| (layer, piece));
        self.rules.layers.indices().flat_map(on_layer).collect()
    }

    /// It is a fault if a layer has several that fit.
    fn one_a_layer(
        &mut self,
        pieces: &Description,
        guard: Bit,
        scope: &Scope,
    ) -> Vec<(LayerId, Member<Piece>)> {
        for layer in self.rules.layers.indices() {
            let squares = scope.state.contents().matches(self.circuit, self.rules, pieces, layer);
            if !squares.is_single {
                self.fault(self.circuit.and(guard, !self.circuit.at_most_one(squares.bits())));
            }
        }
        self.all_pieces(&Description { is_single: true, ..pieces.clone() }, guard, scope)
    }

    /// Two pieces of one layer cannot both go to one square.
    fn relocate(&mut self, event: Event, pieces: &'r Expr, squares: &'r Expr, guard: Bit, scope: &Scope<'r>) {
        let (circuit, destination) = (self.circuit, self.encoder.squares(squares, scope));
        let is_one = if destination.is_single {
            destination.some(circuit)
        } else {
            circuit.exactly_one(destination.bits())
        };
        let destination = destination.single_if(true);
        for (layer, piece) in self.one_a_layer(&self.encoder.description(pieces, scope), guard, scope) {
            self.fault(circuit.and(piece.is_there, !is_one));
            let lifted = self.lift(layer, &piece);
            self.set_down(layer, lifted, &destination, event, Some(scope.rule));
        }
    }

    fn swap(&mut self, pair: [Description; 2], guard: Bit, scope: &Scope<'r>) {
        let (circuit, rules, contents) = (self.circuit, self.rules, scope.state.contents());
        let [first, second] = pair.each_ref().map(|pieces| {
            Vec::from_iter(
                rules.layers.indices().map(|layer| contents.matches(circuit, rules, pieces, layer)),
            )
        });
        let [one, other] =
            [&first, &second].map(|layers| circuit.tally(layers.iter().flat_map(Squares::bits), 2));
        let guard = circuit.all([guard, one.at_least(1), other.at_least(1)]);
        self.fault(circuit.and(guard, circuit.or(one.at_least(2), other.at_least(2))));
        for (layer, (first, second)) in rules.layers.indices().zip(first.iter().zip(&second)) {
            let is_here = circuit.and(guard, first.some(circuit));
            self.fault(circuit.and(is_here, !second.some(circuit)));
            let (is_swapped, both) =
                (circuit.and(is_here, !first.meets(circuit, second)), first.or(circuit, second));
            let low = both.lowest(circuit);
            let ends = [both.except(circuit, &low).single_if(true), low];
            let sorts = pair.iter().flat_map(|pieces| pieces.on_layer(rules, layer));
            let sorts: Sorts = sorts.fold(0, |all, part| all | part.0);
            let mut lifted = Vec::new();
            for (from, to) in [(&ends[1], &ends[0]), (&ends[0], &ends[1])] {
                for piece in self.pieces(&Description::at(sorts, from.clone()), layer, is_swapped, scope) {
                    lifted.push((self.lift(layer, &piece), to));
                }
            }
            for (piece, to) in lifted {
                self.set_down(layer, piece, to, Event::Swapped, Some(scope.rule));
            }
        }
    }

    /// Is worked out for each sort by itself, so that adding to a pocket adds one bit to its count.
    fn stock(&mut self, [kind, owner, count]: [&'r Expr; 3], guard: Bit, scope: &Scope<'r>) {
        let (encoder, circuit, square) = (self.encoder, self.circuit, self.square);
        let (kinds, owners) = (encoder.kind(kind, scope), encoder.player(owner, scope));
        let added = match count {
            Expr::Arithmetic(arithmetic, old, amount) => match &**old {
                Expr::Pocket(its_kind, its_owner)
                    if encoder.kind(its_kind, scope) == kinds
                        && encoder.player(its_owner, scope) == owners =>
                {
                    Some((*arithmetic, encoder.number(amount, scope)))
                }
                _ => None,
            },
            _ => None,
        };
        let before = Rc::clone(&self.state);
        for (sort, is_it) in encoder.sort(self.rules, &kinds, &owners).iter() {
            let old = &before.contents().pockets[sort];
            let new = added.as_ref().map_or_else(
                || encoder.number(count, scope),
                |(arithmetic, amount)| old.apply(circuit, *arithmetic, amount),
            );
            self.contents().pockets[sort] =
                Number::select(circuit, circuit.and(guard, is_it), &new, old, square);
        }
    }

    /// It is a fault if a pocket has come to hold what it cannot.
    pub fn check_pockets(&mut self, before: &State) {
        for (table, earlier) in self.state.tables.clone().iter().zip(&before.tables) {
            let pockets =
                self.rules.sort_places().zip(table.contents.pockets.iter().zip(&earlier.contents.pockets));
            for (sort, (pocket, _)) in pockets.filter(|(_, (pocket, earlier))| pocket != earlier) {
                let (pocket, is_kept) =
                    (pocket.clone(), self.rules.pocket.contains(&self.rules.kind_of(sort)));
                let most = if is_kept { u8::MAX.into() } else { 0 };
                self.fault(!self.encoder.lazily(Nature::Light, move |this| this.between(&pocket, 0, most)));
            }
        }
    }
}
