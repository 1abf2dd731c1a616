//! Effects.

use super::*;
use crate::syntax::tree::{Effect as Written, Expression};

impl Checker<'_> {
    pub(super) fn effects(&mut self, scope: &Scope, effects: &[Written]) -> Option<Vec<Effect>> {
        let mut scope = scope.clone();
        self.each(effects, |this, written| {
            let effect = this.effect(&scope, written)?;
            if let Effect::Move(Expr::PiecesOf(piece), _) = &effect
                && let Expr::Variable(slot) = **piece
            {
                scope.moved.push(slot);
            }
            Some(effect)
        })
    }

    fn effect(&mut self, scope: &Scope, effect: &Written) -> Option<Effect> {
        Some(match effect {
            Written::If { condition, then, otherwise } => {
                let condition = self.typed(scope, condition, Type::Truth);
                let (then, otherwise) = (self.effects(scope, then), self.effects(scope, otherwise));
                Effect::If { condition: condition?, then: then?, otherwise: otherwise? }
            }
            Written::For { variable, domain: written, effects } => {
                let domain = self.domain(scope, written);
                let (inner, slot) = scope.with_variable(&variable.text, domain.as_ref().map(|&(_, of)| of));
                let (effects, (domain, of)) = self.effects(&inner, effects).zip(domain)?;
                if of == Type::Move {
                    let help = "ask about moves in a condition, with `any`, `all` or `count`";
                    return self.fail(
                        Code::Misplaced,
                        &written.span,
                        "effects cannot go through moves",
                        help,
                    );
                }
                Effect::For { slot, domain, effects }
            }
            Written::Choose { chooser, of_kinds, variable, among, effects } => {
                let player = self.typed(scope, chooser, Type::Player);
                let among = match of_kinds {
                    true => {
                        self.fixed_sorts(scope, among).map(|sorts| Choices::Kinds(self.rules.kinds_in(sorts)))
                    }
                    false => self.typed(scope, among, Type::Squares).map(Choices::Squares),
                };
                let (inner, slot) = scope
                    .with_variable(&variable.text, Some(if *of_kinds { Type::Kind } else { Type::Squares }));
                let effects = self.effects(&inner, effects);
                Effect::Choose { chooser: player?, slot, among: among?, effects: effects? }
            }
            Written::Move(pieces, squares) => {
                let (pieces, squares) =
                    (self.target(scope, pieces), self.typed(scope, squares, Type::Squares));
                Effect::Move(pieces?, squares?)
            }
            Written::Capture(pieces) => Effect::Take(Event::Captured, self.target(scope, pieces)?),
            Written::Remove(pieces) => Effect::Take(Event::Removed, self.target(scope, pieces)?),
            Written::Place { kind, owner, squares } => {
                let (kind, squares) =
                    (self.typed(scope, kind, Type::Kind), self.typed(scope, squares, Type::Squares));
                Effect::Place {
                    owner: self.owner(scope, owner.as_ref())?.unwrap_or(Expr::Mover),
                    kind: kind?,
                    squares: squares?,
                }
            }
            Written::Swap(first, second) => {
                let (first, second) = (self.target(scope, first), self.target(scope, second));
                Effect::Swap(first?, second?)
            }
            Written::Become { pieces, kind, owner } => {
                let (pieces, kind) = (self.target(scope, pieces), self.typed(scope, kind, Type::Kind));
                Effect::Become { owner: self.owner(scope, owner.as_ref())?, pieces: pieces?, kind: kind? }
            }
            Written::Put(name, what) => self.marking(scope, name, Some(what), true)?,
            Written::Clear(name, what) => self.marking(scope, name, what.as_ref(), false)?,
            Written::Set { counter: name, value, adds } => {
                let (counter, value) = (self.expression(scope, name), self.typed(scope, value, Type::Number));
                let Expr::Counter(counter) = counter?.expr else {
                    return self.fail(
                        Code::Type,
                        &name.span,
                        "only a counter can be set or added to",
                        "declare one: counter NAME",
                    );
                };
                let sum = |value| {
                    Expr::Arithmetic(
                        Arithmetic::Add,
                        Box::new(Expr::Counter(counter.clone())),
                        Box::new(value),
                    )
                };
                let value = if *adds { sum(value?) } else { value? };
                Effect::Set(counter, value)
            }
            Written::ResetClock(span)
            | Written::ContinueTurn(span)
            | Written::NextPlayer(Expression { span, .. })
                if scope.in_suppose =>
            {
                let help = "`suppose` changes pieces, tags, marks and counters; no turn is taken in it";
                return self.fail(Code::Misplaced, span, "this has no effect inside `suppose`", help);
            }
            Written::ResetClock(_) => self.using(Field::Clock, Effect::ResetClock),
            Written::ContinueTurn(_) => Effect::ContinueTurn,
            Written::NextPlayer(player) => Effect::NextPlayer(self.typed(scope, player, Type::Player)?),
        })
    }

    fn owner(&mut self, scope: &Scope, owner: Option<&Expression>) -> Option<Option<Expr>> {
        owner.map_or(Some(None), |owner| self.typed(scope, owner, Type::Player).map(Some))
    }

    /// The pieces that an effect acts on.
    fn target(&mut self, scope: &Scope, expression: &Expression) -> Option<Expr> {
        let value = self.expression(scope, expression)?;
        if matches!(value, Typed { expr: Expr::Variable(slot), of: Type::Piece } if scope.moved.contains(&slot))
        {
            let help = "do this before the `move`, or name the piece by its new square: pieces at …";
            return self.fail(
                Code::Misplaced,
                &expression.span,
                "this piece has been moved away from where it was named",
                help,
            );
        }
        self.convert(value, Type::Pieces, &expression.span)
    }

    /// `put` and `clear`. With nothing named, everything is meant.
    fn marking(
        &mut self,
        scope: &Scope,
        name: &tree::Reference,
        what: Option<&Expression>,
        on: bool,
    ) -> Option<Effect> {
        match self.resolve(scope, name)? {
            Meaning::Value(Typed { expr: all @ Expr::Tagged(tag), .. }) => Some(Effect::Tag {
                tag,
                pieces: what.map_or(Some(all), |what| self.target(scope, what))?,
                on,
            }),
            Meaning::Value(Typed { expr: all @ Expr::Mark(mark), .. }) => Some(Effect::Mark {
                mark,
                squares: what.map_or(Some(all), |what| self.typed(scope, what, Type::Squares))?,
                on,
            }),
            _ => {
                let help = "declare `tag NAME` for what travels with a piece, or `mark NAME` for what stays on a square";
                self.fail(
                    Code::Type,
                    &name.span,
                    format!("`{}` is neither a tag nor a mark", name.name),
                    help,
                )
            }
        }
    }
}
