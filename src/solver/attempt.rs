//! One try at one case of a query.

use std::{cell::Cell, collections::BTreeSet};

use super::goal::{Case, Stage};
use super::refinement::{Answer, Refinement};
use super::{Obstacle, Query, Replay, Verdict};
use super::{bounds::Bound, circuit::Bit, formula::Model, simulation::Simulation};

/// Writing questions out gets so many times a case's share, since the next case can use them. One question cannot be
/// broken off and taken up again, so it may always take the second figure. The third bounds the memory.
const ENCODING_FACTOR: u64 = 3;
const LEAST_ENCODING: u64 = 20_000_000;
const MOST_ENCODING: u64 = 80_000_000;
const WORK_PER_REPLAY: usize = 10_000;
/// A witness with more pieces gets so much work, to find one with fewer.
const FEW_PIECES: usize = 7;
const WORK_FOR_FEWER_PIECES: u64 = 8_000_000;

pub struct Attempt<'a> {
    pub query: Query,
    pub case: Case,
    /// The work that it is meant to get, and all that there is left.
    pub share: u64,
    pub left: u64,
    /// Those that the query's proof needs already.
    pub bounds: &'a BTreeSet<Bound>,
    pub replay: Replay<'a>,
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Attempt<'_> {
    pub fn on(&self, stage: &Stage) -> Verdict {
        let (encoder, circuit) = (&stage.encoder, &stage.encoder.circuit);
        let encoding = self.share.saturating_mul(ENCODING_FACTOR).min(self.left).min(MOST_ENCODING / 2);
        let most_encoding = (encoding * 2).max(LEAST_ENCODING.min(self.left));
        encoder.limit(most_encoding, most_encoding);
        let goal = stage.goal(self.query, self.case);
        encoder.limit(encoding, most_encoding);

        let deadline = Cell::new(circuit.searching() + self.share.min(self.left));
        let must_stop = || circuit.searching() > deadline.get() || encoder.is_tired() || (self.must_stop)();
        let mut refinement = Refinement::new(encoder, goal, None);
        let has_few_pieces = Cell::new(Bit::TRUE);
        let mut run = |assumed: &BTreeSet<Bound>, accept: &mut dyn FnMut(&Model) -> bool| {
            let assumed = stage.bounds.iter().filter(|(bound, _)| assumed.contains(bound));
            refinement.run(
                &Vec::from_iter(assumed.map(|&(_, bit)| bit).chain([has_few_pieces.get()])),
                &must_stop,
                accept,
            )
        };
        let mut tried = None;
        let mut confirmed = |model: &Model| {
            circuit.charge_search(WORK_PER_REPLAY);
            let setup = stage.state().setup(stage.scope.side.rules, &model.reading(circuit));
            (tried.replace(setup.clone()).as_ref() != Some(&setup) && (self.replay)(self.query, &setup))
                .then_some(setup)
        };

        let (mut assumed, mut witness) = (self.bounds.clone(), None);
        let answer = loop {
            let answer = run(&assumed, &mut |model| {
                let is_out_of_bounds = !self.broken_by(model, stage).is_subset(&assumed);
                witness = if is_out_of_bounds { None } else { confirmed(model) };
                is_out_of_bounds || witness.is_some()
            });
            match &answer {
                Answer::Model(model, _) if !self.broken_by(model, stage).is_subset(&assumed) => {
                    assumed.extend(self.broken_by(model, stage))
                }
                _ => break answer,
            }
        };
        if let Some(mut witness) = witness {
            // Shrinking takes pieces off one by one, and so cannot make a chain shorter.
            deadline.set(circuit.searching() + WORK_FOR_FEWER_PIECES);
            encoder.limit(WORK_FOR_FEWER_PIECES, MOST_ENCODING);
            let all_bounds = stage.bounds.iter().map(|&(bound, _)| bound).collect();
            while witness.piece_count() > FEW_PIECES && self.query.is_shown() {
                has_few_pieces.set(!encoder.at_least(&stage.piece_count(), witness.piece_count() as i128));
                let mut smaller = None;
                run(&all_bounds, &mut |model| {
                    smaller = confirmed(model);
                    smaller.is_some()
                });
                let Some(smaller) = smaller.filter(|smaller| smaller.piece_count() < witness.piece_count())
                else {
                    break;
                };
                witness = smaller;
            }
            return Verdict::Witness(Box::new(witness));
        }
        match answer {
            Answer::Impossible => {
                // A bound was taken up for the first model that broke it, which may have been refuted since.
                deadline.set(deadline.get() + self.share.min(self.left));
                for bound in &assumed - self.bounds {
                    assumed.remove(&bound);
                    if !matches!(run(&assumed, &mut |model| confirmed(model).is_some()), Answer::Impossible) {
                        assumed.insert(bound);
                    }
                }
                Verdict::Impossible(assumed)
            }
            Answer::Model(_, obstacle) => Verdict::Open(obstacle.unwrap_or(Obstacle::Unconfirmed)),
            Answer::GaveUp(Obstacle::OutOfWork) if most_encoding == MOST_ENCODING && encoder.is_tired() => {
                Verdict::Open(Obstacle::TooLarge)
            }
            Answer::GaveUp(obstacle) => Verdict::Open(obstacle),
        }
    }

    fn broken_by(&self, model: &Model, stage: &Stage) -> BTreeSet<Bound> {
        // A definition is asked about positions of every kind.
        let bounds = stage.bounds.iter().filter(|_| !matches!(self.query, Query::Disagreement(_)));
        let mut simulation = Simulation::new(&stage.encoder, model, false);
        bounds.filter(|&&(_, bit)| simulation.value(bit) == Some(false)).map(|&(bound, _)| bound).collect()
    }
}
