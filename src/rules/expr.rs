//! Checked expressions, paths and effects: names are resolved, and every conversion is explicit.

use super::{model::*, *};
use crate::board::{SquareSet, Vector};

/// Where a variable is kept while one rule or definition runs.
pub type Slot = usize;

pub const ORIGIN: Slot = 0;
/// Also `here`, while a path is being walked.
pub const DESTINATION: Slot = 1;
pub const PIECE: Slot = 2;
pub const MOVE: Slot = 3;
pub const FIRST_FREE_SLOT: Slot = 4;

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
    /// The same as what is inside; coverage counts it.
    Probe(SiteId, Box<Expr>),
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
    Suppose {
        effects: Vec<Effect>,
        test: Box<Expr>,
        rule: RuleId,
    },

    Number(i32),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// On squares or on pieces.
    Count(Box<Expr>),
    Counter(Counter),
    /// How many of a kind a player has in their pocket.
    Pocket(Box<Expr>, Box<Expr>),
    Clock,
    MoveNumber,
    Occurrences,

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

    Sorts(Sorts),
    /// From a layer, a kind or one piece.
    PiecesOf(Box<Expr>),
    Owned(Box<Expr>, Box<Expr>),
    At(Box<Expr>, Box<Expr>),
    Tagged(TagId),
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
    Land,
    Probe(SiteId),
    Repeat {
        body: Box<Path>,
        exhaustive: bool,
        span: Span,
    },
}

#[derive(Clone, Debug)]
pub enum Heading {
    Among(Expr),
    Onward(Span),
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
        chooser: Expr,
        slot: Slot,
        among: Choices,
        effects: Vec<Effect>,
    },
    Move(Expr, Expr),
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
    Stock {
        kind: Expr,
        owner: Expr,
        count: Expr,
    },
    Across(Vec<Effect>),
    Probe(SiteId),
    ResetClock,
    ContinueTurn,
    NextPlayer(Expr),
}

#[derive(Clone, Debug)]
pub enum Choices {
    Kinds(Vec<KindId>),
    Squares(Expr),
}

/// Any node of a rule, for analyses that need only to find things.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Expr(&'a Expr),
    Path(&'a Path),
    Effect(&'a Effect),
}

impl<'a> Part<'a> {
    /// Calls `visit` on this part and, wherever it answers true, on what is inside.
    pub fn walk(self, mut visit: impl FnMut(Part<'a>) -> bool) {
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            if visit(part) {
                part.push_children(&mut waiting);
            }
        }
    }

    pub fn contains(self, wanted: impl Fn(Part) -> bool) -> bool {
        let mut found = false;
        self.walk(|part| {
            found |= wanted(part);
            !found
        });
        found
    }

    fn push_children(self, parts: &mut Vec<Part<'a>>) {
        let mut exprs: Vec<&'a Expr> = Vec::new();
        match self {
            Part::Expr(expr) => match expr {
                Expr::Call(_, arguments) => exprs.extend(arguments),
                Expr::If(three) | Expr::Ray(three) => exprs.extend(&**three),
                Expr::After { chosen: left, body: right, .. }
                | Expr::Combine(_, left, right)
                | Expr::Compare(_, left, right)
                | Expr::Arithmetic(_, left, right)
                | Expr::Same(left, right)
                | Expr::Within(left, right)
                | Expr::Fits(left, right)
                | Expr::Attacks(left, right)
                | Expr::Shift(left, right)
                | Expr::Owned(left, right)
                | Expr::Pocket(left, right)
                | Expr::At(left, right) => exprs.extend([&**left, right]),
                Expr::Not(inner)
                | Expr::Across(inner)
                | Expr::Initially(inner)
                | Expr::Probe(_, inner)
                | Expr::Property(inner, _)
                | Expr::Some(inner)
                | Expr::ToMove(inner)
                | Expr::Count(inner)
                | Expr::Seat(inner, _)
                | Expr::SquaresOf(inner)
                | Expr::File(inner)
                | Expr::PiecesOf(inner) => exprs.push(inner),
                Expr::Counter(Counter { player, .. }) | Expr::Directions(_, player) => {
                    exprs.extend(player.as_deref())
                }
                Expr::Rank(number, player) => exprs.extend(number.as_deref().into_iter().chain([&**player])),
                Expr::Quantified { domain, body, .. } => exprs.extend(domain.exprs().iter().chain([&**body])),
                Expr::Suppose { effects, test, .. } => {
                    parts.extend(effects.iter().map(Part::Effect));
                    exprs.push(test);
                }
                Expr::Variable(_)
                | Expr::Truth(_)
                | Expr::Decided
                | Expr::CausedBy(_)
                | Expr::Bore(_)
                | Expr::Number(_)
                | Expr::Clock
                | Expr::MoveNumber
                | Expr::Occurrences
                | Expr::Player(_)
                | Expr::Mover
                | Expr::Layer(_)
                | Expr::Kind(_)
                | Expr::Squares(_)
                | Expr::Mark(_)
                | Expr::Sorts(_)
                | Expr::Tagged(_) => {}
            },
            Part::Path(path) => match path {
                Path::Either(paths) | Path::Sequence(paths) => parts.extend(paths.iter().map(Part::Path)),
                Path::Step { heading: Heading::Among(directions), through } => {
                    exprs.extend(through.iter().chain([directions]))
                }
                Path::Step { through, .. } => exprs.extend(through),
                Path::On(test) | Path::If(test) => exprs.push(test),
                Path::Repeat { body, .. } => parts.push(Part::Path(body)),
                Path::Capture | Path::Land | Path::Probe(_) => {}
            },
            Part::Effect(effect) => match effect {
                Effect::If { condition, then, otherwise } => {
                    exprs.push(condition);
                    parts.extend(then.iter().chain(otherwise).map(Part::Effect));
                }
                Effect::For { domain, effects, .. } => {
                    exprs.extend(domain.exprs());
                    parts.extend(effects.iter().map(Part::Effect));
                }
                Effect::Choose { chooser, among, effects, .. } => {
                    exprs.push(chooser);
                    if let Choices::Squares(squares) = among {
                        exprs.push(squares);
                    }
                    parts.extend(effects.iter().map(Part::Effect));
                }
                Effect::Move(first, second) | Effect::Swap(first, second) => exprs.extend([first, second]),
                Effect::Place { kind, owner, squares } => exprs.extend([kind, owner, squares]),
                Effect::Become { pieces, kind, owner } => exprs.extend(owner.iter().chain([pieces, kind])),
                Effect::Take(_, only)
                | Effect::Tag { pieces: only, .. }
                | Effect::Mark { squares: only, .. }
                | Effect::NextPlayer(only) => exprs.push(only),
                Effect::Set(counter, value) => {
                    exprs.extend(counter.player.as_deref().into_iter().chain([value]))
                }
                Effect::Stock { kind, owner, count } => exprs.extend([kind, owner, count]),
                Effect::Across(effects) => parts.extend(effects.iter().map(Part::Effect)),
                Effect::ResetClock | Effect::ContinueTurn | Effect::Probe(_) => {}
            },
        }
        parts.extend(exprs.into_iter().map(Part::Expr));
    }
}

impl Domain {
    fn exprs(&self) -> &[Expr] {
        match self {
            Self::List(items) => items,
            Self::Plies => &[],
            Self::Lines(only)
            | Self::Squares(only)
            | Self::Pieces(only)
            | Self::Moves { player: only, .. } => std::slice::from_ref(only),
        }
    }
}

impl Path {
    pub fn captures(&self) -> bool {
        match self {
            Path::Either(paths) | Path::Sequence(paths) => paths.iter().any(Path::captures),
            Path::Repeat { body, .. } => body.captures(),
            other => matches!(other, Path::Capture),
        }
    }

    /// Whether it ever picks a direction, as opposed to going `onward`.
    pub fn turns(&self) -> bool {
        Part::Path(self)
            .contains(|part| matches!(part, Part::Path(Path::Step { heading: Heading::Among(_), .. })))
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

    /// This truth, where it has to hold together with an optional one that is tested first.
    pub fn provided(self, guard: Option<Expr>) -> Expr {
        match guard {
            Some(guard) => guard.combine(SetOperator::And, self),
            None => self,
        }
    }
}
