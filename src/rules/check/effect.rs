//! Effects.

use super::*;
use crate::syntax::tree::{Effect as Written, Expression, Located};

impl Checker<'_> {
    pub(super) fn effects(&mut self, scope: &Scope, effects: &tree::Effects) -> Option<Vec<Effect>> {
        let mut scope = scope.clone();
        let checked = self.each(effects, |this, Located { span, it: written }| {
            let effect = this.effect(&scope, written, span)?;
            if let Effect::Move(Expr::PiecesOf(piece), _) = &effect
                && let Expr::Variable(slot) = **piece
            {
                scope.moved.push(slot);
            }
            let is_deed = !matches!(effect, Effect::If { .. } | Effect::For { .. } | Effect::Across(_));
            Some(is_deed.then(|| Effect::Probe(this.site(span, Role::Deed))).into_iter().chain([effect]))
        });
        Some(checked?.into_iter().flatten().collect())
    }

    fn effect(&mut self, scope: &Scope, effect: &Written, span: &Span) -> Option<Effect> {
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
                let (counter, mut value) = (counter?.expr, value?);
                if *adds {
                    value = Expr::Arithmetic(Arithmetic::Add, Box::new(counter.clone()), Box::new(value));
                }
                match counter {
                    Expr::Counter(counter) => Effect::Set(counter, value),
                    Expr::Pocket(kind, owner) => Effect::Stock { kind: *kind, owner: *owner, count: value },
                    _ => {
                        let message = "only a counter or a pocket can be set or added to";
                        return self.fail(Code::Type, &name.span, message, "declare one: counter NAME");
                    }
                }
            }
            Written::Across(effects) => {
                self.need_boards(span)?;
                let mut inner = scope.clone();
                inner.takes_no_turn = true;
                Effect::Across(self.effects(&inner, effects)?)
            }
            Written::ResetClock | Written::ContinueTurn | Written::NextPlayer(_) if scope.takes_no_turn => {
                let help = "they change pieces, tags, marks, counters and pockets; no turn is taken in them";
                return self.fail(
                    Code::Misplaced,
                    span,
                    "this has no effect inside `suppose` or `across`",
                    help,
                );
            }
            Written::ResetClock => self.using(Field::Clock, Effect::ResetClock),
            Written::ContinueTurn => Effect::ContinueTurn,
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
