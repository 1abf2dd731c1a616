//! Counts the work on one question, so that no rule runs without end, and costs are the same on every machine.

use std::cell::Cell;

use crate::rules::Rules;

/// A step is one round of a loop, one call or one move made. Smaller work is counted in units.
pub const UNITS_PER_STEP: u64 = 16;
/// What it costs to set a question up, whatever its answer takes.
const STEPS_PER_QUESTION: u64 = 8;

#[derive(Clone, Copy)]
pub struct Fuel {
    spent: u64,
    most: u64,
}

impl Fuel {
    pub fn full(rules: &Rules) -> Self {
        Self { spent: 0, most: rules.max_steps * UNITS_PER_STEP }
    }

    /// Lets work go on until so many steps are spent in all.
    pub fn last_until(&mut self, steps: u64) {
        self.most = steps * UNITS_PER_STEP;
    }

    /// Counts work that the size of the rules bounds. The next step notices if that was too much.
    #[inline(always)]
    pub fn charge(&mut self, units: usize) {
        self.spent += units as u64;
    }

    /// Whether work may go on.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.spend(UNITS_PER_STEP)
    }

    /// Likewise, for a round of a loop that is far less work than a step.
    #[inline(always)]
    pub fn spend(&mut self, units: u64) -> bool {
        self.spent += units;
        self.spent <= self.most
    }

    /// Begins a new question.
    pub fn refill(&mut self) {
        self.spent = 0;
    }

    /// Adds a question that is answered to this thread's count.
    pub fn settle(self) {
        STEPS_SO_FAR.set(STEPS_SO_FAR.get() + self.steps() + STEPS_PER_QUESTION);
    }

    pub fn steps(self) -> u64 {
        self.spent / UNITS_PER_STEP
    }
}

thread_local! {
    static STEPS_SO_FAR: Cell<u64> = const { Cell::new(0) };
}

/// All that this thread's questions have taken: a measure of cost that is the same on every machine.
pub fn steps_so_far() -> u64 {
    STEPS_SO_FAR.get()
}

/// For a loop on one thread that asks many questions, and can do without some of the answers.
pub struct StepBudget {
    until: u64,
}

impl StepBudget {
    /// As many steps as so many questions may take.
    pub fn new(rules: &Rules, questions: u64) -> Self {
        Self::of(questions * rules.max_steps)
    }

    pub fn of(steps: u64) -> Self {
        Self { until: STEPS_SO_FAR.get().saturating_add(steps) }
    }

    pub fn extended(&self, steps: u64) -> Self {
        Self { until: self.until.saturating_add(steps) }
    }

    /// One of so many equal parts of what is left.
    pub fn share(&self, parts: u64) -> Self {
        Self::of(self.until.saturating_sub(STEPS_SO_FAR.get()) / parts)
    }

    pub fn lasts(&self) -> bool {
        STEPS_SO_FAR.get() < self.until
    }
}
