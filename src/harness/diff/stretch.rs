//! Draws that come `after` so many turns. No position shows them, so games are played that try to bring them about.

use super::{Pair, report::Difference};
use crate::engine::{Action, Setup};
use crate::rules::{LongDraw, Ruled};
use crate::{harness::generate::Synthesiser, harness::generate::random::Random, harness::settings::Settings};
use crate::{notation, problem::Error, variant::Game};

const GAMES: u64 = 60;
/// Made-up positions for each game that is asked for. Most are given up at their first move.
const STARTS: u64 = 32;
/// So many moves are tried for one that keeps a stretch going.
const TRIES: usize = 8;

/// A move with which the stretch goes on, to a new position, and can for `further` turns.
fn prolonging(
    game: &Game,
    draw: &Ruled<LongDraw>,
    further: u32,
    random: &mut Random,
) -> Result<Option<Action>, Error> {
    for action in random.some_of(game.actions()?, TRIES) {
        let mut after = game.clone();
        after.make(&action)?;
        if game.variant.checked(game.variant.is_in_stretch(draw, &after.setup, &game.setup))?
            && after.occurrences()? == 1
            && (further == 0 || prolonging(&after, draw, further - 1, random)?.is_some())
        {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

impl Pair {
    pub(super) fn difference_in_long_draws(
        &self,
        synthesiser: &Synthesiser,
        settings: &Settings,
    ) -> Result<Option<Difference>, Error> {
        let [left, right] = &self.sides;
        let differ = left.model().meaning_of_hindsight() != right.model().meaning_of_hindsight();
        let draws: Vec<_> = (0..2)
            .flat_map(|side| self.sides[side].model().long_draws.iter().map(move |draw| (side, draw)))
            .collect();
        let count = settings.games.unwrap_or(GAMES).saturating_mul(STARTS);
        for number in (0..count).take_while(|_| differ && !settings.is_stopped()) {
            let random = &mut Random::new(settings.seed, number);
            let start =
                if number < STARTS / 4 { left.start_setup().clone() } else { synthesiser.position(random) };
            if let Some(difference) = self.drawn_out(&start, draws[random.below(draws.len())], random)? {
                return Ok(Some(difference));
            }
        }
        Ok(None)
    }

    fn drawn_out(
        &self,
        start: &Setup,
        (side, draw): (usize, &Ruled<LongDraw>),
        random: &mut Random,
    ) -> Result<Option<Difference>, Error> {
        let are_valid =
            |setups: &[Setup; 2]| self.sides.iter().zip(setups).all(|(side, setup)| side.is_valid(setup));
        let Some(setups) = self.setups(start).filter(are_valid) else { return Ok(None) };
        let (mut games, mut play) =
            ([0, 1].map(|side| Game::new(&self.sides[side], setups[side].clone())), Vec::new());
        while play.len() <= draw.it.turns * 8 {
            let outcomes = [games[0].outcome()?, games[1].outcome()?];
            let results = outcomes.each_ref().map(|it| it.as_ref().map_or("*", |it| &it.result).to_owned());
            if results[0] != results[1] {
                let mut difference = self.describe(start)?;
                difference.sides.iter_mut().zip(results).for_each(|(side, result)| side.result = result);
                (difference.play, difference.rules) =
                    (play, outcomes.into_iter().flatten().map(|it| it.rule).collect());
                return Ok(Some(difference));
            }
            let Some(action) = prolonging(&games[side], draw, 2, random)?.filter(|_| results[0] == "*")
            else {
                break;
            };
            play.push(notation::move_text(self.sides[side].model(), &action));
            if games.iter_mut().any(|game| game.play(&play[play.len() - 1]).is_err()) {
                break;
            }
        }
        Ok(None)
    }
}
