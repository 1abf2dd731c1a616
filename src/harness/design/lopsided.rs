//! Rules that treat two players differently, though they start alike.

use std::collections::BTreeMap;

use super::twins::{Mismatch, Odd, Twins, mirrors};
use super::{Critic, Warning};
use crate::engine::{Action, Setup};
use crate::rules::{BoardId, Effect, Flaw, Part, RuleId, Rules};
use crate::{board::Bits, harness::generate::random::Random, variant::Variant};
use crate::{notation, problem::wording, words::Words};

/// So many differences are traced to their rule, which takes the slow evaluator.
const MOST_TRACED: usize = 12;
const COMPASS: [&str; 8] =
    ["north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"];

/// The words of a rule, and of what it uses, that mean the same whoever moves.
fn one_sided_words(rules: &Rules, rule: RuleId) -> Vec<&str> {
    let statements = rules.with_what_they_use(vec![&rules.statements[rule]]);
    let is_one_sided = |word: &&str| {
        COMPASS.contains(word)
            || ["dark", "light"].contains(word)
            || rules.players.iter().any(|player| player.name == *word)
            || rules.board.squares.squares().any(|square| rules.board.name(square) == *word)
    };
    let mut words: Vec<_> =
        statements.iter().flat_map(|it| it.meaning.split(' ')).filter(is_one_sided).collect();
    words.sort_by_key(|word| (!COMPASS.contains(word), *word));
    words.dedup();
    words
}

impl Critic<'_> {
    pub(super) fn lopsidedness(&mut self) -> Option<()> {
        let (variant, rules, budget) = (self.variant, self.rules(), self.budget(1));
        // Chance that picks among squares or cards does not pick the mirror image.
        let rolls = |part: Part| matches!(part, Part::Effect(Effect::Choose { chooser: None, .. }));
        let is_comparable = rules.players.len() == 2 && !rules.parts().any(|part| part.contains(rolls));
        let mirrors = if is_comparable && !self.is_intended(Flaw::Lopsided, &[]) {
            mirrors(variant)
        } else {
            Vec::new()
        };
        mirrors.first()?;
        let twin = &variant
            .adjusted(|rules| (rules.first, rules.requirements) = (1 - rules.first, Vec::new()))
            .ok()?;
        let mut findings = Vec::new();
        for (tried, &mirror) in mirrors.iter().enumerate() {
            let (twins, share) = (Twins { variant, twin, mirror }, (mirrors.len() - tried) as u64);
            let own_budget = budget.share(share);
            let goes_on = &|| own_budget.lasts() && !self.is_stopped();
            let games = (0..self.games).take_while(|_| goes_on());
            let mut mismatches: Vec<_> = games
                .filter_map(|game| twins.first_mismatch(&mut Random::new(self.settings.seed, game), goes_on))
                .collect();
            // On an empty board, each side may have a goal of its own that no mirror here turns into the other's.
            mismatches.retain(|it| {
                !matches!(it.odd, Odd::Result) || variant.start_setup().pieces().next().is_some()
            });
            mismatches.sort_by_key(|mismatch| mismatch.case.played.len());
            // It is enough that the rules are fair in one mirror. Otherwise the fairest is likely the one meant.
            findings.push((mismatches.first()?.case.played.len(), twins, mismatches));
        }
        findings.reverse();
        let (_, twins, mismatches) = findings.into_iter().max_by_key(|finding| finding.0)?;
        let mut by_rule = BTreeMap::new();
        for mismatch in mismatches.iter().take(MOST_TRACED) {
            let likelihood = |&rule: &RuleId| {
                (rules.is_own(&rules.statements[rule].span), !one_sided_words(rules, rule).is_empty())
            };
            by_rule
                .entry(twins.suspects(mismatch).into_iter().rev().max_by_key(likelihood))
                .or_insert(mismatch);
        }
        by_rule.into_iter().for_each(|(rule, mismatch)| self.lopsided(rule, &twins, mismatch));
        Some(())
    }

    fn lopsided(&mut self, rule: Option<RuleId>, twins: &Twins, Mismatch { case, image, odd }: &Mismatch) {
        let (variant, rules) = (self.variant, self.rules());
        let player = |setup: &Setup, action: &Action| {
            Words::new(rules, action.board).seat(setup.board(action.board).actor)
        };
        let result = |variant: &Variant, setup| match variant.outcome(setup, 1) {
            Ok(Some(outcome)) => outcome.headline.replace("Draw", "it is a draw").replace("A draw", "a draw"),
            _ => "the game goes on".to_owned(),
        };
        let mirror = format!(
            "in its mirror image with the colours swapped, {}",
            notation::position_text(rules, image)
        );
        let evidence = match odd {
            Odd::Move(action) => format!(
                "In the position below, {} has the move {}. {} has none that does the same {mirror}.",
                player(&case.setup, action),
                notation::move_text(rules, action),
                player(image, action)
            ),
            Odd::ImageMove(action) => format!(
                "In the position below, {} has no move that does what {} does for {} {mirror}.",
                player(&case.setup, action),
                notation::move_text(rules, action),
                player(image, action)
            ),
            Odd::Result => format!(
                "In the position below, {}. But {} {mirror}.",
                result(variant, &case.setup),
                result(twins.twin, image)
            ),
        };
        let words = rule.map(|rule| one_sided_words(rules, rule)).unwrap_or_default();
        let quoted = wording::quoted_list(&words[..words.len().min(4)], "and");
        let advice = match words.first() {
            Some(word) if COMPASS.contains(word) => {
                let others = match *word {
                    "north" | "south" => "`forward` and `backward`",
                    "east" | "west" => "`left` and `right`",
                    _ => "`forward_diagonal` and `backward_diagonal`",
                };
                format!("It says `{word}`, which is the same way for both players. {others} turn with the player.")
            }
            Some(_) => format!("It names {quoted}. See that it says the same for the other side, as `for p in players` and `rank(N, p)` do."),
            None if matches!(odd, Odd::Result) => {
                "Where two endings hold at once, the one that is written first counts. Say who wins then, as with `previous(mover) wins if …`.".to_owned()
            }
            None => "Look for a direction, a square or a player that it names outright, and say it from the mover's side.".to_owned(),
        };
        let sides: Vec<_> =
            rules.players.indices().map(|player| Words::new(rules, BoardId::FIRST).player(player)).collect();
        let culprit =
            rule.map_or("the rules treat".to_owned(), |rule| format!("`{}` treats", self.name(rule)));
        let message =
            format!("{} start alike, but {culprit} them differently.", wording::list(&sides, "and"));
        let span = rule.map_or(&rules.span, |rule| &rules.statements[rule].span);
        let subjects = Vec::from_iter(rule.map(|rule| self.name(rule)));
        self.warn(
            Warning::new(Flaw::Lopsided, span, message, evidence, advice).shown_by(variant, case),
            &subjects,
        );
    }
}
