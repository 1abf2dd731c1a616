//! Works out which declarations are in force after `extends`, `replace` and `remove`.

mod amendment;
mod edition;

use std::collections::HashMap;

use super::lineage::{FileId, Lineage};
use crate::limit::Limit;
use crate::problem::{Code, Error, MOST_PROBLEMS, Problem, wording};
use crate::syntax::tree::{Body, Category, Declaration, Item, Reading, Reference, Setting};
pub use edition::with_cards_that_fit;

const MOST_DECLARATIONS: usize = 3000;

pub type EntryId = usize;

/// A declaration, or the removal of one.
pub struct Entry<'a> {
    pub file: FileId,
    pub category: Category,
    pub label: &'a Reference,
    /// `None` for a removal.
    pub declaration: Option<&'a Declaration>,
    /// The rule in which it stands.
    pub within: Option<EntryId>,
    /// The files that can name it. A replacement is seen wherever the original was: names bind late.
    pub homes: Vec<FileId>,
    /// The original declarations that it stands for: itself, unless it replaces or removes.
    roots: Vec<EntryId>,
    superseded_in: Vec<FileId>,
}

impl Entry<'_> {
    /// The first declaration of those that it replaces, or else itself.
    pub fn original(&self) -> EntryId {
        self.roots[0]
    }
}

/// Something that has no name, and so can go only with the rule in which it stands.
pub struct Placed<'a, T> {
    pub file: FileId,
    pub within: Option<EntryId>,
    pub item: &'a T,
}

pub struct Merged<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The declarations in force. A replacement takes the place of its original.
    pub in_force: Vec<(EntryId, &'a Declaration)>,
    pub settings: Vec<Placed<'a, Setting>>,
    pub readings: Vec<Placed<'a, Reading>>,
}

struct Merger<'a> {
    lineage: &'a Lineage,
    merged: Merged<'a>,
    by_name: HashMap<&'a str, Vec<EntryId>>,
    problems: Vec<Problem>,
}

/// As if those that are `left_out` were not written.
pub fn merge<'a>(
    lineage: &'a Lineage,
    left_out: &[&Declaration],
) -> Result<(Merged<'a>, Vec<Problem>), Error> {
    let merged =
        Merged { entries: Vec::new(), in_force: Vec::new(), settings: Vec::new(), readings: Vec::new() };
    let mut merger = Merger { lineage, merged, by_name: HashMap::new(), problems: Vec::new() };
    for (file, tree) in lineage.files.iter().enumerate() {
        let is_kept = |item: &&Item| !matches!(item, Item::Declaration(it) if left_out.iter().any(|&out| std::ptr::eq(out, &**it)));
        merger.add_items(file, tree.items.iter().filter(is_kept), None)?;
    }
    merger.settle_amendments();
    let (clashes, clashing) = merger.clashes();
    merger.problems.extend(clashes);

    let last = lineage.last();
    let live: Vec<_> = (0..merger.merged.entries.len()).map(|id| merger.is_live(id, last)).collect();
    let Merger { mut merged, problems, .. } = merger;
    let is_kept = |id: EntryId| live[id] && !clashing.contains(&id);
    let is_in_force = |within: Option<EntryId>| within.is_none_or(is_kept);
    for (id, entry) in
        merged.entries.iter().enumerate().filter(|(id, entry)| is_kept(*id) && is_in_force(entry.within))
    {
        merged.in_force.extend(entry.declaration.map(|declaration| (id, declaration)));
    }
    merged.in_force.sort_by_key(|&(id, _)| merged.entries[id].roots[0]);
    merged.settings.retain(|setting| is_in_force(setting.within));
    merged.readings.retain(|reading| is_in_force(reading.within));
    Ok((merged, problems))
}

/// People and rulings refer to these by their bare names, so a variant may have only one of each name.
fn is_unique(category: Category) -> bool {
    matches!(
        category,
        Category::Rule
            | Category::Invariant
            | Category::Situation
            | Category::Option
            | Category::Layer
            | Category::Card
            | Category::Window
            | Category::Zone
            | Category::Memory
    )
}

/// Each name after `remove` counts as one too.
fn declarations(items: &[Item]) -> usize {
    let count = |item: &Item| match item {
        Item::Removal(_, labels) => labels.len(),
        Item::Declaration(declaration) => match &declaration.body {
            Body::Rule(rule) => 1 + declarations(&rule.items),
            _ => 1,
        },
        Item::Setting(_) | Item::Reading(_) => 0,
    };
    items.iter().map(count).sum()
}

impl<'a> Merger<'a> {
    fn add_items(
        &mut self,
        file: FileId,
        items: impl IntoIterator<Item = &'a Item>,
        within: Option<EntryId>,
    ) -> Result<(), Error> {
        for item in items {
            match item {
                Item::Setting(item) => self.merged.settings.push(Placed { file, within, item }),
                Item::Reading(item) => self.merged.readings.push(Placed { file, within, item }),
                Item::Removal(category, labels) => {
                    for label in labels {
                        self.add(file, *category, label, None, within)?;
                    }
                }
                Item::Declaration(declaration) => {
                    let id = self.add(
                        file,
                        declaration.body.category(),
                        &declaration.label,
                        Some(declaration),
                        within,
                    )?;
                    if let Body::Rule(rule) = &declaration.body {
                        self.add_items(file, &rule.items, Some(id))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        file: FileId,
        category: Category,
        label: &'a Reference,
        declaration: Option<&'a Declaration>,
        within: Option<EntryId>,
    ) -> Result<EntryId, Error> {
        let id = self.merged.entries.len();
        if id == MOST_DECLARATIONS {
            let all: usize = self.lineage.files.iter().map(|file| declarations(&file.items)).sum();
            let lead = "this variant, with those that it extends, has";
            let message = Limit::new(MOST_DECLARATIONS, "declarations").passed(lead, all);
            let help = "join those that are alike, with parameters or `for`";
            return Err(Problem::new(Code::Limit, message, help).at(&label.span).into());
        }
        if self.problems.len() >= MOST_PROBLEMS {
            Error::unless_empty(std::mem::take(&mut self.problems))?;
        }
        let mut homes = within.map_or_else(|| vec![file], |rule| self.merged.entries[rule].homes.clone());
        let mut roots = Vec::new();
        if declaration.is_none_or(|declaration| declaration.replaces) {
            for target in self.targets(file, category, label) {
                let target = &mut self.merged.entries[target];
                target.superseded_in.push(file);
                homes.extend(&target.homes);
                roots.extend(&target.roots);
            }
        } else if label.variant.is_some() {
            let help = format!("write just `{}`, or put `replace` in front", label.name);
            let problem = Problem::new(Code::Misplaced, "a new name cannot belong to another variant", help);
            self.problems.push(problem.at(&label.span));
        }
        if roots.is_empty() {
            roots.push(id);
        }
        roots.sort_unstable();
        roots.dedup();
        homes.sort_unstable();
        homes.dedup();
        self.by_name.entry(&label.name).or_default().push(id);
        let superseded_in = Vec::new();
        self.merged.entries.push(Entry {
            file,
            category,
            label,
            declaration,
            within,
            homes,
            roots,
            superseded_in,
        });
        Ok(id)
    }

    fn is_live(&self, id: EntryId, file: FileId) -> bool {
        let entry = &self.merged.entries[id];
        self.lineage.sees(file, entry.file)
            && !entry.superseded_in.iter().any(|&other| self.lineage.sees(file, other))
            && entry.within.is_none_or(|rule| self.is_live(rule, file))
    }

    /// What a `replace` or `remove` in `file` acts on.
    fn targets(&mut self, file: FileId, category: Category, label: &Reference) -> Vec<EntryId> {
        let entries = &self.merged.entries;
        let is_inherited = |&id: &EntryId| entries[id].file != file && self.is_live(id, file);
        let belongs = |&id: &EntryId| {
            let is_home =
                |variant| entries[id].homes.iter().any(|&home| self.lineage.is_called(home, variant));
            entries[id].category == category && label.variant.as_deref().is_none_or(is_home)
        };
        let namesakes = self.by_name.get(label.name.as_str()).into_iter().flatten().copied();
        let targets: Vec<_> = namesakes.clone().filter(is_inherited).filter(belongs).collect();
        let word = wording::indefinite(&category.word());

        let problem = match targets.as_slice() {
            [] => {
                let others =
                    (0..entries.len()).filter(is_inherited).filter(|&id| entries[id].category == category);
                let help = match namesakes.rev().find(|&id| self.is_live(id, file)).map(|id| &entries[id]) {
                    Some(entry) if entry.file == file => {
                        "it is already dealt with in this file: keep one of the two".to_owned()
                    }
                    Some(entry) if entry.category != category => {
                        format!("it is {}", wording::indefinite(&entry.category.word()))
                    }
                    _ => wording::suggest(
                        &label.name,
                        others.map(|id| entries[id].label.name.as_str()),
                        "only what a parent declares can be replaced or removed; a new one needs no `replace`",
                    ),
                };
                Problem::new(Code::UnknownName, format!("no parent has {word} `{}`", label.span.text()), help)
            }
            [first, rest @ ..]
                if !is_unique(category)
                    && rest.iter().any(|&id| entries[id].roots != entries[*first].roots) =>
            {
                let qualified =
                    |&id: &EntryId| format!("{}.{}", self.lineage.name(entries[id].file), label.name);
                let choices: Vec<_> = targets.iter().map(qualified).collect();
                let message = format!("more than one parent has {word} `{}`", label.name);
                let help = format!("write {}", wording::quoted_list(&choices, "or"));
                Problem::new(Code::AmbiguousName, message, help)
            }
            _ => return targets,
        };
        self.problems.push(problem.at(&label.span));
        targets
    }

    /// Also gives the later entry of each clash, to be left out so that the clash is reported only once.
    fn clashes(&self) -> (Vec<Problem>, Vec<EntryId>) {
        let last = self.lineage.last();
        let (mut problems, mut clashing) = (Vec::new(), Vec::new());
        for (id, later) in self.merged.entries.iter().enumerate().filter(|&(id, _)| self.is_live(id, last)) {
            let namesakes = self.by_name[later.label.name.as_str()].iter().take_while(|&&other| other < id);
            let live = namesakes.filter(|&&other| self.is_live(other, last));
            let conflicts = |earlier: &&Entry| {
                let same_root = earlier.roots.iter().any(|root| later.roots.contains(root));
                let present = [earlier.declaration.is_some(), later.declaration.is_some()];
                // Whoever removes one parent's version, and can see the other's, has chosen that one.
                let is_settled = !present[1] && self.lineage.sees(later.file, earlier.file);
                earlier.category == later.category
                    && !is_settled
                    && if same_root {
                        present != [false; 2]
                    } else {
                        present == [true; 2] && is_unique(later.category)
                    }
            };
            if let Some(earlier) = live.map(|&other| &self.merged.entries[other]).find(conflicts) {
                problems.push(clash(self.lineage, earlier, later));
                clashing.extend(earlier.declaration.map(|_| id));
            }
        }
        (problems, clashing)
    }
}

/// Two entries of one name that cannot both stand.
pub fn clash(lineage: &Lineage, earlier: &Entry, later: &Entry) -> Problem {
    let (name, word) = (&later.label.name, earlier.category.word());
    let keyword = if earlier.category == Category::Definition { String::new() } else { format!("{word} ") };
    if lineage.sees(later.file, earlier.file) {
        let help = match (later.file == earlier.file, later.within) {
            (false, None) if earlier.category == later.category => {
                format!("to change it write `replace {keyword}{name} …`; otherwise choose another name")
            }
            (false, Some(_)) => {
                format!("replace the rule that has it, or write `remove {word} {name}` first")
            }
            _ => "give one of them another name".to_owned(),
        };
        return Problem::new(
            Code::Duplicate,
            format!("there is already {} `{name}`", wording::indefinite(&word)),
            help,
        )
        .at(&later.label.span)
        .label(&earlier.label.span, "declared here first");
    }
    let (first, second) = (lineage.name(earlier.file), lineage.name(later.file));
    let help = format!(
        "settle it here with `replace {keyword}{name} …`, drop one with `remove {word} {second}.{name}`, or both with `remove {word} {name}`"
    );
    Problem::new(Code::Clash, format!("`{first}` and `{second}` disagree about the {word} `{name}`"), help)
        .label(&lineage.files[lineage.last()].name.span, "inherits both")
        .label(&earlier.label.span, "one")
        .label(&later.label.span, "the other")
}
