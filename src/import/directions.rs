//! The shortest names for a set of directions.

use std::collections::BTreeSet;

use super::betza::{Vector, shape};
use super::squares::Said;

/// Larger groups come first.
const GROUPS: [(&str, &str, &[Vector]); 13] = [
    ("orthogonal", "along a rank or a file", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
    ("diagonal", "diagonally", &[(1, 1), (-1, 1), (1, -1), (-1, -1)]),
    ("forward", "forward", &[(0, 1)]),
    ("backward", "backward", &[(0, -1)]),
    ("sideways", "sideways", &[(1, 0), (-1, 0)]),
    ("left", "to the left", &[(-1, 0)]),
    ("right", "to the right", &[(1, 0)]),
    ("forward_diagonal", "diagonally forward", &[(1, 1), (-1, 1)]),
    ("backward_diagonal", "diagonally backward", &[(1, -1), (-1, -1)]),
    ("offset(-1, 1)", "diagonally forward to the left", &[(-1, 1)]),
    ("offset(1, 1)", "diagonally forward to the right", &[(1, 1)]),
    ("offset(-1, -1)", "diagonally backward to the left", &[(-1, -1)]),
    ("offset(1, -1)", "diagonally backward to the right", &[(1, -1)]),
];

pub fn squares(count: i32) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = words.get(count as usize).map_or_else(|| count.to_string(), |word| (*word).to_owned());
    format!("{number} square{}", if count == 1 { "" } else { "s" })
}

fn mirror_images((long, short): Vector) -> Vec<Vector> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    signs.iter().flat_map(|(x, y)| [(x * long, y * short), (x * short, y * long)]).collect()
}

pub fn directions(vectors: impl IntoIterator<Item = Vector>) -> Said {
    let mut left: BTreeSet<_> = vectors.into_iter().collect();
    let is_every_step = left.iter().filter(|vector| shape(**vector).0 == 1).count() == 8;
    let shapes: BTreeSet<_> = left.iter().map(|vector| shape(*vector)).collect();
    let mut take = |group: &[Vector]| {
        let has_all = group.iter().all(|vector| left.contains(vector));
        left.retain(|vector| !has_all || !group.contains(vector));
        has_all
    };
    let mut parts = Vec::new();
    if is_every_step && take(&[GROUPS[0].2, GROUPS[1].2].concat()) {
        parts.push(Said::new("orthogonal or diagonal", "in any direction"));
    }
    parts.extend(GROUPS.iter().filter(|group| take(group.2)).map(|group| Said::new(group.0, group.1)));
    for (long, short) in shapes {
        let line = match short {
            0 => GROUPS[0].1.to_owned(),
            _ if short == long => GROUPS[1].1.to_owned(),
            _ => format!("one way and {} across", squares(short)),
        };
        if take(&mirror_images((long, short))) {
            parts.push(Said::new(format!("leap({long}, {short})"), format!("{} {line}", squares(long))));
        }
        for (right, forward) in mirror_images((long, short)) {
            let code = |right| format!("offset({right}, {forward})");
            let (code, side) = match right {
                1.. if take(&[(right, forward), (-right, forward)]) => {
                    (format!("{} or {}", code(-right), code(right)), "to either side")
                }
                _ if take(&[(right, forward)]) => {
                    (code(right), if right < 0 { "to the left" } else { "to the right" })
                }
                _ => continue,
            };
            let legs = [(forward, if forward < 0 { "backward" } else { "forward" }), (right, side)];
            let legs =
                legs.iter().filter(|leg| leg.0 != 0).map(|leg| format!("{} {}", squares(leg.0.abs()), leg.1));
            parts.push(Said::new(code, legs.collect::<Vec<_>>().join(" and ")));
        }
    }
    let mut said = Said::any(&parts);
    if said.words.contains(" and ") {
        said.words = Vec::from_iter(parts.into_iter().map(|part| part.words)).join(", or ");
    }
    said
}
