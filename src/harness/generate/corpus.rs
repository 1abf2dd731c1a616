//! What a search has seen: for each feature of how the rules ran, how often, and one case that has it.
//! It holds only so many features, so it does not grow with the length of a run.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::{case::TestCase, explore::Inspection, random::Random};
use crate::engine::{Feature, FeatureKind};

/// A feature is rare if fewer than one position in so many has it.
const RARITY: u64 = 50;
/// A feature is unfamiliar until it has been seen so often: an inherited one, and one of the variant's own.
const FAMILIARITY: [u64; 2] = [3, 12];
/// A position with no more moves than this is quick to test.
const FEW_MOVES: usize = 24;
const MOST_ENTRIES: usize = 60_000;
/// The priorities, in the proportion in which they are attended to.
const ROTA: [usize; 8] = [0, 1, 0, 2, 0, 1, 0, 3];
/// A rare feature of the variant's own rules is swept so many times, in whichever position had it last.
const MOST_SWEEPS: u32 = 4;

/// A position, and the feature for which it is kept.
#[derive(Clone)]
pub struct CorpusEntry {
    pub feature: Feature,
    pub case: Arc<TestCase>,
    /// The number of its legal moves, by which its cost goes.
    moves: usize,
}

impl CorpusEntry {
    fn is_costlier_than(&self, other: &Self) -> bool {
        self.moves > other.moves.max(FEW_MOVES)
    }
}

struct FeatureRecord {
    sample: CorpusEntry,
    count: u64,
    sweeps: u32,
}

#[derive(Default)]
pub struct Corpus {
    /// By priority.
    entries: [Vec<FeatureRecord>; 4],
    index: HashMap<u32, (usize, usize), BuildHasherDefault<IdHasher>>,
    positions: u64,
    sweeps: usize,
    /// For each rule and family of moves, so that none crowds out the others.
    sweeps_by_source: HashMap<(FeatureKind, usize), u32>,
}

/// A feature's number is well mixed already, and there are hundreds to look up in each position.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32((self.0 as u32).rotate_left(8) ^ u32::from(byte)));
    }

    fn write_u32(&mut self, id: u32) {
        self.0 = u64::from(id) << 32 | u64::from(id);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// What one task sees, which joins the corpus when its round is over.
pub struct Observer<'a> {
    corpus: &'a Corpus,
    pub observations: Observations,
}

#[derive(Default)]
pub struct Observations {
    /// Those that are rare or unfamiliar: how often each was seen, and where first.
    features: BTreeMap<u32, (u64, CorpusEntry)>,
    positions: u64,
}

/// How much a position shows that the search has not seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    Familiar,
    /// It has a new detail, or an outcome or a shape of move that has been seen only a few times.
    Unfamiliar,
    /// It has a new outcome or shape of move.
    New,
}

fn priority(feature: &Feature) -> usize {
    match feature.kind {
        FeatureKind::Detail => 3,
        _ if feature.is_own => 0,
        FeatureKind::Shape => 1,
        FeatureKind::Outcome => 2,
    }
}

impl Corpus {
    /// A case with a feature that is rarer than most.
    pub fn pick(&self, random: &mut Random) -> Option<&CorpusEntry> {
        let preferred = &self.entries[*random.pick(&ROTA)?];
        let entries = [preferred].into_iter().chain(&self.entries).find(|entries| !entries.is_empty())?;
        let rivals = 1 << random.below(7);
        (0..rivals)
            .filter_map(|_| random.pick(entries))
            .min_by_key(|entry| entry.count)
            .map(|entry| &entry.sample)
    }

    /// The case whose squares are to be varied next, if any is waiting.
    pub fn next_to_sweep(&mut self) -> Option<CorpusEntry> {
        let source = |feature: &Feature| (feature.kind, feature.group);
        let waiting = |priority: usize| {
            let is_due = |entry: &&FeatureRecord| {
                entry.sweeps == 0 || priority == 0 && entry.sweeps < MOST_SWEEPS && self.is_rare(entry.count)
            };
            let order = |entry: &&FeatureRecord| {
                let feature = &entry.sample.feature;
                // Only a sweep makes a route longer, and that takes several in a row.
                (
                    entry.sweeps,
                    self.sweeps_by_source.get(&source(feature)),
                    feature.route_end.is_none(),
                    entry.count,
                )
            };
            self.entries[priority].iter().filter(is_due).min_by_key(order)
        };
        let priorities = [ROTA[self.sweeps % ROTA.len()]].into_iter().chain(0..self.entries.len());
        let next = priorities.into_iter().find_map(waiting)?.sample.clone();
        // One move often shows several features at once, and one sweep serves them all.
        for entry in self.entries.iter_mut().flatten() {
            let CorpusEntry { feature, case, .. } = &entry.sample;
            let is_served = Arc::ptr_eq(case, &next.case)
                && (feature.board, feature.squares) == (next.feature.board, next.feature.squares);
            entry.sweeps += u32::from(is_served);
        }
        self.sweeps += 1;
        *self.sweeps_by_source.entry(source(&next.feature)).or_default() += 1;
        Some(next)
    }

    pub fn observer(&self) -> Observer<'_> {
        Observer { corpus: self, observations: Observations::default() }
    }

    pub fn absorb(&mut self, observations: Observations) {
        self.positions += observations.positions;
        for (id, (count, sample)) in observations.features {
            if let Some(&(priority, index)) = self.index.get(&id) {
                let entry = &mut self.entries[priority][index];
                entry.count += count;
                // The newest takes the place, so that the search keeps moving.
                if !sample.is_costlier_than(&entry.sample) {
                    entry.sample = sample;
                }
            } else if self.index.len() < MOST_ENTRIES {
                let priority = priority(&sample.feature);
                self.index.insert(id, (priority, self.entries[priority].len()));
                self.entries[priority].push(FeatureRecord { sample, count, sweeps: 0 });
            }
        }
    }

    /// A feature for which there is no room counts as common.
    fn count(&self, feature: &Feature) -> u64 {
        match self.index.get(&feature.id) {
            Some(&(priority, index)) => self.entries[priority][index].count,
            None if self.index.len() < MOST_ENTRIES => 0,
            None => self.positions,
        }
    }

    fn is_rare(&self, count: u64) -> bool {
        count < FAMILIARITY[1] || count * RARITY < self.positions
    }
}

impl Observer<'_> {
    pub fn novelty(&self, features: &[Feature]) -> Novelty {
        let novelty = |feature: &Feature| {
            let is_detail = feature.kind == FeatureKind::Detail;
            let enough = if is_detail { 1 } else { FAMILIARITY[usize::from(feature.is_own)] };
            let mut count = self.corpus.count(feature);
            if count < enough {
                count += self.observations.features.get(&feature.id).map_or(0, |(count, _)| *count);
            }
            match count {
                0 if !is_detail => Novelty::New,
                _ if count < enough => Novelty::Unfamiliar,
                _ => Novelty::Familiar,
            }
        };
        features.iter().map(novelty).max().unwrap_or(Novelty::Familiar)
    }

    /// Common features are not counted, since all that matters of them is that they are not rare.
    pub fn note(&mut self, case: &TestCase, Inspection { features, legal, .. }: &Inspection) {
        let mut rare: Vec<_> =
            features.iter().filter(|it| self.corpus.is_rare(self.corpus.count(it))).collect();
        rare.sort_by_key(|feature| feature.id);
        rare.dedup_by_key(|feature| feature.id);
        self.observations.positions += 1;
        let mut shared = None;
        for &feature in rare {
            let first = || {
                let case = Arc::clone(shared.get_or_insert_with(|| Arc::new(case.clone())));
                (0, CorpusEntry { feature, case, moves: legal.len() })
            };
            self.observations.features.entry(feature.id).or_insert_with(first).0 += 1;
        }
    }
}
