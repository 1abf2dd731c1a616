//! Text that people wrote, with the name by which reports refer to it.

use std::{
    fs::File,
    io::Read,
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{
    Code, Problem, Span,
    encoding::{encoding_of, foreign_line},
};

pub const LARGEST_FILE: u64 = 2 << 20;
pub(super) const WIDEST_EXCERPT: usize = 200;

#[derive(Debug)]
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

    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        Ok(Self::new(path.display().to_string(), &Self::read_raw(path)?.2))
    }

    /// A file's bytes, their encoding, and the text with nothing evened out.
    pub fn read_raw(path: &Path) -> Result<(Vec<u8>, &'static Encoding, String), Problem> {
        let name = path.display().to_string();
        let unreadable = |cause: &str, help: &str| {
            Problem::new(Code::Unreadable, format!("cannot read {name}: {cause}"), help)
        };
        if !path.is_file() {
            let cause = if path.exists() { "it is not a file" } else { "there is no such file" };
            // Windows hides the `.txt` that Notepad adds.
            let longer = ["rules", "txt", "rules.txt"].map(|ending| format!("{name}.{ending}"));
            let help = &match longer.iter().find(|longer| Path::new(longer).is_file()) {
                Some(longer) => format!("did you mean `{longer}`?"),
                None => "check the path and its spelling".to_owned(),
            };
            return Err(unreadable(cause, help));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&error.to_string(), "check that you may read the file"))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(unreadable("it is larger than 2 MB", "split it, or check that it is the right file"));
        }
        let encoding = encoding_of(&bytes);
        if let Some(line) = (encoding == WINDOWS_1252).then(|| foreign_line(&bytes)).flatten() {
            let odd = 1 + bytes
                .split(|&byte| byte == b'\n')
                .take_while(|line| str::from_utf8(line).is_ok())
                .count();
            let cause = format!("line {odd} is not in UTF-8, and line {line} is not in Windows-1252");
            return Err(unreadable(&cause, "save it as UTF-8"));
        }
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(String::from) {
            Some(text) if !text.contains('\0') => Ok((bytes, encoding, text)),
            _ => Err(unreadable("it is not text", "save it as plain text, in UTF-8")),
        }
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
