//! Moves as they are made with the pointer.

use serde::Deserialize;
use serde_json::json;

use super::Answer;
use super::secrets::{Seat, Sight};
use crate::board::{Bits, Square};
use crate::engine::{Action, Pick};
use crate::problem::{Error, Problem};
use crate::rules::{BoardId, Rules, Sort};
use crate::variant::Game;
use crate::{notation, words::Words};

/// A move that was made on the board, and may be none that any piece has.
#[derive(Clone, Deserialize)]
pub struct Attempt {
    board: BoardId,
    sort: Sort,
    /// `None` from the pocket.
    origin: Option<String>,
    destination: String,
}

/// Whether the people at the page may be told of a legal action, and make it.
pub fn is_offered(rules: &Rules, sight: Sight, computer: &[String], seat: Seat, action: &Action) -> bool {
    let needs_card = rules.card_played(action.family).is_some()
        || action.choices.iter().any(|choice| matches!(choice.pick, Pick::Card(_)));
    !computer.contains(&rules.seat_name(seat.0, seat.1)) && (!needs_card || sight.sees_hand_of(seat))
}

/// How a move is made with the pointer.
#[derive(Default)]
struct Gesture<'a> {
    /// What is taken up, from the board or else from the pocket.
    sort: Option<Sort>,
    origin: Option<Square>,
    destination: Option<Square>,
    /// The button that begins it.
    action: Option<&'a str>,
    /// How many of its choices are settled by that.
    settled: usize,
}

impl<'a> Gesture<'a> {
    /// An action that is written as bare squares is made on them, as a move is.
    fn of(game: &'a Game, action: &Action) -> Self {
        let (rules, setup) = (game.variant.model(), game.setup.board(action.board));
        let family = &rules.families[action.family];
        if let Some(kind) = family.kind {
            let (sort, origin) =
                (Some(rules.sort(kind, setup.actor)), (!family.is_drop).then_some(action.origin));
            return Self { sort, origin, destination: Some(action.destination), ..Self::default() };
        }
        let named = Self { action: Some(&family.name), ..Self::default() };
        let squares: Vec<_> = action.choices.iter().map_while(|choice| choice.pick.square()).collect();
        let sort = match action.choices.first().map(|choice| choice.pick) {
            Some(Pick::Piece(_, sort)) => Some(sort),
            Some(Pick::Square(square)) => setup.pieces().find(|it| it.1 == square).map(|it| it.2.sort()),
            _ => None,
        };
        match squares[..] {
            _ if notation::written_ends(rules, action).2 == family.name => named,
            [from, to, ..] if sort.is_some() && from != to => {
                Self { sort, origin: Some(from), destination: Some(to), action: None, settled: 2 }
            }
            [square, ..] => Self { destination: Some(square), settled: 1, ..Self::default() },
            [] => named,
        }
    }
}

/// A legal move, with all that the page needs to offer it.
pub fn offer(game: &Game, action: &Action) -> Answer {
    let (variant, rules) = (&game.variant, game.variant.model());
    let (family, name) = (&rules.families[action.family], |square| rules.board.name(square));
    let gesture = Gesture::of(game, action);
    let pick = |pick| match pick {
        Pick::Kind(kind) => {
            json!({ "label": rules.kind_name(kind), "sort": rules.sort(kind, game.setup.board(action.board).actor) })
        }
        Pick::Square(square) => json!({ "label": name(square), "square": name(square) }),
        Pick::Piece(square, sort) => {
            json!({ "label": rules.piece_name(sort, square), "square": name(square) })
        }
        Pick::Card(card) => {
            let card = &rules.cards[usize::from(card)];
            json!({ "label": crate::text::spaced(&card.title), "card": card.name })
        }
        Pick::Answer(answer) => {
            json!({ "label": crate::text::spaced(&rules.answers[answer as usize].name), "is_answer": true })
        }
        Pick::Number(number) => json!({ "label": number.to_string() }),
    };
    let seen = family.kind.map(|_| variant.checked(variant.plain_evaluator().spectacle(&game.setup, action)));
    // What a die is yet to decide is not shown, and what goes to a square that is yet to be chosen is not carried there.
    let events =
        seen.transpose()?.into_iter().filter(|seen| seen.rolls.is_empty()).flat_map(|seen| seen.events);
    let is_chosen = |square| action.choices.iter().any(|choice| choice.pick == Pick::Square(square));
    let along =
        events.filter(|it| it.cause.is_some() && it.origin != it.destination && !is_chosen(it.destination));
    let text = notation::move_text(rules, action);
    Ok(json!({
        "label": super::line::label(rules, action, &text, false),
        "text": text,
        "board": action.board,
        "sort": gesture.sort,
        "origin": gesture.origin.map(name),
        "destination": gesture.destination.map(name),
        "route": action.route.iter().map(|&square| name(square)).collect::<Vec<_>>(),
        "captured": action.captured.squares().map(name).collect::<Vec<_>>(),
        "along": along.map(|it| json!({ "sort": it.sort, "square": name(it.destination) })).collect::<Vec<_>>(),
        "action": gesture.action,
        "is_pass": super::line::is_pass(rules, action),
        "picks": action.choices[gesture.settled..].iter().map(|choice| pick(choice.pick)).collect::<Vec<_>>(),
    }))
}

impl Attempt {
    pub fn text(&self, game: &Game) -> Result<String, Error> {
        let (variant, rules) = (&game.variant, game.variant.model());
        let is_known = self.sort < rules.sort_count() && self.board < rules.boards.len();
        let kind = is_known
            .then(|| rules.kind_of(self.sort))
            .ok_or_else(|| Problem::usage("there is no such piece or board", "reload the page"))?;
        let (words, mover) = (Words::new(rules, self.board), game.setup.board(self.board).actor);
        if self.origin.is_none() && !rules.may_move(mover, self.sort) {
            let message = format!(
                "that {} is in {}'s pocket",
                words.kind(kind),
                words.player(rules.owner_of(self.sort))
            );
            return Err(Problem::usage(message, format!("{} is to move", words.mover(mover))).into());
        }
        let is_meant = |action: &Action| {
            let family = &rules.families[action.family];
            (action.board, family.kind, rules.board.name(action.destination))
                == (self.board, Some(kind), self.destination.clone())
                && self.origin == (!family.is_drop).then(|| rules.board.name(action.origin))
        };
        let known =
            variant.checked(variant.plain_evaluator().conceivable(&game.setup))?.into_iter().find(is_meant);
        let (letter, destination) = (rules.kinds[kind].symbol(), &self.destination);
        let written = self
            .origin
            .as_ref()
            .map_or(format!("{letter}@{destination}"), |origin| format!("{letter}{origin}-{destination}"));
        Ok(known.map_or_else(
            || rules.on_board(self.board, &written),
            |action| notation::move_text(rules, &action),
        ))
    }
}
