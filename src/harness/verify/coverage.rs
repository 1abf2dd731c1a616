//! What each rule, and each line of the rules, was seen to do.

use index_vec::IndexVec;
use serde::Serialize;

use super::report::{CardReport, RuleReport};
use crate::rules::{CardId, Role, RuleId, Site};
use crate::variant::Variant;
use crate::{engine::plain::Hits, harness::ruling::BindingRulings, problem::Span, text::one_line};

/// A rules file, with counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CoveredFile {
    /// Its name.
    pub file: String,
    /// All its lines.
    pub lines: Vec<CoveredLine>,
}

/// One line of a [`CoveredFile`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CoveredLine {
    /// The line as it is written.
    pub text: String,
    /// How often it took effect or, if it only asks something, was asked. `None` if it does neither,
    /// or is not in force.
    pub count: Option<u64>,
    /// What was never seen of it, such as a test that never came out false.
    pub gaps: Vec<String>,
}

type Counted<'a> = (&'a Site, [u64; 2]);

fn counted_in<'a>(variant: &'a Variant, hits: &Hits, extent: &Span) -> Vec<Counted<'a>> {
    let sites = variant.model().sites.iter_enumerated().filter(|(_, site)| extent.contains(&site.span));
    sites.map(|(id, site)| (site, hits.get(id).copied().unwrap_or_default())).collect()
}

/// A rule is judged by what it does in play. Only one that does nothing there is judged by its refusals, and one
/// of definitions alone by whether they have come out both ways.
pub fn rules(variant: &Variant, hits: &Hits) -> Vec<RuleReport> {
    let report = |statement: &crate::rules::Statement| {
        let counted = counted_in(variant, hits, &statement.extent);
        let total = |role, count: fn([u64; 2]) -> u64| {
            let own = counted.iter().filter(|(site, _)| site.role == role);
            own.map(|&(_, hits)| count(hits)).reduce(|all, more| all + more)
        };
        let decided = total(Role::Deed, |[_, yes]| yes)
            .or_else(|| total(Role::Refusal, |[_, yes]| yes))
            .or_else(|| total(Role::Definition, |[no, yes]| no.min(yes)))?;
        Some(RuleReport { name: statement.name.clone(), place: statement.span.place(), decided })
    };
    variant
        .model()
        .statements
        .iter()
        .filter(|statement| statement.standing.is_some() && statement.what != "card")
        .filter_map(report)
        .collect()
}

/// The rules and cards that gave, changed or forbade a move, ended the game or refused the position.
pub fn acting(variant: &Variant, hits: &Hits) -> impl Iterator<Item = RuleId> {
    let acts = |(site, [_, yes]): &Counted| matches!(site.role, Role::Deed | Role::Refusal) && *yes > 0;
    let statements = variant.model().statements.iter_enumerated().filter(|(_, it)| it.standing.is_some());
    statements.filter(move |(_, it)| counted_in(variant, hits, &it.extent).iter().any(acts)).map(|(id, _)| id)
}

/// `counts` are by card: in how many positions it was legal, and how often it was played.
/// Those that were `tried` in games of their own fail if they were never played.
pub fn cards(
    variant: &Variant,
    counts: &IndexVec<CardId, [u64; 2]>,
    binding: &BindingRulings,
    tried: &[CardId],
) -> Vec<CardReport> {
    let report = |card: CardId| {
        let (name, [offered, played]) =
            (variant.model().cards[card].name.clone(), counts.get(card).copied().unwrap_or_default());
        let rulings = binding.in_force().filter(|case| case.it.rules.0.contains(&name)).count() as u64;
        let place = variant.rule(variant.model().cards[card].rule).place;
        CardReport { name, place, offered, played, rulings, vacuous: tried.contains(&card) && played == 0 }
    };
    variant.model().dealt_cards().into_iter().map(report).collect()
}

pub fn files(variant: &Variant, hits: &Hits) -> Vec<CoveredFile> {
    let statements = variant.model().statements_in_play().into_iter();
    let all: Vec<_> = statements.flat_map(|statement| counted_in(variant, hits, &statement.extent)).collect();
    let file = |source| {
        let whole = Span::whole(source);
        let line = |text: &str| {
            let span = whole.part(text);
            let begins_here = |(site, _): &&Counted| {
                site.span.source.name == span.source.name && span.range.contains(&site.span.range.start)
            };
            covered_line(text, &all.iter().filter(begins_here).collect::<Vec<_>>())
        };
        CoveredFile { file: whole.source.name.clone(), lines: whole.text().lines().map(line).collect() }
    };
    let files = variant.sources().into_iter().map(file);
    files.filter(|file| file.lines.iter().any(|line| line.count.is_some())).collect()
}

fn covered_line(text: &str, counted: &[&Counted]) -> CoveredLine {
    let most = |role| counted.iter().filter(|(site, _)| site.role == role).map(|(_, [_, yes])| *yes).max();
    let gap = |(site, hits): &&Counted| {
        let what = match (site.role, hits) {
            (Role::Deed | Role::Refusal, [_, 0]) => "never took effect",
            (Role::Test, [0, 0]) => "never asked",
            (Role::Test, [_, 0]) => "never true",
            (Role::Test, [0, _]) => "never false",
            _ => return None,
        };
        Some(format!("{what}: {}", one_line(site.span.text())))
    };
    CoveredLine {
        text: text.to_owned(),
        count: most(Role::Deed)
            .or_else(|| most(Role::Refusal))
            .or_else(|| counted.iter().map(|(_, [no, yes])| no + yes).max()),
        gaps: counted.iter().filter_map(gap).collect(),
    }
}
