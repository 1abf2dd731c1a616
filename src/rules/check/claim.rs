//! Invariants and situations.

use super::*;

impl Checker<'_> {
    /// Also gives `None`, with no problem, for an invariant that the options switch off.
    pub(super) fn claim(&mut self, scope: &Scope, claim: &tree::Claim, name: &Span) -> Option<Ruled<Claim>> {
        let is_on = claim.guard.as_ref().map_or(Some(true), |guard| self.fixed_truth(scope, guard));
        let &tree::Claim { subject, is_reachable_only, is_rare, .. } = claim;
        let mut scope = if subject == Subject::Move { clause::with_move(scope) } else { scope.clone() };
        scope.knows_game = subject == Subject::Game;
        if let Subject::Mirror { files, ranks } = subject {
            self.can_mirror(files, ranks, name)?;
        }
        let given = self.condition(&scope, claim.given.as_ref());
        let expected = self.each(&claim.expected, |this, test| {
            Some((this.typed(&scope, test, Type::Truth)?, test.span.clone()))
        });
        let it = Claim { subject, is_reachable_only, is_rare, given: given?, expected: expected? };
        is_on?.then_some(Ruled { rule: scope.rule, it })
    }

    fn can_mirror(&mut self, files: bool, ranks: bool, name: &Span) -> Option<()> {
        let board = &self.rules.board;
        if self.rules.players.len() == 2 && board.mirror_all(board.squares, files, ranks) == board.squares {
            return Some(());
        }
        let message = "symmetry needs two players, and a board whose holes have that symmetry too";
        self.fail(
            Code::Misplaced,
            name,
            message,
            format!("take it out, or write `remove invariant {}`", name.text()),
        )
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
