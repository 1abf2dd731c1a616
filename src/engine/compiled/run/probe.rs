//! Gathers the features of a position, in a plan for searching.

use index_vec::IndexVec;
use smallvec::SmallVec;

use super::machine::{At, Machine};
use super::play::{Played, Step};
use super::state::State;
use crate::board::{Bits, Square};
use crate::engine::action::Pick;
use crate::engine::compiled::code::{Operand, Probe};
use crate::engine::feature::{Feature, FeatureKind, fingerprint};
use crate::rules::{BoardId, Event, SiteId};

/// A set of no more squares than this says where a rule looks. A larger one is a region.
const FEW_SQUARES: u32 = 2;
/// Moves that capture or land more often than this have one shape.
const LONGEST_ROUTE: usize = 5;

#[derive(Default)]
pub struct Readings {
    /// For each site, a bit for each outcome and depth of hypothesis; and a byte for each operand, with a bit for
    /// each size. It is empty while probes are not being read.
    pub seen: IndexVec<SiteId, (u8, u64)>,
    pub features: Vec<Feature>,
}

/// Small numbers are told apart, and large ones only roughly.
fn magnitude(number: i32) -> usize {
    match number {
        ..=0 => 0,
        1..=5 => number as usize,
        6..=31 => 6,
        _ => 7,
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Gives the outcome of the probe's test.
    #[inline(never)]
    pub fn probe(&mut self, probe: &Probe, at: At<B, N>) -> bool {
        let outcome = self.cond(&probe.test, at);
        let Some(&(outcomes, sizes)) = self.readings.seen.get(probe.site) else { return outcome };
        let is_near = self.hypotheses <= usize::from(probe.is_own);
        let (mut sizes_now, mut squares) = (0_u64, B::EMPTY);
        for (index, operand) in probe.operands.iter().enumerate().filter(|_| is_near) {
            let size = match operand {
                Operand::Set(set) => {
                    let set = self.set(set, at);
                    squares = if set.count() <= FEW_SQUARES { squares | set } else { squares };
                    set.count().min(2) as usize
                }
                Operand::Num(number) => magnitude(self.num(number, at)),
                Operand::Cond(test) => self.cond(test, at).into(),
            };
            sizes_now |= 1 << (index * 8 + size);
        }
        let way = self.hypotheses.min(3) * 2 + usize::from(outcome);
        let (is_new, new_sizes) = (outcomes >> way & 1 == 0, sizes_now & !sizes);
        if is_new || new_sizes != 0 {
            self.readings.seen[probe.site] = (outcomes | 1 << way, sizes | sizes_now);
            // The events that are waiting are those of the move that is being made or judged.
            let ends = self.events.iter().flat_map(|event| [event.origin, event.destination]);
            let squares = ends.fold(squares, |squares, end| squares | B::single(end)).widen();
            let feature = |number| Feature {
                id: fingerprint([probe.site.index(), number]),
                kind: if is_near { FeatureKind::Outcome } else { FeatureKind::Detail },
                is_own: probe.is_own,
                group: probe.rule.index(),
                family: None,
                board: BoardId::FIRST,
                squares,
                route_end: None,
            };
            let sizes = new_sizes.squares().map(|bit| 8 + usize::from(bit));
            self.readings.features.extend(is_new.then_some(way).into_iter().chain(sizes).map(feature));
        }
        outcome
    }

    /// For what is asked after every move, and comes out the same each time.
    pub fn unprobed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let seen = std::mem::take(&mut self.readings.seen);
        let result = work(self);
        self.readings.seen = seen;
        result
    }

    /// Notes the shape of a legal move, and each sort of piece that stood on a square that it touches.
    pub fn note_move(&mut self, before: &State<B, N>, played: &Played<B, N>) {
        let (plan, Step { family, origin, destination, route, .. }) = (self.plan, played.step);
        let (events, route) =
            (&self.events[played.events.clone()], &self.routes[route.0 as usize..route.1 as usize]);
        let chosen = played.choices().filter_map(|choice| match choice.pick {
            Pick::Square(square) | Pick::Piece(square, _) => Some(square),
            _ => None,
        });
        let ends = events.iter().flat_map(|event| [event.origin, event.destination]);
        let touched = ends
            .chain(chosen)
            .chain(crate::engine::Waypoint::landings(route))
            .fold(B::EMPTY, |all, one| all | B::single(one));

        let mut deeds: SmallVec<[_; 8]> = events
            .iter()
            .map(|it| {
                [it.rule as usize, it.event as usize, plan.layout.sorts[usize::from(it.sort)].layer.index()]
            })
            .collect();
        deeds.sort_unstable();
        deeds.dedup();
        let captures = events.iter().filter(|it| it.event == Event::Captured).count();
        let amounts = [captures, route.len(), played.answers.len()].map(|amount| amount.min(LONGEST_ROUTE));
        let traits =
            [played.mover.index(), family.index(), self.bearing(origin, destination, route.len() > 1)];
        let mut rules = self.rules.families[family].paths.iter().map(|path| path.rule);
        let shape = Feature {
            id: fingerprint(traits.into_iter().chain(amounts).chain(deeds.iter().flatten().copied())),
            kind: FeatureKind::Shape,
            is_own: rules.any(|rule| plan.own_rules[rule])
                || deeds.iter().any(|deed| plan.own_rules[deed[0]]),
            group: family.index(),
            family: Some(family),
            board: BoardId::FIRST,
            squares: touched.widen(),
            route_end: route.last().map(|_| destination),
        };
        let features = &mut self.readings.features;
        if features.last().is_none_or(|last| last.id != shape.id) {
            features.push(shape);
        }
        let moving = plan.players[played.mover].families[family].sort;
        for layer in &plan.layout.layers {
            for square in (touched & before.planes[layer.occupied]).squares() {
                let sort = before.sort_at(layer, B::single(square));
                let parts = [
                    shape.id as usize,
                    sort.index(),
                    (square == origin).into(),
                    (square == destination).into(),
                ];
                if (Some(sort), square) != (moving, origin) {
                    features.push(Feature { id: fingerprint(parts), kind: FeatureKind::Detail, ..shape });
                }
            }
        }
    }

    /// Tells a piece's ways of moving apart: straight, diagonal, or each kind of leap. Of a winding route,
    /// it tells how near to its start it ends.
    fn bearing(&self, origin: Square, destination: Square, is_winding: bool) -> usize {
        let [from, to] = [origin, destination].map(|square| self.rules.board.coordinates(square));
        let (files, ranks) = (from.0.abs_diff(to.0) as usize, from.1.abs_diff(to.1) as usize);
        match (files.min(ranks), files.max(ranks)) {
            (_, far) if is_winding || far == 0 => far.min(3),
            (0, _) => 4,
            (near, far) if near == far => 5,
            (near, far) => 6 + near.min(2) * 4 + far.min(3),
        }
    }
}
