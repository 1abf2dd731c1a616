//! A variant's file and those of its ancestors.

use std::{collections::BTreeSet, sync::Arc};

use crate::syntax::tree::File;

pub type FileId = usize;

/// Parents come before their children, so the variant itself is last. A shared ancestor is here once.
#[derive(Clone, Debug, Default)]
pub struct Lineage {
    pub files: Vec<Arc<File>>,
    /// For each file, itself and its ancestors.
    visible: Vec<BTreeSet<FileId>>,
}

impl Lineage {
    pub fn add(&mut self, file: Arc<File>, parents: &[FileId]) -> FileId {
        let id = self.files.len();
        let inherited = parents.iter().flat_map(|&parent| &self.visible[parent]);
        self.visible.push(inherited.copied().chain([id]).collect());
        self.files.push(file);
        id
    }

    /// Whether `other` is `file` or one of its ancestors.
    pub fn sees(&self, file: FileId, other: FileId) -> bool {
        self.visible[file].contains(&other)
    }

    pub fn last(&self) -> FileId {
        self.files.len() - 1
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file].name.text
    }

    /// In an expression a hyphen would be a minus, so an underscore stands for it.
    pub fn is_called(&self, file: FileId, name: &str) -> bool {
        self.name(file).replace('-', "_") == name.replace('-', "_")
    }
}
