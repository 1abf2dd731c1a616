//! How many parts code has, so that each copy of it can be counted before it is made.

use crate::engine::compiled::code::{
    Among, CardOp, Change, Cond, Each, Nested, Num, Op, Operand, Probe, Search, Set, Threat,
};
use crate::engine::compiled::plan::Stage;

pub trait Size {
    fn size(&self) -> usize;
}

impl<T: Size> Size for [T] {
    fn size(&self) -> usize {
        self.iter().map(Size::size).sum()
    }
}

impl<T: Size> Size for Vec<T> {
    fn size(&self) -> usize {
        1 + self[..].size()
    }
}

impl<K, T: Size> Size for (K, T) {
    fn size(&self) -> usize {
        self.1.size()
    }
}

impl Size for Set {
    fn size(&self) -> usize {
        1 + match self {
            Self::And(parts) | Self::Or(parts) => parts.size(),
            Self::Not(inner) => inner.size(),
            Self::Shift(inner, shifts) => inner.size() + shifts.len(),
            Self::Ray(parts, shifts) | Self::Group(parts, shifts) => parts.size() + shifts.len(),
            Self::Approaches(targets, ways) => targets.size() + ways.len(),
            Self::Row(number, rows) => number.size() + rows.len(),
            Self::Nested(nested) => nested.size(),
            _ => 0,
        }
    }
}

impl Size for Cond {
    fn size(&self) -> usize {
        1 + match self {
            Self::Any(set) => set.size(),
            Self::Holds(_, number) | Self::Add(_, number) => number.size(),
            Self::Not(inner) => inner.size(),
            Self::Probe(probe) => probe.size(),
            Self::And(parts) | Self::Or(parts) => parts.size(),
            Self::Compare(_, numbers) => numbers.size(),
            Self::Equal(sets) | Self::Within(sets) => sets.size(),
            Self::Filled(_, rows) => rows.size(),
            Self::Attacked(targets, threats) => targets.size() + threats.size(),
            Self::Exists(search) => search.size(),
            Self::IsAmong(_, families) => families.len() / 64,
            Self::Suppose { effects, test, .. } => effects.size() + test.size(),
            Self::Nested(nested) => nested.size(),
            _ => 0,
        }
    }
}

impl Size for Num {
    fn size(&self) -> usize {
        1 + match self {
            Self::Lookup(table, index) => table.len() / 16 + index.size(),
            Self::Count(set) | Self::Buried(.., set) => set.size(),
            Self::Truth(cond) => cond.size(),
            Self::Sum(parts) => parts.size(),
            Self::Arithmetic(_, numbers) => numbers.size(),
            Self::Tally(search) | Self::Total(search, _) => search.size(),
            Self::Nested(nested) => nested.size(),
            _ => 0,
        }
    }
}

impl<T: Size> Size for Nested<T> {
    fn size(&self) -> usize {
        match self {
            Self::If(condition, then, otherwise) => condition.size() + then.size() + otherwise.size(),
            Self::Let(bindings, body) => bindings.size() + body.size(),
            Self::Across(body) | Self::Recall(_, body) | Self::After { body, .. } => body.size(),
            Self::Call { arguments, moves, .. } => arguments.size() + moves.len(),
        }
    }
}

impl Size for Operand {
    fn size(&self) -> usize {
        match self {
            Self::Set(set) => set.size(),
            Self::Cond(cond) => cond.size(),
            Self::Num(num) => num.size(),
        }
    }
}

impl Size for Probe {
    fn size(&self) -> usize {
        self.test.size() + self.operands[..].size()
    }
}

impl Size for Search {
    fn size(&self) -> usize {
        match self {
            Self::Board(each) => each.size(),
            Self::Cards { body, .. } | Self::Moves { body, .. } => body.size(),
        }
    }
}

impl<T: Size> Size for Each<T> {
    fn size(&self) -> usize {
        self.sets.size() + self.bodies.len() + self.bodies.iter().flatten().map(Size::size).sum::<usize>()
    }
}

impl Size for Threat {
    fn size(&self) -> usize {
        2 * self.attackers.size()
            + self.attack_guard.as_ref().map_or(0, |it| it.guard.size() + it.witnesses.len())
    }
}

impl Size for Op {
    fn size(&self) -> usize {
        1 + match self {
            Self::If(condition, then, otherwise) => condition.size() + then.size() + otherwise.size(),
            Self::Let(bindings) => bindings.size(),
            Self::Each(each) | Self::Choose { among: Among::Board(each), .. } => each.size(),
            Self::Choose { among: Among::Listed(bodies), .. } => bodies.size(),
            Self::Choose { among: Among::Cards(.., body) | Among::Numbers(.., body), .. }
            | Self::EachCard { body, .. }
            | Self::Across(body, _) => body.size(),
            Self::Only(condition) => condition.size(),
            Self::Probe(probe) => probe.size(),
            Self::Change(Change::Move(_, squares), places, _) => squares.size() + places.size(),
            Self::Change(Change::Swap(others), places, _) => others.size() + places.size(),
            Self::Change(_, places, _) => places.size(),
            Self::Put(_, set) | Self::Clear(_, set) => set.size(),
            Self::Store(_, number)
            | Self::SetPocket(_, number, _)
            | Self::Card(CardOp::Send(number, ..) | CardOp::Deal(number, ..) | CardOp::Repeal(number)) => {
                number.size()
            }
            _ => 0,
        }
    }
}

impl Size for Stage {
    fn size(&self) -> usize {
        1 + match self {
            Self::Slide(_, set) | Self::On(set) => set.size(),
            Self::If(condition) => condition.size(),
            Self::Repeat { lines, .. } => lines.size(),
            _ => 0,
        }
    }
}
