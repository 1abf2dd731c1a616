//! What decided a question, as data about pieces and squares. `explain` puts it into words and pictures.

use std::cmp::Ordering;

use super::action::{Action, Pick};
use crate::board::{Square, SquareSet, Vector};
use crate::rules::{
    CardId, CardTest, ClassId, CounterId, DefinitionId, KindId, LayerId, MarkId, MemoryId, PlayerId, RuleId,
    Rules, SetOperator, Sort, Sorts, TagId, ZoneId,
};

pub type Placed = (Sort, Square);

/// Something that is so. Where a test failed, it is what is so instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    All(Vec<Fact>),
    /// The first would count, but for the second.
    Despite(Box<[Fact; 2]>),
    /// An author's words for the fact.
    Worded(Phrase, Box<Fact>),
    Elsewhere(Setting, Box<Fact>),
    /// The like is so in this many other cases, which are all that there are.
    Likewise(Box<Fact>, usize),

    Check {
        player: PlayerId,
        holds: bool,
        because: Box<Fact>,
    },
    /// By a `never` clause.
    Barred {
        rule: RuleId,
        piece: Placed,
        from: Bar,
        because: Box<Fact>,
    },
    Attack {
        attacker: Placed,
        target: Square,
        victim: Option<Sort>,
    },
    Unattacked {
        attackers: Sorts,
        targets: SquareSet,
        victims: Vec<Placed>,
    },

    Stands(Placed),
    InTheWay(Placed),
    /// It would have to be captured by its own side.
    OwnPiece(Placed),
    NoPrey(LayerId, Square),
    Vacant(Sorts, SquareSet),
    Lies {
        squares: SquareSet,
        region: Term,
        holds: bool,
    },
    Fits {
        piece: Placed,
        description: Term,
        holds: bool,
    },
    /// There is no such piece or square.
    Lacking(Term),
    /// The row of squares that the facts after it are about.
    Line(SquareSet),

    Move(Action, Aspect),
    /// Some of the moves that a player has; none if they have none.
    Moves {
        player: PlayerId,
        class: Option<ClassId>,
        are_legal: bool,
        examples: Vec<Action>,
    },
    /// A duty leaves only these.
    Owed {
        player: PlayerId,
        demand: Demand,
        moves: Vec<Action>,
        because: Box<Fact>,
    },
    /// What was chosen, if it can be read at all, is none of these.
    NotOffered(Option<Pick>, Vec<Pick>),
    /// There is nothing of this description to choose.
    NoChoice(Term),

    Turn(PlayerId),
    Over(bool),
    Remembered(MemoryId, bool),
    Holds {
        pile: Cards,
        card: CardId,
        holds: bool,
    },
    Amount(Quantity, i32, Option<Bound>),
    Differs(Thing, Thing),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    After(Action),
    Supposed,
    NextBoard,
    Earlier,
    /// In every position since this one first stood, and in one of them.
    Throughout,
    Meanwhile,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bar {
    Moving,
    BeingCaptured,
    Stepping(Square, Square),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aspect {
    Leaves(Square),
    Reaches(Square),
    /// `None` for a drop, or an action that moves no piece.
    MadeBy(Option<Placed>),
    Captures(Vec<Placed>),
    Shifts(Vec<Placed>),
    IsClass(ClassId, bool),
    Plays(CardTest, bool),
    EndsTurn(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    Class(ClassId),
    Capture,
    Other,
}

/// A zone or, without one, the cards in force; a player's, if one is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cards(pub Option<ZoneId>, pub Option<PlayerId>);

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// With the squares of what was counted.
    Count(Term, SquareSet),
    Buried(Term),
    Captures(Action),
    Moves(PlayerId, Option<ClassId>),
    Counter(CounterId, Option<PlayerId>),
    Pocket(Sort),
    Clock,
    MoveNumber,
    Occurrences,
    Size(Cards),
    Cost(CardId),
    Named(DefinitionId, Option<PlayerId>),
    Worded(Phrase),
    /// Of cases that a rule goes through.
    Tally,
    /// What the amounts before it come to.
    Total,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// How the measure compares with a number in the rule.
    Fixed(Ordering, i32),
    /// How it compares with another measure.
    Rival(Ordering, i32),
    /// What another move reaches.
    Best(i32),
}

/// A description of pieces or of squares, with every variable filled in.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Sorts(Sorts),
    Pieces(Vec<Placed>),
    Tag(TagId),
    Immovable,
    Uncapturable,
    At(Box<[Term; 2]>),

    Squares(SquareSet),
    /// A region that a definition names; a player's, if it takes one.
    Named(DefinitionId, Option<PlayerId>),
    Mark(MarkId),
    /// Without a number, the last.
    Rank(Option<i32>, PlayerId),
    Holding(Box<Term>),
    Not(Box<Term>),
    Beside(Box<Term>, Vec<Vector>),
    InLine(Box<Term>, Vec<Vector>),
    Joined(Box<Term>),
    Earlier(Box<Term>),

    Combine(SetOperator, Box<[Term; 2]>),
    /// With the sorts that it can hold, if it is of pieces.
    Worded(Phrase, Option<Sorts>),
}

/// An author's wording, in parts. Each part is text, or the list of things that fills a blank.
pub type Phrase = Vec<Vec<Thing>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Text(String),
    Number(i32),
    Player(PlayerId),
    Layer(LayerId),
    Kind(KindId),
    Card(CardId),
    Squares(SquareSet),
    Piece(Placed),
    Move(Action),
}

impl Fact {
    pub const NONE: Self = Self::All(Vec::new());

    /// Those that it is directly made of.
    pub fn parts(&self) -> &[Fact] {
        match self {
            Self::All(facts) => facts,
            Self::Despite(both) => &both[..],
            Self::Worded(_, inner)
            | Self::Elsewhere(_, inner)
            | Self::Likewise(inner, _)
            | Self::Check { because: inner, .. }
            | Self::Barred { because: inner, .. }
            | Self::Owed { because: inner, .. } => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// The first answer that this fact or one inside it gives, without a look at other positions.
    pub fn find<'a, T>(&'a self, wanted: &impl Fn(&'a Fact) -> Option<T>) -> Option<T> {
        let inner = if matches!(self, Self::Elsewhere(..)) { &[] } else { self.parts() };
        wanted(self).or_else(|| inner.iter().find_map(|part| part.find(wanted)))
    }

    /// The pieces that it finds in the way.
    pub fn blockers(&self) -> Vec<Placed> {
        match self {
            Self::InTheWay(piece) => vec![*piece],
            Self::Elsewhere(..) => Vec::new(),
            _ => self.parts().iter().flat_map(Self::blockers).collect(),
        }
    }

    pub fn has_attack(&self) -> bool {
        self.find(&|fact| matches!(fact, Self::Attack { .. }).then_some(())).is_some()
    }

    pub fn is_about_captures(&self) -> bool {
        matches!(self, Self::Move(_, Aspect::Captures(_)) | Self::Amount(Quantity::Captures(_), ..))
    }

    /// The rule whose `never` is at the bottom of it.
    pub fn barring_rule(&self) -> Option<RuleId> {
        self.find(&|fact| if let Self::Barred { rule, .. } = fact { Some(*rule) } else { None })
    }
}

impl Term {
    /// The sorts that can fit it; `None` if it is of squares.
    pub fn sorts(&self, rules: &Rules) -> Option<Sorts> {
        Some(match self {
            Self::Sorts(sorts) => *sorts,
            Self::Pieces(pieces) => pieces.iter().fold(0, |sorts, piece| sorts | 1 << piece.0.index()),
            Self::Tag(tag) => rules.layer_sorts(rules.tags[*tag].layer),
            Self::Immovable | Self::Uncapturable => rules.sorts_where(|_| true),
            Self::At(parts) => parts[0].sorts(rules)?,
            Self::Combine(SetOperator::Except, parts) if !matches!(parts[1], Self::Sorts(_)) => {
                parts[0].sorts(rules)?
            }
            Self::Combine(operator, parts) => operator.apply(parts[0].sorts(rules)?, parts[1].sorts(rules)?),
            Self::Worded(_, sorts) => (*sorts)?,
            _ => return None,
        })
    }
}
