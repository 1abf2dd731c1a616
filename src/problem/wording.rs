//! Phrases that many messages share.

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 80;
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let length = word.chars().count();
    let tolerance = (length / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        // Of two that are as near, a word with an ending is the likelier slip.
        .min_by_key(|&(distance, candidate)| (distance, !word.starts_with(candidate), candidate))
        .map(|(_, candidate)| candidate)
}

/// "did you mean …?" if a candidate is near, and `otherwise` if none is.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(word, candidates).map_or_else(|| otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
}

/// "did you mean …?" if a candidate is near, and all of them if none is.
pub fn suggest_or_list<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<_> = candidates.into_iter().collect();
    let otherwise = if candidates.is_empty() {
        "there are none to choose from: leave it out".to_owned()
    } else {
        format!("write {}", quoted_list(&candidates, "or"))
    };
    suggest(word, candidates, &otherwise)
}

/// "a, b and c".
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn quoted_list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    list(&items.iter().map(|item| format!("`{}`", item.as_ref())).collect::<Vec<_>>(), conjunction)
}

/// "a rule", "an option".
pub fn indefinite(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Users' text must not reach a terminal as control sequences.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { printable_character(c) }).collect()
}

pub(super) fn printable_character(character: char) -> char {
    if character.is_control() { '\u{fffd}' } else { character }
}
