//! What alpha-beta keeps from one part of its search for another: scores of positions, and which moves did well.

use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

use crate::engine::Glimpse;

/// A score is a lead, or else `WIN` less the plies to the end of the game.
pub const WIN: i32 = 30_000;
pub const DEEPEST: usize = 96;
const LARGEST_TABLE: u64 = 1 << 20;
const MERITS: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    key: u64,
    /// What the score lies between.
    bounds: [i16; 2],
    depth: i16,
    pub best: u16,
}

/// Where in the tree a position is, and the scores between which its own matters.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub last: Option<Glimpse>,
}

/// In the table, a win counts its plies from the position itself.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= WIN - 2 * DEEPEST as i32 { score + score.signum() * plies } else { score }
}

impl Entry {
    /// The score, if this is all that the window needs to know.
    pub fn settles(self, Window { alpha, beta, depth, ply, .. }: Window) -> Option<i32> {
        match self.bounds.map(|bound| shifted(bound.into(), -(ply as i32))) {
            _ if i32::from(self.depth) < depth => None,
            [least, most] if least >= beta || least == most => Some(least),
            [_, most] => (most <= alpha).then_some(most),
        }
    }
}

#[derive(Default)]
pub struct Table(Vec<Entry>);

impl Table {
    pub fn make_room(&mut self, positions: u64) {
        let size = positions.saturating_mul(2).clamp(1 << 8, LARGEST_TABLE).next_power_of_two();
        self.0.resize(self.0.len().max(size as usize), Entry::default());
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[key as usize & (self.0.len() - 1)]).filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, key: u64, Window { alpha, beta, depth, ply, .. }: Window, score: i32, best: u16) {
        let (kept, place) = (shifted(score, ply as i32) as i16, key as usize & (self.0.len() - 1));
        let beyond = (WIN + 2 * DEEPEST as i32) as i16;
        let bounds = [if score > alpha { kept } else { -beyond }, if score < beta { kept } else { beyond }];
        self.0[place] = Entry { key, bounds, depth: depth as i16, best };
    }
}

/// How well quiet moves have done: anywhere, by a hash of the move; and lately, at each ply.
pub struct Merits {
    overall: Vec<i32>,
    killers: [[Option<Glimpse>; 2]; DEEPEST],
}

fn place(side: usize, glimpse: &Glimpse) -> usize {
    FxBuildHasher.hash_one((side, glimpse.family, glimpse.origin, glimpse.destination)) as usize % MERITS
}

impl Merits {
    pub fn new() -> Self {
        Self { overall: vec![0; MERITS], killers: [[None; 2]; DEEPEST] }
    }

    /// It is below `1 << 28`.
    pub fn of(&self, side: usize, ply: usize, glimpse: &Glimpse) -> i32 {
        let age = self.killers[ply].iter().position(|killer| *killer == Some(*glimpse));
        age.map_or(self.overall[place(side, glimpse)], |age| (1 << 27) - age as i32)
    }

    /// The move that led to the window was good enough, and the others that were tried were not.
    pub fn credit(
        &mut self,
        side: usize,
        Window { depth, ply, last, .. }: Window,
        tried: impl Iterator<Item = Glimpse>,
    ) {
        let killers = &mut self.killers[ply - 1];
        if killers[0] != last {
            *killers = [last, killers[0]];
        }
        let bonus = ((depth + 1) * (depth + 1)).min(200) * 16;
        for glimpse in tried {
            let merit = &mut self.overall[place(side, &glimpse)];
            *merit += if Some(glimpse) == last { bonus } else { -bonus } - *merit * bonus / (1 << 14);
        }
    }
}
