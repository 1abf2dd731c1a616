//! What the rules say of a position: whether it is valid, who is in check, and how the game has ended.

use super::{Rule, Variant, history::Past};
use crate::engine::{Fault, Question, Setup, on_board};
use crate::problem::{Code, Error, Problem, Span, wording};
use crate::rules::{BoardId, PlayerId, RuleId, Ruled, Rules, Verdict};
use crate::words::Words;

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Each player's or team's score, in the order in which they are listed: `1-0`, `0-1`, `1/2-1/2`, or the like for more.
    pub result: String,
    /// Who has won and how, as a player would say it: "Black wins by checkmate".
    pub headline: String,
    /// The rule that says so.
    pub rule: Rule,
    /// False for a draw that is only claimed, after which play may go on.
    pub is_final: bool,
}

impl Variant {
    /// The index of the first requirement that a position breaks.
    pub(crate) fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault> {
        for (board, view) in setup.views() {
            if let Some(index) = on_board(board, self.evaluator().broken_requirement(&view))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(crate) fn is_valid(&self, setup: &Setup) -> bool {
        self.broken_requirement(setup) == Ok(None)
    }

    /// As `is_valid`, for a search: a fault that is slow to come about must end it.
    pub(crate) fn admits(&self, setup: &Setup) -> Result<bool, Fault> {
        match self.broken_requirement(setup) {
            Err(fault) if fault.kind.is_slow() => Err(fault),
            broken => Ok(broken == Ok(None)),
        }
    }

    /// What is wrong with a position, if anything. `help` is given the name of the rule that it breaks.
    fn invalidity(
        &self,
        setup: &Setup,
        what: &str,
        span: &Span,
        help: impl Fn(&str) -> String,
    ) -> Result<(), Error> {
        let Some(index) = self.checked(self.broken_requirement(setup))? else { return Ok(()) };
        let Ruled { rule, it: requirement } = &self.model().requirements[index];
        let statement = &self.model().statements[*rule];
        let message = format!("{what} is not valid: {}", requirement.complaint);
        let problem = Problem::new(Code::InvalidPosition, message, help(&statement.name));
        Err(problem.at(span).label(&statement.span, "required by this rule").into())
    }

    pub(super) fn validate(&self, setup: &Setup, what: &str, span: &Span) -> Result<(), Error> {
        self.invalidity(setup, what, span, |rule| format!("change the position, or else the rule `{rule}`"))
    }

    pub(super) fn validate_shuffles(&self) -> Result<(), Error> {
        let Some(shuffle) = &self.model().shuffle else { return Ok(()) };
        let span = &self.model().statements[shuffle.rule].span;
        let help = |rule: &str| {
            format!("rule out such orders with `so that`, or replace or remove the rule `{rule}`")
        };
        self.shuffles().iter().try_for_each(|setup| self.invalidity(setup, "a shuffled start", span, help))
    }

    pub(crate) fn players_in_check(&self, setup: &Setup) -> Result<Vec<(BoardId, PlayerId)>, Fault> {
        let mut seats = Vec::new();
        for (board, view) in setup.views() {
            for player in self.model().checks.indices() {
                let is_in_check =
                    on_board(board, self.evaluator().answer(&view, Question::Check(player), 1))?;
                let seat = (if self.model().shares_turn { BoardId::FIRST } else { board }, player);
                seats.extend((is_in_check && !seats.contains(&seat)).then_some(seat));
            }
        }
        Ok(seats)
    }

    pub(crate) fn outcome<'a>(
        &self,
        setup: &Setup,
        past: impl Into<Past<'a>>,
    ) -> Result<Option<Outcome>, Fault> {
        let Some(ended) = self.ending(setup, past)? else { return Ok(None) };
        let headline = self.headline(setup, &ended)?;
        Ok(Some(Outcome {
            headline,
            result: ended.result,
            rule: self.rule(ended.rule),
            is_final: ended.is_final,
        }))
    }

    fn headline(&self, setup: &Setup, ended: &Ended) -> Result<String, Fault> {
        let (rules, words) = (self.model(), Words::new(self.model(), ended.board));
        let (stuck, sides) = (setup.board(ended.board).actor, &rules.sides[ended.board]);
        let (Verdict::Wins(named) | Verdict::Loses(named)) = ended.verdict else {
            return Ok(match ended.question {
                Question::Claim(_) => claimable_draw(words, ended.rule),
                Question::NoMoveEnding(_) if rules.boards.len() == 1 => {
                    match self.is_in_check(setup, ended.board, stuck)? {
                        false => "Draw by stalemate".to_owned(),
                        true => format!("Draw, since {} has no legal move", words.seat(stuck)),
                    }
                }
                _ => format!("Draw by {}", words.rule(ended.rule)),
            });
        };
        let has_won = |side: usize| (side == sides[named]) == matches!(ended.verdict, Verdict::Wins(_));
        let winners = rules.seats().filter(|&(board, player)| has_won(rules.sides[board][player]));
        let winners: Vec<_> = winners.map(|(board, player)| Words::new(rules, board).mover(player)).collect();
        let how = match ended.question {
            Question::NoMoveEnding(_)
                if !has_won(sides[stuck]) && self.is_in_check(setup, ended.board, stuck)? =>
            {
                " by checkmate".to_owned()
            }
            Question::NoMoveEnding(_) => format!(", since {} has no legal move", words.seat(stuck)),
            _ => format!(" by {}", words.rule(ended.rule)),
        };
        Ok(match winners.len() {
            0 => format!("{} loses{how}", words.seat(named)),
            1 => format!("{} wins{how}", winners[0]),
            _ => format!("{} win{how}", wording::list(&winners, "and")),
        })
    }

    fn is_in_check(&self, setup: &Setup, board: BoardId, player: PlayerId) -> Result<bool, Fault> {
        Ok(self
            .players_in_check(setup)?
            .iter()
            .any(|seat| seat.1 == player && (seat.0 == board || self.model().shares_turn)))
    }

    pub(crate) fn ending<'a>(
        &self,
        setup: &Setup,
        past: impl Into<Past<'a>>,
    ) -> Result<Option<Ended>, Fault> {
        let (rules, evaluator, past) = (self.model(), self.evaluator(), past.into());
        let stages = [
            (&rules.endings, Question::Ending as fn(usize) -> Question),
            (&rules.no_move_endings, Question::NoMoveEnding),
            (&rules.claims, Question::Claim),
        ];
        for (endings, question) in stages {
            for (board, view) in setup.views() {
                if matches!(question(0), Question::NoMoveEnding(_))
                    && !(past.is_stuck || on_board(board, evaluator.is_stuck(&view))?)
                {
                    continue;
                }
                let in_cycle = (!past.since.is_empty()).then(|| self.looking_back(&past, board, false));
                let evaluator = in_cycle.as_ref().map_or(evaluator, |plain| plain);
                for (index, Ruled { rule, it: ending }) in endings.iter().enumerate() {
                    if on_board(board, evaluator.answer(&view, question(index), past.occurrences))? {
                        let verdict =
                            on_board(board, self.plain_evaluator().verdict(&view, *rule, &ending.verdict))?;
                        let (result, is_final) =
                            (scores(rules, board, verdict), !matches!(question(0), Question::Claim(_)));
                        return Ok(Some(Ended {
                            rule: *rule,
                            board,
                            question: question(index),
                            verdict,
                            result,
                            is_final,
                        }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// What of a position counts for repetition: not its clocks, nor a fleeting mark that changes no move.
    pub(super) fn repetition_key(&self, setup: &Setup) -> Result<Setup, Fault> {
        let mut key = setup.clone();
        for board in self.model().boards.indices() {
            let mut bare = key.clone();
            bare.board_mut(board).clear_fleeting_marks(self.model());
            if bare != key && self.evaluator().legal(&bare)? == self.evaluator().legal(&key)? {
                key = bare;
            }
            (key.board_mut(board).clock, key.board_mut(board).move_number) = (0, 0);
        }
        Ok(key)
    }
}

/// An [`Outcome`], before its rule is put into words.
pub(crate) struct Ended {
    pub rule: RuleId,
    pub board: BoardId,
    pub question: Question,
    pub verdict: Verdict<PlayerId>,
    pub result: String,
    pub is_final: bool,
}

pub(super) fn claimable_draw(words: Words, rule: RuleId) -> String {
    format!("A draw can be claimed by {}", words.rule(rule))
}

pub(crate) fn scores(rules: &Rules, board: BoardId, verdict: Verdict<PlayerId>) -> String {
    let sides = rules.side_count();
    let score = |side| match verdict {
        Verdict::Wins(winner) => u8::from(side == rules.sides[board][winner]).to_string(),
        Verdict::Loses(loser) => u8::from(side != rules.sides[board][loser]).to_string(),
        Verdict::Draw => format!("1/{sides}"),
    };
    (0..sides).map(score).collect::<Vec<_>>().join("-")
}
