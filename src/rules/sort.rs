//! Sorts of piece: whose they are, sets of them, and their names.

use super::id::{KindId, LayerId, PlayerId, Sort};
use super::model::{Rules, Sorts};
use crate::{board::Square, text::spaced};

impl Rules {
    /// A kind that nobody owns has just one sort, in the first player's place.
    pub fn sort(&self, kind: KindId, owner: PlayerId) -> Sort {
        Sort::new(
            kind.index() * self.players.len() + if self.kinds[kind].is_neutral { 0 } else { owner.index() },
        )
    }

    pub fn sort_count(&self) -> usize {
        self.kinds.len() * self.players.len()
    }

    /// Every place in a table by sort, also those that neutral kinds leave unused.
    pub fn sort_places(&self) -> impl DoubleEndedIterator<Item = Sort> + Clone + use<> {
        (0..self.sort_count()).map(Sort::new)
    }

    pub fn sorts(&self) -> impl DoubleEndedIterator<Item = Sort> + Clone {
        self.sort_places().filter(|&sort| self.owner_of(sort) == 0 || !self.is_neutral(sort))
    }

    pub fn kind_of(&self, sort: Sort) -> KindId {
        KindId::new(sort.index() / self.players.len())
    }

    /// For a sort that somebody owns.
    pub fn owner_of(&self, sort: Sort) -> PlayerId {
        PlayerId::new(sort.index() % self.players.len())
    }

    pub fn is_neutral(&self, sort: Sort) -> bool {
        self.kinds[self.kind_of(sort)].is_neutral
    }

    pub fn owner(&self, sort: Sort) -> Option<PlayerId> {
        (!self.is_neutral(sort)).then(|| self.owner_of(sort))
    }

    /// Whether it is the player's own, or nobody's.
    pub fn may_move(&self, player: PlayerId, sort: Sort) -> bool {
        self.owner(sort).is_none_or(|owner| owner == player)
    }

    pub fn movers_of(&self, sort: Sort) -> impl Iterator<Item = PlayerId> {
        self.players.indices().filter(move |&player| self.may_move(player, sort))
    }

    pub fn layer_of(&self, sort: Sort) -> LayerId {
        self.kinds[self.kind_of(sort)].layer
    }

    pub fn sorts_where(&self, wanted: impl Fn(Sort) -> bool) -> Sorts {
        self.sorts().filter(|&sort| wanted(sort)).fold(0, |sorts, sort| sorts | 1 << sort.index())
    }

    pub fn kind_sorts(&self, kind: KindId) -> Sorts {
        let owners = if self.kinds[kind].is_neutral { 1 } else { self.players.len() };
        ((1 << owners) - 1) << (kind.index() * self.players.len())
    }

    pub fn layer_sorts(&self, layer: LayerId) -> Sorts {
        let kinds = self.kinds.indices().filter(|&kind| self.kinds[kind].layer == layer);
        kinds.fold(0, |sorts, kind| sorts | self.kind_sorts(kind))
    }

    pub fn owner_sorts(&self, owner: PlayerId) -> Sorts {
        let owned = self.kinds.indices().filter(|&kind| !self.kinds[kind].is_neutral);
        owned.fold(0, |sorts, kind| sorts | 1 << self.sort(kind, owner).index())
    }

    pub fn neutral_sorts(&self) -> Sorts {
        let neutral = self.kinds.indices().filter(|&kind| self.kinds[kind].is_neutral);
        neutral.fold(0, |sorts, kind| sorts | self.kind_sorts(kind))
    }

    /// Those of the same layer and owner, which a piece may turn into and still be the same piece.
    pub fn fellow_sorts(&self, sort: Sort) -> Sorts {
        let owned = self.owner(sort).map_or_else(|| self.neutral_sorts(), |owner| self.owner_sorts(owner));
        self.layer_sorts(self.layer_of(sort)) & owned
    }

    /// What the paths of a sort capture when `mover` moves it.
    pub fn prey_sorts(&self, sort: Sort, mover: PlayerId) -> Sorts {
        self.layer_sorts(self.layer_of(sort)) & !self.owner_sorts(mover) & !self.fellow_sorts(sort)
    }

    pub fn kinds_in(&self, sorts: Sorts) -> Vec<KindId> {
        self.kinds.indices().filter(|&kind| sorts & self.kind_sorts(kind) != 0).collect()
    }

    /// "the white pawn on e4".
    pub fn piece_name(&self, sort: Sort, square: Square) -> String {
        format!("the {} on {}", self.sort_name(sort), self.board.name(square))
    }

    /// "white pawn".
    pub fn sort_name(&self, sort: Sort) -> String {
        let colour = self.owner(sort).map(|owner| spaced(&self.players[owner].name) + " ");
        colour.unwrap_or_default() + &self.kind_name(self.kind_of(sort))
    }

    /// "king"; with its layer, if a layer above has a kind of that name.
    pub fn kind_name(&self, kind: KindId) -> String {
        let kind = &self.kinds[kind];
        let is_shadowed = self.kinds.iter().any(|other| other.name == kind.name && other.layer < kind.layer);
        let layer = if is_shadowed { format!("{} ", self.layers[kind.layer]) } else { String::new() };
        spaced(&format!("{layer}{}", kind.name))
    }
}
