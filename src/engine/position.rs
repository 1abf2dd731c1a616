//! A position, square by square.

use crate::{
    board::{Bits, Square, SquareSet},
    rules::{LayerId, PlayerId, Rules, Sort, TagId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    sort: u8,
    tags: u32,
}

impl Piece {
    pub fn new(sort: Sort) -> Self {
        Self { sort: sort as u8, tags: 0 }
    }

    pub fn sort(self) -> Sort {
        self.sort.into()
    }

    pub fn changed_to(self, sort: Sort) -> Self {
        Self { sort: sort as u8, ..self }
    }

    pub fn has(self, tag: TagId) -> bool {
        self.tags >> tag & 1 == 1
    }

    pub fn set(&mut self, tag: TagId, on: bool) {
        self.tags = self.tags & !(1 << tag) | u32::from(on) << tag;
    }
}

/// A position that need not be valid. It holds no history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    area: usize,
    cells: Vec<Option<Piece>>,
    pub marks: Vec<SquareSet>,
    pub counters: Vec<i32>,
    pub actor: PlayerId,
    /// These two stand still in a variant that does not write them.
    pub clock: i32,
    pub move_number: i32,
}

impl Setup {
    pub fn empty(rules: &Rules) -> Self {
        Self {
            area: rules.board.area(),
            cells: vec![None; rules.layers.len() * rules.board.area()],
            marks: vec![SquareSet::EMPTY; rules.marks.len()],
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

    pub fn at(&self, layer: LayerId, square: Square) -> Option<Piece> {
        self.cells[layer * self.area + usize::from(square)]
    }

    pub fn cell(&mut self, layer: LayerId, square: Square) -> &mut Option<Piece> {
        &mut self.cells[layer * self.area + usize::from(square)]
    }

    /// From the top layer down, and within a layer from a1 up.
    pub fn pieces(&self) -> impl Iterator<Item = (LayerId, Square, Piece)> {
        self.cells.chunks(self.area).enumerate().flat_map(|(layer, cells)| {
            cells.iter().enumerate().filter_map(move |(square, &cell)| Some((layer, square as Square, cell?)))
        })
    }

    pub fn tagged(&self, tag: TagId) -> SquareSet {
        self.pieces().filter(|(.., piece)| piece.has(tag)).map(|(_, square, _)| square).collect()
    }

    pub fn clear_fleeting_marks(&mut self, rules: &Rules) {
        for (squares, _) in self.marks.iter_mut().zip(&rules.marks).filter(|(_, mark)| mark.fleeting) {
            *squares = SquareSet::EMPTY;
        }
    }
}
