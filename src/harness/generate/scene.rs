//! Short games in which given cards are played.

use super::{case::TestCase, random::Random, synthesiser::Synthesiser};
use crate::engine::{Action, Pick, Setup};
use crate::rules::CardId;

/// Where the crowded positions come from.
const GAMES: usize = 16;
const POSITIONS_PER_GAME: usize = 15;
const MOST_PLIES_BETWEEN: usize = 16;
const MOST_ACTIONS: usize = 24;
/// Actions after the last of the cards, in which what they have set up can go wrong.
const AFTERMATH: usize = 8;

impl Synthesiser {
    /// Crowded positions from games without cards. All scenes share them, since they take long to reach.
    pub fn middle_games(&self, random: &mut Random) -> Vec<Setup> {
        let mut found = Vec::new();
        for _ in 0..GAMES {
            let mut setup = self.variant.start_setup().clone();
            setup.zones.iter_mut().for_each(Vec::clear);
            for _ in 0..POSITIONS_PER_GAME {
                let plies = random.below(MOST_PLIES_BETWEEN + 1) as u32;
                // A fault is left for the games and the search to report.
                let Ok((later, _)) =
                    self.variant.evaluator().playout(&setup, plies, &mut |count| random.below(count))
                else {
                    return found;
                };
                found.push(later.clone());
                setup = later;
            }
        }
        found
    }

    /// A position with these cards in some hands and few others: one of `middle_games`, or made up.
    fn stage(&self, cards: &[CardId], middle_games: &[Setup], random: &mut Random) -> Option<Setup> {
        let (variant, rules) = (&self.variant, self.rules());
        let mut setup =
            random.pick(middle_games).filter(|_| random.one_in(3)).cloned().unwrap_or_else(|| {
                let mut setup = Setup::of_boards(rules.boards.iter().map(|_| self.board(random)).collect());
                setup.zones.iter_mut().for_each(Vec::clear);
                rules.pocket_sorts().for_each(|sort| setup.pockets[sort] = random.below(2) as u8);
                setup
            });
        for &card in cards {
            setup.zones[*random.pick(&self.hands)?].push(card.held());
        }
        for cell in 0..setup.zones.len() {
            if random.one_in(3) {
                self.give_card(&mut setup, cell, random);
            }
        }
        variant.is_valid(&setup).then_some(setup)
    }

    /// One try. Each card must be played while the one before is in force, or within a turn of it.
    /// Also tells whether that came about; a game is given without it only if a rule has gone wrong.
    pub fn scene(
        &self,
        cards: &[CardId],
        middle_games: &[Setup],
        random: &mut Random,
    ) -> Option<(TestCase, bool)> {
        let (variant, rules) = (&self.variant, self.rules());
        let (mut case, mut waiting) =
            (TestCase::at(self.stage(cards, middle_games, random)?), cards.to_vec());
        let (mut last, mut turns, mut end) = (None, 0, MOST_ACTIONS);
        while case.played.len() < end {
            let Ok(legal) = variant.evaluator().legal(&case.setup) else {
                return Some((case, false));
            };
            let played = |action: &Action| rules.card_played(action.family);
            let is_wanted = |action: &&Action| played(action).is_some_and(|card| waiting.contains(&card));
            let spends = |action: &&Action| {
                played(action).is_some()
                    || action.choices.iter().any(|choice| matches!(choice.pick, Pick::Card(_)))
            };
            let wanted: Vec<_> = legal.iter().filter(is_wanted).collect();
            let thrifty: Vec<_> = legal.iter().filter(|action| !spends(action)).collect();
            let others: Vec<_> =
                legal.iter().filter(|action| played(action).is_some() && !is_wanted(action)).collect();
            let captures: Vec<_> =
                thrifty.iter().copied().filter(|action| action.captured != Default::default()).collect();
            let choices = [
                (&wanted, last.is_some() || !random.one_in(4)),
                (&others, random.one_in(3)),
                (&captures, random.one_in(2)),
                (&thrifty, true),
            ];
            let liked = choices.into_iter().find(|(actions, is_liked)| *is_liked && !actions.is_empty());
            let Some(action) =
                liked.and_then(|(actions, _)| random.pick(actions).copied()).or_else(|| random.pick(&legal))
            else {
                break;
            };
            if let Some(index) = waiting.iter().position(|&card| Some(card) == played(action)) {
                let is_near = |last| turns <= 1 || case.setup.in_force.iter().any(|it| it.card == last);
                last.is_none_or(is_near).then_some(())?;
                (last, turns) = (Some(waiting.remove(index)), 0);
                end = if waiting.is_empty() { case.played.len() + 1 + AFTERMATH } else { end };
            }
            let mover = case.setup.actor;
            if case.play(variant, action).is_none() || !variant.is_valid(&case.setup) {
                return Some((case, false));
            }
            turns += usize::from(case.setup.actor != mover);
        }
        waiting.is_empty().then_some((case, true))
    }
}
