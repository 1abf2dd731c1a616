//! Ways to move, and cards, that are never legal.

use index_vec::{IndexVec, index_vec};
use std::collections::BTreeSet;

use super::reach::{Finding, Reach};
use super::{Critic, Warning, grounds, sightings::Sightings};
use crate::engine::Action;
use crate::harness::{generate::TestCase, solving::in_words};
use crate::problem::{Span, wording};
use crate::rules::{
    BoardId, CardId, Domain, Expr, Family, FamilyId, Flaw, Part, Path, Quantifier, RuleId, Ruled, Rules,
};
use crate::solver::Query;
use crate::text::{counted, groups, one_line};
use crate::words::{Words, plural};
use crate::{notation, variant::Variant};

/// Without a proof, a way must have been struck out in so many positions, and in so many games.
const ENOUGH_POSITIONS: u64 = 200;
const ENOUGH_GAMES: usize = 20;
/// The plain evaluator is asked which rule struck it out in so many of those games.
const MOST_JUDGED: usize = 6;

/// Where a way would have given a move, but for other rules.
#[derive(Clone, Default)]
struct Strikes {
    positions: u64,
    /// For each game the first: after how many plies, in which game, and the move.
    firsts: Vec<(usize, usize, Action)>,
}

/// The alternatives that a clause has between its bars, each behind the clause's guards.
fn alternatives(path: &Path) -> Vec<Path> {
    if let Path::Sequence(stages) = path
        && let Some((Path::Either(ways), guards)) = stages.split_last()
    {
        return ways.iter().map(|way| Path::Sequence([guards, std::slice::from_ref(way)].concat())).collect();
    }
    vec![path.clone()]
}

/// Whether it would matter that one move is there twice.
fn counts_moves(rules: &Rules) -> bool {
    rules.parts().any(|part| {
        part.contains(|part| {
            matches!(part, Part::Expr(Expr::Quantified { quantifier, domain: Domain::Moves { .. }, .. })
                if !matches!(quantifier, Quantifier::Any | Quantifier::All))
        })
    })
}

/// The same game, with a family for each way to move, so that a move tells which way gave it.
pub fn with_ways_apart(variant: &Variant, keeps_requirements: bool) -> Variant {
    let part = |rules: &mut Rules| {
        rules.requirements.retain(|_| keeps_requirements);
        for id in rules.families.indices().filter(|_| !counts_moves(variant.model())) {
            let paths = std::mem::take(&mut rules.families[id].paths);
            let mut ways = paths
                .iter()
                .flat_map(|path| alternatives(&path.it).into_iter().map(|it| Ruled { rule: path.rule, it }));
            rules.families[id].paths.extend(ways.next());
            let family = rules.families[id].clone();
            rules.families.extend(ways.map(|way| Family { paths: vec![way], ..family.clone() }));
        }
    };
    let whole = || variant.adjusted(|rules| rules.requirements.retain(|_| keeps_requirements));
    variant.adjusted(part).or_else(|_| whole()).unwrap_or_else(|_| variant.clone())
}

/// With nothing forbidden or owed.
pub fn lawless(variant: &Variant, families: &IndexVec<FamilyId, Family>) -> Option<Variant> {
    let free = |rules: &mut Rules| {
        (rules.bans, rules.duties, rules.requirements, rules.hindsight) = Default::default();
        (rules.never_moved, rules.never_captured, rules.never_stepped) = Default::default();
        rules.families.clone_from(families);
    };
    variant.adjusted(free).ok()
}

fn written<'a>(rules: &'a Rules, path: &Path) -> Option<&'a Span> {
    match path {
        Path::Probe(site) => Some(&rules.sites[*site].span),
        Path::Sequence(stages) => written(rules, stages.last()?),
        _ => None,
    }
}

/// Whether an option switches it off.
fn is_off(path: &Path) -> bool {
    match path {
        Path::If(test) => test.conjuncts().iter().any(|test| test.is_off()),
        Path::Sequence(stages) => stages.iter().any(is_off),
        Path::Either(ways) => ways.iter().all(is_off),
        _ => false,
    }
}

impl Critic<'_> {
    pub(super) fn ways(&mut self, sightings: &Sightings, reach: &mut Reach, unoffered: &[CardId]) {
        let (variant, rules) = (reach.variant, reach.variant.model());
        let is_asked = |id: &FamilyId| match (&rules.families[*id].paths[..], rules.card_played(*id)) {
            (_, Some(card)) => unoffered.contains(&card),
            ([way], None) => rules.statements[way.rule].what != "card" && !is_off(&way.it),
            _ => false,
        };
        // What an author wrote is looked at way by way. Of a parent's rule, an offshoot may well forbid a part.
        let unit = |&id: &FamilyId| {
            let (family, way) = (&rules.families[id], &rules.families[id].paths[0]);
            let span = written(rules, &way.it).filter(|span| rules.is_own(span) && family.card.is_none());
            (family.card.map_or(way.rule, |card| rules.cards[card].rule), span.map(|span| span.range.start))
        };
        let mut units = groups(rules.families.indices().filter(is_asked), unit);
        units.retain(|((rule, _), ids)| {
            ids.iter().all(|&id| !sightings.was_legal[id])
                && !self.is_intended(Flaw::NeverLegal, &[self.name(*rule)])
        });
        let strikes = if units.is_empty() { IndexVec::new() } else { self.strikes(variant, sightings) };
        for ((rule, _), ids) in units {
            let family = &rules.families[ids[0]];
            let span = written(rules, &family.paths[0].it)
                .filter(|span| rules.is_own(span) && family.card.is_none());
            let mut firsts: Vec<_> = ids.iter().flat_map(|&id| &strikes[id].firsts).collect();
            let positions = ids.iter().map(|&id| strikes[id].positions).max().unwrap_or(0);
            // A parent's rule for a piece that this game does without is no flaw.
            if firsts.is_empty() && span.is_none() && family.card.is_none() {
                continue;
            }
            let struck =
                format!("It was struck out in all {} in which it came up", counted(positions, "position"));
            let is_often = positions >= ENOUGH_POSITIONS && firsts.len() >= ENOUGH_GAMES;
            let (evidence, proved) = match reach.settle_all(ids.iter().copied().map(Query::Legal)) {
                Finding::Impossible(constraints) => (grounds::proof(rules, &constraints), true),
                Finding::Bounded(bounds) if is_often || family.card.is_some() => (
                    format!("It was never legal in a game, and it is proved where {}.", in_words(&bounds)),
                    false,
                ),
                Finding::Conceivable if span.is_none() => continue,
                Finding::Unsettled if is_often => (format!("{struck}, which is no proof."), false),
                _ => {
                    self.leave_open(rule);
                    continue;
                }
            };
            firsts.sort_by_key(|(plies, game, _)| (*plies, *game));
            let example = |(plies, game, action): &&(usize, usize, Action)| {
                Some((sightings.games[*game].rewound(variant, *plies)?, action.clone()))
            };
            let examples: Vec<_> = firsts.iter().take(MOST_JUDGED).filter_map(example).collect();
            self.never_legal(variant, (rule, span, &ids), evidence, proved, &examples);
        }
    }

    fn strikes(&self, variant: &Variant, sightings: &Sightings) -> IndexVec<FamilyId, Strikes> {
        let (families, budget) = (&variant.model().families, self.budget(0));
        let (lawless, mut strikes) =
            (lawless(variant, families), index_vec![Strikes::default(); families.len()]);
        for (number, game) in sightings.games.iter().enumerate() {
            let mut case = TestCase::at(game.origin.clone());
            for action in game.played.iter().take_while(|_| budget.lasts() && !self.is_stopped()) {
                let conceivable =
                    lawless.iter().flat_map(|lawless| lawless.evaluator().legal(&case.setup)).flatten();
                let mut unseen: Vec<_> =
                    conceivable.filter(|action| !sightings.was_legal[action.family]).collect();
                unseen.dedup_by_key(|action| action.family);
                for action in unseen {
                    let Strikes { positions, firsts } = &mut strikes[action.family];
                    *positions += 1;
                    firsts.extend(firsts.last().is_none_or(|last| last.1 != number).then_some((
                        case.played.len(),
                        number,
                        action,
                    )));
                }
                case.play(variant, action);
            }
        }
        strikes
    }

    fn never_legal(
        &mut self,
        variant: &Variant,
        (rule, span, ids): (RuleId, Option<&Span>, &[FamilyId]),
        mut evidence: String,
        proved: bool,
        examples: &[(TestCase, Action)],
    ) {
        let (rules, plain) = (variant.model(), variant.plain_evaluator());
        let culprit = |(case, action): &(TestCase, Action)| {
            plain
                .conceivable(&case.setup)
                .ok()?
                .contains(action)
                .then(|| plain.judge(&case.setup, action).ok())?
                .map(|it| it.rule)
        };
        let mut culprits: BTreeSet<_> = examples.iter().filter_map(culprit).collect();
        // A parent's rules strike out some of every way's moves.
        let is_own = |rule: &RuleId| rules.is_own(&rules.statements[*rule].span);
        if culprits.iter().any(is_own) {
            culprits.retain(is_own);
        }
        let cited = wording::list(&culprits.iter().map(|&rule| self.cite(rule)).collect::<Vec<_>>(), "or");

        let kinds = groups(ids.iter().filter_map(|&id| rules.families[id].kind), |&kind| kind);
        let kinds: Vec<_> = kinds.iter().map(|(kind, _)| plural(&rules.kind_name(*kind))).collect();
        let what = match (rules.families[ids[0]].card, span) {
            (Some(_), _) => format!("The card {}", Words::new(rules, BoardId::FIRST).title(rule)),
            (None, Some(span)) if !kinds.is_empty() => {
                format!(
                    "The move `{}`, which `{}` gives to {},",
                    one_line(span.text()),
                    self.name(rule),
                    wording::list(&kinds, "and")
                )
            }
            _ => format!("The move that `{}` gives", self.name(rule)),
        };
        let never = if proved { "can never be played" } else { "was never legal" };
        let (message, advice) = match culprits.is_empty() {
            true => (
                format!("{what} {never}."),
                "Its steps may not fit on the board, or it may ask for something that never happens in this game. Change it, or remove it.".to_owned(),
            ),
            false => (format!("{what} {never}: it is struck out by {cited}."), format!("Make an exception for it in {cited}, or remove it.")),
        };
        evidence.extend(
            examples
                .first()
                .map(|(_, action)| format!(" Below, it would give {}.", notation::move_text(rules, action))),
        );
        let own_culprit = culprits.first().filter(|&culprit| !is_own(&rule) && is_own(culprit));
        let span = span.unwrap_or(&rules.statements[*own_culprit.unwrap_or(&rule)].span);
        let warning = Warning { proved, ..Warning::new(Flaw::NeverLegal, span, message, evidence, advice) };
        let warning =
            examples.iter().take(1).fold(warning, |warning, (case, _)| warning.shown_by(variant, case));
        let pieces = ids.iter().filter_map(|&id| Some(rules.kinds[rules.families[id].kind?].name.as_str()));
        let subjects: Vec<_> =
            [&rule].into_iter().chain(&culprits).map(|&rule| self.name(rule)).chain(pieces).collect();
        self.warn(warning, &subjects);
    }
}
