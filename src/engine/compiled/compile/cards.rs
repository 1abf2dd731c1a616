//! Compiles what concerns zones, and the rules that are in force.

use super::value::Scope;
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{CardOp, Cards, Cond, Num, Op};
use crate::rules::{CardId, Effect, Pile, PlayerId, RuleId};

impl Compiler<'_> {
    pub(super) fn cards(&mut self, pile: &Pile, scope: &Scope) -> Attempt<Cards> {
        let owner = pile.player.as_ref().map(|player| self.seat(player, scope)).transpose()?;
        Ok(match pile.zone {
            Some(zone) => Cards::Cell(self.rules.zones[zone].cells.start + owner.map_or(0, PlayerId::index)),
            None => Cards::InForce(owner.map_or(u8::MAX, |owner| 1 << owner.index())),
        })
    }

    fn cell(&mut self, pile: &Pile, scope: &Scope) -> Attempt<usize> {
        match self.cards(pile, scope)? {
            Cards::Cell(cell) => Ok(cell),
            Cards::InForce(_) => unreachable!("the checker lets only zones through here"),
        }
    }

    pub(super) fn holds(&self, cards: Cards, card: Num) -> Cond {
        match (cards, card) {
            (Cards::Cell(cell), Num::Constant(card)) => {
                let (plane, bit) = self.layout.zones.member(cell, CardId::new(card as usize));
                Cond::Bit(plane, bit)
            }
            (Cards::InForce(holders), Num::Constant(card)) => {
                self.layout.enactments[CardId::new(card as usize)].map_or(Cond::Constant(false), |cells| {
                    Cond::Bit(cells.holder.0, u64::from(holders) << (8 * cells.holder.1))
                })
            }
            (cards, card) => Cond::Holds(cards, Box::new(card)),
        }
    }

    pub(super) fn has_cards(&self, cell: usize) -> Cond {
        let (plane, shift) = self.layout.zones.size(cell);
        Cond::Bit(plane, 0xffff << shift)
    }

    pub(super) fn card_op(&mut self, effect: &Effect, scope: &Scope) -> Attempt<CardOp> {
        Ok(match effect {
            Effect::Send { card, from, to } => {
                CardOp::Send(self.num(card, scope)?, self.cell(from, scope)?, self.cell(to, scope)?)
            }
            Effect::Deal { count, from, to } => {
                CardOp::Deal(self.num(count, scope)?, self.cell(from, scope)?, self.cell(to, scope)?)
            }
            Effect::Shuffle(zone) => CardOp::Shuffle(self.cell(zone, scope)?),
            Effect::Enact(card, holder) => CardOp::Enact(*card, self.seat(holder, scope)?),
            Effect::Repeal(card) => CardOp::Repeal(self.num(card, scope)?),
            Effect::Memory(keeping, memory) => CardOp::Memory(*keeping, *memory),
            _ => CardOp::CountDown,
        })
    }

    pub(super) fn lapses(&mut self, mover: PlayerId) -> Attempt<Vec<Vec<Op>>> {
        let players = self.rules.players.len();
        let cases = self.rules.cards.len() * players;
        let lapse = |index| {
            self.triggers(Scope::new(mover, RuleId::FIRST), |trigger| {
                trigger.lapsing == Some((CardId::new(index / players), PlayerId::new(index % players)))
            })
        };
        (0..cases).map(lapse).collect()
    }
}
