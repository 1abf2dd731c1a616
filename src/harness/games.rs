//! Plays games, tests the invariants in every position on the way, and adds up what was found.

use std::ops::ControlFlow;

use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use rayon::prelude::*;

use super::{
    property::{Examination, Property, examine},
    shrink::{self, Witness},
    *,
};
use crate::{
    Game,
    engine::{Action, Setup},
    notation,
};

const LONGEST_GAME: usize = 400;
/// One position in so many gets the costly properties too.
const SAMPLING: u64 = 256;
/// Games are played in rounds of this many, and a round with a failure is the last.
const ROUND: u64 = 64;

/// A game as proptest makes and shrinks it: where it sets out, and which legal move to take at each ply.
pub type Script = (usize, Vec<u16>);

pub struct Playground<'a> {
    pub variant: &'a Variant,
    /// The start, then the rulings' positions.
    pub origins: Vec<Setup>,
    seed: u64,
}

impl Playground<'_> {
    /// Each game has a generator of its own, so it does not matter which thread plays it.
    pub fn script(&self, game: u64) -> impl ValueTree<Value = Script> + use<> {
        let seed = [self.seed, game, 0, 0].map(u64::to_le_bytes).concat();
        let config = Config { failure_persistence: None, ..Config::default() };
        let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
        let origin = prop_oneof![3 => Just(0), 1 => 0..self.origins.len()];
        let strategy = (origin, prop::collection::vec(any::<u16>(), 0..=LONGEST_GAME));
        strategy.new_tree(&mut runner).expect("no value is ever rejected")
    }

    /// Shows `visit` each position of a game, with the moves that led there; it gives the legal
    /// moves, or stops the game.
    pub fn walk<T>(
        &self,
        (origin, picks): &Script,
        mut visit: impl FnMut(&Setup, &[Action]) -> ControlFlow<T, Vec<Action>>,
    ) -> Option<T> {
        let (mut setup, mut played, mut picks) = (self.origins[*origin].clone(), Vec::new(), picks.iter());
        loop {
            let legal = match visit(&setup, &played) {
                ControlFlow::Break(result) => return Some(result),
                ControlFlow::Continue(legal) => legal,
            };
            let action = legal.get(usize::from(*picks.next()?).checked_rem(legal.len())?)?;
            setup = self.variant.evaluator().play(&setup, action).ok()?.setup;
            played.push(action.clone());
        }
    }
}

/// The moves by which a game may go on: none where one leads to an invalid position.
pub fn onward(examination: Examination) -> Vec<Action> {
    if examination.breach(Property::StaysValid).is_some() { Vec::new() } else { examination.legal }
}

#[derive(Clone, Copy, Default)]
struct Score {
    applied: u64,
    failures: u64,
    /// The game and ply of the first failure.
    first: Option<(u64, usize)>,
}

#[derive(Clone)]
struct Totals<'a> {
    properties: &'a [Property],
    games: u64,
    positions: u64,
    moves: u64,
    scores: Vec<Score>,
    situations: Vec<u64>,
}

impl<'a> Totals<'a> {
    fn new(variant: &Variant, properties: &'a [Property], games: u64) -> Self {
        let (scores, situations) =
            (vec![Score::default(); properties.len()], vec![0; variant.model().situations.len()]);
        Self { properties, games, positions: 0, moves: 0, scores, situations }
    }

    fn count(&mut self, examination: &Examination, place: (u64, usize)) {
        self.positions += 1;
        self.moves += examination.legal.len() as u64;
        self.situations
            .iter_mut()
            .zip(&examination.situations)
            .for_each(|(count, &is_met)| *count += u64::from(is_met));
        for (property, applied, breach) in &examination.results {
            if let Some(index) = self.properties.iter().position(|known| known == property) {
                self.scores[index].add(Score {
                    applied: *applied,
                    failures: breach.is_some().into(),
                    first: breach.as_ref().map(|_| place),
                });
            }
        }
    }

    fn plus(mut self, other: Self) -> Self {
        (self.games, self.positions, self.moves) =
            (self.games + other.games, self.positions + other.positions, self.moves + other.moves);
        self.scores.iter_mut().zip(other.scores).for_each(|(score, other)| score.add(other));
        self.situations.iter_mut().zip(other.situations).for_each(|(count, other)| *count += other);
        self
    }

    fn has_failure(&self) -> bool {
        self.scores.iter().any(|score| score.failures > 0)
    }

    fn report(
        self,
        variant: &Variant,
        witness: impl Fn(Property, (u64, usize)) -> Counterexample + Sync,
    ) -> Report {
        let rules = variant.model();
        let invariant = |(&property, score): (&Property, &Score)| {
            let (name, sentence) = property.name_and_sentence(variant);
            let (general, counterexample) = (
                !matches!(property, Property::Declared(_)),
                score.first.map(|place| witness(property, place)),
            );
            InvariantReport {
                name,
                sentence,
                general,
                applied: score.applied,
                failures: score.failures,
                counterexample,
            }
        };
        let situations = rules.situations.iter().zip(self.situations);
        Report {
            name: rules.name.clone(),
            options: shrink::changed_options(variant),
            games: self.games,
            positions: self.positions,
            moves: self.moves,
            invariants: self.properties.par_iter().zip(&self.scores).map(invariant).collect(),
            situations: situations
                .map(|(situation, met)| SituationReport {
                    name: rules.statements[situation.rule].name.clone(),
                    met,
                })
                .collect(),
            ..Report::default()
        }
    }
}

impl Score {
    fn add(&mut self, other: Self) {
        self.applied += other.applied;
        self.failures += other.failures;
        self.first = self.first.into_iter().chain(other.first).min();
    }
}

pub fn play(variant: &Variant, settings: &Settings, positions: &[Setup]) -> Report {
    let properties = &Property::all(variant);
    let playground =
        Playground { variant, origins: [&[variant.start().setup], positions].concat(), seed: settings.seed };
    let one_game = |game: u64| {
        let mut totals = Totals::new(variant, properties, 1);
        playground.walk::<()>(&playground.script(game).current(), |setup, played| {
            // An odd stride brings every ply of the sample round in turn.
            let is_sampled = (game.wrapping_mul(101) + played.len() as u64).is_multiple_of(SAMPLING);
            let examination = examine(variant, setup, if is_sampled { properties } else { &[] });
            totals.count(&examination, (game, played.len()));
            ControlFlow::Continue(onward(examination))
        });
        totals
    };
    let mut totals = Totals::new(variant, properties, 0);
    while totals.games < settings.games && !totals.has_failure() {
        // The first round is one game, so that a rule which burns all its fuel does so only once.
        let round =
            totals.games..settings.games.min(if totals.games == 0 { 1 } else { totals.games + ROUND });
        totals = round
            .into_par_iter()
            .map(one_game)
            .reduce_with(Totals::plus)
            .into_iter()
            .fold(totals, Totals::plus);
    }
    totals.report(variant, |property, (game, ply)| shrink::shrink(&playground, property, game, ply))
}

pub fn follow(mut game: Game, moves: &str) -> Result<Report, Error> {
    let (variant, origin) = (&game.variant.clone(), game.setup.clone());
    let properties = &Property::all(variant);
    let (mut totals, mut setups, mut played) = (Totals::new(variant, properties, 1), Vec::new(), Vec::new());
    let mut moves = notation::split_moves(moves).into_iter();
    loop {
        let examination = examine(variant, &game.setup, properties);
        totals.count(&examination, (0, played.len()));
        setups.push(game.setup.clone());
        match moves.next() {
            Some(text) if examination.breach(Property::RulesRun).is_none() => {
                played.push(game.play_one(&text)?)
            }
            _ => break,
        }
    }
    Ok(totals.report(variant, |property, (_, ply)| {
        let witness = Witness::new(variant, property, &origin, &played[..ply], &setups[ply]);
        witness.counterexample(&setups[ply])
    }))
}
