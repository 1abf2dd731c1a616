//! Judges moves by pins and attacked squares, without making them.

use super::attack::{pair_reach, reaches};
use super::{batch::Batch, machine::Machine, state::State};
use crate::board::{Bits, Square};
use crate::engine::compiled::plan::{FamilyPlan, MOST_ROYAL_THREATS, RoyalSafety, SecondPiece};
use crate::{engine::compiled::code::Way, rules::LayerId};

/// How the royal piece stands in one position.
pub struct PinMasks<'p, B> {
    safety: &'p RoyalSafety,
    royals: B,
    attackers: [B; MOST_ROYAL_THREATS],
    is_attacked: bool,
    /// Where another piece must go to end every attack.
    answers: B,
    /// The pieces that alone stand between it and a slider.
    pinned: B,
    /// The pieces that cannot be taken along without a look at what comes of it.
    pub delicate: B,
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// Gives `None` unless there is exactly one royal piece.
    #[inline(always)]
    pub fn pins(&mut self, safety: &'p RoyalSafety, state: &State<B, N>) -> Option<PinMasks<'p, B>> {
        let royals = self.filtered(&safety.royals, state);
        let square = royals.only()?;
        let attackers = [B::EMPTY; MOST_ROYAL_THREATS];
        let mut pins = PinMasks {
            safety,
            royals,
            attackers,
            is_attacked: false,
            answers: self.board,
            pinned: B::EMPTY,
            delicate: B::EMPTY,
        };
        for (index, (attackers, way)) in safety.threats.iter().enumerate() {
            let attackers = self.filtered(attackers, state);
            pins.attackers[index] = attackers;
            match way {
                Way::Leap(sources) => {
                    (sources.at::<B>(square) & attackers)
                        .squares()
                        .for_each(|leaper| pins.attack(B::single(leaper)));
                }
                Way::Slide(rays, occupied) if (rays.all.at::<B>(square) & attackers).any() => {
                    for pair in rays.from(square) {
                        let both = pair_reach(pair, attackers);
                        for line in
                            pair.iter().map(|&ray| ray & both).filter(|&line| (line & attackers).any())
                        {
                            let between = line & state.planes[*occupied] & !attackers;
                            if !between.any() {
                                pins.attack(line);
                            } else if !between.without_lowest().any() {
                                pins.pinned = pins.pinned | between;
                            }
                        }
                    }
                }
                _ => {}
            }
        }
        let free =
            if pins.is_attacked { B::EMPTY } else { state.planes[safety.friends] & !(royals | pins.pinned) };
        pins.delicate = state.planes[safety.occupied] & !free;
        Some(pins)
    }

    /// The destinations after which the piece is surely not attacked, wherever an effect puts a second piece.
    pub fn safe_from_second_piece(
        &mut self,
        pins: &PinMasks<B>,
        family: &FamilyPlan,
        batch: &Batch<B>,
        state: &State<B, N>,
    ) -> B {
        let Some(SecondPiece { loose, harmless }) = &family.second_piece else { return B::EMPTY };
        let (loose, harmless) = (self.filtered(loose, state), self.filtered(harmless, state) & !pins.royals);
        let destinations = if (loose & !harmless).any() { B::EMPTY } else { batch.leaving(pins.royals) };
        let safe = destinations.squares().filter(|&destination| !pins.is_reached(destination, loose, state));
        safe.fold(B::EMPTY, |all, destination| all | B::single(destination))
    }
}

impl<B: Bits> PinMasks<'_, B> {
    fn attack(&mut self, answers: B) {
        self.is_attacked = true;
        self.answers = self.answers & answers;
    }

    /// Whether the piece would be attacked on another square, if `gone` did not block.
    #[inline(always)]
    fn is_reached<const N: usize>(&self, square: Square, gone: B, state: &State<B, N>) -> bool {
        let blockers = |occupied: usize| state.planes[occupied] & !(self.royals | gone);
        let mut threats = self.safety.threats.iter().zip(&self.attackers);
        threats.any(|((_, way), &attackers)| reaches(way, attackers & !B::single(square), square, blockers))
    }

    /// Origins and destinations between which a move on this layer surely leaves the piece unattacked.
    #[inline(always)]
    pub fn safe(&self, layer: LayerId) -> (B, B) {
        match layer == self.safety.layer {
            true => (!(self.royals | self.pinned), self.answers),
            false => (!B::EMPTY, if self.is_attacked { B::EMPTY } else { !B::EMPTY }),
        }
    }

    /// The destinations after which the piece is surely not attacked, and those after which the ban
    /// surely applies, supposing that the move is not special.
    #[inline(always)]
    pub fn judge<const N: usize>(&self, batch: &Batch<B>, layer: LayerId, state: &State<B, N>) -> (B, B) {
        let (mut safe, mut exposed) = (batch.destinations, B::EMPTY);
        if layer != self.safety.layer {
            if self.is_attacked {
                (safe, exposed) = (exposed, safe);
            }
        } else {
            exposed = safe & !self.answers;
            safe = safe & self.answers & !batch.leaving(self.pinned);
            for destination in batch.leaving(self.royals).squares() {
                let square = B::single(destination);
                if self.is_reached(destination, B::EMPTY, state) {
                    (safe, exposed) = (safe & !square, exposed | square);
                } else {
                    (safe, exposed) = (safe | square, exposed & !square);
                }
            }
        }
        (safe, if self.safety.is_exact { exposed } else { B::EMPTY })
    }
}
