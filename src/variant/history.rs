//! What only the game that led to a position can tell: repetition, and draws that look back.

use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash, Hasher};

use super::game::Game;
use super::status::{Outcome, claimable_draw, scores};
use super::{Rule, Variant};
use crate::engine::{Fault, Question, Setup, on_board};
use crate::rules::{BoardId, Expr, LongDraw, Ruled, Verdict};
use crate::{engine::plain::Measure, problem::Error, words::Words};

/// Counting on would make a long game take time in the square of its length.
const MOST_OCCURRENCES: i32 = 100;

impl Variant {
    fn occurrences(&self, setup: &Setup, earlier: &[Setup]) -> Result<i32, Fault> {
        let (key, mut occurrences) = (self.repetition_key(setup)?, 1);
        for earlier in earlier.iter().rev().filter(|earlier| earlier.pieces().eq(key.pieces())) {
            if occurrences == MOST_OCCURRENCES {
                break;
            }
            occurrences += i32::from(self.repetition_key(earlier)? == key);
        }
        Ok(occurrences)
    }

    /// Whether a position meets the draw's condition, and is as `other` in all that has to stay the same.
    pub(crate) fn is_in_stretch(
        &self,
        draw: &Ruled<LongDraw>,
        setup: &Setup,
        other: &Setup,
    ) -> Result<bool, Fault> {
        let measures = |setup: &Setup, what: &Expr| {
            let views = setup.views();
            let measures = views
                .map(|(board, view)| on_board(board, self.plain_evaluator().measure(&view, draw.rule, what)));
            measures.collect::<Result<Vec<_>, _>>()
        };
        let mut holds = !measures(setup, &draw.it.condition)?.contains(&Measure::Truth(false));
        for same in &draw.it.same {
            holds = holds && measures(setup, same)? == measures(other, same)?;
        }
        Ok(holds)
    }

    /// `earlier` has the positions at which the turns before began, and `setup`'s own if it is in mid-turn.
    fn long_draw(
        &self,
        setup: &Setup,
        earlier: &[Setup],
        begins_turn: bool,
    ) -> Result<Option<&Ruled<LongDraw>>, Fault> {
        for draw in &self.model().long_draws {
            let Some(first) = earlier.len().checked_sub(draw.it.turns + usize::from(!begins_turn)) else {
                continue;
            };
            let mut stretch = [setup]
                .into_iter()
                .chain(&earlier[first..])
                .map(|then| self.is_in_stretch(draw, then, setup));
            if stretch.find(|holds| *holds != Ok(true)).transpose()?.is_none() {
                return Ok(Some(draw));
            }
        }
        Ok(None)
    }

    /// The `declare draw` that holds on some board.
    fn declaration(&self, setup: &Setup, occurrences: i32) -> Result<Option<Rule>, Fault> {
        for (board, view) in setup.views() {
            for (index, draw) in self.model().declared_draws.iter().enumerate() {
                if on_board(
                    board,
                    self.evaluator().answer(&view, Question::DeclaredDraw(index), occurrences),
                )? {
                    return Ok(Some(self.rule(draw.rule)));
                }
            }
        }
        Ok(None)
    }
}

impl Game {
    /// How often the position has stood, this time included.
    pub(crate) fn occurrences(&self) -> Result<i32, Error> {
        self.variant.checked(self.variant.occurrences(&self.setup, &self.earlier))
    }

    /// A draw that can be claimed `after` so many turns, with their number.
    pub(crate) fn long_draw(&self) -> Result<Option<(Outcome, usize)>, Error> {
        let variant = &self.variant;
        let draw = variant.checked(variant.long_draw(&self.setup, &self.earlier, self.begins_turn))?;
        let result = || scores(variant.model(), BoardId::FIRST, Verdict::Draw);
        Ok(draw.map(|draw| {
            let headline = claimable_draw(Words::new(variant.model(), BoardId::FIRST), draw.rule);
            (
                Outcome { headline, result: result(), rule: variant.rule(draw.rule), is_final: false },
                draw.it.turns,
            )
        }))
    }

    /// The first draw that needed no claim, and after how many turns it came.
    pub(crate) fn declared_draw(&self) -> Result<Option<(Rule, usize)>, Error> {
        let (variant, mut seen) = (&self.variant, FxHashMap::<u64, i32>::default());
        let turns = self.earlier.iter().chain([&self.setup]).enumerate();
        let turns = turns.filter(|_| !variant.model().declared_draws.is_empty());
        for (turn, setup) in turns {
            let mut pieces = FxBuildHasher.build_hasher();
            setup.pieces().for_each(|(layer, square, piece)| (layer, square, piece.sort()).hash(&mut pieces));
            // Pieces that have never stood so are nearly all the cases, and need no look back.
            let occurrences = match seen.entry(pieces.finish()).and_modify(|count| *count += 1).or_insert(1) {
                1 => 1,
                _ => variant.checked(variant.occurrences(setup, &self.earlier[..turn]))?,
            };
            let Some(rule) = variant.checked(variant.declaration(setup, occurrences))? else { continue };
            let is_drawn = match variant.checked(variant.ending(setup, occurrences))? {
                Some(ended) => !ended.is_final,
                None => variant.checked(variant.long_draw(setup, &self.earlier[..turn], true))?.is_some(),
            };
            if is_drawn {
                return Ok(Some((rule, turn)));
            }
        }
        Ok(None)
    }
}
