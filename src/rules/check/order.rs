//! The order of triggers, as far as rules declare it with `after` and `priority`.

use index_vec::IndexVec;

use super::Checker;
use crate::problem::{Code, Span};
use crate::{rules::id::RuleId, syntax::tree::Body};

impl Checker<'_> {
    pub(super) fn order_triggers(&mut self) {
        let mut before: Vec<(RuleId, RuleId, &Span)> = Vec::new();
        for &(id, declaration) in &self.merged.in_force {
            let Body::Rule(rule) = &declaration.body else { continue };
            for name in &rule.after {
                before.extend(
                    self.rule_named(&name.text, &name.span)
                        .map(|earlier| (earlier, self.statement_of[&id], &name.span)),
                );
            }
        }
        let mut rules: Vec<_> = self.rules.triggers.iter().map(|trigger| trigger.rule).collect();
        rules.extend(before.iter().flat_map(|&(earlier, later, _)| [earlier, later]));
        rules.sort_unstable();
        rules.dedup();
        // A rule of higher priority runs later, and so has the last word.
        let priorities: IndexVec<RuleId, _> =
            self.rules.statements.iter().map(|statement| statement.priority).collect();
        rules.sort_by_key(|&rule| priorities[rule]);

        let Some((order, other)) = self.sorted(rules.clone(), &before).and_then(|order| {
            rules.reverse();
            rules.sort_by_key(|&rule| priorities[rule]);
            Some((order, self.sorted(rules, &before)?))
        }) else {
            return;
        };
        let triggers = &mut self.rules.triggers;
        triggers.sort_by_cached_key(|trigger| order.iter().position(|&rule| rule == trigger.rule));
        self.rules.other_trigger_order = (0..triggers.len()).collect();
        self.rules
            .other_trigger_order
            .sort_by_cached_key(|&index| other.iter().position(|&rule| rule == triggers[index].rule));
    }

    /// Keeps to the order of `waiting` wherever `before` allows.
    fn sorted(
        &mut self,
        mut waiting: Vec<RuleId>,
        before: &[(RuleId, RuleId, &Span)],
    ) -> Option<Vec<RuleId>> {
        let mut order = Vec::new();
        while let Some(&first) = waiting.first() {
            let obstacle =
                |rule| before.iter().find(|(earlier, later, _)| *later == rule && waiting.contains(earlier));
            let Some(ready) = waiting.iter().position(|&rule| obstacle(rule).is_none()) else {
                let (.., span) = obstacle(first)?;
                let message = "these rules each come `after` another, in a circle";
                let help = "take out one `after`";
                return self.fail(Code::Cycle, span, message, help);
            };
            order.push(waiting.remove(ready));
        }
        Some(order)
    }
}
