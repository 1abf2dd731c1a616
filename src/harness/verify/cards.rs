//! Sees to it that every card is played and tested: alone, or together with every other.

use super::{inspector::Notes, *};
use crate::{harness::generate::dice::Dice, parallel::up_to_first, rules::CardId};

/// For one card, and for one pair: how many games are wanted. Then how many tries they may take.
const SCENES: [usize; 2] = [6, 3];
const TRIES: usize = 600;
/// Results are taken in order after so many, so that threads make no difference to the answer.
const ROUND: usize = 32;

pub struct Trials<'a> {
    pub verifier: &'a Verifier<'a>,
    pub recipe: &'a Recipe,
    pub settings: &'a Settings,
}

impl Trials<'_> {
    fn cards(&self) -> Vec<CardId> {
        if self.recipe.hands.is_empty() { Vec::new() } else { self.recipe.rules().dealt_cards() }
    }

    /// Gives the cards that fall to this shard.
    pub fn singles(&self, notes: &mut Notes, effort: &mut Effort) -> Vec<CardId> {
        let cards = self.settings.share(self.cards());
        self.run(cards.iter().map(|&card| vec![card]).collect(), notes, effort);
        cards
    }

    pub fn pairs(&self, notes: &mut Notes, effort: &mut Effort) -> PairsReport {
        let cards = self.cards();
        let pairs = cards
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| cards[index..].iter().map(move |&other| vec![one, other]));
        let tried = self.run(self.settings.share(pairs), notes, effort);
        let name = |card: CardId| self.recipe.rules().cards[card].name.clone();
        let apart = tried
            .iter()
            .filter(|(_, has_met)| !has_met)
            .map(|(pair, _)| [name(pair[0]), name(pair[1])])
            .collect();
        PairsReport { tried: tried.len() as u64, apart }
    }

    /// Gives those that it got to, and whether their cards met.
    fn run(
        &self,
        groups: Vec<Vec<CardId>>,
        notes: &mut Notes,
        effort: &mut Effort,
    ) -> Vec<(Vec<CardId>, bool)> {
        let mut tried = Vec::new();
        for round in groups.chunks(ROUND) {
            effort.interrupted |= self.settings.is_stopped();
            if effort.interrupted || self.verifier.first_failure(notes).is_some() {
                break;
            }
            let results = up_to_first(round, |cards| self.trial(cards), |(notes, _)| notes.is_past_limit());
            for (cards, (more, spent)) in round.iter().zip(results) {
                self.verifier.merge(notes, more);
                effort.add(&spent);
                tried.push((cards.clone(), spent.games > 0));
            }
            self.settings.tell(tried.len() as f64 / groups.len() as f64);
        }
        tried
    }

    fn trial(&self, cards: &[CardId]) -> (Notes, Effort) {
        let (variant, verifier) = (&self.recipe.variant, self.verifier);
        let task = cards.iter().fold(1, |task, &card| task << 8 | card as u64) << 32;
        let (mut dice, mut notes, mut effort) =
            (Dice::new(self.settings.seed, task), Notes::default(), Effort::default());
        for (game, has_met) in
            (0..TRIES).filter_map(|_| self.recipe.scene(cards, &mut dice)).take(SCENES[cards.len() - 1])
        {
            let mut specimen = Specimen::at(game.origin.clone());
            for next in game.played.iter().map(Some).chain([None]) {
                let is_play =
                    next.is_some_and(|action| variant.model().families[action.family].card.is_some());
                let examination = verifier.test_scene(
                    &mut notes,
                    &specimen,
                    cards.len() == 1 && is_play && effort.games == 0,
                );
                effort.add(&Effort {
                    positions: 1,
                    synthesised: 1,
                    moves: examination.legal.len() as u64,
                    steps: examination.steps,
                    ..Effort::default()
                });
                if verifier.first_failure(&notes).is_some() {
                    return (notes, effort);
                }
                next.map(|action| specimen.play(variant, action));
            }
            verifier.conclude(&mut notes, &game);
            effort.games += u64::from(has_met);
        }
        (notes, effort)
    }
}
