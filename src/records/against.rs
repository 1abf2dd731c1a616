//! Plays a record under other rules too, up to the first ply at which they make a difference.

use super::report::Affected;
use crate::problem::{Error, Span};
use crate::{harness::diff::Pair, variant::Game};

pub struct OtherGame<'a> {
    pair: &'a Pair,
    game: Result<Game, Affected>,
}

impl<'a> OtherGame<'a> {
    pub fn new(pair: &'a Pair, game: &Game, is_at_start: bool, line: usize) -> Result<Self, Error> {
        let other = &pair.sides[1];
        let adopted = game.under(other);
        let broken = adopted.as_ref().map_or(Ok(None), |adopted| other.broken_requirement(&adopted.setup));
        let is_valid = other.checked(broken)?.is_none();
        let is_same_start =
            |adopted: &Game| !is_at_start || adopted.setup.pieces().eq(other.start_setup().pieces());
        let text = "the other rules do not begin with this position".to_owned();
        Ok(Self {
            pair,
            game: adopted.filter(|adopted| is_valid && is_same_start(adopted)).ok_or(Affected {
                ply: 0,
                line,
                played: None,
                what: "position",
                text,
                rules: Vec::new(),
            }),
        })
    }

    pub fn is_in_step(&self) -> bool {
        self.game.is_ok()
    }

    pub fn affected(self) -> Option<Affected> {
        self.game.err()
    }

    /// `after` is the game under the first rules after the move, unless they refuse it. A rule that goes wrong
    /// is an error, and no difference.
    pub fn follow(
        &mut self,
        before: &Game,
        after: Option<&Game>,
        text: &Span,
        ply: usize,
        line: usize,
    ) -> Result<(), Error> {
        let Ok(other_game) = &mut self.game else { return Ok(()) };
        let other_before = Game::new(&other_game.variant, other_game.setup.clone());
        let is_legal = match other_game.play_one(text) {
            Err(error) if error.is_fault() => return Err(error),
            played => played.is_ok(),
        };
        let decider = |game: &Game| game.explain_move(text.text()).ok().and_then(|why| why.rule);
        let (what, words, games, deciders) = match after {
            None if !is_legal => return Ok(()),
            None => (
                "legality",
                "it is illegal, but legal under the other rules".to_owned(),
                [before, &other_before],
                vec![decider(before)],
            ),
            Some(_) if !is_legal => (
                "legality",
                "it is legal, but illegal under the other rules".to_owned(),
                [before, &other_before],
                vec![decider(&other_before)],
            ),
            Some(after) if !self.pair.are_alike(&after.setup, &other_game.setup) => (
                "position",
                format!(
                    "it leads to {}, but under the other rules to {}",
                    after.position(),
                    other_game.position()
                ),
                [before, &other_before],
                Vec::new(),
            ),
            Some(after) => {
                let outcomes = [after.outcome()?, other_game.outcome()?];
                let [own, other] =
                    outcomes.each_ref().map(|outcome| outcome.as_ref().map_or("*", |it| &it.result));
                if own == other {
                    return Ok(());
                }
                (
                    "result",
                    format!("the result is {own}, but under the other rules {other}"),
                    [after, &*other_game],
                    outcomes.map(|outcome| outcome.map(|outcome| outcome.rule)).to_vec(),
                )
            }
        };
        let deciders: Vec<_> = deciders.into_iter().flatten().map(|rule| rule.name).collect();
        let rules = self.pair.responsible(
            &games.map(|game| game.setup.clone()),
            games[0].occurrences().unwrap_or(1),
            &deciders,
        );
        self.game =
            Err(Affected { ply, line, played: Some(text.text().to_owned()), what, text: words, rules });
        Ok(())
    }
}
