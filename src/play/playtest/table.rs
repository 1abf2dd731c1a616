//! One game of a playtest.

use super::Playtest;
use super::ledger::{Counts, Ledger};
use crate::board::{Bits, Square};
use crate::engine::{Action, Chance, Setup};
use crate::play::{Computer, Scores, scores};
use crate::problem::Error;
use crate::rules::{BoardId, CardId, Rules};
use crate::variant::{Outcome, Variant};

pub struct Table<'a> {
    pub playtest: &'a Playtest,
    pub variant: &'a Variant,
    pub chance: Chance,
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Default)]
pub struct Played {
    pub outcome: Option<Outcome>,
    pub actions: Vec<Action>,
    /// The rest is kept only with a ledger. This is the number of legal actions at each ply.
    pub choices: Vec<usize>,
    /// Each with the side that played it.
    pub cards: Vec<(CardId, usize)>,
    /// A square for each time that a piece came to it, left it or changed on it.
    pub changes: Vec<Square>,
    pub counts: Counts,
}

impl Played {
    /// A game is worth one point, so where one side of three loses, the others have a half each.
    pub fn points(&self) -> Option<Scores> {
        let scores = scores(&self.outcome.as_ref()?.result);
        Some(scores.iter().map(|score| score / scores.iter().sum::<f64>()).collect())
    }
}

fn changes<'a>(rules: &'a Rules, before: &'a Setup, after: &'a Setup) -> impl Iterator<Item = Square> + 'a {
    before.boards().zip(after.boards()).flat_map(move |(before, after)| {
        rules.board.squares.squares().filter(move |&square| {
            let sort = |setup: &Setup, layer| setup.at(layer, square).map(|piece| piece.sort());
            rules.layers.indices().any(|layer| sort(before, layer) != sort(after, layer))
        })
    })
}

impl Table<'_> {
    /// `players` are by side. `None` if it is stopped.
    pub fn game<'c>(
        &mut self,
        players: &dyn Fn(usize) -> &'c Computer,
        opening: Option<&Action>,
        ledger: Option<&Ledger>,
    ) -> Result<Option<Played>, Error> {
        let (Self { playtest, variant, chance, is_stopped }, mut board) = (self, BoardId::FIRST);
        let rules = variant.model();
        let mut game = if rules.has_chance || rules.shuffle.is_some() {
            variant.position(&format!("{} seed={}", rules.new_start(), chance.below(1 << 31)))?
        } else {
            variant.start()
        };
        let mut played =
            Played { counts: ledger.map(Ledger::blank).unwrap_or_default(), ..Played::default() };
        while !is_stopped() {
            played.outcome = game.outcome()?;
            board = if playtest.rotation { board } else { BoardId::new(chance.below(rules.boards.len())) };
            let legal = if played.outcome.is_none() && played.actions.len() < playtest.most_plies as usize {
                game.actions()?
            } else {
                Vec::new()
            };
            let choices = legal.len();
            let own = variant.nearest(legal, board);
            let side = own
                .first()
                .map(|action| variant.checked(variant.side_at(&game.setup, action.board)))
                .transpose()?;
            let action = match (side, opening.filter(|_| played.actions.is_empty())) {
                (Some(_), Some(opening)) => Some(opening.clone()),
                (Some(side), None) => players(side).action(&game, own, chance, is_stopped)?,
                (None, _) => None,
            };
            if let Some(ledger) = ledger {
                let name = played.outcome.as_ref().map(|outcome| &outcome.rule.name);
                let ended_by =
                    rules.statements.position(|it| it.standing.is_some() && Some(&it.name) == name);
                variant.checked(ledger.enter(&mut played.counts, &game.setup, action.as_ref(), ended_by))?;
            }
            let Some((action, side)) = action.zip(side) else { return Ok(Some(played)) };
            let before = ledger.map(|_| game.setup.clone());
            game.make(&action)?;
            if let Some(before) = before {
                played.choices.push(choices);
                played.cards.extend(rules.card_played(action.family).map(|card| (card, side)));
                played.changes.extend(changes(rules, &before, &game.setup));
            }
            board = action.board + 1;
            played.actions.push(action);
        }
        Ok(None)
    }
}
