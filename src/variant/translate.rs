//! Carries a position from one variant to another that has the same board and layers.

use super::Variant;
use crate::engine::{Enactment, Piece, Setup};
use crate::rules::CardId;

impl Variant {
    pub(crate) fn has_table_of(&self, other: &Self) -> bool {
        let (own, theirs) = (self.model(), other.model());
        let table =
            |rules: &crate::rules::Rules| (rules.boards.len(), rules.layers.len(), rules.players.len());
        (own.board.width, own.board.squares, table(own))
            == (theirs.board.width, theirs.board.squares, table(theirs))
    }

    /// Pieces go by their letters and other state by its name. State that this variant lacks is left
    /// behind; a piece that it lacks gives `None`.
    pub(crate) fn adopt(&self, setup: &Setup, from: &Self) -> Option<Setup> {
        Some(Setup::of_boards(
            setup.boards().map(|board| self.adopt_board(board, from)).collect::<Option<_>>()?,
        ))
    }

    fn adopt_cards(&self, adopted: &mut Setup, setup: &Setup, from: &Self) {
        let (own, theirs) = (self.model(), from.model());
        let card = |card: CardId| own.card_named(&theirs.cards[card].name);
        let mut room = own.card_capacity();
        for zone in &own.zones {
            let mut same = theirs.zones.iter();
            let same = same.find(|other| other.name == zone.name && other.cells.len() == zone.cells.len());
            for (cell, their_cell) in
                zone.cells.clone().zip(same.into_iter().flat_map(|same| same.cells.clone()))
            {
                adopted.zones[cell] = setup.zones[their_cell]
                    .iter()
                    .filter_map(|&held| Some(card(held.into())?.held()))
                    .take(room)
                    .collect();
                room -= adopted.zones[cell].len();
            }
        }
        let lasting = |it: &Enactment| {
            Some(Enactment { card: card(it.card).filter(|&card| own.cards[card].lasts.is_some())?, ..*it })
        };
        adopted.in_force = setup.in_force.iter().filter_map(lasting).collect();
        for (name, kept) in own.memories.iter().zip(&mut adopted.memories) {
            let same = theirs
                .memories
                .iter()
                .position(|other| other == name)
                .and_then(|same| setup.memories[same].as_ref());
            *kept = same
                .and_then(|same| self.adopt_board(same, from))
                .map(|same| same.remembered_part(own).into());
        }
        if own.has_chance {
            adopted.chance = setup.chance;
        }
    }

    fn adopt_board(&self, setup: &Setup, from: &Self) -> Option<Setup> {
        let (own, theirs) = (self.model(), from.model());
        let mut adopted = Setup::empty(own);
        let sort = |sort| {
            let kind = &theirs.kinds[theirs.kind_of(sort)];
            let same =
                own.kinds.position(|other| (other.layer, other.symbol()) == (kind.layer, kind.symbol()))?;
            Some(own.sort(same, theirs.owner_of(sort)))
        };
        for (layer, square, piece) in setup.pieces() {
            let column = piece.column().map(sort).collect::<Option<Vec<_>>>();
            let column = column.filter(|column| column.len() <= own.tower_height(layer).unwrap_or(1))?;
            let placed = adopted.cell(layer, square).insert(Piece::tower(&column)?);
            for (_, tag) in theirs.tags.iter_enumerated().filter(|&(id, _)| piece.has(id)) {
                let same = own.tags.position(|other| (&other.name, other.layer) == (&tag.name, layer));
                same.into_iter().for_each(|id| placed.set(id, true));
            }
        }
        for (held, &count) in setup.pockets.iter_enumerated() {
            let same = sort(held).filter(|&same| own.pocket.contains(&own.kind_of(same)));
            same.into_iter().for_each(|same| adopted.pockets[same] = count);
        }
        for (mark, squares) in own.marks.iter().zip(&mut adopted.marks) {
            let same =
                theirs.marks.iter().position(|other| (&other.name, other.edge) == (&mark.name, mark.edge));
            same.into_iter().for_each(|id| *squares = setup.marks[id]);
        }
        for counter in &own.counters {
            let same = theirs
                .counters
                .iter()
                .find(|other| other.name == counter.name && other.cells.len() == counter.cells.len());
            same.into_iter().for_each(|same| {
                adopted.counters[counter.cells.clone()].copy_from_slice(&setup.counters[same.cells.clone()])
            });
        }
        self.adopt_cards(&mut adopted, setup, from);
        adopted.actor = setup.actor;
        if own.has_field(crate::rules::Field::Clock) {
            adopted.clock = setup.clock;
        }
        if own.has_field(crate::rules::Field::MoveNumber) {
            adopted.move_number = setup.move_number;
        }
        Some(adopted)
    }
}
