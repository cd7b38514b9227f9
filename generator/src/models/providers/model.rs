//! Asks a configured model or coding agent for a reply. No key leaves this module: whatever comes
//! back is cleaned of them.

mod agent;
mod config;
mod entry;
mod http;
mod process;
mod reply;
mod route;
mod secrets;
mod wire;

use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::Result;
use board::Kind;
use serde_json::{Map, Value};

use crate::terminal::progress;
use agent::Agent;
pub(crate) use config::{AGENTS, Listed, Models, ModelsArgs};
use entry::Entry;
pub(crate) use entry::{amount, seconds};
use http::Client;
pub(crate) use reply::{Failure, Reply, Stop, Usage};
use secrets::Secrets;

/// A model or an agent that `models.yaml` describes. Nothing has been checked but the description.
#[derive(Clone)]
pub(crate) struct Profile {
    /// Its name in `models.yaml`.
    pub(crate) id: String,
    entry: Entry,
}

/// A model or an agent that is ready to be asked.
pub(crate) struct Model {
    pub(crate) profile: Profile,
    backend: Backend,
    secrets: Secrets,
    /// The warning that a limit on cost means nothing without prices.
    unpriced: Once,
}

enum Backend {
    Api(Box<Client>),
    Agent(Box<Agent>),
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

    /// Finds the key or the program, without contacting anyone.
    pub(crate) fn open(self) -> Result<Model> {
        let (backend, key) = if self.kind() == Kind::Agent {
            let key = secrets::key(&self, None)?;
            (Backend::Agent(Box::new(Agent::new(&self)?)), key)
        } else {
            let route = route::resolve(&self.entry)?;
            let key = secrets::key(&self, route.key_variable)?;
            let client = Client::new(&self, route, key.as_deref())?;
            (Backend::Api(Box::new(client)), key)
        };
        Ok(Model {
            secrets: Secrets::new(key, &self.entry),
            profile: self,
            backend,
            unpriced: Once::new(),
        })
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

impl Model {
    /// Sends one prompt. What may pass is tried again here, so a [`Failure`] is final for now.
    /// `spent` is what earlier calls for the same job used: it counts against the cost limit.
    pub(crate) fn ask(&self, prompt: &str, spent: Usage) -> Result<Reply, Failure> {
        if !self.has_budget(spent) {
            return Err(Failure::new("the cost limit is used up"));
        }
        let left = self.budget_left(spent);
        let started = Instant::now();
        let answer = match &self.backend {
            Backend::Api(client) => client.ask(prompt, &self.secrets),
            Backend::Agent(agent) => agent.ask(prompt, left),
        };
        let complete = |usage: Usage| Usage {
            seconds: started.elapsed().as_millis() as f64 / 1e3,
            cost_usd: (usage.cost_usd).or_else(|| self.profile.cost(usage.tokens?)),
            ..usage
        };
        let is_priced = |reply: &Reply| complete(reply.usage).cost_usd.is_some();
        if left.is_some() && answer.as_ref().is_ok_and(|reply| !is_priced(reply)) {
            self.unpriced.call_once(|| {
                progress::note(&format!(
                    "warning: `{}` reports no cost, so its cost limit is not kept here; that takes \
                     token counts, `input_price` and `output_price`",
                    self.profile.id
                ));
            });
        }
        match answer {
            Ok(reply) => Ok(Reply {
                text: self.secrets.hide_in_reply(&reply.text),
                stop: reply.stop,
                usage: complete(reply.usage),
            }),
            Err(failure) => Err(Failure {
                message: self.secrets.hide_in_message(&failure.message),
                usage: complete(failure.usage),
                ..failure
            }),
        }
    }

    /// Whether a job that has used this much may ask again.
    pub(crate) fn has_budget(&self, spent: Usage) -> bool {
        self.budget_left(spent).is_none_or(|left| left > 0.0)
    }

    /// The dollars that a job may still spend, if it has a limit.
    fn budget_left(&self, spent: Usage) -> Option<f64> {
        let usual = matches!(self.backend, Backend::Agent(_)).then_some(agent::BUDGET_USD);
        Some(self.profile.entry.budget_usd.or(usual)? - spent.cost_usd.unwrap_or(0.0))
    }
}
