//! Why a player is in check or not, and why a game is over.

use super::{Explanation, Sketch, fact};
use crate::engine::fact::Fact;
use crate::engine::{Question, on_board};
use crate::problem::{Error, wording};
use crate::rules::BoardId;
use crate::variant::{Ended, Game, Past, TraceStep};
use crate::words::{Words, sentence};

/// Of the moves that a stuck player cannot play.
const MOST_LISTED: usize = 8;

impl Game {
    pub(crate) fn explain_standing(&self) -> Result<Explanation, Error> {
        let Some(outcome) = self.outcome()? else { return self.explain_checks() };
        let variant = &self.variant;
        let mut explanation = match variant.checked(variant.ending(&self.setup, self.past()?))? {
            Some(ended) => self.explain_ending(&ended, &self.past()?)?,
            None => {
                let turns = self.long_draw()?.map_or(0, |(_, turns)| turns);
                Explanation {
                    cause: format!("what it asks has been so for the last {turns} turns"),
                    ..Explanation::default()
                }
            }
        };
        explanation.facts.insert(0, fact(&outcome.rule.name, explanation.cause.clone()));
        Ok(Explanation {
            verdict: sentence(&outcome.headline),
            cause: sentence(&explanation.cause),
            rule: Some(outcome.rule),
            ..explanation
        })
    }

    fn trace(&self, board: BoardId, question: Question, past: &Past) -> Result<Vec<TraceStep>, Error> {
        let plain = self.variant.looking_back(past, board, false);
        let steps = plain.explain(&self.setup.seen_from(board), question, past.occurrences);
        Ok(self.in_words(self.variant.checked(on_board(board, steps))?, board))
    }

    fn explain_ending(&self, ended: &Ended, past: &Past) -> Result<Explanation, Error> {
        let (variant, rules, board) = (&self.variant, self.variant.model(), ended.board);
        let (setup, words) = (self.setup.seen_from(board), Words::new(rules, board));
        let mut steps = self.trace(board, ended.question, past)?;
        if !matches!(ended.question, Question::NoMoveEnding(_)) {
            let reason =
                variant.looking_back(past, board, false).reason(&setup, ended.question, past.occurrences);
            let sketch = Sketch::of(rules, board, &reason);
            return Ok(Explanation { cause: words.tell(&reason), sketch, steps, ..Explanation::default() });
        }
        let mut tries = variant.checked(variant.plain_evaluator().conceivable(&self.setup))?;
        tries.retain(|action| action.board == board || rules.shares_turn);
        let mut objections = Vec::new();
        for action in tries.iter().take(MOST_LISTED) {
            objections.extend(self.objection(action)?.map(|objection| (action, objection)));
        }
        steps.extend(objections.iter().map(|(action, objection)| {
            fact(
                &rules.statements[objection.rule].name,
                format!("{} is ruled out: {}", words.action(action), objection.cause),
            )
        }));
        let check = (!rules.checks.is_empty())
            .then(|| variant.plain_evaluator().reason(&setup, Question::Check(setup.actor), 1));
        let (stuck, mut sketch) = (words.player(setup.actor), Sketch::of(rules, board, &Fact::NONE));
        let cause = match (check, objections.first()) {
            (Some(check @ Fact::Check { holds: true, .. }), _) => {
                sketch.add(rules, &check);
                format!("{}, and no move saves it", words.tell(&check))
            }
            (check, Some((action, objection))) => {
                sketch.add(rules, &objection.fact);
                sketch.add_move(rules, action, false);
                let safe = if check.is_some() { "is not in check, but " } else { "" };
                format!("{stuck} {safe}may make no move. Take {}: {}", words.action(action), objection.cause)
            }
            _ => {
                let own = setup.pieces().map(|(_, square, piece)| (piece.sort(), square));
                match &own.filter(|piece| rules.owner(piece.0) == Some(setup.actor)).collect::<Vec<_>>()[..] {
                    [] => format!("{stuck} has no piece on the board"),
                    own => format!(
                        "{} {} nowhere to go",
                        words.pieces(own, "and"),
                        if own.len() > 1 { "have" } else { "has" }
                    ),
                }
            }
        };
        Ok(Explanation { cause, sketch, steps, ..Explanation::default() })
    }

    fn explain_checks(&self) -> Result<Explanation, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let Some(check) = rules.checks.first() else {
            return Ok(Explanation { verdict: "The game goes on.".to_owned(), ..Explanation::default() });
        };
        let (mut explanation, mut in_check, mut rule) = (Explanation::default(), Vec::new(), None);
        let checked = variant.checked(variant.players_in_check(&self.setup))?;
        for (board, setup) in self.setup.views() {
            let words = Words::new(rules, board);
            for player in (0..rules.players.len()).map(|further| rules.seat(setup.actor, further)) {
                let mut steps = self.trace(board, Question::Check(player), &Past::from(1))?;
                steps.iter_mut().take(1).for_each(|first| first.text = rules.on_board(board, &first.text));
                explanation.steps.extend(steps);
                let reason = variant.plain_evaluator().reason(&setup, Question::Check(player), 1);
                let told = match &reason {
                    _ if checked.contains(&(board, player)) => {
                        in_check.push(words.seat(player));
                        words.tell(&reason)
                    }
                    Fact::Check { because, .. } if because.has_attack() => words.tell(because),
                    _ => continue,
                };
                if rule.is_none() {
                    explanation.sketch.board = board.index();
                }
                if explanation.sketch.board == board.index() {
                    explanation.sketch.add(rules, &reason);
                }
                let deciding = *rule.get_or_insert(reason.barring_rule().unwrap_or(check.rule));
                let place = if rules.boards.len() > 1 {
                    format!("on board {}, ", rules.boards[board])
                } else {
                    String::new()
                };
                explanation.add_to_cause(&format!("{place}{told}"));
                explanation.facts.push(fact(&rules.statements[deciding].name, told));
            }
        }
        let who = if in_check.is_empty() { "Nobody".to_owned() } else { wording::list(&in_check, "and") };
        Ok(Explanation {
            verdict: format!(
                "{who} {} in check, and the game goes on.",
                if in_check.len() > 1 { "are" } else { "is" }
            ),
            is_rule_idle: rule.is_none(),
            rule: Some(variant.rule(rule.unwrap_or(check.rule))),
            ..explanation
        })
    }
}
