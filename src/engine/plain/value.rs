//! The plain evaluator's values, and the surroundings in which an expression is evaluated.

use std::rc::Rc;

pub use super::description::Description;
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::{Cause, Successor, fact::Thing};
use crate::rules::{
    CardId, DESTINATION, Event, FIRST_FREE_SLOT, KindId, LayerId, ORIGIN, PIECE, PlayerId, RuleId, SiteId,
    Slot, Sort, TagId, Type,
};
use crate::{engine::action::Action, engine::chance::Throw, engine::position::Setup};

#[derive(Clone, Debug)]
pub enum Value {
    Truth(bool),
    Number(i32),
    Player(PlayerId),
    Layer(LayerId),
    Kind(KindId),
    Directions(Vec<Vector>),
    Squares(SquareSet),
    Piece(Sort, Square),
    Pieces(Description),
    Move(Rc<Candidate>),
}

impl Value {
    /// Of one piece, or one square.
    pub fn square(&self) -> Option<Square> {
        match *self {
            Self::Piece(_, square) => Some(square),
            Self::Squares(squares) => squares.only(),
            _ => None,
        }
    }

    /// `None` for what is not one thing with a name.
    pub fn thing(&self, of: Type) -> Option<Thing> {
        Some(match *self {
            Self::Number(card) if of == Type::Card => Thing::Card(CardId::new(card as usize)),
            Self::Number(number) => Thing::Number(number),
            Self::Player(player) => Thing::Player(player),
            Self::Layer(layer) => Thing::Layer(layer),
            Self::Kind(kind) => Thing::Kind(kind),
            Self::Squares(squares) => Thing::Squares(squares),
            Self::Piece(sort, square) => Thing::Piece((sort, square)),
            Self::Move(ref chosen) => Thing::Move(chosen.action.clone()),
            Self::Truth(_) | Self::Directions(_) | Self::Pieces(_) => return None,
        })
    }
}

/// An action with all its effects, whether or not it is legal.
#[derive(Debug)]
pub struct Candidate {
    pub action: Action,
    /// The rule whose path allows it.
    pub rule: RuleId,
    pub successor: Successor,
    pub throw: Throw,
    #[cfg_attr(not(feature = "workbench"), expect(dead_code))]
    pub rolls: Vec<(crate::engine::Pick, usize)>,
    #[cfg_attr(not(feature = "workbench"), expect(dead_code))]
    pub restores: bool,
    /// Where the pieces stood before the action.
    pub captured: Vec<(LayerId, Square)>,
    pub moved: Vec<(LayerId, Square)>,
    pub events: Vec<PieceEvent>,
    /// The effects that touched something, if coverage is being counted.
    pub deeds: Vec<SiteId>,
}

impl Candidate {
    /// The action as if it changed nothing.
    pub fn idle(action: Action, rule: RuleId, setup: &Setup) -> Self {
        Self {
            action,
            rule,
            successor: Successor { setup: setup.clone(), ends_turn: true },
            throw: Throw::ONLY,
            rolls: Vec::new(),
            restores: false,
            captured: Vec::new(),
            moved: Vec::new(),
            events: Vec::new(),
            deeds: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceEvent {
    pub event: Event,
    pub sort: Sort,
    pub origin: Square,
    pub destination: Square,
    pub cause: Cause,
}

pub struct Binding<'a> {
    slot: Slot,
    value: &'a Value,
    outer: Option<&'a Binding<'a>>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub setup: &'a Setup,
    pub scope: Scope<'a>,
}

/// A view without a position, for effects, which change theirs as they go.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub mover: PlayerId,
    pub rule: RuleId,
    pub cause: Cause,
    /// Of the piece that a trigger is about, if it has been taken off.
    pub tags: &'a [TagId],
    /// A definition's arguments.
    pub arguments: &'a [Value],
    /// The origin, destination and piece of a movement or an event.
    pub subject: Option<(Square, Square, Sort)>,
    /// Along a path, the piece still stands on the origin.
    is_on_the_way: bool,
    bindings: Option<&'a Binding<'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(mover: PlayerId, rule: RuleId) -> Self {
        Self {
            mover,
            rule,
            cause: None,
            tags: &[],
            arguments: &[],
            subject: None,
            is_on_the_way: false,
            bindings: None,
        }
    }

    pub fn about(mut self, origin: Square, destination: Square, sort: Sort) -> Self {
        self.subject = Some((origin, destination, sort));
        self
    }

    pub fn on_the_way(self, origin: Square, here: Square, sort: Sort) -> Self {
        Self { is_on_the_way: true, ..self.about(origin, here, sort) }
    }

    /// `storage` keeps the binding alive for as long as the scope is used.
    pub fn with(mut self, storage: &'a mut Option<Binding<'a>>, slot: Slot, value: &'a Value) -> Self {
        self.bindings = Some(storage.insert(Binding { slot, value, outer: self.bindings }));
        self
    }

    pub fn on(self, setup: &'a Setup) -> View<'a> {
        View { setup, scope: self }
    }

    pub fn variable(self, slot: Slot) -> Value {
        let mut bindings = std::iter::successors(self.bindings, |binding| binding.outer);
        match (bindings.find(|binding| binding.slot == slot), slot, self.subject) {
            (Some(binding), ..) => binding.value.clone(),
            (None, ORIGIN, Some((origin, ..))) => Value::Squares(SquareSet::single(origin)),
            (None, DESTINATION, Some((_, destination, _))) => Value::Squares(SquareSet::single(destination)),
            (None, PIECE, Some((origin, destination, sort))) => {
                Value::Piece(sort, if self.is_on_the_way { origin } else { destination })
            }
            _ => self.arguments[(slot - FIRST_FREE_SLOT).index()].clone(),
        }
    }
}

impl<'a> View<'a> {
    pub fn new(setup: &'a Setup, mover: PlayerId, rule: RuleId) -> Self {
        Scope::new(mover, rule).on(setup)
    }

    pub fn with(self, storage: &'a mut Option<Binding<'a>>, slot: Slot, value: &'a Value) -> Self {
        self.scope.with(storage, slot, value).on(self.setup)
    }
}
