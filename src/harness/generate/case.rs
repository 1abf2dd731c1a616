//! A position, and the moves that led to it.

use super::random::Random;
use crate::engine::{Action, Setup};
use crate::variant::{Game, Variant};
use crate::{notation, problem::Error};

#[derive(Clone, Debug)]
pub struct TestCase {
    pub origin: Setup,
    pub played: Vec<Action>,
    pub setup: Setup,
}

impl TestCase {
    pub fn at(setup: Setup) -> Self {
        Self { origin: setup.clone(), played: Vec::new(), setup }
    }

    pub fn start(variant: &Variant) -> Self {
        Self::at(variant.start_setup().clone())
    }

    /// Shuffled, if the variant's start is.
    pub fn any_start(variant: &Variant, random: &mut Random) -> Self {
        match variant.shuffles() {
            [] => Self::start(variant),
            shuffles => Self::at(shuffles[random.below(shuffles.len())].clone()),
        }
    }

    pub fn is_reached(&self, variant: &Variant) -> bool {
        variant.is_start(&self.origin)
    }

    /// `action` must be legal. Gives `None` if a rule faults.
    pub fn play(&mut self, variant: &Variant, action: &Action) -> Option<()> {
        self.setup = variant.evaluator().play(&self.setup, action).ok()?.setup;
        self.played.push(action.clone());
        Some(())
    }

    /// Now and then a family is picked first, or drops would crowd out all other moves.
    pub fn play_any(&mut self, variant: &Variant, legal: &[Action], random: &mut Random) -> Option<()> {
        let mut among = legal;
        if random.one_in(4) {
            let families: Vec<_> = legal.chunk_by(|one, next| one.family == next.family).collect();
            among = random.pick(&families)?;
        }
        self.play(variant, random.pick(among)?)
    }

    pub fn rewound(&self, variant: &Variant, plies: usize) -> Option<Self> {
        let mut earlier = Self::at(self.origin.clone());
        self.played[..plies].iter().try_for_each(|action| earlier.play(variant, action))?;
        Some(earlier)
    }

    pub fn moves(&self, variant: &Variant) -> Vec<String> {
        self.played.iter().map(|action| notation::move_text(variant.model(), action)).collect()
    }

    pub fn game(&self, variant: &Variant) -> Result<Game, Error> {
        let mut game = Game::new(variant, self.origin.clone());
        self.played.iter().try_for_each(|action| game.make(action))?;
        Ok(game)
    }
}
