//! A duty is a ban that is lifted if it would leave no move. Only numbers need a score for each move.

use super::algebra::{nonempty, not};
use super::value::{Scope, Value};
use super::{Attempt, Compiler, ban::of_family};
use crate::engine::compiled::code::Num;
use crate::engine::compiled::judging::{Ban, Duty};
use crate::rules::{Family, MOVE, PlayerId, Ruled};

impl Compiler<'_> {
    pub(super) fn duties(&mut self, mover: PlayerId) -> Attempt<Vec<Duty>> {
        let (rules, mut duties) = (self.rules, Vec::new());
        for &Ruled { rule, it: ref duty } in &rules.duties {
            let when = self.test(mover, rule, &duty.condition)?;
            let scope = Scope::new(mover, rule).with(MOVE, Value::Move(MOVE));
            let (score, is_kept) = match self.routine(|this| this.value(&duty.score, &scope))? {
                // Where any move counts something, those that count nothing are out.
                Value::Num(score) => (score.clone(), self.counted(&score).map(nonempty)),
                truth => (Num::Truth(Box::new(truth.clone().cond())), Some(truth.cond())),
            };
            let strikes = |family: &Family| match family.is_aside {
                true => Some(false),
                false => of_family(rules, &duty.score, family).map(|is_kept| !is_kept),
            };
            let ban = is_kept.filter(|_| self.may_analyse(rules.families.len() / 2)).map(|is_kept| Ban {
                rule,
                when: when.clone(),
                test: not(is_kept),
                screens: self.screens(strikes),
                siftings: Vec::new(),
            });
            duties.push(Duty { rule, when, score, ban });
        }
        Ok(duties)
    }
}
