//! Play by the computer: a player for any variant, and playtests.

mod alpha_beta;
mod computer;
mod evaluation;
mod features;
mod guess;
mod learning;
mod memory;
mod method;
mod playtest;
mod regression;
mod tree;
mod vetting;

use crate::engine::{Action, Fault, Setup};
use crate::{rules::BoardId, variant::Variant};
pub use computer::Computer;
pub use playtest::{
    CardUse, Contest, Opening, PieceWorth, Playtest, PlaytestReport, Share, SquareUse, Strength,
};

/// By side: 1 for a win, 0 for a loss, and an equal share of 1 for a draw.
type Scores = Vec<f64>;

fn scores(result: &str) -> Scores {
    let score = |text| match text {
        "1" => 1.0,
        "0" => 0.0,
        _ => 1.0 / result.split('-').count() as f64,
    };
    result.split('-').map(score).collect()
}

impl Variant {
    /// `None` while the game goes on. A draw that can be claimed without history counts.
    fn scores(&self, setup: &Setup) -> Result<Option<Scores>, Fault> {
        Ok(self.ending(setup, 1)?.map(|ended| scores(&ended.result)))
    }

    /// Whether alpha-beta search can play it.
    fn is_open_duel(&self) -> bool {
        self.model().side_count() == 2 && self.model().is_open_and_ordered()
    }

    /// What each side scores in a fair game.
    fn fair_share(&self) -> f64 {
        1.0 / self.model().side_count() as f64
    }

    /// The side that picks the next action on a board.
    fn side_at(&self, setup: &Setup, board: BoardId) -> Result<usize, Fault> {
        Ok(self.model().sides[board][self.acting(&setup.seen_from(board))?])
    }

    /// The legal actions of `board`; or, if it has none, of the next one round the table that has.
    fn actions_from(&self, setup: &Setup, board: BoardId) -> Result<Vec<Action>, Fault> {
        Ok(self.nearest(self.evaluator().legal(setup)?, board))
    }

    fn nearest(&self, mut legal: Vec<Action>, board: BoardId) -> Vec<Action> {
        let boards = self.model().turn_count();
        let distance = |action: &Action| (action.board.index() + boards - board.index() % boards) % boards;
        let least = legal.iter().map(distance).min();
        legal.retain(|action| Some(distance(action)) == least);
        legal
    }
}
