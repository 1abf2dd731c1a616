//! Cards of a later edition. They join a deck that others already extend, so each goes where it does not fit.

use std::collections::{HashMap, HashSet};

use crate::problem::{Error, Place};
use crate::rules::lineage::{FileId, Lineage};
use crate::syntax::tree::{Body, Category, Clause, Declaration, Item, Located, Rule, SettingValue};

/// One mistake can hide others. After so many tries, all the cards that can be left out are.
const MOST_TRIES: usize = 3;

/// Checks the rules with `check`, which is told what to leave out: each inherited card of a later edition that
/// shares a name with something in an offshoot, or in which a mistake is found.
pub fn with_cards_that_fit<T>(
    lineage: &Lineage,
    check: impl Fn(&[&Declaration]) -> Result<T, Error>,
) -> Result<T, Error> {
    let (mut left_out, mut on_trial) = (Vec::new(), Vec::new());
    for file in 0..lineage.last() {
        let cards: Vec<_> = lineage.files[file].items.iter().filter_map(later_card).collect();
        if cards.is_empty() {
            continue;
        }
        let others = Names::unknown_to(lineage, file);
        for card in cards {
            let (mut own, name) = (Names::default(), card.label.name.as_str());
            own.add_declaration(card);
            if others.is_new.get(name) == Some(&false) {
                continue;
            } else if own.is_new.keys().any(|name| others.is_new.get(name) == Some(&true)) {
                left_out.push(card);
            } else if !others.in_decks.contains(name) {
                on_trial.push(card);
            }
        }
    }
    let mut tries = 0;
    loop {
        let error = match check(&left_out) {
            Err(error) if !on_trial.is_empty() => error,
            checked => return checked,
        };
        tries += 1;
        let places: Vec<_> = error.problems().iter().filter_map(|problem| problem.place()).collect();
        let is_at_fault = |card: &Declaration| places.iter().any(|place| holds(card, place));
        if !on_trial.iter().any(|card| is_at_fault(card)) {
            return Err(error);
        }
        left_out.extend(on_trial.extract_if(.., |card| tries == MOST_TRIES || is_at_fault(card)));
    }
}

fn later_card(item: &Item) -> Option<&Declaration> {
    let Item::Declaration(card) = item else { return None };
    let Body::Rule(Rule { edition: Some(edition), .. }) = &card.body else { return None };
    (edition.value > 1 && !card.replaces).then_some(card)
}

fn holds(card: &Declaration, place: &Place) -> bool {
    let span = &card.span;
    let end = span.part(&span.text()[span.text().len()..]);
    span.source.name == place.file && (span.place()..end.place()).contains(place)
}

#[derive(Default)]
struct Names<'a> {
    /// Whether a name is first met as something is declared, and not as a card is removed or replaced.
    is_new: HashMap<&'a str, bool>,
    /// A deck asks for these, so it is better to say what is wrong with them.
    in_decks: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    /// Those in the files that are not this one or its ancestors.
    fn unknown_to(lineage: &'a Lineage, file: FileId) -> Self {
        let mut names = Self::default();
        let others = (0..lineage.files.len()).filter(|&other| !lineage.sees(file, other));
        others.for_each(|other| names.add_items(&lineage.files[other].items));
        names
    }

    fn add(&mut self, name: &'a str, is_new: bool) {
        self.is_new.entry(name).or_insert(is_new);
    }

    fn add_items(&mut self, items: &'a [Item]) {
        for item in items {
            match item {
                Item::Declaration(declaration) => self.add_declaration(declaration),
                Item::Removal(Category::Card, cards) => {
                    cards.iter().for_each(|card| self.add(&card.name, false))
                }
                Item::Setting(setting) => {
                    if let SettingValue::Deck(_, cards) = &setting.value {
                        self.in_decks.extend(cards.iter().map(|card| card.name.as_str()));
                    }
                }
                Item::Removal(..) | Item::Reading(_) => {}
            }
        }
    }

    fn add_declaration(&mut self, declaration: &'a Declaration) {
        self.add(&declaration.label.name, !declaration.replaces);
        if let Body::Rule(rule) = &declaration.body {
            self.add_items(&rule.items);
            self.add_classes(&rule.clauses);
        }
    }

    fn add_classes(&mut self, clauses: &'a [Located<Clause>]) {
        for clause in clauses {
            match &clause.it {
                Clause::For { clauses, .. } => self.add_classes(clauses),
                Clause::Movement { class: Some(name), .. }
                | Clause::Drop { class: Some(name), .. }
                | Clause::Action { name, .. } => self.add(&name.text, true),
                _ => {}
            }
        }
    }
}
