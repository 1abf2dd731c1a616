//! What the parts of the encoding share: values, scopes, and proxies for questions that are put off.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::circuit::{Bit, Circuit, Node, Owner};
use super::selection::{Selection, Topic};
use super::sets::{Description, Members, Piece, Squares};
use super::state::State;
use super::{Obstacle, correspondence::Correspondence, dependence::Dependence, legal::Move, number::Number};
use crate::board::Vector;
use crate::rules::{
    ClassId, DESTINATION, DefinitionId, Expr, FamilyId, KindId, LayerId, ORIGIN, PIECE, PlayerId, RuleId,
    Rules, Slot, Sort, TagId,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Truth(Bit),
    Number(Number),
    Player(Members<PlayerId>),
    Layer(Members<LayerId>),
    Kind(Members<KindId>),
    Directions(Members<Vector>),
    Squares(Squares),
    Piece(Piece),
    Pieces(Description),
    Move(Rc<Move>),
    /// What a piece bore. No expression has this value, but an answer may depend on it.
    Tags(Members<TagId>),
}

/// Which of two sets of rules, where two are compared; otherwise the first.
#[derive(Clone, Copy)]
pub struct Side<'r> {
    pub index: usize,
    pub rules: &'r Rules,
}

/// The surroundings in which an expression is read.
#[derive(Clone)]
pub struct Scope<'r> {
    pub side: Side<'r>,
    pub state: Rc<State>,
    pub mover: PlayerId,
    pub rule: RuleId,
    /// How many `after` and `suppose` it is inside. Questions at different depths never share a proxy, so
    /// none is defined by itself: one such as `p = not p` would make everything provable.
    pub depth: usize,
    pub cause: Option<RuleId>,
    /// The tags of the piece that a trigger is about, if it has been taken off.
    pub bore: Members<TagId>,
    pub variables: IndexVec<Slot, Option<Rc<Value>>>,
}

impl<'r> Scope<'r> {
    pub fn new(side: Side<'r>, state: &Rc<State>, mover: PlayerId, depth: usize) -> Self {
        let state = Rc::clone(state);
        Self {
            side,
            state,
            mover,
            rule: RuleId::FIRST,
            depth,
            cause: None,
            bore: Members::default(),
            variables: IndexVec::new(),
        }
    }

    /// In the same position, for another part of the rules.
    pub fn fresh(&self, mover: PlayerId, rule: RuleId) -> Self {
        Self { rule, ..Self::new(self.side, &self.state, mover, self.depth) }
    }

    pub fn on(&self, state: &Rc<State>) -> Self {
        Self { state: Rc::clone(state), ..self.clone() }
    }

    pub fn deeper(&self, state: &Rc<State>) -> Self {
        Self { depth: self.depth + 1, ..self.on(state) }
    }

    pub fn with(mut self, slot: Slot, value: Value) -> Self {
        self.variables.resize(self.variables.len().max(slot.index() + 1), None);
        self.variables[slot] = Some(Rc::new(value));
        self
    }

    pub fn about(self, origin: &Squares, destination: &Squares, sort: &Members<Sort>) -> Self {
        self.with(ORIGIN, Value::Squares(origin.clone()))
            .with(DESTINATION, Value::Squares(destination.clone()))
            .with(PIECE, Value::Piece(Piece { sort: sort.clone(), square: destination.clone() }))
    }

    pub fn key(&self, subject: Subject, mover: Option<PlayerId>, values: Vec<Value>) -> Key {
        Key {
            subject,
            side: self.side.index,
            depth: self.depth,
            mover,
            values,
            state: Rc::clone(&self.state),
        }
    }
}

impl Key {
    /// The same for both sides, if they ask an agreed definition of the same position.
    pub fn of_agreed(call: &Call, pair: &Correspondence, circuit: &Circuit) -> Option<Self> {
        let subject =
            Subject::Agreed(pair.agreed.iter().position(|agreed| agreed[call.side] == call.definition)?);
        let seat =
            |player| Value::Player(Members::only(if call.side == 0 { pair.player(player) } else { player }));
        let state = if call.side == 0 { pair.image(circuit, &call.state) } else { State::clone(&call.state) };
        let values = call.players.iter().copied().map(seat).collect();
        Some(Self { subject, side: 1, depth: call.depth, mover: None, values, state: Rc::new(state.bare()) })
    }
}

/// All that the answer to a question depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    subject: Subject,
    side: usize,
    depth: usize,
    mover: Option<PlayerId>,
    values: Vec<Value>,
    state: Rc<State>,
}

#[derive(PartialEq, Eq, Hash)]
pub enum Subject {
    Call(DefinitionId),
    /// Of a definition on which two sides agree, by its place in their list.
    Agreed(usize),
    /// One of the rules, by its address, with the rule that is its trigger's cause.
    Expression(*const Expr, Option<RuleId>),
    Attacked,
    Attacks,
    Decided,
    CanBeginChain(FamilyId),
    Requirement(usize),
    /// Of a class, or of any; and whether bans count.
    SomeMove(Option<ClassId>, bool),
    /// A move that does better by this duty.
    Better(usize),
    /// A move is not banned, and so many duties leave it.
    Survives(usize),
    /// Of a family, with a selection.
    Move(FamilyId, Owner),
    FirstThrow(FamilyId, Owner),
}

pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        let value = make();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}

#[derive(Default)]
pub struct Memos {
    answers: Memo<Key, Value>,
    gates: Memo<Bit, Bit>,
    pub comparisons: Memo<(Number, i128), Bit>,
    pub dependencies: Memo<*const Expr, Rc<Dependence>>,
    pub images: Memo<Owner, Rc<Selection>>,
}

type Definer<'r> = Box<dyn Fn(&Encoder<'r>) -> Bit + 'r>;
pub type Instantiator<'r> = Box<dyn Fn(&Encoder<'r>, &Rc<Selection>) -> Bit + 'r>;

/// A free variable in place of a question. That only adds to what is possible, so it is safe for a proof.
pub enum Proxy<'r> {
    /// It is written out once a model relies on it.
    Deferred { define: Definer<'r>, definition: OnceCell<Bit>, nature: Nature },
    /// There is a way of making a move, or some choices, so that something holds.
    Exists { selection: Rc<Selection>, template: Bit, instantiate: Instantiator<'r>, guarantee: Option<Bit> },
    /// What the encoding does not know.
    Unknown(Obstacle),
}

pub enum Nature {
    /// It takes little to write out.
    Light,
    /// It is about every piece's moves or attacks.
    Heavy,
    /// It is about the other boards, on which a proof seldom rests.
    Elsewhere,
    /// A definition that leads back to itself.
    Recursive(Option<Call>),
}

/// A recursive definition, asked about given players. Two sets of rules may be known to agree on it.
pub struct Call {
    pub side: usize,
    pub definition: DefinitionId,
    /// The arguments, and then the mover if that matters.
    pub players: Vec<PlayerId>,
    pub depth: usize,
    pub state: Rc<State>,
}

pub struct Encoder<'r> {
    pub circuit: Circuit,
    pub memos: Memos,
    pub correspondence: Option<&'r Correspondence<'r>>,
    /// How often the position has stood.
    pub occurrences: Number,
    proxies: RefCell<Vec<Rc<Proxy<'r>>>>,
    /// What is said to exist in the position itself, where two sides are compared: selection, template and proxy.
    comparable: RefCell<Vec<(Rc<Selection>, Bit, Bit)>>,
    pub selections: RefCell<Vec<Rc<Selection>>>,
    /// The circuit's work at which encoding is given up.
    most_work: Cell<u64>,
    /// That at which no further question is begun.
    enough_work: Cell<u64>,
    /// Once this is set the circuit is nonsense, and no answer may be drawn from it.
    abandoned: OnceCell<Obstacle>,
}

impl<'r> Encoder<'r> {
    pub fn new(correspondence: Option<&'r Correspondence<'r>>) -> Self {
        let mut encoder = Self {
            circuit: Circuit::new(),
            memos: Memos::default(),
            correspondence,
            occurrences: 1.into(),
            proxies: RefCell::default(),
            selections: RefCell::default(),
            comparable: RefCell::default(),
            most_work: Cell::new(u64::MAX),
            enough_work: Cell::new(u64::MAX),
            abandoned: OnceCell::new(),
        };
        encoder.occurrences = encoder.any_positive();
        encoder
    }

    pub fn abandoned(&self) -> Option<Obstacle> {
        self.abandoned.get().copied()
    }

    pub fn abandon(&self, obstacle: Obstacle) {
        self.abandoned.get_or_init(|| obstacle);
    }

    /// Lets it do so much more before it is tired, and before it gives up.
    pub fn limit(&self, enough: u64, most: u64) {
        self.enough_work.set(self.circuit.encoding() + enough);
        self.most_work.set(self.circuit.encoding() + most);
    }

    pub fn is_tired(&self) -> bool {
        self.circuit.encoding() > self.enough_work.get()
    }

    /// Whether encoding may go on. Every loop whose length the rules choose asks this.
    pub fn afford(&self, work: usize) -> bool {
        self.circuit.charge(work);
        if self.circuit.encoding() > self.most_work.get() {
            self.abandon(Obstacle::OutOfWork);
        }
        self.abandoned.get().is_none()
    }

    pub fn remembered(&self, key: Key, make: impl FnOnce() -> Value) -> Value {
        self.circuit.charge(key.state.tables.len() * key.state.contents().planes.len() * 2);
        self.memos.answers.get(key, make)
    }

    pub fn remembered_truth(&self, key: Key, make: impl FnOnce() -> Bit) -> Bit {
        self.remembered(key, || Value::Truth(make())).truth()
    }

    pub fn proxy(&self, index: usize) -> Rc<Proxy<'r>> {
        Rc::clone(&self.proxies.borrow()[index])
    }

    fn add(&self, proxy: Proxy<'r>) -> Bit {
        let mut proxies = self.proxies.borrow_mut();
        proxies.push(Rc::new(proxy));
        self.circuit.add(Node::Proxy(proxies.len() - 1))
    }

    pub fn deferred(&self, nature: Nature, define: impl Fn(&Self) -> Bit + 'r) -> Bit {
        self.add(Proxy::Deferred { define: Box::new(define), definition: OnceCell::new(), nature })
    }

    /// For what does not lead back to itself. Where two sides are compared it is mostly the same gate on both, so
    /// there it is built at once, and the gate has one proxy.
    pub fn lazily(&self, nature: Nature, define: impl Fn(&Self) -> Bit + 'r) -> Bit {
        match self.correspondence.map(|_| define(self)) {
            None => self.deferred(nature, define),
            Some(known @ (Bit::TRUE | Bit::FALSE)) => known,
            Some(gate) => self.memos.gates.get(gate, || self.deferred(Nature::Light, move |_| gate)),
        }
    }

    /// Whether some selection makes `holds` true. `guarantee` may give something that every selection that does so
    /// makes true, and that some selection makes true in any case.
    pub fn exists(
        &self,
        topic: Topic,
        holds: impl Fn(&Self, &Rc<Selection>) -> Bit + 'r,
        guarantee: impl FnOnce(&Rc<Selection>) -> Option<Bit>,
    ) -> Bit {
        if let Some(same) = self.same_on_other_side(topic, &holds) {
            return same;
        }
        let selection = self.open_selection(topic);
        let template = holds(self, &selection);
        if selection.is_empty() || !template.is_possible() {
            return template;
        }
        let (guarantee, instantiate) = (guarantee(&selection), Box::new(holds));
        let proxy =
            self.add(Proxy::Exists { guarantee, selection: Rc::clone(&selection), template, instantiate });
        if self.correspondence.is_some() && topic.depth == 0 {
            self.comparable.borrow_mut().push((selection, template, proxy));
        }
        proxy
    }

    /// The other side's proxy for a question that is the very same circuit, over the same selections.
    fn same_on_other_side(&self, topic: Topic, holds: &impl Fn(&Self, &Rc<Selection>) -> Bit) -> Option<Bit> {
        let others = self
            .comparable
            .borrow()
            .clone()
            .into_iter()
            .filter(|(selection, ..)| selection.topic.side != topic.side);
        others.take_while(|_| self.afford(1)).find_map(|(selection, template, proxy)| {
            let image = self.adapted(&selection, topic)?;
            (holds(self, &image) == template && !image.falls_short.get()).then_some(proxy)
        })
    }

    /// For a question about moves. Of the position itself, it cannot lead back to itself.
    pub fn about_moves(&self, depth: usize, define: impl Fn(&Self) -> Bit + 'r) -> Bit {
        if depth == 0 { self.lazily(Nature::Heavy, define) } else { self.deferred(Nature::Heavy, define) }
    }

    pub fn unknown(&self, obstacle: Obstacle) -> Bit {
        self.add(Proxy::Unknown(obstacle))
    }

    pub fn unknown_digits(&self, obstacle: Obstacle, count: usize) -> Vec<Bit> {
        (0..count).map(|_| self.unknown(obstacle)).collect()
    }

    pub fn unknown_number(&self, obstacle: Obstacle) -> Number {
        Number::binary(&self.unknown_digits(obstacle, 32), true)
    }
}

macro_rules! typed_values {
    ($($method:ident: $variant:ident($type:ty),)*) => {
        impl Value {$(
            pub fn $method(self) -> $type {
                match self {
                    Self::$variant(value) => value,
                    _ => unreachable!("the checker lets no other type through here"),
                }
            }
        )*}

        impl<'r> Encoder<'r> {$(
            pub fn $method(&self, expr: &'r Expr, scope: &Scope<'r>) -> $type {
                self.value(expr, scope).$method()
            }
        )*}
    };
}

typed_values! {
    truth: Truth(Bit),
    number: Number(Number),
    player: Player(Members<PlayerId>),
    kind: Kind(Members<KindId>),
    directions: Directions(Members<Vector>),
    squares: Squares(Squares),
    piece: Piece(Piece),
    description: Pieces(Description),
    chosen: Move(Rc<Move>),
}

/// A move is made once for each position and selection, so it is the same only as itself.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self, hasher);
    }
}
