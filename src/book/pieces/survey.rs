//! What a piece can do from one square, with an example of each move that dots and crosses cannot show.

use std::collections::BTreeMap;

use super::example::{Example, Key, key};
use super::sample::Sighting;
use super::trial::{Allowance, Trial};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::diagram::layout::agreement;
use crate::engine::Chance;
use crate::engine::plain::Reach;
use crate::rules::Sort;

const CROWDS: usize = 24;
const MOST_SIGHTINGS_TRIED: usize = 30;

pub struct Survey {
    pub origin: Square,
    /// Where it can go on an empty board, and where it can take a lone enemy by landing on it or from afar.
    pub dots: SquareSet,
    pub crosses: SquareSet,
    /// One for each family of moves, with and without a capture.
    pub examples: BTreeMap<Key, Example>,
    /// What the dots and crosses stand for.
    shown: Vec<Key>,
}

/// Whether it takes one piece, by landing on it.
fn is_ordinary(reach: &Reach) -> bool {
    reach.taken == SquareSet::single(reach.action.destination)
}

impl Survey {
    /// With no other piece on the board, and then with one enemy on each square in turn.
    pub fn new(trial: &Trial, origin: Square, allowance: &Allowance) -> Self {
        let rules = trial.rules();
        let (dots, shown) = (trial.steps(origin), trial.lone_moves(origin).map(key).collect());
        let mut survey = Self { origin, dots, crosses: SquareSet::EMPTY, examples: BTreeMap::new(), shown };
        let kind = Some(rules.kind_of(trial.sort));
        let captures = rules.families.iter().any(|family| family.kind == kind && family.captures());
        // Some pieces take only certain kinds.
        for prey in trial.company(1).into_iter().take(if captures { 8 } else { 1 }) {
            let squares = rules.board.squares.squares().filter(|&square| square != origin);
            for square in squares.take_while(|_| allowance.lasts()) {
                survey.try_beside(trial, prey, square);
            }
            if survey.captures() {
                break;
            }
        }
        survey
    }

    pub fn captures(&self) -> bool {
        self.crosses.any() || self.examples.keys().any(|&(_, captures)| captures)
    }

    fn try_beside(&mut self, trial: &Trial, prey: Sort, square: Square) {
        let mut setup = trial.alone(self.origin);
        trial.put(&mut setup, prey, square);
        for reach in trial.moves(&setup, self.origin) {
            if reach.taken.has(square) && [square, self.origin].contains(&reach.action.destination) {
                self.crosses = self.crosses | SquareSet::single(square);
                self.shown.extend(is_ordinary(&reach).then(|| key(&reach)));
            }
            if !self.shows(&reach) {
                self.offer(trial, Example { setup: setup.clone(), reach });
            }
        }
    }

    fn shows(&self, reach: &Reach) -> bool {
        let end = reach.action.destination;
        if reach.taken.any() { is_ordinary(reach) && self.crosses.has(end) } else { self.dots.has(end) }
    }

    /// Keeps the plainest: with few pieces, close together, and going forward.
    fn offer(&mut self, trial: &Trial, example: Example) {
        let (board, facing) = (&trial.rules().board, trial.rules().players[example.setup.actor].facing);
        let oddness = |Example { setup, reach }: &Example| {
            let (file, rank) = board.coordinates(reach.action.origin);
            let offset = |square| (board.coordinates(square).0 - file, board.coordinates(square).1 - rank);
            let squares = setup.pieces().map(|(_, square, _)| square).chain([reach.action.destination]);
            let spread: i32 = squares.map(offset).map(|(east, north)| east.abs() + north.abs()).sum();
            let (east, north) = offset(reach.action.destination);
            (setup.pieces().count(), spread, -agreement(board, Vector(east, north), facing))
        };
        if self.examples.get(&key(&example.reach)).is_none_or(|known| oddness(&example) < oddness(known)) {
            self.examples.insert(key(&example.reach), example);
        }
    }

    /// Finds the moves that need two other pieces or more, such as a capture over a screen.
    pub fn try_crowds(&mut self, trial: &Trial, allowance: &Allowance) {
        let (enemies, friends, mut random) = (trial.company(1), trial.company(0), Chance::default());
        let settled: Vec<_> = self.examples.keys().copied().collect();
        for round in (0..CROWDS).take_while(|_| allowance.lasts()) {
            let mut setup = trial.alone(self.origin);
            for square in trial.rules().board.squares.squares().filter(|&square| square != self.origin) {
                match random.below(3 + round % 4) {
                    0 => trial.put(&mut setup, enemies[0], square),
                    1 if round % 3 > 0 => trial.put(&mut setup, friends[0], square),
                    _ => {}
                }
            }
            let mut novel = trial.moves(&setup, self.origin);
            novel.retain(|reach| !self.shows(reach) && !settled.contains(&key(reach)));
            novel.sort_by_key(|reach| (key(reach), reach.taken.count(), reach.action.route.len()));
            novel.dedup_by_key(|reach| key(reach));
            for reach in novel {
                let example = Example { setup: setup.clone(), reach }.stripped(trial, allowance);
                // The pieces that it took by the way may be gone now.
                if !self.shows(&example.reach) {
                    self.offer(trial, example);
                }
            }
        }
    }

    /// Finds the moves that need a history or a certain square, among those that were really on offer.
    pub fn try_sightings(&mut self, trial: &Trial, sightings: &[&Sighting], allowance: &Allowance) {
        let (rules, mut tried) = (trial.rules(), 0);
        for Sighting { setup, made } in sightings.iter().copied() {
            let (action, wanted) = (&made.action, (made.action.family, made.captures));
            let family = &rules.families[action.family];
            let is_its = action.board == 0
                && setup.actor == rules.owner_of(trial.sort)
                && family.kind == Some(rules.kind_of(trial.sort))
                && !family.is_drop
                && setup.in_force == trial.variant.start_setup().in_force;
            if !is_its || self.shown.contains(&wanted) || self.examples.contains_key(&wanted) {
                continue;
            }
            tried += 1;
            if tried > MOST_SIGHTINGS_TRIED || !allowance.lasts() {
                return;
            }
            let mut moves = trial.moves(setup, action.origin).into_iter();
            if let Some(reach) = moves.find(|it| it.action == *action && !self.shown.contains(&key(it))) {
                self.offer(trial, Example { setup: (**setup).clone(), reach }.stripped(trial, allowance));
            }
        }
    }
}
