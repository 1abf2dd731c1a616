//! Moves in the notation that players know: SAN for chessmen, and squares by number for draughts.
//! Text is used only if it reads back as just that move; the canonical text always does.

use super::game::Game;
use crate::engine::{Action, Pick};
use crate::notation::{self, Meaning};
use crate::problem::{Error, Source, Span};
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Canonical,
    San,
    Numbered,
}

impl Dialect {
    /// That of a game's records.
    pub fn usual(rules: &Rules) -> Self {
        if rules.notation.numbering.is_some() && rules.layers.len() == 1 { Self::Numbered } else { Self::San }
    }

    pub fn of(rules: &Rules, typed: &str) -> Self {
        let meaning = Meaning::of(rules, typed);
        let has_letter = notation::names_its_piece(rules, typed);
        match meaning.pattern {
            Some(pattern) if pattern.is_numbered => Self::Numbered,
            Some(pattern) if !pattern.is_drop && (has_letter || pattern.origin(rules).is_none()) => Self::San,
            None if meaning.reading.is_some()
                || typed.starts_with(char::is_uppercase) && rules.boards.len() == 1 =>
            {
                Self::San
            }
            // A number that is off the board is still a number.
            None if rules.notation.numbering.is_some() && typed.starts_with(|c: char| c.is_ascii_digit()) => {
                Self::Numbered
            }
            _ => Self::Canonical,
        }
    }
}

/// Gives each word of the text to `replacement`. A position in FEN is one word.
fn with_words_replaced(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_gap = |sign: char| !sign.is_alphanumeric() && !"_/@".contains(sign);
    let replaced = |part: &str| {
        let word = part.strip_suffix(is_gap).unwrap_or(part);
        replacement(word).unwrap_or_else(|| word.to_owned()) + &part[word.len()..]
    };
    text.split_inclusive(is_gap).map(replaced).collect()
}

impl Game {
    /// Without a sign for check. `action` need not be among the `legal` ones.
    pub(crate) fn written(
        &self,
        action: &Action,
        legal: &[Action],
        dialect: Dialect,
    ) -> Result<String, Error> {
        let rules = self.variant.model();
        let family = &rules.families[action.family];
        let is_short = |pick| match pick {
            Pick::Kind(_) | Pick::Answer(_) => true,
            Pick::Square(_) => rules.style(family).has_comma,
            _ => false,
        };
        let is_by_squares = family.kind.is_some()
            && !family.is_drop
            && action.choices.iter().all(|choice| is_short(choice.pick));
        let is_unnamed = family.kind.is_none() && notation::written_ends(rules, action).2.is_empty();
        let forms = match dialect {
            Dialect::San if is_by_squares => self.san_forms(action)?,
            Dialect::San if is_unnamed => self.other_names(action).collect(),
            Dialect::Numbered if is_by_squares => self.numbered_form(action, &[])?.into_iter().collect(),
            _ => Vec::new(),
        };
        let is_rival = |other: &&Action| *other != action && other.destination == action.destination;
        let rivals: Vec<_> = legal.iter().filter(is_rival).chain([action]).cloned().collect();
        for form in forms.iter().map(|form| rules.on_board(action.board, form)) {
            let among = if Meaning::of(rules, &form).reading.is_some() { legal } else { &[] };
            if self.fitting(&rivals, &form)? == [action.clone()]
                && self.fitting(among, &form)?.iter().all(|it| it == action)
            {
                return Ok(form);
            }
        }
        let long = (dialect == Dialect::Numbered && is_by_squares).then(|| self.long_capture(action));
        Ok(long.transpose()?.flatten().unwrap_or_else(|| notation::move_text(rules, action)))
    }

    fn captures(&self, action: &Action) -> Result<bool, Error> {
        self.variant.checked(self.variant.plain_evaluator().captures(&self.setup, action))
    }

    fn chosen_letters(&self, action: &Action) -> String {
        let rules = self.variant.model();
        notation::choices_text(rules, action, &action.choices, &|letter| format!("={letter}"), Some(","))
    }

    /// The first text of each `read`, with the square that a move chooses.
    fn other_names(&self, action: &Action) -> impl Iterator<Item = String> {
        let rules = self.variant.model();
        let last = action.choices.last().map(|choice| choice.pick);
        let chosen = match last.filter(|_| rules.style(&rules.families[action.family]).has_comma) {
            Some(Pick::Square(square)) => format!(",{}", rules.board.name(square)),
            _ => String::new(),
        };
        rules
            .notation
            .readings
            .iter()
            .filter_map(move |reading| Some(reading.it.0.first()?.clone() + &chosen))
    }

    /// Shortest first. Pieces whose moves have a sign between their squares are not written in SAN.
    fn san_forms(&self, action: &Action) -> Result<Vec<String>, Error> {
        let rules = self.variant.model();
        let kind =
            rules.families[action.family].kind.filter(|&kind| notation::separator(rules, kind) == Some(""));
        let Some(kind) = kind.map(|kind| &rules.kinds[kind]).filter(|_| action.route.is_empty()) else {
            return Ok(Vec::new());
        };
        let (origin, captures) = (rules.board.name(action.origin), self.captures(action)?);
        let place = rules.board.place(action.origin);
        let (file, rank) = (rules.board.file_label(place.0), rules.board.rank_label(place.1));
        let tags = self
            .setup
            .board(action.board)
            .at(kind.layer, action.origin)
            .map_or(&[][..], |piece| piece.tags());
        let plus = if tags.iter().any(|&tag| rules.tags[tag].suffix == Some('+')) { "+" } else { "" };
        let starts: Vec<_> = match (kind.unlettered && plus.is_empty(), captures) {
            (true, true) => vec![file.to_owned()],
            (true, false) => vec![String::new(), file.to_owned()],
            (false, _) => {
                ["", file, rank, &origin].map(|start| format!("{plus}{}{start}", kind.symbol())).into()
            }
        };
        let (sign, destination) = (if captures { "x" } else { "" }, rules.board.name(action.destination));
        let by_squares =
            starts.iter().map(|start| format!("{start}{sign}{destination}{}", self.chosen_letters(action)));
        Ok(self.other_names(action).chain(by_squares).collect())
    }

    /// `None` if one of its squares has no number.
    fn numbered_form(&self, action: &Action, way: &[crate::board::Square]) -> Result<Option<String>, Error> {
        let squares = [&[action.origin], way, &[action.destination]].concat();
        let number = |square| Some(notation::square_number(self.variant.model(), square)?.to_string());
        let sign = if self.captures(action)? { "x" } else { "-" };
        let numbers = squares.into_iter().map(number).collect::<Option<Vec<_>>>();
        Ok(numbers.map(|numbers| numbers.join(sign) + &self.chosen_letters(action)))
    }

    /// With every landing. Where a piece may land on any of several squares, PDN asks for the first.
    fn long_capture(&self, action: &Action) -> Result<Option<String>, Error> {
        let (variant, board) = (&self.variant, &self.variant.model().board);
        let mut routes = variant.checked(variant.plain_evaluator().conceivable(&self.setup))?;
        let merges = variant.model().families[action.family].merges_routes;
        routes.retain(|other| other == action || merges && other.has_ends_of(action));
        let legs = |route: &&Action| {
            let spots: Vec<_> =
                [&route.origin].into_iter().chain(&route.route).map(|&it| board.coordinates(it)).collect();
            spots
                .windows(2)
                .map(|leg| leg[0].0.abs_diff(leg[1].0) + leg[0].1.abs_diff(leg[1].1))
                .collect::<Vec<_>>()
        };
        for route in routes.iter().min_by_key(legs).into_iter().chain([action]) {
            let way = route.route.strip_suffix(&[route.destination]).unwrap_or(&route.route);
            let Some(form) = self.numbered_form(action, way)? else { continue };
            let form = self.variant.model().on_board(action.board, &form);
            let (allowed, refused) = self.readings(&Span::whole(&Source::new("moves", &form)))?;
            if allowed == [action.clone()] || allowed.is_empty() && refused.contains(action) {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    pub(crate) fn position_in(&self, dialect: Dialect) -> String {
        let numbered = (dialect == Dialect::Numbered)
            .then(|| notation::numbered_text(self.variant.model(), &self.setup));
        numbered.flatten().unwrap_or_else(|| self.position())
    }

    /// Puts the squares and this position's moves that the texts speak of into a dialect.
    pub(crate) fn retell<'a>(
        &self,
        texts: impl Iterator<Item = &'a mut String>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        match dialect {
            Dialect::Canonical => {}
            Dialect::Numbered => {
                let number =
                    |name: &str| Some(notation::square_number(rules, rules.board.named(name)?)?.to_string());
                let numbers =
                    |word: &str| Some(word.split('x').map(number).collect::<Option<Vec<_>>>()?.join("x"));
                texts.for_each(|text| *text = with_words_replaced(text, numbers));
            }
            Dialect::San => {
                let (legal, all) =
                    (self.actions()?, variant.checked(variant.plain_evaluator().conceivable(&self.setup))?);
                let bare = |text: String| notation::board_of(rules, &text).1.to_owned();
                let by_text: std::collections::HashMap<_, _> =
                    all.iter().map(|action| (bare(notation::move_text(rules, action)), action)).collect();
                let short = |word: &str| self.written(by_text.get(word)?, &legal, dialect).ok().map(bare);
                texts.for_each(|text| *text = with_words_replaced(text, short));
            }
        }
        Ok(())
    }
}
