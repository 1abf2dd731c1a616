//! What some compiled code looks at.

use std::collections::BTreeSet;

use super::Compiler;
use crate::engine::compiled::code::{
    Cond, Course, MovePart, Nested, Num, Operand, Register, Search, Set, Threat,
};
use crate::engine::compiled::{layout::Plane, plan::Stage};
use crate::rules::LayerId;

/// Deeper loops may cost more than the moves that they would save from being made.
const DEEPEST_LOOP: usize = 2;

/// What the effects of a move must leave alone, for some reasoning about the move to hold.
#[derive(Clone, Default, PartialEq)]
pub struct Watch {
    pub planes: BTreeSet<Plane>,
    /// Whether they must capture nothing.
    pub captures: bool,
}

impl Watch {
    pub fn add(&mut self, other: &Self) {
        self.planes.extend(&other.planes);
        self.captures |= other.captures;
    }

    pub fn has_any(&self, planes: std::ops::Range<Plane>) -> bool {
        self.planes.range(planes).next().is_some()
    }
}

#[derive(Default)]
pub struct Reading {
    pub watch: Watch,
    /// All that it reads of the board, as sets that are each pointwise.
    pub sets: Vec<Set>,
    /// It needs a move, or a variable that is set outside it.
    pub is_open: bool,
    /// It reads what changes without any effect's saying so, such as the clock.
    pub is_restless: bool,
    /// It is costly or may go wrong, and the other fields may leave things out.
    pub is_opaque: bool,
    /// The sets of its loops over pieces, whose bodies depend on the sort of each.
    sorted: Vec<(LayerId, Set)>,
    bound: Vec<Register>,
    loops: usize,
    size: usize,
}

pub trait Read {
    fn read(&self, reading: &mut Reading);
}

impl Compiler<'_> {
    pub(super) fn reading(&self, code: &(impl Read + ?Sized)) -> Reading {
        let mut reading = Reading::default();
        if self.may_analyse(1) {
            code.read(&mut reading);
        }
        for (layer, set) in std::mem::take(&mut reading.sorted) {
            for plane in self.layout.layers[layer].pieces() {
                self.sets.and([set.clone(), Set::Plane(plane)]).read(&mut reading);
            }
        }
        reading.is_opaque |= !self.may_analyse(reading.size);
        reading.is_restless |= self.layout.fleeting.iter().any(|plane| reading.watch.planes.contains(plane));
        reading
    }
}

impl Reading {
    fn register(&mut self, register: Register) {
        self.is_open |= !self.bound.contains(&register);
    }

    fn planes_of(&mut self, set: &Set) {
        self.size += 1;
        match *set {
            Set::Plane(plane) | Set::Outside(plane) => self.watch.planes.extend([plane]),
            Set::Both(one, other) => self.watch.planes.extend([one, other]),
            Set::And(ref parts) | Set::Or(ref parts) => parts.iter().for_each(|part| self.planes_of(part)),
            Set::Not(ref inner) => self.planes_of(inner),
            _ => {}
        }
    }
}

impl<T: Read> Read for [T] {
    fn read(&self, reading: &mut Reading) {
        self.iter().for_each(|part| part.read(reading));
    }
}

impl Read for Set {
    fn read(&self, reading: &mut Reading) {
        reading.size += 1;
        if self.is_pointwise() {
            reading.planes_of(self);
            return reading.sets.push(self.clone());
        }
        match self {
            Self::Square(register) | Self::Register(register) => reading.register(*register),
            Self::And(parts) => {
                let (pointwise, others): (Vec<_>, Vec<_>) =
                    parts.iter().partition(|part| part.is_pointwise());
                Self::And(pointwise.into_iter().cloned().collect()).read(reading);
                others.iter().for_each(|part| part.read(reading));
            }
            Self::Or(parts) => parts.read(reading),
            Self::Not(inner) | Self::Shift(inner, _) => inner.read(reading),
            Self::Ray(parts, _) | Self::Group(parts, _) => parts.read(reading),
            Self::Row(number, _) => number.read(reading),
            Self::OfMove(_, part) => {
                reading.is_open = true;
                reading.watch.captures |= matches!(part, MovePart::Captured(_));
                reading.is_opaque |= matches!(part, MovePart::Moved(_));
            }
            Self::Nested(nested) => nested.read(reading),
            _ => reading.is_opaque = true,
        }
    }
}

impl Read for Cond {
    fn read(&self, reading: &mut Reading) {
        reading.size += 1;
        match self {
            Self::Constant(_) => {}
            Self::Register(register) => reading.register(*register),
            Self::Any(set) => set.read(reading),
            Self::Is(plane, _) => reading.watch.planes.extend([*plane]),
            Self::Bit(..) | Self::ToMove(_) => reading.is_restless = true,
            Self::Not(inner) => inner.read(reading),
            Self::And(parts) | Self::Or(parts) => parts.read(reading),
            Self::Compare(_, numbers) => numbers.read(reading),
            Self::Equal(sets) | Self::Within(sets) => sets.read(reading),
            Self::Filled(plane, rows) => {
                Set::Plane(*plane).read(reading);
                rows.iter().for_each(|(_, rest)| rest.read(reading));
            }
            Self::Attacked(targets, threats) => {
                targets.read(reading);
                threats.read(reading);
            }
            Self::Exists(search) => search.read(reading),
            Self::IsClass(..) | Self::IsAmong(..) => reading.is_open = true,
            Self::Add(_, term) => term.read(reading),
            Self::Nested(nested) => nested.read(reading),
            _ => reading.is_opaque = true,
        }
    }
}

impl Read for Num {
    fn read(&self, reading: &mut Reading) {
        reading.size += 1;
        match self {
            Self::Constant(_) | Self::Occurrences => {}
            Self::Register(register) => reading.register(*register),
            Self::Counter(plane) | Self::Byte((plane, _)) => reading.watch.planes.extend([*plane]),
            Self::Size(_) | Self::Clock | Self::MoveNumber => reading.is_restless = true,
            Self::Lookup(_, index) => index.read(reading),
            Self::Count(set) => set.read(reading),
            Self::Truth(cond) => cond.read(reading),
            Self::Sum(parts) => parts.read(reading),
            Self::Arithmetic(_, numbers) => numbers.read(reading),
            Self::Tally(search) | Self::Total(search, _) => search.read(reading),
            Self::Nested(nested) => nested.read(reading),
            Self::Buried(..) => reading.is_opaque = true,
        }
    }
}

impl<T: Read> Read for Nested<T> {
    fn read(&self, reading: &mut Reading) {
        match self {
            Self::If(condition, then, otherwise) => {
                condition.read(reading);
                then.read(reading);
                otherwise.read(reading);
            }
            Self::Let(bindings, body) => {
                for (register, operand) in bindings {
                    match operand {
                        Operand::Set(set) => set.read(reading),
                        Operand::Cond(cond) => cond.read(reading),
                        Operand::Num(num) => num.read(reading),
                    }
                    reading.bound.push(*register);
                }
                body.read(reading);
                reading.bound.truncate(reading.bound.len() - bindings.len());
            }
            Self::After { body, .. } => {
                reading.is_open = true;
                body.read(reading);
            }
            _ => reading.is_opaque = true,
        }
    }
}

impl Read for Search {
    fn read(&self, reading: &mut Reading) {
        let Self::Board(each) = self else { return reading.is_opaque = true };
        for (layer, set) in &each.sets {
            set.read(reading);
            reading.sorted.extend(layer.filter(|_| set.is_pointwise()).map(|layer| (layer, set.clone())));
            reading.is_restless |= layer.is_some() && !set.is_pointwise();
        }
        reading.bound.push(each.register);
        reading.loops += 1;
        reading.is_opaque |= reading.loops > DEEPEST_LOOP;
        each.bodies.iter().flatten().for_each(|body| body.read(reading));
        reading.loops -= 1;
        reading.bound.pop();
    }
}

impl Read for Threat {
    fn read(&self, reading: &mut Reading) {
        self.attackers.read(reading);
        reading.is_opaque |= self.attack_guard.is_some();
        match &self.way.course {
            Course::Leap => {}
            Course::Slide(_, occupied) => Set::Plane(*occupied).read(reading),
            Course::Retraced(retraced) => retraced.lines.iter().for_each(|line| line.read(reading)),
            Course::Walk(..) => reading.is_opaque = true,
        }
    }
}

impl Read for Stage {
    fn read(&self, reading: &mut Reading) {
        match self {
            Self::Step(_) => {}
            Self::Slide(_, set) | Self::On(set) => set.read(reading),
            Self::Repeat { lines, .. } => lines.iter().for_each(|line| line.read(reading)),
            _ => reading.is_opaque = true,
        }
    }
}
