//! How a variant's positions and moves are written.

use std::sync::LazyLock;

use super::expr::Expr;
use super::id::{BoardId, ClassId, CounterId, KindId, LayerId, MarkId, MemoryId, TagId, ZoneId};
use super::model::{Family, Ruled, Rules};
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
    pub other_form: Option<OtherForm>,
    /// What choices are written as that have no name or letter in a move. One may be empty.
    pub signs: Vec<String>,
    pub layer_styles: Vec<(LayerId, Style)>,
    pub class_styles: Vec<(ClassId, Style)>,
    /// Other ways to write the moves that pass a test.
    pub readings: Vec<Ruled<(Vec<String>, Expr)>>,
    pub numbering: Option<Numbering>,
}

/// A second list of fields, which is only read.
#[derive(Debug, Default)]
pub struct OtherForm {
    pub fields: Vec<Field>,
    /// Each player's letter.
    pub turn: Vec<char>,
    /// Which of the fields stands for the pockets instead.
    pub pockets: Option<usize>,
    /// Its move number counts the turns of all players.
    pub counts_plies: bool,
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
    /// A chosen square comes last, as in `e2e4,e4e5`.
    pub has_comma: bool,
    /// For a move of just one square, what stands before that in the example: nothing, or a letter and a sign.
    pub placing: Option<String>,
}

impl Default for Style {
    fn default() -> Self {
        let (separator, before_choice) = ("-".to_owned(), "=".to_owned());
        Self { separator, before_choice, upper_case: true, has_comma: false, placing: None }
    }
}

#[derive(Debug)]
pub struct Numbering {
    pub squares: SquareSet,
    pub prefixes: Vec<(KindId, String)>,
}

impl Rules {
    pub fn class_style(&self, family: &Family) -> Option<&Style> {
        self.notation
            .class_styles
            .iter()
            .find(|(class, _)| Some(*class) == family.class)
            .map(|(_, style)| style)
    }

    pub fn layer_style(&self, kind: KindId) -> Option<&Style> {
        let mut styles = self.notation.layer_styles.iter();
        styles.find(|(layer, _)| *layer == self.kinds[kind].layer).map(|(_, style)| style)
    }

    /// The style that gives a family's signs. An example of one square has none to show.
    pub fn style(&self, family: &Family) -> &Style {
        static DEFAULT: LazyLock<Style> = LazyLock::new(Style::default);
        let of_class = self.class_style(family).filter(|style| style.placing.is_none());
        of_class.or_else(|| self.layer_style(family.kind?)).unwrap_or(&DEFAULT)
    }

    /// Whether a comma can be part of a move.
    pub fn has_commas(&self) -> bool {
        let Notation { layer_styles, class_styles, .. } = &self.notation;
        layer_styles.iter().any(|it| it.1.has_comma) || class_styles.iter().any(|it| it.1.has_comma)
    }

    /// Whether text that looks like a piece's move may be an action or a drop.
    pub fn has_unnamed_actions(&self) -> bool {
        self.notation.class_styles.iter().any(|(class, style)| {
            style.placing.as_deref() == Some("")
                || self.families.iter().any(|family| family.class == Some(*class) && family.kind.is_none())
        })
    }

    /// The kind that has the same letter, but for its `+`.
    pub fn twin(&self, kind: KindId) -> Option<KindId> {
        let own = &self.kinds[kind];
        self.kinds.position(|it| (it.layer, it.letter, it.has_plus) == (own.layer, own.letter, !own.has_plus))
    }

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
