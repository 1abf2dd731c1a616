//! The tables of counts, which are printed only when they are asked for.

use std::fmt::{self, Write};

use super::point;
use crate::harness::verify::coverage::{CoveredFile, CoveredLine};
use crate::harness::verify::report::{CardReport, InvariantReport, Report, Status};
use crate::text::{counted, grouped, groups, wrapped};

fn write_counts<'a>(out: &mut String, title: &str, counts: impl Iterator<Item = (&'a String, u64)>) {
    // A name and its count stay on one line.
    let entries: Vec<_> = counts.map(|(name, count)| format!("{name}\u{a0}({})", grouped(count))).collect();
    if !entries.is_empty() {
        point(out, title);
        out.push_str(&wrapped(&entries.join(", ")).replace('\u{a0}', " "));
    }
}

impl Report {
    pub(super) fn write_tables(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "\nThe counts:")?;
        let rulings = self.rulings.passed + self.rulings.failed;
        writeln!(
            out,
            "  {} of {} came from the variants that it extends",
            self.rulings.inherited,
            counted(rulings, "ruling")
        )?;
        self.write_invariants(out)?;
        if self.stopped_early {
            return Ok(());
        }
        let situations = self.situations.iter().map(|situation| (&situation.name, situation.met));
        write_counts(out, "in how many positions each situation came up:", situations);
        let rules = self.rules.iter().map(|rule| (&rule.name, rule.decided));
        write_counts(out, "how often each rule made a difference, in some of the positions:", rules);
        self.write_cards(out)
    }

    fn write_invariants(&self, out: &mut String) -> fmt::Result {
        if self.invariants.is_empty() {
            return Ok(());
        }
        let (positions, moves) =
            (counted(self.effort.positions, "position"), counted(self.effort.moves, "move"));
        writeln!(
            out,
            "  invariants, over {positions} ({} made up) and {moves}:",
            grouped(self.effort.synthesised)
        )?;
        let width = self.invariants.iter().map(|invariant| invariant.name.chars().count()).max().unwrap_or(0);
        for invariant in &self.invariants {
            let (mark, how) = invariant.standing();
            writeln!(out, "    {mark:8}  {:width$}  {how}", invariant.name)?;
        }
        let caveat = |it: &InvariantReport| match it.status {
            Status::Bounded => Some(format!("proved only where {}:", it.bounds.as_ref()?)),
            Status::Sampled if !self.stopped_early => it.unproved.as_ref().map(|unproved| {
                // The place of a rule that is in the way tells more than that of the invariant.
                let why = if unproved.reason.contains('`') {
                    unproved.to_string()
                } else {
                    unproved.reason.clone()
                };
                format!("not proved, as {why}:")
            }),
            _ => None,
        };
        for (heading, group) in groups(&self.invariants, |it| caveat(it)) {
            let Some(heading) = heading else { continue };
            point(out, &heading);
            out.push_str(&wrapped(&group.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ")));
        }
        Ok(())
    }

    fn write_cards(&self, out: &mut String) -> fmt::Result {
        let Some(width) = self.cards.iter().map(|card| card.name.chars().count().max(4)).max() else {
            return Ok(());
        };
        writeln!(out, "  {:width$}   {:>12} {:>7} {:>8}", "card", "could play", "played", "rulings")?;
        self.cards.iter().try_for_each(|CardReport { name, offered, played, rulings, .. }| {
            writeln!(out, "    {name:width$} {:>12} {:>7} {rulings:>8}", grouped(*offered), grouped(*played))
        })
    }
}

impl InvariantReport {
    /// Its status in a word, and what that rests on.
    pub(crate) fn standing(&self) -> (&'static str, String) {
        let cases = counted(self.applied, "case");
        let lack = match self.premise_is_impossible {
            true => "it applies to no valid position",
            false => "no case came up to which it applies",
        };
        match self.status {
            Status::Proved => ("proved", "for every valid position".to_owned()),
            Status::Bounded => ("bounded", format!("proved within bounds, and held in {cases}")),
            Status::Failed => ("FAILED", format!("in {}, of {cases}", counted(self.failures, "position"))),
            Status::Vacuous if self.vacuous => ("FAILED", lack.to_owned()),
            Status::Sampled if self.applied > 0 => ("held", format!("in {cases}")),
            Status::Vacuous | Status::Sampled => ("untested", lack.to_owned()),
        }
    }
}

impl CoveredFile {
    pub(super) fn write(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "\n  {}", self.file)?;
        for CoveredLine { text, count, gaps } in &self.lines {
            let line =
                format!("{:>11} | {}", count.map(grouped).unwrap_or_default(), text.replace('\t', "  "));
            writeln!(out, "{}", line.trim_end())?;
            gaps.iter().try_for_each(|gap| writeln!(out, "{:>11} ! {gap}", ""))?;
        }
        Ok(())
    }
}
