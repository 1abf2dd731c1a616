//! Checked expressions, paths and effects: names are resolved, and every conversion is explicit.

use std::sync::Arc;

use super::cards::{CardTest, Pile};
use super::id::{
    CardId, ClassId, CounterId, DefinitionId, KindId, LayerId, MarkId, MemoryId, PlayerId, RuleId, SiteId,
    Slot, TagId,
};
use super::model::{Event, Sorts};
use super::part::Part;
use crate::board::{SquareSet, Tiling, Vector};
use crate::problem::Span;
use crate::syntax::tree::{Arithmetic, Comparison, Keeping, Quantifier, Rounds, SetOperator};

pub const ORIGIN: Slot = Slot::FIRST;
/// Where a move or an event ends, or how far its path has come.
pub const DESTINATION: Slot = Slot::from_raw_unchecked(1);
pub const PIECE: Slot = Slot::from_raw_unchecked(2);
pub const MOVE: Slot = Slot::from_raw_unchecked(3);
/// The square that a step leaves, in `never step`.
pub const FROM: Slot = Slot::from_raw_unchecked(4);
pub const FIRST_FREE_SLOT: Slot = Slot::from_raw_unchecked(5);

/// Those of a definition's parameters, in order.
pub fn parameter_slots() -> impl Iterator<Item = Slot> {
    (0_usize..).map(|place| FIRST_FREE_SLOT + place)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Truth,
    Number,
    Player,
    Layer,
    Kind,
    Directions,
    Squares,
    /// One piece, as it was when the variable was bound.
    Piece,
    /// A description that pieces may fit, such as `enemy at e4`.
    Pieces,
    Move,
    /// To the evaluators it is a number.
    Card,
}

#[derive(Clone, Debug)]
pub enum Expr {
    Variable(Slot),
    Call(DefinitionId, Vec<Expr>),
    If(Box<[Expr; 3]>),
    After {
        chosen: Box<Expr>,
        body: Box<Expr>,
        rule: RuleId,
    },
    /// On the next board.
    Across(Box<Expr>),
    /// In the position at which the game began.
    Initially(Box<Expr>),
    /// Here, and in every position since this one first stood.
    Throughout(Box<Expr>),
    /// On the board that a memory holds, if it holds one.
    Recall(MemoryId, Box<Expr>),
    /// The same as what is inside; coverage counts it.
    Probe(SiteId, Box<Expr>),
    /// The same as the truth inside, which `why` tells in its author's words.
    Worded(Arc<Wording>, Box<Expr>),
    /// On truths, squares, pieces or directions.
    Combine(SetOperator, Box<Expr>, Box<Expr>),
    /// On a truth or on squares.
    Not(Box<Expr>),
    Quantified {
        quantifier: Quantifier,
        slot: Slot,
        domain: Domain,
        body: Box<Expr>,
    },
    Property(Box<Expr>, Property),

    Truth(bool),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// On truths, players, layers, kinds, directions or squares.
    Same(Box<Expr>, Box<Expr>),
    /// On squares.
    Some(Box<Expr>),
    /// There are some of the first, and all are among the second; on squares or on pieces.
    Within(Box<Expr>, Box<Expr>),
    /// One piece fits a description.
    Fits(Box<Expr>, Box<Expr>),
    Attacks(Box<Expr>, Box<Expr>),
    ToMove(Box<Expr>),
    Decided,
    CausedBy(RuleId),
    /// The piece that has just been taken off had this tag.
    Bore(TagId),
    Holds(Pile, Box<Expr>),
    Remembers(MemoryId),
    Suppose {
        effects: Vec<Effect>,
        test: Box<Expr>,
        rule: RuleId,
    },

    Number(i32),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// On squares or on pieces.
    Count(Box<Expr>),
    /// How many pieces of a description lie below the tops of towers.
    Buried(Box<Expr>),
    Counter(Counter),
    /// How many of a kind a player has in their pocket.
    Pocket(Box<Expr>, Box<Expr>),
    Clock,
    MoveNumber,
    Occurrences,
    Size(Pile),
    /// Among the cards in force, counting from the earliest as 1; otherwise 0.
    Recency(CardId),
    Cost(Box<Expr>),

    Player(PlayerId),
    Mover,
    /// The player so many seats further on.
    Seat(Box<Expr>, usize),
    Layer(LayerId),
    Kind(KindId),
    /// Turned to the player's view, if one is given.
    Directions(Vec<Vector>, Option<Box<Expr>>),

    Squares(SquareSet),
    SquaresOf(Box<Expr>),
    Mark(MarkId),
    /// A numbered row as a player counts them; without a number, the last.
    Rank(Option<Box<Expr>>, Box<Expr>),
    File(Box<Expr>),
    Shift(Box<Expr>, Box<Expr>),
    /// From some squares, in some directions, through some squares.
    Ray(Box<[Expr; 3]>),
    /// From some squares, by any number of steps in some directions, within some squares.
    Group(Box<[Expr; 3]>),

    Sorts(Sorts),
    /// From a layer, a kind or one piece.
    PiecesOf(Box<Expr>),
    Owned(Box<Expr>, Box<Expr>),
    At(Box<Expr>, Box<Expr>),
    Tagged(TagId),
    /// What `never move` covers, and what `never capture` does.
    Immovable,
    Uncapturable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Kind,
    Layer,
    Owner,
    Square,
    Origin,
    Destination,
    /// These three describe pieces where they stood before the move.
    Piece,
    Captured,
    Moved,
    /// The squares of those two, for use after the move, when the pieces are no longer there.
    CapturedFrom,
    MovedFrom,
    EndsTurn,
    IsClass(ClassId),
    Plays(CardTest),
}

/// An author's words for something when it is false, and when it is true or is no condition.
pub type Wording = [Option<Vec<Wordlet>>; 2];

#[derive(Debug)]
pub enum Wordlet {
    Text(String),
    /// To be filled with the names of these, which are of this type.
    Blank(Domain, Type),
}

#[derive(Clone, Debug)]
pub struct Counter {
    pub id: CounterId,
    pub player: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub enum Domain {
    List(Vec<Expr>),
    Lines(Box<Expr>),
    Squares(Box<Expr>),
    Pieces(Box<Expr>),
    Cards(Pile),
    Moves {
        player: Box<Expr>,
        class: Option<ClassId>,
        legal: bool,
    },
    /// The moves played so far, each in the position in which it was played.
    Plies,
}

#[derive(Clone, Debug)]
pub enum Path {
    Either(Vec<Path>),
    Sequence(Vec<Path>),
    /// A slide passes `through` squares; a step has none.
    Step {
        heading: Heading,
        through: Option<Expr>,
    },
    On(Expr),
    If(Expr),
    Capture,
    /// What has just been captured goes to the bottom of the piece's tower.
    Imprison,
    Land,
    Become(KindId),
    Probe(SiteId),
    Repeat {
        body: Box<Path>,
        rounds: Rounds,
        span: Span,
    },
}

#[derive(Clone, Debug)]
pub enum Heading {
    Among(Expr),
    Onward(Veer, Span),
}

/// By how many notches, clockwise, a step may turn from the one before it.
#[derive(Clone, Debug)]
pub struct Veer(pub Vec<i32>);

impl Veer {
    pub fn from(&self, last: Option<Vector>, tiling: Tiling) -> Vec<Vector> {
        self.0.iter().filter_map(|&notches| Some(tiling.veered(last?, notches))).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Effect {
    If {
        condition: Expr,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    For {
        slot: Slot,
        domain: Domain,
        effects: Vec<Effect>,
    },
    Choose {
        /// `None` for chance.
        chooser: Option<Expr>,
        slot: Slot,
        among: Choices,
        effects: Vec<Effect>,
    },
    /// The event is a move or a placing.
    Move(Event, Expr, Expr),
    /// The event is a capture or a removal.
    Take(Event, Expr),
    Place {
        kind: Expr,
        owner: Expr,
        squares: Expr,
    },
    Swap(Expr, Expr),
    Become {
        pieces: Expr,
        kind: Expr,
        owner: Option<Expr>,
    },
    Tag {
        tag: TagId,
        pieces: Expr,
        on: bool,
    },
    Mark {
        mark: MarkId,
        squares: Expr,
        on: bool,
    },
    Set(Counter, Expr),
    SetPocket {
        kind: Expr,
        owner: Expr,
        count: Expr,
    },
    Across(Vec<Effect>),
    /// Does nothing; coverage counts it if the effect that follows it [touches](Self::touches) something.
    Probe(SiteId),
    ResetClock,
    ContinueTurn,
    NextPlayer(Expr),
    /// Otherwise there is no such action.
    Only(Expr),
    Send {
        card: Expr,
        from: Pile,
        to: Pile,
    },
    Deal {
        count: Expr,
        from: Pile,
        to: Pile,
    },
    Shuffle(Pile),
    Enact(CardId, Expr),
    Repeal(Expr),
    CountDown,
    Memory(Keeping, MemoryId),
}

#[derive(Clone, Debug)]
pub enum Choices {
    Kinds(Vec<KindId>),
    Squares(Expr),
    Pieces(Expr),
    Cards(Pile),
    /// With `are_named`, they are indices into the answers of the rules.
    Numbers {
        least: i32,
        most: i32,
        are_named: bool,
    },
}

impl Path {
    pub fn captures(&self) -> bool {
        match self {
            Path::Either(paths) | Path::Sequence(paths) => paths.iter().any(Path::captures),
            Path::Repeat { body, .. } => body.captures(),
            other => matches!(other, Path::Capture),
        }
    }

    /// Whether it asks for the direction in which it was entered, given whether what follows it does.
    pub fn reads_heading(&self, later: bool) -> bool {
        match self {
            Path::Either(paths) => paths.iter().any(|path| path.reads_heading(later)),
            Path::Sequence(paths) => paths.iter().rev().fold(later, |later, path| path.reads_heading(later)),
            Path::Step { heading, .. } => matches!(heading, Heading::Onward(..)),
            Path::Repeat { body, rounds, .. } => later && rounds.may_be_none || body.reads_heading(later),
            _ => later,
        }
    }

    pub fn changes_piece(&self) -> bool {
        Part::Path(self).contains(|part| matches!(part, Part::Path(Path::Become(_))))
    }
}

impl Expr {
    pub fn combine(self, operator: SetOperator, other: Expr) -> Expr {
        match (self, other) {
            (Expr::Sorts(left), Expr::Sorts(right)) => Expr::Sorts(operator.apply(left, right)),
            (Expr::Squares(left), Expr::Squares(right)) => Expr::Squares(operator.apply(left, right)),
            (left, right) => Expr::Combine(operator, Box::new(left), Box::new(right)),
        }
    }

    /// Joins them in order, as a tree that is no deeper than it must be.
    pub fn joined(operator: SetOperator, mut parts: Vec<Expr>) -> Option<Expr> {
        if parts.len() < 2 {
            return parts.pop();
        }
        let later = parts.split_off(parts.len() / 2);
        Some(Self::joined(operator, parts)?.combine(operator, Self::joined(operator, later)?))
    }

    pub fn size(&self) -> usize {
        Part::Expr(self).size()
    }

    pub fn negated(self) -> Expr {
        Expr::Not(Box::new(self))
    }

    /// The truths that all have to hold for this one to, in the order in which they are asked.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match self {
            Expr::Worded(_, inner) => inner.conjuncts(),
            Expr::Probe(_, inner) if matches!(**inner, Expr::Combine(SetOperator::And, ..)) => {
                inner.conjuncts()
            }
            Expr::Combine(SetOperator::And, left, right) => [left.conjuncts(), right.conjuncts()].concat(),
            other => vec![other],
        }
    }

    /// The sets that all hold a square which this one does.
    pub fn factors(&self) -> Vec<&Expr> {
        match self {
            Expr::Combine(SetOperator::And, left, right) => [left.factors(), right.factors()].concat(),
            other => vec![other],
        }
    }

    /// Whether this test, where it fails, switches a whole way of moving off: by an option, for one side,
    /// or as its rule is not in force.
    pub fn is_switch(&self) -> bool {
        self.conjuncts().into_iter().any(|test| match test {
            Expr::Not(inner) => matches!(**inner, Expr::Same(..) | Expr::Truth(true)),
            other => matches!(other, Expr::Truth(false) | Expr::Holds(Pile { zone: None, .. }, _)),
        })
    }

    /// Whether it is false whatever the position, as an option can make it.
    pub fn is_off(&self) -> bool {
        match self {
            Expr::Probe(_, inner) | Expr::Worded(_, inner) => inner.is_off(),
            Expr::Not(inner) => matches!(**inner, Expr::Truth(true)),
            other => matches!(other, Expr::Truth(false)),
        }
    }

    /// Whether its value may differ in a position that has stood before.
    pub fn looks_back(&self) -> bool {
        Part::Expr(self).contains(|part| matches!(part, Part::Expr(Expr::Occurrences | Expr::Throughout(_))))
    }

    pub fn speaks_of_move(&self) -> bool {
        Part::Expr(self).contains(|part| matches!(part, Part::Expr(Expr::Variable(MOVE))))
    }

    /// This truth, where it has to hold together with an optional one that is tested first.
    pub fn provided(self, guard: Option<Expr>) -> Expr {
        match guard {
            Some(guard) => guard.combine(SetOperator::And, self),
            None => self,
        }
    }
}
