//! Asks the solver about each invariant, and says what a run has shown of it.

use std::collections::BTreeSet;

use super::inspector::{Notes, Verifier};
use super::property::{Examination, Property};
use super::report::{InvariantReport, Status};
use crate::harness::settings::{Effort, Settings};
use crate::harness::solving::{Unproved, in_words};
use crate::solver::{Bound, Inquiry, Obstacle, Query, Verdict};
use crate::{engine::Setup, harness::generate::TestCase, host::Stopwatch, rules::Subject, variant::Variant};

pub struct Proofs<'a> {
    variant: &'a Variant,
    settings: &'a Settings,
    verdicts: Vec<(Query, Verdict)>,
}

/// What to ask about a property.
fn queries(variant: &Variant, property: Property) -> Vec<Query> {
    match (property, property.claim(variant)) {
        (Property::Declared(index), Some(claim)) => match claim.subject {
            Subject::Game => Vec::new(),
            Subject::Mirror { .. } => vec![Query::Asymmetry(index)],
            Subject::Position if claim.is_reachable_only => {
                vec![Query::Violation(index), Query::Lapse(index)]
            }
            _ => vec![Query::Violation(index)],
        },
        (Property::RulesRun, _) => vec![Query::Fault],
        (Property::StaysValid, _) => vec![Query::InvalidSuccessor],
        (Property::HasResult, _) => vec![Query::NoResult],
        _ => Vec::new(),
    }
}

/// Whether a position shows what a query asks for; or a rule that goes wrong, which is worth as much.
fn shows(variant: &Variant, query: Query, setup: &Setup) -> bool {
    if !variant.is_valid(setup) {
        return false;
    }
    let property = match query {
        Query::Premise(index) => {
            return variant.audit(setup).is_ok_and(|audit| audit.findings[index].applied > 0);
        }
        Query::Violation(index) | Query::Asymmetry(index) => Property::Declared(index),
        Query::InvalidSuccessor => Property::StaysValid,
        Query::NoResult => Property::HasResult,
        _ => Property::RulesRun,
    };
    let case = TestCase::at(setup.clone());
    let mut examination = Examination::of(variant, &case);
    if property.is_costly(variant) {
        examination.add(variant, &case, property);
    }
    examination.violation(property).or(examination.violation(Property::RulesRun)).is_some()
}

impl<'a> Proofs<'a> {
    pub fn none(variant: &'a Variant, settings: &'a Settings) -> Self {
        Self { variant, settings, verdicts: Vec::new() }
    }

    /// Asks about the verifier's properties that the search has not broken. Whatever is found is tested like any
    /// other position, and goes into the notes.
    pub fn attempt(
        variant: &'a Variant,
        settings: &'a Settings,
        verifier: &Verifier,
        (notes, effort): (&mut Notes, &mut Effort),
        began: Stopwatch,
    ) -> Self {
        let mut proofs = Self::none(variant, settings);
        if notes.is_past_limit() || effort.interrupted || effort.nothing_tried && !settings.proves {
            return proofs;
        }
        proofs.ask(&verifier.standing(notes), verifier.first_failure(notes).is_some(), began);
        for (_, verdict) in &proofs.verdicts {
            if let (Verdict::Witness(setup), false) = (verdict, notes.is_past_limit()) {
                let moves =
                    verifier.test_scene(notes, &TestCase::at(Setup::clone(setup)), true).legal.len() as u64;
                effort.add(&Effort { positions: 1, synthesised: 1, moves, ..Effort::default() });
            }
        }
        effort.interrupted = settings.is_stopped();
        proofs
    }

    /// `standing` has how often the premise of each property has held.
    fn ask(&mut self, standing: &[(Property, u64)], has_failure: bool, began: Stopwatch) {
        let (variant, plain) = (self.variant, self.variant.plain());
        // The compiled evaluator turns most positions down, and far sooner.
        let replay = |query, setup: &Setup| shows(variant, query, setup) && shows(&plain, query, setup);

        let wanted = standing.iter().flat_map(|&(property, _)| queries(variant, property));
        let wanted = self.settings.share(wanted);
        let group = |rank: usize| -> Vec<Query> {
            let rank_of = |query: &Query| match query {
                Query::Violation(_) | Query::Lapse(_) => 0,
                Query::Asymmetry(_) => 1,
                _ => 2,
            };
            wanted.iter().copied().filter(|query| rank_of(query) == rank).collect()
        };
        let (declared, mirrors, general) = (group(0), group(1), group(2));
        // Faults are likeliest in new rules.
        self.settings.with_solver(variant, !variant.is_bundled(), began, |inquiry: &mut Inquiry| {
            // Each group gets some tenths of the work, and what those before it have left. A time is shared likewise.
let until = |share| if self.settings.proves { share } else { 1.0 };
inquiry.share_of_time = until(0.75);
            // With a failure to show, the author is not kept waiting for the rest.
            let tenth = inquiry.work / if has_failure && !self.settings.proves { 30 } else { 10 };
            inquiry.work = tenth * if mirrors.is_empty() { 9 } else { 7 };
            self.verdicts.extend(declared.iter().copied().zip(inquiry.settle(&declared, &replay)));
            inquiry.share_of_time = until(0.88);
inquiry.work += tenth * if mirrors.is_empty() { 0 } else { 2 };
            self.verdicts.extend(mirrors.iter().map(|&query| (query, inquiry.compare(variant.model(), query, &replay))));
            inquiry.share_of_time = until(0.94);
// These are the hardest to prove, and the least missed.
            inquiry.work = (inquiry.work + tenth).min(tenth * if self.settings.proves { 10 } else { 3 });
            self.verdicts.extend(general.iter().copied().zip(inquiry.settle(&general, &replay)));

            // A bounded proof says nothing unless the premise can hold within its bounds.
            let is_in_doubt = |&&(property, applied): &&(Property, u64)| {
                let is_bounded = |query| matches!(self.verdict(query), Some(Verdict::Impossible(bounds)) if !bounds.is_empty());
                !property.is_about_games(variant) && (applied == 0 || queries(variant, property).into_iter().any(is_bounded))
            };
            let premise = |&(property, _): &(Property, u64)| if let Property::Declared(index) = property { Some(Query::Premise(index)) } else { None };
            let premises: Vec<_> = standing.iter().filter(is_in_doubt).filter_map(premise).collect();
            (inquiry.work, inquiry.share_of_time) = (tenth * 2, 1.0);
            self.verdicts.extend(premises.iter().copied().zip(inquiry.settle(&premises, &replay)));
        });
    }

    fn verdict(&self, query: Query) -> Option<&Verdict> {
        self.verdicts.iter().find(|(asked, _)| *asked == query).map(|(_, verdict)| verdict)
    }

    /// The bounds within which a property is proved, or what kept it from that.
    fn proof(&self, property: Property) -> Result<BTreeSet<Bound>, Unproved> {
        let unproved = |verdict| Unproved::of(verdict, &[self.variant], self.settings);
        let asked = queries(self.variant, property);
        let Some(&query) = asked.first().filter(|_| property != Property::RulesRun) else {
            return Err(match property {
                Property::Declared(_) => unproved(&Verdict::Open(Obstacle::WholeGames)),
                _ => Unproved::because("it is about how overrule runs the rules, which only trying shows"),
            });
        };
        let is_reachable_only = property.claim(self.variant).is_some_and(|claim| claim.is_reachable_only);
        let bounds = match self.verdict(query) {
            Some(Verdict::Impossible(bounds)) => bounds.clone(),
            None if self.settings.shard.is_some() => {
                return Err(Unproved::because("its proof falls to another shard"));
            }
            None => return Err(Unproved::because("the solver was not asked")),
            Some(Verdict::Open(Obstacle::Unconfirmed)) if is_reachable_only => {
                // If it holds at the start and no move breaks it, it always holds.
                let lapse = asked.get(1).and_then(|&lapse| self.verdict(lapse));
                return match lapse {
                    Some(verdict)
                        if verdict.is_proof() && !shows(self.variant, query, self.variant.start_setup()) =>
                    {
                        Ok([Bound::Reachable].into())
                    }
                    Some(verdict @ Verdict::Open(Obstacle::OutOfWork)) => Err(unproved(verdict)),
                    _ => Err(Unproved::because("the solver cannot tell which positions play reaches")),
                };
            }
            Some(verdict) => return Err(unproved(verdict)),
        };
        match property {
            Property::Declared(index) if !bounds.is_empty() => match self.verdict(Query::Premise(index)) {
                Some(Verdict::Witness(_)) => Ok(bounds),
                _ => Err(unproved(&Verdict::Impossible(bounds))),
            },
            _ => Ok(bounds),
        }
    }

    /// `is_whole` is whether the search came to its end.
    pub fn judge(&self, property: Property, report: &mut InvariantReport, is_whole: bool) {
        let own_place = || match property {
            Property::Declared(index) if !self.settings.skips_solver => {
                Some(self.variant.rule(self.variant.model().invariants[index].rule).place)
            }
            _ => None,
        };
        report.premise_is_impossible = matches!(property, Property::Declared(index) if self.verdict(Query::Premise(index)).is_some_and(Verdict::is_proof));
        report.vacuous |=
            report.premise_is_impossible && property.claim(self.variant).is_some_and(|claim| !claim.is_rare);
        report.status = match self.proof(property) {
            _ if report.failures > 0 => Status::Failed,
            _ if report.vacuous || report.premise_is_impossible => Status::Vacuous,
            Ok(bounds) if bounds.is_empty() => Status::Proved,
            Ok(bounds) => {
                report.bounds = Some(in_words(&bounds));
                Status::Bounded
            }
            Err(unproved) => {
                report.unproved = Some(Unproved { place: unproved.place.or_else(own_place), ..unproved });
                if report.applied == 0 && is_whole { Status::Vacuous } else { Status::Sampled }
            }
        };
    }
}
