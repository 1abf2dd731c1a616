//! Text that people wrote, with the name by which reports refer to it.

use std::{fs::File, io::Read, ops::Range, path::Path, sync::Arc};

use super::{Code, Problem, Span};

const LARGEST_FILE: u64 = 4 << 20;
pub(super) const WIDEST_EXCERPT: usize = 200;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Evens out what editors add unseen: a byte-order mark, line endings and non-breaking spaces.
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: name.into(), text: text.replace(['\u{a0}', '\u{202f}'], " ") })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        let name = path.display().to_string();
        let unreadable = |cause: &str, help: &str| {
            Problem::new(Code::Unreadable, format!("cannot read {name}: {cause}"), help)
        };
        if !path.is_file() {
            let cause = if path.exists() { "it is not a file" } else { "there is no such file" };
            return Err(unreadable(cause, "check the path and its spelling"));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&error.to_string(), "check that you may read the file"))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(unreadable("it is larger than 4 MB", "split it, or check that it is the right file"));
        }
        let text =
            decode(&bytes).ok_or_else(|| unreadable("it is not text", "save it as plain text, in UTF-8"))?;
        Ok(Self::new(name, &text))
    }
}

fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let units: Vec<_> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| rest.is_empty())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned(),
        },
    };
    (!text.contains('\0')).then_some(text)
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
        Self { text, line: before.matches('\n').count() + 1, range }
    }
}
