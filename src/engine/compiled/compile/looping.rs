//! Loops. Lists are unrolled; loops over pieces get a body for each sort.

use index_vec::{IndexVec, index_vec};

use super::algebra::{any, not, sum};
use super::call::Pinning;
use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{Cond, Each, Num, Operand, Register, Search, Set};
use crate::rules::{Domain, Expr, Quantifier, Slot};

impl Compiler<'_> {
    /// The members of a list, or `None` if the domain depends on the position.
    pub(super) fn members(
        &mut self,
        domain: &Domain,
        scope: &Scope,
        bindings: &mut Vec<(Register, Operand)>,
    ) -> Attempt<Option<Vec<Value>>> {
        Ok(match domain {
            Domain::List(items) => {
                let values = items.iter().map(|item| self.value(item, scope)).collect::<Attempt<Vec<_>>>()?;
                Some(values.into_iter().map(|value| self.pin(value, Pinning::Changeable, bindings)).collect())
            }
            Domain::Lines(directions) => {
                let lines = self.rules.board.lines(&self.directions(directions, scope)?);
                self.afford(lines.len() + self.rules.board.area() / 16, scope.rule)?;
                Some(lines.into_iter().map(|line| Value::Set(Set::Constant(line))).collect())
            }
            _ => None,
        })
    }

    /// `body` gives `None` where nothing would come of it.
    pub(super) fn each<T>(
        &mut self,
        over: &Expr,
        slot: Slot,
        scope: &Scope,
        mut body: impl FnMut(&mut Self, &Scope) -> Attempt<Option<T>>,
    ) -> Attempt<Each<T>> {
        let (register, rule) = (self.register(), scope.rule);
        let pieces = match self.value(over, scope)? {
            Value::Pieces(pieces) => pieces,
            squares => {
                let bodies = index_vec![body(self, &scope.with(slot, Value::Set(Set::Square(register))))?];
                return Ok(Each { sets: vec![(None, squares.set())], register, bodies, rule });
            }
        };
        self.afford(self.rules.sort_count(), rule)?;
        let mut bodies = IndexVec::new();
        for sort in self.rules.sort_places() {
            let can_fit = pieces.iter().any(|(sorts, _)| sorts >> sort.index() & 1 == 1);
            bodies.push(if can_fit {
                body(self, &scope.with(slot, Value::Piece(sort, register)))?
            } else {
                None
            });
        }
        let sets = self.by_layer(&pieces).into_iter().map(|(layer, set)| (Some(layer), set)).collect();
        Ok(Each { sets, register, bodies, rule })
    }

    pub(super) fn quantified(
        &mut self,
        quantifier: Quantifier,
        slot: Slot,
        domain: &Domain,
        body: &Expr,
        scope: &Scope,
    ) -> Attempt<Value> {
        // `all` looks for a member that fails.
        let polarised = |cond| if quantifier == Quantifier::All { not(cond) } else { cond };
        let total = (quantifier == Quantifier::Sum).then(|| self.register());
        let sought = |this: &mut Self, scope: &Scope| match total {
            Some(total) => Ok(Cond::Add(total, Box::new(this.num(body, scope)?))),
            None => this.cond(body, scope).map(polarised),
        };
        let mut bindings = Vec::new();
        if let Some(members) = self.members(domain, scope, &mut bindings)? {
            let tests = members.into_iter().map(|member| sought(self, &scope.with(slot, member)));
            let tests = tests.collect::<Attempt<Vec<_>>>()?;
            let value = match quantifier {
                Quantifier::Sum => {
                    let term = |test| if let Cond::Add(_, term) = test { Some(*term) } else { None };
                    Value::Num(sum(tests.into_iter().filter_map(term)))
                }
                Quantifier::Count => {
                    Value::Num(sum(tests.into_iter().map(|test| Num::Truth(Box::new(test)))))
                }
                _ => Value::Cond(polarised(any(tests))),
            };
            return Ok(value.after_binding(&bindings));
        }
        let search = Box::new(match domain {
            Domain::Moves { player, class, legal } => {
                let (player, register) = (self.seat(player, scope)?, self.register());
                let body = sought(self, &scope.with(slot, Value::Move(register)))?;
                let is_sifted = !legal && body != Cond::Constant(true) && !self.reading(&body).is_opaque;
                let sifting = is_sifted.then(|| {
                    self.searches.push((player, register, body.clone()));
                    self.searches.len() - 1
                });
                Search::Moves {
                    player,
                    class: *class,
                    legal: *legal,
                    sifting,
                    register,
                    body,
                    rule: scope.rule,
                }
            }
            Domain::Squares(over) | Domain::Pieces(over) => {
                Search::Board(self.each(over, slot, scope, |this, scope| {
                    Ok(Some(sought(this, scope)?).filter(|test| *test != Cond::Constant(false)))
                })?)
            }
            Domain::Cards(pile) => {
                let (cards, register) = (self.cards(pile, scope)?, self.register());
                let body = sought(self, &scope.with(slot, Value::Num(Num::Register(register))))?;
                Search::Cards { cards, register, body, rule: scope.rule }
            }
            _ => unreachable!("lists are unrolled above, and games are not compiled"),
        });
        Ok(match (quantifier, total) {
            (_, Some(total)) => Value::Num(Num::Total(search, total)),
            (Quantifier::Count, _) => Value::Num(Num::Tally(search)),
            _ => Value::Cond(polarised(Cond::Exists(search))),
        })
    }
}
