//! Which move some text means, whether it is legal, and which rule says so.

use super::{Game, Rule};
use crate::{
    engine::{Action, plain::Note},
    notation,
    problem::{Code, Error, Problem, Span, wording},
};

/// Whether a move is legal, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether it may be played.
    pub legal: bool,
    /// The rule that allows the move, or the first that rules it out.
    /// `None` if no piece moves that way at all.
    pub rule: Option<Rule>,
    /// What the move does, then the questions that the rules asked about it.
    pub trace: Vec<TraceStep>,
}

/// One line of a [`Judgement`]'s trace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceStep {
    /// The step is part of the last one before it that is less deep.
    pub depth: usize,
    /// The name of the rule at work.
    pub rule: String,
    /// What happened, or what was asked and the answer.
    pub text: String,
}

impl Game {
    /// Judges one move with the plain evaluator, without playing it. Text that is the canonical
    /// text of a move means that move, even if it is illegal and a legal one fits more loosely.
    pub fn judge(&self, text: &str) -> Result<Judgement, Error> {
        let [span] = &notation::split_moves(text)[..] else {
            return Err(Problem::new(
                Code::IllegalMove,
                format!("`{text}` is not one move"),
                "give exactly one",
            )
            .into());
        };
        let conceivable = self.conceivable(span)?;
        let legal = self.actions()?;
        let (mut allowed, refused): (Vec<_>, Vec<_>) =
            conceivable.into_iter().partition(|action| legal.contains(action));
        if allowed.is_empty() {
            allowed = self.by_other_routes(&refused, &legal);
        }
        match (&allowed[..], refused.first()) {
            ([action], _) | ([], Some(action)) => self.judge_action(action),
            ([], None) if notation::is_move_like(self.variant.model(), span.text()) => {
                Ok(Judgement { legal: false, rule: None, trace: Vec::new() })
            }
            ([], None) => Err(self.refusal(span, &legal)?.into()),
            _ => Err(self.ambiguity(span, &allowed).into()),
        }
    }

    pub(super) fn legal_action(&self, span: &Span) -> Result<Action, Error> {
        let legal = self.actions()?;
        match &self.fitting(&legal, span)?[..] {
            [action] => Ok(action.clone()),
            [] => match &self.by_other_routes(&self.conceivable(span)?, &legal)[..] {
                [action] => Ok(action.clone()),
                [] => Err(self.refusal(span, &legal)?.into()),
                several => Err(self.ambiguity(span, several).into()),
            },
            several => Err(self.ambiguity(span, several).into()),
        }
    }

    /// The legal moves into which the rules merge any of `typed`.
    fn by_other_routes(&self, typed: &[Action], legal: &[Action]) -> Vec<Action> {
        let is_meant = |action: &&Action| {
            self.variant.model().families[action.family].merges_routes
                && typed.iter().any(|other| other.has_ends_of(action))
        };
        legal.iter().filter(is_meant).cloned().collect()
    }

    fn fitting(&self, actions: &[Action], span: &Span) -> Result<Vec<Action>, Error> {
        let variant = &self.variant;
        variant.checked(notation::fitting(
            variant.model(),
            variant.plain_evaluator(),
            &self.setup,
            actions,
            span.text(),
        ))
    }

    fn conceivable(&self, span: &Span) -> Result<Vec<Action>, Error> {
        self.fitting(&self.variant.checked(self.variant.plain_evaluator().conceivable(&self.setup))?, span)
    }

    fn judge_action(&self, action: &Action) -> Result<Judgement, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let judgement = variant.checked(variant.plain_evaluator().judge(&self.setup, action))?;
        if judgement.legal
            && let Some(outcome) = self.outcome()?.filter(|outcome| outcome.is_final)
        {
            // The game has ended on another board.
            return Ok(Judgement { legal: false, rule: Some(outcome.rule), trace: Vec::new() });
        }
        let on_its_board = |other| Action { board: action.board, ..other };
        let trace = judgement.steps.into_iter().map(|step| TraceStep {
            depth: step.depth,
            rule: rules.statements[step.rule].name.clone(),
            text: match step.note {
                Note::Said(text) => text,
                Note::After(action) => {
                    format!("after {}:", notation::move_text(rules, &on_its_board(action)))
                }
                Note::Owed(action) => {
                    format!("{} comes first", notation::move_text(rules, &on_its_board(action)))
                }
            },
        });
        Ok(Judgement {
            legal: judgement.legal,
            rule: Some(variant.rule(judgement.rule)),
            trace: trace.collect(),
        })
    }

    fn ambiguity(&self, span: &Span, actions: &[Action]) -> Problem {
        let texts = self.texts(actions);
        let help = match texts.first() == texts.last() {
            true => "two rules give different moves the same text: `verify` shows which".to_owned(),
            false => format!("write {}", wording::quoted_list(&texts, "or")),
        };
        Problem::new(
            Code::AmbiguousMove,
            format!("`{}` fits {} legal moves", span.text(), actions.len()),
            help,
        )
        .at(span)
    }

    fn refusal(&self, span: &Span, legal: &[Action]) -> Result<Problem, Error> {
        const MOST_LISTED: usize = 40;
        let (text, mut listed) = (span.text(), self.texts(legal));
        if listed.len() > MOST_LISTED {
            listed.splice(MOST_LISTED.., ["…".to_owned()]);
        }
        let (reason, rule, help) = match self.outcome()? {
            Some(outcome) if outcome.is_final => (
                format!("comes after the end of the game, {}", outcome.result),
                Some(outcome.rule),
                "leave it out".to_owned(),
            ),
            _ => {
                let rule = self
                    .conceivable(span)?
                    .first()
                    .map(|action| self.judge_action(action))
                    .transpose()?
                    .and_then(|judged| judged.rule);
                let reason = match (&rule, notation::is_move_like(self.variant.model(), text)) {
                    (Some(_), _) => "is not legal".to_owned(),
                    (None, true) => format!("is not a move that {} can make", self.to_move().join(" or ")),
                    (None, false) => "cannot be read as a move".to_owned(),
                };
                (
                    reason,
                    rule,
                    if listed.is_empty() {
                        "there is no legal move".to_owned()
                    } else {
                        format!("the legal moves are {}", listed.join(" "))
                    },
                )
            }
        };
        let problem = Problem::new(Code::IllegalMove, format!("`{text}` {reason}"), help).at(span);
        Ok(rule
            .iter()
            .fold(problem, |problem, rule| problem.note(format!("by the rule {rule}")))
            .note(format!("in the position {}", self.position())))
    }
}
