//! Finds a position that tells a survivor from the original, and words it as a ruling.

use super::Trial;
use crate::harness::diff::{Finding, Gap, Pair};
use crate::problem::Error;
use crate::rules::{OptionInfo, Statement};
use crate::variant::{Game, Variant};
use crate::{engine::Setup, harness::NewRuling, harness::generate::Budget, harness::ruling::words};
use crate::{harness::ruling::yaml::scalar, harness::settings::Settings, harness::solving::Unproved};

/// For each set of options that is tried.
const BUDGET: Budget = Budget { games: 16, positions: 16_000, steps: 36_000_000 };
/// Of one option.
const MOST_VALUES: usize = 3;

impl Trial<'_> {
    /// Tries the options in force, then other values of those that the rule or its definitions name. With neither
    /// a ruling nor a reason, it is proved that the mutant changes nothing.
    pub(super) fn witness(
        &self,
        mutant: &Variant,
        statement: &Statement,
    ) -> Result<NewRuling, Option<Unproved>> {
        // Less effort for the tests must not make a survivor look harmless.
        let settings = Settings {
            games: self.settings.games.filter(|&games| games > BUDGET.games),
            positions: self.settings.positions.filter(|&positions| positions > BUDGET.positions),
            ..self.settings.clone()
        };
        let used = self.original.model().with_what_they_use(vec![statement]);
        let is_named = |option: &&OptionInfo| {
            used.iter().any(|used| used.meaning.contains(&format!("{}=", option.name)))
        };
        let others = self.original.options().iter().filter(is_named).flat_map(|option| {
            let values = option.values.iter().filter(|value| **value != option.value);
            values.take(MOST_VALUES).map(|value| vec![format!("{}={value}", option.name)])
        });
        let mut doubt = None;
        for other in [Vec::new()].into_iter().chain(others) {
            let compare = || {
                let [original, mutant] = [self.original, mutant].map(|side| side.with_more_options(&other));
                let pair = Pair::new(&original?, &mutant?, true)?;
                let seeds: Vec<_> =
                    self.seeds.iter().filter(|seed| pair.sides[0].is_valid(seed)).cloned().collect();
                Ok::<_, Error>((pair.search(&self.synthesiser, &seeds, &settings, BUDGET)?, pair))
            };
            let unproved = match compare() {
                Ok((Finding { witness: Some(setup), .. }, pair)) => match ruling(&pair, &setup, statement) {
                    Some(ruling) => return Ok(ruling),
                    None => {
                        Some(Unproved::because("it changes the game in a way that no ruling was found for"))
                    }
                },
                Ok((Finding { .. }, pair)) if !pair.begin_alike() => {
                    Some(Unproved::because("it changes the start"))
                }
                Ok((Finding { unproved, .. }, _)) => unproved,
                Err(error) => Some(Unproved::because(error.problems()[0].message())),
            };
            doubt = doubt.or(unproved);
        }
        Err(doubt)
    }
}

/// Expects what the original does.
fn ruling(pair: &Pair, setup: &Setup, statement: &Statement) -> Option<NewRuling> {
    let original = &pair.sides[0];
    let mut game = Game::new(original, setup.clone());
    let (position, mut play) = (game.position(), Vec::new());
    let (question, key, value) = match pair.gap(setup)? {
        Gap::Validity(true) => (
            "Is this position allowed, and how does the game stand?".to_owned(),
            "result",
            scalar(&game.result().ok()?),
        ),
        Gap::Validity(false) => {
            let rule = original.model().requirements[original.broken_requirement(setup).ok()??].rule;
            ("Is this position allowed?".to_owned(), "refused_by", scalar(&original.rule(rule).name))
        }
        Gap::Moves => ("Which moves are legal here?".to_owned(), "moves", words(&game.moves().ok()?)),
        Gap::Check => ("Who is in check?".to_owned(), "in_check", words(&game.in_check().ok()?)),
        Gap::Acting => ("Who picks the next move?".to_owned(), "to_move", words(&game.to_move())),
        Gap::Result(occurrences) => {
            if occurrences > 1 {
                play = vec![game.round_trip()?; occurrences as usize - 1].concat();
            }
            game.play(&play.join(" ")).ok()?;
            ("What is the result?".to_owned(), "result", scalar(&game.result().ok()?))
        }
        Gap::Successor(text) => {
            game.play(&text).ok()?;
            play.push(text);
            (format!("What does {} do?", play[0]), "position", scalar(&game.position()))
        }
    };
    Some(NewRuling {
        id: format!("{}_case", statement.name.replace(' ', "_")),
        question,
        rules: statement.standing.map(|_| statement.name.clone()).into_iter().collect(),
        options: original.changed_options(),
        position: Some(position),
        play,
        expect: vec![(key, value)],
        ..NewRuling::default()
    })
}
