//! Expressions as circuits. Each case follows the plain evaluator's.

use std::rc::Rc;

use super::encoder::{Call, Encoder, Key, Nature, Scope, Subject, Value};
use super::sets::{Description, Members, Piece, Squares, operate};
use super::{Obstacle, circuit::Bit, legal::Move, number::Number, state::Contents};
use crate::board::{Bits, Vector};
use crate::rules::{
    BoardId, Counter, DefinitionId, Expr, KindId, PlayerId, Property, Rules, SetOperator, Sort, Sorts, Type,
    parameter_slots,
};

/// A recursive number or set of squares is followed through so many `after` and `suppose`.
const DEEPEST_VALUE: usize = 3;

impl<'r> Encoder<'r> {
    pub fn value(&self, expr: &'r Expr, scope: &Scope<'r>) -> Value {
        self.circuit.charge(3);
        crate::stack::with_room(|| self.evaluate(expr, scope))
    }

    fn evaluate(&self, expr: &'r Expr, scope: &Scope<'r>) -> Value {
        let (circuit, rules) = (&self.circuit, scope.side.rules);
        let (board, table, contents) = (&rules.board, scope.state.table(), scope.state.contents());
        let narrowed = |pieces, others: Description| {
            Value::Pieces(self.description(pieces, scope).combine(circuit, board, SetOperator::And, &others))
        };
        match expr {
            Expr::Variable(slot) => {
                Value::clone(scope.variables[*slot].as_ref().expect("the checker binds every variable"))
            }
            Expr::Call(id, arguments) => {
                self.call(*id, arguments.iter().map(|argument| self.value(argument, scope)).collect(), scope)
            }
            Expr::If(parts) => match self.truth(&parts[0], scope) {
                Bit::TRUE => self.value(&parts[1], scope),
                Bit::FALSE => self.value(&parts[2], scope),
                condition => {
                    self.select(condition, self.value(&parts[1], scope), self.value(&parts[2], scope), scope)
                }
            },
            Expr::After { chosen, body, .. } => {
                self.value(body, &scope.deeper(&self.chosen(chosen, scope).successor))
            }
            Expr::Across(body) => self.value(body, &scope.on(&scope.state.seen_from(BoardId::new(1)))),
            Expr::Initially(body) => {
                self.abandon(Obstacle::WholeGames);
                self.value(body, scope)
            }
            // With no game to look back over, each position stands for the first time.
            Expr::Throughout(body) => self.value(body, scope),
            Expr::Buried(_) => unreachable!("the solver declines towers at the outset"),
            Expr::Recall(memory, body) => {
                let ((is_held, kept), mut then) = (&table.memories[*memory], Rc::clone(&scope.state));
                then.table_mut().contents = Contents::select(circuit, *is_held, kept, contents);
                self.value(body, &scope.on(&then))
            }
            Expr::Probe(_, inner) | Expr::Worded(_, inner) => self.value(inner, scope),
            Expr::Combine(operator, left, right) => self.combine(*operator, left, right, scope),
            Expr::Not(operand) => match self.value(operand, scope) {
                Value::Squares(squares) => Value::Squares(Squares::new(board, |square| !squares.has(square))),
                truth => Value::Truth(!truth.truth()),
            },
            Expr::Quantified { quantifier, slot, domain, body } => {
                self.quantified(expr, *quantifier, *slot, domain, body, scope)
            }
            Expr::Property(owner, property) => match self.value(owner, scope) {
                Value::Move(chosen) => self.property_of_move(rules, &chosen, *property),
                piece => self.property_of_piece(scope, piece.piece(), *property),
            },

            Expr::Truth(truth) => Value::Truth((*truth).into()),
            Expr::Compare(comparison, left, right) => {
                Value::Truth(self.compare(*comparison, &self.number(left, scope), &self.number(right, scope)))
            }
            Expr::Same(left, right) => {
                Value::Truth(match (self.value(left, scope), self.value(right, scope)) {
                    (Value::Squares(left), Value::Squares(right)) => left.same(circuit, &right),
                    (Value::Directions(left), Value::Directions(right)) => left.same(circuit, &right),
                    (Value::Player(left), Value::Player(right)) => left.meets(circuit, &right),
                    (Value::Layer(left), Value::Layer(right)) => left.meets(circuit, &right),
                    (Value::Kind(left), Value::Kind(right)) => left.meets(circuit, &right),

                    (left, right) => circuit.same(left.truth(), right.truth()),
                })
            }
            Expr::Some(squares) => Value::Truth(self.squares(squares, scope).some(circuit)),
            Expr::Within(inner, outer) => {
                let (inner, outside) = match self.value(inner, scope) {
                    Value::Pieces(inner) => {
                        let outside = inner.combine(
                            circuit,
                            board,
                            SetOperator::Except,
                            &self.description(outer, scope),
                        );
                        (
                            contents.squares_of(circuit, rules, &inner),
                            contents.squares_of(circuit, rules, &outside),
                        )
                    }
                    inner => {
                        let inner = inner.squares();
                        (inner.clone(), inner.except(circuit, &self.squares(outer, scope)))
                    }
                };
                Value::Truth(circuit.and(inner.some(circuit), !outside.some(circuit)))
            }
            Expr::Fits(piece, description) => {
                let (piece, description) = (self.piece(piece, scope), self.description(description, scope));
                let fits = |(sorts, squares): &(Sorts, Squares)| match piece
                    .sort
                    .map(circuit, |sort| sorts >> sort.index() & 1 == 1)
                    .assumed()
                    .has(true)
                {
                    is_of_sort if squares.is_whole(board) || is_of_sort == Bit::FALSE => is_of_sort,
                    is_of_sort => circuit.and(is_of_sort, piece.square.meets(circuit, squares)),
                };
                Value::Truth(circuit.any(description.parts.iter().map(fits)))
            }
            Expr::Attacks(attackers, targets) => Value::Truth(self.attacks(
                self.description(attackers, scope),
                self.squares(targets, scope),
                scope,
            )),
            Expr::ToMove(player) => {
                Value::Truth(self.player(player, scope).any(circuit, |player| table.actor.has(player)))
            }
            Expr::Decided => Value::Truth(self.decided(scope)),
            Expr::CausedBy(rule) => Value::Truth((scope.cause == Some(*rule)).into()),
            Expr::Bore(tag) => Value::Truth(scope.bore.has(*tag)),
            Expr::Holds(pile, card) => {
                let (card, pile) = (self.card(card, scope), self.pile(pile, scope));
                Value::Truth(
                    circuit.any(pile.iter().map(|slot| card.any(circuit, |card| slot.card.has(card)))),
                )
            }
            Expr::Remembers(memory) => Value::Truth(table.memories[*memory].0),
            Expr::Suppose { effects, test, .. } => {
                Value::Truth(
                    self.deferred_once(expr, scope, move |this, scope| this.suppose(effects, test, scope)),
                )
            }

            Expr::Number(number) => Value::Number((*number).into()),
            Expr::Arithmetic(arithmetic, left, right) => Value::Number(self.number(left, scope).apply(
                circuit,
                *arithmetic,
                &self.number(right, scope),
            )),
            Expr::Count(set) => Value::Number(match self.value(set, scope) {
                Value::Pieces(pieces) => contents.count(circuit, rules, &pieces),
                squares => Number::sum(0, squares.squares().terms()),
            }),
            Expr::Counter(counter) => Value::Number(
                self.number_by(&self.counter_cell(counter, scope), |cell| contents.counters[cell].clone()),
            ),
            Expr::Pocket(kind, owner) => {
                let sort = self.sort(rules, &self.kind(kind, scope), &self.player(owner, scope));
                Value::Number(self.number_by(&sort, |sort| contents.pockets[sort].clone()))
            }
            Expr::Clock => Value::Number(contents.clock.clone()),
            Expr::MoveNumber => Value::Number(table.move_number.clone()),
            Expr::Occurrences => Value::Number(self.occurrences.clone()),
            Expr::Size(pile) => Value::Number(self.size(&self.pile(pile, scope))),
            Expr::Recency(card) => Value::Number(self.recency(&contents.in_force, *card)),
            Expr::Cost(card) => Value::Number(
                self.number_by(&self.card(card, scope), |card| rules.cards[card].cost.unwrap_or(0).into()),
            ),

            Expr::Player(player) => Value::Player(Members::only(*player)),
            Expr::Mover => Value::Player(Members::only(scope.mover)),
            Expr::Seat(player, further) => {
                Value::Player(self.player(player, scope).map(circuit, |player| rules.seat(player, *further)))
            }
            Expr::Layer(layer) => Value::Layer(Members::only(*layer)),
            Expr::Kind(kind) => Value::Kind(Members::only(*kind)),
            Expr::Directions(vectors, player) => {
                let facings = player.as_ref().map_or(Members::only(Vector::NORTH), |player| {
                    self.player(player, scope).map(circuit, |player| rules.players[player].facing)
                });
                let turned = facings.iter().flat_map(|(facing, bit)| {
                    vectors.iter().map(move |way| (board.tiling.turned(*way, facing), bit))
                });
                Value::Directions(Members::gather(circuit, turned))
            }

            Expr::Squares(squares) => Value::Squares(Squares::constant(board, *squares)),
            Expr::SquaresOf(pieces) => {
                Value::Squares(contents.squares_of(circuit, rules, &self.description(pieces, scope)))
            }
            Expr::Mark(mark) => Value::Squares(contents.marks[*mark].clone()),
            Expr::Rank(number, player) => {
                let number = number.as_ref().map(|number| self.number(number, scope));
                let facings = self.player(player, scope).map(circuit, |player| rules.players[player].facing);
                Value::Squares(self.row(rules, number.as_ref(), &facings))
            }
            Expr::File(number) => Value::Squares(self.row(
                rules,
                Some(&self.number(number, scope)),
                &Members::only(board.tiling.east()),
            )),
            Expr::Shift(squares, directions) => Value::Squares(self.rays(squares, directions, None, scope)),
            Expr::Ray(parts) => Value::Squares(self.rays(&parts[0], &parts[1], Some(&parts[2]), scope)),
            Expr::Group(parts) => {
                self.abandon(Obstacle::declined(scope, "a `group`"));
                self.value(&parts[2], scope)
            }

            Expr::Sorts(sorts) => Value::Pieces(Description::sorts(board, *sorts)),
            Expr::PiecesOf(source) => Value::Pieces(match self.value(source, scope) {
                Value::Layer(layer) => {
                    self.sorts_by(rules, &layer.map(circuit, |layer| rules.layer_sorts(layer)))
                }
                Value::Kind(kind) => self.sorts_by(rules, &kind.map(circuit, |kind| rules.kind_sorts(kind))),
                piece => {
                    let Piece { sort, square } = piece.piece();
                    let fellows = |sort| rules.fellow_sorts(sort);
                    let mut pieces = Description { is_single: true, ..Description::default() };
                    for (sorts, bit) in sort.map(circuit, fellows).assumed().iter() {
                        pieces.push(sorts, square.provided(circuit, bit));
                    }
                    pieces
                }
            }),
            Expr::Owned(pieces, player) => narrowed(
                pieces,
                self.sorts_by(
                    rules,
                    &self.player(player, scope).map(circuit, |player| rules.owner_sorts(player)),
                ),
            ),
            Expr::At(pieces, squares) => {
                narrowed(pieces, Description::at(Sorts::MAX, self.squares(squares, scope)))
            }
            Expr::Tagged(tag) => Value::Pieces(Description::at(
                rules.layer_sorts(rules.tags[*tag].layer),
                contents.tags[*tag].clone(),
            )),
            Expr::Immovable => Value::Pieces(self.covered(&rules.never_moved, scope)),
            Expr::Uncapturable => Value::Pieces(self.covered(&rules.never_captured, scope)),
        }
    }

    /// One proxy for an expression, wherever it is asked with the same values in the same position.
    pub fn deferred_once(
        &self,
        expr: &'r Expr,
        scope: &Scope<'r>,
        define: impl Fn(&Self, &Scope<'r>) -> Bit + 'r,
    ) -> Bit {
        let dependence = self.dependence(scope.side.rules, expr);
        let values =
            dependence.variables.iter().filter_map(|&slot| scope.variables.get(slot)?.as_deref().cloned());
        let values = values.chain([Value::Tags(scope.bore.clone())]).collect();
        let key = scope.key(
            Subject::Expression(expr, scope.cause),
            dependence.mover.then_some(scope.mover),
            values,
        );
        self.remembered_truth(key, || {
            let own = scope.clone();
            self.about_moves(scope.depth, move |this| define(this, &own))
        })
    }

    pub fn call(&self, id: DefinitionId, arguments: Vec<Value>, scope: &Scope<'r>) -> Value {
        let (rules, definition) = (scope.side.rules, &scope.side.rules.definitions[id]);
        let mover = self.dependence(rules, &definition.body).mover.then_some(scope.mover);
        let inner = parameter_slots()
            .zip(&arguments)
            .fold(scope.fresh(scope.mover, definition.rule), |inner, (slot, value)| {
                inner.with(slot, value.clone())
            });
        let known = |value: &Value| if let Value::Player(player) = value { player.known() } else { None };
        let players: Option<Vec<_>> = arguments.iter().map(known).chain(mover.map(Some)).collect();
        let is_too_deep = !self.afford(1) || definition.is_recursive && scope.depth > DEEPEST_VALUE;
        let obstacle = Obstacle::declined(&inner, "a number or squares that are defined by themselves");
        self.remembered(scope.key(Subject::Call(id), mover, arguments), || match definition.result {
            Type::Truth if definition.is_recursive || is_too_deep => {
                let (side, depth, state) = (scope.side.index, scope.depth, Rc::clone(&scope.state));
                let call = players.map(|players| Call { side, definition: id, players, depth, state });
                let shared = call.as_ref().zip(self.correspondence);
                let shared = shared.and_then(|(call, pair)| Key::of_agreed(call, pair, &self.circuit));
                let proxy =
                    || {
                        Value::Truth(self.deferred(Nature::Recursive(call), move |this| {
                            this.truth(&definition.body, &inner)
                        }))
                    };
                match shared {
                    Some(key) => self.remembered(key, proxy),
                    None => proxy(),
                }
            }
            Type::Number if is_too_deep => Value::Number(self.unknown_number(obstacle)),
            Type::Squares if is_too_deep => {
                Value::Squares(Squares::new(&rules.board, |_| self.unknown(obstacle)))
            }
            Type::Pieces if self.abandoned().is_some() => Value::Pieces(Description::default()),
            _ => self.value(&definition.body, &inner),
        })
    }

    fn combine(&self, operator: SetOperator, left: &'r Expr, right: &'r Expr, scope: &Scope<'r>) -> Value {
        let (circuit, board) = (&self.circuit, &scope.side.rules.board);
        match self.value(left, scope) {
            Value::Truth(left) if left == (operator == SetOperator::Or).into() => Value::Truth(left),
            Value::Truth(left) => Value::Truth(operate(circuit, operator, left, self.truth(right, scope))),
            Value::Squares(left) => {
                Value::Squares(left.combine(circuit, operator, &self.squares(right, scope)))
            }
            Value::Pieces(left) => {
                Value::Pieces(left.combine(circuit, board, operator, &self.description(right, scope)))
            }
            left => Value::Directions(left.directions().zip(
                circuit,
                &self.directions(right, scope),
                |left, right| operate(circuit, operator, left, right),
            )),
        }
    }

    fn select(&self, condition: Bit, then: Value, otherwise: Value, scope: &Scope<'r>) -> Value {
        let circuit = &self.circuit;
        let squares =
            |then: &Squares, otherwise: &Squares| Squares::select(circuit, condition, then, otherwise);
        match (then, otherwise) {
            (Value::Truth(then), Value::Truth(otherwise)) => {
                Value::Truth(circuit.select(condition, then, otherwise))
            }
            (Value::Number(then), Value::Number(otherwise)) => {
                Value::Number(Number::select(circuit, condition, &then, &otherwise, None))
            }
            (Value::Player(then), Value::Player(otherwise)) => {
                Value::Player(Members::select(circuit, condition, &then, &otherwise))
            }
            (Value::Layer(then), Value::Layer(otherwise)) => {
                Value::Layer(Members::select(circuit, condition, &then, &otherwise))
            }
            (Value::Kind(then), Value::Kind(otherwise)) => {
                Value::Kind(Members::select(circuit, condition, &then, &otherwise))
            }
            (Value::Directions(then), Value::Directions(otherwise)) => {
                Value::Directions(Members::select(circuit, condition, &then, &otherwise))
            }
            (Value::Squares(then), Value::Squares(otherwise)) => Value::Squares(squares(&then, &otherwise)),
            (Value::Piece(then), Value::Piece(otherwise)) => Value::Piece(Piece {
                square: squares(&then.square, &otherwise.square),
                sort: Members::select(circuit, condition, &then.sort, &otherwise.sort),
            }),
            (Value::Pieces(then), Value::Pieces(otherwise)) => {
                Value::Pieces(then.zip(&scope.side.rules.board, &otherwise, squares))
            }
            (then, _) => {
                self.abandon(Obstacle::declined(scope, "an `if` that picks one of two moves"));
                then
            }
        }
    }

    fn property_of_piece(&self, scope: &Scope, piece: Piece, property: Property) -> Value {
        let (circuit, rules, sort) = (&self.circuit, scope.side.rules, &piece.sort);
        match property {
            Property::Kind => Value::Kind(sort.map(circuit, |sort| rules.kind_of(sort)).assumed()),
            Property::Layer => Value::Layer(sort.map(circuit, |sort| rules.layer_of(sort)).assumed()),
            Property::Owner => {
                Value::Player(sort.map(circuit, |sort| rules.owner(sort).unwrap_or(scope.mover)).assumed())
            }
            _ => Value::Squares(piece.square),
        }
    }

    fn property_of_move(&self, rules: &Rules, chosen: &Move, property: Property) -> Value {
        let (family, none) = (&rules.families[chosen.family], Squares::none(&rules.board));
        let union =
            |layers: &[Squares]| layers.iter().fold(none.clone(), |all, layer| all.or(&self.circuit, layer));
        let origin = if family.is_drop { &none } else { &chosen.origin }.clone();
        match property {
            Property::Origin => Value::Squares(origin),
            Property::Destination => Value::Squares(chosen.destination.clone()),
            Property::Captured => Value::Pieces(Description::places(rules, &chosen.captured)),
            Property::Moved => Value::Pieces(Description::places(rules, &chosen.moved)),
            Property::CapturedFrom => Value::Squares(union(&chosen.captured.raw)),
            Property::MovedFrom => Value::Squares(union(&chosen.moved.raw)),
            Property::EndsTurn => Value::Truth(chosen.ends_turn),
            Property::Plays(test) => Value::Truth(rules.plays(family, test).into()),
            Property::IsClass(class) => Value::Truth((family.class == Some(class)).into()),
            _ => Value::Pieces(Description::at(
                family.kind.map_or(0, |kind| rules.layer_sorts(rules.kinds[kind].layer)),
                origin,
            )),
        }
    }

    /// The number that goes with the member; 0 if there is none.
    pub fn number_by<T: Copy + Ord>(&self, members: &Members<T>, number: impl Fn(T) -> Number) -> Number {
        members.iter().fold(0.into(), |others, (member, bit)| {
            Number::select(&self.circuit, bit, &number(member), &others, None)
        })
    }

    /// The sets of sorts must not overlap.
    fn sorts_by(&self, rules: &Rules, sorts: &Members<Sorts>) -> Description {
        let mut pieces = Description::default();
        sorts.iter().for_each(|(sorts, bit)| pieces.push(sorts, Squares::new(&rules.board, |_| bit)));
        pieces
    }

    pub fn sort(&self, rules: &Rules, kind: &Members<KindId>, owner: &Members<PlayerId>) -> Members<Sort> {
        let sorts = kind.iter().flat_map(|(kind, is_kind)| {
            owner
                .iter()
                .map(move |(owner, is_owner)| (rules.sort(kind, owner), self.circuit.and(is_kind, is_owner)))
        });
        Members::gather(&self.circuit, sorts)
    }

    pub fn counter_cell(&self, counter: &'r Counter, scope: &Scope<'r>) -> Members<usize> {
        let seat = counter.player.as_ref();
        let seat = seat.map_or(Members::only(PlayerId::FIRST), |player| self.player(player, scope));
        seat.map(&self.circuit, |seat| scope.side.rules.counters[counter.id].cells.start + seat.index())
    }

    /// Without a number, the last.
    fn row(&self, rules: &Rules, number: Option<&Number>, facings: &Members<Vector>) -> Squares {
        let (circuit, board, mut squares) = (&self.circuit, &rules.board, Vec::new());
        for (facing, is_facing) in facings.iter() {
            let rows: Vec<_> = match number {
                Some(number) => (1..=board.depth(facing))
                    .map(|row| (board.row(row, facing), self.equals(number, row)))
                    .collect(),
                None => vec![(board.last_row(facing), Bit::TRUE)],
            };
            for (row, is_row) in rows.into_iter().filter(|(_, is_row)| is_row.is_possible()) {
                squares.extend(row.squares().map(|square| (square, circuit.and(is_facing, is_row))));
            }
        }
        Squares::gather(circuit, board, squares)
    }

    fn rays(
        &self,
        starts: &'r Expr,
        directions: &'r Expr,
        through: Option<&'r Expr>,
        scope: &Scope<'r>,
    ) -> Squares {
        let (circuit, board, mut reached) = (&self.circuit, &scope.side.rules.board, Vec::new());
        let (starts, directions) = (self.squares(starts, scope), self.directions(directions, scope));
        let through = through.map(|through| self.squares(through, scope));
        for (vector, is_way) in directions.iter().take_while(|_| self.afford(board.area())) {
            for (start, is_start) in starts.iter() {
                let mut is_open = circuit.and(is_start, is_way);
                for square in board.ray(start, vector) {
                    reached.push((square, is_open));
                    is_open = through
                        .as_ref()
                        .map_or(Bit::FALSE, |through| circuit.and(is_open, through.has(square)));
                    if !is_open.is_possible() {
                        break;
                    }
                }
            }
        }
        let is_one_step = through.is_none() && directions.iter().count() == 1;
        Squares::gather(circuit, board, reached).single_if(is_one_step && starts.is_single)
    }
}
