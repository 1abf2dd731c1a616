//! Marks on the edges between squares, which are written out as marks on squares.

use crate::board::{Tiling, Vector};
use crate::rules::expr::{Effect, Expr};
use crate::{rules::id::MarkId, rules::model::edges_from, syntax::tree::SetOperator};

/// For each of the four marks, the squares from which its step joins one of `one` to one of `other`.
fn crossings(
    tiling: Tiling,
    first: MarkId,
    one: &Expr,
    other: &Expr,
) -> impl Iterator<Item = (MarkId, Expr)> {
    let before = |near: &Expr, far: &Expr, way: Vector| {
        let back = Expr::Directions(vec![way.reversed()], None);
        near.clone().combine(SetOperator::And, Expr::Shift(Box::new(far.clone()), Box::new(back)))
    };
    let touches =
        move |(_, way): &(MarkId, Vector)| tiling == Tiling::Squares || tiling.orthogonal().contains(way);
    edges_from(first).filter(touches).map(move |(mark, way)| {
        (mark, before(one, other, way).combine(SetOperator::Or, before(other, one, way)))
    })
}

pub fn put(tiling: Tiling, first: MarkId, one: &Expr, other: &Expr) -> Vec<Effect> {
    crossings(tiling, first, one, other)
        .map(|(mark, squares)| Effect::Mark { mark, squares, on: true })
        .collect()
}

pub fn wiped(marks: std::ops::Range<MarkId>) -> Vec<Effect> {
    (marks.start.index()..marks.end.index())
        .map(MarkId::new)
        .map(|mark| Effect::Mark { mark, squares: Expr::Mark(mark), on: false })
        .collect()
}

pub fn lies_between(tiling: Tiling, first: MarkId, one: &Expr, other: &Expr) -> Expr {
    let marked = crossings(tiling, first, one, other)
        .map(|(mark, squares)| Expr::Mark(mark).combine(SetOperator::And, squares));
    Expr::Some(Box::new(
        marked.fold(Expr::Squares(Default::default()), |all, next| all.combine(SetOperator::Or, next)),
    ))
}
