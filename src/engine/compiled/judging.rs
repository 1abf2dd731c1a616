//! The part of a plan that says which moves the bans and duties let through, and which have to be made to tell.

use index_vec::IndexVec;

use super::code::{Cond, Num, Threat};
use super::{layout::Plane, plan::PlayerPlan, square_filter::SquareFilter};
use crate::board::SquareSet;
use crate::rules::{FamilyId, RuleId};

/// The moves that go from one of some squares to one of some others.
#[derive(Clone, Debug, PartialEq)]
pub struct Between<T = SquareFilter> {
    pub origins: T,
    pub destinations: T,
}

/// How one family's moves are judged.
#[derive(Clone, Debug, Default)]
pub struct Judging {
    /// The other moves are *ordinary*: each has one outcome, and the pins and siftings hold for it.
    pub special: Vec<Between>,
    /// Those in which a player may have a choice.
    pub choosing: Vec<Between>,
    /// The special moves, and those that a ban may strike which is always due.
    pub unsure: Vec<Between>,
    /// The ends of all other moves, if they are the same in every position and no further ban strikes there.
    pub sure_ends: Option<SquareSet>,
    /// Whether no ban strikes an ordinary move that the pins let through; and whether no duty does.
    pub is_spared: bool,
    pub is_dutiful: bool,
    /// Whether `unsure` leaves out a ban that concerns it.
    pub has_further_bans: bool,
    /// Whether an ordinary move can be judged without its effects.
    pub is_judged_by_step: bool,
    pub is_on_royal_layer: bool,
    /// Whether an ordinary move that leaves a ward attacked is always struck.
    pub must_be_safe: bool,
    /// Whether a piece of the royal layer may go along from the origin to the destination. That is a
    /// special move only where moving it could matter to the pins.
    pub takes_along: bool,
    pub second_piece: Option<SecondPiece>,
}

/// A family's one effect moves another piece of the royal layer. That is not special if the piece is
/// harmless, and the royal piece goes where it is safe even without it.
#[derive(Clone, Debug)]
pub struct SecondPiece {
    /// At least the pieces that it may move.
    pub loose: SquareFilter,
    /// Those of the mover's sorts whose being moved makes no move special.
    pub harmless: SquareFilter,
}

#[derive(Debug)]
pub struct Ban {
    pub rule: RuleId,
    /// The part of it that does not speak of the move.
    pub when: Cond,
    pub test: Cond,
    /// It is empty if there was no time to work it out.
    pub screens: IndexVec<FamilyId, Screen>,
    pub siftings: Vec<Sifting>,
}

/// What a ban does to the moves of one family.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Spares,
    Strikes,
    /// Each is made and tested.
    Tests,
    /// Only those that are special, or that the numbered sifting leaves open.
    Sifts(u16),
}

#[derive(Debug)]
pub struct Sifting {
    /// Among the moves that the pins let through.
    pub may_strike: Vec<Between>,
    pub may_spare: Vec<Between>,
}

#[derive(Debug)]
pub struct Duty {
    pub rule: RuleId,
    pub when: Cond,
    pub score: Num,
    /// Strikes the moves that score nothing, if none can score less.
    pub ban: Option<Ban>,
}

/// Pieces that a ban keeps from attack.
#[derive(Debug)]
pub struct Ward {
    pub royals: SquareFilter,
    /// None is walked, and their guards are left out.
    pub threats: Vec<Threat>,
}

#[derive(Debug)]
pub struct RoyalSafety {
    /// The planes of the pieces on the wards' layer, and of the mover's among them.
    pub occupied: Plane,
    pub friends: Plane,
    pub wards: Vec<Ward>,
}

impl Ban {
    #[inline(always)]
    pub fn screen(&self, family: FamilyId) -> Screen {
        self.screens.get(family).copied().unwrap_or(Screen::Tests)
    }

    /// Whether it is due in every position.
    pub fn is_lasting(&self) -> bool {
        matches!(self.when, Cond::Constant(true))
    }

    pub fn may_strike(&self, family: FamilyId) -> bool {
        match self.screen(family) {
            Screen::Spares => false,
            Screen::Sifts(index) => !self.siftings[usize::from(index)].may_strike.is_empty(),
            Screen::Strikes | Screen::Tests => true,
        }
    }
}

impl Duty {
    /// Whether its ban is all there is to it.
    pub fn is_yes_or_no(&self) -> bool {
        self.ban.is_some() && matches!(self.score, Num::Truth(_))
    }
}

impl PlayerPlan {
    pub fn bans_and_duties(&self) -> impl Iterator<Item = &Ban> {
        self.bans.iter().chain(self.duties.iter().flat_map(|duty| &duty.ban))
    }

    pub fn bans_and_duties_mut(&mut self) -> impl Iterator<Item = &mut Ban> {
        self.bans.iter_mut().chain(self.duties.iter_mut().flat_map(|duty| &mut duty.ban))
    }
}
