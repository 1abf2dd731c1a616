//! Random games, as fast as they can be played.

use crate::{engine::Chance, problem::Error, variant::Game};

impl Game {
    /// Plays on at random, with every legal move as likely as any other, until there is none or
    /// `most_plies` are played. Claimed draws are ignored, as in [`perft`](Self::perft). Gives the last
    /// position, without its history, and the number of plies. The same seed gives the same game.
    pub fn playout(&self, seed: u64, most_plies: u32) -> Result<(Self, u32), Error> {
        let (variant, mut random) = (&self.variant, Chance::from(seed));
        let (setup, plies) =
            variant.checked(
                variant.evaluator().playout(&self.setup, most_plies, &mut |count| random.below(count)),
            )?;
        Ok((Self::new(variant, setup), plies))
    }
}
