//! The game that a request brings, played through.

use serde_json::{Value, json};
use std::sync::{Arc, Mutex, PoisonError};

use super::secrets::{Seat, Sight};
use super::{PageEngine, Request};
use crate::engine::{Action, Pick, Setup};
use crate::limit::Limit;
use crate::problem::{Code, Error, Problem};
use crate::records::{Scribe, Written};
use crate::rules::{BoardId, Rules};
use crate::variant::{Game, Variant};
use crate::{notation, words::Words};

const MOST_MOVES: usize = 10_000;
/// Enough for two turns with cards.
const MOST_RECENT: usize = 16;

#[derive(Clone)]
pub struct Line {
    position: Option<String>,
    pub played: Vec<String>,
    scribe: Scribe,
    /// The latest is last.
    pub recent: Vec<Arc<Step>>,
}

pub struct Step {
    pub before: Setup,
    pub written: Written,
    pub after: Setup,
    pub seat: Seat,
    pub ends_turn: bool,
}

/// The next request is mostly for the same game, one move on.
#[derive(Default)]
pub struct LastGame(Mutex<Option<Line>>);

pub fn within_length(moves: usize) -> Result<(), Problem> {
    let message = || Limit::new(MOST_MOVES, "moves").passed("this game has", moves);
    let help = "check longer ones with `overrule replay`";
    if moves <= MOST_MOVES { Ok(()) } else { Err(Problem::new(Code::Limit, message(), help)) }
}

/// Who picks the actions on a board.
pub fn acting(variant: &Variant, setup: &Setup, board: BoardId) -> Result<Seat, Error> {
    let board = if variant.model().shares_turn { BoardId::FIRST } else { board };
    Ok((board, variant.checked(variant.acting(&setup.seen_from(board)))?))
}

impl Line {
    pub fn game(&self) -> &Game {
        &self.scribe.game
    }

    fn play(&mut self, text: &str, is_recent: bool) -> Result<(), Error> {
        let span = self.game().one_move(text)?;
        if is_recent {
            let before = self.game().setup.clone();
            let (written, game) = (self.scribe.write(&span)?, self.game());
            let (seat, ends_turn) = (acting(&game.variant, &before, written.action.board)?, game.begins_turn);
            self.recent.push(Arc::new(Step { before, written, after: game.setup.clone(), seat, ends_turn }));
            self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
        } else {
            self.scribe.play(&span)?;
            self.recent.clear();
        }
        self.played.push(text.to_owned());
        Ok(())
    }
}

impl PageEngine {
    /// As far as the moves are legal, and why the next is not. Rules may have changed since they were played.
    pub(super) fn line(&self, variant: &Variant, request: &Request) -> Result<(Line, Option<Error>), Error> {
        within_length(request.moves.len())?;
        let last = || self.last_game.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_earlier = |line: &Line| {
            Arc::ptr_eq(line.game().variant.model(), variant.model())
                && line.position == request.position
                && request.moves.starts_with(&line.played)
        };
        let known = last().clone().filter(is_earlier);
        let mut line = match known {
            Some(line) => line,
            None => Line {
                position: request.position.clone(),
                played: Vec::new(),
                scribe: Scribe::new(variant.position_or_start(request.position.as_deref())?),
                recent: Vec::new(),
            },
        };
        let mut moves = request.moves.iter().enumerate().skip(line.played.len());
        let refusal =
            moves.try_for_each(|(index, text)| line.play(text, index + MOST_RECENT >= request.moves.len()));
        *last() = Some(line.clone());
        Ok((line, refusal.err()))
    }

    pub(super) fn game(&self, variant: &Variant, request: &Request) -> Result<Game, Error> {
        match self.line(variant, request)? {
            (line, None) => Ok(line.scribe.game),
            (line, Some(refusal)) => Err(told(refusal, &line, Sight::of(variant, request)?)),
        }
    }
}

/// A refusal lists the legal moves, and so the cards in a hand.
pub fn told(refusal: Error, line: &Line, sight: Sight) -> Error {
    let message = format!("move {} is not legal", line.played.len() + 1);
    if sight.is_open || refusal.is_fault() { refusal } else { Problem::usage(message, "play another").into() }
}

/// A move as players call it: a piece's as it is written, and a card by its title.
pub fn label(rules: &Rules, action: &Action, written: &str, is_secret: bool) -> String {
    let (family, words) = (&rules.families[action.family], Words::new(rules, action.board));
    let has_card = action.choices.iter().any(|choice| matches!(choice.pick, Pick::Card(_)));
    let name = match family.kind {
        Some(_) if has_card => {
            notation::move_text(rules, &Action { choices: Default::default(), ..action.clone() })
        }
        None if has_card || !notation::written_ends(rules, action).2.is_empty() => {
            words.action_name(&family.name)
        }
        _ => return crate::text::spaced(written),
    };
    let pick = |pick: Pick| match pick {
        Pick::Card(_) if is_secret => "a card".to_owned(),
        Pick::Kind(kind) => words.kind(kind),
        _ => pick.square().map_or_else(|| words.pick(pick), |square| words.square(square)),
    };
    action.choices.iter().fold(name, |all, choice| format!("{all} {}", pick(choice.pick)))
}

/// A move as the page's list has it, at so many plies into the game.
pub fn entry(
    sight: Sight,
    rules: &Rules,
    (before, after): (&Setup, &Setup),
    written: &Written,
    ply: usize,
) -> Result<Value, Error> {
    let action = &written.action;
    let is_secret = sight.is_secret(before, action, after)?;
    Ok(json!({
        "text": sight.held_move(notation::move_text(rules, action), is_secret, ply),
        "label": label(rules, action, &written.text, is_secret),
        "number": written.number,
        "is_numbered": written.is_numbered,
        "is_pass": is_pass(rules, action),
        "turn": if rules.shares_turn { BoardId::FIRST } else { action.board },
    }))
}

/// Whether it is done on the side, and is neither a piece's move nor a card's play.
pub fn is_side_step(rules: &Rules, action: &Action) -> bool {
    let family = &rules.families[action.family];
    family.is_aside && family.kind.is_none() && family.card.is_none()
}

/// Whether it only lets a chance to play go by.
pub fn is_pass(rules: &Rules, action: &Action) -> bool {
    is_side_step(rules, action) && action.choices.is_empty()
}
