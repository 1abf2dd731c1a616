//! What a search has seen: for each feature of how the rules ran, how often, and one case that has it.
//! There are only so many features, so it does not grow with the length of a run.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{Specimen, dice::Dice};

/// A feature is rare if fewer than one position in so many has it.
const RARITY: u64 = 50;

#[derive(Default)]
pub struct Corpus {
    entries: Vec<(u64, Arc<Specimen>)>,
    index: HashMap<u32, usize>,
    positions: u64,
}

/// What one task sees, which joins the corpus when its round is over.
pub struct Lookout<'a> {
    corpus: &'a Corpus,
    pub sightings: Sightings,
}

#[derive(Default)]
pub struct Sightings {
    features: BTreeMap<u32, (u64, Option<Arc<Specimen>>)>,
    positions: u64,
}

impl Corpus {
    /// A case with a feature that is rarer than most.
    pub fn pick(&self, dice: &mut Dice) -> Option<&Specimen> {
        let rivals = 1 << dice.below(7);
        (0..rivals)
            .filter_map(|_| dice.pick(&self.entries))
            .min_by_key(|entry| entry.0)
            .map(|entry| &*entry.1)
    }

    pub fn lookout(&self) -> Lookout<'_> {
        Lookout { corpus: self, sightings: Sightings::default() }
    }

    pub fn absorb(&mut self, sightings: Sightings) {
        self.positions += sightings.positions;
        for (feature, (count, specimen)) in sightings.features {
            match (self.index.get(&feature), specimen) {
                // The newest takes the place, so that the search keeps moving.
                (Some(&index), specimen) => {
                    let entry = &mut self.entries[index];
                    entry.0 += count;
                    specimen.into_iter().for_each(|specimen| entry.1 = specimen);
                }
                (None, specimen) => {
                    self.index.insert(feature, self.entries.len());
                    self.entries.extend(specimen.map(|specimen| (count, specimen)));
                }
            }
        }
    }
}

impl Lookout<'_> {
    pub fn is_new(&self, feature: u32) -> bool {
        !self.corpus.index.contains_key(&feature) && !self.sightings.features.contains_key(&feature)
    }

    pub fn note(&mut self, specimen: &Specimen, mut features: Vec<u32>) {
        features.sort_unstable();
        features.dedup();
        self.sightings.positions += 1;
        let mut shared = None;
        for feature in features {
            let known = self.corpus.index.get(&feature).map(|&index| self.corpus.entries[index].0);
            let (count, kept) = self.sightings.features.entry(feature).or_default();
            *count += 1;
            if kept.is_none() && known.is_none_or(|known| known * RARITY < self.corpus.positions) {
                *kept = Some(Arc::clone(shared.get_or_insert_with(|| Arc::new(specimen.clone()))));
            }
        }
    }
}
