//! A piece's ways as paths and words, and what else rules need to know of them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::betza::{Manner, UNLIMITED, Vector, Way, shape};
use super::directions::{directions, squares};
use super::squares::Said;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Both,
    Quiet,
    Capture,
    /// Quiet, and only as a first move.
    Initial,
}

/// Ways that one path says.
#[derive(Serialize)]
struct Term {
    mode: Mode,
    /// It stops short of the test of what stands on the last square.
    path: String,
    /// Whether `to SQUARES` may follow the path.
    is_open: bool,
    /// "slides diagonally".
    words: String,
    /// `shift` or `ray` if that gives the squares which it reaches in these directions.
    reach: Option<&'static str>,
    directions: String,
}

/// A first move that no other quiet move of the piece could make.
#[derive(Serialize)]
struct Stride {
    to: Vector,
    over: Vec<Vector>,
}

#[derive(Serialize)]
pub struct Moves {
    terms: Vec<Term>,
    strides: Vec<Stride>,
    /// Where the quiet moves that no quiet move takes back lead, if there are any.
    lasting: Option<Said>,
    is_all_lasting: bool,
    /// Whether a way that only captures covers a square that a quiet way covers too.
    captures_where_it_moves: bool,
    hops: bool,
    is_left_like_right: bool,
    /// How far to the right its quiet leaps along the rank go; `None` if it also gets along the rank otherwise.
    along_rank: Option<Vec<i32>>,
}

/// The single steps of a leap that can be blocked: straight ones first, then diagonal ones.
fn legs((right, forward): Vector) -> Vec<Vector> {
    let (long, short) = shape((right, forward));
    let straight = if right.abs() > forward.abs() { (right.signum(), 0) } else { (0, forward.signum()) };
    (0..long)
        .map(|leg| if leg < long - short { straight } else { (right.signum(), forward.signum()) })
        .collect()
}

fn lame_path(vectors: &BTreeSet<Vector>, (long, short): Vector) -> (String, bool) {
    let first = directions(vectors.iter().map(|vector| legs(*vector)[0])).code;
    if short == 0 || short == long {
        return (format!("step {first}{}", " to empty, step onward".repeat(long as usize - 1)), true);
    }
    let mut by_first = BTreeMap::<_, Vec<_>>::new();
    for legs in vectors.iter().map(|vector| legs(*vector)) {
        by_first.entry(legs[0]).or_default().push(legs[long as usize - 1]);
    }
    let path = |first: &str, turn: &str| {
        let onward = |count: i32| " to empty, step onward".repeat(count as usize - 1);
        format!("step {first}{} to empty, step {turn}{}", onward(long - short), onward(short))
    };
    if by_first.values().all(|turns| turns.len() == 2) {
        return (path(&first, "onward turning 45"), true);
    }
    let paths =
        by_first.into_iter().map(|(first, turns)| path(&directions([first]).code, &directions(turns).code));
    (format!("({})", paths.collect::<Vec<_>>().join(" | ")), false)
}

fn term(mode: Mode, manner: Manner, range: i32, vectors: &BTreeSet<Vector>) -> Term {
    let Said { code, words } = directions(vectors.iter().copied());
    let shape = vectors.first().map_or((1, 0), |vector| shape(*vector));
    let is_step = shape.0 == 1;
    let further = |rest: String, _| format!(", maybe (on empty, step onward{rest})");
    let (path, is_open) = match manner {
        Manner::Leap => (format!("step {code}"), true),
        Manner::Lame => lame_path(vectors, shape),
        Manner::Slide if range == UNLIMITED => (format!("slide {code}"), true),
        Manner::Slide => (format!("step {code}{}", (1..range).fold(String::new(), further)), false),
        Manner::ShortHop => (format!("slide {code} to occupied, step onward"), true),
        Manner::Hop if range == UNLIMITED => (format!("slide {code} to occupied, slide onward"), true),
        Manner::Hop if range == 2 => (format!("step {code} to occupied, step onward"), true),
        Manner::Hop => {
            let near = vectors.iter().flat_map(|(x, y)| (2..=range).map(move |times| (x * times, y * times)));
            (
                format!("slide {code} to occupied, slide onward to shift(origin, {})", directions(near).code),
                false,
            )
        }
    };
    let limit = match range {
        UNLIMITED => String::new(),
        _ if is_step => format!("up to {} ", squares(range)),
        _ => format!("up to {range} times "),
    };
    let words = match manner {
        Manner::Leap if is_step => format!("steps one square {words}"),
        Manner::Leap => format!("leaps {words}"),
        Manner::Lame => format!("goes {words} if nothing stands on the way"),
        Manner::Slide if is_step => format!("slides {limit}{words}"),
        Manner::Slide => {
            format!("leaps {words}, and {limit}again in that line while it lands on empty squares")
        }
        Manner::Hop => format!("hops {limit}{words} over exactly one piece"),
        Manner::ShortHop => format!("hops {words} to the square just beyond the first piece"),
    };
    let reach = match (manner, range) {
        (Manner::Leap, _) => Some("shift"),
        (Manner::Slide, UNLIMITED) => Some("ray"),
        _ => None,
    };
    Term { mode, path, is_open, words, reach, directions: code }
}

fn terms(ways: &[Way]) -> Vec<Term> {
    let plain = |&way: &Way| {
        if way.manner == Manner::Slide && way.range == 1 { Way { manner: Manner::Leap, ..way } } else { way }
    };
    let ways: BTreeSet<_> = ways.iter().map(plain).collect();
    let slides_too = |way: &Way| {
        let slide = |range| Way { manner: Manner::Slide, range, ..*way };
        way.manner == Manner::Leap && (2..=UNLIMITED).any(|range| ways.contains(&slide(range)))
    };
    let ways: BTreeSet<_> = ways.iter().filter(|way| !slides_too(way)).copied().collect();
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for way in &ways {
        let mode = match way {
            Way { is_initial: true, .. } => Mode::Initial,
            _ if ways.contains(&Way { captures: !way.captures, ..*way }) => Mode::Both,
            Way { captures: true, .. } => Mode::Capture,
            _ => Mode::Quiet,
        };
        let shape = if way.manner == Manner::Lame { way.shape() } else { (way.shape().0.min(2), 0) };
        groups.entry((mode, way.manner, way.range, shape)).or_default().insert(way.vector);
    }
    groups.iter().map(|(&(mode, manner, range, _), vectors)| term(mode, manner, range, vectors)).collect()
}

/// Where the quiet ways lead on an empty board, either as a first move or as any other.
pub fn quiet_offsets(ways: &[Way], is_initial: bool) -> BTreeSet<Vector> {
    let quiet = ways.iter().filter(|way| !way.captures && way.is_initial == is_initial);
    quiet.flat_map(|way| way.offsets()).collect()
}

impl Moves {
    pub fn of(ways: &[Way]) -> Self {
        let (usual, initial) = (quiet_offsets(ways, false), quiet_offsets(ways, true));
        let all = &usual | &initial;
        let stride = |&(x, y): &Vector| {
            let (long, short) = shape((x, y));
            let between = (1..long).filter(|_| short == 0 || short == long);
            Stride {
                to: (x, y),
                over: between.map(|times| (x.signum() * times, y.signum() * times)).collect(),
            }
        };
        let lasting: Vec<_> = all.iter().filter(|(x, y)| !usual.contains(&(-x, -y))).copied().collect();
        let only_captures = |way: &&Way| way.captures && !ways.contains(&Way { captures: false, ..**way });
        let along_rank = ways.iter().filter(|way| !way.captures && way.vector.1 == 0);
        Self {
            terms: terms(ways),
            strides: initial.difference(&usual).map(stride).collect(),
            is_all_lasting: lasting.len() == all.len(),
            lasting: (!lasting.is_empty()).then(|| directions(lasting)),
            captures_where_it_moves: (ways.iter().filter(only_captures))
                .any(|way| way.offsets().any(|offset| all.contains(&offset))),
            hops: ways.iter().any(|way| way.manner >= Manner::Hop),
            is_left_like_right: (ways.iter())
                .all(|way| ways.contains(&Way { vector: (-way.vector.0, way.vector.1), ..*way })),
            along_rank: along_rank
                .map(|way| (way.manner == Manner::Leap && !way.is_initial).then_some(way.vector.0))
                .collect(),
        }
    }
}
