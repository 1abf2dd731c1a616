//! A rules file as written, with the place of every part.

mod clause;
mod operator;

use crate::{board::Shape, problem::Span};
pub use clause::{
    Among, Answer, Clause, Duty, Effect, Ending, Expression, Form, Keeping, Liberty, Occasion, Path, Phrase,
    PhrasePart, Rounds, Turning, Verdict,
};
pub use operator::{Arithmetic, Comparison, Operator, Quantifier, SetOperator};

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub value: i32,
    pub span: Span,
}

#[derive(Debug)]
pub struct Located<T> {
    pub span: Span,
    pub it: T,
}

pub type Effects = Vec<Located<Effect>>;

/// A name, perhaps with the variant that it comes from in front.
#[derive(Clone, Debug)]
pub struct Reference {
    pub variant: Option<String>,
    pub name: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct File {
    pub about: String,
    pub name: Word,
    pub title: Option<Word>,
    /// What game records may call it.
    pub aliases: Vec<Word>,
    pub items: Vec<Item>,
    pub intentions: Vec<Intention>,
}

#[derive(Debug)]
pub struct Intention {
    pub flaw: Word,
    pub subjects: Vec<Word>,
}

#[derive(Debug)]
pub enum Parent {
    Bundled(Word),
    Path(Word),
}

#[derive(Debug)]
pub enum Item {
    Declaration(Box<Declaration>),
    Removal(Category, Vec<Reference>),
    Setting(Setting),
    Reading(Reading),
}

#[derive(Debug)]
pub struct Declaration {
    pub sentence: String,
    pub replaces: bool,
    pub label: Reference,
    pub body: Body,
    pub span: Span,
    /// Its words and signs, less those that are only for people.
    pub tokens: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    Rule,
    Invariant,
    Situation,
    Option,
    Piece,
    Layer,
    Tag,
    Mark,
    Counter,
    Path,
    Definition,
    Card,
    Window,
    Zone,
    Memory,
}

impl Category {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug)]
pub enum Body {
    Rule(Rule),
    Invariant(Claim),
    Situation(Claim),
    Option {
        values: OptionValues,
        standing: Option<Standing>,
    },
    Piece {
        letter: Word,
        figures: Option<Word>,
        is_neutral: bool,
        unlettered: bool,
        layer: Option<Reference>,
        elsewhere: Vec<Word>,
    },
    Layer,
    Tag {
        layer: Option<Reference>,
        letters: Vec<(Word, Word)>,
        by_file: bool,
        suffix: Option<Word>,
    },
    Mark {
        fleeting: bool,
        on_edges: bool,
    },
    Counter {
        per_player: bool,
        initial: i32,
        words: Vec<Word>,
    },
    Zone {
        per_player: bool,
        visibility: Visibility,
    },
    Memory,
    Window(Window),
    Path {
        parameters: Vec<Parameter>,
        path: Path,
    },
    Definition {
        parameters: Vec<Parameter>,
        result: Option<Word>,
        value: Expression,
    },
}

impl Body {
    pub fn category(&self) -> Category {
        match self {
            Self::Rule(Rule { face: Some(_), .. }) => Category::Card,
            Self::Rule(_) => Category::Rule,
            Self::Zone { .. } => Category::Zone,
            Self::Memory => Category::Memory,
            Self::Window(_) => Category::Window,
            Self::Invariant(_) => Category::Invariant,
            Self::Situation(_) => Category::Situation,
            Self::Option { .. } => Category::Option,
            Self::Piece { .. } => Category::Piece,
            Self::Layer => Category::Layer,
            Self::Tag { .. } => Category::Tag,
            Self::Mark { .. } => Category::Mark,
            Self::Counter { .. } => Category::Counter,
            Self::Path { .. } => Category::Path,
            Self::Definition { .. } => Category::Definition,
        }
    }
}

/// On whose authority a rule, an option or a ruling stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// The game's own published description says it.
    Stated,
    /// It follows from that description, or from the parent game.
    Inferred,
    /// The description is silent, and the author of the file chose.
    House,
}

impl std::fmt::Display for Standing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug)]
pub enum OptionValues {
    Words(Vec<Word>),
    Range { default: Number, least: i32, most: i32 },
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Word,
    pub type_name: Option<Word>,
}

#[derive(Debug)]
pub struct Claim {
    pub subject: Subject,
    /// The `each` of `for each`.
    pub each: Option<Span>,
    pub is_reachable_only: bool,
    pub is_rare: bool,
    pub guard: Option<Expression>,
    pub given: Option<Expression>,
    pub expected: Vec<Expression>,
}

/// What an invariant or a situation speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Position,
    Move,
    Game,
    /// A position, and its mirror image with the colours swapped.
    Mirror {
        files: bool,
        ranks: bool,
    },
}

/// Who may look at the cards in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Open,
    Private,
    Hidden,
}

/// An occasion on which cards are played.
#[derive(Debug)]
pub struct Window {
    pub title: Option<Word>,
    pub players: Vec<Expression>,
    pub condition: Expression,
    /// Before the card's own, and after them.
    pub effects: [Effects; 2],
}

/// A rule, or a card, which is a rule with a face.
#[derive(Debug)]
pub struct Rule {
    pub standing: Option<Standing>,
    pub amends: Option<Word>,
    /// A card's title and cost.
    pub face: Option<(Word, Number)>,
    pub edition: Option<Number>,
    /// Set if it applies only once it is enacted: for so many turns, or until it is repealed.
    pub lasts: Option<Option<Number>>,
    pub priority: Option<i32>,
    pub after: Vec<Word>,
    pub guard: Option<Expression>,
    /// Its definitions, paths, tags, marks, settings and readings.
    pub items: Vec<Item>,
    pub clauses: Vec<Located<Clause>>,
}

#[derive(Debug)]
pub struct Setting {
    pub value: SettingValue,
    /// The words and signs without their layout, for telling whether two settings agree.
    pub tokens: Vec<String>,
    pub span: Span,
}

#[derive(Debug)]
pub enum SettingValue {
    /// A hexagon or a star has the length of its side for both numbers.
    Board {
        shape: Shape,
        width: Number,
        height: Number,
        holes: Vec<Word>,
        wraps_files: bool,
        wraps_ranks: bool,
    },
    Players(Vec<Player>),
    Boards {
        names: Vec<Word>,
        share_turn: bool,
    },
    Coordinates {
        files: Option<Word>,
        ranks: Option<Word>,
        is_only_read: bool,
    },
    Towers(Reference, Number),
    Shuffled {
        squares: Expression,
        is_alike: bool,
        condition: Option<Expression>,
    },
    /// A second form in which positions are read. Each field has a name, some text, or both.
    OtherPosition(Vec<(Option<Reference>, Option<Word>)>),
    /// Each seat is a player, with a board in front if there are several.
    Teams(Vec<Vec<Located<Vec<Word>>>>),
    Pockets(Vec<Reference>),
    Merge(Word),
    First(Word),
    Start {
        layer: Reference,
        board: Option<Word>,
        pieces: Word,
        fields: Vec<(Reference, Word)>,
    },
    /// `Err` is text that stands for a field which the variant does not use.
    Position(Vec<Result<Reference, Word>>),
    Check(Reference),
    Write {
        subject: Reference,
        example: Word,
    },
    Numbering {
        squares: Expression,
        prefixes: Vec<(Reference, Word)>,
    },
    DrawClock(Number),
    NoMove(Vec<Located<Ending>>),
    Dealing(Reference),
    /// One player's, or everybody's.
    Deck(Option<Word>, Vec<Reference>),
    Budget(i32),
    Prices(std::ops::RangeInclusive<i32>),
}

#[derive(Debug)]
pub struct Player {
    pub name: Word,
    pub letter: Word,
    pub facing: Word,
}

#[derive(Debug)]
pub struct Reading {
    pub texts: Vec<Word>,
    pub meaning: Expression,
}
