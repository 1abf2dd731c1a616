//! What is wrong with the file, and the fixes that the errors suggest.

use serde::Serialize;
use std::sync::Arc;

use super::{Document, Edit, Location, Range, is_word};
use crate::problem::{Code, Error, Problem, Span};
use crate::variant::Ancestry;

#[derive(Clone, Serialize)]
pub struct Finding {
    pub range: Range,
    pub is_warning: bool,
    #[serde(skip)]
    pub code: Code,
    pub message: String,
    pub help: String,
    /// The other places that it points to.
    pub related: Vec<(Location, String)>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Serialize)]
pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

/// What stands between backquotes.
pub(super) fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

impl Document {
    pub fn problems(&self) -> &[Finding] {
        self.findings.get_or_init(|| self.find_problems())
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.problems().iter().filter(|it| !it.is_warning)
    }

    fn find_problems(&self) -> Vec<Finding> {
        let error = match self.loader.load_edited(&self.origin, Arc::clone(&self.source)) {
            Ok(variant) => {
                let warnings = variant.warnings().into_iter().filter(|it| self.own_span(it).is_some());
                return warnings.map(|warning| self.finding(&warning, true)).collect();
            }
            Err(error) => error,
        };
        let mut problems = error.into_problems();
        let salvage = problems.iter().any(|it| it.code() == Code::Syntax).then(|| self.salvage());
        if let Some(salvage) = salvage.filter(|it| it.has_header && !it.broken.is_empty()) {
            // Other problems may come only of what is missing.
            let broken = salvage
                .broken
                .iter()
                .flat_map(|range| self.source.text[range.clone()].split(|it| !is_word(it)));
            let broken: std::collections::HashSet<_> = broken.collect();
            let is_certain = |problem: &Problem| {
                matches!(
                    problem.code(),
                    Code::UnknownName | Code::UnknownVariant | Code::AmbiguousName | Code::Type
                ) && self.own_span(problem).is_some()
                    && quoted(problem.message()).all(|name| !broken.contains(name))
            };
            let checked = Ancestry::gather(self.loader, &self.origin, Arc::clone(&salvage.source))
                .and_then(|it| crate::stack::with_plenty(|| crate::rules::check(&it.lineage, &[])));
            problems.extend(checked.err().into_iter().flat_map(Error::into_problems).filter(is_certain));
        }
        let mut findings: Vec<_> = problems.iter().map(|problem| self.finding(problem, false)).collect();
        findings.sort_by_key(|it| (it.range.start.line, it.range.start.character));
        findings
    }

    fn own_span(&self, problem: &Problem) -> Option<Span> {
        let (span, _) = problem.parts().0.iter().find(|(span, _)| span.source.name == self.source.name)?;
        Some(Span::new(&self.source, span.range.clone()))
    }

    /// A problem that lies in a parent is shown at `extends`, and one between two signs at the word before.
    pub fn finding(&self, problem: &Problem, is_warning: bool) -> Finding {
        let (text, (spans, notes), own) = (&self.source.text, problem.parts(), self.own_span(problem));
        let header = || {
            let line = text.lines().find(|line| line.starts_with("variant")).unwrap_or(&text[..0]);
            Span::whole(&self.source).part(line)
        };
        let mut span = own.clone().unwrap_or_else(header);
        if span.range.is_empty() {
            let before = text[..span.range.start].trim_end();
            let word = before.rsplit(char::is_whitespace).next().unwrap_or(before);
            span = Span::whole(&self.source).part(word);
        }
        let is_shown = |other: &Span| {
            other.source.name == self.source.name && own.as_ref().is_some_and(|own| own.range == other.range)
        };
        let related = spans.iter().filter(|(other, _)| other.source.name.contains('.') && !is_shown(other));
        let place = problem.place().filter(|place| place.file != self.source.name);
        let lead = place.map_or(String::new(), |place| format!("in {place}: "));
        Finding {
            range: Range::of(&span),
            is_warning,
            code: problem.code(),
            message: notes.iter().fold(lead + problem.message(), |all, note| format!("{all}; {note}")),
            help: problem.help().to_owned(),
            related: related
                .map(|(other, label)| {
                    (Location::of(other), if label.is_empty() { problem.message() } else { label }.to_owned())
                })
                .collect(),
            fixes: own
                .filter(|own| spans[0].0.range == own.range)
                .map_or_else(Vec::new, |own| self.fixes(problem, &own)),
        }
    }

    /// The help says what to write, so the fix is read from it and the two cannot disagree.
    fn fixes(&self, problem: &Problem, span: &Span) -> Vec<Fix> {
        let (text, help, range) = (self.source.text.as_str(), problem.help(), span.range.clone());
        let (line, words): (_, Vec<_>) = (self.source.line_at(range.start).1, quoted(help).collect());
        let first = line + text[line..].len() - text[line..].trim_start().len();
        let fix =
            |title: String, range, new_text: &str| vec![Fix { title, edit: self.edit(range, new_text) }];
        let write = |word: &str, range: std::ops::Range<usize>| fix(format!("Write `{word}`"), range, word);
        let earlier =
            |word: &str| text[line..range.start].rfind(word).map(|at| line + at..line + at + word.len());
        let begins = |lead| help.starts_with(lead);
        match words[..] {
            [word, old] if begins("did you mean `") => {
                earlier(old).map_or_else(Vec::new, |old| write(word, old))
            }
            [word] if begins("did you mean to begin the line") => write(
                word,
                first..text[first..].find(|it| !is_word(it)).map_or(text.len(), |length| first + length),
            ),
            [word] if begins("did you mean `") => {
                // The span may hold a qualifier or arguments too, and the message then names the word.
                let meant = quoted(problem.message()).filter_map(|old| {
                    span.text().rfind(old).map(|at| range.start + at..range.start + at + old.len())
                });
                let whole = span.text().chars().all(|it| is_word(it) || it == '-').then(|| range.clone());
                whole.or(meant.last()).map_or_else(Vec::new, |old| write(word, old))
            }
            _ if problem.code() == Code::AmbiguousName && !span.text().contains('.') => {
                let name =
                    range.start..range.start + span.text().find(|it| !is_word(it)).unwrap_or(range.len());
                words.iter().flat_map(|word| write(word, name.clone())).collect()
            }
            _ if begins("to change it write `replace") => {
                fix("Put `replace` before it".to_owned(), first..first, "replace ")
            }
            _ if begins("a `}` is probably missing") => {
                let mut above = text[..line].lines().rev().map(str::trim_end);
                let last = above
                    .find(|line| !line.is_empty() && !line.trim_start().starts_with("//"))
                    .unwrap_or(&text[..0]);
                let end = Span::whole(&self.source).part(last).range.end;
                fix("Add the `}`".to_owned(), end..end, "\n}")
            }
            _ if begins("leave it out: nothing is needed") => fix("Leave it out".to_owned(), range, ""),
            [name] if begins("a name has no blanks") => {
                let first = earlier(&name[..name.len() - range.len() - 1]);
                first.map_or_else(Vec::new, |first| write(name, first.start..range.end))
            }
            _ if begins("a comment begins with") => write("//", range),
            _ if begins("compare with `==`") => write("==", range),
            [word] if begins("leave out `") => earlier(&format!("{word} "))
                .map_or_else(Vec::new, |old| fix(format!("Leave out `{word}`"), old, "")),
            _ => Vec::new(),
        }
    }
}
