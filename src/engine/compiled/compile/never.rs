//! The pieces that `never move` and `never capture` cover.

use super::value::{Description, Scope};
use super::{Attempt, Compiler};
use crate::rules::{Expr, PlayerId, Ruled, SetOperator, Sorts};

/// A deck may bring hundreds of clauses, and as many cards that obey them. So more than this are not copied
/// to where they are asked, but become functions, of so many clauses each.
const MOST_INLINED: usize = 16;

impl Compiler<'_> {
    pub(super) fn covered(&mut self, clauses: &[Ruled<Expr>], mover: PlayerId) -> Attempt<Description> {
        self.with_clauses(0, SetOperator::Or, clauses, mover)
    }

    /// `sorts`, with or without the pieces that these `never` clauses cover.
    pub(super) fn with_clauses(
        &mut self,
        sorts: Sorts,
        operator: SetOperator,
        clauses: &[Ruled<Expr>],
        mover: PlayerId,
    ) -> Attempt<Description> {
        let is_inlined = clauses.len() <= MOST_INLINED;
        let mut groups = clauses.chunks(if is_inlined { 1 } else { MOST_INLINED });
        groups.try_fold(self.of_sorts(sorts), |so_far, group| {
            let Ruled { rule, it } = &group[0];
            let covered = match is_inlined {
                true => self.pieces(it, &Scope::new(mover, *rule))?,
                false => self.covered_by_call(group, mover)?,
            };
            let pieces = self.combine_pieces(operator, &so_far, &covered);
            self.afford_pieces(&pieces, *rule).map(|()| pieces)
        })
    }

    fn covered_by_call(&mut self, group: &[Ruled<Expr>], mover: PlayerId) -> Attempt<Description> {
        if let Some(known) = self.covering_calls.get(&(group.as_ptr(), mover)) {
            return Ok(known.clone());
        }
        let terms = self.routine(|this| this.covered(group, mover))?.into_iter();
        let calls: Description =
            terms.map(|(sorts, set)| (sorts, self.as_call(set, group[0].rule))).collect();
        self.covering_calls.insert((group.as_ptr(), mover), calls.clone());
        Ok(calls)
    }
}
