//! Resolves names and checks types. A method that returns `None` has already reported why.

mod answer;
mod board;
mod budget;
mod builtin;
mod card;
mod claim;
mod clause;
mod deck;
mod declaration;
mod definition;
mod domain;
mod dropout;
mod edge;
mod effect;
mod expression;
mod intention;
mod lint;
mod meaning;
mod movement;
mod names;
mod notation;
mod operator;
mod order;
mod path;
mod phrase;
mod pile;
mod precedence;
mod privilege;
mod setting;
mod table;
mod types;

use index_vec::{IndexVec, index_vec};
use std::collections::{HashMap, HashSet};

use super::id::{DefinitionId, LayerId, RuleId, SiteId};
use super::lineage::{FileId, Lineage};
use super::merge::{EntryId, Merged};
use super::model::{Role, Ruled, Rules, Site};
use super::writing::Field;
use super::{OptionChoice, expr::Expr};
use crate::board::Coordinates;
use crate::problem::{Code, Error, Problem, Span};
use crate::syntax::tree::{self};
use names::Symbol;
#[cfg(feature = "workbench")]
pub use {builtin::names as builtin_names, expression::properties};

struct Checker<'a> {
    lineage: &'a Lineage,
    merged: &'a Merged<'a>,
    rules: Rules,
    problems: Vec<Problem>,
    symbols: HashMap<String, Vec<Symbol<'a>>>,
    statement_of: HashMap<EntryId, RuleId>,
    /// The file that declares each layer.
    layer_homes: IndexVec<LayerId, Vec<FileId>>,
    definitions: IndexVec<DefinitionId, definition::Pending<'a>>,
    /// The paths being expanded, innermost last.
    open_paths: Vec<EntryId>,
    expanded: usize,
    parts: usize,
    fields_used: Vec<Field>,
    /// By the file that sets them, parents first.
    coordinates: Vec<(FileId, Coordinates)>,
    permits: Vec<Ruled<(tree::Liberty, Expr)>>,
    /// An invariant, and when it is not to be tested.
    suspensions: Vec<(RuleId, Expr)>,
    used: HashSet<EntryId>,
    /// By file and place, since one passage may be written out many times.
    sites: HashMap<(String, std::ops::Range<usize>, Role), SiteId>,
}

/// Fails at once without a board and players. Other problems are returned with what could be checked.
pub fn check<'a>(
    lineage: &'a Lineage,
    merged: &'a Merged<'a>,
    choices: &[OptionChoice],
    problems: Vec<Problem>,
) -> Result<(Rules, Vec<Problem>), Error> {
    let mut checker = Checker {
        lineage,
        merged,
        rules: blank_rules(&lineage.files[lineage.last()]),
        problems,
        symbols: HashMap::new(),
        statement_of: HashMap::new(),
        layer_homes: IndexVec::new(),
        definitions: IndexVec::new(),
        open_paths: Vec::new(),
        expanded: 0,
        parts: 0,
        fields_used: Vec::new(),
        coordinates: Vec::new(),
        permits: Vec::new(),
        suspensions: Vec::new(),
        used: HashSet::new(),
        sites: HashMap::new(),
    };
    let settings = checker.settle();
    if checker.board_and_players(&settings).and_then(|()| checker.declare(choices)).is_none() {
        return Err(
            Error::unless_empty(checker.problems).expect_err("`None` means that a problem was reported")
        );
    }
    checker.table(&settings);
    for id in checker.definitions.indices() {
        checker.define(id);
    }
    checker.statements();
    checker.settle_precedence();
    checker.suspend_invariants();
    checker.order_triggers();
    checker.decks(&settings);
    checker.other_settings(&settings);
    checker.note_hindsight();
    checker.notation(&settings);
    checker.unused_paths();
    checker.intentions();
    checker.lint();
    checker.record_meaning(&settings);
    Ok((checker.rules, checker.problems))
}

impl Checker<'_> {
    fn report<T>(&mut self, problem: Problem) -> Option<T> {
        self.problems.push(problem);
        None
    }

    fn fail<T>(
        &mut self,
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report(Problem::new(code, message, help).at(span))
    }

    /// Like `fail`, where checking goes on as if nothing had happened.
    fn complain(&mut self, code: Code, span: &Span, message: impl Into<String>, help: impl Into<String>) {
        self.fail::<()>(code, span, message, help);
    }

    /// Checks every item, so that each one's problems are reported, before giving up.
    fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let checked: Vec<_> = items.into_iter().map(|item| check(self, item)).collect();
        checked.into_iter().collect()
    }

    fn site(&mut self, span: &Span, role: Role) -> SiteId {
        *self.sites.entry((span.source.name.clone(), span.range.clone(), role)).or_insert_with(|| {
            self.rules.sites.push(Site { span: span.clone(), role });
            self.rules.sites.last_idx()
        })
    }

    fn probed(&mut self, span: &Span, role: Role, expr: Expr) -> Expr {
        Expr::Probe(self.site(span, role), Box::new(expr))
    }
}

fn blank_rules(file: &tree::File) -> Rules {
    Rules {
        name: file.name.text.clone(),
        title: file.title.as_ref().unwrap_or(&file.name).text.clone(),
        about: file.about.clone(),
        span: file.name.span.clone(),
        boards: index_vec![String::new()],
        ..Rules::default()
    }
}
