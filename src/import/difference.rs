//! A game as what it changes in a parent.

use std::cmp::Reverse;

use super::parts::{Part, SETTING, Slot, WIDTH};
use crate::{editing::format_text, problem::Error};

/// The order of what comes before the rules.
const OPENING: [&str; 13] = [
    "board", "players", "first", "layer", "piece", "pockets", "tag", "mark", "counter", "start", "position",
    "write", "check",
];
/// As many letters as a removed name counts for.
const REMOVAL: usize = 30;
/// Where a long line is best broken, among the places in the fewest brackets, with whether the word stays on the first line.
const JOINTS: [(&str, bool); 7] = [
    (" then {", false),
    (" else \"", false),
    (" | ", false),
    (": ", true),
    (", ", true),
    (" or ", false),
    (" and ", false),
];

fn find<'a>(parts: &'a [Part], slot: &Slot) -> Option<&'a Part> {
    parts.iter().find(|part| part.slot == *slot)
}

fn place_in_opening(part: &Part) -> usize {
    let (category, name) = &part.slot;
    let word = if category == SETTING { name.split(' ').next().unwrap_or(name) } else { category };
    OPENING.iter().position(|known| *known == word).unwrap_or(OPENING.len())
}

/// What follows the first line of a file that extends `inherited` and amounts to `wanted`, and perhaps to some of
/// `harmless`, each of which also does for the wanted part of its name. `None` if no file can.
pub fn difference(wanted: &[Part], harmless: &[Part], inherited: &[Part]) -> Option<String> {
    let is_harmless = |part: &Part| harmless.iter().any(|other| other.is_like(part));
    let is_unwanted = |part: &Part| find(wanted, &part.slot).is_none() && !is_harmless(part);
    // A rule has to be written afresh to undo what a parent changed inside it.
    let is_altered = |part: &Part| {
        inherited.iter().any(|inner| inner.is_inner && part.holds.contains(&inner.slot) && is_unwanted(inner))
    };
    let is_inherited = |part: &Part| {
        find(inherited, &part.slot)
            .is_some_and(|old| (old.is_like(part) || is_harmless(old)) && !is_altered(old))
    };
    let mut written: Vec<_> = wanted.iter().filter(|part| !is_inherited(part)).collect();
    let is_gone = |slot: &Slot| {
        find(inherited, slot).is_some_and(is_unwanted) || written.iter().any(|part| part.slot == *slot)
    };
    let removed: Vec<_> = inherited
        .iter()
        .filter(|part| is_unwanted(part) && !part.amends.as_ref().is_some_and(is_gone))
        .collect();

    let has_no_host =
        |inner: &Part| !inherited.iter().any(|host| host.holds.contains(&inner.slot) && !is_gone(&host.slot));
    let place =
        |part: &Part| inherited.iter().position(|old| old.slot == part.slot).unwrap_or(inherited.len());
    if removed.iter().any(|part| part.slot.0 == SETTING)
        || wanted.iter().any(|part| part.is_inner && has_no_host(part))
        || !wanted.iter().filter(|part| part.is_ending).map(place).is_sorted()
    {
        return None;
    }

    let mut text = String::new();
    for (category, parts) in crate::text::groups(removed, |part| part.slot.0.clone()) {
        let names: Vec<_> = parts.iter().map(|part| &*part.slot.1).collect();
        text += &format!("remove {category} {}\n", names.join(", "));
    }
    written.sort_by_key(|part| place_in_opening(part));
    let mut stands_apart = true;
    for part in written {
        if std::mem::replace(&mut stands_apart, part.has_sentence()) || part.has_sentence() {
            text.push('\n');
        }
        text +=
            &part.written(part.is_inner || part.slot.0 != SETTING && find(inherited, &part.slot).is_some());
    }
    Some(text.trim_start().to_owned())
}

/// How much there is to read. To follow a removal, the reader has to know the parent too.
pub fn burden(difference: &str) -> usize {
    let removals = difference.lines().filter(|line| line.starts_with("remove "));
    difference.len() + removals.map(|line| REMOVAL * line.split(',').count()).sum::<usize>()
}

/// With each block of one short line on the line that opens it.
fn joined(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    for line in text.lines() {
        lines.push(line.to_owned());
        if let [.., opening, inner, closing] = &lines[..]
            && opening.ends_with('{')
            && closing.trim() == "}"
        {
            let line = format!("{opening} {} }}", inner.trim());
            if line.len() <= WIDTH - 4 && !inner.ends_with('{') {
                lines.truncate(lines.len() - 3);
                lines.push(line);
            }
        }
    }
    lines.join("\n")
}

/// The line, in pieces that leave room for an indent.
fn broken(line: &str) -> String {
    let depth = |index: usize| {
        line[..index].matches('(').count() as isize - line[..index].matches(')').count() as isize
    };
    let places = JOINTS.iter().enumerate().flat_map(|(rank, (joint, stays))| {
        line.match_indices(joint).map(move |(index, _)| (rank, index + usize::from(*stays)))
    });
    let is_free = |index: usize| {
        (WIDTH / 4..WIDTH - 4).contains(&index) && line[..index].matches('"').count().is_multiple_of(2)
    };
    let cut = places
        .filter(|(_, index)| is_free(*index))
        .min_by_key(|&(rank, index)| (depth(index), rank, Reverse(index)));
    match cut {
        Some((_, cut)) if line.len() > WIDTH - 2 && !line.starts_with("//") => {
            format!("{}\n{}", &line[..cut], broken(&line[cut..]))
        }
        _ => format!("{line}\n"),
    }
}

/// With short blocks joined and long lines broken, and as `fmt` would leave it.
pub fn laid_out(name: &str, text: &str) -> Result<String, Error> {
    format_text(name, &joined(&format_text(name, text)?).lines().map(broken).collect::<String>())
}
