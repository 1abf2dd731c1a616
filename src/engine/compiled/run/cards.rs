//! Zones, memories, chance and the rules in force, as they are packed into planes.

use smallvec::SmallVec;
use std::ops::Range;

use super::machine::{At, Link, Machine};
use super::play::Played;
use super::state::{State, from_word};
use crate::engine::compiled::code::{CardOp, Cards};
use crate::engine::compiled::layout::{EnactmentCells, Layout, REMEMBERED};
use crate::engine::position::{Enactment, Setup};
use crate::rules::{CardId, Held, Keeping, MemoryId, PlayerId};
use crate::{board::Bits, engine::chance::Chance};

/// The cards of all cells, one cell after another.
type Row = SmallVec<[Held; 256]>;

impl<B: Bits, const N: usize> State<B, N> {
    #[inline(always)]
    pub fn size(&self, layout: &Layout, cell: usize) -> usize {
        let (plane, shift) = layout.zones.size(cell);
        usize::from((self.word(plane) >> shift) as u16)
    }

    fn extent(&self, layout: &Layout, cell: usize) -> Range<usize> {
        let first = (0..cell).map(|earlier| self.size(layout, earlier)).sum();
        first..first + self.size(layout, cell)
    }

    pub fn cards(&self, layout: &Layout, cards: Cards) -> SmallVec<[Held; 16]> {
        match cards {
            Cards::Cell(cell) => self
                .extent(layout, cell)
                .map(|index| (self.word(layout.zones.cards.start + index / 4) >> (index % 4 * 16)) as Held)
                .collect(),
            Cards::InForce(holders) => self
                .in_force(layout)
                .iter()
                .filter(|it| holders >> it.holder.index() & 1 == 1)
                .map(|it| it.card.held())
                .collect(),
        }
    }

    /// The cards in those planes that hold some places of the row, and the place of the first.
    fn row(&self, layout: &Layout, places: Range<usize>) -> (Row, usize) {
        let planes = &self.planes[layout.zones.cards.clone()][places.start / 4..places.end.div_ceil(4)];
        let mut row = Row::from_elem(0, planes.len() * 4);
        for (cards, plane) in row.as_chunks_mut().0.iter_mut().zip(planes) {
            *cards = [0, 16, 32, 48].map(|shift| (plane.widen().0[0] >> shift) as Held);
        }
        (row, places.start / 4 * 4)
    }

    fn put_row(&mut self, layout: &Layout, row: &[Held], first: usize) {
        for (plane, cards) in
            self.planes[layout.zones.cards.start + first / 4..].iter_mut().zip(row.as_chunks::<4>().0)
        {
            *plane = from_word(cards.iter().rfold(0, |word, &card| word << 16 | u64::from(card)));
        }
    }

    /// Notes that a cell has these cards, besides so many that it keeps.
    fn index(&mut self, layout: &Layout, cell: usize, kept: usize, cards: &[Held]) {
        let (zones, (plane, shift)) = (&layout.zones, layout.zones.size(cell));
        self.planes[plane] =
            from_word(self.word(plane) & !(0xffff << shift) | ((kept + cards.len()) as u64) << shift);
        if kept == 0 {
            self.planes[zones.member(cell, CardId::FIRST).0..][..zones.words].fill(B::EMPTY);
        }
        for (plane, bit) in cards.iter().map(|&card| zones.member(cell, card.into())) {
            self.planes[plane] = self.planes[plane] | from_word(bit);
        }
    }

    pub fn load_zones(&mut self, setup: &Setup, layout: &Layout) {
        self.put_chance(layout, setup.chance);
        if layout.zones.cells > 0 {
            let mut row = setup.zones.concat();
            row.resize(layout.zones.cards.len() * 4, 0);
            self.put_row(layout, &row, 0);
            setup.zones.iter().enumerate().for_each(|(cell, cards)| self.index(layout, cell, 0, cards));
        }
    }

    /// Moves `count` cards, from the one that has `skipped` above it on, to the bottom of a cell.
    fn transfer(&mut self, layout: &Layout, from: usize, skipped: usize, count: usize, to: usize) {
        let (source, target) = (self.extent(layout, from), self.extent(layout, to));
        let (mut row, offset) = self.row(layout, source.start.min(target.end)..source.end.max(target.end));
        let (start, end) = (source.start - offset, target.end - offset);
        let (start, arrivals) = if from <= to {
            row[start + skipped..end].rotate_left(count);
            (start, end - count)
        } else {
            row[end..start + skipped + count].rotate_right(count);
            (start + count, end)
        };
        self.put_row(layout, &row, offset);
        if from != to {
            self.index(layout, from, 0, &row[start..][..source.len() - count]);
            self.index(layout, to, target.len(), &row[arrivals..][..count]);
        }
    }

    pub fn chance(&self, layout: &Layout) -> Chance {
        layout.chance.map_or_else(Chance::default, |plane| Chance {
            seed: (self.word(plane) >> 32) as u32,
            rolls: self.word(plane) as u32,
        })
    }

    pub fn put_chance(&mut self, layout: &Layout, Chance { seed, rolls }: Chance) {
        layout
            .chance
            .into_iter()
            .for_each(|plane| self.planes[plane] = from_word(u64::from(seed) << 32 | u64::from(rolls)));
    }

    pub fn in_force(&self, layout: &Layout) -> SmallVec<[Enactment; 8]> {
        let mut all = SmallVec::<[Enactment; 8]>::new();
        for (word, plane) in layout.holders.clone().enumerate() {
            for bit in self.word(plane).squares().map(usize::from) {
                let card = layout.lasting[word * 8 + bit / 8];
                all.extend(layout.enactments[card].map(|cells| Enactment {
                    card,
                    holder: PlayerId::new(bit % 8),
                    turns: self.held(cells.turns),
                }));
            }
        }
        all.sort_unstable_by_key(|it| {
            layout.enactments[it.card]
                .map(|cells| u16::from_le_bytes(cells.recency.map(|cell| self.held(cell))))
        });
        all
    }

    pub fn enact(&mut self, cells: &EnactmentCells, [holder, turns]: [u8; 2], recency: u16) {
        let values = [holder, turns].into_iter().chain(recency.to_le_bytes());
        let cells = [cells.holder, cells.turns].into_iter().chain(cells.recency);
        cells.zip(values).for_each(|(cell, value)| self.stock(cell, value));
    }

    /// Takes a card out of force, with no more ado, and gives its holder.
    fn strike(&mut self, layout: &Layout, card: CardId) -> Option<PlayerId> {
        let cells = (*layout.enactments.get(card)?)?;
        let holder = self.held(cells.holder).checked_ilog2()?;
        self.enact(&cells, [0; 2], 0);
        for (Enactment { card, holder, turns }, recency) in self.in_force(layout).into_iter().zip(1..) {
            layout.enactments[card]
                .iter()
                .for_each(|cells| self.enact(cells, [1 << holder.index(), turns], recency));
        }
        Some(PlayerId::new(holder as usize))
    }

    pub fn remember(&mut self, layout: &Layout, memory: MemoryId, then: &Self) {
        let first = layout.memories[memory];
        self.planes[first..][..layout.kept].copy_from_slice(&then.planes[..layout.kept]);
        self.planes[first + layout.kept] = from_word(REMEMBERED | u64::from(then.clock.cast_unsigned()));
    }

    /// Gives false, and changes nothing, if the memory is empty.
    pub fn restore(&mut self, layout: &Layout, memory: MemoryId) -> bool {
        let first = layout.memories[memory];
        let clock = self.word(first + layout.kept);
        if clock & REMEMBERED != 0 {
            self.planes.copy_within(first..first + layout.kept, 0);
            self.clock = clock as i32;
        }
        clock & REMEMBERED != 0
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    pub fn cards(&mut self, state: &State<B, N>, cards: Cards) -> SmallVec<[Held; 16]> {
        let cards = state.cards(&self.plan.layout, cards);
        self.fuel.charge(4 + cards.len());
        cards
    }

    pub fn card_op(&mut self, op: &CardOp, played: &mut Played<B, N>, moves: Option<&Link<B, N>>) {
        let (layout, at) = (&self.plan.layout, At { state: &played.state, moves });
        self.fuel.charge(8 + layout.zones.cards.len() * 2);
        match *op {
            CardOp::Send(ref card, from, to) => {
                let card = self.num(card, at);
                let held = played.state.cards(layout, Cards::Cell(from));
                if let Some(index) = held.iter().position(|&held| i32::from(held) == card) {
                    played.state.transfer(layout, from, index, 1, to);
                }
            }
            CardOp::Deal(ref count, from, to) => {
                let count =
                    usize::try_from(self.num(count, at)).unwrap_or(0).min(played.state.size(layout, from));
                if count > 0 {
                    played.state.transfer(layout, from, 0, count, to);
                }
            }
            CardOp::Shuffle(cell) => {
                let state = &mut played.state;
                let (places, mut chance) = (state.extent(layout, cell), state.chance(layout));
                let (mut row, offset) = state.row(layout, places.clone());
                played.throw.shuffle(&mut chance, &mut row[places.start - offset..places.end - offset]);
                state.put_row(layout, &row, offset);
                state.put_chance(layout, chance);
            }
            CardOp::Enact(card, holder) => {
                self.repeal(card, played);
                played.state.strike(layout, card);
                let (turns, earlier) =
                    (self.rules.cards[card].lasts.unwrap_or(0), played.state.in_force(layout).len());
                layout.enactments[card].iter().for_each(|cells| {
                    played.state.enact(cells, [1 << holder.index(), turns], earlier as u16 + 1)
                });
            }
            CardOp::Repeal(ref card) => {
                let card = self.num(card, at);
                self.repeal(CardId::new(card as usize), played);
            }
            CardOp::CountDown => {
                let in_force = played.state.in_force(layout);
                for it in in_force.iter().filter(|it| it.turns > 1) {
                    layout.enactments[it.card]
                        .iter()
                        .for_each(|cells| played.state.stock(cells.turns, it.turns - 1));
                }
                in_force.iter().filter(|it| it.turns == 1).for_each(|it| self.repeal(it.card, played));
            }
            CardOp::Memory(Keeping::Remember, memory) => played.remembers |= 1 << memory.index(),
            CardOp::Memory(Keeping::Forget, memory) => {
                played.remembers &= !(1 << memory.index());
                played.state.planes[layout.memories[memory] + layout.kept] = B::EMPTY;
            }
            CardOp::Memory(Keeping::Restore, memory) => {
                played.is_cancelled |= !played.state.restore(layout, memory);
                played.resets_clock = false;
                let events = &mut self.events[played.events.start..];
                self.fuel.charge(events.len());
                events.iter_mut().for_each(|event| event.restores = event.restores.wrapping_add(1));
            }
        }
    }

    fn repeal(&mut self, card: CardId, played: &mut Played<B, N>) {
        let Some(holder) = played.state.strike(&self.plan.layout, card) else { return };
        let ops =
            &self.plan.players[played.mover].lapses[card.index() * self.plan.players.len() + holder.index()];
        self.hypothetically(self.rules.cards[card].rule, |machine| {
            machine.framed(|machine| machine.ops(ops, played, None))
        });
    }
}
