//! How much a run has shown, in a few lines. All that was tried little or not at all is named.

use super::{list, point};
use crate::harness::settings::Effort;
use crate::harness::verify::report::{InvariantReport, PairsReport, Report, Status};
use crate::text::{counted, grouped};

/// An invariant that held in fewer cases than this was hardly tested.
const FEW_CASES: u64 = 20;
/// Likewise for a whole run.
const FEW_POSITIONS: u64 = 1_000;

fn proved_and_held(invariants: &[&InvariantReport]) -> String {
    let count = |status| invariants.iter().filter(|it| it.status == status).count();
    let untested = invariants.iter().filter(|it| it.is_untested()).count();
    let held = invariants.iter().filter(|it| it.status == Status::Sampled && it.applied > 0).count();
    let parts = [
        (count(Status::Failed), "failed"),
        (count(Status::Proved), "proved for every valid position"),
        (count(Status::Bounded), "proved only within bounds"),
        (held, "held in the cases tried, which is no proof"),
        (untested, "never tested"),
    ];
    let parts = parts.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}"));
    parts.collect::<Vec<_>>().join("; ")
}

impl InvariantReport {
    fn is_untested(&self) -> bool {
        self.status == Status::Vacuous || self.status == Status::Sampled && self.applied == 0
    }
}

impl Report {
    pub(super) fn write_summary(&self, out: &mut String) {
        if self.effort.nothing_tried {
            let text = "no game was played from the start and no position was searched, so this is no pass";
            point(out, &format!("{text}; {}", Effort::ADVICE));
        }
        for (what, tally) in self.tallies() {
            match (tally.passed, tally.failed) {
                (0, 0) if what == "ruling" => point(out, "rulings: none was run"),
                (0, 0) => {}
                (passed, 0) => point(out, &format!("{what}s: {passed} passed")),
                (passed, failed) => point(out, &format!("{what}s: {passed} passed, {failed} failed")),
            }
        }
        if self.invariants.is_empty() {
            return point(out, "invariants: not tested");
        }
        let (general, declared): (Vec<_>, Vec<_>) = self.invariants.iter().partition(|it| it.general);
        match declared.is_empty() {
            true => {
                point(out, "invariants: the rules state none, so nothing checks that they do what you meant")
            }
            false => point(out, &format!("invariants: {}", proved_and_held(&declared))),
        }
        if !general.is_empty() {
            point(out, &format!("checks that every variant gets: {}", proved_and_held(&general)));
        }
        self.write_review(out);
        self.write_effort(out);
        if !self.stopped_early && !self.effort.nothing_tried {
            self.write_gaps(out);
        }
    }

    fn write_effort(&self, out: &mut String) {
        let Effort { games, positions, interrupted, nothing_tried, ref cut_short, .. } = self.effort;
        let caveat = if self.stopped_early {
            ". The search stops at the first failure, so more may show once that is mended"
        } else if interrupted {
            ", before the run was interrupted"
        } else if positions < FEW_POSITIONS {
            ". That is very little, so a fault may well have been missed"
        } else {
            ""
        };
        let games = if games > 0 { format!("{} and ", counted(games, "game")) } else { String::new() };
        if positions > 0 {
            point(out, &format!("tried: {games}{}{caveat}", counted(positions, "position")));
        }
        // It has flags to copy, so it stays on one line.
        out.extend(cut_short.iter().filter(|_| !nothing_tried).map(|shortfall| format!("  {shortfall}\n")));
        let played = self.cards.iter().filter(|card| card.played > 0).count();
        if !self.cards.is_empty() && !self.stopped_early {
            point(out, &format!("cards: {played} of {} were played", self.cards.len()));
        }
        if let Some(PairsReport { tried, apart }) = self.pairs.as_ref().filter(|_| !self.stopped_early) {
            let together = grouped(tried - apart.len() as u64);
            point(out, &format!("pairs of cards: {together} of {} were played together", grouped(*tried)));
            list(out, "no game was found for these pairs", apart.iter().map(|pair| pair.join("+")));
        }
    }

    fn write_gaps(&self, out: &mut String) {
        let named = |is_it: fn(&InvariantReport) -> bool| self.invariants.iter().filter(move |it| is_it(it));
        let name = |it: &InvariantReport| it.name.clone();
        let untested = named(|it| it.is_untested() && !it.vacuous);
        list(out, "never tested, as no case came up to which they apply", untested.map(name));
        if self.effort.positions >= FEW_POSITIONS {
            let few = named(|it| it.status == Status::Sampled && (1..FEW_CASES).contains(&it.applied));
            list(
                out,
                "hardly tested",
                few.map(|it| format!("{} ({})", it.name, counted(it.applied, "case"))),
            );
        }
        let idle = self.rules.iter().filter(|rule| rule.decided == 0);
        let idle = idle.map(|rule| format!("{} ({})", rule.name, rule.place));
        list(out, "rules that were never seen to make a difference", idle);
        let unmet = self.situations.iter().filter(|situation| situation.met == 0);
        list(out, "situations that never came up", unmet.map(|situation| situation.name.clone()));
    }
}
