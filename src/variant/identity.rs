//! Which variant this is: its files, its fingerprint, and what commands and records call it.

use std::{path::PathBuf, sync::Arc};

use super::Variant;
use crate::problem::{Problem, Source};
use crate::store::encoding_warning;

impl Variant {
    /// The files on which it depends: its own and its ancestors', and the rulings and snapshots that may be beside them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origins().iter().flat_map(|origin| origin.files(self.host())).collect()
    }

    /// One for each of its [files](Self::files), and of `further` ones, whose letters had to be guessed.
    pub fn encoding_warnings(&self, further: &[PathBuf]) -> Vec<Problem> {
        self.files().iter().chain(further).filter_map(|path| encoding_warning(self.host(), path)).collect()
    }

    /// Whether it, or one of its ancestors, has this for a name, a title or an alias.
    pub(crate) fn descends_from(&self, name: &str) -> bool {
        self.loaded.ancestry.lineage.files.iter().any(|file| super::find::answers_to(file, name))
    }

    /// Its own aliases first, and then its ancestors'.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &str> {
        let files = self.loaded.ancestry.lineage.files.iter().rev();
        files.flat_map(|file| &file.aliases).map(|alias| alias.text.as_str())
    }

    pub(crate) fn lineage(&self) -> &crate::rules::Lineage {
        &self.loaded.ancestry.lineage
    }

    /// The text of each of its files, parents before children.
    pub(crate) fn sources(&self) -> Vec<&Arc<Source>> {
        self.loaded.ancestry.lineage.files.iter().map(|file| &file.name.span.source).collect()
    }

    /// Twelve digits that change with the rules and options in force, but not with comments,
    /// sentences, standings, layout, invariants, amendments or the order of declarations.
    pub fn fingerprint(&self) -> String {
        crate::seal::short_digest(&self.model().unamended_meaning.join("\n"))
    }

    /// The title and the sentence of each of its files, its own first.
    pub(crate) fn credits(&self) -> Vec<(&str, &str)> {
        let files = self.loaded.ancestry.lineage.files.iter().rev();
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
