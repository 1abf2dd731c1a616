//! The meaning of effects and triggers. A choice splits one world into several.

use std::{rc::Rc, sync::Arc};

use super::value::{Candidate, PieceEvent, Scope, Value, View};
use super::world::World;
use super::{Halt, Outcome, Run, halt};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::action::{Action, Choice, Pick};
use crate::engine::fault::{FaultKind, MOST_EVENTS, Runaway};
use crate::engine::{piece::Piece, position::Setup};
use crate::rules::{
    BoardId, Choices, Effect, Event, Expr, Field, LayerId, Occasion, PlayerId, RuleId, Ruled, SetOperator,
    Sort, Trigger,
};
use crate::{engine::Successor, engine::chance::Throw};

impl Run<'_> {
    /// Every outcome of a movement: its captures, the move, its own effects, then the triggers.
    pub(super) fn carry_out(
        &mut self,
        setup: &Setup,
        mover: PlayerId,
        movement: &Ruled<Action>,
    ) -> Outcome<Vec<Rc<Candidate>>> {
        self.carry_out_from(setup, mover, movement, Throw::FIRST)
    }

    /// Where the rolls leave no such action, they are thrown again.
    pub(super) fn carry_out_from(
        &mut self,
        setup: &Setup,
        mover: PlayerId,
        Ruled { rule, it: action }: &Ruled<Action>,
        throw: Throw,
    ) -> Outcome<Vec<Rc<Candidate>>> {
        let candidate = |world: World| {
            Rc::new(Candidate {
                action: Action { choices: world.choices.into(), ..action.clone() },
                rule: *rule,
                successor: Successor { setup: world.setup, ends_turn: !world.continues_turn },
                throw: world.throw,
                rolls: world.rolls,
                restores: world.restores,
                captured: world.captured,
                moved: world.moved,
                events: world.events,
                deeds: world.deeds,
            })
        };
        let is_real = self.hypotheses == 0 && mover == setup.actor;
        let outer = std::mem::replace(&mut self.rethrows, vec![(action.choices.to_vec(), throw)]);
        let worlds = self.silently(|run| {
            let mut worlds = Vec::new();
            while let Some((choices, throw)) = run.rethrows.pop() {
                let action = Action { choices: choices.into(), ..action.clone() };
                worlds.extend(run.outcomes(setup, mover, *rule, &action, throw)?);
            }
            Ok(worlds)
        });
        self.rethrows = outer;
        match worlds {
            Ok(worlds) => Ok(worlds.into_iter().map(candidate).collect()),
            Err(halt) => Err(Halt { action: is_real.then(|| Box::new(action.clone())), ..halt }),
        }
    }

    /// No outcome.
    pub(super) fn throw_again(&mut self, world: World) -> Vec<World> {
        self.rethrows.extend(world.throw.next().map(|next| (world.choices, next)));
        Vec::new()
    }

    fn outcomes(
        &mut self,
        setup: &Setup,
        mover: PlayerId,
        rule: RuleId,
        action: &Action,
        throw: Throw,
    ) -> Outcome<Vec<World>> {
        let (rules, family) = (self.rules, &self.rules.families[action.family]);
        self.scan();
        self.spend_step(rule)?;
        let mut world = World {
            given: action.choices.to_vec(),
            is_legal: std::mem::take(&mut self.is_next_legal),
            typed: self.next_typed.take(),
            throw,
            ..World::new(setup)
        };
        let mut scope = Scope::new(mover, rule);
        if !family.is_aside {
            world.setup.clear_fleeting_marks(rules);
        }
        world.setup.actor = mover;
        if let Some(kind) = family.kind {
            let sort = rules.sort(kind, mover);
            world.follow(rules, sort, action, rule)?;
            scope = scope.about(action.origin, action.destination, sort);
        }
        let worlds = self.effects(&family.effects, vec![world], scope)?;
        let worlds = self.settle(worlds, mover)?;
        let worlds = self.announce(Occasion::MoveEnds, worlds, mover, |_| family.kind.is_some())?;
        let worlds = self.announce(Occasion::ActionEnds, worlds, mover, |_| true)?;
        let worlds = self.announce(Occasion::ClockIsReset, worlds, mover, |world| world.resets_clock)?;
        let mut worlds = self.announce(Occasion::TurnEnds, worlds, mover, |world| !world.continues_turn)?;

        let before = setup;
        for World { setup, resets_clock, continues_turn, next_player, remembers, .. } in &mut worlds {
            for &memory in remembers.iter() {
                setup.memories[memory] = Some(Arc::new(before.remembered_part(rules)));
            }
            let due = next_player.unwrap_or(if *continues_turn { mover } else { rules.seat(mover, 1) });
            let (actor, begins_round) = rules.next_in_play(due, |cell| setup.counters[cell]);
            let tick = |field, count: i32, ticks: bool| {
                count.saturating_add((ticks && rules.has_field(field)).into())
            };
            setup.clock = if *resets_clock { 0 } else { tick(Field::Clock, setup.clock, !*continues_turn) };
            setup.move_number = tick(Field::MoveNumber, setup.move_number, !*continues_turn && begins_round);
            setup.actor = actor;
            setup.share_turn();
        }
        Ok(worlds)
    }

    /// What comes of effects that are part of no move, for each way of making the choices that come up.
    pub(super) fn supposed(&mut self, effects: &[Effect], view: View) -> Outcome<Vec<World>> {
        self.scan();
        let worlds = self.effects(effects, vec![World::new(view.setup)], view.scope)?;
        worlds.iter().flat_map(|world| &world.deeds).for_each(|&site| self.hit(site, true));
        self.settle(worlds, view.scope.mover)
    }

    pub(super) fn suppose(&mut self, effects: &[Effect], test: &Expr, view: View) -> Outcome<bool> {
        for world in self.supposed(effects, view)? {
            if self.truth(test, view.scope.on(&world.setup))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn announce(
        &mut self,
        occasion: Occasion,
        worlds: Vec<World>,
        mover: PlayerId,
        is_due: impl Fn(&World) -> bool,
    ) -> Outcome<Vec<World>> {
        let (due, mut others): (Vec<_>, Vec<_>) = worlds.into_iter().partition(is_due);
        let due =
            self.trigger(|trigger| trigger.occasion == occasion, due, Scope::new(mover, RuleId::FIRST))?;
        others.extend(self.settle(due, mover)?);
        Ok(others)
    }

    /// Runs the triggers on each event in turn, until no new events come.
    fn settle(&mut self, mut worlds: Vec<World>, mover: PlayerId) -> Outcome<Vec<World>> {
        let mut settled = Vec::new();
        while let Some(mut world) = worlds.pop() {
            let Some(&PieceEvent { event, sort, origin, destination, cause }) =
                world.events.get(world.handled)
            else {
                settled.push(world);
                continue;
            };
            if let Some(rule) = cause.filter(|_| world.handled >= MOST_EVENTS) {
                return halt(rule, FaultKind::Runaway(Runaway::Events));
            }
            cause.map_or(Ok(()), |rule| self.hold(worlds.len() + settled.len(), rule))?;
            let gone = world.gone.iter().find(|gone| gone.0 == world.handled).map(|gone| gone.1.clone());
            world.handled += 1;
            let mut scope = Scope::new(mover, RuleId::FIRST).about(origin, destination, sort);
            (scope.cause, scope.tags) = (cause, gone.as_ref().map_or(&[][..], Piece::tags));
            worlds.extend(self.trigger(|trigger| event.is(trigger.occasion), vec![world], scope)?);
        }
        Ok(settled)
    }

    pub(super) fn trigger(
        &mut self,
        is_due: impl Fn(&Trigger) -> bool,
        mut worlds: Vec<World>,
        mut scope: Scope,
    ) -> Outcome<Vec<World>> {
        let triggers = self.rules.triggers.iter();
        self.fuel.charge(triggers.len());
        for Ruled { rule, it: trigger } in triggers.filter(|trigger| is_due(&trigger.it)) {
            scope.rule = *rule;
            worlds = self.in_each(worlds, *rule, |run, world| {
                let runs = run.admits(&trigger.condition, &trigger.effects, true, scope.on(&world.setup))?;
                run.effects(if runs { &trigger.effects } else { &[] }, vec![world], scope)
            })?;
        }
        Ok(worlds)
    }

    /// `outcomes` are those of one action so far, or the answers that split one.
    pub(super) fn in_each<T>(
        &mut self,
        outcomes: Vec<T>,
        rule: RuleId,
        mut work: impl FnMut(&mut Self, T) -> Outcome<Vec<World>>,
    ) -> Outcome<Vec<World>> {
        let mut held = 0;
        let mut each = |run: &mut Self, outcome| {
            run.spend_step(rule)?;
            let worlds = work(run, outcome)?;
            held += worlds.len();
            run.hold(held, rule).map(|()| worlds)
        };
        match <[T; 1]>::try_from(outcomes) {
            Ok([only]) => each(self, only),
            Err(several) => {
                let worlds = self.paced(several, |run, outcome| run.deeper(|run| each(run, outcome)))?;
                Ok(worlds.into_iter().flatten().collect())
            }
        }
    }

    fn effects(&mut self, effects: &[Effect], worlds: Vec<World>, scope: Scope) -> Outcome<Vec<World>> {
        effects.iter().enumerate().try_fold(worlds, |worlds, (index, effect)| match effect {
            Effect::Probe(site) => self.note_deed(*site, &effects[index + 1], worlds, scope),
            _ => self.in_each(worlds, scope.rule, |run, world| run.effect(effect, world, scope)),
        })
    }

    fn effect(&mut self, effect: &Effect, mut world: World, scope: Scope) -> Outcome<Vec<World>> {
        match effect {
            Effect::If { condition, then, otherwise } => {
                let holds = self.admits(condition, then, false, scope.on(&world.setup))?;
                self.effects(if holds { then } else { otherwise }, vec![world], scope)
            }
            Effect::For { slot, domain, effects } => self
                .members(domain, scope.on(&world.setup))?
                .iter()
                .try_fold(vec![world], |worlds, member| {
                    self.spend_step(scope.rule)?;
                    self.deeper(|run| run.effects(effects, worlds, scope.with(&mut None, *slot, member)))
                }),
            Effect::Choose { chooser, slot, among, effects } => {
                let view = scope.on(&world.setup);
                let chooser = chooser.as_ref().map(|chooser| self.player(chooser, view)).transpose()?;
                let mut picks = self.picks(among, view)?;
                if chooser.is_some() {
                    picks.sort();
                    picks.dedup();
                }
                let typed = world.typed.as_ref().filter(|_| chooser.is_some());
                let typed = typed.and_then(|typed| typed.get(world.choices.len())).map(Vec::as_slice);
                picks.retain(|pick| typed.is_none_or(|typed| pick.is_among(typed)));
                if picks.is_empty() {
                    self.note_dead_end(&world, scope.rule, |run| run.refused_choice(among, typed, view))?;
                }
                if picks.is_empty() || chooser.is_some() && !world.throw.lets_player_choose() {
                    return Ok(self.throw_again(world));
                }
                match (chooser, world.given.get(world.choices.len())) {
                    (Some(_), given) => picks.retain(|&pick| given.is_none_or(|given| given.pick == pick)),
                    (None, _) => {
                        let rolled = picks[world.throw.below(&mut world.setup.chance, picks.len())];
                        world.rolls.push((rolled, picks.len()));
                        picks = vec![rolled];
                    }
                }
                self.in_each(picks, scope.rule, |run, pick| {
                    let mut world = world.clone();
                    run.scan();
                    run.fuel.charge(world.events.len());
                    run.spend_step(scope.rule)?;
                    let value = match pick {
                        Pick::Kind(kind) => Value::Kind(kind),
                        Pick::Square(square) => Value::Squares(SquareSet::single(square)),
                        Pick::Piece(square, sort) => Value::Piece(sort, square),
                        Pick::Card(card) => Value::Number(card.into()),
                        Pick::Number(number) | Pick::Answer(number) => Value::Number(number),
                    };
                    world.choices.extend(chooser.map(|chooser| Choice { chooser, pick }));
                    run.effects(effects, vec![world], scope.with(&mut None, *slot, &value))
                })
            }
            Effect::Only(condition) => {
                // Before any roll; after one, it may be a later throw that is legal.
                let is_known = world.is_legal && world.throw.is_first() && world.throw.next().is_none();
                let holds = is_known || self.truth(condition, scope.on(&world.setup))?;
                if holds {
                    return Ok(vec![world]);
                }
                self.note_dead_end(&world, scope.rule, |run| run.fact(condition, scope.on(&world.setup)))?;
                Ok(self.throw_again(world))
            }
            Effect::Send { .. }
            | Effect::Deal { .. }
            | Effect::Shuffle(_)
            | Effect::Enact(..)
            | Effect::Repeal(_)
            | Effect::CountDown
            | Effect::Memory(..) => self.card_effect(effect, world, scope),
            Effect::Across(effects) => self.across(effects, &world, scope),
            _ if world.events.len() > MOST_EVENTS => halt(scope.rule, FaultKind::Runaway(Runaway::Events)),
            _ => self.change(effect, &mut world, scope).map(|()| vec![world]),
        }
    }

    pub(super) fn picks(&mut self, among: &Choices, view: View) -> Outcome<Vec<Pick>> {
        Ok(match among {
            Choices::Kinds(kinds) => kinds.iter().copied().map(Pick::Kind).collect(),
            Choices::Squares(squares) => self.squares(squares, view)?.squares().map(Pick::Square).collect(),
            Choices::Pieces(pieces) => self
                .pieces(pieces, view)?
                .into_iter()
                .map(|(_, sort, square)| Pick::Piece(square, sort))
                .collect(),
            Choices::Cards(pile) => self.cards(pile, view)?.into_iter().map(Pick::Card).collect(),
            &Choices::Numbers { least, most, are_named } => {
                (least..=most).map(|number| Pick::numbered(number, are_named)).collect()
            }
        })
    }

    /// The next board's events are answered there and then, and are no part of this board's move.
    fn across(&mut self, effects: &[Effect], world: &World, scope: Scope) -> Outcome<Vec<World>> {
        let there = self.hypothetically(scope.rule, |run| {
            let (choices, given, throw) = (world.choices.clone(), world.given.clone(), world.throw);
            let typed = world.typed.clone();
            let there =
                World { choices, given, typed, throw, ..World::new(&world.setup.seen_from(BoardId::new(1))) };
            let worlds = run.effects(effects, vec![there], scope)?;
            run.settle(worlds, scope.mover)
        })?;
        let back = |there: World| World {
            setup: there.setup.turned_back(BoardId::new(1)),
            choices: there.choices,
            throw: there.throw,
            deeds: [world.deeds.clone(), there.deeds].concat(),
            ..world.clone()
        };
        Ok(there.into_iter().map(back).collect())
    }

    pub(super) fn pieces(&mut self, pieces: &Expr, view: View) -> Outcome<Vec<(LayerId, Sort, Square)>> {
        let pieces = self.description(pieces, view)?;
        let found = self.matches(&pieces, view.setup);
        Ok(found.into_iter().map(|(sort, square)| (self.rules.layer_of(sort), sort, square)).collect())
    }

    fn change(&mut self, effect: &Effect, world: &mut World, scope: Scope) -> Outcome<()> {
        let (rules, rule, view) = (self.rules, scope.rule, scope.on(&world.setup));
        let piece_event = |event, sort, origin, destination| PieceEvent {
            event,
            sort,
            origin,
            destination,
            cause: Some(rule),
        };
        match effect {
            Effect::Move(event, pieces, squares) => {
                let (pieces, destination) = (self.pieces(pieces, view)?, self.squares(squares, view)?.only());
                for (layer, sort, origin) in pieces {
                    let Some(destination) = destination else { return halt(rule, FaultKind::NoDestination) };
                    let lifted = world.lift(layer, origin);
                    world.set_down(rules, lifted, piece_event(*event, sort, origin, destination), rule)?;
                }
            }
            Effect::Take(event, pieces) => {
                self.pieces(pieces, view)?
                    .into_iter()
                    .for_each(|(layer, _, square)| _ = world.take(*event, layer, square, Some(rule)));
            }
            Effect::Place { kind, owner, squares } => {
                let sort = rules.sort(self.kind(kind, view)?, self.player(owner, view)?);
                for square in self.squares(squares, view)?.squares() {
                    world.set_down(
                        rules,
                        (Piece::new(sort), None),
                        piece_event(Event::Placed, sort, square, square),
                        rule,
                    )?;
                }
            }
            Effect::Swap(first, second) => {
                match (&self.pieces(first, view)?[..], &self.pieces(second, view)?[..]) {
                    ([], _) | (_, []) => {}
                    ([one], [other]) if one == other => {}
                    (&[(layer, _, one)], &[(other_layer, _, other)]) if layer == other_layer => {
                        let (low, high) = (one.min(other), one.max(other));
                        for (lifted, origin, destination) in
                            [(world.lift(layer, low), low, high), (world.lift(layer, high), high, low)]
                        {
                            let swapped = piece_event(Event::Swapped, lifted.0.sort(), origin, destination);
                            world.set_down(rules, lifted, swapped, rule)?;
                        }
                    }
                    _ => return halt(rule, FaultKind::BadSwap),
                }
            }
            Effect::Become { pieces, kind, owner } => {
                let (kind, owner) = (
                    self.kind(kind, view)?,
                    owner.as_ref().map(|owner| self.player(owner, view)).transpose()?,
                );
                for (layer, old, square) in self.pieces(pieces, view)? {
                    if rules.kinds[kind].layer != layer {
                        return halt(rule, FaultKind::WrongLayer);
                    }
                    let sort = rules.sort(kind, owner.or(rules.owner(old)).unwrap_or(scope.mover));
                    world.turn_into(rules, sort, square, (Some(rule), rule))?;
                }
            }
            Effect::Tag { tag, pieces, on } => {
                for (layer, _, square) in
                    self.pieces(pieces, view)?.into_iter().filter(|piece| piece.0 == rules.tags[*tag].layer)
                {
                    world.setup.cell(layer, square).iter_mut().for_each(|piece| piece.set(*tag, *on));
                }
            }
            Effect::Mark { mark, squares, on } => {
                let (squares, operator) =
                    (self.squares(squares, view)?, if *on { SetOperator::Or } else { SetOperator::Except });
                world.setup.marks[*mark] = operator.apply(world.setup.marks[*mark], squares);
            }
            Effect::Set(counter, value) => {
                let (cell, value) = (self.counter_cell(counter, view)?, self.number(value, view)?);
                world.setup.counters[cell] = value;
            }
            Effect::SetPocket { kind, owner, count } => {
                let kind = self.kind(kind, view)?;
                let (sort, count) = (rules.sort(kind, self.player(owner, view)?), self.number(count, view)?);
                match u8::try_from(count) {
                    Ok(count) if count == 0 || rules.pocket.contains(&kind) => {
                        world.setup.pockets[sort] = count
                    }
                    _ => return halt(rule, FaultKind::Pocket(sort, count)),
                }
            }
            Effect::ResetClock => world.resets_clock = true,
            Effect::ContinueTurn => world.continues_turn = true,
            Effect::NextPlayer(player) => world.next_player = Some(self.player(player, view)?),
            _ => unreachable!("`effect` deals with the rest"),
        }
        Ok(())
    }
}
