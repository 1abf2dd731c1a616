//! Lines of play in any variant. The compiled evaluator has a quick way for most; the rest go by whole positions.

use std::hash::{Hash, Hasher};

use super::Variant;
use crate::board::Bits;
use crate::engine::{Action, Fault, Glimpse, Lookahead, Question, Setup, Survey, clocks, on_board};
use crate::rules::{BoardId, Expr, PlayerId, Rules, Verdict};

/// How a line ends.
#[derive(Clone, Copy)]
pub(crate) struct End {
    /// About sides, not players.
    pub verdict: Verdict<usize>,
    /// False for a draw that has to be claimed.
    pub is_final: bool,
}

impl End {
    /// `None` for a draw.
    pub fn is_won_by(self, side: usize) -> Option<bool> {
        match self.verdict {
            Verdict::Wins(winner) => Some(winner == side),
            Verdict::Loses(loser) => Some(loser != side),
            Verdict::Draw => None,
        }
    }
}

/// The player, if it takes no look at the board to tell.
fn named_player(rules: &Rules, player: &Expr, mover: PlayerId) -> Option<PlayerId> {
    match player {
        Expr::Player(player) => Some(*player),
        Expr::Mover => Some(mover),
        Expr::Seat(from, further) => Some(rules.seat(named_player(rules, from, mover)?, *further)),
        _ => None,
    }
}

impl Variant {
    pub(crate) fn lookahead(&self) -> Box<dyn Lookahead + '_> {
        let has_stand_ins = self.model().privileges.iter().any(|privilege| privilege.it.sees.is_none());
        let quick = self.evaluator().lookahead().filter(|_| !has_stand_ins);
        quick.unwrap_or_else(|| Box::new(Setups { variant: self, frames: Vec::new(), glimpses: Vec::new() }))
    }

    /// The side that picks the next action on the first board.
    pub(crate) fn side_to_choose(&self, lines: &mut dyn Lookahead) -> Result<usize, Fault> {
        Ok(self.model().sides[BoardId::FIRST][lines.mover_and_chooser()?[1]])
    }

    pub(crate) fn is_won_by(&self, lines: &mut dyn Lookahead, side: usize) -> Result<bool, Fault> {
        Ok(lines.is_stuck()? && self.end(lines, true)?.is_some_and(|end| end.is_won_by(side) == Some(true)))
    }

    pub(crate) fn end(&self, lines: &mut dyn Lookahead, is_stuck: bool) -> Result<Option<End>, Fault> {
        let Some((board, question)) = lines.ending(is_stuck)? else { return Ok(None) };
        let (rules, [mover, _]) = (self.model(), lines.mover_and_chooser()?);
        let ending = match question {
            Question::Ending(index) => &rules.endings[index],
            Question::NoMoveEnding(index) => &rules.no_move_endings[index],
            _ => return Ok(Some(End { verdict: Verdict::Draw, is_final: false })),
        };
        let named = |player: &Expr| named_player(rules, player, mover).filter(|_| board == 0).ok_or(());
        let verdict = ending.it.verdict.try_map(named).or_else(|()| {
            let setup = lines.setup();
            on_board(
                board,
                self.plain_evaluator().verdict(&setup.seen_from(board), ending.rule, &ending.it.verdict),
            )
        })?;
        let verdict = verdict.try_map(|&player| Ok(rules.sides[board][player]))?;
        Ok(Some(End { verdict, is_final: true }))
    }
}

struct Setups<'a> {
    variant: &'a Variant,
    frames: Vec<(Setup, Vec<Action>)>,
    glimpses: Vec<Glimpse>,
}

/// Keeps all that it is given, so that no two values come out alike.
struct Spelling<'a>(&'a mut Vec<u64>);

impl Hasher for Spelling<'_> {
    fn write(&mut self, bytes: &[u8]) {
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0.extend(bytes.chunks(8).map(word));
    }

    fn finish(&self) -> u64 {
        0
    }
}

impl Setups<'_> {
    fn last(&self) -> &Setup {
        &self.frames[self.frames.len() - 1].0
    }
}

impl Lookahead for Setups<'_> {
    fn enter(&mut self, setup: &Setup) {
        self.frames.push((setup.clone(), Vec::new()));
    }

    fn list(&mut self, worths: &[i32]) -> Result<&[Glimpse], Fault> {
        let (rules, last) = (self.variant.model(), self.frames.len() - 1);
        let (setup, legal) = &mut self.frames[last];
        *legal = self.variant.evaluator().legal(setup)?;
        let glimpse = |action: &Action| {
            let &Action { board, family, origin, destination, captured, .. } = action;
            let layer = rules.families[family].kind.map(|kind| rules.kinds[kind].layer);
            let victims = captured.squares().filter_map(|at| setup.board(board).at(layer?, at));
            let gain = victims.map(|victim| worths[victim.sort().index()]).sum();
            Glimpse { family, origin, destination, captures: captured.any(), gain }
        };
        self.glimpses = legal.iter().map(glimpse).collect();
        Ok(&self.glimpses)
    }

    fn make(&mut self, index: usize) -> Result<(), Fault> {
        let (setup, legal) = &self.frames[self.frames.len() - 1];
        self.frames.push((self.variant.evaluator().play(setup, &legal[index])?.setup, Vec::new()));
        Ok(())
    }

    fn back(&mut self) {
        self.frames.pop();
    }

    fn setup(&self) -> Setup {
        self.last().clone()
    }

    fn spell(&self, words: &mut Vec<u64>) {
        let mut bare = self.setup();
        let clocks = clocks(std::mem::take(&mut bare.clock), std::mem::take(&mut bare.move_number));
        bare.share_turn();
        bare.hash(&mut Spelling(words));
        words.push(clocks);
    }

    fn mover_and_chooser(&mut self) -> Result<[PlayerId; 2], Fault> {
        Ok([self.last().actor, self.variant.acting(self.last())?])
    }

    fn is_in_check(&mut self) -> Result<bool, Fault> {
        Ok(self.variant.players_in_check(self.last())?.contains(&(BoardId::FIRST, self.last().actor)))
    }

    fn is_stuck(&mut self) -> Result<bool, Fault> {
        Ok(self.variant.evaluator().perft(self.last(), 1)? == 0)
    }

    fn ending(&mut self, _: bool) -> Result<Option<(BoardId, Question)>, Fault> {
        Ok(self.variant.ending(self.last(), 1)?.map(|ended| (ended.board, ended.question)))
    }

    fn survey(&self, survey: &mut Survey) {
        *survey = Survey { counters: self.last().counters.clone(), ..Survey::default() };
        for (board, setup) in self.last().boards_by_id() {
            survey.pieces.extend(setup.pieces().map(|(_, square, piece)| (board, piece.sort(), square)));
            survey.pockets.extend(setup.pockets.iter_enumerated().map(|(sort, &count)| (board, sort, count)));
        }
    }
}
