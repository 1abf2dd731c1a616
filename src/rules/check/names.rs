//! What a name means where it is written.

use std::rc::Rc;

use super::types::Typed;
use super::{Checker, builtin};
use crate::problem::{Code, MOST_PROBLEMS, Problem, Span, wording};
use crate::rules::expr::{Expr, FIRST_FREE_SLOT, Type};
use crate::rules::id::{
    CardId, ClassId, CounterId, DefinitionId, LayerId, MarkId, MemoryId, PlayerId, RuleId, Slot, ZoneId,
};
use crate::rules::merge::{self, EntryId};
use crate::{rules::lineage::FileId, rules::statement::Statement, syntax::tree};

#[derive(Clone)]
pub enum Meaning<'a> {
    /// A player, layer, kind, tag, mark, card or numeric option.
    Value(Typed),
    Counter(CounterId),
    /// An option whose values are words.
    Option(usize),
    Class(ClassId),
    Zone(ZoneId),
    Memory(MemoryId),
    /// The first of its four marks.
    Edges(MarkId),
    Definition(DefinitionId),
    Path(EntryId, &'a [tree::Parameter], &'a tree::Path),
}

#[derive(Clone)]
pub struct Symbol<'a> {
    pub meaning: Meaning<'a>,
    /// `None` for players and classes of move, which every file sees.
    pub entry: Option<EntryId>,
}

#[derive(Clone)]
pub struct Scope {
    pub file: FileId,
    pub rule: RuleId,
    /// The layers that `empty`, `enemy` and the like speak of.
    pub layers: Vec<LayerId>,
    /// `None` stands for a name whose own declaration was faulty.
    pub locals: Vec<Rc<(String, Option<Typed>)>>,
    pub next_slot: Slot,
    /// Piece variables whose piece has since been moved away.
    pub moved: Vec<Slot>,
    /// The moves inside whose `after` this is.
    pub made: Vec<Slot>,
    pub in_trigger: bool,
    /// In a trigger on a piece that has left the board.
    pub piece_is_gone: bool,
    pub is_outside_a_move: bool,
    pub knows_game: bool,
    pub past: Past,
    /// The variables that stand for a named thing, and which of the rules' answers each may be.
    pub answers: Vec<(Slot, std::ops::Range<usize>)>,
    /// The card or lasting rule in which this stands.
    pub card: Option<CardId>,
    /// Its `while`.
    pub own_guard: Option<Rc<Expr>>,
    /// Whose it is, where a lasting rule is written out for each player.
    pub holder: Option<PlayerId>,
    /// What a card does when it is played gives way to `never`.
    pub obeys_never: bool,
    /// In a card's play, the player of whom `friend`, `forward` and the like speak.
    pub you: Option<Expr>,
}

pub const WHERE_THE_PAST_IS_KNOWN: &str =
    "it is known in `wins`, `loses`, `draw` and `claim draw`, and in `forbid move if after move { … }`";

/// Whether a condition can ask about repetition.
#[derive(Clone, Copy, PartialEq)]
pub enum Past {
    Unknown,
    Known,
    /// In a ban, of the position that the move leads to.
    AfterMove,
}

impl Scope {
    /// A scope for what follows, in which `name` stands for `value`.
    pub fn with(&self, name: &str, value: Option<Typed>) -> Self {
        let mut inner = self.clone();
        inner.locals.push(Rc::new((name.to_owned(), value)));
        inner
    }

    pub fn with_slot(&self, name: &str, slot: Slot, of: Type) -> Self {
        self.with(name, Some(Typed::new(Expr::Variable(slot), of)))
    }

    /// Like `with`, for a new variable.
    pub fn with_variable(&self, name: &str, of: Option<Type>) -> (Self, Slot) {
        let slot = self.next_slot;
        let mut inner = self.with(name, of.map(|of| Typed::new(Expr::Variable(slot), of)));
        inner.next_slot += 1;
        (inner, slot)
    }

    pub fn local(&self, name: &str) -> Option<&Option<Typed>> {
        self.locals.iter().rfind(|local| local.0 == name).map(|local| &local.1)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn scope(&self, file: FileId, rule: RuleId) -> Scope {
        let is_seen =
            |&layer: &LayerId| self.layer_homes[layer].iter().any(|&home| self.lineage.sees(file, home));
        Scope {
            file,
            rule,
            layers: self.layer_homes.indices().filter(is_seen).collect(),
            locals: Vec::new(),
            next_slot: FIRST_FREE_SLOT,
            moved: Vec::new(),
            made: Vec::new(),
            in_trigger: false,
            piece_is_gone: false,
            is_outside_a_move: false,
            knows_game: false,
            past: Past::Unknown,
            answers: Vec::new(),
            card: None,
            own_guard: None,
            holder: None,
            obeys_never: false,
            you: None,
        }
    }

    /// Like `Scope::with`, for a name that gives way to a declared one, as built-in names do.
    pub(super) fn with_builtin(&self, scope: &Scope, name: &str, value: Typed) -> Scope {
        let is_declared =
            self.symbols.get(name).is_some_and(|all| all.iter().any(|it| self.is_visible(it, scope.file)));
        if is_declared || scope.local(name).is_some() { scope.clone() } else { scope.with(name, Some(value)) }
    }

    pub(super) fn with_past(&self, scope: &Scope) -> Scope {
        let occurrences = Typed::new(Expr::Occurrences, Type::Number);
        Scope { past: Past::Known, ..self.with_builtin(scope, "occurrences", occurrences) }
    }

    fn is_visible(&self, symbol: &Symbol, file: FileId) -> bool {
        symbol
            .entry
            .is_none_or(|id| self.merged.entries[id].homes.iter().any(|&home| self.lineage.sees(file, home)))
    }

    pub(super) fn add_symbol(&mut self, name: &str, span: &Span, symbol: Symbol<'a>) {
        let entry = symbol.entry.map(|id| &self.merged.entries[id]);
        let namesakes = self.symbols.get(name).map_or(&[][..], Vec::as_slice);
        let overlaps = |other: &&Symbol| {
            let other_file = other.entry.map(|id| self.merged.entries[id].file);
            entry.is_none_or(|entry| self.is_visible(other, entry.file))
                || other_file.is_some_and(|file| self.is_visible(&symbol, file))
        };
        match namesakes.iter().find(overlaps).map(|other| other.entry.zip(symbol.entry)) {
            None => self.symbols.entry(name.to_owned()).or_default().push(symbol),
            Some(Some((other, own))) => {
                let entries = &self.merged.entries;
                self.problems.push(merge::clash(
                    self.lineage,
                    &entries[other.min(own)],
                    &entries[other.max(own)],
                ));
            }
            Some(None) => {
                let help = "players, classes of move and declarations share one set of names: choose another";
                self.complain(Code::Duplicate, span, format!("the name `{name}` is already in use"), help);
            }
        }
    }

    /// The ancestor that `name` stands for in `name.member`, if it is one and has that member.
    pub(super) fn ancestor_with(&self, scope: &Scope, name: &str, member: &str) -> Option<FileId> {
        let mut ancestors = (0..=scope.file).filter(|&file| self.lineage.sees(scope.file, file));
        let ancestor = ancestors.find(|&file| self.lineage.is_called(file, name))?;
        let is_property = scope.local(name).is_some() && !self.symbols.contains_key(member);
        (!is_property).then_some(ancestor)
    }

    /// The outer `None` is for a name that is declared nowhere in `file`, and is not yet reported.
    pub(super) fn find(&mut self, file: FileId, name: &str, span: &Span) -> Option<Option<Meaning<'a>>> {
        let found: Vec<_> =
            self.symbols.get(name)?.iter().filter(|symbol| self.is_visible(symbol, file)).collect();
        match found.as_slice() {
            [] => None,
            [only] => {
                self.used.extend(only.entry);
                Some(Some(only.meaning.clone()))
            }
            _ => {
                let homes =
                    found.iter().filter_map(|symbol| Some(self.merged.entries[symbol.entry?].homes[0]));
                let choices: Vec<_> = homes
                    .map(|home| format!("{}.{name}", self.lineage.name(home).replace('-', "_")))
                    .collect();
                let help = format!("write {}", wording::quoted_list(&choices, "or"));
                Some(self.fail(
                    Code::AmbiguousName,
                    span,
                    format!("more than one parent has a `{name}`"),
                    help,
                ))
            }
        }
    }

    pub(super) fn resolve(&mut self, scope: &Scope, reference: &tree::Reference) -> Option<Meaning<'a>> {
        let file = match &reference.variant {
            None => scope.file,
            Some(variant) => self.ancestor_with(scope, variant, &reference.name).or_else(|| {
                let known = self.lineage.files.iter().map(|file| file.name.text.as_str());
                let help = wording::suggest_or_list(variant, known);
                let message = format!("this file does not extend `{variant}`");
                self.fail(Code::UnknownName, &reference.span, message, help)
            })?,
        };
        self.find(file, &reference.name, &reference.span)
            .unwrap_or_else(|| self.unknown(scope, file, &reference.name, &reference.span))
    }

    pub(super) fn unknown<T>(&mut self, scope: &Scope, file: FileId, name: &str, span: &Span) -> Option<T> {
        // Each hint looks at every name.
        if self.problems.len() >= MOST_PROBLEMS {
            return None;
        }
        let problem = |help: &str| {
            Problem::new(Code::UnknownName, format!("`{name}` is not known here"), help).at(span)
        };
        let entries = &self.merged.entries;
        let is_in_force = |id| self.merged.in_force.iter().any(|&(other, _)| other == id);
        let is_value = |category| {
            !matches!(category, tree::Category::Rule | tree::Category::Invariant | tree::Category::Situation)
        };
        let gone = (0..entries.len())
            .rev()
            .find(|&id| entries[id].label.name == name && is_value(entries[id].category) && !is_in_force(id));
        if let Some(entry) = gone.map(|id| &entries[id]) {
            let problem = match entry.within.map(|rule| &entries[rule].label.name) {
                Some(rule) => problem(&format!(
                    "it went with the rule `{rule}`: define it again, or replace what uses it"
                )),
                None => problem("replace or remove the rules that still use it"),
            };
            let label =
                if entry.declaration.is_some() { "it was declared here" } else { "it is removed here" };
            return self.report(problem.label(&entry.label.span, label));
        }
        let declared = self
            .symbols
            .iter()
            .filter(|(_, symbols)| symbols.iter().any(|symbol| self.is_visible(symbol, file)));
        let known: Vec<_> = declared
            .map(|(name, _)| name.as_str())
            .chain(scope.locals.iter().map(|local| local.0.as_str()))
            .chain(builtin::names())
            .collect();
        let help = match name {
            "origin" | "destination" => {
                "it is known in a movement and in a trigger; elsewhere write `move.` before it, or pass it in"
                    .to_owned()
            }
            "here" => "it is known in the `if` and `unless` of a path, and in `never step`".to_owned(),
            "piece" => "it is known in a path, in a trigger and after `then`".to_owned(),
            "move" if scope.you.is_some() => "a card finds out what the last move did by comparing with `recall MEMORY { … }`".to_owned(),
            "move" => "it is known in `forbid`, `must`, `read`, and with `for each move` or `for some move`"
                .to_owned(),
            "occurrences" => WHERE_THE_PAST_IS_KNOWN.to_owned(),
            "repetitions" => "`occurrences` counts how often the position has stood".to_owned(),
            "you" => "it is known in a window, and in the clauses of a card or of a rule that `lasts`; a definition needs it as a parameter".to_owned(),
            "from" => "it is known in `never step`".to_owned(),
            "cause" => "write `cause is RULE`, in a trigger on a piece".to_owned(),
            _ => wording::suggest(name, known, "declare it, or extend a variant that does"),
        };
        self.report(problem(&help))
    }

    pub(super) fn class(&mut self, name: &str, span: &Span) -> Option<ClassId> {
        self.rules.classes.position(|class| class == name).or_else(|| {
            let user = self.rules.statements.iter().find(|statement| statement.extent.contains(span));
            let help = match user.filter(|_| span.source.name != self.rules.span.source.name) {
                Some(Statement { what, name, .. }) => {
                    format!("it went with its rule; this can go too: remove {what} {name}")
                }
                None if name == "capture" => {
                    "to make captures compulsory, write: must move so that some move.captured".to_owned()
                }
                None => format!("name a class where the movement is given: PIECE moves as {name}: …"),
            };
            let help = wording::suggest(name, self.rules.classes.iter().map(String::as_str), &help);
            self.fail(Code::UnknownName, span, format!("no class of move is called `{name}`"), help)
        })
    }

    pub(super) fn rule_named(&mut self, name: &str, span: &Span) -> Option<RuleId> {
        let rules =
            || self.rules.statements.iter_enumerated().filter(|(_, statement)| statement.standing.is_some());
        if let Some((id, _)) = rules().find(|(_, statement)| statement.name == name) {
            return Some(id);
        }
        let help = wording::suggest(
            name,
            rules().map(|(_, rule)| rule.name.as_str()),
            "name a rule that is in force",
        );
        self.fail(Code::UnknownName, span, format!("no rule is called `{name}`"), help)
    }
}
