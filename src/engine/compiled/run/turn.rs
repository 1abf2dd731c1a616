//! Tells which moves are legal, and which are not, without making them.

use smallvec::SmallVec;

use super::batch::{Batch, Tally};
use super::{machine::Machine, pins::PinMasks, state::State};
use crate::board::Bits;
use crate::engine::compiled::judging::{Ban, Between, Judging, Screen, Sifting};
use crate::engine::compiled::plan::{FamilyPlan, PlayerPlan};
use crate::rules::PlayerId;

/// The position whose moves are asked for.
#[derive(Clone, Copy)]
pub struct Turn<'a, B, const N: usize> {
    pub state: &'a State<B, N>,
    pub player: PlayerId,
    pub plan: &'a PlayerPlan,
    /// If the plan has wards and these are missing, no move is sure to be legal.
    pub pins: Option<&'a PinMasks<'a, B>>,
    /// The numbers of those that are due, and the duties that have to be kept.
    pub bans: &'a [usize],
    pub duties: &'a [&'a Ban],
}

/// Destinations of a batch.
pub struct Verdicts<B> {
    pub special: B,
    /// Ordinary moves that the pins let through.
    pub safe: B,
    pub legal: B,
    pub struck: B,
}

impl<'a, B: Bits, const N: usize> Turn<'a, B, N> {
    #[inline(always)]
    pub fn bans(&self) -> impl Iterator<Item = &'a Ban> {
        self.bans.iter().map(|&index| &self.plan.bans[index])
    }

    /// Whether a family's ordinary moves keep the duties that bind.
    #[inline(always)]
    pub fn is_excused(&self, judging: &Judging) -> bool {
        self.duties.is_empty() || judging.is_dutiful
    }

    /// Origins and destinations between which an ordinary move is let through by the pins.
    #[inline(always)]
    pub fn safe(&self, is_on_royal_layer: bool) -> (B, B) {
        match self.pins {
            Some(pins) => pins.safe(is_on_royal_layer),
            None => (!B::EMPTY, if self.plan.safety.is_none() { !B::EMPTY } else { B::EMPTY }),
        }
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    /// The destinations of those of a batch's moves that are among some others.
    #[inline(always)]
    pub fn among(&mut self, moves: &[Between], batch: &Batch<B>, state: &State<B, N>) -> B {
        let mut found = B::EMPTY;
        for Between { origins, destinations } in moves {
            let ends = self.filtered_among(batch.destinations & !found, destinations, state);
            if ends.any() {
                found = found | ends & batch.leaving(self.filtered(origins, state));
            }
        }
        found
    }

    /// Leaves the tally only moves that are surely legal. Gives `None` if the family is struck.
    #[inline(always)]
    pub fn narrowed(
        &mut self,
        mut tally: Tally<B>,
        family: &FamilyPlan,
        movers: B,
        turn: &Turn<B, N>,
    ) -> Option<Tally<B>> {
        let (judging, state) = (&family.judging, turn.state);
        match turn.pins {
            Some(_) if judging.second_piece.is_some() => tally.destinations = B::EMPTY,
            Some(pins) if judging.takes_along => tally.origins = tally.origins & !pins.delicate,
            _ => {}
        }
        self.leave_out(&mut tally, &judging.unsure, movers, state);
        match judging.has_further_bans || !turn.is_excused(judging) {
            true => self.screened(tally, family, movers, turn),
            false => Some(tally),
        }
    }

    #[inline(never)]
    fn screened(
        &mut self,
        mut tally: Tally<B>,
        family: &FamilyPlan,
        movers: B,
        turn: &Turn<B, N>,
    ) -> Option<Tally<B>> {
        let (judging, state) = (&family.judging, turn.state);
        for (index, ban) in turn.bans().chain(turn.duties.iter().copied()).enumerate() {
            match ban.screen(family.id) {
                Screen::Spares => {}
                Screen::Strikes => return None,
                Screen::Tests => tally.destinations = B::EMPTY,
                Screen::Sifts(_) if index < turn.bans.len() && ban.is_lasting() => {}
                Screen::Sifts(sifting) => {
                    let Sifting { may_strike, may_spare } = &ban.siftings[usize::from(sifting)];
                    self.leave_out(&mut tally, may_strike, movers, state);
                    // A duty strikes most moves, so it pays not even to keep them.
                    if index >= turn.bans.len() && !judging.takes_along && judging.second_piece.is_none() {
                        let open =
                            self.ends(may_spare, movers, state) | self.ends(&judging.special, movers, state);
                        tally.wanted = tally.wanted & (open | tally.occupied);
                    }
                }
            }
        }
        Some(tally)
    }

    #[inline(always)]
    fn leave_out(&mut self, tally: &mut Tally<B>, moves: &[Between], movers: B, state: &State<B, N>) {
        for Between { origins, destinations } in moves {
            if !tally.destinations.any() {
                return;
            }
            let from = self.filtered_among(movers, origins, state);
            if from.any() {
                match self.filtered(destinations, state) {
                    to if (self.board & !to).any() => tally.destinations = tally.destinations & !to,
                    _ => tally.origins = tally.origins & !from,
                }
            }
        }
    }

    /// At least where those of some moves end that `movers` make.
    fn ends(&mut self, moves: &[Between], movers: B, state: &State<B, N>) -> B {
        moves.iter().fold(B::EMPTY, |all, Between { origins, destinations }| {
            match self.filtered_among(movers, origins, state).any() {
                true => all | self.filtered(destinations, state),
                false => all,
            }
        })
    }

    /// Also notes the bans that could strike one of the safe moves.
    #[inline(always)]
    pub fn verdicts(
        &mut self,
        turn: &Turn<B, N>,
        batch: &Batch<B>,
        suspicious: &mut SmallVec<[usize; 8]>,
    ) -> Verdicts<B> {
        let (family, state) = (&turn.plan.families[batch.family], turn.state);
        let judging = &family.judging;
        // A move onto a piece that it does not take is made, so that the collision is found.
        let mut special = state.planes[family.planes.occupied] & !batch.taken;
        let (mut legal, exposed) = match turn.pins {
            Some(pins) => self.judge_by_pins(pins, judging, batch, state),
            None => (batch.destinations & turn.safe(false).1, B::EMPTY),
        };
        let mut struck = if judging.must_be_safe { exposed } else { B::EMPTY };
        special = special | self.among(&judging.special, batch, state);
        match turn.pins {
            Some(pins) if judging.takes_along => special = special | batch.leaving(pins.delicate),
            None if judging.takes_along => special = batch.destinations,
            _ if judging.second_piece.is_some() => special = special | !legal,
            _ => {}
        }
        let safe = legal & !special;
        if !(judging.is_spared && turn.is_excused(judging)) {
            suspicious.clear();
            for (place, ban) in turn.bans().chain(turn.duties.iter().copied()).enumerate() {
                let suspects = match ban.screen(family.id) {
                    Screen::Spares => continue,
                    Screen::Strikes | Screen::Tests => batch.destinations,
                    Screen::Sifts(index) => {
                        let Sifting { may_strike, may_spare } = &ban.siftings[usize::from(index)];
                        let destinations = self.among(may_strike, batch, state) & !special & !struck;
                        if destinations.any() {
                            struck = struck
                                | destinations
                                    & !self.among(may_spare, &Batch { destinations, ..*batch }, state);
                        }
                        destinations
                    }
                };
                if suspects.any() {
                    legal = legal & !suspects;
                    suspicious.extend(turn.bans.get(place).copied());
                }
            }
        }
        Verdicts { special, safe, legal: legal & !special, struck: struck & !special }
    }
}
