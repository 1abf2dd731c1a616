//! Flaws of design, and how far the look for them went.

use std::fmt::{self, Write};

use super::mending::{row, unbroken};
use super::{list, point};
use crate::harness::{Warning, verify::Report};
use crate::text::{counted, display, indented, plies, wrapped};

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| {
            write!(out, "warning, {}:\n{}", self.code.code(), wrapped(&self.message))?;
            out.extend([
                row("where", &self.place.to_string()),
                row("evidence", &self.evidence),
                row("how", &self.advice),
            ]);
            out.push_str(&row("if meant", &format!("Write in the rules: {}", self.intention)));
            if let (Some(line), Some(position), Some(diagram)) = (&self.line, &self.position, &self.diagram) {
                writeln!(out, "\n{}", indented(diagram))?;
                out.extend(line.from.iter().map(|start| unbroken("from", start)));
                out.extend((!line.moves.is_empty()).then(|| unbroken("moves", &line.moves.join(" "))));
                out.push_str(&unbroken("position", position));
            }
            Ok(())
        })
    }
}

impl Report {
    pub(super) fn write_review(&self, out: &mut String) {
        let Some(review) = &self.review else { return };
        let found = if self.warnings.is_empty() {
            "no warning".to_owned()
        } else {
            counted(self.warnings.len(), "warning")
        };
        let unwon = if review.games_won == 0 && review.games > 0 { ", none of which was won" } else { "" };
        let forced = review
            .no_forced_win_within
            .map(|depth| format!("; nobody can force a win within {}", plies(depth as usize)));
        point(
            out,
            &format!(
                "design: {found} from {}{unwon}{}",
                counted(review.games, "random game"),
                forced.unwrap_or_default()
            ),
        );
        let lead = "rules with a move or an ending that those games did not show, though other games may";
        list(out, lead, review.unsettled.iter().cloned());
    }
}
