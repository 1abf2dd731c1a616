//! Move numbers decide nothing, but where they are out of step, moves have been lost or mixed up.

use std::collections::HashMap;

use crate::{rules::BoardId, variant::Game};

#[derive(Default)]
pub struct Numbering {
    /// For each board: its last number, and how many moves came before that.
    last: HashMap<Option<char>, (u32, usize)>,
    gap: Option<String>,
    /// The number before the first move.
    first: u32,
    /// Dots stand before the first move, as in `1... e5`.
    pub begins_with_reply: bool,
    /// A move number has been read, and no move yet after it.
    pub awaits_move: bool,
}

impl Numbering {
    pub fn note(&mut self, number: u32, board: Option<char>, plies: usize, line: usize) {
        self.first = if plies == 0 { number } else { self.first };
        let Some((last, earlier)) = self.last.insert(board, (number, plies)) else { return };
        // Not every round need have its number.
        let rounds = (plies - earlier).div_ceil(2).max(1);
        if number.checked_sub(last).is_none_or(|rise| rise as usize > rounds) {
            self.gap.get_or_insert_with(|| {
                format!("On line {line} the move numbers go from {last} to {number}: moves may be missing, or out of order.")
            });
        }
    }

    /// After a set-up, any number may come.
    pub fn begin_anew(&mut self) {
        self.last.clear();
    }

    pub fn doubt(&self, start: &Game) -> Option<String> {
        let rules = start.variant.model();
        // Programs that write PDN put the dots by colour, whoever begins.
        let has_plain_dots = rules.boards.len() == 1 && rules.notation.numbering.is_none();
        let is_opener = self.begins_with_reply && has_plain_dots && start.setup.actor == rules.first;
        let reply = || {
            format!(
                "Its first move has the dots of a reply, but is read as {}'s.",
                rules.seat_name(BoardId::FIRST, rules.first)
            )
        };
        let is_late = self.first > 1 && start.variant.is_start(&start.setup);
        let late = || format!("It begins with move {}, but is played from the start.", self.first);
        is_opener.then(reply).or(is_late.then(late)).or_else(|| self.gap.clone())
    }
}
