//! Towers, and what else a path does on the way.

use smallvec::SmallVec;

use super::{machine::Machine, play::Played, state::State};
use crate::board::{Bits, Square};
use crate::engine::compiled::{code::Blame, layout::TowerPlanes};
use crate::engine::{action::Waypoint, fault::FaultKind};
use crate::rules::{Event, LayerId, Sort};

/// From the top down.
pub type Column = SmallVec<[Sort; 8]>;

impl<B: Bits, const N: usize> State<B, N> {
    pub fn below(&self, towers: &TowerPlanes, square: Square) -> Column {
        let sort = |level: &[B]| {
            let code = level.iter().rfold(0, |code, digit| code * 2 + usize::from(digit.has(square)));
            code.checked_sub(1).map(Sort::new)
        };
        self.planes[towers.levels.clone()].chunks(towers.digits).map_while(sort).collect()
    }

    /// Gives false if there is no room for them all.
    pub fn put_below(&mut self, towers: &TowerPlanes, square: Square, sorts: &[Sort]) -> bool {
        let (here, levels) =
            (B::single(square), self.planes[towers.levels.clone()].chunks_mut(towers.digits));
        let has_room = sorts.len() <= levels.len();
        for (depth, level) in levels.enumerate() {
            let code = sorts.get(depth).map_or(0, |sort| sort.index() + 1);
            for (place, digit) in level.iter_mut().enumerate() {
                *digit = if code >> place & 1 == 1 { *digit | here } else { *digit & !here };
            }
        }
        has_room
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Clears an occupied square for a piece that comes to stand on top, and gives what has to go under it.
    #[cold]
    pub fn make_room(
        &mut self,
        state: &mut State<B, N>,
        layer: LayerId,
        square: Square,
        blame: Blame,
    ) -> Column {
        let planes = &self.plan.layout.layers[layer];
        let Some(towers) = &planes.towers else {
            self.fail(blame.rule, FaultKind::Collision(layer, square));
            return Column::new();
        };
        let (top, mut column) = (state.sort_at(planes, B::single(square)), state.below(towers, square));
        state.remove(&self.plan.layout.sorts[top], B::single(square));
        column.insert(0, top);
        column
    }

    /// Puts pieces at the bottom of the tower on a square.
    #[cold]
    pub fn bury(
        &mut self,
        state: &mut State<B, N>,
        sorts: &[Sort],
        layer: LayerId,
        square: Square,
        blame: Blame,
    ) {
        let Some(towers) = &self.plan.layout.layers[layer].towers else { return };
        self.fuel.charge(towers.levels.len());
        if !state.put_below(towers, square, &[&state.below(towers, square)[..], sorts].concat()) {
            self.fail(blame.rule, FaultKind::TowerTooHigh(layer, square));
        }
    }

    /// Makes a move whose path does more than capture and land.
    #[inline(never)]
    pub fn follow_incidents(&mut self, played: &mut Played<B, N>, sort: Sort, blame: Blame) {
        let (Played { state, step, mover, .. }, layer) = (played, self.rules.layer_of(sort));
        let way = SmallVec::<[_; 16]>::from_slice(&self.routes[step.route.0 as usize..step.route.1 as usize]);
        let (mut victim, mut prisoners) = (None, Column::new());
        let has_towers = self.plan.layout.layers[layer].towers.is_some();
        for square in step.taken.squares().filter(|_| !has_towers) {
            self.take(state, Event::Captured, layer, square, blame);
        }
        for point in &way {
            match *point {
                Waypoint::Captures(square) => {
                    victim = Some(self.take(state, Event::Captured, layer, square, blame))
                }
                Waypoint::Imprisons => prisoners.extend(victim),
                _ => {}
            }
        }
        self.relocate(state, Event::Moved, sort, step.origin, step.destination, blame);
        if !prisoners.is_empty() {
            self.bury(state, &prisoners, layer, step.destination, blame);
        }
        if let Some(kind) = Waypoint::kind(&way) {
            self.turn_into(state, [sort, self.rules.sort(kind, *mover)], step.destination, blame);
        }
    }
}
