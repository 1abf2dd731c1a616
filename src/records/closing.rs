//! The words with which a record may end in place of a score, such as `Black resigns`.

use super::record::Word;
use crate::notation;
use crate::rules::{BoardId, PlayerId, Rules, Verdict};
use crate::variant::{Game, scores};

const LOSING: [&str; 7] = ["resigns", "resigned", "loses", "lost", "forfeits", "forfeited", "resign"];
const WINNING: [&str; 2] = ["wins", "won"];
const DRAWING: [&str; 3] = ["draw", "drawn", "stalemate"];
const FILLING: [&str; 12] = [
    "and",
    "agreed",
    "agreement",
    "by",
    "on",
    "time",
    "game",
    "the",
    "mate",
    "checkmate",
    "repetition",
    "resignation",
];

#[derive(Clone, Copy)]
pub enum Closing {
    Says(Verdict<PlayerId>),
    /// `Resigns` stands in the place of the move that is not made.
    MoverLoses,
    /// `mate`, which the board shows.
    Remark,
}

impl Closing {
    /// Takes them off the end of `words`, if they all make sense.
    pub fn take(words: &mut Vec<Word>, rules: &Rules) -> Option<Self> {
        let plain =
            |word: &Word| notation::board_of(rules, &word.text).1.trim_end_matches('.').to_lowercase();
        let player = |word: &str| rules.players.position(|player| player.name.to_lowercase() == word);
        let is_known =
            |word: &str| [&LOSING[..], &WINNING, &DRAWING, &FILLING].iter().any(|list| list.contains(&word));
        let is_closing = |word: &&Word| {
            (is_known(&plain(word)) || player(&plain(word)).is_some())
                && !notation::is_move_like(rules, &word.text)
        };
        let said: Vec<_> = words.iter().rev().take_while(is_closing).map(plain).collect();
        let says = |list: &[&str]| said.iter().any(|word| list.contains(&word.as_str()));
        let players: Vec<_> = said.iter().filter_map(|word| player(word)).collect();
        let closing = match (&players[..], says(&LOSING), says(&WINNING), says(&DRAWING)) {
            (&[player], true, false, false) if rules.boards.len() == 1 => Self::Says(Verdict::Loses(player)),
            (&[player], false, true, false) if rules.boards.len() == 1 => Self::Says(Verdict::Wins(player)),
            ([], true, false, false) if rules.boards.len() == 1 => Self::MoverLoses,
            ([], false, false, true) => Self::Says(Verdict::Draw),
            ([], false, false, false) if says(&["mate", "checkmate"]) => Self::Remark,
            _ => return None,
        };
        words.truncate(words.len() - said.len());
        Some(closing)
    }

    pub fn result(self, end: &Game) -> Option<String> {
        let verdict = match self {
            Self::Says(verdict) => verdict,
            Self::MoverLoses => Verdict::Loses(end.setup.actor),
            Self::Remark => return None,
        };
        Some(scores(end.variant.model(), BoardId::FIRST, verdict))
    }
}
