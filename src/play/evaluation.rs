//! How good a position is, as far as that shows without looking ahead.

use index_vec::IndexVec;

use super::features::Features;
use crate::engine::{Fault, Lookahead, Survey};
use crate::{rules::KindId, variant::Variant};

pub struct Evaluation {
    pub features: Features,
    pub weights: Vec<f32>,
    /// What one piece of each kind adds to a lead, on average over the positions in which it was seen.
    pub worths: IndexVec<KindId, Option<f32>>,
    /// By kind: whether one side was ever seen to gain or lose more than another.
    pub varies: IndexVec<KindId, bool>,
    /// By how much a search of one ply usually differs from it, where nothing is captured.
    pub surprise: f32,
    /// Whether captures are common. If not, no quiet move can be taken to matter little.
    pub has_captures: bool,
}

impl Evaluation {
    /// The logarithm of the side's odds, against those of a fair game.
    pub fn lead(&self, survey: &Survey, side: usize, to_move: usize) -> f32 {
        // Several sums, so that each addition need not wait for the last.
        let mut sums = [0.0; 4];
        self.features.terms(survey, side, to_move, |feature, value| {
            sums = [sums[1], sums[2], sums[3], sums[0] + self.weights[feature] * value];
        });
        sums.iter().sum()
    }

    /// The part of the lead that the survey's movements give.
    pub fn lead_in_movements(&self, survey: &Survey, side: usize) -> f32 {
        let mut sum = 0.0;
        self.features.further_terms(survey, side, |feature, value| sum += self.weights[feature] * value);
        sum
    }

    /// Never as much as a win, and still rising where the lead is large.
    pub fn scores(&self, variant: &Variant, lines: &mut dyn Lookahead) -> Result<super::Scores, Fault> {
        let (mut survey, to_move) = (Survey::default(), variant.side_to_choose(lines)?);
        lines.survey(&mut survey);
        lines.count_movements(&mut survey);
        let score = |side| {
            let (lead, even) = (f64::from(self.lead(&survey, side, to_move)), variant.fair_share());
            let room = if lead > 0.0 { 1.0 - even } else { even };
            even + 0.9 * room * lead / (1.0 + lead.abs())
        };
        Ok((0..variant.model().side_count()).map(score).collect())
    }
}
