//! Setting a position up by hand. On the way it need not be valid.

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Request, Server, problems, scene};
use crate::engine::{Piece, Setup};
use crate::notation;
use crate::problem::{Error, Problem};
use crate::rules::{BoardId, PlayerId, Rules, Sort};

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// The same piece again takes it off.
    Put {
        board: BoardId,
        square: String,
        sort: Sort,
    },
    /// On top of what stands there, where its layer has towers.
    Stack {
        board: BoardId,
        square: String,
        sort: Sort,
    },
    Erase {
        board: BoardId,
        square: String,
    },
    /// One more, or none again after nine.
    Pocket {
        board: BoardId,
        sort: Sort,
    },
    Mover {
        board: BoardId,
        player: PlayerId,
    },
    Clear,
}

impl Edit {
    /// `None` if it names what the variant lacks.
    fn apply(&self, rules: &Rules, setup: &mut Setup) -> Option<()> {
        let (Self::Put { board, .. }
        | Self::Stack { board, .. }
        | Self::Erase { board, .. }
        | Self::Pocket { board, .. }
        | Self::Mover { board, .. }) = *self
        else {
            let emptied = |board: &Setup| {
                let mut empty = Setup::empty(rules);
                (empty.zones, empty.chance) = (board.zones.clone(), board.chance);
                empty
            };
            *setup = Setup::of_boards(setup.boards().map(emptied).collect());
            return Some(());
        };
        // Boards that share the turn keep it on the first.
        let is_shared = rules.shares_turn && matches!(self, Self::Mover { .. });
        let board = if is_shared { BoardId::FIRST } else { board };
        let setup = (board < rules.boards.len()).then(|| setup.board_mut(board))?;
        // What is fleeting belongs to the move before, which there no longer is.
        setup.clear_fleeting_marks(rules);
        match *self {
            Self::Put { ref square, sort, .. } if rules.sorts().any(|known| known == sort) => {
                let cell = setup.cell(rules.layer_of(sort), rules.board.named(square)?);
                *cell = cell.as_ref().is_none_or(|piece| piece.sort() != sort).then_some(Piece::new(sort));
            }
            Self::Stack { ref square, sort, .. } if rules.sorts().any(|known| known == sort) => {
                let layer = rules.layer_of(sort);
                let cell = setup.cell(layer, rules.board.named(square)?);
                // A tower that is full loses its lowest piece.
                let room = rules.tower_height(layer).unwrap_or(1) - 1;
                *cell = Some(Piece::new(sort).over(cell.iter().flat_map(Piece::column).take(room)));
            }
            Self::Erase { ref square, .. } => {
                let square = rules.board.named(square)?;
                rules.layers.indices().for_each(|layer| *setup.cell(layer, square) = None);
            }
            Self::Pocket { sort, .. } if rules.pocket_sorts().any(|held| held == sort) => {
                setup.pockets[sort] = setup.pockets[sort].saturating_add(1) % 10
            }
            Self::Mover { player, .. } if player < rules.players.len() => setup.actor = player,
            _ => return None,
        }
        Some(())
    }
}

impl Server {
    pub(super) fn set_up(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let rules = variant.model();
        let text = &request.position.clone().unwrap_or_else(|| rules.new_start());
        let mut setup = match request.moves.is_empty() {
            true => notation::read_position(rules, &notation::position_source(text))?,
            false => self.game(&variant, request)?.setup,
        };
        if request.edit.as_ref().is_some_and(|edit| edit.apply(rules, &mut setup).is_none()) {
            return Err(Problem::usage("there is no such piece, square or player", "reload the page").into());
        }
        setup.share_turn();
        let position = notation::position_text(rules, &setup);
        let errors = variant.position(&position).err().map(Error::into_problems).unwrap_or_default();
        Ok(
            json!({ "position": position, "boards": scene::boards(rules, &setup), "errors": problems(&errors) }),
        )
    }
}
