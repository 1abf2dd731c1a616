//! The settings that say which cards a game begins with.

use super::names::{Meaning, Scope};
use super::{Checker, setting::Settings, types::Typed};
use crate::problem::{Code, Span};
use crate::rules::cards::{Card, Deal, EDITION, FIRST_EDITION};
use crate::rules::expr::{Expr, Type};
use crate::rules::id::{CardId, PlayerId, RuleId, ZoneId};
use crate::syntax::tree::{Reference, SettingValue};

impl<'a> Checker<'a> {
    pub(super) fn decks(&mut self, settings: &Settings<'a>) {
        let every: Vec<_> =
            self.rules.cards.indices().filter(|&card| self.rules.cards[card].cost.is_some()).collect();
        let values = || settings.iter().map(|setting| &setting.item.value);
        let budget = values()
            .find_map(|value| if let SettingValue::Budget(most) = value { Some(*most) } else { None });
        let (mut zone, mut built) = (None, Vec::new());
        for setting in settings {
            let scope = self.scope(setting.file, RuleId::FIRST);
            match &setting.item.value {
                SettingValue::Dealing(name) => zone = Some(self.dealt_zone(&scope, name)),
                SettingValue::Prices(range) => self.check_prices(&every, range),
                SettingValue::Deck(player, cards) => {
                    let player = player.as_ref().map(|name| self.player_named(name).unwrap_or_default());
                    built.extend(
                        self.built_deck(&scope, cards, budget, &setting.item.span)
                            .map(|deck| (player, deck, &setting.item.span)),
                    );
                }
                _ => {}
            }
        }
        let Some(zone) = zone.flatten() else {
            if let Some(&card) = every.first().filter(|_| zone.is_none()) {
                let span = self.rules.statements[self.rules.cards[card].rule].span.clone();
                let help = "extend a frame for cards, or name a zone for them: deal to ZONE";
                self.complain(Code::Missing, &span, "nothing deals this card", help);
            }
            return;
        };
        let cells = self.rules.zones[zone].cells.len();
        if let Some((.., span)) = built.iter().find(|(player, ..)| player.is_some() && cells == 1) {
            self.complain(Code::Misplaced, span, "all players share one deck here", "write just `deck:`");
        }
        let newest = self.rules.newest_edition();
        let deck = |seat| {
            let of = |wanted| built.iter().find(|(player, ..)| *player == wanted).map(|(_, deck, _)| deck);
            let listed = of(Some(seat)).or(of(None));
            listed.map_or_else(|| (every.clone(), newest), |deck| (deck.clone(), FIRST_EDITION))
        };
        let (decks, editions) = (0..cells).map(PlayerId::new).map(deck).unzip();
        self.rules.deal = Some(Deal { zone, decks, editions });
        self.rules.has_chance = true;
        self.keep_edition_field_free(&every);
    }

    fn keep_edition_field_free(&mut self, cards: &[CardId]) {
        for &card in cards {
            if self.rules.edition(card) > FIRST_EDITION && self.symbols.contains_key(EDITION) {
                let span = self.rules.statements[self.rules.cards[card].rule].span.clone();
                let message = format!("positions need the name `{EDITION}` for this card, but it is in use");
                self.complain(Code::Duplicate, &span, message, "give what has that name another");
            }
        }
    }

    fn dealt_zone(&mut self, scope: &Scope, name: &Reference) -> Option<ZoneId> {
        match self.resolve(scope, name)? {
            Meaning::Zone(zone) => Some(zone),
            _ => self.fail(
                Code::Type,
                &name.span,
                format!("`{}` is not a zone", name.name),
                "declare one: zone NAME per player hidden",
            ),
        }
    }

    fn check_prices(&mut self, cards: &[CardId], range: &std::ops::RangeInclusive<i32>) {
        for &card in cards {
            let Card { name, rule, cost, .. } = &self.rules.cards[card];
            if let Some(cost) = cost.filter(|cost| !range.contains(cost)) {
                let (span, help) = (
                    self.rules.statements[*rule].span.clone(),
                    format!("write {} to {}", range.start(), range.end()),
                );
                self.complain(Code::BadValue, &span, format!("the card `{name}` cannot cost {cost}"), help);
            }
        }
    }

    fn built_deck(
        &mut self,
        scope: &Scope,
        names: &[Reference],
        budget: Option<i32>,
        span: &Span,
    ) -> Option<Vec<CardId>> {
        let deck = self.each(names, |this, name| match this.resolve(scope, name)? {
            Meaning::Value(Typed { expr: Expr::Number(card), of: Type::Card })
                if this.rules.cards[card as usize].cost.is_some() =>
            {
                Some(CardId::new(card as usize))
            }
            _ => this.fail(
                Code::Type,
                &name.span,
                format!("`{}` is not a card", name.name),
                "`overrule check --rules` lists the cards",
            ),
        })?;
        let total = deck.iter().filter_map(|&card| self.rules.cards[card].cost).fold(0, i32::saturating_add);
        if let Some(budget) = budget.filter(|&budget| total > budget) {
            let help = format!(
                "take out cards worth {}, or write a `budget` of your own",
                total.saturating_sub(budget)
            );
            let message = format!("this deck costs {total}, and the budget is {budget}");
            return self.fail(Code::BadValue, span, message, help);
        }
        Some(deck)
    }
}
