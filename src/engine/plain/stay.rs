//! Why a piece that a rule might have moved has stayed where it is.

use super::{value::*, *};
use crate::rules::*;

#[derive(Default)]
pub struct Stays {
    /// The test that was asked last, and the pieces that it found.
    last_test: Option<(SiteId, Vec<String>)>,
    pub reasons: Vec<(RuleId, String)>,
}

impl Run<'_> {
    pub(super) fn note_test(&mut self, site: SiteId, test: &Expr, view: View) -> Outcome<()> {
        if self.stays.is_none() || self.rules.sites[site].role != Role::Test {
            return Ok(());
        }
        let mut found = Vec::new();
        let asked = if let Expr::Not(inner) = test { inner } else { test };
        if let Expr::Some(squares) = asked
            && let Expr::SquaresOf(pieces) = &**squares
        {
            let pieces = self.description(pieces, view)?;
            found = self.matches(&pieces, view.setup);
        }
        let found = found.into_iter().map(|(sort, square)| self.rules.piece_name(sort, square)).collect();
        self.stays.get_or_insert_default().last_test = Some((site, found));
        Ok(())
    }

    /// `effects` have been run for `member` of a loop, and have changed no piece.
    pub(super) fn note_stay(&mut self, rule: RuleId, member: &Value, effects: &[Effect]) {
        let (Some(stays), &Value::Piece(sort, square), 0) = (&mut self.stays, member, self.hypotheses) else {
            return;
        };
        let moves =
            |effect| Part::Effect(effect).contains(|part| matches!(part, Part::Effect(Effect::Move(..))));
        if let Some((site, found)) = stays.last_test.take().filter(|_| effects.iter().any(moves)) {
            let test = self.rules.sites[site].span.text().split_whitespace().collect::<Vec<_>>().join(" ");
            let cause = if found.is_empty() {
                format!("by the test `{test}`")
            } else {
                format!("because of {}", found.join(" and "))
            };
            let reason = (rule, format!("{} stays, {cause}", self.rules.piece_name(sort, square)));
            if !stays.reasons.contains(&reason) {
                stays.reasons.push(reason);
            }
        }
    }
}
