//! One piece as text: its letter, the signs of its tags, and the tower under it.

use super::bad;
use crate::engine::Piece;
use crate::limit::Limit;
use crate::problem::{Problem, Span};
use crate::rules::{LayerId, Rules, Sort, Tag, TagId};

/// The one sign of a tag that stands before the letter.
pub const PLUS: char = '+';

/// Upper case for the first player and for nobody's, lower case for the second, and the like of `(gC)` for any other.
pub fn letter(rules: &Rules, sort: Sort) -> String {
    let kind = &rules.kinds[rules.kind_of(sort)];
    match rules.owner_of(sort).index() {
        0 => kind.symbol(),
        1 => kind.symbol().to_ascii_lowercase(),
        other => {
            let plus = if kind.has_plus { "+" } else { "" };
            format!("{plus}({}{})", rules.players[other].letter, kind.letter)
        }
    }
}

/// Its letter with the signs of those of its tags that have one; a tower in braces, from the top down.
pub fn piece_text(rules: &Rules, piece: &Piece) -> String {
    let mut text = letter(rules, piece.sort());
    for sign in piece.tags().iter().filter_map(|&tag| rules.tags[tag].suffix) {
        text.insert(if sign == PLUS { 0 } else { text.len() }, sign);
    }
    match piece.below() {
        [] => text,
        below => format!("{{{text}{}}}", below.iter().map(|&sort| letter(rules, sort)).collect::<String>()),
    }
}

pub fn plus_tag(rules: &Rules) -> Option<TagId> {
    rules.tags.position(|tag| tag.suffix == Some(PLUS))
}

/// Whether some piece may be written with `+` before it.
pub fn has_plus(rules: &Rules) -> bool {
    plus_tag(rules).is_some() || rules.kinds.iter().any(|kind| kind.has_plus)
}

/// Reads the pieces of one layer.
pub struct Reader<'r> {
    rules: &'r Rules,
    layer: LayerId,
    /// How each sort is written.
    pub forms: Vec<(String, Sort)>,
}

impl<'r> Reader<'r> {
    pub fn new(rules: &'r Rules, layer: LayerId) -> Self {
        let sorts = rules.sorts().filter(|&sort| rules.layer_of(sort) == layer);
        Self { rules, layer, forms: sorts.map(|sort| (letter(rules, sort), sort)).collect() }
    }

    /// A diagram has no brackets round a third player's piece, and may have figures.
    pub fn for_diagram(rules: &'r Rules, layer: LayerId) -> Self {
        let mut reader = Self::new(rules, layer);
        for (form, sort) in std::mem::take(&mut reader.forms) {
            let figure = rules.kinds[rules.kind_of(sort)].figures.chars().nth(rules.owner_of(sort).index());
            let forms = [form.replace(['(', ')'], "")].into_iter().chain(figure.map(String::from));
            reader.forms.extend(forms.map(|form| (form, sort)));
        }
        reader
    }

    fn sort<'t>(&self, text: &'t str) -> Option<(Sort, &'t str)> {
        let fitting = self.forms.iter().filter_map(|(form, sort)| Some((*sort, text.strip_prefix(form)?)));
        fitting.min_by_key(|(_, rest)| rest.len())
    }

    fn tag(&self, text: &str) -> Option<TagId> {
        let is_signed =
            |tag: &Tag| tag.layer == self.layer && tag.suffix.is_some_and(|sign| text.starts_with(sign));
        self.rules.tags.position(is_signed)
    }

    fn single<'t>(&self, text: &'t str) -> Option<(Piece, &'t str)> {
        let plus = self.tag(text).filter(|_| text.starts_with(PLUS));
        let (sort, mut rest) = self.sort(&text[usize::from(plus.is_some())..])?;
        let mut piece = Piece::new(sort);
        plus.into_iter().for_each(|tag| piece.set(tag, true));
        while let Some(tag) = self.tag(rest).filter(|_| !rest.starts_with(PLUS)) {
            piece.set(tag, true);
            rest = &rest[1..];
        }
        Some((piece, rest))
    }

    /// The piece or tower with which the text begins, if it begins with one, and what follows. Errors point at `place`.
    pub fn piece<'t>(&self, text: &'t str, place: &Span) -> Result<Option<(Piece, &'t str)>, Problem> {
        let Some(inside) = text.strip_prefix('{') else { return Ok(self.single(text)) };
        let name = &self.rules.layers[self.layer];
        let Some(most) = self.rules.tower_height(self.layer) else {
            let help = "write one piece for the square, without braces";
            return bad(place, format!("the layer `{name}` has no towers"), help);
        };
        let unreadable = || {
            let known: Vec<_> = self.forms.iter().map(|(form, _)| form.as_str()).collect();
            let help = format!("write some of {} between `{{` and `}}`, the top one first", known.join(" "));
            bad(place, format!("this is no tower of the layer `{name}`"), help)
        };
        let Some((top, mut rest)) = self.single(inside) else { return unreadable() };
        let mut below = Vec::new();
        while let Some((sort, after)) = self.sort(rest) {
            below.push(sort);
            rest = after;
        }
        match rest.strip_prefix('}') {
            None => unreadable(),
            Some(_) if below.len() >= most => {
                let message = Limit::new(most, "pieces").passed("this tower has", below.len() + 1);
                bad(place, message, "take some out")
            }
            Some(rest) => Ok(Some((top.over(below), rest))),
        }
    }
}
