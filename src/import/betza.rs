//! Ralph Betza's notation for the moves of a piece, in the engine's dialect.

use std::collections::{BTreeMap, BTreeSet};

use super::squares::MOST_FILES;

/// So many squares to the player's right, and so many forward.
pub type Vector = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    Slide,
    Leap,
    /// A leap that a piece on the way blocks.
    Lame,
    /// Over one piece, and on from there.
    Hop,
    /// Over one piece, to the square behind it.
    ShortHop,
}

/// One direction in which a piece either moves or captures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    /// Only from where the piece may make a first move.
    pub is_initial: bool,
    pub captures: bool,
    pub manner: Manner,
    /// How many times the vector may be taken.
    pub range: i32,
    pub vector: Vector,
}

/// The range of a way that only the edge of the board stops.
pub const UNLIMITED: i32 = MOST_FILES;

impl Way {
    /// All that is within its range, whatever stands in between.
    pub fn offsets(self) -> impl Iterator<Item = Vector> {
        (1..=self.range).map(move |times| (self.vector.0 * times, self.vector.1 * times))
    }

    /// The longer side of its vector, and the shorter.
    pub fn shape(self) -> Vector {
        shape(self.vector)
    }

    /// A later way takes the place of an earlier one that has the same of this.
    fn slot(self) -> impl PartialEq {
        let manner = match self.manner {
            Manner::Lame => Manner::Leap,
            Manner::ShortHop => Manner::Hop,
            manner => manner,
        };
        (self.is_initial, self.captures, manner, self.vector)
    }
}

pub fn shape((right, forward): Vector) -> Vector {
    (right.abs().max(forward.abs()), right.abs().min(forward.abs()))
}

/// An atom's shapes, and whether it slides.
fn atom(letter: char) -> Option<(&'static [Vector], bool)> {
    let shapes: &[Vector] = match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    };
    Some((shapes, "RBQ".contains(letter)))
}

/// Letters of direction go in pairs: one along the file with one along the rank, or else one with itself.
fn pairs(modifiers: &str) -> Vec<[char; 2]> {
    let (is_along, is_across) = (|letter| "fbvh".contains(letter), |letter| "rlsh".contains(letter));
    let (mut letters, mut pairs) = (modifiers.chars().peekable(), Vec::new());
    while let Some(first) = letters.find(|letter| is_along(*letter) || is_across(*letter)) {
        let fits = |&next: &char| {
            next == first || is_along(first) && is_across(next) || is_across(first) && is_along(next)
        };
        pairs.push([first, letters.next_if(fits).unwrap_or(first)]);
    }
    pairs
}

/// Those of a shape's eight mirror images that one of the pairs names; all, if there is no pair.
fn vectors((long, short): Vector, pairs: &[[char; 2]]) -> BTreeSet<Vector> {
    let mut vectors = BTreeSet::new();
    for (right, side) in [(1, 'r'), (-1, 'l')] {
        for (forward, way) in [(1, 'f'), (-1, 'b')] {
            let [clockwise, counter] = if right == forward { ['r', 'l'] } else { ['l', 'r'] };
            let steep = [[way, way], ['v', 'v'], [side, way], [side, 'v'], ['h', clockwise]];
            let flat = [[side, side], ['s', 's'], [way, side], [way, 's'], ['h', counter]];
            for (names, (across, along)) in [(steep, (short, long)), (flat, (long, short))] {
                let is_named = |pair| names.contains(pair) || [[way, 'h'], [side, 'h']].contains(pair);
                if pairs.is_empty() || pairs.iter().any(is_named) {
                    vectors.insert((right * across, forward * along));
                }
            }
        }
    }
    vectors
}

/// The ways of one atom, with the small letters before it and the digit or the repeated letter after it.
fn term(
    modifiers: &str,
    (shapes, slides): (&[Vector], bool),
    suffix: Option<char>,
) -> Result<Vec<Way>, String> {
    let has = |letter| modifiers.contains(letter);
    let limit = suffix.and_then(|sign| sign.to_digit(10)).or(has('g').then_some(1));
    let range = limit.filter(|limit| *limit > 0).map_or(UNLIMITED, |limit| limit as i32);
    let (manner, range) = match (has('p') || has('g'), slides || suffix.is_some()) {
        (true, _) | (_, true) if has('n') => return Err("`n` goes only with a single leap".to_owned()),
        (true, _) if range == 1 => (Manner::ShortHop, UNLIMITED),
        (true, _) => (Manner::Hop, range),
        (_, true) => (Manner::Slide, range),
        _ => (if has('n') { Manner::Lame } else { Manner::Leap }, 1),
    };
    let mut pairs = pairs(modifiers);
    if let [(_, 0)] = shapes {
        // Nothing lies between forward and sideways here, so `fs` is both.
        pairs = pairs.into_iter().flatten().map(|letter| [letter; 2]).collect();
    }
    let vectors: Vec<_> = shapes.iter().flat_map(|shape| vectors(*shape, &pairs)).collect();
    if vectors.is_empty() {
        return Err(format!("`{modifiers}` names no direction"));
    }
    let is_initial = has('i');
    if is_initial && has('c') && !has('m') {
        return Err("a first move (`i`) cannot capture".to_owned());
    }
    let modes = [(false, has('m') || !has('c')), (true, !is_initial && (has('c') || !has('m')))];
    let modes = modes.into_iter().filter_map(|(captures, applies)| applies.then_some(captures));
    let way =
        |captures| vectors.iter().map(move |&vector| Way { is_initial, captures, manner, range, vector });
    Ok(modes.flat_map(way).collect())
}

/// The error says what is wrong.
pub fn read(text: &str) -> Result<Vec<Way>, String> {
    let (mut ways, mut modifiers) = (Vec::<Way>::new(), String::new());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if let Some(atom) = atom(letter) {
            let suffix = letters.next_if(|next| *next == letter || next.is_ascii_digit());
            for way in term(&std::mem::take(&mut modifiers), atom, suffix)? {
                ways.retain(|earlier| earlier.slot() != way.slot());
                ways.push(way);
            }
        } else if "mcpgniefbvrlsh".contains(letter) {
            modifiers.push(letter);
        } else if letter != ' ' {
            return Err(format!("`{letter}` means nothing here"));
        }
    }
    if !modifiers.is_empty() {
        return Err(format!("`{modifiers}` needs a capital letter after it"));
    }
    ways.sort();
    Ok(ways)
}

/// Refuses the ways that the engine reads, but does not play as they are written.
pub fn check_playable(ways: &[Way]) -> Result<(), String> {
    let mut lines = BTreeMap::<_, BTreeMap<Manner, BTreeSet<Vector>>>::new();
    for way in ways.iter().filter(|way| way.manner != Manner::Leap) {
        let line = match (way.manner, way.shape()) {
            (Manner::Lame, (2, 0)) => (1, 0),
            (Manner::Lame, (2, 2)) => (1, 1),
            (Manner::Lame, (2, 1) | (3, 2)) | (Manner::Slide, (2, 1)) => way.shape(),
            (Manner::Lame, _) => return Err("the engine can block only the leaps N, A, Z and D".to_owned()),
            (_, (1, _)) => way.shape(),
            _ => {
                return Err(
                    "the engine repeats only the steps W, F and N, and hops only along W and F".to_owned()
                );
            }
        };
        let line = (way.is_initial, way.captures, line, line == (1, 0) && way.vector.0 == 0);
        lines.entry(line).or_default().entry(way.manner).or_default().extend(way.offsets());
    }
    // On each sort of line, it lets a piece reach in any of its manners what the piece reaches in one.
    let is_mixed = |(line, manners): (&(_, _, Vector, _), &BTreeMap<Manner, BTreeSet<Vector>>)| {
        let all: BTreeSet<_> = manners.values().flatten().collect();
        let lame = manners.get(&Manner::Lame).filter(|_| line.2 != (2, 1));
        manners.iter().any(|(manner, own)| {
            let is_harmless =
                |offset| *manner == Manner::Slide && lame.is_some_and(|lame| lame.contains(offset));
            *manner != Manner::Lame && all.iter().any(|offset| !own.contains(offset) && !is_harmless(*offset))
        })
    };
    let is_hopped = |lame: &Way| {
        let is_alike = |hop: &Way| (hop.is_initial, hop.captures) == (lame.is_initial, lame.captures);
        let doubled = |hop: &Way| (hop.shape().0 * 2, hop.shape().1 * 2);
        ways.iter().any(|hop| hop.manner >= Manner::Hop && is_alike(hop) && doubled(hop) == lame.shape())
    };
    if lines.iter().any(is_mixed) || ways.iter().any(|way| way.manner == Manner::Lame && is_hopped(way)) {
        return Err("the engine mixes up two manners of moving along one sort of line".to_owned());
    }
    Ok(())
}
