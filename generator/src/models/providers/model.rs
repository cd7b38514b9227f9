//! A model or an agent that can be asked, within its limit on cost.

use std::sync::Once;
use std::time::Instant;

use anyhow::{Context, Result};

use super::agent::{self, Agent, Dialect};
use super::api::{Client, route};
use super::profile::Profile;
use super::reply::{Failure, Reply, Usage};
use super::secrets::{self, Secrets};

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
        let (id, entry) = (&self.id, &self.entry);
        self.check().with_context(|| format!("the model `{id}`"))?;
        let (backend, key) = if let Some(dialect) = Dialect::of(&entry.provider) {
            let key = secrets::key(id, entry, None)?;
            let agent = Agent::new(id, dialect, entry, key.clone())?;
            (Backend::Agent(Box::new(agent)), key)
        } else {
            let route = route::resolve(entry)?;
            let key = secrets::key(id, entry, route.key_variable)?;
            let client = Client::new(id, entry, route, key.as_deref())?;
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
        let left = self.budget_left(spent);
        let started = Instant::now();
        let answer = match &self.backend {
            Backend::Api(client) => client.ask(prompt, left, &self.secrets),
            Backend::Agent(agent) => agent.ask(prompt, left),
        };
        let complete = |usage: Usage| Usage {
            seconds: started.elapsed().as_millis() as f64 / 1e3,
            ..usage
        };
        let is_priced =
            |reply: &Reply| reply.usage.cost_usd.is_some() || reply.usage.unreported_usd > 0.0;
        if left.is_some() && answer.as_ref().is_ok_and(|reply| !is_priced(reply)) {
            self.unpriced.call_once(|| {
                eprintln!(
                    "warning: `{}` reports no cost, so its cost limit is not kept here; that takes \
                     token counts, `input_price` and `output_price`",
                    self.profile.id
                );
            });
        }
        let hidden = |transcript: Option<String>| Some(self.secrets.hide_in_reply(&transcript?));
        match answer {
            Ok(reply) => Ok(Reply {
                text: self.secrets.hide_in_reply(&reply.text),
                stop: reply.stop,
                usage: complete(reply.usage),
                answered_by: (reply.answered_by).map(|name| self.secrets.hide_in_message(&name)),
                transcript: hidden(reply.transcript),
            }),
            Err(failure) => Err(Failure {
                message: self.secrets.hide_in_message(&failure.message),
                usage: complete(failure.usage),
                transcript: hidden(failure.transcript),
                is_too_long: failure.is_too_long,
            }),
        }
    }

    /// Whether it is an agent that can reach nothing but its own folder.
    pub(crate) fn is_confined(&self) -> bool {
        matches!(&self.backend, Backend::Agent(agent) if agent.is_confined())
    }

    /// Whether it is an agent that can reach more.
    pub(crate) fn is_unconfined(&self) -> bool {
        matches!(&self.backend, Backend::Agent(agent) if !agent.is_confined())
    }

    /// Whether a job that has used this much may ask again.
    pub(crate) fn has_budget(&self, spent: Usage) -> bool {
        self.budget_left(spent).is_none_or(|left| left > 0.0)
    }

    /// The dollars that a job may still spend, if it has a limit.
    fn budget_left(&self, spent: Usage) -> Option<f64> {
        let usual = matches!(self.backend, Backend::Agent(_)).then_some(agent::BUDGET_USD);
        Some(self.profile.entry.budget_usd.or(usual)? - spent.charged())
    }
}
