//! Movements and drops, gathered into families.

use super::{Checker, names::Scope};
use crate::problem::{Code, Span};
use crate::rules::expr::{Expr, PIECE, Path, Type};
use crate::rules::id::{KindId, RuleId};
use crate::rules::model::{Family, Role, Ruled, Sorts};
use crate::syntax::tree::{Clause, Expression, SetOperator, Word};

impl Checker<'_> {
    /// The sorts that a movement or a drop is for, and the test of one such piece if not all of them may make it.
    pub(super) fn movers(
        &mut self,
        scope: &Scope,
        pieces: &Expression,
        is_drop: bool,
    ) -> Option<(Sorts, Option<Expr>)> {
        match if is_drop { None } else { Some(self.typed(scope, pieces, Type::Pieces)?) } {
            None | Some(Expr::Sorts(_)) => Some((self.fixed_sorts(scope, pieces)?, None)),
            Some(description) => {
                let sorts =
                    self.possible_sorts(&description) & self.possible_sorts(&self.scope_pieces(scope));
                Some((sorts, Some(Expr::Fits(Box::new(Expr::Variable(PIECE)), Box::new(description)))))
            }
        }
    }

    /// At least the sorts that can fit a description.
    fn possible_sorts(&self, description: &Expr) -> Sorts {
        match description {
            Expr::Sorts(sorts) => *sorts,
            Expr::Tagged(tag) => self.rules.layer_sorts(self.rules.tags[*tag].layer),
            Expr::Combine(SetOperator::Except, inner, _) | Expr::Owned(inner, _) | Expr::At(inner, _) => {
                self.possible_sorts(inner)
            }
            Expr::Combine(operator, left, right) => {
                operator.apply(self.possible_sorts(left), self.possible_sorts(right))
            }
            _ => Sorts::MAX,
        }
    }

    /// The path of a movement, or the test of a drop's square.
    pub(super) fn way_in(
        &mut self,
        scope: &Scope,
        kind: KindId,
        clause: &Clause,
        span: &Span,
    ) -> Option<Path> {
        match clause {
            Clause::Movement { path, .. } => self.whole_path(scope, path),
            Clause::Drop { squares, .. } if self.rules.pocket.contains(&kind) => {
                let squares = self.typed(scope, squares, Type::Squares)?;
                Some(Path::Sequence(vec![Path::On(squares), Path::Probe(self.site(span, Role::Deed))]))
            }
            _ => {
                let name = &self.rules.kinds[kind].name;
                let help = format!("list it in the setting: pockets hold {name}, …");
                self.fail(Code::Missing, span, format!("no pocket can hold a `{name}` to drop"), help)
            }
        }
    }

    /// A path, closed to the players whose pieces are not among `sorts`, and wherever one of `guards` fails.
    pub(super) fn restricted<'e>(
        &self,
        path: Path,
        kind: KindId,
        sorts: Sorts,
        guards: impl Iterator<Item = &'e Expr>,
    ) -> Path {
        let barred = self.rules.players.indices();
        let barred = barred.filter(|&player| sorts >> self.rules.sort(kind, player).index() & 1 == 0);
        let is_not =
            |player| Expr::Not(Box::new(Expr::Same(Box::new(Expr::Mover), Box::new(Expr::Player(player)))));
        Path::Sequence(barred.map(is_not).chain(guards.cloned()).map(Path::If).chain([path]).collect())
    }

    /// The one path of an action that moves no piece.
    pub(super) fn standstill(&mut self, rule: RuleId, condition: Expr, span: &Span) -> Vec<Ruled<Path>> {
        vec![Ruled {
            rule,
            it: Path::Sequence(vec![Path::If(condition), Path::Probe(self.site(span, Role::Deed))]),
        }]
    }

    pub(super) fn add_family(&mut self, new: Family, span: &Span) -> Option<()> {
        let is_shared = |known: &&mut Family| {
            (known.kind, known.class, known.is_drop) == (new.kind, new.class, new.is_drop)
                && known.effects.is_empty()
                && new.effects.is_empty()
        };
        match self.rules.families.iter_mut().find(is_shared) {
            Some(family) => family.paths.extend(new.paths),
            None => return self.push_family(new, span),
        }
        Some(())
    }

    pub(super) fn merge_routes(&mut self, class: &Word) {
        let class = self.class(&class.text, &class.span);
        for family in &mut self.rules.families {
            family.merges_routes |= class.is_some() && family.class == class;
        }
    }
}
