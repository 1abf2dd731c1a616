//! Lines of fixed steps, which the pieces of a whole set can follow at once.

use super::Compiler;
use crate::board::{Bits, SquareSet};
use crate::engine::compiled::plan::{Ends, Hop, Hops, Line, SetwiseStep, Stage};
use crate::engine::compiled::{code::Set, square_filter::SquareFilter};
use crate::rules::{ORIGIN, Rounds};

const MOST_HOPS: usize = 16;

impl Compiler<'_> {
    /// The squares from which the steps of `line` stay on the board, and for each stage how far it has come.
    fn course(&self, line: &[Stage]) -> Option<(SquareSet, Vec<i16>)> {
        let board = &self.rules.board;
        let (mut starts, mut distance, mut distances) = (board.squares, 0, Vec::new());
        for stage in line {
            match stage {
                Stage::Step(shift) => {
                    starts = starts & shift.undo(board.squares).shifted(-distance);
                    let further = i32::from(distance) + shift.vector.0 + shift.vector.1 * board.width;
                    distance = i16::try_from(further)
                        .ok()
                        .filter(|_| (further.unsigned_abs() as usize) < board.area())?;
                }
                Stage::Slide(..) | Stage::Repeat { .. } => return None,
                _ => {}
            }
            distances.push(distance);
        }
        (!board.wraps() && !line.is_empty()).then_some((starts, distances))
    }

    /// `None` unless the line is only steps, and tests that are the same for every piece.
    pub(super) fn setwise(&self, line: &[Stage], captures: bool) -> Option<SetwiseStep> {
        let (starts, distances) = self.course(line)?;
        let distance = *distances.last()?;
        let open = line.iter().zip(distances).try_fold(
            SquareFilter::new(starts.shifted(distance)),
            |open, (stage, come)| match stage {
                Stage::Step(_) => Some(open),
                Stage::On(set) if set.is_shared() => Some(open.and(set, distance - come)),
                _ => None,
            },
        )?;
        Some(SetwiseStep { ends: Ends { open, captures }, distance })
    }

    /// At least those of `among` from which a line leads anywhere.
    pub(super) fn starts(&self, among: &Set, line: &[Stage]) -> SquareFilter {
        let Some((starts, distances)) = self.course(line) else { return self.filter(among) };
        line.iter().zip(distances).fold(SquareFilter::new(starts).and(among, 0), |starts, (stage, come)| {
            match stage {
                Stage::On(set) if set.is_shared() => starts.and(set, -come),
                _ => starts,
            }
        })
    }

    pub(super) fn trails(&self, body: &[Stage]) -> Option<Vec<SetwiseStep>> {
        let [Stage::Repeat { lines, rounds: Rounds { is_exhaustive: false, may_be_none: false } }] = body
        else {
            return None;
        };
        lines.iter().map(|line| self.setwise(line, false)).collect()
    }

    pub(super) fn hops(&self, lines: &[Line]) -> Option<Hops> {
        let [line] = lines else { return None };
        let [Stage::Repeat { lines, rounds: Rounds { is_exhaustive, may_be_none: false } }] = &line[..]
        else {
            return None;
        };
        let (mut ways, mut landing) = (Vec::<Hop>::new(), None);
        for line in lines {
            let [Stage::Step(_), Stage::Capture, Stage::Step(_), Stage::On(ends), Stage::Land] = &line[..]
            else {
                return None;
            };
            let (starts, distances) = self.course(line)?;
            let (to_prey, distance) = (distances[0], distances[2]);
            // Two hops of one length could give the same move twice.
            let is_new = distance != 0 && ways.iter().all(|known| known.distance != distance);
            if !is_new || *landing.get_or_insert(ends) != ends {
                return None;
            }
            ways.push(Hop { starts, to_prey, distance });
        }
        let parts = landing?.terms();
        let home = Set::Square(ORIGIN);
        let elsewhere = self.sets.or(parts.iter().filter(|part| **part != home).cloned());
        (elsewhere.is_shared() && ways.len() <= MOST_HOPS).then(|| Hops {
            ways,
            landing: self.filter(&elsewhere),
            may_return: parts.contains(&home),
            exhaustive: *is_exhaustive,
        })
    }
}
