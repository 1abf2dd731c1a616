//! What must be refused before YAML is read: a newer format, and what would keep the reader busy.

use std::sync::Arc;

use crate::problem::{Code, Problem, Source, Span, check_format};

/// Each alias is expanded in full, so a large file may have fewer.
const MOST_ALIASES: usize = 50;
const MOST_EXPANDED: usize = 4 << 20;
/// The reader takes time in the square of the depth.
const DEEPEST: usize = 64;

pub fn screen(source: &Arc<Source>) -> Result<(), Problem> {
    let whole = Span::whole(source);
    let text = whole.text();
    if let Some(rest) = text.lines().find_map(|line| line.strip_prefix("format:")) {
        check_format(&whole.part(rest.split('#').next().unwrap_or(rest).trim()))?;
    }
    let refuse = |index: usize, message: String, help: &str| {
        Err(Problem::new(Code::Limit, message, help).at(&Span::new(source, index..index + 1)))
    };
    let is_alias = |&(index, _): &(usize, &str)| {
        text[index + 1..].starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '-')
            && text[..index].trim_end().ends_with([':', '-', ',', '[', '{', '?'])
    };
    let most = MOST_ALIASES.min(MOST_EXPANDED / text.len().max(1));
    if let Some((index, _)) = text.match_indices('*').filter(is_alias).nth(most) {
        return refuse(
            index,
            format!("a rulings file of this size may use at most {most} aliases"),
            "write the text out",
        );
    }
    too_deep(text).map_or(Ok(()), |index| {
        refuse(index, format!("more than {DEEPEST} brackets are open here"), "close every `[` and `{`")
    })
}

/// Errs toward too deep: every bracket opens, and one in quotes or a comment closes only what opened there.
fn too_deep(text: &str) -> Option<usize> {
    // For each open bracket, the sign that will end the quotes or the comment that it is in the middle of.
    let (mut open, mut previous) = (Vec::<Option<char>>::new(), ' ');
    for (index, character) in text.char_indices() {
        match (character, open.last_mut()) {
            ('[' | '{', _) => open.push(None),
            (']' | '}', Some(None)) => drop(open.pop()),
            ('"' | '\'', Some(end @ None)) if !previous.is_alphanumeric() => *end = Some(character),
            ('#', Some(end @ None)) if previous.is_whitespace() => *end = Some('\n'),
            (_, Some(end)) if *end == Some(character) && previous != '\\' => *end = None,
            _ => {}
        }
        if open.len() > DEEPEST {
            return Some(index);
        }
        previous = character;
    }
    None
}
