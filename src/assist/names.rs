//! What each name stands for: definitions, the outline, and renaming.

use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};

use super::{Document, Edit, Location, Range, Spot, is_word};
use crate::problem::{Problem, Source, Span};
use crate::rules::{self, Lineage, Rules};
use crate::syntax::mention::{CATEGORIES, Declared, Mention, Role, mentions};
use crate::syntax::salvage::Salvage;
use crate::variant::{Ancestry, Origin};

pub struct File {
    pub origin: Origin,
    pub source: Arc<Source>,
    pub mentions: Arc<[Mention]>,
}

impl File {
    /// A bundled one is read once, since it stays the same from key to key.
    fn ancestor(origin: &Origin, source: &Arc<Source>) -> Self {
        static OF_BUNDLED: Mutex<BTreeMap<&str, Arc<[Mention]>>> = Mutex::new(BTreeMap::new());
        let whole = Salvage { source: Arc::clone(source), broken: Vec::new(), has_header: true };
        let read = || mentions(source, &whole).into();
        let mentions = match (origin, OF_BUNDLED.lock()) {
            (Origin::Bundled(bundled), Ok(mut known)) => {
                Arc::clone(known.entry(bundled.name).or_insert_with(read))
            }
            _ => read(),
        };
        Self { origin: origin.clone(), source: whole.source, mentions }
    }
}

pub struct Names {
    /// As in the lineage, so the document's own is last.
    pub files: Vec<File>,
    pub lineage: Option<Lineage>,
    pub rules: Option<Rules>,
    /// The file and the end of each label whose declaration has been replaced or removed.
    gone: HashSet<(usize, usize)>,
}

/// A mention that gives a name its meaning, and the number of its file.
pub type Target<'a> = (usize, &'a Mention);

#[derive(Serialize)]
pub struct Symbol {
    pub name: String,
    pub what: &'static str,
    pub range: Range,
    pub label: Range,
    pub children: Vec<Symbol>,
}

/// Such a name is no value, so a value may have the same.
pub fn is_statement(what: &str) -> bool {
    ["rule", "invariant", "situation"].contains(&what)
}

impl Mention {
    pub(super) fn declared(&self) -> Option<&Declared> {
        if let Role::Declares(declared) = &self.role { Some(declared) } else { None }
    }
}

impl Names {
    fn of(document: &Document) -> Self {
        let salvage = document.salvage();
        let ancestry = Ancestry::gather(document.loader, &document.origin, Arc::clone(&salvage.source)).ok();
        let ancestors =
            ancestry.iter().flat_map(|it| it.origins.iter().zip(&it.lineage.files).take(it.lineage.last()));
        let mut files: Vec<_> =
            ancestors.map(|(origin, file)| File::ancestor(origin, &file.name.span.source)).collect();
        let (origin, source) = (document.origin.clone(), Arc::clone(&document.source));
        files.push(File { origin, mentions: Arc::clone(document.mentions()), source });
        let lineage = ancestry.map(|it| it.lineage);
        let checked =
            lineage.as_ref().and_then(|it| crate::stack::with_plenty(|| rules::check_leniently(it)));
        let mut gone = HashSet::new();
        if let Some((labels, _)) = &checked {
            let in_force: HashSet<_> =
                labels.iter().map(|label| (&label.source.name, label.range.end)).collect();
            for (id, file) in files.iter().enumerate().take(files.len() - 1) {
                let labels = file
                    .mentions
                    .iter()
                    .filter(|it| it.declared().is_some_and(|it| CATEGORIES.contains(&it.what)));
                let ends = labels.map(|it| it.span.range.end);
                gone.extend(
                    ends.filter(|&end| !in_force.contains(&(&file.source.name, end))).map(|end| (id, end)),
                );
            }
        }
        Self { files, lineage, rules: checked.and_then(|(_, rules)| rules), gone }
    }

    pub fn own(&self) -> &[Mention] {
        self.files.last().map_or(&[], |file| &file.mentions)
    }

    /// Every declaration, the document's own first.
    pub fn declarations(&self) -> impl Iterator<Item = (Target<'_>, &Declared)> {
        let files = self.files.iter().enumerate().rev();
        files.flat_map(|(id, file)| {
            file.mentions.iter().filter_map(move |it| Some(((id, it), it.declared()?)))
        })
    }

    pub fn is_in_force(&self, (file, mention): Target) -> bool {
        !self.gone.contains(&(file, mention.span.range.end))
    }

    pub fn ancestor(&self, name: &str) -> Option<usize> {
        let lineage = self.lineage.as_ref()?;
        (0..lineage.files.len()).find(|&file| lineage.is_called(file, name))
    }

    pub fn sees(&self, file: usize, other: usize) -> bool {
        self.lineage.as_ref().is_none_or(|lineage| lineage.sees(file, other))
    }

    /// The variables that are known at an offset, the innermost first.
    pub fn variables(&self, offset: usize) -> impl Iterator<Item = &Mention> {
        let is_known = move |it: &&Mention| matches!(&it.role, Role::Binds(scope) if it.span.range.start <= offset && offset <= scope.end);
        self.own().iter().rev().filter(is_known)
    }

    /// What one of the document's mentions means. Only where parents disagree is that more than one thing.
    pub fn resolve<'a>(&'a self, mention: &'a Mention) -> Vec<Target<'a>> {
        let (own, name) = (self.files.len() - 1, mention.span.text());
        let wanted = match &mention.role {
            Role::Uses(wanted) => *wanted,
            Role::Declares(declared) if CATEGORIES.contains(&declared.what) => return vec![(own, mention)],
            Role::Declares(declared) => Some(declared.what),
            Role::Binds(_) => return vec![(own, mention)],
            Role::Extends => return Vec::new(),
        };
        let mut variables = self.variables(mention.span.range.start).filter(|it| it.span.text() == name);
        if let Some(variable) = variables.next().filter(|_| wanted.is_none() && mention.qualifier.is_none()) {
            return vec![(own, variable)];
        }
        let Some(viewer) = mention.qualifier.as_ref().map_or(Some(own), |variant| self.ancestor(variant))
        else {
            return Vec::new();
        };
        let found =
            self.declarations().filter(|((file, it), _)| it.span.text() == name && self.sees(viewer, *file));
        let misfit = |(target, declared): &(Target, &Declared)| {
            let is_other = wanted.map_or(is_statement(declared.what), |what| what != declared.what);
            (is_other, declared.what == "value", !self.is_in_force(*target))
        };
        let mut found: Vec<_> = found.collect();
        let best = found.iter().map(misfit).min();
        found.retain(|it| Some(misfit(it)) == best);
        // A class of move is declared by every movement that has it, and the earliest counts.
        if found.first().is_some_and(|(_, declared)| !CATEGORIES.contains(&declared.what)) {
            found.sort_by_key(|((file, it), _)| (*file, it.span.range.start));
            found.truncate(1);
        }
        found.into_iter().map(|(target, _)| target).collect()
    }
}

impl Document {
    fn mentions(&self) -> &Arc<[Mention]> {
        self.mentions.get_or_init(|| mentions(&self.source, self.salvage()).into())
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self))
    }

    pub(super) fn mention_at(&self, spot: Spot) -> Option<&Mention> {
        let offset = self.offset(spot);
        self.names().own().iter().rfind(|it| it.span.range.start <= offset && offset <= it.span.range.end)
    }

    /// From a `replace` it leads to what is replaced, and from a parent's name to its file.
    pub fn definition(&self, spot: Spot) -> Vec<Location> {
        let (names, Some(mention)) = (self.names(), self.mention_at(spot)) else { return Vec::new() };
        match &mention.role {
            Role::Extends => {
                let parents = crate::syntax::parents(&self.source);
                let found =
                    parents.iter().filter_map(|parent| self.origin.parent(self.loader.host, parent).ok());
                let named: Vec<_> =
                    found.filter(|(_, span)| mention.span.contains(span)).map(|it| it.0.argument()).collect();
                let files = names.files.iter().zip(names.lineage.iter().flat_map(|lineage| &lineage.files));
                files
                    .filter(|(file, _)| named.contains(&file.origin.argument()))
                    .map(|(_, tree)| Location::of(&tree.name.span))
                    .collect()
            }
            Role::Declares(own) if own.replaces => {
                let is_replaced = |((file, it), declared): &(Target, &Declared)| {
                    file + 1 < names.files.len()
                        && it.span.text() == mention.span.text()
                        && declared.what == own.what
                };
                names
                    .declarations()
                    .find(is_replaced)
                    .iter()
                    .map(|((_, it), _)| Location::of(&it.span))
                    .collect()
            }
            _ => names.resolve(mention).iter().map(|(_, it)| Location::of(&it.span)).collect(),
        }
    }

    pub fn outline(&self) -> Vec<Symbol> {
        let mut symbols = Vec::<Symbol>::new();
        for mention in self.mentions().iter() {
            let Some(declared) = mention.declared().filter(|it| CATEGORIES.contains(&it.what)) else {
                continue;
            };
            let symbol = Symbol {
                name: mention.span.text().to_owned(),
                what: declared.what,
                range: Range::of(&Span::new(&self.source, declared.extent.clone())),
                label: Range::of(&mention.span),
                children: Vec::new(),
            };
            match symbols.last_mut().filter(|outer| declared.is_inner && outer.range.end >= symbol.range.end)
            {
                Some(outer) => outer.children.push(symbol),
                None => symbols.push(symbol),
            }
        }
        symbols
    }

    /// For each mention, the place of what it means: its file, and its number among that file's mentions.
    fn meanings(&self) -> Vec<Vec<(usize, usize)>> {
        let names = self.names();
        let place = |(file, it): Target| {
            (
                file,
                names.files[file]
                    .mentions
                    .partition_point(|other| other.span.range.start < it.span.range.start),
            )
        };
        names.own().iter().map(|mention| names.resolve(mention).into_iter().map(place).collect()).collect()
    }

    /// It is refused unless every name then means what it did.
    pub fn rename(&self, spot: Spot, name: &str) -> Result<Vec<Edit>, Problem> {
        let names = self.names();
        let refuse = |message: String, help: &str| Err(Problem::usage(message, help));
        let Some(mention) = self.mention_at(spot) else {
            return refuse("there is no name here".to_owned(), "put the cursor on one");
        };
        let old = mention.span.text();
        if !self.salvage().broken.is_empty() {
            return refuse(
                format!("not every use of `{old}` can be found while the file has a syntax error"),
                "mend that first",
            );
        }
        let is_own = |(file, it): &Target| {
            file + 1 == names.files.len() && it.declared().is_none_or(|it| !it.replaces && it.what != "value")
        };
        let Some((_, target)) = names.resolve(mention).into_iter().find(is_own) else {
            return refuse(
                format!("`{old}` is no name that this file gives"),
                "inherited and built-in names, and the values of options, keep theirs",
            );
        };
        let is_use = |it: &&Mention| {
            it.span.text() == old && names.resolve(it).iter().any(|(_, meant)| std::ptr::eq(*meant, target))
        };
        let uses: Vec<_> = names.own().iter().filter(is_use).map(|it| it.span.range.clone()).collect();
        let mut text = self.source.text.clone();
        uses.iter().rev().for_each(|range| text.replace_range(range.clone(), name));
        let renamed = self.with_text(&text);
        if name.is_empty() || !name.chars().all(is_word) || !renamed.salvage().broken.is_empty() {
            return refuse(
                format!("`{name}` cannot be a name"),
                "use letters, digits and `_`, and no square or word of the language",
            );
        }
        if let Some(new) = renamed.errors().nth(self.errors().count()) {
            return refuse(format!("with the name `{name}`, {}", new.message), "choose another");
        }
        if renamed.meanings() != self.meanings() {
            return refuse(
                format!("`{name}` means something else in this file already"),
                "choose another name",
            );
        }
        Ok(uses.into_iter().map(|range| self.edit(range, name)).collect())
    }
}
