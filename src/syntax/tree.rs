//! A rules file as written, with the place of every part.

use crate::problem::Span;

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
    pub parents: Vec<Parent>,
    pub items: Vec<Item>,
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
    Option { values: OptionValues, standing: Option<Standing> },
    Piece { letter: Word, figures: Option<Word>, unlettered: bool, layer: Option<Reference> },
    Layer,
    Tag { layer: Option<Reference>, letters: Vec<(Word, Word)>, suffix: Option<Word> },
    Mark { fleeting: bool },
    Counter { per_player: bool, initial: i32 },
    Path { parameters: Vec<Parameter>, path: Path },
    Definition { parameters: Vec<Parameter>, result: Option<Word>, value: Expression },
}

impl Body {
    pub fn category(&self) -> Category {
        match self {
            Self::Rule(_) => Category::Rule,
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

#[derive(Debug)]
pub struct Rule {
    pub standing: Option<Standing>,
    pub after: Vec<Word>,
    pub guard: Option<Expression>,
    /// Its definitions, paths, settings and readings.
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
    Board {
        width: Number,
        height: Number,
        holes: Vec<Word>,
        wraps_files: bool,
        wraps_ranks: bool,
    },
    Players(Vec<Player>),
    Boards(Vec<Word>),
    /// Each seat is a player, with a board in front if there are several.
    Teams(Vec<Vec<Located<Vec<Word>>>>),
    Pockets(Vec<Reference>),
    Merge(Word),
    First(Word),
    Start {
        layer: Reference,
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

#[derive(Debug)]
pub enum Clause {
    For {
        variable: Word,
        values: Expression,
        clauses: Vec<Located<Clause>>,
    },
    Movement {
        pieces: Expression,
        class: Option<Word>,
        path: Path,
        effects: Effects,
    },
    Drop {
        pieces: Expression,
        class: Option<Word>,
        squares: Expression,
        effects: Effects,
    },
    Action {
        name: Word,
        condition: Option<Expression>,
        effects: Effects,
    },
    NeverMove(Expression),
    NeverCapture(Expression),
    Trigger {
        occasion: Occasion,
        pieces: Option<Expression>,
        condition: Option<Expression>,
        effects: Effects,
    },
    Forbid(Expression),
    Must {
        duty: Duty,
        condition: Option<Expression>,
    },
    Ending(Ending),
    Claim(Expression),
    Require {
        condition: Expression,
        otherwise: Option<Word>,
    },
}

/// What a trigger waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Moves,
    Arrives,
    Changes,
    Captured,
    Removed,
    Placed,
    Swapped,
    ActionEnds,
    TurnEnds,
}

#[derive(Debug)]
pub enum Duty {
    Class(Word),
    SoThat(Expression),
    Maximize(Expression),
}

#[derive(Debug)]
pub struct Ending {
    pub verdict: Verdict<Expression>,
    pub condition: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<P> {
    Wins(P),
    Loses(P),
    Draw,
}

impl<P> Verdict<P> {
    pub fn try_map<Q, E>(&self, convert: impl FnOnce(&P) -> Result<Q, E>) -> Result<Verdict<Q>, E> {
        Ok(match self {
            Self::Wins(player) => Verdict::Wins(convert(player)?),
            Self::Loses(player) => Verdict::Loses(convert(player)?),
            Self::Draw => Verdict::Draw,
        })
    }
}

#[derive(Debug)]
pub enum Path {
    Either(Vec<Path>),
    Sequence(Vec<Path>),
    /// One alternative, as it is written between bars.
    Way(Span, Vec<Path>),
    /// No directions means `onward`.
    Step {
        slides: bool,
        directions: Option<Expression>,
        through: Option<Expression>,
        span: Span,
    },
    On(Expression),
    If(Expression),
    Capture,
    Land,
    Repeat {
        body: Box<Path>,
        exhaustive: bool,
        span: Span,
    },
    Use(Reference, Vec<Expression>),
}

#[derive(Debug)]
pub enum Effect {
    If { condition: Expression, then: Effects, otherwise: Effects },
    For { variable: Word, domain: Expression, effects: Effects },
    Choose { chooser: Expression, of_kinds: bool, variable: Word, among: Expression, effects: Effects },
    Across(Effects),
    Move(Expression, Expression),
    Capture(Expression),
    Remove(Expression),
    Place { kind: Expression, owner: Option<Expression>, squares: Expression },
    Swap(Expression, Expression),
    Become { pieces: Expression, kind: Expression, owner: Option<Expression> },
    Put(Reference, Expression),
    Clear(Reference, Option<Expression>),
    Set { counter: Expression, value: Expression, adds: bool },
    ResetClock,
    ContinueTurn,
    NextPlayer(Expression),
}

#[derive(Debug)]
pub struct Expression {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form {
    Number(i32),
    Square(String),
    Name(Word, Vec<Expression>),
    Member(Box<Expression>, Word, Vec<Expression>),
    List(Vec<Expression>),
    Not(Box<Expression>),
    Some(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    Quantified { quantifier: Quantifier, variable: Word, domain: Box<Expression>, body: Box<Expression> },
    If(Box<[Expression; 3]>),
    After(Box<Expression>, Box<Expression>),
    Across(Box<Expression>),
    Initially(Box<Expression>),
    Suppose(Effects, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Set(SetOperator),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Is,
    Attacks,
    Of,
    At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    And,
    Or,
    Except,
}

impl SetOperator {
    /// Works on truths and on anything held as bits.
    pub fn apply<T>(self, left: T, right: T) -> T
    where
        T: std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T> + std::ops::Not<Output = T>,
    {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Except => left & !right,
        }
    }

    pub fn apply_to_lists<T: Ord + Copy>(self, left: &[T], right: &[T]) -> Vec<T> {
        let kept = |item: &T| self.apply(left.contains(item), right.contains(item));
        let mut items: Vec<_> = left.iter().chain(right).copied().filter(kept).collect();
        items.sort();
        items.dedup();
        items
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
}

impl Arithmetic {
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    More,
}

impl Comparison {
    pub fn apply(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Less => left < right,
            Self::More => left > right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
    Count,
    Sum,
}
