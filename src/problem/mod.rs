//! Errors as data: what is wrong, where, and how to mend it.

mod code;
mod disguise;
mod format;
mod source;
pub(crate) mod wording;

use annotate_snippets::{Level, Renderer, Snippet};
use std::{fmt, ops::Range, sync::Arc};

pub use code::Code;
pub(crate) use format::{FORMAT, check_format};
pub(crate) use source::Source;

/// A stretch of text that a problem points at.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { source: Arc::clone(source), range }
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text.len())
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The span of `part`, which must be a slice of this span's text.
    pub fn part(&self, part: &str) -> Self {
        let start = part.as_ptr() as usize - self.source.text.as_ptr() as usize;
        Self::new(&self.source, start..start + part.len())
    }

    pub fn through(&self, last: &Span) -> Self {
        Self::new(&self.source, self.range.start..last.range.end)
    }

    pub fn contains(&self, other: &Span) -> bool {
        self.range.start <= other.range.start
            && other.range.end <= self.range.end
            && self.source.name == other.source.name
    }

    pub fn place(&self) -> Place {
        let (line, start) = self.source.line_at(self.range.start);
        let column = self.source.text[start..self.range.start].chars().count() + 1;
        Place { file: self.source.name.clone(), line, column }
    }

    /// Its place and its first line, with a second line that underlines it.
    pub fn underlined(&self) -> String {
        let (source::Excerpt { text, range, .. }, place) =
            (source::Excerpt::around(self), self.place().to_string());
        let width = textwrap::core::display_width;
        let (before, marks) = (width(text[..range.start].trim_start()), "^".repeat(width(&text[range])));
        format!("{place} | {}\n{:margin$} | {:before$}{marks}", text.trim(), "", "", margin = width(&place))
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.source.name == other.source.name
    }
}

/// Where a problem lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, or a word such as `position` for text that came from no file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    code: Code,
    message: String,
    spans: Vec<(Span, String)>,
    notes: Vec<String>,
    help: String,
    /// Whether the rules ran into a limit that takes long to reach, so that it is best not met again.
    pub(crate) is_slow: bool,
}

impl Problem {
    pub(crate) fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            spans: Vec::new(),
            notes: Vec::new(),
            help: help.into(),
            is_slow: false,
        }
    }

    /// A command, or a caller, has asked for something that cannot be done.
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(Code::Usage, message, help)
    }

    pub(crate) fn at(self, span: &Span) -> Self {
        let is_misread = matches!(
            self.code,
            Code::Syntax | Code::UnknownName | Code::BadRuling | Code::BadPosition | Code::IllegalMove
        );
        let disguise = is_misread.then(|| disguise::disguise(&source::line_around(span))).flatten();
        let help = disguise.map(|disguise| format!("{disguise}. If that is not it, {}", self.help));
        Self { help: help.unwrap_or(self.help), ..self }.label(span, "")
    }

    pub(crate) fn label(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.spans.push((span.clone(), label.into()));
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// For a report that has its own layout: the message, each place underlined, and the notes and help.
    /// `trace` may move a place, or drop it.
    pub(crate) fn in_lines(&self, trace: impl Fn(&Span) -> Option<Span>) -> String {
        let places = self.spans.iter().filter_map(|(span, label)| {
            Some(format!("{} {label}", trace(span)?.underlined()).trim_end().to_owned())
        });
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let lines = [self.message.clone()].into_iter().chain(places).chain(notes);
        lines.chain([format!("help: {}", self.help)]).collect::<Vec<_>>().join("\n")
    }

    /// The kind of problem.
    pub fn code(&self) -> Code {
        self.code
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Where it lies, if it lies in some text.
    pub fn place(&self) -> Option<Place> {
        self.spans.first().map(|(span, _)| span.place())
    }

    /// Each place that it points to, with its label, and then its notes.
    #[cfg(feature = "workbench")]
    pub(crate) fn parts(&self) -> (&[(Span, String)], &[String]) {
        (&self.spans, &self.notes)
    }

    /// The line in which it lies.
    #[cfg(feature = "workbench")]
    pub(crate) fn underlined(&self) -> Option<String> {
        self.spans.first().map(|(span, _)| span.underlined())
    }

    /// The whole report, with the text underlined; `colour` adds terminal colours.
    pub fn render(&self, colour: bool) -> String {
        let excerpts: Vec<_> = self.spans.iter().map(|(span, _)| source::Excerpt::around(span)).collect();
        let title = wording::printable(&self.message);
        let severity =
            if matches!(self.code, Code::Unused | Code::Doubtful) { Level::Warning } else { Level::Error };
        let mut message = severity.title(&title).id(self.code.name());
        for (index, ((span, label), excerpt)) in self.spans.iter().zip(&excerpts).enumerate() {
            let level = if index == 0 { severity } else { Level::Info };
            let mut annotation = level.span(excerpt.range.clone());
            if !label.is_empty() {
                annotation = annotation.label(label);
            }
            let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).origin(&span.source.name);
            message = message.snippet(snippet.annotation(annotation));
        }
        let notes: Vec<_> = self.notes.iter().map(|note| wording::printable(note)).collect();
        let help = wording::printable(&self.help);
        let footers = notes.iter().map(|note| Level::Note.title(note)).chain([Level::Help.title(&help)]);
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(source::WIDEST_EXCERPT * 4).render(message.footers(footers)).to_string()
    }
}

/// Past so many, no more are looked for.
pub(crate) const MOST_PROBLEMS: usize = 100;

/// One or more [`Problem`]s, found in one run.
#[derive(Clone, PartialEq)]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    /// Fails if there are any problems. Repeats are dropped, and the rest put in the order of the text.
    pub(crate) fn unless_empty(mut problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_cached_key(|problem| {
            let start = problem.spans.first().map(|(span, _)| (span.source.name.clone(), span.range.start));
            (start, problem.message.clone())
        });
        problems.dedup();
        Err(Self { problems })
    }

    /// Gives all the values, or else one error with the problems of all that failed.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T, Error>>) -> Result<Vec<T>, Self> {
        let (mut values, mut problems) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => problems.extend(error.problems),
            }
        }
        Self::unless_empty(problems).map(|()| values)
    }

    /// Whether a rule went wrong as it ran, as against turning something down.
    pub(crate) fn is_fault(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| matches!(problem.code, Code::Collision | Code::BadEffect | Code::Runaway))
    }

    /// With a likely cause of it all in front.
    #[cfg(feature = "workbench")]
    pub(crate) fn led_by(mut self, cause: Problem) -> Self {
        self.problems.insert(0, cause);
        self
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.problems.iter().any(|problem| problem.is_slow)
    }

    pub(crate) fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// The problems; never empty.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The reports of the first twenty problems; `colour` adds terminal colours.
    pub fn render(&self, colour: bool) -> String {
        const MOST_SHOWN: usize = 20;
        let mut reports: Vec<_> =
            self.problems.iter().take(MOST_SHOWN).map(|one| one.render(colour)).collect();
        if self.problems.len() > MOST_SHOWN {
            reports.push(format!("… and {} more", self.problems.len() - MOST_SHOWN));
        }
        reports.join("\n\n")
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

// `unwrap` and `?` in `main` print this form, so it is the readable one too.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
