//! Expressions other than operators and loops.

use super::names::{Meaning, Past, Scope, WHERE_THE_PAST_IS_KNOWN};
use super::types::Typed;
use super::{Checker, edge};
use crate::board::{Bits, SquareSet};
use crate::problem::{Code, Span, wording};
use crate::rules::expr::{Counter, Expr, MOVE, Property, Type};
use crate::rules::model::{EDGES, Role};
use crate::rules::part::Part;
use crate::syntax::tree::{self, Expression, Form, Operator, Quantifier, Word};

const PROPERTIES: [(Type, &str, Property, Type); 10] = [
    (Type::Piece, "kind", Property::Kind, Type::Kind),
    (Type::Piece, "layer", Property::Layer, Type::Layer),
    (Type::Piece, "owner", Property::Owner, Type::Player),
    (Type::Piece, "square", Property::Square, Type::Squares),
    (Type::Move, "origin", Property::Origin, Type::Squares),
    (Type::Move, "destination", Property::Destination, Type::Squares),
    (Type::Move, "piece", Property::Piece, Type::Pieces),
    (Type::Move, "captured", Property::Captured, Type::Pieces),
    (Type::Move, "moved", Property::Moved, Type::Pieces),
    (Type::Move, "ends_turn", Property::EndsTurn, Type::Truth),
];

/// Each with the type that has it, and its own.
#[cfg(feature = "workbench")]
pub fn properties() -> impl Iterator<Item = (Type, &'static str, Type)> {
    PROPERTIES.into_iter().map(|(owner, name, _, of)| (owner, name, of))
}

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, scope: &Scope, expression: &Expression) -> Option<Typed> {
        self.afford(1, &expression.span)?;
        let Typed { expr, of } = crate::stack::with_room(|| self.form(scope, expression))?;
        let is_one_test = match &expression.form {
            Form::Binary(Operator::Set(_), ..) | Form::Worded(..) => false,
            Form::Not(operand) => operand.span == expression.span,
            _ => true,
        };
        let is_counted = of == Type::Truth && is_one_test && !matches!(expr, Expr::Truth(_));
        Some(Typed::new(if is_counted { self.probed(&expression.span, Role::Test, expr) } else { expr }, of))
    }

    fn form(&mut self, scope: &Scope, Expression { form, span }: &Expression) -> Option<Typed> {
        match form {
            Form::Number(number) => Some(Typed::new(Expr::Number(*number), Type::Number)),
            Form::Square(name) => {
                Some(Typed::new(Expr::Squares(SquareSet::single(self.square(name, span)?)), Type::Squares))
            }
            Form::Name(name, arguments) => self.named(scope, name, arguments),
            Form::Member(owner, name, arguments) => self.member(scope, owner, name, arguments),
            Form::Worded(inner, phrases) => self.worded_test(scope, inner, phrases),
            Form::List(_) => self.stray_collection(span),
            Form::Not(operand) => {
                // `no`, `!=` and the like are one test, though they are built of two parts.
                let value = if operand.span == *span {
                    self.form(scope, operand)?
                } else {
                    self.expression(scope, operand)?
                };
                let of = if value.of.is_set() { Type::Squares } else { Type::Truth };
                Some(Typed::new(Expr::Not(Box::new(self.convert(value, of, &operand.span)?)), of))
            }
            Form::Some(operand) => {
                Some(Typed::new(self.measure(scope, Quantifier::Any, operand)?, Type::Truth))
            }
            Form::Binary(operator, left, right) => self.binary(scope, *operator, left, right),
            Form::Quantified { quantifier, variable, domain, body } => {
                self.quantified(scope, *quantifier, variable, domain, body)
            }
            Form::If(parts) => {
                let condition = self.typed(scope, &parts[0], Type::Truth);
                let (then, otherwise, of) = self.alike(scope, &parts[1], &parts[2])?;
                if !matches!(of, Type::Truth | Type::Number | Type::Squares | Type::Pieces) {
                    let help =
                        "it can give a condition, a number, squares or pieces: move the `if` further out";
                    return self.fail(Code::Type, span, format!("`if` cannot give {}", of.phrase()), help);
                }
                Some(Typed::new(Expr::If(Box::new([condition?, then, otherwise])), of))
            }
            Form::After(chosen, body) => {
                let (chosen, mut inner) = (self.boxed(scope, chosen, Type::Move), scope.clone());
                if let Some(&Expr::Variable(slot)) = chosen.as_deref() {
                    inner.made.push(slot);
                    if slot == MOVE && scope.past == Past::AfterMove {
                        inner = self.with_past(&inner);
                    }
                }
                let body = self.elsewhere(&inner, body);
                let (chosen, (body, of)) = chosen.zip(body)?;
                Some(Typed::new(Expr::After { chosen, body, rule: scope.rule }, of))
            }
            Form::Across(body) => {
                self.need_boards(span)?;
                self.elsewhere(scope, body).map(|(body, of)| Typed::new(Expr::Across(body), of))
            }
            Form::Initially(body) => {
                self.need_game(scope, span)?;
                self.elsewhere(scope, body).map(|(body, of)| Typed::new(Expr::Initially(body), of))
            }
            Form::Throughout(_) if scope.past != Past::Known => self.fail(
                Code::Misplaced,
                span,
                "`throughout` cannot look back from here",
                WHERE_THE_PAST_IS_KNOWN,
            ),
            Form::Throughout(body) => {
                let body = self.boxed(&Scope { past: Past::Unknown, ..scope.clone() }, body, Type::Truth)?;
                self.rules.hindsight.asks_throughout = true;
                Some(Typed::new(Expr::Throughout(body), Type::Truth))
            }
            Form::Recall(name, body) => {
                let name =
                    tree::Reference { variant: None, name: name.text.clone(), span: name.span.clone() };
                let (memory, (body, of)) = self.memory(scope, &name).zip(self.elsewhere(scope, body))?;
                Some(Typed::new(Expr::Recall(memory, body), of))
            }
            Form::Suppose(effects, test) => {
                let mut inner = scope.clone();
                inner.is_outside_a_move = true;
                let (effects, test) = (self.effects(&inner, effects), self.boxed(scope, test, Type::Truth));
                // Effects may hold several copies of what they are given.
                self.afford(effects.iter().flatten().map(|effect| Part::Effect(effect).size()).sum(), span)?;
                Some(Typed::new(
                    Expr::Suppose { effects: effects?, test: test?, rule: scope.rule },
                    Type::Truth,
                ))
            }
        }
    }

    /// What can be brought back from another position: a condition, a number or squares.
    pub(super) fn elsewhere(&mut self, scope: &Scope, body: &Expression) -> Option<(Box<Expr>, Type)> {
        let value = self.expression(scope, body)?;
        let of = match value.of {
            Type::Number => Type::Number,
            other if other.is_set() => Type::Squares,
            _ => Type::Truth,
        };
        Some((Box::new(self.convert(value, of, &body.span)?), of))
    }

    /// Two expressions, converted to one type.
    pub(super) fn alike(
        &mut self,
        scope: &Scope,
        left: &Expression,
        right: &Expression,
    ) -> Option<(Expr, Expr, Type)> {
        let (first, second) = (self.expression(scope, left), self.expression(scope, right));
        self.unify((first?, &left.span), (second?, &right.span))
    }

    pub(super) fn unify(
        &mut self,
        left: (Typed, &Span),
        right: (Typed, &Span),
    ) -> Option<(Expr, Expr, Type)> {
        if left.0.of == Type::Truth && right.0.of.is_set() {
            let message = format!("expected a condition, but this is {}", right.0.of.phrase());
            let help = "if it belongs with what comes before it, bracket them: at (d4 or e4); otherwise put `some` or `no` in front of it";
            return self.fail(Code::Type, right.1, message, help);
        }
        let of = if right.0.of == Type::Truth && left.0.of.is_set() {
            Type::Truth
        } else {
            left.0.of.common(right.0.of)
        };
        Some((self.convert(left.0, of, left.1)?, self.convert(right.0, of, right.1)?, of))
    }

    fn named(&mut self, scope: &Scope, name: &Word, arguments: &[Expression]) -> Option<Typed> {
        if let Some(local) = scope.local(&name.text) {
            let local = local.as_ref()?;
            if !matches!(local.expr, Expr::Variable(_)) {
                self.afford(local.expr.size(), &name.span)?;
            }
            return self.meaning(scope, Meaning::Value(local.clone()), name, arguments);
        }
        match self.find(scope.file, &name.text, &name.span) {
            Some(meaning) => self.meaning(scope, meaning?, name, arguments),
            None => self.builtin(scope, name, arguments),
        }
    }

    fn meaning(
        &mut self,
        scope: &Scope,
        meaning: Meaning<'a>,
        name: &Word,
        arguments: &[Expression],
    ) -> Option<Typed> {
        let text = &name.text;
        let (what, help) = match meaning {
            Meaning::Value(value) => {
                return self.arguments(scope, text, &name.span, arguments, &[], 0).map(|_| value);
            }
            Meaning::Definition(id) => return self.call(scope, id, name, arguments),
            Meaning::Counter(id) => {
                let types: &[Type] =
                    if self.rules.counters[id].cells.len() > 1 { &[Type::Player] } else { &[] };
                let mut player = self.arguments(scope, text, &name.span, arguments, types, types.len())?;
                let player = player.pop().map(Box::new);
                return Some(Typed::new(Expr::Counter(Counter { id, player }), Type::Number));
            }
            Meaning::Edges(first) => {
                let ends = self.arguments(scope, text, &name.span, arguments, &[Type::Squares; 2], 2)?;
                self.afford(2 * EDGES.len() * (ends[0].size() + ends[1].size()), &name.span)?;
                return Some(Typed::new(
                    edge::lies_between(self.rules.board.tiling, first, &ends[0], &ends[1]),
                    Type::Truth,
                ));
            }
            Meaning::Zone(_) => ("a zone", "write `some`, `no`, `count(…)` or `CARD in` with it".to_owned()),
            Meaning::Memory(_) => ("a memory", format!("write `some {text}` or `recall {text} {{ … }}`")),
            Meaning::Option(id) => {
                ("an option", format!("test it: {text} is {}", self.rules.options[id].default))
            }
            Meaning::Class(_) => {
                ("a class of move", format!("write `move is {text}` or `candidates(mover, {text})`"))
            }
            Meaning::Path(..) => ("a path", "use it in a movement, after `moves:`".to_owned()),
        };
        let message = format!("`{text}` is {what}, which has no value by itself");
        self.fail(Code::Misplaced, &name.span, message, help)
    }

    fn member(
        &mut self,
        scope: &Scope,
        owner: &Expression,
        name: &Word,
        arguments: &[Expression],
    ) -> Option<Typed> {
        if let Form::Name(variant, _) = &owner.form
            && let Some(file) = self.ancestor_with(scope, &variant.text, &name.text)
        {
            let meaning = self
                .find(file, &name.text, &name.span)
                .unwrap_or_else(|| self.unknown(scope, file, &name.text, &name.span));
            return self.meaning(scope, meaning?, name, arguments);
        }
        let value = self.expression(scope, owner)?;
        let properties = PROPERTIES.iter().filter(|property| property.0 == value.of);
        let Some(&(.., property, of)) = properties.clone().find(|property| property.1 == name.text) else {
            let help = match value.of {
                Type::Piece | Type::Move => {
                    wording::suggest_or_list(&name.text, properties.map(|property| property.1))
                }
                Type::Squares => {
                    "for the squares next to these, write `shift(squares, directions)`".to_owned()
                }
                _ => "only a move or one piece has properties; get one with `any x in …:` or `for x in …`"
                    .to_owned(),
            };
            let message = format!("there is no `.{}` of {}", name.text, value.of.phrase());
            return self.fail(Code::UnknownName, &name.span, message, help);
        };
        self.arguments(scope, &name.text, &name.span, arguments, &[], 0)?;
        let is_made = matches!(value.expr, Expr::Variable(slot) if scope.made.contains(&slot));
        let (property, of) = match property {
            Property::Piece if is_made => (Property::Origin, Type::Squares),
            Property::Captured if is_made => (Property::CapturedFrom, Type::Squares),
            Property::Moved if is_made => (Property::MovedFrom, Type::Squares),
            _ => (property, of),
        };
        Some(Typed::new(Expr::Property(Box::new(value.expr), property), of))
    }
}
