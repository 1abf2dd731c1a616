//! Lines that capture only at their end, and the ranges that they give a piece.

use super::tables::Shape;
use super::{Attempt, Compiler};
use crate::board::{Bits, SquareSet};
use crate::engine::compiled::plan::{Ends, Generator, Line, PieceRange, Range, SetwiseStep, Stage};
use crate::engine::compiled::{code::Set, table::Table};
use crate::rules::{LayerId, PlayerId, SetOperator, Sort};

/// More steps than these cost more than one table for each piece, and than several.
const MOST_STEPS_FOR_A_TABLE: usize = 4;
const MOST_STEPS_FOR_TABLES: usize = 8;
/// Twins are looked for only so far away, since that takes time in the square of their number.
const FARTHEST_TWIN: usize = 64;

/// A line that captures only at its end, if at all, with the tests at its end set apart.
#[derive(Clone)]
pub struct Leg {
    pub body: Line,
    pub landing: Set,
    pub captures: bool,
}

/// What a sort of piece may capture.
pub struct Prey {
    pub pieces: Set,
    /// Those, and the empty squares.
    or_empty: Set,
}

impl Leg {
    /// The test that the position sets its first square, and the rest of its body.
    pub(super) fn split_start(&self, compiler: &Compiler) -> (Set, &[Stage]) {
        let start = |stage: &Stage| match stage {
            Stage::On(set) if set.is_shared() => Some(set.clone()),
            _ => None,
        };
        let starts: Vec<_> = self.body.iter().map_while(start).collect();
        let length = starts.len();
        match compiler.sets.and(starts) {
            // A table holds a fixed test for nothing.
            Set::Constant(_) => (compiler.sets.everywhere(), &self.body),
            starts => (starts, &self.body[length..]),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn prey(&mut self, sort: Sort, mover: PlayerId) -> Attempt<Prey> {
        let (rules, sets) = (self.rules, self.sets);
        let (layer, enemies) = (rules.layer_of(sort), rules.prey_sorts(sort, mover));
        let prey = self.with_clauses(enemies, SetOperator::Except, &rules.never_captured, mover)?;
        // Few kinds are ever spared, so "all enemies but those" is shorter than a list of the rest.
        let spared = self.combine_pieces(SetOperator::Except, &self.of_sorts(enemies), &prey);
        let unspared = sets.not(self.on_layer(&spared, layer));
        Ok(Prey {
            pieces: sets.and([self.standing(layer, enemies), unspared.clone()]),
            or_empty: sets
                .and([sets.not(self.standing(layer, rules.layer_sorts(layer) & !enemies)), unspared]),
        })
    }

    pub(super) fn leg(&self, line: &[Stage]) -> Option<Leg> {
        fn only_moves(stage: &Stage) -> bool {
            match stage {
                Stage::Step(_) | Stage::Slide(..) | Stage::On(_) | Stage::If(_) => true,
                Stage::Repeat { lines, .. } => lines.iter().flatten().all(only_moves),
                _ => false,
            }
        }
        let tests = line
            .iter()
            .rev()
            .take_while(|stage| matches!(stage, Stage::On(_) | Stage::If(_) | Stage::Capture))
            .count();
        let (body, tail) = line.split_at(line.len() - tests);
        let mut leg = Leg { body: body.to_vec(), landing: self.sets.everywhere(), captures: false };
        for stage in tail {
            match stage {
                Stage::Capture if !leg.captures => leg.captures = true,
                Stage::On(set) if set.is_shared() => leg.landing = self.sets.and([leg.landing, set.clone()]),
                other => leg.body.push(other.clone()),
            }
        }
        // A landing test that came before a condition still goes first, since conditions cost more.
        if leg.body.len() > body.len() {
            leg.body.insert(body.len(), Stage::On(leg.landing.clone()));
        }
        leg.body.iter().all(only_moves).then_some(leg)
    }

    pub(super) fn generator_of_legs(&mut self, legs: &[Leg], prey: &Prey, layer: LayerId) -> Generator {
        let (written, legs) = (legs, self.with_prey(legs, prey, layer));
        let setwise = |leg: &Leg| {
            self.setwise(&[&leg.body[..], &[Stage::On(leg.landing.clone())]].concat(), leg.captures)
        };
        let steps = legs
            .iter()
            .map(setwise)
            .collect::<Option<Vec<_>>>()
            .filter(|_| self.have_distinct_lengths(written));
        if let Some(steps) = steps.as_ref().filter(|steps| steps.len() <= MOST_STEPS_FOR_A_TABLE) {
            return Generator::Setwise(steps.clone());
        }
        let (ranges, anywhere) = (self.ranges(&legs, layer), self.filter(&self.sets.everywhere()));
        let is_flooded = ranges.iter().any(|it| matches!(it.range, Range::Flood(..)));
        match (&ranges[..], steps) {
            ([PieceRange { starts, range: Range::Leaps(table), ends }], _) if *starts == anywhere => {
                Generator::Leaps(table.clone(), ends.clone())
            }
            ([PieceRange { starts, range: Range::Slides(rays), ends }], _) if *starts == anywhere => {
                Generator::Slides(rays.clone(), ends.clone())
            }
            (_, Some(steps)) if is_flooded || steps.len() <= MOST_STEPS_FOR_TABLES => {
                Generator::Setwise(steps)
            }
            _ if ranges.len() == 1 || self.never_meet(written) => Generator::Apart(ranges),
            _ => Generator::PerPiece(ranges),
        }
    }

    /// Two steps of one length could give the same move twice.
    fn have_distinct_lengths(&self, legs: &[Leg]) -> bool {
        let mut lengths = std::collections::HashSet::new();
        legs.iter().all(|leg| {
            self.setwise(&leg.body, false)
                .is_some_and(|SetwiseStep { distance, .. }| lengths.insert((distance, leg.captures)))
        })
    }

    /// Whether no two legs can give the same move: one captures and the other does not, or they begin under opposite
    /// tests, or they cannot end on the same square.
    fn never_meet(&self, legs: &[Leg]) -> bool {
        let board = &self.rules.board;
        if legs.len() < 2 || !self.may_analyse(legs.len() * (legs.len() + board.area())) {
            return legs.len() < 2;
        }
        let starts: Vec<_> = legs.iter().map(|leg| leg.split_start(self).0).collect();
        let rivals = (0..legs.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let rivals: Vec<_> = rivals
            .filter(|&(one, other)| {
                legs[one].captures == legs[other].captures
                    && starts[one] != self.sets.not(starts[other].clone())
            })
            .collect();
        board.squares.squares().all(|origin| {
            let ends = legs.iter().map(|leg| {
                self.farthest(std::slice::from_ref(&leg.body), SquareSet::single(origin), &mut {
                    SquareSet::EMPTY
                })
            });
            let ends = ends.collect::<Option<Vec<_>>>().filter(|_| self.may_analyse(rivals.len() / 16));
            ends.is_some_and(|ends| rivals.iter().all(|&(one, other)| !(ends[one] & ends[other]).any()))
        })
    }

    /// Puts the prey into the landings. A leg that captures takes in its twin that ends on an empty square.
    fn with_prey(&self, legs: &[Leg], prey: &Prey, layer: LayerId) -> Vec<Leg> {
        let (sets, empty) = (self.sets, Set::Outside(self.layout.layers[layer].occupied));
        let mut kept: Vec<_> = legs.iter().cloned().map(Some).collect();
        for (index, leg) in legs.iter().enumerate().filter(|(_, leg)| leg.captures) {
            let quiet = sets.and([leg.landing.clone(), empty.clone()]);
            let is_twin = |other: &Leg| !other.captures && other.landing == quiet && other.body == leg.body;
            let mut near = kept.iter_mut().skip(index.saturating_sub(FARTHEST_TWIN)).take(2 * FARTHEST_TWIN);
            let twin = near.find_map(|other| other.take_if(|other| is_twin(other)));
            let prey = if twin.is_some() { &prey.or_empty } else { &prey.pieces };
            kept[index] = Some(Leg { landing: sets.and([leg.landing.clone(), prey.clone()]), ..leg.clone() });
        }
        kept.into_iter().flatten().collect()
    }

    fn ranges(&mut self, legs: &[Leg], layer: LayerId) -> Vec<PieceRange> {
        let mut groups = Vec::<(_, Vec<_>)>::new();
        for leg in legs {
            let (start, body) = leg.split_start(self);
            grouped(&mut groups, (start, &leg.landing, leg.captures)).push(body);
        }
        let mut ranges = Vec::new();
        for ((start, landing, captures), bodies) in groups {
            let (starts, ends) = (self.filter(&start), Ends { open: self.filter(landing), captures });
            let mut add = |starts, range| ranges.push(PieceRange { starts, range, ends: ends.clone() });
            let (mut leaps, mut slides) = (Vec::new(), Vec::new());
            for body in bodies {
                match (self.shape(body, layer), self.trails(body)) {
                    (Shape::Leap, _) => leaps.push(body.to_vec()),
                    (Shape::Slide(vector), _) => slides.push(vector),
                    (_, Some(steps)) => add(starts.clone(), Range::RepeatedSteps(steps)),
                    _ => add(
                        self.starts(&start, &[body, &[Stage::On(landing.clone())]].concat()),
                        Range::Flood(body.to_vec(), self.horizons(body)),
                    ),
                }
            }
            if !leaps.is_empty() {
                add(starts.clone(), Range::Leaps(Table::new(&self.leap_table(&leaps), self.layout.words)));
            }
            if !slides.is_empty() {
                add(starts, Range::Slides(self.rays(slides).0));
            }
        }
        ranges
    }
}

/// The group that has this key, which is added if it is new.
pub fn grouped<K: PartialEq, V: Default>(groups: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = groups.iter().position(|(known, _)| *known == key).unwrap_or(groups.len());
    if index == groups.len() {
        groups.push((key, V::default()));
    }
    &mut groups[index].1
}
