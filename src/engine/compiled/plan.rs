//! Everything that the compiled evaluator runs.

use index_vec::IndexVec;

use super::code::{Cond, Op, Operand, Rays, Set};
use super::judging::{Ban, Between, Duty, Judging, RoyalSafety};
use super::layout::{Cell, Layout, SortPlanes};
use super::roll::Rolls;
use super::{square_filter::SquareFilter, table::Table};
use crate::board::{Bits, Shift, SquareSet, Vector};
use crate::engine::Question;
use crate::rules::{
    ClassId, Event, FamilyId, KindId, LayerId, Occasion, PlayerId, Rounds, RuleId, Sort, Sorts,
};

#[derive(Debug)]
pub struct Plan {
    pub layout: Layout,
    pub players: IndexVec<PlayerId, PlayerPlan>,
    /// Recursive definitions, once for each mover and set of fixed arguments. Others are inlined.
    pub functions: Vec<(RuleId, Operand)>,
    /// What [`Set::Memo`] stands for.
    pub memos: Vec<Set>,
    /// For some searches among candidates: by family, the moves that may pass the test.
    pub searches: Vec<Option<IndexVec<FamilyId, Vec<Between>>>>,
    /// The most registers that any routine uses.
    pub frame: usize,
    pub causes: usize,
    /// By family: whether effects may cancel an action, as a choice with nothing to choose from does.
    pub cancellable: IndexVec<FamilyId, bool>,
    pub is_probing: bool,
    /// For each rule, whether it is in the variant's own file.
    pub own_rules: IndexVec<RuleId, bool>,
}

/// The rules as they are when one player is the mover.
#[derive(Debug)]
pub struct PlayerPlan {
    pub families: IndexVec<FamilyId, FamilyPlan>,
    /// All the triggers on one event, cause and sort; see [`Plan::reaction`].
    pub reactions: Vec<Vec<Op>>,
    /// The triggers that follow an action's events, in order; only those occasions that have any.
    pub closing: Vec<(Occasion, Vec<Op>)>,
    /// Whether those triggers may ask a player for a choice.
    pub closing_chooses: bool,
    /// By card, then by holder.
    pub lapses: Vec<Vec<Op>>,
    pub bans: Vec<Ban>,
    /// Their numbers, if all are due in every position.
    pub lasting_bans: Option<Vec<usize>>,
    pub duties: Vec<Duty>,
    pub has_asides: bool,
    pub safety: Option<RoyalSafety>,
    pub rolls: Rolls,
    pub endings: Vec<Cond>,
    pub requirements: Vec<Cond>,
    pub other_questions: Vec<(Question, Cond)>,
    pub claims: Vec<ClaimPlan>,
    pub readings: Vec<Cond>,
}

impl Plan {
    #[inline(always)]
    pub fn reaction(&self, event: Event, cause: usize, sort: Sort) -> usize {
        reaction_index(event, cause, sort, self.causes, self.layout.sorts.len())
    }
}

#[inline(always)]
pub fn reaction_index(event: Event, cause: usize, sort: Sort, causes: usize, sorts: usize) -> usize {
    (event as usize * causes + cause) * sorts + sort.index()
}

#[derive(Clone, Debug)]
pub struct FamilyPlan {
    pub id: FamilyId,
    pub rule: RuleId,
    pub class: Option<ClassId>,
    /// `None` for an action that moves no piece.
    pub sort: Option<Sort>,
    /// Set if the piece comes from the pocket; `movers` are then the free squares.
    pub pocket: Option<Cell>,
    /// Those of its sort.
    pub planes: SortPlanes,
    pub merges_routes: bool,
    pub is_aside: bool,
    /// Whether its paths change the piece, or capture among towers.
    pub has_incidents: bool,
    /// Whether ways that meet have to be told apart by their last steps.
    pub tests_heading: bool,
    /// For an action that moves no piece, this is empty only if it is surely not on offer.
    pub movers: SquareFilter,
    /// At least those of them that have a move.
    pub starters: SquareFilter,
    pub prey: SquareFilter,
    pub generator: Generator,
    /// The paths as a graph, for the generator that walks them and for attacks with no shortcut.
    pub graph: Vec<Node>,
    /// When some steps may be forbidden, and the test of each.
    pub step_ban: Option<[Cond; 2]>,
    pub effects: Vec<Op>,
    /// Whether it may capture elsewhere than where it ends.
    pub captures_on_the_way: bool,
    pub judging: Judging,
}

/// How a family's moves are found.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Generator {
    /// A few fixed steps, taken by all the pieces at once.
    Setwise(Vec<SetwiseStep>),
    /// One table for every piece.
    Leaps(Table, Ends),
    Slides(Rays, Ends),
    /// Ranges of which no two give the same move, so that each is followed by itself.
    Apart(Vec<PieceRange>),
    /// A set of destinations for each piece, out of several ranges.
    PerPiece(Vec<PieceRange>),
    /// Chains of a step, a capture and another step.
    Hops(Hops),
    /// One path at a time, for paths that capture or land on the way. The lines, read backward,
    /// find the pieces that may be able to start.
    Walk(Vec<Line>),
    /// Lines of tests, which some of the free squares pass.
    Drop(Vec<Line>),
    NoPiece(Cond),
    /// The first while a rule is in force that adds ways or forbids steps, and otherwise the second.
    Either(Cond, Box<[Generator; 2]>),
}

/// Where some moves may end.
#[derive(Clone, Debug, PartialEq)]
pub struct Ends {
    pub open: SquareFilter,
    /// Whether a piece that stands there is captured.
    pub captures: bool,
}

impl Generator {
    /// At least the squares on which its moves can end.
    pub fn ends(&self) -> SquareSet {
        let all = |ends: &mut dyn Iterator<Item = &Ends>| {
            ends.fold(SquareSet::EMPTY, |all, ends| all | ends.open.mask)
        };
        match self {
            Self::Setwise(steps) => all(&mut steps.iter().map(|step| &step.ends)),
            Self::Leaps(_, ends) | Self::Slides(_, ends) => ends.open.mask,
            Self::Apart(ranges) | Self::PerPiece(ranges) => all(&mut ranges.iter().map(|range| &range.ends)),
            _ => !SquareSet::EMPTY,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetwiseStep {
    /// From any square.
    pub ends: Ends,
    pub distance: i16,
}

#[derive(Clone, Debug)]
pub struct Hops {
    pub ways: Vec<Hop>,
    pub landing: SquareFilter,
    /// Whether it may also land where the chain began.
    pub may_return: bool,
    pub exhaustive: bool,
}

#[derive(Clone, Debug)]
pub struct Hop {
    /// The squares from which it stays on the board.
    pub starts: SquareSet,
    pub to_prey: i16,
    pub distance: i16,
}

#[derive(Clone, Debug)]
pub struct PieceRange {
    /// The squares on which a piece has this range.
    pub starts: SquareFilter,
    pub range: Range,
    pub ends: Ends,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Range {
    Leaps(Table),
    /// Over the empty squares of the piece's layer.
    Slides(Rays),
    /// One or more of these steps in a row.
    RepeatedSteps(Vec<SetwiseStep>),
    /// The table has, for each square, at least where the line can lead.
    Flood(Line, Option<Table>),
}

/// One alternative of a path, with every direction fixed.
pub type Line = Vec<Stage>;

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Stage {
    Step(Shift),
    Slide(Shift, Set),
    On(Set),
    If(Cond),
    Capture,
    /// Takes the next piece off a tower, if it is of these sorts.
    Uncover(LayerId, Sorts),
    Imprison,
    Land,
    Become(KindId),
    /// Tests of the last step and of the piece, where a `repeat` leaves them open.
    Heading(Vector),
    Is(KindId),
    Repeat {
        lines: Vec<Line>,
        rounds: Rounds,
    },
}

pub type NodeId = usize;

/// A graph's last node is its start.
#[derive(Clone, Debug)]
pub enum Node {
    Accept,
    /// Never a `Repeat`.
    Stage(Stage, NodeId),
    Fork(Vec<NodeId>),
    /// The end of a round of `repeat`. Rounds that always capture and land never come to the same state twice.
    Round {
        again: NodeId,
        exit: NodeId,
        exhaustive: bool,
        can_circle: bool,
        /// The exhaustive rounds inside which it lies.
        within: Vec<NodeId>,
    },
}

#[derive(Debug)]
pub struct ClaimPlan {
    pub per_move: bool,
    /// The premise, if it does not speak of the move; then `given_move` always holds.
    pub given: Cond,
    pub given_move: Cond,
    pub expected: Vec<Cond>,
}
