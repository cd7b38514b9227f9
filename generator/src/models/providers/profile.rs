//! A model or an agent as the user describes it: its names, its prices and its settings.

use std::time::Duration;

use anyhow::Result;
use board::Kind;
use serde_json::{Map, Value};

use super::agent::Dialect;
use super::entry::ModelEntry;
use super::{api, secrets};

/// A model or an agent that `models.yaml` describes. Nothing has been checked but the description.
#[derive(Clone)]
pub(crate) struct Profile {
    /// Its name in `models.yaml`.
    pub(crate) id: String,
    pub(super) entry: ModelEntry,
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

    /// Refuses whatever setting would not be applied.
    pub(super) fn check(&self) -> Result<()> {
        self.entry.check()?;
        match Dialect::of(&self.entry.provider) {
            Some(dialect) => dialect.check(&self.entry),
            None => api::check(&self.entry),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match Dialect::of(&self.entry.provider) {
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
        self.entry.reply_limit()
    }

    /// What these tokens cost in US dollars, if both prices are configured.
    pub(crate) fn cost(&self, tokens: board::Tokens) -> Option<f64> {
        self.entry.cost(tokens)
    }

    /// The settings that shape a reply, to store with it. Addresses, headers and commands may hold
    /// secrets, and are left out.
    pub(crate) fn settings(&self) -> Map<String, Value> {
        let mut settings = self.entry.public_settings();
        settings.retain(|key, _| !api::unsent(&self.entry).contains(&&**key));
        if !self.entry.extra_body.is_empty() {
            let mut extra = self.entry.extra_body.clone();
            secrets::mask_fields(&mut extra, &mut Vec::new());
            settings.insert("extra_body".to_owned(), extra.into());
        }
        settings
    }

    /// Whether a reply under these settings was asked for in the same way. The limits on time and
    /// cost shape an agent's reply only.
    pub(crate) fn has_settings(&self, stored: &Map<String, Value>) -> bool {
        let shaping = |mut settings: Map<String, Value>| {
            if self.kind() == Kind::Model {
                settings.retain(|key, _| key != "timeout" && key != "budget_usd");
            }
            settings
        };
        shaping(stored.clone()) == shaping(self.settings())
    }
}
