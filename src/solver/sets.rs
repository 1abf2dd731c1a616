//! Sets of squares, descriptions of pieces, and small sets of other things, with a bit for each member.

use index_vec::IndexVec;
use std::rc::Rc;

use super::circuit::{Bit, Circuit};
use crate::board::{Bits, Board, Square, SquareSet};
use crate::rules::{LayerId, Rules, SetOperator, Sort, Sorts};

pub fn operate(circuit: &Circuit, operator: SetOperator, left: Bit, right: Bit) -> Bit {
    match operator {
        SetOperator::And => circuit.and(left, right),
        SetOperator::Or => circuit.or(left, right),
        SetOperator::Except => circuit.and(left, !right),
    }
}

/// Those that can be members, in order. A player, a layer, a kind or a card has one member.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Members<T>(Vec<(T, Bit)>);

impl<T: Copy + Ord> Members<T> {
    pub fn only(member: T) -> Self {
        Self(vec![(member, Bit::TRUE)])
    }

    pub fn gather(circuit: &Circuit, members: impl IntoIterator<Item = (T, Bit)>) -> Self {
        let mut members: Vec<_> = members.into_iter().filter(|(_, bit)| bit.is_possible()).collect();
        members.sort_unstable();
        let joined = |same: &[(T, Bit)]| (same[0].0, circuit.any(same.iter().map(|member| member.1)));
        Self(members.chunk_by(|one, next| one.0 == next.0).map(joined).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (T, Bit)> + Clone {
        self.0.iter().copied()
    }

    pub fn has(&self, wanted: T) -> Bit {
        self.0.binary_search_by_key(&wanted, |member| member.0).map_or(Bit::FALSE, |index| self.0[index].1)
    }

    pub fn known(&self) -> Option<T> {
        if let [(member, Bit::TRUE)] = self.0[..] { Some(member) } else { None }
    }

    pub fn some(&self, circuit: &Circuit) -> Bit {
        circuit.any(self.iter().map(|(_, bit)| bit))
    }

    pub fn provided(&self, circuit: &Circuit, condition: Bit) -> Self {
        Self::gather(circuit, self.iter().map(|(member, bit)| (member, circuit.and(bit, condition))))
    }

    pub fn map<U: Copy + Ord>(&self, circuit: &Circuit, convert: impl Fn(T) -> U) -> Members<U> {
        Members::gather(circuit, self.iter().map(|(member, bit)| (convert(member), bit)))
    }

    /// For what is used only where it has a member: if just one can be that, it is.
    pub fn assumed(self) -> Self {
        if let [(member, _)] = self.0[..] { Self::only(member) } else { self }
    }

    /// Whether `test` holds for some member.
    pub fn any(&self, circuit: &Circuit, mut test: impl FnMut(T) -> Bit) -> Bit {
        circuit.any(self.iter().map(|(member, bit)| circuit.and(bit, test(member))))
    }

    pub fn meets(&self, circuit: &Circuit, other: &Self) -> Bit {
        self.any(circuit, |member| other.has(member))
    }

    pub fn zip(&self, circuit: &Circuit, other: &Self, join: impl Fn(Bit, Bit) -> Bit) -> Self {
        let members = self.iter().chain(other.iter()).map(|(member, _)| member);
        Self::gather(circuit, members.map(|member| (member, join(self.has(member), other.has(member)))))
    }

    pub fn same(&self, circuit: &Circuit, other: &Self) -> Bit {
        !self.zip(circuit, other, |left, right| !circuit.same(left, right)).some(circuit)
    }

    pub fn select(circuit: &Circuit, condition: Bit, then: &Self, otherwise: &Self) -> Self {
        then.zip(circuit, otherwise, |then, otherwise| circuit.select(condition, then, otherwise))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Squares {
    /// By square. Those of holes are false.
    bits: Rc<[Bit]>,
    /// Whether it is known to have at most one square. Then one round of a loop serves for the whole board.
    pub is_single: bool,
}

impl Squares {
    pub fn new(board: &Board, mut bit: impl FnMut(Square) -> Bit) -> Self {
        let on_board = |square| if board.squares.has(square) { bit(square) } else { Bit::FALSE };
        Self::of((0..board.area()).map(|square| square as Square).map(on_board).collect())
    }

    fn of(bits: Rc<[Bit]>) -> Self {
        Self { is_single: bits.iter().filter(|bit| bit.is_possible()).nth(1).is_none(), bits }
    }

    pub fn constant(board: &Board, squares: SquareSet) -> Self {
        Self::new(board, |square| squares.has(square).into())
    }

    pub fn none(board: &Board) -> Self {
        Self::constant(board, SquareSet::EMPTY)
    }

    pub fn one(board: &Board, square: Square) -> Self {
        Self::constant(board, SquareSet::single(square))
    }

    /// Each square is in it if one of the bits that come with it is true.
    pub fn gather(
        circuit: &Circuit,
        board: &Board,
        squares: impl IntoIterator<Item = (Square, Bit)>,
    ) -> Self {
        let squares = Members::gather(circuit, squares);
        Self::new(board, |square| squares.has(square))
    }

    pub fn single_if(self, is_single: bool) -> Self {
        Self { is_single: self.is_single || is_single, ..self }
    }

    pub fn has(&self, square: Square) -> Bit {
        self.bits[usize::from(square)]
    }

    /// Those that can be in it.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Bit)> {
        let all = self.bits.iter().enumerate().map(|(square, &bit)| (square as Square, bit));
        all.filter(|(_, bit)| bit.is_possible())
    }

    pub fn bits(&self) -> impl Iterator<Item = Bit> {
        self.bits.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn is_whole(&self, board: &Board) -> bool {
        board.squares.squares().all(|square| self.has(square) == Bit::TRUE)
    }

    pub fn some(&self, circuit: &Circuit) -> Bit {
        circuit.any(self.bits())
    }

    fn zip(&self, circuit: &Circuit, other: &Self, join: impl Fn(Bit, Bit) -> Bit) -> Self {
        circuit.charge(self.bits.len() / 8);
        Self::of(self.bits().zip(other.bits()).map(|(left, right)| join(left, right)).collect())
    }

    pub fn combine(&self, circuit: &Circuit, operator: SetOperator, other: &Self) -> Self {
        self.zip(circuit, other, |left, right| operate(circuit, operator, left, right)).single_if(
            match operator {
                SetOperator::And => self.is_single || other.is_single,
                SetOperator::Or => self.is_single && other.is_empty() || other.is_single && self.is_empty(),
                SetOperator::Except => self.is_single,
            },
        )
    }

    pub fn and(&self, circuit: &Circuit, other: &Self) -> Self {
        self.combine(circuit, SetOperator::And, other)
    }

    pub fn or(&self, circuit: &Circuit, other: &Self) -> Self {
        self.combine(circuit, SetOperator::Or, other)
    }

    pub fn except(&self, circuit: &Circuit, other: &Self) -> Self {
        self.combine(circuit, SetOperator::Except, other)
    }

    pub fn meets(&self, circuit: &Circuit, other: &Self) -> Bit {
        self.and(circuit, other).some(circuit)
    }

    pub fn provided(&self, circuit: &Circuit, condition: Bit) -> Self {
        self.zip(circuit, self, |bit, _| circuit.and(bit, condition)).single_if(self.is_single)
    }

    pub fn same(&self, circuit: &Circuit, other: &Self) -> Bit {
        circuit.all(self.bits().zip(other.bits()).map(|(left, right)| circuit.same(left, right)))
    }

    pub fn select(circuit: &Circuit, condition: Bit, then: &Self, otherwise: &Self) -> Self {
        then.zip(circuit, otherwise, |then, otherwise| circuit.select(condition, then, otherwise))
            .single_if(then.is_single && otherwise.is_single)
    }

    /// Its first square.
    pub fn lowest(&self, circuit: &Circuit) -> Self {
        let mut is_past = Bit::FALSE;
        let first = |bit| {
            let is_first = circuit.and(bit, !is_past);
            is_past = circuit.or(is_past, bit);
            is_first
        };
        Self::of(self.bits().map(first).collect()).single_if(true)
    }
}

/// A test that a piece of some sort, on some square, may pass.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Description {
    /// No sort is in two of them.
    pub parts: Vec<(Sorts, Squares)>,
    /// Whether all the parts together are known to have at most one square.
    pub is_single: bool,
}

impl Description {
    pub fn at(sorts: Sorts, squares: Squares) -> Self {
        let mut description = Self { is_single: squares.is_single, ..Self::default() };
        description.push(sorts, squares);
        description
    }

    pub fn sorts(board: &Board, sorts: Sorts) -> Self {
        Self::at(sorts, Squares::constant(board, board.squares))
    }

    /// Whatever stands on these squares of each layer.
    pub fn places(rules: &Rules, layers: &IndexVec<LayerId, Squares>) -> Self {
        let mut description = Self::default();
        for (layer, squares) in layers.iter_enumerated() {
            description.push(rules.layer_sorts(layer), squares.clone());
        }
        description
    }

    /// The sorts must be new to it.
    pub fn push(&mut self, sorts: Sorts, squares: Squares) {
        if sorts != 0 && !squares.is_empty() {
            match self.parts.iter_mut().find(|part| part.1 == squares) {
                Some(part) => part.0 |= sorts,
                None => self.parts.push((sorts, squares)),
            }
        }
    }

    /// The squares on which a piece of this sort passes.
    pub fn squares_for(&self, board: &Board, sort: Sort) -> Squares {
        let part = self.parts.iter().find(|(sorts, _)| sorts >> sort.index() & 1 == 1);
        part.map_or_else(|| Squares::none(board), |part| part.1.clone())
    }

    pub fn on_layer(&self, rules: &Rules, layer: LayerId) -> impl Iterator<Item = (Sorts, &Squares)> {
        let own = rules.layer_sorts(layer);
        self.parts.iter().map(move |(sorts, squares)| (sorts & own, squares)).filter(|part| part.0 != 0)
    }

    pub fn zip(&self, board: &Board, other: &Self, join: impl Fn(&Squares, &Squares) -> Squares) -> Self {
        let with_the_rest = |description: &Self| {
            let rest = !description.parts.iter().fold(0, |all, part| all | part.0);
            [&description.parts[..], &[(rest, Squares::none(board))]].concat()
        };
        let (mut joined, others) = (Self::default(), with_the_rest(other));
        for (left, here) in with_the_rest(self) {
            for (right, there) in others.iter().filter(|(right, _)| left & right != 0) {
                joined.push(left & right, join(&here, there));
            }
        }
        joined
    }

    pub fn combine(&self, circuit: &Circuit, board: &Board, operator: SetOperator, other: &Self) -> Self {
        let is_single = match operator {
            SetOperator::And => self.is_single || other.is_single,
            SetOperator::Or => false,
            SetOperator::Except => self.is_single,
        };
        Self { is_single, ..self.zip(board, other, |left, right| left.combine(circuit, operator, right)) }
    }
}

/// One piece.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    pub sort: Members<Sort>,
    pub square: Squares,
}
