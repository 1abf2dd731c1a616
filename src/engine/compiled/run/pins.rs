//! Judges moves by pins and attacked squares, without making them.

use super::attack::cross_reach;
use super::machine::{At, Machine};
use super::{batch::Batch, state::State};
use crate::board::{Bits, Square, with_bit_instructions};
use crate::engine::compiled::code::{Course, Rays, Way};
use crate::engine::compiled::judging::{Judging, RoyalSafety, SecondPiece, Ward};

/// How the wards stand in one position.
pub struct PinMasks<'p, B> {
    pub safety: &'p RoyalSafety,
    pub royals: B,
    is_attacked: bool,
    /// Where another piece must go to end every attack.
    answers: B,
    /// The pieces that alone stand between a ward and a slider.
    pub pinned: B,
    /// Where an attacker with a retraced way could be helped or hindered, by a piece's coming or going.
    corridors: B,
    /// The pieces that cannot be taken along without a look at what comes of it.
    pub delicate: B,
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    #[inline(always)]
    pub fn pins(&mut self, safety: &'p RoyalSafety, state: &State<B, N>) -> PinMasks<'p, B> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let none = B::EMPTY;
                let mut pins = PinMasks {
                    safety,
                    royals: none,
                    is_attacked: false,
                    answers: !none,
                    pinned: none,
                    corridors: none,
                    delicate: none,
                };
                for ward in &safety.wards {
                    let royals = self.filtered(&ward.royals, state);
                    pins.royals = pins.royals | royals;
                    for square in royals.squares() {
                        self.fuel.charge(ward.threats.len());
                        for threat in &ward.threats {
                            let near = self.near(threat, square, At::new(state));
                            if near.any() {
                                self.threaten(&mut pins, &threat.way, near, square, state);
                            }
                        }
                    }
                }
                let free = state.planes[safety.friends] & !(pins.royals | pins.pinned);
                pins.delicate = state.planes[safety.occupied] & if pins.is_attacked { !none } else { !free };
                pins
            },
        )
    }

    #[inline(always)]
    fn threaten(
        &mut self,
        pins: &mut PinMasks<B>,
        way: &Way,
        attackers: B,
        square: Square,
        state: &State<B, N>,
    ) {
        match &way.course {
            Course::Slide(rays, occupied) => pins.slide(rays, attackers, square, state.planes[*occupied]),
            Course::Retraced(retraced) => {
                let spans =
                    attackers.squares().fold(B::EMPTY, |all, attacker| all | retraced.spans.at(attacker));
                let corridor = spans & retraced.approaches.at(square);
                pins.corridors = pins.corridors | corridor;
                if self.arrives(way, attackers, square, state) {
                    pins.attack(corridor);
                }
            }
            _ => attackers.squares().for_each(|leaper| pins.attack(B::single(leaper))),
        }
    }

    /// The destinations after which no ward is attacked, and those after which one surely is, supposing that
    /// the move is ordinary.
    #[inline(always)]
    pub fn judge_by_pins(
        &mut self,
        pins: &PinMasks<B>,
        judging: &Judging,
        batch: &Batch<B>,
        state: &State<B, N>,
    ) -> (B, B) {
        let (origins, destinations) = pins.safe(judging.is_on_royal_layer);
        let safe = batch.leaving(origins) & destinations;
        if !judging.is_on_royal_layer {
            return (safe, batch.destinations & !safe);
        }
        let exposed = batch.leaving(!(pins.royals | pins.corridors)) & !pins.answers;
        let royal = if pins.royals.without_lowest().any() { B::EMPTY } else { batch.leaving(pins.royals) };
        match &judging.second_piece {
            None if !royal.any() => (safe, exposed),
            None => {
                let (attacked, doubtful) = self.dangers(pins.safety, royal, pins.royals, state);
                (safe | royal & !doubtful, exposed | attacked)
            }
            // Wherever the second piece goes, it can only shield.
            Some(SecondPiece { loose, harmless }) => {
                let (loose, harmless) =
                    (self.filtered(loose, state), self.filtered(harmless, state) & !pins.royals);
                let royal = if (loose & !harmless).any() { B::EMPTY } else { royal };
                (royal & !self.dangers(pins.safety, royal, pins.royals | loose, state).1, B::EMPTY)
            }
        }
    }

    /// The squares on which the one royal piece would surely be attacked, if `gone` did not block, and all those on
    /// which it might be.
    #[inline(always)]
    pub fn dangers(&mut self, safety: &RoyalSafety, squares: B, gone: B, state: &State<B, N>) -> (B, B) {
        with_bit_instructions(
            #[inline(always)]
            || {
                let (mut attacked, mut doubtful) = (B::EMPTY, B::EMPTY);
                let is_concerned = |machine: &mut Self, ward: &Ward| {
                    safety.wards.len() == 1 || machine.filtered(&ward.royals, state).any()
                };
                for ward in &safety.wards {
                    for square in if is_concerned(self, ward) { squares } else { B::EMPTY }.squares() {
                        let here = B::single(square);
                        for threat in &ward.threats {
                            let near = self.near(threat, square, At::new(state)) & !here;
                            match &threat.way.course {
                                _ if !near.any() => {}
                                Course::Retraced(_) => doubtful = doubtful | here,
                                Course::Slide(rays, occupied)
                                    if !(rays.reach(square, state.planes[*occupied] & !gone) & near)
                                        .any() => {}
                                _ => {
                                    attacked = attacked | here;
                                    break;
                                }
                            }
                        }
                    }
                }
                (attacked, attacked | doubtful)
            },
        )
    }
}

impl<B: Bits> PinMasks<'_, B> {
    #[inline(always)]
    fn attack(&mut self, answers: B) {
        self.is_attacked = true;
        self.answers = self.answers & answers;
    }

    #[inline(always)]
    fn slide(&mut self, rays: &Rays, attackers: B, square: Square, occupied: B) {
        for cross in &rays.crosses {
            let open = cross_reach(cross, square, attackers);
            for line in cross.run::<B, 4>(square.into()).map(|ray| ray & open) {
                let between = line & occupied & !attackers;
                match (line & attackers).any() && !between.without_lowest().any() {
                    true if between.any() => self.pinned = self.pinned | between,
                    true => self.attack(line),
                    false => {}
                }
            }
        }
    }

    /// Whether a move can endanger a ward only if a pinned or royal piece makes it.
    #[inline(always)]
    pub fn is_calm(&self) -> bool {
        !self.is_attacked && !self.corridors.any()
    }

    /// Origins and destinations between which an ordinary move surely leaves no ward attacked.
    #[inline(always)]
    pub fn safe(&self, is_on_royal_layer: bool) -> (B, B) {
        match is_on_royal_layer {
            true => (!(self.royals | self.pinned | self.corridors), self.answers & !self.corridors),
            false => (!B::EMPTY, if self.is_attacked { B::EMPTY } else { !B::EMPTY }),
        }
    }
}
