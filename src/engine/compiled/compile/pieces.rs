//! Descriptions of pieces, and the planes on which such pieces are found.

use super::{Attempt, Compiler};
use super::{size::Size, value::Description};
use crate::engine::compiled::code::{ByLayer, Set};
use crate::engine::compiled::layout::Plane;
use crate::limit::Limit;
use crate::rules::{KindId, LayerId, PlayerId, RuleId, SetOperator, Sort, Sorts};

const LARGEST: usize = 10_000;

impl Compiler<'_> {
    /// A description is copied for each sort and layer, so it has a limit of its own.
    pub(super) fn afford_pieces(&mut self, pieces: &Description, rule: RuleId) -> Attempt<()> {
        match pieces[..].size() {
            size @ ..=LARGEST => self.afford(size * self.rules.layers.len(), rule),
            size => self.too_large(
                rule,
                &Limit::new(LARGEST, "parts").passed_by("it describes pieces in", size, false),
            ),
        }
    }

    pub(super) fn of_sorts(&self, sorts: Sorts) -> Description {
        self.of_sorts_at(sorts, self.sets.everywhere())
    }

    pub(super) fn of_sorts_at(&self, sorts: Sorts, squares: Set) -> Description {
        if sorts == 0 || squares == Set::EMPTY { Vec::new() } else { vec![(sorts, squares)] }
    }

    /// Applies `join` to the two sets of every sort, with the empty set where a side lacks the sort.
    pub(super) fn zip(
        &self,
        left: &Description,
        right: &Description,
        join: impl Fn(Set, Set) -> Set,
    ) -> Description {
        let completed = |terms: &Description| {
            let rest = terms.iter().fold(self.rules.sorts_where(|_| true), |rest, (sorts, _)| rest & !sorts);
            [terms.clone(), vec![(rest, Set::EMPTY)]].concat()
        };
        let mut terms = Description::new();
        for (left_sorts, left) in completed(left) {
            for (right_sorts, right) in
                completed(right).into_iter().filter(|(sorts, _)| sorts & left_sorts != 0)
            {
                let (sorts, set) = (left_sorts & right_sorts, join(left.clone(), right));
                match terms.iter_mut().find(|(_, known)| *known == set) {
                    Some((known, _)) => *known |= sorts,
                    None => terms.extend(self.of_sorts_at(sorts, set)),
                }
            }
        }
        terms
    }

    pub(super) fn combine_pieces(
        &self,
        operator: SetOperator,
        left: &Description,
        right: &Description,
    ) -> Description {
        self.zip(left, right, |left, right| self.sets.combine(operator, left, right))
    }

    /// Where pieces of these sorts stand on one layer.
    pub(super) fn standing(&self, layer: LayerId, sorts: Sorts) -> Set {
        let (rules, planes) = (self.rules, &self.layout.layers[layer]);
        let (neutral, owned): (Vec<(KindId, Plane)>, Vec<_>) =
            planes.kinds.iter().partition(|(kind, _)| rules.kinds[*kind].is_neutral);
        let is_among = |kind, owner| sorts >> rules.sort(kind, owner).index() & 1 == 1;
        let kinds_of = |owner| owned.iter().filter(move |&&(kind, _)| is_among(kind, owner));
        if rules.layer_sorts(layer) & !sorts == 0 {
            return Set::Plane(planes.occupied);
        }
        let mut groups: Vec<(Vec<_>, Vec<Set>)> = Vec::new();
        for (owner, plane) in rules.players.indices().zip(planes.owners.clone()) {
            let kinds: Vec<_> = kinds_of(owner).map(|&(_, plane)| Set::Plane(plane)).collect();
            match groups.iter_mut().find(|(known, _)| *known == kinds) {
                Some((_, owners)) => owners.push(Set::Plane(plane)),
                None => groups.push((kinds, vec![Set::Plane(plane)])),
            }
        }
        let owned = groups.into_iter().map(|(kinds, owners)| match kinds.len() == owned.len() {
            true => self.sets.or(owners),
            false if owners.len() == planes.owners.len() => self.sets.or(kinds),
            false => self.sets.and([self.sets.or(kinds), self.sets.or(owners)]),
        });
        let neutral = neutral.iter().filter(|&&(kind, _)| is_among(kind, PlayerId::FIRST));
        self.sets.or(owned.chain(neutral.map(|&(_, plane)| Set::Plane(plane))))
    }

    pub(super) fn on_layer(&self, description: &Description, layer: LayerId) -> Set {
        self.sets.or(description
            .iter()
            .map(|(sorts, set)| self.sets.and([self.standing(layer, *sorts), set.clone()])))
    }

    /// Leaves out the layers on which no piece can fit.
    pub(super) fn by_layer(&self, description: &Description) -> ByLayer {
        let sets = self.rules.layers.indices().map(|layer| (layer, self.on_layer(description, layer)));
        sets.filter(|(_, set)| *set != Set::EMPTY).collect()
    }

    pub(super) fn squares_of(&self, description: &Description) -> Set {
        self.sets.or(self.by_layer(description).into_iter().map(|(_, set)| set))
    }

    /// The squares on which a piece of this sort would fit.
    pub(super) fn fitting(description: &Description, sort: Sort) -> Set {
        description
            .iter()
            .find(|(sorts, _)| sorts >> sort.index() & 1 == 1)
            .map_or(Set::EMPTY, |(_, set)| set.clone())
    }
}
