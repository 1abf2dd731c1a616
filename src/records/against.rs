//! Plays a record under other rules too, up to the first ply at which they make a difference.

use super::Affected;
use crate::{Game, harness::diff::Pair, problem::Span};

pub struct Shadow<'a> {
    pair: &'a Pair,
    game: Result<Game, Affected>,
}

impl<'a> Shadow<'a> {
    pub fn new(pair: &'a Pair, game: &Game, is_at_start: bool, line: usize) -> Self {
        let other = &pair.sides[1];
        let adopted = game.under(other).filter(|adopted| other.is_valid(&adopted.setup));
        let is_same_start =
            |adopted: &Game| !is_at_start || adopted.setup.pieces().eq(other.start_setup().pieces());
        let text = "the other rules do not begin with this position".to_owned();
        Self {
            pair,
            game: adopted.filter(is_same_start).ok_or(Affected {
                ply: 0,
                line,
                played: None,
                what: "position",
                text,
                rules: Vec::new(),
            }),
        }
    }

    pub fn is_in_step(&self) -> bool {
        self.game.is_ok()
    }

    pub fn affected(self) -> Option<Affected> {
        self.game.err()
    }

    /// `after` is the game under the first rules after the move, unless they refuse it.
    pub fn follow(&mut self, before: &Game, after: Option<&Game>, text: &Span, ply: usize, line: usize) {
        let Ok(shadow) = &mut self.game else { return };
        let shadow_before = Game::new(&shadow.variant, shadow.setup.clone());
        let is_legal = shadow.play_one(text).is_ok();
        let decider = |game: &Game| game.explain_move(text.text()).ok().and_then(|why| why.rule);
        let outcome = |game: &Game| game.outcome().ok().flatten();
        let result = |game: &Game| outcome(game).map_or("*".to_owned(), |outcome| outcome.result);
        let (what, words, games, deciders) = match after {
            None if !is_legal => return,
            None => (
                "legality",
                "it is illegal, but legal under the other rules".to_owned(),
                [before, &shadow_before],
                vec![decider(before)],
            ),
            Some(_) if !is_legal => (
                "legality",
                "it is legal, but illegal under the other rules".to_owned(),
                [before, &shadow_before],
                vec![decider(&shadow_before)],
            ),
            Some(after) if !self.pair.are_alike(&after.setup, &shadow.setup) => (
                "position",
                format!(
                    "it leads to {}, but under the other rules to {}",
                    after.position(),
                    shadow.position()
                ),
                [before, &shadow_before],
                Vec::new(),
            ),
            Some(after) if result(after) != result(shadow) => {
                let deciders = [after, shadow].map(|game| outcome(game).map(|outcome| outcome.rule)).to_vec();
                (
                    "result",
                    format!("the result is {}, but under the other rules {}", result(after), result(shadow)),
                    [after, &*shadow],
                    deciders,
                )
            }
            Some(_) => return,
        };
        let deciders: Vec<_> = deciders.into_iter().flatten().map(|rule| rule.name).collect();
        let rules = self.pair.responsible(
            &games.map(|game| game.setup.clone()),
            games[0].occurrences().unwrap_or(1),
            &deciders,
        );
        self.game =
            Err(Affected { ply, line, played: Some(text.text().to_owned()), what, text: words, rules });
    }
}
