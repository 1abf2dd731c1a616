//! A variant after checking: everything that the evaluators need, and nothing about files.

use index_vec::IndexVec;

use super::cards::{Card, Deal, Opening, Privilege, Zone};
use super::expr::{Effect, Expr, Path, Type, Wording};
use super::id::{
    BoardId, CardId, ClassId, CounterId, DefinitionId, FamilyId, KindId, LayerId, MarkId, MemoryId, PlayerId,
    RuleId, SiteId, Sort, TagId, ZoneId,
};
use super::{intention::Intention, statement::Statement, writing::Notation};
use crate::board::{Board, Square, Vector};
use crate::problem::{Problem, Span};
use crate::syntax::tree::{Occasion, Standing, Subject, Verdict, Visibility};

/// A set of sorts, a bit for each.
pub type Sorts = u128;

pub const MOST_PLAYERS: usize = 8;
pub const MOST_SORTS: usize = Sorts::BITS as usize;
pub const MOST_TAGS: usize = 1_000;
pub const MOST_MEMORIES: usize = 64;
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
    /// The part of that which is in no statement: settings, pieces, options and the like.
    pub meaning_of_setup: Vec<String>,

    pub board: Board,
    /// Their names. A lone board's is empty.
    pub boards: IndexVec<BoardId, String>,
    pub players: IndexVec<PlayerId, Player>,
    /// For each board and each player at it, the side whose score is theirs.
    pub sides: IndexVec<BoardId, IndexVec<PlayerId, usize>>,
    /// Whether all boards have one turn and one clock.
    pub shares_turn: bool,
    pub first: PlayerId,
    /// For each player, 1 once they have dropped out.
    pub dropped_out: Option<CounterId>,
    pub shuffle: Option<Ruled<Shuffle>>,
    /// The top layer is first.
    pub layers: IndexVec<LayerId, String>,
    /// The layers whose pieces pile up, and how high.
    pub towers: Vec<(LayerId, usize)>,
    pub kinds: IndexVec<KindId, Kind>,
    pub tags: IndexVec<TagId, Tag>,
    pub marks: IndexVec<MarkId, Mark>,
    pub counters: IndexVec<CounterId, CounterInfo>,
    /// The kinds that pockets hold, in the order in which they are written.
    pub pocket: Vec<KindId>,
    pub classes: IndexVec<ClassId, String>,
    /// The named things of all choices, those of each in a row.
    pub answers: Vec<Answer>,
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
    pub hindsight: Hindsight,
    pub requirements: Vec<Ruled<Requirement>>,
    pub invariants: Vec<Ruled<Claim>>,
    pub situations: Vec<Ruled<Claim>>,
    /// For each player, the test of whether they are in check.
    pub checks: IndexVec<PlayerId, Ruled<Expr>>,
    pub privileges: Vec<Ruled<Privilege>>,
    pub notation: Notation,
    pub intentions: Vec<Intention>,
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
    /// Whether `+` goes before the letter.
    pub has_plus: bool,
    /// Nobody owns it.
    pub is_neutral: bool,
    pub figures: String,
    pub unlettered: bool,
    /// Its letters in other languages.
    pub elsewhere: String,
}

impl Kind {
    /// What tells it from the others of its layer: "N", "+R".
    pub fn symbol(&self) -> String {
        format!("{}{}", if self.has_plus { "+" } else { "" }, self.letter)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub name: String,
    /// What a move with this answer ends in, if not in the name.
    pub written: Option<String>,
}

/// The pieces on each player's `squares` begin in an order that chance gives, and that meets the condition.
#[derive(Debug)]
pub struct Shuffle {
    pub squares: Expr,
    /// Every player gets the same order.
    pub is_alike: bool,
    pub condition: Expr,
}

/// What has to be asked again of a position that has stood before.
#[derive(Debug, Default)]
pub struct Hindsight {
    pub ends_game: bool,
    /// Indices into the bans.
    pub bans: Vec<usize>,
    pub asks_throughout: bool,
}

#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub sentence: String,
    pub layer: LayerId,
    pub letters: Vec<(char, crate::board::Square)>,
    /// A piece that bears it is written as the letter of its file.
    pub by_file: bool,
    /// A sign beside the piece's letter, in place of a field.
    pub suffix: Option<char>,
    /// The lasting rule or card that declares it, and with which it goes.
    pub lapses_with: Option<RuleId>,
}

#[derive(Debug)]
pub struct Mark {
    pub name: String,
    pub sentence: String,
    pub fleeting: bool,
    pub lapses_with: Option<RuleId>,
    /// A mark on edges is four in a row, one for each of [`EDGES`]: it holds the squares from which
    /// such a step crosses it.
    pub edge: Option<Vector>,
}

pub const EDGES: [Vector; 4] = [Vector::EAST, Vector::NORTH, Vector(1, 1), Vector(-1, 1)];

/// The four marks that one on edges is made of, each with its step.
pub fn edges_from(first: MarkId) -> impl Iterator<Item = (MarkId, Vector)> {
    (0..).zip(EDGES).map(move |(further, way)| (first + further, way))
}

/// Which of those four lies between two squares, and on which of them; `None` unless they touch.
pub fn edge_between(board: &Board, first: MarkId, one: Square, other: Square) -> Option<(MarkId, Square)> {
    [(one, other), (other, one)].into_iter().find_map(|(from, to)| {
        edges_from(first).find(|&(_, way)| board.step(from, way) == Some(to)).map(|(mark, _)| (mark, from))
    })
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
#[derive(Clone, Debug, Default)]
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

    pub fn side_count(&self) -> usize {
        self.sides.iter().flatten().max().map_or(0, |last| last + 1)
    }

    /// Whether all that decides the game lies open, and the players take their turns in one order.
    pub fn is_open_and_ordered(&self) -> bool {
        self.turn_count() == 1
            && !self.has_chance
            && self.zones.iter().all(|zone| zone.visibility == Visibility::Open)
    }

    /// How many boards have a turn of their own.
    pub fn turn_count(&self) -> usize {
        if self.shares_turn { 1 } else { self.boards.len() }
    }

    /// Every player at every board that has a turn of its own.
    pub fn seats(&self) -> impl Iterator<Item = (BoardId, PlayerId)> {
        let boards = self.boards.indices().take(self.turn_count());
        boards.flat_map(|board| self.players.indices().map(move |player| (board, player)))
    }

    /// "white", or "A:white" where each of several boards has its own players.
    pub fn seat_name(&self, board: BoardId, player: PlayerId) -> String {
        let name = &self.players[player].name;
        if self.shares_turn { name.clone() } else { self.on_board(board, name) }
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

    /// How high the towers of a layer may be, if it has any.
    pub fn tower_height(&self, layer: LayerId) -> Option<usize> {
        self.towers.iter().find(|towers| towers.0 == layer).map(|towers| towers.1)
    }

    /// Who has the turn that falls to `player`, and whether that begins a round. `counter` reads one of a
    /// position's numbers.
    #[inline]
    pub fn next_in_play(&self, player: PlayerId, counter: impl Fn(usize) -> i32) -> (PlayerId, bool) {
        let Some(out) = self.dropped_out else { return (player, player == self.first) };
        let seats = (0..self.players.len()).map(|further| self.seat(player, further));
        let cell = |seat: PlayerId| self.counters[out].cells.start + seat.index();
        let skipped = seats.clone().position(|seat| counter(cell(seat)) <= 0).unwrap_or(0);
        (self.seat(player, skipped), seats.take(skipped + 1).any(|seat| seat == self.first))
    }
}
