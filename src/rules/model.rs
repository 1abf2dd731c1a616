//! A variant after checking: everything that the evaluators need, and nothing about files.

use index_vec::IndexVec;

use super::cards::{Card, Deal, Opening, Privilege, Zone};
use super::expr::{Effect, Expr, Path, Type, Wording};
use super::id::{
    BoardId, CardId, ClassId, CounterId, DefinitionId, FamilyId, KindId, LayerId, MarkId, MemoryId, PlayerId,
    RuleId, SiteId, Sort, TagId, ZoneId,
};
use super::{statement::Statement, writing::Notation};
use crate::board::{Board, Vector};
use crate::problem::{Problem, Span};
use crate::syntax::tree::{Occasion, Standing, Subject, Verdict};
use crate::text::spaced;

/// A set of sorts, a bit for each.
pub type Sorts = u128;

pub const MOST_PLAYERS: usize = 8;
pub const MOST_SORTS: usize = Sorts::BITS as usize;
pub const MOST_TAGS: usize = 32;
pub const MOST_BOARDS: usize = 4;

#[derive(Debug, Default)]
pub struct Rules {
    pub name: String,
    pub title: String,
    pub about: String,
    pub span: Span,
    pub options: Vec<OptionInfo>,
    pub statements: IndexVec<RuleId, Statement>,
    pub sites: IndexVec<SiteId, Site>,
    /// All that is in force and bears on play, without what is only for people.
    pub meaning: Vec<String>,
    /// The same without amendments, which change no move.
    pub unamended_meaning: Vec<String>,

    pub board: Board,
    /// Their names. A lone board's is empty.
    pub boards: IndexVec<BoardId, String>,
    pub players: IndexVec<PlayerId, Player>,
    /// For each board and each player at it, the side whose score is theirs.
    pub sides: IndexVec<BoardId, IndexVec<PlayerId, usize>>,
    pub first: PlayerId,
    /// The top layer is first.
    pub layers: IndexVec<LayerId, String>,
    pub kinds: IndexVec<KindId, Kind>,
    pub tags: IndexVec<TagId, Tag>,
    pub marks: IndexVec<MarkId, Mark>,
    pub counters: IndexVec<CounterId, CounterInfo>,
    /// The kinds that pockets hold, in the order in which they are written.
    pub pocket: Vec<KindId>,
    pub classes: IndexVec<ClassId, String>,
    pub cards: IndexVec<CardId, Card>,
    pub zones: IndexVec<ZoneId, Zone>,
    pub deal: Option<Deal>,
    pub memories: IndexVec<MemoryId, String>,
    pub has_chance: bool,

    pub definitions: IndexVec<DefinitionId, Definition>,
    pub families: IndexVec<FamilyId, Family>,
    pub never_moved: Vec<Ruled<Expr>>,
    pub never_captured: Vec<Ruled<Expr>>,
    pub never_stepped: Vec<Ruled<StepBan>>,
    /// In the order in which they run.
    pub triggers: Vec<Ruled<Trigger>>,
    /// Another order that the rules' `after` clauses allow, as far from the first as can be.
    pub other_trigger_order: Vec<usize>,
    pub bans: Vec<Ruled<Expr>>,
    pub duties: Vec<Ruled<Duty>>,
    pub endings: Vec<Ruled<Ending>>,
    pub no_move_endings: Vec<Ruled<Ending>>,
    /// The draws that do not stop play.
    pub claims: Vec<Ruled<Ending>>,
    /// Those that only the game which led to a position can show.
    pub long_draws: Vec<Ruled<LongDraw>>,
    /// Where a draw that can be claimed needs no claim.
    pub declared_draws: Vec<Ruled<Expr>>,
    pub requirements: Vec<Ruled<Requirement>>,
    pub invariants: Vec<Ruled<Claim>>,
    pub situations: Vec<Ruled<Claim>>,
    /// For each player, the test of whether they are in check.
    pub checks: IndexVec<PlayerId, Ruled<Expr>>,
    pub privileges: Vec<Ruled<Privilege>>,
    pub notation: Notation,
    pub warnings: Vec<Problem>,
    /// What answering one question may take.
    pub max_steps: u64,
}

/// Part of a rule, which knows its rule.
#[derive(Clone, Debug)]
pub struct Ruled<T> {
    pub rule: RuleId,
    pub it: T,
}

/// A part of a rule whose use is counted, for coverage.
#[derive(Debug)]
pub struct Site {
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// One test within a condition.
    Test,
    /// The whole of a definition that gives a condition.
    Definition,
    /// A way to move, an effect, or a clause that forbids, compels or ends.
    Deed,
    /// A `require`, which comes out yes where it refuses a position.
    Refusal,
}

/// A named switch in a variant.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// What to write before `=` in `--set`.
    pub name: String,
    /// The value that it has unless one is set.
    pub default: String,
    /// Every value that it may have.
    pub values: Vec<String>,
    /// The value in force.
    pub value: String,
    /// What it decides.
    pub sentence: String,
    /// On whose authority the default stands.
    pub standing: Option<Standing>,
}

#[derive(Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub letter: char,
    pub facing: Vector,
}

#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub layer: LayerId,
    /// Upper case.
    pub letter: char,
    pub figures: String,
    pub unlettered: bool,
    /// Its letters in other languages.
    pub elsewhere: String,
}

#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub sentence: String,
    pub layer: LayerId,
    pub letters: Vec<(char, crate::board::Square)>,
    /// A sign after the piece's letter, in place of a field.
    pub suffix: Option<char>,
    /// Whether it goes when the rule that declares it lapses.
    pub lapses: bool,
}

#[derive(Debug)]
pub struct Mark {
    pub name: String,
    pub sentence: String,
    pub fleeting: bool,
    pub lapses: bool,
    /// A mark on edges is four in a row, one for each of [`EDGES`]: it holds the squares from which
    /// such a step crosses it.
    pub edge: Option<Vector>,
}

pub const EDGES: [Vector; 4] = [Vector::EAST, Vector::NORTH, Vector(1, 1), Vector(-1, 1)];

/// The four marks that one on edges is made of, each with its step.
pub fn edges_from(first: MarkId) -> impl Iterator<Item = (MarkId, Vector)> {
    (0..).zip(EDGES).map(move |(further, way)| (first + further, way))
}

#[derive(Debug)]
pub struct CounterInfo {
    pub name: String,
    pub initial: i32,
    /// The names of its values, from 0 on, if they have names.
    pub words: Vec<String>,
    /// Its places among a position's numbers: one, or one for each player.
    pub cells: std::ops::Range<usize>,
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub rule: RuleId,
    pub span: Span,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// Its parameters are in the slots from `FIRST_FREE_SLOT` on.
    pub body: Expr,
    pub wording: Wording,
    pub is_recursive: bool,
    /// Whether it, or anything that it calls, looks at another position.
    pub is_hypothetical: bool,
}

/// Actions that differ only in their squares and choices. Movements of one kind and class with no
/// effects of their own share a family, so that a move which two rules allow is still one move.
#[derive(Debug, Default)]
pub struct Family {
    /// `None` for an action that moves no piece.
    pub kind: Option<KindId>,
    pub class: Option<ClassId>,
    /// The piece comes from the pocket, and the paths only test the square where it is put.
    pub is_drop: bool,
    /// Of the ways with the same ends and captures, only the one that is written first is a move.
    pub merges_routes: bool,
    /// It leaves fleeting marks as they are, and duties pass it over.
    pub is_aside: bool,
    /// The card that it plays, or whose further step it is.
    pub card: Option<CardId>,
    /// The window in which it plays that card.
    pub opening: Option<Opening>,
    /// What it is written as, if it moves no piece.
    pub name: String,
    pub paths: Vec<Ruled<Path>>,
    pub effects: Vec<Effect>,
}

impl Family {
    pub fn captures(&self) -> bool {
        self.paths.iter().any(|path| path.it.captures())
    }
}

/// What has just happened to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved,
    Captured,
    Removed,
    Placed,
    Swapped,
    Changed,
}

impl Event {
    pub const ALL: [Self; 6] =
        [Self::Moved, Self::Captured, Self::Removed, Self::Placed, Self::Swapped, Self::Changed];

    pub fn is(self, occasion: Occasion) -> bool {
        match self {
            Self::Moved => matches!(occasion, Occasion::Moves | Occasion::Arrives),
            Self::Placed => matches!(occasion, Occasion::Placed | Occasion::Arrives),
            Self::Swapped => matches!(occasion, Occasion::Swapped | Occasion::Arrives),
            Self::Captured => occasion == Occasion::Captured,
            Self::Removed => occasion == Occasion::Removed,
            Self::Changed => occasion == Occasion::Changes,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub occasion: Occasion,
    /// What has to lapse, and whose it has to be.
    pub lapsing: Option<(CardId, PlayerId)>,
    pub condition: Expr,
    pub effects: Vec<Effect>,
}

/// Where `guard` holds, no path takes a step that passes `test`.
#[derive(Debug)]
pub struct StepBan {
    pub guard: Expr,
    pub test: Expr,
}

/// Where `condition` holds, only the moves with the highest score are legal.
#[derive(Clone, Debug)]
pub struct Duty {
    pub condition: Expr,
    /// A number, or a truth, of which true is the higher.
    pub score: Expr,
    pub site: SiteId,
}

#[derive(Debug)]
pub struct Ending {
    pub condition: Expr,
    pub verdict: Verdict<Expr>,
}

/// For so many turns `condition` has held, and each of `same` has had one value.
#[derive(Debug)]
pub struct LongDraw {
    pub turns: usize,
    pub same: Vec<Expr>,
    pub condition: Expr,
}

#[derive(Debug)]
pub struct Requirement {
    pub condition: Expr,
    pub complaint: String,
}

/// An invariant, or a situation, which is a premise with nothing expected.
#[derive(Debug)]
pub struct Claim {
    pub subject: Subject,
    pub is_reachable_only: bool,
    /// Its premise may never hold in a run.
    pub is_rare: bool,
    pub given: Expr,
    pub expected: Vec<(Expr, Span)>,
}

impl Rules {
    pub fn sort(&self, kind: KindId, owner: PlayerId) -> Sort {
        Sort::new(kind.index() * self.players.len() + owner.index())
    }

    pub fn sort_count(&self) -> usize {
        self.kinds.len() * self.players.len()
    }

    pub fn sorts(&self) -> impl DoubleEndedIterator<Item = Sort> + Clone + use<> {
        (0..self.sort_count()).map(Sort::new)
    }

    pub fn kind_of(&self, sort: Sort) -> KindId {
        KindId::new(sort.index() / self.players.len())
    }

    pub fn owner_of(&self, sort: Sort) -> PlayerId {
        PlayerId::new(sort.index() % self.players.len())
    }

    pub fn layer_of(&self, sort: Sort) -> LayerId {
        self.kinds[self.kind_of(sort)].layer
    }

    pub fn sorts_where(&self, wanted: impl Fn(Sort) -> bool) -> Sorts {
        self.sorts().filter(|&sort| wanted(sort)).fold(0, |sorts, sort| sorts | 1 << sort.index())
    }

    pub fn kind_sorts(&self, kind: KindId) -> Sorts {
        ((1 << self.players.len()) - 1) << self.sort(kind, PlayerId::FIRST).index()
    }

    pub fn layer_sorts(&self, layer: LayerId) -> Sorts {
        let kinds = self.kinds.indices().filter(|&kind| self.kinds[kind].layer == layer);
        kinds.fold(0, |sorts, kind| sorts | self.kind_sorts(kind))
    }

    pub fn owner_sorts(&self, owner: PlayerId) -> Sorts {
        self.kinds.indices().fold(0, |sorts, kind| sorts | 1 << self.sort(kind, owner).index())
    }

    pub fn kinds_in(&self, sorts: Sorts) -> Vec<KindId> {
        self.kinds.indices().filter(|&kind| sorts & self.kind_sorts(kind) != 0).collect()
    }

    pub fn seat(&self, player: PlayerId, further: usize) -> PlayerId {
        (player + further) % self.players.len()
    }

    pub fn counter_cells(&self) -> usize {
        self.counters.last().map_or(0, |counter| counter.cells.end)
    }

    /// Whether this is in the variant's own file, and not in an ancestor's.
    pub fn is_own(&self, span: &Span) -> bool {
        span.source.name == self.span.source.name
    }

    /// Every player at every board.
    pub fn seats(&self) -> impl Iterator<Item = (BoardId, PlayerId)> {
        self.boards.indices().flat_map(|board| self.players.indices().map(move |player| (board, player)))
    }

    /// "white", or "A:white" where there are several boards.
    pub fn seat_name(&self, board: BoardId, player: PlayerId) -> String {
        self.on_board(board, &self.players[player].name)
    }

    pub fn on_board(&self, board: BoardId, text: &str) -> String {
        if self.boards.len() > 1 { format!("{}:{text}", self.boards[board]) } else { text.to_owned() }
    }

    /// In the order in which a pocket is written.
    pub fn pocket_sorts(&self) -> impl Iterator<Item = Sort> {
        self.players
            .indices()
            .flat_map(move |owner| self.pocket.iter().map(move |&kind| self.sort(kind, owner)))
    }

    /// "the white pawn on e4".
    pub fn piece_name(&self, sort: Sort, square: crate::board::Square) -> String {
        format!("the {} on {}", self.sort_name(sort), self.board.name(square))
    }

    /// "white pawn".
    pub fn sort_name(&self, sort: Sort) -> String {
        format!("{} {}", spaced(&self.players[self.owner_of(sort)].name), self.kind_name(self.kind_of(sort)))
    }

    /// "king"; with its layer, if a layer above has a kind of that name.
    pub fn kind_name(&self, kind: KindId) -> String {
        let kind = &self.kinds[kind];
        let is_shadowed = self.kinds.iter().any(|other| other.name == kind.name && other.layer < kind.layer);
        let layer = if is_shadowed { format!("{} ", self.layers[kind.layer]) } else { String::new() };
        spaced(&format!("{layer}{}", kind.name))
    }
}
