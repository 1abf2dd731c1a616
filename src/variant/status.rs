//! What the rules say of a position: whether it is valid, who is in check, and how the game has ended.

use super::{Rule, Variant};
use crate::{
    engine::{Fault, Question, Setup},
    problem::{Code, Error, Problem, Span},
    rules::{PlayerId, Ruled, Verdict},
};

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Each player's score, in the order of `players`: `1-0`, `0-1`, `1/2-1/2`, or the like for more.
    pub result: String,
    /// The rule that says so.
    pub rule: Rule,
    /// False for a draw that is only claimed, after which play may go on.
    pub is_final: bool,
}

impl Variant {
    /// The index of the first requirement that a position breaks.
    pub(crate) fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault> {
        for index in 0..self.model().requirements.len() {
            if !self.evaluator().answer(setup, Question::Requirement(index), 1)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn validate(&self, setup: &Setup, what: &str, span: &Span) -> Result<(), Error> {
        let Some(index) = self.checked(self.broken_requirement(setup))? else { return Ok(()) };
        let Ruled { rule, it: requirement } = &self.model().requirements[index];
        let statement = &self.model().statements[*rule];
        let help = format!("change the position, or else the rule `{}`", statement.name);
        let problem = Problem::new(
            Code::InvalidPosition,
            format!("{what} is not valid: {}", requirement.complaint),
            help,
        );
        Err(problem.at(span).label(&statement.span, "required by this rule").into())
    }

    pub(crate) fn players_in_check(&self, setup: &Setup) -> Result<Vec<PlayerId>, Fault> {
        let answers = (0..self.model().checks.len())
            .map(|player| Ok(self.evaluator().answer(setup, Question::Check(player), 1)?.then_some(player)));
        answers.filter_map(Result::transpose).collect()
    }

    pub(crate) fn outcome(&self, setup: &Setup, occurrences: i32) -> Result<Option<Outcome>, Fault> {
        let (rules, evaluator) = (self.model(), self.evaluator());
        let stages = [
            (&rules.endings, Question::Ending as fn(usize) -> Question),
            (&rules.no_move_endings, Question::NoMoveEnding),
            (&rules.claims, Question::Claim),
        ];
        for (endings, question) in stages {
            if matches!(question(0), Question::NoMoveEnding(_)) && !evaluator.legal(setup)?.is_empty() {
                continue;
            }
            for (index, Ruled { rule, it: ending }) in endings.iter().enumerate() {
                if evaluator.answer(setup, question(index), occurrences)? {
                    let verdict = self.plain_evaluator().verdict(setup, *rule, &ending.verdict)?;
                    let is_final = !matches!(question(0), Question::Claim(_));
                    return Ok(Some(Outcome {
                        result: scores(verdict, rules.players.len()),
                        rule: self.rule(*rule),
                        is_final,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// What of a position counts for repetition: not its clocks, nor a fleeting mark that changes no move.
    pub(super) fn repetition_key(&self, setup: &Setup) -> Result<Setup, Fault> {
        let mut key = setup.clone();
        key.clear_fleeting_marks(self.model());
        if key != *setup && self.evaluator().legal(&key)? != self.evaluator().legal(setup)? {
            key = setup.clone();
        }
        (key.clock, key.move_number) = (0, 0);
        Ok(key)
    }
}

fn scores(verdict: Verdict<PlayerId>, players: usize) -> String {
    let score = |player| match verdict {
        Verdict::Wins(winner) => u8::from(player == winner).to_string(),
        Verdict::Loses(loser) => u8::from(player != loser).to_string(),
        Verdict::Draw => format!("1/{players}"),
    };
    (0..players).map(score).collect::<Vec<_>>().join("-")
}
