//! The mover's pieces that bans keep from attack, where pins can tell whether a move does so.

use super::{Compiler, reading::Watch};
use crate::engine::compiled::code::{Course, Set, Threat};
use crate::engine::compiled::judging::{RoyalSafety, Ward};
use crate::rules::{LayerId, PlayerId, Sort};

const MOST_WARDS: usize = 8;

pub struct Wards {
    mover: PlayerId,
    /// They are all on one.
    pub layer: Option<LayerId>,
    pub tests: Vec<(Set, Vec<Threat>)>,
    pub watch: Watch,
}

impl Wards {
    pub fn new(mover: PlayerId) -> Self {
        Self { mover, layer: None, tests: Vec::new(), watch: Watch::default() }
    }

    /// The number of the ward that a test of attack is about. With `may_add`, that may be a new one.
    pub(super) fn find(
        &mut self,
        compiler: &Compiler,
        royals: &Set,
        threats: &[Threat],
        may_add: bool,
    ) -> Option<usize> {
        let known = self.tests.iter().position(|test| test.0 == *royals && test.1 == threats);
        if known.is_some() || !may_add || self.tests.len() == MOST_WARDS || !is_told_by_piece(royals) {
            return known;
        }
        let (rules, layout) = (compiler.rules, &compiler.layout);
        let mut watch = compiler.reading(royals).watch;
        let is_home = |&layer: &LayerId| royals.reads_only(&layout.layers[layer].all());
        let layer = rules
            .layers
            .indices()
            .find(is_home)
            .filter(|&layer| self.layer.is_none_or(|known| known == layer))?;
        let others = rules.layer_sorts(layer) & !rules.owner_sorts(self.mover);
        let is_only_own = compiler.if_empty(royals, layer) == Set::EMPTY
            && rules
                .sorts()
                .all(|sort| others >> sort.index() & 1 == 0 || compiler.if_under(royals, sort) == Set::EMPTY);
        // A guard is left out, which only adds attacks.
        let is_followed = |threat: &Threat| {
            let reading = compiler.reading(&Threat { attack_guard: None, ..threat.clone() });
            watch.add(&reading.watch);
            let is_still = |plane| layout.layers[layer].all().contains(plane) || layout.marks.contains(plane);
            threat.sorts & (!others | rules.neutral_sorts()) == 0
                && threat.attackers.is_pointwise()
                && reading.watch.planes.iter().all(is_still)
                && !(reading.is_opaque || reading.is_restless)
        };
        (is_only_own && threats.iter().all(is_followed)).then(|| {
            self.watch.add(&watch);
            self.layer = Some(layer);
            self.tests.push((royals.clone(), threats.to_vec()));
            self.tests.len() - 1
        })
    }

    fn threats(&self) -> impl Iterator<Item = &Threat> {
        self.tests.iter().flat_map(|(_, threats)| threats)
    }

    /// Whether every attack that the pins find is one.
    pub fn are_exact(&self) -> bool {
        self.threats().all(|threat| threat.attack_guard.is_none())
    }

    /// Whether a piece that arrives somewhere can never open an attack.
    pub fn are_only_shielded(&self) -> bool {
        self.threats().all(|threat| matches!(threat.way.course, Course::Leap | Course::Slide(..)))
    }

    pub(super) fn may_include(&self, compiler: &Compiler, sort: Sort) -> bool {
        self.layer == Some(compiler.rules.layer_of(sort))
            && self.tests.iter().any(|(royals, _)| compiler.if_under(royals, sort) != Set::EMPTY)
    }

    pub(super) fn safety(&self, compiler: &Compiler) -> Option<RoyalSafety> {
        let planes = &compiler.layout.layers[self.layer?];
        let ward = |(royals, threats): &(Set, Vec<Threat>)| Ward {
            royals: compiler.filter(royals),
            threats: threats.clone(),
        };
        Some(RoyalSafety {
            occupied: planes.occupied,
            friends: planes.owners.start + self.mover.index(),
            wards: self.tests.iter().map(ward).collect(),
        })
    }
}

/// Whether a piece that is in the set stays in it, wherever it goes.
fn is_told_by_piece(set: &Set) -> bool {
    match set {
        Set::Plane(_) | Set::Outside(_) | Set::Both(..) => true,
        Set::And(parts) | Set::Or(parts) => parts.iter().all(is_told_by_piece),
        Set::Not(inner) => is_told_by_piece(inner),
        _ => false,
    }
}
