//! Tells, from a move's two squares, whether a condition about it could be true, or could be false.
//!
//! It speaks of *ordinary* moves: those that change nothing that is watched, but by their own step and capture.

use super::reading::{Read, Reading, Watch};
use super::{Compiler, suspects::Suspects, ward::Wards};
use crate::engine::compiled::code::{Cond, Nested, Num, Operand, Register, Set};
use crate::engine::compiled::plan::FamilyPlan;
use crate::rules::{Comparison, MOVE, RuleId, Sort};

/// For one question, since calls are followed and may recur.
const MOST_STEPS: usize = 500;

pub struct Sieve<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub functions: &'a [(RuleId, Operand)],
    pub family: &'a FamilyPlan,
    pub sort: Sort,
    pub context: Context<'a>,
    /// The register of the move that is asked about.
    pub subject: Register,
    /// Variables of loops, each with a set that holds it.
    pub bounds: Vec<(Register, Set)>,
    steps: usize,
}

pub enum Context<'a> {
    /// A ban or a duty.
    Test(&'a mut Wards, Supposing),
    /// An effect, before which only these planes are sure to be as the move's step left them.
    Effect(&'a Watch),
}

/// What is supposed of the wards, after the move.
#[derive(Clone, Copy, PartialEq)]
pub enum Supposing {
    Nothing,
    /// None is attacked. Further wards are taken on as they are met.
    Safety,
    AttackOn(usize),
}

/// The position in which some code is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Before,
    After,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(
        compiler: &'a Compiler<'a>,
        functions: &'a [(RuleId, Operand)],
        family: &'a FamilyPlan,
        context: Context<'a>,
    ) -> Self {
        let sort = family.sort.unwrap_or(Sort::FIRST);
        Self { compiler, functions, family, sort, context, subject: MOVE, bounds: Vec::new(), steps: 0 }
    }

    pub fn about(self, subject: Register) -> Self {
        Self { subject, ..self }
    }

    pub fn moves_for_which(&mut self, condition: &Cond, truth: bool) -> Suspects {
        self.steps = 0;
        let time = if matches!(self.context, Context::Test(..)) { Time::Before } else { Time::After };
        self.sift(condition, truth, time)
    }

    pub fn may_go_on(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MOST_STEPS && self.compiler.may_analyse(20)
    }

    pub fn sift(&mut self, condition: &Cond, truth: bool, time: Time) -> Suspects {
        let sets = self.compiler.sets;
        match self.may_go_on() {
            true => crate::stack::with_room(|| self.sift_once(condition, truth, time)),
            false => None,
        }
        .unwrap_or_else(|| sets.every_move())
    }

    fn sift_once(&mut self, condition: &Cond, truth: bool, time: Time) -> Option<Suspects> {
        let (compiler, sets) = (self.compiler, self.compiler.sets);
        let settled = |value| Some(sets.provided(Cond::Constant(value), truth));
        match condition {
            Cond::Constant(value) => return settled(*value),
            Cond::IsClass(chosen, class) if *chosen == self.subject => {
                return settled(self.family.class == Some(*class));
            }
            Cond::IsAmong(chosen, families) if *chosen == self.subject => {
                return settled(families[self.family.id]);
            }
            Cond::Not(inner) => return Some(self.sift(inner, !truth, time)),
            Cond::And(parts) | Cond::Or(parts) => {
                let needs_all = truth == matches!(condition, Cond::And(_));
                return Some(self.joined(parts, needs_all, |this, part| this.sift(part, truth, time)));
            }
            Cond::Exists(search) if truth => {
                let found = self.through_loop(search, time);
                if found.as_ref().is_some_and(Suspects::is_none) || self.closed(condition, time).is_none() {
                    return found;
                }
            }
            _ if self.weakened(condition, truth).is_some() => {
                return self.weakened(condition, truth).map(|weaker| self.sift(&weaker, true, time));
            }
            Cond::Attacked(royals, threats) if time == Time::After => {
                if let Context::Test(wards, supposing) = &mut self.context {
                    let is_taken_on = *supposing == Supposing::Safety && truth;
                    if let Some(ward) = wards.find(compiler, royals, threats, is_taken_on) {
                        let is_ruled_out = is_taken_on || !truth && *supposing == Supposing::AttackOn(ward);
                        return is_ruled_out.then(Suspects::default);
                    }
                }
            }
            _ => {}
        }
        if let Some(reading) = self.closed(condition, time) {
            let now = sets.provided(condition.clone(), truth);
            return Some(match time {
                Time::Before => now,
                Time::After => {
                    sets.either(now.relying_on(&reading.watch), self.turning(condition, truth, &reading))
                }
            });
        }
        let mut meets = |set: Set, truth| self.meets(&set, sets.everywhere(), truth, time);
        let beyond = |one: &Set, other: &Set| sets.and([one.clone(), sets.not(other.clone())]);
        Some(match condition {
            Cond::Any(set) => meets(set.clone(), truth),
            Cond::Within(both) if truth => meets(sets.and((**both).clone()), true),
            Cond::Within(both) => {
                sets.either(meets(both[0].clone(), false), meets(beyond(&both[0], &both[1]), true))
            }
            Cond::Equal(both) if truth => {
                sets.both(meets(beyond(&both[0], &both[1]), false), meets(beyond(&both[1], &both[0]), false))
            }
            Cond::Compare(comparison, numbers) => {
                let (counted, is_some) = emptiness(*comparison, numbers, truth)?;
                meets(compiler.counted(counted)?, is_some)
            }
            Cond::Nested(nested) => match &**nested {
                Nested::After { chosen, body, .. } if *chosen == self.subject => {
                    self.sift(body, truth, Time::After)
                }
                Nested::Let(_, body) => self.sift(body, truth, time),
                Nested::If(test, then, otherwise) => {
                    self.joined(&[(true, then), (false, otherwise)], false, |this, &(holds, branch)| {
                        sets.both(this.sift(test, holds, time), this.sift(branch, truth, time))
                    })
                }
                Nested::Call { function, arguments, moves } if arguments.is_empty() && moves.is_empty() => {
                    let Operand::Cond(body) = &self.functions[*function].1 else { return None };
                    // It has registers of its own.
                    let bounds = std::mem::take(&mut self.bounds);
                    let suspects = self.sift(body, truth, time);
                    self.bounds = bounds;
                    suspects
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The moves that are suspects for all of the parts, or for any.
    pub fn joined<T>(
        &mut self,
        parts: &[T],
        needs_all: bool,
        mut suspects: impl FnMut(&mut Self, &T) -> Suspects,
    ) -> Suspects {
        let sets = self.compiler.sets;
        let mut so_far = sets.provided(Cond::Constant(needs_all), true);
        for part in parts {
            so_far = match needs_all {
                true if !so_far.is_none() => sets.both(so_far, suspects(self, part)),
                false if !sets.is_every_move(&so_far) => sets.either(so_far, suspects(self, part)),
                _ => break,
            };
        }
        so_far
    }

    /// What code reads, if it can be run by itself before the move, and followed through the move if need be.
    pub fn closed(&self, code: &impl Read, time: Time) -> Option<Reading> {
        let reading = self.compiler.reading(code);
        let is_steady = match self.context {
            Context::Effect(steady) => reading.watch.planes.is_subset(&steady.planes),
            Context::Test(..) => true,
        };
        let reads_pocket = self.family.pocket.is_some_and(|(plane, _)| reading.watch.planes.contains(&plane));
        let is_followed = time == Time::Before || is_steady && !reading.is_restless && !reads_pocket;
        (is_followed && !reading.is_open && !reading.is_opaque).then_some(reading)
    }
}

/// For a comparison with a constant: the other number, and whether it has to be above 0 or to be 0 for the
/// comparison to come out as `truth`, given that it is never below.
fn emptiness(comparison: Comparison, numbers: &[Num; 2], truth: bool) -> Option<(&Num, bool)> {
    let (number, bound, is_first) = match numbers {
        [number, Num::Constant(bound)] => (number, *bound, true),
        [Num::Constant(bound), number] => (number, *bound, false),
        _ => return None,
    };
    let fits = |count| {
        truth == if is_first { comparison.apply(count, bound) } else { comparison.apply(bound, count) }
    };
    let fits_some = [1, bound.max(1), bound.max(1).saturating_add(1)].into_iter().any(fits);
    (!(fits(0) && fits_some)).then_some((number, !fits(0)))
}

impl Compiler<'_> {
    /// A set that is empty just when the number is 0, if that is a count of squares or pieces.
    pub(super) fn counted(&self, number: &Num) -> Option<Set> {
        match number {
            Num::Count(set) => Some(set.clone()),
            Num::Sum(parts) => {
                Some(self.sets.or(parts.iter().map(|part| self.counted(part)).collect::<Option<Vec<_>>>()?))
            }
            _ => None,
        }
    }
}
