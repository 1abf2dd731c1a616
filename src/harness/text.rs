//! A report as text for people.

use std::fmt::{self, Write};

use super::*;
use crate::problem::wording;

const WIDTH: usize = 100;

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text)?;
        formatter.write_str(&wording::printable(text.trim_end()))
    }
}

/// 1,234,567.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())).collect()
}

fn wrapped(text: &str) -> String {
    indented(&textwrap::fill(
        text,
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false),
    ))
}

impl Report {
    fn write(&self, out: &mut String) -> fmt::Result {
        let options: String = self.options.iter().map(|option| format!(" {option}")).collect();
        writeln!(out, "{}{options}: {}", self.name, if self.ok() { "ok" } else { "FAILED" })?;
        for (what, tally) in [("rulings", &self.rulings), ("figures", &self.figures)] {
            if tally.passed + tally.failed > 0 {
                let inherited = if tally.inherited > 0 {
                    format!(" ({} inherited)", tally.inherited)
                } else {
                    String::new()
                };
                writeln!(out, "  {what}: {} passed, {} failed{inherited}", tally.passed, tally.failed)?;
            }
        }
        self.write_skipped(out)?;
        writeln!(
            out,
            "  invariants, over {}, {} and {}:",
            counted(self.games, "game"),
            counted(self.positions, "position"),
            counted(self.moves, "move")
        )?;
        let width = self.invariants.iter().map(|invariant| invariant.name.chars().count()).max().unwrap_or(0);
        for InvariantReport { name, applied, failures, .. } in &self.invariants {
            let (mark, how) = match (applied, failures) {
                (0, _) => ("untested", "its premise never held".to_owned()),
                (_, 0) => ("held", format!("tested {}", counted(*applied, "time"))),
                _ => (
                    "FAILED",
                    format!("in {}, tested {}", counted(*failures, "position"), counted(*applied, "time")),
                ),
            };
            writeln!(out, "    {mark:8}  {name:width$}  {how}")?;
        }
        if !self.situations.is_empty() {
            let met: Vec<_> = self
                .situations
                .iter()
                .map(|situation| format!("{} ({})", situation.name, grouped(situation.met)))
                .collect();
            write!(
                out,
                "  situations met:\n{}",
                wrapped(&met.join(", ").replace(" (", "\u{a0}(")).replace('\u{a0}', " ")
            )?;
        }
        for invariant in &self.invariants {
            invariant
                .counterexample
                .iter()
                .try_for_each(|counterexample| counterexample.write(invariant, out))?;
        }
        self.rulings.failures.iter().try_for_each(|failure| failure.write("ruling", out))?;
        self.figures.failures.iter().try_for_each(|failure| failure.write("figure", out))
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
                counted(ids.len() as u64, "ruling"),
                wrapped(&ids.join(", "))
            )?;
        }
        Ok(())
    }
}

impl Counterexample {
    fn write(&self, invariant: &InvariantReport, out: &mut String) -> fmt::Result {
        write!(out, "\n  the invariant {} fails:\n{}", invariant.name, wrapped(&invariant.sentence))?;
        writeln!(out, "\n{}\n    position:  {}", indented(&self.diagram), self.position)?;
        self.moves.iter().try_for_each(|text| writeln!(out, "    move:      {text}"))?;
        writeln!(out, "    fault:     {}", self.detail)?;
        let from = self.game.from.as_deref().unwrap_or("the start");
        match self.game.moves.len() {
            0 => writeln!(out, "    found:     at {from}")?,
            plies => writeln!(
                out,
                "    found:     {plies} {} from {from}: {}",
                if plies == 1 { "ply" } else { "plies" },
                self.game.moves.join(" ")
            )?,
        }
        writeln!(out, "    reproduce: {}", self.reproduce)
    }
}

impl Failure {
    fn write(&self, what: &str, out: &mut String) -> fmt::Result {
        write!(out, "\n  the {what} {} fails ({}):\n{}", self.id, self.place, wrapped(&self.says))?;
        self.differences.iter().for_each(|difference| out.push_str(&indented(difference)));
        self.inherited_from.iter().try_for_each(|parent| {
            writeln!(
                out,
                "    It is inherited from {parent}. If you mean to change it, add to your own rulings file:"
            )?;
            writeln!(out, "      overrules:\n        {}: why it no longer holds", self.id)
        })
    }
}
