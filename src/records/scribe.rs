//! Follows a game, and numbers and writes each move as a record has it.

use index_vec::{IndexVec, index_vec};

use crate::problem::{Error, Span};
use crate::rules::{BoardId, Rules};
use crate::variant::{Dialect, Game};
use crate::{engine::Action, notation};

#[derive(Clone)]
pub(crate) struct Scribe {
    pub game: Game,
    /// For each board, the number of its last round, or of the next if it has had no move.
    rounds: IndexVec<BoardId, (i32, bool)>,
    begins_turn: IndexVec<BoardId, bool>,
}

#[derive(Clone)]
pub(crate) struct Written {
    pub action: Action,
    pub text: String,
    /// Such as `7.`, `7...` or `7b.`.
    pub number: String,
    /// Otherwise its number is given only after a break.
    pub is_numbered: bool,
}

impl Written {
    /// Its blank is one at which no line is broken.
    pub fn word(&self, follows_break: bool) -> String {
        match !self.number.is_empty() && (self.is_numbered || follows_break) {
            true => format!("{}\u{a0}{}", self.number, self.text),
            false => self.text.clone(),
        }
    }
}

pub fn has_lettered_boards(rules: &Rules) -> bool {
    let is_letter = |name: &String| matches!(name.as_bytes(), [b'A'..=b'Z']);
    rules.boards.len() > 1 && rules.boards.iter().all(is_letter)
}

impl Scribe {
    pub fn new(game: Game) -> Self {
        let rounds: IndexVec<BoardId, _> =
            game.setup.boards().map(|board| (board.move_number, false)).collect();
        Self { begins_turn: index_vec![true; rounds.len()], rounds, game }
    }

    /// Plays a move and numbers it, but leaves its text empty, which is far quicker.
    pub fn play(&mut self, text: &Span) -> Result<Written, Error> {
        let movers: IndexVec<BoardId, _> = self.game.setup.boards().map(|board| board.actor).collect();
        let (action, rules) = (self.game.play_one(text)?, self.game.variant.model());
        let turn = if rules.shares_turn { BoardId::FIRST } else { action.board };
        let is_first = movers[turn] == rules.first;
        let is_opening = std::mem::replace(&mut self.begins_turn[turn], self.game.begins_turn) && is_first;
        let (round, has_begun) = &mut self.rounds[turn];
        *round = round.saturating_add((std::mem::replace(has_begun, true) && is_opening).into());
        let number = match &rules.boards[action.board] {
            board if has_lettered_boards(rules) => {
                format!("{round}{}.", if is_first { board.clone() } else { board.to_lowercase() })
            }
            _ if rules.boards.len() > 1 => String::new(),
            _ => format!("{round}{}", if is_opening { "." } else { "..." }),
        };
        Ok(Written {
            action,
            text: String::new(),
            number,
            is_numbered: is_opening || has_lettered_boards(rules),
        })
    }

    pub fn write(&mut self, text: &Span) -> Result<Written, Error> {
        let before = Game::new(&self.game.variant, self.game.setup.clone());
        let played = self.play(text)?;
        let (action, variant, rules) = (&played.action, &before.variant, before.variant.model());
        let dialect = Dialect::usual(rules);
        let written = before.written(action, &before.actions()?, dialect)?;
        let mover = (action.board, before.setup.seen_from(action.board).actor);
        let is_check = dialect == Dialect::San
            && notation::written_ends(rules, action).2.is_empty()
            && variant
                .checked(variant.players_in_check(&self.game.setup))?
                .iter()
                .any(|&seat| seat.0 == mover.0 && seat != mover);
        let is_won =
            || Ok::<_, Error>(self.game.outcome()?.is_some_and(|it| it.is_final && !it.result.contains('/')));
        let sign = if !is_check {
            ""
        } else if is_won()? {
            "#"
        } else if rules.notation.signs.iter().any(|sign| sign.starts_with('+')) {
            ""
        } else {
            "+"
        };
        let written =
            if has_lettered_boards(rules) { notation::board_of(rules, &written).1 } else { &written };
        Ok(Written { text: format!("{written}{sign}"), ..played })
    }
}
