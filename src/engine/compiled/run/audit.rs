//! Tests invariants and situations in one position, and on each of its legal moves.

use super::machine::{At, Link, Machine};
use super::{play::Played, sink::Sink, state::State};
use crate::engine::{Audit, Finding, Question, keep_least};
use crate::{board::Bits, engine::compiled::plan::ClaimPlan, rules::MOVE};

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    fn examine(
        &mut self,
        claim: &ClaimPlan,
        at: At<B, N>,
        played: Option<&Played<B, N>>,
        finding: &mut Finding,
    ) {
        if self.test(&claim.given_move, at) {
            finding.applied += 1;
            if let Some(index) = claim.expected.iter().position(|expected| !self.test(expected, at)) {
                keep_least(&mut finding.violation, (played.map(|played| self.action(played)), index));
            }
        }
    }

    pub fn audit(&mut self, state: &State<B, N>) -> Audit {
        let (plan, at) = (self.plan, At::new(state));
        self.readings.seen.resize(if plan.is_probing { self.rules.sites.len() } else { 0 }, (0, 0));
        let claims = &plan.players[state.actor].claims;
        let mut audit = Audit { findings: vec![Finding::default(); claims.len()], ..Audit::default() };
        let mut per_move = Vec::new();
        for (claim, finding) in claims.iter().zip(&mut audit.findings) {
            match (self.test(&claim.given, at), claim.per_move) {
                (true, true) => per_move.push((claim, finding)),
                (true, false) => self.examine(claim, at, None, finding),
                (false, _) => {}
            }
        }
        let mut examine = |machine: &mut Self, played: &Played<B, N>| {
            let link = Link { register: MOVE, played, outer: None };
            for (claim, finding) in &mut per_move {
                machine.examine(claim, at.with(&link), Some(played), finding);
            }
            if let Some(index) = machine.unprobed(|machine| machine.broken_requirement(&played.state)) {
                keep_least(&mut audit.invalid, (machine.action(played), index));
            }
            audit.legal.push(machine.action(played));
            if plan.is_probing {
                machine.note_move(state, played);
            }
            true
        };
        self.legal(state, state.actor, Sink::visiting(&mut examine));
        audit.legal.sort_unstable();
        if plan.is_probing {
            self.ask_the_rest(state, audit.legal.is_empty());
            audit.features = std::mem::take(&mut self.readings.features);
        }
        audit
    }

    pub fn broken_requirement(&mut self, state: &State<B, N>) -> Option<usize> {
        self.plan.players[state.actor]
            .requirements
            .iter()
            .position(|required| !self.test(required, At::new(state)))
    }

    /// Gives the probes in the requirements, the endings and the test of check their turn.
    fn ask_the_rest(&mut self, state: &State<B, N>, is_stuck: bool) {
        self.broken_requirement(state);
        let is_stuck = is_stuck && !self.is_decided(state);
        for (question, test) in &self.plan.players[state.actor].other_questions {
            if is_stuck || !matches!(question, Question::NoMoveEnding(_)) {
                self.test(test, At::new(state));
            }
        }
    }
}
