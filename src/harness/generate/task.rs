//! One piece of an explorer's work: a game, a batch of random positions, or a sweep of one position's squares.

use super::corpus::{Corpus, CorpusEntry, Observations, Observer};
use super::explore::{Explorer, Inspection, Inspector};
use super::{budget::BATCH, case::TestCase, random::Random, synthesiser::Synthesiser, thinning::Spare};
use crate::engine::{Feature, Setup, steps_so_far};
use crate::harness::settings::Effort;

const LONGEST_GAME: usize = 400;
/// A game may have this many moves a ply tested; where there are more, it skips positions.
const MOVES_PER_PLY: usize = 48;
/// The random changes with which a sweep ends.
const VARIATIONS: usize = 12;

pub struct Task<'a, I: Inspector> {
    explorer: &'a Explorer<'a>,
    /// Is given the steps that the task has taken.
    is_over: &'a (dyn Fn(u64) -> bool + Sync),
    inspector: &'a I,
    corpus: &'a Corpus,
    observer: Observer<'a>,
    random: Random,
    ordinal: u64,
    notes: I::Notes,
    effort: Effort,
    /// This thread's count of steps when the task began.
    first_step: u64,
}

impl<'a, I: Inspector> Task<'a, I> {
    pub fn new(
        explorer: &'a Explorer<'a>,
        inspector: &'a I,
        corpus: &'a Corpus,
        is_over: &'a (dyn Fn(u64) -> bool + Sync),
        id: u64,
    ) -> Self {
        Self {
            explorer,
            is_over,
            inspector,
            corpus,
            observer: corpus.observer(),
            random: Random::new(explorer.settings.seed, id),
            // An odd stride brings every ply into the sample in turn.
            ordinal: (id / 2).wrapping_mul(101),
            notes: I::Notes::default(),
            effort: Effort::default(),
            first_step: steps_so_far(),
        }
    }

    pub fn run(mut self, work: impl FnOnce(&mut Self) -> Option<()>) -> (I::Notes, Observations, Effort) {
        work(&mut self);
        self.effort.steps = steps_so_far() - self.first_step;
        (self.notes, self.observer.observations, self.effort)
    }
}

/// Each method gives `None` where the inspector has called a halt, or the run is over.
impl<I: Inspector> Task<'_, I> {
    fn go_on(&self) -> Option<()> {
        let is_over = (self.is_over)(steps_so_far() - self.first_step);
        (!is_over && !self.inspector.is_past_limit(&self.notes)).then_some(())
    }

    fn look(&mut self, case: &TestCase, is_searching: bool) -> Option<Inspection> {
        self.ordinal = self.ordinal.wrapping_add(1);
        let observer = is_searching.then_some(&self.observer);
        let inspection = self.inspector.inspect(&mut self.notes, case, observer, self.ordinal);
        self.effort.positions += 1;
        self.effort.synthesised += u64::from(!case.is_reached(self.explorer.variant));
        self.effort.moves += inspection.legal.len() as u64;
        if is_searching {
            self.observer.note(case, &inspection);
        }
        self.go_on().filter(|()| !inspection.is_last).map(|()| inspection)
    }

    fn admit(&mut self, setup: &Setup) -> Option<bool> {
        self.go_on().map(|()| self.inspector.admit(&mut self.notes, setup))
    }

    /// Looks at the first of some positions that is valid.
    fn look_at_first(&mut self, setups: impl IntoIterator<Item = Setup>) -> Option<()> {
        for setup in setups {
            if self.admit(&setup)? {
                return self.look(&TestCase::at(setup), true).map(drop);
            }
        }
        Some(())
    }

    /// Looks at a position if it is valid, and now and then plays on for a little.
    fn visit(&mut self, setup: Option<Setup>) -> Option<()> {
        if let Some(setup) = setup
            && self.admit(&setup)?
        {
            let (mut case, plies) =
                (TestCase::at(setup), if self.random.one_in(4) { 1 + self.random.below(3) } else { 0 });
            self.walk(&mut case, plies, true)?;
            if plies > 2 {
                self.inspector.conclude(&mut self.notes, &case);
            }
        }
        Some(())
    }

    pub fn begin(&mut self) -> Option<()> {
        // The next ordinal is then 0, so the start is in every sample.
        self.ordinal = u64::MAX;
        self.look(&TestCase::start(self.explorer.variant), true)?;
        self.explorer.seeds.iter().try_for_each(|seed| {
            self.look(&TestCase::at(seed.clone()), true)?;
            self.look_at_first(self.inspector.mirror_image(seed))
        })
    }

    fn walk(&mut self, case: &mut TestCase, plies: usize, is_searching: bool) -> Option<()> {
        let (variant, mut debt) = (self.explorer.variant, 0_usize);
        for ply in 0..=plies {
            let unseen = (debt > 0 && ply < plies).then(|| variant.evaluator().legal(&case.setup).ok());
            let unseen = unseen.flatten().filter(|legal| !legal.is_empty());
            let is_unseen = unseen.is_some();
            let legal = match unseen {
                Some(legal) => self.go_on().map(|()| legal)?,
                None => {
                    self.look(case, is_searching).inspect(|inspection| debt += inspection.legal.len())?.legal
                }
            };
            debt = debt.saturating_sub(MOVES_PER_PLY);
            if ply == plies || case.play_any(variant, &legal, &mut self.random).is_none() {
                break;
            }
            // Past a move that was not tested, the position may be invalid: then it is tested after all.
            if is_unseen && !variant.is_valid(&case.setup) {
                return self.look(&case.rewound(variant, case.played.len() - 1)?, is_searching).map(drop);
            }
        }
        Some(())
    }

    pub fn game(&mut self) -> Option<()> {
        let mut case = TestCase::any_start(self.explorer.variant, &mut self.random);
        let plies = 1 + self.random.below(LONGEST_GAME);
        self.effort.games += 1;
        self.walk(&mut case, plies, self.explorer.synthesiser.is_none())?;
        self.inspector.conclude(&mut self.notes, &case);
        Some(())
    }

    /// Fills the batch with positions that are made up, or varied from rare ones.
    pub fn search(&mut self) -> Option<()> {
        // A variant may refuse nearly every position that is made for it.
        for _ in 0..BATCH * 8 {
            if self.effort.positions >= BATCH {
                break;
            }
            let (first, second) = (self.corpus.pick(&mut self.random), self.corpus.pick(&mut self.random));
            let Some(synthesiser) = self.explorer.synthesiser else {
                let kept = first?.case.played.len().saturating_sub(self.random.below(8));
                self.walk(&mut first?.case.rewound(self.explorer.variant, kept)?, 16, true)?;
                continue;
            };
            let setup = match first.zip(second).filter(|_| !self.random.one_in(5)) {
                Some((CorpusEntry { feature, case, .. }, other)) => {
                    synthesiser.variation(&case.setup, feature, &other.case.setup, &mut self.random)
                }
                None => Some(synthesiser.position(&mut self.random)),
            };
            self.visit(setup)?;
        }
        Some(())
    }

    /// Tries every piece on the squares that a feature concerns, and the same arrangement elsewhere.
    pub fn sweep(&mut self, sample: &CorpusEntry) -> Option<()> {
        let synthesiser: &Synthesiser = self.explorer.synthesiser?;
        let (mut setup, mut feature) = (sample.case.setup.clone(), sample.feature);
        let spares = Spare::all_in(&setup, &feature, synthesiser);
        self.thin(&mut setup, &mut feature, &spares)?;
        self.look_at_first(self.inspector.mirror_image(&setup))?;
        synthesiser
            .other_turns(&setup, &feature)
            .into_iter()
            .try_for_each(|turned| self.look_at_first([turned]))?;
        let in_step = |changed| synthesiser.with_memories_in_step(&setup, changed);
        for substitution in synthesiser.substitutions(&setup, &feature, &mut self.random) {
            let ways = synthesiser.ways_to_substitute(&setup, &feature, substitution, &mut self.random);
            self.look_at_first(ways.into_iter().filter_map(in_step))?;
        }
        let rearrangements = [Synthesiser::longer_routes, Synthesiser::approaches, Synthesiser::translations];
        for moved in rearrangements
            .map(|rearrange| rearrange(synthesiser, &setup, &feature, &mut self.random))
            .concat()
        {
            self.look_at_first(in_step(moved))?;
        }
        for _ in 0..VARIATIONS {
            let varied = synthesiser.variation(&setup, &feature, &sample.case.setup, &mut self.random);
            self.visit(varied)?;
        }
        self.search()
    }

    /// Takes away those of `spares` that the feature can do without. A bare position is quick to test, and has
    /// little in it that could forbid the move.
    fn thin(&mut self, setup: &mut Setup, feature: &mut Feature, spares: &[Spare]) -> Option<()> {
        if spares.is_empty() {
            return Some(());
        }
        if let Some(thinner) =
            self.explorer.synthesiser?.with_memories_in_step(setup, Spare::taken_from(setup, spares))
            && self.admit(&thinner)?
        {
            let inspection = self.look(&TestCase::at(thinner.clone()), true)?;
            let is_kept = |other: &&Feature| (other.id, other.board) == (feature.id, feature.board);
            if let Some(kept) =
                inspection.features.iter().find(is_kept).filter(|_| !inspection.legal.is_empty())
            {
                (*setup, *feature) = (thinner, *kept);
                return Some(());
            }
        }
        if spares.len() > 1 {
            let (earlier, later) = spares.split_at(spares.len() / 2);
            self.thin(setup, feature, earlier)?;
            self.thin(setup, feature, later)?;
        }
        Some(())
    }
}
