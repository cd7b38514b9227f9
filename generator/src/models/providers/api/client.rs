//! Sends a request, and tries again while the trouble may pass and the money lasts.

use std::io::BufReader;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use backon::{BackoffBuilder, ExponentialBuilder};
use board::Tokens;
use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Response};

use super::draft::PartialReply;
use super::events;
use super::problem::{RequestError, Trouble};
use super::route::{Route, Wire};
use super::settings;
use super::wire::ANTHROPIC_VERSION;
use crate::models::providers::entry::ModelEntry;
use crate::models::providers::reply::{Failure, Reply, Usage, guess_tokens};
use crate::models::providers::secrets::Secrets;
use crate::store::net;

const TIMEOUT_SECONDS: f64 = 3600.0;
/// A model that hides its thinking may be silent for minutes.
const IDLE_SECONDS: f64 = 600.0;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
const RETRIES: u32 = 4;

/// A rate limit is waited for this many times as long, so that four waits outlast its minute.
const RATE_LIMIT_PATIENCE: u32 = 5;

/// A server that asks for a longer wait is left for a later run.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A stream spends a few hundred bytes on each token.
const MAX_RESPONSE_BYTES: u64 = 128 << 20;

/// No prompt's tokens are this long on average, without the white space. OpenAI's tokenisers give
/// 2.2 to 3.5 bytes.
const MOST_BYTES_PER_TOKEN: f64 = 4.5;

/// No context is smaller, so a lower count is that of a server that does not count properly.
const SMALLEST_CONTEXT: u64 = 1024;

pub(crate) struct Client {
    agent: ureq::Agent,
    id: String,
    entry: ModelEntry,
    route: Route,
    headers: HeaderMap,
}

impl Client {
    pub(crate) fn new(
        id: &str,
        entry: &ModelEntry,
        route: Route,
        key: Option<&str>,
    ) -> Result<Self> {
        let seconds = |limit: Option<f64>, usual| Duration::from_secs_f64(limit.unwrap_or(usual));
        let config = net::client(&route.address)?
            .http_status_as_error(false)
            // A redirect would take the key to another host.
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read((entry.streams()).then(|| seconds(entry.idle_timeout, IDLE_SECONDS)))
            .timeout_global(Some(seconds(entry.timeout, TIMEOUT_SECONDS)));
        let headers = headers(entry, &route, key).with_context(|| {
            format!("the key or a header of the model `{id}` has a character that HTTP forbids")
        })?;
        for setting in settings::unsent(entry) {
            eprintln!("warning: `{id}` takes no `{setting}`, so it is neither sent nor recorded");
        }
        Ok(Self {
            agent: config.build().new_agent(),
            id: id.to_owned(),
            entry: entry.clone(),
            route,
            headers,
        })
    }

    /// No attempt starts once those before it have cost `budget_usd`.
    pub(crate) fn ask(
        &self,
        prompt: &str,
        budget_usd: Option<f64>,
        secrets: &Secrets,
    ) -> Result<Reply, Failure> {
        let request = (self.route.wire.request(&self.entry, &self.route, prompt)).to_string();
        let mut pauses = ExponentialBuilder::new()
            .with_max_times(self.entry.max_retries.unwrap_or(RETRIES) as usize)
            .with_jitter()
            .build();
        let (mut usage, mut gateway_timeouts) = (Usage::default(), 0);
        loop {
            let mut draft = PartialReply::default();
            let outcome = self.attempt(&request, &mut draft);
            let outcome =
                outcome.and_then(|reply| self.check_count(prompt, &draft).map(|()| reply));
            let trouble = outcome.as_ref().err().map(|problem| problem.kind);
            usage = usage + self.priced(prompt, &draft, trouble);
            let problem = match outcome {
                Ok(reply) => return Ok(Reply { usage, ..reply }),
                Err(problem) => problem,
            };
            gateway_timeouts += u32::from(problem.kind == Trouble::GatewayTimeout);
            let pause = pauses.next().and_then(|pause| match problem.kind {
                Trouble::Passing => Some(pause),
                Trouble::RateLimit => Some(pause * RATE_LIMIT_PATIENCE),
                Trouble::GatewayTimeout => (gateway_timeouts == 1).then_some(pause),
                Trouble::Timeout | Trouble::TooLong | Trouble::Lasting => None,
            });
            let wait = pause.map(|pause| problem.wait.unwrap_or(pause));
            let mut message = secrets.hide_in_message(&problem.message);
            let is_spent = budget_usd.is_some_and(|budget| usage.charged() >= budget);
            if is_spent {
                message += "; the cost limit is used up";
            }
            let Some(wait) = wait.filter(|wait| *wait <= LONGEST_WAIT && !is_spent) else {
                return Err(Failure {
                    is_too_long: problem.kind == Trouble::TooLong,
                    usage,
                    ..Failure::new(message)
                });
            };
            eprintln!("{}: {message}; trying again in {wait:.1?}", self.id);
            std::thread::sleep(wait);
        }
    }

    fn attempt(&self, request: &str, draft: &mut PartialReply) -> Result<Reply, RequestError> {
        let mut post = self.agent.post(&self.route.address);
        for (name, value) in &self.headers {
            post = post.header(name, value);
        }
        let response = post.send(request).map_err(|error| {
            let host = self.route.address.host().unwrap_or_default();
            RequestError::of_connection(&format!("no answer from {host}"), &error)
        })?;
        let wait = retry_after(response.headers());
        let read = if response.status().is_success() {
            let body = response.into_body().into_with_config();
            let body = BufReader::new(body.limit(MAX_RESPONSE_BYTES).reader());
            events::read(self.route.wire, body, draft)
        } else {
            Err(refusal(response))
        };
        let reply = read.and_then(|()| draft.reply());
        reply.map_err(|problem| RequestError {
            wait: wait.or(problem.wait),
            ..problem
        })
    }

    /// A server may cut a prompt down to its context and answer all the same. Only its count of the
    /// prompt's tokens shows that: it is too low, or with Ollama, just the size of a context.
    fn check_count(&self, prompt: &str, draft: &PartialReply) -> Result<(), RequestError> {
        let counted = draft.usage.tokens.map_or(0, |tokens| tokens.input);
        let bytes = prompt.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let is_low = (counted as f64) < bytes.count() as f64 / MOST_BYTES_PER_TOKEN;
        let is_cut = match self.route.server == "ollama" || draft.is_from_ollama {
            true => {
                counted > 0 && (is_low || (counted > SMALLEST_CONTEXT && counted.is_power_of_two()))
            }
            false => counted >= SMALLEST_CONTEXT && is_low,
        };
        if !is_cut {
            return Ok(());
        }
        let message = format!(
            "the server cut the prompt: it read {counted} tokens of about {}; give it a larger \
             context (OLLAMA_CONTEXT_LENGTH, for Ollama)",
            guess_tokens(prompt)
        );
        Err(RequestError::new(Trouble::TooLong, message))
    }

    /// What one attempt used. One that the model began on is paid for, whether or not it says so.
    fn priced(&self, prompt: &str, draft: &PartialReply, trouble: Option<Trouble>) -> Usage {
        let (tokens, cost_usd) = (draft.usage.tokens, draft.usage.cost_usd);
        let by_prices = tokens.and_then(|tokens| self.entry.cost(tokens));
        let is_reported = cost_usd.is_some() || (tokens.is_some() && draft.stop.is_some());
        let has_begun =
            draft.events > 0 || matches!(trouble, Some(Trouble::Timeout | Trouble::GatewayTimeout));
        let guess = self.entry.cost(Tokens {
            input: guess_tokens(prompt),
            output: guess_tokens(&draft.text).max(draft.events),
        });
        let guess = guess.filter(|_| has_begun && !is_reported).unwrap_or(0.0);
        Usage {
            cost_usd: cost_usd.or(by_prices),
            requests: 1,
            unreported_usd: (guess - by_prices.unwrap_or(0.0)).max(0.0),
            ..draft.usage
        }
    }
}

fn headers(entry: &ModelEntry, route: &Route, key: Option<&str>) -> Option<HeaderMap> {
    let mut pairs = vec![("content-type", "application/json".to_owned())];
    pairs.extend(key.map(|key| match route.key_header {
        name @ "authorization" => (name, format!("Bearer {key}")),
        name => (name, key.to_owned()),
    }));
    if route.wire == Wire::Anthropic {
        pairs.push(("anthropic-version", ANTHROPIC_VERSION.to_owned()));
    }
    let extra = &entry.litellm_params.extra_headers;
    pairs.extend(extra.iter().map(|(name, value)| (&**name, value.clone())));
    let mut headers = HeaderMap::new();
    for (name, value) in pairs {
        let name = HeaderName::try_from(name).ok()?;
        headers.insert(name, HeaderValue::try_from(value).ok()?);
    }
    Some(headers)
}

fn refusal(mut response: Response<ureq::Body>) -> RequestError {
    let text = response.body_mut().read_to_string().unwrap_or_default();
    let body = serde_json::from_str(&text).unwrap_or(Value::String(text));
    RequestError::reported(Some(response.status().as_u16()), &body)
}

/// `retry-after-ms`, or else `Retry-After`, which is a number of seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let number =
        |name, unit: f64| Duration::try_from_secs_f64(text(name)?.parse::<f64>().ok()? * unit).ok();
    let date = || {
        let date = httpdate::parse_http_date(text("retry-after")?).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    };
    (number("retry-after-ms", 1e-3).or(number("retry-after", 1.0))).or_else(date)
}
