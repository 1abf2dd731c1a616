//! Compiled expressions and effects. Players, kinds, layers, directions and options are gone:
//! all that is left depends on the position.

use index_vec::IndexVec;
use std::sync::Arc;

use super::layout::{Cell, Plane};
use super::{plan::Line, square_filter::SquareFilter, table::Table};
pub use crate::board::Shift;
use crate::board::{Bits, SquareSet};
use crate::engine::Pick;
use crate::rules::{
    Arithmetic, CardId, ClassId, Comparison, Event, FamilyId, Keeping, KindId, LayerId, MemoryId, PlayerId,
    RuleId, SiteId, Sort, Sorts, TagId,
};

/// In compiled code a slot is a place in the frame of the running routine. Moves are looked up by the same numbers.
pub type Register = crate::rules::Slot;

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Set {
    Constant(SquareSet),
    Plane(Plane),
    Outside(Plane),
    Both(Plane, Plane),
    /// A register that holds exactly one square.
    Square(Register),
    Register(Register),
    And(Vec<Set>),
    Or(Vec<Set>),
    Not(Box<Set>),
    Shift(Box<Set>, Vec<Shift>),
    /// Slides from the first set through the second.
    Ray(Box<[Set; 2]>, Vec<Shift>),
    /// Spreads from the first set within the second.
    Group(Box<[Set; 2]>, Vec<Shift>),
    /// The numbered set, counting from 1.
    Row(Box<Num>, Vec<SquareSet>),
    OfMove(Register, MovePart),
    /// All the squares that these ways look at, to tell whether they lead to one of a set.
    Approaches(Box<Set>, Vec<Way>),
    /// One of the plan's sets that are worked out at most once while a position's moves are judged.
    Memo(usize),
    Nested(Box<Nested<Set>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MovePart {
    Origin,
    Destination,
    Piece(LayerId),
    Captured(LayerId),
    Moved(LayerId),
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Cond {
    Constant(bool),
    Register(Register),
    Any(Set),
    /// The same, once nothing more is to be reasoned about it.
    Passes(Box<SquareFilter>),
    /// Whether a plane that holds no squares has one of these bits.
    Bit(Plane, u64),
    /// Whether a counter has this value.
    Is(Plane, i32),
    Holds(Cards, Box<Num>),
    Not(Box<Cond>),
    And(Vec<Cond>),
    Or(Vec<Cond>),
    Compare(Comparison, Box<[Num; 2]>),
    Equal(Box<[Set; 2]>),
    Within(Box<[Set; 2]>),
    /// Whether, for one of these sets that lies wholly in the plane, its condition holds.
    Filled(Plane, Vec<(SquareSet, Cond)>),
    Attacked(Set, Vec<Threat>),
    Exists(Box<Search>),
    ToMove(PlayerId),
    Decided,
    IsClass(Register, ClassId),
    /// By family.
    IsAmong(Register, IndexVec<FamilyId, bool>),
    EndsTurn(Register),
    Bore(TagId),
    /// Adds to a register, and holds.
    Add(Register, Box<Num>),
    Probe(Box<Probe>),
    Suppose {
        mover: PlayerId,
        effects: Vec<Op>,
        test: Box<Cond>,
        rule: RuleId,
    },
    Nested(Box<Nested<Cond>>),
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Num {
    Constant(i32),
    Register(Register),
    Counter(Plane),
    Byte(Cell),
    Size(Cards),
    Lookup(Vec<i32>, Box<Num>),
    Clock,
    MoveNumber,
    Occurrences,
    Count(Set),
    /// Of these sorts, below the tops of the towers on these squares.
    Buried(LayerId, Sorts, Set),
    Truth(Box<Cond>),
    Sum(Vec<Num>),
    Arithmetic(Arithmetic, Box<[Num; 2]>),
    Tally(Box<Search>),
    /// What the search adds to the register.
    Total(Box<Search>, Register),
    Nested(Box<Nested<Num>>),
}

/// A probe keeps a byte for each operand, in one word.
pub const MOST_OPERANDS: usize = 8;

/// A test whose outcome a search is told of, with the sizes of the sets and numbers in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub site: SiteId,
    pub rule: RuleId,
    /// Whether it is in the variant's own file.
    pub is_own: bool,
    pub test: Cond,
    pub operands: Vec<Operand>,
}

/// A cell of a zone, or what is in force for the players with these bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cards {
    Cell(usize),
    InForce(u8),
}

/// The forms that work alike on sets, conditions and numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum Nested<T> {
    If(Cond, T, T),
    Let(Vec<(Register, Operand)>, T),
    Across(T),
    Recall(MemoryId, T),
    After {
        chosen: Register,
        body: T,
        rule: RuleId,
    },
    /// Each move is given as the callee's register, then the caller's.
    Call {
        function: usize,
        arguments: Vec<(Register, Operand)>,
        moves: Vec<(Register, Register)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Set(Set),
    Cond(Cond),
    Num(Num),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    Board(Each<Cond>),
    Cards {
        cards: Cards,
        register: Register,
        body: Cond,
        rule: RuleId,
    },
    Moves {
        player: PlayerId,
        class: Option<ClassId>,
        legal: bool,
        /// Its place among the plan's searches, if the squares of a move may tell that it fails the test.
        sifting: Option<usize>,
        register: Register,
        body: Cond,
        rule: RuleId,
    },
}

/// A loop over the squares of a set, or over pieces, with a body specialised for each sort.
#[derive(Clone, Debug, PartialEq)]
pub struct Each<T> {
    pub sets: Vec<(Option<LayerId>, Set)>,
    pub register: Register,
    /// By sort; for squares there is just one. Where there is none, nothing would come of it.
    pub bodies: IndexVec<Sort, Option<T>>,
    pub rule: RuleId,
}

/// Some pieces, and how to tell whether they attack a square.
#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    pub attackers: Set,
    /// They are all in one of these planes, and in the next.
    pub kinds: [Plane; 2],
    pub owner: Plane,
    /// Whether every such piece is one of them.
    pub is_every_one: bool,
    pub sorts: Sorts,
    pub way: Way,
    pub attack_guard: Option<Box<AttackGuard>>,
}

/// For a way that is open only at times, or that may promise too much.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackGuard {
    pub guard: Cond,
    /// Unless there are none, a piece of one of these families has to be free to make the attack.
    pub witnesses: Vec<(PlayerId, FamilyId)>,
    /// Whether the way leaves tests out, so that the attack always has to be walked as well.
    pub is_rough: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// For each target, the squares from which it could lead there if nothing were in the way.
    pub sources: Table,
    pub course: Course,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Course {
    Leap,
    /// The rays that lead back from the target, and what blocks them.
    Slide(Rays, Plane),
    /// Any other lines, as far as their captures.
    Retraced(Arc<Retraced>),
    /// Walks forward from each attacker.
    Walk(PlayerId, FamilyId),
}

/// Lines that are followed backward from a target. Each of their tests looks at one square.
#[derive(Debug, PartialEq)]
pub struct Retraced {
    pub lines: Vec<Line>,
    /// For each target, all the squares on the way back, if every test is passed.
    pub approaches: Table,
    /// For each attacker, all the squares on the way forward.
    pub spans: Table,
    pub rule: RuleId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rays {
    /// Each has, for each square, two pairs of rays. Along the first of a pair square numbers fall, and along
    /// the second they rise. Any may be empty.
    pub crosses: Vec<Table>,
    pub directions: usize,
}

pub type ByLayer = Vec<(LayerId, Set)>;

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Op {
    If(Cond, Vec<Op>, Vec<Op>),
    Let(Vec<(Register, Operand)>),
    Each(Each<Vec<Op>>),
    EachCard {
        cards: Cards,
        register: Register,
        body: Vec<Op>,
        rule: RuleId,
    },
    /// With no player, chance does.
    Choose {
        chooser: Option<PlayerId>,
        among: Among,
        rule: RuleId,
    },
    Only(Cond),
    Card(CardOp),
    Change(Change, ByLayer, Blame),
    Put(Plane, Set),
    Clear(Plane, Set),
    Store(Plane, Num),
    SetPocket(Sort, Num, RuleId),
    Across(Vec<Op>, RuleId),
    /// Its test is whether the effect that follows will touch anything.
    Probe(Box<Probe>),
    ResetClock,
    ContinueTurn,
    NextPlayer(PlayerId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Among {
    /// A few answers, each with effects of its own.
    Listed(Vec<(Pick, Vec<Op>)>),
    /// Squares or pieces.
    Board(Each<Vec<Op>>),
    Cards(Cards, Register, Vec<Op>),
    /// Whether they stand for named things.
    Numbers(std::ops::RangeInclusive<i32>, bool, Register, Vec<Op>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CardOp {
    /// What, from which cell, and to which.
    Send(Num, usize, usize),
    Deal(Num, usize, usize),
    Shuffle(usize),
    Enact(CardId, PlayerId),
    Repeal(Num),
    CountDown,
    Memory(Keeping, MemoryId),
}

/// What is done to some pieces; for `Place`, on some squares.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Move(Event, Set),
    Take(Event),
    Place(Sort),
    Swap(ByLayer),
    /// With no owner, a piece keeps its own; or if it has none, becomes the mover's.
    Become {
        kind: KindId,
        owner: Option<PlayerId>,
        mover: PlayerId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blame {
    pub rule: RuleId,
    /// 0, unless some trigger asks whether this rule is the cause.
    pub cause: usize,
}

impl Op {
    /// The effects that are directly inside it.
    pub fn bodies(&self) -> Vec<&[Op]> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Each(each) | Self::Choose { among: Among::Board(each), .. } => {
                each.bodies.iter().flatten().map(Vec::as_slice).collect()
            }
            Self::Choose { among: Among::Listed(bodies), .. } => {
                bodies.iter().map(|(_, body)| &body[..]).collect()
            }
            Self::Choose { among: Among::Cards(.., body) | Among::Numbers(.., body), .. }
            | Self::EachCard { body, .. }
            | Self::Across(body, _) => vec![body],
            _ => Vec::new(),
        }
    }
}

impl Change {
    pub fn event(&self) -> Event {
        match self {
            Self::Move(event, _) | Self::Take(event) => *event,
            Self::Place(_) => Event::Placed,
            Self::Swap(_) => Event::Swapped,
            Self::Become { .. } => Event::Changed,
        }
    }
}

impl Cond {
    /// Whether it only looks at counters, cards and the turn, which is quick, and needs no register.
    pub fn is_switch(&self) -> bool {
        match self {
            Self::Bit(..) | Self::Is(..) | Self::ToMove(_) => true,
            Self::Not(inner) => inner.is_switch(),
            Self::Probe(probe) => probe.test.is_switch(),
            Self::And(parts) | Self::Or(parts) => parts.iter().all(Self::is_switch),
            _ => false,
        }
    }
}

impl Set {
    pub const EMPTY: Self = Self::Constant(SquareSet::EMPTY);

    /// Whether it surely depends on these planes alone, and on no variable.
    pub fn reads_only(&self, planes: &std::ops::Range<Plane>) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Plane(plane) | Self::Outside(plane) => planes.contains(plane),
            Self::Both(one, other) => planes.contains(one) && planes.contains(other),
            Self::And(sets) | Self::Or(sets) => sets.iter().all(|set| set.reads_only(planes)),
            Self::Ray(sets, _) | Self::Group(sets, _) => sets.iter().all(|set| set.reads_only(planes)),
            Self::Not(set) | Self::Shift(set, _) => set.reads_only(planes),
            _ => false,
        }
    }

    /// The sets of which it is the union.
    pub fn terms(&self) -> &[Self] {
        if let Self::Or(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The sets of which it is the intersection.
    pub fn factors(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Whether a square's being in it depends only on what is on that square.
    pub fn is_pointwise(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Plane(_) | Self::Outside(_) | Self::Both(..) => true,
            Self::And(sets) | Self::Or(sets) => sets.iter().all(Self::is_pointwise),
            Self::Not(set) => set.is_pointwise(),
            _ => false,
        }
    }

    /// Whether it is surely the same for every piece that moves.
    pub fn is_shared(&self) -> bool {
        self.reads_only(&(0..Plane::MAX))
    }
}
