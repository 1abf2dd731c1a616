//! The plain evaluator. It walks the checked rules square by square, with no tables and no
//! analysis, so it is the definition of what they mean.

mod cards;
mod coverage;
mod description;
mod effect;
mod expression;
mod held_back;
mod history;
mod legal;
mod movement;
mod pace;
mod reach;
mod reason;
mod repetition;
mod shuffle;
#[cfg(feature = "workbench")]
mod spectacle;
mod trace;
mod value;
mod world;

use std::sync::Arc;

use super::action::{Action, Choice};
use super::fault::{Fault, FaultKind, MOST_MOVES, PLAIN_MEGABYTES, Runaway};
use super::{Audit, Evaluator, Finding, Made, Question, Successor, Wanted, keep_least};
use super::{boards::on_board, chance::Throw, fuel::Fuel};
use super::{piece::Piece, position::Setup};
use crate::board::SquareSet;
use crate::rules::{BoardId, Claim, Expr, MOVE, PlayerId, RuleId, Ruled, Rules, StepBan, Subject, Verdict};
pub use cards::begin;
pub use coverage::{Hits, add_hits};
pub use held_back::Unchanged;
pub use reach::Reach;
pub use reason::{Closure, DeadEnd, NearMiss, Sought};
pub use repetition::Cycle;
pub use shuffle::{MOST_SHUFFLES, shuffled};
#[cfg(feature = "workbench")]
pub use spectacle::Spectacle;
pub use trace::{Answer, Note, Step};
pub use value::PieceEvent;
use value::{Candidate, Value, View};

#[derive(Clone)]
pub struct Plain {
    rules: Arc<Rules>,
    cycle: Option<Arc<Cycle>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Truth(bool),
    Number(i32),
    Squares(SquareSet),
}

/// Whether one board meets a `require`, before the rules are compiled.
pub fn meets(rules: &Rules, setup: &Setup, requirement: usize) -> Result<bool, Fault> {
    Run::about(rules, setup, |run| run.ask(setup, Question::Requirement(requirement)))
}

/// A fault, before it is known which real position it belongs to.
struct Halt {
    rule: RuleId,
    kind: FaultKind,
    action: Option<Box<Action>>,
}

impl Halt {
    fn is_out_of_fuel(&self) -> bool {
        self.kind == FaultKind::Runaway(Runaway::Fuel)
    }
}

type Outcome<T> = Result<T, Halt>;

fn halt<T>(rule: RuleId, kind: FaultKind) -> Outcome<T> {
    Err(Halt { rule, kind, action: None })
}

/// The work on one question.
struct Run<'r> {
    rules: &'r Rules,
    fuel: Fuel,
    hypotheses: usize,
    /// The rule that was last at `BLAMED_HYPOTHESIS`.
    recursing: RuleId,
    /// Of expressions, and of loops among effects, inside each other.
    depth: usize,
    occurrences: i32,
    cycle: Option<Arc<Cycle>>,
    trace: Option<trace::Trace>,
    hits: Option<Hits>,
    ways: coverage::Ways,
    /// Whether the next action to be carried out is known to be legal.
    is_next_legal: bool,
    /// Of the action being carried out: the choices with which it came to nothing, and the throw to try next.
    rethrows: Vec<(Vec<Choice>, Throw)>,
    /// The squares from which unrestricted movements are wanted.
    origins: SquareSet,
    /// The `never step` clauses that restricted movements obey.
    step_bans: &'r [Ruled<StepBan>],
    held_back: Option<held_back::HeldBack>,
    /// The numbers that were compared last, and by which rule.
    compared: Option<(RuleId, i32, i32)>,
    history: std::rc::Rc<history::History>,
    /// Of the parts of rules that may be looked into for facts.
    parts_left: usize,
    /// The choices that were typed for the next action to be carried out, and the furthest that they got.
    next_typed: Option<std::rc::Rc<[Vec<super::Pick>]>>,
    dead_end: Option<DeadEnd>,
}

impl Run<'_> {
    fn about<T>(rules: &Rules, setup: &Setup, work: impl FnOnce(&mut Run) -> Outcome<T>) -> Result<T, Fault> {
        let mut run = Run {
            rules,
            fuel: Fuel::full(rules),
            hypotheses: 0,
            recursing: RuleId::FIRST,
            depth: 0,
            occurrences: 1,
            cycle: None,
            trace: None,
            hits: None,
            ways: Default::default(),
            is_next_legal: false,
            rethrows: Vec::new(),
            origins: !SquareSet::default(),
            step_bans: &rules.never_stepped,
            held_back: None,
            compared: None,
            history: Default::default(),
            parts_left: reason::MOST_PARTS,
            next_typed: None,
            dead_end: None,
        };
        let answer = work(&mut run);
        run.fuel.settle();
        answer.map_err(|Halt { rule, kind, action }| Fault {
            rule,
            kind,
            setup: Box::new(setup.clone()),
            action,
        })
    }

    fn spend_step(&mut self, rule: RuleId) -> Outcome<()> {
        if self.fuel.step() { Ok(()) } else { halt(rule, FaultKind::Runaway(Runaway::Fuel)) }
    }

    /// Every outcome keeps a whole position.
    fn hold(&self, outcomes: usize, rule: RuleId) -> Outcome<()> {
        const BESIDE_THE_SQUARES: usize = 1000;
        let Rules { boards, board, layers, marks, .. } = self.rules;
        let bytes = boards.len()
            * (board.area() * layers.len() * size_of::<Option<Piece>>()
                + marks.len() * size_of::<SquareSet>()
                + BESIDE_THE_SQUARES);
        match outcomes {
            _ if outcomes > MOST_MOVES => halt(rule, FaultKind::Runaway(Runaway::Moves)),
            _ if outcomes * bytes > PLAIN_MEGABYTES << 20 => halt(rule, FaultKind::Runaway(Runaway::Room)),
            _ => Ok(()),
        }
    }

    /// Counts a look at every square of a position, or a copy of it.
    fn scan(&mut self) {
        self.fuel.charge(self.rules.board.area() * self.rules.layers.len());
    }

    fn ask(&mut self, setup: &Setup, question: Question) -> Outcome<bool> {
        let Ruled { rule, it } = question.condition(self.rules);
        self.truth(it, View::new(setup, setup.actor, rule))
    }

    fn broken_requirement(&mut self, setup: &Setup) -> Outcome<Option<usize>> {
        for index in 0..self.rules.requirements.len() {
            if !self.ask(setup, Question::Requirement(index))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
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
                    keep_least(&mut finding.violation, (action.cloned(), index));
                }
            }
        }
        Ok(())
    }
}

impl Plain {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), cycle: None }
    }

    fn run<T>(&self, setup: &Setup, work: impl FnOnce(&mut Run) -> Outcome<T>) -> Result<T, Fault> {
        Run::about(&self.rules, setup, |run| {
            run.cycle.clone_from(&self.cycle);
            work(run)
        })
    }

    /// Runs `work` on the board on which an action is played.
    fn run_on<T>(
        &self,
        setup: &Setup,
        action: &Action,
        work: impl FnOnce(&mut Run, &Setup, &Action) -> Outcome<T>,
    ) -> Result<T, Fault> {
        let (view, local) =
            (setup.seen_from(action.board), Action { board: BoardId::FIRST, ..action.clone() });
        on_board(action.board, self.run(&view, |run| work(run, &view, &local)))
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

    /// A condition, a number or squares, as something that can be compared with its value in another position.
    pub fn measure(&self, setup: &Setup, rule: RuleId, what: &Expr) -> Result<Measure, Fault> {
        self.run(setup, |run| {
            Ok(match run.value(what, View::new(setup, setup.actor, rule))? {
                Value::Squares(squares) => Measure::Squares(squares),
                Value::Number(number) => Measure::Number(number),
                truth => Measure::Truth(matches!(truth, Value::Truth(true))),
            })
        })
    }

    /// Whether an action passes a test that speaks of `move`.
    pub fn passes(&self, setup: &Setup, action: &Action, rule: RuleId, test: &Expr) -> Result<bool, Fault> {
        self.run_on(setup, action, |run, setup, action| {
            let outcomes = run.carry_out(setup, setup.actor, &Ruled { rule, it: action.clone() })?;
            let Some(chosen) =
                outcomes.into_iter().find(|outcome| outcome.action.choices.starts_with(&action.choices))
            else {
                return Ok(false);
            };
            run.truth(test, View::new(setup, setup.actor, rule).with(&mut None, MOVE, &Value::Move(chosen)))
        })
    }

    /// The last two numbers that a test compares itself, if it does.
    pub fn compared(
        &self,
        setup: &Setup,
        action: Option<&Action>,
        rule: RuleId,
        test: &Expr,
    ) -> Option<(i32, i32)> {
        let compared = self.run_on(setup, action.unwrap_or(&Action::default()), |run, setup, local| {
            let chosen =
                action.map_or(Ok(Value::Truth(false)), |_| run.replay(setup, local).map(Value::Move))?;
            run.truth(test, View::new(setup, setup.actor, rule).with(&mut None, MOVE, &chosen))?;
            Ok(run.compared)
        });
        compared.ok()?.filter(|compared| compared.0 == rule).map(|(_, left, right)| (left, right))
    }

    /// Whether an action takes anything, along its path or by its effects.
    pub fn captures(&self, setup: &Setup, action: &Action) -> Result<bool, Fault> {
        self.run_on(setup, action, |run, setup, action| Ok(!run.replay(setup, action)?.captured.is_empty()))
    }
}

impl Evaluator for Plain {
    fn legal(&self, setup: &Setup) -> Result<Vec<Action>, Fault> {
        Ok(actions(&self.run(setup, |run| run.legal(setup, setup.actor))?))
    }

    fn play(&self, setup: &Setup, action: &Action) -> Result<Successor, Fault> {
        self.run(setup, |run| Ok(run.replay(setup, action)?.successor.clone()))
    }

    fn answer(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<bool, Fault> {
        self.run(setup, |run| {
            run.occurrences = occurrences;
            run.ask(setup, question)
        })
    }

    fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault> {
        self.run(setup, |run| run.broken_requirement(setup))
    }

    fn select(&self, setup: &Setup, wanted: Wanted) -> Result<Vec<Made>, Fault> {
        self.run(setup, |run| {
            let legal = run.legal(setup, setup.actor)?;
            let selected = run.paced(&legal, |run, candidate| {
                let is_wanted = match wanted {
                    Wanted::All => true,
                    Wanted::To(square, _) => candidate.action.destination == square,
                    Wanted::Reading(index) => {
                        let (reading, chosen) =
                            (&self.rules.notation.readings[index], Value::Move(candidate.clone()));
                        run.truth(
                            &reading.it.1,
                            View::new(setup, setup.actor, reading.rule).with(&mut None, MOVE, &chosen),
                        )?
                    }
                };
                let Candidate { action, successor, captured, .. } = &**candidate;
                Ok(is_wanted.then(|| Made {
                    action: action.clone(),
                    successor: successor.clone(),
                    captures: !captured.is_empty(),
                }))
            })?;
            Ok(selected.into_iter().flatten().collect())
        })
    }

    fn audit(&self, setup: &Setup) -> Result<Audit, Fault> {
        self.run(setup, |run| {
            let legal = run.legal(setup, setup.actor)?;
            let claims: Vec<_> = self.rules.invariants.iter().chain(&self.rules.situations).collect();
            let findings = run.paced(&claims, |run, Ruled { rule, it: claim }| {
                let mut finding = Finding::default();
                if !matches!(claim.subject, Subject::Move | Subject::Game) {
                    run.examine(claim, View::new(setup, setup.actor, *rule), None, &mut finding)?;
                }
                Ok(finding)
            })?;
            let mut audit = Audit { legal: actions(&legal), findings, ..Audit::default() };
            run.paced(&legal, |run, candidate| {
                let (chosen, action) = (Value::Move(candidate.clone()), &candidate.action);
                for (Ruled { rule, it: claim }, finding) in claims.iter().zip(&mut audit.findings) {
                    if claim.subject == Subject::Move {
                        let view = View::new(setup, setup.actor, *rule);
                        run.examine(claim, view.with(&mut None, MOVE, &chosen), Some(action), finding)?;
                    }
                }
                if let Some(index) = run.broken_requirement(&candidate.successor.setup)? {
                    keep_least(&mut audit.invalid, (action.clone(), index));
                }
                Ok(())
            })?;
            Ok(audit)
        })
    }

    fn perft(&self, setup: &Setup, depth: u32) -> Result<u64, Fault> {
        if depth == 0 {
            return Ok(1);
        }
        let legal = self.run(setup, |run| run.legal(setup, setup.actor))?;
        legal.iter().map(|candidate| self.perft(&candidate.successor.setup, depth - 1)).sum()
    }

    fn is_stuck(&self, setup: &Setup) -> Result<bool, Fault> {
        self.run(setup, |run| Ok(run.legal(setup, setup.actor)?.is_empty()))
    }
}

fn actions(candidates: &legal::Moves) -> Vec<Action> {
    let mut actions: Vec<_> = candidates.iter().map(|candidate| candidate.action.clone()).collect();
    actions.sort();
    actions
}
