//! Changes to pieces, and the events that they leave.

use smallvec::SmallVec;

use super::machine::{At, Link, Machine};
use super::state::State;
use crate::board::{Bits, Square};
use crate::engine::compiled::code::{Blame, ByLayer, Change};
use crate::engine::compiled::layout::SortPlanes;
use crate::engine::fault::{DEEPEST_HYPOTHESIS, FaultKind, MOST_EVENTS, Runaway};
use crate::rules::{Event, LayerId, Sort};

#[derive(Clone, Copy)]
pub struct PieceEvent {
    pub event: Event,
    pub sort: u8,
    pub origin: Square,
    pub destination: Square,
    /// Whether a piece that is placed was not on the board before.
    pub is_new: bool,
    /// How many times a board has been restored since, wrapping round.
    pub restores: u16,
    pub cause: u32,
    pub rule: u32,
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(always)]
    pub fn note(&mut self, event: Event, sort: Sort, origin: Square, destination: Square, blame: Blame) {
        self.events.push(PieceEvent {
            event,
            sort: sort.index() as u8,
            origin,
            destination,
            is_new: false,
            restores: 0,
            cause: blame.cause as u32,
            rule: blame.rule.index() as u32,
        });
    }

    #[inline(always)]
    pub fn take(
        &mut self,
        state: &mut State<B, N>,
        event: Event,
        layer: LayerId,
        square: Square,
        blame: Blame,
    ) -> Sort {
        let (layout, planes) = (&self.plan.layout, &self.plan.layout.layers[layer]);
        let (sort, number) = (state.sort_at(planes, B::single(square)), self.events.len());
        while self.lost_tags.pop_if(|(event, _)| *event >= number).is_some() {}
        for plane in planes.tags.clone().filter(|&plane| state.planes[plane].has(square)) {
            self.lost_tags.extend(layout.tags.position(|&own| own == plane).map(|tag| (number, tag)));
        }
        let below = planes.towers.as_ref().map(|towers| state.below(towers, square));
        state.remove(&layout.sorts[sort], B::single(square));
        if let Some((&top, rest)) = below.as_deref().and_then(<[_]>::split_first) {
            state.toggle(&layout.sorts[top], B::single(square));
            self.bury(state, rest, layer, square, blame);
        }
        self.note(event, sort, square, square, blame);
        sort
    }

    pub fn bring(&mut self, state: &mut State<B, N>, sort: Sort, square: Square, blame: Blame) {
        let planes = &self.plan.layout.sorts[sort];
        self.arrive(state, planes, square, blame, |state| state.toggle(planes, B::single(square)));
        self.note(Event::Placed, sort, square, square, blame);
        self.events.last_mut().into_iter().for_each(|event| event.is_new = true);
    }

    /// `put` sets a piece on a square, which it finds free.
    #[inline(always)]
    fn arrive(
        &mut self,
        state: &mut State<B, N>,
        planes: &SortPlanes,
        square: Square,
        blame: Blame,
        put: impl Fn(&mut State<B, N>),
    ) {
        if !state.planes[planes.occupied].has(square) {
            return put(state);
        }
        let covered = self.make_room(state, planes.layer, square, blame);
        if !covered.is_empty() {
            put(state);
            self.bury(state, &covered, planes.layer, square, blame);
        }
    }

    pub fn turn_into(&mut self, state: &mut State<B, N>, sorts: [Sort; 2], square: Square, blame: Blame) {
        sorts.into_iter().for_each(|sort| state.toggle(&self.plan.layout.sorts[sort], B::single(square)));
        self.note(Event::Changed, sorts[1], square, square, blame);
    }

    #[inline(always)]
    pub fn relocate(
        &mut self,
        state: &mut State<B, N>,
        event: Event,
        sort: Sort,
        origin: Square,
        destination: Square,
        blame: Blame,
    ) {
        self.shift_piece(state, &self.plan.layout.sorts[sort], origin, destination, blame);
        self.note(event, sort, origin, destination, blame);
    }

    #[inline(always)]
    pub fn shift_piece(
        &mut self,
        state: &mut State<B, N>,
        planes: &SortPlanes,
        origin: Square,
        destination: Square,
        blame: Blame,
    ) {
        let (from, to) = (B::single(origin), B::single(destination));
        if origin != destination {
            self.arrive(
                state,
                planes,
                destination,
                blame,
                #[inline(always)]
                |state| {
                    state.toggle(planes, from | to);
                    state.exchange_loads(planes, from, to);
                },
            );
        }
    }

    #[inline(always)]
    fn places(&mut self, places: &ByLayer, at: At<B, N>) -> SmallVec<[(LayerId, Square); 4]> {
        let mut found = SmallVec::new();
        for (layer, set) in places {
            self.set(set, at).squares().for_each(|square| found.push((*layer, square)));
        }
        found
    }

    #[inline(never)]
    pub fn change(
        &mut self,
        change: &Change,
        places: &ByLayer,
        blame: Blame,
        state: &mut State<B, N>,
        moves: Option<&Link<B, N>>,
    ) {
        let (layout, at) = (&self.plan.layout, At { state, moves });
        let places = self.places(places, at);
        self.fuel.charge(2 + places.len() * 3);
        if self.events.len() > MOST_EVENTS * DEEPEST_HYPOTHESIS {
            return self.fail(blame.rule, FaultKind::Runaway(Runaway::Events));
        }
        let destination = match change {
            Change::Move(_, squares) => self.set(squares, at).only(),
            Change::Swap(others) => {
                let others = self.places(others, at);
                return self.swap(&places, &others, state, blame);
            }
            _ => None,
        };
        for &(layer, square) in &places {
            let sort = state.sort_at(&layout.layers[layer], B::single(square));
            match (change, destination) {
                (Change::Take(event), _) => _ = self.take(state, *event, layer, square, blame),
                (Change::Place(sort), _) => self.bring(state, *sort, square, blame),
                (Change::Become { kind, .. }, _) if self.rules.kinds[*kind].layer != layer => {
                    self.fail(blame.rule, FaultKind::WrongLayer)
                }
                (Change::Become { kind, owner, mover }, _) => {
                    let changed = self.rules.sort(*kind, owner.or(self.rules.owner(sort)).unwrap_or(*mover));
                    self.turn_into(state, [sort, changed], square, blame);
                }
                (Change::Move(event, _), Some(destination)) => {
                    self.relocate(state, *event, sort, square, destination, blame)
                }
                _ => self.fail(blame.rule, FaultKind::NoDestination),
            }
        }
    }

    fn swap(
        &mut self,
        first: &[(LayerId, Square)],
        second: &[(LayerId, Square)],
        state: &mut State<B, N>,
        blame: Blame,
    ) {
        let layout = &self.plan.layout;
        match (first, second) {
            ([], _) | (_, []) => {}
            ([one], [other]) if one == other => {}
            (&[(layer, one)], &[(other_layer, other)]) if layer == other_layer => {
                let ends = [(one.min(other), one.max(other)), (one.max(other), one.min(other))];
                let sorts = ends.map(|(origin, _)| state.sort_at(&layout.layers[layer], B::single(origin)));
                state.exchange_loads(&layout.sorts[sorts[0]], B::single(one), B::single(other));
                for (sort, (origin, destination)) in sorts.into_iter().zip(ends) {
                    state.toggle(&layout.sorts[sort], B::single(one) | B::single(other));
                    self.note(Event::Swapped, sort, origin, destination, blame);
                }
            }
            _ => self.fail(blame.rule, FaultKind::BadSwap),
        }
    }
}

/// Where the pieces stood that one layer's events captured, and those that they moved.
pub fn retrace<'a, B: Bits>(mut events: impl Iterator<Item = &'a PieceEvent>) -> (B, B) {
    let (mut captured, mut moved) = (B::EMPTY, B::EMPTY);
    // For each square that a piece has come to: where it stood at first, or nowhere if it is new.
    let mut arrivals: SmallVec<[(Square, B); 4]> = SmallVec::new();
    let mut era = 0;
    while let Some(&PieceEvent { event, origin, destination, is_new, restores, .. }) = events.next() {
        // On a restored board, every piece is at home.
        if std::mem::replace(&mut era, restores) != restores {
            arrivals.clear();
        }
        let home = |square| {
            arrivals
                .iter()
                .rfind(|arrival| arrival.0 == square)
                .map_or(B::single(square), |arrival| arrival.1)
        };
        let homes = [home(origin), home(destination)];
        if origin != destination || matches!(event, Event::Captured | Event::Removed) {
            arrivals.retain(|arrival| arrival.0 != origin);
        }
        match event {
            Event::Captured => captured = captured | homes[0],
            Event::Placed if is_new => arrivals.push((destination, B::EMPTY)),
            Event::Moved | Event::Placed if origin != destination => {
                moved = moved | homes[0];
                arrivals.push((destination, homes[0]));
            }
            // A swap is two events, which are dealt with together.
            Event::Swapped => {
                events.next();
                moved = moved | homes[0] | homes[1];
                arrivals.extend([(destination, homes[0]), (origin, homes[1])]);
            }
            _ => {}
        }
    }
    (captured, moved)
}
