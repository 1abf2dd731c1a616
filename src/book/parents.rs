//! The games that an offshoot's readers are taken to know already.

use crate::problem::{Span, wording};
use crate::syntax::tree::Item;
use crate::variant::{Origin, Variant};

/// Its nearest ancestors that are games. A frame is none, so what a frame changes counts as the offshoot's.
#[derive(Default)]
pub(super) struct Parents {
    games: Vec<Variant>,
    /// For each file of the lineage, whether it is one of those games' or of their ancestors'.
    is_known: Vec<bool>,
    known_sources: Vec<String>,
    known_names: Vec<String>,
}

impl Parents {
    pub fn of(variant: &Variant) -> Self {
        let lineage = variant.lineage();
        let mut parents = Self { is_known: vec![false; lineage.files.len()], ..Self::default() };
        for (id, origin) in variant.origins().iter().enumerate().rev().skip(1) {
            if parents.is_known[id] || matches!(origin, Origin::Bundled(bundled) if bundled.is_frame) {
                continue;
            }
            // A file that is no game by itself is somebody's own frame.
            let Ok(game) = variant.loader().load_origin(origin) else { continue };
            let shared = variant.options_shared_with(&game);
            parents.games.insert(0, game.with_options(&shared).unwrap_or(game));
            (0..=id).for_each(|file| parents.is_known[file] |= lineage.sees(id, file));
        }
        let known = lineage.files.iter().zip(&parents.is_known).filter(|(_, is_known)| **is_known);
        (parents.known_sources, parents.known_names) =
            known.map(|(file, _)| (file.name.span.source.name.clone(), file.name.text.clone())).unzip();
        parents
    }

    pub fn games(&self) -> impl Iterator<Item = &Variant> + Clone {
        self.games.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// "Chess and Checkers".
    pub fn titles(&self) -> String {
        wording::list(&self.games().map(super::title).collect::<Vec<_>>(), "and")
    }

    /// Whether this stands in a parent's file, or in one of its ancestors'.
    pub fn have(&self, span: &Span) -> bool {
        self.known_sources.contains(&span.source.name)
    }

    /// Whether the variant of this name is a parent, or one of their ancestors.
    pub fn include(&self, name: &str) -> bool {
        self.known_names.iter().any(|known| known == name)
    }

    /// What the offshoot and its frames say outside any rule.
    pub fn additions<'a>(&self, variant: &'a Variant) -> impl Iterator<Item = &'a Item> {
        let files = variant.lineage().files.iter().zip(&self.is_known).filter(|(_, is_known)| !**is_known);
        files.flat_map(|(file, _)| &file.items)
    }
}
