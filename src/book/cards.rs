//! Cards in the rulebook, and on sheets to cut out.

use super::{Block, Book, Entry, heading};
use crate::problem::{Error, Problem, wording};
use crate::rules::CardId;
use crate::variant::{Card, Variant};

pub(super) fn entry(card: &Card) -> Entry {
    let windows: Vec<_> = card.windows.iter().map(|window| window.replace('_', " ")).collect();
    let lasts = card.lasts.map(|turns| {
        if turns == 0 { "until it ends".to_owned() } else { crate::text::counted(turns, "turn") }
    });
    Entry {
        heading: card.title.clone(),
        paragraphs: vec![card.sentence.clone()],
        facts: [("Cost", card.cost.to_string()), ("Play", wording::list(&windows, "or"))]
            .into_iter()
            .chain(lasts.map(|lasts| ("Lasts", lasts)))
            .chain([("Written", card.name.clone())])
            .collect(),
        ..Entry::default()
    }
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
        Ok(Book { variant: self.clone(), title: format!("{}: the cards", self.title()), blocks })
    }
}
