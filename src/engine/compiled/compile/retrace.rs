//! Turns lines of any shape round, and finds the squares that they could ever look at.

use std::sync::Arc;

use super::{Compiler, size::Size};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::compiled::code::{Course, Retraced, Set, Way};
use crate::engine::compiled::plan::{Line, Stage};
use crate::engine::compiled::table::Table;
use crate::rules::{Rounds, RuleId};

impl Compiler<'_> {
    /// For lines that only move. Also tells whether a test had to be left out. Gives `None` if the tables would
    /// take too long to make.
    pub(super) fn retraced(&mut self, lines: &[Line], rule: RuleId) -> Option<(Way, bool)> {
        let (board, mut is_rough) = (&self.rules.board, false);
        if !self.may_analyse(lines.size() * board.area() / 8) {
            return None;
        }
        let backward: Vec<_> = lines.iter().map(|line| self.reversed(line, &mut is_rough)).collect();
        let (mut sources, mut approaches, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for square in (0..board.area()).map(|square| SquareSet::single(square as Square) & board.squares) {
            let (mut approach, mut span) = (square, square);
            sources.push(self.farthest(&backward, square, &mut approach)?);
            self.farthest(lines, square, &mut span)?;
            approaches.push(approach);
            spans.push(span);
        }
        let [sources, approaches, spans] =
            [sources, approaches, spans].map(|sets| Table::new(&sets, self.layout.words));
        let course = Course::Retraced(Arc::new(Retraced { lines: backward, approaches, spans, rule }));
        Some((Way { sources, course }, is_rough))
    }

    fn reversed(&mut self, line: &[Stage], is_rough: &mut bool) -> Line {
        let mut reversed = Line::new();
        for stage in line.iter().rev() {
            reversed.push(match stage {
                Stage::Step(shift) => Stage::Step(self.shift(shift.vector.reversed())),
                Stage::Slide(shift, through) => {
                    *is_rough |= !through.is_pointwise();
                    let through =
                        if through.is_pointwise() { through.clone() } else { self.sets.everywhere() };
                    Stage::Slide(self.shift(shift.vector.reversed()), through)
                }
                Stage::On(set) if set.is_pointwise() => stage.clone(),
                Stage::Repeat { lines, rounds } => {
                    *is_rough |= rounds.is_exhaustive;
                    let lines = lines.iter().map(|line| self.reversed(line, is_rough)).collect();
                    Stage::Repeat { lines, rounds: Rounds { is_exhaustive: false, ..*rounds } }
                }
                _ => {
                    *is_rough = true;
                    continue;
                }
            });
        }
        reversed
    }

    /// Where lines lead if all but the fixed tests are passed. The squares on the way are added to `passed`.
    pub(super) fn farthest(
        &self,
        lines: &[Line],
        starts: SquareSet,
        passed: &mut SquareSet,
    ) -> Option<SquareSet> {
        let mut ends = SquareSet::EMPTY;
        for line in lines {
            let mut here = starts;
            for stage in line {
                here = match stage {
                    Stage::Step(shift) => shift.apply(here),
                    Stage::Slide(shift, _) => shift.slide(here, self.rules.board.squares),
                    Stage::On(Set::Constant(squares)) => here & *squares,
                    Stage::Repeat { lines, rounds } => {
                        let mut reached = if rounds.may_be_none { here } else { SquareSet::EMPTY };
                        while here.any() {
                            self.may_analyse(lines.len()).then_some(())?;
                            here = self.farthest(lines, here, passed)? & !reached;
                            reached = reached | here;
                        }
                        reached
                    }
                    _ => here,
                };
                *passed = *passed | here;
            }
            ends = ends | here;
        }
        Some(ends)
    }
}
