//! Cards, the zones that hold them, and rules that come into force and lapse.

use std::ops::Range;

use super::expr::Expr;
use super::id::{CardId, FamilyId, Held, PlayerId, RuleId, ZoneId};
use super::model::{Family, Rules};
use crate::syntax::tree::Visibility;

pub const MOST_CARDS: usize = 1_000;
/// For `in_force`, whose holders are kept as the bits of a byte.
const _: () = assert!(super::model::MOST_PLAYERS <= 8);

/// Counts the times that a deck has grown. A deal is made from the cards up to one edition, so that a seed keeps its hands.
pub type Edition = u8;
pub const FIRST_EDITION: Edition = 1;
/// The field of a position that names one.
pub const EDITION: &str = "edition";

/// A card, or a rule that lasts, which is like a card that is in no deck.
#[derive(Debug)]
pub struct Card {
    pub name: String,
    pub title: String,
    pub rule: RuleId,
    pub cost: Option<i32>,
    /// Set if it comes into force: for so many turns, or with 0 until it is repealed.
    pub lasts: Option<u8>,
}

/// A window, as it is for one of the players whom it lets play.
#[derive(Clone, Debug)]
pub struct Opening {
    pub window: RuleId,
    /// When it is, in its author's words: "after your move".
    pub title: Option<String>,
    pub player: Expr,
    pub condition: Expr,
}

#[derive(Debug)]
pub struct Zone {
    pub name: String,
    /// Its places among a position's piles: one, or one for each player.
    pub cells: Range<usize>,
    pub visibility: Visibility,
}

/// Some cards in order: a zone, or those in force; a player's, if one is given.
#[derive(Clone, Debug)]
pub struct Pile {
    pub zone: Option<ZoneId>,
    pub player: Option<Box<Expr>>,
}

/// The cards with which a game begins.
#[derive(Debug)]
pub struct Deal {
    pub zone: ZoneId,
    /// One for each of the zone's cells.
    pub decks: Vec<Vec<CardId>>,
    /// For each deck, the edition from which it is dealt in full: the first, if its cards are listed.
    pub editions: Vec<Edition>,
}

/// A player acts in place of the mover, or sees a pile, while a condition holds.
#[derive(Debug)]
pub struct Privilege {
    pub player: PlayerId,
    /// The cell that they see; `None` if they act.
    pub sees: Option<usize>,
    pub condition: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardTest {
    Any,
    Lasting,
    This(CardId),
}

impl Rules {
    pub fn zone_cells(&self) -> usize {
        self.zones.last().map_or(0, |zone| zone.cells.end)
    }

    /// The most cards that a position can hold: those of the deal, with room for a small example.
    pub fn card_capacity(&self) -> usize {
        let dealt = self.deal.iter().flat_map(|deal| &deal.decks).map(Vec::len).sum::<usize>();
        if self.zones.is_empty() { 0 } else { dealt.max(32) }
    }

    pub fn card_named(&self, name: &str) -> Option<CardId> {
        self.cards.position(|card| card.name == name)
    }

    pub fn edition(&self, card: CardId) -> Edition {
        self.statements[self.cards[card].rule].edition
    }

    /// The earliest edition that has all these cards.
    pub fn edition_with(&self, cards: impl IntoIterator<Item = Held>) -> Edition {
        cards.into_iter().map(|card| self.edition(usize::from(card).into())).max().unwrap_or(FIRST_EDITION)
    }

    pub fn newest_edition(&self) -> Edition {
        self.edition_with(self.cards.indices().map(CardId::held))
    }

    /// The position at which a new game begins, as text that will keep its meaning when the deck grows.
    pub fn new_start(&self) -> String {
        match self.deal.iter().flat_map(|deal| &deal.editions).max() {
            None | Some(&FIRST_EDITION) => "start".to_owned(),
            Some(edition) => format!("start {EDITION}={edition}"),
        }
    }

    pub fn lasting_cards(&self) -> impl Iterator<Item = CardId> {
        self.cards.indices().filter(|&card| self.cards[card].lasts.is_some())
    }

    /// Those that are in some deck.
    pub fn dealt_cards(&self) -> Vec<CardId> {
        let is_dealt =
            |card: &CardId| self.deal.iter().flat_map(|deal| &deal.decks).any(|deck| deck.contains(card));
        self.cards.indices().filter(is_dealt).collect()
    }

    /// The card that a family plays, as opposed to one whose further step it is.
    pub fn card_played(&self, family: FamilyId) -> Option<CardId> {
        self.families[family].card.filter(|&card| self.cards[card].name == self.families[family].name)
    }

    pub fn plays(&self, family: &Family, test: CardTest) -> bool {
        family.card.is_some_and(|card| match test {
            CardTest::Any => true,
            CardTest::Lasting => self.cards[card].lasts.is_some(),
            CardTest::This(wanted) => card == wanted,
        })
    }
}
