//! Shares an allowance of work among queries. Each case first gets a little, so that what is hard hides no
//! counterexample in what is easy. Each player's cases are one task, so threads make no difference to the answer.

use std::collections::{BTreeSet, VecDeque};

use super::bounds::{Bound, built_in};
use super::goal::{Case, Stage};
use super::{Constraint, Obstacle, Query, Replay, Verdict};
use super::{attempt::Attempt, correspondence::Correspondence};
use crate::engine::Setup;
use crate::rules::{PlayerId, Rules, Subject};

/// What a case gets at its first try, and how many times as much at each further one.
const FIRST_SHARE: u64 = 600_000;
const GROWTH: u64 = 6;
/// The tasks take turns in rounds that begin with so much work and double, since they may have to share a thread.
const FIRST_ROUND: u64 = 300_000_000;
/// A circuit with more nodes is begun anew, which bounds the memory.
const ROOMY_CIRCUIT: usize = 3_000_000;
/// What may go into showing that two sides agree on their recursive definitions.
const MOST_FOR_AGREEMENT: u64 = 600_000_000;

pub struct Inquiry<'a> {
    pub host: &'a dyn crate::host::Host,
    pub rules: &'a Rules,
    /// Only the positions that meet these are looked at.
    pub constraints: &'a [Constraint],
    /// What is left, in units of about one gate.
    pub work: u64,
    /// How much of the run's time, if it has one, may have gone by.
    pub share_of_time: f64,
    /// Is given that share.
    pub must_stop: &'a (dyn Fn(f64) -> bool + Sync),
    /// Is told the share of the cases that are settled.
    pub tell: &'a (dyn Fn(f64) + Sync),
}

/// What one player's cases of one query have come to so far.
struct Standing {
    query: Query,
    /// Each with its share of work.
    waiting: VecDeque<(Case, u64)>,
    settled: u64,
    spent: u64,
    bounds: BTreeSet<Bound>,
    witness: Option<Box<Setup>>,
    obstacle: Option<Obstacle>,
}

impl Standing {
    /// What it would take to finish, if the other cases are like those so far.
    fn outlook(&self) -> u64 {
        let usual = self.spent / (self.settled + 1);
        self.waiting
            .iter()
            .map(|&(_, share)| if share == FIRST_SHARE { usual } else { share })
            .fold(0, u64::saturating_add)
    }

    fn record(&mut self, (case, share): (Case, u64), verdict: Verdict) {
        match verdict {
            Verdict::Impossible(bounds) => (self.bounds, self.settled) = (bounds, self.settled + 1),
            Verdict::Witness(setup) => (self.witness, self.waiting) = (Some(setup), VecDeque::new()),
            Verdict::Open(Obstacle::OutOfWork) => {
                self.waiting.push_back((case, share.saturating_mul(GROWTH)))
            }
            Verdict::Open(obstacle) => _ = self.obstacle.get_or_insert(obstacle),
        }
        // With no proof to be had, what is hard is left for the sake of the other queries.
        self.waiting.retain(|&(_, share)| self.obstacle.is_none() || share == FIRST_SHARE);
    }
}

impl Inquiry<'_> {
    pub fn settle(&mut self, queries: &[Query], replay: Replay) -> Vec<Verdict> {
        self.settle_with(None, queries, replay)
    }

    /// `query` is a `Difference` from other rules, or an `Asymmetry` of these.
    pub fn compare(&mut self, other: &Rules, query: Query, replay: Replay) -> Verdict {
        let subject = if let Query::Asymmetry(index) = query {
            Some(self.rules.invariants[index].it.subject)
        } else {
            None
        };
        let mirror =
            if let Some(Subject::Mirror { files, ranks }) = subject { Some([files, ranks]) } else { None };
        let mut correspondence = match Correspondence::new([self.rules, other], mirror) {
            Ok(correspondence) => correspondence,
            Err(obstacle) => return Verdict::Open(obstacle),
        };
        let kept_back = self.work - (self.work / 3 * 2).min(MOST_FOR_AGREEMENT);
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
        let mut sides = correspondence.iter().flat_map(|both| both.sides).chain([self.rules]);
        if let Some(obstacle) = sides.find_map(Obstacle::foreseen) {
            return vec![Verdict::Open(obstacle); queries.len()];
        }
        let standing = |&query: &Query| Standing {
            query,
            waiting: query
                .cases(self.rules, correspondence)
                .into_iter()
                .map(|case| (case, FIRST_SHARE))
                .collect(),
            settled: 0,
            spent: 0,
            bounds: BTreeSet::new(),
            witness: None,
            obstacle: None,
        };
        let mut tasks: Vec<Vec<_>> =
            self.rules.players.iter().map(|_| queries.iter().map(standing).collect()).collect();
        let (is_unfinished, mut round) =
            (|task: &[Standing]| task.iter().any(|it| !it.waiting.is_empty()), FIRST_ROUND);
        while self.work >= FIRST_SHARE && !self.is_over() && tasks.iter().any(|task| is_unfinished(task)) {
            let allowance =
                round.min(self.work) / tasks.iter().filter(|task| is_unfinished(task)).count() as u64;
            let work = |(actor, task): (_, &mut Vec<_>)| {
                crate::stack::with_plenty(|| self.task(correspondence, actor, task, allowance, replay))
            };
            let spent: u64 =
                self.host.map(self.rules.players.indices().zip(&mut tasks), work).into_iter().sum();
            (self.work, round) = (self.work.saturating_sub(spent), round.saturating_mul(2));
            for index in (0..queries.len())
                .filter(|&index| tasks.iter().any(|task| task[index].witness.is_some()))
                .collect::<Vec<_>>()
            {
                tasks.iter_mut().for_each(|task| task[index].waiting.clear());
            }
        }
        let verdict = |index: usize| {
            let standings = tasks.iter().map(|task| &task[index]);
            let witness =
                standings.clone().filter_map(|it| it.witness.clone()).min_by_key(|setup| setup.piece_count());
            let is_unfinished = standings.clone().any(|it| !it.waiting.is_empty());
            let obstacle =
                standings.clone().find_map(|it| it.obstacle).or(is_unfinished.then_some(Obstacle::OutOfWork));
            let bounds =
                standings.flat_map(|it| it.bounds.iter().copied()).chain(built_in(self.rules)).collect();
            witness
                .map(Verdict::Witness)
                .or(obstacle.map(Verdict::Open))
                .unwrap_or(Verdict::Impossible(bounds))
        };
        (0..queries.len()).map(verdict).collect()
    }

    /// Half of the work is shared evenly, for counterexamples. The other half goes to the proofs that are nearest
    /// their end. Gives the work that it took.
    fn task<'r>(
        &'r self,
        correspondence: Option<&'r Correspondence<'r>>,
        actor: PlayerId,
        standings: &mut [Standing],
        allowance: u64,
        replay: Replay,
    ) -> u64 {
        let (mut stage, mut spent) = (None::<Stage>, 0);
        while spent < allowance && !self.is_over() {
            if actor == 0 {
                let (settled, waiting) = standings
                    .iter()
                    .fold((0, 0), |all, it| (all.0 + it.settled, all.1 + it.waiting.len() as u64));
                (self.tell)(settled as f64 / (settled + waiting).max(1) as f64);
            }
            let unfinished = standings.iter_mut().filter(|standing| !standing.waiting.is_empty());
            let next =
                unfinished.min_by_key(|it| if spent < allowance / 2 { it.spent } else { it.outlook() });
            let Some(standing) = next else { break };
            let Some((case, share)) = standing.waiting.pop_front() else { break };
            stage.take_if(|stage| {
                stage.encoder.abandoned().is_some() || stage.encoder.circuit.size() > ROOMY_CIRCUIT
            });
            let before = stage.as_ref().map_or(0, |stage| stage.encoder.circuit.work());
            let stage = stage.get_or_insert_with(|| {
                Stage::new(self.rules, correspondence, actor).within(self.constraints)
            });
            let (query, left, must_stop) = (standing.query, allowance - spent, &|| self.is_over());
            let verdict =
                Attempt { query, case, share, left, bounds: &standing.bounds, replay, must_stop }.on(stage);
            standing.record((case, share), verdict);
            let work = (stage.encoder.circuit.work() - before).max(1);
            (standing.spent, spent) = (standing.spent + work, spent + work);
        }
        spent
    }

    fn is_over(&self) -> bool {
        (self.must_stop)(self.share_of_time)
    }
}
