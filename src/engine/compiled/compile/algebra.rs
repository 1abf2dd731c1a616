//! Builds conditions and sets, folding whatever is constant.

use crate::board::{Bits, SquareSet};
use crate::engine::compiled::code::{Cond, Num, Register, Set};
use crate::{engine::compiled::layout::Plane, rules::SetOperator};

pub fn not(cond: Cond) -> Cond {
    match cond {
        Cond::Constant(truth) => Cond::Constant(!truth),
        Cond::Not(inner) => *inner,
        other => Cond::Not(Box::new(other)),
    }
}

pub fn all(conds: impl IntoIterator<Item = Cond>) -> Cond {
    join(conds, true)
}

pub fn any(conds: impl IntoIterator<Item = Cond>) -> Cond {
    join(conds, false)
}

fn join(conds: impl IntoIterator<Item = Cond>, is_and: bool) -> Cond {
    let mut parts = Vec::new();
    for cond in conds {
        match cond {
            Cond::Constant(truth) if truth == is_and => {}
            Cond::Constant(_) => return cond,
            Cond::And(inner) if is_and => parts.extend(inner),
            Cond::Or(inner) if !is_and => parts.extend(inner),
            Cond::Bit(plane, bits) if !is_and => match parts.last_mut() {
                Some(Cond::Bit(known, all)) if *known == plane => *all |= bits,
                _ => parts.push(cond),
            },
            other => parts.push(other),
        }
    }
    match parts.len() {
        0 => Cond::Constant(is_and),
        1 => parts.remove(0),
        _ if is_and => Cond::And(parts),
        _ => filled(&parts).unwrap_or(Cond::Or(parts)),
    }
}

/// Alternatives that each begin by asking whether some fixed squares are all in one plane, as rows do.
fn filled(alternatives: &[Cond]) -> Option<Cond> {
    let split = |alternative: &Cond| {
        let parts =
            if let Cond::And(parts) = alternative { parts } else { std::slice::from_ref(alternative) };
        let Cond::Within(sets) = &parts[0] else { return None };
        let [Set::Constant(row), Set::Plane(plane)] = **sets else { return None };
        Some((plane, (row, all(parts[1..].iter().cloned()))))
    };
    let (planes, rows): (Vec<_>, _) = alternatives.iter().map(split).collect::<Option<_>>()?;
    planes.iter().all(|&plane| plane == planes[0]).then(|| Cond::Filled(planes[0], rows))
}

pub fn sum(nums: impl IntoIterator<Item = Num>) -> Num {
    let mut parts: Vec<_> = nums.into_iter().filter(|num| *num != Num::Constant(0)).collect();
    match parts.len() {
        0 => Num::Constant(0),
        1 => parts.remove(0),
        _ => Num::Sum(parts),
    }
}

pub fn nonempty(set: Set) -> Cond {
    match set {
        Set::Constant(squares) => Cond::Constant(squares.any()),
        Set::Square(_) => Cond::Constant(true),
        other => Cond::Any(other),
    }
}

pub fn count(set: Set) -> Num {
    match set {
        Set::Constant(squares) => Num::Constant(squares.count() as i32),
        other => Num::Count(other),
    }
}

/// Sets of the squares of one board. No set ever holds a hole, or a square beyond the board.
#[derive(Clone, Copy)]
pub struct Algebra(pub SquareSet);

impl Algebra {
    pub fn everywhere(self) -> Set {
        Set::Constant(self.0)
    }

    pub fn not(self, set: Set) -> Set {
        match set {
            Set::Constant(squares) => Set::Constant(self.0 & !squares),
            Set::Plane(plane) => Set::Outside(plane),
            Set::Outside(plane) => Set::Plane(plane),
            Set::Not(inner) => *inner,
            other => Set::Not(Box::new(other)),
        }
    }

    pub fn and(self, sets: impl IntoIterator<Item = Set>) -> Set {
        let flat = sets.into_iter().flat_map(|set| match set {
            Set::And(inner) => inner,
            Set::Both(one, other) => vec![Set::Plane(one), Set::Plane(other)],
            other => vec![other],
        });
        let (constant, mut parts) = Self::gather(flat, self.0, SetOperator::And);
        if !constant.any() {
            return Set::EMPTY;
        }
        // Cheap parts go first, since an empty result ends the evaluation.
        parts.extend((constant != self.0).then_some(Set::Constant(constant)));
        parts.sort_by_key(|part| match part {
            Set::Square(_) | Set::Register(_) | Set::Constant(_) => 0,
            Set::Plane(_) => 1,
            _ => 2,
        });
        if let Some(index) = parts.windows(2).position(|pair| matches!(pair, [Set::Plane(_), Set::Plane(_)]))
            && let [Set::Plane(one), Set::Plane(other)] = parts[index..index + 2]
        {
            parts.splice(index..index + 2, [Set::Both(one.min(other), one.max(other))]);
        }
        match parts.len() {
            0 => self.everywhere(),
            1 => parts.remove(0),
            _ => Set::And(parts),
        }
    }

    pub fn or(self, sets: impl IntoIterator<Item = Set>) -> Set {
        let flat = sets.into_iter().flat_map(|set| if let Set::Or(inner) = set { inner } else { vec![set] });
        let (constant, mut parts) = Self::gather(flat, SquareSet::EMPTY, SetOperator::Or);
        if constant == self.0 {
            return self.everywhere();
        }
        parts.extend(constant.any().then_some(Set::Constant(constant)));
        match parts.len() {
            0 => Set::EMPTY,
            1 => parts.remove(0),
            _ => Set::Or(parts),
        }
    }

    fn gather(
        sets: impl Iterator<Item = Set>,
        mut constant: SquareSet,
        operator: SetOperator,
    ) -> (SquareSet, Vec<Set>) {
        let mut parts = Vec::new();
        for set in sets {
            match set {
                Set::Constant(squares) => constant = operator.apply(constant, squares),
                // Twins are looked for only so far, since that takes time in the square of their number.
                other if parts.iter().take(32).any(|part| *part == other) => {}
                other => parts.push(other),
            }
        }
        (constant, parts)
    }

    pub fn combine(self, operator: SetOperator, left: Set, right: Set) -> Set {
        match operator {
            SetOperator::And => self.and([left, right]),
            SetOperator::Or => self.or([left, right]),
            SetOperator::Except => self.and([left, self.not(right)]),
        }
    }

    /// What a set comes to on a square of which it is known whether some planes have it.
    pub fn given(self, set: &Set, is_on: &dyn Fn(Plane) -> Option<bool>) -> Set {
        let plane = |plane| match is_on(plane) {
            Some(true) => self.everywhere(),
            Some(false) => Set::EMPTY,
            None => Set::Plane(plane),
        };
        match set {
            Set::Plane(own) => plane(*own),
            Set::Outside(own) => self.not(plane(*own)),
            Set::Both(one, other) => self.and([plane(*one), plane(*other)]),
            Set::And(parts) => self.and(parts.iter().map(|part| self.given(part, is_on))),
            Set::Or(parts) => self.or(parts.iter().map(|part| self.given(part, is_on))),
            Set::Not(inner) => self.not(self.given(inner, is_on)),
            other => other.clone(),
        }
    }

    /// The squares that `square` may hold for a condition to be true, if it asks nothing else.
    pub fn where_holds(self, condition: &Cond, square: Register) -> Option<Set> {
        let each = |parts: &[Cond]| {
            parts.iter().map(|part| self.where_holds(part, square)).collect::<Option<Vec<_>>>()
        };
        match condition {
            Cond::Not(inner) => self.where_holds(inner, square).map(|set| self.not(set)),
            Cond::And(parts) => each(parts).map(|sets| self.and(sets)),
            Cond::Or(parts) => each(parts).map(|sets| self.or(sets)),
            Cond::Any(Set::And(parts)) if parts.contains(&Set::Square(square)) => {
                let others = parts.iter().filter(|part| **part != Set::Square(square));
                Some(self.and(others.cloned())).filter(Set::is_shared)
            }
            _ => None,
        }
    }

    pub fn within(self, inner: Set, outer: Set) -> Cond {
        match (inner, outer) {
            (Set::Constant(inner), Set::Constant(outer)) => {
                Cond::Constant(inner.any() && inner & outer == inner)
            }
            (Set::EMPTY, _) | (_, Set::EMPTY) => Cond::Constant(false),
            (inner @ Set::Square(_), outer) => nonempty(self.and([inner, outer])),
            (inner, outer) => Cond::Within(Box::new([inner, outer])),
        }
    }
}
