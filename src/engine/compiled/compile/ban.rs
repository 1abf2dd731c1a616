//! Splits from each ban what can be told of a whole family, or of the position, before any move is found.

use index_vec::IndexVec;

use super::{Attempt, Compiler};
use crate::engine::compiled::code::Cond;
use crate::engine::compiled::judging::{Ban, Screen};
use crate::rules::{Expr, Family, FamilyId, MOVE, PlayerId, Property, Ruled, Rules, SetOperator};

/// The answer for every move of a family, if the family alone settles it.
pub fn of_family(rules: &Rules, test: &Expr, family: &Family) -> Option<bool> {
    let of_move = |expr: &Expr| match expr {
        Expr::Property(chosen, property) if matches!(**chosen, Expr::Variable(MOVE)) => Some(*property),
        _ => None,
    };
    match test {
        Expr::Probe(_, inner) | Expr::Worded(_, inner) => of_family(rules, inner, family),
        Expr::Not(inner) => of_family(rules, inner, family).map(|truth| !truth),
        Expr::Combine(operator, left, right) => {
            let right =
                of_family(rules, right, family).map(|truth| truth != (*operator == SetOperator::Except));
            settled([of_family(rules, left, family), right], *operator == SetOperator::Or)
        }
        Expr::Some(squares) => match &**squares {
            Expr::SquaresOf(pieces) if of_move(pieces) == Some(Property::Piece) => {
                Some(family.kind.is_some() && !family.is_drop)
            }
            _ => None,
        },
        _ => match of_move(test)? {
            Property::IsClass(class) => Some(family.class == Some(class)),
            Property::Plays(test) => Some(rules.plays(family, test)),
            _ => None,
        },
    }
}

/// One part that is `decisive` settles the whole; otherwise all have to be known.
fn settled(parts: impl IntoIterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut are_known = true;
    for part in parts {
        if part == Some(decisive) {
            return part;
        }
        are_known &= part.is_some();
    }
    are_known.then_some(!decisive)
}

impl Compiler<'_> {
    pub(super) fn screens(&self, strikes: impl Fn(&Family) -> Option<bool>) -> IndexVec<FamilyId, Screen> {
        let screen = |family| match strikes(family) {
            Some(true) => Screen::Strikes,
            Some(false) => Screen::Spares,
            None => Screen::Tests,
        };
        self.rules.families.iter().map(screen).collect()
    }

    pub(super) fn bans(&mut self, mover: PlayerId) -> Attempt<Vec<Ban>> {
        let (rules, mut bans) = (self.rules, Vec::new());
        // Elsewhere the sieve asks such parts, and only when a family that they concern can move.
        let is_all_special = !rules.cards.is_empty() || rules.families.iter().any(|family| family.is_aside);
        for Ruled { rule, it: ban } in &rules.bans {
            let is_screened = self.may_analyse(rules.families.len() / 2);
            let (mut when, mut rest, mut may_go_first) = (Vec::new(), Vec::new(), true);
            for part in ban.conjuncts() {
                if may_go_first && !part.speaks_of_move() {
                    when.push(part);
                    continue;
                }
                rest.push(part);
                may_go_first &= is_screened
                    && is_all_special
                    && rules.families.iter().all(|family| of_family(rules, part, family).is_some());
            }
            let rest = if when.is_empty() { vec![ban] } else { rest };
            let when = self.test_all(mover, *rule, &when)?;
            if when == Cond::Constant(false) {
                continue;
            }
            let test = self.test_all(mover, *rule, &rest)?;
            let strikes =
                |family: &Family| settled(rest.iter().map(|part| of_family(rules, part, family)), false);
            let screens = if is_screened { self.screens(strikes) } else { IndexVec::new() };
            if test != Cond::Constant(false) {
                bans.push(Ban { rule: *rule, when, test, screens, siftings: Vec::new() });
            }
        }
        Ok(bans)
    }
}
