//! Effects.

use super::names::{Meaning, Scope};
use super::types::Typed;
use super::{Checker, edge};
use crate::limit::Limit;
use crate::problem::{Code, Span};
use crate::rules::cards::Zone;
use crate::rules::expr::{Choices, Effect, Expr, Type};
use crate::rules::model::{EDGES, Event, Role};
use crate::rules::writing::Field;
use crate::syntax::tree::{
    self, Among, Arithmetic, Effect as Written, Expression, Keeping, Located, SetOperator, Visibility,
};

const MOST_NUMBERS: i64 = 1000;

fn together(effects: Vec<Effect>) -> Effect {
    Effect::If { condition: Expr::Truth(true), then: effects, otherwise: Vec::new() }
}

/// Cancels the action if `effect` would move or capture what `never` covers.
fn obedience(effect: &Effect) -> Option<Effect> {
    let (pieces, covered) = match effect {
        Effect::Move(Event::Moved, pieces, _) => (pieces, Expr::Immovable),
        Effect::Take(Event::Captured, pieces) => (pieces, Expr::Uncapturable),
        _ => return None,
    };
    let both = Expr::SquaresOf(Box::new(pieces.clone().combine(SetOperator::And, covered)));
    Some(Effect::Only(Expr::Some(Box::new(both)).negated()))
}

impl Checker<'_> {
    pub(super) fn effects(&mut self, scope: &Scope, effects: &tree::Effects) -> Option<Vec<Effect>> {
        let mut scope = scope.clone();
        let checked = self.each(effects, |this, Located { span, it: written }| {
            let effect = this.effect(&scope, written, span)?;
            if let Effect::Move(_, Expr::PiecesOf(piece), _) = &effect
                && let Expr::Variable(slot) = **piece
            {
                scope.moved.push(slot);
            }
            let is_nested = matches!(
                written,
                Written::If { .. } | Written::For { .. } | Written::Across(_) | Written::Only(_)
            );
            let probe = (!is_nested).then(|| Effect::Probe(this.site(span, Role::Deed)));
            Some(obedience(&effect).filter(|_| scope.obeys_never).into_iter().chain(probe).chain([effect]))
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
            Written::Choose { chooser, variable, among, effects } => {
                let is_chance = chooser.span.text() == "chance" && !self.symbols.contains_key("chance");
                self.rules.has_chance |= is_chance;
                if !is_chance {
                    self.doubt_choice(scope, chooser, among);
                }
                let has_answers = matches!(among, Among::Answers(_));
                let (player, (among, of)) =
                    (self.owner(scope, (!is_chance).then_some(chooser)), self.choices(scope, among));
                let (mut inner, slot) = scope.with_variable(&variable.text, Some(of));
                match among {
                    Some(Choices::Numbers { least, most, are_named: true }) => {
                        inner.answers.push((slot, least as usize..most as usize + 1))
                    }
                    None if has_answers => return None,
                    _ => {}
                }
                let effects = self.effects(&inner, effects);
                Effect::Choose { chooser: player?, slot, among: among?, effects: effects? }
            }
            Written::Only(condition) => Effect::Only(self.typed(scope, condition, Type::Truth)?),
            Written::PutBetween(name, one, other) => {
                let (one, other) =
                    (self.typed(scope, one, Type::Squares), self.typed(scope, other, Type::Squares));
                let Meaning::Edges(first) = self.resolve(scope, name)? else {
                    let message = format!("`{}` does not lie between squares", name.name);
                    let help = "declare it so: mark NAME on edges";
                    return self.fail(Code::Type, &name.span, message, help);
                };
                together(edge::put(self.rules.board.tiling, first, &one?, &other?))
            }
            Written::Move(pieces, squares) => {
                let (pieces, squares) =
                    (self.target(scope, pieces), self.typed(scope, squares, Type::Squares));
                Effect::Move(Event::Moved, pieces?, squares?)
            }
            Written::Capture(pieces) => Effect::Take(Event::Captured, self.target(scope, pieces)?),
            Written::Remove(pieces) => Effect::Take(Event::Removed, self.target(scope, pieces)?),
            Written::Place { kind, owner, squares } => {
                let (what, squares) =
                    (self.expression(scope, kind), self.typed(scope, squares, Type::Squares));
                if owner.is_none() && what.as_ref().is_some_and(|what| what.of == Type::Piece) {
                    return Some(Effect::Move(Event::Placed, self.target(scope, kind)?, squares?));
                }
                let kind = self.convert(what?, Type::Kind, &kind.span);
                Effect::Place {
                    owner: self.owner(scope, owner.as_ref())?.or(scope.you.clone()).unwrap_or(Expr::Mover),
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
                let counter = self.expression(scope, name);
                let value = match counter.as_ref().and_then(|counter| self.worded(&counter.expr)) {
                    Some(id) => self.counter_word(id, value),
                    None => self.typed(scope, value, Type::Number),
                };
                let (counter, mut value) = (counter?.expr, value?);
                if *adds {
                    value = Expr::Arithmetic(Arithmetic::Add, Box::new(counter.clone()), Box::new(value));
                }
                match counter {
                    Expr::Counter(counter) => Effect::Set(counter, value),
                    Expr::Pocket(kind, owner) => {
                        Effect::SetPocket { kind: *kind, owner: *owner, count: value }
                    }
                    _ => {
                        let message = "only a counter or a pocket can be set or added to";
                        return self.fail(Code::Type, &name.span, message, "declare one: counter NAME");
                    }
                }
            }
            Written::Across(effects) => {
                self.need_boards(span)?;
                let mut inner = scope.clone();
                inner.is_outside_a_move = true;
                Effect::Across(self.effects(&inner, effects)?)
            }
            Written::ResetClock
            | Written::ContinueTurn
            | Written::NextPlayer(_)
            | Written::Memory(Keeping::Remember, _)
                if scope.is_outside_a_move =>
            {
                let help = "they change pieces, tags, marks, counters and pockets; no turn is taken in them";
                let message = "this has no effect inside `suppose` or `across`, or as the game begins";
                return self.fail(Code::Misplaced, span, message, help);
            }
            Written::ResetClock => self.with_field(Field::Clock, Effect::ResetClock),
            Written::ContinueTurn => {
                if scope.you.is_some() {
                    let help = "docs/cards.md shows how a card grants another move";
                    self.doubt(
                        scope,
                        span,
                        "this only puts off the end of the turn; the windows say what may be played in it",
                        help,
                    );
                }
                Effect::ContinueTurn
            }
            Written::NextPlayer(player) => Effect::NextPlayer(self.typed(scope, player, Type::Player)?),
            Written::DropOut(player) => {
                let player = self.typed(scope, player, Type::Player)?;
                self.drop_out(player, scope, span)?
            }
            Written::Send { .. }
            | Written::Shuffle(_)
            | Written::Enact(..)
            | Written::Repeal(_)
            | Written::CountDown
            | Written::Memory(..) => self.card_effect(scope, effect)?,
        })
    }

    /// Every choice in an action is part of its text, so whoever plays the action makes it and sees it.
    fn doubt_choice(&mut self, scope: &Scope, chooser: &Expression, among: &Among) {
        let who = chooser.span.text();
        if scope.you.is_some() && who != "you" {
            let help = "for another player to choose, make it a further step in which they act; docs/cards.md shows how";
            self.doubt(
                scope,
                &chooser.span,
                "this choice is made by the player of the card all the same",
                help,
            );
        }
        let Among::Cards(zone) = among else { return };
        let (name, owner) = zone.span.text().split_once('(').unwrap_or((zone.span.text(), ""));
        let is_seen = |known: &Zone| match known.visibility {
            Visibility::Private => owner.strip_suffix(')') == Some(who),
            other => other == Visibility::Open,
        };
        if scope.you.is_some() && self.rules.zones.iter().any(|known| known.name == name && !is_seen(known)) {
            let help = "choose in a further step, or let `chance` choose";
            self.doubt(
                scope,
                &zone.span,
                "the list of moves will show these hidden cards before this one is played",
                help,
            );
        }
    }

    /// Also gives the type of what is chosen.
    fn choices(&mut self, scope: &Scope, among: &Among) -> (Option<Choices>, Type) {
        match among {
            Among::Kinds(kinds) => (
                self.fixed_sorts(scope, kinds).map(|sorts| Choices::Kinds(self.rules.kinds_in(sorts))),
                Type::Kind,
            ),
            Among::Squares(squares) => {
                (self.typed(scope, squares, Type::Squares).map(Choices::Squares), Type::Squares)
            }
            Among::Pieces(pieces) => {
                (self.typed(scope, pieces, Type::Pieces).map(Choices::Pieces), Type::Piece)
            }
            Among::Cards(pile) => (self.cards(scope, pile).map(Choices::Cards), Type::Card),
            Among::Answers(answers) => {
                let ends =
                    self.answers(answers).map(|places| [places.start, places.end - 1].map(|end| end as i32));
                (ends.map(|[least, most]| Choices::Numbers { least, most, are_named: true }), Type::Number)
            }
            Among::Numbers(least, most) => {
                let ends = self.fixed_number(scope, least).zip(self.fixed_number(scope, most));
                let ends = ends.and_then(|(low, high)| {
                    let message = match i64::from(high) - i64::from(low) + 1 {
                        1..=MOST_NUMBERS => {
                            return Some(Choices::Numbers { least: low, most: high, are_named: false });
                        }
                        ..1 => "this range does not fit".to_owned(),
                        many => Limit::new(MOST_NUMBERS, "numbers").passed("this choice has", many),
                    };
                    let help = format!("give 1 to {MOST_NUMBERS} numbers, the lowest first");
                    self.fail(Code::BadValue, &most.span, message, help)
                });
                (ends, Type::Number)
            }
        }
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
            let message = "this piece has been moved away from where it was named";
            return self.fail(Code::Misplaced, &expression.span, message, help);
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
            Meaning::Edges(first) if what.is_none() => {
                Some(together(edge::wiped(first..first + EDGES.len())))
            }
            Meaning::Edges(_) => {
                let help = format!("write `put {0} between A and B`, or `clear {0}`", name.name);
                self.fail(Code::Type, &name.span, "this lies on edges, not on squares", help)
            }
            _ => {
                let help = "declare `tag NAME` for what travels with a piece, or `mark NAME` for what stays on a square";
                let message = format!("`{}` is neither a tag nor a mark", name.name);
                self.fail(Code::Type, &name.span, message, help)
            }
        }
    }
}
