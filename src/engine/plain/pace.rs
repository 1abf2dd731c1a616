//! This evaluator needs more fuel than the compiled one, and yet must give up as soon. So each move has the
//! limit to itself, and the pace at which they go tells early whether there is enough for all of them.

use super::{Outcome, Run};

/// All the moves of a position together may take so many times the limit.
const ALLOWANCE: u64 = 16;
/// The pace is not judged by fewer moves.
const LEAST_SAMPLE: usize = 3;

impl Run<'_> {
    /// What `work` gives for each of `moves`, in order.
    pub(super) fn paced<M, T>(
        &mut self,
        moves: impl IntoIterator<Item = M>,
        mut work: impl FnMut(&mut Self, M) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        // Moves that a rule looks at are part of the work on the move that it is asked about.
        if self.depth > 0 {
            return moves.into_iter().map(|one| work(self, one)).collect();
        }
        let mut moves: Vec<_> = moves.into_iter().map(Some).collect();
        let mut results: Vec<_> = moves.iter().map(|_| None).collect();
        let (left, mut slow) = ((self.rules.max_steps * ALLOWANCE).saturating_sub(self.fuel.steps()), 0);
        for (done, index) in scattered(moves.len()).enumerate() {
            let before = self.fuel.steps();
            // By most moves and not by their mean, since in real games a few cost far more than the rest.
            let is_hopeless = before > self.rules.max_steps && done >= LEAST_SAMPLE && slow * 2 > done;
            self.refuel(if is_hopeless { 0 } else { self.rules.max_steps });
            results[index] = moves[index].take().map(|one| work(self, one)).transpose()?;
            slow += usize::from(self.fuel.steps() - before > left / moves.len() as u64);
        }
        self.refuel(self.rules.max_steps);
        Ok(results.into_iter().flatten().collect())
    }

    /// Runs `work` one level down, and so on the fuel of the move that it is part of.
    pub(super) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn refuel(&mut self, steps: u64) {
        self.fuel.last_until((self.fuel.steps() + steps).min(self.rules.max_steps * ALLOWANCE));
    }
}

/// The numbers below `count`, so that those so far are always spread evenly: costly moves lie side by side.
fn scattered(count: usize) -> impl Iterator<Item = usize> {
    let round = count.next_power_of_two();
    let mirrored = move |index: usize| index.reverse_bits().rotate_left(round.ilog2());
    (0..round).map(mirrored).filter(move |&index| index < count)
}
