//! The squares that rules mention by name.

use super::{expr::Expr, id::RuleId, model::Rules, part::Part};
use crate::board::{Bits, SquareSet};

/// A fixed set of more squares than this is a region, such as those of one colour.
const MOST_IN_A_LIST: u32 = 8;

impl Rules {
    /// Those named in the variant's own file, and those named in its ancestors.
    pub fn named_squares(&self) -> [SquareSet; 2] {
        let mut named = [SquareSet::EMPTY; 2];
        for (rule, part) in self.parts_in_play() {
            let all = &mut named[usize::from(!self.is_own(&self.statements[rule].span))];
            part.walk(|part| {
                if let Part::Expr(Expr::Squares(squares)) = part
                    && squares.count() <= MOST_IN_A_LIST
                {
                    *all = *all | *squares;
                }
                true
            });
        }
        named
    }

    fn parts_in_play(&self) -> Vec<(RuleId, Part<'_>)> {
        let (mut parts, mut tests) = (Vec::new(), Vec::new());
        for family in &self.families {
            parts.extend(family.paths.iter().map(|path| (path.rule, Part::Path(&path.it))));
            parts.extend(family.effects.iter().map(|effect| (family.paths[0].rule, Part::Effect(effect))));
        }
        for trigger in &self.triggers {
            tests.push((trigger.rule, &trigger.it.condition));
            parts.extend(trigger.it.effects.iter().map(|effect| (trigger.rule, Part::Effect(effect))));
        }
        let clauses = [&self.never_moved, &self.never_captured, &self.bans].into_iter().flatten();
        let endings = [&self.endings, &self.no_move_endings, &self.claims].into_iter().flatten();
        tests.extend(clauses.map(|clause| (clause.rule, &clause.it)));
        tests.extend(endings.map(|ending| (ending.rule, &ending.it.condition)));
        tests.extend(self.definitions.iter().map(|definition| (definition.rule, &definition.body)));
        tests.extend(self.never_stepped.iter().map(|clause| (clause.rule, &clause.it.test)));
        tests.extend(
            self.duties
                .iter()
                .flat_map(|duty| [&duty.it.condition, &duty.it.score].map(|it| (duty.rule, it))),
        );
        tests.extend(self.requirements.iter().map(|required| (required.rule, &required.it.condition)));
        tests.extend(
            self.invariants.iter().chain(&self.situations).map(|claim| (claim.rule, &claim.it.given)),
        );
        parts.extend(tests.into_iter().map(|(rule, test)| (rule, Part::Expr(test))));
        parts
    }
}
