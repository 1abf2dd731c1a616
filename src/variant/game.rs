//! A position, and the positions that led to it.

use super::{Variant, status::Outcome};
use crate::diagram;
use crate::engine::{Action, Setup, Successor};
use crate::notation::{self, Meaning};
use crate::problem::{Error, Span};

/// A valid position of a variant, with the positions that led to it.
#[derive(Clone)]
pub struct Game {
    pub(crate) variant: Variant,
    pub(crate) setup: Setup,
    /// The earlier positions at which a turn began.
    pub(crate) earlier: Vec<Setup>,
    pub(crate) begins_turn: bool,
}

impl Game {
    pub(crate) fn new(variant: &Variant, setup: Setup) -> Self {
        Self { variant: variant.clone(), setup, earlier: Vec::new(), begins_turn: true }
    }

    /// The position as text, which [`Variant::position`] reads back.
    pub fn position(&self) -> String {
        notation::position_text(self.variant.model(), &self.setup)
    }

    /// The board as lines of text, with a legend.
    pub fn diagram(&self) -> String {
        diagram::diagram(self.variant.model(), &self.setup)
    }

    /// The board as an SVG file.
    pub fn svg(&self) -> String {
        diagram::Picture::of(&self.setup).svg(self.variant.model(), true)
    }

    /// The name of the player who acts next. Where each of several boards has a turn, there is one for each: `A:white`.
    pub fn to_move(&self) -> Vec<String> {
        // A rule that faults here is reported when the moves are asked for.
        let acting = |view: &Setup| self.variant.acting(view).unwrap_or(view.actor);
        let views = self.setup.views().take(self.variant.model().turn_count());
        views.map(|(board, view)| self.variant.model().seat_name(board, acting(&view))).collect()
    }

    /// The legal moves, in canonical text, sorted. A won or lost position has none.
    pub fn moves(&self) -> Result<Vec<String>, Error> {
        Ok(self.texts(&self.actions()?))
    }

    /// The name of every player who is in check, also after the game has ended.
    pub fn in_check(&self) -> Result<Vec<String>, Error> {
        let players = self.variant.checked(self.variant.players_in_check(&self.setup))?;
        Ok(players.into_iter().map(|(board, player)| self.variant.model().seat_name(board, player)).collect())
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Result<Option<Outcome>, Error> {
        match self.variant.checked(self.variant.outcome(&self.setup, self.past()?))? {
            None => Ok(self.long_draw()?.map(|(outcome, _)| outcome)),
            outcome => Ok(outcome),
        }
    }

    /// The outcome's result, or `*` while the game goes on.
    pub fn result(&self) -> Result<String, Error> {
        Ok(self.outcome()?.map_or_else(|| "*".to_owned(), |outcome| outcome.result))
    }

    /// Plays moves as people type them, with blanks between; move numbers are skipped.
    /// If one is refused, none is played.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.play_and_list(moves).map(drop)
    }

    /// Also gives the canonical text of each move.
    pub(crate) fn play_and_list(&mut self, moves: &str) -> Result<Vec<String>, Error> {
        let mut game = self.clone();
        let play = |text| Ok(notation::move_text(self.variant.model(), &game.play_one(text)?));
        let played = notation::split_moves(self.variant.model(), moves)
            .iter()
            .map(play)
            .collect::<Result<_, Error>>()?;
        *self = game;
        Ok(played)
    }

    pub(crate) fn play_one(&mut self, text: &Span) -> Result<Action, Error> {
        if let Some(action) = self.play_if_obvious(text.text())? {
            return Ok(action);
        }
        let action = self.legal_action(text)?;
        self.make(&action).map(|()| action)
    }

    /// Plays a move only if it is quick to tell which legal one is meant.
    pub(crate) fn play_if_obvious(&mut self, text: &str) -> Result<Option<Action>, Error> {
        let rules = self.variant.model();
        if rules.hindsight.ends_game || !rules.hindsight.bans.is_empty() {
            return Ok(None);
        }
        let made = Meaning::of(rules, text).obvious_move(rules, self.variant.evaluator(), &self.setup);
        let Some(made) = self.variant.checked(made)? else { return Ok(None) };
        self.go_to(made.successor);
        Ok(Some(made.action))
    }

    /// `action` must be legal.
    pub(crate) fn make(&mut self, action: &Action) -> Result<(), Error> {
        self.go_to(self.variant.checked(self.variant.evaluator().play(&self.setup, action))?);
        Ok(())
    }

    fn go_to(&mut self, successor: Successor) {
        let before = std::mem::replace(&mut self.setup, successor.setup);
        self.earlier.extend(self.begins_turn.then_some(before));
        self.begins_turn = successor.ends_turn;
    }

    /// The same game under other rules, as far as they have its positions.
    pub(crate) fn under(&self, other: &Variant) -> Option<Self> {
        let earlier = self.earlier.iter().filter_map(|setup| other.adopt(setup, &self.variant)).collect();
        Some(Self {
            variant: other.clone(),
            setup: other.adopt(&self.setup, &self.variant)?,
            earlier,
            begins_turn: self.begins_turn,
        })
    }

    pub(crate) fn texts(&self, actions: &[Action]) -> Vec<String> {
        let mut texts: Vec<_> =
            actions.iter().map(|action| notation::move_text(self.variant.model(), action)).collect();
        texts.sort();
        texts
    }
}

/// The variant and the position, which is what a failed property test should show.
impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Game").field(&self.variant.name()).field(&self.position()).finish()
    }
}
