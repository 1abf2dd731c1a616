//! Simple things that may hold of every position that play can reach.

use std::rc::Rc;

use super::sets::{Description, Squares};
use super::state::{State, Table};
use super::{circuit::Bit, encoder::Encoder, number::Number};
use crate::board::{Bits, SquareSet};
use crate::engine::Setup;
use crate::rules::{Comparison, MarkId, Rules, Sort, Sorts, TagId};

/// Each is about all the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Confined(Plane, SquareSet),
    /// So many of a sort stand on these squares.
    AtMostOn(Sort, SquareSet, i32),
    AtMost(Stock, i32),
    AtLeast(Stock, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Sort(Sort),
    Tag(TagId),
    Mark(MarkId),
}

/// How many pieces of some sorts are on the board or in a pocket, plus one of the position's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stock {
    pub sorts: Sorts,
    pub counter: Option<usize>,
}

impl Plane {
    pub fn squares(self, setup: &Setup) -> SquareSet {
        let of_board = |board: &Setup| match self {
            Self::Sort(sort) => board.pieces().filter(|it| it.2.sort() == sort).map(|it| it.1).collect(),
            Self::Tag(tag) => board.tagged(tag),
            Self::Mark(mark) => board.marks[mark],
        };
        setup.boards().map(of_board).fold(SquareSet::EMPTY, |all, more| all | more)
    }
}

impl Stock {
    fn has(self, sort: Sort) -> bool {
        self.sorts >> sort.index() & 1 == 1
    }

    pub fn amount(self, setup: &Setup) -> i64 {
        let of_board = |board: &Setup| {
            let pocketed = board.pockets.iter_enumerated().filter(|(sort, _)| self.has(*sort));
            board.pieces().filter(|it| self.has(it.2.sort())).count() as i64
                + pocketed.map(|(_, &count)| i64::from(count)).sum::<i64>()
                + self.counter.map_or(0, |cell| board.counters[cell].into())
        };
        setup.boards().map(of_board).sum()
    }
}

impl Constraint {
    pub fn holds(self, setup: &Setup) -> bool {
        match self {
            Self::Confined(plane, squares) => !(plane.squares(setup) & !squares).any(),
            Self::AtMostOn(sort, squares, most) => {
                let pieces = setup.boards().flat_map(Setup::pieces);
                pieces.filter(|&(_, square, piece)| piece.sort() == sort && squares.has(square)).count()
                    as i32
                    <= most
            }
            Self::AtMost(stock, most) => stock.amount(setup) <= most.into(),
            Self::AtLeast(stock, least) => stock.amount(setup) >= least.into(),
        }
    }
}

impl Encoder<'_> {
    /// What is on the boards, and that with the rest.
    fn stock(&self, rules: &Rules, state: &State, stock: Stock) -> [Number; 2] {
        let pieces = Description::sorts(&rules.board, stock.sorts);
        state.tables.iter().fold([0.into(), 0.into()], |[standing, all], table| {
            let (contents, more) = (&table.contents, table.contents.count(&self.circuit, rules, &pieces));
            let pockets = contents.pockets.iter_enumerated().filter(|(sort, _)| stock.has(*sort));
            let rest =
                pockets.map(|(_, count)| count).chain(stock.counter.map(|cell| &contents.counters[cell]));
            [Number::plus(&standing, &more), rest.fold(Number::plus(&all, &more), |all, more| all.plus(more))]
        })
    }

    fn count_on(&self, rules: &Rules, state: &State, sort: Sort, squares: SquareSet) -> Number {
        let squares = Squares::constant(&rules.board, squares);
        let planes =
            state.tables.iter().map(|table| table.contents.planes[sort].and(&self.circuit, &squares));
        Number::sum(0, planes.flat_map(|plane| plane.terms().collect::<Vec<_>>()))
    }

    pub fn keeps(&self, rules: &Rules, state: &State, constraint: Constraint) -> Bit {
        let circuit = &self.circuit;
        match constraint {
            Constraint::Confined(plane, squares) => {
                let outside = Squares::constant(&rules.board, !squares);
                let strays = |table: &Rc<Table>| match plane {
                    Plane::Sort(sort) => table.contents.planes[sort].meets(circuit, &outside),
                    Plane::Tag(tag) => table.contents.tags[tag].meets(circuit, &outside),
                    Plane::Mark(mark) => table.contents.marks[mark].meets(circuit, &outside),
                };
                !circuit.any(state.tables.iter().map(strays))
            }
            Constraint::AtMostOn(sort, squares, most) => {
                !self.at_least(&self.count_on(rules, state, sort, squares), i128::from(most) + 1)
            }
            // The first follows from the second, but is counted as the rules count, which the solver sees sooner.
            Constraint::AtMost(stock, most) => {
                let amounts =
                    self.stock(rules, state, stock).into_iter().skip(stock.counter.is_some().into());
                !circuit.any(amounts.map(|amount| self.at_least(&amount, i128::from(most) + 1)))
            }
            Constraint::AtLeast(stock, least) => {
                self.at_least(&self.stock(rules, state, stock)[1], least.into())
            }
        }
    }

    /// Given that it is kept before.
    pub fn breaks(&self, rules: &Rules, [before, after]: [&State; 2], constraint: Constraint) -> Bit {
        // An amount has to change in order to pass its bound, and whether it does is far easier to tell.
        let changes = |stock, way| {
            let [before, after] = [before, after].map(|state| self.stock(rules, state, stock));
            self.compare(way, &after[1], &before[1])
        };
        let may_break = match constraint {
            Constraint::Confined(..) => Bit::TRUE,
            Constraint::AtMostOn(sort, squares, _) => {
                let [before, after] = [before, after].map(|state| self.count_on(rules, state, sort, squares));
                self.compare(Comparison::More, &after, &before)
            }
            Constraint::AtMost(stock, _) => changes(stock, Comparison::More),
            Constraint::AtLeast(stock, _) => changes(stock, Comparison::Less),
        };
        if may_break.is_possible() {
            self.circuit.and(may_break, !self.keeps(rules, after, constraint))
        } else {
            may_break
        }
    }
}
