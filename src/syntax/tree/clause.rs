//! What stands inside a rule, as written.

use super::operator::{Operator, Quantifier};
use super::{Effects, Located, Number, Reference, Word};
use crate::problem::Span;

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
        is_aside: bool,
        condition: Option<Expression>,
        effects: Effects,
    },
    Play {
        windows: Vec<Word>,
        condition: Option<Expression>,
        effects: Effects,
    },
    NeverMove(Expression),
    NeverCapture(Expression),
    NeverStep(Expression),
    Allow(Liberty, Expression),
    Suspend(Vec<Reference>, Option<Expression>),
    Acts(Expression, Expression),
    Sees {
        viewer: Expression,
        zone: Expression,
        condition: Option<Expression>,
    },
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
    /// A claim that looks back over so many turns.
    LongClaim {
        turns: Number,
        same: Vec<Expression>,
        condition: Option<Expression>,
    },
    DeclareDraw(Expression),
    Require {
        condition: Expression,
        otherwise: Option<Word>,
    },
}

/// What `allow` takes back: a `forbid move`, a `never move` or a `never capture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liberty {
    Move,
    Moving,
    Capturing,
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
    MoveEnds,
    ActionEnds,
    ClockIsReset,
    TurnEnds,
    GameBegins,
    Lapses,
}

impl Occasion {
    pub fn has_piece(self) -> bool {
        matches!(
            self,
            Self::Moves
                | Self::Arrives
                | Self::Changes
                | Self::Captured
                | Self::Removed
                | Self::Placed
                | Self::Swapped
        )
    }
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
    /// The loser only leaves, and the others play on.
    pub drops_out: bool,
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
        turning: Option<Turning>,
        through: Option<Expression>,
        span: Span,
    },
    On(Expression),
    If(Expression),
    Capture,
    /// What has just been captured goes under the piece.
    Imprison(Span),
    Land,
    Become(Reference),
    Repeat {
        body: Box<Path>,
        rounds: Rounds,
        span: Span,
    },
    Use(Reference, Vec<Expression>),
}

#[derive(Debug)]
pub struct Turning {
    pub degrees: Number,
    pub left: bool,
    pub right: bool,
}

/// How often a part of a path is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounds {
    /// The piece may not stop while it can go on.
    pub is_exhaustive: bool,
    /// The piece need not be able to take it even once.
    pub may_be_none: bool,
}

#[derive(Debug)]
pub enum Effect {
    If {
        condition: Expression,
        then: Effects,
        otherwise: Effects,
    },
    For {
        variable: Word,
        domain: Expression,
        effects: Effects,
    },
    Choose {
        chooser: Expression,
        variable: Word,
        among: Among,
        effects: Effects,
    },
    Only(Expression),
    Across(Effects),
    Move(Expression, Expression),
    Capture(Expression),
    Remove(Expression),
    Place {
        kind: Expression,
        owner: Option<Expression>,
        squares: Expression,
    },
    Swap(Expression, Expression),
    Become {
        pieces: Expression,
        kind: Expression,
        owner: Option<Expression>,
    },
    Put(Reference, Expression),
    Clear(Reference, Option<Expression>),
    Set {
        counter: Expression,
        value: Expression,
        adds: bool,
    },
    ResetClock,
    ContinueTurn,
    NextPlayer(Expression),
    DropOut(Expression),
    PutBetween(Reference, Expression, Expression),
    /// One card, or so many from the top.
    Send {
        what: Expression,
        deals: bool,
        from: Expression,
        to: Expression,
    },
    Shuffle(Expression),
    Enact(Expression, Option<Expression>),
    Repeal(Expression),
    CountDown,
    Memory(Keeping, Reference),
}

#[derive(Debug)]
pub enum Among {
    Kinds(Expression),
    Squares(Expression),
    Pieces(Expression),
    Cards(Expression),
    Numbers(Expression, Expression),
    Answers(Vec<Answer>),
}

/// One of the named things that a player may choose.
#[derive(Debug)]
pub struct Answer {
    pub name: Word,
    pub written: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Remember,
    Restore,
    Forget,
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
    Quantified {
        quantifier: Quantifier,
        variable: Word,
        domain: Box<Expression>,
        body: Box<Expression>,
    },
    If(Box<[Expression; 3]>),
    After(Box<Expression>, Box<Expression>),
    Across(Box<Expression>),
    Initially(Box<Expression>),
    Throughout(Box<Expression>),
    Recall(Word, Box<Expression>),
    Suppose(Effects, Box<Expression>),
    /// With the author's words for it: when it is false, and when it is true.
    Worded(Box<Expression>, [Option<Phrase>; 2]),
}

/// Text in which braces hold what is to be named.
#[derive(Debug)]
pub struct Phrase {
    pub span: Span,
    pub parts: Vec<PhrasePart>,
}

#[derive(Debug)]
pub enum PhrasePart {
    Text(String),
    Blank(Expression),
    /// A brace that holds something else, or has no partner.
    Faulty(Span),
}
