//! Tests each case that the explorer brings, and adds up what is found.

use index_vec::IndexVec;

use super::property::{Examination, Property, Violation};
use super::report::{Counterexample, InvariantReport, Report, SituationReport};
use super::{proof::Proofs, symmetry};
use crate::engine::plain::{Hits, add_hits};
use crate::engine::{Action, Setup, steps_so_far};
use crate::harness::generate::{Inspection, Inspector, Novelty, Observer, TestCase};
use crate::harness::settings::Effort;
use crate::rules::{CardId, Subject};
use crate::variant::{Engine, Variant};

/// One position in so many is tested for symmetry: of the games, of the search, and of those with something unfamiliar.
const SYMMETRY_SAMPLING: [u64; 3] = [16, 8, 1];
/// Likewise for the other costly properties, which need the plain evaluator. The last is of those with something new.
const PLAIN_SAMPLING: [u64; 3] = [256, 96, 6];
/// The cost of these tests goes by the moves, so a position with several times as many is sampled as much less often.
const USUAL_MOVES: usize = 16;
/// The plain evaluator may need so many times the steps of the compiled one.
const PLAIN_SLOWNESS: u64 = 400;

/// Also tells whether the plain evaluator can be asked the same, without passing a limit that the rules do not.
fn examined(variant: &Variant, case: &TestCase) -> (Examination, bool) {
    let first_step = steps_so_far();
    let examination = Examination::of(variant, case);
    (examination, steps_so_far() - first_step <= variant.model().max_steps / PLAIN_SLOWNESS)
}

pub struct Verifier<'a> {
    pub variant: &'a Variant,
    probing: Variant,
    properties: Vec<Property>,
    counts_coverage: bool,
}

#[derive(Clone, Default)]
struct Score {
    applied: u64,
    failures: u64,
    first: Option<TestCase>,
}

#[derive(Default)]
pub struct Notes {
    scores: Vec<Score>,
    situations: Vec<u64>,
    pub hits: Hits,
    /// By card: the positions in which it was legal, and its plays.
    pub cards: IndexVec<CardId, [u64; 2]>,
    /// The requirements that have refused a position.
    refusals: Vec<usize>,
    /// A fault that is too slow to bring about again, for shrinking or for its words.
    overrun: Option<(TestCase, Violation)>,
}

impl Notes {
    pub fn is_past_limit(&self) -> bool {
        self.overrun.is_some()
    }
}

fn add_up<T: Clone + Default, U>(
    totals: &mut Vec<T>,
    more: impl ExactSizeIterator<Item = U>,
    add: impl Fn(&mut T, U),
) {
    totals.resize(totals.len().max(more.len()), T::default());
    totals.iter_mut().zip(more).for_each(|(total, more)| add(total, more));
}

impl<'a> Verifier<'a> {
    pub fn new(variant: &'a Variant, properties: Vec<Property>, counts_coverage: bool) -> Self {
        // Left to the first task that needs it, its steps would count against another task on other threads.
        if properties.contains(&Property::TriggerOrder) {
            variant.reordered();
        }
        Self { variant, probing: variant.run_by(Engine::Probing), properties, counts_coverage }
    }

    pub fn first_failure(&self, notes: &Notes) -> Option<Property> {
        let mut scored = self.properties.iter().zip(&notes.scores);
        scored.find(|(_, score)| score.failures > 0).map(|(&property, _)| property)
    }

    /// The properties that have not failed, and how often the premise of each has held.
    pub fn standing(&self, notes: &Notes) -> Vec<(Property, u64)> {
        let scores = self
            .properties
            .iter()
            .enumerate()
            .map(|(index, &property)| (property, notes.scores.get(index).cloned().unwrap_or_default()));
        scores
            .filter(|(_, score)| score.failures == 0)
            .map(|(property, score)| (property, score.applied))
            .collect()
    }

    /// A fault is left to the properties to report.
    pub fn cover(&self, notes: &mut Notes, setup: &Setup, occurrences: i32) {
        if self.counts_coverage
            && let Ok(hits) = self.variant.plain_evaluator().cover(setup, occurrences)
        {
            add_hits(&mut notes.hits, hits);
        }
    }

    /// Tests all but what is about whole games.
    pub fn test_fully(&self, notes: &mut Notes, case: &TestCase) -> Examination {
        let mut examination = Examination::of(self.variant, case);
        for &property in self.properties.iter().filter(|property| !property.is_about_games(self.variant)) {
            examination.add(self.variant, case, property);
        }
        self.count(notes, case, &examination);
        examination
    }

    /// Two cards may each be sound and still clash in their triggers, so that is tested every time.
    pub fn test_scene(&self, notes: &mut Notes, case: &TestCase, is_sampled: bool) -> Examination {
        let (mut examination, is_quick) = examined(self.variant, case);
        for &property in self.properties.iter().filter(|property| property.is_costly(self.variant)) {
            let is_due = match property {
                Property::TriggerOrder => is_sampled || case.setup.in_force.len() > 1,
                Property::Declared(_) => is_sampled,
                Property::RollsHidden => true,
                _ => is_sampled && is_quick,
            };
            if is_due {
                examination.add(self.variant, case, property);
            }
        }
        if is_sampled {
            self.cover(notes, &case.setup, 1);
        }
        self.count(notes, case, &examination);
        examination
    }

    /// `which` is 0 for what is legal, where each card counts once, and 1 for what is played.
    fn count_cards(&self, notes: &mut Notes, actions: &[Action], which: usize) {
        let rules = self.variant.model();
        notes.cards.resize(rules.cards.len(), [0; 2]);
        let mut cards: Vec<_> =
            actions.iter().filter_map(|action| rules.card_played(action.family)).collect();
        if which == 0 {
            cards.dedup();
        }
        cards.into_iter().for_each(|card| notes.cards[card][which] += 1);
    }

    fn count(&self, notes: &mut Notes, case: &TestCase, examination: &Examination) {
        if examination.is_past_limit {
            notes.overrun =
                examination.violation(Property::RulesRun).map(|violation| (case.clone(), violation.clone()));
        }
        self.count_cards(notes, &examination.legal, 0);
        add_up(&mut notes.situations, examination.situations.iter(), |count, &is_met| {
            *count += u64::from(is_met)
        });
        notes.scores.resize(self.properties.len(), Score::default());
        for (property, applied, violation) in &examination.results {
            if let Some(index) = self.properties.iter().position(|known| known == property) {
                let first = violation.as_ref().map(|_| case.clone());
                self.add(
                    &mut notes.scores[index],
                    Score { applied: *applied, failures: violation.is_some().into(), first },
                );
            }
        }
    }

    /// Of two failures, one that play reaches is the better to show, and otherwise the smaller.
    fn add(&self, score: &mut Score, more: Score) {
        score.applied += more.applied;
        score.failures += more.failures;
        score.first = score
            .first
            .take()
            .into_iter()
            .chain(more.first)
            .min_by_key(|first| (!first.is_reached(self.variant)).then(|| first.setup.piece_count()));
    }

    /// A run that is not `at_random` followed one line: it shows failures as they are, and cannot be vacuous.
    pub fn report(&self, notes: &Notes, effort: Effort, at_random: bool, proofs: &Proofs) -> Report {
        let (variant, rules) = (self.variant, self.variant.model());
        let stopped_early = at_random && self.first_failure(notes).is_some() || notes.is_past_limit();
        let is_whole = at_random && !stopped_early && !effort.interrupted && !effort.nothing_tried;
        let invariant = |(index, &property): (usize, &Property)| {
            let Score { applied, failures, first } = notes.scores.get(index).cloned().unwrap_or_default();
            let ((name, sentence), claim) = (property.name_and_sentence(variant), property.claim(variant));
            let mut report = InvariantReport {
                name,
                sentence,
                general: claim.is_none(),
                place: claim.map(|_| property.span(variant).place()),
                inherited: property.is_inherited(variant),
                applied,
                failures,
                vacuous: is_whole && applied == 0 && claim.is_some_and(|claim| !claim.is_rare),
                counterexample: match notes.overrun.as_ref().filter(|_| property == Property::RulesRun) {
                    Some((case, violation)) => Some(Counterexample::as_found(variant, case, violation)),
                    None => first.map(|first| Counterexample::new(variant, property, &first, at_random)),
                },
                ..InvariantReport::default()
            };
            proofs.judge(property, &mut report, is_whole);
            report
        };
        let situation = |(index, situation): (usize, &crate::rules::Ruled<_>)| SituationReport {
            name: rules.statements[situation.rule].name.clone(),
            met: notes.situations.get(index).copied().unwrap_or(0),
        };
        Report {
            name: rules.name.clone(),
            options: variant.changed_options(),
            effort,
            stopped_early,
            invariants: variant.host().map(self.properties.iter().enumerate(), invariant),
            situations: rules.situations.iter().enumerate().map(situation).collect(),
            ..Report::default()
        }
    }
}

impl Inspector for Verifier<'_> {
    type Notes = Notes;

    fn admit(&self, notes: &mut Notes, setup: &Setup) -> bool {
        match self.variant.broken_requirement(setup) {
            Ok(Some(index)) if !notes.refusals.contains(&index) => {
                notes.refusals.push(index);
                self.cover(notes, setup, 1);
                false
            }
            Err(fault) if fault.kind.is_slow() => {
                self.count(notes, &TestCase::at(setup.clone()), &Examination::of_fault(self.variant, fault));
                false
            }
            broken => broken == Ok(None),
        }
    }

    fn is_past_limit(&self, notes: &Notes) -> bool {
        notes.is_past_limit()
    }

    fn inspect(
        &self,
        notes: &mut Notes,
        case: &TestCase,
        observer: Option<&Observer>,
        ordinal: u64,
    ) -> Inspection {
        let (mut examination, is_quick) =
            examined(if observer.is_some() { &self.probing } else { self.variant }, case);
        let novelty = observer.map(|observer| observer.novelty(&examination.features));
        let weight = (examination.legal.len() / USUAL_MOVES).max(1) as u64;
        let is_in_sample = |sampling: [u64; 3], least: Novelty| match sampling
            [novelty.map_or(0, |novelty| 1 + usize::from(novelty >= least))]
        {
            1 => true,
            period => ordinal.is_multiple_of(period * weight),
        };
        let is_sampled = ordinal == 0 || is_quick && is_in_sample(PLAIN_SAMPLING, Novelty::New);
        for &property in self.properties.iter().filter(|property| property.is_costly(self.variant)) {
            let is_symmetry = property.claim(self.variant).is_some();
            if is_sampled || is_symmetry && is_in_sample(SYMMETRY_SAMPLING, Novelty::Unfamiliar) {
                examination.add(self.variant, case, property);
            }
        }
        if (novelty == Some(Novelty::New) || is_sampled)
            && examination.violation(Property::RulesRun).is_none()
        {
            self.cover(notes, &case.setup, 1);
        }
        self.count(notes, case, &examination);
        // A fault may have taken seconds, and an invalid position proves nothing.
        let is_last = [Property::RulesRun, Property::StaysValid]
            .into_iter()
            .any(|property| examination.violation(property).is_some());
        Inspection { legal: examination.legal, features: examination.features, is_last }
    }

    fn mirror_image(&self, setup: &Setup) -> Option<Setup> {
        let rules = self.variant.model();
        rules.invariants.iter().find_map(|invariant| {
            let Subject::Mirror { files, ranks } = invariant.it.subject else { return None };
            Some(Setup::of_boards(
                setup.boards().map(|board| symmetry::mirrored(rules, board, files, ranks)).collect(),
            ))
        })
    }

    fn conclude(&self, notes: &mut Notes, game: &TestCase) {
        let mut examination = Examination::default();
        for &property in self.properties.iter().filter(|property| property.is_about_games(self.variant)) {
            examination.add(self.variant, game, property);
        }
        self.count(notes, game, &examination);
        self.count_cards(notes, &game.played, 1);
    }

    fn merge(&self, total: &mut Notes, notes: Notes) -> bool {
        add_up(&mut total.scores, notes.scores.into_iter(), |score, more| self.add(score, more));
        add_up(&mut total.situations, notes.situations.into_iter(), |count, more| *count += more);
        add_hits(&mut total.hits, notes.hits);
        add_hits(&mut total.cards, notes.cards);
        total.overrun = total.overrun.take().or(notes.overrun);
        self.first_failure(total).is_some()
    }
}
