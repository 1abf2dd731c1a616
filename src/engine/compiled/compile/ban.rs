//! Splits from each ban what can be told of a whole family, or of the position, before any move is made.

use super::{Attempt, Compiler};
use crate::rules::{Expr, Family, MOVE, PlayerId, Property, Ruled, Rules};
use crate::{engine::compiled::code::Cond, engine::compiled::plan::OccasionalBan};

/// The answer for every move of a family, if the family alone settles it.
fn of_family(rules: &Rules, test: &Expr, family: &Family) -> Option<bool> {
    let of_move = |expr: &Expr| match expr {
        Expr::Property(chosen, property) if matches!(**chosen, Expr::Variable(MOVE)) => Some(*property),
        _ => None,
    };
    match test {
        Expr::Probe(_, inner) | Expr::Worded(_, inner) => of_family(rules, inner, family),
        Expr::Not(inner) => of_family(rules, inner, family).map(|truth| !truth),
        Expr::Combine(operator, left, right) => {
            Some(operator.apply(of_family(rules, left, family)?, of_family(rules, right, family)?))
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

impl Compiler<'_> {
    /// Where only pieces move and no rule lapses, bans stay whole, which is what the pin masks and the classes need.
    pub(super) fn bans(&mut self, mover: PlayerId) -> Attempt<(Vec<Cond>, Vec<OccasionalBan>)> {
        let (rules, mut whole, mut occasional) = (self.rules, Vec::new(), Vec::new());
        let splits = !rules.cards.is_empty() || rules.families.iter().any(|family| family.is_aside);
        for Ruled { rule, it: ban } in &rules.bans {
            let (parts, mut families, mut when) =
                (ban.conjuncts(), vec![true; rules.families.len()], Vec::new());
            let mut rest = &parts[..];
            while let Some((&part, later)) = rest.split_first().filter(|_| splits) {
                match rules
                    .families
                    .iter()
                    .map(|family| of_family(rules, part, family))
                    .collect::<Option<Vec<_>>>()
                {
                    Some(answers) => families
                        .iter_mut()
                        .zip(answers)
                        .for_each(|(is_concerned, answer)| *is_concerned &= answer),
                    None if part.speaks_of_move() => break,
                    None => when.push(part),
                }
                rest = later;
            }
            if rest.len() == parts.len() {
                whole.push(self.test(mover, *rule, ban)?);
                continue;
            }
            let when = self.test_all(mover, *rule, &when)?;
            if when != Cond::Constant(false) {
                let test =
                    Some(self.test_all(mover, *rule, rest)?).filter(|test| *test != Cond::Constant(true));
                occasional.push(OccasionalBan { families: families.into(), when, test });
            }
        }
        whole.retain(|ban| *ban != Cond::Constant(false));
        Ok((whole, occasional))
    }
}
