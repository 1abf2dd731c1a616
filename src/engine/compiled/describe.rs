//! A plan in words, for an author who wants to know why a variant is slow.

use super::plan::{Duties, FamilyPlan, Generator, Plan, PlayerPlan, Range, RoyalSafety};
use super::square_filter::SquareFilter;
use crate::rules::{Family, KindId, Ruled, Rules};
use crate::text::counted;

/// How one part of a variant is run.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PlanPart {
    /// Some moves of a piece, or the bans, or the duties.
    pub subject: String,
    /// The names of the rules that it comes from.
    pub rules: Vec<String>,
    /// The way in which it is run.
    pub how: String,
    /// Each shortcut that it misses, and what that shortcut needs.
    pub misses: Vec<&'static str>,
}

const WALKED: &str = "each path is followed by itself; it is quicker with no `land` and a capture only at the very end, or as a `repeat` of step, capture, step, land on a board that does not wrap";
const FLOODED: &str = "a path is followed anew for each piece; tables need fixed steps, or one slide over empty squares, and no `if`";
const MADE: &str = "every move is made before it is counted, since its effects or a trigger may ask for a choice, or capture, change or move another piece on the layer that the bans protect";
const NOT_ROYAL: &str = "every move is made and then tested; pins can stand in for that only if the bans just keep one piece from attack by leaps and slides, so write other limits into the paths, with `to` or `on`";
const SCORED: &str =
    "every move is made and scored; a duty to play a class of move, or to capture at all, needs neither";

/// In an order that depends neither on names nor on the order of the rules. What is the same for
/// several players is given once.
pub fn describe(rules: &Rules, plan: &Plan) -> Vec<PlanPart> {
    let mut parts = Vec::new();
    for player in &plan.players {
        let families = rules.families.iter().zip(&player.families);
        parts.extend(families.map(|(family, plan)| {
            (family.kind.map_or(rules.kinds.len(), KindId::index), moves(rules, family, plan))
        }));
        let filters = [bans(rules, player), duties(rules, player)];
        parts.extend((rules.kinds.len() + 1..).zip(filters).filter_map(|(place, part)| Some((place, part?))));
    }
    parts.sort_by(|(one, first), (other, second)| {
        (one, &first.how, &first.rules).cmp(&(other, &second.how, &second.rules))
    });
    parts.dedup();
    parts.into_iter().map(|(_, part)| part).collect()
}

fn names<T>(rules: &Rules, clauses: &[Ruled<T>]) -> Vec<String> {
    let names: std::collections::BTreeSet<_> =
        clauses.iter().map(|clause| &rules.statements[clause.rule].name).collect();
    names.into_iter().cloned().collect()
}

fn generator(generator: &Generator, misses: &mut Vec<&'static str>) -> String {
    match generator {
        Generator::Either(_, generators) => {
            self::generator(&generators[1], misses) + "; walked while a rule adds ways or forbids steps"
        }
        Generator::Setwise(setwise_steps) => {
            format!("{}, for all pieces at once", counted(setwise_steps.len(), "stride"))
        }
        Generator::Leaps(table, _) => range(&Range::Leaps(table.clone())),
        Generator::Slides(rays, _) => range(&Range::Slides(rays.clone())),
        Generator::Hops(hops) => format!("chains of {}", counted(hops.ways.len(), "hop")),
        Generator::Drop(_) => "all free squares at once".to_owned(),
        Generator::NoPiece(_) => "one test".to_owned(),
        Generator::Walk(lines) => {
            misses.push(WALKED);
            counted(lines.len(), "walked path")
        }
        Generator::PerPiece(reaches) => {
            misses.extend(
                reaches.iter().any(|reach| matches!(reach.range, Range::Flood(..))).then_some(FLOODED),
            );
            let mut ranges: Vec<_> = reaches.iter().map(|reach| range(&reach.range)).collect();
            ranges.sort();
            ranges.dedup();
            ranges.join(" and ")
        }
    }
}

fn moves(rules: &Rules, family: &Family, plan: &FamilyPlan) -> PlanPart {
    let mut misses = Vec::new();
    let way = generator(&plan.generator, &mut misses);
    let is_whole = |filter: &SquareFilter| *filter == SquareFilter::new(rules.board.squares);
    let is_always_made = plan
        .special_moves
        .iter()
        .any(|special| is_whole(&special.origins) && is_whole(&special.destinations));
    misses.extend((is_always_made && family.kind.is_some()).then_some(MADE));
    let made = match (
        is_always_made,
        plan.special_moves.is_empty(),
        plan.takes_along || plan.second_piece.is_some(),
    ) {
        (true, ..) => "",
        (_, true, false) => "; counted without being made",
        (_, _, false) => "; made only on some squares",
        (_, _, true) => "; made only where the piece that goes along matters",
    };
    let subject = family.kind.map_or("action".to_owned(), |kind| {
        format!("{} {}", rules.kinds[kind].name, if family.is_drop { "drops" } else { "moves" })
    });
    PlanPart { subject, rules: names(rules, &family.paths), how: way + made, misses }
}

fn range(range: &Range) -> String {
    match range {
        Range::Leaps(table) => format!("a table of up to {}", counted(table.largest, "leap")),
        Range::Slides(rays) => format!("{} of rays", counted(rays.pairs, "pair")),
        Range::RepeatedSteps(setwise_steps) => {
            format!("trails of {}", counted(setwise_steps.len(), "stride"))
        }
        Range::Flood(..) => "a path for each piece".to_owned(),
    }
}

fn bans(rules: &Rules, plan: &PlayerPlan) -> Option<PlanPart> {
    let (how, misses) = match &plan.safety {
        _ if plan.bans.is_empty() && plan.occasional_bans.is_empty() => return None,
        Some(RoyalSafety { threats, is_exact, .. }) => {
            let rest =
                if *is_exact { "" } else { "; a move that leaves the piece attacked is made and tested" };
            (format!("pins and attacked squares, for {}{rest}", counted(threats.len(), "threat")), Vec::new())
        }
        None => {
            let is_tabled = |family: &FamilyPlan| match &family.generator {
                Generator::PerPiece(reaches) => {
                    reaches.iter().all(|reach| matches!(reach.range, Range::Leaps(_) | Range::Slides(..)))
                }
                generator => {
                    matches!(generator, Generator::Setwise(_) | Generator::Leaps(..) | Generator::Slides(..))
                }
            };
            let families = rules.families.iter().zip(&plan.families).filter(|(_, family)| !is_tabled(family));
            let paths = families.flat_map(|(family, _)| &family.paths).filter(|path| path.it.captures());
            let paths: Vec<_> = paths.map(|path| Ruled { rule: path.rule, it: () }).collect();
            let odd = if paths.is_empty() {
                String::new()
            } else {
                format!(
                    "; captures other than leaps and slides come from {}",
                    names(rules, &paths).join(", ")
                )
            };
            (
                format!(
                    "{} after each move{odd}",
                    counted(
                        plan.bans.len()
                            + plan.occasional_bans.iter().filter(|ban| ban.test.is_some()).count(),
                        "test"
                    )
                ),
                vec![NOT_ROYAL],
            )
        }
    };
    Some(PlanPart { subject: "bans".to_owned(), rules: names(rules, &rules.bans), how, misses })
}

fn duties(rules: &Rules, plan: &PlayerPlan) -> Option<PlanPart> {
    let (how, misses) = match &plan.duties {
        Duties::Classes(classes) if classes.is_empty() => return None,
        Duties::Classes(_) => ("the class that is due is looked for first", Vec::new()),
        Duties::Scores { scores, .. } if scores.is_empty() => return None,
        Duties::Scores { only_asks_for_capture: true, .. } => ("captures are looked at first", Vec::new()),
        Duties::Scores { .. } => ("scores", vec![SCORED]),
    };
    Some(PlanPart {
        subject: "duties".to_owned(),
        rules: names(rules, &rules.duties),
        how: how.to_owned(),
        misses,
    })
}
