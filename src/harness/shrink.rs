//! Makes a failure small: first the game, with proptest, then the position, by taking pieces off.

use std::ops::ControlFlow;

use proptest::strategy::ValueTree;

use super::{
    Counterexample, Line,
    games::{Playground, Script, onward},
    property::{Breach, Property, examine},
};
use crate::{
    Variant,
    board::{Bits, SquareSet},
    diagram,
    engine::{Action, Mishap, Runaway, Setup},
    notation,
};

/// How many positions each stage may examine. It is a count, so that a seed always gives the same report.
const EFFORT: usize = 40_000;
const COSTLY_EFFORT: usize = 600;

/// A game that ends in a position where a property fails.
pub struct Witness<'a> {
    variant: &'a Variant,
    property: Property,
    origin: Setup,
    played: Vec<Action>,
    setup: Setup,
}

pub fn changed_options(variant: &Variant) -> Vec<String> {
    let changed = variant.options().iter().filter(|option| option.value != option.default);
    changed.map(|option| format!("{}={}", option.name, option.value)).collect()
}

pub fn shrink(playground: &Playground, property: Property, game: u64, ply: usize) -> Counterexample {
    let variant = playground.variant;
    let mut tree = playground.script(game);
    let script = tree.current();
    let found = playground.walk(&script, |setup, played| match played.len() == ply {
        true => {
            ControlFlow::Break(Witness::new(variant, property, &playground.origins[script.0], played, setup))
        }
        false => ControlFlow::Continue(variant.evaluator().legal(setup).unwrap_or_default()),
    });
    let mut best = found.expect("a game takes the same course each time that it is played");

    let full_effort = best.effort();
    let mut effort = full_effort;
    let mut goes_on = tree.simplify();
    while goes_on && effort > 0 && !best.played.is_empty() {
        let (origin, mut picks) = tree.current();
        picks.truncate(best.played.len());
        goes_on = match first_failure(playground, property, &(origin, picks), &mut effort) {
            Some(witness) => {
                best = witness;
                tree.simplify()
            }
            None => tree.complicate() || tree.simplify(),
        };
    }
    best.counterexample(&best.emptied(full_effort))
}

fn first_failure<'a>(
    playground: &Playground<'a>,
    property: Property,
    script: &Script,
    effort: &mut usize,
) -> Option<Witness<'a>> {
    playground.walk(script, |setup, played| {
        *effort = effort.saturating_sub(1);
        let examination = examine(playground.variant, setup, &[property]);
        match examination.breach(property) {
            Some(_) => ControlFlow::Break(Witness::new(
                playground.variant,
                property,
                &playground.origins[script.0],
                played,
                setup,
            )),
            None => ControlFlow::Continue(onward(examination)),
        }
    })
}

impl<'a> Witness<'a> {
    pub fn new(
        variant: &'a Variant,
        property: Property,
        origin: &Setup,
        played: &[Action],
        setup: &Setup,
    ) -> Self {
        Self { variant, property, origin: origin.clone(), played: played.to_vec(), setup: setup.clone() }
    }

    fn effort(&self) -> usize {
        match self.variant.evaluator().audit(&self.setup).map_err(|fault| fault.mishap) {
            // Each further try could take seconds.
            Err(Mishap::Runaway(Runaway::Fuel | Runaway::Moves)) => 0,
            Err(Mishap::Runaway(_)) => COSTLY_EFFORT,
            _ if self.property.is_costly() => COSTLY_EFFORT,
            _ => EFFORT,
        }
    }

    fn breach(&self, setup: &Setup) -> Option<Breach> {
        examine(self.variant, setup, &[self.property]).breach(self.property).cloned()
    }

    /// The failing position with all taken away that can be, while it stays valid and still fails.
    fn emptied(&self, mut effort: usize) -> Setup {
        let mut setup = self.setup.clone();
        loop {
            let mut still_fails = |simpler: &Setup| {
                effort = effort.saturating_sub(1);
                effort > 0
                    && self.variant.broken_requirement(simpler) == Ok(None)
                    && self.breach(simpler).is_some()
            };
            let found = simplifications(self.variant, &setup).find(&mut still_fails);
            match found {
                Some(simpler) => setup = simpler,
                None => return setup,
            }
        }
    }

    /// `setup` is a position in which the property fails.
    pub fn counterexample(&self, setup: &Setup) -> Counterexample {
        let (variant, rules) = (self.variant, self.variant.model());
        let breach = |setup| self.breach(setup).expect("the property fails in this position");
        let texts = |actions: &mut dyn Iterator<Item = &Action>| {
            actions.map(|action| notation::move_text(rules, action)).collect()
        };
        let shown = breach(setup);
        let last = if *setup == self.setup { shown.action.clone() } else { breach(&self.setup).action };
        let position = notation::position_text(rules, setup);

        let mut command = vec!["overrule".to_owned(), "verify".to_owned()];
        command.extend(variant.origins().last().map(|origin| origin.argument()));
        command.extend(changed_options(variant).into_iter().flat_map(|option| ["--set".to_owned(), option]));
        command.extend(["--position".to_owned(), position.clone()]);
        Counterexample {
            position,
            pieces: setup.pieces().count(),
            diagram: diagram::diagram(rules, setup),
            moves: texts(&mut shown.action.iter()),
            detail: shown.detail,
            reproduce: shlex::try_join(command.iter().map(String::as_str)).unwrap_or_default(),
            game: Line {
                from: (self.origin != variant.start().setup)
                    .then(|| notation::position_text(rules, &self.origin)),
                moves: texts(&mut self.played.iter().chain(&last)),
            },
        }
    }
}

/// Positions with a little less in them: no state, one piece fewer, then two fewer.
fn simplifications(variant: &Variant, setup: &Setup) -> impl Iterator<Item = Setup> {
    let rules = variant.model();
    let changed = move |change: &dyn Fn(&mut Setup)| {
        let mut simpler = setup.clone();
        change(&mut simpler);
        simpler
    };
    let places: Vec<_> = setup.pieces().map(|(layer, square, _)| (layer, square)).collect();
    let untagged = |tag| {
        changed(&|simpler| {
            places.iter().for_each(|&(layer, square)| {
                simpler.cell(layer, square).iter_mut().for_each(|piece| piece.set(tag, false))
            })
        })
    };
    let mut state: Vec<_> = (0..rules.tags.len()).map(untagged).collect();
    state.push(changed(&|simpler| simpler.marks.fill(SquareSet::EMPTY)));
    state.push(changed(&|simpler| (simpler.clock, simpler.move_number) = (0, 1)));
    state.retain(|simpler| simpler != setup);

    let count = places.len();
    let pairs = (0..count)
        .map(|one| (one, one))
        .chain((0..count).flat_map(|one| (0..one).map(move |other| (one, other))));
    let without = move |(one, other): (usize, usize)| {
        changed(&|simpler| {
            [places[one], places[other]]
                .into_iter()
                .for_each(|(layer, square)| *simpler.cell(layer, square) = None)
        })
    };
    state.into_iter().chain(pairs.map(without))
}
