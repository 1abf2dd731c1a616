//! Text that people wrote, with the name by which reports refer to it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Span;

pub(super) const WIDEST_EXCERPT: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// The number of the line at an offset, from 1, and where that line starts.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let later = || self.text.match_indices('\n').map(|(index, _)| index + 1);
        let starts = self.line_starts.get_or_init(|| [0].into_iter().chain(later()).collect());
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }

    /// Evens out what editors add unseen: a byte-order mark, line endings and non-breaking spaces.
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self {
            name: name.into(),
            text: text.replace(['\u{a0}', '\u{202f}'], " "),
            line_starts: OnceLock::new(),
        })
    }
}

/// As much of a span's first line as a report shows.
pub(super) fn line_around(span: &Span) -> String {
    let (before, after) = span.source.text.split_at(span.range.start);
    let lead: Vec<_> = before.chars().rev().take_while(|&c| c != '\n').take(WIDEST_EXCERPT).collect();
    lead.into_iter().rev().chain(after.chars().take_while(|&c| c != '\n').take(WIDEST_EXCERPT)).collect()
}

/// The line on which a span starts, cut to a width that can be shown.
pub(super) struct Excerpt {
    pub text: String,
    pub line: usize,
    pub range: Range<usize>,
}

impl Excerpt {
    pub fn around(span: &Span) -> Self {
        let (before, after) = span.source.text.split_at(span.range.start);
        let mut lead: Vec<_> = before.chars().rev().take_while(|&c| c != '\n').take(WIDEST_EXCERPT).collect();
        lead.reverse();
        let rest = after.char_indices().take_while(|&(_, c)| c != '\n').take(WIDEST_EXCERPT);
        let shown = |c: char| if c == '\t' { ' ' } else { super::wording::printable_character(c) };

        let mut text: String = lead.into_iter().map(shown).collect();
        let mut range = text.len()..text.len();
        for (offset, character) in rest {
            text.push(shown(character));
            if offset < span.range.len() {
                range.end = text.len();
            }
        }
        if range.is_empty() {
            if range.start == text.len() {
                text.push(' ');
            }
            range.end += text[range.start..].chars().next().map_or(0, char::len_utf8);
        }
        Self { text, line: span.source.line_at(span.range.start).0, range }
    }
}
