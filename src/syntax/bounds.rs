//! What must be refused before the parser sees it.

use std::sync::Arc;

use crate::problem::{Code, Problem, Source, Span};

/// Of one rules file, and of all the files of one variant.
pub const MOST_BYTES: usize = 512 << 10;
const DEEPEST_BRACKETS: usize = 32;
const DEEPEST_SUPPOSE: usize = 3;

pub fn check(source: &Arc<Source>) -> Result<(), Problem> {
    if source.text.len() > MOST_BYTES {
        return Err(too_large(&Span::new(source, 0..0)));
    }
    let whole = Span::whole(source);
    // For each open bracket, whether it holds the effects of a `suppose`.
    let (mut open, mut follows_suppose) = (Vec::new(), false);
    for word in whole.text().lines().flat_map(words) {
        match word {
            "(" | "{" | "[" => open.push(follows_suppose),
            ")" | "}" | "]" => drop(open.pop()),
            _ => {}
        }
        if open.len() > DEEPEST_BRACKETS {
            let message = format!("more than {DEEPEST_BRACKETS} brackets are open here");
            let help = "give parts of it names, as definitions, and close every bracket that you open";
            return Err(Problem::new(Code::Limit, message, help).at(&whole.part(word)));
        }
        if follows_suppose && open.iter().filter(|&&supposes| supposes).count() > DEEPEST_SUPPOSE {
            let message = format!("more than {DEEPEST_SUPPOSE} `suppose` stand in each other's effects");
            return Err(
                Problem::new(Code::Limit, message, "make the inner one a definition").at(&whole.part(word))
            );
        }
        follows_suppose = word.ends_with("suppose");
    }
    Ok(())
}

/// The words and signs of a line, without its comment and what is in quotes.
fn words(line: &str) -> impl Iterator<Item = &str> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next().filter(|_| !rest.starts_with("//"))?;
        let after = &rest[first.len_utf8()..];
        let after = match first {
            _ if QUOTES.contains(&first) => after.split_once(QUOTES).map_or("", |(_, after)| after),
            _ if first.is_alphanumeric() => after.trim_start_matches(char::is_alphanumeric),
            _ => after,
        };
        let word = &rest[..rest.len() - after.len()];
        rest = after;
        Some(word)
    })
}

pub fn too_large(span: &Span) -> Problem {
    let message =
        format!("the rules of a variant, with its ancestors', may be at most {} KB", MOST_BYTES >> 10);
    Problem::new(Code::Limit, message, "write what repeats once, as a definition or with `for`").at(span)
}

pub fn too_deep(span: &Span) -> Problem {
    let message = "this is nested too deeply, or chains too many operators: about 240 in a row, or 45 inside each other";
    Problem::new(Code::Limit, message, "give parts of it names, as definitions").at(span)
}
