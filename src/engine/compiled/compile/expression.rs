//! Compiles expressions.

use super::algebra::{all, any, count, nonempty, not, sum};
use super::size::Size;
use super::value::{Scope, Value, nest};
use super::{Attempt, Compiler};
use crate::board::{Shift, Vector};
use crate::engine::compiled::code::{Cards, Cond, MovePart, Nested, Num, Set};
use crate::rules::{Arithmetic, Comparison, Counter, Expr, LayerId, PlayerId, Property, SetOperator, Sorts};
use crate::{engine::compiled::Purpose, engine::compiled::layout::REMEMBERED};

impl Compiler<'_> {
    pub(super) fn value(&mut self, expr: &Expr, scope: &Scope) -> Attempt<Value> {
        let value = self.descend(scope.rule, |this| this.expression(expr, scope))?;
        match &value {
            Value::Pieces(pieces) => self.afford_pieces(pieces, scope.rule)?,
            Value::Directions(vectors) => self.afford(vectors.len(), scope.rule)?,
            _ => {}
        }
        Ok(value)
    }

    fn expression(&mut self, expr: &Expr, scope: &Scope) -> Attempt<Value> {
        let (rules, sets) = (self.rules, self.sets);
        Ok(match expr {
            Expr::Variable(slot) => scope.variable(*slot),
            Expr::Call(id, arguments) => self.call(*id, arguments, scope)?,
            Expr::If(parts) => self.conditional(parts, scope)?,
            Expr::After { chosen, body, rule } => {
                match (self.chosen(chosen, scope)?, self.value(body, scope)?) {
                    (_, constant) if constant.is_constant() => constant,
                    (chosen, body) => nest!(body, |body| Nested::After { chosen, body, rule: *rule }),
                }
            }
            Expr::Across(body) => match self.value(body, scope)? {
                constant if constant.is_constant() => constant,
                body => nest!(body, |body| Nested::Across(body)),
            },
            Expr::Recall(memory, body) => match self.value(body, scope)? {
                constant if constant.is_constant() => constant,
                body => nest!(body, |body| Nested::Recall(*memory, body)),
            },
            Expr::Initially(_) => unreachable!("invariants over games are not compiled"),
            // With no game to look back over, each position stands for the first time.
            Expr::Worded(_, inner) | Expr::Throughout(inner) => self.expression(inner, scope)?,
            Expr::Probe(site, inner) => match self.expression(inner, scope)? {
                Value::Cond(cond)
                    if self.purpose == Purpose::Search && !matches!(cond, Cond::Constant(_)) =>
                {
                    Value::Cond(Cond::Probe(self.probe(*site, cond, inner, scope)?))
                }
                other => other,
            },
            Expr::Combine(operator, left, right) => self.combine(*operator, left, right, scope)?,
            Expr::Not(operand) => match self.value(operand, scope)? {
                Value::Set(set) => Value::Set(sets.not(set)),
                truth => Value::Cond(not(truth.cond())),
            },
            Expr::Quantified { quantifier, slot, domain, body } => {
                self.quantified(*quantifier, *slot, domain, body, scope)?
            }
            Expr::Property(owner, property) => {
                let owner = self.value(owner, scope)?;
                self.property(owner, *property, scope)
            }

            Expr::Truth(truth) => Value::Cond(Cond::Constant(*truth)),
            Expr::Compare(comparison, left, right) => {
                Value::Cond(match (comparison, self.num(left, scope)?, self.num(right, scope)?) {
                    (Comparison::More, Num::Size(Cards::Cell(cell)), Num::Constant(0)) => {
                        self.has_cards(cell)
                    }
                    (_, left, right) => compare(*comparison, left, right),
                })
            }
            Expr::Same(left, right) => Value::Cond(same(self.value(left, scope)?, self.value(right, scope)?)),
            Expr::Some(squares) => Value::Cond(nonempty(self.set(squares, scope)?)),
            Expr::Within(inner, outer) => {
                Value::Cond(match (self.value(inner, scope)?, self.value(outer, scope)?) {
                    (Value::Pieces(inner), Value::Pieces(outer)) => {
                        let strays = self.combine_pieces(SetOperator::Except, &inner, &outer);
                        all([nonempty(self.squares_of(&inner)), not(nonempty(self.squares_of(&strays)))])
                    }
                    (inner, outer) => sets.within(inner.set(), outer.set()),
                })
            }
            Expr::Fits(piece, description) => match self.value(piece, scope)? {
                Value::Piece(sort, square) => Value::Cond(
                    sets.within(Set::Square(square), Self::fitting(&self.pieces(description, scope)?, sort)),
                ),
                other => unreachable!("the checker lets no {other:?} through here"),
            },
            Expr::Attacks(attackers, targets) => {
                let (attackers, targets) = (self.pieces(attackers, scope)?, self.set(targets, scope)?);
                Value::Cond(Cond::Attacked(targets, self.threats(&attackers, scope.rule)?))
            }
            Expr::ToMove(player) => Value::Cond(Cond::ToMove(self.seat(player, scope)?)),
            Expr::Decided => {
                Value::Cond(if rules.endings.is_empty() { Cond::Constant(false) } else { Cond::Decided })
            }
            Expr::CausedBy(rule) => Value::Cond(Cond::Constant(scope.cause == Some(*rule))),
            Expr::Bore(tag) => Value::Cond(Cond::Bore(*tag)),
            Expr::Holds(pile, card) => {
                let (cards, card) = (self.cards(pile, scope)?, self.num(card, scope)?);
                Value::Cond(self.holds(cards, card))
            }
            Expr::Remembers(memory) => {
                Value::Cond(Cond::Bit(self.layout.memories[*memory] + self.layout.kept, REMEMBERED))
            }
            Expr::Suppose { effects, test, rule } => {
                let (effects, test) = (self.effects(effects, scope)?, Box::new(self.cond(test, scope)?));
                Value::Cond(Cond::Suppose { mover: scope.mover, effects, test, rule: *rule })
            }

            Expr::Number(number) => Value::Num(Num::Constant(*number)),
            Expr::Arithmetic(arithmetic, left, right) => {
                Value::Num(match (self.num(left, scope)?, self.num(right, scope)?) {
                    (Num::Constant(left), Num::Constant(right)) => {
                        Num::Constant(arithmetic.apply(left, right))
                    }
                    (left, right) => Num::Arithmetic(*arithmetic, Box::new([left, right])),
                })
            }
            Expr::Count(counted) => Value::Num(match self.value(counted, scope)? {
                Value::Pieces(pieces) => sum(self.by_layer(&pieces).into_iter().map(|(_, set)| count(set))),
                squares => count(squares.set()),
            }),
            Expr::Buried(pieces) => {
                let terms = self.pieces(pieces, scope)?;
                let below = |&(layer, _): &_| {
                    terms.iter().map(move |(sorts, set)| Num::Buried(layer, *sorts, set.clone()))
                };
                Value::Num(sum(rules.towers.iter().flat_map(below)))
            }
            Expr::Counter(counter) => Value::Num(Num::Counter(self.counter_plane(counter, scope)?)),
            Expr::Pocket(kind, owner) => {
                let sort = rules.sort(self.kind(kind, scope)?, self.seat(owner, scope)?);
                Value::Num(self.layout.pockets[sort].map_or(Num::Constant(0), Num::Byte))
            }
            Expr::Clock => Value::Num(Num::Clock),
            Expr::MoveNumber => Value::Num(Num::MoveNumber),
            Expr::Occurrences => Value::Num(Num::Occurrences),
            Expr::Size(pile) => Value::Num(Num::Size(self.cards(pile, scope)?)),
            Expr::Recency(card) => {
                Value::Num(self.layout.enactments[*card].map_or(Num::Constant(0), |cells| {
                    let [low, high] = cells.recency.map(Num::Byte);
                    sum([low, Num::Arithmetic(Arithmetic::Multiply, Box::new([high, Num::Constant(256)]))])
                }))
            }
            Expr::Cost(card) => {
                let costs = rules.cards.iter().map(|card| card.cost.unwrap_or(0)).collect();
                Value::Num(Num::Lookup(costs, Box::new(self.num(card, scope)?)))
            }

            Expr::Player(player) => Value::Player(*player),
            Expr::Mover => Value::Player(scope.mover),
            Expr::Seat(player, further) => Value::Player(rules.seat(self.seat(player, scope)?, *further)),
            Expr::Layer(layer) => Value::Layer(*layer),
            Expr::Kind(kind) => Value::Kind(*kind),
            Expr::Directions(vectors, player) => {
                let facing =
                    player.as_ref().map_or(Ok(Vector::NORTH), |player| self.facing(player, scope))?;
                let mut turned: Vec<_> =
                    vectors.iter().map(|vector| rules.board.tiling.turned(*vector, facing)).collect();
                turned.sort();
                Value::Directions(turned)
            }

            Expr::Squares(squares) => Value::Set(Set::Constant(*squares)),
            Expr::SquaresOf(pieces) => {
                let pieces = self.pieces(pieces, scope)?;
                Value::Set(self.squares_of(&pieces))
            }
            Expr::Mark(mark) => Value::Set(Set::Plane(self.layout.marks.start + mark.index())),
            Expr::Rank(number, player) => {
                let facing = self.facing(player, scope)?;
                Value::Set(match number.as_ref().map(|number| self.num(number, scope)).transpose()? {
                    Some(number) => self.row(number, facing),
                    None => Set::Constant(rules.board.last_row(facing)),
                })
            }
            Expr::File(number) => {
                let number = self.num(number, scope)?;
                Value::Set(self.row(number, rules.board.tiling.east()))
            }
            Expr::Shift(squares, directions) => {
                Value::Set(match (self.set(squares, scope)?, self.shifts(directions, scope)?) {
                    (Set::Constant(squares), shifts) => {
                        sets.or(shifts.iter().map(|shift| Set::Constant(shift.apply(squares))))
                    }
                    (squares, shifts) => Set::Shift(Box::new(squares), shifts),
                })
            }
            Expr::Ray(parts) | Expr::Group(parts) => {
                let ends = [self.set(&parts[0], scope)?, self.set(&parts[2], scope)?];
                let spread = if matches!(expr, Expr::Ray(_)) { Set::Ray } else { Set::Group };
                Value::Set(spread(Box::new(ends), self.shifts(&parts[1], scope)?))
            }

            Expr::Sorts(sorts) => Value::Pieces(self.of_sorts(*sorts)),
            Expr::PiecesOf(source) => Value::Pieces(match self.value(source, scope)? {
                Value::Layer(layer) => self.of_sorts(rules.layer_sorts(layer)),
                Value::Piece(sort, square) => self.of_sorts_at(rules.fellow_sorts(sort), Set::Square(square)),
                kind => self.of_sorts(rules.kind_sorts(kind.kind())),
            }),
            Expr::Owned(pieces, player) => {
                let (pieces, owner) = (self.pieces(pieces, scope)?, self.seat(player, scope)?);
                Value::Pieces(self.combine_pieces(
                    SetOperator::And,
                    &pieces,
                    &self.of_sorts(rules.owner_sorts(owner)),
                ))
            }
            Expr::At(pieces, squares) => {
                let (pieces, squares) = (self.pieces(pieces, scope)?, self.set(squares, scope)?);
                Value::Pieces(self.combine_pieces(
                    SetOperator::And,
                    &pieces,
                    &self.of_sorts_at(Sorts::MAX, squares),
                ))
            }
            Expr::Immovable => Value::Pieces(self.covered(&rules.never_moved, scope.mover)?),
            Expr::Uncapturable => Value::Pieces(self.covered(&rules.never_captured, scope.mover)?),
            Expr::Tagged(tag) => {
                Value::Pieces(self.of_sorts_at(
                    rules.layer_sorts(rules.tags[*tag].layer),
                    Set::Plane(self.layout.tags[*tag]),
                ))
            }
        })
    }

    pub(super) fn counter_plane(&mut self, counter: &Counter, scope: &Scope) -> Attempt<usize> {
        let seat =
            counter.player.as_ref().map_or(Ok(0), |player| self.seat(player, scope).map(PlayerId::index))?;
        Ok(self.layout.counters.start + self.rules.counters[counter.id].cells.start + seat)
    }

    fn facing(&mut self, player: &Expr, scope: &Scope) -> Attempt<Vector> {
        Ok(self.rules.players[self.seat(player, scope)?].facing)
    }

    fn shifts(&mut self, directions: &Expr, scope: &Scope) -> Attempt<Vec<Shift>> {
        Ok(self.directions(directions, scope)?.into_iter().map(|vector| self.shift(vector)).collect())
    }

    fn row(&self, number: Num, facing: Vector) -> Set {
        let board = &self.rules.board;
        match number {
            Num::Constant(number) => Set::Constant(board.row(number, facing)),
            number => Set::Row(
                Box::new(number),
                (1..=board.depth(facing)).map(|number| board.row(number, facing)).collect(),
            ),
        }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3], scope: &Scope) -> Attempt<Value> {
        let condition = self.cond(condition, scope)?;
        if let Cond::Constant(truth) = condition {
            return self.value(if truth { then } else { otherwise }, scope);
        }
        let either = |then, otherwise| match then == otherwise {
            true => then,
            false => Set::Nested(Box::new(Nested::If(condition.clone(), then, otherwise))),
        };
        Ok(match (self.value(then, scope)?, self.value(otherwise, scope)?) {
            (Value::Pieces(then), Value::Pieces(otherwise)) => {
                self.afford(condition.size() * (then.len() + 1) * (otherwise.len() + 1), scope.rule)?;
                Value::Pieces(self.zip(&then, &otherwise, either))
            }
            (Value::Set(then), Value::Set(otherwise)) => Value::Set(either(then, otherwise)),
            (Value::Num(then), Value::Num(otherwise)) => {
                Value::Num(Num::Nested(Box::new(Nested::If(condition, then, otherwise))))
            }
            (then, otherwise) => {
                Value::Cond(Cond::Nested(Box::new(Nested::If(condition, then.cond(), otherwise.cond()))))
            }
        })
    }

    fn combine(&mut self, operator: SetOperator, left: &Expr, right: &Expr, scope: &Scope) -> Attempt<Value> {
        Ok(match self.value(left, scope)? {
            decided @ Value::Cond(Cond::Constant(truth)) if truth == (operator == SetOperator::Or) => decided,
            Value::Cond(left) => Value::Cond(match (operator, self.cond(right, scope)?) {
                (SetOperator::And, right) => all([left, right]),
                (SetOperator::Or, right) => any([left, right]),
                (SetOperator::Except, right) => all([left, not(right)]),
            }),
            Value::Set(left) => Value::Set(self.sets.combine(operator, left, self.set(right, scope)?)),
            Value::Pieces(left) => {
                let right = self.pieces(right, scope)?;
                Value::Pieces(self.combine_pieces(operator, &left, &right))
            }
            left => Value::Directions(
                operator.apply_to_lists(&left.directions(), &self.directions(right, scope)?),
            ),
        })
    }

    fn property(&self, owner: Value, property: Property, scope: &Scope) -> Value {
        let rules = self.rules;
        let places = |chosen, part: fn(LayerId) -> MovePart| {
            let terms = rules.layers.indices().flat_map(|layer| {
                self.of_sorts_at(rules.layer_sorts(layer), Set::OfMove(chosen, part(layer)))
            });
            Value::Pieces(terms.collect())
        };
        let squares = |chosen, part: fn(LayerId) -> MovePart| {
            Value::Set(self.sets.or(rules.layers.indices().map(|layer| Set::OfMove(chosen, part(layer)))))
        };
        match (owner, property) {
            (Value::Piece(sort, _), Property::Kind) => Value::Kind(rules.kind_of(sort)),
            (Value::Piece(sort, _), Property::Layer) => Value::Layer(rules.layer_of(sort)),
            (Value::Piece(sort, _), Property::Owner) => {
                Value::Player(rules.owner(sort).unwrap_or(scope.mover))
            }
            (Value::Piece(_, square), _) => Value::Set(Set::Square(square)),
            (chosen, Property::Origin) => Value::Set(Set::OfMove(chosen.chosen(), MovePart::Origin)),
            (chosen, Property::Destination) => {
                Value::Set(Set::OfMove(chosen.chosen(), MovePart::Destination))
            }
            (chosen, Property::Captured) => places(chosen.chosen(), MovePart::Captured),
            (chosen, Property::Moved) => places(chosen.chosen(), MovePart::Moved),
            (chosen, Property::CapturedFrom) => squares(chosen.chosen(), MovePart::Captured),
            (chosen, Property::MovedFrom) => squares(chosen.chosen(), MovePart::Moved),
            (chosen, Property::IsClass(class)) => Value::Cond(Cond::IsClass(chosen.chosen(), class)),
            (chosen, Property::Plays(test)) => Value::Cond(Cond::IsAmong(
                chosen.chosen(),
                rules.families.iter().map(|family| rules.plays(family, test)).collect(),
            )),
            (chosen, Property::EndsTurn) if self.can_continue_turn => {
                Value::Cond(Cond::EndsTurn(chosen.chosen()))
            }
            (_, Property::EndsTurn) => Value::Cond(Cond::Constant(true)),
            (chosen, _) => places(chosen.chosen(), MovePart::Piece),
        }
    }
}

fn compare(comparison: Comparison, left: Num, right: Num) -> Cond {
    match (left, right) {
        (Num::Constant(left), Num::Constant(right)) => Cond::Constant(comparison.apply(left, right)),
        (Num::Counter(plane), Num::Constant(value)) if comparison == Comparison::Equal => {
            Cond::Is(plane, value)
        }
        (Num::Count(set), Num::Constant(0)) if comparison == Comparison::More => nonempty(set),
        (Num::Count(set), Num::Constant(0)) if comparison == Comparison::Equal => not(nonempty(set)),
        (left, right) => Cond::Compare(comparison, Box::new([left, right])),
    }
}

fn same(left: Value, right: Value) -> Cond {
    match (left, right) {
        (left, right) if left.is_constant() && right.is_constant() => Cond::Constant(left == right),
        (Value::Set(left), Value::Set(right)) => Cond::Equal(Box::new([left, right])),
        (left, right) => {
            compare(Comparison::Equal, Num::Truth(Box::new(left.cond())), Num::Truth(Box::new(right.cond())))
        }
    }
}
