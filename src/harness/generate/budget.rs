//! How many games and positions a run is to have, and how far it has got.

use crate::harness::settings::{Effort, Settings, Shortfall};

/// The positions that one task of the search looks at. A sweep may look at more, and then stands for several.
pub const BATCH: u64 = 64;
/// Of every five steps, games may take two and the search three.
const FIFTHS: [u64; 2] = [2, 3];
/// A run gets so many games and batches, unless they cost `MOST_OVERRUN` times their steps.
const LEAST: [u64; 2] = [10, 24];
const MOST_OVERRUN: u64 = 12;

/// What to do unless the settings say otherwise.
#[derive(Clone, Copy)]
pub struct Budget {
    pub games: u64,
    pub positions: u64,
    /// Costly rules get less, so that every variant takes a similar time.
    pub steps: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Game,
    Batch,
}

#[derive(Clone, Copy, Default)]
struct Account {
    /// In tasks, over all shards.
    planned: u64,
    /// Those of this shard whose slots have come.
    due: u64,
    /// Games, or positions of the search.
    done: u64,
    steps: u64,
}

/// Games and batches are spread evenly over numbered slots.
pub struct Schedule<'a> {
    settings: &'a Settings,
    /// By kind of work.
    accounts: [Account; 2],
    positions: u64,
    /// Over all shards; `None` where the settings say how much to do.
    most_steps: Option<u64>,
    is_open_ended: bool,
    slots_done: u64,
}

impl<'a> Schedule<'a> {
    pub fn new(budget: Budget, settings: &'a Settings) -> Self {
        let is_uncounted = settings.games.or(settings.positions).is_none();
        let is_open_ended = is_uncounted && settings.time.is_some();
        // With only a time to go by, the usual work is done over and over, in its usual mixture.
        let times = if is_open_ended { 1 << 32 } else { 1 };
        let positions = settings.positions.unwrap_or(budget.positions * times);
        let planned = [settings.games.unwrap_or(budget.games * times), positions.div_ceil(BATCH)];
        Self {
            settings,
            accounts: planned.map(|planned| Account { planned, ..Account::default() }),
            positions,
            most_steps: (is_uncounted && !is_open_ended).then_some(budget.steps),
            is_open_ended,
            slots_done: 0,
        }
    }

    /// The steps at which a single task is given up.
    pub fn most_steps_of_task(&self) -> u64 {
        self.most_steps.map_or(u64::MAX, |steps| steps * 2)
    }

    fn slots(&self) -> u64 {
        self.accounts[0].planned.max(self.accounts[1].planned)
    }

    /// What one kind of work may cost in this shard.
    fn allowance(&self, work: Work) -> u64 {
        let shards = self.settings.shard.map_or(1, |(_, of)| of.max(1));
        self.most_steps.map_or(u64::MAX, |steps| steps / 5 * FIFTHS[work as usize] / shards)
    }

    fn tasks_done(&self, work: Work) -> u64 {
        self.accounts[work as usize].done / if work == Work::Batch { BATCH } else { 1 }
    }

    fn is_spent(&self, work: Work) -> bool {
        let (steps, allowance) = (self.accounts[work as usize].steps, self.allowance(work));
        steps > allowance
            && (self.tasks_done(work) >= LEAST[work as usize] || steps / MOST_OVERRUN > allowance)
    }

    /// The next tasks, each with a number of its own; `None` when there are no more.
    pub fn next_round(&mut self) -> Option<Vec<(Work, u64)>> {
        let (first, slots) = (self.slots_done, self.slots());
        if first == slots {
            return None;
        }
        // Early rounds are short, since that is when the corpus changes fastest.
        self.slots_done = slots.min(first + (first / 8).clamp(4, 32));
        let (mut tasks, mut begun) =
            (Vec::new(), [Work::Game, Work::Batch].map(|work| self.tasks_done(work)));
        for (slot, work) in
            (first..self.slots_done).flat_map(|slot| [(slot, Work::Game), (slot, Work::Batch)])
        {
            let (is_spent, kind) = (self.is_spent(work), work as usize);
            let account = &mut self.accounts[kind];
            let before = |slot: u64| (u128::from(slot) * u128::from(account.planned)).div_ceil(slots.into());
            if before(slot + 1) > before(slot) && self.settings.owns(before(slot) as u64) {
                account.due += 1;
                if !is_spent && begun[kind] < account.due {
                    begun[kind] += 1;
                    tasks.push((work, slot * 2 + kind as u64));
                }
            }
        }
        Some(tasks)
    }

    pub fn record(&mut self, work: Work, effort: &Effort) {
        let account = &mut self.accounts[work as usize];
        account.done += if work == Work::Game { effort.games } else { effort.positions };
        account.steps += effort.steps;
    }

    pub fn is_untouched(&self) -> bool {
        self.accounts.iter().all(|account| account.done == 0)
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f64 {
        let spent = self.accounts.iter().map(|account| account.steps as f64).sum::<f64>();
        let allowed = self.allowance(Work::Game) as f64 + self.allowance(Work::Batch) as f64;
        (self.slots_done as f64 / self.slots().max(1) as f64).max(spent / allowed)
    }

    /// What the steps, or else the time, have cut off.
    pub fn shortfall(&self, is_late: bool) -> Option<Shortfall> {
        let (shard, shards) = self.settings.shard.unwrap_or((1, 1));
        let own_part = |all: u64| all.saturating_sub(shard.saturating_sub(1)).div_ceil(shards.max(1));
        let [games, search] = self.accounts;
        let planned =
            [own_part(games.planned), own_part(search.planned).saturating_mul(BATCH).min(self.positions)];
        let is_cut = |work: Work| {
            self.accounts[work as usize].done < planned[work as usize] && (is_late || self.is_spent(work))
        };
        (!self.is_open_ended && (is_cut(Work::Game) || is_cut(Work::Batch))).then(|| Shortfall {
            games: games.done,
            games_planned: planned[0],
            positions: search.done.min(planned[1]),
            positions_planned: planned[1],
            by_time: is_late,
            flags: format!("--games {} --positions {}", games.planned, self.positions),
        })
    }
}
