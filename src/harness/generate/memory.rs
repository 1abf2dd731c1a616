//! Keeps the boards that a position remembers in step with it, when the search changes its pieces.

use std::sync::Arc;

use super::synthesiser::Synthesiser;
use crate::engine::Setup;

/// `None` where `old` differs from what is remembered, since play has made that difference.
fn follow<T: PartialEq>(remembered: &mut T, old: T, new: T) -> Option<()> {
    if old != new {
        (*remembered == old).then(|| *remembered = new)?;
    }
    Some(())
}

impl Synthesiser {
    /// `changed` is made from `original`. A rule that brings a remembered board back would otherwise seem to make
    /// and lose pieces, or to lead to an invalid position.
    pub fn with_memories_in_step(&self, original: &Setup, mut changed: Setup) -> Option<Setup> {
        let rules = self.rules();
        for (id, old) in original.boards_by_id() {
            for (index, before) in old.memories.iter_enumerated() {
                let Some(before) = before else { continue };
                let (new, mut after) = (changed.board_mut(id), Setup::clone(before));
                for (layer, square, _) in
                    old.pieces().chain(new.pieces().filter(|it| old.at(it.0, it.1).is_none()))
                {
                    follow(
                        after.cell(layer, square),
                        old.at(layer, square).cloned(),
                        new.at(layer, square).cloned(),
                    )?;
                }
                for sort in rules.pocket_sorts() {
                    follow(&mut after.pockets[sort], old.pockets[sort], new.pockets[sort])?;
                }
                let can_return = |setup: &Setup, kept: &Setup| {
                    let mut restored = setup.clone();
                    restored.board_mut(id).restore(kept);
                    self.variant.is_valid(&restored)
                };
                (can_return(&changed, &after) || !can_return(original, before)).then_some(())?;
                changed.board_mut(id).memories[index] = Some(Arc::new(after));
            }
        }
        Some(changed)
    }
}
