//! Many squares in few words.

use super::{Words, plural};
use crate::board::{Bits, Shade, SquareSet, Tiling, Vector};
use crate::problem::wording;

impl Words<'_> {
    /// "the dark squares", "ranks 1 and 2", or else their names.
    pub fn region(&self, squares: SquareSet, conjunction: &str) -> String {
        let board = &self.rules.board;
        let shades = [(Shade::Dark, "dark"), (Shade::Light, "light"), (Shade::Grey, "grey")];
        if let Some((_, name)) = shades.into_iter().find(|&(shade, _)| board.shaded(shade) == squares) {
            return format!("the {name} squares");
        }
        for (noun, facing) in [("rank", Vector::NORTH), ("file", Vector::EAST)]
            .into_iter()
            .filter(|_| board.tiling == Tiling::Squares)
        {
            let row = |index: i32| board.row(index + 1, facing) & board.squares;
            let met: Vec<_> =
                (0..board.depth(facing)).filter(|&index| (row(index) & squares).any()).collect();
            if met.iter().all(|&index| !(row(index) & !squares).any()) && squares.count() as usize > met.len()
            {
                let label = |&index: &i32| {
                    if facing.0 == 0 { board.rank_label(index) } else { board.file_label(index) }.to_owned()
                };
                let noun = if met.len() > 1 { plural(noun) } else { noun.to_owned() };
                return format!(
                    "{noun} {}",
                    wording::list(&met.iter().map(label).collect::<Vec<_>>(), conjunction)
                );
            }
        }
        self.squares(squares, conjunction)
    }
}
