//! Where each part of a position is kept. A position is a flat array of planes, one bit a square.

use index_vec::{IndexVec, index_vec};
use std::ops::Range;

use crate::board::{Bits, SquareSet};
use crate::rules::{CardId, KindId, LayerId, MemoryId, Rules, Sort, TagId};

pub type Plane = usize;
/// A plane, and a byte of it.
pub type Cell = (Plane, u32);

/// A plane that is always empty.
pub const NOWHERE: Plane = 0;

#[derive(Debug)]
pub struct Layout {
    /// For one board. The other boards' planes follow, each laid out alike.
    pub planes: usize,
    pub boards: usize,
    /// In each plane.
    pub words: usize,
    pub pockets: IndexVec<Sort, Option<Cell>>,
    /// Where a board that is not in front keeps its actor, clock and move number, if it has its own.
    pub stash: Range<Plane>,
    pub layers: IndexVec<LayerId, LayerPlanes>,
    pub sorts: IndexVec<Sort, SortPlanes>,
    pub tags: IndexVec<TagId, Plane>,
    pub marks: Range<Plane>,
    pub fleeting: Vec<Plane>,
    /// A counter takes a whole plane, and keeps its number in the low bits.
    pub counters: Range<Plane>,
    /// By card, for those that last.
    pub enactments: IndexVec<CardId, Option<EnactmentCells>>,
    /// The planes that hold the bytes of [`EnactmentCells::holder`], eight to a plane, and whose they are.
    pub holders: Range<Plane>,
    pub lasting: Vec<CardId>,
    /// A memory is a copy of the planes before this one, and one more for its clock.
    pub kept: Plane,
    pub memories: IndexVec<MemoryId, Plane>,
    pub zones: ZonePlanes,
    /// The seed, above the number of rolls.
    pub chance: Option<Plane>,
}

/// In a memory's last plane, above the clock.
pub const REMEMBERED: u64 = 1 << 32;

/// All are 0 unless it is in force.
#[derive(Clone, Copy, Debug)]
pub struct EnactmentCells {
    /// The bit of one player.
    pub holder: Cell,
    pub turns: Cell,
    /// Its low byte, and its high one.
    pub recency: [Cell; 2],
}

#[derive(Debug)]
pub struct ZonePlanes {
    pub cells: usize,
    /// Four to a plane.
    pub sizes: Plane,
    /// The cards of all cells, one cell after another, four to a plane.
    pub cards: Range<Plane>,
    /// For each cell, `words` planes with a bit for each card that it holds.
    pub members: Plane,
    pub words: usize,
}

impl ZonePlanes {
    /// A plane, and how far up in it the number lies.
    pub fn size(&self, cell: usize) -> (Plane, u32) {
        (self.sizes + cell / 4, cell as u32 % 4 * 16)
    }

    pub fn member(&self, cell: usize, card: CardId) -> (Plane, u64) {
        (self.members + cell * self.words + card.index() / 64, 1 << (card.index() % 64))
    }
}

#[derive(Debug)]
pub struct LayerPlanes {
    pub occupied: Plane,
    pub owners: Range<Plane>,
    pub kinds: Vec<(KindId, Plane)>,
    pub tags: Range<Plane>,
    pub towers: Option<TowerPlanes>,
}

/// Each level below the top has its sort, plus one, as the binary digits of a few planes.
#[derive(Debug)]
pub struct TowerPlanes {
    pub levels: Range<Plane>,
    pub digits: usize,
}

#[derive(Clone, Debug, Default)]
pub struct SortPlanes {
    pub layer: LayerId,
    pub occupied: Plane,
    pub owner: Plane,
    pub kind: Plane,
    /// All that travels with a piece: its tags, and the rest of its tower.
    pub load: Range<Plane>,
}

impl LayerPlanes {
    /// The planes that say which sort of piece stands where.
    pub fn pieces(&self) -> Range<Plane> {
        self.occupied..self.tags.start
    }

    /// Those, and its tags.
    pub fn all(&self) -> Range<Plane> {
        self.occupied..self.tags.end
    }
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let mut planes = NOWHERE + 1;
        let mut take = |count| {
            planes += count;
            planes - count..planes
        };
        let (mut layers, mut tags) = (IndexVec::new(), index_vec![0; rules.tags.len()]);
        let mut sorts = index_vec![SortPlanes::default(); rules.sort_count()];
        for layer in rules.layers.indices() {
            let (occupied, owners) = (take(1).start, take(rules.players.len()));
            let nobody = take((rules.layer_sorts(layer) & rules.neutral_sorts() != 0).into()).start;
            let kinds = rules.kinds_in(rules.layer_sorts(layer)).into_iter();
            let kinds: Vec<_> = kinds.map(|kind| (kind, take(1).start)).collect();
            let own_tags: Vec<_> =
                rules.tags.indices().filter(|&tag| rules.tags[tag].layer == layer).collect();
            let tag_planes = take(own_tags.len());
            own_tags.into_iter().zip(tag_planes.clone()).for_each(|(tag, plane)| tags[tag] = plane);
            let towers = rules.tower_height(layer).map(|height| {
                let digits = (rules.sort_count().max(1).ilog2() + 1) as usize;
                TowerPlanes { levels: take((height - 1) * digits), digits }
            });
            let load = tag_planes.start..take(0).end;
            for (&(id, kind), (player, owner)) in kinds
                .iter()
                .flat_map(|kind| rules.players.indices().zip(owners.clone()).map(move |owner| (kind, owner)))
            {
                let owner = if rules.kinds[id].is_neutral { nobody } else { owner };
                sorts[rules.sort(id, player)] =
                    SortPlanes { layer, occupied, owner, kind, load: load.clone() };
            }
            layers.push(LayerPlanes { occupied, owners, kinds, tags: tag_planes, towers });
        }
        let (marks, counters) = (take(rules.marks.len()), take(rules.counter_cells()));
        let fleeting = marks.clone().zip(&rules.marks).filter(|(_, mark)| mark.fleeting);
        let fleeting: Vec<_> = fleeting.map(|(plane, _)| plane).collect();
        let (mut pockets, held) =
            (index_vec![None; sorts.len()], take(rules.pocket_sorts().count().div_ceil(8)));
        for (index, sort) in rules.pocket_sorts().enumerate() {
            pockets[sort] = Some((held.start + index / 8, index as u32 % 8));
        }
        let lasting: Vec<_> = rules.lasting_cards().collect();
        let [holders, turns, low, high] = [(); 4].map(|()| take(lasting.len().div_ceil(8)));
        let mut enactments = index_vec![None; rules.cards.len()];
        for (index, &card) in lasting.iter().enumerate() {
            let [holder, turns, recency @ ..] =
                [&holders, &turns, &low, &high].map(|planes| (planes.start + index / 8, index as u32 % 8));
            enactments[card] = Some(EnactmentCells { holder, turns, recency });
        }
        let kept = take(0).start;
        let memories = rules.memories.iter().map(|_| take(kept + 1).start).collect();
        let (cells, words) = (rules.zone_cells(), rules.cards.len().div_ceil(64));
        let zones = ZonePlanes {
            cells,
            sizes: take(cells.div_ceil(4)).start,
            cards: take(rules.card_capacity().div_ceil(4)),
            members: take(cells * words).start,
            words,
        };
        let chance = rules.has_chance.then(|| take(1).start);
        let (boards, stash) =
            (rules.boards.len(), take(if rules.boards.len() > 1 && !rules.shares_turn { 3 } else { 0 }));
        let wiped = 0..if rules.shares_turn { boards } else { 1 };
        let fleeting =
            wiped.flat_map(|board| fleeting.iter().map(move |plane| board * planes + plane)).collect();
        Self {
            planes,
            boards,
            words: match rules.board.area().div_ceil(64) {
                words @ ..=2 => words.max(1),
                3 | 4 if super::HAS_EVERY_WIDTH => 4,
                _ => SquareSet::SQUARES / 64,
            },
            pockets,
            stash,
            layers,
            sorts,
            tags,
            marks,
            fleeting,
            counters,
            enactments,
            holders,
            lasting,
            kept,
            memories,
            zones,
            chance,
        }
    }
}
