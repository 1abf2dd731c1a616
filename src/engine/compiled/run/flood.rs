//! Follows a line from many squares at once.

use super::machine::{At, Machine};
use crate::board::Bits;
use crate::engine::compiled::{code::Set, plan::Stage};
use crate::rules::{DESTINATION, ORIGIN, RuleId};

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Where a line that neither captures nor lands leads from some squares.
    #[inline(always)]
    pub fn flood(&mut self, line: &[Stage], mut squares: B, rule: RuleId, at: At<B, N>) -> B {
        for stage in line {
            self.fuel.charge(1);
            squares = match stage {
                Stage::Step(shift) => shift.apply(squares),
                Stage::On(set) => squares & self.set(set, at),
                _ => self.flood_rarely(stage, squares, rule, at),
            };
            if !squares.any() {
                break;
            }
        }
        squares
    }

    #[inline(never)]
    fn flood_rarely(&mut self, stage: &Stage, squares: B, rule: RuleId, at: At<B, N>) -> B {
        match stage {
            Stage::Slide(shift, through) => {
                self.fuel.charge(Self::SLIDING);
                shift.slide(squares, self.set(through, at))
            }
            Stage::If(condition) => squares.squares().map(B::single).fold(B::EMPTY, |passed, here| {
                self.write(DESTINATION, here);
                if self.cond(condition, at) { passed | here } else { passed }
            }),
            Stage::Repeat { lines, rounds } => {
                let round = |machine: &mut Self, from| match machine.spend_step(rule) {
                    true => {
                        lines.iter().fold(B::EMPTY, |all, line| all | machine.flood(line, from, rule, at))
                    }
                    false => B::EMPTY,
                };
                let (mut reached, mut front) = (if rounds.may_be_none { squares } else { B::EMPTY }, squares);
                while front.any() {
                    front = round(self, front) & !reached;
                    reached = reached | front;
                }
                if rounds.is_exhaustive {
                    let ends = reached.squares().map(B::single).filter(|&square| !round(self, square).any());
                    reached = ends.fold(B::EMPTY, |all, end| all | end);
                }
                reached
            }
            _ => unreachable!("lines that capture or land are walked"),
        }
    }

    /// At least the squares from which `line` can be followed to the end of its first round.
    pub fn could_start(&mut self, line: &[Stage], movers: B, prey: B, at: At<B, N>) -> B {
        let end = line.iter().position(|stage| matches!(stage, Stage::Repeat { .. } | Stage::Slide(..)));
        let mut squares = match end.map(|end| &line[end]) {
            Some(Stage::Repeat { lines, rounds }) if !rounds.may_be_none => {
                lines.iter().fold(B::EMPTY, |all, line| all | self.could_start(line, movers, prey, at))
            }
            _ => self.board,
        };
        for stage in line[..end.unwrap_or(line.len())].iter().rev() {
            squares = match stage {
                Stage::Step(shift) => shift.undo(squares),
                Stage::Capture | Stage::Uncover(..) => squares & prey,
                Stage::On(set) => squares & self.at_most(set, movers, at),
                _ => squares,
            };
        }
        squares
    }

    /// At least what a set can hold, whichever of `movers` is the origin.
    fn at_most(&mut self, set: &Set, movers: B, at: At<B, N>) -> B {
        match set {
            Set::Square(ORIGIN) => movers,
            Set::Constant(_) | Set::Plane(_) | Set::Outside(_) | Set::Both(..) => self.set(set, at),
            Set::Or(parts) => parts.iter().fold(B::EMPTY, |all, part| all | self.at_most(part, movers, at)),
            Set::And(parts) => {
                parts.iter().fold(self.board, |all, part| all & self.at_most(part, movers, at))
            }
            _ => self.board,
        }
    }
}
