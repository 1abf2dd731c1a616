//! The working memory of one question. Every list in it is a stack, shared by nested questions.

use super::{batch::Batch, change::PieceEvent, play::Played, probe::Readings, state::State};
use crate::board::Bits;
use crate::engine::action::Waypoint;
use crate::engine::compiled::code::{Cond, Register};
use crate::engine::compiled::plan::Plan;
use crate::engine::fault::{BLAMED_HYPOTHESIS, DEEPEST_HYPOTHESIS, DEEPEST_RECURSION, FaultKind, Runaway};
use crate::engine::fuel::{Fuel, UNITS_PER_STEP};
use crate::rules::{DESTINATION, FIRST_FREE_SLOT, Field, ORIGIN, PIECE, RuleId, Rules, TagId};

pub struct Machine<'p, B, const N: usize> {
    pub rules: &'p Rules,
    pub plan: &'p Plan,
    pub board: B,
    pub ticks_clock: bool,
    pub ticks_move_number: bool,
    registers: Vec<B>,
    /// Where the running routine's registers begin.
    base: usize,
    frame: usize,
    pub batches: Vec<Batch<B>>,
    pub routes: Vec<Waypoint>,
    /// The plan's memos, for each position whose moves are being judged.
    memos: Vec<Option<B>>,
    pub events: Vec<PieceEvent>,
    /// The tags of the pieces that were taken off, each after the number of its event.
    pub lost_tags: Vec<(usize, TagId)>,
    pub fuel: Fuel,
    pub hypotheses: usize,
    /// The rule that was last at `BLAMED_HYPOTHESIS`.
    recursing: RuleId,
    depth: usize,
    pub occurrences: i32,
    /// Once this is set, loops stop early and answers mean nothing.
    pub fault: Option<(RuleId, FaultKind)>,
    pub faulty_state: Option<State<B, N>>,
    pub readings: Readings,
}

/// A move that a variable stands for.
pub struct Link<'a, B, const N: usize> {
    pub register: Register,
    pub played: &'a Played<B, N>,
    pub outer: Option<&'a Link<'a, B, N>>,
}

/// The position in which code is evaluated, and the moves that it can name.
#[derive(Clone, Copy)]
pub struct At<'a, B, const N: usize> {
    pub state: &'a State<B, N>,
    pub moves: Option<&'a Link<'a, B, N>>,
}

impl<'a, B, const N: usize> At<'a, B, N> {
    pub fn new(state: &'a State<B, N>) -> Self {
        Self { state, moves: None }
    }

    pub fn with(self, link: &'a Link<'a, B, N>) -> Self {
        Self { state: self.state, moves: Some(link) }
    }

    #[inline(always)]
    pub fn played(&self, register: Register) -> &'a Played<B, N> {
        let mut links = std::iter::successors(self.moves, |link| link.outer);
        links.find(|link| link.register == register).expect("the compiler binds every move").played
    }
}

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    /// The units of fuel for one operation on a set, and for one slide.
    pub const WORDS: usize = size_of::<B>() / 8;
    pub const SLIDING: usize = 6 * Self::WORDS;

    pub fn new(rules: &'p Rules, plan: &'p Plan) -> Self {
        Self {
            rules,
            plan,
            board: B::narrow(&rules.board.squares),
            ticks_clock: rules.has_field(Field::Clock),
            ticks_move_number: rules.has_field(Field::MoveNumber),
            registers: vec![B::EMPTY; plan.frame * 4],
            base: 0,
            frame: plan.frame,
            batches: Vec::with_capacity(24),
            routes: Vec::new(),
            memos: Vec::new(),
            events: Vec::with_capacity(16),
            lost_tags: Vec::new(),
            fuel: Fuel::full(rules),
            hypotheses: 0,
            recursing: RuleId::FIRST,
            depth: 0,
            occurrences: 1,
            fault: None,
            faulty_state: None,
            readings: Readings::default(),
        }
    }

    #[inline(always)]
    pub fn read(&self, register: Register) -> B {
        self.registers[self.base + register.index()]
    }

    #[inline(always)]
    pub fn write(&mut self, register: Register, value: B) {
        self.registers[self.base + register.index()] = value;
    }

    #[inline(always)]
    pub fn write_event(&mut self, origin: B, destination: B, piece: B) {
        let frame = &mut self.registers[self.base..][..FIRST_FREE_SLOT.index()];
        (frame[ORIGIN.index()], frame[DESTINATION.index()], frame[PIECE.index()]) =
            (origin, destination, piece);
    }

    /// Runs a routine in registers of its own.
    #[inline(always)]
    pub fn framed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.base;
        self.base += self.frame;
        if self.registers.len() < self.base + self.frame {
            self.grow();
        }
        let result = work(self);
        self.base = outer;
        result
    }

    #[cold]
    fn grow(&mut self) {
        self.fuel.charge(self.plan.frame * 32);
        self.registers.resize(self.base + self.plan.frame, B::EMPTY);
    }

    /// Runs `work` with no memo known.
    #[inline(always)]
    pub fn with_memos<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, own) = (self.memos.len(), self.plan.memos.len());
        if own > 0 {
            self.fuel.charge(own / 4);
            self.memos.resize(outer + own, None);
        }
        let result = work(self);
        self.memos.truncate(outer);
        result
    }

    #[inline(always)]
    pub fn memo(&mut self, index: usize, state: &State<B, N>) -> B {
        let place = self.memos.len() - self.plan.memos.len() + index;
        self.memos[place].unwrap_or_else(|| {
            let squares =
                self.framed(|machine| machine.compound_set(&machine.plan.memos[index], At::new(state)));
            *self.memos[place].insert(squares)
        })
    }

    #[inline(always)]
    pub fn test(&mut self, routine: &Cond, at: At<B, N>) -> bool {
        self.framed(|machine| machine.cond(routine, at))
    }

    #[cold]
    pub fn fail(&mut self, rule: RuleId, kind: FaultKind) {
        self.fault.get_or_insert((rule, kind));
    }

    /// Whether work may go on.
    #[inline(always)]
    pub fn spend_step(&mut self, rule: RuleId) -> bool {
        self.spend_units(rule, UNITS_PER_STEP)
    }

    #[inline(always)]
    fn spend_units(&mut self, rule: RuleId, units: u64) -> bool {
        if !self.fuel.spend(units) {
            self.fail(rule, FaultKind::Runaway(Runaway::Fuel));
        }
        self.fault.is_none()
    }

    /// For what may call itself. Gives `None` after a fault.
    #[inline(always)]
    pub fn deeper<T>(&mut self, rule: RuleId, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.deeper_for(rule, UNITS_PER_STEP, work)
    }

    /// The same, at a cost of so many units.
    #[inline(always)]
    pub fn deeper_for<T>(
        &mut self,
        rule: RuleId,
        units: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.depth >= DEEPEST_RECURSION {
            self.fail(rule, FaultKind::Runaway(Runaway::Recursion));
        }
        if !self.spend_units(rule, units) {
            return None;
        }
        self.depth += 1;
        // The first level is the usual one, and the room made at the start is enough for it.
        let result = if self.depth == 1 { work(self) } else { crate::stack::with_room(|| work(self)) };
        self.depth -= 1;
        Some(result)
    }

    /// Gives `None` after a fault.
    #[inline(always)]
    pub fn hypothetically<T>(&mut self, rule: RuleId, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.hypotheses == BLAMED_HYPOTHESIS {
            self.recursing = rule;
        } else if self.hypotheses >= DEEPEST_HYPOTHESIS {
            self.fail(self.recursing, FaultKind::Runaway(Runaway::Hypotheses));
        }
        self.hypotheses += 1;
        let result = self.deeper(rule, work);
        self.hypotheses -= 1;
        result
    }
}
