//! Judges moves by pins and attacked squares, without making them.

use super::{
    attack::{pair_reach, reaches},
    *,
};

/// How the shielded piece stands in one position.
pub struct Exposure<'p, B> {
    shield: &'p Shield,
    ward: B,
    attackers: [B; MOST_SHIELD_THREATS],
    is_attacked: bool,
    /// Where another piece must go to end every attack.
    answers: B,
    /// The pieces that alone stand between it and a slider.
    pinned: B,
    /// The pieces that cannot be taken along without a look at what comes of it.
    pub delicate: B,
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// Gives `None` unless there is exactly one shielded piece.
    #[inline(always)]
    pub fn exposure(&mut self, shield: &'p Shield, state: &State<B, N>) -> Option<Exposure<'p, B>> {
        let ward = self.sifted(&shield.ward, state);
        let square = ward.only()?;
        let attackers = [B::EMPTY; MOST_SHIELD_THREATS];
        let mut exposure = Exposure {
            shield,
            ward,
            attackers,
            is_attacked: false,
            answers: self.board,
            pinned: B::EMPTY,
            delicate: B::EMPTY,
        };
        for (index, (attackers, way)) in shield.threats.iter().enumerate() {
            let attackers = self.sifted(attackers, state);
            exposure.attackers[index] = attackers;
            match way {
                Way::Leap(sources) => {
                    (B::narrow(&sources[usize::from(square)]) & attackers)
                        .squares()
                        .for_each(|leaper| exposure.attack(B::single(leaper)));
                }
                Way::Slide(rays, occupied)
                    if (B::narrow(&rays.all[usize::from(square)]) & attackers).any() =>
                {
                    for pair in rays.from(square) {
                        let both = pair_reach(pair, attackers);
                        for line in pair
                            .iter()
                            .map(|ray| B::narrow(ray) & both)
                            .filter(|&line| (line & attackers).any())
                        {
                            let between = line & state.planes[*occupied] & !attackers;
                            if !between.any() {
                                exposure.attack(line);
                            } else if !between.without_lowest().any() {
                                exposure.pinned = exposure.pinned | between;
                            }
                        }
                    }
                }
                _ => {}
            }
        }
        let free = if exposure.is_attacked {
            B::EMPTY
        } else {
            state.planes[shield.friends] & !(ward | exposure.pinned)
        };
        exposure.delicate = state.planes[shield.occupied] & !free;
        Some(exposure)
    }

    /// The destinations after which the piece is surely not attacked, wherever a shuffle puts another.
    pub fn shuffled(
        &mut self,
        exposure: &Exposure<B>,
        family: &FamilyPlan,
        batch: &Batch<B>,
        state: &State<B, N>,
    ) -> B {
        let Some(Shuffle { loose, harmless }) = &family.shuffle else { return B::EMPTY };
        let (loose, harmless) = (self.sifted(loose, state), self.sifted(harmless, state) & !exposure.ward);
        let destinations = if (loose & !harmless).any() { B::EMPTY } else { batch.leaving(exposure.ward) };
        let safe =
            destinations.squares().filter(|&destination| !exposure.is_reached(destination, loose, state));
        safe.fold(B::EMPTY, |all, destination| all | B::single(destination))
    }
}

impl<B: Bits> Exposure<'_, B> {
    fn attack(&mut self, answers: B) {
        self.is_attacked = true;
        self.answers = self.answers & answers;
    }

    /// Whether the piece would be attacked on another square, if `gone` did not block.
    #[inline(always)]
    fn is_reached<const N: usize>(&self, square: Square, gone: B, state: &State<B, N>) -> bool {
        let blockers = |occupied: usize| state.planes[occupied] & !(self.ward | gone);
        let mut threats = self.shield.threats.iter().zip(&self.attackers);
        threats.any(|((_, way), &attackers)| reaches(way, attackers & !B::single(square), square, blockers))
    }

    /// Origins and destinations between which a move on this layer surely leaves the piece unattacked.
    #[inline(always)]
    pub fn safe(&self, layer: LayerId) -> (B, B) {
        match layer == self.shield.layer {
            true => (!(self.ward | self.pinned), self.answers),
            false => (!B::EMPTY, if self.is_attacked { B::EMPTY } else { !B::EMPTY }),
        }
    }

    /// The destinations after which the piece is surely not attacked, and those after which the ban
    /// surely applies, supposing that the move brings no surprise.
    #[inline(always)]
    pub fn judge<const N: usize>(&self, batch: &Batch<B>, layer: LayerId, state: &State<B, N>) -> (B, B) {
        let (mut safe, mut exposed) = (batch.destinations, B::EMPTY);
        if layer != self.shield.layer {
            if self.is_attacked {
                (safe, exposed) = (exposed, safe);
            }
        } else {
            exposed = safe & !self.answers;
            safe = safe & self.answers & !batch.leaving(self.pinned);
            for destination in batch.leaving(self.ward).squares() {
                let square = B::single(destination);
                if self.is_reached(destination, B::EMPTY, state) {
                    (safe, exposed) = (safe & !square, exposed | square);
                } else {
                    (safe, exposed) = (safe | square, exposed & !square);
                }
            }
        }
        (safe, if self.shield.is_exact { exposed } else { B::EMPTY })
    }
}
