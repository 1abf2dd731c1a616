//! Variants made from another in memory: with one file changed, or with one thing to look for.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Variant;
use crate::{
    problem::{Error, Problem, Source, Span},
    rules::{OptionChoice, Rules},
    syntax,
};

impl Variant {
    /// Rules to compare with: these with other options, each as `NAME=VALUE`; or one other variant, by its name or
    /// path, with these options where it has them.
    pub fn against(&self, against: &[String]) -> Result<Self, Error> {
        let is_option = |text: &&String| text.contains('=') && !text.ends_with(".rules");
        let (options, names): (Vec<_>, Vec<_>) = against.iter().partition(is_option);
        let subject =
            |text: &&String| is_option(text).then(|| text.split('=').next().unwrap_or_default().to_owned());
        let subjects: std::collections::HashSet<_> = against.iter().map(|text| subject(&text)).collect();
        if subjects.len() < against.len() {
            let help = "give at most one variant, and one value for each option; run it again for another";
            return Err(Problem::usage("--against names more than one set of rules", help).into());
        }
        let other = names.last().map_or_else(|| Ok(self.clone()), |name| Variant::load(name))?;
        let is_shared = |setting: &String| {
            other.options().iter().any(|option| setting.split('=').next() == Some(&option.name))
        };
        let options: Vec<_> = self
            .changed_options()
            .into_iter()
            .filter(is_shared)
            .chain(options.into_iter().cloned())
            .collect();
        other.with_options(&options)
    }

    /// The options that differ from their defaults, each as `NAME=VALUE`.
    pub fn changed_options(&self) -> Vec<String> {
        let changed = self.options().iter().filter(|option| option.value != option.default);
        changed.map(|option| format!("{}={}", option.name, option.value)).collect()
    }

    fn choices(&self) -> Vec<OptionChoice> {
        let span = |text: &str| Span::whole(&Source::new("option", text));
        self.options()
            .iter()
            .map(|option| OptionChoice { name: span(&option.name), value: span(&option.value) })
            .collect()
    }

    /// The files on which it depends: its own and its ancestors', and the rulings and snapshots that may be beside them.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        let own = |origin: &super::Origin| {
            if let super::Origin::File(path) = origin { Some(path.clone()) } else { None }
        };
        self.origins()
            .iter()
            .flat_map(|origin| [own(origin), origin.beside("rulings"), origin.beside("snapshots")])
            .flatten()
            .collect()
    }

    /// Its ancestors' names, and its own.
    #[cfg(feature = "web")]
    pub(crate) fn lineage_names(&self) -> impl Iterator<Item = &str> {
        self.loaded.family.lineage.files.iter().map(|file| file.name.text.as_str())
    }

    /// The text of each of its files, parents before children.
    pub(crate) fn sources(&self) -> Vec<&Arc<Source>> {
        self.loaded.family.lineage.files.iter().map(|file| &file.name.span.source).collect()
    }

    /// With other text in one of its files, which must keep its `extends`.
    pub(crate) fn rewritten(&self, file: usize, text: &str) -> Result<Self, Error> {
        let mut family = (*self.loaded.family).clone();
        family.lineage.files[file] = Arc::new(syntax::parse(&Source::new(&self.sources()[file].name, text))?);
        Self::build(Arc::new(family), &self.choices(), |_| ())
    }

    /// With fewer invariants or situations, which makes an audit faster.
    pub(crate) fn trimmed(&self, trim: impl FnOnce(&mut Rules)) -> Result<Self, Error> {
        Self::build(Arc::clone(&self.loaded.family), &self.choices(), trim)
    }

    /// Runs triggers in another order that the rules allow, which must make no difference.
    pub(crate) fn reordered(&self) -> Option<&Self> {
        let reorder = |rules: &mut Rules| {
            rules.triggers =
                rules.other_trigger_order.iter().map(|&index| rules.triggers[index].clone()).collect()
        };
        self.loaded.reordered.get_or_init(|| self.trimmed(reorder).ok()).as_ref()
    }

    /// With no invariants, and this condition as its only situation.
    pub(crate) fn seeking(&self, condition: &str) -> Result<Self, Error> {
        let mut family = (*self.loaded.family).clone();
        let query = syntax::parse_query(&Source::new("situation", condition), self.name())?;
        family.lineage.add(query, &[family.lineage.last()]);
        Self::build(Arc::new(family), &self.choices(), |rules| {
            rules.invariants.clear();
            rules.situations.drain(..rules.situations.len() - 1);
        })
    }

    /// The bundled variant that a record means by this name.
    pub(crate) fn recorded_as(name: &str) -> Option<Self> {
        let bundled =
            super::find::BUNDLED.iter().find(|bundled| !bundled.is_frame && bundled.answers_to(name))?;
        Self::load(bundled.name).ok()
    }

    /// Twelve digits that change with the rules and options in force, but not with comments,
    /// sentences, standings, layout, invariants or the order of declarations.
    pub fn fingerprint(&self) -> String {
        let digest = Sha256::digest(self.model().meaning.join("\n"));
        digest.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
    }

    /// The title and the sentence of each of its files, its own first.
    pub(crate) fn credits(&self) -> Vec<(&str, &str)> {
        let files = self.loaded.family.lineage.files.iter().rev();
        files
            .map(|file| (file.title.as_ref().unwrap_or(&file.name).text.as_str(), file.about.as_str()))
            .collect()
    }

    /// The words with which a command names this variant and its options.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let name = self.origins().last().map(|origin| origin.argument());
        name.into_iter()
            .chain(self.changed_options().into_iter().flat_map(|option| ["--set".to_owned(), option]))
            .collect()
    }
}
