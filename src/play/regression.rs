//! Logistic regression that keeps no samples. Each adds to the equations of one step of Newton's method.

/// Bounds the time of `solve`, in multiplications.
const MOST_WORK: usize = 6_000_000;
/// A sample of which the weights are already sure would otherwise count for nothing, even where they are wrong.
const LEAST_SLOPE: f32 = 0.04;

pub fn chance_of(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}

#[derive(Clone)]
pub struct Regression {
    /// Row by row; only the part up to the diagonal is filled in.
    curvature: Vec<f32>,
    pull: Vec<f32>,
}

impl Regression {
    pub fn new(features: usize) -> Self {
        Self { curvature: vec![0.0; features * features], pull: vec![0.0; features] }
    }

    /// `terms` are in the order of their features. `lead` is what the weights make of them, and `miss` how much more
    /// was scored than `expected`.
    pub fn add(&mut self, terms: &[(usize, f32)], lead: f32, [expected, scored]: [f32; 2], weight: f32) {
        let (size, slope) = (self.pull.len(), (expected * (1.0 - expected)).max(LEAST_SLOPE));
        for (place, &(row, value)) in terms.iter().enumerate() {
            self.pull[row] += weight * value * (slope * lead + scored - expected);
            let (row, factor) = (&mut self.curvature[row * size..][..size], weight * slope * value);
            terms[..=place].iter().for_each(|&(column, other)| row[column] += factor * other);
        }
    }

    /// Adds newer samples, beside which those so far keep only a share of their weight.
    pub fn absorb(&mut self, newer: &Self, kept: f32) {
        let own = self.curvature.iter_mut().chain(&mut self.pull);
        own.zip(newer.curvature.iter().chain(&newer.pull)).for_each(|(own, more)| *own = *own * kept + more);
    }

    /// Improves the weights one at a time, over and over. Each is drawn toward a presumed value, with some firmness.
    pub fn solve(&self, weights: &mut [f32], presumption: impl Fn(usize) -> (f32, f32)) {
        let size = weights.len();
        let cell = |index: usize| {
            let (row, column) = (index / size, index % size);
            f64::from(self.curvature[row.max(column) * size + row.min(column)])
        };
        let whole: Vec<_> = (0..size * size).map(cell).collect();
        for _ in 0..(MOST_WORK / whole.len()).clamp(20, 2_000) {
            for (feature, row) in whole.chunks(size).enumerate() {
                let (presumed, firmness) = presumption(feature);
                let (caution, own) = (f64::from(firmness), f64::from(weights[feature] - presumed));
                let pushed: f64 =
                    row.iter().zip(&*weights).map(|(cell, &weight)| cell * f64::from(weight)).sum();
                let step =
                    (f64::from(self.pull[feature]) - pushed - caution * own) / (row[feature] + caution);
                weights[feature] += step as f32;
            }
        }
    }
}
