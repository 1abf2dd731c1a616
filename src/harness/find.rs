//! `find`: a small position in which something holds.

use serde::Serialize;
use std::fmt::{self, Write};

use super::generate::{
    Budget, Explorer, Inspection, Inspector, Observer, Synthesiser, TestCase, fewer_pieces, fewer_plies,
};
use super::settings::{Effort, Settings};
use super::solving::{BRIEF_SEARCH, Unproved};
use crate::engine::{Fault, Setup};
use crate::problem::{Code, Error, Problem, wording};
use crate::solver::{Obstacle, Query, Verdict};
use crate::text::{display, plies};
use crate::variant::{Engine, Variant};
use crate::{diagram, notation};
use crate::{host::Stopwatch, rules::Subject};

const BUDGET: Budget = Budget { games: 200, positions: 400_000, steps: 900_000_000 };
const BUDGET_BY_PLAY: Budget = Budget { games: 4_000, positions: 1_000_000, steps: 1_800_000_000 };
/// This many of the first finds are shrunk, and the smallest is kept.
const RIVALS: usize = 6;
const EFFORT: usize = 20_000;

/// What [`Variant::find`] came to. `Display` gives it as text for people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// `None` if nothing was found, which by itself does not prove that there is nothing.
    pub found: Option<Found>,
    /// Whether it is proved that no valid position fits.
    pub impossible: bool,
    /// If nothing was found, and that is not proved, why not.
    pub unproved: Option<Unproved>,
    /// How much was tried.
    pub tried: Effort,
}

/// A position in which a situation holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The position.
    pub position: String,
    /// How many pieces it has.
    pub pieces: usize,
    /// Its diagram.
    pub diagram: String,
    /// The legal moves that make the situation, if it is about a move.
    pub moves: Vec<String>,
    /// The moves that lead to it from the start; `None` if it is synthesised.
    pub play: Option<Vec<String>>,
}

struct Seeker {
    variant: Variant,
    probing: Variant,
}

#[derive(Default)]
struct Finds {
    /// Each with whether it has legal moves.
    cases: Vec<(TestCase, bool)>,
    fault: Option<Fault>,
}

impl Finds {
    fn is_enough(&self) -> bool {
        !self.cases.is_empty() || self.fault.is_some()
    }
}

/// `variant` has just the one situation.
fn fits(variant: &Variant, setup: &Setup) -> bool {
    variant.is_valid(setup) && variant.audit(setup).is_ok_and(|audit| audit.findings[0].applied > 0)
}

impl Inspector for Seeker {
    type Notes = Finds;

    fn admit(&self, finds: &mut Finds, setup: &Setup) -> bool {
        self.variant.admits(setup).map_err(|fault| finds.fault = Some(fault)) == Ok(true)
    }

    fn is_past_limit(&self, finds: &Finds) -> bool {
        finds.fault.as_ref().is_some_and(|fault| fault.kind.is_slow())
    }

    fn inspect(&self, finds: &mut Finds, case: &TestCase, observer: Option<&Observer>, _: u64) -> Inspection {
        let variant = if observer.is_some() { &self.probing } else { &self.variant };
        let audit = variant.audit(&case.setup).map_err(|fault| finds.fault = Some(fault));
        let Ok(audit) = audit else { return Inspection { is_last: true, ..Inspection::default() } };
        let is_found = audit.findings[0].applied > 0;
        finds.cases.extend(is_found.then(|| (case.clone(), !audit.legal.is_empty())));
        Inspection {
            is_last: is_found || audit.invalid.is_some(),
            legal: audit.legal,
            features: audit.features,
        }
    }

    fn merge(&self, total: &mut Finds, finds: Finds) -> bool {
        total.cases.extend(finds.cases);
        total.fault = total.fault.take().or(finds.fault);
        total.is_enough()
    }
}

impl Variant {
    /// Looks for a small position in which a named situation, or else a condition, holds. If it is to
    /// be `reachable`, the search is among games from the start, and looks for a short one.
    pub fn find(&self, situation: &str, reachable: bool, settings: &Settings) -> Result<Search, Error> {
        let variant = self.with_only(situation)?;
        let seeker = Seeker { probing: variant.run_by(Engine::Probing), variant };
        let (variant, rules) = (&seeker.variant, seeker.variant.model());
        let (synthesiser, budget) =
            if reachable { (None, BUDGET_BY_PLAY) } else { (Some(Synthesiser::learn(variant)), BUDGET) };
        let (began, synthesiser) = (Stopwatch::start(variant.host()), synthesiser.as_ref());
        let search = |settings: &Settings, budget| {
            Explorer { variant, synthesiser, settings, seeds: &[], budget }.run(&seeker)
        };
        let (mut finds, mut tried) = search(&settings.for_brief_search(), BRIEF_SEARCH);
        let mut verdict = Verdict::Open(Obstacle::OutOfWork);
        if !finds.is_enough() && !tried.interrupted && (settings.proves || !tried.nothing_tried) {
            tried.cut_short = None;
            let plain = variant.plain();
            let replay = |_, setup: &Setup| fits(variant, setup) && fits(&plain, setup);
            verdict = settings.with_solver(variant, true, began, |inquiry| {
                inquiry.settle(&[Query::Situation(0)], &replay).swap_remove(0)
            });
            match &verdict {
                Verdict::Witness(setup) if !reachable => {
                    _ = seeker.inspect(&mut finds, &TestCase::at(Setup::clone(setup)), None, 0)
                }
                verdict if verdict.is_proof() => {
                    return Ok(Search { found: None, impossible: true, unproved: None, tried });
                }
                _ => (finds, tried) = search(&settings.remaining(began), budget),
            }
        }
        variant.checked(finds.fault.filter(|_| finds.cases.is_empty()).map_or(Ok(()), Err))?;

        let holds = |setup: &Setup| fits(variant, setup);
        let shrunk = |(case, goes_on): &(TestCase, bool)| match reachable {
            true => (!goes_on, fewer_plies(variant, case, EFFORT, |shorter| holds(&shorter.setup))),
            false => (!goes_on, TestCase::at(fewer_pieces(variant, &case.setup, EFFORT, holds))),
        };
        finds.cases.sort_by_key(|(_, goes_on)| !goes_on);
        let rivals =
            finds.cases.iter().take(RIVALS).map(shrunk).filter(|(_, one)| fits(&variant.plain(), &one.setup));
        let Some((_, best)) =
            rivals.min_by_key(|(is_over, one)| (*is_over, one.played.len(), one.setup.piece_count()))
        else {
            let unproved = match verdict {
                Verdict::Witness(_) if reachable => {
                    Unproved::because("a valid position fits, but no game was found that leads to one")
                }
                verdict => Unproved::of(&verdict, &[variant], settings),
            };
            return Ok(Search { found: None, impossible: false, unproved: Some(unproved), tried });
        };
        let (situation, mut moves) = (&rules.situations[0], Vec::new());
        for action in variant
            .checked(variant.evaluator().legal(&best.setup))?
            .iter()
            .filter(|_| situation.it.subject == Subject::Move)
        {
            let passes =
                variant.plain_evaluator().passes(&best.setup, action, situation.rule, &situation.it.given);
            moves.extend(variant.checked(passes)?.then(|| notation::move_text(rules, action)));
        }
        let found = Found {
            position: notation::position_text(rules, &best.setup),
            pieces: best.setup.piece_count(),
            diagram: diagram::diagram(rules, &best.setup),
            moves,
            play: best.is_reached(variant).then(|| best.moves(variant)),
        };
        Ok(Search { found: Some(found), impossible: false, unproved: None, tried })
    }

    fn with_only(&self, situation: &str) -> Result<Self, Error> {
        let rules = self.model();
        let names: Vec<_> =
            rules.situations.iter().map(|known| rules.statements[known.rule].name.as_str()).collect();
        if let Some(index) = names.iter().position(|name| *name == situation.trim()) {
            return self.adjusted(|rules| {
                rules.invariants.clear();
                rules.situations = vec![rules.situations.swap_remove(index)];
            });
        }
        self.seeking(situation).map_err(|error| {
            let is_one_word = situation.trim().chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
            if !is_one_word || error.problems()[0].code() == Code::Arguments {
                return error;
            }
            let otherwise = match names.is_empty() {
                true => "write a condition, in quotes".to_owned(),
                false => {
                    format!("name {}; or write a condition, in quotes", wording::quoted_list(&names, "or"))
                }
            };
            let message = format!("`{}` has no situation `{situation}`", self.name());
            Problem::new(Code::UnknownName, message, wording::suggest(situation, names, &otherwise)).into()
        })
    }
}

impl fmt::Display for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| {
            let Some(found) = &self.found else {
                if self.impossible {
                    return write!(out, "impossible: it is proved that no valid position fits");
                }
                self.unproved
                    .iter()
                    .try_for_each(|unproved| writeln!(out, "not proved impossible, as {unproved}"))?;
                write!(out, "not found in {}; there may still be one", self.tried)?;
                return self.tried.cut_short.iter().try_for_each(|shortfall| write!(out, "\n{shortfall}"));
            };
            writeln!(out, "{}\n\nposition: {}", found.diagram, found.position)?;
            if !found.moves.is_empty() {
                writeln!(out, "by:       {}", found.moves.join(" or "))?;
            }
            match &found.play {
                Some(moves) if moves.is_empty() => writeln!(out, "found:    at the start"),
                Some(moves) => writeln!(
                    out,
                    "found:    by play, {} from the start\nplay:     {}",
                    plies(moves.len()),
                    moves.join(" ")
                ),
                None => writeln!(
                    out,
                    "found:    by synthesis, so play may never reach it; --reachable looks for a game"
                ),
            }
        })
    }
}
