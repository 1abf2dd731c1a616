//! Several boards, out of an evaluator that plays on one: any board may move, and the first to be
//! decided ends the game on all. Where they share the turn, a player is stuck only if they are on all.

use std::sync::Arc;

use super::{Audit, Evaluator, Finding, Made, Question, Successor, Wanted};
use super::{action::Action, fault::Fault, feature::Feature, position::Setup};
use crate::rules::{BoardId, Rules};

pub fn over_boards(rules: &Arc<Rules>, one: impl Evaluator + 'static) -> Box<dyn Evaluator> {
    match rules.boards.len() {
        1 => Box::new(one),
        _ => Box::new(Boards { rules: Arc::clone(rules), one: Box::new(one) }),
    }
}

struct Boards {
    rules: Arc<Rules>,
    one: Box<dyn Evaluator>,
}

/// Makes a fault on one board speak of the whole position.
pub fn on_board<T>(board: BoardId, result: Result<T, Fault>) -> Result<T, Fault> {
    result.map_err(|fault| Fault {
        setup: Box::new(fault.setup.turned_back(board)),
        action: fault.action.map(|action| Box::new(Action { board, ..*action })),
        ..fault
    })
}

impl Boards {
    /// What `work` finds on each board, and whether the game is over on any.
    fn survey<T>(
        &self,
        setup: &Setup,
        work: impl Fn(&Setup) -> Result<T, Fault>,
        has_moves: impl Fn(&T) -> bool,
    ) -> Result<(Vec<T>, bool), Fault> {
        let views: Vec<_> = setup.views().collect();
        let found =
            views.iter().map(|(board, view)| on_board(*board, work(view))).collect::<Result<Vec<_>, _>>()?;
        let (mut is_over, moves_elsewhere) = (false, self.rules.shares_turn && found.iter().any(&has_moves));
        for ((board, view), _) in views.iter().zip(&found).filter(|(_, result)| !has_moves(result)) {
            let no_move = (0..self.rules.no_move_endings.len()).filter(|_| !moves_elsewhere);
            let endings = (0..self.rules.endings.len()).map(Question::Ending);
            for question in endings.chain(no_move.map(Question::NoMoveEnding)) {
                is_over = is_over || on_board(*board, self.one.answer(view, question, 1))?;
            }
        }
        Ok((found, is_over))
    }
}

impl Evaluator for Boards {
    fn legal(&self, setup: &Setup) -> Result<Vec<Action>, Fault> {
        let (lists, is_over) = self.survey(setup, |view| self.one.legal(view), |legal| !legal.is_empty())?;
        let lists = self.rules.boards.indices().zip(lists).filter(|_| !is_over);
        Ok(lists
            .flat_map(|(board, legal)| legal.into_iter().map(move |action| Action { board, ..action }))
            .collect())
    }

    fn play(&self, setup: &Setup, action: &Action) -> Result<Successor, Fault> {
        let successor = on_board(action.board, self.one.play(&setup.seen_from(action.board), action))?;
        Ok(Successor { setup: successor.setup.turned_back(action.board), ..successor })
    }

    fn select(&self, setup: &Setup, wanted: Wanted) -> Result<Vec<Made>, Fault> {
        let mut selected = Vec::new();
        let is_over = self.perft(setup, 1)? == 0;
        for (board, view) in setup.views().filter(|_| !is_over) {
            for Made { action, successor, captures } in on_board(board, self.one.select(&view, wanted))? {
                let successor = Successor { setup: successor.setup.turned_back(board), ..successor };
                selected.push(Made { action: Action { board, ..action }, successor, captures });
            }
        }
        Ok(selected)
    }

    fn answer(&self, setup: &Setup, question: Question, occurrences: i32) -> Result<bool, Fault> {
        self.one.answer(setup, question, occurrences)
    }

    fn broken_requirement(&self, setup: &Setup) -> Result<Option<usize>, Fault> {
        self.one.broken_requirement(setup)
    }

    fn is_stuck(&self, setup: &Setup) -> Result<bool, Fault> {
        for (board, view) in setup.views().take(if self.rules.shares_turn { usize::MAX } else { 1 }) {
            if !on_board(board, self.one.is_stuck(&view))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn audit(&self, setup: &Setup) -> Result<Audit, Fault> {
        let (audits, is_over) =
            self.survey(setup, |view| self.one.audit(view), |audit| !audit.legal.is_empty())?;
        let mut whole =
            Audit { findings: vec![Finding::default(); audits[0].findings.len()], ..Audit::default() };
        for (board, audit) in
            self.rules.boards.indices().zip(audits).filter(|(_, audit)| !is_over || audit.legal.is_empty())
        {
            let placed = |action| Action { board, ..action };
            for (total, finding) in whole.findings.iter_mut().zip(audit.findings) {
                total.applied += finding.applied;
                total.violation = total
                    .violation
                    .take()
                    .or(finding.violation.map(|(action, index)| (action.map(placed), index)));
            }
            whole.legal.extend(audit.legal.into_iter().map(placed));
            whole.invalid = whole.invalid.or(audit.invalid.map(|(action, index)| (placed(action), index)));
            whole.features.extend(audit.features.into_iter().map(|feature| Feature { board, ..feature }));
        }
        Ok(whole)
    }

    fn perft(&self, setup: &Setup, depth: u32) -> Result<u64, Fault> {
        match depth {
            0 => Ok(1),
            1 => {
                let (counts, is_over) =
                    self.survey(setup, |view| self.one.perft(view, 1), |&count| count > 0)?;
                Ok(if is_over { 0 } else { counts.iter().sum() })
            }
            _ => self
                .legal(setup)?
                .iter()
                .map(|action| self.perft(&self.play(setup, action)?.setup, depth - 1))
                .sum(),
        }
    }
}
