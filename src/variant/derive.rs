//! Variants made from another in memory: with one file changed, or with one thing to look for.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Variant;
use crate::{
    problem::{Error, Source, Span},
    rules::{OptionChoice, Rules},
    syntax,
};

impl Variant {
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
