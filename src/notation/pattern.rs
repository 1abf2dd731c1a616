//! What a move as people type it says about the move that they mean.

use std::borrow::Cow;

use super::numbered;
use super::piece::{PLUS, plus_tag};
use crate::board::{Bits, Coordinates, Square};
use crate::engine::{Action, Pick, Setup};
use crate::rules::{KindId, Rules, TagId};

/// A square, or only its file or rank.
#[derive(Clone, Copy)]
struct Spot(Option<i32>, Option<i32>);

impl Spot {
    fn of(rules: &Rules, square: Square) -> Self {
        let (file, rank) = rules.board.place(square);
        Self(Some(file), Some(rank))
    }

    fn square(self, rules: &Rules) -> Option<Square> {
        rules.board.at_place(self.0?, self.1?).filter(|&square| rules.board.squares.has(square))
    }

    fn is_whole(self) -> bool {
        self.0.is_some() && self.1.is_some()
    }

    fn fits(self, rules: &Rules, square: Square) -> bool {
        let (file, rank) = rules.board.place(square);
        self.0.is_none_or(|wanted| wanted == file) && self.1.is_none_or(|wanted| wanted == rank)
    }
}

#[derive(Clone)]
pub struct Pattern {
    /// `None` for any piece.
    kinds: Option<Vec<KindId>>,
    /// What a `+` before the letter says that the piece bears.
    pub(super) tag: Option<TagId>,
    origin: Option<Spot>,
    by_way_of: Vec<Spot>,
    destination: Spot,
    /// Whether the move must capture, or must not, if the text says.
    pub captures: Option<bool>,
    pub chosen: Option<Vec<KindId>>,
    pub is_drop: bool,
    /// Its squares are given by number.
    pub is_numbered: bool,
}

/// The variant's own names for the squares, then those that it only reads.
fn all_labels(rules: &Rules) -> impl Iterator<Item = &Coordinates> {
    [&rules.board.labels].into_iter().chain(&rules.notation.other_labels)
}

/// By any of its names, in either case.
pub fn square_named(rules: &Rules, name: &str) -> Option<Square> {
    all_labels(rules).find_map(|labels| rules.board.named_in(labels, &name.to_lowercase()))
}

fn kinds_lettered(rules: &Rules, has_plus: bool, letter: char) -> Option<Vec<KindId>> {
    let fits = |&kind: &KindId| {
        let kind = &rules.kinds[kind];
        (kind.has_plus, kind.letter) == (has_plus, letter) || !has_plus && kind.figures.contains(letter)
    };
    Some(rules.kinds.indices().filter(fits).collect::<Vec<_>>()).filter(|kinds| !kinds.is_empty())
}

fn without_plus(text: &str) -> (bool, &str) {
    text.strip_prefix(PLUS).map_or((false, text), |rest| (true, rest))
}

/// `Q`, `q` or `+r`.
fn kinds_written(rules: &Rules, text: &str) -> Option<Vec<KindId>> {
    let (has_plus, letter) = without_plus(text);
    kinds_lettered(rules, has_plus, letter.parse::<char>().ok()?.to_ascii_uppercase())
}

impl Pattern {
    /// Nothing is skipped: a character with no meaning makes the whole text unreadable.
    pub fn read(rules: &Rules, text: &str) -> Option<Self> {
        let starred = || text.split_once('*').filter(|(letter, _)| !letter.is_empty());
        if let Some((letter, square)) = text.split_once('@').or_else(starred) {
            return Self::read_drop(rules, letter, square);
        }
        let capitals = || {
            Self::read_exactly(rules, &text.to_lowercase())
                .filter(|pattern| pattern.origin.is_some_and(Spot::is_whole))
        };
        Self::read_exactly(rules, text).or_else(capitals)
    }

    fn read_drop(rules: &Rules, letter: &str, square: &str) -> Option<Self> {
        let kinds = match letter {
            "" => rules.kinds.indices().filter(|&kind| rules.kinds[kind].unlettered).collect(),
            _ => kinds_written(rules, letter)?,
        };
        Some(Self {
            kinds: Some(kinds),
            tag: None,
            origin: None,
            by_way_of: Vec::new(),
            destination: Spot::of(rules, square_named(rules, square)?),
            captures: None,
            chosen: None,
            is_drop: true,
            is_numbered: false,
        })
    }

    fn read_exactly(rules: &Rules, text: &str) -> Option<Self> {
        // The last square ends after the last digit, or where ranks are letters a little later.
        const LONGEST_ENDING: usize = 8;
        let digits = text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |last| last + 1);
        let ends = digits.max(text.len().saturating_sub(LONGEST_ENDING))..=text.len();
        let mut parts = ends.rev().filter_map(|end| text.split_at_checked(end));
        parts.find_map(|(text, ending)| {
            all_labels(rules).find_map(|labels| Self::read_in(rules, labels, text, ending))
        })
    }

    fn read_in(rules: &Rules, labels: &Coordinates, text: &str, ending: &str) -> Option<Self> {
        let chosen = match ending.trim_start_matches(['=', '/', '(']).trim_end_matches(')') {
            "" if ending.is_empty() => None,
            letter => Some(kinds_written(rules, letter)?),
        };
        let (has_plus, lettered) = without_plus(text);
        let first = lettered.chars().next()?;
        let (mut kinds, tag) = match kinds_lettered(rules, has_plus, first) {
            None if has_plus => (kinds_lettered(rules, false, first), Some(plus_tag(rules)?)),
            kinds => (kinds, None),
        };
        let text = if kinds.is_some() { &lettered[first.len_utf8()..] } else { text };
        let numbering = rules.notation.numbering.as_ref();
        let numbering = numbering
            .filter(|_| kinds.is_none() && !text.contains(|c: char| c.is_ascii_lowercase() && c != 'x'));

        let is_capture_sign = |c| matches!(c, 'x' | ':' | '×');
        let text: Cow<_> = if text.contains(['>', '→']) {
            text.replace("->", "-").replace('→', "-").into()
        } else {
            text.into()
        };
        let mut spots = Vec::new();
        for (index, part) in text.split(|c| c == '-' || is_capture_sign(c)).enumerate() {
            match (part, numbering) {
                ("", _) if index == 0 && kinds.is_some() => {}
                (_, Some(numbering)) => {
                    spots.push(Spot::of(rules, numbered::square(rules, numbering, part)?))
                }
                _ => read_spots(rules, labels, part, &mut spots)?,
            }
        }
        let destination = spots.pop().filter(|spot| spot.is_whole())?;
        let origin = (!spots.is_empty()).then(|| spots.remove(0));
        let mut captures = text.contains(is_capture_sign).then_some(true);
        let unlettered: Vec<_> = rules.kinds.indices().filter(|&kind| rules.kinds[kind].unlettered).collect();
        if kinds.is_none() && !origin.is_some_and(Spot::is_whole) && !unlettered.is_empty() {
            kinds = Some(unlettered);
            // A bare square is a quiet move: a capture gives its file.
            captures = captures.or(origin.is_none().then_some(false));
        }
        spots.iter().all(|spot| spot.is_whole()).then_some(Self {
            kinds,
            tag,
            origin,
            by_way_of: spots,
            destination,
            captures,
            chosen,
            is_drop: false,
            is_numbered: numbering.is_some(),
        })
    }

    pub fn destination(&self, rules: &Rules) -> Option<Square> {
        self.destination.square(rules)
    }

    /// The name of a place on its way where the board has a hole, or has ended.
    pub fn missing_square(&self, rules: &Rules) -> Option<String> {
        let spots = self.origin.iter().chain(&self.by_way_of).chain([&self.destination]);
        let name =
            |spot: &Spot| Some(rules.board.file_label(spot.0?).to_owned() + rules.board.rank_label(spot.1?));
        spots.filter(|spot| spot.square(rules).is_none()).find_map(name)
    }

    /// The square that the move begins on, if the text gives all of it.
    pub fn origin(&self, rules: &Rules) -> Option<Square> {
        self.origin?.square(rules)
    }

    /// The same move by its ends alone, and the squares that it is said to go by.
    pub fn without_way(&self, rules: &Rules) -> (Self, Vec<Square>) {
        let squares = self.by_way_of.iter().filter_map(|spot| spot.square(rules));
        (Self { by_way_of: Vec::new(), ..self.clone() }, squares.collect())
    }

    pub fn may_be(&self, kind: KindId) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
    }

    pub fn may_leave(&self, rules: &Rules, square: Square) -> bool {
        self.origin.is_none_or(|origin| origin.fits(rules, square))
    }

    pub(super) fn has_tag_of(&self, rules: &Rules, setup: &Setup, action: &Action) -> bool {
        let piece = |tag: TagId| setup.board(action.board).at(rules.tags[tag].layer, action.origin);
        self.tag.is_none_or(|tag| piece(tag).is_some_and(|piece| piece.has(tag)))
    }

    /// Leaves `captures` to the caller, since only making the move can tell.
    pub fn fits(&self, rules: &Rules, action: &Action) -> bool {
        let Some(kind) = rules.families[action.family].kind else { return false };
        let mut route = action.route.iter().take(action.route.len().saturating_sub(1));
        let is_chosen = |kinds: &Vec<KindId>| {
            action
                .choices
                .iter()
                .any(|choice| matches!(choice.pick, Pick::Kind(kind) if kinds.contains(&kind)))
        };
        self.is_drop == rules.families[action.family].is_drop
            && self.may_be(kind)
            && self.may_leave(rules, action.origin)
            && self.destination.fits(rules, action.destination)
            && self.by_way_of.iter().all(|spot| route.any(|&square| spot.fits(rules, square)))
            && self.chosen.as_ref().is_none_or(is_chosen)
    }
}

/// Takes from the text the longest of the first `count` labels with which it begins.
fn take_label(labels: &[String], count: i32, text: &mut &str) -> Option<i32> {
    let fitting = |text: &'_ str| {
        let fitting = (0..count).zip(labels).filter(|(_, label)| text.starts_with(label.as_str()));
        fitting.map(|(index, label)| (label.len(), index)).max()
    };
    let unpadded = text.trim_start_matches('0');
    let unpadded = Some(unpadded).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (rest, (length, index)) =
        [*text].into_iter().chain(unpadded).find_map(|rest| Some((rest, fitting(rest)?)))?;
    *text = &rest[length..];
    Some(index)
}

fn read_spots(rules: &Rules, labels: &Coordinates, mut text: &str, spots: &mut Vec<Spot>) -> Option<()> {
    loop {
        let file = take_label(&labels.files, rules.board.width, &mut text);
        let rank = take_label(&labels.ranks, rules.board.height, &mut text);
        file.or(rank)?;
        spots.push(Spot(file, rank));
        if text.is_empty() {
            return Some(());
        }
    }
}
