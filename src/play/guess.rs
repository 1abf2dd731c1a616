//! Keeps the computer from peeking.

use crate::engine::{Chance, Fault, Setup};
use crate::rules::{BoardId, PlayerId};
use crate::variant::Variant;

impl Variant {
    /// The position as it might be, for all that the player who acts at `board` can see.
    pub(super) fn guess(&self, setup: &Setup, board: BoardId, chance: &mut Chance) -> Result<Setup, Fault> {
        let viewer = self.model().has_chance.then(|| self.acting(&setup.seen_from(board))).transpose()?;
        self.guess_by(setup, viewer.map(|player| (board, player)), chance)
    }

    /// The same for any player, or for an onlooker. Hidden cards are sorted, so that nothing is left of where they
    /// lay, and dealt anew.
    pub(crate) fn guess_by(
        &self,
        setup: &Setup,
        viewer: Option<(BoardId, PlayerId)>,
        chance: &mut Chance,
    ) -> Result<Setup, Fault> {
        let (rules, mut guess) = (self.model(), setup.clone());
        for (id, view) in setup.views().filter(|_| rules.has_chance) {
            let seen = self.seen_cells(&view, viewer.filter(|seat| seat.0 == id).map(|seat| seat.1))?;
            let cells = rules.zones.iter().flat_map(|zone| zone.cells.clone().map(move |cell| (zone, cell)));
            let hidden: Vec<_> = cells.filter(|&(_, cell)| !seen[cell]).collect();
            // Players know whose a card is, unless some come from a common pile.
            let is_common = hidden.iter().any(|(zone, _)| zone.cells.len() == 1);
            let own = guess.board_mut(id);
            for seat in rules.players.indices() {
                let pool = hidden
                    .iter()
                    .filter(|(zone, cell)| seat == if is_common { 0 } else { cell - zone.cells.start });
                let mut cards: Vec<_> = pool.clone().flat_map(|&(_, cell)| own.zones[cell].clone()).collect();
                cards.sort_unstable();
                chance.shuffle(&mut cards);
                pool.for_each(|&(_, cell)| {
                    own.zones[cell] = cards.split_off(cards.len() - own.zones[cell].len())
                });
            }
            own.chance = Chance { seed: chance.below(1 << 31) as u32, rolls: 0 };
        }
        Ok(guess)
    }
}
