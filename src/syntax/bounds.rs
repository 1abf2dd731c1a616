//! What must be refused before the parser sees it.

use std::sync::Arc;

use crate::limit::Limit;
use crate::problem::{Code, Problem, Source, Span};

/// Of one rules file, and of all the files of one variant.
pub const MOST_BYTES: usize = 512 << 10;
const DEEPEST_BRACKETS: usize = 32;
const DEEPEST_SUPPOSE: usize = 3;

pub fn check(source: &Arc<Source>) -> Result<(), Problem> {
    if source.text.len() > MOST_BYTES {
        return Err(too_large(source.text.len() as u64, true).at(&Span::new(source, 0..0)));
    }
    let whole = Span::whole(source);
    // For each open bracket, how many of those up to it hold the effects of a `suppose`.
    let (mut open, mut follows_suppose) = (Vec::new(), false);
    let mut depths = whole.text().lines().flat_map(words).map(|word| {
        let supposes = |open: &[usize]| open.last().copied().unwrap_or(0);
        match word {
            "(" | "{" | "[" => open.push(supposes(&open) + usize::from(follows_suppose)),
            ")" | "}" | "]" => drop(open.pop()),
            _ => {}
        }
        follows_suppose = word.ends_with("suppose");
        (word, [open.len(), supposes(&open)])
    });
    let limits = [
        (
            DEEPEST_BRACKETS,
            "brackets inside each other",
            "give parts of it names, as definitions, and close every bracket that you open",
        ),
        (DEEPEST_SUPPOSE, "`suppose` inside each other's effects", "make the inner one a definition"),
    ];
    let passed = |(word, depth): (_, [usize; 2])| {
        let which = (0..limits.len()).find(|&which| depth[which] > limits[which].0)?;
        Some((word, which))
    };
    let Some((word, which)) = depths.find_map(passed) else { return Ok(()) };
    let (most, things, help) = limits[which];
    let deepest = depths.map(|(_, depth)| depth[which]).take_while(|&depth| depth > most).max();
    let message = Limit::new(most, things).passed("here there are", deepest.unwrap_or(most + 1));
    Err(Problem::new(Code::Limit, message, help).at(&whole.part(word)))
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

/// Unless the count `is_whole`, some files were not measured.
pub fn too_large(bytes: u64, is_whole: bool) -> Problem {
    let lead = "the rules of this variant, with those that it extends, have";
    let message = Limit::of_bytes(MOST_BYTES).passed_by(lead, bytes, is_whole);
    Problem::new(Code::Limit, message, "write what repeats once, as a definition or with `for`")
}
