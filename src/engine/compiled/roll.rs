//! Lists of families, whose moves are found together.

use index_vec::IndexVec;

use super::{layout::Plane, plan::SetwiseStep, square_filter::SquareFilter, table::Table};
use crate::board::SquareSet;
use crate::rules::{ClassId, FamilyId};

#[derive(Debug, Default)]
pub struct Rolls {
    pub all: Roll,
    /// Those that duties are about.
    pub but_asides: Roll,
    pub by_class: IndexVec<ClassId, Roll>,
    /// If the moves that keep the last duty are just the legal ones: the families that may keep it, and those
    /// that may not.
    pub by_last_duty: Option<[Roll; 2]>,
}

#[derive(Debug, Default)]
pub struct Roll {
    pub families: Vec<FamilyId>,
    pub census: Option<Census>,
}

/// Counts the moves of the plainest families of one layer in one go, while no ward is under threat.
#[derive(Debug)]
pub struct Census {
    pub covered: Vec<FamilyId>,
    pub others: Vec<FamilyId>,
    /// The planes of the layer's pieces, and of the mover's among them.
    pub occupied: Plane,
    pub own: Plane,
    /// Each of these begins with the plane of a kind.
    pub leapers: Vec<(Plane, Table)>,
    pub crosses: Vec<(Plane, Table)>,
    pub strides: Vec<(Plane, SetwiseStep)>,
    /// Pieces that are not counted, since they may have a special move.
    pub awkward: Vec<(Plane, SquareSet)>,
    /// Where the leaps and slides may end.
    pub ends: SquareFilter,
    /// Whether a royal piece only leaps, and may go just where it is not attacked.
    pub counts_royal: bool,
}

impl From<Vec<FamilyId>> for Roll {
    fn from(families: Vec<FamilyId>) -> Self {
        Self { families, census: None }
    }
}

impl Roll {
    pub fn whole(&self) -> (&[FamilyId], Option<&Census>) {
        (&self.families, self.census.as_ref())
    }

    /// Ever longer runs of it, for a search that may stop early.
    pub fn instalments(&self) -> impl Iterator<Item = (&[FamilyId], Option<&Census>)> {
        let (mut rest, mut length) = (&self.families[..], 1);
        std::iter::from_fn(move || {
            length *= 2;
            rest.split_off(..length.min(rest.len())).filter(|run| !run.is_empty()).map(|run| (run, None))
        })
    }
}
