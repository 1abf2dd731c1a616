//! Choices between named things.

use std::ops::Range;

use super::{Checker, names::Scope};
use crate::problem::{Code, wording};
use crate::rules::expr::Expr;
use crate::rules::model::Answer;
use crate::syntax::tree::{self, Expression};

/// Others would be taken for a part of the move, or for a comment on it.
const SIGNS: &str = "+-=~^&<>";

impl Checker<'_> {
    /// Their places among the answers of the rules.
    pub(super) fn answers(&mut self, written: &[tree::Answer]) -> Option<Range<usize>> {
        let mut answers: Vec<Answer> = Vec::new();
        for tree::Answer { name, written } in written {
            let sign = written.as_ref().map(|sign| sign.text.clone());
            let span = written.as_ref().map_or(&name.span, |sign| &sign.span);
            if answers.iter().any(|known| known.name == name.text || sign.is_some() && known.written == sign)
            {
                let help = "give each a name, and a way to write it, of its own";
                return self.fail(Code::Duplicate, span, "this choice has two answers that look alike", help);
            }
            if sign
                .iter()
                .flat_map(|sign| sign.chars())
                .any(|c| !c.is_ascii_alphabetic() && !SIGNS.contains(c))
            {
                let help = format!("write letters, any of {SIGNS}, or nothing");
                return self.fail(Code::BadValue, span, "a move cannot end in this", help);
            }
            answers.push(Answer { name: name.text.clone(), written: sign });
        }
        let all = &mut self.rules.answers;
        let first = all.windows(answers.len()).position(|known| known == answers).unwrap_or(all.len());
        let places = first..first + answers.len();
        if first == all.len() {
            all.extend(answers);
        }
        Some(places)
    }

    /// What may have been chosen, if this stands for a named thing.
    pub(super) fn offered_answers(scope: &Scope, expr: &Expr) -> Option<Range<usize>> {
        let &Expr::Variable(slot) = expr else { return None };
        scope.answers.iter().find(|known| known.0 == slot).map(|known| known.1.clone())
    }

    pub(super) fn answer(&mut self, among: Range<usize>, word: &Expression) -> Option<Expr> {
        let (names, text) =
            (self.rules.answers[among.clone()].iter().map(|it| it.name.as_str()), word.span.text());
        if let Some(place) = names.clone().position(|name| name == text) {
            return Some(Expr::Number((among.start + place) as i32));
        }
        let help = wording::suggest_or_list(text, names);
        self.fail(
            Code::BadValue,
            &word.span,
            format!("`{text}` is not among the answers of this choice"),
            help,
        )
    }
}
