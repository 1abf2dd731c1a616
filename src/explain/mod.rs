//! `why`: puts the plain evaluator's trace and the rules' own sentences together.

mod action;
mod obstacle;
mod standing;
mod text;

use serde::Serialize;

use crate::problem::{Error, wording};
use crate::variant::{Dialect, Game, Rule, TraceStep};
use crate::{engine::Action, notation};
pub(crate) use obstacle::Impediment;

/// Each try compiles the rules anew.
const MOST_TRIES: usize = 32;
/// The values of one option that are tried, to see whether the answer depends on it.
const MOST_VALUES: usize = 12;

/// Why a move is legal or not, or why a position stands as it does. `Display` gives it as text for
/// people: in short, or with `{:#}` the whole chain.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the move may be played; `None` if no move was asked about.
    pub legal: Option<bool>,
    /// The answer, in one sentence.
    pub verdict: String,
    /// The rule that decides. `None` only where a game with no notion of check goes on.
    #[serde(skip)]
    pub rule: Option<Rule>,
    /// What the move does, or what is in its way.
    pub facts: Vec<TraceStep>,
    /// The questions that the rules asked, with their answers.
    pub steps: Vec<TraceStep>,
    /// How the answer would change under other options.
    pub otherwise: Vec<String>,
    /// Every rule that is named in these.
    pub rules: Vec<Rule>,
}

fn fact(rule: &str, text: String) -> TraceStep {
    TraceStep { depth: 0, ahead: 0, rule: rule.to_owned(), text }
}

impl Explanation {
    fn new(legal: Option<bool>, verdict: String, rule: Option<Rule>) -> Self {
        Self {
            legal,
            verdict,
            rule,
            facts: Vec::new(),
            steps: Vec::new(),
            otherwise: Vec::new(),
            rules: Vec::new(),
        }
    }
}

impl Game {
    /// Explains a move without playing it; or with `None`, who is in check and whether the game is over.
    pub fn why(&self, text: Option<&str>) -> Result<Explanation, Error> {
        let mut explanation = text.map_or_else(|| self.explain_standing(), |text| self.explain_move(text))?;
        explanation.otherwise = self.under_other_options(text)?;
        if let Some(text) = text {
            self.retell(explanation.otherwise.iter_mut(), Dialect::of(self.variant.model(), text))?;
        }
        let statements = &self.variant.model().statements;
        explanation.rules.extend(explanation.rule.clone());
        for step in explanation.facts.iter().chain(&explanation.steps) {
            if explanation.rules.iter().all(|rule| rule.name != step.rule) {
                let id = statements.position(|statement| statement.name == step.rule && !statement.is_test());
                explanation.rules.extend(id.map(|id| self.variant.rule(id)));
            }
        }
        Ok(explanation)
    }

    /// Leaves out the other options, which take time to try.
    pub(crate) fn explain_move(&self, text: &str) -> Result<Explanation, Error> {
        let span = Self::one_move(text)?;
        let mut explanation = self.explain_reading(&span)?;
        let (rules, legal) = (self.variant.model(), self.actions()?);
        let is_still = |action: &Action| rules.families[action.family].kind.is_none();
        if let Some(rule) = explanation.rule.as_ref().filter(|_| {
            !legal.is_empty() && legal.iter().all(is_still) && notation::action_name(rules, text).is_none()
        }) {
            let mut names: Vec<_> =
                legal.iter().map(|action| rules.families[action.family].name.as_str()).collect();
            names.dedup();
            explanation.facts.insert(
                0,
                fact(
                    &rule.name,
                    format!(
                        "no piece can move now: {} is to choose {}",
                        wording::list(&self.to_move(), "or"),
                        wording::quoted_list(&names, "or")
                    ),
                ),
            );
        }
        if let Some(rule) = explanation.rule.as_ref().filter(|_| explanation.legal == Some(false)) {
            let other = self.likely_translation(&span, &legal)?;
            explanation.facts.extend(other.map(|other| fact(&rule.name, other.note())));
        }
        let Explanation { verdict, facts, steps, .. } = &mut explanation;
        let texts = facts.iter_mut().chain(steps).map(|step| &mut step.text).chain([verdict]);
        self.retell(texts, Dialect::of(rules, span.text()))?;
        Ok(explanation)
    }

    fn explain_reading(&self, span: &crate::problem::Span) -> Result<Explanation, Error> {
        let (allowed, refused) = self.readings(span)?;
        if let Some(outcome) = self.outcome()?.filter(|outcome| outcome.is_final) {
            let over = self.explain_standing()?;
            let verdict = format!("{} is not legal. {}", span.text(), over.verdict);
            // Where the game is over for want of a move, what forbids this one is the real answer.
            let judged = refused.first().map(|action| self.judge_action(action)).transpose()?;
            return Ok(match judged.filter(|judged| judged.rule.as_ref() != Some(&outcome.rule)) {
                Some(judged) => {
                    Explanation { steps: judged.trace, ..Explanation::new(Some(false), verdict, judged.rule) }
                }
                None => Explanation { legal: Some(false), verdict, ..over },
            });
        }
        let Some(action) = allowed.first().or(refused.first()) else {
            return match notation::action_name(self.variant.model(), span.text()) {
                Some(name) => self.explain_action(name, span.text()),
                None => self.explain_obstacle(span.text()),
            };
        };
        let judgement = self.judge_action(action)?;
        let written = judgement.text.unwrap_or_default();
        let verdict = match allowed.len() {
            0 => format!("{written} is not legal."),
            1 => format!("{written} is legal."),
            _ => format!(
                "{} is legal as {}. What follows is about {written}.",
                span.text(),
                wording::list(&self.texts(&allowed), "or")
            ),
        };
        let mut explanation = Explanation::new(Some(judgement.legal), verdict, judgement.rule);
        explanation.steps = judgement.trace;
        if judgement.legal {
            explanation.facts = [judgement.deeds, self.aftermath(action)?].concat();
        }
        Ok(explanation)
    }

    /// What a legal move leaves behind: stack-mates of captives, check, and the end of the game.
    fn aftermath(&self, action: &Action) -> Result<Vec<TraceStep>, Error> {
        let (rules, mut after) = (self.variant.model(), self.clone());
        after.make(action)?;
        let (was, now) = (self.setup.seen_from(action.board), after.setup.seen_from(action.board));
        let family = &rules.families[action.family];
        let is_bystander = |&(layer, square, piece): &_| {
            crate::board::Bits::has(action.captured, square)
                && family.kind.is_some_and(|kind| rules.kinds[kind].layer != layer)
                && now.at(layer, square) == Some(piece)
        };
        let mover = &rules.statements[family.paths[0].rule].name;
        let stays = was.pieces().filter(is_bystander).map(|(_, square, piece)| {
            fact(
                mover,
                format!(
                    "{} stays, since a move captures only in its own layer",
                    rules.piece_name(piece.sort(), square)
                ),
            )
        });
        let checked = self.variant.checked(self.variant.players_in_check(&after.setup))?;
        let checks = checked.into_iter().filter(|seat| seat.0 == action.board).map(|(board, player)| {
            fact(
                &rules.statements[rules.checks[player].rule].name,
                format!("{} is then in check", rules.seat_name(board, player)),
            )
        });
        let end = after
            .outcome()?
            .map(|outcome| fact(&outcome.rule.name, format!("the result is then {}", outcome.result)));
        Ok(stays.chain(checks).chain(end).collect())
    }

    /// The answer in few words, and what else would have to be the same for it to be the same answer.
    fn gist(&self, text: Option<&str>) -> Result<(String, String), Error> {
        let standing = |game: &Game| {
            let in_check = game.in_check()?;
            let in_check =
                if in_check.is_empty() { "nobody".to_owned() } else { wording::list(&in_check, "and") };
            let result = game.outcome()?.map_or("the game would go on".to_owned(), |outcome| {
                format!("the result would be {}", outcome.result)
            });
            Ok::<_, Error>(if game.variant.model().checks.is_empty() {
                result
            } else {
                format!("{in_check} would be in check, and {result}")
            })
        };
        let Some(text) = text else { return Ok((standing(self)?, String::new())) };
        let Some(action) = self.readings(&Self::one_move(text)?)?.0.into_iter().next() else {
            return Ok(("it would not be legal".to_owned(), String::new()));
        };
        let (mut after, written) = (self.clone(), notation::move_text(self.variant.model(), &action));
        after.make(&action)?;
        // Cards are left out: their lists are long, and may be secret.
        let rules = self.variant.model();
        let position = if rules.zones.is_empty() {
            after.position_in(Dialect::of(rules, text))
        } else {
            notation::pieces_text(rules, &after.setup)
        };
        Ok((
            "it would be legal".to_owned(),
            format!("{written} would lead to {position}; {}", standing(&after)?),
        ))
    }

    fn under_other_options(&self, text: Option<&str>) -> Result<Vec<String>, Error> {
        let (own, mut lines) = (self.gist(text)?, Vec::new());
        let (budget, mut tried) = (crate::engine::StepBudget::new(self.variant.model(), 8), 0);
        for option in self.variant.options() {
            if tried >= MOST_TRIES || !budget.lasts() {
                lines.push(format!("The options from {} on were not tried.", option.name));
                break;
            }
            tried += MOST_VALUES.min(option.values.len() - 1);
            let answer = |value: &String| {
                let other = self.variant.with_more_options(&[format!("{}={value}", option.name)]).ok()?;
                let game = self.under(&other)?;
                if !other.is_valid(&game.setup) {
                    return Some("this position could not arise".to_owned());
                }
                let theirs = game.gist(text).ok().filter(|theirs| *theirs != own)?;
                Some(if theirs.0 == own.0 { theirs.1 } else { theirs.0 })
            };
            let others = option.values.iter().filter(|value| **value != option.value).take(MOST_VALUES);
            let answers: Vec<_> = others.filter_map(|value| Some((value.as_str(), answer(value)?))).collect();
            for group in answers.chunk_by(|one, next| one.1 == next.1) {
                let values: Vec<_> = group.iter().map(|(value, _)| *value).collect();
                lines.push(format!("With {}={}, {}.", option.name, wording::list(&values, "or"), group[0].1));
            }
        }
        Ok(lines)
    }
}
