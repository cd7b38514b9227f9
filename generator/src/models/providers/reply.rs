//! What a call gives: a reply or a failure, and in both cases what it used.

use std::fmt;
use std::ops::Add;

use board::Tokens;
use serde::{Deserialize, Serialize};

/// A rule of thumb for code, which splits more finely than prose.
const BYTES_PER_TOKEN: f64 = 3.5;

/// An answer that was paid for. Its text is empty only if it did not end as [`Stop::Complete`].
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub(crate) text: String,
    pub(crate) stop: Stop,
    pub(crate) usage: Usage,
    /// The provider's own name for the model.
    pub(crate) answered_by: Option<String>,
    /// All that an agent printed.
    pub(crate) transcript: Option<String>,
}

/// Why a reply ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    Complete,
    /// It met the limit on tokens, time or cost.
    Truncated,
    /// The model or the provider's filter declined.
    Refused,
}

/// What calls used, as far as the provider said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Usage {
    /// Output includes the tokens spent on thinking.
    pub(crate) tokens: Option<Tokens>,
    pub(crate) seconds: f64,
    pub(crate) cost_usd: Option<f64>,
    /// The requests that were sent, or the times that an agent was started.
    #[serde(default)]
    pub(crate) requests: u32,
    /// A guess at the cost that was never reported, as that of a reply that broke off. It counts
    /// against the cost limit, and is in no total.
    #[serde(default)]
    pub(crate) unreported_usd: f64,
}

/// No answer came. This says nothing about the model's skill.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Failure {
    pub(crate) message: String,
    /// Whether the prompt does not fit the model's context.
    pub(crate) is_too_long: bool,
    pub(crate) usage: Usage,
    pub(crate) transcript: Option<String>,
}

/// About how many tokens a text has, counted without a tokeniser.
pub(crate) fn guess_tokens(text: &str) -> u64 {
    (text.len() as f64 / BYTES_PER_TOKEN).ceil() as u64
}

impl Usage {
    /// The dollars that count against a cost limit.
    pub(super) fn charged(self) -> f64 {
        self.cost_usd.unwrap_or(0.0) + self.unreported_usd
    }
}

impl Failure {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: format!("{message:#}"),
            ..Self::default()
        }
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let tokens = [self.tokens, other.tokens].into_iter().flatten();
        let costs = [self.cost_usd, other.cost_usd].into_iter().flatten();
        Self {
            tokens: tokens.reduce(|a, b| Tokens {
                input: a.input.saturating_add(b.input),
                output: a.output.saturating_add(b.output),
            }),
            seconds: ((self.seconds + other.seconds) * 1e3).round() / 1e3,
            cost_usd: costs.reduce(f64::add),
            requests: self.requests.saturating_add(other.requests),
            unreported_usd: self.unreported_usd + other.unreported_usd,
        }
    }
}
