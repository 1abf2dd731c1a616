//! Tells, from a move's two squares, whether a condition about it could be true, or could be false.
//!
//! It speaks of *ordinary* moves: those that change nothing that is watched, but by their own step and capture.

use super::algebra::nonempty;
use super::reading::{Read, Reading, Watch};
use super::{Compiler, suspects::Suspects, ward::Wards};
use crate::engine::compiled::code::{Cond, MovePart, Nested, Num, Operand, Search, Set};
use crate::engine::compiled::plan::FamilyPlan;
use crate::rules::{Comparison, DESTINATION, MOVE, ORIGIN, RuleId, Sort};

/// For one question, since calls are followed and may recur.
const MOST_STEPS: usize = 500;

pub struct Sieve<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub functions: &'a [(RuleId, Operand)],
    pub family: &'a FamilyPlan,
    pub sort: Sort,
    pub context: Context<'a>,
    pub steps: usize,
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

#[derive(Clone, Copy, PartialEq)]
enum End {
    Origin,
    Destination,
}

/// The parts of an intersection, by what they depend on.
#[derive(Default)]
struct Factors<'s> {
    /// The same whichever move is made.
    fixed: Vec<Set>,
    /// Read after the move, which may change them.
    changing: Vec<Set>,
    ends: Vec<End>,
    others: Vec<&'s Set>,
    watch: Watch,
}

impl<'a> Sieve<'a> {
    pub fn moves_for_which(&mut self, condition: &Cond, truth: bool) -> Suspects {
        self.steps = 0;
        let time = if matches!(self.context, Context::Test(..)) { Time::Before } else { Time::After };
        self.sift(condition, truth, time)
    }

    pub fn may_go_on(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MOST_STEPS && self.compiler.may_analyse(20)
    }

    fn sift(&mut self, condition: &Cond, truth: bool, time: Time) -> Suspects {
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
            Cond::IsClass(MOVE, class) => return settled(self.family.class == Some(*class)),
            Cond::IsAmong(MOVE, families) => return settled(families[self.family.id]),
            Cond::Not(inner) => return Some(self.sift(inner, !truth, time)),
            Cond::And(parts) | Cond::Or(parts) => {
                let needs_all = truth == matches!(condition, Cond::And(_));
                return Some(self.joined(parts, needs_all, |this, part| this.sift(part, truth, time)));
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
            Cond::Exists(search) if truth => {
                let Search::Board(each) = &**search else { return None };
                let bodies: Vec<_> = each.bodies.iter().flatten().collect();
                self.joined(&bodies, false, |this, body| this.sift(body, true, time))
            }
            Cond::Nested(nested) => match &**nested {
                Nested::After { chosen: MOVE, body, .. } => self.sift(body, truth, Time::After),
                Nested::Let(_, body) => self.sift(body, truth, time),
                Nested::If(test, then, otherwise) => {
                    self.joined(&[(true, then), (false, otherwise)], false, |this, &(holds, branch)| {
                        sets.both(this.sift(test, holds, time), this.sift(branch, truth, time))
                    })
                }
                Nested::Call { function, arguments, moves } if arguments.is_empty() && moves.is_empty() => {
                    let Operand::Cond(body) = &self.functions[*function].1 else { return None };
                    self.sift(body, truth, time)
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
    fn closed(&self, code: &impl Read, time: Time) -> Option<Reading> {
        let reading = self.compiler.reading(code);
        let is_steady = match self.context {
            Context::Effect(steady) => reading.watch.planes.is_subset(&steady.planes),
            Context::Test(..) => true,
        };
        let is_followed = time == Time::Before || is_steady && !reading.is_restless;
        (is_followed && !reading.is_open && !reading.is_opaque).then_some(reading)
    }

    /// The moves for which a set may have a square in `region`; or with `truth` false, may have none.
    fn meets(&mut self, set: &Set, region: Set, truth: bool, time: Time) -> Suspects {
        let sets = self.compiler.sets;
        let Factors { fixed, changing, ends, others, watch } = self.factors(set, time);
        let (region, changing) = (sets.and(fixed.into_iter().chain([region])), sets.and(changing));
        let (is_steady, now) = (changing == sets.everywhere(), sets.and([region.clone(), changing.clone()]));
        let signed = |set| if truth { set } else { sets.not(set) };
        let suspects = match (&ends[..], &others[..]) {
            _ if !self.may_go_on() => None,
            _ if region == Set::EMPTY => Some(sets.provided(Cond::Constant(false), truth)),
            ([end, ..], _) => {
                let is_followed = is_steady || *end == End::Destination && changing.is_pointwise();
                // Leaving a factor out only adds squares.
                let is_exact = is_followed && others.is_empty() && ends.iter().all(|other| other == end);
                match end {
                    _ if !truth && !is_exact => None,
                    End::Origin => {
                        Some(sets.between(signed(self.under_the_piece(&region)), sets.everywhere()))
                    }
                    End::Destination => {
                        let changing = if is_followed { changing } else { sets.everywhere() };
                        Some(self.arriving(&changing, |after| signed(sets.and([region.clone(), after]))))
                    }
                }
            }
            ([], []) => Some(
                sets.either(sets.provided(nonempty(now), truth), self.changing(&changing, region, truth)),
            ),
            ([], [other]) if is_steady => self.meets_through(other, region, truth, time),
            ([], _) if truth => {
                let each =
                    self.joined(&others, true, |this, other| this.meets(other, now.clone(), true, time));
                Some(sets.either(each, self.changing(&changing, region, true)))
            }
            _ => None,
        };
        suspects.map_or_else(|| sets.every_move(), |suspects| suspects.relying_on(&watch))
    }

    /// The same, for a set that is made out of one that depends on the move.
    fn meets_through(&mut self, set: &Set, region: Set, truth: bool, time: Time) -> Option<Suspects> {
        Some(match set {
            Set::Or(parts) => {
                self.joined(parts, !truth, |this, part| this.meets(part, region.clone(), truth, time))
            }
            Set::Shift(inner, shifts) => self.meets(
                inner,
                Set::Shift(Box::new(region), self.compiler.turned_round(shifts)),
                truth,
                time,
            ),
            Set::Ray(parts, shifts) => {
                let through = self.factors(&parts[1], time);
                let is_fixed =
                    through.changing.is_empty() && through.ends.is_empty() && through.others.is_empty();
                let passable = if is_fixed {
                    parts[1].clone()
                } else {
                    truth.then(|| self.compiler.sets.everywhere())?
                };
                let back = Set::Ray(Box::new([region, passable]), self.compiler.turned_round(shifts));
                self.meets(&parts[0], back, truth, time).relying_on(&through.watch)
            }
            Set::Nested(nested) => match &**nested {
                Nested::After { chosen: MOVE, body, .. } => self.meets(body, region, truth, Time::After),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn factors<'s>(&self, set: &'s Set, time: Time) -> Factors<'s> {
        let (layout, mut factors) = (&self.compiler.layout, Factors::default());
        let (layer, is_drop) = (layout.sorts[self.sort].layer, self.family.pocket.is_some());
        let (is_effect, captures) = (
            matches!(self.context, Context::Effect(_)),
            self.compiler.rules.families[self.family.id].captures(),
        );
        for part in if let Set::And(parts) = set { parts } else { std::slice::from_ref(set) } {
            match *part {
                Set::Square(ORIGIN) if is_effect && !is_drop => factors.ends.push(End::Origin),
                Set::Square(ORIGIN | DESTINATION) if is_effect => factors.ends.push(End::Destination),
                Set::OfMove(MOVE, MovePart::Destination) => factors.ends.push(End::Destination),
                Set::OfMove(MOVE, MovePart::Piece(own)) if own != layer => factors.fixed.push(Set::EMPTY),
                Set::OfMove(MOVE, MovePart::Origin | MovePart::Piece(_)) if is_drop => {
                    factors.fixed.push(Set::EMPTY)
                }
                Set::OfMove(MOVE, MovePart::Origin | MovePart::Piece(_)) => factors.ends.push(End::Origin),
                Set::OfMove(MOVE, MovePart::Captured(own)) => {
                    factors.watch.captures = true;
                    if own != layer || !captures {
                        factors.fixed.push(Set::EMPTY);
                    } else if self.family.captures_on_the_way {
                        factors.others.push(part);
                    } else {
                        factors.ends.push(End::Destination);
                        factors.fixed.push(Set::Plane(self.family.planes.occupied));
                    }
                }
                Set::OfMove(MOVE, MovePart::Moved(own)) => {
                    factors.watch.planes.insert(layout.layers[own].occupied);
                    if own != layer || is_drop {
                        factors.fixed.push(Set::EMPTY);
                    } else {
                        // A piece that comes home has not moved, so this is not exact.
                        factors.ends.push(End::Origin);
                        factors.others.push(part);
                    }
                }
                _ => match self.closed(part, time) {
                    None => factors.others.push(part),
                    Some(_) if time == Time::Before => factors.fixed.push(part.clone()),
                    Some(Reading { watch, .. }) => {
                        let changes = watch.has_any(layout.layers[layer].all());
                        if changes { &mut factors.changing } else { &mut factors.fixed }.push(part.clone());
                        factors.watch.add(&watch);
                    }
                },
            }
        }
        factors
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
