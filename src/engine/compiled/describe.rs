//! A plan in words, for an author who wants to know why a variant is slow.

use super::judging::{Ban, Between, Duty, Screen};
use super::plan::{FamilyPlan, Generator, Plan, PlayerPlan, Range};
use super::square_filter::SquareFilter;
use crate::rules::{Family, KindId, Ruled, Rules};
use crate::text::counted;

/// How one part of a variant is run.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PlanPart {
    /// Some moves of a piece, or a ban, or a duty.
    pub subject: String,
    /// The names of the rules that it comes from.
    pub rules: Vec<String>,
    /// The way in which it is run.
    pub how: String,
    /// Each shortcut that it misses, and what that shortcut needs.
    pub misses: Vec<&'static str>,
}

const WALKED: &str = "each path is followed by itself; it is quicker with no `land` and a capture only at the very end, or as a `repeat` of step, capture, step, land on a board that does not wrap";
const FLOODED: &str =
    "a path is followed anew for each piece; tables need fixed steps, or one slide over empty squares";
const MADE: &str = "every move is made before it is counted, since its effects or a trigger may ask for a choice, or change what a ban looks at";
const TESTED: &str = "the squares of a move do not tell whether the rule strikes it";
const SCORED: &str = "a duty that asks for yes or no, or counts pieces or squares, leaves most moves unmade";

/// In an order that depends neither on names nor on the order of the rules. What is the same for
/// several players is given once.
pub fn describe(rules: &Rules, plan: &Plan) -> Vec<PlanPart> {
    let mut parts = Vec::new();
    for player in &plan.players {
        let families = rules.families.iter().zip(&player.families);
        parts.extend(families.map(|(family, plan)| {
            (family.kind.map_or(rules.kinds.len(), KindId::index), moves(rules, family, plan))
        }));
        parts.extend(player.bans.iter().map(|it| (rules.kinds.len() + 1, ban(rules, player, it))));
        parts.extend(player.duties.iter().map(|it| (rules.kinds.len() + 2, duty(rules, player, it))));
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
        Generator::Apart(reaches) | Generator::PerPiece(reaches) => {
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
    let (judging, is_always_made) = (&plan.judging, is_every_move(&plan.judging.special));
    misses.extend((is_always_made && family.kind.is_some()).then_some(MADE));
    let made = match (
        is_always_made,
        judging.special.is_empty(),
        judging.takes_along || judging.second_piece.is_some(),
    ) {
        (true, ..) => "",
        (_, true, false) => "; counted without being made",
        (_, _, false) => "; made only on some squares",
        (_, _, true) => "; made only where the piece that goes along matters",
    };
    PlanPart { subject: subject(rules, family), rules: names(rules, &family.paths), how: way + made, misses }
}

fn range(range: &Range) -> String {
    match range {
        Range::Leaps(table) => format!("a table of up to {}", counted(table.largest, "leap")),
        Range::Slides(rays) => counted(rays.directions, "ray"),
        Range::RepeatedSteps(setwise_steps) => {
            format!("trails of {}", counted(setwise_steps.len(), "stride"))
        }
        Range::Flood(..) => "a path for each piece".to_owned(),
    }
}

fn is_every_move(moves: &[Between]) -> bool {
    let anywhere = SquareFilter::anywhere();
    moves.iter().any(|between| between.origins == anywhere && between.destinations == anywhere)
}

fn ban(rules: &Rules, plan: &PlayerPlan, ban: &Ban) -> PlanPart {
    // The family that costs the most speaks for all.
    let cost = |family: &FamilyPlan| match ban.screen(family.id) {
        Screen::Spares | Screen::Strikes => 0,
        _ if is_every_move(&family.judging.special) => 1,
        Screen::Tests => 4,
        Screen::Sifts(index) => match &ban.siftings[usize::from(index)] {
            sifting if sifting.may_strike.is_empty() => 2,
            sifting if is_every_move(&sifting.may_strike) && is_every_move(&sifting.may_spare) => 4,
            _ => 3,
        },
    };
    let most = plan.families.iter().map(cost).max().unwrap_or(0);
    let how = match most {
        0 => "settled for each way to move as a whole".to_owned(),
        1 => "tested only on moves that are made anyway".to_owned(),
        2 if plan.safety.is_some() => "pins and attacked squares".to_owned(),
        2 | 3 => "tested only on moves whose squares leave it open".to_owned(),
        _ => {
            let costly = rules.families.iter().zip(&plan.families).filter(|(_, family)| cost(family) == most);
            let subjects: std::collections::BTreeSet<_> =
                costly.map(|(family, _)| subject(rules, family)).collect();
            format!("tested on all {}", Vec::from_iter(subjects).join(", "))
        }
    };
    let (names, misses) =
        (vec![rules.statements[ban.rule].name.clone()], Vec::from_iter((most > 3).then_some(TESTED)));
    PlanPart { subject: "ban".to_owned(), rules: names, how, misses }
}

fn duty(rules: &Rules, plan: &PlayerPlan, duty: &Duty) -> PlanPart {
    let (how, misses) = match duty.ban.as_ref().map(|it| ban(rules, plan, it)) {
        Some(part) if duty.is_yes_or_no() => (part.how, part.misses),
        Some(part) => (part.how + "; moves that count something are scored", part.misses),
        None => ("every move is made and scored".to_owned(), vec![SCORED]),
    };
    PlanPart {
        subject: "duty".to_owned(),
        rules: vec![rules.statements[duty.rule].name.clone()],
        how,
        misses,
    }
}

fn subject(rules: &Rules, family: &Family) -> String {
    family.kind.map_or("action".to_owned(), |kind| {
        format!("{} {}", rules.kinds[kind].name, if family.is_drop { "drops" } else { "moves" })
    })
}
