//! The words that may be written at a place.

use serde::Serialize;
use std::collections::HashSet;

use super::hover::{Description, built_in, property};
use super::names::is_statement;
use super::{Document, Range, Spot, is_word};
use crate::problem::Span;
use crate::rules::{builtin_names, properties};
use crate::syntax::mention::CATEGORIES;
use crate::syntax::{OPENINGS, highlight};
use crate::variant::Variant;

/// Names that are known only in some clauses.
const IN_CONTEXT: [&str; 7] = ["origin", "destination", "here", "you", "occurrences", "cause", "chance"];

#[derive(Serialize)]
pub struct Completions {
    /// The word that any of them replaces.
    pub range: Range,
    /// The likeliest come first.
    pub items: Vec<(String, Description)>,
}

impl Document {
    /// Those that begin with what has been typed of the word, or have a part that does.
    pub fn completions(&self, spot: Spot) -> Completions {
        let (text, offset) = (self.source.text.as_str(), self.offset(spot));
        let line = &text[self.source.line_at(offset).1..offset];
        let is_parent = line.starts_with("variant") && line.contains(" extends ");
        let is_part = |sign: char| is_word(sign) || is_parent && sign == '-';
        let lead = line.trim_end_matches(is_part);
        let (typed, end) =
            (&line[lead.len()..], text.len() - text[offset..].trim_start_matches(is_part).len());
        let is_in_prose = highlight::parts(&format!("{lead}x"))
            .last()
            .is_some_and(|(class, _)| ["sentence", "comment", "text"].contains(class));
        let mut items = match () {
            () if is_in_prose => Vec::new(),
            () if is_parent => Variant::bundled()
                .into_iter()
                .chain(Variant::frames())
                .map(|name| plain(name, "a variant", ""))
                .collect(),
            () => self.words_after(lead, offset - typed.len(), typed),
        };
        let mut seen = HashSet::new();
        items.retain(|(name, _)| fits(name, typed) && seen.insert(name.clone()));
        items.sort_by_key(|(name, _)| !name.starts_with(typed));
        Completions { range: Range::of(&Span::new(&self.source, offset - typed.len()..end)), items }
    }

    fn words_after(&self, lead: &str, start: usize, typed: &str) -> Vec<(String, Description)> {
        let (names, words): (_, Vec<_>) =
            (self.names(), lead.split(|sign| !is_word(sign)).filter(|it| !it.is_empty()).collect());
        let own = names.files.len() - 1;
        let declared = |is_wanted: &dyn Fn(usize, &str) -> bool| -> Vec<_> {
            let all = names.declarations().filter(|(target, it)| {
                let is_typed = target.0 == own && target.1.span.range.start == start;
                !is_typed
                    && fits(target.1.span.text(), typed)
                    && is_wanted(target.0, it.what)
                    && names.is_in_force(*target)
            });
            all.map(|(target, _)| (target.1.span.text().to_owned(), self.describe(target))).collect()
        };
        let keyword = |word: &str| {
            let example =
                OPENINGS.iter().find(|(known, _)| *known == word).map(|(_, example)| format!("`{example}`"));
            plain(word, "keyword", &example.unwrap_or_default())
        };
        match words[..] {
            [.., before] if lead.ends_with('.') => match names.ancestor(before) {
                Some(ancestor) => declared(&|file, what| names.sees(ancestor, file) && what != "value"),
                None => {
                    properties().filter_map(|(_, name, _)| Some((name.to_owned(), property(name)?))).collect()
                }
            },
            ["replace" | "remove"] if !lead.starts_with(' ') => {
                let definitions =
                    declared(&|file, what| file < own && what == "definition" && words[0] == "replace");
                CATEGORIES.map(keyword).into_iter().chain(definitions).collect()
            }
            [verb @ ("replace" | "remove"), category, ref named @ ..]
                if CATEGORIES.contains(&category)
                    && !lead.starts_with(' ')
                    && (verb == "remove" || named.is_empty()) =>
            {
                declared(&|file, what| file < own && what == category)
            }
            [category] if CATEGORIES.contains(&category) && !lead.starts_with(' ') => Vec::new(),
            [.., "amends"] | [.., "cause", "is"] => declared(&|_, what| ["rule", "card"].contains(&what)),
            [.., "suspend"] => declared(&|_, what| what == "invariant"),
            _ => {
                let mut keywords: Vec<_> = highlight::KEYWORDS.iter().map(|word| keyword(word)).collect();
                keywords.sort_by_key(|(word, description)| (description.sentence.is_empty(), word.clone()));
                if lead.is_empty() {
                    return keywords;
                }
                let variables = names.variables(start).filter(|it| it.span.range.start != start);
                let variables = variables.map(|it| (it.span.text().to_owned(), self.describe((own, it))));
                let built_in = builtin_names()
                    .filter(|name| fits(name, typed))
                    .filter_map(|name| Some((name.to_owned(), built_in(name)?)));
                let in_context =
                    IN_CONTEXT.map(|name| plain(name, "built in", "It is known only in some clauses."));
                let values = variables
                    .chain(declared(&|_, what| !is_statement(what)))
                    .chain(built_in)
                    .chain(in_context);
                if words.is_empty() {
                    keywords.into_iter().chain(values).collect()
                } else {
                    values.chain(keywords).collect()
                }
            }
        }
    }
}

fn fits(name: &str, typed: &str) -> bool {
    name.starts_with(typed) || name.contains(&format!("_{typed}"))
}

fn plain(word: &str, what: &str, sentence: &str) -> (String, Description) {
    (
        word.to_owned(),
        Description {
            heading: word.to_owned(),
            what: what.to_owned(),
            sentence: sentence.to_owned(),
            from: None,
        },
    )
}
