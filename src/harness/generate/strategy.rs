//! The generators as proptest strategies, for tests written in Rust.

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use std::{fmt, sync::Arc};

use super::{case::TestCase, random::Random, shrink::Shrinker, synthesiser::Synthesiser};
use crate::variant::{Game, Variant};

/// A proptest strategy that gives a [`Game`]; see [`Variant::games`] and [`Variant::positions`].
#[derive(Clone)]
pub struct Games(Source);

#[derive(Clone)]
enum Source {
    Play(Variant, usize),
    Synthesis(Arc<Synthesiser>),
}

impl Variant {
    /// Random games from the start, of at most `plies` moves. They shrink by dropping moves.
    pub fn games(&self, plies: usize) -> Games {
        Games(Source::Play(self.clone(), plies))
    }

    /// Valid positions, which play may never reach. They shrink by taking pieces off.
    pub fn positions(&self) -> Games {
        Games(Source::Synthesis(Arc::new(Synthesiser::learn(self))))
    }
}

pub struct GameTree(Shrinker);

impl Strategy for Games {
    type Tree = GameTree;
    type Value = Game;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut random = Random(runner.new_rng());
        match &self.0 {
            Source::Play(variant, plies) => {
                let mut case = TestCase::any_start(variant, &mut random);
                (0..random.below(plies.saturating_add(1))).try_for_each(|_| {
                    case.play_any(variant, &variant.evaluator().legal(&case.setup).ok()?, &mut random)
                });
                Ok(GameTree(Shrinker::new(variant, case, true)))
            }
            Source::Synthesis(synthesiser) => {
                const TRIES: usize = 10_000;
                let valid = (0..TRIES)
                    .map(|_| synthesiser.position(&mut random))
                    .find(|setup| synthesiser.variant.is_valid(setup));
                let setup = valid.ok_or("the variant refuses every position that is made for it")?;
                Ok(GameTree(Shrinker::new(&synthesiser.variant, TestCase::at(setup), false)))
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
