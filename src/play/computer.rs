//! The computer player.

use std::sync::{Arc, OnceLock};

use super::evaluation::Evaluation;
use super::learning::{Learnt, learn};
use super::method::{Method, Thinker};
use crate::engine::{Action, Chance, Fault};
use crate::variant::{Game, Variant};
use crate::{harness::Settings, host::Stopwatch, notation, problem::Error, rules::BoardId};

/// A player with no more effort than this has a brief lesson.
const LITTLE_EFFORT: u32 = 30;

/// How long it learns.
#[derive(Clone, Copy)]
pub(super) enum Lesson {
    Brief,
    Usual,
    Long,
}

/// By lesson, on each of two threads.
const STEPS_TO_LEARN: [u64; 3] = [3_000_000, 36_000_000, 100_000_000];

/// A player for any variant, which knows only its rules. Clones share what it has learnt.
#[derive(Clone)]
pub struct Computer {
    variant: Variant,
    effort: u32,
    pub(super) lesson: Lesson,
    /// By lesson.
    knowledge: Arc<[OnceLock<Result<Knowledge, Fault>>; 3]>,
}

pub(crate) struct Knowledge {
    pub evaluation: Evaluation,
    pub method: Method,
    /// Of those from which it learnt.
    pub games_won: u32,
}

impl Computer {
    /// An effort at which it answers in well under a second in the bundled games without cards.
    pub const USUAL_EFFORT: u32 = 1000;

    /// The time that it takes for a move goes by `effort`. With 0 it plays at random. Before its first move it
    /// takes a few seconds to learn the game.
    pub fn new(variant: &Variant, effort: u32) -> Self {
        Self {
            variant: variant.clone(),
            effort,
            lesson: if effort > LITTLE_EFFORT { Lesson::Usual } else { Lesson::Brief },
            knowledge: Arc::default(),
        }
    }

    /// The same player, at another effort.
    pub fn with_effort(&self, effort: u32) -> Self {
        Self { knowledge: Arc::clone(&self.knowledge), ..Self::new(&self.variant, effort) }
    }

    /// Likewise, but having learnt just as much.
    pub(super) fn hurried(&self, effort: u32) -> Self {
        Self { effort, ..self.clone() }
    }

    /// Likewise, making do with a brief lesson, unless it has had the one that goes with its effort.
    #[cfg(feature = "workbench")]
    pub(crate) fn briefed(&self) -> Option<Self> {
        let is_unprepared =
            self.effort > LITTLE_EFFORT && self.knowledge[self.lesson as usize].get().is_none();
        is_unprepared.then(|| Self { lesson: Lesson::Brief, ..self.clone() })
    }

    /// Has its lesson, if it needs one and has not had it yet.
    pub(crate) fn study(&self) -> Result<Option<&Knowledge>, Error> {
        self.variant.checked((self.effort > 0).then(|| self.knowledge()).transpose())
    }

    pub(super) fn knowledge(&self) -> Result<&Knowledge, Fault> {
        let steps = STEPS_TO_LEARN[self.lesson as usize];
        let study = || {
            let Learnt { evaluation, random_length, games_won } = learn(&self.variant, steps)?;
            let method = Method::stronger(&self.variant, &evaluation, random_length, steps)?;
            Ok(Knowledge { evaluation, method, games_won })
        };
        self.knowledge[self.lesson as usize].get_or_init(study).as_ref().map_err(Clone::clone)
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
        // The time is for the move alone.
        self.study()?;
        let began = Stopwatch::start(self.variant.host());
        let chosen = self.action(
            game,
            variant.nearest(game.actions()?, board),
            &mut Chance::from(settings.seed),
            &|| settings.is_over(began),
        )?;
        Ok(chosen.map(|action| notation::move_text(variant.model(), &action)))
    }

    /// The searches take any repetition for a draw at most, so the moves that lose by repetition are set aside first.
    pub(super) fn action(
        &self,
        game: &Game,
        legal: Vec<Action>,
        chance: &mut Chance,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Action>, Error> {
        let (variant, mut safe) = (&self.variant, Vec::new());
        for action in legal.iter().filter(|_| self.effort > 0 && variant.model().hindsight.ends_game) {
            let (side, (next, past)) =
                (variant.checked(variant.side_at(&game.setup, action.board))?, game.ahead(action)?);
            let ended =
                if past.occurrences > 1 { variant.checked(variant.ending(&next, past))? } else { None };
            safe.extend(
                ended.is_none_or(|ended| super::scores(&ended.result)[side] > 0.0).then(|| action.clone()),
            );
        }
        let legal = if safe.is_empty() { legal } else { safe };
        if self.effort == 0 || legal.len() < 2 {
            return Ok(legal.get(chance.below(legal.len())).cloned());
        }
        let known = variant.checked(self.knowledge())?;
        variant.checked(
            Thinker {
                variant,
                evaluation: &known.evaluation,
                method: known.method,
                effort: self.effort,
                is_stopped,
            }
            .best(&game.earlier, &game.setup, &legal, chance),
        )
    }
}
