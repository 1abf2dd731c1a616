//! A position as planes of bits, small enough to be copied for every move.

use super::*;
use crate::{
    board::SquareSet,
    engine::compiled::layout::{LayerPlanes, Layout, SortPlanes},
};

#[derive(Clone, Copy)]
pub struct State<B, const N: usize> {
    pub planes: [B; N],
    pub actor: PlayerId,
    pub clock: i32,
    pub move_number: i32,
}

#[inline(always)]
pub fn from_number<B: Bits>(number: i32) -> B {
    B::narrow(&SquareSet([number.cast_unsigned().into(), 0, 0, 0]))
}

#[inline(always)]
pub fn to_number<B: Bits>(bits: B) -> i32 {
    bits.widen().0[0] as i32
}

impl<B: Bits, const N: usize> State<B, N> {
    pub fn from_setup(setup: &Setup, layout: &Layout) -> Self {
        let mut state = Self {
            planes: [B::EMPTY; N],
            actor: setup.actor,
            clock: setup.clock,
            move_number: setup.move_number,
        };
        for (_, square, piece) in setup.pieces() {
            state.toggle(&layout.sorts[piece.sort()], B::single(square));
            for (_, &plane) in layout.tags.iter().enumerate().filter(|&(tag, _)| piece.has(tag)) {
                state.planes[plane] = state.planes[plane] | B::single(square);
            }
        }
        layout
            .marks
            .clone()
            .zip(&setup.marks)
            .for_each(|(plane, squares)| state.planes[plane] = B::narrow(squares));
        layout
            .counters
            .clone()
            .zip(&setup.counters)
            .for_each(|(plane, &number)| state.planes[plane] = from_number(number));
        state
    }

    pub fn to_setup(self, rules: &Rules, layout: &Layout) -> Setup {
        let mut setup = Setup::empty(rules);
        for (sort, planes) in layout.sorts.iter().enumerate() {
            for square in (self.planes[planes.kind] & self.planes[planes.owner]).squares() {
                let piece = setup.cell(planes.layer, square).insert(Piece::new(sort));
                for (tag, &plane) in
                    layout.tags.iter().enumerate().filter(|(_, plane)| planes.tags.contains(plane))
                {
                    piece.set(tag, self.planes[plane].has(square));
                }
            }
        }
        setup.marks = layout.marks.clone().map(|plane| self.planes[plane].widen()).collect();
        setup.counters = layout.counters.clone().map(|plane| to_number(self.planes[plane])).collect();
        (setup.actor, setup.clock, setup.move_number) = (self.actor, self.clock, self.move_number);
        setup
    }

    /// The sort of the piece on an occupied square.
    #[inline(always)]
    pub fn sort_at(&self, layer: &LayerPlanes, square: B) -> Sort {
        let owner = layer.owners.clone().position(|plane| (self.planes[plane] & square).any());
        let kind = layer.kinds.iter().find(|&&(_, plane)| (self.planes[plane] & square).any());
        kind.map_or(0, |&(kind, _)| kind) * layer.owners.len() + owner.unwrap_or(0)
    }

    /// Puts pieces of one sort on those of `squares` that are empty, and takes them off the others.
    #[inline(always)]
    pub fn toggle(&mut self, sort: &SortPlanes, squares: B) {
        for plane in [sort.occupied, sort.owner, sort.kind] {
            self.planes[plane] = self.planes[plane] ^ squares;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, sort: &SortPlanes, square: B) {
        self.toggle(sort, square);
        self.planes[sort.tags.clone()].iter_mut().for_each(|tagged| *tagged = *tagged & !square);
    }

    /// Exchanges the tags of two squares of a layer.
    #[inline(always)]
    pub fn exchange_tags(&mut self, sort: &SortPlanes, one: B, other: B) {
        for tagged in &mut self.planes[sort.tags.clone()] {
            if (*tagged & one).any() != (*tagged & other).any() {
                *tagged = *tagged ^ one ^ other;
            }
        }
    }
}
