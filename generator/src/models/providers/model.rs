//! A model or an agent that can be asked, within its limit on cost.

use std::sync::Once;
use std::time::Instant;

use anyhow::Result;
use board::Kind;

use super::agent::{self, Agent};
use super::api::{Client, route};
use super::profile::Profile;
use super::reply::{Failure, Reply, Usage};
use super::secrets::{self, Secrets};
use crate::terminal::progress;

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
    /// Finds the key or the program, without contacting anyone.
    pub(crate) fn open(self) -> Result<Model> {
        let (backend, key) = if self.kind() == Kind::Agent {
            let key = secrets::key(&self.id, &self.entry, None)?;
            (
                Backend::Agent(Box::new(Agent::new(&self.id, &self.entry)?)),
                key,
            )
        } else {
            let route = route::resolve(&self.entry)?;
            let key = secrets::key(&self.id, &self.entry, route.key_variable)?;
            let client = Client::new(&self.id, &self.entry, route, key.as_deref())?;
            (Backend::Api(Box::new(client)), key)
        };
        Ok(Model {
            secrets: Secrets::new(key, &self.entry),
            profile: self,
            backend,
            unpriced: Once::new(),
        })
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
