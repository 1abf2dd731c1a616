//! Rules that treat two players differently, though they start alike. Each random game is played again in the
//! mirror, with the other player first. Only what a player could see is compared, so a counter that is named after
//! one side does no harm.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

use super::{Critic, Warning};
use crate::engine::{Action, Setup};
use crate::harness::generate::{TestCase, random::Random};
use crate::harness::verify::mirrored;
use crate::rules::{BoardId, Effect, Flaw, Part, Role, RuleId, Rules};
use crate::variant::Variant;
use crate::{notation, problem::wording, words::Words};

const MOST_PLIES: usize = 300;
/// Every move is compared with its image in one position of so many, and wherever a glance is not enough.
const PLIES_PER_FULL_LOOK: usize = 24;
/// So many differences are traced to their rule, which takes the slow evaluator.
const MOST_TRACED: usize = 12;
const COMPASS: [&str; 8] =
    ["north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"];

/// Whether it flips the files, and the ranks.
type Mirror = [bool; 2];

struct Mismatch {
    case: TestCase,
    image: Setup,
    odd: Odd,
}

enum Odd {
    /// A move of the game that its image lacks, or the other way round.
    Move(Action),
    ImageMove(Action),
    Result,
}

/// Without what is only kept count of.
fn visible(rules: &Rules, setup: &Setup) -> Setup {
    let board = |board: &Setup| {
        let mut seen = Setup::empty(rules);
        for (layer, square, piece) in board.pieces() {
            *seen.cell(layer, square) = crate::engine::Piece::tower(&piece.column().collect::<Vec<_>>());
        }
        (seen.pockets, seen.actor) = (board.pockets.clone(), board.actor);
        seen
    };
    Setup::of_boards(setup.boards().map(board).collect())
}

fn image_of(rules: &Rules, setup: &Setup, [files, ranks]: Mirror) -> Setup {
    Setup::of_boards(setup.boards().map(|board| mirrored(rules, board, files, ranks)).collect())
}

fn mirrors(variant: &Variant) -> Vec<Mirror> {
    let (rules, start) = (variant.model(), variant.start_setup());
    let is_alike = |&mirror: &Mirror| {
        let image = image_of(rules, start, mirror);
        let mut boards = image.boards().zip(start.boards());
        rules.board.is_symmetric(mirror[0], mirror[1])
            && boards.all(|(image, start)| {
                let sorts = |setup: &'_ Setup| {
                    setup.pieces().map(|(layer, at, it)| (layer, at, it.sort())).collect::<Vec<_>>()
                };
                sorts(image) == sorts(start)
                    && (&image.pockets, &image.counters) == (&start.pockets, &start.counters)
            })
    };
    [[false, true], [true, true], [true, false], [false, false]].into_iter().filter(is_alike).collect()
}

struct Twins<'a> {
    variant: &'a Variant,
    /// The same rules, with the other player first.
    twin: &'a Variant,
    mirror: Mirror,
}

impl Twins<'_> {
    fn outcomes(variant: &Variant, setup: &Setup) -> Option<Vec<(Action, Setup)>> {
        let legal = variant.evaluator().legal(setup).ok()?.into_iter();
        legal
            .map(|action| {
                Some((variant.evaluator().play(setup, &action).ok()?.setup, action))
                    .map(|(next, action)| (action, next))
            })
            .collect()
    }

    /// Plays a move and its image, if both have as many moves and one between the mirrored squares does the same.
    fn glance(&self, case: &mut TestCase, image: &Setup, random: &mut Random) -> Option<Setup> {
        let (variant, rules, [files, ranks]) = (self.variant, self.variant.model(), self.mirror);
        let (own, theirs) =
            (variant.evaluator().legal(&case.setup).ok()?, self.twin.evaluator().legal(image).ok()?);
        let families: Vec<_> = own.chunk_by(|one, next| one.family == next.family).collect();
        let among = if random.one_in(3) { *random.pick(&families)? } else { &own };
        let action = random.pick(among).filter(|_| own.len() == theirs.len())?;
        let wanted = image_of(rules, &variant.evaluator().play(&case.setup, action).ok()?.setup, self.mirror);
        let squares = [action.origin, action.destination];
        let is_like = |other: &&Action| {
            [squares, squares.map(|square| rules.board.mirror(square, files, ranks))]
                .contains(&[other.origin, other.destination])
        };
        let mut nexts =
            theirs.iter().filter(is_like).filter_map(|other| self.twin.evaluator().play(image, other).ok());
        let next = nexts.find(|next| next.setup == wanted)?.setup;
        case.play(variant, action).map(|()| next)
    }

    fn first_mismatch(&self, random: &mut Random, goes_on: &dyn Fn() -> bool) -> Option<Mismatch> {
        let (variant, rules) = (self.variant, self.variant.model());
        let mut case = TestCase::start(variant);
        let mut image = image_of(rules, &case.setup, self.mirror);
        while case.played.len() < MOST_PLIES && goes_on() {
            if !random.one_in(PLIES_PER_FULL_LOOK)
                && let Some(next) = self.glance(&mut case, &image, random)
            {
                image = next;
                continue;
            }
            let (own, theirs) = (Self::outcomes(variant, &case.setup)?, Self::outcomes(self.twin, &image)?);
            let result =
                |variant: &Variant, setup| Some(variant.ending(setup, 1).ok()?.map(|ended| ended.result));
            let reversed =
                result(self.twin, &image)?.map(|result| result.rsplit('-').collect::<Vec<_>>().join("-"));
            let mut matches: FxHashMap<Setup, [Vec<usize>; 2]> = FxHashMap::default();
            let keys: Vec<_> =
                own.iter().map(|(_, next)| visible(rules, &image_of(rules, next, self.mirror))).collect();
            keys.iter()
                .enumerate()
                .for_each(|(index, key)| matches.entry(key.clone()).or_default()[0].push(index));
            theirs
                .iter()
                .enumerate()
                .for_each(|(index, it)| matches.entry(visible(rules, &it.1)).or_default()[1].push(index));
            let unmatched = |side: usize| {
                matches.values().filter(|it| it[1 - side].is_empty()).map(|it| it[side][0]).min()
            };
            let odd = match (unmatched(0), unmatched(1)) {
                _ if own.is_empty() != theirs.is_empty() && (result(variant, &case.setup)? != reversed) => {
                    Some(Odd::Result)
                }
                (Some(index), _) => Some(Odd::Move(own[index].0.clone())),
                (_, Some(index)) => Some(Odd::ImageMove(theirs[index].0.clone())),
                _ => (result(variant, &case.setup)? != reversed).then_some(Odd::Result),
            };
            if let Some(odd) = odd {
                return Some(Mismatch { case, image, odd });
            }
            let index = Some(random.below(own.len())).filter(|_| !own.is_empty())?;
            let (exact, alike) = (image_of(rules, &own[index].1, self.mirror), &matches[&keys[index]][1]);
            let next = match alike[..] {
                [only] => only,
                _ => alike.iter().copied().find(|&other| theirs[other].1 == exact)?,
            };
            image = theirs[next].1.clone();
            case.play(variant, &own[index].0)?;
        }
        None
    }

    /// The rules that act otherwise in the two positions.
    fn suspects(&self, Mismatch { case, image, odd }: &Mismatch) -> Vec<RuleId> {
        let (rules, sides) = (self.variant.model(), [(self.variant, &case.setup), (self.twin, image)]);
        if let Odd::Result = odd {
            return sides
                .into_iter()
                .filter_map(|(variant, setup)| Some(variant.ending(setup, 1).ok()??.rule))
                .collect();
        }
        let deeds = sides.map(|(variant, setup)| {
            let hits = variant.plain_evaluator().cover(setup, 1).unwrap_or_default();
            let deeds = rules.sites.iter().zip(&hits).filter(|(site, _)| site.role == Role::Deed);
            let within = |extent: &crate::problem::Span| {
                deeds.clone().filter(|(site, _)| extent.contains(&site.span)).map(|(_, hits)| hits[1]).sum()
            };
            rules
                .statements
                .iter()
                .map(|statement| within(&statement.extent))
                .collect::<IndexVec<RuleId, u64>>()
        });
        let differing = rules.statements.indices().filter(|&rule| deeds[0][rule] != deeds[1][rule]);
        let giver = match odd {
            Odd::Move(action) | Odd::ImageMove(action) => {
                rules.families[action.family].paths.last().map(|way| way.rule)
            }
            Odd::Result => None,
        };
        differing.filter(|&rule| rules.statements[rule].standing.is_some()).chain(giver).collect()
    }
}

/// The words of a rule, and of what it uses, that mean the same whoever moves.
fn one_sided_words(rules: &Rules, rule: RuleId) -> Vec<&str> {
    let statements = rules.with_what_they_use(vec![&rules.statements[rule]]);
    let is_one_sided = |word: &&str| {
        COMPASS.contains(word)
            || ["dark", "light"].contains(word)
            || rules.players.iter().any(|player| player.name == *word)
            || crate::board::Bits::squares(rules.board.squares)
                .any(|square| rules.board.name(square) == *word)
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
                format!("It says `{word}`, which is the same way for both players. `forward` and `backward` turn with the player.")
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
