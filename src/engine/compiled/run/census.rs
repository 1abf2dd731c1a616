//! Counts the moves of many families at once.

use super::{attack::cross_reach, machine::Machine, turn::Turn};
use crate::{board::Bits, engine::compiled::roll::Census};

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// Gives the number of legal moves, and the pieces that it has left out.
    #[inline(always)]
    pub fn take_census(&mut self, census: &Census, turn: &Turn<B, N>) -> (u64, B) {
        let (state, mut count) = (turn.state, 0);
        let (own, occupied, ends) =
            (state.planes[census.own], state.planes[census.occupied], self.filtered(&census.ends, state));
        let (royals, pinned) = turn.pins.map_or((B::EMPTY, B::EMPTY), |pins| (pins.royals, pins.pinned));
        let awkward = census
            .awkward
            .iter()
            .fold(pinned, |all, (kind, squares)| all | state.planes[*kind] & B::narrow(squares));
        let free = own & !(awkward | royals);
        for (kind, table) in &census.leapers {
            for origin in (state.planes[*kind] & free).squares() {
                count += (table.at::<B>(origin) & ends).count();
            }
        }
        for (kind, cross) in &census.crosses {
            for origin in (state.planes[*kind] & free).squares() {
                count += (cross_reach(cross, origin, occupied) & ends).count();
            }
        }
        for (kind, step) in &census.strides {
            count += self
                .filtered_among((state.planes[*kind] & free).turned(step.distance), &step.ends.open, state)
                .count();
        }
        self.fuel.charge(count as usize / 4);
        if let Some(pins) = turn.pins.filter(|_| census.counts_royal)
            && let Some(royal) = royals.only()
        {
            let (mut safe, mut is_certain) = (0, true);
            for (_, table) in census.leapers.iter().filter(|(kind, _)| state.planes[*kind].has(royal)) {
                let squares = table.at::<B>(royal) & ends;
                if squares.any() {
                    let (attacked, doubtful) = self.dangers(pins.safety, squares, royals, state);
                    (safe, is_certain) =
                        (safe + (squares & !attacked).count(), is_certain && attacked == doubtful);
                }
            }
            if is_certain {
                return ((count + safe).into(), own & awkward & !royals);
            }
        }
        (count.into(), own & !free)
    }
}
