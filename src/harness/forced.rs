//! Whether a side can force a win within so many actions.

use serde::Serialize;
use std::{collections::HashMap, fmt};

use crate::engine::{Action, Fault, Setup};
use crate::limit::Limit;
use crate::problem::{Code, Error, Problem};
use crate::text::{counted, plies};
use crate::variant::{Game, Variant};
use crate::{harness::Settings, host::Stopwatch, notation, rules::BoardId};

const DEEPEST: u32 = 64;
/// Positions whose answers are kept, which bounds the memory.
const MOST_KEPT: usize = 150_000;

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

struct Solver<'a> {
    variant: &'a Variant,
    side: usize,
    is_stopped: &'a dyn Fn() -> bool,
    /// A depth, and whether the side wins within it.
    known: HashMap<Setup, (u32, bool)>,
    /// By depth, the action that last settled a position, which often settles the next too.
    killers: HashMap<u32, Action>,
    positions: u64,
}

impl Solver<'_> {
    /// After a stop the answer means nothing.
    fn wins(&mut self, setup: &Setup, depth: u32) -> Result<bool, Fault> {
        self.positions += 1;
        match self.known.get(setup).filter(|_| depth > 0) {
            Some(&(within, true)) if within <= depth => return Ok(true),
            Some(&(within, false)) if within >= depth => return Ok(false),
            _ => {}
        }
        let mut legal = if depth == 0 || (self.is_stopped)() {
            Vec::new()
        } else {
            self.variant.evaluator().legal(setup)?
        };
        if legal.is_empty() {
            let ended = self.variant.ending(setup, 1)?.filter(|ended| ended.is_final);
            return Ok(ended.is_some_and(|ended| super::scores(&ended.result)[self.side] == 1.0));
        }
        if let Some(killer) = legal.iter().position(|action| self.killers.get(&depth) == Some(action)) {
            legal.swap(0, killer);
        }
        let is_choosing = self.variant.side_at(setup, BoardId::FIRST)? == self.side;
        // The loser would rather claim a draw.
        if !is_choosing && self.variant.ending(setup, 1)?.is_some() {
            return Ok(false);
        }
        let mut wins = !is_choosing;
        for action in legal {
            let after = self.variant.evaluator().play(setup, &action)?.setup;
            if crate::stack::with_room(|| self.wins(&after, depth - 1))? == is_choosing {
                wins = is_choosing;
                self.killers.insert(depth, action);
                break;
            }
        }
        if depth > 1 && self.known.len() < MOST_KEPT {
            self.known.insert(setup.clone(), (depth, wins));
        }
        Ok(wins)
    }

    /// `depth` must be the least within which the side wins.
    fn line(&mut self, setup: &Setup, depth: u32) -> Result<Vec<Action>, Fault> {
        let is_choosing = self.variant.side_at(setup, BoardId::FIRST)? == self.side;
        for action in self.variant.evaluator().legal(setup)?.into_iter().filter(|_| depth > 0) {
            let after = self.variant.evaluator().play(setup, &action)?.setup;
            let is_best = if is_choosing {
                self.wins(&after, depth - 1)?
            } else {
                depth < 2 || !self.wins(&after, depth - 2)?
            };
            if is_best {
                return Ok([vec![action], self.line(&after, depth - 1)?].concat());
            }
        }
        Ok(Vec::new())
    }
}

impl Game {
    /// Looks for a side that wins within `depth` plies whatever the others do. All cards are seen, and claimed draws
    /// are ignored. Of `settings` it uses `time`, `stop` and `progress`.
    pub fn solve(&self, depth: u32, settings: &Settings) -> Result<Solution, Error> {
        let (variant, rules, began) =
            (&self.variant, self.variant.model(), Stopwatch::start(self.variant.host()));
        if depth > DEEPEST {
            let help = format!("give a depth of at most {DEEPEST}");
            let message = Limit::new(DEEPEST, "moves deep").passed("this search goes", depth);
            return Err(Problem::new(Code::Limit, message, help).into());
        }
        if rules.boards.len() > 1 {
            let message = "on several boards nothing is forced, since any may move next";
            let help = "solve a variant with one board";
            return Err(Problem::usage(message, help).into());
        }
        let is_stopped = &|| settings.is_over(began);
        let solver = |side| Solver {
            variant,
            side,
            is_stopped,
            known: HashMap::new(),
            killers: HashMap::new(),
            positions: 0,
        };
        let (mut solvers, mut solution): (Vec<_>, _) =
            ((0..variant.side_count()).map(solver).collect(), Solution::default());
        for (reach, side) in
            (0..=depth).flat_map(|reach| (0..variant.side_count()).map(move |side| (reach, side)))
        {
            let solver = &mut solvers[side];
            let line = variant.checked(
                solver
                    .wins(&self.setup, reach)
                    .and_then(|wins| wins.then(|| solver.line(&self.setup, reach)).transpose()),
            )?;
            (solution.positions, solution.interrupted) =
                (solution.positions + std::mem::take(&mut solver.positions), is_stopped());
            if solution.interrupted {
                solution.depth = reach.saturating_sub(1);
                break;
            }
            solution.depth = reach;
            settings.tell(f64::from(reach) / f64::from(depth.max(1)));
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
