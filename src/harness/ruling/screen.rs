//! What must be refused before YAML is read: a newer format, and what would keep the reader busy.

use std::{collections::HashSet, sync::Arc};

use crate::problem::{Code, Problem, Source, Span, check_format};

/// Each alias is expanded in full, so a large file may have fewer.
const MOST_ALIASES: usize = 50;
const MOST_EXPANDED: usize = 4 << 20;
/// The reader takes time in the square of the depth.
const DEEPEST: isize = 64;

/// `text` is what the reader will be given: the source, with its quotes straightened.
pub fn screen(source: &Arc<Source>, text: &str) -> Result<(), Problem> {
    let whole = Span::whole(source);
    if let Some(rest) = whole.text().lines().find_map(|line| line.strip_prefix("format:")) {
        check_format(&whole.part(rest.split('#').next().unwrap_or(rest).trim()))?;
    }
    let refuse = |index: usize, message: String, help: &str| {
        let nth = text[..index].matches(&text[index..=index]).count();
        let sign = whole.text().matches(&text[index..=index]).nth(nth);
        Err(Problem::new(Code::Limit, message, help).at(&sign.map_or(whole.clone(), |sign| whole.part(sign))))
    };
    let most = MOST_ALIASES.min(MOST_EXPANDED / text.len().max(1));
    if let Some(index) = aliases(text).nth(most) {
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

fn is_of_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// Every `*name` for which there is an `&name`, wherever they stand.
fn aliases(text: &str) -> impl Iterator<Item = usize> {
    let name =
        |index: usize| text[index + 1..].split(|character| !is_of_name(character)).next().unwrap_or_default();
    let anchors: HashSet<_> =
        text.match_indices('&').map(|(index, _)| name(index)).filter(|name| !name.is_empty()).collect();
    text.match_indices('*').map(|(index, _)| index).filter(move |&index| anchors.contains(name(index)))
}

/// What the reader can be in the middle of, between brackets.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Plain,
    BlankInPlain,
    Quotes(char),
    Escape,
    Comment,
    Name,
    Tag,
}

impl Within {
    /// Where a character may lead, and by how much it changes the depth.
    fn then(self, character: char, is_before_blank: bool) -> [Option<(Self, isize)>; 2] {
        let next = match (self, character) {
            (Self::Escape, _) => (Self::Quotes('"'), 0),
            (Self::Quotes('"'), '\\') => (Self::Escape, 0),
            (Self::Quotes(end), _) if character == end => (Self::Nothing, 0),
            (Self::Comment, _) if BREAKS.contains(&character) => (Self::Nothing, 0),
            (Self::Name, _) if is_of_name(character) => (self, 0),
            (Self::Quotes(_) | Self::Comment, _) => (self, 0),
            (Self::Plain | Self::BlankInPlain, _) if is_blank(character) => (Self::BlankInPlain, 0),
            (_, '[' | '{') => (Self::Nothing, 1),
            (_, ']' | '}') => (Self::Nothing, -1),
            _ if character == ',' || is_blank(character) => (Self::Nothing, 0),
            (Self::Tag, _) => (self, 0),
            (_, ':') if is_before_blank => (Self::Nothing, 0),
            (Self::Plain, _) => (self, 0),
            (_, '#') => (Self::Comment, 0),
            (Self::BlankInPlain, _) => (Self::Plain, 0),
            (_, '?' | ':') => (Self::Nothing, 0),
            (_, '"' | '\'') => (Self::Quotes(character), 0),
            (_, '&' | '*') => (Self::Name, 0),
            (_, '!') => (Self::Tag, 0),
            _ => (Self::Plain, 0),
        };
        // Some tags take in brackets, and a byte-order mark is passed over at the start of a line.
        let may_stay =
            self == Self::Tag && !is_blank(character) || self == Self::Nothing && character == '\u{feff}';
        [Some(next), may_stay.then_some((self, 0))]
    }
}

const BREAKS: [char; 4] = ['\n', '\u{85}', '\u{2028}', '\u{2029}'];

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t') || BREAKS.contains(&character)
}

/// Any bracket may be the first real one, so every such reading is followed, and the deepest counts.
fn too_deep(text: &str) -> Option<usize> {
    let (mut readings, mut onward) = (Vec::<(Within, isize)>::new(), Vec::<(Within, isize)>::new());
    for (index, character) in text.char_indices() {
        let is_before_blank = text[index + character.len_utf8()..].starts_with(is_blank);
        readings.extend(matches!(character, '[' | '{').then_some((Within::Nothing, 0)));
        for (within, depth) in readings.drain(..) {
            for (within, change) in within.then(character, is_before_blank).into_iter().flatten() {
                let depth = depth + change;
                match onward.iter_mut().find(|known| known.0 == within) {
                    _ if depth > DEEPEST => return Some(index),
                    Some(known) => known.1 = known.1.max(depth),
                    None => onward.extend((depth > 0).then_some((within, depth))),
                }
            }
        }
        std::mem::swap(&mut readings, &mut onward);
    }
    None
}
