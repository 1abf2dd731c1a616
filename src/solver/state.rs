//! A position in which every part is a circuit.

use index_vec::IndexVec;
use std::rc::Rc;

use super::circuit::{Bit, Circuit};
use super::number::{Number, Term};
use super::sets::{Description, Members, Squares};
use crate::board::{Bits, Square};
use crate::rules::{BoardId, CardId, LayerId, MarkId, MemoryId, PlayerId, Rules, Sort, Sorts, TagId};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// Rules see the first.
    pub tables: Vec<Rc<Table>>,
    /// False if it follows a move that does not exist. Then the rest means nothing.
    pub is_real: Bit,
}

/// One board, and all that belongs to it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table {
    pub contents: Contents,
    pub actor: Members<PlayerId>,
    pub move_number: Number,
    /// By cell.
    pub zones: Vec<Pile>,
    /// Whether each holds a board, and that board.
    pub memories: IndexVec<MemoryId, (Bit, Rc<Contents>)>,
}

/// What a memory holds of a board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Contents {
    /// By sort.
    pub planes: IndexVec<Sort, Squares>,
    pub counts: PieceCounts,
    pub tags: IndexVec<TagId, Squares>,
    pub marks: IndexVec<MarkId, Squares>,
    pub counters: Vec<Number>,
    /// By sort.
    pub pockets: IndexVec<Sort, Number>,
    pub in_force: Pile,
    pub clock: Number,
}

/// The pieces as they once stood, and those that have come and gone since. A piece that only moves
/// leaves no trace here, so counts before and after a move differ by just a few bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PieceCounts {
    planes: Rc<IndexVec<Sort, Squares>>,
    changes: Vec<Rc<Change>>,
}

/// One piece that comes or goes.
#[derive(PartialEq, Eq, Hash)]
struct Change {
    gain: i128,
    square: Option<Square>,
    sort: Members<Sort>,
}

impl PieceCounts {
    pub fn of(planes: &IndexVec<Sort, Squares>) -> Self {
        Self { planes: planes.clone().into(), changes: Vec::new() }
    }

    pub fn note(&mut self, gain: i128, square: Option<Square>, sort: Members<Sort>) {
        self.changes.push(Rc::new(Change { gain, square, sort }));
    }

    /// The sorts must be of one layer.
    fn terms(&self, circuit: &Circuit, rules: &Rules, sorts: Sorts) -> Vec<Term> {
        let standing = rules.board.squares.squares().map(|square| Term {
            bit: stands(circuit, &self.planes, sorts, square),
            weight: 1,
            square: Some(square),
        });
        let changes = self.changes.iter().map(|change| Term {
            bit: change.sort.any(circuit, |sort| (sorts >> sort.index() & 1 == 1).into()),
            weight: change.gain,
            square: change.square,
        });
        standing.chain(changes).collect()
    }
}

fn stands(circuit: &Circuit, planes: &IndexVec<Sort, Squares>, sorts: Sorts, square: Square) -> Bit {
    circuit.any(sorts.squares().map(|sort| planes[usize::from(sort)].has(square)))
}

/// Cards in order, with gaps between them that do not count.
pub type Pile = Vec<Slot>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    /// None in a gap.
    pub card: Members<CardId>,
    /// These two are for what is in force.
    pub holder: Members<PlayerId>,
    pub turns: Number,
}

impl Slot {
    pub fn of(card: Members<CardId>) -> Self {
        Self { card, holder: Members::default(), turns: 0.into() }
    }

    pub fn provided(&self, circuit: &Circuit, condition: Bit) -> Self {
        Self { card: self.card.provided(circuit, condition), ..self.clone() }
    }

    pub fn is_gap(&self) -> bool {
        self.card.iter().next().is_none()
    }
}

impl State {
    pub fn table(&self) -> &Table {
        &self.tables[0]
    }

    pub fn contents(&self) -> &Contents {
        &self.tables[0].contents
    }

    pub fn seen_from(&self, board: BoardId) -> Rc<Self> {
        let mut turned = self.clone();
        turned.tables.rotate_left(board.index() % self.tables.len());
        Rc::new(turned)
    }

    /// Without its move numbers, and what it keeps of how it came about.
    pub fn bare(mut self) -> Self {
        for table in self.tables.iter_mut().map(Rc::make_mut) {
            let Contents { planes, tags, marks, counts, .. } = &mut table.contents;
            planes.iter_mut().chain(tags).chain(marks).for_each(|squares| squares.is_single = false);
            (*counts, table.move_number) = (PieceCounts::of(&IndexVec::new()), 1.into());
        }
        self
    }

    pub fn table_mut(self: &mut Rc<Self>) -> &mut Table {
        Rc::make_mut(&mut Rc::make_mut(self).tables[0])
    }
}

impl Contents {
    /// Whether a piece of one of these sorts stands there.
    pub fn stands(&self, circuit: &Circuit, sorts: Sorts, square: Square) -> Bit {
        stands(circuit, &self.planes, sorts, square)
    }

    /// Where a piece of one of these sorts stands, among some squares.
    pub fn standing(&self, circuit: &Circuit, rules: &Rules, sorts: Sorts, among: &Squares) -> Squares {
        let stands = |square| match among.has(square) {
            Bit::FALSE => Bit::FALSE,
            is_among => circuit.and(is_among, self.stands(circuit, sorts, square)),
        };
        circuit.charge(rules.board.area() / 8);
        Squares::new(&rules.board, stands).single_if(among.is_single)
    }

    /// Where the pieces of one layer that fit a description stand.
    pub fn matches(&self, circuit: &Circuit, rules: &Rules, pieces: &Description, layer: LayerId) -> Squares {
        let parts =
            pieces.on_layer(rules, layer).map(|(sorts, among)| self.standing(circuit, rules, sorts, among));
        let squares = parts.reduce(|all, part| all.or(circuit, &part));
        squares.unwrap_or_else(|| Squares::none(&rules.board)).single_if(pieces.is_single)
    }

    pub fn squares_of(&self, circuit: &Circuit, rules: &Rules, pieces: &Description) -> Squares {
        let layers = rules.layers.indices().map(|layer| self.matches(circuit, rules, pieces, layer));
        layers
            .fold(Squares::none(&rules.board), |all, layer| all.or(circuit, &layer))
            .single_if(pieces.is_single)
    }

    pub fn count(&self, circuit: &Circuit, rules: &Rules, pieces: &Description) -> Number {
        let mut terms = Vec::new();
        for layer in rules.layers.indices() {
            let mut local = Description::default();
            for (sorts, among) in pieces.on_layer(rules, layer) {
                match among.is_whole(&rules.board) {
                    true => terms.extend(self.counts.terms(circuit, rules, sorts)),
                    false => local.push(sorts, among.clone()),
                }
            }
            terms.extend(self.matches(circuit, rules, &local, layer).terms());
        }
        Number::sum(0, terms)
    }

    pub fn select(circuit: &Circuit, condition: Bit, then: &Self, otherwise: &Self) -> Self {
        if let Bit::TRUE | Bit::FALSE = condition {
            return if condition == Bit::TRUE { then } else { otherwise }.clone();
        }
        let squares = |part: fn(&Self) -> &Vec<Squares>| -> Vec<_> {
            let pairs = part(then).iter().zip(part(otherwise));
            pairs.map(|(then, otherwise)| Squares::select(circuit, condition, then, otherwise)).collect()
        };
        let number = |(then, otherwise)| Number::select(circuit, condition, then, otherwise, None);
        let planes = squares(|contents| &contents.planes.raw).into();
        let slots = then.in_force.iter().map(|slot| slot.provided(circuit, condition));
        Self {
            counts: PieceCounts::of(&planes),
            planes,
            tags: squares(|contents| &contents.tags.raw).into(),
            marks: squares(|contents| &contents.marks.raw).into(),
            counters: then.counters.iter().zip(&otherwise.counters).map(number).collect(),
            pockets: then.pockets.iter().zip(&otherwise.pockets).map(number).collect(),
            in_force: slots
                .chain(otherwise.in_force.iter().map(|slot| slot.provided(circuit, !condition)))
                .collect(),
            clock: number((&then.clock, &otherwise.clock)),
        }
    }
}

impl Squares {
    /// They add up to its size.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.iter().map(|(square, bit)| Term { bit, weight: 1, square: Some(square) })
    }
}
