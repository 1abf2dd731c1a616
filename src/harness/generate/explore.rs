//! Shows an inspector one position after another. The work is done in rounds of numbered tasks, whose
//! results are taken in order, so that threads make no difference to the answer.

use std::time::Instant;

use super::{
    Lookout, Recipe, Specimen,
    corpus::{Corpus, Sightings},
    dice::Dice,
};
use crate::{
    Effort, Settings, Variant,
    engine::{Action, Setup},
    parallel::up_to_first,
};

const LONGEST_GAME: usize = 400;
/// A run gets this many slots, each for a game, a batch or both, unless they cost so many times its budget.
const LEAST_SLOTS: u64 = 24;
const MOST_OVERRUN: u64 = 12;
/// The positions that one task of the search looks at.
const BATCH: u64 = 64;
/// A game may have this many moves a ply tested; where there are more, it skips positions.
const MOVES_PER_PLY: usize = 48;
const STEPS_PER_UNTESTED_MOVE: u64 = 4;

#[derive(Default)]
pub struct Sight {
    pub legal: Vec<Action>,
    pub features: Vec<u32>,
    pub steps: u64,
    /// The task is to go no further.
    pub is_last: bool,
}

pub trait Inspector: Sync {
    type Notes: Default + Send;

    /// Whether a synthesised position is fit to be inspected.
    fn admit(&self, notes: &mut Self::Notes, setup: &Setup) -> bool;

    /// A search gives a lookout, and wants features. `ordinal` serves for taking samples.
    fn inspect(
        &self,
        notes: &mut Self::Notes,
        specimen: &Specimen,
        lookout: Option<&Lookout>,
        ordinal: u64,
    ) -> Sight;

    fn conclude(&self, _notes: &mut Self::Notes, _game: &Specimen) {}

    /// Whether the rules have passed a limit that takes long to reach. Then no later task is begun.
    fn is_past_limit(&self, notes: &Self::Notes) -> bool;

    /// Answers whether that is enough.
    fn merge(&self, total: &mut Self::Notes, notes: Self::Notes) -> bool;
}

pub struct Explorer<'a> {
    pub variant: &'a Variant,
    /// Without one, nothing is synthesised, and the search is among games from the start.
    pub recipe: Option<&'a Recipe>,
    pub settings: &'a Settings,
    /// Valid positions at which the search begins.
    pub seeds: &'a [Setup],
    pub budget: Budget,
}

/// What to do unless the settings say otherwise.
#[derive(Clone, Copy)]
pub struct Budget {
    pub games: u64,
    pub positions: u64,
    /// Costly rules get less, so that every variant takes a similar time.
    pub steps: u64,
}

struct Task<'a, I: Inspector> {
    explorer: &'a Explorer<'a>,
    /// Is given the steps that the task has taken.
    is_over: &'a (dyn Fn(u64) -> bool + Sync),
    inspector: &'a I,
    corpus: &'a Corpus,
    lookout: Lookout<'a>,
    dice: Dice,
    ordinal: u64,
    notes: I::Notes,
    effort: Effort,
}

impl Explorer<'_> {
    pub fn run<I: Inspector>(&self, inspector: &I) -> (I::Notes, Effort) {
        let (settings, began) = (self.settings, Instant::now());
        let is_uncounted = settings.games.or(settings.positions).is_none();
        // With only a time to go by, the usual work is done over and over, in its usual mixture.
        let times = if is_uncounted && settings.time.is_some() { 1 << 32 } else { 1 };
        let games = settings.games.unwrap_or(self.budget.games * times);
        let batches = settings.positions.unwrap_or(self.budget.positions * times).div_ceil(BATCH);
        let slots = games.max(batches);
        let is_usual = is_uncounted && settings.time.is_none();
        let all_steps = if is_usual { self.budget.steps } else { u64::MAX };
        let steps = all_steps / settings.shard.filter(|_| is_usual).map_or(1, |(_, of)| of.max(1));
        let is_late = || settings.is_late(began);
        let is_over = &|spent| spent / 2 > all_steps || settings.is_over(began);
        // Games and batches are spread evenly over the run.
        let falls_due = |slot: u64, of: u64| {
            let done = |slot: u64| (u128::from(slot) * u128::from(of)).div_ceil(slots.into());
            (done(slot + 1) > done(slot) && settings.owns(done(slot) as u64)).then_some(())
        };

        let (mut corpus, mut total, mut effort) = (Corpus::default(), I::Notes::default(), Effort::default());
        let mut results =
            vec![self.task(inspector, &corpus, &|_| settings.is_stopped(), u64::MAX, Task::begin)];
        let mut done = 0;
        loop {
            let mut is_enough = false;
            for (notes, sightings, spent) in results {
                is_enough |= inspector.merge(&mut total, notes);
                corpus.absorb(sightings);
                effort.add(&spent);
            }
            let share_of_time = settings.time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            settings.tell(
                share_of_time.max(done as f64 / slots.max(1) as f64).max(effort.steps as f64 / steps as f64),
            );
            effort.interrupted = settings.is_stopped();
            if is_enough
                || done == slots
                || effort.steps > steps && (done >= LEAST_SLOTS || effort.steps / MOST_OVERRUN > all_steps)
                || is_late()
                || effort.interrupted
            {
                return (total, effort);
            }
            // Early rounds are short, since that is when the corpus changes fastest.
            let round = done..slots.min(done + (done / 8).clamp(4, 128));
            let due = |slot| {
                [(games, 0), (batches, 1)]
                    .into_iter()
                    .filter_map(move |(of, kind)| falls_due(slot, of).map(|()| slot * 2 + kind))
            };
            let tasks: Vec<_> = round.clone().flat_map(due).collect();
            let work = |&id: &u64| {
                let work = if id % 2 == 0 { Task::game } else { Task::search };
                (!settings.is_stopped() && !is_late())
                    .then(|| self.task(inspector, &corpus, is_over, id, work))
            };
            let is_last =
                |result: &Option<(_, _, _)>| result.iter().any(|(notes, ..)| inspector.is_past_limit(notes));
            results = up_to_first(&tasks, work, is_last).into_iter().flatten().collect();
            done = round.end;
        }
    }

    fn task<'a, I: Inspector>(
        &'a self,
        inspector: &'a I,
        corpus: &'a Corpus,
        is_over: &'a (dyn Fn(u64) -> bool + Sync),
        id: u64,
        work: fn(&mut Task<'a, I>) -> Option<()>,
    ) -> (I::Notes, Sightings, Effort) {
        let (dice, lookout) = (Dice::new(self.settings.seed, id), corpus.lookout());
        let (notes, effort) = Default::default();
        // An odd stride brings every ply into the sample in turn.
        let mut task = Task {
            explorer: self,
            is_over,
            inspector,
            corpus,
            lookout,
            dice,
            ordinal: (id / 2).wrapping_mul(101),
            notes,
            effort,
        };
        work(&mut task);
        (task.notes, task.lookout.sightings, task.effort)
    }
}

/// Each method gives `None` where the inspector has called a halt, or the run is over.
impl<I: Inspector> Task<'_, I> {
    fn look(&mut self, specimen: &Specimen, is_searching: bool) -> Option<Vec<Action>> {
        self.ordinal = self.ordinal.wrapping_add(1);
        let sight = self.inspector.inspect(
            &mut self.notes,
            specimen,
            is_searching.then_some(&self.lookout),
            self.ordinal,
        );
        self.effort.positions += 1;
        self.effort.synthesised += u64::from(!specimen.is_reached(self.explorer.variant));
        self.effort.steps += sight.steps;
        self.effort.moves += sight.legal.len() as u64;
        if is_searching {
            self.lookout.note(specimen, sight.features);
        }
        (!sight.is_last && !(self.is_over)(self.effort.steps)).then_some(sight.legal)
    }

    fn begin(&mut self) -> Option<()> {
        // The next ordinal is then 0, so the start is in every sample.
        self.ordinal = u64::MAX;
        self.look(&Specimen::start(self.explorer.variant), true)?;
        self.explorer.seeds.iter().try_for_each(|seed| self.look(&Specimen::at(seed.clone()), true).map(drop))
    }

    fn walk(&mut self, specimen: &mut Specimen, plies: usize, is_searching: bool) -> Option<()> {
        let (variant, mut debt) = (self.explorer.variant, 0_usize);
        for ply in 0..=plies {
            let unseen = (debt > 0 && ply < plies).then(|| variant.evaluator().legal(&specimen.setup).ok());
            let unseen = unseen.flatten().filter(|legal| !legal.is_empty());
            let is_unseen = unseen.is_some();
            let legal = match unseen {
                Some(_) if (self.is_over)(self.effort.steps) => return None,
                Some(legal) => {
                    self.effort.steps += legal.len() as u64 * STEPS_PER_UNTESTED_MOVE;
                    legal
                }
                None => self.look(specimen, is_searching).inspect(|legal| debt += legal.len())?,
            };
            debt = debt.saturating_sub(MOVES_PER_PLY);
            if ply == plies || specimen.play_any(variant, &legal, &mut self.dice).is_none() {
                break;
            }
            // Past a move that was not tested, the position may be invalid: then it is tested after all.
            if is_unseen && !variant.is_valid(&specimen.setup) {
                return self
                    .look(&specimen.rewound(variant, specimen.played.len() - 1)?, is_searching)
                    .map(drop);
            }
        }
        Some(())
    }

    fn game(&mut self) -> Option<()> {
        let (mut specimen, plies) =
            (Specimen::start(self.explorer.variant), 1 + self.dice.below(LONGEST_GAME));
        self.effort.games += 1;
        self.walk(&mut specimen, plies, self.explorer.recipe.is_none())?;
        self.inspector.conclude(&mut self.notes, &specimen);
        Some(())
    }

    fn search(&mut self) -> Option<()> {
        // A variant may refuse nearly every position that is made for it.
        for _ in 0..BATCH * 8 {
            if self.effort.positions >= BATCH
                || (self.is_over)(self.effort.steps)
                || self.inspector.is_past_limit(&self.notes)
            {
                break;
            }
            let (first, second) = (self.corpus.pick(&mut self.dice), self.corpus.pick(&mut self.dice));
            let Some(recipe) = self.explorer.recipe else {
                let kept = first?.played.len().saturating_sub(self.dice.below(8));
                self.walk(&mut first?.rewound(self.explorer.variant, kept)?, 16, true)?;
                continue;
            };
            let setup = match first.zip(second).filter(|_| !self.dice.one_in(5)) {
                Some((first, second)) => recipe.variation(&first.setup, &second.setup, &mut self.dice),
                None => recipe.position(&mut self.dice),
            };
            if self.inspector.admit(&mut self.notes, &setup) {
                let (mut specimen, plies) =
                    (Specimen::at(setup), if self.dice.one_in(4) { 1 + self.dice.below(3) } else { 0 });
                self.walk(&mut specimen, plies, true)?;
                if plies > 2 {
                    self.inspector.conclude(&mut self.notes, &specimen);
                }
            }
        }
        Some(())
    }
}
