//! Trying lines of play, for searches that go through millions of positions.

use super::{Question, fault::Fault, position::Setup};
use crate::board::Square;
use crate::rules::{BoardId, FamilyId, PlayerId, Sort};

/// What is known of a legal move before it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    pub family: FamilyId,
    pub origin: Square,
    /// For an action that moves no piece, the last square that it chooses.
    pub destination: Square,
    pub captures: bool,
    /// What the mover wins by it at once, as far as that is plain.
    pub gain: i32,
}

/// What stands where, on all the boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub pieces: Vec<(BoardId, Sort, Square)>,
    pub pockets: Vec<(BoardId, Sort, u8)>,
    /// Those of the first board.
    pub counters: Vec<i32>,
    /// By sort: how many movements its pieces have, legal or not, and how many of those capture. It is empty
    /// where that is not known.
    pub movements: Vec<[u32; 2]>,
}

/// A stack of positions, of which all methods speak of the last. They know no history.
pub trait Lookahead {
    fn enter(&mut self, setup: &Setup);

    /// The legal moves, in an order that depends only on the position. `worths` are by sort.
    fn list(&mut self, worths: &[i32]) -> Result<&[Glimpse], Fault>;

    /// Enters the position after one of the moves that were listed for this one.
    fn make(&mut self, index: usize) -> Result<(), Fault>;

    /// Undoes `enter` or `make`.
    fn back(&mut self);

    fn setup(&self) -> Setup;

    /// Words that only this position has. The last is its clock and move number.
    fn spell(&self, words: &mut Vec<u64>);

    /// The player whose turn it is, and the one who picks the next action.
    fn mover_and_chooser(&mut self) -> Result<[PlayerId; 2], Fault>;

    fn is_in_check(&mut self) -> Result<bool, Fault>;

    fn is_stuck(&mut self) -> Result<bool, Fault>;

    /// The first ending or claim that holds. Unless `is_stuck`, it need not see those for want of a move.
    fn ending(&mut self, is_stuck: bool) -> Result<Option<(BoardId, Question)>, Fault>;

    /// Leaves the movements empty.
    fn survey(&self, survey: &mut Survey);

    fn count_movements(&mut self, _survey: &mut Survey) {}
}

pub fn clocks(clock: i32, move_number: i32) -> u64 {
    u64::from(clock.cast_unsigned()) << 32 | u64::from(move_number.cast_unsigned())
}
