//! Which of two rules has its way: the one of higher priority, or of two in force, the later.

use super::names::Scope;
use super::{Checker, clause};
use crate::problem::Span;
use crate::rules::expr::{Domain, Expr, FIRST_FREE_SLOT, Type};
use crate::rules::id::{CardId, RuleId};
use crate::rules::model::{Role, Ruled, Rules};
use crate::syntax::tree::{Comparison, Expression, Liberty, Quantifier, SetOperator};

impl Checker<'_> {
    pub(super) fn permit(
        &mut self,
        scope: &Scope,
        guard: Option<&Expr>,
        liberty: Liberty,
        what: &Expression,
        span: &Span,
    ) -> Option<()> {
        let it = if liberty == Liberty::Move {
            let condition =
                self.typed(&clause::with_move(scope), what, Type::Truth)?.provided(guard.cloned());
            self.probed(span, Role::Deed, condition)
        } else {
            let applies = self.probed(span, Role::Deed, guard.cloned().unwrap_or(Expr::Truth(true)));
            Expr::If(Box::new([applies, self.typed(scope, what, Type::Pieces)?, Expr::Sorts(0)]))
        };
        if self.rules.statements[scope.rule].priority == 0 && scope.card.is_none() {
            let help = "write `priority 1` after the rule's standing";
            self.doubt(scope, span, "this takes back only what rules of lower priority forbid", help);
        }
        self.permits.push(Ruled { rule: scope.rule, it: (liberty, it) });
        Some(())
    }

    fn lasting(&self, rule: RuleId) -> Option<CardId> {
        self.rules.lasting_cards().find(|&card| self.rules.cards[card].rule == rule)
    }

    /// When `one` outranks `other`, if it ever does.
    fn outranks(&self, one: RuleId, other: RuleId) -> Option<Expr> {
        let priority = |rule: RuleId| self.rules.statements[rule].priority;
        let recency = |rule| self.lasting(rule).map_or(Expr::Number(0), Expr::Recency);
        match priority(one).cmp(&priority(other)) {
            std::cmp::Ordering::Greater => Some(Expr::Truth(true)),
            std::cmp::Ordering::Equal if one != other && self.lasting(one).is_some() => {
                Some(Expr::Compare(Comparison::More, Box::new(recency(one)), Box::new(recency(other))))
            }
            _ => None,
        }
    }

    pub(super) fn settle_precedence(&mut self) -> Option<()> {
        let Rules { bans, never_moved, never_captured, .. } = &mut self.rules;
        let [bans, moved, captured] = [bans, never_moved, never_captured].map(std::mem::take);
        self.rules.bans = self.with_permits(bans, Liberty::Move)?;
        self.rules.never_moved = self.with_permits(moved, Liberty::Moving)?;
        self.rules.never_captured = self.with_permits(captured, Liberty::Capturing)?;
        self.rules.bans.sort_by_key(|ban| std::cmp::Reverse(self.rules.statements[ban.rule].priority));
        self.order_duties()
    }

    fn with_permits(&mut self, clauses: Vec<Ruled<Expr>>, liberty: Liberty) -> Option<Vec<Ruled<Expr>>> {
        let permits: Vec<_> = self.permits.extract_if(.., |permit| permit.it.0 == liberty).collect();
        let Some(last) = permits.last() else { return Some(clauses) };
        let size: usize = permits.iter().map(|permit| permit.it.1.size()).sum();
        self.afford(size * clauses.len(), &self.rules.statements[last.rule].span.clone())?;
        let lessened = |Ruled { rule, it }: Ruled<Expr>| {
            let Expr::Probe(site, clause) = it else { return Ruled { rule, it } };
            let stronger = permits
                .iter()
                .filter_map(|permit| Some((self.outranks(permit.rule, rule)?, permit.it.1.clone())));
            let exception = |(is_stronger, permit): (Expr, Expr)| match liberty {
                Liberty::Move => permit.provided(Some(is_stronger)).negated(),
                _ => Expr::If(Box::new([is_stronger, permit, Expr::Sorts(0)])),
            };
            let [among, from] = match liberty {
                Liberty::Move => [SetOperator::And; 2],
                _ => [SetOperator::Or, SetOperator::Except],
            };
            let exceptions = Expr::joined(among, stronger.map(exception).collect());
            let rest = exceptions.into_iter().fold(*clause, |rest, all| rest.combine(from, all));
            Ruled { rule, it: Expr::Probe(site, Box::new(rest)) }
        };
        Some(clauses.into_iter().map(lessened).collect())
    }

    /// The duties of lasting rules follow all others. Which of them is first depends on the position,
    /// so each is written out for every place that it can have.
    fn order_duties(&mut self) -> Option<()> {
        let (lasting, mut duties): (Vec<_>, Vec<_>) =
            self.rules.duties.iter().cloned().partition(|duty| self.lasting(duty.rule).is_some());
        duties.sort_by_key(|duty| std::cmp::Reverse(self.rules.statements[duty.rule].priority));
        let mut rivals: Vec<_> = lasting.iter().map(|duty| duty.rule).collect();
        rivals.dedup();
        for (place, mut duty) in
            (0..rivals.len() as i32).flat_map(|place| lasting.iter().map(move |duty| (place, duty.clone())))
        {
            let size = 3 * rivals.len() + duty.it.condition.size() + duty.it.score.size();
            self.afford(size, &self.rules.statements[duty.rule].span.clone())?;
            let ahead = rivals.iter().filter_map(|&rival| self.outranks(rival, duty.rule));
            let domain = Domain::List(ahead.collect());
            let ahead = Expr::Quantified {
                quantifier: Quantifier::Count,
                slot: FIRST_FREE_SLOT,
                domain,
                body: Box::new(Expr::Variable(FIRST_FREE_SLOT)),
            };
            let is_its_place =
                Expr::Compare(Comparison::Equal, Box::new(ahead), Box::new(Expr::Number(place)));
            duty.it.condition = is_its_place.provided(Some(duty.it.condition));
            duties.push(duty);
        }
        self.rules.duties = duties;
        Some(())
    }
}
