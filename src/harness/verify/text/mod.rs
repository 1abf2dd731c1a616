//! A report as text for people: the verdict, what to mend, and how much was tested.

mod design;
mod mending;
mod skipped;
mod summary;
mod tables;

use std::fmt::{self, Write};

use super::report::Report;
use crate::text::{counted, display, hanging};

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_verbose = formatter.alternate();
        display(formatter, |out| self.write(is_verbose, out))
    }
}

/// One point of the report.
fn point(out: &mut String, text: &str) {
    out.push_str(&hanging("  ", text, 4));
}

/// A point that names some things, if there are any.
fn list(out: &mut String, lead: &str, names: impl Iterator<Item = String>) {
    let names: Vec<_> = names.collect();
    if !names.is_empty() {
        point(out, &format!("{lead}: {}", names.join(", ")));
    }
}

impl Report {
    fn write(&self, is_verbose: bool, out: &mut String) -> fmt::Result {
        let (options, faults): (String, _) =
            (self.options.iter().map(|option| format!(" {option}")).collect(), self.faults());
        let verdict = if self.has_failure() {
            format!("FAILED, with {} to mend", counted(faults.len(), "thing"))
        } else if self.ok() {
            "ok".to_owned()
        } else if self.effort.nothing_tried {
            "NOT TESTED".to_owned()
        } else {
            "interrupted, with no failure so far".to_owned()
        };
        let warnings = match self.warnings.len() {
            0 => String::new(),
            count => format!(", {} {}", if self.ok() { "with" } else { "and" }, counted(count, "warning")),
        };
        writeln!(out, "{}{options}: {verdict}{warnings}", self.name)?;
        for (index, fault) in faults.iter().enumerate() {
            write!(out, "\n{}. {fault}", index + 1)?;
        }
        self.warnings.iter().try_for_each(|warning| write!(out, "\n{warning}\n"))?;
        if !faults.is_empty() || !self.warnings.is_empty() {
            writeln!(out, "\nWhat was tested:")?;
        }
        self.write_summary(out);
        self.write_skipped(is_verbose, out);
        if is_verbose {
            self.write_tables(out)?;
        }
        self.coverage.iter().flatten().try_for_each(|file| file.write(out))
    }
}
