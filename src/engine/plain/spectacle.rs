//! What somebody who watches the table sees of an action.

use super::Plain;
use super::value::PieceEvent;
use crate::engine::{Action, Fault, Pick, Setup};

pub struct Spectacle {
    pub events: Vec<PieceEvent>,
    /// What chance has chosen, each with the number of things that it chose among.
    pub rolls: Vec<(Pick, usize)>,
    /// Whether the board is put back as it was earlier.
    pub restores: bool,
}

impl Plain {
    pub fn spectacle(&self, setup: &Setup, action: &Action) -> Result<Spectacle, Fault> {
        self.run_on(setup, action, |run, setup, action| {
            let made = run.replay(setup, action)?;
            Ok(Spectacle { events: made.events.clone(), rolls: made.rolls.clone(), restores: made.restores })
        })
    }

    /// A few of the moves that pieces on the first board could make but for some ban or duty.
    pub fn some_refused(&self, setup: &Setup, legal: &[Action]) -> Result<Vec<Action>, Fault> {
        const MOST: usize = 3;
        let ends = |action: &Action| (action.family, action.origin, action.destination);
        let legal: std::collections::HashSet<_> = legal.iter().map(ends).collect();
        self.run(setup, |run| {
            let mut ways = run.movements(setup, setup.actor, None, true)?;
            ways.retain(|way| {
                self.rules.families[way.it.family].kind.is_some() && !legal.contains(&ends(&way.it))
            });
            let mut refused = Vec::new();
            for way in ways.iter().step_by(ways.len().div_ceil(MOST).max(1)) {
                refused
                    .extend(run.carry_out(setup, setup.actor, way)?.first().map(|made| made.action.clone()));
            }
            Ok(refused)
        })
    }
}
