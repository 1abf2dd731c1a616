//! Reads an author's wording: text, with names in braces.

use super::tree::{Expression, Form, Phrase, PhrasePart, Word};
use crate::problem::{Span, wording};

/// It bounds how deep the names in one pair of braces can lie.
const LONGEST_BLANK: usize = 200;

pub fn phrase(span: &Span) -> Phrase {
    let (mut parts, mut rest) = (Vec::new(), span.text());
    while let Some(start) = rest.find(['{', '}']) {
        let end = rest[start..].find('}').map_or(rest.len(), |close| start + close + 1);
        let braced = &rest[start..end];
        let inside = braced.strip_prefix('{').and_then(|inside| inside.strip_suffix('}'));
        let named = inside.filter(|inside| inside.len() <= LONGEST_BLANK).and_then(|it| named(span, it));
        parts.push(PhrasePart::Text(wording::printable(&rest[..start])));
        parts.push(named.map_or_else(|| PhrasePart::Faulty(span.part(braced)), PhrasePart::Blank));
        rest = &rest[end..];
    }
    parts.push(PhrasePart::Text(wording::printable(rest)));
    Phrase { span: span.clone(), parts }
}

/// `p`, `move.destination`, `opponent(p)` or `rank(2, p)`.
fn named(within: &Span, text: &str) -> Option<Expression> {
    let text = text.trim();
    let word = |text: &str| {
        let is_name = !text.is_empty() && text.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
        is_name.then(|| Word { text: text.to_owned(), span: within.part(text) })
    };
    let member = text.rsplit_once('.').and_then(|(owner, name)| Some((owner, word(name)?)));
    let form = match (member, text.strip_suffix(')').and_then(|call| call.split_once('('))) {
        (Some((owner, name)), _) => Form::Member(Box::new(named(within, owner)?), name, Vec::new()),
        (_, Some((name, inside))) => {
            let mut depth = 0;
            let arguments = inside.split(|sign| {
                depth += i32::from(sign == '(') - i32::from(sign == ')');
                sign == ',' && depth == 0
            });
            Form::Name(word(name)?, arguments.map(|it| named(within, it)).collect::<Option<_>>()?)
        }
        _ => text.parse().ok().map(Form::Number).or_else(|| Some(Form::Name(word(text)?, Vec::new())))?,
    };
    Some(Expression { form, span: within.part(text) })
}
