//! What the text of one move says, before any position is looked at.

use super::moves::{bare, board_of, move_text};
use super::pattern::Pattern;
use crate::engine::{Evaluator, Fault, Made, Setup, Wanted};
use crate::rules::{BoardId, Rules};

pub struct Meaning<'a> {
    /// Without its marks.
    text: &'a str,
    pub board: Option<BoardId>,
    pub pattern: Option<Pattern>,
    /// The `read` that has this text.
    pub reading: Option<usize>,
}

impl<'a> Meaning<'a> {
    pub fn of(rules: &Rules, text: &'a str) -> Self {
        let (board, rest) = board_of(rules, bare(text));
        let reading =
            rules.notation.readings.iter().position(|reading| reading.it.0.iter().any(|known| known == rest));
        Self { text: bare(text), board, pattern: Pattern::read(rules, rest), reading }
    }

    /// The one legal move that is meant, where that is quick to tell. Records are mostly made of such.
    pub fn obvious_move(
        &self,
        rules: &Rules,
        evaluator: &dyn Evaluator,
        setup: &Setup,
    ) -> Result<Option<Made>, Fault> {
        let wanted = match (&self.pattern, self.reading) {
            _ if super::may_be_foreign(rules, self.text) => None,
            (Some(pattern), None) => pattern.destination(rules).map(|square| {
                Wanted::To(square, rules.sorts_where(|sort| pattern.may_be(rules.kind_of(sort))))
            }),
            (None, Some(reading)) => Some(Wanted::Reading(reading)),
            _ => None,
        };
        let Some(wanted) = wanted else { return Ok(None) };
        let mut made = evaluator.select(setup, wanted)?;
        made.retain(|Made { action, captures, .. }| {
            let fits = |pattern: &Pattern| {
                pattern.fits(rules, action) && pattern.captures.is_none_or(|wanted| wanted == *captures)
            };
            self.board.is_none_or(|board| board == action.board) && self.pattern.as_ref().is_none_or(fits)
        });
        // Text with both squares may be some other move's canonical text.
        let has_origin = self.pattern.as_ref().is_some_and(|pattern| pattern.origin(rules).is_some());
        let is_sure = |only: &Made| {
            !has_origin || rules.layers.len() == 1 || move_text(rules, &only.action) == self.text
        };
        Ok(made.pop().filter(|only| made.is_empty() && is_sure(only)))
    }
}
