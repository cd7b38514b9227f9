//! Sends a request, reads its stream of events, and tries again while the trouble may pass.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader};
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Response};

use super::draft::Draft;
use super::problem::Problem;
use super::route::{Route, Wire};
use super::wire::ANTHROPIC_VERSION;
use crate::models::providers::entry::Entry;
use crate::models::providers::reply::{Failure, Reply, Stop, Usage};
use crate::models::providers::secrets::Secrets;
use crate::store::net;
use crate::terminal::progress;

const TIMEOUT_SECONDS: f64 = 3600.0;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
const RETRIES: u32 = 4;

/// A server that asks for a longer wait is left for a later run.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A stream spends a few hundred bytes on each token.
const MAX_RESPONSE_BYTES: u64 = 128 << 20;

pub(crate) struct Client {
    agent: ureq::Agent,
    id: String,
    entry: Entry,
    route: Route,
    headers: HeaderMap,
}

impl Client {
    pub(in crate::models::providers) fn new(
        id: &str,
        entry: &Entry,
        route: Route,
        key: Option<&str>,
    ) -> Result<Self> {
        let timeout = entry.timeout.unwrap_or(TIMEOUT_SECONDS);
        let mut config = net::client()
            .http_status_as_error(false)
            // A redirect would take the key to another host.
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(Duration::from_secs_f64(timeout)));
        if is_loopback(route.address.host().unwrap_or_default()) {
            config = config.proxy(None);
        }
        let headers = headers(entry, &route, key).with_context(|| {
            format!("the key or a header of the model `{id}` has a character that HTTP forbids")
        })?;
        Ok(Self {
            agent: config.build().new_agent(),
            id: id.to_owned(),
            entry: entry.clone(),
            route,
            headers,
        })
    }

    pub(in crate::models::providers) fn ask(
        &self,
        prompt: &str,
        secrets: &Secrets,
    ) -> Result<Reply, Failure> {
        let (id, entry) = (&self.id, &self.entry);
        let request = self.route.wire.request(entry, &self.route, prompt);
        let request = request.to_string();
        let (mut usage, mut retried) = (Usage::default(), 0);
        loop {
            let mut draft = Draft::default();
            let outcome = self.attempt(&request, &mut draft);
            usage = usage + draft.usage;
            let problem = match outcome {
                Ok(reply) => return Ok(Reply { usage, ..reply }),
                Err(problem) => problem,
            };
            let wait = problem.wait.unwrap_or_else(|| back_off(retried));
            let is_last = retried >= entry.max_retries.unwrap_or(RETRIES);
            let message = secrets.hide_in_message(&problem.message);
            if !problem.is_transient || is_last || wait > LONGEST_WAIT {
                let is_too_long = problem.is_too_long();
                return Err(Failure {
                    message,
                    is_too_long,
                    usage,
                });
            }
            progress::note(&format!("{id}: {message}; trying again in {wait:.1?}"));
            std::thread::sleep(wait);
            retried += 1;
        }
    }

    fn attempt(&self, request: &str, draft: &mut Draft) -> Result<Reply, Problem> {
        let mut post = self.agent.post(&self.route.address);
        for (name, value) in &self.headers {
            post = post.header(name, value);
        }
        let response = post.send(request).map_err(|error| {
            let host = self.route.address.host().unwrap_or_default();
            Problem::transient(format!("no answer from {host}: {error}"))
        })?;
        let wait = retry_after(response.headers());
        let read = if response.status().is_success() {
            let body = response.into_body().into_with_config();
            let lines = BufReader::new(body.limit(MAX_RESPONSE_BYTES).reader());
            read_events(self.route.wire, lines, draft)
        } else {
            Err(refusal(response))
        };
        let reply = read.and_then(|()| draft.finish());
        reply.map_err(|problem| Problem {
            wait: wait.or(problem.wait),
            ..problem
        })
    }
}

fn headers(entry: &Entry, route: &Route, key: Option<&str>) -> Option<HeaderMap> {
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

/// Reads server-sent events, or the one JSON document of a server that does not stream.
fn read_events(wire: Wire, body: impl BufRead, draft: &mut Draft) -> Result<(), Problem> {
    let (mut pending, mut is_stream) = (String::new(), false);
    for line in body.lines() {
        let line = match line {
            Ok(line) => line,
            // The reply is whole and paid for, even if the connection breaks after it.
            Err(_) if draft.stop.is_some() => return Ok(()),
            Err(error) => return Err(Problem::transient(format!("the reply broke off: {error}"))),
        };
        let line = line.trim_start_matches('\u{feff}');
        match line.split_once(':') {
            Some(("data", data)) if data.trim() == "[DONE]" => {
                read_pending(wire, &mut pending, draft)?;
                draft.stop = draft.stop.or(Some(Stop::Complete));
                return Ok(());
            }
            Some(("data", data)) => {
                is_stream = true;
                pending += data;
            }
            Some(("" | "event" | "id" | "retry", _)) => {}
            None if is_stream && line.is_empty() => read_pending(wire, &mut pending, draft)?,
            _ => pending += line,
        }
    }
    read_pending(wire, &mut pending, draft)
}

fn read_pending(wire: Wire, pending: &mut String, draft: &mut Draft) -> Result<(), Problem> {
    let text = std::mem::take(pending);
    for event in serde_json::Deserializer::from_str(&text).into_iter() {
        let event = event.map_err(|_| Problem::transient(format!("this is not JSON: {text}")))?;
        wire.read(&event, draft)?;
    }
    Ok(())
}

fn refusal(mut response: Response<ureq::Body>) -> Problem {
    let text = response.body_mut().read_to_string().unwrap_or_default();
    let body = serde_json::from_str(&text).unwrap_or(Value::String(text));
    Problem::reported(Some(response.status().as_u16()), &body)
}

/// `Retry-After` is a number of seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("retry-after")?.to_str().ok()?.trim();
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            let date = httpdate::parse_http_date(text).ok()?;
            Some(date.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}

/// One second, doubled each time up to about a minute, and spread so that threads do not return together.
fn back_off(retried: u32) -> Duration {
    let spread = RandomState::new().hash_one(retried) % 250;
    Duration::from_millis((1000 + spread) << retried.min(6))
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}
