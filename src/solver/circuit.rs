//! A Boolean circuit of AND gates. Constants are folded, and equal gates are one gate.

use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::{ops::Not, rc::Rc};

/// The output of a node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether it can be true, as far as folding shows.
    pub fn is_possible(self) -> bool {
        self != Self::FALSE
    }
}

impl From<bool> for Bit {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// What an input describes: the position, or one of the moves that a question supposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner(pub u32);

impl Owner {
    pub const POSITION: Self = Self(0);
}

#[derive(Clone)]
pub enum Node {
    False,
    Input(Owner),
    /// Stands for a question that is not written out yet, by its index among the encoder's.
    Proxy(usize),
    Pair([Bit; 2]),
    Wide(Rc<[Bit]>),
}

impl Node {
    pub fn operands(&self) -> &[Bit] {
        match self {
            Self::Pair(operands) => operands,
            Self::Wide(operands) => operands,
            _ => &[],
        }
    }
}

pub struct Circuit {
    nodes: RefCell<Vec<Node>>,
    pairs: RefCell<FxHashMap<[Bit; 2], Bit>>,
    wide: RefCell<FxHashMap<Rc<[Bit]>, Bit>>,
    work: Cell<u64>,
    searching: Cell<u64>,
}

impl Circuit {
    pub fn new() -> Self {
        let nodes = RefCell::new(vec![Node::False]);
        Self {
            nodes,
            pairs: RefCell::default(),
            wide: RefCell::default(),
            work: Cell::new(0),
            searching: Cell::new(0),
        }
    }

    /// All that was done with it so far, in units of about one gate. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    /// The part of that work which went into searching, and so leaves nothing for the next question.
    pub fn searching(&self) -> u64 {
        self.searching.get()
    }

    /// The rest.
    pub fn encoding(&self) -> u64 {
        self.work() - self.searching()
    }

    pub fn charge_search(&self, work: usize) {
        self.searching.set(self.searching.get() + work as u64);
        self.charge(work);
    }

    pub fn size(&self) -> usize {
        self.nodes.borrow().len()
    }

    pub fn node(&self, index: usize) -> Node {
        self.nodes.borrow()[index].clone()
    }

    pub fn add(&self, node: Node) -> Bit {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(node);
        self.charge(2);
        Bit((nodes.len() as u32 - 1) << 1)
    }

    pub fn input(&self, owner: Owner) -> Bit {
        self.add(Node::Input(owner))
    }

    pub fn and(&self, one: Bit, other: Bit) -> Bit {
        let (low, high) = (one.min(other), one.max(other));
        if low == Bit::FALSE || low == !high {
            return Bit::FALSE;
        } else if low == Bit::TRUE || low == high {
            return high;
        }
        self.charge(1);
        if let Node::Pair(inner) = self.nodes.borrow()[high.node()] {
            match (high.is_negated(), inner.contains(&low), inner.contains(&!low)) {
                (false, true, _) => return high,
                (false, _, true) => return Bit::FALSE,
                (true, _, true) => return low,
                _ => {}
            }
        }
        *self.pairs.borrow_mut().entry([low, high]).or_insert_with(|| self.add(Node::Pair([low, high])))
    }

    /// Does not depend on their order, so a board and its mirror image share their gates.
    /// Takes no more of them once one is false.
    pub fn all(&self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let mut operands = smallvec::SmallVec::<[Bit; 16]>::new();
        for bit in bits {
            match bit {
                Bit::FALSE => return Bit::FALSE,
                Bit::TRUE => {}
                _ => operands.push(bit),
            }
        }
        operands.sort_unstable();
        operands.dedup();
        match operands[..] {
            [] => Bit::TRUE,
            [only] => only,
            [one, other] => self.and(one, other),
            _ if operands.windows(2).any(|pair| pair[0] == !pair[1]) => Bit::FALSE,
            _ => {
                self.charge(1 + operands.len() / 2);
                let known = self.wide.borrow().get(&operands[..]).copied();
                known.unwrap_or_else(|| {
                    let operands: Rc<[Bit]> = operands[..].into();
                    let gate = self.add(Node::Wide(Rc::clone(&operands)));
                    self.wide.borrow_mut().insert(operands, gate);
                    gate
                })
            }
        }
    }

    pub fn or(&self, one: Bit, other: Bit) -> Bit {
        !self.and(!one, !other)
    }

    pub fn any(&self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(Not::not))
    }

    pub fn implies(&self, premise: Bit, conclusion: Bit) -> Bit {
        self.or(!premise, conclusion)
    }

    pub fn select(&self, condition: Bit, then: Bit, otherwise: Bit) -> Bit {
        match (then, otherwise) {
            _ if then == otherwise => then,
            (Bit::TRUE, _) => self.or(condition, otherwise),
            (_, Bit::TRUE) => self.or(!condition, then),
            _ => self.or(self.and(condition, then), self.and(!condition, otherwise)),
        }
    }

    pub fn same(&self, one: Bit, other: Bit) -> Bit {
        self.or(self.and(one, other), self.and(!one, !other))
    }

    /// Counts in unary, as far as `most`.
    pub fn tally(&self, bits: impl IntoIterator<Item = Bit>, most: usize) -> Tally {
        let mut bits: Vec<_> = bits.into_iter().filter(|bit| bit.is_possible()).collect();
        bits.sort_unstable();
        self.tally_of(&bits, most)
    }

    fn tally_of(&self, bits: &[Bit], most: usize) -> Tally {
        if bits.len() < 2 {
            return Tally(bits.to_vec());
        }
        let (first, second) = bits.split_at(bits.len() / 2);
        let (first, second) = (self.tally_of(first, most), self.tally_of(second, most));
        let at_least = |count: usize| {
            let shares = count.saturating_sub(second.0.len())..=count.min(first.0.len());
            self.any(shares.map(|share| self.and(first.at_least(share), second.at_least(count - share))))
        };
        Tally((1..=most.min(bits.len())).map(at_least).collect())
    }

    pub fn at_most_one(&self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.tally(bits, 2).at_least(2)
    }

    pub fn exactly_one(&self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let tally = self.tally(bits, 2);
        self.and(tally.at_least(1), !tally.at_least(2))
    }

    /// So many bits of which at most one is true, whatever new inputs they are made from.
    pub fn optional_one_of(&self, count: usize) -> Vec<Bit> {
        let is_there = self.input(Owner::POSITION);
        let digits: Vec<_> =
            (0..count.next_power_of_two().ilog2()).map(|_| self.input(Owner::POSITION)).collect();
        let spelt = |index: usize| {
            digits
                .iter()
                .enumerate()
                .map(move |(place, &digit)| if index >> place & 1 == 1 { digit } else { !digit })
        };
        (0..count).map(|index| self.all(spelt(index).chain([is_there]))).collect()
    }
}

/// How many of some bits are true.
pub struct Tally(Vec<Bit>);

impl Tally {
    /// `count` must be within what was counted.
    pub fn at_least(&self, count: usize) -> Bit {
        count.checked_sub(1).map_or(Bit::TRUE, |index| self.0.get(index).copied().unwrap_or(Bit::FALSE))
    }
}
