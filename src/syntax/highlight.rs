//! Tells words from signs line by line, without parsing, so that a faulty file can be read too.

use std::{collections::HashSet, sync::LazyLock};

use super::{Rule, complaint::keyword};

pub static KEYWORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let grammar = include_str!("../../grammar/rules.pest");
    let is_spelt = |word: &String| grammar.contains(&format!("@{{ \"{word}\" ~ !word }}"));
    let words = Rule::all_rules().iter().filter_map(|&rule| keyword(rule)).filter(is_spelt);
    words.chain(["choose", "chooses", "see", "sees"].map(str::to_owned)).collect()
});

/// The line in parts, each with its class: `sentence`, `comment`, `text`, `value`, `keyword` or none.
pub fn parts(mut line: &str) -> Vec<(&'static str, &str)> {
    let (is_word, is_quote) =
        (|c: char| c.is_alphanumeric() || c == '_', |c| matches!(c, '"' | '“' | '”' | '„'));
    let mut parts = Vec::new();
    while let Some(first) = line.chars().next() {
        let after = first.len_utf8();
        let until =
            |is_end: &dyn Fn(char) -> bool| line[after..].find(is_end).map_or(line.len(), |end| after + end);
        let (class, length) = match first {
            '/' if line.starts_with("//") => {
                (if line.starts_with("///") { "sentence" } else { "comment" }, line.len())
            }
            _ if is_quote(first) => {
                ("text", until(&is_quote) + line[until(&is_quote)..].chars().next().map_or(0, char::len_utf8))
            }
            _ if is_word(first) => {
                let word = &line[..until(&|c| !is_word(c))];
                let is_value = word.len() > after && word[after..].bytes().all(|byte| byte.is_ascii_digit())
                    || first.is_ascii_digit();
                (
                    if KEYWORDS.contains(word) {
                        "keyword"
                    } else if is_value {
                        "value"
                    } else {
                        ""
                    },
                    word.len(),
                )
            }
            _ => ("", until(&|c| is_word(c) || is_quote(c) || c == '/')),
        };
        parts.push((class, &line[..length]));
        line = &line[length..];
    }
    parts
}
