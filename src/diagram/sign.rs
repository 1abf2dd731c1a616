//! The tags, marks and walls of a position, each with the number by which a diagram and its key show it.

use crate::board::{Bits, Square, Vector};
use crate::engine::Setup;
use crate::rules::{BoardId, EDGES, Field, MarkId, PlayerId, Rules, TagId, edges_from};

#[derive(Clone, Copy, PartialEq)]
pub enum Bearer {
    /// With the sign that follows its letter, if the tag has one.
    Piece(Option<char>),
    Square,
    Edge,
}

/// One tag or mark, wherever it is.
pub struct Sign {
    /// From 1, among those of one diagram.
    pub number: usize,
    pub name: String,
    pub bearer: Bearer,
    pub spots: Vec<Spot>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub board: BoardId,
    pub square: Square,
    /// The step from that square which crosses the edge.
    pub edge: Option<Vector>,
}

/// A spot, without its board.
type Place = (Square, Option<Vector>);

/// A tag with letters in the position's text is bookkeeping, which printed diagrams leave out.
pub fn shows_tag(rules: &Rules, tag: TagId) -> bool {
    rules.tags[tag].letters.is_empty()
}

/// So is a fleeting mark that the variant gives a place there.
pub fn shows_mark(rules: &Rules, mark: MarkId) -> bool {
    let listed = &rules.notation.fields[..rules.notation.listed];
    !(rules.marks[mark].fleeting && listed.contains(&Field::Mark(mark)))
}

pub fn has_dropped_out(rules: &Rules, setup: &Setup, player: PlayerId) -> bool {
    rules.dropped_out.is_some_and(|out| setup.counters[rules.counters[out].cells.start + player.index()] > 0)
}

/// A line that names those who have, if any has.
pub fn dropped_out(rules: &Rules, setup: &Setup) -> Option<String> {
    let out = rules.players.iter_enumerated().filter(|&(player, _)| has_dropped_out(rules, setup, player));
    let names: Vec<_> = out.map(|(_, player)| player.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("dropped out: {}", names.join(", ")))
}

pub fn signs(rules: &Rules, setup: &Setup) -> Vec<Sign> {
    let spots = |of_board: &dyn Fn(&Setup) -> Vec<Place>| -> Vec<Spot> {
        let on = |(board, setup)| {
            of_board(setup).into_iter().map(move |(square, edge)| Spot { board, square, edge })
        };
        setup.boards_by_id().flat_map(on).collect()
    };
    let tags = rules.tags.iter_enumerated().filter(|&(id, _)| shows_tag(rules, id)).map(|(id, tag)| {
        let layer = (rules.layers.len() > 1).then(|| format!(" ({})", rules.layers[tag.layer]));
        let spots = spots(&|setup| setup.tagged(id).squares().map(|square| (square, None)).collect());
        (tag.name.clone() + &layer.unwrap_or_default(), Bearer::Piece(tag.suffix), spots)
    });
    let marks = rules.marks.iter_enumerated().filter(|&(id, _)| shows_mark(rules, id));
    let marks = marks.filter(|(_, mark)| mark.edge.is_none_or(|edge| edge == EDGES[0])).map(|(id, mark)| {
        let (bearer, parts): (_, Vec<_>) = match mark.edge {
            Some(_) => (Bearer::Edge, edges_from(id).map(|(part, edge)| (part, Some(edge))).collect()),
            None => (Bearer::Square, vec![(id, None)]),
        };
        let is_on_board =
            |&(square, edge): &Place| edge.is_none_or(|edge| rules.board.step(square, edge).is_some());
        let spots = spots(&|setup| {
            let of_part = |&(part, edge): &(MarkId, _)| setup.marks[part].squares().map(move |at| (at, edge));
            parts.iter().flat_map(of_part).filter(is_on_board).collect()
        });
        (mark.name.clone(), bearer, spots)
    });
    let mut signs: Vec<_> = tags.chain(marks).filter(|(.., spots)| !spots.is_empty()).collect();
    // Those that need no number come last, so that the numbers have no gaps.
    signs.sort_by_key(|(_, bearer, _)| matches!(bearer, Bearer::Piece(Some(_)) | Bearer::Edge));
    let sign = |(number, (name, bearer, spots)): (usize, (String, _, _))| Sign {
        number,
        name: crate::text::spaced(&name),
        bearer,
        spots,
    };
    (1..).zip(signs).map(sign).collect()
}

impl Sign {
    pub fn on(&self, board: BoardId) -> impl Iterator<Item = Spot> {
        self.spots.iter().copied().filter(move |spot| spot.board == board)
    }
}
