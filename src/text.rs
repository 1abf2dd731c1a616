//! What the reports share in their wording and layout.

use std::{collections::BTreeMap, fmt};

use crate::problem::wording;

const WIDTH: usize = 100;

/// 1,234,567.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A name as words: `last_checker` is "last checker".
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// As a sentence begins. A square or a move keeps its small letter.
pub fn capitalised(text: &str) -> String {
    let is_notation =
        text.split(' ').next().is_some_and(|word| word.contains(|sign: char| sign.is_ascii_digit()));
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !is_notation => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

pub fn plies(number: usize) -> String {
    format!("{number} {}", if number == 1 { "ply" } else { "plies" })
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())).collect()
}

/// Breaks lines only at blanks, since moves have hyphens in them.
pub fn filled(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}

pub fn wrapped(text: &str) -> String {
    indented(&filled(text, WIDTH))
}

/// Lines of which the first begins with `lead`, and the others with so many blanks.
pub fn hanging(lead: &str, text: &str, margin: usize) -> String {
    let blanks = " ".repeat(margin);
    let options = textwrap::Options::new(WIDTH + 4).initial_indent(lead).subsequent_indent(&blanks);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// The items that have the same key, in the order of each key's first.
pub fn groups<T, K: Clone + Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut indices) = (Vec::new(), BTreeMap::new());
    for item in items {
        let index = *indices.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push(item);
    }
    groups
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Shows what `write` gives, with users' text made harmless.
pub fn display(
    formatter: &mut fmt::Formatter,
    write: impl FnOnce(&mut String) -> fmt::Result,
) -> fmt::Result {
    let mut text = String::new();
    write(&mut text)?;
    formatter.write_str(&wording::printable(text.trim_end()))
}

/// A command line that a shell reads back as these words.
pub fn command(name: &str, words: impl IntoIterator<Item = String>) -> String {
    let words: Vec<_> = ["overrule".to_owned(), name.to_owned()].into_iter().chain(words).collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// Text for HTML or SVG, in an element or in an attribute.
pub fn escaped(text: &str) -> String {
    let text = wording::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
