//! Duties: by class where that is all that they ask for, and otherwise by a score for each move.

use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{Cond, MovePart, Num, Set};
use crate::rules::{MOVE, PlayerId, Ruled};
use crate::{engine::compiled::layout::LayerPlanes, engine::compiled::plan::Duties};

impl Compiler<'_> {
    pub(super) fn duties(&mut self, mover: PlayerId, may_go_by_class: bool) -> Attempt<Duties> {
        let (mut classes, mut scores) = (Vec::new(), Vec::new());
        for Ruled { rule, it: duty } in &self.rules.duties {
            let condition = self.test(mover, *rule, &duty.condition)?;
            let scope = Scope::new(mover, *rule).with(MOVE, Value::Move(MOVE));
            let score = match self.routine(|this| this.value(&duty.score, &scope))? {
                Value::Num(score) => score,
                truth => Num::Truth(Box::new(truth.cond())),
            };
            if let Num::Truth(test) = &score
                && let Cond::IsClass(_, class) = **test
            {
                classes.push((condition.clone(), class));
            }
            scores.push((condition, score));
        }
        let victims = |(layer, planes): (_, &LayerPlanes)| {
            self.sets.and([Set::Plane(planes.occupied), Set::OfMove(MOVE, MovePart::Captured(layer))])
        };
        let captured = self.layout.layers.iter_enumerated().map(victims);
        let captures = Num::Truth(Box::new(Cond::Any(self.sets.or(captured))));
        let has_asides = self.rules.families.iter().any(|family| family.is_aside);
        if may_go_by_class && !has_asides && classes.len() == scores.len() {
            return Ok(Duties::Classes(classes));
        }
        Ok(Duties::Scores {
            only_asks_for_capture: !has_asides && matches!(&scores[..], [only] if only.1 == captures),
            scores,
        })
    }
}
