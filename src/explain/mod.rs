//! `why`: finds the question that some text asks, and answers with the cause and the rule's own sentence.

mod action;
#[cfg(feature = "workbench")]
mod alert;
mod inquiry;
mod legal;
mod obstacle;
mod options;
mod refusal;
mod sketch;
mod standing;
mod text;

use serde::Serialize;

use crate::problem::{Error, Span};
use crate::variant::{Dialect, Game, Rule, TraceStep};
use crate::words::sentence;
use crate::{notation, text::capitalised};
pub(crate) use obstacle::Impediment;
pub use sketch::Sketch;

/// Why a move is legal or not, or why a position stands as it does. `Display` gives it as text for
/// people: in a player's words, or with `{:#}` also the whole chain of the rules' questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the move may be played; `None` if no move was asked about.
    pub legal: Option<bool>,
    /// The answer, in one sentence.
    pub verdict: String,
    /// What brings that about, in a sentence or two about these pieces on these squares.
    pub cause: String,
    /// The rule that decides. `None` only where a game with no notion of check goes on.
    #[serde(skip)]
    pub rule: Option<Rule>,
    /// Whether that rule's sentence adds nothing, as the one on check does where nothing is attacked.
    pub is_rule_idle: bool,
    /// What the move does, or what is in its way.
    pub facts: Vec<TraceStep>,
    /// Where on the board the cause lies.
    pub sketch: Sketch,
    /// The questions that the rules asked, with their answers.
    pub steps: Vec<TraceStep>,
    /// How the answer would change under other options.
    pub otherwise: Vec<String>,
    /// Every rule that is named in these.
    pub rules: Vec<Rule>,
    /// The names of other rules that it is fair to say refuse the move, by not giving it.
    #[serde(skip)]
    pub(crate) also_by: Vec<String>,
}

fn fact(rule: &str, text: String) -> TraceStep {
    TraceStep { depth: 0, ahead: 0, rule: rule.to_owned(), text }
}

impl Explanation {
    /// `cause` is without its capital and its full stop.
    fn refusing(name: &str, rule: Rule, cause: String) -> Self {
        Self {
            legal: Some(false),
            verdict: format!("{} is not legal.", capitalised(name)),
            cause: sentence(&cause),
            facts: vec![fact(&rule.name, cause)],
            rule: Some(rule),
            ..Self::default()
        }
    }

    fn add_to_cause(&mut self, more: &str) {
        self.cause = format!("{} {}", self.cause, sentence(more)).trim().to_owned();
    }
}

impl Game {
    /// Explains a move without playing it; or with `None`, who is in check and whether the game is over.
    pub fn why(&self, text: Option<&str>) -> Result<Explanation, Error> {
        let mut explanation = match text {
            Some(text) => self.explain_move(text)?,
            None => self.with_rules(self.explain_standing()?),
        };
        explanation.otherwise = self.under_other_options(text)?;
        let rules = self.variant.model();
        match text {
            Some(text) => self.retell(explanation.otherwise.iter_mut(), Dialect::of(rules, text))?,
            None if Dialect::usual(rules) == Dialect::San => {
                let facts = explanation.facts.iter_mut().map(|fact| &mut fact.text);
                self.retell(facts.chain([&mut explanation.cause]), Dialect::San)?
            }
            None => {}
        }
        Ok(explanation)
    }

    fn with_rules(&self, mut explanation: Explanation) -> Explanation {
        let rules = self.variant.model();
        explanation.rules.extend(explanation.rule.clone());
        for step in explanation.facts.iter().chain(&explanation.steps) {
            if explanation.rules.iter().all(|rule| rule.name != step.rule) {
                let id = rules
                    .statements
                    .position(|statement| statement.name == step.rule && !statement.is_test());
                explanation.rules.extend(id.map(|id| self.variant.rule(id)));
            }
        }
        explanation
    }

    /// As [`why`](Self::why) for a move, but without trying other options, which takes most of the time.
    pub fn explain_move(&self, text: &str) -> Result<Explanation, Error> {
        let (span, rules) = (self.one_move(text)?, self.variant.model());
        let mut explanation = self.explain_reading(&span)?;
        if let Some(rule) = explanation.rule.as_ref().filter(|_| explanation.legal == Some(false)) {
            let other = self.likely_translation(&span, &self.actions()?)?;
            explanation.facts.extend(other.map(|other| fact(&rule.name, other.note().replace('`', ""))));
        }
        let Explanation { verdict, cause, facts, steps, .. } = &mut explanation;
        let texts = facts.iter_mut().chain(steps).map(|step| &mut step.text).chain([verdict, cause]);
        self.retell(texts, Dialect::of(rules, span.text()))?;
        Ok(self.with_rules(explanation))
    }

    fn explain_reading(&self, span: &Span) -> Result<Explanation, Error> {
        let ((allowed, refused), text) = (self.readings(span)?, span.text());
        if let Some(outcome) = self.outcome()?.filter(|outcome| outcome.is_final) {
            // Where the game is over for want of a move, what forbids this one is the real answer.
            let refusal = self.explain_refusal(text, &refused)?;
            if let Some(mut refusal) = refusal.filter(|it| it.rule.as_ref() != Some(&outcome.rule)) {
                refusal.add_to_cause(&format!("the game is over: {}", outcome.headline));
                return Ok(refusal);
            }
            let over = self.explain_standing()?;
            let verdict = format!("{} is not legal: the game is over.", capitalised(&self.typed_name(text)));
            return Ok(Explanation {
                legal: Some(false),
                verdict,
                cause: format!("{} {}", over.verdict, over.cause),
                ..over
            });
        } else if !allowed.is_empty() {
            return self.explain_legal(text, &allowed);
        }
        let refusal = self.explain_refusal(text, &refused)?;
        if let Some((name, spelt)) = self.attempted_action(text).filter(|_| refusal.is_none()) {
            return self.explain_action(name, &spelt);
        }
        match (notation::action_name(self.variant.model(), text), refusal) {
            (Some(_), Some(refusal)) => Ok(refusal),
            (Some(name), None) => self.explain_action(name, text),
            (None, refusal) => self.with_what_is_awaited(text, refusal),
        }
    }
}
