//! Why a move that a piece or a card could make is refused, and why no piece may move just now.

use super::{Explanation, Sketch};
use crate::engine::{Action, Pick};
use crate::notation::{self, Meaning};
use crate::problem::{Error, wording};
use crate::rules::BoardId;
use crate::text::spaced;
use crate::variant::{Game, Objection};
use crate::words::{Words, sentence};

/// Of the moves that one text may mean.
const MOST_JUDGED: usize = 64;

impl Game {
    /// `None` if there are none, or no rule objects.
    pub(super) fn explain_refusal(
        &self,
        text: &str,
        refused: &[Action],
    ) -> Result<Option<Explanation>, Error> {
        let (rules, mut groups) = (self.variant.model(), Vec::<(Objection, Vec<&Action>)>::new());
        for action in refused.iter().take(MOST_JUDGED) {
            let Some(objection) = self.objection(action)? else { continue };
            match groups
                .iter_mut()
                .find(|(known, _)| (known.rule, &known.cause) == (objection.rule, &objection.cause))
            {
                Some((_, alike)) => alike.push(action),
                None => groups.push((objection, vec![action])),
            }
        }
        groups.sort_by_key(|(_, alike)| std::cmp::Reverse(alike.len()));
        let Some((objection, alike)) = groups.first() else { return Ok(None) };
        let (action, words) = (alike[0], Words::new(rules, alike[0].board));
        let is_still = rules.families[action.family].kind.is_none();
        let cause = match &groups[1..] {
            _ if refused.len() == 1 => objection.cause.clone(),
            [] if is_still && refused.len() <= MOST_JUDGED => {
                format!("however it is played, {}", objection.cause)
            }
            [] => objection.cause.clone(),
            _ if is_still => format!(
                "no way to play it is legal. In {} of the {} ways, {}",
                alike.len(),
                refused.len(),
                objection.cause
            ),
            [(other, others), ..] => {
                let (first, second) =
                    (words.action(action), Words::new(rules, others[0].board).action(others[0]));
                format!(
                    "as {first}, {}. {}",
                    objection.cause,
                    sentence(&format!("as {second}, {}", other.cause))
                )
            }
        };
        let name = if refused.len() == 1 { words.action(action) } else { self.typed_name(text) };
        let mut sketch = Sketch::of(rules, action.board, &objection.fact);
        if alike.len() == 1 || !is_still {
            sketch.add_move(rules, action, false);
        }
        Ok(Some(Explanation {
            sketch,
            steps: self.judge_action(action)?.trace,
            also_by: groups.iter().map(|(other, _)| rules.statements[other.rule].name.clone()).collect(),
            ..Explanation::refusing(&name, self.variant.rule(objection.rule), cause)
        }))
    }

    /// Where no piece may move, the answer is what has to come first.
    pub(super) fn with_what_is_awaited(
        &self,
        text: &str,
        refusal: Option<Explanation>,
    ) -> Result<Explanation, Error> {
        let rules = self.variant.model();
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let mut explanation = refusal.map_or_else(|| self.explain_obstacle(text), Ok)?;
        let Some(awaited) = self.awaited(board)? else { return Ok(explanation) };
        let (setup, words) = (self.setup.seen_from(board), Words::new(rules, board));
        let acting = words.player(self.variant.checked(self.variant.acting(&setup))?);
        if self.other_maker(board, notation::board_of(rules, text).1).is_none() {
            explanation.add_to_cause(&format!("no piece may move now: {acting} is to {awaited}"));
            return Ok(explanation);
        }
        let mut moves = self.variant.checked(self.variant.plain_evaluator().conceivable(&self.setup))?;
        moves.retain(|action| action.board == board && rules.families[action.family].kind.is_some());
        let objection = moves.first().map(|action| self.objection(action)).transpose()?.flatten();
        let rule = objection.map_or_else(|| self.turn_rule(), |objection| self.variant.rule(objection.rule));
        let cause =
            format!("{}'s turn is still open: {acting} must first {awaited}", words.player(setup.actor));
        let also_by = explanation.rule.into_iter().map(|rule| rule.name).chain(explanation.also_by).collect();
        Ok(Explanation { also_by, ..Explanation::refusing(text, rule, cause) })
    }

    /// "pass or play a card", if nothing but such actions is legal.
    pub(super) fn awaited(&self, board: BoardId) -> Result<Option<String>, Error> {
        let (rules, mut legal) = (self.variant.model(), self.actions()?);
        legal.retain(|action| action.board == board);
        if legal.is_empty() || legal.iter().any(|action| rules.families[action.family].kind.is_some()) {
            return Ok(None);
        }
        let words = Words::new(rules, board);
        let deed = |action: &Action| {
            let (family, name) =
                (&rules.families[action.family], spaced(&rules.families[action.family].name));
            let with = match action.choices.first().map(|choice| choice.pick) {
                _ if rules.card_played(action.family).is_some() => return "play a card".to_owned(),
                Some(Pick::Card(_)) => " a card".to_owned(),
                Some(_) => {
                    format!(" (written like {})", notation::move_text(rules, action).replace('_', "-"))
                }
                None => String::new(),
            };
            let card = family
                .card
                .map_or(String::new(), |card| format!(" for {}", words.title(rules.cards[card].rule)));
            format!("{name}{with}{card}")
        };
        legal.dedup_by_key(|action| action.family);
        let mut deeds: Vec<_> = legal.iter().map(deed).collect();
        deeds.sort();
        deeds.dedup();
        Ok(Some(wording::list(&deeds, "or")))
    }
}
