//! What a player has to heed before moving: a check, or a move that is owed.

use serde::Serialize;

use super::Sketch;
use crate::engine::{Action, Question, on_board};
use crate::problem::Error;
use crate::rules::BoardId;
use crate::variant::{Game, Objection};
use crate::words::{Words, sentence};

#[derive(Serialize)]
pub(crate) struct Alert {
    text: String,
    sketch: Sketch,
}

impl Game {
    /// Nothing is said to be owed on a board of which `legal` has no move.
    pub(crate) fn alerts(&self, legal: &[Action]) -> Result<Vec<Alert>, Error> {
        let (variant, rules, mut alerts) = (&self.variant, self.variant.model(), Vec::new());
        let checked = variant.checked(variant.players_in_check(&self.setup))?;
        for (board, view) in self.setup.views() {
            for &(_, player) in checked.iter().filter(|seat| seat.0 == board || rules.shares_turn) {
                let reason = variant.plain_evaluator().reason(&view, Question::Check(player), 1);
                let attacks = Sketch::of(rules, board, &reason).attacks;
                if !attacks.is_empty() {
                    let sketch = Sketch::on(board, attacks, Vec::new());
                    alerts.push(Alert { text: sentence(&Words::new(rules, board).tell(&reason)), sketch });
                }
            }
            alerts.extend(self.owed(board, legal)?);
        }
        Ok(alerts)
    }

    /// A move is owed where the objection to another one names it.
    fn owed(&self, board: BoardId, legal: &[Action]) -> Result<Option<Alert>, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let is_own = |action: &&Action| action.board == board && rules.families[action.family].kind.is_some();
        let own: Vec<_> = legal.iter().filter(is_own).cloned().collect();
        if own.is_empty() {
            return Ok(None);
        }
        let refused = variant.plain_evaluator().some_refused(&self.setup.seen_from(board), &own);
        let follows = |action: &Action, route: &Vec<String>| {
            let ends = [action.origin, action.destination].map(|square| rules.board.name(square));
            [route.first(), route.last()] == ends.each_ref().map(Some)
        };
        for action in variant.checked(on_board(board, refused))? {
            let Some(Objection { fact, rule, .. }) = self.objection(&Action { board, ..action })? else {
                continue;
            };
            let moves = Sketch::of(rules, board, &fact).moves;
            if !moves.is_empty() && moves.iter().all(|route| own.iter().any(|action| follows(action, route)))
            {
                let words = Words::new(rules, board);
                let mover = words.mover(self.setup.board(board).actor);
                let text =
                    format!("By {}, {mover} must play {}.", words.rule(rule), words.actions(&own, "or"));
                return Ok(Some(Alert { text, sketch: Sketch::on(board, Vec::new(), moves) }));
            }
        }
        Ok(None)
    }
}

impl Sketch {
    fn on(board: BoardId, attacks: Vec<[String; 2]>, moves: Vec<Vec<String>>) -> Self {
        let mut sketch = Self::default();
        (sketch.board, sketch.attacks, sketch.moves) = (board.index(), attacks, moves);
        sketch
    }
}
