//! Finds what can be read of a file that has syntax errors.

use pest::Parser;
use std::{ops::Range, sync::Arc};

use super::{Grammar, Rule, bounds};
use crate::problem::Source;

pub struct Salvage {
    /// The text with what is broken blanked out, so that it parses and all else keeps its place.
    pub source: Arc<Source>,
    pub broken: Vec<Range<usize>>,
    pub has_header: bool,
}

/// Where the next item after an offset may begin: items, and their sentences, begin at the margin.
fn next_opening(text: &str, offset: usize) -> usize {
    let mut lines = text[offset..].split_inclusive('\n');
    let mut start = offset;
    // A sentence is broken along with what it stands above.
    for line in lines.by_ref() {
        start += line.len();
        if !line.trim_start().starts_with("//") && !line.trim().is_empty() {
            break;
        }
    }
    let is_opening = |line: &&str| line.starts_with(char::is_alphabetic) || line.starts_with("///");
    start + lines.take_while(|line| !is_opening(line)).map(str::len).sum::<usize>()
}

/// Where the last part that `rule` reads from an offset on begins and ends.
fn read(rule: Rule, text: &str, offset: usize) -> Option<(usize, usize)> {
    let whole = Grammar::parse(rule, &text[offset..]).ok()?.next()?;
    let last = whole.into_inner().next_back()?;
    let end =
        std::iter::successors(Some(last.clone()), |pair| pair.clone().into_inner().next_back()).last()?;
    Some((offset + last.as_span().start(), offset + end.as_span().end()))
}

/// The first offset from `offset` on that is neither a blank nor in a comment.
fn skip_blanks(text: &str, mut offset: usize) -> usize {
    loop {
        let rest = text[offset..].trim_start();
        offset = text.len() - rest.len();
        if !rest.starts_with("//") || rest.starts_with("///") {
            return offset;
        }
        offset += rest.find('\n').unwrap_or(rest.len());
    }
}

pub fn salvage(source: &Arc<Source>) -> Salvage {
    let (text, mut broken, mut has_header) = (source.text.as_str(), Vec::new(), false);
    crate::stack::with_plenty(|| {
        if bounds::check(source).is_err() {
            return broken.push(0..text.len());
        }
        let header = read(Rule::opening, text, 0);
        has_header = header.is_some();
        let mut offset = header.map_or(0, |(_, end)| end);
        while offset < text.len() {
            let last = read(Rule::items, text, offset);
            let stop = skip_blanks(text, last.map_or(offset, |(_, end)| end));
            if stop == text.len() {
                break;
            }
            // What stops short of the margin is the rest of the last item, which was read only in part.
            let is_at_margin = stop == 0 || text[..stop].ends_with('\n');
            let start = last.filter(|_| !is_at_margin).map_or(stop, |(start, _)| start);
            offset = next_opening(text, stop);
            broken.push(start..offset);
        }
    });
    let mut blanked = text.as_bytes().to_vec();
    for byte in broken.iter().flat_map(Range::clone) {
        blanked[byte] = if blanked[byte] == b'\n' { b'\n' } else { b' ' };
    }
    Salvage { source: Source::new(&source.name, &String::from_utf8_lossy(&blanked)), broken, has_header }
}
