//! Which move some text means, whether it is legal, and which rule says so.

use super::{Rule, dialect::Dialect, game::Game};
use crate::engine::plain::{Plain, Step};
use crate::notation::{self, Translation};
use crate::problem::{Code, Error, Problem, Span, wording};
use crate::rules::{BoardId, RuleId, Ruled};
use crate::{engine::Action, engine::fact::Fact, words::Words};

const MOST_LISTED: usize = 40;

/// Whether a move is legal, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether it may be played.
    pub legal: bool,
    /// The rule that allows the move, or the first that rules it out.
    /// `None` if no piece moves that way at all.
    pub rule: Option<Rule>,
    /// The move's canonical text. `None` if no piece moves that way.
    pub text: Option<String>,
    /// What the move does, or would do.
    pub deeds: Vec<TraceStep>,
    /// The questions that the rules asked about it; of an illegal move, those that decided.
    pub trace: Vec<TraceStep>,
}

/// One line of a [`Judgement`]'s trace.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct TraceStep {
    /// The step is part of the last one before it that is less deep.
    pub depth: usize,
    /// How many moves ahead of the real position it looks.
    pub ahead: usize,
    /// The name of the rule at work.
    pub rule: String,
    /// What happened, or what was asked and the answer.
    pub text: String,
}

/// The first rule against a move, and what it has against it.
pub(crate) struct Objection {
    pub rule: RuleId,
    pub fact: Fact,
    pub cause: String,
}

impl Game {
    /// Judges one move with the plain evaluator, without playing it. Text that is the canonical
    /// text of a move means that move, even if it is illegal and a legal one fits more loosely.
    pub fn judge(&self, text: &str) -> Result<Judgement, Error> {
        let span = &self.one_move(text)?;
        match &self.readings(span)? {
            (allowed, _) if allowed.len() > 1 => Err(self.ambiguity(span, allowed)?.into()),
            (allowed, refused) => match allowed.first().or(refused.first()) {
                Some(action) => self.judge_action(action),
                None => Ok(Judgement {
                    legal: false,
                    rule: None,
                    text: None,
                    deeds: Vec::new(),
                    trace: Vec::new(),
                }),
            },
        }
    }

    pub(crate) fn one_move(&self, text: &str) -> Result<Span, Problem> {
        match &notation::split_moves(self.variant.model(), text)[..] {
            [span] => Ok(span.clone()),
            _ => Err(Problem::new(
                Code::IllegalMove,
                format!("`{text}` is not one move"),
                "give exactly one, and any that lead up to it with --play",
            )),
        }
    }

    /// The legal moves that some text may mean, and the illegal ones. It must look like a move.
    pub(crate) fn readings(&self, span: &Span) -> Result<(Vec<Action>, Vec<Action>), Error> {
        let legal = self.actions()?;
        let (mut allowed, refused): (Vec<_>, Vec<_>) =
            self.conceivable(span)?.into_iter().partition(|action| legal.binary_search(action).is_ok());
        if allowed.is_empty() {
            allowed = self.by_other_routes(&refused, &legal);
        }
        if !allowed.is_empty() && notation::may_be_foreign(self.variant.model(), span.text()) {
            allowed.extend(self.translated(span, &legal)?.into_iter().flat_map(|(_, actions)| actions));
            allowed.sort();
            allowed.dedup();
        }
        if allowed.is_empty()
            && refused.is_empty()
            && !notation::is_move_like(self.variant.model(), span.text())
        {
            return Err(self.refusal(span, &legal)?.into());
        }
        Ok((allowed, refused))
    }

    /// The text in this variant's letters, if its own are another language's, with the legal moves that then fit.
    fn translated(&self, span: &Span, legal: &[Action]) -> Result<Vec<(Translation, Vec<Action>)>, Error> {
        let with_moves = |translation: Translation| {
            let fitting = self.fitting(legal, &translation.text)?;
            Ok((translation, fitting))
        };
        notation::translations(self.variant.model(), span.text()).into_iter().map(with_moves).collect()
    }

    /// What a move that is refused may have been meant as.
    pub(crate) fn likely_translation(
        &self,
        span: &Span,
        legal: &[Action],
    ) -> Result<Option<Translation>, Error> {
        let is_readable = notation::is_move_like(self.variant.model(), span.text());
        let mut all = self.translated(span, legal)?.into_iter();
        Ok(all.find(|(_, fitting)| !is_readable || !fitting.is_empty()).map(|(translation, _)| translation))
    }

    pub(super) fn legal_action(&self, span: &Span) -> Result<Action, Error> {
        let legal = self.actions()?;
        if let [action] = &self.fitting(&legal, span.text())?[..]
            && notation::move_text(self.variant.model(), action) == span.text()
        {
            return Ok(action.clone());
        }
        match &self.readings(span)?.0[..] {
            [action] => Ok(action.clone()),
            [] => Err(self.refusal(span, &legal)?.into()),
            several => Err(self.ambiguity(span, several)?.into()),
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

    pub(super) fn fitting(&self, actions: &[Action], text: &str) -> Result<Vec<Action>, Error> {
        let variant = &self.variant;
        variant.checked(notation::fitting(
            variant.model(),
            variant.plain_evaluator(),
            &self.setup,
            actions,
            text,
        ))
    }

    pub(crate) fn conceivable(&self, span: &Span) -> Result<Vec<Action>, Error> {
        self.fitting(
            &self.variant.checked(self.variant.plain_evaluator().conceivable(&self.setup))?,
            span.text(),
        )
    }

    /// The plain evaluator, which knows of the game if only that rules the action out.
    fn judge_of(&self, action: &Action) -> Result<Plain, Error> {
        let variant = &self.variant;
        let may_repeat = !variant.model().hindsight.bans.is_empty()
            && variant.checked(variant.evaluator().legal(&self.setup))?.contains(action);
        let knowing = if may_repeat { self.repetition_ban(action)? } else { None };
        Ok(knowing.unwrap_or_else(|| variant.plain_evaluator().clone()))
    }

    pub(crate) fn judge_action(&self, action: &Action) -> Result<Judgement, Error> {
        let variant = &self.variant;
        let judged = variant.checked(self.judge_of(action)?.judge(&self.setup, action))?;
        // The game may have ended on another board, or by repetition.
        let ended = self.outcome()?.filter(|outcome| outcome.is_final);
        Ok(Judgement {
            legal: judged.legal && ended.is_none(),
            rule: Some(
                ended
                    .filter(|_| judged.legal)
                    .map_or_else(|| variant.rule(judged.rule), |outcome| outcome.rule),
            ),
            text: Some(notation::move_text(variant.model(), action)),
            deeds: self.in_words(judged.deeds, action.board),
            trace: self.in_words(judged.steps, action.board),
        })
    }

    /// For one of the conceivable actions.
    pub(crate) fn objection(&self, action: &Action) -> Result<Option<Objection>, Error> {
        let objection = self.variant.checked(self.judge_of(action)?.objection(&self.setup, action))?;
        let words = Words::new(self.variant.model(), action.board)
            .about(action, self.setup.board(action.board).actor);
        Ok(objection.map(|Ruled { rule, it: fact }| {
            let cause = Some(words.tell(&fact)).filter(|told| !told.is_empty());
            Objection {
                rule,
                cause: cause.unwrap_or_else(|| format!("{} forbids it", words.rule(rule))),
                fact,
            }
        }))
    }

    pub(crate) fn in_words(&self, steps: Vec<Step>, board: BoardId) -> Vec<TraceStep> {
        let rules = self.variant.model();
        let step = |Step { depth, ahead, rule, note }| TraceStep {
            depth,
            ahead,
            rule: rules.statements[rule].name.clone(),
            text: Words::new(rules, board).note(note),
        };
        steps.into_iter().map(step).collect()
    }

    fn ambiguity(&self, span: &Span, actions: &[Action]) -> Result<Problem, Error> {
        let (rules, texts) = (self.variant.model(), self.texts(actions));
        let dialect = Dialect::of(rules, span.text());
        let way = |action: &Action| {
            let (own, canonical) =
                (self.written(action, actions, dialect)?, notation::move_text(rules, action));
            let is_short = dialect == Dialect::San && own != canonical;
            Ok(if is_short { format!("`{own}` ({canonical})") } else { format!("`{own}`") })
        };
        let mut ways = Error::gather(actions.iter().take(MOST_LISTED).map(way))?;
        ways.sort();
        ways.extend((actions.len() > MOST_LISTED).then(|| "…".to_owned()));
        let help = match texts.first() == texts.last() {
            true => "two rules give different moves the same text: `verify` shows which".to_owned(),
            false => format!("write {}", wording::list(&ways, "or")),
        };
        let message = format!("`{}` fits {} legal moves", span.text(), actions.len());
        let may_be_foreign = notation::may_be_foreign(self.variant.model(), span.text());
        let other = self.likely_translation(span, actions)?.filter(|_| may_be_foreign);
        let cause = other.map_or(String::new(), |other| format!("{}; ", other.meaning()));
        Ok(Problem::new(Code::AmbiguousMove, message, cause + &help).at(span))
    }

    fn refusal(&self, span: &Span, legal: &[Action]) -> Result<Problem, Error> {
        let (text, dialect) = (span.text(), Dialect::of(self.variant.model(), span.text()));
        let mut shown: Vec<_> = legal.iter().collect();
        shown.sort_by_cached_key(|action| notation::move_text(self.variant.model(), action));
        let written = shown.into_iter().take(MOST_LISTED).map(|action| self.written(action, legal, dialect));
        let mut listed = Error::gather(written)?;
        listed.sort();
        listed.extend((legal.len() > MOST_LISTED).then(|| "…".to_owned()));
        let (reason, cause, help) = match self.outcome()? {
            Some(outcome) if outcome.is_final => (
                "comes after the end of the game".to_owned(),
                vec![outcome.headline],
                "leave it out".to_owned(),
            ),
            _ => {
                let objection = self.conceivable(span)?.first().map(|action| self.objection(action));
                let objection = objection.transpose()?.flatten();
                let reason = match (&objection, notation::is_move_like(self.variant.model(), text)) {
                    (Some(_), _) => "is not legal".to_owned(),
                    (None, true) => match &self.to_move()[..] {
                        [mover] => format!("is not a move that {mover} can make"),
                        _ => "is not a move that can be made".to_owned(),
                    },
                    (None, false) => "cannot be read as a move".to_owned(),
                };
                let mut cause = Vec::new();
                if let Some(Objection { rule, cause: told, .. }) = objection {
                    cause = vec![told, self.variant.rule(rule).citation()];
                    self.retell(cause.iter_mut().take(1), dialect)?;
                }
                (
                    reason,
                    cause,
                    if listed.is_empty() {
                        "there is no legal move".to_owned()
                    } else {
                        let is_move = notation::is_move_like(self.variant.model(), text);
                        let names = self.variant.model().families.iter().map(|family| family.name.as_str());
                        let near = wording::nearest(
                            text.split(['@', '=']).next().unwrap_or(text),
                            names.filter(|name| !name.is_empty()),
                        );
                        let hint = if is_move {
                            "`overrule why` says more; ".to_owned()
                        } else {
                            let kinds = self.variant.model().kinds.iter();
                            let letters: Vec<_> = kinds.map(|kind| kind.symbol()).collect();
                            match near {
                                Some(near) => format!("did you mean `{near}`? Here "),
                                None if text.starts_with(char::is_uppercase) => {
                                    format!("the pieces are {}; ", letters.join(", "))
                                }
                                None => String::new(),
                            }
                        };
                        format!("{hint}the legal moves are {}", listed.join(" "))
                    },
                )
            }
        };
        let help = match self.likely_translation(span, legal)? {
            Some(other) => format!("{}. If that is not it, {help}", other.note()),
            None => help,
        };
        let problem = Problem::new(Code::IllegalMove, format!("`{text}` {reason}"), help).at(span);
        Ok(cause
            .into_iter()
            .fold(problem, Problem::note)
            .note(format!("in the position {}", self.position_in(dialect))))
    }
}
