//! Limits on what rules are written out to, which can grow without the file growing.

use super::Checker;
use crate::limit::Limit;
use crate::problem::{Code, MOST_PROBLEMS, Span};
use crate::rules::model::Family;

const MOST_EXPANDED: usize = 20_000;
const MOST_PARTS: usize = 500_000;
const DEEPEST: usize = 400;
const MOST_FAMILIES: usize = 2_000;

impl Checker<'_> {
    /// Counts uses of paths and rounds of `for`, with the values that they are given.
    pub(super) fn expand(&mut self, parts: usize, span: &Span) -> Option<()> {
        let before = self.expanded;
        self.expanded += parts;
        match self.expanded {
            ..=MOST_EXPANDED => Some(()),
            _ if before > MOST_EXPANDED => None,
            _ => self.fail(
                Code::Limit,
                span,
                Limit::new(MOST_EXPANDED, "parts")
                    .passed_uncounted("written out in full, the paths and `for` clauses have"),
                "use `repeat` or `slide` in place of paths that use other paths many times over",
            ),
        }
    }

    /// Counts what is about to be made or copied. Also ends the check once there are problems enough.
    pub(super) fn afford(&mut self, parts: usize, span: &Span) -> Option<()> {
        let before = self.parts;
        self.parts = before.saturating_add(parts);
        match self.parts {
            _ if before > MOST_PARTS || self.problems.len() >= MOST_PROBLEMS => None,
            ..=MOST_PARTS => Some(()),
            _ => self.fail(
                Code::Limit,
                span,
                Limit::new(MOST_PARTS, "parts").passed_uncounted("written out in full, the rules have"),
                "give a long condition a name, as a definition, and repeat less with `for`",
            ),
        }
    }

    /// Counts one part of a description that is being written out, and ends the check at one that lies too deep.
    pub(super) fn afford_level(&mut self, depth: usize, span: &Span) -> Option<()> {
        self.afford(1, span)?;
        if depth < DEEPEST {
            return Some(());
        }
        self.parts = MOST_PARTS + 1;
        let message = Limit::new(DEEPEST, "levels deep").passed_uncounted("written out in full, this is");
        self.fail(Code::Limit, span, message, "nest fewer definitions, and let none of them use itself")
    }

    pub(super) fn push_family(&mut self, family: Family, span: &Span) -> Option<()> {
        if self.rules.families.len() == MOST_FAMILIES {
            let message =
                Limit::new(MOST_FAMILIES, "sorts of move and action").passed_uncounted("this variant has");
            return self.fail(Code::Limit, span, message, "join those that are alike, with a choice");
        }
        self.rules.families.push(family);
        Some(())
    }
}
