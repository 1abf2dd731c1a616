//! A piece, with all that travels with it.

use std::sync::Arc;

use crate::rules::{Sort, TagId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    sort: u8,
    /// Never empty: most pieces have none, and are then quick to copy.
    load: Option<Arc<Load>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Load {
    /// In order.
    tags: Vec<TagId>,
    below: Vec<Sort>,
}

impl Piece {
    pub fn new(sort: Sort) -> Self {
        Self { sort: sort.index() as u8, load: None }
    }

    /// From the top down.
    pub fn tower(sorts: &[Sort]) -> Option<Self> {
        sorts.split_first().map(|(&top, below)| Self::new(top).over(below.iter().copied()))
    }

    pub fn sort(&self) -> Sort {
        self.sort.into()
    }

    pub fn changed_to(&self, sort: Sort) -> Self {
        Self { sort: sort.index() as u8, load: self.load.clone() }
    }

    pub fn tags(&self) -> &[TagId] {
        self.load.as_ref().map_or(&[], |load| &load.tags)
    }

    pub fn has(&self, tag: TagId) -> bool {
        self.tags().contains(&tag)
    }

    pub fn set(&mut self, tag: TagId, on: bool) {
        match (self.tags().binary_search(&tag), on) {
            (Err(place), true) => self.reload(|load| load.tags.insert(place, tag)),
            (Ok(place), false) => self.reload(|load| _ = load.tags.remove(place)),
            _ => {}
        }
    }

    /// The rest of its tower, from the top down.
    pub fn below(&self) -> &[Sort] {
        self.load.as_ref().map_or(&[], |load| &load.below)
    }

    /// Itself, and then what is below it.
    pub fn column(&self) -> impl Iterator<Item = Sort> {
        [self.sort()].into_iter().chain(self.below().iter().copied())
    }

    /// With these at the bottom of its tower.
    pub fn over(mut self, sorts: impl IntoIterator<Item = Sort>) -> Self {
        let mut sorts = sorts.into_iter().peekable();
        if sorts.peek().is_some() {
            self.reload(|load| load.below.extend(sorts));
        }
        self
    }

    /// With these in place of the rest of its tower.
    pub fn with_below(&self, sorts: Vec<Sort>) -> Self {
        let mut piece = self.clone();
        if sorts != self.below() {
            piece.reload(|load| load.below = sorts);
        }
        piece
    }

    fn reload(&mut self, change: impl FnOnce(&mut Load)) {
        let mut load = self.load.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut load);
        self.load = (load != Load::default()).then(|| Arc::new(load));
    }
}
