//! Invariants and situations.

use super::names::Scope;
use super::{Checker, clause};
use crate::board::Tiling;
use crate::problem::{Code, Span, wording};
use crate::rules::cards::{CardTest, Pile};
use crate::rules::expr::{Expr, MOVE, Property, Type};
use crate::rules::id::CardId;
use crate::rules::model::{Claim, Ruled};
use crate::syntax::tree::{self, Body, SetOperator, Subject};

impl Checker<'_> {
    /// Also gives `None`, with no problem, for an invariant that the options switch off.
    pub(super) fn claim(&mut self, scope: &Scope, claim: &tree::Claim, name: &Span) -> Option<Ruled<Claim>> {
        let is_on = claim.guard.as_ref().map_or(Some(true), |guard| self.fixed_truth(scope, guard));
        let &tree::Claim { subject, is_reachable_only, is_rare, .. } = claim;
        let mut scope = if subject == Subject::Move { clause::with_move(scope) } else { scope.clone() };
        scope.knows_game = subject == Subject::Game;
        if let Subject::Mirror { files, ranks } = subject {
            if let Some(each) = &claim.each {
                let help = "leave out `for each …`";
                return self.fail(Code::Misplaced, each, "symmetry is tested in each position", help);
            }
            self.can_mirror(files, ranks, name)?;
        }
        let given = self.condition(&scope, claim.given.as_ref());
        let expected = self.each(&claim.expected, |this, test| {
            Some((this.typed(&scope, test, Type::Truth)?, test.span.clone()))
        });
        let it = Claim { subject, is_reachable_only, is_rare, given: given?, expected: expected? };
        is_on?.then_some(Ruled { rule: scope.rule, it })
    }

    /// In a card, an invariant is suspended while the card is in force, and for the actions that play it.
    pub(super) fn suspend(
        &mut self,
        scope: &Scope,
        guard: Option<&Expr>,
        name: &tree::Reference,
        condition: Option<&tree::Expression>,
    ) -> Option<()> {
        // A card for several games may name the invariants of each.
        let has_ancestor =
            |variant: &String| (0..=self.lineage.last()).any(|file| self.lineage.is_called(file, variant));
        if let Some(variant) = name.variant.as_ref().filter(|variant| !has_ancestor(variant)) {
            if let Some(near) =
                wording::nearest(variant, self.lineage.files.iter().map(|file| file.name.text.as_str()))
            {
                self.doubt(
                    scope,
                    &name.span,
                    &format!("this is ignored, since the game does not extend `{variant}`"),
                    &format!("did you mean `{near}`?"),
                );
            }
            return Some(());
        }
        let invariants =
            self.merged.in_force.iter().filter_map(|&(id, declaration)| match &declaration.body {
                Body::Invariant(claim) => Some((id, declaration.label.name.as_str(), claim.subject)),
                _ => None,
            });
        let Some((id, _, subject)) = invariants.clone().find(|invariant| invariant.1 == name.name) else {
            // An offshoot may have removed it.
            let was_declared =
                self.merged.entries.iter().any(|entry| {
                    entry.category == tree::Category::Invariant && entry.label.name == name.name
                });
            if was_declared {
                return Some(());
            }
            let help = wording::suggest(
                &name.name,
                invariants.map(|invariant| invariant.1),
                "`overrule verify` lists them",
            );
            let message = format!("there is no invariant `{}`", name.name);
            return self.fail(Code::UnknownName, &name.span, message, help);
        };
        let scope = &if subject == Subject::Move { clause::with_move(scope) } else { scope.clone() };
        let of_card = |card: CardId| {
            let in_force =
                Expr::Holds(Pile { zone: None, player: None }, Box::new(Expr::Number(card.index() as i32)));
            let is_played =
                Expr::Property(Box::new(Expr::Variable(MOVE)), Property::Plays(CardTest::This(card)));
            if subject == Subject::Move { in_force.combine(SetOperator::Or, is_played) } else { in_force }
        };
        self.afford(guard.map_or(0, Expr::size), &name.span)?;
        let condition =
            self.condition(scope, condition)?.provided(guard.cloned()).provided(scope.card.map(of_card));
        self.suspensions.push((self.statement_of[&id], condition));
        Some(())
    }

    pub(super) fn suspend_invariants(&mut self) {
        for invariant in &mut self.rules.invariants {
            let own = self.suspensions.extract_if(.., |(rule, _)| *rule == invariant.rule);
            let holds =
                Expr::joined(SetOperator::And, own.map(|(_, condition)| condition.negated()).collect());
            invariant.it.given =
                std::mem::replace(&mut invariant.it.given, Expr::Truth(true)).provided(holds);
        }
    }

    fn can_mirror(&mut self, files: bool, ranks: bool, name: &Span) -> Option<()> {
        let board = &self.rules.board;
        let message = match board.tiling {
            _ if self.rules.players.len() != 2 || !board.is_symmetric(files, ranks) => {
                "symmetry needs two players, and a board whose holes have that symmetry too"
            }
            Tiling::Hexagons if self.rules.marks.iter().any(|mark| mark.edge.is_some()) => {
                "symmetry cannot be tested with marks on the edges of hexagons"
            }
            _ => return Some(()),
        };
        let help = format!("take it out, or write `remove invariant {}`", name.text());
        self.fail(Code::Misplaced, name, message, help)
    }

    fn fixed_truth(&mut self, scope: &Scope, condition: &tree::Expression) -> Option<bool> {
        fn value(expr: &Expr) -> Option<bool> {
            match expr {
                Expr::Truth(truth) => Some(*truth),
                Expr::Probe(_, inner) => value(inner),
                Expr::Not(inner) => value(inner).map(|truth| !truth),
                Expr::Combine(operator, left, right) => Some(operator.apply(value(left)?, value(right)?)),
                Expr::Compare(comparison, left, right) => match (&**left, &**right) {
                    (Expr::Number(left), Expr::Number(right)) => Some(comparison.apply(*left, *right)),
                    _ => None,
                },
                _ => None,
            }
        }
        value(&self.typed(scope, condition, Type::Truth)?).or_else(|| {
            let message = "an invariant's `while` may speak only of options";
            self.fail(Code::Misplaced, &condition.span, message, "test the position after `given`")
        })
    }

    pub(super) fn need_game(&mut self, scope: &Scope, span: &Span) -> Option<()> {
        if scope.knows_game {
            return Some(());
        }
        let help = "use it directly inside `invariant NAME for each game { … }`";
        self.fail(Code::Misplaced, span, "a position does not know the game that led to it", help)
    }
}
