//! A plan in words, for an author who wants to know why a variant is slow.

use std::collections::BTreeSet;

use super::code::{Nested, Set};
use super::judging::{Ban, Between, Duty, Screen, Sifting};
use super::plan::{FamilyPlan, Generator, Plan, PlayerPlan, Range};
use super::square_filter::SquareFilter;
use crate::rules::{Family, KindId, PlayerId, Ruled, Rules};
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
const SCORED: &str =
    "each move has to be made to find its number, unless that just counts what the move captures or touches";

/// In an order that depends neither on names nor on the order of the rules. What is the same for
/// several players is given once.
pub fn describe(rules: &Rules, plan: &Plan) -> Vec<PlanPart> {
    let mut parts = Vec::new();
    for (id, player) in plan.players.iter_enumerated() {
        let families = rules.families.iter().zip(&player.families);
        parts.extend(families.map(|(family, plan)| {
            (family.kind.map_or(rules.kinds.len(), KindId::index), moves(rules, family, plan), id)
        }));
        parts.extend(
            player.bans.iter().map(|it| (rules.kinds.len() + 1, ban(rules, player, &plan.memos, it), id)),
        );
        parts.extend(
            player.duties.iter().map(|it| (rules.kinds.len() + 2, duty(rules, player, &plan.memos, it), id)),
        );
    }
    parts.sort_by(|(one, first, player), (other, second, later)| {
        (one, &first.how, &first.rules, &first.subject, player).cmp(&(
            other,
            &second.how,
            &second.rules,
            &second.subject,
            later,
        ))
    });
    parts.dedup();
    let once = |alike: &[(usize, PlanPart, PlayerId)]| {
        let mut part = alike[0].1.clone();
        if alike.len() < plan.players.len() {
            let players: Vec<_> = alike.iter().map(|&(.., player)| &*rules.players[player].name).collect();
            part.how = format!("for {}, {}", players.join(" and "), part.how);
        }
        part
    };
    parts.chunk_by(|one, other| one.1 == other.1).map(once).collect()
}

fn names<T>(rules: &Rules, clauses: &[Ruled<T>]) -> Vec<String> {
    let names: BTreeSet<_> = clauses.iter().map(|clause| &rules.statements[clause.rule].name).collect();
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
        Range::Leaps(_) => "leaps from a table".to_owned(),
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

/// How many of a family's moves a ban has made and tested, from the fewest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    Settled,
    MadeAnyway,
    Pinned,
    InSomePositions,
    Some,
    All,
}

/// Whether a set is the whole board or nothing.
fn is_all_or_nothing(set: &Set, memos: &[Set]) -> bool {
    match set {
        Set::Memo(index) => is_all_or_nothing(&memos[*index], memos),
        Set::And(parts) | Set::Or(parts) => parts.iter().all(|part| is_all_or_nothing(part, memos)),
        Set::Nested(nested) => matches!(**nested, Nested::If(_, Set::Constant(_), Set::EMPTY)),
        _ => false,
    }
}

fn share(ban: &Ban, family: &FamilyPlan, memos: &[Set]) -> Share {
    let waits_for_position =
        |moves: &Between| moves.origins.rest.iter().any(|(set, _)| is_all_or_nothing(set, memos));
    match ban.screen(family.id) {
        Screen::Spares | Screen::Strikes => Share::Settled,
        _ if is_every_move(&family.judging.special) => Share::MadeAnyway,
        Screen::Tests => Share::All,
        Screen::Sifts(index) => match &ban.siftings[usize::from(index)] {
            Sifting { may_strike, .. } if may_strike.is_empty() => Share::Pinned,
            Sifting { may_strike, .. } if may_strike.iter().all(waits_for_position) => Share::InSomePositions,
            Sifting { may_strike, may_spare } if is_every_move(may_strike) && is_every_move(may_spare) => {
                Share::All
            }
            _ => Share::Some,
        },
    }
}

fn ban(rules: &Rules, plan: &PlayerPlan, memos: &[Set], ban: &Ban) -> PlanPart {
    // The families that cost the most speak for all.
    let most = plan.families.iter().map(|family| share(ban, family, memos)).max().unwrap_or(Share::Settled);
    let costly =
        rules.families.iter().zip(&plan.families).filter(|(_, family)| share(ban, family, memos) == most);
    let subjects: BTreeSet<_> = costly.map(|(family, _)| subject(rules, family)).collect();
    let subjects = Vec::from_iter(subjects).join(", ");
    let how = match most {
        Share::Settled => "settled for each way to move as a whole".to_owned(),
        Share::MadeAnyway => "tested only on moves that are made anyway".to_owned(),
        Share::Pinned if plan.safety.is_some() => "pins and attacked squares".to_owned(),
        Share::Pinned | Share::InSomePositions => "tested only in positions where it could apply".to_owned(),
        Share::Some => format!("tested only where it could apply, among {subjects}"),
        Share::All => format!("tested on all {subjects}"),
    };
    let misses = Vec::from_iter((most == Share::All).then_some(TESTED));
    PlanPart { subject: "ban".to_owned(), rules: vec![rules.statements[ban.rule].name.clone()], how, misses }
}

fn duty(rules: &Rules, plan: &PlayerPlan, memos: &[Set], duty: &Duty) -> PlanPart {
    let (how, misses) = match duty.ban.as_ref().map(|it| ban(rules, plan, memos, it)) {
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
