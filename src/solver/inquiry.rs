//! Shares an allowance of work among queries. The one that has had least goes next, and each of its cases first gets
//! a little, so that what is hard hides no counterexample in what is easy. Each player's cases are one task, so
//! threads make no difference to the answer.

use std::{
    cell::Cell,
    collections::{BTreeSet, VecDeque},
};

use rayon::prelude::*;

use super::{
    Obstacle, Query, Verdict,
    bounds::{Bound, built_in},
    correspondence::Correspondence,
    formula::Model,
    goal::{Case, Stage},
    refinement::{Answer, Refinement},
    simulation::Simulation,
};
use crate::{
    engine::Setup,
    rules::{PlayerId, Rules},
};

/// What a case gets in the first pass, and how many times as much in each further one.
const FIRST_SHARE: u64 = 600_000;
const GROWTH: u64 = 6;
/// Writing questions out gets so many times that, since the next case can use them. One question cannot be broken
/// off and taken up again, so it may always take the second figure.
const ENCODING_FACTOR: u64 = 3;
const LEAST_ENCODING: u64 = 20_000_000;
/// These two bound the memory: a circuit is begun anew past the first, and a case given up past the second.
const ROOMY_CIRCUIT: usize = 3_000_000;
const MOST_ENCODING: u64 = 80_000_000;
const WORK_PER_REPLAY: usize = 10_000;

/// Whether the evaluators confirm a position as an answer to a query.
pub type Replay<'a> = &'a (dyn Fn(Query, &Setup) -> bool + Sync);

pub struct Inquiry<'a> {
    pub rules: &'a Rules,
    /// What is left, in units of about one gate.
    pub work: u64,
    /// How much of the run's time, if it has one, may have gone by.
    pub share_of_time: f64,
    /// Is given that share.
    pub must_stop: &'a (dyn Fn(f64) -> bool + Sync),
}

/// What one player's cases of one query have come to so far.
#[derive(Default)]
struct Standing {
    /// Each with its share of work.
    waiting: VecDeque<(Case, u64)>,
    spent: u64,
    bounds: BTreeSet<Bound>,
    witness: Option<Setup>,
    obstacle: Option<Obstacle>,
}

impl Inquiry<'_> {
    pub fn settle(&mut self, queries: &[Query], replay: Replay) -> Vec<Verdict> {
        self.settle_with(None, queries, replay)
    }

    /// `query` is a `Difference` from other rules, or an `Asymmetry` of these.
    pub fn compare(&mut self, other: &Rules, query: Query, replay: Replay) -> Verdict {
        let mirror = match query {
            Query::Asymmetry(index) => match self.rules.invariants[index].it.subject {
                crate::rules::Subject::Mirror { files, ranks } => Some([files, ranks]),
                _ => None,
            },
            _ => None,
        };
        let mut correspondence = match Correspondence::new([self.rules, other], mirror) {
            Ok(correspondence) => correspondence,
            Err(obstacle) => return Verdict::Open(obstacle),
        };
        let kept_back = self.work / 3;
        self.work -= kept_back;
        self.agree(&mut correspondence);
        self.work += kept_back;
        self.settle_with(Some(&correspondence), &[query], replay).swap_remove(0)
    }

    /// Finds recursive definitions on which the two sides agree everywhere. Each is shown to agree given that all
    /// do wherever its body asks them, which is an induction on the depth of the recursion.
    fn agree(&mut self, correspondence: &mut Correspondence) {
        correspondence.agreed =
            if built_in(self.rules).is_empty() { correspondence.namesakes() } else { Vec::new() };
        loop {
            let queries: Vec<_> = correspondence.agreed.iter().copied().map(Query::Disagreement).collect();
            let mut verdicts = self.settle_with(Some(correspondence), &queries, &|_, _| false).into_iter();
            correspondence.agreed.retain(|_| verdicts.next().is_some_and(|verdict| verdict.is_proof()));
            if correspondence.agreed.len() == queries.len() {
                return;
            }
        }
    }

    fn settle_with(
        &mut self,
        correspondence: Option<&Correspondence>,
        queries: &[Query],
        replay: Replay,
    ) -> Vec<Verdict> {
        let players = self.rules.players.len();
        let task = |actor| {
            crate::stack::with_plenty(|| {
                self.task(correspondence, actor, self.work / players as u64, queries, replay)
            })
        };
        let (mut tasks, spent): (Vec<_>, Vec<_>) =
            (0..players).into_par_iter().with_max_len(1).map(task).unzip();
        self.work = self.work.saturating_sub(spent.iter().sum());
        let verdict = |index: usize| {
            let standings: Vec<Standing> =
                tasks.iter_mut().map(|task| std::mem::take(&mut task[index])).collect();
            let is_unfinished = standings.iter().any(|standing| !standing.waiting.is_empty());
            let obstacle = standings
                .iter()
                .find_map(|standing| standing.obstacle)
                .or(is_unfinished.then_some(Obstacle::OutOfWork));
            let bounds = standings
                .iter()
                .flat_map(|standing| standing.bounds.iter().copied())
                .chain(built_in(self.rules))
                .collect();
            let witness =
                standings.into_iter().filter_map(|standing| standing.witness).min_by_key(Setup::piece_count);
            witness
                .map(|setup| Verdict::Witness(Box::new(setup)))
                .or(obstacle.map(Verdict::Open))
                .unwrap_or(Verdict::Impossible(bounds))
        };
        (0..queries.len()).map(verdict).collect()
    }

    /// Also gives the work that it took.
    fn task<'r>(
        &'r self,
        correspondence: Option<&'r Correspondence<'r>>,
        actor: PlayerId,
        allowance: u64,
        queries: &[Query],
        replay: Replay,
    ) -> (Vec<Standing>, u64) {
        let standing = |query: &Query| Standing {
            waiting: query
                .cases(self.rules, correspondence)
                .into_iter()
                .map(|case| (case, FIRST_SHARE))
                .collect(),
            ..Standing::default()
        };
        let (mut standings, mut stage, mut spent) =
            (Vec::from_iter(queries.iter().map(standing)), None::<Stage>, 0);
        while spent < allowance && !self.is_over() {
            let unfinished =
                queries.iter().zip(&mut standings).filter(|(_, standing)| !standing.waiting.is_empty());
            let Some((&query, standing)) = unfinished.min_by_key(|(_, standing)| standing.spent) else {
                break;
            };
            let Some((case, share)) = standing.waiting.pop_front() else { break };
            stage.take_if(|stage| {
                stage.encoder.abandoned().is_some() || stage.encoder.circuit.size() > ROOMY_CIRCUIT
            });
            let before = stage.as_ref().map_or(0, |stage| stage.encoder.circuit.work());
            let stage = stage.get_or_insert_with(|| Stage::new(self.rules, correspondence, actor));
            match self.attempt(stage, (query, case), share, allowance - spent, standing, replay) {
                None if standing.witness.is_some() => standing.waiting.clear(),
                None => {}
                Some(Obstacle::OutOfWork) => standing.waiting.push_back((case, share.saturating_mul(GROWTH))),
                Some(obstacle) => _ = standing.obstacle.get_or_insert(obstacle),
            }
            // With no proof to be had, what is hard is left for the sake of the other queries.
            standing.waiting.retain(|&(_, share)| standing.obstacle.is_none() || share == FIRST_SHARE);
            standing.spent += stage.encoder.circuit.work() - before;
            spent += stage.encoder.circuit.work() - before;
        }
        (standings, spent)
    }

    fn is_over(&self) -> bool {
        (self.must_stop)(self.share_of_time)
    }

    /// Gives what kept it from settling the case.
    fn attempt(
        &self,
        stage: &Stage,
        (query, case): (Query, Case),
        share: u64,
        left: u64,
        standing: &mut Standing,
        replay: Replay,
    ) -> Option<Obstacle> {
        let (encoder, circuit) = (&stage.encoder, &stage.encoder.circuit);
        let encoding = share.saturating_mul(ENCODING_FACTOR).min(left);
        let most_encoding = encoding.max(LEAST_ENCODING.min(left)).min(MOST_ENCODING);
        encoder.limit(most_encoding, most_encoding);
        let goal = stage.goal(query, case);
        encoder.limit(encoding, most_encoding);
        let solving = share.min(left);
        let deadline = Cell::new(circuit.searching() + solving);
        let must_stop = || circuit.searching() > deadline.get() || encoder.is_tired() || self.is_over();
        let mut refinement = Refinement::new(encoder, goal, None);
        let mut run = |assumed: &BTreeSet<Bound>, accept: &mut dyn FnMut(&Model) -> bool| {
            let assumed = stage.bounds.iter().filter(|(bound, _)| assumed.contains(bound));
            refinement.run(&Vec::from_iter(assumed.map(|&(_, bit)| bit)), &must_stop, accept)
        };
        let broken_by = |model: &Model| -> Vec<Bound> {
            // A definition is asked about positions of every kind.
            let bounds = stage.bounds.iter().filter(|_| !matches!(query, Query::Disagreement(_)));
            bounds
                .filter(|&&(_, bit)| Simulation::new(encoder, model, false).value(bit) == Some(false))
                .map(|&(bound, _)| bound)
                .collect()
        };
        let (mut assumed, mut tried) = (standing.bounds.clone(), None);
        let answer = loop {
            let answer = run(&assumed, &mut |model| {
                !broken_by(model).is_empty() || {
                    circuit.charge_search(WORK_PER_REPLAY);
                    let setup = stage.state().setup(self.rules, &model.reading(circuit));
                    standing.witness =
                        (tried.as_ref() != Some(&setup) && replay(query, &setup)).then(|| setup.clone());
                    tried = Some(setup);
                    standing.witness.is_some()
                }
            });
            match &answer {
                Answer::Model(model, _) if broken_by(model).iter().any(|bound| !assumed.contains(bound)) => {
                    assumed.extend(broken_by(model))
                }
                _ => break answer,
            }
        };
        match answer {
            Answer::Impossible => {
                // A bound was taken up for the first model that broke it, which may have been refuted since.
                deadline.set(deadline.get() + solving);
                for bound in &assumed - &standing.bounds {
                    assumed.remove(&bound);
                    match run(&assumed, &mut |model| {
                        broken_by(model).contains(&bound)
                            && replay(query, &stage.state().setup(self.rules, &model.reading(circuit)))
                    }) {
                        Answer::Impossible => {}
                        _ => _ = assumed.insert(bound),
                    }
                }
                standing.bounds = assumed;
                None
            }
            Answer::Model(..) if standing.witness.is_some() => None,
            Answer::Model(_, obstacle) => obstacle.or(Some(Obstacle::Unconfirmed)),
            Answer::GaveUp(_)
                if encoder.abandoned() == Some(Obstacle::OutOfWork) && most_encoding == MOST_ENCODING =>
            {
                Some(Obstacle::TooLarge)
            }
            Answer::GaveUp(obstacle) => Some(obstacle),
        }
    }
}
