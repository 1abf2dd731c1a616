//! Repeats a position, which random play hardly ever does.

use crate::variant::Game;

/// Of each position's moves.
const MOST_TRIED: usize = 24;

impl Game {
    /// Two moves by each of two players that bring the pieces back to where they stand.
    pub(crate) fn round_trip(&self) -> Option<Vec<String>> {
        self.way_home(self, 4)
    }

    fn way_home(&self, home: &Game, plies: usize) -> Option<Vec<String>> {
        let strays = self
            .setup
            .pieces()
            .filter(|&(layer, square, piece)| home.setup.at(layer, square) != Some(piece))
            .count();
        if plies == 0
            || strays > plies * self.variant.model().layers.len()
            || self.setup.piece_count() != home.setup.piece_count()
        {
            return (strays == 0 && plies == 0 && self.setup.actor == home.setup.actor).then(Vec::new);
        }
        self.actions().ok()?.iter().filter(|action| action.board == 0).take(MOST_TRIED).find_map(|action| {
            let mut further = self.clone();
            further.make(action).ok()?;
            let rest = further.way_home(home, plies - 1)?;
            Some([self.texts(std::slice::from_ref(action)), rest].concat())
        })
    }
}
