//! Turns lines of any shape round, and finds the squares that they could ever look at.

use std::sync::Arc;

use super::{Compiler, size::Size};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::compiled::code::{Course, Retraced, Set, Way};
use crate::engine::compiled::plan::{Line, Stage};
use crate::engine::compiled::table::Table;
use crate::rules::{LayerId, Rounds, RuleId};

impl Compiler<'_> {
    /// Also tells whether anything had to be left out. Gives `None` if the tables would take too long to make.
    pub(super) fn retraced(&mut self, whole: &[Line], layer: LayerId, rule: RuleId) -> Option<(Way, bool)> {
        let (board, mut lines, mut is_rough) = (&self.rules.board, Vec::new(), false);
        self.up_to_captures(whole, &[], &mut lines, &mut is_rough)?;
        self.may_analyse(lines.size() * board.area() / 8).then_some(())?;
        let occupied = Set::Plane(self.layout.layers[layer].occupied);
        let backward: Vec<_> =
            lines.iter().map(|line| self.reversed(line, &occupied, &mut is_rough)).collect();
        let (mut sources, mut approaches, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for square in (0..board.area()).map(|square| SquareSet::single(square as Square) & board.squares) {
            let (mut approach, mut span) = (square, square);
            sources.push(self.farthest(&backward, square, &mut approach)?);
            self.farthest(&lines, square, &mut span)?;
            approaches.push(approach);
            spans.push(span);
        }
        let [sources, approaches, spans] =
            [sources, approaches, spans].map(|sets| Table::new(&sets, self.layout.words));
        let course = Course::Retraced(Arc::new(Retraced { lines: backward, approaches, spans, rule }));
        Some((Way { sources, course }, is_rough))
    }

    /// Finds, for each capture in some lines that come after `before`, all that leads up to it.
    fn up_to_captures(
        &self,
        lines: &[Line],
        before: &[Stage],
        found: &mut Vec<Line>,
        is_rough: &mut bool,
    ) -> Option<()> {
        for (line, index) in lines.iter().flat_map(|line| (0..line.len()).map(move |index| (line, index))) {
            if !matches!(line[index], Stage::Capture | Stage::Uncover(..) | Stage::Repeat { .. }) {
                continue;
            }
            self.may_analyse(before.size() + line.size()).then_some(())?;
            let (mut lead, known) = ([before, &line[..index]].concat(), found.len());
            match &line[index] {
                Stage::Repeat { lines, rounds } => {
                    lead.push(Stage::Repeat {
                        lines: lines.clone(),
                        rounds: Rounds { may_be_none: true, ..*rounds },
                    });
                    self.up_to_captures(lines, &lead, found, is_rough)?;
                }
                _ => found.push(lead),
            }
            *is_rough |= found.len() > known && (index + 1 < line.len() || line[index] != Stage::Capture);
        }
        Some(())
    }

    fn reversed(&mut self, line: &[Stage], occupied: &Set, is_rough: &mut bool) -> Line {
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
                    let lines = lines.iter().map(|line| self.reversed(line, occupied, is_rough)).collect();
                    Stage::Repeat { lines, rounds: Rounds { is_exhaustive: false, ..*rounds } }
                }
                Stage::Capture => {
                    *is_rough = true;
                    Stage::On(occupied.clone())
                }
                _ => {
                    *is_rough = true;
                    continue;
                }
            });
        }
        reversed
    }

    /// For a line that slides: from each square, where it could ever lead.
    pub(super) fn horizons(&self, line: &[Stage]) -> Option<Table> {
        let (board, lines) = (&self.rules.board, [line.to_vec()]);
        let slides = line.iter().any(|stage| matches!(stage, Stage::Slide(..)));
        (slides && self.may_analyse(line.len() * board.area())).then_some(())?;
        let from =
            |square| self.farthest(&lines, SquareSet::single(square as Square), &mut { SquareSet::EMPTY });
        Some(Table::new(&(0..board.area()).map(from).collect::<Option<Vec<_>>>()?, self.layout.words))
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
