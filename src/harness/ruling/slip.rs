//! Text that is no legal move only because it is mistyped, or is another player's. To rule it illegal tests nothing.

use crate::engine::{Action, Pick};
use crate::explain::Impediment;
use crate::notation::{self, Meaning};
use crate::problem::{Error, Source, Span, wording};
use crate::rules::{BoardId, PlayerId};
use crate::variant::{Dialect, Game};

/// In place of a rule's name: the move is another player's, and that is the point.
pub const TURN: &str = "turn";

pub struct Slip {
    pub cause: String,
    /// What was probably meant.
    pub help: String,
}

fn slip(cause: impl Into<String>, help: impl Into<String>) -> Option<Slip> {
    Some(Slip { cause: cause.into(), help: help.into() })
}

impl Game {
    /// With several boards, text that names none has to be a slip on each.
    pub(super) fn slip_in(&self, text: &str) -> Result<Option<Slip>, Error> {
        let (rules, span) = (self.variant.model(), self.one_move(text)?);
        let text = notation::bare(span.text());
        if !self.conceivable(&span)?.is_empty() {
            return Ok(None);
        }
        let named = Meaning::of(rules, text).board;
        let boards = rules.boards.indices().filter(|&board| named.is_none_or(|named| named == board));
        let slips =
            Error::gather(boards.map(|board| self.slip_on(board, notation::board_of(rules, text).1)))?;
        let slips = slips.into_iter().collect::<Option<Vec<_>>>();
        Ok(slips.and_then(|slips| slips.into_iter().next()))
    }

    /// That some other player could make a move, which the one to move cannot even try.
    pub(super) fn out_of_turn(&self, text: &str) -> Result<Option<String>, Error> {
        let (rules, span) = (self.variant.model(), self.one_move(text)?);
        let (named, text) = notation::board_of(rules, notation::bare(span.text()));
        let boards = rules.boards.indices().filter(|&board| named.is_none_or(|named| named == board));
        let mut causes =
            boards.filter_map(|board| Some(self.turn_cause(board, self.other_maker(board, text)?)));
        Ok(self.conceivable(&span)?.is_empty().then(|| causes.next()).flatten())
    }

    fn turn_cause(&self, board: BoardId, owner: PlayerId) -> String {
        let [owner, mover] = [owner, self.setup.seen_from(board).actor]
            .map(|player| self.variant.model().seat_name(board, player));
        format!("it is {owner}'s move, and {mover} is to play")
    }

    fn moves_meant(&self, board: BoardId, text: &str) -> Result<Vec<Action>, Error> {
        let mut actions = self.conceivable(&Span::whole(&Source::new("moves", text)))?;
        actions.retain(|action| action.board == board);
        Ok(actions)
    }

    fn slip_on(&self, board: BoardId, text: &str) -> Result<Option<Slip>, Error> {
        let rules = self.variant.model();
        let meaning = Meaning::of(rules, text);
        if meaning.reading.is_some() {
            return Ok(None);
        }
        let Some(pattern) = meaning.pattern else { return self.slip_in_choices(board, text) };
        if pattern.is_drop && rules.families.iter().all(|family| !family.is_drop) {
            return Ok(slip(
                format!("no piece is ever dropped in {}", rules.title),
                "write a move of this game",
            ));
        }
        let dialect = Dialect::of(rules, text);
        let on_board = |text: &str| rules.on_board(board, text);
        let written = |action: &Action| {
            let mut text = notation::move_text(rules, &Action { board, ..action.clone() });
            self.retell([&mut text].into_iter(), dialect).map(|()| text)
        };
        let mover = rules.seat_name(board, self.setup.seen_from(board).actor);
        Ok(match self.obstacle(board, text) {
            Impediment::Choice(way) => {
                let is_kind = |action: &Action| {
                    action
                        .choices
                        .iter()
                        .any(|it| matches!(it.pick, Pick::Kind(_)) || !meaning.picks.is_empty())
                };
                let plain = written(&way)?;
                match self.moves_meant(board, &plain)?.iter().any(is_kind) {
                    true => None,
                    false => slip("no piece is chosen in that move", format!("did you mean `{plain}`?")),
                }
            }
            Impediment::NoCapture(way) => slip(
                "it is written as a capture, but would capture nothing",
                format!("did you mean `{}`? Or put a piece there", written(&way)?),
            ),
            Impediment::Turn { owner, .. }
                if self.outcome()?.is_some_and(|it| it.is_final) && owner.is_some() =>
            {
                None
            }
            Impediment::Turn { owner: Some(owner), piece } => {
                let reach = piece.zip(pattern.destination(rules)).map_or(String::new(), |(from, to)| {
                    let named = on_board(&(rules.board.name(from) + &rules.board.name(to)));
                    format!("; for the reach of {mover}'s piece, give its square, as in `{named}`")
                });
                let text = on_board(text);
                Some(Slip {
                    cause: self.turn_cause(board, owner),
                    help: format!(
                        "is a move missing before it? If the turn is the point, write `{text}: {TURN}`{reach}"
                    ),
                })
            }
            Impediment::Turn { owner: None, piece: None } => slip(
                format!("{mover} is to play, and has no such piece"),
                "check its letter, its square and the position",
            ),
            Impediment::Turn { .. } | Impediment::Rule => None,
        })
    }

    /// For an action, a card, or a move with `@` after it.
    fn slip_in_choices(&self, board: BoardId, text: &str) -> Result<Option<Slip>, Error> {
        let (rules, setup) = (self.variant.model(), self.setup.seen_from(board));
        let is_action = notation::action_name(rules, text).is_some();
        let mut parts = text.split(|sign| sign == '@' || sign == '=' && is_action);
        let (head, choices) = (parts.next().unwrap_or(text), parts.collect::<Vec<_>>());
        if !is_action && (choices.is_empty() || Meaning::of(rules, head).pattern.is_none()) {
            return Ok(slip("it names no move", "write the move's squares, as `overrule moves` does"));
        }
        let offered = self.moves_meant(board, head)?;
        let examples = self.texts(&offered[..offered.len().min(3)]);
        let help = match examples.is_empty() {
            true => format!("check the position; the squares are {}", rules.board.extent()),
            false => format!("it can be played as {}, for example", wording::quoted_list(&examples, "or")),
        };
        let exists = |choice: &str| {
            let pieces = setup.pieces().map(|(_, square, piece)| Pick::Piece(square, piece.sort()));
            rules.board.named(choice).is_some()
                || choice.parse::<i32>().is_ok()
                || rules.card_named(choice).is_some()
                || rules.kinds.iter().any(|kind| choice.eq_ignore_ascii_case(&kind.letter.to_string()))
                || pieces.into_iter().any(|pick| notation::pick_text(rules, pick) == choice)
        };
        if let Some(choice) = choices.iter().find(|choice| !exists(choice)) {
            return Ok(slip(format!("`{choice}` is no square, piece or card in this position"), help));
        }
        if offered.iter().map(|action| action.choices.len()).max().is_some_and(|most| most < choices.len()) {
            return Ok(slip(format!("`{head}` does not have so many choices"), help));
        }
        if is_action || !offered.is_empty() { Ok(None) } else { self.slip_on(board, head) }
    }
}
