//! A report as text for people.

use std::fmt::{self, Write};

use super::coverage::{CoveredFile, CoveredLine};
use super::report::{CardReport, InvariantReport, PairsReport, Report, Status};
use crate::text::{counted, display, filled, grouped, indented, plies, wrapped};
use crate::{harness::Skipped, harness::settings::Effort};

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| self.write(out))
    }
}

fn write_counts<'a>(
    out: &mut String,
    title: &str,
    counts: impl Iterator<Item = (&'a String, u64)>,
) -> fmt::Result {
    // A name and its count stay on one line.
    let entries: Vec<_> = counts.map(|(name, count)| format!("{name}\u{a0}({})", grouped(count))).collect();
    match entries.is_empty() {
        true => Ok(()),
        false => write!(out, "  {title}:\n{}", wrapped(&entries.join(", ")).replace('\u{a0}', " ")),
    }
}

impl Report {
    fn write(&self, out: &mut String) -> fmt::Result {
        let options: String = self.options.iter().map(|option| format!(" {option}")).collect();
        let verdict = if self.has_failure() {
            "FAILED"
        } else if self.ok() {
            "ok"
        } else if self.effort.nothing_tried {
            "NOT TESTED"
        } else {
            "interrupted, with no failure so far"
        };
        writeln!(out, "{}{options}: {verdict}", self.name)?;
        let tallies = self.tallies();
        for (what, tally) in tallies.iter().filter(|(_, tally)| tally.passed + tally.failed > 0) {
            let inherited =
                if tally.inherited > 0 { format!(" ({} inherited)", tally.inherited) } else { String::new() };
            writeln!(out, "  {what}s: {} passed, {} failed{inherited}", tally.passed, tally.failed)?;
        }
        self.write_skipped(out)?;
        self.write_invariants(out)?;
        if self.effort.nothing_tried {
            writeln!(
                out,
                "  no game was played from the start, and no position searched:\n{}",
                wrapped(Effort::ADVICE).trim_end()
            )?;
        } else if let Some(shortfall) = &self.effort.cut_short {
            writeln!(out, "  {shortfall}")?;
        }
        if !self.stopped_early {
            write_counts(
                out,
                "situations met",
                self.situations.iter().map(|situation| (&situation.name, situation.met)),
            )?;
            let (busy, idle): (Vec<_>, Vec<_>) = self.rules.iter().partition(|rule| rule.decided > 0);
            write_counts(
                out,
                "rules that decided something, in a sample",
                busy.iter().map(|rule| (&rule.name, rule.decided)),
            )?;
            if !idle.is_empty() {
                let names: Vec<_> = idle.iter().map(|rule| rule.name.as_str()).collect();
                write!(out, "  rules that never decided anything:\n{}", wrapped(&names.join(", ")))?;
            }
            self.write_cards(out)?;
        }
        self.invariants
            .iter()
            .try_for_each(|invariant| invariant.write_failure(!self.cards.is_empty(), out))?;
        for (what, tally) in tallies {
            tally.failures.iter().try_for_each(|failure| failure.write(what, out))?;
        }
        self.coverage.iter().flatten().try_for_each(|file| file.write(out))
    }

    fn write_invariants(&self, out: &mut String) -> fmt::Result {
        if self.invariants.is_empty() {
            return writeln!(out, "  invariants: not tested");
        }
        let why = if self.stopped_early { ", until the first failure" } else { "" };
        writeln!(out, "  invariants, over {}{why}:", self.effort)?;
        let width = self.invariants.iter().map(|invariant| invariant.name.chars().count()).max().unwrap_or(0);
        for invariant in &self.invariants {
            let (mark, how) = invariant.standing();
            writeln!(out, "    {mark:8}  {:width$}  {how}", invariant.name)?;
        }
        self.write_grouped(out, Status::Bounded, |it| {
            Some(format!("bounded: proved where {}", it.bounds.as_ref()?))
        })?;
        self.write_grouped(out, Status::Sampled, |it| {
            // The place of a rule that is in the way tells more than that of the invariant.
            let unproved = it.unproved.as_ref().filter(|_| !self.stopped_early)?;
            Some(format!(
                "not proved, as {}",
                if unproved.reason.contains('`') { unproved.to_string() } else { unproved.reason.clone() }
            ))
        })
    }

    /// Lists the invariants of one status under what there is to say of them.
    fn write_grouped(
        &self,
        out: &mut String,
        status: Status,
        heading: impl Fn(&InvariantReport) -> Option<String>,
    ) -> fmt::Result {
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for (invariant, heading) in
            self.invariants.iter().filter(|it| it.status == status).filter_map(|it| Some((it, heading(it)?)))
        {
            match groups.iter_mut().find(|group| group.0 == heading) {
                Some(group) => group.1.push(&invariant.name),
                None => groups.push((heading, vec![&invariant.name])),
            }
        }
        groups.iter().try_for_each(|(heading, names)| {
            write!(out, "{}:\n{}", textwrap::indent(&filled(heading, 100), "  "), wrapped(&names.join(", ")))
        })
    }

    fn write_cards(&self, out: &mut String) -> fmt::Result {
        if !self.cards.is_empty() {
            writeln!(
                out,
                "  cards: positions in which each was legal, times it was played, and its rulings:"
            )?;
        }
        let width = self.cards.iter().map(|card| card.name.chars().count()).max().unwrap_or(0);
        for CardReport { name, offered, played, rulings, vacuous } in &self.cards {
            let mark =
                if *vacuous { "  FAILED: no position was found in which it can be played" } else { "" };
            writeln!(
                out,
                "    {name:width$} {:>7} {:>6} {rulings:>3}{mark}",
                grouped(*offered),
                grouped(*played)
            )?;
        }
        let Some(PairsReport { tried, apart }) = &self.pairs else { return Ok(()) };
        writeln!(
            out,
            "  pairs of cards: {} of {} were played together",
            grouped(tried - apart.len() as u64),
            grouped(*tried)
        )?;
        let names: Vec<_> = apart.iter().map(|pair| pair.join("+")).collect();
        if names.is_empty() {
            Ok(())
        } else {
            write!(out, "  no game was found for:\n{}", wrapped(&names.join(", ")))
        }
    }

    fn write_skipped(&self, out: &mut String) -> fmt::Result {
        for group in self.skipped.chunk_by(|one, next| {
            (&one.from, &one.overruled_by, &one.reason) == (&next.from, &next.overruled_by, &next.reason)
        }) {
            let Skipped { from, overruled_by, reason, .. } = &group[0];
            let why = overruled_by
                .as_ref()
                .map_or(format!("as {reason}"), |by| format!("overruled by {by} ({})", reason.trim()));
            let ids: Vec<_> = group.iter().map(|skipped| skipped.id.as_str()).collect();
            write!(
                out,
                "  skipped {} of {from}, {why}:\n{}",
                counted(ids.len(), "ruling"),
                wrapped(&ids.join(", "))
            )?;
        }
        Ok(())
    }
}

impl InvariantReport {
    /// Its status in a word, and what that rests on.
    pub(crate) fn standing(&self) -> (&'static str, String) {
        let cases = counted(self.applied, "case");
        let premise = if self.premise_is_impossible {
            "its premise holds in no valid position"
        } else {
            "its premise never held"
        };
        match self.status {
            Status::Proved => ("proved", "for every valid position".to_owned()),
            Status::Bounded => ("bounded", format!("proved within bounds, and held in {cases}")),
            Status::Failed => ("FAILED", format!("in {}, of {cases}", counted(self.failures, "position"))),
            Status::Vacuous if self.vacuous => ("FAILED", premise.to_owned()),
            Status::Vacuous => ("vacuous", premise.to_owned()),
            Status::Sampled if self.applied == 0 => ("untested", "its premise did not come up".to_owned()),
            Status::Sampled => ("sampled", format!("held in {cases}")),
        }
    }

    fn write_failure(&self, has_cards: bool, out: &mut String) -> fmt::Result {
        let name = &self.name;
        if self.vacuous {
            let search = match self.premise_is_impossible {
                true => "It is proved that it cannot hold. If you mean that,",
                false => {
                    "If it can hold, give a ruling a position in which it does, or try --prove. Otherwise"
                }
            };
            let advice = format!(
                "Check what follows `given`. {search} write `rare` before its `{{`, or, if it is inherited, `remove invariant {name}`."
            );
            write!(out, "\n  the invariant {name} was never tested:\n{}", wrapped(&advice))?;
        }
        let Some(case) = &self.counterexample else { return Ok(()) };
        write!(out, "\n  the invariant {name} fails:\n{}", wrapped(&self.sentence))?;
        writeln!(out, "\n{}\n    position:  {}", indented(&case.diagram), case.position)?;
        case.moves.iter().try_for_each(|text| writeln!(out, "    move:      {text}"))?;
        case.after.iter().try_for_each(|text| writeln!(out, "    after it:  {text}"))?;
        writeln!(out, "    fault:     {}", case.detail)?;
        let (moves, thinned) =
            (&case.game.moves, if case.thinned { "; pieces were then taken off" } else { "" });
        match (case.reached, moves.len()) {
            (true, 0) => writeln!(out, "    found:     at the start{thinned}")?,
            (true, count) => writeln!(
                out,
                "    found:     by play, {} from the start: {}{thinned}",
                plies(count),
                moves.join(" ")
            )?,
            (false, _) => {
                writeln!(out, "    found:     in a synthesised position, which play may never reach")?
            }
        }
        writeln!(out, "    reproduce: {}", case.reproduce)?;
        if has_cards {
            writeln!(out, "    If a card is meant to break it, write `suspend {name}` in that card.")?;
        } else if self.inherited {
            writeln!(
                out,
                "    It is inherited. If you mean to break it, write `remove invariant {name}`, or replace it."
            )?;
        }
        Ok(())
    }
}

impl CoveredFile {
    fn write(&self, out: &mut String) -> fmt::Result {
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
