//! A position, square by square.

use index_vec::{IndexVec, index_vec};
use std::{borrow::Cow, sync::Arc};

use super::{chance::Chance, piece::Piece};
use crate::board::{Bits, Square, SquareSet};
use crate::rules::{BoardId, CardId, Held, LayerId, MarkId, MemoryId, PlayerId, Rules, Sort, TagId};

/// A lasting rule or card that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enactment {
    pub card: CardId,
    pub holder: PlayerId,
    /// How many are left; 0 if it does not count them.
    pub turns: u8,
}

/// A position that need not be valid. Of its history it holds only what rules remember. Rules see it from one board at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    area: usize,
    shares_turn: bool,
    cells: Vec<Option<Piece>>,
    pub marks: IndexVec<MarkId, SquareSet>,
    pub counters: Vec<i32>,
    /// How many of each sort are in their owner's pocket; empty in a variant without pockets.
    pub pockets: IndexVec<Sort, u8>,
    pub actor: PlayerId,
    /// These two stand still in a variant that does not write them.
    pub clock: i32,
    pub move_number: i32,
    /// The earliest is first, and no card is there twice.
    pub in_force: Vec<Enactment>,
    /// By cell; the top card is first.
    pub zones: Vec<Vec<Held>>,
    pub chance: Chance,
    /// Each is a [`remembered_part`](Self::remembered_part).
    pub memories: IndexVec<MemoryId, Option<Arc<Setup>>>,
    /// The boards that follow this one, round the table. They have no others of their own.
    pub others: Vec<Setup>,
}

impl Setup {
    /// One empty board.
    pub fn empty(rules: &Rules) -> Self {
        Self {
            pockets: index_vec![0; if rules.pocket.is_empty() { 0 } else { rules.sort_count() }],
            others: Vec::new(),
            in_force: Vec::new(),
            zones: vec![Vec::new(); rules.zone_cells()],
            chance: Chance::default(),
            memories: index_vec![None; rules.memories.len()],
            area: rules.board.area(),
            shares_turn: rules.shares_turn,
            cells: vec![None; rules.layers.len() * rules.board.area()],
            marks: index_vec![SquareSet::EMPTY; rules.marks.len()],
            counters: rules
                .counters
                .iter()
                .flat_map(|counter| counter.cells.clone().map(|_| counter.initial))
                .collect(),
            actor: rules.first,
            clock: 0,
            move_number: 1,
        }
    }

    /// What a memory holds of this board: not its cards, its chance, its turn or its own memories.
    pub fn remembered_part(&self, rules: &Rules) -> Self {
        let mut kept = Self::empty(rules);
        kept.restore(self);
        kept
    }

    pub fn restore(&mut self, kept: &Self) {
        self.cells.clone_from(&kept.cells);
        self.marks.clone_from(&kept.marks);
        self.counters.clone_from(&kept.counters);
        self.pockets.clone_from(&kept.pockets);
        self.in_force.clone_from(&kept.in_force);
        self.clock = kept.clock;
    }

    /// With the board that a memory holds, if it holds one.
    pub fn as_remembered(&self, memory: MemoryId) -> Self {
        let mut then = self.clone();
        self.memories[memory].iter().for_each(|kept| then.restore(kept));
        then
    }

    /// There must be at least one.
    pub fn of_boards(mut boards: Vec<Self>) -> Self {
        let first = boards.remove(0);
        let mut whole = Self { others: boards, ..first };
        whole.share_turn();
        whole
    }

    /// Changes one board. Where the boards share the turn and the clock, a change to those is made on all.
    pub fn change_board<T>(&mut self, board: BoardId, change: impl FnOnce(&mut Self) -> T) -> T {
        let answer = change(self.board_mut(board));
        if self.shares_turn {
            let &Self { actor, clock, move_number, .. } = self.board(board);
            (self.actor, self.clock, self.move_number) = (actor, clock, move_number);
            self.share_turn();
        }
        answer
    }

    /// Where the boards have one turn and one clock, those of the first count.
    pub fn share_turn(&mut self) {
        for other in self.others.iter_mut().filter(|_| self.shares_turn) {
            (other.actor, other.clock, other.move_number) = (self.actor, self.clock, self.move_number);
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Self> + Clone {
        [self].into_iter().chain(&self.others)
    }

    pub fn boards_by_id(&self) -> impl Iterator<Item = (BoardId, &Self)> + Clone {
        (0..).map(BoardId::new).zip(self.boards())
    }

    pub fn board(&self, board: BoardId) -> &Self {
        if board == 0 { self } else { &self.others[board.index() - 1] }
    }

    pub fn board_mut(&mut self, board: BoardId) -> &mut Self {
        if board == 0 { self } else { &mut self.others[board.index() - 1] }
    }

    pub fn into_boards(mut self) -> Vec<Self> {
        self.share_turn();
        let mut boards = std::mem::take(&mut self.others);
        boards.insert(0, self);
        boards
    }

    /// The same position, with `board` first.
    pub fn seen_from(&self, board: BoardId) -> Cow<'_, Self> {
        if board == 0 {
            return Cow::Borrowed(self);
        }
        let mut boards = self.clone().into_boards();
        boards.rotate_left(board.index());
        Cow::Owned(Self::of_boards(boards))
    }

    /// Undoes [`seen_from`](Self::seen_from).
    pub fn turned_back(self, board: BoardId) -> Self {
        if board == 0 { self } else { self.seen_from(self.others.len() + 1 - board).into_owned() }
    }

    /// The position as seen from each board in turn.
    pub fn views(&self) -> impl Iterator<Item = (BoardId, Cow<'_, Self>)> {
        self.boards_by_id().map(|(board, _)| (board, self.seen_from(board)))
    }

    /// On all boards and in all pockets.
    pub fn piece_count(&self) -> usize {
        let pocketed = |board: &Self| board.pockets.iter().copied().map(usize::from).sum::<usize>();
        self.boards()
            .map(|board| {
                board.pieces().map(|(.., piece)| 1 + piece.below().len()).sum::<usize>() + pocketed(board)
            })
            .sum()
    }

    pub fn at(&self, layer: LayerId, square: Square) -> Option<&Piece> {
        self.cells[layer.index() * self.area + usize::from(square)].as_ref()
    }

    pub fn cell(&mut self, layer: LayerId, square: Square) -> &mut Option<Piece> {
        &mut self.cells[layer.index() * self.area + usize::from(square)]
    }

    /// From the top layer down, and within a layer from a1 up.
    pub fn pieces(&self) -> impl Iterator<Item = (LayerId, Square, &Piece)> {
        self.cells.chunks(self.area).enumerate().flat_map(|(layer, cells)| {
            cells.iter().enumerate().filter_map(move |(square, cell)| {
                Some((LayerId::new(layer), square as Square, cell.as_ref()?))
            })
        })
    }

    /// Copies of the pieces, for a loop that changes the board.
    pub fn lifted_pieces(&self) -> Vec<(LayerId, Square, Piece)> {
        self.pieces().map(|(layer, square, piece)| (layer, square, piece.clone())).collect()
    }

    pub fn tagged(&self, tag: TagId) -> SquareSet {
        self.pieces().filter(|(.., piece)| piece.has(tag)).map(|(_, square, _)| square).collect()
    }

    pub fn clear_fleeting_marks(&mut self, rules: &Rules) {
        for (squares, _) in self.marks.iter_mut().zip(&rules.marks).filter(|(_, mark)| mark.fleeting) {
            *squares = SquareSet::EMPTY;
        }
        self.others
            .iter_mut()
            .filter(|_| rules.shares_turn)
            .for_each(|other| other.clear_fleeting_marks(rules));
    }
}
