//! Between positions and circuits: the inputs that stand for any position, and the way back from a model.

use index_vec::{Idx, IndexVec, index_vec};
use std::{rc::Rc, sync::Arc};

use super::circuit::{Bit, Circuit, Owner};
use super::sets::{Members, Squares};
use super::state::{Contents, PieceCounts, Pile, Slot, State, Table};
use super::{encoder::Encoder, number::Number};
use crate::board::{Bits, SquareSet};
use crate::engine::{Enactment, Piece, Setup};
use crate::rules::{CardId, Comparison, Field, Mark, PlayerId, Rules, Sort};

/// How many cards the inputs have room for. Nothing else about a position is limited.
#[derive(Clone, Copy)]
pub struct Room {
    /// In each pile of a zone.
    pub cards: usize,
    pub in_force: usize,
}

impl Encoder<'_> {
    /// Any position, valid or not, in which this player is to move on the first board. With every input
    /// false it is empty.
    pub fn any_state(&self, rules: &Rules, actor: PlayerId, room: Room) -> Rc<State> {
        let circuit = &self.circuit;
        let cards: Vec<_> = rules.cards.indices().filter(|&card| rules.cards[card].cost.is_some()).collect();
        let pile = |_| (0..room.cards).map(|_| Slot::of(optional_member(circuit, &cards))).collect();
        let memory = |_| (circuit.input(Owner::POSITION), Rc::new(self.any_contents(rules, room)));
        let table = |board| Table {
            contents: self.any_contents(rules, room),
            actor: if board == 0 { Members::only(actor) } else { any_player(circuit, rules) },
            move_number: self.any_move_number(rules),
            zones: (0..rules.zone_cells()).map(pile).collect(),
            memories: rules.memories.iter().map(memory).collect(),
        };
        Rc::new(State {
            tables: rules.boards.indices().map(table).map(Rc::new).collect(),
            is_real: Bit::TRUE,
        })
    }

    pub fn any_move_number(&self, rules: &Rules) -> Number {
        if rules.has_field(Field::MoveNumber) { self.any_positive() } else { 1.into() }
    }

    pub fn any_positive(&self) -> Number {
        let mut digits = inputs(&self.circuit, 31);
        digits[0] = self.circuit.or(digits[0], !self.circuit.any(digits[1..].iter().copied()));
        Number::binary(&digits, false)
    }

    fn any_contents(&self, rules: &Rules, room: Room) -> Contents {
        let (circuit, board) = (&self.circuit, &rules.board);
        let mut planes = index_vec![Squares::none(board); rules.sort_count()];
        for layer in rules.layers.indices() {
            let sorts = rules.layer_sorts(layer);
            let cells: Vec<_> =
                (0..board.area()).map(|_| circuit.optional_one_of(sorts.count() as usize)).collect();
            for (index, sort) in sorts.squares().enumerate() {
                planes[usize::from(sort)] = Squares::new(board, |square| cells[usize::from(square)][index]);
            }
        }
        let any_squares = || Squares::new(board, |_| circuit.input(Owner::POSITION));
        let counter = |initial: i32| {
            let digit = |(place, input): (usize, Bit)| if initial >> place & 1 == 1 { !input } else { input };
            Number::binary(&inputs(circuit, 32).into_iter().enumerate().map(digit).collect::<Vec<_>>(), true)
        };
        let unsigned =
            |is_kept: bool, digits| Number::binary(&inputs(circuit, if is_kept { digits } else { 0 }), false);
        let mark = |mark: &Mark| {
            let has_room = |square| mark.edge.is_none_or(|way| board.step(square, way).is_some()).into();
            any_squares().and(circuit, &Squares::new(board, has_room))
        };
        let mut contents = Contents {
            counts: PieceCounts::of(&planes),
            planes,
            tags: IndexVec::new(),
            marks: rules.marks.iter().map(mark).collect(),
            counters: rules
                .counters
                .iter()
                .flat_map(|it| it.cells.clone().map(|_| counter(it.initial)))
                .collect(),
            pockets: rules
                .sort_places()
                .map(|sort| unsigned(rules.pocket.contains(&rules.kind_of(sort)), 8))
                .collect(),
            in_force: self.any_in_force(rules, room),
            clock: unsigned(rules.has_field(Field::Clock), 31),
        };
        let tagged = |layer| contents.standing(circuit, rules, rules.layer_sorts(layer), &any_squares());
        contents.tags = rules.tags.iter().map(|tag| tagged(tag.layer)).collect();
        contents
    }

    fn any_in_force(&self, rules: &Rules, room: Room) -> Pile {
        let (circuit, lasting, mut pile) =
            (&self.circuit, rules.lasting_cards().collect::<Vec<_>>(), Pile::new());
        let whole = |card: CardId| i128::from(rules.cards[card].lasts.unwrap_or(0));
        for _ in 0..room.in_force.min(lasting.len()) {
            let left = Number::binary(&inputs(circuit, 8), false).plus(&1.into());
            let is_fit = |card| {
                let has_turns =
                    if whole(card) == 0 { Bit::TRUE } else { !self.at_least(&left, whole(card) + 1) };
                circuit.and(has_turns, !circuit.any(pile.iter().map(|earlier| earlier.card.has(card))))
            };
            let card = optional_member(circuit, &lasting);
            let card = Members::gather(
                circuit,
                card.iter().map(|(card, bit)| (card, circuit.and(bit, is_fit(card)))),
            );
            let counts_turns = card.any(circuit, |card| (whole(card) > 0).into());
            let turns = Number::select(circuit, counts_turns, &left, &0.into(), None);
            pile.push(Slot { card, holder: any_player(circuit, rules), turns });
        }
        pile
    }

    /// Whether two positions are the same, their move numbers aside.
    pub fn same_state(&self, one: &State, other: &State) -> Bit {
        let circuit = &self.circuit;
        let same_table = |(one, other): (&Rc<Table>, &Rc<Table>)| {
            let zones = one.zones.iter().zip(&other.zones).map(|(one, other)| self.same_pile(one, other));
            let memories = one.memories.iter().zip(&other.memories).map(|(one, other)| {
                circuit.and(
                    circuit.same(one.0, other.0),
                    circuit.implies(one.0, self.same_contents(&one.1, &other.1)),
                )
            });
            let rest =
                [self.same_contents(&one.contents, &other.contents), one.actor.same(circuit, &other.actor)];
            circuit.all(zones.chain(memories).chain(rest))
        };
        circuit.all(one.tables.iter().zip(&other.tables).map(same_table))
    }

    pub fn same_move_numbers(&self, one: &State, other: &State) -> Bit {
        let tables = one.tables.iter().zip(&other.tables);
        self.circuit.all(
            tables.map(|(one, other)| self.compare(Comparison::Equal, &one.move_number, &other.move_number)),
        )
    }

    fn same_contents(&self, one: &Contents, other: &Contents) -> Bit {
        let squares = |it: &Contents| [&it.planes.raw[..], &it.tags.raw, &it.marks.raw].concat();
        let numbers =
            |it: &Contents| [&it.counters[..], &it.pockets.raw, std::slice::from_ref(&it.clock)].concat();
        let squares =
            squares(one).into_iter().zip(squares(other)).map(|(one, other)| one.same(&self.circuit, &other));
        let numbers = numbers(one).into_iter().zip(numbers(other));
        let numbers = numbers.map(|(one, other)| self.compare(Comparison::Equal, &one, &other));
        self.circuit.all(squares.chain(numbers).chain([self.same_pile(&one.in_force, &other.in_force)]))
    }

    fn same_pile(&self, one: &Pile, other: &Pile) -> Bit {
        if one == other {
            return Bit::TRUE;
        }
        let circuit = &self.circuit;
        let mut agreements = vec![self.compare(Comparison::Equal, &self.size(one), &self.size(other))];
        for (index, left) in one.iter().enumerate() {
            for (other_index, right) in other.iter().enumerate() {
                let are_level = self.compare(
                    Comparison::Equal,
                    &self.size(&one[..index]),
                    &self.size(&other[..other_index]),
                );
                let are_same = circuit.all([
                    left.card.same(circuit, &right.card),
                    left.holder.same(circuit, &right.holder),
                    self.compare(Comparison::Equal, &left.turns, &right.turns),
                ]);
                agreements.push(!circuit.all([
                    left.card.some(circuit),
                    right.card.some(circuit),
                    are_level,
                    !are_same,
                ]));
            }
        }
        circuit.all(agreements)
    }
}

fn inputs(circuit: &Circuit, count: usize) -> Vec<Bit> {
    (0..count).map(|_| circuit.input(Owner::POSITION)).collect()
}

fn optional_member<T: Idx>(circuit: &Circuit, among: &[T]) -> Members<T> {
    Members::gather(circuit, among.iter().copied().zip(circuit.optional_one_of(among.len())))
}

fn any_player(circuit: &Circuit, rules: &Rules) -> Members<PlayerId> {
    let later = optional_member(circuit, &rules.players.indices().skip(1).collect::<Vec<_>>());
    Members::gather(circuit, later.iter().chain([(PlayerId::FIRST, !later.some(circuit))]))
}

impl State {
    /// The position that it is where `holds` gives each bit's value. Chance has its first seed.
    pub fn setup(&self, rules: &Rules, holds: &dyn Fn(Bit) -> bool) -> Setup {
        let board = |table: &Rc<Table>| {
            let mut setup = table.contents.setup(rules, holds);
            setup.actor = member(&table.actor, holds).unwrap_or_default();
            setup.move_number = table.move_number.value(holds);
            let cards = |pile: &Pile| {
                pile.iter().filter_map(|slot| Some(member(&slot.card, holds)?.held())).collect()
            };
            setup.zones = table.zones.iter().map(cards).collect();
            let memory = |(is_held, kept): &(Bit, Rc<Contents>)| {
                holds(*is_held).then(|| Arc::new(kept.setup(rules, holds)))
            };
            setup.memories = table.memories.iter().map(memory).collect();
            setup
        };
        Setup::of_boards(self.tables.iter().map(board).collect())
    }

    pub fn constant(rules: &Rules, setup: &Setup) -> Self {
        let table = |setup: &Setup| Table {
            contents: Contents::constant(rules, setup),
            actor: Members::only(setup.actor),
            move_number: setup.move_number.into(),
            zones: (setup.zones.iter())
                .map(|cards| cards.iter().map(|&card| Slot::of(Members::only(card.into()))).collect())
                .collect(),
            memories: (setup.memories.iter())
                .map(|kept| {
                    (
                        kept.is_some().into(),
                        Contents::constant(rules, kept.as_deref().unwrap_or(setup)).into(),
                    )
                })
                .collect(),
        };
        Self { tables: setup.boards().map(table).map(Rc::new).collect(), is_real: Bit::TRUE }
    }
}

fn member<T: Idx>(members: &Members<T>, holds: &dyn Fn(Bit) -> bool) -> Option<T> {
    members.iter().find(|&(_, bit)| holds(bit)).map(|(member, _)| member)
}

impl Contents {
    fn setup(&self, rules: &Rules, holds: &dyn Fn(Bit) -> bool) -> Setup {
        let mut setup = Setup::empty(rules);
        let squares = |set: &Squares| -> SquareSet {
            set.iter().filter(|&(_, bit)| holds(bit)).map(|(square, _)| square).collect()
        };
        for (sort, plane) in self.planes.iter_enumerated() {
            squares(plane)
                .squares()
                .for_each(|square| *setup.cell(rules.layer_of(sort), square) = Some(Piece::new(sort)));
        }
        for (tag, plane) in self.tags.iter_enumerated() {
            for square in squares(plane).squares() {
                setup.cell(rules.tags[tag].layer, square).iter_mut().for_each(|piece| piece.set(tag, true));
            }
        }
        setup.marks = self.marks.iter().map(squares).collect();
        setup.counters = self.counters.iter().map(|counter| counter.value(holds)).collect();
        let pockets = setup.pockets.iter_mut().zip(&self.pockets);
        pockets.for_each(|(count, pocket)| *count = pocket.value(holds) as u8);
        let enactment = |slot: &Slot| {
            let (card, holder) = member(&slot.card, holds).zip(member(&slot.holder, holds))?;
            Some(Enactment { card, holder, turns: slot.turns.value(holds) as u8 })
        };
        setup.in_force = self.in_force.iter().filter_map(enactment).collect();
        setup.clock = self.clock.value(holds);
        setup
    }

    fn constant(rules: &Rules, setup: &Setup) -> Self {
        let squares = |squares| Squares::constant(&rules.board, squares);
        let plane = |sort| squares(setup.pieces().filter(|it| it.2.sort() == sort).map(|it| it.1).collect());
        let planes: IndexVec<Sort, _> = rules.sort_places().map(plane).collect();
        let slot = |it: &Enactment| Slot {
            card: Members::only(it.card),
            holder: Members::only(it.holder),
            turns: i32::from(it.turns).into(),
        };
        let pocket = |sort: Sort| setup.pockets.get(sort).map_or(0, |&count| i32::from(count)).into();
        Self {
            counts: PieceCounts::of(&planes),
            planes,
            tags: rules.tags.indices().map(|tag| squares(setup.tagged(tag))).collect(),
            marks: setup.marks.iter().copied().map(squares).collect(),
            counters: setup.counters.iter().map(|&value| value.into()).collect(),
            pockets: rules.sort_places().map(pocket).collect(),
            in_force: setup.in_force.iter().map(slot).collect(),
            clock: setup.clock.into(),
        }
    }
}
