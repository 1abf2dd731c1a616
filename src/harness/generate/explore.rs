//! Shows an inspector one position after another. The work is done in rounds of numbered tasks, whose
//! results are taken in order, so that threads make no difference to the answer.

use super::budget::{Budget, Schedule, Work};
use super::corpus::{Corpus, CorpusEntry, Observer};
use super::{case::TestCase, synthesiser::Synthesiser, task::Task};
use crate::engine::{Action, Feature, Setup};
use crate::harness::settings::{Effort, Settings};
use crate::{host::Stopwatch, variant::Variant};

/// One batch in so many is random, and the others are sweeps for as long as any are waiting.
const RANDOM_BATCHES: u64 = 3;

#[derive(Default)]
pub struct Inspection {
    pub legal: Vec<Action>,
    pub features: Vec<Feature>,
    /// The task is to go no further.
    pub is_last: bool,
}

pub trait Inspector: Sync {
    type Notes: Default + Send;

    /// Whether a synthesised position is fit to be inspected.
    fn admit(&self, notes: &mut Self::Notes, setup: &Setup) -> bool;

    /// A search gives an observer, and wants features. `ordinal` serves for taking samples.
    fn inspect(
        &self,
        notes: &mut Self::Notes,
        case: &TestCase,
        observer: Option<&Observer>,
        ordinal: u64,
    ) -> Inspection;

    fn conclude(&self, _notes: &mut Self::Notes, _game: &TestCase) {}

    /// The position with the players changed round, if the rules are meant to treat them alike.
    fn mirror_image(&self, _setup: &Setup) -> Option<Setup> {
        None
    }

    /// Whether the rules have passed a limit that takes long to reach. Then no later task is begun.
    fn is_past_limit(&self, notes: &Self::Notes) -> bool;

    /// Answers whether that is enough.
    fn merge(&self, total: &mut Self::Notes, notes: Self::Notes) -> bool;
}

pub struct Explorer<'a> {
    pub variant: &'a Variant,
    /// Without one, nothing is synthesised, and the search is among games from the start.
    pub synthesiser: Option<&'a Synthesiser>,
    pub settings: &'a Settings,
    /// Valid positions at which the search begins.
    pub seeds: &'a [Setup],
    pub budget: Budget,
}

impl Explorer<'_> {
    pub fn run<I: Inspector>(&self, inspector: &I) -> (I::Notes, Effort) {
        let (settings, began) = (self.settings, Stopwatch::start(self.variant.host()));
        let (mut schedule, mut corpus) = (Schedule::new(self.budget, settings), Corpus::default());
        let most_steps = schedule.most_steps_of_task();
        let is_over = &|spent| spent > most_steps || settings.is_over(began);

        let (mut total, mut batches) = (I::Notes::default(), 0);
        let (notes, observations, mut effort) =
            Task::new(self, inspector, &corpus, &|_| settings.is_stopped(), u64::MAX).run(Task::begin);
        let mut is_enough = inspector.merge(&mut total, notes);
        corpus.absorb(observations);
        while !is_enough
            && !settings.is_over(began)
            && let Some(round) = schedule.next_round()
        {
            let assign = |(work, id)| {
                batches += u64::from(work == Work::Batch);
                let may_sweep =
                    work == Work::Batch && self.synthesiser.is_some() && batches % RANDOM_BATCHES != 1;
                (work, id, may_sweep.then(|| corpus.next_to_sweep()).flatten())
            };
            let tasks: Vec<_> = round.into_iter().map(assign).collect();
            let perform = |(work, id, sample): &(Work, u64, Option<CorpusEntry>)| {
                let task =
                    (!settings.is_over(began)).then(|| Task::new(self, inspector, &corpus, is_over, *id))?;
                Some(task.run(|task| match (work, sample) {
                    (Work::Game, _) => task.game(),
                    (Work::Batch, Some(sample)) => task.sweep(sample),
                    (Work::Batch, None) => task.search(),
                }))
            };
            let is_last =
                |result: &Option<(_, _, _)>| result.iter().any(|(notes, ..)| inspector.is_past_limit(notes));
            for ((work, ..), result) in
                tasks.iter().zip(self.variant.host().up_to_first(&tasks, perform, is_last))
            {
                let Some((notes, observations, spent)) = result else { continue };
                is_enough |= inspector.merge(&mut total, notes);
                corpus.absorb(observations);
                schedule.record(*work, &spent);
                effort.add(&spent);
            }
            let share_of_time = settings.time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            settings.tell(share_of_time.max(schedule.share_done()));
        }
        effort.interrupted = settings.is_stopped();
        if !is_enough && !effort.interrupted {
            effort.nothing_tried = schedule.is_untouched();
            effort.cut_short = schedule.shortfall(settings.is_late(began));
        }
        (total, effort)
    }
}
