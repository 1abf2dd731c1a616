//! Why a move is refused, and what the computer would play.

use serde_json::json;
use std::time::Duration;

use super::line::{acting, label};
use super::secrets::Sight;
use super::{Answer, PageEngine, Request, offer::is_offered};
use crate::engine::Action;
use crate::problem::{Error, Problem};
use crate::variant::Game;
use crate::{harness::Settings, notation, words::Words};

const MOST_EFFORT: u32 = 20_000;
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

/// `None` unless the text fits just one legal move.
fn legal_move(game: &Game, text: &str) -> Option<Action> {
    game.clone().play_one(&game.one_move(text).ok()?).ok()
}

/// What is said of a hand that is face down would be said of a guess at it.
fn refuse_to_guess(game: &Game, sight: Sight, text: &str) -> Result<(), Error> {
    let (variant, rules) = (&game.variant, game.variant.model());
    let board = notation::board_of(rules, text).0.unwrap_or_default();
    let (seat, lower) = (acting(variant, &game.setup, board)?, text.to_lowercase());
    let mut names = lower.split(|sign: char| !sign.is_alphanumeric() && !"_-".contains(sign));
    if sight.sees_hand_of(seat) || !names.any(|name| rules.card_named(&name.replace('-', "_")).is_some()) {
        return Ok(());
    }
    let message = format!("{}'s cards are face down", Words::new(rules, board).mover(seat.1));
    Err(Problem::usage(message, "ask about a card once its hand is shown").into())
}

impl PageEngine {
    pub(super) fn why(&self, request: &Request) -> Answer {
        let variant = &self.variants.variant(request)?;
        let (game, sight, rules) =
            (self.game(variant, request)?, Sight::of(variant, request)?, variant.model());
        let guess = sight.guess(&game)?;
        let text = request
            .attempt
            .as_ref()
            .map(|attempt| attempt.text(&guess))
            .transpose()?
            .or(request.text.clone());
        text.iter().try_for_each(|text| refuse_to_guess(&game, sight, text))?;
        let mut why = guess.why(text.as_deref()).map_err(|error| match &text {
            // The legal moves that it lists would be those of the guess.
            Some(text) if !sight.is_open && !error.is_fault() => Problem::usage(
                format!("`{text}` is not one move that can be made"),
                "write it as the list of moves does",
            )
            .into(),
            _ => error,
        })?;
        let (mut canonical, mut waits_for) = (None, None);
        if let Some(action) = text.as_ref().and_then(|text| legal_move(&game, text)) {
            let seat = acting(variant, &game.setup, action.board)?;
            canonical = is_offered(rules, sight, &request.computer, seat, &action)
                .then(|| notation::move_text(rules, &action));
            if !sight.is_open
                && !variant
                    .checked(variant.plain_evaluator().spectacle(&game.setup, &action))?
                    .rolls
                    .is_empty()
            {
                (why.cause, why.facts) = ("What comes of it is up to chance.".to_owned(), Vec::new());
            }
        }
        if why.legal == Some(true)
            && let Some(text) = &text
        {
            let (board, player) =
                acting(variant, &game.setup, notation::board_of(rules, text).0.unwrap_or_default())?;
            waits_for = Some(rules.seat_name(board, player)).filter(|name| request.computer.contains(name));
        }
        why.steps.retain(|_| sight.is_open);
        let facts = why.further_facts();
        Ok(
            json!({ "move": text, "canonical": canonical, "waits_for": waits_for, "rule": why.rule, "facts": facts, "explanation": why }),
        )
    }

    /// Takes seconds, and far longer on a phone, so no move waits for it.
    pub(super) fn study(&self, request: &Request) -> Answer {
        self.variants.with_computer(request)?.1.with_effort(request.effort).study()?;
        Ok(json!({}))
    }

    /// A move for one of the `computer`'s players, be it to play or as a hint.
    pub(super) fn computer(&self, request: &Request) -> Answer {
        let (variant, computer) = self.variants.with_computer(request)?;
        let (game, sight, rules) =
            (self.game(&variant, request)?, Sight::of(&variant, request)?, variant.model());
        let settings = Settings { seed: request.seed, time: Some(LONGEST_THOUGHT), ..Settings::default() };
        let computer = computer.with_effort(request.effort.min(MOST_EFFORT));
        let briefed = computer.briefed();
        let Some(text) = briefed.as_ref().unwrap_or(&computer).choose(&game, &request.computer, &settings)?
        else {
            return Ok(json!({ "move": null }));
        };
        let mut after = game.clone();
        let action = after.play_one(&game.one_move(&text)?)?;
        let is_own = sight.sees_hand_of(acting(&variant, &game.setup, action.board)?);
        let is_secret = !is_own && sight.is_secret(&game.setup, &action, &after.setup)?;
        let label = label(rules, &action, &text, is_secret);
        let held = sight.held_move(text, is_secret, request.moves.len() + 1);
        Ok(json!({ "label": label, "move": held, "needs_study": briefed.is_some() }))
    }
}
