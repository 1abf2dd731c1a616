//! One change to a position that is being set up.

use serde::Deserialize;

use crate::board::{Bits, SquareSet};
use crate::engine::{Enactment, Piece, Setup};
use crate::rules::{BoardId, MarkId, MemoryId, PlayerId, Rules, Sort, TagId, edge_between};

#[derive(Clone, Deserialize)]
pub struct Edit {
    board: BoardId,
    #[serde(flatten)]
    change: Change,
}

#[derive(Clone, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
enum Change {
    /// The same piece again takes it off.
    Put {
        square: String,
        sort: Sort,
    },
    /// On top of what stands there, where its layer has towers.
    Stack {
        square: String,
        sort: Sort,
    },
    Erase {
        square: String,
    },
    /// All that stands on a square.
    Move {
        from: String,
        square: String,
    },
    Pocket {
        sort: Sort,
        value: u8,
    },
    Mover {
        value: PlayerId,
    },
    /// On or off, like the next two.
    Tag {
        tag: TagId,
        square: String,
    },
    /// One on edges lies between two squares.
    Mark {
        mark: MarkId,
        from: Option<String>,
        square: String,
    },
    Memory {
        memory: MemoryId,
    },
    Counter {
        cell: usize,
        value: i32,
    },
    Clock {
        value: u16,
    },
    MoveNumber {
        value: u16,
    },
    /// A card goes into a pile from the deck, or back there.
    Card {
        cell: usize,
        card: String,
        is_added: bool,
    },
    /// Without a holder, it is in force no longer.
    InForce {
        card: String,
        holder: Option<PlayerId>,
        value: u8,
    },
    /// Of all boards.
    Clear,
}

impl Edit {
    /// `None` if it names what the variant lacks.
    pub fn apply(&self, rules: &Rules, setup: &mut Setup) -> Option<()> {
        if matches!(self.change, Change::Clear) {
            let emptied = |board: &Setup| {
                let mut empty = Setup::empty(rules);
                (empty.zones, empty.chance) = (board.zones.clone(), board.chance);
                empty
            };
            *setup = Setup::of_boards(setup.boards().map(emptied).collect());
        }
        (self.board < rules.boards.len())
            .then(|| setup.change_board(self.board, |board| self.change.apply(rules, board)))?
    }
}

impl Change {
    fn apply(&self, rules: &Rules, setup: &mut Setup) -> Option<()> {
        let (named, is_known) =
            (|square: &str| rules.board.named(square), |sort| rules.sorts().any(|known| known == sort));
        // What is fleeting belongs to the move before, which there no longer is.
        if matches!(
            self,
            Self::Put { .. }
                | Self::Stack { .. }
                | Self::Erase { .. }
                | Self::Move { .. }
                | Self::Mover { .. }
        ) {
            setup.clear_fleeting_marks(rules);
        }
        match *self {
            Self::Put { ref square, sort } if is_known(sort) => {
                let cell = setup.cell(rules.layer_of(sort), named(square)?);
                *cell = cell.as_ref().is_none_or(|piece| piece.sort() != sort).then_some(Piece::new(sort));
            }
            Self::Stack { ref square, sort } if is_known(sort) => {
                let layer = rules.layer_of(sort);
                let cell = setup.cell(layer, named(square)?);
                // A tower that is full loses its lowest piece.
                let room = rules.tower_height(layer).unwrap_or(1) - 1;
                *cell = Some(Piece::new(sort).over(cell.iter().flat_map(Piece::column).take(room)));
            }
            Self::Erase { ref square } => {
                let square = named(square)?;
                rules.layers.indices().for_each(|layer| *setup.cell(layer, square) = None);
            }
            Self::Move { ref from, ref square } => {
                let (from, to) = (named(from)?, named(square)?);
                for layer in rules.layers.indices() {
                    let Some(piece) = setup.cell(layer, from).take() else { continue };
                    // A right such as that to castle belongs to the square.
                    let mut moved = piece.clone();
                    piece.tags().iter().for_each(|&tag| moved.set(tag, !is_right(rules, tag)));
                    *setup.cell(layer, to) = Some(moved);
                }
            }
            Self::Pocket { sort, value } if rules.pocket_sorts().any(|held| held == sort) => {
                setup.pockets[sort] = value
            }
            Self::Mover { value } if value < rules.players.len() => setup.actor = value,
            Self::Tag { tag, ref square } => {
                let piece = setup.cell(rules.tags.get(tag)?.layer, named(square)?);
                piece.iter_mut().for_each(|piece| piece.set(tag, !piece.has(tag)));
            }
            Self::Mark { mark, ref from, ref square } => {
                let (to, is_on_edges) = (named(square)?, rules.marks.get(mark)?.edge.is_some());
                let place = match from.as_deref().filter(|_| is_on_edges) {
                    None => Some((mark, to)),
                    Some(from) => edge_between(&rules.board, mark, named(from)?, to),
                };
                if let Some((mark, square)) = place {
                    let (squares, one) = (setup.marks.get_mut(mark)?, SquareSet::single(square));
                    *squares = if squares.has(square) { *squares & !one } else { *squares | one };
                }
            }
            Self::Memory { memory } => {
                let kept = setup.memories.get(memory)?.is_none().then(|| setup.remembered_part(rules).into());
                setup.memories[memory] = kept;
            }
            Self::Counter { cell, value } => *setup.counters.get_mut(cell)? = value,
            Self::Clock { value } => setup.clock = value.into(),
            Self::MoveNumber { value } => setup.move_number = value.max(1).into(),
            Self::Card { cell, ref card, is_added } => {
                let (card, zone) = (
                    rules.card_named(card)?.held(),
                    rules.zones.iter().find(|zone| zone.cells.contains(&cell))?,
                );
                let decks = rules.deal.as_ref().map(|deal| &rules.zones[deal.zone].cells);
                let deck = decks
                    .map(|decks| decks.start + (cell - zone.cells.start) % decks.len())
                    .filter(|&deck| deck != cell);
                let (from, to) = if is_added { (deck, Some(cell)) } else { (Some(cell), deck) };
                if let Some(from) = from
                    && let Some(place) = setup.zones[from].iter().position(|&it| it == card)
                {
                    setup.zones[from].remove(place);
                }
                to.into_iter().for_each(|to| setup.zones[to].push(card));
            }
            Self::InForce { ref card, holder, value }
                if holder.is_none_or(|holder| holder < rules.players.len()) =>
            {
                let card = rules.card_named(card)?;
                let turns = value.max(1).min(rules.cards[card].lasts?);
                match (setup.in_force.iter().position(|it| it.card == card), holder) {
                    (Some(place), Some(holder)) => setup.in_force[place] = Enactment { card, holder, turns },
                    (None, Some(holder)) => setup.in_force.push(Enactment { card, holder, turns }),
                    (_, None) => setup.in_force.retain(|it| it.card != card),
                }
            }
            Self::Clear => {}
            _ => return None,
        }
        Some(())
    }
}

pub fn is_right(rules: &Rules, tag: TagId) -> bool {
    !rules.tags[tag].letters.is_empty() || rules.tags[tag].by_file
}
