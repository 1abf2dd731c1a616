//! Solves a goal that has proxies in it. Each model shows which of them it relies on; more is then said
//! about those, until there is no model or one that tells the truth.

use std::{collections::BTreeSet, rc::Rc};

use super::circuit::{Bit, Owner};
use super::encoder::{Encoder, Nature, Proxy};
use super::formula::{Claim, Formula, Model};
use super::selection::{Detail, Selection};
use super::{Obstacle, simulation::Simulation};

/// So many gates are written out without more ado.
const SMALL: usize = 300;

pub enum Answer {
    Impossible,
    /// One that was accepted, or about which nothing more can be learnt; then with an unknown that it relies on.
    Model(Model, Option<Obstacle>),
    GaveUp(Obstacle),
}

pub struct Refinement<'a, 'r> {
    encoder: &'a Encoder<'r>,
    formula: Formula<'a>,
    goal: Bit,
    /// The proxies whose definition or example has been written out.
    unfolded: BTreeSet<usize>,
    guaranteed: BTreeSet<usize>,
    named_instances: BTreeSet<(usize, Owner)>,
    found_instances: BTreeSet<(usize, Vec<Detail>)>,
    twins: BTreeSet<[usize; 2]>,
}

impl<'a, 'r> Refinement<'a, 'r> {
    pub fn new(encoder: &'a Encoder<'r>, goal: Bit, fixed: Option<&'a Model>) -> Self {
        let mut formula = Formula::new(&encoder.circuit, fixed);
        formula.assert(goal);
        let (unfolded, guaranteed, named_instances, found_instances, twins) = Default::default();
        Self { encoder, formula, goal, unfolded, guaranteed, named_instances, found_instances, twins }
    }

    pub fn run(
        &mut self,
        assumptions: &[Bit],
        must_stop: &dyn Fn() -> bool,
        accept: &mut dyn FnMut(&Model) -> bool,
    ) -> Answer {
        loop {
            if let Some(obstacle) = self.encoder.abandoned() {
                return Answer::GaveUp(obstacle);
            }
            match self.formula.solve(assumptions, must_stop) {
                None => return Answer::GaveUp(Obstacle::OutOfWork),
                Some(false) => return Answer::Impossible,
                Some(true) => {}
            }
            let model = self.formula.justify(&[assumptions, &[self.goal]].concat(), |index, holds| {
                match (&*self.encoder.proxy(index), holds) {
                    (Proxy::Unknown(_), _) => 1e6,
                    (Proxy::Exists { .. }, true) => 30.0,
                    _ if self.unfolded.contains(&index) => 3.0,
                    _ => 10.0,
                }
            });
            if accept(&model) {
                return Answer::Model(model, None);
            }
            match self.refine(&model, must_stop) {
                Err(obstacle) => return Answer::GaveUp(obstacle),
                Ok(true) => {}
                // What was written out after giving up says nothing about the model.
                Ok(false) if self.encoder.abandoned().is_some() => {}
                Ok(false) => {
                    let unknown = |&(index, ..): &Claim| match *self.encoder.proxy(index) {
                        Proxy::Unknown(obstacle) => Some(obstacle),
                        _ => None,
                    };
                    let obstacle = model.proxies.iter().find_map(unknown);
                    return Answer::Model(model, obstacle);
                }
            }
        }
    }

    /// The less is written out, the easier the solver has it. So what is small comes first, then what is plainly
    /// wrong, and last what takes a search. Each of these methods answers whether it had anything to add.
    fn refine(&mut self, model: &Model, must_stop: &dyn Fn() -> bool) -> Result<bool, Obstacle> {
        if self.pair_twins(model) {
            return Ok(true);
        }

        let others: Vec<_> =
            model.proxies.iter().copied().filter(|claim| !self.is_for_witness(claim)).collect();
        Ok(self.correct(model, &others, must_stop)?
            || others.len() < model.proxies.len() && self.correct(model, &model.proxies, must_stop)?)
    }

    fn correct(
        &mut self,
        model: &Model,
        claims: &[Claim],
        must_stop: &dyn Fn() -> bool,
    ) -> Result<bool, Obstacle> {
        let those = |claims: &[Claim], is_wanted: &dyn Fn(&Claim) -> bool| {
            Vec::from_iter(claims.iter().copied().filter(is_wanted))
        };
        let suspects = self.suspects(model, claims, false).concat();
        let small = those(&suspects, &|claim| self.size(claim) <= SMALL);
        let examples = those(&suspects, &|claim| {
            claim.2 && matches!(*self.encoder.proxy(claim.0), Proxy::Exists { .. })
        });
        if self.unfold(&small) | self.instantiate_named(model, &suspects) || self.unfold(&examples) {
            return Ok(true);
        }
        let [wrong, doubtful] = self.suspects(model, claims, true);
        let small = those(&doubtful, &|claim| self.size(claim) <= SMALL);
        let most = wrong.iter().map(|claim| self.size(claim)).min().unwrap_or(0).saturating_mul(2);
        let smallest = those(&wrong, &|claim| self.size(claim) <= most);
        Ok([&small, &smallest, &wrong, &doubtful].into_iter().any(|claims| self.unfold(claims))
            || self.instantiate_found(model, &[wrong, doubtful].concat(), must_stop)?)
    }

    /// Whether it mostly matters only to a witness, as does what the two sides are known to agree on.
    fn is_for_witness(&self, &(index, ..): &Claim) -> bool {
        match &*self.encoder.proxy(index) {
            Proxy::Deferred { nature: Nature::Recursive(Some(call)), .. } => (self.encoder.correspondence)
                .is_some_and(|pair| pair.agreed.iter().any(|agreed| agreed[call.side] == call.definition)),
            Proxy::Deferred { nature: Nature::Elsewhere, .. } => !self.unfolded.contains(&index),
            _ => false,
        }
    }

    /// Those claims that are wrong, and those that may be.
    fn suspects(&self, model: &Model, claims: &[Claim], is_thorough: bool) -> [Vec<Claim>; 2] {
        let (mut simulation, mut wrong, mut doubtful) =
            (Simulation::new(self.encoder, model, is_thorough), Vec::new(), Vec::new());
        for &claim @ (index, bit, holds) in claims {
            match (&*self.encoder.proxy(index), self.unfolded.contains(&index)) {
                (Proxy::Exists { .. }, is_unfolded) if holds => wrong.extend((!is_unfolded).then_some(claim)),
                (Proxy::Deferred { .. }, true) | (Proxy::Unknown(_), _) => {}
                _ => match simulation.value(bit) {
                    Some(value) => wrong.extend((value != holds).then_some(claim)),
                    None => doubtful.push(claim),
                },
            }
        }
        [wrong, doubtful]
    }

    /// Roughly how many gates it would take to write out. Recursion far ahead counts as large, since it has no end.
    fn size(&self, &(index, ..): &Claim) -> usize {
        match &*self.encoder.proxy(index) {
            Proxy::Deferred { nature: Nature::Recursive(call), .. }
                if call.as_ref().is_none_or(|call| call.depth > 1) =>
            {
                usize::MAX
            }
            Proxy::Deferred { definition, .. } => {
                definition.get().map_or(usize::MAX, |&bit| self.formula.novelty(bit))
            }
            Proxy::Exists { template, .. } => self.formula.novelty(*template),
            Proxy::Unknown(_) => 0,
        }
    }

    /// Writes out questions that were put off, and an example for what is said to exist.
    fn unfold(&mut self, claims: &[Claim]) -> bool {
        let (encoder, circuit, known) =
            (self.encoder, &self.encoder.circuit, self.unfolded.len() + self.guaranteed.len());
        for &(index, bit, holds) in claims {
            if encoder.is_tired() && self.unfolded.len() + self.guaranteed.len() > known {
                break;
            }
            let lemma = match &*encoder.proxy(index) {
                Proxy::Deferred { define, definition, .. } => {
                    circuit.same(bit, *definition.get_or_init(|| define(encoder)))
                }
                Proxy::Exists { template, .. } if holds => circuit.implies(bit, *template),
                Proxy::Exists { template, guarantee: Some(guarantee), .. }
                    if self.guaranteed.insert(index) =>
                {
                    self.formula.learn(bit, circuit.and(*guarantee, circuit.implies(*template, bit)));
                    continue;
                }
                _ => continue,
            };
            self.unfolded.insert(index);
            self.formula.learn(bit, lemma);
        }
        self.unfolded.len() + self.guaranteed.len() > known
    }

    /// What is said of no move is said of the moves that the model itself speaks of.
    fn instantiate_named(&mut self, model: &Model, claims: &[Claim]) -> bool {
        let (encoder, known) = (self.encoder, self.named_instances.len());
        let named: Vec<_> = model.owners.iter().filter_map(|&owner| encoder.selection_of(owner)).collect();
        for &(index, bit, _) in claims.iter().filter(|(.., holds)| !holds) {
            let Proxy::Exists { selection: own, instantiate, .. } = &*encoder.proxy(index) else { continue };
            for selection in named.iter().filter(|selection| selection.id != own.id) {
                if let Some(selection) = encoder.adapted(selection, own.topic)
                    && self.named_instances.insert((index, selection.id))
                {
                    self.formula.learn(bit, encoder.circuit.implies(instantiate(encoder, &selection), bit));
                }
            }
        }
        self.named_instances.len() > known
    }

    /// Looks, in the model's own position, for the moves that it says there are not.
    fn instantiate_found(
        &mut self,
        model: &Model,
        claims: &[Claim],
        must_stop: &dyn Fn() -> bool,
    ) -> Result<bool, Obstacle> {
        let (encoder, known) = (self.encoder, self.found_instances.len());
        for &(index, bit, _) in claims.iter().filter(|(.., holds)| !holds) {
            let Proxy::Exists { selection, template, instantiate, .. } = &*encoder.proxy(index) else {
                continue;
            };
            let fixed = model.without(selection.id, &encoder.circuit);
            let mut inner = Refinement::new(encoder, *template, Some(&fixed));

            let example = match crate::stack::with_room(|| inner.run(&[], must_stop, &mut |_| false)) {
                Answer::Impossible => continue,
                Answer::GaveUp(obstacle) => return Err(obstacle),
                Answer::Model(example, _) => example,
            };
            let holds = example.reading(&encoder.circuit);
            let details: Vec<_> =
                selection.details().into_iter().filter(|&(_, bit)| holds(bit)).map(|it| it.0).collect();
            if self.found_instances.insert((index, details.clone())) {
                let found: Rc<Selection> =
                    encoder.selection(selection.topic, details.into_iter().map(|detail| (detail, Bit::TRUE)));
                self.formula.learn(bit, encoder.circuit.implies(instantiate(encoder, &found), bit));
            }
        }
        Ok(self.found_instances.len() > known)
    }

    /// Where the two sides answer one definition differently, they must be asking it of different positions.
    fn pair_twins(&mut self, model: &Model) -> bool {
        let (encoder, known) = (self.encoder, self.twins.len());
        let Some(correspondence) = encoder.correspondence else { return false };
        let proxies: Vec<_> = model
            .proxies
            .iter()
            .map(|&(index, bit, holds)| (encoder.proxy(index), index, bit, holds))
            .collect();
        let calls = |side| {
            proxies.iter().filter_map(move |(proxy, index, bit, holds)| match &**proxy {
                Proxy::Deferred { nature: Nature::Recursive(Some(call)), .. } if call.side == side => {
                    Some((call, *index, *bit, *holds))
                }
                _ => None,
            })
        };
        for (left, left_index, left_bit, left_holds) in calls(0) {
            for (right, right_index, right_bit, right_holds) in calls(1) {
                if left_holds != right_holds
                    && correspondence.are_twins(left, right)
                    && self.twins.insert([left_index, right_index])
                {
                    let circuit = &encoder.circuit;
                    let are_alike =
                        encoder.same_state(&correspondence.image(circuit, &left.state), &right.state);
                    let premise = circuit.all([are_alike, left.state.is_real, right.state.is_real]);
                    self.formula.learn(left_bit, circuit.implies(premise, circuit.same(left_bit, right_bit)));
                }
            }
        }
        self.twins.len() > known
    }
}
