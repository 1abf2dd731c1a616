//! Why a player is in check or not, and why a game is over.

use super::{Explanation, fact};
use crate::engine::{Question, on_board};
use crate::problem::{Error, wording};
use crate::rules::BoardId;
use crate::variant::{Game, TraceStep};

/// Of the moves that a stuck player cannot play.
const MOST_LISTED: usize = 8;

impl Game {
    pub(super) fn explain_standing(&self) -> Result<Explanation, Error> {
        let (variant, rules, occurrences) = (&self.variant, self.variant.model(), self.occurrences()?);
        let trace = |board, question| {
            let steps =
                variant.plain_evaluator().explain(&self.setup.seen_from(board), question, occurrences);
            Ok::<_, Error>(self.in_words(variant.checked(on_board(board, steps))?, board))
        };
        if let Some(ended) = variant.checked(variant.ending(&self.setup, occurrences))? {
            let how = if ended.is_final { "The game is over" } else { "A draw can be claimed" };
            let mut explanation =
                Explanation::new(None, format!("{how}: {}.", ended.result), Some(variant.rule(ended.rule)));
            explanation.steps = trace(ended.board, ended.question)?;
            let name = &rules.statements[ended.rule].name;
            if let Question::NoMoveEnding(_) = ended.question {
                explanation.facts = self.explain_being_stuck(ended.board, name)?;
            } else if occurrences > 1 {
                explanation.facts.push(fact(name, format!("this position has stood {occurrences} times")));
            }
            return Ok(explanation);
        }
        if let Some((outcome, turns)) = self.long_draw()? {
            let verdict = format!("A draw can be claimed: {}.", outcome.result);
            let facts =
                vec![fact(&outcome.rule.name, format!("that has been so for the last {turns} turns"))];
            return Ok(Explanation { facts, ..Explanation::new(None, verdict, Some(outcome.rule)) });
        }
        let Some(check) = rules.checks.first() else {
            return Ok(Explanation::new(None, "The game goes on.".to_owned(), None));
        };
        let in_check = self.in_check()?;
        let who = if in_check.is_empty() { "Nobody".to_owned() } else { wording::list(&in_check, "and") };
        let verdict = format!(
            "{who} {} in check, and the game goes on.",
            if in_check.len() > 1 { "are" } else { "is" }
        );
        let mut explanation = Explanation::new(None, verdict, Some(variant.rule(check.rule)));
        for (board, setup) in self.setup.boards_by_id() {
            for player in (0..rules.players.len()).map(|further| rules.seat(setup.actor, further)) {
                let mut steps = trace(board, Question::Check(player))?;
                steps.iter_mut().take(1).for_each(|first| first.text = rules.on_board(board, &first.text));
                explanation.steps.extend(steps);
            }
        }
        Ok(explanation)
    }

    fn explain_being_stuck(&self, board: BoardId, ending: &str) -> Result<Vec<TraceStep>, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let mut tries = variant.checked(variant.plain_evaluator().conceivable(&self.setup))?;
        tries.retain(|action| action.board == board);
        let stuck = rules.seat_name(board, self.setup.seen_from(board).actor);
        let mut facts = vec![fact(ending, format!("{stuck} has no legal move"))];
        for action in tries.iter().take(MOST_LISTED) {
            let rule = &rules.statements
                [variant.checked(variant.plain_evaluator().judge(&self.setup, action))?.rule]
                .name;
            facts.push(fact(rule, format!("{} is ruled out", crate::notation::move_text(rules, action))));
        }
        if tries.len() > MOST_LISTED {
            facts.push(fact(ending, format!("so are {} more", tries.len() - MOST_LISTED)));
        }
        Ok(facts)
    }
}
