//! The generators as proptest strategies, for tests written in Rust.

use std::{fmt, sync::Arc};

use proptest::{
    strategy::{NewTree, Strategy, ValueTree},
    test_runner::TestRunner,
};

use super::{Recipe, Specimen, dice::Dice, shrink::Shrinker};
use crate::{Game, Variant};

/// A proptest strategy that gives a [`Game`]; see [`Variant::games`] and [`Variant::positions`].
#[derive(Clone)]
pub struct Games(Source);

#[derive(Clone)]
enum Source {
    Play(Variant, usize),
    Synthesis(Arc<Recipe>),
}

impl Variant {
    /// Random games from the start, of at most `plies` moves. They shrink by dropping moves.
    pub fn games(&self, plies: usize) -> Games {
        Games(Source::Play(self.clone(), plies))
    }

    /// Valid positions, which play may never reach. They shrink by taking pieces off.
    pub fn positions(&self) -> Games {
        Games(Source::Synthesis(Arc::new(Recipe::learn(self))))
    }
}

pub struct GameTree(Shrinker);

impl Strategy for Games {
    type Tree = GameTree;
    type Value = Game;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice(runner.new_rng());
        match &self.0 {
            Source::Play(variant, plies) => {
                let mut specimen = Specimen::start(variant);
                (0..dice.below(plies.saturating_add(1))).try_for_each(|_| {
                    specimen.play_any(variant, &variant.evaluator().legal(&specimen.setup).ok()?, &mut dice)
                });
                Ok(GameTree(Shrinker::new(variant, specimen, true)))
            }
            Source::Synthesis(recipe) => {
                const TRIES: usize = 10_000;
                let valid = (0..TRIES)
                    .map(|_| recipe.position(&mut dice))
                    .find(|setup| recipe.variant.is_valid(setup));
                let setup = valid.ok_or("the variant refuses every position that is made for it")?;
                Ok(GameTree(Shrinker::new(&recipe.variant, Specimen::at(setup), false)))
            }
        }
    }
}

impl ValueTree for GameTree {
    type Value = Game;

    fn current(&self) -> Game {
        self.0.current().game(&self.0.variant).expect("each of these moves has been played before")
    }

    fn simplify(&mut self) -> bool {
        self.0.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.0.complicate()
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Games")
    }
}
