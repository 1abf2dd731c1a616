//! What pieces are worth, as learnt from random games. So a game in which one must lose them is played for that.

use crate::engine::{Chance, Fault, Setup};
use crate::variant::Variant;

const GAMES: usize = 200;
/// A game is looked at so many times, with so many plies between.
const LOOKS: usize = 16;
const PLIES_PER_SAMPLE: u32 = 16;
const EPOCHS: usize = 12;
/// Where few random games are decided, the weights come out small, but their signs still tell.
const LEAST_TOP_WEIGHT: f64 = 0.4;

pub struct Evaluation {
    /// By kind on the board, then by kind in a pocket.
    weights: Vec<f64>,
}

/// How many more of each a side has than the others have on average.
fn surplus(variant: &Variant, setup: &Setup, side: usize) -> Vec<f64> {
    let (rules, rivals) = (variant.model(), variant.side_count() as f64 - 1.0);
    let mut surplus = vec![0.0; rules.kinds.len() * 2];
    for (board, setup) in setup.boards_by_id() {
        let standing = setup.pieces().map(|(.., piece)| (piece.sort(), 0, 1));
        let pocketed = setup.pockets.iter_enumerated().map(|(sort, &count)| (sort, rules.kinds.len(), count));
        for (sort, offset, count) in standing.chain(pocketed) {
            let sign = rules
                .owner(sort)
                .map_or(0.0, |owner| if rules.sides[board][owner] == side { 1.0 } else { -1.0 / rivals });
            surplus[offset + rules.kind_of(sort).index()] += sign * f64::from(count);
        }
    }
    surplus
}

impl Evaluation {
    pub fn learn(variant: &Variant) -> Result<Self, Fault> {
        let (mut chance, mut samples) = (Chance::default(), Vec::new());
        // Cards make games slow, and say little about pieces.
        let mut start = variant.start_setup().clone();
        let boards = variant.model().boards.indices();
        boards.for_each(|board| start.board_mut(board).zones.iter_mut().for_each(Vec::clear));
        // Costly rules get fewer games.
        let budget = crate::engine::StepBudget::new(variant.model(), 4);
        for _ in (0..GAMES).take_while(|_| budget.lasts()) {
            let mut line = vec![start.clone()];
            for _ in 0..LOOKS {
                let (setup, plies) =
                    variant
                        .evaluator()
                        .playout(&line[line.len() - 1], PLIES_PER_SAMPLE, &mut |count| chance.below(count))?;
                line.push(setup);
                if plies < PLIES_PER_SAMPLE || !budget.lasts() {
                    break;
                }
            }
            let score =
                variant.scores(&line[line.len() - 1])?.map_or(variant.fair_share(), |scores| scores[0]);
            samples.extend(line.iter().map(|setup| (surplus(variant, setup, 0), score)));
        }
        // Logistic regression, by gradient descent.
        let mut learnt = Self { weights: vec![0.0; variant.model().kinds.len() * 2] };
        for step in 0..samples.len() * EPOCHS {
            let (surplus, score) = &samples[chance.below(samples.len())];
            let rate = 0.02 / (1.0 + 4.0 * step as f64 / samples.len() as f64);
            let miss =
                score - 1.0 / (1.0 + (variant.side_count() - 1) as f64 * (-learnt.lead(surplus)).exp());
            let pairs = learnt.weights.iter_mut().zip(surplus);
            pairs.for_each(|(weight, amount)| *weight += rate * miss * amount);
        }
        let top = learnt.weights.iter().fold(f64::EPSILON, |top, weight| top.max(weight.abs()));
        learnt.weights.iter_mut().for_each(|weight| *weight *= (LEAST_TOP_WEIGHT / top).max(1.0));
        Ok(learnt)
    }

    fn lead(&self, surplus: &[f64]) -> f64 {
        self.weights.iter().zip(surplus).map(|(weight, amount)| weight * amount).sum()
    }

    /// Never as much as a win, and still rising where the lead is large.
    pub fn scores(&self, variant: &Variant, setup: &Setup) -> super::Scores {
        let score = |side| {
            let lead = self.lead(&surplus(variant, setup, side));
            let even = variant.fair_share();
            let room = if lead > 0.0 { 1.0 - even } else { even };
            even + 0.9 * room * lead / (1.0 + lead.abs())
        };
        (0..variant.side_count()).map(score).collect()
    }
}
