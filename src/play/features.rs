//! What the computer looks at in a position. None of it knows any game: how much each thing matters is learnt.

use index_vec::IndexVec;
use smallvec::{SmallVec, smallvec};

use crate::board::{Bits, Square};
use crate::engine::Survey;
use crate::rules::{BoardId, KindId, LayerId, PlayerId, Rules, Sort};
use crate::variant::Variant;

/// Of a square, as one player sees it: 1; how far ahead it is; how near the far end; whether it is in the home
/// row; how near the centre; and how near the middle line.
const TRAITS: usize = 6;
type Traits = [f32; TRAITS];

/// A kind's features are the traits of its pieces' squares, the same again as the board empties, and these.
const MOVEMENTS: usize = 2 * TRAITS;
const CAPTURES: usize = MOVEMENTS + 1;
const POCKETED: usize = CAPTURES + 1;
const PER_KIND: usize = POCKETED + 1;

/// The features that all kinds share come first, so that what is learnt of one says something of the others.
const TO_MOVE: usize = 0;
const BEGINS: usize = 1;
const USUAL_RANGE: usize = 2;
const ANY_PIECE: usize = 3;
const ANY_MOVEMENT: usize = 4;
const ANY_CAPTURE: usize = 5;
pub const DISTANCE: usize = 6;
const SHARED: usize = 7;

/// Of the pieces at the start, the share that is left when the side that has more should go after the other.
const FEW_LEFT: f32 = 0.4;
/// Movements and counters are scaled by this, so that every feature usually differs by about one.
const SMALL: f32 = 0.2;
const SCARCITY: f32 = 12.0;

pub struct Features {
    kinds: usize,
    layers: usize,
    /// By player, then by square.
    traits: IndexVec<PlayerId, Vec<Traits>>,
    coordinates: Vec<(i32, i32)>,
    span: f32,
    pieces_at_start: f32,
    /// By board, then by sort: the side that owns it.
    sides: IndexVec<BoardId, IndexVec<Sort, Option<usize>>>,
    sorts: IndexVec<Sort, (KindId, PlayerId, LayerId)>,
    side_count: usize,
    first_side: usize,
    /// The cells of the counters that each player has, with the counter's number and the side.
    counters: Vec<(usize, usize, usize)>,
    /// By kind, how many movements one piece has in random play.
    pub usual_ranges: IndexVec<KindId, f32>,
}

fn is_same_sort(one: &(BoardId, Sort, Square), next: &(BoardId, Sort, Square)) -> bool {
    (one.0, one.1) == (next.0, next.1)
}

fn traits(rules: &Rules, player: PlayerId) -> Vec<Traits> {
    let (board, facing) = (&rules.board, rules.players[player].facing);
    let rows: Vec<_> = (1..=board.depth(facing)).map(|number| board.row(number, facing)).collect();
    let middling =
        |place: i32, length: i32| 1.0 - (2.0 * place as f32 / (length - 1).max(1) as f32 - 1.0).abs();
    let of = |square: Square| {
        let (row, (file, rank)) =
            (rows.iter().position(|row| row.has(square)).unwrap_or(0), board.coordinates(square));
        let ahead = row as f32 / (rows.len() - 1).max(1) as f32;
        let (across, along) = (middling(file, board.width), middling(rank, board.height));
        let middle = if facing.0 == 0 { across } else { along };
        [
            1.0,
            ahead - 0.3,
            ahead.powi(4) - 0.1,
            f32::from(u8::from(row == 0)) / 2.0,
            across.min(along) - 0.3,
            middle - 0.4,
        ]
    };
    (0..board.area()).map(|square| of(square as Square)).collect()
}

impl Features {
    pub fn of(variant: &Variant) -> Self {
        let rules = variant.model();
        let side = |board: BoardId, sort| rules.owner(sort).map(|owner| rules.sides[board][owner]);
        let own = rules.counters.iter().filter(|counter| counter.cells.len() > 1).enumerate();
        let cells = own.flat_map(|(number, counter)| {
            counter.cells.clone().zip(&rules.sides[0]).map(move |(cell, &side)| (cell, number, side))
        });
        Self {
            kinds: rules.kinds.len(),
            layers: rules.layers.len(),
            traits: rules.players.indices().map(|player| traits(rules, player)).collect(),
            coordinates: (0..rules.board.area())
                .map(|square| rules.board.coordinates(square as Square))
                .collect(),
            span: rules.board.width.max(rules.board.height) as f32,
            pieces_at_start: variant.start_setup().piece_count().max(1) as f32,
            sides: (rules.boards.indices())
                .map(|board| rules.sort_places().map(|sort| side(board, sort)).collect())
                .collect(),
            sorts: rules
                .sort_places()
                .map(|sort| (rules.kind_of(sort), rules.owner_of(sort), rules.layer_of(sort)))
                .collect(),
            side_count: rules.side_count(),
            first_side: rules.sides[0][rules.first],
            counters: cells.collect(),
            usual_ranges: rules.kinds.iter().map(|_| 0.0).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.of_layer(self.layers)
    }

    fn of_layer(&self, layer: usize) -> usize {
        self.of_counter(self.counters.last().map_or(0, |last| last.1 + 1)) + layer
    }

    fn of_counter(&self, number: usize) -> usize {
        SHARED + self.kinds * PER_KIND + number
    }

    /// What a weight is taken to be until the games say otherwise, and how firmly. In most games it is good to
    /// have pieces, and pieces that can do much.
    pub fn presumption(&self, feature: usize) -> (f32, f32) {
        match feature.checked_sub(SHARED).filter(|_| feature < self.of_counter(0)).map(|own| own % PER_KIND) {
            None => match feature {
                BEGINS => (0.0, 10.0),
                USUAL_RANGE => (0.4, 2.0),
                ANY_PIECE => (0.05, 2.0),
                ANY_MOVEMENT => (0.05, 2.0),
                _ => (0.0, 1.0),
            },
            Some(0 | POCKETED) => (0.0, 4.0),
            Some(MOVEMENTS | CAPTURES) => (0.0, 40.0),
            Some(_) => (0.0, 5.0),
        }
    }

    /// What counts for one side counts against the others, shared among them.
    fn sign(&self, owner: Option<usize>, side: usize) -> f32 {
        owner.map_or(0.0, |owner| if owner == side { 1.0 } else { -1.0 / (self.side_count - 1) as f32 })
    }

    /// Each feature with its value for a side. A feature may come more than once.
    #[inline(always)]
    pub fn terms(&self, survey: &Survey, side: usize, to_move: usize, mut add: impl FnMut(usize, f32)) {
        add(TO_MOVE, self.sign(Some(to_move), side));
        add(BEGINS, self.sign(Some(self.first_side), side) * (self.share_left(survey) - 0.5).max(0.0));
        for &(cell, number, owner) in &self.counters {
            add(
                self.of_counter(number),
                self.sign(Some(owner), side) * survey.counters[cell].clamp(-50, 50) as f32 * SMALL,
            );
        }
        for &(board, sort, count) in survey.pockets.iter().filter(|pocket| pocket.2 > 0) {
            let (kind, count) =
                (self.sorts[sort].0, self.sign(self.sides[board][sort], side) * f32::from(count));
            add(SHARED + kind.index() * PER_KIND + POCKETED, count);
            self.bare_terms(kind, count, &mut add);
        }
        self.piece_terms(survey, |board, sort| self.sign(self.sides[board][sort], side), &mut add);
        let mut counts: SmallVec<[u16; 16]> = smallvec![0; self.layers * self.side_count];
        for pieces in survey.pieces.chunk_by(is_same_sort) {
            let (board, sort, _) = pieces[0];
            if let Some(owner) = self.sides[board][sort] {
                counts[self.sorts[sort].2.index() * self.side_count + owner] += pieces.len() as u16;
            }
        }
        // The fewer a side has on a layer, the more each may matter.
        for (layer, counts) in counts.chunks(self.side_count).enumerate() {
            for (owner, &count) in counts.iter().enumerate() {
                add(
                    self.of_layer(layer),
                    self.sign(Some(owner), side) * -SCARCITY / (2.0 + f32::from(count)),
                );
            }
        }
        if let Some((leader, distance)) = self.pursuit(survey) {
            add(DISTANCE, self.sign(Some(leader), side) * distance);
        }
    }

    #[inline(always)]
    fn bare_terms(&self, kind: KindId, count: f32, add: &mut impl FnMut(usize, f32)) {
        add(ANY_PIECE, count);
        add(USUAL_RANGE, count * self.usual_ranges[kind] * SMALL);
    }

    fn share_left(&self, survey: &Survey) -> f32 {
        (survey.pieces.len() as f32 / self.pieces_at_start).min(1.0)
    }

    /// Those of the pieces on the boards, of which each sort counts so many times.
    #[inline(always)]
    pub fn piece_terms(
        &self,
        survey: &Survey,
        times: impl Fn(BoardId, Sort) -> f32,
        add: &mut impl FnMut(usize, f32),
    ) {
        let lateness = 0.6 - self.share_left(survey);
        for pieces in survey.pieces.chunk_by(is_same_sort) {
            let (board, sort, _) = pieces[0];
            let ((kind, owner, _), times, mut sums) = (self.sorts[sort], times(board, sort), [0.0; TRAITS]);
            for &(.., square) in pieces {
                sums.iter_mut()
                    .zip(&self.traits[owner][usize::from(square)])
                    .for_each(|(sum, more)| *sum += more);
            }
            let first = SHARED + kind.index() * PER_KIND;
            for (place, sum) in sums.into_iter().enumerate() {
                add(first + place, times * sum);
                add(first + TRAITS + place, times * sum * lateness);
            }
            self.bare_terms(kind, times * sums[0], add);
        }
        self.movement_terms(survey, times, add);
    }

    /// For a side, those that `terms` leaves out while the survey has no movements.
    #[inline(always)]
    pub fn further_terms(&self, survey: &Survey, side: usize, mut add: impl FnMut(usize, f32)) {
        self.movement_terms(survey, |board, sort| self.sign(self.sides[board][sort], side), &mut add);
    }

    #[inline(always)]
    fn movement_terms(
        &self,
        survey: &Survey,
        times: impl Fn(BoardId, Sort) -> f32,
        add: &mut impl FnMut(usize, f32),
    ) {
        for (sort, counts) in self.sorts.indices().zip(&survey.movements).filter(|(_, counts)| counts[0] > 0)
        {
            let (first, times) =
                (SHARED + self.sorts[sort].0.index() * PER_KIND, times(BoardId::FIRST, sort) * SMALL);
            let [movements, captures] = counts.map(|count| times * count as f32);
            add(first + MOVEMENTS, movements);
            add(ANY_MOVEMENT, movements);
            add(first + CAPTURES, captures);
            add(ANY_CAPTURE, captures);
        }
    }

    /// Where few pieces are left and one side has more: that side, and how far its pieces are from the others'.
    fn pursuit(&self, survey: &Survey) -> Option<(usize, f32)> {
        if self.side_count != 2 || self.share_left(survey) > FEW_LEFT {
            return None;
        }
        let of = |side| {
            survey.pieces.iter().filter(move |(board, sort, _)| self.sides[*board][*sort] == Some(side))
        };
        let counts = [0, 1].map(|side| of(side).count());
        let leader = (counts[0] != counts[1]).then_some(usize::from(counts[1] > counts[0]))?;
        let distance = |&(.., square): &(_, _, Square)| {
            let (file, rank) = self.coordinates[usize::from(square)];
            let others = of(1 - leader).map(|other| self.coordinates[usize::from(other.2)]);
            others.map(|other| (other.0 - file).abs() + (other.1 - rank).abs()).min().unwrap_or(0)
        };
        let mean = of(leader).map(distance).sum::<i32>() as f32 / counts[leader] as f32;
        Some((leader, 2.0 * mean / self.span - 1.0))
    }
}
