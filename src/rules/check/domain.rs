//! What can be looped over, and the expressions that loop.

use super::{Checker, builtin};
use super::{names::Scope, types::Typed};
use crate::problem::{Code, Span};
use crate::rules::expr::{Domain, Expr, Type};
use crate::syntax::tree::{Comparison, Expression, Form, Quantifier, Word};

impl Checker<'_> {
    pub(super) fn is_collection(&self, scope: &Scope, expression: &Expression) -> bool {
        match &expression.form {
            Form::List(_) => true,
            Form::Name(name, _) => {
                let is_hidden = scope.local(&name.text).is_some() || self.symbols.contains_key(&name.text);
                builtin::COLLECTIONS.contains(&name.text.as_str()) && !is_hidden
            }
            _ => false,
        }
    }

    pub(super) fn stray_collection<T>(&mut self, span: &Span) -> Option<T> {
        let help = "use it after `for … in`, `any … in`, `all … in`, `some` or `no`, or in `count(…)`";
        self.fail(Code::Misplaced, span, "this is a list, which can only be gone through or counted", help)
    }

    /// Also gives the type of the members.
    pub(super) fn domain(&mut self, scope: &Scope, expression: &Expression) -> Option<(Domain, Type)> {
        let span = &expression.span;
        if let Some(pile) = self.pile(scope, expression) {
            return Some((Domain::Cards(pile?), Type::Card));
        }
        match &expression.form {
            Form::List(items) => {
                let values = self.each(items, |this, item| this.expression(scope, item))?;
                let types = values.iter().map(|value| value.of);
                let of = types.reduce(|all, next| if all == next { all } else { all.common(next) })?;
                let members = self.each(values.into_iter().zip(items), |this, (value, item)| {
                    this.convert(value, of, &item.span)
                });
                Some((Domain::List(members?), of))
            }
            Form::Name(name, arguments) if self.is_collection(scope, expression) => {
                self.collection(scope, name, arguments)
            }
            _ => match self.expression(scope, expression)? {
                value if value.of == Type::Squares => {
                    Some((Domain::Squares(Box::new(value.expr)), Type::Squares))
                }
                value if value.of.describes_pieces() => {
                    Some((Domain::Pieces(Box::new(self.convert(value, Type::Pieces, span)?)), Type::Piece))
                }
                value => {
                    let help = "give squares, pieces, `players`, `layers`, `lines(…)`, `candidates(…)`, `legal(…)` or a list: [a, b]";
                    self.fail(Code::Type, span, format!("cannot go through {}", value.of.phrase()), help)
                }
            },
        }
    }

    fn collection(&mut self, scope: &Scope, name: &Word, written: &[Expression]) -> Option<(Domain, Type)> {
        let mut arguments = |written, types: &[Type], required| {
            self.arguments(scope, &name.text, &name.span, written, types, required)
        };
        match name.text.as_str() {
            "players" => {
                arguments(written, &[], 0)?;
                Some((Domain::List(self.rules.players.indices().map(Expr::Player).collect()), Type::Player))
            }
            "layers" => {
                arguments(written, &[], 0)?;
                Some((Domain::List(scope.layers.iter().copied().map(Expr::Layer).collect()), Type::Layer))
            }
            "kinds" => {
                arguments(written, &[], 0)?;
                let kinds = self.rules.kinds.indices();
                let kinds = kinds.filter(|&kind| scope.layers.contains(&self.rules.kinds[kind].layer));
                Some((Domain::List(kinds.map(Expr::Kind).collect()), Type::Kind))
            }
            "pocket_kinds" => {
                arguments(written, &[], 0)?;
                self.need_pockets(&name.span)?;
                Some((Domain::List(self.rules.pocket.iter().copied().map(Expr::Kind).collect()), Type::Kind))
            }
            "game" => {
                arguments(written, &[], 0)?;
                self.need_game(scope, &name.span).map(|()| (Domain::Plies, Type::Move))
            }
            "lines" => Some((
                Domain::Lines(Box::new(arguments(written, &[Type::Directions], 1)?.pop()?)),
                Type::Squares,
            )),
            _ => {
                let (written, class) = match written {
                    [player, Expression { form: Form::Name(class, rest), .. }] if rest.is_empty() => {
                        (std::slice::from_ref(player), Some(class))
                    }
                    _ => (written, None),
                };
                let player = Box::new(arguments(written, &[Type::Player], 0)?.pop().unwrap_or(Expr::Mover));
                let class = match class {
                    Some(class) => Some(self.class(&class.text, &class.span)?),
                    None => None,
                };
                Some((Domain::Moves { player, class, legal: name.text == "legal" }, Type::Move))
            }
        }
    }

    pub(super) fn quantified(
        &mut self,
        scope: &Scope,
        quantifier: Quantifier,
        variable: &Word,
        domain: &Expression,
        body: &Expression,
    ) -> Option<Typed> {
        let domain = self.domain(scope, domain);
        let (inner, slot) = scope.with_variable(&variable.text, domain.as_ref().map(|&(_, of)| of));
        let body =
            self.boxed(&inner, body, if quantifier == Quantifier::Sum { Type::Number } else { Type::Truth })?;
        let of = if matches!(quantifier, Quantifier::Count | Quantifier::Sum) {
            Type::Number
        } else {
            Type::Truth
        };
        Some(Typed::new(Expr::Quantified { quantifier, slot, domain: domain?.0, body }, of))
    }

    /// `some X` or `count(X)`.
    pub(super) fn measure(
        &mut self,
        scope: &Scope,
        quantifier: Quantifier,
        expression: &Expression,
    ) -> Option<Expr> {
        if let Some(remembers) = self.remembers(scope, expression).filter(|_| quantifier == Quantifier::Any) {
            return Some(remembers);
        }
        Some(match (self.domain(scope, expression)?.0, quantifier) {
            (Domain::Cards(pile), Quantifier::Count) => Expr::Size(pile),
            (Domain::Cards(pile), _) => {
                Expr::Compare(Comparison::More, Box::new(Expr::Size(pile)), Box::new(Expr::Number(0)))
            }
            (Domain::Squares(set) | Domain::Pieces(set), Quantifier::Count) => Expr::Count(set),
            (Domain::Squares(squares), _) => Expr::Some(squares),
            (Domain::Pieces(pieces), _) => Expr::Some(Box::new(Expr::SquaresOf(pieces))),
            (domain, _) => Expr::Quantified {
                quantifier,
                slot: scope.next_slot,
                domain,
                body: Box::new(Expr::Truth(true)),
            },
        })
    }

    pub(super) fn count(&mut self, scope: &Scope, name: &Word, written: &[Expression]) -> Option<Typed> {
        let [only] = written else {
            return self.arguments(scope, &name.text, &name.span, written, &[Type::Pieces], 1).and(None);
        };
        Some(Typed::new(self.measure(scope, Quantifier::Count, only)?, Type::Number))
    }
}
