//! Some of a family's moves, told by their squares. It may hold more than is meant, but never less.

use super::algebra::{self, Algebra};
use super::{reading::Watch, size::Size};
use crate::engine::compiled::code::{Cond, Nested, Set};
use crate::engine::compiled::{judging::Between, square_filter::SquareFilter};

/// Each term is tested in every position, so beyond these limits it is cheaper to suspect more moves.
const MOST_TERMS: usize = 6;
const LARGEST_SET: usize = 600;

/// The sets are read in the position before the move.
#[derive(Clone, Default)]
pub struct Suspects {
    pub terms: Vec<Between<Set>>,
    /// It says nothing of a move whose effects disturb this.
    pub watch: Watch,
}

impl Suspects {
    pub fn is_none(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn filters(&self, mut filter: impl FnMut(&Set) -> SquareFilter) -> Vec<Between> {
        self.terms
            .iter()
            .map(|term| Between { origins: filter(&term.origins), destinations: filter(&term.destinations) })
            .collect()
    }

    pub fn relying_on(mut self, watch: &Watch) -> Self {
        self.watch.add(watch);
        self
    }
}

impl Algebra {
    pub fn between(self, origins: Set, destinations: Set) -> Suspects {
        self.with_term(Suspects::default(), Between { origins, destinations })
    }

    pub fn every_move(self) -> Suspects {
        self.between(self.everywhere(), self.everywhere())
    }

    pub fn is_every_move(self, suspects: &Suspects) -> bool {
        suspects.terms == self.every_move().terms
    }

    /// Every move in a position where the condition comes out as `truth`, and otherwise none.
    pub fn provided(self, condition: Cond, truth: bool) -> Suspects {
        self.between(self.everywhere_if(condition, truth), self.everywhere())
    }

    pub fn everywhere_if(self, condition: Cond, truth: bool) -> Set {
        match if truth { condition } else { algebra::not(condition) } {
            Cond::Constant(true) => self.everywhere(),
            Cond::Constant(false) => Set::EMPTY,
            condition => Set::Nested(Box::new(Nested::If(condition, self.everywhere(), Set::EMPTY))),
        }
    }

    pub fn either(self, one: Suspects, other: Suspects) -> Suspects {
        let joined = one.relying_on(&other.watch);
        match other.terms.into_iter().fold(joined, |all, term| self.with_term(all, term)) {
            all if self.is_every_move(&all) => self.every_move(),
            some => some,
        }
    }

    pub fn both(self, one: Suspects, other: Suspects) -> Suspects {
        if one.is_none() || self.is_every_move(&other) {
            return one;
        }
        if other.is_none() || self.is_every_move(&one) {
            return other;
        }
        let pairs = one.terms.iter().flat_map(|one| other.terms.iter().map(move |other| (one, other)));
        let terms = pairs.map(|(one, other)| Between {
            origins: self.and([one.origins.clone(), other.origins.clone()]),
            destinations: self.and([one.destinations.clone(), other.destinations.clone()]),
        });
        let none = Suspects::default().relying_on(&one.watch).relying_on(&other.watch);
        terms.fold(none, |all, term| self.with_term(all, term))
    }

    fn with_term(self, mut suspects: Suspects, new: Between<Set>) -> Suspects {
        let terms = &mut suspects.terms;
        let covers = |wide: &Between<Set>, narrow: &Between<Set>| {
            (wide.origins == self.everywhere() || wide.origins == narrow.origins)
                && (wide.destinations == self.everywhere() || wide.destinations == narrow.destinations)
        };
        let is_empty = new.origins == Set::EMPTY || new.destinations == Set::EMPTY;
        if is_empty || terms.iter().any(|known| covers(known, &new)) {
            return suspects;
        }
        terms.retain(|known| !covers(&new, known));
        let is_akin =
            |known: &Between<Set>| known.origins == new.origins || known.destinations == new.destinations;
        let partner = terms.iter().position(is_akin).or((terms.len() == MOST_TERMS).then_some(0));
        let bounded = |set: Set| if set.size() > LARGEST_SET { self.everywhere() } else { set };
        let joined = |one: Set, other: Set| bounded(if one == other { one } else { self.or([one, other]) });
        match partner.map(|index| terms.remove(index)) {
            Some(known) => {
                let (origins, destinations) =
                    (joined(known.origins, new.origins), joined(known.destinations, new.destinations));
                self.with_term(suspects, Between { origins, destinations })
            }
            None => {
                terms
                    .push(Between { origins: bounded(new.origins), destinations: bounded(new.destinations) });
                suspects
            }
        }
    }
}
