//! An explanation as text for people.

use std::fmt::{self, Write};

use super::Explanation;
use crate::text::{display, wrapped};
use crate::variant::TraceStep;
use crate::words::sentence;

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_full = formatter.alternate();
        display(formatter, |out| self.write(out, is_full))
    }
}

impl Explanation {
    /// The verdict and its cause.
    pub(crate) fn lead(&self) -> String {
        format!("{} {}", self.verdict, self.cause).trim_end().to_owned()
    }

    /// The rule that decides, unless its sentence adds nothing.
    pub(crate) fn citation(&self) -> Option<String> {
        self.rule
            .as_ref()
            .filter(|rule| !self.is_rule_idle && !rule.sentence.is_empty())
            .map(|rule| sentence(&rule.citation()))
    }

    /// The facts that the cause does not tell, each with its rule if that is another.
    pub(crate) fn further_facts(&self) -> Vec<String> {
        let (cause, own) = (self.cause.to_lowercase(), self.rule.as_ref().map(|rule| &rule.name));
        let told = |fact: &TraceStep| {
            let rule = self.rules.iter().find(|rule| rule.name == fact.rule && own != Some(&rule.name));
            let rule = rule.filter(|rule| !fact.text.to_lowercase().contains(&rule.title.to_lowercase()));
            sentence(&rule.map_or(fact.text.clone(), |rule| format!("{} (see “{}”)", fact.text, rule.title)))
        };
        self.facts.iter().filter(|fact| !cause.contains(&fact.text.to_lowercase())).map(told).collect()
    }

    fn write(&self, out: &mut String, is_full: bool) -> fmt::Result {
        writeln!(out, "{}", self.lead())?;
        self.citation().iter().try_for_each(|citation| write!(out, "{}", wrapped(citation)))?;
        self.further_facts().iter().try_for_each(|fact| writeln!(out, "    - {fact}"))?;
        self.otherwise.iter().try_for_each(|text| writeln!(out, "{text}"))?;
        if !is_full {
            return Ok(());
        }
        out.extend((!self.steps.is_empty()).then_some("\nStep by step:\n"));
        for step in &self.steps {
            writeln!(out, "    {}{} [{}]", "  ".repeat(step.depth), step.text, step.rule)?;
        }
        self.rules
            .iter()
            .try_for_each(|rule| write!(out, "\n{}:\n{}", rule.place, wrapped(&rule.to_string())))
    }
}
