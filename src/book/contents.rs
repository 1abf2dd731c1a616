//! What a book holds, and in which order. An offshoot's begins with what differs from its parents.

use super::parents::Parents;
use super::{Block, Entry, Remark, anchor, cards, overruled, pieces, rules, ruling, section, set_up};
use crate::harness::ruling::yaml::Ruling;
use crate::harness::ruling::{BindingRulings, Case};
use crate::{problem::wording, variant::Variant};

const STANDINGS: &str = "A rule is marked stated (the game's published description says it), \
                         inferred (it follows from that), or house (the description is silent, and someone chose).";
const DOTS: &str = "A dot is a square that the piece can go to, and a cross one on which it can capture an enemy. \
                    A square may have both. A move that needs other pieces has a diagram of its own.";
const COSTS: &str = "A card's cost counts against the budget of a built deck.";
const AGREED: &str = "Players agree on these before a game.";
const TESTED: &str =
    "Each of these is tested against the rules whenever this book is made, unless it is marked otherwise.";

/// The page of one ruling.
pub(super) fn excerpt(variant: &Variant, cases: &[&Case<Ruling>]) -> Vec<Block> {
    let is_cited = |name: &String| cases.iter().any(|case| case.it.rules.0.contains(name));
    let cards = variant.cards().into_iter().filter(|card| is_cited(&card.name));
    let cards = cards.map(|card| Entry { anchor: Some(anchor("rule", &card.name)), ..cards::entry(&card) });
    let cited = rules::of(variant).filter(|rule| is_cited(&rule.name)).map(rules::entry).chain(cards);
    let rulings = cases.iter().map(|case| Block::Entry(ruling::entry(case))).chain([Block::Legend]);
    rulings.chain(section("The rules that it rests on", STANDINGS, cited.collect())).collect()
}

/// Whether the author wrote it, as opposed to taking it over with a frame.
fn is_own(variant: &Variant, entry: &Entry) -> bool {
    let own = variant.model().statements.iter().filter(|statement| variant.model().is_own(&statement.span));
    own.map(|statement| anchor("rule", &statement.name)).any(|anchor| entry.anchor == Some(anchor))
}

/// The entries that differ, the author's own before a frame's and the removed last; and those that are as they were.
fn parted(variant: &Variant, entries: Vec<Entry>) -> [Vec<Entry>; 2] {
    let (mut differing, kept): (Vec<_>, Vec<_>) = entries.into_iter().partition(|it| it.remark.is_some());
    differing.sort_by_cached_key(|entry| {
        (entry.remark == Some(Remark::Removed), !is_own(variant, entry), entry.remark)
    });
    [differing, kept]
}

pub(super) fn whole(variant: &Variant, binding: &BindingRulings) -> Vec<Block> {
    let parents = Parents::of(variant);
    let [new_rules, rules] = parted(variant, rules::entries(variant, &parents));
    let is_novel = |name: &&str| new_rules.iter().any(|entry| entry.anchor == Some(anchor("rule", name)));
    let novel: Vec<_> = rules::of(variant).map(|rule| rule.name.as_str()).filter(is_novel).collect();
    let rare = binding.games(variant).into_iter().map(|game| game.setup).collect();
    let [new_pieces, pieces] = parted(variant, pieces::entries(variant, &parents, &novel, rare));
    let [new_cards, cards] = parted(variant, cards::entries(variant, &parents));
    let [new_options, options] = parted(variant, rules::options(variant, &parents));
    let (set_up, is_new_set_up) = set_up::section(variant, &parents);
    let (early_set_up, late_set_up) = if is_new_set_up { (set_up, Vec::new()) } else { (Vec::new(), set_up) };
    let printed = binding.rulings.iter().filter(|case| !cards::is_about_an_absent_one(variant, case));
    let (inherited, own): (Vec<_>, Vec<_>) =
        printed.partition(|case| case.is_inherited && parents.include(case.author.name()));
    let [inherited, own] = [inherited, own].map(|cases| cases.into_iter().map(ruling::entry).collect());

    let titles = parents.titles();
    let other = |new: &[Entry], noun: &str| match new.iter().any(|it| it.remark != Some(Remark::Removed)) {
        true => format!("The other {noun}"),
        false => super::heading(noun),
    };
    let kept = [
        late_set_up,
        section(&other(&new_pieces, "pieces"), DOTS, pieces),
        section(&other(&new_rules, "rules"), STANDINGS, rules),
        section(&other(&new_cards, "cards"), COSTS, cards),
        section(&other(&new_options, "options"), AGREED, options),
        section("Rulings", TESTED, own),
        section(&format!("Rulings kept from {titles}"), TESTED, inherited),
    ];
    let overruled = overruled::entries(variant, &parents, &binding.skipped);
    let has_own = |entries: &[Entry]| entries.iter().any(|entry| is_own(variant, entry));
    let leads_with_cards = has_own(&new_cards) && !has_own(&new_rules);
    let mut differing = [
        section("Rules that differ", STANDINGS, new_rules),
        early_set_up,
        section("Pieces that differ", DOTS, new_pieces),
        section("Cards that differ", COSTS, new_cards),
        section("Options that differ", AGREED, new_options),
        section("Overruled rulings", "The diagrams show what happens under this game's rules.", overruled),
    ];
    if leads_with_cards {
        differing[..4].rotate_right(1);
    }
    let opening = [
        Block::Paragraph(variant.about().to_owned()),
        Block::Paragraph(lead(&parents, &differing) + &unbinding(&parents, binding)),
    ];
    opening.into_iter().chain(differing.into_iter().chain(kept).flatten()).collect()
}

fn lead(parents: &Parents, differing: &[Vec<Block>]) -> String {
    let titles = parents.titles();
    match differing.iter().all(Vec::is_empty) {
        _ if parents.is_empty() => String::new(),
        true => format!("This game is played just like {titles}."),
        false => format!(
            "This game is built on {titles}. What differs comes first, and then all that is the same."
        ),
    }
}

/// Says whose rulings are missing, and why.
fn unbinding(parents: &Parents, binding: &BindingRulings) -> String {
    let is_unbinding = |game: &&Variant| {
        binding.rulings.iter().all(|case| case.author.name() != game.name())
            && binding.skipped.iter().any(|it| it.from == game.name() && it.overruled_by.is_none())
    };
    let titles: Vec<_> = parents.games().filter(is_unbinding).map(super::title).collect();
    match wording::list(&titles, "and") {
        titles if titles.is_empty() => titles,
        titles => format!(
            " The rulings on {titles} are left out, since they need a board, pieces, options or cards that this game lacks."
        ),
    }
}
