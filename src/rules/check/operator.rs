//! Operators, whose meaning follows from the types on either side.

use super::Checker;
use super::names::{Meaning, Scope};
use super::types::Typed;
use crate::problem::{Code, Span, wording};
use crate::rules::expr::{Counter, Expr, PIECE, Property, Type};
use crate::syntax::tree::{Comparison, Expression, Form, Operator, SetOperator, Word};
use crate::{rules::cards::CardTest, rules::id::CounterId, rules::model::CounterInfo};

fn bare_name(expression: &Expression) -> Option<&Word> {
    match &expression.form {
        Form::Name(name, arguments) if arguments.is_empty() => Some(name),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        scope: &Scope,
        operator: Operator,
        left: &Expression,
        right: &Expression,
    ) -> Option<Typed> {
        let mut both = |first, second| {
            let (first, second) = (self.boxed(scope, left, first), self.boxed(scope, right, second));
            first.zip(second)
        };
        let (expr, of) = match operator {
            Operator::Is => (self.relation(scope, left, right, false)?, Type::Truth),
            Operator::Compare(Comparison::Equal) => (self.relation(scope, left, right, true)?, Type::Truth),
            Operator::Compare(comparison) => {
                let (left, right) = both(Type::Number, Type::Number)?;
                (Expr::Compare(comparison, left, right), Type::Truth)
            }
            Operator::Arithmetic(arithmetic) => {
                let (left, right) = both(Type::Number, Type::Number)?;
                match (&*left, &*right) {
                    (Expr::Number(left), Expr::Number(right)) => {
                        (Expr::Number(arithmetic.apply(*left, *right)), Type::Number)
                    }
                    _ => (Expr::Arithmetic(arithmetic, left, right), Type::Number),
                }
            }
            Operator::Attacks => both(Type::Pieces, Type::Squares)
                .map(|(left, right)| (Expr::Attacks(left, right), Type::Truth))?,
            Operator::At => both(Type::Pieces, Type::Squares)
                .map(|(left, right)| (Expr::At(left, right), Type::Pieces))?,
            Operator::Of => {
                let (pieces, player) = both(Type::Pieces, Type::Player)?;
                match (&*pieces, &*player) {
                    (Expr::Sorts(sorts), Expr::Player(player)) => {
                        (Expr::Sorts(sorts & self.rules.owner_sorts(*player)), Type::Pieces)
                    }
                    _ => (Expr::Owned(pieces, player), Type::Pieces),
                }
            }
            Operator::Set(operator) => {
                let (first, second, of) = self.alike(scope, left, right)?;
                if !matches!(of, Type::Truth | Type::Squares | Type::Pieces | Type::Directions) {
                    let help = "`and`, `or` and `except` join conditions, squares, pieces or directions";
                    let message = format!("cannot join {} to anything", of.phrase());
                    return self.fail(Code::Type, &left.span, message, help);
                }
                (first.combine(operator, second), of)
            }
        };
        Some(Typed::new(expr, of))
    }

    /// `is`, `in` and `==`, which differ only between sets.
    fn relation(
        &mut self,
        scope: &Scope,
        left: &Expression,
        right: &Expression,
        is_equality: bool,
    ) -> Option<Expr> {
        if let Some(name) = bare_name(left).filter(|name| scope.local(&name.text).is_none()) {
            match self.find(scope.file, &name.text, &name.span) {
                Some(Some(Meaning::Option(id))) => return self.option_is(id, right),
                None if name.text == "cause" && scope.in_trigger => {
                    let rule = bare_name(right).map_or(right.span.text(), |rule| &rule.text);
                    return Some(Expr::CausedBy(self.rule_named(rule, &right.span)?));
                }
                _ => {}
            }
        }
        let first = self.expression(scope, left);
        if let Some(Typed { expr, of: Type::Move }) = first {
            return self.any_word(right, &mut |this, word| {
                Some(Expr::Property(Box::new(expr.clone()), this.nature(word)?))
            });
        }
        if let Some((counter, id)) =
            first.as_ref().and_then(|first| Some((&first.expr, self.worded(&first.expr)?)))
        {
            return self.any_word(right, &mut |this, word| {
                Some(Expr::Compare(
                    Comparison::Equal,
                    Box::new(counter.clone()),
                    Box::new(this.counter_word(id, word)?),
                ))
            });
        }
        if let Some((chosen, among)) =
            first.as_ref().and_then(|first| Some((&first.expr, Self::offered_answers(scope, &first.expr)?)))
        {
            return self.any_word(right, &mut |this, word| {
                let answer = this.answer(among.clone(), word)?;
                Some(Expr::Compare(Comparison::Equal, Box::new(chosen.clone()), Box::new(answer)))
            });
        }
        if let Some(pile) = self.pile(scope, right) {
            return Some(Expr::Holds(pile?, Box::new(self.convert(first?, Type::Card, &left.span)?)));
        }
        // With the left side faulty, a word on the right may be an option's value or a class.
        let second =
            if first.is_none() && bare_name(right).is_some() { None } else { self.expression(scope, right) };
        let (first, second) = (first?, second?);
        let is_single = matches!(first.of, Type::Kind | Type::Layer) && first.of == second.of;
        if is_single {
            return Some(Expr::Same(Box::new(first.expr), Box::new(second.expr)));
        }
        if first.of == Type::Piece && second.of.describes_pieces() {
            let description = self.convert(second, Type::Pieces, &right.span)?;
            return self.fits(scope, first.expr, description);
        }
        if matches!(first.of, Type::Kind)
            && matches!(&first.expr, Expr::Property(..) | Expr::Variable(_))
            && !is_equality
        {
            return self.kind_among(scope, first.expr, right);
        }
        let (first, second, of) = self.unify((first, &left.span), (second, &right.span))?;
        let (first, second) = (Box::new(first), Box::new(second));
        Some(match of {
            Type::Number | Type::Card => Expr::Compare(Comparison::Equal, first, second),
            Type::Squares | Type::Pieces if !is_equality => Expr::Within(first, second),
            Type::Pieces => Expr::Same(Box::new(Expr::SquaresOf(first)), Box::new(Expr::SquaresOf(second))),
            Type::Directions if !is_equality => {
                let rest = first.combine(SetOperator::Except, *second);
                Expr::Same(Box::new(rest), Box::new(Expr::Directions(Vec::new(), None)))
            }
            _ => Expr::Same(first, second),
        })
    }

    /// Whether `test` holds for one word, or for any of several that `or` joins.
    fn any_word(
        &mut self,
        words: &Expression,
        test: &mut dyn FnMut(&mut Self, &Expression) -> Option<Expr>,
    ) -> Option<Expr> {
        let Form::Binary(Operator::Set(SetOperator::Or), left, right) = &words.form else {
            return test(self, words);
        };
        let (left, right) = (self.any_word(left, test), self.any_word(right, test));
        Some(left?.combine(SetOperator::Or, right?))
    }

    /// What `move is …` asks.
    fn nature(&mut self, word: &Expression) -> Option<Property> {
        let name = word.span.text();
        let test = match name {
            _ if self.rules.classes.iter().any(|class| class == name) => None,
            "card" => Some(CardTest::Any),
            "lasting" => Some(CardTest::Lasting),
            _ => self.rules.card_named(name).map(CardTest::This),
        };
        test.map(Property::Plays).or_else(|| self.class(name, &word.span).map(Property::IsClass))
    }

    /// The counter that this is, if its values have names.
    pub(super) fn worded(&self, expr: &Expr) -> Option<CounterId> {
        let Expr::Counter(Counter { id, .. }) = *expr else { return None };
        (!self.rules.counters[id].words.is_empty()).then_some(id)
    }

    pub(super) fn counter_word(&mut self, id: CounterId, word: &Expression) -> Option<Expr> {
        let (CounterInfo { name, words, .. }, text) = (&self.rules.counters[id], word.span.text());
        if let Some(value) = words.iter().position(|known| known == text) {
            return Some(Expr::Number(value as i32));
        }
        let help = wording::suggest_or_list(text, words.iter().map(String::as_str));
        self.fail(Code::BadValue, &word.span, format!("`{name}` cannot be `{text}`"), help)
    }

    pub(super) fn fits(&mut self, scope: &Scope, piece: Expr, mut description: Expr) -> Option<Expr> {
        if scope.piece_is_gone && matches!(piece, Expr::Variable(PIECE)) {
            self.recall_tags(&mut description, 0, &self.rules.statements[scope.rule].span.clone())?;
        }
        Some(Expr::Fits(Box::new(piece), Box::new(description)))
    }

    /// Makes a description ask for the tags of the piece that has gone, not of what is on its square now.
    fn recall_tags(&mut self, description: &mut Expr, depth: usize, span: &Span) -> Option<()> {
        self.afford_level(depth, span)?;
        match description {
            Expr::Tagged(tag) => {
                let bearers = Expr::Sorts(self.rules.layer_sorts(self.rules.tags[*tag].layer));
                *description = Expr::If(Box::new([Expr::Bore(*tag), bearers, Expr::Sorts(0)]));
                Some(())
            }
            Expr::Call(id, arguments) if arguments.is_empty() => {
                self.afford(self.rules.definitions[*id].body.size(), span)?;
                *description = self.rules.definitions[*id].body.clone();
                self.recall_tags(description, depth + 1, span)
            }
            Expr::Combine(_, left, right) => {
                [left, right].into_iter().try_for_each(|part| self.recall_tags(part, depth + 1, span))
            }
            Expr::If(parts) => {
                parts[1..].iter_mut().try_for_each(|part| self.recall_tags(part, depth + 1, span))
            }
            Expr::Owned(pieces, _) | Expr::At(pieces, _) => self.recall_tags(pieces, depth + 1, span),
            _ => Some(()),
        }
    }

    /// `piece.kind in (a or b)` asks about the kind, not about the pieces of that kind on the board.
    fn kind_among(&mut self, scope: &Scope, kind: Expr, kinds: &Expression) -> Option<Expr> {
        let sorts = self.fixed_sorts(scope, kinds)?;
        let same = |other| Expr::Same(Box::new(kind.clone()), Box::new(Expr::Kind(other)));
        let tests = self.rules.kinds_in(sorts).into_iter().map(same);
        tests.reduce(|any, next| any.combine(SetOperator::Or, next))
    }

    fn option_is(&mut self, id: usize, value: &Expression) -> Option<Expr> {
        let (option, text) = (&self.rules.options[id], value.span.text());
        if option.values.iter().any(|known| known == text) {
            return Some(Expr::Truth(option.value == text));
        }
        let help = wording::suggest_or_list(text, option.values.iter().map(String::as_str));
        self.fail(Code::BadOption, &value.span, format!("`{}` cannot be `{text}`", option.name), help)
    }
}
