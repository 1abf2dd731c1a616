//! Finds a position that tells a survivor from the original, and words it as a ruling.

use super::Trial;
use crate::{
    Game, NewRuling, Settings, Variant,
    engine::Setup,
    harness::{
        diff::{Gap, Pair},
        generate::Budget,
        ruling::{words, yaml::scalar},
    },
    rules::Statement,
};

/// For each set of options that is tried.
const BUDGET: Budget = Budget { games: 16, positions: 16_000, steps: 36_000_000 };

impl Trial<'_> {
    /// Tries the options in force, then other values of those that the rule names.
    pub(super) fn witness(&self, mutant: &Variant, statement: &Statement) -> Option<(String, NewRuling)> {
        let options = self
            .original
            .options()
            .iter()
            .filter(|option| statement.meaning.contains(&format!("{}=", option.name)));
        let others = options.flat_map(|option| {
            option
                .values
                .iter()
                .filter(|value| **value != option.value)
                .take(3)
                .map(|value| vec![format!("{}={value}", option.name)])
        });
        // Less effort for the tests must not make a survivor look harmless.
        let settings = Settings {
            games: self.settings.games.filter(|&games| games > BUDGET.games),
            positions: self.settings.positions.filter(|&positions| positions > BUDGET.positions),
            ..self.settings.clone()
        };
        [Vec::new()].into_iter().chain(others).find_map(|other| {
            let [original, mutant] = [self.original, mutant].map(|side| side.with_more_options(&other).ok());
            let pair = Pair::new(&original?, &mutant?, true).ok()?;
            let seeds: Vec<_> =
                self.seeds.iter().filter(|seed| pair.sides[0].is_valid(seed)).cloned().collect();
            let setup = pair.search(&self.recipe, &seeds, &settings, BUDGET).ok()?.0?;
            let ruling = ruling(&pair, &setup, statement)?;
            Some((ruling.position.clone()?, ruling))
        })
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
        Gap::Result(occurrences) => {
            if occurrences > 1 {
                play = vec![game.round_trip()?; occurrences as usize - 1].concat();
            }
            game.play(&play.join(" ")).ok()?;
            ("What is the result?".to_owned(), "result", scalar(&game.result().ok()?))
        }
        Gap::Sequel(text) => {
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
