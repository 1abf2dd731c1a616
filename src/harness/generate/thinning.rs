//! What may be taken out of a position before its squares are swept.

use super::synthesiser::Synthesiser;
use crate::board::{Bits, Square};
use crate::engine::{Feature, Setup};
use crate::rules::{BoardId, LayerId, Sort};

#[derive(Clone, Copy)]
pub enum Spare {
    Piece(BoardId, LayerId, Square),
    Pocket(BoardId, Sort),
    /// The cell of a zone, and the card.
    Card(BoardId, usize, crate::rules::Held),
}

impl Spare {
    /// All but the pieces on the feature's own squares, and the cards that have been used: what is in force, and
    /// how far the turn has got, make sense only with those.
    pub fn all_in(setup: &Setup, feature: &Feature, synthesiser: &Synthesiser) -> Vec<Self> {
        let (rules, mut spares) = (synthesiser.rules(), Vec::new());
        let decks = rules.deal.as_ref().map_or(0..0, |deal| rules.zones[deal.zone].cells.clone());
        let is_unused = |cell: &usize| decks.contains(cell) || synthesiser.hands.contains(cell);
        for (id, board) in setup.boards_by_id() {
            for (cell, cards) in board.zones.iter().enumerate().filter(|(cell, _)| is_unused(cell)) {
                spares.extend(cards.iter().map(|&card| Self::Card(id, cell, card)));
            }
            let held = board.pockets.indices().filter(|&sort| board.pockets[sort] > 0);
            spares.extend(held.map(|sort| Self::Pocket(id, sort)));
            let others = board.pieces().filter(|piece| id != feature.board || !feature.squares.has(piece.1));
            spares.extend(others.map(|(layer, square, _)| Self::Piece(id, layer, square)));
        }
        spares
    }

    pub fn taken_from(setup: &Setup, spares: &[Self]) -> Setup {
        let mut setup = setup.clone();
        for &spare in spares {
            match spare {
                Self::Piece(board, layer, square) => *setup.board_mut(board).cell(layer, square) = None,
                Self::Pocket(board, sort) => setup.board_mut(board).pockets[sort] = 0,
                Self::Card(board, cell, card) => {
                    setup.board_mut(board).zones[cell].retain(|&held| held != card)
                }
            }
        }
        setup
    }
}
