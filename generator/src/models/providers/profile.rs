//! A model or an agent as the user describes it: its names, its prices and its settings.

use std::time::Duration;

use anyhow::{Result, ensure};
use board::Kind;
use serde_json::{Map, Value};

use super::agent;
use super::api::route;
use super::entry::Entry;

/// A model or an agent that `models.yaml` describes. Nothing has been checked but the description.
#[derive(Clone)]
pub(crate) struct Profile {
    /// Its name in `models.yaml`.
    pub(crate) id: String,
    pub(super) entry: Entry,
}

impl Profile {
    /// Replaces the model, the cost limit or the time limit with what a flag gives.
    pub(crate) fn with(
        mut self,
        model_name: Option<&str>,
        budget_usd: Option<f64>,
        timeout: Option<Duration>,
    ) -> Self {
        let entry = &mut self.entry;
        entry.model_name = model_name.map(str::to_owned).or(entry.model_name.take());
        entry.budget_usd = budget_usd.or(entry.budget_usd);
        entry.timeout = timeout.map(|it| it.as_secs_f64()).or(entry.timeout);
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        self.entry.check()?;
        if self.kind() == Kind::Model {
            route::resolve(&self.entry)?;
        }
        ensure!(
            self.entry.provider != "command" || !self.entry.command.is_empty(),
            "it needs `command`, a list of the program and its arguments"
        );
        Ok(())
    }

    pub(crate) fn kind(&self) -> Kind {
        match agent::Dialect::of(&self.entry.provider) {
            Some(_) => Kind::Agent,
            None => Kind::Model,
        }
    }

    /// The provider's name for the model. An agent may leave the choice to its program.
    pub(crate) fn model_name(&self) -> &str {
        self.entry.model_name.as_deref().unwrap_or(&self.id)
    }

    /// What an entry records as its model. A model inside an agent is not that model on its own.
    pub(crate) fn identity(&self) -> String {
        match (self.kind(), &self.entry.model_name) {
            (Kind::Agent, Some(name)) => format!("{name} in {}", self.entry.provider),
            _ => self.model_name().to_owned(),
        }
    }

    pub(crate) fn display_name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    pub(crate) fn organisation(&self) -> Option<&str> {
        self.entry.organisation.as_deref()
    }

    /// The most tokens that one reply may have, if that is configured.
    pub(crate) fn reply_limit(&self) -> Option<u64> {
        self.entry.max_completion_tokens.or(self.entry.max_tokens)
    }

    /// What these tokens cost in US dollars, if both prices are configured.
    pub(crate) fn cost(&self, tokens: board::Tokens) -> Option<f64> {
        let (input, output) = self.entry.input_price.zip(self.entry.output_price)?;
        Some((tokens.input as f64 * input + tokens.output as f64 * output) / 1e6)
    }

    /// The settings that shape a reply, to store with it. Addresses, headers and commands may hold
    /// secrets, and are left out.
    pub(crate) fn settings(&self) -> Map<String, Value> {
        self.entry.public_settings()
    }
}
