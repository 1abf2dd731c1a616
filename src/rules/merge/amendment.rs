//! Amendments: rules that can be added to a variant which others extend, since each goes where it does not fit.

use super::{EntryId, Merger};
use crate::problem::{Code, Problem, Span, wording};
use crate::syntax::tree::{Body, Category, Clause, Declaration, Item, Located, Rule, Word};

fn first_stray(clauses: &[Located<Clause>]) -> Option<&Span> {
    clauses.iter().find_map(|clause| match &clause.it {
        Clause::For { clauses, .. } => first_stray(clauses),
        Clause::Claim(_) | Clause::LongClaim { .. } | Clause::DeclareDraw(_) | Clause::Require { .. } => None,
        _ => Some(&clause.span),
    })
}

impl Merger<'_> {
    pub(super) fn settle_amendments(&mut self) {
        let last = self.lineage.last();
        for id in 0..self.merged.entries.len() {
            let entry = &self.merged.entries[id];
            let Some(declaration) = entry.declaration else { continue };
            let Body::Rule(rule @ Rule { amends: Some(name), .. }) = &declaration.body else { continue };
            let file = entry.file;
            match self.amended(id, name).and_then(|amended| check(declaration, rule).map(|()| amended)) {
                Err(problem) => self.problems.push(problem),
                Ok(amended) => {
                    let fits = || !self.has_namesake(id) && !self.has_lost_a_name(id, declaration);
                    if file != last && !(self.is_live(amended, last) && fits()) {
                        self.merged.entries[id].superseded_in.push(last);
                    }
                }
            }
        }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = EntryId> {
        let all = self.by_name.get(name).into_iter().flatten().copied();
        all.filter(|&id| self.merged.entries[id].declaration.is_some())
    }

    fn amended(&self, amendment: EntryId, name: &Word) -> Result<EntryId, Problem> {
        let entries = &self.merged.entries;
        let is_rule = |&id: &EntryId| {
            id != amendment
                && entries[id].category == Category::Rule
                && self.lineage.sees(entries[amendment].file, entries[id].file)
        };
        // An earlier amendment may have been left out of this very variant, and takes its own amendments along.
        let candidates = self.named(&name.text).filter(is_rule);
        candidates.last().ok_or_else(|| {
            let rules = (0..entries.len()).filter(is_rule).map(|id| entries[id].label.name.as_str());
            let help = wording::suggest(&name.text, rules, "name a rule of this variant or of a parent");
            Problem::new(Code::UnknownName, format!("there is no rule `{}`", name.text), help).at(&name.span)
        })
    }

    /// Whether a file that it does not know has a name of the amendment's for something else.
    fn has_namesake(&self, amendment: EntryId) -> bool {
        let entries = &self.merged.entries;
        let own = entries[amendment..].iter().enumerate();
        let mut own = own.take_while(|(index, entry)| *index == 0 || entry.within == Some(amendment));
        own.any(|(_, entry)| {
            self.named(&entry.label.name).any(|other| {
                !self.lineage.sees(entry.file, entries[other].file)
                    && self.is_live(other, self.lineage.last())
            })
        })
    }

    /// Whether something that it speaks of has been removed.
    fn has_lost_a_name(&self, amendment: EntryId, declaration: &Declaration) -> bool {
        let (entries, last) = (&self.merged.entries, self.lineage.last());
        declaration.tokens.iter().any(|word| {
            let mut meant = self.named(word).filter(|&id| self.is_live(id, entries[amendment].file));
            meant.any(|meant| {
                let is_heir = |id: EntryId| entries[id].roots.contains(&entries[meant].original());
                !self.named(word).any(|id| is_heir(id) && self.is_live(id, last))
            })
        })
    }
}

/// An amendment changes no move, so that games played without it stay legal.
fn check(declaration: &Declaration, rule: &Rule) -> Result<(), Problem> {
    let is_definition = |item: &Item| matches!(item, Item::Declaration(inner) if inner.body.category() == Category::Definition);
    let is_plain = rule.lasts.is_none() && !declaration.replaces && rule.items.iter().all(is_definition);
    let Some(span) = first_stray(&rule.clauses).or((!is_plain).then_some(&declaration.label.span)) else {
        return Ok(());
    };
    let message = "an amendment is a new rule with only `claim`, `declare`, `require` and definitions in it";
    Err(Problem::new(Code::Misplaced, message, "leave out `amends`, to make it a rule like any other")
        .at(span))
}
