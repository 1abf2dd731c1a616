//! What a move as people type it says about the move that they mean.

use std::borrow::Cow;

use super::numbered;
use crate::board::Square;
use crate::engine::{Action, Pick};
use crate::rules::{KindId, Rules};

/// A square, or only its file or rank.
#[derive(Clone, Copy)]
struct Spot(Option<i32>, Option<i32>);

impl Spot {
    fn is_whole(self) -> bool {
        self.0.is_some() && self.1.is_some()
    }

    fn fits(self, rules: &Rules, square: Square) -> bool {
        let (file, rank) = rules.board.coordinates(square);
        self.0.is_none_or(|wanted| wanted == file) && self.1.is_none_or(|wanted| wanted == rank)
    }
}

#[derive(Clone)]
pub struct Pattern {
    /// `None` for any piece.
    kinds: Option<Vec<KindId>>,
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

fn kinds_lettered(rules: &Rules, letter: char) -> Option<Vec<KindId>> {
    let fits =
        |&kind: &KindId| rules.kinds[kind].letter == letter || rules.kinds[kind].figures.contains(letter);
    Some(rules.kinds.indices().filter(fits).collect::<Vec<_>>()).filter(|kinds| !kinds.is_empty())
}

impl Pattern {
    /// Nothing is skipped: a character with no meaning makes the whole text unreadable.
    pub fn read(rules: &Rules, text: &str) -> Option<Self> {
        if let Some((letter, square)) = text.split_once('@') {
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
            _ => kinds_lettered(rules, letter.parse::<char>().ok()?.to_ascii_uppercase())?,
        };
        let (file, rank) = rules.board.coordinates(rules.board.named(&square.to_lowercase())?);
        let destination = Spot(Some(file), Some(rank));
        Some(Self {
            kinds: Some(kinds),
            origin: None,
            by_way_of: Vec::new(),
            destination,
            captures: None,
            chosen: None,
            is_drop: true,
            is_numbered: false,
        })
    }

    fn read_exactly(rules: &Rules, text: &str) -> Option<Self> {
        let (text, ending) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let chosen = match ending.trim_start_matches(['=', '/', '(']).trim_end_matches(')') {
            "" if ending.is_empty() => None,
            letter => Some(kinds_lettered(rules, letter.parse::<char>().ok()?.to_ascii_uppercase())?),
        };
        let first = text.chars().next()?;
        let mut kinds = kinds_lettered(rules, first);
        let text = if kinds.is_some() { &text[first.len_utf8()..] } else { text };
        let is_numbered = kinds.is_none() && !text.contains(|c: char| c.is_ascii_lowercase() && c != 'x');

        let is_capture_sign = |c| matches!(c, 'x' | ':' | '×');
        let text: Cow<_> = if text.contains(['>', '→']) {
            text.replace("->", "-").replace('→', "-").into()
        } else {
            text.into()
        };
        let mut spots = Vec::new();
        for (index, part) in text.split(|c| c == '-' || is_capture_sign(c)).enumerate() {
            match part {
                "" if index == 0 && kinds.is_some() => {}
                _ if is_numbered => {
                    let (file, rank) = rules.board.coordinates(numbered::square(
                        rules,
                        rules.notation.numbering.as_ref()?,
                        part,
                    )?);
                    spots.push(Spot(Some(file), Some(rank)));
                }
                _ => read_spots(rules, part, &mut spots)?,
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
            origin,
            by_way_of: spots,
            destination,
            captures,
            chosen,
            is_drop: false,
            is_numbered,
        })
    }

    pub fn destination(&self, rules: &Rules) -> Option<Square> {
        rules.board.square(self.destination.0?, self.destination.1?)
    }

    /// The square that the move begins on, if the text gives all of it.
    pub fn origin(&self, rules: &Rules) -> Option<Square> {
        self.origin.and_then(|origin| rules.board.square(origin.0?, origin.1?))
    }

    /// The same move by its ends alone, and the squares that it is said to go by.
    pub fn without_way(&self, rules: &Rules) -> (Self, Vec<Square>) {
        let squares = self.by_way_of.iter().filter_map(|spot| rules.board.square(spot.0?, spot.1?));
        (Self { by_way_of: Vec::new(), ..self.clone() }, squares.collect())
    }

    pub fn may_be(&self, kind: KindId) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
    }

    pub fn may_leave(&self, rules: &Rules, square: Square) -> bool {
        self.origin.is_none_or(|origin| origin.fits(rules, square))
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

fn read_spots(rules: &Rules, mut text: &str, spots: &mut Vec<Spot>) -> Option<()> {
    loop {
        let letter = text.chars().next().filter(char::is_ascii_lowercase);
        text = &text[usize::from(letter.is_some())..];
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let file = letter.map(|letter| letter as i32 - 'a' as i32);
        let rank = if digits.is_empty() { None } else { Some(digits.parse::<i32>().ok()? - 1) };
        let is_on = |value: Option<i32>, size| value.is_none_or(|value| (0..size).contains(&value));
        if file.or(rank).is_none() || !is_on(file, rules.board.width) || !is_on(rank, rules.board.height) {
            return None;
        }
        spots.push(Spot(file, rank));
        text = rest;
        if text.is_empty() {
            return Some(());
        }
    }
}
