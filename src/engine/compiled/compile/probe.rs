//! Compiles the probes of a plan for searching, each with the operands that it watches.

use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{Cond, MOST_OPERANDS, Operand, Probe};
use crate::rules::{Effect, Expr, Part, Rules, SiteId};

/// An operand is worked out once more to be watched, so it has to be small.
const LARGEST_OPERAND: usize = 40;
/// Only so many parts of a test or an effect are looked at.
const MOST_PARTS: usize = 64;

/// Whether it has no loop and no test in it, and looks at no other position. `room` is in parts.
fn is_simple(rules: &Rules, expr: &Expr, room: &mut usize) -> bool {
    let mut is_fine = true;
    Part::Expr(expr).walk(|part| {
        *room = room.saturating_sub(1);
        is_fine = is_fine
            && *room > 0
            && match part {
                Part::Expr(Expr::Call(id, _)) => is_simple(rules, &rules.definitions[*id].body, room),
                Part::Expr(Expr::Immovable | Expr::Uncapturable | Expr::Attacks(..) | Expr::Decided) => false,
                Part::Expr(expr) => !has_own_scope(expr),
                _ => false,
            };
        is_fine
    });
    is_fine
}

/// What is inside has its own probe, variables or position.
fn has_own_scope(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Probe(..)
            | Expr::Quantified { .. }
            | Expr::After { .. }
            | Expr::Across(_)
            | Expr::Initially(_)
            | Expr::Recall(..)
            | Expr::Suppose { .. }
    )
}

/// The simple expressions in a test, the outermost first, and in the definitions without parameters that it uses.
fn operands<'a>(rules: &'a Rules, test: &'a Expr) -> Vec<&'a Expr> {
    let mut found = vec![test];
    for next in 0..MOST_PARTS {
        match found.get(next).copied() {
            None => break,
            Some(Expr::Call(id, arguments)) if arguments.is_empty() => {
                found.push(&rules.definitions[*id].body)
            }
            Some(expr) if !has_own_scope(expr) => {
                found.extend(Part::Expr(expr).inner_exprs().take(MOST_PARTS))
            }
            Some(_) => {}
        }
    }
    found.truncate(MOST_PARTS);
    found.retain(|expr| is_simple(rules, expr, &mut { LARGEST_OPERAND }));
    found
}

impl Compiler<'_> {
    /// `test` is what `written` has been compiled to.
    pub(super) fn probe(
        &mut self,
        site: SiteId,
        test: Cond,
        written: &Expr,
        scope: &Scope,
    ) -> Attempt<Box<Probe>> {
        // An invariant is asked of every move, which would make its operands costly. A switch has no registers.
        let is_watched = self.rules.statements[scope.rule].what != "invariant" && !test.is_switch();
        let expressions = if is_watched { operands(self.rules, written) } else { Vec::new() };
        let mut operands = Vec::new();
        for expr in expressions {
            let operand = match self.value(expr, scope)? {
                Value::Set(set) => Operand::Set(set),
                Value::Pieces(pieces) => Operand::Set(self.squares_of(&pieces)),
                number @ Value::Num(_) if !number.is_constant() => Operand::Num(number.num()),
                _ => continue,
            };
            if !operands.contains(&operand) {
                operands.push(operand);
            }
            if operands.len() == MOST_OPERANDS {
                break;
            }
        }
        let is_own = self.rules.is_own(&self.rules.sites[site].span);
        Ok(Box::new(Probe { site, rule: scope.rule, is_own, test, operands }))
    }

    pub(super) fn effect_probe(
        &mut self,
        site: SiteId,
        effect: &Effect,
        scope: &Scope,
    ) -> Attempt<Box<Probe>> {
        let touches = effect.touches(self.rules);
        let test = self.cond(&touches, scope)?;
        self.probe(site, test, &touches, scope)
    }
}
