//! The four phases: their scores, and the weights that turn those into one number.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The names of the phases, P1 first.
pub const PHASES: [&str; 4] = ["Syntax", "Runtime", "Conformance", "Invariants"];

/// Scores that differ by less than this are equal: the difference is rounding.
pub(crate) const TIE: f64 = 1e-12;

/// The scores of P1 to P4, each from 0 to 1. A phase that did not run has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores(pub [Option<f64>; 4]);

impl Scores {
    /// The scores as they count: 0 for a phase that did not run.
    pub fn counted(self) -> [f64; 4] {
        self.0.map(|score| score.unwrap_or(0.0))
    }

    /// The weighted sum, added from P1 to P4.
    pub fn overall(self, weights: Weights) -> f64 {
        let terms = self.counted().into_iter().zip(weights.0);
        terms.fold(0.0, |sum, (score, weight)| sum + weight * score)
    }

    /// The mean of each phase. It has none only if the phase never ran.
    pub fn mean(all: impl IntoIterator<Item = Self>) -> Self {
        let mut sums = [None; 4];
        let mut count = 0.0;
        for scores in all {
            count += 1.0;
            for (sum, score) in sums.iter_mut().zip(scores.0) {
                if let Some(score) = score {
                    *sum.get_or_insert(0.0) += score;
                }
            }
        }
        Self(sums.map(|sum| sum.map(|sum| sum / count)))
    }
}

/// The share of each phase in the overall score. None is negative, and they add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weights([f64; 4]);

impl Weights {
    /// The benchmark's own weights.
    pub const CANONICAL: Self = Self([0.15, 0.15, 0.35, 0.35]);
    pub const EQUAL: Self = Self([0.25; 4]);

    /// Weights in the given proportions.
    pub fn new(parts: [f64; 4]) -> Result<Self, WeightsError> {
        if let Some(phase) = parts.iter().position(|part| *part < 0.0) {
            return Err(WeightsError::Negative(phase));
        }
        if let Some(phase) = parts.iter().position(|part| !part.is_finite()) {
            return Err(WeightsError::NotANumber(phase));
        }
        // Dividing by the largest part first keeps the sum finite.
        let largest = parts.into_iter().fold(0.0, f64::max);
        if largest == 0.0 {
            return Err(WeightsError::AllZero);
        }
        let parts = parts.map(|part| part.abs() / largest);
        let sum: f64 = parts.iter().sum();
        // Rounding makes 15:15:35:35 and 0.15:0.15:0.35:0.35 the very same weights.
        Ok(Self(parts.map(|part| (part / sum * 1e14).round() / 1e14)))
    }

    /// The four shares, P1 first.
    pub fn shares(self) -> [f64; 4] {
        self.0
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::CANONICAL
    }
}

/// Reads four numbers separated by commas.
impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let fields: Vec<&str> = text.split(',').collect();
        let mut parts = [0.0; 4];
        if fields.len() != parts.len() {
            return Err(WeightsError::Count(fields.len()));
        }
        for (phase, field) in fields.iter().enumerate() {
            let part = field.trim().parse();
            parts[phase] = part.map_err(|_| WeightsError::NotANumber(phase))?;
        }
        Self::new(parts)
    }
}

/// Why numbers are no weights. A phase is given by its index, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("expected 4 weights separated by commas, found {0}")]
    Count(usize),
    #[error("the weight of P{} is not a number", .0 + 1)]
    NotANumber(usize),
    #[error("the weight of P{} is negative", .0 + 1)]
    Negative(usize),
    #[error("the weights are all zero")]
    AllZero,
}
