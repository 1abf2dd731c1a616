//! Whether a side can force a win within so many actions.

use rustc_hash::FxHashMap;
use serde::Serialize;
use std::{cmp::Reverse, fmt};

use super::Settings;
use crate::engine::{Action, Fault, Glimpse, Lookahead, Setup};
use crate::problem::{Code, Error, Problem};
use crate::rules::{BoardId, FamilyId, Field};
use crate::text::{counted, plies};
use crate::variant::{Game, Variant};
use crate::{board::Square, host::Stopwatch, limit::Limit, notation};

const DEEPEST: u32 = 64;
/// For each side's table of positions, which bounds the memory.
const MOST_WORDS_KEPT: usize = 12_000_000;
const WORDS_PER_ENTRY: usize = 6;

/// What [`Game::solve`] came to. `Display` gives it as text for people.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The players who can force a win; none if nobody can within `depth`.
    pub winners: Vec<String>,
    /// The plies that the quickest forced win takes, or as many as were searched in full.
    pub depth: u32,
    /// That win, against the defence that holds out longest.
    pub line: Vec<String>,
    /// How many positions were looked at.
    pub positions: u64,
    /// Whether it was told to stop, or ran out of time, before the depth that was asked for.
    pub interrupted: bool,
}

/// Looks for the wins of one side.
struct Prover<'a> {
    variant: &'a Variant,
    lines: Box<dyn Lookahead + 'a>,
    side: usize,
    is_stopped: &'a dyn Fn() -> bool,
    /// By a position's whole spelling, since a hash that two share would make a false proof.
    known: FxHashMap<Box<[u64]>, Known>,
    words_kept: usize,
    /// Whether positions that differ only in their clocks have to be told apart.
    reads_clocks: bool,
    /// By depth, the move that last settled a position, which often settles the next too.
    killers: Vec<Option<Glimpse>>,
    /// How often each move has, with the deeper times counting for more.
    merits: FxHashMap<(FamilyId, Square, Square), u64>,
    worths: Vec<i32>,
    positions: u64,
}

#[derive(Clone, Copy)]
struct Known {
    depth: u32,
    wins: bool,
    /// The move that settled it.
    index: u32,
}

impl<'a> Prover<'a> {
    fn new(variant: &'a Variant, setup: &Setup, side: usize, is_stopped: &'a dyn Fn() -> bool) -> Self {
        let (rules, mut lines) = (variant.model(), variant.lookahead());
        lines.enter(setup);
        Self {
            variant,
            lines,
            side,
            is_stopped,
            known: FxHashMap::default(),
            words_kept: 0,
            reads_clocks: rules.has_field(Field::Clock) || rules.has_field(Field::MoveNumber),
            killers: vec![None; DEEPEST as usize + 1],
            merits: FxHashMap::default(),
            worths: vec![1; rules.sort_count()],
            positions: 0,
        }
    }

    fn has_won(&mut self) -> Result<bool, Fault> {
        self.variant.is_won_by(&mut *self.lines, self.side)
    }

    fn wins_after(&mut self, index: usize, depth: u32) -> Result<bool, Fault> {
        self.lines.make(index)?;
        let wins = crate::stack::with_room(|| self.wins(depth))?;
        self.lines.back();
        Ok(wins)
    }

    /// After a stop the answer means nothing.
    fn wins(&mut self, depth: u32) -> Result<bool, Fault> {
        self.positions += 1;
        if depth == 0 || (self.is_stopped)() {
            return self.has_won();
        }
        let mut words = Vec::new();
        if depth > 1 {
            self.lines.spell(&mut words);
            words.truncate(words.len() - usize::from(!self.reads_clocks));
        }
        let known = self.known.get(&words[..]).copied();
        if let Some(known) = known.filter(|it| if it.wins { it.depth <= depth } else { it.depth >= depth }) {
            return Ok(known.wins);
        }
        let mut moves: Vec<_> = self.lines.list(&self.worths)?.iter().copied().enumerate().collect();
        if moves.is_empty() {
            return self.has_won();
        }
        let is_choosing = self.variant.side_to_choose(&mut *self.lines)? == self.side;
        // The loser would rather claim a draw.
        if !is_choosing && self.variant.end(&mut *self.lines, false)?.is_some() {
            return Ok(false);
        }
        let name = |glimpse: &Glimpse| (glimpse.family, glimpse.origin, glimpse.destination);
        moves.sort_by_cached_key(|(index, glimpse)| {
            let is_first = [
                known.map(|it| it.index as usize) == Some(*index),
                self.killers[depth as usize] == Some(*glimpse),
            ];
            Reverse((is_first, self.merits.get(&name(glimpse)).copied(), glimpse.gain))
        });
        let mut found = Known { depth, wins: !is_choosing, index: u32::MAX };
        for (index, glimpse) in moves {
            if self.wins_after(index, depth - 1)? == is_choosing {
                (found.wins, found.index) = (is_choosing, index as u32);
                self.killers[depth as usize] = Some(glimpse);
                *self.merits.entry(name(&glimpse)).or_default() += 1 << depth.min(20);
                break;
            }
        }
        if depth > 1 {
            if self.words_kept > MOST_WORDS_KEPT {
                self.forget_shallow();
            }
            self.words_kept += if known.is_none() { words.len() + WORDS_PER_ENTRY } else { 0 };
            self.known.insert(words.into(), found);
        }
        Ok(found.wins)
    }

    /// Keeps at most half, and of those the ones that took longest to learn.
    fn forget_shallow(&mut self) {
        let mut depths: Vec<_> = self.known.values().map(|known| known.depth).collect();
        let middle = *depths.select_nth_unstable(self.known.len() / 2).1;
        self.known.retain(|_, known| known.depth > middle);
        self.words_kept = self.known.keys().map(|words| words.len() + WORDS_PER_ENTRY).sum();
    }

    /// `depth` must be the least within which the side wins.
    fn line(&mut self, setup: &Setup, depth: u32) -> Result<Vec<Action>, Fault> {
        let rules = self.variant.model();
        let is_choosing = rules.sides[BoardId::FIRST][self.variant.acting(setup)?] == self.side;
        for action in self.variant.evaluator().legal(setup)?.into_iter().filter(|_| depth > 0) {
            let after = self.variant.evaluator().play(setup, &action)?.setup;
            self.lines.enter(&after);
            let is_best =
                if is_choosing { self.wins(depth - 1)? } else { depth < 2 || !self.wins(depth - 2)? };
            self.lines.back();
            if is_best {
                return Ok([vec![action], self.line(&after, depth - 1)?].concat());
            }
        }
        Ok(Vec::new())
    }
}

impl Variant {
    /// The search of [`Game::solve`], which is told each depth that it has finished.
    pub(crate) fn forced_win(
        &self,
        setup: &Setup,
        depth: u32,
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(u32),
    ) -> Result<Solution, Fault> {
        let (rules, mut solution) = (self.model(), Solution::default());
        let mut provers: Vec<_> =
            (0..rules.side_count()).map(|side| Prover::new(self, setup, side, is_stopped)).collect();
        for (reach, side) in
            (0..=depth).flat_map(|reach| (0..rules.side_count()).map(move |side| (reach, side)))
        {
            let prover = &mut provers[side];
            let wins = crate::stack::with_room(|| prover.wins(reach))?;
            solution.interrupted = is_stopped();
            // A win that is proved is worth its line, however late it is.
            prover.is_stopped = if wins { &|| false } else { is_stopped };
            let line = (wins && !solution.interrupted).then(|| prover.line(setup, reach)).transpose()?;
            solution.positions += std::mem::take(&mut prover.positions);
            if solution.interrupted {
                solution.depth = reach.saturating_sub(1);
                break;
            }
            solution.depth = reach;
            tell(reach);
            if let Some(line) = line {
                let own = rules.players.indices().filter(|&player| rules.sides[0][player] == side);
                solution.winners = own.map(|player| rules.seat_name(BoardId::FIRST, player)).collect();
                solution.line = line.iter().map(|action| notation::move_text(rules, action)).collect();
                break;
            }
        }
        Ok(solution)
    }
}

impl Game {
    /// Looks for a side that wins within `depth` plies whatever the others do. All cards are seen, and claimed draws
    /// are ignored. Of `settings` it uses `time`, `stop` and `progress`.
    pub fn solve(&self, depth: u32, settings: &Settings) -> Result<Solution, Error> {
        let (variant, began) = (&self.variant, Stopwatch::start(self.variant.host()));
        if depth > DEEPEST {
            let help = format!("give a depth of at most {DEEPEST}");
            let message = Limit::new(DEEPEST, "moves deep").passed("this search goes", depth);
            return Err(Problem::new(Code::Limit, message, help).into());
        }
        if variant.model().turn_count() > 1 {
            let message = "on several boards nothing is forced, since any may move next";
            let help = "solve a variant with one board";
            return Err(Problem::usage(message, help).into());
        }
        let tell = |reach| settings.tell(f64::from(reach) / f64::from(depth.max(1)));
        variant.checked(variant.forced_win(&self.setup, depth, &|| settings.is_over(began), &tell))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (winners, depth) = (self.winners.join(" and "), plies(self.depth as usize));
        match (winners.is_empty(), self.depth) {
            (true, _) => write!(
                formatter,
                "Nobody can force a win within {depth}. That says nothing of longer games."
            )?,
            (false, 0) => write!(formatter, "The game is already won, by {winners}.")?,
            (false, _) => write!(
                formatter,
                "A win is forced for {winners} in {depth}, and in no fewer: {}",
                self.line.join(" ")
            )?,
        }
        let early = if self.interrupted { ", and was stopped before it could look deeper" } else { "" };
        write!(formatter, "\nIt looked at {}{early}.", counted(self.positions, "position"))
    }
}
