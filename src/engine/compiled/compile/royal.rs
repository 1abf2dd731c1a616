//! Looks for a piece whose not being attacked is enough to get a move past the bans.

use super::{Compiler, algebra::any};
use crate::engine::compiled::code::{Cond, Nested, Operand, Set, Threat, Way};
use crate::engine::compiled::plan::{MOST_ROYAL_THREATS, RoyalSafety};
use crate::rules::{MOVE, PlayerId, RuleId, Sort};

struct Reasoner<'a> {
    functions: &'a [(RuleId, Operand)],
    /// The attack test, and what is supposed of it in the position after the move.
    supposed: Option<(&'a Cond, bool)>,
    /// The attack tests that were met there.
    seen: Vec<&'a Cond>,
    budget: usize,
}

impl<'a> Reasoner<'a> {
    /// The value of a condition, if it follows from what is supposed.
    fn decide(&mut self, cond: &'a Cond, is_after: bool) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        match cond {
            Cond::Constant(truth) => Some(*truth),
            Cond::Not(inner) => self.decide(inner, is_after).map(|truth| !truth),
            Cond::And(parts) | Cond::Or(parts) => {
                let decisive = matches!(cond, Cond::Or(_));
                let values: Vec<_> = parts.iter().map(|part| self.decide(part, is_after)).collect();
                if values.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    (!values.contains(&None)).then_some(!decisive)
                }
            }
            Cond::Attacked(..) if is_after => {
                self.seen.push(cond);
                self.supposed.filter(|&(test, _)| test == cond).map(|(_, truth)| truth)
            }
            Cond::Nested(nested) => match &**nested {
                Nested::After { chosen: MOVE, body, .. } if !is_after => self.decide(body, true),
                Nested::Call { function, arguments, moves } if arguments.is_empty() && moves.is_empty() => {
                    let Operand::Cond(body) = &self.functions[*function].1 else { return None };
                    self.decide(body, is_after)
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn safety(
        &self,
        mover: PlayerId,
        bans: &[Cond],
        functions: &[(RuleId, Operand)],
    ) -> Option<RoyalSafety> {
        let forbidden = any(bans.iter().cloned());
        let reason = |supposed| {
            let mut reasoner = Reasoner { functions, supposed, seen: Vec::new(), budget: 500 };
            (reasoner.decide(&forbidden, false), reasoner.seen)
        };
        reason(None).1.into_iter().find_map(|test| {
            let Cond::Attacked(royals, threats) = test else { return None };
            let sort = self.royal_sort(mover, royals, threats)?;
            let layer = self.rules.layer_of(sort);
            let is_exact = reason(Some((test, true))).0 == Some(true);
            let planes = &self.layout.layers[layer];
            let safety = RoyalSafety {
                sort,
                layer,
                royals: self.filter(royals),
                occupied: planes.occupied,
                friends: planes.owners.start + mover.index(),
                threats: threats
                    .iter()
                    .map(|threat| (self.filter(&threat.attackers), threat.way.clone()))
                    .collect(),
                is_exact,
            };
            (reason(Some((test, false))).0 == Some(false)).then_some(safety)
        })
    }

    /// Pins can be worked out for one kind of the mover's, against the leaps and slides of whole
    /// sorts of other players' pieces on its layer.
    fn royal_sort(&self, mover: PlayerId, royals: &Set, threats: &[Threat]) -> Option<Sort> {
        let rules = self.rules;
        let mut own_sorts = rules.sorts().filter(|&sort| rules.owner(sort) == Some(mover));
        let sort =
            own_sorts.find(|&sort| self.standing(rules.layer_of(sort), 1 << sort.index()) == *royals)?;
        let layer = rules.layer_of(sort);
        let enemies = rules.layer_sorts(layer) & !rules.owner_sorts(mover) & !rules.neutral_sorts();
        let is_simple = |Threat { attackers, sorts, way, attack_guard, .. }: &Threat| {
            attack_guard.is_none()
                && sorts & !enemies == 0
                && *attackers == self.standing(layer, *sorts)
                && matches!(way, Way::Leap(_) | Way::Slide(..))
        };
        (threats.len() <= MOST_ROYAL_THREATS && threats.iter().all(is_simple)).then_some(sort)
    }
}
