//! Cards in the rulebook, and on sheets to cut out.

use super::parents::Parents;
use super::{Block, Book, Entry, Remark, anchor, facts, heading, rules, title};
use crate::harness::ruling::{Case, yaml::Ruling};
use crate::problem::{Error, Problem, wording};
use crate::rules::CardId;
use crate::variant::{Card, Variant};

pub(super) fn entry(card: &Card) -> Entry {
    let windows: Vec<_> = card.windows.iter().map(|window| crate::text::spaced(window)).collect();
    let lasts = card.lasts.map(|turns| {
        if turns == 0 { "until it ends".to_owned() } else { crate::text::counted(turns, "turn") }
    });
    Entry {
        heading: card.title.clone(),
        paragraphs: vec![card.sentence.clone()],
        facts: facts([
            ("Cost", Some(card.cost.to_string())),
            ("Play", Some(wording::list(&windows, "or"))),
            ("Lasts", lasts),
            ("Written", Some(card.name.clone())),
        ])
        .collect(),
        ..Entry::default()
    }
}

/// How many of the card each deck has.
fn copies(variant: &Variant, name: &str) -> Vec<usize> {
    let (rules, card) = (variant.model(), variant.model().card_named(name));
    let decks = rules.deal.iter().flat_map(|deal| &deal.decks);
    decks.map(|deck| deck.iter().filter(|&&dealt| Some(dealt) == card).count()).collect()
}

fn is_dealt(variant: &Variant, name: &str) -> bool {
    copies(variant, name).iter().any(|&count| count > 0)
}

fn copies_in_words(variant: &Variant, name: &str) -> String {
    let counts = copies(variant, name);
    if counts.iter().all(|&count| count == counts[0]) {
        return counts.first().map_or_else(String::new, usize::to_string);
    }
    let held = counts.iter().zip(&variant.model().players).filter(|&(&count, _)| count > 0);
    let held: Vec<_> = held.map(|(count, player)| format!("{count} for {}", heading(&player.name))).collect();
    wording::list(&held, "and")
}

/// The cards in its decks, and then those that have left its parents'.
pub(super) fn entries(variant: &Variant, parents: &Parents) -> Vec<Entry> {
    let (model, replacements) = (variant.model(), rules::replacements(variant, parents));
    let dealt = |id: CardId| {
        let (card, statement) = (variant.card(id)?, &model.statements[model.cards[id].rule]);
        let mut entry = Entry { anchor: Some(anchor("rule", &card.name)), ..entry(&card) };
        let copies = copies_in_words(variant, &card.name);
        entry.facts.extend(facts([("Copies", Some(copies.clone()).filter(|copies| copies != "1"))]));
        let Some(parent) = parents.games().find(|parent| is_dealt(parent, &card.name)) else {
            return Some(Entry { remark: (!parents.is_empty()).then_some(Remark::New), ..entry });
        };
        rules::compare(&mut entry, statement, parents, &rules::inside(variant, statement, &replacements));
        let cost = parent.model().card_named(&card.name).and_then(|id| parent.model().cards[id].cost);
        let before = [
            ("Cost", cost.filter(|&cost| cost != card.cost).map(|cost| cost.to_string())),
            ("Copies", Some(copies_in_words(parent, &card.name)).filter(|theirs| *theirs != copies)),
        ];
        for (label, value) in facts(before) {
            entry.remark = Some(Remark::Changed);
            entry.facts.push((format!("{label} in {}", title(parent)), value));
        }
        Some(entry)
    };
    let mut entries: Vec<_> = model.dealt_cards().into_iter().filter_map(dealt).collect();
    for parent in parents.games() {
        let theirs = parent.model().dealt_cards().into_iter().filter_map(|card| parent.card(card));
        let gone: Vec<_> =
            theirs.filter(|card| !is_dealt(variant, &card.name)).map(|card| card.title).collect();
        // They are not printed, since nobody will draw one.
        entries.extend((!gone.is_empty()).then(|| Entry {
            paragraphs: vec![format!("{}.", wording::list(&gone, "and"))],
            ..Entry::removed(format!("Cards of {} that are not in the deck", title(parent)), None)
        }));
    }
    entries
}

/// Whether a ruling is an ancestor's, and cites or plays a card that is in none of this variant's decks.
pub(super) fn is_about_an_absent_one(variant: &Variant, case: &Case<Ruling>) -> bool {
    let Ruling { rules, play, expect, .. } = &case.it;
    let texts = rules.0.iter().chain(&play.0).chain(&expect.legal.0);
    let texts = texts.chain(expect.illegal.0.iter().map(|(text, _)| text));
    let mut names = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_card = |name| variant.model().cards.iter().any(|card| card.name == name && card.cost.is_some());
    case.is_inherited && names.any(|name| is_card(name) && !is_dealt(variant, name))
}

impl Variant {
    /// The decks as cards to cut out, nine to a page. A deck that all players have is given once.
    pub fn card_sheets(&self) -> Result<Book, Error> {
        let rules = self.model();
        let Some(deal) = &rules.deal else {
            return Err(Problem::usage(format!("`{}` has no cards", self.name()), "leave out --cards").into());
        };
        let is_common = deal.decks.iter().all(|deck| *deck == deal.decks[0]);
        let sheet = |(deck, player): (&Vec<CardId>, &crate::rules::Player)| {
            let cards: Vec<_> = deck.iter().filter_map(|&card| self.card(card)).collect();
            let whose = match (is_common, deal.decks.len()) {
                (true, 1) => "The deck".to_owned(),
                (true, _) => "Print one for each player".to_owned(),
                _ => format!("{}'s deck", heading(&player.name)),
            };
            let points = cards.iter().map(|card| i64::from(card.cost)).sum::<i64>();
            let caption = format!("{whose}: {}, {points} points.", crate::text::counted(cards.len(), "card"));
            [Block::Paragraph(caption), Block::Sheet(cards.iter().map(entry).collect())]
        };
        let blocks = deal.decks.iter().zip(&rules.players);
        let blocks = blocks.take(if is_common { 1 } else { usize::MAX }).flat_map(sheet).collect();
        let subject = format!("{}, cards", self.name());
        Ok(Book { variant: self.clone(), subject, title: format!("{}: the cards", title(self)), blocks })
    }
}
