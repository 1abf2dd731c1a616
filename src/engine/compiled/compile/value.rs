//! What an expression compiles to: a fixed value, or code that finds one.

use super::{Attempt, Compiler};
use crate::board::Vector;
use crate::engine::compiled::code::{Cond, Nested, Num, Operand, Register, Set};
use crate::rules::{DESTINATION, Expr, KindId, LayerId, ORIGIN, PIECE, PlayerId, RuleId, Slot, Sort, Sorts};

/// Pieces fit a description if their sort is in some term and their square in that term's set.
/// No sort is in two terms.
pub type Description = Vec<(Sorts, Set)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Cond(Cond),
    Num(Num),
    Set(Set),
    Pieces(Description),
    /// The register holds its square.
    Piece(Sort, Register),
    Move(Register),
    Player(PlayerId),
    Layer(LayerId),
    Kind(KindId),
    /// Sorted, without repeats.
    Directions(Vec<Vector>),
}

macro_rules! typed_values {
    ($($method:ident: $variant:ident($type:ty),)*) => {
        impl Value {$(
            pub fn $method(self) -> $type {
                match self {
                    Self::$variant(value) => value,
                    other => unreachable!("the checker lets no {other:?} through here"),
                }
            }
        )*}

        impl Compiler<'_> {$(
            pub(super) fn $method(&mut self, expr: &Expr, scope: &Scope) -> Attempt<$type> {
                Ok(self.value(expr, scope)?.$method())
            }
        )*}
    };
}

typed_values! {
    cond: Cond(Cond),
    num: Num(Num),
    set: Set(Set),
    pieces: Pieces(Description),
    chosen: Move(Register),
    seat: Player(PlayerId),
    kind: Kind(KindId),
    directions: Directions(Vec<Vector>),
}

/// Wraps code of any type in the same nested form.
macro_rules! nest {
    ($value:expr, |$body:ident| $form:expr) => {
        match $value {
            Value::Cond($body) => Value::Cond(Cond::Nested(Box::new($form))),
            Value::Num($body) => Value::Num(Num::Nested(Box::new($form))),
            Value::Set($body) => Value::Set(Set::Nested(Box::new($form))),
            Value::Pieces(terms) => Value::Pieces(
                terms.into_iter().map(|(sorts, $body)| (sorts, Set::Nested(Box::new($form)))).collect(),
            ),
            fixed => fixed,
        }
    };
}

pub(super) use nest;

impl Value {
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Cond(cond) => matches!(cond, Cond::Constant(_)),
            Self::Num(num) => matches!(num, Num::Constant(_)),
            Self::Set(set) => matches!(set, Set::Constant(_)),
            Self::Pieces(terms) => terms.iter().all(|(_, set)| matches!(set, Set::Constant(_))),
            _ => true,
        }
    }

    /// This value, worked out once `bindings` are made.
    pub fn after_binding(self, bindings: &[(Register, Operand)]) -> Self {
        if bindings.is_empty() || self.is_constant() {
            return self;
        }
        nest!(self, |body| Nested::Let(bindings.to_vec(), body))
    }
}

#[derive(Clone)]
pub struct Scope {
    pub mover: PlayerId,
    pub rule: RuleId,
    pub cause: Option<RuleId>,
    variables: Vec<(Slot, std::rc::Rc<Value>)>,
}

impl Scope {
    pub fn new(mover: PlayerId, rule: RuleId) -> Self {
        Self { mover, rule, cause: None, variables: Vec::new() }
    }

    pub fn with(&self, slot: Slot, value: Value) -> Self {
        let mut inner = self.clone();
        inner.variables.push((slot, value.into()));
        inner
    }

    /// For a movement or an event, whose squares are in the registers that have their slots' numbers.
    pub fn about(&self, sort: Sort) -> Self {
        let square = |register| Value::Set(Set::Square(register));
        self.with(ORIGIN, square(ORIGIN))
            .with(DESTINATION, square(DESTINATION))
            .with(PIECE, Value::Piece(sort, DESTINATION))
    }

    pub fn variable(&self, slot: Slot) -> Value {
        let (_, value) = self
            .variables
            .iter()
            .rfind(|(bound, _)| *bound == slot)
            .expect("the checker binds every variable");
        Value::clone(value)
    }
}
