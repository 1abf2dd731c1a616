//! What only the game that led to a position can tell: repetition, and draws that look back.

use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash, Hasher};

use super::game::Game;
use super::status::{Outcome, claimable_draw, scores};
use super::{Rule, Variant};
use crate::engine::plain::{Cycle, Measure, Plain};
use crate::engine::{Action, Fault, Question, Setup, on_board};
use crate::rules::{BoardId, Expr, LongDraw, Ruled, Verdict};
use crate::{problem::Error, words::Words};

/// Counting on would make a long game take time in the square of its length.
const MOST_OCCURRENCES: i32 = 100;

/// What a position's game adds to it.
#[derive(Default)]
pub(crate) struct Past<'a> {
    /// How often it has stood, this time included.
    pub occurrences: i32,
    /// The positions since it first stood, if the rules ask about them.
    pub since: Vec<&'a Setup>,
    /// Whether every move is forbidden for the repetition that it would bring.
    pub is_stuck: bool,
}

impl From<i32> for Past<'_> {
    fn from(occurrences: i32) -> Self {
        Self { occurrences, ..Self::default() }
    }
}

impl Variant {
    /// `earlier` is from the last position back.
    fn past<'a>(
        &self,
        setup: &Setup,
        earlier: impl Iterator<Item = &'a Setup> + Clone,
    ) -> Result<Past<'a>, Fault> {
        let (mut key, mut past, mut length) = (None, Past::from(1), 0);
        for (back, then) in earlier.clone().enumerate().filter(|(_, then)| then.pieces().eq(setup.pieces())) {
            if past.occurrences == MOST_OCCURRENCES {
                break;
            }
            let key = match &key {
                Some(key) => key,
                None => key.insert(self.repetition_key(setup)?),
            };
            if self.repetition_key(then)? == *key {
                (past.occurrences, length) = (past.occurrences + 1, back + 1);
            }
        }
        past.since.extend(earlier.take(if self.model().hindsight.asks_throughout { length } else { 0 }));
        Ok(past)
    }

    /// The plain evaluator as it is for a position on one board, or for the one that a move there leads to.
    pub(crate) fn looking_back(&self, past: &Past, board: BoardId, is_ahead: bool) -> Plain {
        let since = past.since.iter().map(|then| then.seen_from(board).into_owned()).collect();
        self.plain_evaluator().in_cycle(Cycle { occurrences: past.occurrences, since, is_ahead })
    }

    /// Whether a position meets the draw's condition, and is as `other` in all that has to stay the same.
    pub(crate) fn is_in_stretch(
        &self,
        draw: &Ruled<LongDraw>,
        setup: &Setup,
        other: &Setup,
    ) -> Result<bool, Fault> {
        let measures = |setup: &Setup, what: &Expr| {
            let views = setup.views();
            let measures = views
                .map(|(board, view)| on_board(board, self.plain_evaluator().measure(&view, draw.rule, what)));
            measures.collect::<Result<Vec<_>, _>>()
        };
        let mut holds = !measures(setup, &draw.it.condition)?.contains(&Measure::Truth(false));
        for same in &draw.it.same {
            holds = holds && measures(setup, same)? == measures(other, same)?;
        }
        Ok(holds)
    }

    /// `earlier` has the positions at which the turns before began, and `setup`'s own if it is in mid-turn.
    fn long_draw(
        &self,
        setup: &Setup,
        earlier: &[Setup],
        begins_turn: bool,
    ) -> Result<Option<&Ruled<LongDraw>>, Fault> {
        for draw in &self.model().long_draws {
            let Some(first) = earlier.len().checked_sub(draw.it.turns + usize::from(!begins_turn)) else {
                continue;
            };
            let mut stretch = [setup]
                .into_iter()
                .chain(&earlier[first..])
                .map(|then| self.is_in_stretch(draw, then, setup));
            if stretch.find(|holds| *holds != Ok(true)).transpose()?.is_none() {
                return Ok(Some(draw));
            }
        }
        Ok(None)
    }

    /// The `declare draw` that holds on some board.
    fn declaration(&self, setup: &Setup, occurrences: i32) -> Result<Option<Rule>, Fault> {
        for (board, view) in setup.views() {
            for (index, draw) in self.model().declared_draws.iter().enumerate() {
                if on_board(
                    board,
                    self.evaluator().answer(&view, Question::DeclaredDraw(index), occurrences),
                )? {
                    return Ok(Some(self.rule(draw.rule)));
                }
            }
        }
        Ok(None)
    }
}

impl Game {
    /// How often the position has stood, this time included.
    pub(crate) fn occurrences(&self) -> Result<i32, Error> {
        Ok(self.repetition()?.occurrences)
    }

    fn repetition(&self) -> Result<Past<'_>, Error> {
        self.variant.checked(self.variant.past(&self.setup, self.earlier.iter().rev()))
    }

    pub(crate) fn past(&self) -> Result<Past<'_>, Error> {
        let is_stuck = !self.variant.model().hindsight.bans.is_empty() && self.unbanned()?.is_empty();
        Ok(Past { is_stuck, ..self.repetition()? })
    }

    /// The legal moves, of which a repetition may leave fewer than the position alone has.
    pub(crate) fn actions(&self) -> Result<Vec<Action>, Error> {
        let variant = &self.variant;
        if variant.model().hindsight.ends_game {
            let past = self.repetition()?;
            if past.occurrences > 1
                && variant.checked(variant.ending(&self.setup, past))?.is_some_and(|it| it.is_final)
            {
                return Ok(Vec::new());
            }
        }
        self.unbanned()
    }

    fn unbanned(&self) -> Result<Vec<Action>, Error> {
        let mut kept = Vec::new();
        for action in self.variant.checked(self.variant.evaluator().legal(&self.setup))? {
            if self.repetition_ban(&action)?.is_none() {
                kept.push(action);
            }
        }
        Ok(kept)
    }

    /// The position after an action that the position alone allows, and what the game adds to that.
    pub(crate) fn ahead(&self, action: &Action) -> Result<(Setup, Past<'_>), Error> {
        let variant = &self.variant;
        let next = variant.checked(variant.evaluator().play(&self.setup, action))?.setup;
        let earlier = self.begins_turn.then_some(&self.setup).into_iter().chain(self.earlier.iter().rev());
        variant.checked(variant.past(&next, earlier)).map(|past| (next, past))
    }

    /// An evaluator that sees why, if the action is forbidden for the repetition that it would bring.
    pub(super) fn repetition_ban(&self, action: &Action) -> Result<Option<Plain>, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        if rules.hindsight.bans.is_empty() {
            return Ok(None);
        }
        let (_, past) = self.ahead(action)?;
        let plain = variant.looking_back(&past, action.board, true);
        for ban in rules.hindsight.bans.iter().filter(|_| past.occurrences > 1).map(|&ban| &rules.bans[ban]) {
            if variant.checked(plain.passes(&self.setup, action, ban.rule, &ban.it))? {
                return Ok(Some(plain));
            }
        }
        Ok(None)
    }

    /// A draw that can be claimed `after` so many turns, with their number.
    pub(crate) fn long_draw(&self) -> Result<Option<(Outcome, usize)>, Error> {
        let variant = &self.variant;
        let draw = variant.checked(variant.long_draw(&self.setup, &self.earlier, self.begins_turn))?;
        let result = || scores(variant.model(), BoardId::FIRST, Verdict::Draw);
        Ok(draw.map(|draw| {
            let headline = claimable_draw(Words::new(variant.model(), BoardId::FIRST), draw.rule);
            (
                Outcome { headline, result: result(), rule: variant.rule(draw.rule), is_final: false },
                draw.it.turns,
            )
        }))
    }

    /// The first draw that needed no claim, and after how many turns it came.
    pub(crate) fn declared_draw(&self) -> Result<Option<(Rule, usize)>, Error> {
        let (variant, mut seen) = (&self.variant, FxHashMap::<u64, i32>::default());
        let turns = self.earlier.iter().chain([&self.setup]).enumerate();
        let turns = turns.filter(|_| !variant.model().declared_draws.is_empty());
        for (turn, setup) in turns {
            let mut pieces = FxBuildHasher.build_hasher();
            setup.pieces().for_each(|(layer, square, piece)| (layer, square, piece.sort()).hash(&mut pieces));
            // Pieces that have never stood so are nearly all the cases, and need no look back.
            let occurrences = match seen.entry(pieces.finish()).and_modify(|count| *count += 1).or_insert(1) {
                1 => 1,
                _ => variant.checked(variant.past(setup, self.earlier[..turn].iter().rev()))?.occurrences,
            };
            let Some(rule) = variant.checked(variant.declaration(setup, occurrences))? else { continue };
            let is_drawn = match variant.checked(variant.ending(setup, occurrences))? {
                Some(ended) => !ended.is_final,
                None => variant.checked(variant.long_draw(setup, &self.earlier[..turn], true))?.is_some(),
            };
            if is_drawn {
                return Ok(Some((rule, turn)));
            }
        }
        Ok(None)
    }
}
