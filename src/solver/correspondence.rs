//! How the positions and moves of one set of rules answer to those of another, or to their own mirror images.

use index_vec::{Idx, IndexVec};
use std::rc::Rc;

use super::encoder::{Call, Encoder};
use super::selection::{Detail, Link, PathState, Route, Selection, Topic};
use super::state::{Contents, PieceCounts, Slot, State, Table};
use super::{Obstacle, circuit::Circuit, sets::Squares};
use crate::board::{Square, Vector};
use crate::engine::{Action, Choice, Pick};
use crate::notation;
use crate::rules::{CounterId, DefinitionId, FamilyId, Field, KindId, MarkId, PlayerId, Rules, Sort, TagId};

#[derive(Clone)]
pub struct Correspondence<'r> {
    pub sides: [&'r Rules; 2],
    /// Whether files and ranks are flipped. In a mirror image the two players also change places.
    pub mirror: Option<[bool; 2]>,
    /// For each of the second's, the first's.
    kinds: IndexVec<KindId, KindId>,
    tags: IndexVec<TagId, TagId>,
    marks: IndexVec<MarkId, MarkId>,
    counters: IndexVec<CounterId, CounterId>,
    /// Recursive definitions of the two that give the same answers in every position.
    pub agreed: Vec<[DefinitionId; 2]>,
}

/// For each of the second's things, the first's, if the two have the same ones.
fn pairing<I: Idx, T, K: PartialEq>(
    [first, second]: [&IndexVec<I, T>; 2],
    key: impl Fn(&T) -> K,
) -> Option<IndexVec<I, I>> {
    let places = second.iter().map(|own| first.position(|other| key(other) == key(own)));
    let places: IndexVec<I, I> = places.collect::<Option<_>>()?;
    (first.len() == second.len() && first.indices().all(|index| places.contains(&index))).then_some(places)
}

impl<'r> Correspondence<'r> {
    /// The two must have the same boards, layers and number of players.
    pub fn new(sides: [&'r Rules; 2], mirror: Option<[bool; 2]>) -> Result<Self, Obstacle> {
        if sides.iter().any(|rules| !rules.zones.is_empty() || rules.has_chance) {
            return Err(Obstacle::Unmatched("does not compare games with cards or chance"));
        } else if mirror.is_some() && sides[0].marks.iter().any(|mark| mark.edge.is_some()) {
            return Err(Obstacle::Unmatched("does not mirror marks on edges"));
        } else if sides[0].meaning_of_hindsight() != sides[1].meaning_of_hindsight() {
            return Err(Obstacle::Unmatched("does not compare rules that look back over the game"));
        }
        let [first, second] = sides.map(|rules| {
            let pocket =
                rules.pocket.iter().map(|&kind| (rules.kinds[kind].layer, rules.kinds[kind].symbol()));
            let mut pocket: Vec<_> = pocket.collect();
            pocket.sort_unstable();
            let lasting: Vec<_> = rules.cards.iter().map(|card| (&card.name, card.lasts)).collect();
            (
                pocket,
                lasting,
                &rules.memories,
                &rules.boards,
                [Field::Clock, Field::MoveNumber].map(|field| rules.has_field(field)),
            )
        });
        let paired = || {
            Some(Self {
                sides,
                mirror,
                kinds: pairing(sides.map(|rules| &rules.kinds), |kind| {
                    (kind.layer, kind.symbol(), kind.is_neutral)
                })?,
                tags: pairing(sides.map(|rules| &rules.tags), |tag| (tag.name.clone(), tag.layer))?,
                marks: pairing(sides.map(|rules| &rules.marks), |mark| {
                    (mark.name.clone(), mark.edge, mark.fleeting)
                })?,
                counters: pairing(sides.map(|rules| &rules.counters), |it| {
                    (it.name.clone(), it.cells.len(), it.words.clone())
                })?,
                agreed: Vec::new(),
            })
        };
        let unlike = "compares only games with the same pieces, tags, marks, counters, clocks, pockets, memories and rules that last";
        paired().filter(|_| first == second).ok_or(Obstacle::Unmatched(unlike))
    }

    /// Either way round.
    pub fn player(&self, player: PlayerId) -> PlayerId {
        if self.mirror.is_some() { 1 - player } else { player }
    }

    fn square(&self, square: Square) -> Square {
        self.mirror.map_or(square, |[files, ranks]| self.sides[0].board.mirror(square, files, ranks))
    }

    /// The other side's.
    fn kind(&self, side: usize, kind: KindId) -> KindId {
        if side == 1 { self.kinds[kind] } else { self.kinds.position(|&first| first == kind).unwrap_or(kind) }
    }

    fn sort(&self, side: usize, sort: Sort) -> Sort {
        let rules = self.sides[side];
        rules.sort(self.kind(side, rules.kind_of(sort)), self.player(rules.owner_of(sort)))
    }

    /// A position of the first as the second has it.
    pub fn image(&self, circuit: &Circuit, state: &State) -> State {
        let table = |table: &Rc<Table>| Table {
            contents: self.contents(circuit, &table.contents),
            actor: table.actor.map(circuit, |actor| self.player(actor)),
            memories: table
                .memories
                .iter()
                .map(|(is_held, kept)| (*is_held, self.contents(circuit, kept).into()))
                .collect(),
            ..Table::clone(table)
        };
        State { tables: state.tables.iter().map(table).map(Rc::new).collect(), is_real: state.is_real }
    }

    fn contents(&self, circuit: &Circuit, contents: &Contents) -> Contents {
        let [first, second] = self.sides;
        let squares =
            |squares: &Squares| Squares::new(&first.board, |square| squares.has(self.square(square)));
        let sorts = || second.sort_places().map(|sort| self.sort(1, sort));
        let planes: IndexVec<Sort, _> = sorts().map(|sort| squares(&contents.planes[sort])).collect();
        let cells = |&counter: &CounterId| {
            let mut cells = contents.counters[first.counters[counter].cells.clone()].to_vec();
            if self.mirror.is_some() {
                cells.reverse();
            }
            cells
        };
        let slot = |slot: &Slot| Slot {
            holder: slot.holder.map(circuit, |holder| self.player(holder)),
            ..slot.clone()
        };
        circuit.charge(planes.len() * first.board.area() / 4);
        Contents {
            counts: PieceCounts::of(&planes),
            planes,
            tags: self.tags.iter().map(|&tag| squares(&contents.tags[tag])).collect(),
            marks: self.marks.iter().map(|&mark| squares(&contents.marks[mark])).collect(),
            counters: self.counters.iter().flat_map(cells).collect(),
            pockets: sorts().map(|sort| contents.pockets[sort].clone()).collect(),
            in_force: contents.in_force.iter().map(slot).collect(),
            clock: contents.clock.clone(),
        }
    }

    fn detail(&self, side: usize, detail: Detail) -> Detail {
        let [files, ranks] = self.mirror.unwrap_or_default();
        let vector =
            |way: Vector| Vector(if files { -way.0 } else { way.0 }, if ranks { -way.1 } else { way.1 });
        let path_state = |(square, heading): PathState| (self.square(square), heading.map(vector));
        let route = |route: Route| {
            route.into_iter().map(|landing| landing.map(|square| self.square(square))).collect()
        };
        match detail {
            Detail::Origin(square) => Detail::Origin(self.square(square)),
            Detail::Destination(square) => Detail::Destination(self.square(square)),
            Detail::Captured(square) => Detail::Captured(self.square(square)),
            Detail::Route(landings) => Detail::Route(route(landings)),
            Detail::ChainStart(start) => Detail::ChainStart(path_state(start)),
            Detail::ChainEnd(end) => Detail::ChainEnd(path_state(end)),
            Detail::Link(link) => Detail::Link(Link {
                from: path_state(link.from),
                to: path_state(link.to),
                captured: self.sides[0].board.mirror_all(link.captured, files, ranks),
                route: route(link.route),
            }),
            Detail::Choice(earlier, pick) => Detail::Choice(
                earlier,
                match pick {
                    Pick::Kind(kind) => Pick::Kind(self.kind(side, kind)),
                    Pick::Square(square) => Pick::Square(self.square(square)),
                    Pick::Piece(square, sort) => Pick::Piece(self.square(square), self.sort(side, sort)),
                    other => other,
                },
            ),
        }
    }

    /// The other side's families in which the same selection is written the same way.
    pub fn counterparts(&self, side: usize, id: FamilyId) -> Vec<FamilyId> {
        let form = |side: usize, id: FamilyId, kind: KindId| {
            let (rules, choices) =
                (self.sides[side], [Choice { chooser: PlayerId::FIRST, pick: Pick::Kind(kind) }].into());
            let (family, text) = (
                &rules.families[id],
                notation::move_text(rules, &Action { family: id, choices, ..Action::default() }),
            );
            (family.is_drop, family.merges_routes, text)
        };
        let (kind, own) = (
            self.sides[side].families[id].kind.map(|kind| self.kind(side, kind)),
            form(side, id, KindId::FIRST),
        );
        let others = &self.sides[1 - side].families;
        others
            .indices()
            .filter(|&other| {
                others[other].kind == kind && form(1 - side, other, self.kind(side, KindId::FIRST)) == own
            })
            .collect()
    }

    pub fn are_twins(&self, left: &Call, right: &Call) -> bool {
        self.agreed.contains(&[left.definition, right.definition])
            && left.depth == right.depth
            && left.players.iter().map(|&player| self.player(player)).eq(right.players.iter().copied())
    }
}

impl Encoder<'_> {
    /// A selection as the other side has it.
    pub fn image(&self, selection: &Selection, correspondence: &Correspondence) -> Rc<Selection> {
        self.memos.images.get(selection.id, || {
            let Topic { side, player, depth, .. } = selection.topic;
            let details = selection.details().into_iter();
            let details = details.map(|(detail, bit)| (correspondence.detail(side, detail), bit));
            self.selection(
                Topic { side: 1 - side, player: correspondence.player(player), family: None, depth },
                details,
            )
        })
    }

    /// The selection, if it is worth trying for another topic.
    pub fn adapted(&self, selection: &Rc<Selection>, topic: Topic) -> Option<Rc<Selection>> {
        let own = selection.topic;
        if own.side == topic.side {
            return (own == topic).then(|| Rc::clone(selection));
        }
        let correspondence = self.correspondence?;
        let is_like = match (own.family, topic.family) {
            (Some(family), Some(other)) => correspondence.counterparts(own.side, family).contains(&other),
            (own, other) => own == other,
        };
        (is_like && own.depth == topic.depth && correspondence.player(own.player) == topic.player)
            .then(|| self.image(selection, correspondence))
    }
}
