//! What `mutate` found.

use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use crate::text::{counted, display, indented};
use crate::{harness::NewRuling, harness::solving::Unproved, problem::Place};

/// What [`Variant::mutate`](crate::Variant::mutate) found. `Display` gives it as text for people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MutationReport {
    /// The variant's name.
    pub name: String,
    /// In the order of the files.
    pub mutants: Vec<Mutant>,
    /// Whether some were not tried, for want of time or because the work was stopped.
    pub interrupted: bool,
    /// The one invariant that was used. No position is then looked for to kill a survivor.
    pub only: Option<String>,
}

/// The rules with one slip in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mutant {
    /// The rule that is broken.
    pub rule: String,
    /// Where.
    pub place: Place,
    /// The kind of slip, such as `negate`.
    pub change: String,
    /// The text that is changed.
    pub original: String,
    /// What stands in its place.
    pub replacement: String,
    /// The first ruling or invariant that noticed; `None` for a survivor.
    pub killed_by: Option<String>,
    /// For a survivor, a position that tells it from the original, if one was found.
    pub position: Option<String>,
    /// That position as a ruling, which expects what the original does.
    #[serde(serialize_with = "as_yaml")]
    pub ruling: Option<NewRuling>,
    /// For a survivor, whether it is proved to change nothing under the options in force.
    pub equivalent: bool,
    /// For a survivor with neither a ruling nor that proof, what kept it from one.
    pub unproved: Option<Unproved>,
}

fn as_yaml<S: serde::Serializer>(ruling: &Option<NewRuling>, serializer: S) -> Result<S::Ok, S::Error> {
    ruling.as_ref().map(NewRuling::to_string).serialize(serializer)
}

impl MutationReport {
    /// The mutants that nothing noticed.
    pub fn survivors(&self) -> impl Iterator<Item = &Mutant> {
        self.mutants.iter().filter(|mutant| mutant.killed_by.is_none())
    }

    /// Whether all were tried, and no survivor is known to change the game; or, of one invariant, whether it killed any.
    pub fn ok(&self) -> bool {
        let is_idle = self.only.is_some() && self.killers().is_empty();
        !self.interrupted && !is_idle && self.survivors().all(|survivor| survivor.ruling.is_none())
    }

    /// For each ruling and invariant, how many mutants it was the first to notice.
    pub fn killers(&self) -> BTreeMap<&str, u64> {
        let mut killers = BTreeMap::new();
        self.mutants
            .iter()
            .filter_map(|mutant| mutant.killed_by.as_deref())
            .for_each(|killer| *killers.entry(killer).or_default() += 1);
        killers
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        for mutant in self.survivors() {
            let Mutant { place, rule, change, original, replacement, .. } = mutant;
            writeln!(out, "survived: {place}:{}, in {rule}: {change} `{original}`", place.column)?;
            if !matches!(change.as_str(), "drop" | "remove the rule") {
                writeln!(out, "  so that it reads `{replacement}`")?;
            }
            match &mutant.ruling {
                Some(ruling) => {
                    writeln!(out, "  this ruling would kill it:\n{}", indented(&ruling.to_string()))?
                }
                None if self.only.is_some() => {}
                None => match &mutant.unproved {
                    Some(unproved) => writeln!(
                        out,
                        "  no position is known that tells it from the original\n  not proved the same, as {unproved}\n"
                    )?,
                    None => writeln!(out, "  it is proved to change nothing under the options in force\n")?,
                },
            }
        }
        let (total, killed) = (self.mutants.len(), self.mutants.len() - self.survivors().count());
        let by = |kind: &str| {
            self.killers()
                .into_iter()
                .filter(|(killer, _)| killer.starts_with(kind))
                .map(|(_, count)| count)
                .sum::<u64>()
        };
        let cut = if self.interrupted { "; stopped before all were tried" } else { "" };
        writeln!(
            out,
            "{}: {killed} of {} killed ({}%){cut}",
            self.name,
            counted(total, "mutant"),
            (killed * 100).checked_div(total).unwrap_or(0)
        )?;
        writeln!(
            out,
            "  by rulings: {}, by invariants: {}, by an invalid start: {}",
            by("ruling"),
            by("invariant"),
            by("start")
        )
    }
}

impl fmt::Display for MutationReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| self.write(out))
    }
}
