//! Judges moves by pins and attacked squares, without making them.

use super::{
    evaluate::{ray_reach, reaches},
    generate::Batch,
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
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// Gives `None` unless there is exactly one shielded piece.
    #[inline(always)]
    pub fn exposure(&mut self, shield: &'p Shield, state: &State<B, N>) -> Option<Exposure<'p, B>> {
        let ward = self.set(&shield.ward, At::new(state));
        let square = ward.only()?;
        let attackers = [B::EMPTY; MOST_SHIELD_THREATS];
        let mut exposure =
            Exposure { shield, ward, attackers, is_attacked: false, answers: self.board, pinned: B::EMPTY };
        for (index, threat) in shield.threats.iter().enumerate() {
            let attackers = self.set(&threat.attackers, At::new(state));
            exposure.attackers[index] = attackers;
            match &threat.way {
                Way::Leap(sources) => {
                    (B::narrow(&sources[usize::from(square)]) & attackers)
                        .squares()
                        .for_each(|leaper| exposure.attack(B::single(leaper)));
                }
                Way::Slide(rays, occupied)
                    if (B::narrow(&rays.all[usize::from(square)]) & attackers).any() =>
                {
                    for (rises, rays) in rays
                        .each
                        .iter()
                        .filter(|(_, rays)| (B::narrow(&rays[usize::from(square)]) & attackers).any())
                    {
                        let line = ray_reach(*rises, rays, square, attackers);
                        let between = line & state.planes[*occupied] & !attackers;
                        if !between.any() {
                            exposure.attack(line);
                        } else if !between.without_lowest().any() {
                            exposure.pinned = exposure.pinned | between;
                        }
                    }
                }
                _ => {}
            }
        }
        Some(exposure)
    }
}

impl<B: Bits> Exposure<'_, B> {
    fn attack(&mut self, answers: B) {
        self.is_attacked = true;
        self.answers = self.answers & answers;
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
                let mut threats = self.shield.threats.iter().zip(self.attackers);
                let blockers = |occupied: usize| state.planes[occupied] & !self.ward;
                if threats.any(|(threat, attackers)| {
                    reaches(&threat.way, attackers & !square, destination, blockers)
                }) {
                    (safe, exposed) = (safe & !square, exposed | square);
                } else {
                    (safe, exposed) = (safe | square, exposed & !square);
                }
            }
        }
        (safe, if self.shield.is_exact { exposed } else { B::EMPTY })
    }
}
