//! A selection says which move of a family is meant: its squares, its route and its choices. Given one, all
//! the rest follows from the position, so the same selection can be tried in another position or other rules.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::circuit::{Bit, Owner};
use super::encoder::Encoder;
use crate::board::{Square, SquareSet, Vector};
use crate::engine::Pick;
use crate::rules::{FamilyId, PlayerId};

/// A square on a path, with the direction of the last step if what follows can ask for it.
pub type PathState = (Square, Option<Vector>);

/// Where a path has said `land`. `None` stands for all the landings of a chain.
pub type Route = Vec<Option<Square>>;

/// One round of a `repeat` that captures or lands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: PathState,
    pub to: PathState,
    pub captured: SquareSet,
    pub route: Route,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Origin(Square),
    Destination(Square),
    Captured(Square),
    Route(Route),
    ChainStart(PathState),
    ChainEnd(PathState),
    Link(Link),
    /// How many choices come before it, and what is chosen.
    Choice(usize, Pick),
}

/// Whose move of which family a selection is for. The choices of a `suppose` have no family.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Topic {
    pub side: usize,
    pub player: PlayerId,
    pub family: Option<FamilyId>,
    /// How far ahead of the position it is made.
    pub depth: usize,
}

pub struct Selection {
    pub id: Owner,
    pub topic: Topic,
    details: RefCell<BTreeMap<Detail, Bit>>,
    /// While it is read for the first time, each detail that is asked for becomes an input. Later, those
    /// that it lacks are false.
    is_open: Cell<bool>,
    /// Whether a detail that it lacks has been asked for.
    pub falls_short: Cell<bool>,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.details.borrow().is_empty()
    }

    pub fn details(&self) -> Vec<(Detail, Bit)> {
        self.details.borrow().iter().map(|(detail, &bit)| (detail.clone(), bit)).collect()
    }
}

impl Encoder<'_> {
    pub fn open_selection(&self, topic: Topic) -> Rc<Selection> {
        let selection = self.selection(topic, []);
        selection.is_open.set(true);
        selection
    }

    pub fn selection(&self, topic: Topic, details: impl IntoIterator<Item = (Detail, Bit)>) -> Rc<Selection> {
        let details = RefCell::new(details.into_iter().filter(|(_, bit)| bit.is_possible()).collect());
        let mut selections = self.selections.borrow_mut();
        let id = Owner(selections.len() as u32 + 1);
        selections.push(Rc::new(Selection {
            id,
            topic,
            details,
            is_open: Cell::new(false),
            falls_short: Cell::new(false),
        }));
        Rc::clone(&selections[selections.len() - 1])
    }

    pub fn selection_of(&self, owner: Owner) -> Option<Rc<Selection>> {
        Some(Rc::clone(&self.selections.borrow()[(owner.0 as usize).checked_sub(1)?]))
    }
}

/// One reading of a selection.
pub struct Reader {
    selection: Rc<Selection>,
    asked: BTreeSet<Detail>,
}

impl Reader {
    pub fn new(selection: &Rc<Selection>) -> Self {
        Self { selection: Rc::clone(selection), asked: BTreeSet::new() }
    }

    pub fn read(&mut self, encoder: &Encoder, detail: Detail) -> Bit {
        let mut details = self.selection.details.borrow_mut();
        encoder.circuit.charge(6);
        self.asked.insert(detail.clone());
        match self.selection.is_open.get() {
            true => *details.entry(detail).or_insert_with(|| encoder.circuit.input(self.selection.id)),
            false => details.get(&detail).copied().unwrap_or_else(|| {
                self.selection.falls_short.set(true);
                Bit::FALSE
            }),
        }
    }

    /// The bits of all such details that the selection has so far, asked for or not.
    pub fn those(&self, is_wanted: impl Fn(&Detail) -> bool) -> Vec<Bit> {
        self.selection
            .details
            .borrow()
            .iter()
            .filter(|(detail, _)| is_wanted(detail))
            .map(|(_, &bit)| bit)
            .collect()
    }

    /// Whether the selection says nothing beyond what was asked of it.
    pub fn finish(self, encoder: &Encoder) -> Bit {
        self.selection.is_open.set(false);
        !encoder.circuit.any(self.those(|detail| !self.asked.contains(detail)))
    }
}
