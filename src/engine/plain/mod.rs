//! The plain evaluator. It walks the checked rules square by square and takes no shortcut, so it
//! is the definition of what they mean.

mod effect;
mod expression;
mod legal;
mod movement;
mod trace;
mod value;

use std::sync::Arc;

pub use trace::Note;

use super::*;
use crate::rules::{Claim, MOVE, Verdict};
use value::{Candidate, Value, View};

pub struct Plain {
    rules: Arc<Rules>,
    /// The order in which triggers run.
    triggers: Vec<usize>,
}

/// A fault, before it is known which real position it belongs to.
struct Halt {
    rule: RuleId,
    mishap: Mishap,
    action: Option<Box<Action>>,
}

type Outcome<T> = Result<T, Halt>;

fn halt<T>(rule: RuleId, mishap: Mishap) -> Outcome<T> {
    Err(Halt { rule, mishap, action: None })
}

/// The work on one question.
struct Run<'r> {
    rules: &'r Rules,
    triggers: &'r [usize],
    fuel: u64,
    hypotheses: usize,
    occurrences: i32,
    trace: Option<trace::Trace>,
}

impl Run<'_> {
    fn burn(&mut self, rule: RuleId) -> Outcome<()> {
        self.fuel = self.fuel.saturating_sub(1);
        if self.fuel == 0 { halt(rule, Mishap::Runaway(Runaway::Fuel)) } else { Ok(()) }
    }

    fn ask(&mut self, setup: &Setup, question: Question) -> Outcome<bool> {
        let Ruled { rule, it } = question.condition(self.rules);
        self.truth(it, View::new(setup, setup.actor, rule))
    }

    fn examine(
        &mut self,
        claim: &Claim,
        view: View,
        action: Option<&Action>,
        finding: &mut Finding,
    ) -> Outcome<()> {
        if self.truth(&claim.given, view)? {
            finding.applied += 1;
            for (index, (expected, _)) in claim.expected.iter().enumerate() {
                if !self.truth(expected, view)? {
                    keep_least(&mut finding.breach, (action.cloned(), index));
                }
            }
        }
        Ok(())
    }
}

impl Plain {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), triggers: (0..rules.triggers.len()).collect() }
    }

    /// Runs triggers in another order that the rules allow, which must make no difference.
    pub fn reordered(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), triggers: rules.other_trigger_order.clone() }
    }

    fn run<T>(&self, setup: &Setup, work: impl FnOnce(&mut Run) -> Outcome<T>) -> Result<T, Fault> {
        let mut run = Run {
            rules: &self.rules,
            triggers: &self.triggers,
            fuel: FUEL,
            hypotheses: 0,
            occurrences: 1,
            trace: None,
        };
        work(&mut run).map_err(|Halt { rule, mishap, action }| Fault {
            rule,
            mishap,
            setup: Box::new(setup.clone()),
            action,
        })
    }

    /// The legal moves in order, each with where it leads.
    pub fn sequels(&self, setup: &Setup) -> Result<Vec<(Action, Sequel)>, Fault> {
        let legal = self.run(setup, |run| run.legal(setup, setup.actor))?;
        let mut sequels: Vec<_> =
            legal.iter().map(|candidate| (candidate.action.clone(), candidate.sequel.clone())).collect();
        sequels.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(sequels)
    }

    /// Whom a verdict names.
    pub fn verdict(
        &self,
        setup: &Setup,
        rule: RuleId,
        verdict: &Verdict<Expr>,
    ) -> Result<Verdict<PlayerId>, Fault> {
        self.run(setup, |run| {
            verdict.try_map(|player| run.player(player, View::new(setup, setup.actor, rule)))
        })
    }

    /// Whether an action passes a test that speaks of `move`.
    pub fn passes(&self, setup: &Setup, action: &Action, rule: RuleId, test: &Expr) -> Result<bool, Fault> {
        self.run(setup, |run| {
            let chosen = Value::Move(run.replay(setup, action)?);
            run.truth(test, View::new(setup, setup.actor, rule).with(&mut None, MOVE, &chosen))
        })
    }

    /// Whether an action takes anything, along its path or by its effects.
    pub fn captures(&self, setup: &Setup, action: &Action) -> Result<bool, Fault> {
        self.run(setup, |run| Ok(!run.replay(setup, action)?.captured.is_empty()))
    }
}

impl Evaluator for Plain {
    fn legal(&self, setup: &Setup) -> Result<Vec<Action>, Fault> {
        Ok(self.sequels(setup)?.into_iter().map(|(action, _)| action).collect())
    }

    fn play(&self, setup: &Setup, action: &Action) -> Result<Sequel, Fault> {
        self.run(setup, |run| Ok(run.replay(setup, action)?.sequel.clone()))
    }

    fn answer(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<bool, Fault> {
        self.run(setup, |run| {
            run.occurrences = occurrences;
            run.ask(setup, question)
        })
    }

    fn audit(&self, setup: &Setup) -> Result<Audit, Fault> {
        self.run(setup, |run| {
            let legal = run.legal(setup, setup.actor)?;
            let mut audit = Audit { moves: legal.len() as u64, ..Audit::default() };
            for Ruled { rule, it: claim } in self.rules.invariants.iter().chain(&self.rules.situations) {
                let (mut finding, view) = (Finding::default(), View::new(setup, setup.actor, *rule));
                if !claim.per_move {
                    run.examine(claim, view, None, &mut finding)?;
                }
                for candidate in legal.iter().filter(|_| claim.per_move) {
                    let chosen = Value::Move(candidate.clone());
                    run.examine(
                        claim,
                        view.with(&mut None, MOVE, &chosen),
                        Some(&candidate.action),
                        &mut finding,
                    )?;
                }
                audit.findings.push(finding);
            }
            for Candidate { action, sequel, .. } in legal.iter().map(|candidate| &**candidate) {
                for index in 0..self.rules.requirements.len() {
                    if !run.ask(&sequel.setup, Question::Requirement(index))? {
                        keep_least(&mut audit.invalid, (action.clone(), index));
                    }
                }
            }
            Ok(audit)
        })
    }

    fn perft(&self, setup: &Setup, depth: u32) -> Result<u64, Fault> {
        if depth == 0 {
            return Ok(1);
        }
        self.sequels(setup)?.iter().map(|(_, sequel)| self.perft(&sequel.setup, depth - 1)).sum()
    }
}
