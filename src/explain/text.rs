//! An explanation as text for people.

use std::fmt::{self, Write};

use super::Explanation;
use crate::text::{display, wrapped};
use crate::variant::TraceStep;

/// The lines of the chain that the short form shows.
const SHORT: usize = 12;

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_full = formatter.alternate();
        display(formatter, |out| self.write(out, is_full))
    }
}

impl Explanation {
    /// The short form looks no further ahead than the move itself, and leaves out what holds nothing.
    fn short_steps(&self) -> Vec<&TraceStep> {
        let ahead = usize::from(self.legal.is_some());
        let shown = self.steps.iter().filter(|step| self.legal != Some(true) && step.ahead <= ahead);
        let shown: Vec<_> = shown.collect();
        let trees = shown.chunk_by(|_, next| next.depth > 0).enumerate();
        let trees = trees.filter(|(index, tree)| *index == 0 || tree.len() > 2 || self.legal.is_some());
        trees.flat_map(|(_, tree)| tree).copied().collect()
    }

    fn write(&self, out: &mut String, is_full: bool) -> fmt::Result {
        writeln!(out, "{}", self.verdict)?;
        if let Some(rule) = &self.rule {
            write!(out, "{}", wrapped(&format!("By the rule {rule}")))?;
        }
        let own = |step: &TraceStep| self.rule.as_ref().is_some_and(|rule| rule.name == step.rule);
        let line = |out: &mut String, step: &TraceStep, text: &str| {
            let rule = if own(step) && !is_full { String::new() } else { format!(" [{}]", step.rule) };
            writeln!(out, "    {}{text}{rule}", "  ".repeat(step.depth))
        };
        self.facts.iter().try_for_each(|fact| line(out, fact, &format!("- {}", fact.text)))?;
        let steps = if is_full { self.steps.iter().collect() } else { self.short_steps() };
        let shown = if is_full { steps.len() } else { steps.len().min(SHORT) };
        for (index, step) in steps[..shown].iter().enumerate() {
            let is_folded =
                step.text.ends_with(':') && steps.get(index + 1).is_none_or(|next| next.depth <= step.depth);
            line(out, step, &format!("{}{}", step.text, if is_folded { " …" } else { "" }))?;
        }
        if shown < steps.len() {
            writeln!(out, "    … and {} more", steps.len() - shown)?;
        }
        self.otherwise.iter().try_for_each(|text| writeln!(out, "{text}"))?;
        for rule in self.rules.iter().filter(|_| is_full) {
            write!(out, "\n{}:\n{}", rule.place, wrapped(&rule.to_string()))?;
        }
        Ok(())
    }
}
