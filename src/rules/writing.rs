//! How a variant's positions and moves are written.

use super::expr::Expr;
use super::id::{BoardId, ClassId, CounterId, KindId, LayerId, MarkId, MemoryId, TagId, ZoneId};
use super::model::{Ruled, Rules};
use crate::board::{Coordinates, SquareSet};
use crate::problem::Span;

/// A part of a position's text, after the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Turn,
    Clock,
    MoveNumber,
    Tag(TagId),
    Mark(MarkId),
    Counter(CounterId),
    Zone(ZoneId),
    Memory(MemoryId),
    InForce,
    Seed,
    Rolls,
    /// Always `-`, for programs that expect a field there.
    Unused,
}

#[derive(Debug, Default)]
pub struct Notation {
    pub fields: Vec<Field>,
    /// How many of them, from the first, the `position` setting lists.
    pub listed: usize,
    /// These follow as `name=value`, wherever they hold anything.
    pub named: Vec<Field>,
    pub starts: Vec<Start>,
    /// Further names for the squares, in typed moves.
    pub other_labels: Option<Coordinates>,
    pub layer_styles: Vec<(LayerId, Style)>,
    pub class_styles: Vec<(ClassId, Style)>,
    /// Other ways to write the moves that pass a test.
    pub readings: Vec<Ruled<(Vec<String>, Expr)>>,
    pub numbering: Option<Numbering>,
}

/// Where the pieces of a layer begin: on one board, or on all that have no start of their own.
#[derive(Debug)]
pub struct Start {
    pub layer: LayerId,
    pub board: Option<BoardId>,
    pub pieces: Span,
    pub fields: Vec<(Field, Span)>,
}

/// How a move is written.
#[derive(Clone, Debug)]
pub struct Style {
    pub separator: String,
    pub before_choice: String,
    pub upper_case: bool,
}

#[derive(Debug)]
pub struct Numbering {
    pub squares: SquareSet,
    pub prefixes: Vec<(KindId, String)>,
}

impl Rules {
    pub fn has_field(&self, field: Field) -> bool {
        self.notation.fields.contains(&field)
    }

    pub fn field_name(&self, field: Field) -> &str {
        match field {
            Field::Turn => "turn",
            Field::Clock => "clock",
            Field::MoveNumber => "move_number",
            Field::Tag(tag) => &self.tags[tag].name,
            Field::Mark(mark) => &self.marks[mark].name,
            Field::Counter(counter) => &self.counters[counter].name,
            Field::Zone(zone) => &self.zones[zone].name,
            Field::Memory(memory) => &self.memories[memory],
            Field::InForce => "in_force",
            Field::Seed => "seed",
            Field::Rolls => "rolls",
            Field::Unused => "",
        }
    }
}
