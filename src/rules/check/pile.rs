//! Zones and memories, in expressions and effects.

use super::Checker;
use super::names::{Meaning, Scope};
use crate::problem::{Code, wording};
use crate::rules::cards::Pile;
use crate::rules::expr::{Effect, Expr, Type};
use crate::rules::id::{CardId, MemoryId};
use crate::syntax::tree::{self, Effect as Written, Expression, Form};

impl Checker<'_> {
    /// The outer `None` is for what names no zone, nor `in_force`.
    pub(super) fn pile(&mut self, scope: &Scope, expression: &Expression) -> Option<Option<Pile>> {
        let Form::Name(name, written) = &expression.form else { return None };
        if scope.local(&name.text).is_some() {
            return None;
        }
        let is_zone =
            self.symbols.get(&name.text).map(|symbols| matches!(symbols[0].meaning, Meaning::Zone(_)));
        let zone = match is_zone {
            None if name.text == "in_force" => None,
            Some(true) => match self.find(scope.file, &name.text, &name.span)? {
                Some(Meaning::Zone(zone)) => Some(zone),
                _ => return None,
            },
            _ => return None,
        };
        let (types, required): (&[Type], _) = match zone.map(|zone| self.rules.zones[zone].cells.len()) {
            None => (&[Type::Player], 0),
            Some(1) => (&[], 0),
            Some(_) => (&[Type::Player], 1),
        };
        let arguments = self.arguments(scope, &name.text, &name.span, written, types, required);
        Some(arguments.map(|mut arguments| Pile { zone, player: arguments.pop().map(Box::new) }))
    }

    pub(super) fn cards(&mut self, scope: &Scope, expression: &Expression) -> Option<Pile> {
        self.pile(scope, expression).unwrap_or_else(|| {
            let names = self.rules.zones.iter().map(|zone| zone.name.as_str());
            let typed = expression.span.text().split('(').next().unwrap_or_default();
            let help =
                wording::suggest(typed, names, "name a zone, with its player if it has one: hand(mover)");
            self.fail(Code::Type, &expression.span, "expected a zone of cards", help)
        })
    }

    pub(super) fn zone(&mut self, scope: &Scope, expression: &Expression) -> Option<Pile> {
        Some(self.cards(scope, expression)?).filter(|pile| pile.zone.is_some()).or_else(|| {
            let help = "write `enact` or `repeal` to change it";
            self.fail(Code::Type, &expression.span, "`in_force` is no zone", help)
        })
    }

    pub(super) fn memory(&mut self, scope: &Scope, name: &tree::Reference) -> Option<MemoryId> {
        match self.resolve(scope, name)? {
            Meaning::Memory(memory) => Some(memory),
            _ => self.fail(
                Code::Type,
                &name.span,
                format!("`{}` is not a memory", name.name),
                "declare one: memory NAME",
            ),
        }
    }

    /// `some X`, where X is a memory.
    pub(super) fn remembers(&mut self, scope: &Scope, expression: &Expression) -> Option<Expr> {
        let Form::Name(name, arguments) = &expression.form else { return None };
        let is_one = self.rules.memories.contains(&name.text)
            && scope.local(&name.text).is_none()
            && arguments.is_empty();
        match is_one.then(|| self.find(scope.file, &name.text, &name.span))??? {
            Meaning::Memory(memory) => Some(Expr::Remembers(memory)),
            _ => None,
        }
    }

    pub(super) fn card_effect(&mut self, scope: &Scope, effect: &Written) -> Option<Effect> {
        Some(match effect {
            Written::Send { what, deals, from, to } => {
                let what = self.typed(scope, what, if *deals { Type::Number } else { Type::Card });
                let (from, to) = (self.zone(scope, from), self.zone(scope, to));
                match deals {
                    true => Effect::Deal { count: what?, from: from?, to: to? },
                    false => Effect::Send { card: what?, from: from?, to: to? },
                }
            }
            Written::Shuffle(zone) => {
                self.rules.has_chance = true;
                Effect::Shuffle(self.zone(scope, zone)?)
            }
            Written::Enact(name, holder) => {
                let holder = holder
                    .as_ref()
                    .map_or(Some(Expr::Mover), |holder| self.typed(scope, holder, Type::Player));
                match self.typed(scope, name, Type::Card)? {
                    Expr::Number(card)
                        if self.rules.lasting_cards().any(|lasting| lasting.index() as i32 == card) =>
                    {
                        Effect::Enact(CardId::new(card as usize), holder?)
                    }
                    _ => {
                        let help = "name a rule or a card that `lasts`";
                        return self.fail(Code::Type, &name.span, "this cannot come into force", help);
                    }
                }
            }
            Written::Repeal(card) => Effect::Repeal(self.typed(scope, card, Type::Card)?),
            Written::Memory(keeping, name) => Effect::Memory(*keeping, self.memory(scope, name)?),
            _ => Effect::CountDown,
        })
    }
}
