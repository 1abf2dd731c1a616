//! What only the game that led to a position can tell: repetition, and draws that look back.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Game, Outcome, Rule, Variant, scores};
use crate::{
    Error,
    engine::{Fault, Question, Setup, on_board, plain::Measure},
    rules::{Expr, Ruled, Verdict},
};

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
        let (variant, rules) = (&self.variant, self.variant.model());
        for Ruled { rule, it: draw } in &rules.long_draws {
            let back = draw.turns + usize::from(!self.begins_turn);
            let Some(first) = self.earlier.len().checked_sub(back) else { continue };
            let measures = |setup: &Setup, what: &Expr| {
                let measure = |(board, view): (_, std::borrow::Cow<Setup>)| {
                    on_board(board, variant.plain_evaluator().measure(&view, *rule, what))
                };
                variant.checked(setup.views().map(measure).collect::<Result<Vec<_>, _>>())
            };
            let mut holds = true;
            for setup in [&self.setup].into_iter().chain(&self.earlier[first..]) {
                holds = !measures(setup, &draw.condition)?.contains(&Measure::Truth(false));
                for same in &draw.same {
                    holds = holds && measures(setup, same)? == measures(&self.setup, same)?;
                }
                if !holds {
                    break;
                }
            }
            if holds {
                let result = scores(rules, 0, Verdict::Draw);
                return Ok(Some((
                    Outcome { result, rule: variant.rule(*rule), is_final: false },
                    draw.turns,
                )));
            }
        }
        Ok(None)
    }

    /// The first draw that needed no claim, and after how many turns it came.
    pub(crate) fn declared_draw(&self) -> Result<Option<(Rule, usize)>, Error> {
        let (variant, mut seen) = (&self.variant, FxHashMap::<u64, i32>::default());
        let turns = self
            .earlier
            .iter()
            .chain([&self.setup])
            .enumerate()
            .filter(|_| !variant.model().declared_draws.is_empty());
        for (turn, setup) in turns {
            let mut pieces = FxBuildHasher.build_hasher();
            setup.pieces().for_each(|(layer, square, piece)| (layer, square, piece.sort()).hash(&mut pieces));
            // Pieces that have never stood so are nearly all the cases, and need no look back.
            let occurrences = match seen.entry(pieces.finish()).and_modify(|count| *count += 1).or_insert(1) {
                1 => 1,
                _ => variant.checked(variant.occurrences(setup, &self.earlier[..turn]))?,
            };
            if let Some(rule) = variant.checked(variant.declaration(setup, occurrences))?
                && variant.checked(variant.ending(setup, occurrences))?.is_some_and(|ended| !ended.is_final)
            {
                return Ok(Some((rule, turn)));
            }
        }
        Ok(None)
    }
}
