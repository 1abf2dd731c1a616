//! `verify`: rulings, figures, snapshots, and invariants over games and synthesised positions.

mod advice;
mod cards;
mod changes;
mod counterexample;
mod coverage;
mod inspector;
mod proof;
mod property;
mod report;
mod symmetry;
mod text;

use super::generate::{Budget, Explorer, Inspector, Synthesiser, TestCase};
use super::ruling::{self, BindingRulings};
use super::settings::{Effort, Settings};
use super::{Failure, Tally, design, solving::BRIEF_SEARCH};
use crate::problem::{Error, Problem};
use crate::variant::{Game, Variant};
use crate::{host::Stopwatch, notation, rules::CardId};
pub use coverage::{CoveredFile, CoveredLine};
use inspector::Notes;
pub(super) use inspector::Verifier;
pub(super) use proof::Proofs;
pub(super) use property::Property;
pub use report::{
    CardReport, Counterexample, InvariantReport, Line, PairsReport, Report, RuleReport, SituationReport,
    Status,
};

pub(super) use symmetry::mirrored;

const BUDGET: Budget = Budget { games: 120, positions: 40_000, steps: 40_000_000 };
const BUDGET_WITH_CARDS: Budget = Budget { steps: 160_000_000, ..BUDGET };
/// Of the rulings that fail. Finding the rules that act in one takes the slow evaluator.
const MOST_LOOKED_INTO: usize = 8;

impl Variant {
    /// Runs the rulings, figures and snapshots, then tests every invariant on random games and on a
    /// search among synthesised positions. A check that fails is in the report; an error means that
    /// a file is malformed.
    pub fn verify(&self, settings: &Settings) -> Result<Report, Error> {
        if settings.pairs && self.model().deal.is_none() {
            let help = "leave out --pairs";
            return Err(Problem::usage(format!("`{}` has no cards to pair", self.name()), help).into());
        }
        let (binding, began) =
            (BindingRulings::gather(self, &settings.rulings)?, Stopwatch::start(self.host()));
        // A malformed file is refused before any work is done.
        self.snapshots(None)?;
        let cases = self.verify_cases(&binding, settings)?;
        if cases.stopped_early {
            return Ok(cases);
        }
        let (verifier, games) = (Verifier::new(self, Property::all(self), true), binding.games(self));
        let (synthesiser, mut notes, mut effort) =
            (&Synthesiser::learn(self), Notes::default(), Effort::default());
        let trials = cards::Trials { verifier: &verifier, synthesiser, settings };
        let (tried, card_plays) = trials.singles(&mut notes, &mut effort);
        if verifier.first_failure(&notes).is_none() {
            let seeds: Vec<_> = games.iter().map(|game| game.setup.clone()).chain(card_plays).collect();
            let budget = if self.model().deal.is_some() { BUDGET_WITH_CARDS } else { BUDGET };
            let settings = &settings.for_search();
            let explorer =
                Explorer { variant: self, synthesiser: Some(synthesiser), settings, seeds: &seeds, budget };
            let (more, spent) = explorer.run(&verifier);
            verifier.merge(&mut notes, more);
            effort.add(&spent);
        }
        let pairs = settings.pairs.then(|| trials.pairs(&mut notes, &mut effort));
        let proofs = Proofs::attempt(self, settings, &verifier, (&mut notes, &mut effort), began);
        if !notes.is_past_limit() {
            for game in games.iter().chain(&repeated(self, &games)) {
                verifier.cover(&mut notes, &game.setup, game.occurrences()?);
            }
        }
        let mut report = verifier.report(&notes, effort, true, &proofs);
        report.rules = coverage::rules(self, &notes.hits);
        let is_whole = !report.stopped_early && !report.effort.interrupted;
        report.cards = coverage::cards(self, &notes.cards, &binding, if is_whole { &tried } else { &[] });
        report.coverage = settings.coverage.then(|| coverage::files(self, &notes.hits));
        if !notes.is_past_limit()
            && !report.effort.interrupted
            && !report.effort.nothing_tried
            && settings.owns(0)
        {
            let is_unoffered =
                |&card: &CardId| notes.cards.get(card).is_none_or(|[offered, _]| *offered == 0);
            let unoffered: Vec<_> = tried.iter().copied().filter(is_unoffered).collect();
            let stays_valid =
                verifier.standing(&notes).iter().any(|(property, _)| *property == Property::StaysValid);
            let (warnings, review) = design::review(self, settings, began, &unoffered, stays_valid);
            (report.warnings, report.review, report.effort.interrupted) =
                (warnings, Some(review), settings.is_stopped());
        }
        let Report { rulings, figures, snapshots, skipped, rulings_file, .. } = cases;
        Ok(Report { rulings, figures, snapshots, pairs, skipped, rulings_file, ..report })
    }

    /// The part of [`verify`](Self::verify) that is about the declared invariants, after a search that is short unless
    /// the settings say how much to try.
    pub fn test_invariants(&self, settings: &Settings) -> Result<Report, Error> {
        let (declared, began) =
            ((0..self.model().invariants.len()).map(Property::Declared), Stopwatch::start(self.host()));
        let (verifier, synthesiser) =
            (Verifier::new(self, declared.collect(), false), Synthesiser::learn(self));
        let games = BindingRulings::gather(self, &settings.rulings)?.games(self);
        let seeds: Vec<_> = games.into_iter().map(|game| game.setup).collect();
        let explorer = Explorer {
            variant: self,
            synthesiser: Some(&synthesiser),
            settings: &settings.for_search(),
            seeds: &seeds,
            budget: BRIEF_SEARCH,
        };
        let (mut notes, mut effort) = explorer.run(&verifier);
        let proofs = Proofs::attempt(self, settings, &verifier, (&mut notes, &mut effort), began);
        Ok(verifier.report(&notes, effort, true, &proofs))
    }

    /// Runs what is written down, unless it passes a limit: that would be slow to meet again and again.
    fn verify_cases(&self, binding: &BindingRulings, settings: &Settings) -> Result<Report, Error> {
        // A count that was interrupted says nothing.
        let whole = |tally| if settings.is_stopped() { Tally::default() } else { tally };
        let is_cut_short = |report: &Report| report.tallies().iter().any(|(_, tally)| tally.is_cut_short());
        let own_file = self.rulings_file(None).ok().or_else(|| settings.rulings.last().cloned());
        let mut report = Report {
            name: self.name().to_owned(),
            options: self.changed_options(),
            rulings: ruling::run(&settings.share(binding.in_force())),
            skipped: binding.skipped.clone(),
            rulings_file: own_file.map(|path| path.display().to_string()),
            ..Report::default()
        };
        if !is_cut_short(&report) {
            let mut failures: Vec<_> = report.rulings.failures.iter_mut().collect();
            failures.sort_by_key(|failure| failure.inherited_from.is_some());
            failures.into_iter().take(MOST_LOOKED_INTO).for_each(|failure| name_suspects(failure, binding));
            let figures = settings.share(binding.figures.iter().filter(|_| !settings.skips_figures));
            report.figures = whole(ruling::recount(&figures, &settings.stop));
        }
        if !is_cut_short(&report) {
            report.snapshots = whole(self.compare_snapshots(None, Some(&settings.stop))?);
        }
        Ok(Report { stopped_early: is_cut_short(&report), ..report })
    }

    /// Tests every invariant in one position (the start, if none is given), and after each of
    /// `moves` from there. This is what reproduces a [`Counterexample`].
    pub fn verify_line(&self, position: Option<&str>, moves: &str) -> Result<Report, Error> {
        follow(
            position.map_or_else(|| Ok(self.start()), |text| self.position(text))?,
            moves,
            Property::all(self),
        )
    }
}

fn name_suspects(failure: &mut Failure, binding: &BindingRulings) {
    if let Some(case) = binding.in_force().find(|case| case.span.place() == failure.place)
        && let Ok(variant) = &case.variant
    {
        failure.suspects = advice::suspects(variant, &ruling::positions(variant, case));
    }
}

/// A game in which a position has stood five times, so that rules on repetition have their say.
fn repeated(variant: &Variant, games: &[Game]) -> Option<Game> {
    let start = variant.start();
    games.iter().take(4).chain([&start]).find_map(|game| {
        let mut repeated = game.clone();
        repeated.play(&vec![game.round_trip()?.join(" "); 4].join(" ")).ok().map(|()| repeated)
    })
}

pub(super) fn follow(mut game: Game, moves: &str, properties: Vec<Property>) -> Result<Report, Error> {
    let variant = &game.variant.clone();
    let verifier = Verifier::new(variant, properties, true);
    let (mut notes, mut case) = (Notes::default(), TestCase::at(game.setup.clone()));
    let (mut moves, mut effort) =
        (notation::split_moves(variant.model(), moves).into_iter(), Effort { games: 1, ..Effort::default() });
    loop {
        let examination = verifier.test_fully(&mut notes, &case);
        effort.positions += 1;
        effort.synthesised += u64::from(!case.is_reached(variant));
        effort.moves += examination.legal.len() as u64;
        let Some(text) = moves.next().filter(|_| examination.violation(Property::RulesRun).is_none()) else {
            if examination.violation(Property::RulesRun).is_none() {
                verifier.conclude(&mut notes, &case);
            }
            return Ok(verifier.report(&notes, effort, false, &Proofs::none(variant, &Settings::default())));
        };
        case.played.push(game.play_one(&text)?);
        case.setup = game.setup.clone();
    }
}
