//! `any`, `all`, `count` and `sum`, and the members of the sets that they and `for` go through.

use std::collections::BTreeMap;

use super::encoder::{Encoder, Scope, Value};
use super::number::{Number, Term};
use super::sets::{Description, Members, Piece, Squares};
use super::{Obstacle, circuit::Bit};
use crate::board::{Bits, Square};
use crate::rules::{Arithmetic, CardId, Domain, Expr, LayerId, Quantifier, Slot, Sort};

pub struct Member<T> {
    /// Whether it is one.
    pub is_there: Bit,
    pub it: T,
    /// Its square, if that is known.
    pub square: Option<Square>,
}

impl<T> Member<T> {
    fn map<U>(self, convert: impl FnOnce(T) -> U) -> Member<U> {
        Member { is_there: self.is_there, it: convert(self.it), square: self.square }
    }
}

impl<'r> Encoder<'r> {
    pub fn quantified(
        &self,
        whole: &'r Expr,
        quantifier: Quantifier,
        slot: Slot,
        domain: &'r Domain,
        body: &'r Expr,
        scope: &Scope<'r>,
    ) -> Value {
        let circuit = &self.circuit;
        if let &Domain::Moves { ref player, class, legal } = domain {
            let some_move = |wanted: bool| {
                self.deferred_once(whole, scope, move |this, scope| {
                    this.player(player, scope).any(&this.circuit, |player| {
                        let scope = scope.clone();
                        this.some_move(&scope.fresh(player, scope.rule), class, legal, move |this, chosen| {
                            let holds =
                                this.truth(body, &scope.clone().with(slot, Value::Move(chosen.clone())));
                            if wanted { holds } else { !holds }
                        })
                    })
                })
            };
            return match quantifier {
                Quantifier::Any if matches!(body, Expr::Truth(true)) && (class.is_none() || !legal) => {
                    Value::Truth(
                        self.player(player, scope).any(circuit, |player| {
                            self.has_move(&scope.fresh(player, scope.rule), class, legal)
                        }),
                    )
                }
                Quantifier::Any => Value::Truth(some_move(true)),
                Quantifier::All => Value::Truth(!some_move(false)),
                // Of a count the circuit knows only whether it is 0.
                _ => {
                    let obstacle = Obstacle::declined(scope, "a count or a sum over moves");
                    Value::Number(if quantifier == Quantifier::Count {
                        let some = Number::binary(&self.unknown_digits(obstacle, 30), false).plus(&1.into());
                        Number::select(circuit, some_move(true), &some, &0.into(), None)
                    } else {
                        self.unknown_number(obstacle)
                    })
                }
            };
        }
        let members = self.members(domain, scope).into_iter().take_while(|_| self.afford(8));
        let values = members.map(|member| member.map(|it| self.value(body, &scope.clone().with(slot, it))));
        let holds = |member: Member<Value>| circuit.and(member.is_there, member.it.truth());
        match quantifier {
            Quantifier::Any => Value::Truth(circuit.any(values.map(holds))),
            Quantifier::All => {
                Value::Truth(circuit.all(values.map(|it| circuit.implies(it.is_there, it.it.truth()))))
            }
            Quantifier::Count => Value::Number(Number::sum(
                0,
                values.map(|it| Term { square: it.square, weight: 1, bit: holds(it) }),
            )),
            Quantifier::Sum => {
                Value::Number(values.fold(0.into(), |total: Number, Member { is_there, it, square }| {
                    total.apply(
                        circuit,
                        Arithmetic::Add,
                        &Number::select(circuit, is_there, &it.number(), &0.into(), square),
                    )
                }))
            }
        }
    }

    /// In the plain evaluator's order.
    pub fn members(&self, domain: &'r Domain, scope: &Scope<'r>) -> Vec<Member<Value>> {
        let (circuit, rules) = (&self.circuit, scope.side.rules);
        let member = |is_there, it| Member { is_there, it, square: None };
        match domain {
            Domain::List(items) => {
                items.iter().map(|item| member(Bit::TRUE, self.value(item, scope))).collect()
            }
            Domain::Lines(directions) => {
                let mut lines = BTreeMap::new();
                for (vector, is_way) in self.directions(directions, scope).iter() {
                    for line in rules.board.lines(&[vector]) {
                        let is_there = lines.entry(line).or_insert(Bit::FALSE);
                        *is_there = circuit.or(*is_there, is_way);
                    }
                }
                let line = |(line, is_there)| {
                    member(is_there, Value::Squares(Squares::constant(&rules.board, line)))
                };
                lines.into_iter().map(line).collect()
            }
            Domain::Squares(set) | Domain::Pieces(set) => match self.value(set, scope) {
                Value::Pieces(pieces) => rules
                    .layers
                    .indices()
                    .flat_map(|layer| self.pieces_among(&pieces, layer, scope))
                    .map(|member| member.map(Value::Piece))
                    .collect(),
                squares => self
                    .squares_among(&squares.squares(), scope)
                    .into_iter()
                    .map(|it| it.map(Value::Squares))
                    .collect(),
            },
            Domain::Cards(pile) => {
                let card =
                    |card: &Members<CardId>| member(card.some(circuit), Value::Number(self.as_number(card)));
                self.pile(pile, scope).iter().map(|slot| card(&slot.card)).collect()
            }
            Domain::Plies | Domain::Moves { .. } => {
                self.abandon(Obstacle::WholeGames);
                Vec::new()
            }
        }
    }

    pub fn squares_among(&self, squares: &Squares, scope: &Scope) -> Vec<Member<Squares>> {
        if squares.is_single && squares.iter().nth(1).is_some() {
            return vec![Member { is_there: squares.some(&self.circuit), it: squares.clone(), square: None }];
        }
        let board = &scope.side.rules.board;
        let member =
            |(square, is_there)| Member { is_there, it: Squares::one(board, square), square: Some(square) };
        squares.iter().map(member).collect()
    }

    /// A piece that is not there has no sort.
    pub fn pieces_among(&self, pieces: &Description, layer: LayerId, scope: &Scope) -> Vec<Member<Piece>> {
        let (circuit, rules, contents) = (&self.circuit, scope.side.rules, scope.state.contents());
        let parts: Vec<_> = pieces.on_layer(rules, layer).collect();
        let squares = contents.matches(circuit, rules, pieces, layer);
        let piece = |member: Member<Squares>| {
            let sorts = parts.iter().flat_map(|&(sorts, among)| {
                let among = member.square.map_or(among.clone(), |_| among.and(circuit, &member.it));
                sorts
                    .squares()
                    .map(|index| Sort::new(index.into()))
                    .map(move |sort| (sort, contents.planes[sort].meets(circuit, &among)))
            });
            let sort = Members::gather(circuit, sorts);
            member.map(|square| Piece { sort, square })
        };
        self.squares_among(&squares, scope).into_iter().map(piece).collect()
    }
}
