//! The computer's choice of a move.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{evaluation::Evaluation, tree::Tree};
use crate::engine::{Action, Chance, Fault, Setup, StepBudget};
use crate::variant::{Game, Variant};
use crate::{harness::Settings, host::Stopwatch, notation, problem::Error, rules::BoardId};

/// Where cards are hidden, the effort is shared among so many ways in which they could lie.
const GUESSES: u32 = 3;
/// The best so many moves are looked at for an immediate loss.
const MOST_VETTED: usize = 64;

/// A player for any variant, which knows only its rules. Clones share what it has learnt.
#[derive(Clone)]
pub struct Computer {
    variant: Variant,
    effort: u32,
    evaluation: Arc<OnceLock<Result<Evaluation, Fault>>>,
}

impl Computer {
    /// An effort at which it answers in well under a second in the bundled games without cards.
    pub const USUAL_EFFORT: u32 = 1000;

    /// `effort` is the number of positions that it tries for a move. With 0 it plays at random.
    pub fn new(variant: &Variant, effort: u32) -> Self {
        Self { variant: variant.clone(), effort, evaluation: Arc::default() }
    }

    /// The same player, at another effort.
    pub fn with_effort(&self, effort: u32) -> Self {
        Self { effort, ..self.clone() }
    }

    /// A move for one of `players` who is to act, or for anybody if the list is empty; `None` if there is none.
    /// Of `settings` it uses the seed, and `time` and `stop`, at which it gives the best move so far.
    pub fn choose(
        &self,
        game: &Game,
        players: &[String],
        settings: &Settings,
    ) -> Result<Option<String>, Error> {
        let (variant, acting) = (&self.variant, game.to_move());
        let seats = players.iter().map(|name| variant.seat_named(name)).collect::<Result<Vec<_>, _>>()?;
        let is_own = |board: BoardId| {
            seats.is_empty()
                || seats.iter().any(|&(own, player)| {
                    variant.model().seat_name(own, player) == acting[board.index() % acting.len()]
                })
        };
        let Some(board) = game.actions()?.iter().map(|action| action.board).find(|&board| is_own(board))
        else {
            return Ok(None);
        };
        let began = Stopwatch::start(self.variant.host());
        let chosen =
            self.action(game, board, &mut Chance::from(settings.seed), &|| settings.is_over(began))?;
        Ok(chosen.map(|action| notation::move_text(variant.model(), &action)))
    }

    /// The search knows no history, so the moves that lose by repetition are set aside first.
    pub(super) fn action(
        &self,
        game: &Game,
        board: BoardId,
        chance: &mut Chance,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Action>, Error> {
        let (variant, mut safe) = (&self.variant, Vec::new());
        let legal = variant.nearest(game.actions()?, board);
        for action in legal.iter().filter(|_| self.effort > 0 && variant.model().hindsight.ends_game) {
            let (side, (next, past)) =
                (variant.checked(variant.side_at(&game.setup, action.board))?, game.ahead(action)?);
            let ended =
                if past.occurrences > 1 { variant.checked(variant.ending(&next, past))? } else { None };
            safe.extend(
                ended.is_none_or(|ended| super::scores(&ended.result)[side] > 0.0).then(|| action.clone()),
            );
        }
        variant.checked(self.best(
            &game.setup,
            if safe.is_empty() { legal } else { safe },
            chance,
            is_stopped,
        ))
    }

    fn best(
        &self,
        setup: &Setup,
        legal: Vec<Action>,
        chance: &mut Chance,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Action>, Fault> {
        let variant = &self.variant;
        if self.effort == 0 || legal.len() < 2 {
            return Ok(legal.get(chance.below(legal.len())).cloned());
        }
        let (board, evaluation) = (
            legal[0].board,
            self.evaluation.get_or_init(|| Evaluation::learn(variant)).as_ref().map_err(Clone::clone)?,
        );
        let (side, guess) = (variant.side_at(setup, board)?, self.guess(setup, board, chance)?);
        // What is legal can hang on chance, so it may differ in a guess.
        let sure = variant.actions_from(&guess, board)?.into_iter();
        let sure: Vec<_> = sure.filter(|action| legal.binary_search(action).is_ok()).collect();
        if let Some(win) = self.win_among(&guess, &sure, side)? {
            return Ok(Some(win.clone()));
        }
        let (guesses, mut findings) =
            (if variant.model().has_chance { GUESSES } else { 1 }, BTreeMap::<_, (f64, f64)>::new());
        for _ in 0..guesses {
            let mut tree = Tree::new(variant, evaluation, self.guess(setup, board, chance)?, board);
            (0..self.effort.div_ceil(guesses))
                .take_while(|_| !is_stopped())
                .try_for_each(|_| tree.grow(chance))?;
            for (action, visits, total) in
                tree.findings().filter(|(action, ..)| legal.binary_search(action).is_ok())
            {
                let found = findings.entry(action.clone()).or_default();
                *found = (found.0 + visits, found.1 + total);
            }
        }
        // A mean over few visits is pulled toward a loss, so that one lucky game does not decide.
        let worth =
            |action: &Action| findings.get(action).map_or(0.0, |(visits, total)| total / (visits + 0.5));
        let mut ranked: Vec<_> =
            legal.iter().map(|action| (worth(action), chance.below(1 << 20), action)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        for &(.., action) in ranked.iter().take(MOST_VETTED).take_while(|_| !is_stopped()) {
            if sure.binary_search(action).is_err() || !self.loses_at_once(&guess, action, side)? {
                return Ok(Some(action.clone()));
            }
        }
        Ok(Some(ranked[0].2.clone()))
    }

    fn win_among<'a>(
        &self,
        setup: &Setup,
        actions: &'a [Action],
        side: usize,
    ) -> Result<Option<&'a Action>, Fault> {
        let budget = StepBudget::new(self.variant.model(), 2);
        for action in actions.iter().take_while(|_| budget.lasts()) {
            if self
                .variant
                .scores(&self.variant.evaluator().play(setup, action)?.setup)?
                .is_some_and(|scores| scores[side] == 1.0)
            {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    fn loses_at_once(&self, setup: &Setup, action: &Action, side: usize) -> Result<bool, Fault> {
        let (variant, after) = (&self.variant, self.variant.evaluator().play(setup, action)?.setup);
        if let Some(scores) = variant.scores(&after)? {
            return Ok(scores[side] == 0.0);
        }
        let (replies, rival) =
            (variant.actions_from(&after, action.board)?, variant.side_at(&after, action.board)?);
        Ok(rival != side && self.win_among(&after, &replies, rival)?.is_some())
    }

    /// The position as it might be, for all that the player at `board` can see: hidden cards are sorted, so that
    /// nothing is left of where they lay, and dealt anew.
    fn guess(&self, setup: &Setup, board: BoardId, chance: &mut Chance) -> Result<Setup, Fault> {
        let (variant, rules, mut guess) = (&self.variant, self.variant.model(), setup.clone());
        for (id, view) in setup.views().filter(|_| rules.has_chance) {
            let seen =
                variant.seen_cells(&view, (id == board).then(|| variant.acting(&view)).transpose()?)?;
            let cells = rules.zones.iter().flat_map(|zone| zone.cells.clone().map(move |cell| (zone, cell)));
            let hidden: Vec<_> = cells.filter(|&(_, cell)| !seen[cell]).collect();
            // Players know whose a card is, unless some come from a common pile.
            let is_common = hidden.iter().any(|(zone, _)| zone.cells.len() == 1);
            let own = guess.board_mut(id);
            for seat in rules.players.indices() {
                let pool = hidden
                    .iter()
                    .filter(|(zone, cell)| seat == if is_common { 0 } else { cell - zone.cells.start });
                let mut cards: Vec<_> = pool.clone().flat_map(|&(_, cell)| own.zones[cell].clone()).collect();
                cards.sort_unstable();
                chance.shuffle(&mut cards);
                pool.for_each(|&(_, cell)| {
                    own.zones[cell] = cards.split_off(cards.len() - own.zones[cell].len())
                });
            }
            own.chance = Chance { seed: chance.below(1 << 31) as u32, rolls: 0 };
        }
        Ok(guess)
    }
}
