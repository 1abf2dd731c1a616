//! Cards and lasting rules. A play becomes an action, and every other clause is guarded by "while in force".

use std::rc::Rc;

use super::names::{Meaning, Scope, Symbol};
use super::types::Typed;
use super::{Checker, edge};
use crate::limit::Limit;
use crate::problem::{Code, Span, wording};
use crate::rules::cards::{Card, Edition, FIRST_EDITION, MOST_CARDS, Opening, Pile};
use crate::rules::expr::{Effect, Expr, Type};
use crate::rules::model::{EDGES, Family, Ruled, Trigger};
use crate::rules::statement::Statement;
use crate::syntax::tree::{self, Body, Clause, Declaration, Expression, Located, Occasion, Window, Word};
use crate::{rules::id::CardId, rules::merge::EntryId};

/// A window as it is for one player: that player, its condition, and its effects before and after the card's.
type WrittenOut = (Typed, Expr, [Vec<Effect>; 2]);

impl<'a> Checker<'a> {
    pub(super) fn declare_card(
        &mut self,
        id: EntryId,
        declaration: &Declaration,
        rule: &tree::Rule,
    ) -> Option<CardId> {
        let label = &declaration.label;
        if self.rules.cards.len() == MOST_CARDS {
            let is_card =
                |body: &Body| matches!(body, Body::Rule(rule) if rule.face.is_some() || rule.lasts.is_some());
            let all = self.merged.in_force.iter().filter(|(_, other)| is_card(&other.body)).count();
            let message = Limit::new(MOST_CARDS, "cards and rules that last").passed("this variant has", all);
            return self.fail(
                Code::Limit,
                &label.span,
                message,
                "take some out, or `remove` some that it inherits",
            );
        }
        let lasts = rule.lasts.as_ref().map(|turns| {
            let Some(turns) = turns else { return 0 };
            u8::try_from(turns.value).ok().filter(|&turns| turns > 0).unwrap_or_else(|| {
                let help = "write 1 to 255 turns, or just `lasts` for as long as nothing repeals it";
                let message = match turns.value {
                    ..1 => "nothing can last so few turns".to_owned(),
                    many => Limit::new(u8::MAX, "turns").passed("this lasts", many),
                };
                self.complain(Code::BadValue, &turns.span, message, help);
                0
            })
        });
        self.rules.statements[self.statement_of[&id]].edition = self.edition(id, rule);
        self.rules.cards.push(Card {
            name: label.name.clone(),
            title: rule.face.as_ref().map_or(&label.name, |(title, _)| &title.text).clone(),
            rule: self.statement_of[&id],
            cost: rule.face.as_ref().map(|(_, cost)| cost.value),
            lasts,
        });
        Some(self.rules.cards.last_idx())
    }

    /// A replacement keeps the edition of its original, unless it names one.
    fn edition(&mut self, id: EntryId, rule: &tree::Rule) -> Edition {
        let original = self.merged.entries[self.merged.entries[id].original()].declaration;
        let inherited = original.and_then(|original| match &original.body {
            Body::Rule(original) => original.edition.as_ref(),
            _ => None,
        });
        let Some(written) = rule.edition.as_ref().or(inherited) else { return FIRST_EDITION };
        Edition::try_from(written.value).ok().filter(|&edition| edition >= FIRST_EDITION).unwrap_or_else(
            || {
                let (message, help) = (
                    format!("there can be no edition {}", written.value),
                    format!("write 1 to {}", Edition::MAX),
                );
                self.complain(Code::BadValue, &written.span, message, help);
                FIRST_EDITION
            },
        )
    }

    pub(super) fn card(
        &mut self,
        id: EntryId,
        scope: &Scope,
        card: CardId,
        guard: Option<Expr>,
        rule: &tree::Rule,
    ) {
        let scope = &Scope { card: Some(card), own_guard: guard.clone().map(Rc::new), ..scope.clone() };
        let mut has_play = rule.face.is_none();
        for clause in &rule.clauses {
            match &clause.it {
                Clause::Play { windows, condition, effects } if rule.face.is_some() => {
                    has_play = true;
                    self.each(windows, |this, window| {
                        this.play(scope, card, window, condition.as_ref(), effects, &clause.span)
                    });
                }
                Clause::Suspend(..) => drop(self.clause(scope, guard.as_ref(), clause)),
                _ if rule.lasts.is_some() => self.lasting_clause(scope, card, guard.as_ref(), clause),
                _ => self.complain(
                    Code::Misplaced,
                    &clause.span,
                    "this card acts once, so this would never apply",
                    "write `lasts 2 turns`, or just `lasts`, before the card's `{`",
                ),
            }
        }
        if !has_play {
            let Statement { name, span, .. } = &self.rules.statements[scope.rule];
            let help = format!("say when, and what it does: play WINDOW {{ … }}; {}", self.window_help(""));
            self.complain(Code::Missing, &span.clone(), format!("the card `{name}` cannot be played"), help);
        }
        let effects = self.wiping(id);
        for holder in self.rules.players.indices().filter(|_| rule.lasts.is_some() && !effects.is_empty()) {
            let it = Trigger {
                occasion: Occasion::Lapses,
                lapsing: Some((card, holder)),
                condition: Expr::Truth(true),
                effects: effects.clone(),
            };
            self.rules.triggers.push(Ruled { rule: scope.rule, it });
        }
    }

    /// Players are fixed when rules are compiled, so a clause that speaks of `you` is written out for each.
    fn lasting_clause(
        &mut self,
        scope: &Scope,
        card: CardId,
        guard: Option<&Expr>,
        clause: &Located<Clause>,
    ) {
        let mut words = clause.span.text().split(|c: char| !c.is_alphanumeric() && c != '_');
        let holders: Vec<_> = match words.any(|word| word == "you" || word == "lapses") {
            true => self.rules.players.indices().map(Some).collect(),
            false => vec![None],
        };
        for holder in holders {
            let you = holder.map(Expr::Player);
            let in_force = Expr::Holds(
                Pile { zone: None, player: you.clone().map(Box::new) },
                Box::new(Expr::Number(card.index() as i32)),
            );
            let scope = Scope {
                holder,
                ..you.map_or(scope.clone(), |you| scope.with("you", Some(Typed::new(you, Type::Player))))
            };
            let guard = guard.cloned().map_or(in_force.clone(), |guard| guard.provided(Some(in_force)));
            self.clause(&scope, Some(&guard), clause);
        }
    }

    /// Clears the tags and marks that are declared inside a rule.
    fn wiping(&self, rule: EntryId) -> Vec<Effect> {
        let is_inside =
            |symbol: &&Symbol| symbol.entry.is_some_and(|id| self.merged.entries[id].within == Some(rule));
        let mut symbols: Vec<_> = self.symbols.values().flatten().filter(is_inside).collect();
        symbols.sort_by_key(|symbol| symbol.entry);
        let wipe = |symbol: &Symbol| match symbol.meaning {
            Meaning::Value(Typed { expr: Expr::Tagged(tag), .. }) => {
                vec![Effect::Tag { tag, pieces: Expr::Tagged(tag), on: false }]
            }
            Meaning::Value(Typed { expr: Expr::Mark(mark), .. }) => edge::wiped(mark..mark + 1),
            Meaning::Edges(first) => edge::wiped(first..first + EDGES.len()),
            _ => Vec::new(),
        };
        symbols.into_iter().flat_map(wipe).collect()
    }

    fn windows(&self) -> impl Iterator<Item = (EntryId, &'a str, &'a Window)> + use<'a> {
        self.merged.in_force.iter().filter_map(|&(id, declaration)| match &declaration.body {
            Body::Window(window) => Some((id, declaration.label.name.as_str(), window)),
            _ => None,
        })
    }

    fn window_help(&self, typed: &str) -> String {
        match self.windows().next() {
            Some(_) => wording::suggest_or_list(typed, self.windows().map(|(_, name, _)| name)),
            None => "extend a frame for cards, or declare one: window NAME for mover if … { … }".to_owned(),
        }
    }

    fn window(&mut self, id: EntryId, window: &Window, card: Expr) -> Option<Vec<WrittenOut>> {
        let scope = self.scope_of(id).with("card", Some(Typed::new(card, Type::Card)));
        self.each(&window.players, |this, player| {
            let you = Typed::new(this.typed(&scope, player, Type::Player)?, Type::Player);
            let scope = scope.with("you", Some(you.clone()));
            let (condition, [before, after]) = (
                this.typed(&scope, &window.condition, Type::Truth),
                window.effects.each_ref().map(|effects| this.effects(&scope, effects)),
            );
            Some((you, condition?, [before?, after?]))
        })
    }

    /// A window is written out where a card uses it, and there may be no such card.
    pub(super) fn try_window(&mut self, id: EntryId, window: &Window) {
        self.window(id, window, Expr::Number(0));
    }

    fn play(
        &mut self,
        scope: &Scope,
        card: CardId,
        name: &Word,
        condition: Option<&Expression>,
        effects: &tree::Effects,
        span: &Span,
    ) -> Option<()> {
        let Some((id, _, window)) = self.windows().find(|window| window.1 == name.text) else {
            let help = self.window_help(&name.text);
            let message = format!("there is no window `{}`", name.text);
            return self.fail(Code::UnknownName, &name.span, message, help);
        };
        for (you, is_open, [mut all, after]) in self.window(id, window, Expr::Number(card.index() as i32))? {
            let scope = &Scope {
                obeys_never: true,
                you: Some(you.expr.clone()),
                ..scope.with("you", Some(you.clone()))
            };
            let (condition, effects) = (self.condition(scope, condition), self.effects(scope, effects));
            let opening = Opening {
                window: self.scope_of(id).rule,
                title: window.title.as_ref().map(|title| title.text.clone()),
                player: you.expr.clone(),
                condition: is_open.clone(),
            };
            all.extend(self.rules.cards[card].lasts.map(|_| Effect::Enact(card, you.expr)));
            all.extend(effects?.into_iter().chain(after));
            let family = Family {
                class: self.class(&name.text, &name.span),
                is_aside: true,
                card: Some(card),
                opening: Some(opening),
                name: self.rules.cards[card].name.clone(),
                paths: self.standstill(scope.rule, condition?.provided(Some(is_open)), span),
                effects: all,
                ..Family::default()
            };
            self.push_family(family, span)?;
        }
        Some(())
    }
}
