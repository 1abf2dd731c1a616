//! Sees to it that every card is played and tested: alone, or together with every other.

use super::inspector::{Notes, Verifier};
use super::report::PairsReport;
use crate::engine::{Setup, steps_so_far};
use crate::harness::generate::{Inspector, Synthesiser, TestCase};
use crate::harness::settings::{Effort, Settings};
use crate::{harness::generate::random::Random, rules::CardId};

/// For one card, and for one pair: how many games are wanted. Then how many tries they may take.
const SCENES: [usize; 2] = [6, 3];
const TRIES: usize = 600;
/// Of one card's games, the search begins from so many.
const SEARCHED_SCENES: u64 = 2;
/// Results are taken in order after so many, so that threads make no difference to the answer.
const ROUND: usize = 32;

pub struct Trials<'a> {
    pub verifier: &'a Verifier<'a>,
    pub synthesiser: &'a Synthesiser,
    pub settings: &'a Settings,
}

struct Trial {
    cards: Vec<CardId>,
    has_met: bool,
    /// For a card alone, the positions just before and after some of its plays and further steps.
    plays: Vec<Setup>,
}

impl Trials<'_> {
    fn cards(&self) -> Vec<CardId> {
        if self.synthesiser.hands.is_empty() { Vec::new() } else { self.synthesiser.rules().dealt_cards() }
    }

    /// Gives the cards that fall to this shard, and positions from their games for the search to vary.
    pub fn singles(&self, notes: &mut Notes, effort: &mut Effort) -> (Vec<CardId>, Vec<Setup>) {
        let cards = self.settings.share(self.cards());
        let tried = self.run(cards.iter().map(|&card| vec![card]).collect(), notes, effort);
        (cards, tried.into_iter().flat_map(|trial| trial.plays).collect())
    }

    pub fn pairs(&self, notes: &mut Notes, effort: &mut Effort) -> PairsReport {
        let cards = self.cards();
        let pairs = cards.iter().enumerate();
        let pairs = pairs.flat_map(|(index, &one)| cards[index..].iter().map(move |&other| vec![one, other]));
        let tried = self.run(self.settings.share(pairs), notes, effort);
        let name = |card: CardId| self.synthesiser.rules().cards[card].name.clone();
        let apart = tried.iter().filter(|trial| !trial.has_met);
        let apart = apart.map(|trial| [name(trial.cards[0]), name(trial.cards[1])]).collect();
        PairsReport { tried: tried.len() as u64, apart }
    }

    /// Gives those that it got to.
    fn run(&self, groups: Vec<Vec<CardId>>, notes: &mut Notes, effort: &mut Effort) -> Vec<Trial> {
        if groups.is_empty() {
            return Vec::new();
        }
        let (mut tried, middle_games) =
            (Vec::new(), self.synthesiser.middle_games(&mut Random::new(self.settings.seed, 1 << 32)));
        for round in groups.chunks(ROUND) {
            effort.interrupted |= self.settings.is_stopped();
            if effort.interrupted || self.verifier.first_failure(notes).is_some() {
                break;
            }
            let results = self.verifier.variant.host().up_to_first(
                round,
                |cards| self.trial(cards, &middle_games),
                |(notes, ..)| notes.is_past_limit(),
            );
            for (cards, (more, spent, plays)) in round.iter().zip(results) {
                self.verifier.merge(notes, more);
                effort.add(&spent);
                tried.push(Trial { cards: cards.clone(), has_met: spent.games > 0, plays });
            }
            self.settings.tell(tried.len() as f64 / groups.len() as f64);
        }
        tried
    }

    fn trial(&self, cards: &[CardId], middle_games: &[Setup]) -> (Notes, Effort, Vec<Setup>) {
        let (first_step, mut plays) = (steps_so_far(), Vec::new());
        let (variant, verifier) = (&self.synthesiser.variant, self.verifier);
        let task = cards.iter().fold(1, |task, &card| task << 8 | card.index() as u64) << 32;
        let (mut random, mut notes, mut effort) =
            (Random::new(self.settings.seed, task), Notes::default(), Effort::default());
        'games: for (game, has_met) in (0..TRIES)
            .filter_map(|_| self.synthesiser.scene(cards, middle_games, &mut random))
            .take(SCENES[cards.len() - 1])
        {
            let mut case = TestCase::at(game.origin.clone());
            for next in game.played.iter().map(Some).chain([None]) {
                let is_play =
                    next.is_some_and(|action| variant.model().families[action.family].card.is_some());
                let examination =
                    verifier.test_scene(&mut notes, &case, cards.len() == 1 && is_play && effort.games == 0);
                effort.add(&Effort {
                    positions: 1,
                    synthesised: 1,
                    moves: examination.legal.len() as u64,
                    ..Effort::default()
                });
                if verifier.first_failure(&notes).is_some() {
                    break 'games;
                }
                let is_kept = effort.games < SEARCHED_SCENES
                    && next.is_some_and(|action| {
                        *cards == *variant.model().families[action.family].card.as_slice()
                    });
                plays.extend(is_kept.then(|| case.setup.clone()));
                next.map(|action| case.play(variant, action));
                plays.extend(is_kept.then(|| case.setup.clone()));
            }
            verifier.conclude(&mut notes, &game);
            effort.games += u64::from(has_met);
        }
        (notes, Effort { steps: steps_so_far() - first_step, ..effort }, plays)
    }
}
