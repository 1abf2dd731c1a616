//! Descriptions and authors' phrases, with their variables filled in.

use super::super::value::{Description, Value, View};
use super::super::{Outcome, Run};
use crate::board::{Bits, SquareSet};
use crate::engine::fact::{Cards, Phrase, Term, Thing};
use crate::rules::{DefinitionId, Expr, Part, Pile, PlayerId, Rules, SetOperator, Type, Wordlet};

/// Whether squares are the same wherever the pieces stand.
fn is_fixed(rules: &Rules, squares: &Expr, room: &mut usize) -> bool {
    let mut is_so = true;
    Part::Expr(squares).walk(|part| {
        *room = room.saturating_sub(1);
        is_so &= *room > 0
            && match part {
                Part::Expr(Expr::Call(id, _)) => is_fixed(rules, &rules.definitions[*id].body, room),
                Part::Expr(Expr::SquaresOf(_) | Expr::Mark(_) | Expr::Counter(_) | Expr::Count(_)) => false,
                _ => true,
            };
        is_so
    });
    is_so
}

impl Run<'_> {
    /// Whether a definition of a set is told by its name, as a region is, and not by its body.
    pub(super) fn has_name(&self, id: DefinitionId) -> bool {
        let definition = &self.rules.definitions[id];
        definition.wording[1].is_some()
            || definition.result == Type::Squares
                && matches!(definition.parameters[..], [] | [Type::Player])
                && is_fixed(self.rules, &definition.body, &mut 200)
    }

    /// The player that a definition is about, if that is its first argument.
    pub(super) fn whose(
        &mut self,
        id: DefinitionId,
        arguments: &[Expr],
        view: View,
    ) -> Outcome<Option<PlayerId>> {
        let is_about_one = self.rules.definitions[id].parameters.first() == Some(&Type::Player);
        arguments.first().filter(|_| is_about_one).map(|player| self.player(player, view)).transpose()
    }

    pub(super) fn term(&mut self, set: &Expr, view: View) -> Outcome<Term> {
        const DEEPEST: usize = 8;
        self.term_within(set, view, DEEPEST)
    }

    /// What lies deeper is given by its members.
    fn term_within(&mut self, set: &Expr, view: View, depth: usize) -> Outcome<Term> {
        let (rules, deeper) = (self.rules, depth.saturating_sub(1));
        let inner = |run: &mut Self, set: &Expr| run.term_within(set, view, deeper);
        Ok(match (set, self.value(set, view)?) {
            (Expr::Variable(_) | Expr::Sorts(_), Value::Pieces(Description::Sorts(sorts))) => {
                Term::Sorts(sorts)
            }
            (_, value) if depth == 0 => self.listed(value, view),
            (Expr::Probe(_, set), _) => inner(self, set)?,
            (Expr::If(parts), _) => {
                let branch = if self.truth(&parts[0], view)? { &parts[1] } else { &parts[2] };
                inner(self, branch)?
            }
            (Expr::Call(id, arguments), _) => match &rules.definitions[*id].wording[1] {
                None if self.has_name(*id) => Term::Named(*id, self.whose(*id, arguments, view)?),
                words => self.inside(*id, arguments, view, |run, body, view| {
                    let body = run.term_within(body, view, deeper)?;
                    Ok(match words {
                        Some(words) => Term::Worded(run.phrase(words, view)?, body.sorts(rules)),
                        None => body,
                    })
                })?,
            },
            (_, Value::Pieces(Description::Sorts(sorts))) => Term::Sorts(sorts),
            (Expr::Owned(pieces, player), _) => {
                let owned = Term::Sorts(rules.owner_sorts(self.player(player, view)?));
                Term::Combine(SetOperator::And, [owned, inner(self, pieces)?].into())
            }
            (Expr::Combine(SetOperator::And, ..), Value::Squares(_)) => {
                let (fixed, mut others): (Vec<_>, Vec<_>) =
                    set.factors().into_iter().partition(|factor| is_fixed(rules, factor, &mut 200));
                let mut terms = Vec::new();
                // Where regions cross, their squares say more than their names.
                match fixed[..] {
                    [] => {}
                    [only] => others.push(only),
                    _ => {
                        let crossing = |all, next: &&Expr| Ok(all & self.squares(next, view)?);
                        terms.push(Term::Squares(fixed.iter().try_fold(rules.board.squares, crossing)?));
                    }
                }
                for other in others.into_iter().rev() {
                    terms.insert(0, inner(self, other)?);
                }
                let both = |all, next| Term::Combine(SetOperator::And, [all, next].into());
                terms.into_iter().reduce(both).unwrap_or(Term::Squares(SquareSet::EMPTY))
            }
            (Expr::Combine(operator, left, right), _) => match [inner(self, left)?, inner(self, right)?] {
                [Term::Squares(left), Term::Squares(right)] if left.count().max(right.count()) < 4 => {
                    Term::Squares(operator.apply(left, right))
                }
                sides => Term::Combine(*operator, sides.into()),
            },
            (Expr::At(pieces, squares), _) => Term::At([inner(self, pieces)?, inner(self, squares)?].into()),
            (Expr::Tagged(tag), _) => Term::Tag(*tag),
            (Expr::Immovable, _) => Term::Immovable,
            (Expr::Uncapturable, _) => Term::Uncapturable,
            (Expr::Mark(mark), _) => Term::Mark(*mark),
            (Expr::Not(squares), _) => Term::Not(inner(self, squares)?.into()),
            (Expr::SquaresOf(pieces), _) => Term::Holding(inner(self, pieces)?.into()),
            (Expr::Recall(memory, squares), _) => {
                let then = view.setup.as_remembered(*memory);
                Term::Earlier(self.term_within(squares, view.scope.on(&then), deeper)?.into())
            }
            (Expr::Rank(number, player), _) => Term::Rank(
                number.as_ref().map(|it| self.number(it, view)).transpose()?,
                self.player(player, view)?,
            ),
            (Expr::Shift(starts, ways), _) => {
                Term::Beside(inner(self, starts)?.into(), self.directions(ways, view)?)
            }
            (Expr::Ray(parts), _) => {
                Term::InLine(inner(self, &parts[0])?.into(), self.directions(&parts[1], view)?)
            }
            (Expr::Group(parts), _) => Term::Joined(inner(self, &parts[0])?.into()),
            (_, value) => self.listed(value, view),
        })
    }

    fn listed(&mut self, set: Value, view: View) -> Term {
        match set {
            Value::Pieces(pieces) => Term::Pieces(self.matches(&pieces, view.setup)),
            Value::Squares(squares) => Term::Squares(squares),
            _ => Term::Squares(SquareSet::EMPTY),
        }
    }

    pub(super) fn pile(&mut self, pile: &Pile, view: View) -> Outcome<Cards> {
        Ok(Cards(pile.zone, pile.player.as_ref().map(|player| self.player(player, view)).transpose()?))
    }

    pub(super) fn phrase(&mut self, words: &[Wordlet], view: View) -> Outcome<Phrase> {
        let part = |wordlet: &Wordlet| match wordlet {
            Wordlet::Text(text) => Ok(vec![Thing::Text(text.clone())]),
            Wordlet::Blank(domain, of) => {
                let members = self.members(domain, view)?.into_iter();
                let things = members.flat_map(|member| match member {
                    Value::Pieces(pieces) => {
                        self.matches(&pieces, view.setup).into_iter().map(Thing::Piece).collect()
                    }
                    member => Vec::from_iter(member.thing(*of)),
                });
                Ok(things.collect())
            }
        };
        words.iter().map(part).collect()
    }
}
