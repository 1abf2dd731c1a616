//! Makes a case smaller, as a proptest value tree: by dropping plies, or by taking pieces off.

use proptest::strategy::ValueTree;

use super::case::TestCase;
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Action, Setup, StepBudget};
use crate::rules::{BoardId, LayerId, Sort, TagId};
use crate::variant::Variant;

#[derive(Clone, Copy)]
enum Cut {
    /// So many plies from one on; later moves that are then illegal go too.
    Plies(usize, usize),
    Pieces(BoardId, [(LayerId, Square); 2]),
    Pocket(BoardId, Sort),
    Tag(BoardId, TagId),
    Marks(BoardId),
    Counters(BoardId),
    Clocks(BoardId),
    /// From a cell, some cards in a row.
    Cards(BoardId, usize, [usize; 2]),
    Enactment(BoardId, usize),
    Memory(BoardId, usize),
}

pub struct Shrinker {
    pub variant: Variant,
    cuts_plies: bool,
    /// The smallest that is known to fail, and the one on trial.
    best: TestCase,
    trial: TestCase,
    cuts: Vec<Cut>,
    next: usize,
    /// How many cuts in a row have been in vain.
    misses: usize,
}

/// `effort` is a count of positions, so that a seed always gives the same answer.
pub fn fewer_plies(
    variant: &Variant,
    case: &TestCase,
    effort: usize,
    fails: impl Fn(&TestCase) -> bool,
) -> TestCase {
    Shrinker::new(variant, case.clone(), true).run(effort, fails)
}

/// The position stays valid, and if it has moves it keeps some.
pub fn fewer_pieces(
    variant: &Variant,
    setup: &Setup,
    effort: usize,
    fails: impl Fn(&Setup) -> bool,
) -> Setup {
    let is_over = |setup: &Setup| variant.evaluator().perft(setup, 1) == Ok(0);
    let was_over = effort > 0 && is_over(setup);
    let shrinker = Shrinker::new(variant, TestCase::at(setup.clone()), false);
    shrinker.run(effort, |trial| fails(&trial.setup) && (was_over || !is_over(&trial.setup))).setup
}

impl Shrinker {
    pub fn new(variant: &Variant, case: TestCase, cuts_plies: bool) -> Self {
        Self {
            variant: variant.clone(),
            cuts_plies,
            best: case.clone(),
            trial: case,
            cuts: Vec::new(),
            next: 0,
            misses: 0,
        }
    }

    fn run(mut self, mut effort: usize, fails: impl Fn(&TestCase) -> bool) -> TestCase {
        // A smaller case may cost far more than the one that was found.
        let budget = StepBudget::new(self.variant.model(), 32);
        let mut has_trial = effort > 0 && self.simplify();
        while has_trial && effort > 0 && budget.lasts() {
            effort = effort.saturating_sub(1 + self.best.played.len() / 4);
            has_trial = if fails(&self.trial) { self.simplify() } else { self.complicate() };
        }
        self.best
    }

    fn all_cuts(&self) -> Vec<Cut> {
        let (plies, mut cuts) = (self.best.played.len(), Vec::new());
        if self.cuts_plies {
            for length in (0..=plies.max(1).ilog2() + 1).rev().map(|power| 1 << power) {
                cuts.extend(
                    (0..plies)
                        .step_by(if length > 4 { length / 2 } else { 1 })
                        .map(|first| Cut::Plies(first, length)),
                );
            }
            return cuts;
        }
        let mut pairs = Vec::new();
        for (id, board) in self.best.setup.boards_by_id() {
            cuts.extend([Cut::Marks(id), Cut::Counters(id), Cut::Clocks(id)]);
            cuts.extend(self.variant.model().tags.indices().map(|tag| Cut::Tag(id, tag)));
            cuts.extend(board.pockets.indices().map(|sort| Cut::Pocket(id, sort)));
            for (cell, size) in board.zones.iter().map(Vec::len).enumerate() {
                cuts.extend([Cut::Cards(id, cell, [0, size]), Cut::Cards(id, cell, [0, size / 2])]);
                cuts.extend((0..size).map(|first| Cut::Cards(id, cell, [first, first + 1])));
            }
            cuts.extend((0..board.in_force.len()).map(|index| Cut::Enactment(id, index)));
            cuts.extend((0..board.memories.len()).map(|memory| Cut::Memory(id, memory)));
            let places: Vec<_> = board.pieces().map(|(layer, square, _)| (layer, square)).collect();
            for (index, &place) in places.iter().enumerate() {
                cuts.push(Cut::Pieces(id, [place; 2]));
                pairs.extend(places[..index].iter().map(|&other| Cut::Pieces(id, [other, place])));
            }
        }
        [cuts, pairs].concat()
    }

    fn apply(&self, cut: Cut) -> Option<TestCase> {
        let mut setup = self.best.setup.clone();
        match cut {
            Cut::Plies(first, length) => return self.without_plies(first, length),
            Cut::Pieces(id, places) => {
                places.into_iter().for_each(|(layer, square)| *setup.board_mut(id).cell(layer, square) = None)
            }
            Cut::Cards(id, cell, [first, end]) => drop(setup.board_mut(id).zones[cell].drain(first..end)),
            Cut::Enactment(id, index) => _ = setup.board_mut(id).in_force.remove(index),
            Cut::Memory(id, memory) => setup.board_mut(id).memories[memory] = None,
            Cut::Pocket(id, sort) => setup.board_mut(id).pockets[sort] /= 2,
            Cut::Marks(id) => setup.board_mut(id).marks.raw.fill(SquareSet::EMPTY),
            Cut::Counters(id) => {
                setup.board_mut(id).counters.clone_from(&self.variant.start_setup().counters)
            }
            Cut::Clocks(id) => setup.change_board(id, |board| (board.clock, board.move_number) = (0, 1)),
            Cut::Tag(id, tag) => {
                let (board, layer) = (setup.board_mut(id), self.variant.model().tags[tag].layer);
                board.tagged(tag).squares().for_each(|square| {
                    board.cell(layer, square).iter_mut().for_each(|piece| piece.set(tag, false))
                });
            }
        }
        (setup != self.best.setup && self.variant.is_valid(&setup)).then(|| TestCase::at(setup))
    }

    fn without_plies(&self, first: usize, length: usize) -> Option<TestCase> {
        let mut shorter = self.best.rewound(&self.variant, first)?;
        for wanted in self.best.played.iter().skip(first + length) {
            let legal = self.variant.evaluator().legal(&shorter.setup).ok()?;
            let is_like =
                |action: &&Action| Action { captured: wanted.captured, ..(*action).clone() } == *wanted;
            if let Some(action) = legal.iter().find(is_like) {
                shorter.play(&self.variant, action)?;
            }
        }
        self.variant.is_valid(&shorter.setup).then_some(shorter)
    }
}

impl ValueTree for Shrinker {
    type Value = TestCase;

    fn current(&self) -> TestCase {
        self.trial.clone()
    }

    fn simplify(&mut self) -> bool {
        self.best = self.trial.clone();
        // A game goes on being cut where the last cut was made, since each try replays it.
        self.next = if self.cuts_plies { self.next.saturating_sub(1) } else { 0 };
        (self.cuts, self.misses) = (self.all_cuts(), 0);
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        while self.misses < self.cuts.len() {
            let index = self.next % self.cuts.len();
            (self.next, self.misses) = (index + 1, self.misses + 1);
            if let Some(trial) = self.apply(self.cuts[index]) {
                self.trial = trial;
                return true;
            }
        }
        self.trial = self.best.clone();
        false
    }
}
