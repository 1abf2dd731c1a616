//! A position as planes of bits, small enough to be copied for every move.

use std::sync::Arc;

use super::planes::Planes;
use crate::board::{Bits, SquareSet};
use crate::engine::compiled::code::Cards;
use crate::engine::compiled::layout::{Cell, LayerPlanes, Layout, SortPlanes};
use crate::engine::piece::Piece;
use crate::engine::position::{Enactment, Setup};
use crate::rules::{PlayerId, Rules, Sort};

pub struct State<B, const N: usize> {
    pub planes: Planes<B, N>,
    pub actor: PlayerId,
    pub clock: i32,
    pub move_number: i32,
}

impl<B: Copy, const N: usize> Clone for State<B, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { planes: self.planes.clone(), ..*self }
    }
}

#[inline(always)]
pub fn from_word<B: Bits>(word: u64) -> B {
    B::narrow(&SquareSet::of_word(word))
}

#[inline(always)]
pub fn from_number<B: Bits>(number: i32) -> B {
    from_word(number.cast_unsigned().into())
}

#[inline(always)]
pub fn to_number<B: Bits>(bits: B) -> i32 {
    bits.widen().0[0] as i32
}

impl<B: Bits, const N: usize> State<B, N> {
    /// What a copy costs in fuel.
    #[inline(always)]
    pub fn units(&self) -> usize {
        (size_of_val(&*self.planes) + 16) / 128
    }

    /// Of the same size.
    #[inline(always)]
    pub fn blank(&self) -> Self {
        Self { planes: Planes::empty(self.planes.len()), ..*self }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.planes.copy_from_slice(&other.planes);
        (self.actor, self.clock, self.move_number) = (other.actor, other.clock, other.move_number);
    }

    fn empty(layout: &Layout) -> Self {
        let planes = Planes::empty(layout.planes * layout.boards);
        Self { planes, actor: PlayerId::FIRST, clock: 0, move_number: 0 }
    }

    pub fn from_setup(setup: &Setup, layout: &Layout) -> Self {
        let mut state = Self::empty(layout);
        for board in setup.boards() {
            state.load(board, layout);
            state.turn(layout, 1);
        }
        (state.actor, state.clock, state.move_number) = (setup.actor, setup.clock, setup.move_number);
        state
    }

    fn from_setup_alone(setup: &Setup, layout: &Layout) -> Self {
        let mut state = Self::empty(layout);
        state.load(setup, layout);
        state
    }

    fn load(&mut self, setup: &Setup, layout: &Layout) {
        (self.actor, self.clock, self.move_number) = (setup.actor, setup.clock, setup.move_number);
        setup.pieces().for_each(|(layer, square, piece)| {
            self.toggle(&layout.sorts[piece.sort()], B::single(square));
            for plane in piece.tags().iter().map(|&tag| layout.tags[tag]) {
                self.planes[plane] = self.planes[plane] | B::single(square);
            }
            if let Some(towers) = &layout.layers[layer].towers {
                self.put_below(towers, square, piece.below());
            }
        });
        for (plane, squares) in layout.marks.clone().zip(&setup.marks) {
            self.planes[plane] = B::narrow(squares);
        }
        for (plane, &number) in layout.counters.clone().zip(&setup.counters) {
            self.planes[plane] = from_number(number);
        }
        for (cell, &count) in layout.pockets.iter().zip(&setup.pockets) {
            cell.iter().for_each(|&cell| self.stock(cell, count));
        }
        for (&Enactment { card, holder, turns }, recency) in setup.in_force.iter().zip(1..) {
            layout.enactments[card]
                .iter()
                .for_each(|cells| self.enact(cells, [1 << holder.index(), turns], recency));
        }
        for (memory, kept) in setup.memories.iter_enumerated() {
            kept.iter().for_each(|kept| self.remember(layout, memory, &Self::from_setup_alone(kept, layout)));
        }
        self.load_zones(setup, layout);
    }

    pub fn to_setup(&self, rules: &Rules, layout: &Layout) -> Setup {
        let mut setup = self.front_board(rules, layout);
        for further in 1..layout.boards {
            let mut turned = self.clone();
            turned.turn(layout, further);
            setup.others.push(turned.front_board(rules, layout));
        }
        setup
    }

    fn front_board(&self, rules: &Rules, layout: &Layout) -> Setup {
        let mut setup = self.remembered_part(rules, layout);
        (setup.actor, setup.move_number) = (self.actor, self.move_number);
        for (memory, kept) in setup.memories.iter_mut_enumerated() {
            let mut then = self.clone();
            *kept = then.restore(layout, memory).then(|| Arc::new(then.remembered_part(rules, layout)));
        }
        for (cell, cards) in setup.zones.iter_mut().enumerate() {
            *cards = self.cards(layout, Cards::Cell(cell)).to_vec();
        }
        setup.chance = self.chance(layout);
        setup
    }

    fn remembered_part(&self, rules: &Rules, layout: &Layout) -> Setup {
        let mut setup = Setup::empty(rules);
        for (sort, planes) in rules.sorts().map(|sort| (sort, &layout.sorts[sort])) {
            for square in (self.planes[planes.kind] & self.planes[planes.owner]).squares() {
                *setup.cell(planes.layer, square) = Some(match &layout.layers[planes.layer].towers {
                    Some(towers) => Piece::new(sort).over(self.below(towers, square)),
                    None => Piece::new(sort),
                });
            }
        }
        for (tag, &plane) in layout.tags.iter_enumerated() {
            for square in self.planes[plane].squares() {
                setup.cell(rules.tags[tag].layer, square).iter_mut().for_each(|piece| piece.set(tag, true));
            }
        }
        for (squares, plane) in setup.marks.iter_mut().zip(layout.marks.clone()) {
            *squares = self.planes[plane].widen();
        }
        for (number, plane) in setup.counters.iter_mut().zip(layout.counters.clone()) {
            *number = to_number(self.planes[plane]);
        }
        for (count, cell) in setup.pockets.iter_mut().zip(&layout.pockets) {
            *count = cell.map_or(0, |cell| self.held(cell));
        }
        (setup.clock, setup.in_force) = (self.clock, self.in_force(layout).to_vec());
        setup
    }

    /// Brings the board that is so many further on to the front.
    pub fn turn(&mut self, layout: &Layout, further: usize) {
        if layout.stash.is_empty() {
            self.planes[..layout.planes * layout.boards]
                .rotate_left(layout.planes * (further % layout.boards));
        } else {
            let numbers = [self.actor.index() as i32, self.clock, self.move_number];
            self.planes[layout.stash.clone()].copy_from_slice(&numbers.map(from_number));
            self.planes[..layout.planes * layout.boards].rotate_left(layout.planes * further);
            let [actor, clock, move_number] =
                [0, 1, 2].map(|index| to_number(self.planes[layout.stash.start + index]));
            (self.actor, self.clock, self.move_number) = (PlayerId::new(actor as usize), clock, move_number);
        }
    }

    /// Of a plane that holds no squares.
    #[inline(always)]
    pub fn word(&self, plane: usize) -> u64 {
        self.planes[plane].widen().0[0]
    }

    #[inline(always)]
    pub fn held(&self, (plane, byte): Cell) -> u8 {
        (self.word(plane) >> (8 * byte)) as u8
    }

    #[inline(always)]
    pub fn stock(&mut self, cell: Cell, count: u8) {
        let change = u64::from(self.held(cell) ^ count) << (8 * cell.1);
        self.planes[cell.0] = self.planes[cell.0] ^ from_word(change);
    }

    /// The sort of the piece on an occupied square.
    #[inline(always)]
    pub fn sort_at(&self, layer: &LayerPlanes, square: B) -> Sort {
        let owner = layer.owners.clone().position(|plane| (self.planes[plane] & square).any());
        let kind = layer.kinds.iter().find(|&&(_, plane)| (self.planes[plane] & square).any());
        Sort::new(kind.map_or(0, |(kind, _)| kind.index()) * layer.owners.len() + owner.unwrap_or(0))
    }

    /// Puts pieces of one sort on those of `squares` that are empty, and takes them off the others.
    #[inline(always)]
    pub fn toggle(&mut self, sort: &SortPlanes, squares: B) {
        self.planes[sort.occupied] = self.planes[sort.occupied] ^ squares;
        self.planes[sort.owner] = self.planes[sort.owner] ^ squares;
        self.planes[sort.kind] = self.planes[sort.kind] ^ squares;
    }

    #[inline(always)]
    pub fn remove(&mut self, sort: &SortPlanes, square: B) {
        self.toggle(sort, square);
        self.planes[sort.load.clone()].iter_mut().for_each(|tagged| *tagged = *tagged & !square);
    }

    /// Exchanges what travels with the pieces on two squares of a layer.
    #[inline(always)]
    pub fn exchange_loads(&mut self, sort: &SortPlanes, one: B, other: B) {
        for tagged in &mut self.planes[sort.load.clone()] {
            if (*tagged & one).any() != (*tagged & other).any() {
                *tagged = *tagged ^ one ^ other;
            }
        }
    }
}
