//! The meaning of expressions.

use std::rc::Rc;

use super::description::Description;
use super::trace::{self, Note};
use super::value::{Candidate, Scope, Value, View};
use super::{Halt, Outcome, Run, halt};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::fault::{BLAMED_HYPOTHESIS, DEEPEST_HYPOTHESIS, DEEPEST_RECURSION, FaultKind, Runaway};
use crate::engine::{piece::Piece, position::Setup};
use crate::rules::{
    BoardId, Counter, DefinitionId, Domain, Expr, KindId, PlayerId, Property, Quantifier, RuleId, Rules,
    SetOperator, Slot, Sort, Sorts,
};

/// Every operator is a level here, where the compiled evaluator counts only calls.
const LEVELS_PER_CALL: usize = 8;

macro_rules! typed_values {
    ($($method:ident: $variant:ident($type:ty),)*) => {$(
        pub(super) fn $method(&mut self, expr: &Expr, view: View) -> Outcome<$type> {
            match self.value(expr, view)? {
                Value::$variant(value) => Ok(value),
                other => unreachable!("the checker lets no {other:?} through here"),
            }
        }
    )*};
}

impl Run<'_> {
    typed_values! {
        truth: Truth(bool),
        number: Number(i32),
        player: Player(PlayerId),
        kind: Kind(KindId),
        directions: Directions(Vec<Vector>),
        squares: Squares(SquareSet),
        description: Pieces(Description),
        chosen: Move(Rc<Candidate>),
    }

    pub(super) fn value(&mut self, expr: &Expr, view: View) -> Outcome<Value> {
        self.spend_step(view.scope.rule)?;
        if self.depth >= DEEPEST_RECURSION * LEVELS_PER_CALL {
            return halt(view.scope.rule, FaultKind::Runaway(Runaway::Recursion));
        }
        self.deeper(|run| crate::stack::with_room(|| run.evaluate(expr, view)))
    }

    fn evaluate(&mut self, expr: &Expr, view: View) -> Outcome<Value> {
        let (rules, board, setup) = (self.rules, &self.rules.board, view.setup);
        Ok(match expr {
            Expr::Variable(slot) => view.scope.variable(*slot),
            Expr::Call(id, arguments) => self.call(*id, arguments, view)?,
            Expr::If(parts) => {
                let branch = if self.truth(&parts[0], view)? { &parts[1] } else { &parts[2] };
                self.value(branch, view)?
            }
            Expr::After { chosen, body, rule } => {
                let chosen = self.chosen(chosen, view)?;
                self.note(*rule, || trace::Note::After(chosen.action.clone()));
                self.hypothetically(*rule, |run| run.value(body, view.scope.on(&chosen.successor.setup)))?
            }
            Expr::Across(body) => {
                self.scan();
                self.value(body, view.scope.on(&setup.seen_from(BoardId::new(1))))?
            }
            Expr::Initially(body) => {
                let history = Rc::clone(&self.history);
                self.value(body, view.scope.on(history.origin.as_ref().unwrap_or(setup)))?
            }
            Expr::Throughout(body) => {
                Value::Truth(self.truth(body, view)? && self.exception(body, view)?.is_none())
            }
            Expr::Recall(memory, body) => {
                self.scan();
                self.value(body, view.scope.on(&setup.as_remembered(*memory)))?
            }
            Expr::Worded(_, inner) => self.evaluate(inner, view)?,
            Expr::Probe(site, inner) => {
                let value = self.evaluate(inner, view)?;
                if let Value::Truth(truth) = value {
                    self.hit(*site, truth);
                    self.note_test(*site);
                }
                value
            }
            Expr::Combine(operator, left, right) => self.combine(*operator, left, right, view)?,
            Expr::Not(operand) => match self.value(operand, view)? {
                Value::Squares(squares) => Value::Squares(board.squares & !squares),
                truth => Value::Truth(matches!(truth, Value::Truth(false))),
            },
            Expr::Quantified { quantifier, slot, domain, body } => {
                // The rule that was at work when the fuel ran out is seldom the one that used it up.
                let blamed = |halt: Halt| match halt.is_out_of_fuel() {
                    true => Halt { rule: view.scope.rule, ..halt },
                    false => halt,
                };
                self.quantified(*quantifier, *slot, domain, body, view).map_err(blamed)?
            }
            Expr::Property(owner, property) => {
                property_of(rules, self.value(owner, view)?, *property, view.scope.mover)
            }

            Expr::Truth(truth) => Value::Truth(*truth),
            Expr::Compare(comparison, left, right) => {
                let (left, right) = (self.number(left, view)?, self.number(right, view)?);
                self.compared = Some((view.scope.rule, left, right));
                Value::Truth(comparison.apply(left, right))
            }
            Expr::Same(left, right) => {
                Value::Truth(are_same(self.value(left, view)?, self.value(right, view)?))
            }
            Expr::Some(squares) => Value::Truth(self.squares(squares, view)?.any()),
            Expr::Within(inner, outer) => Value::Truth(match self.value(inner, view)? {
                Value::Pieces(inner) => {
                    let (pieces, outer) = (self.matches(&inner, setup), self.description(outer, view)?);
                    !pieces.is_empty() && pieces.iter().all(|&(sort, square)| outer.fits(sort, square))
                }
                Value::Squares(inner) => inner.any() && inner & self.squares(outer, view)? == inner,
                other => unreachable!("the checker lets no {other:?} through here"),
            }),
            Expr::Fits(piece, description) => match self.value(piece, view)? {
                Value::Piece(sort, square) => {
                    Value::Truth(self.description(description, view)?.fits(sort, square))
                }
                other => unreachable!("the checker lets no {other:?} through here"),
            },
            Expr::Attacks(attackers, targets) => {
                let (attackers, targets) = (self.description(attackers, view)?, self.squares(targets, view)?);
                let attack = self.silently(|run| run.attacks(setup, &attackers, targets, true))?;
                if let Some((sort, origin, target)) = attack {
                    self.note(view.scope.rule, || Note::Attack((sort, origin), target));
                }
                Value::Truth(attack.is_some())
            }
            Expr::ToMove(player) => Value::Truth(self.player(player, view)? == setup.actor),
            Expr::Decided => Value::Truth(self.ending(setup)?.is_some()),
            Expr::CausedBy(rule) => Value::Truth(view.scope.cause == Some(*rule)),
            Expr::Bore(tag) => Value::Truth(view.scope.tags.contains(tag)),
            Expr::Holds(pile, card) => {
                let card = self.number(card, view)?;
                Value::Truth(self.cards(pile, view)?.into_iter().any(|held| i32::from(held) == card))
            }
            Expr::Remembers(memory) => Value::Truth(setup.memories[*memory].is_some()),
            Expr::Suppose { effects, test, rule } => {
                Value::Truth(self.hypothetically(*rule, |run| run.suppose(effects, test, view))?)
            }

            Expr::Number(number) => Value::Number(*number),
            Expr::Arithmetic(arithmetic, left, right) => {
                Value::Number(arithmetic.apply(self.number(left, view)?, self.number(right, view)?))
            }
            Expr::Count(set) => Value::Number(self.members_of(set, view)?.len() as i32),
            Expr::Buried(pieces) => {
                let pieces = self.description(pieces, view)?;
                self.scan();
                let below = |(_, square, top): (_, _, &Piece)| {
                    top.below().iter().filter(|&&sort| pieces.fits(sort, square)).count() as i32
                };
                Value::Number(setup.pieces().map(below).sum())
            }
            Expr::Counter(counter) => Value::Number(setup.counters[self.counter_cell(counter, view)?]),
            Expr::Pocket(kind, owner) => Value::Number(
                setup.pockets[rules.sort(self.kind(kind, view)?, self.player(owner, view)?)].into(),
            ),
            Expr::Clock => Value::Number(setup.clock),
            Expr::MoveNumber => Value::Number(setup.move_number),
            Expr::Occurrences => {
                Value::Number(self.cycle().map_or(self.occurrences, |cycle| cycle.occurrences))
            }
            Expr::Size(pile) => Value::Number(self.cards(pile, view)?.len() as i32),
            Expr::Recency(card) => Value::Number(
                setup.in_force.iter().position(|it| it.card == *card).map_or(0, |index| index as i32 + 1),
            ),
            Expr::Cost(card) => Value::Number(
                rules.cards.get(self.number(card, view)? as usize).and_then(|card| card.cost).unwrap_or(0),
            ),

            Expr::Player(player) => Value::Player(*player),
            Expr::Mover => Value::Player(view.scope.mover),
            Expr::Seat(player, further) => Value::Player(rules.seat(self.player(player, view)?, *further)),
            Expr::Layer(layer) => Value::Layer(*layer),
            Expr::Kind(kind) => Value::Kind(*kind),
            Expr::Directions(vectors, None) => Value::Directions(vectors.clone()),
            Expr::Directions(vectors, Some(player)) => {
                let facing = rules.players[self.player(player, view)?].facing;
                Value::Directions(vectors.iter().map(|vector| board.tiling.turned(*vector, facing)).collect())
            }

            Expr::Squares(squares) => Value::Squares(*squares),
            Expr::SquaresOf(pieces) => {
                let pieces = self.description(pieces, view)?;
                Value::Squares(self.matches(&pieces, setup).into_iter().map(|(_, square)| square).collect())
            }
            Expr::Mark(mark) => Value::Squares(setup.marks[*mark]),
            Expr::Rank(number, player) => {
                let facing = rules.players[self.player(player, view)?].facing;
                Value::Squares(match number {
                    Some(number) => board.row(self.number(number, view)?, facing),
                    None => board.last_row(facing),
                })
            }
            Expr::File(number) => Value::Squares(board.row(self.number(number, view)?, board.tiling.east())),
            Expr::Shift(squares, directions) => {
                Value::Squares(self.rays(squares, directions, SquareSet::EMPTY, view)?)
            }
            Expr::Ray(parts) => {
                let through = self.squares(&parts[2], view)?;
                Value::Squares(self.rays(&parts[0], &parts[1], through, view)?)
            }
            Expr::Group(parts) => Value::Squares(self.group(parts, view)?),

            Expr::Sorts(sorts) => Value::Pieces(Description::Sorts(*sorts)),
            Expr::PiecesOf(source) => Value::Pieces(match self.value(source, view)? {
                Value::Layer(layer) => Description::Sorts(rules.layer_sorts(layer)),
                Value::Kind(kind) => Description::Sorts(rules.kind_sorts(kind)),
                Value::Piece(sort, square) => {
                    Description::At(rules.fellow_sorts(sort), SquareSet::single(square))
                }
                other => unreachable!("the checker lets no {other:?} through here"),
            }),
            Expr::Owned(pieces, player) => {
                let owned = Description::Sorts(rules.owner_sorts(self.player(player, view)?));
                Value::Pieces(self.description(pieces, view)?.combine(SetOperator::And, &owned))
            }
            Expr::At(pieces, squares) => {
                let there = Description::At(Sorts::MAX, self.squares(squares, view)?);
                Value::Pieces(self.description(pieces, view)?.combine(SetOperator::And, &there))
            }
            Expr::Immovable => Value::Pieces(self.covered(&rules.never_moved, setup, view.scope.mover)?),
            Expr::Uncapturable => {
                Value::Pieces(self.covered(&rules.never_captured, setup, view.scope.mover)?)
            }
            Expr::Tagged(tag) => {
                self.scan();
                Value::Pieces(Description::At(rules.layer_sorts(rules.tags[*tag].layer), setup.tagged(*tag)))
            }
        })
    }

    pub(super) fn matches(&mut self, pieces: &Description, setup: &Setup) -> Vec<(Sort, Square)> {
        self.scan();
        let all = setup.pieces().map(|(_, square, piece)| (piece.sort(), square));
        all.filter(|&(sort, square)| pieces.fits(sort, square)).collect()
    }

    /// Whether `square` is among `squares`, without finding all the others.
    pub(super) fn contains(&mut self, squares: &Expr, square: Square, view: View) -> Outcome<bool> {
        match squares {
            Expr::Not(others) => Ok(!self.contains(others, square, view)?),
            Expr::SquaresOf(pieces) => {
                let description = self.description(pieces, view)?;
                let mut stack = self.rules.layers.indices().filter_map(|layer| view.setup.at(layer, square));
                Ok(stack.any(|piece| description.fits(piece.sort(), square)))
            }
            Expr::Combine(operator, left, right) => {
                Ok(operator.apply(self.contains(left, square, view)?, self.contains(right, square, view)?))
            }
            _ => Ok(self.squares(squares, view)?.has(square)),
        }
    }

    pub(super) fn counter_cell(&mut self, counter: &Counter, view: View) -> Outcome<usize> {
        let seat =
            counter.player.as_ref().map_or(Ok(0), |player| self.player(player, view).map(PlayerId::index))?;
        Ok(self.rules.counters[counter.id].cells.start + seat)
    }

    fn call(&mut self, id: DefinitionId, arguments: &[Expr], view: View) -> Outcome<Value> {
        let definition = &self.rules.definitions[id];
        let arguments =
            arguments.iter().map(|argument| self.value(argument, view)).collect::<Outcome<Vec<_>>>()?;
        let mut scope = Scope::new(view.scope.mover, definition.rule);
        scope.arguments = &arguments;
        self.traced_call(id, &arguments, |run| run.value(&definition.body, scope.on(view.setup)))
    }

    pub(super) fn hypothetically<T>(
        &mut self,
        rule: RuleId,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.spend_step(rule)?;
        if self.hypotheses == BLAMED_HYPOTHESIS {
            self.recursing = rule;
        } else if self.hypotheses >= DEEPEST_HYPOTHESIS {
            return halt(self.recursing, FaultKind::Runaway(Runaway::Hypotheses));
        }
        self.hypotheses += 1;
        let outcome = crate::stack::with_room(|| self.indented(work));
        self.hypotheses -= 1;
        outcome
    }

    fn combine(&mut self, operator: SetOperator, left: &Expr, right: &Expr, view: View) -> Outcome<Value> {
        Ok(match self.value(left, view)? {
            // The right side is not asked once the left decides: recursion relies on that to end.
            Value::Truth(left) if left == (operator == SetOperator::Or) => Value::Truth(left),
            Value::Truth(left) => Value::Truth(operator.apply(left, self.truth(right, view)?)),
            Value::Squares(left) => Value::Squares(operator.apply(left, self.squares(right, view)?)),
            Value::Pieces(left) => Value::Pieces(left.combine(operator, &self.description(right, view)?)),
            Value::Directions(left) => {
                Value::Directions(operator.apply_to_lists(&left, &self.directions(right, view)?))
            }
            other => unreachable!("the checker lets no {other:?} through here"),
        })
    }

    fn group(&mut self, [starts, directions, within]: &[Expr; 3], view: View) -> Outcome<SquareSet> {
        let (starts, within) = (self.squares(starts, view)?, self.squares(within, view)?);
        let directions = self.directions(directions, view)?;
        let (mut group, mut waiting) = (SquareSet::EMPTY, Vec::from_iter(starts.squares()));
        while let Some(square) = waiting.pop() {
            self.fuel.charge(2);
            if within.has(square) && !group.has(square) {
                group = group | SquareSet::single(square);
                waiting.extend(directions.iter().filter_map(|&vector| self.rules.board.step(square, vector)));
            }
        }
        Ok(group)
    }

    fn rays(
        &mut self,
        starts: &Expr,
        directions: &Expr,
        through: SquareSet,
        view: View,
    ) -> Outcome<SquareSet> {
        let (starts, directions) = (self.squares(starts, view)?, self.directions(directions, view)?);
        let mut reached = SquareSet::EMPTY;
        for (start, &vector) in
            starts.squares().flat_map(|start| directions.iter().map(move |vector| (start, vector)))
        {
            for square in self.rules.board.ray(start, vector) {
                self.fuel.charge(2);
                reached = reached | SquareSet::single(square);
                if !through.has(square) {
                    break;
                }
            }
        }
        Ok(reached)
    }

    pub(super) fn members_of(&mut self, set: &Expr, view: View) -> Outcome<Vec<Value>> {
        Ok(match self.value(set, view)? {
            Value::Squares(squares) => {
                self.fuel.charge(squares.count() as usize * 2);
                squares.squares().map(|square| Value::Squares(SquareSet::single(square))).collect()
            }
            Value::Pieces(pieces) => self
                .matches(&pieces, view.setup)
                .into_iter()
                .map(|(sort, square)| Value::Piece(sort, square))
                .collect(),
            other => unreachable!("the checker lets no {other:?} through here"),
        })
    }

    pub(super) fn members(&mut self, domain: &Domain, view: View) -> Outcome<Vec<Value>> {
        match domain {
            Domain::List(items) => items.iter().map(|item| self.value(item, view)).collect(),
            Domain::Lines(directions) => {
                let (board, directions) = (&self.rules.board, self.directions(directions, view)?);
                self.fuel.charge(directions.len() * board.area() * (board.width + board.height) as usize);
                Ok(board.lines(&directions).into_iter().map(Value::Squares).collect())
            }
            Domain::Squares(set) | Domain::Pieces(set) => self.members_of(set, view),
            Domain::Cards(pile) => {
                Ok(self.cards(pile, view)?.into_iter().map(|card| Value::Number(card.into())).collect())
            }
            Domain::Plies => {
                Ok(self.history.plies.iter().map(|(_, ply)| Value::Move(Rc::clone(ply))).collect())
            }
            Domain::Moves { player, class, legal } => {
                let player = self.player(player, view)?;
                let mut moves = if *legal {
                    self.silently(|run| run.legal(view.setup, player))?
                } else {
                    self.candidates(view.setup, player, *class)?
                };
                moves.retain(|candidate| {
                    class.is_none() || self.rules.families[candidate.action.family].class == *class
                });
                Ok(moves.into_iter().map(Value::Move).collect())
            }
        }
    }

    fn quantified(
        &mut self,
        quantifier: Quantifier,
        slot: Slot,
        domain: &Domain,
        body: &Expr,
        view: View,
    ) -> Outcome<Value> {
        if let (Quantifier::Any, Domain::Moves { player, class, legal }) = (quantifier, domain)
            && (!legal || class.is_none() && matches!(body, Expr::Truth(true)))
        {
            let player = self.player(player, view)?;
            let holds = |run: &mut Self, candidate: &Rc<Candidate>| {
                if let Expr::Truth(true) = body {
                    run.note(view.scope.rule, || Note::Example(candidate.action.clone()));
                }
                run.truth(body, view.with(&mut None, slot, &Value::Move(Rc::clone(candidate))))
            };
            return Ok(Value::Truth(match legal {
                true => self.silently(|run| run.has_legal(view.setup, player))?,
                false => self.any_candidate(view.setup, player, *class, holds)?,
            }));
        }
        let (mut total, history) = (0_i32, Rc::clone(&self.history));
        for (index, member) in self.members(domain, view)?.iter().enumerate() {
            let mut view = view;
            if let Domain::Plies = domain {
                view.setup = &history.plies[index].0;
                view.scope.mover = view.setup.actor;
            }
            match (quantifier, self.value(body, view.with(&mut None, slot, member))?) {
                (Quantifier::Any, found @ Value::Truth(true))
                | (Quantifier::All, found @ Value::Truth(false)) => return Ok(found),
                (_, Value::Number(number)) => total = total.saturating_add(number),
                (_, holds) => total += i32::from(matches!(holds, Value::Truth(true))),
            }
        }
        Ok(match quantifier {
            Quantifier::Count | Quantifier::Sum => Value::Number(total),
            _ => Value::Truth(quantifier == Quantifier::All),
        })
    }
}

fn are_same(left: Value, right: Value) -> bool {
    match (left, right) {
        (Value::Truth(left), Value::Truth(right)) => left == right,
        (Value::Squares(left), Value::Squares(right)) => left == right,
        (Value::Directions(left), Value::Directions(right)) => {
            left.iter().all(|vector| right.contains(vector))
                && right.iter().all(|vector| left.contains(vector))
        }
        (Value::Player(left), Value::Player(right)) => left == right,
        (Value::Layer(left), Value::Layer(right)) => left == right,
        (Value::Kind(left), Value::Kind(right)) => left == right,
        other => unreachable!("the checker lets no {other:?} through here"),
    }
}

fn property_of(rules: &Rules, owner: Value, property: Property, mover: PlayerId) -> Value {
    match (owner, property) {
        (Value::Piece(sort, _), Property::Kind) => Value::Kind(rules.kind_of(sort)),
        (Value::Piece(sort, _), Property::Layer) => Value::Layer(rules.layer_of(sort)),
        (Value::Piece(sort, _), Property::Owner) => Value::Player(rules.owner(sort).unwrap_or(mover)),
        (Value::Piece(_, square), _) => Value::Squares(SquareSet::single(square)),
        (Value::Move(chosen), _) => {
            let family = &rules.families[chosen.action.family];
            let square = |square| Value::Squares(family.kind.map(|_| square).into_iter().collect());
            let places = |places| Value::Pieces(Description::of_places(rules, places));
            match property {
                Property::Origin if family.is_drop => Value::Squares(SquareSet::EMPTY),
                Property::Origin => square(chosen.action.origin),
                Property::Destination => square(chosen.action.destination),
                Property::Captured => places(&chosen.captured),
                Property::Moved => places(&chosen.moved),
                Property::CapturedFrom => {
                    Value::Squares(chosen.captured.iter().map(|place| place.1).collect())
                }
                Property::MovedFrom => Value::Squares(chosen.moved.iter().map(|place| place.1).collect()),
                Property::EndsTurn => Value::Truth(chosen.successor.ends_turn),
                Property::Plays(test) => Value::Truth(rules.plays(family, test)),
                Property::IsClass(class) => Value::Truth(family.class == Some(class)),
                _ => {
                    let place = family.kind.filter(|_| !family.is_drop);
                    let place = place.map(|kind| (rules.kinds[kind].layer, chosen.action.origin));
                    Value::Pieces(Description::of_places(rules, place.as_slice()))
                }
            }
        }
        (other, _) => unreachable!("the checker lets no {other:?} through here"),
    }
}
