//! The three wire formats. Each writes a request, and folds the events of a stream, or one whole
//! response, into a [`Draft`].
//!
//! The crate `genai` (0.7) is not used because it reads only `data:` lines from a stream. An error
//! that comes as plain JSON inside a 200 is lost there, with whether it may pass.

mod anthropic;
mod gemini;
mod openai;

use std::time::Duration;

use serde_json::{Map, Value};

use super::route::Route;
use super::{Entry, Reply, Stop, Usage};
pub(super) use anthropic::{VERSION as ANTHROPIC_VERSION, tokens as anthropic_tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wire {
    OpenAi,
    Anthropic,
    Gemini,
}

/// A reply, as far as it has come.
#[derive(Default)]
pub(super) struct Draft {
    text: String,
    pub(super) stop: Option<Stop>,
    pub(super) usage: Usage,
}

/// Why one attempt gave no reply.
pub(super) struct Problem {
    pub(super) message: String,
    /// Whether the same request may succeed later.
    pub(super) is_transient: bool,
    /// How long the server asks to be left alone.
    pub(super) wait: Option<Duration>,
}

impl Wire {
    /// The request, which has no setting that the entry does not have.
    pub(super) fn request(self, entry: &Entry, route: &Route, prompt: &str) -> Value {
        let mut request = match self {
            Self::OpenAi => openai::request(entry, route, prompt),
            Self::Anthropic => anthropic::request(entry, route, prompt),
            Self::Gemini => gemini::request(entry, prompt),
        };
        if let Value::Object(fields) = &mut request {
            merge(fields, &entry.extra_body);
        }
        drop_nulls(&mut request);
        request
    }

    pub(super) fn read(self, event: &Value, draft: &mut Draft) -> Result<(), Problem> {
        if let Value::Array(events) = event {
            return events.iter().try_for_each(|event| self.read(event, draft));
        }
        if !event["error"].is_null() {
            return Err(Problem::reported(None, event));
        }
        match self {
            Self::OpenAi => return openai::read(event, draft),
            Self::Anthropic => anthropic::read(event, draft),
            Self::Gemini => gemini::read(event, draft),
        }
        Ok(())
    }
}

impl Draft {
    pub(super) fn finish(&mut self) -> Result<Reply, Problem> {
        let ended = || Problem::transient("the response ended before the reply was complete");
        let stop = self.stop.ok_or_else(ended)?;
        let mut text = std::mem::take(&mut self.text).replace('\0', "");
        if stop != Stop::Complete && is_all_thought(&text) {
            text.clear();
        } else if text.trim().is_empty() {
            return Err(Problem::transient("the reply has no text"));
        }
        let usage = self.usage;
        Ok(Reply { text, stop, usage })
    }

    fn push(&mut self, text: &Value) {
        self.text += text.as_str().unwrap_or_default();
    }
}

/// Whether a text holds nothing but thinking, which some servers do not set apart.
fn is_all_thought(text: &str) -> bool {
    match text.rsplit_once("</think>") {
        Some((_, answer)) => answer.trim().is_empty(),
        None => text.trim().is_empty() || text.trim_start().starts_with("<think>"),
    }
}

impl Problem {
    pub(super) fn transient(message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            is_transient: true,
            wait: None,
        }
    }

    /// Whether the prompt does not fit. Services have no common code for that, only common words.
    pub(super) fn is_too_long(&self) -> bool {
        let message = self.message.to_lowercase();
        let signs = ["status 413", "context", "too long", "token count"];
        !self.is_transient && signs.iter().any(|sign| message.contains(sign))
    }

    /// An error that the server describes, under a failing status or inside a 200.
    pub(super) fn reported(status: Option<u16>, body: &Value) -> Self {
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").unwrap_or(body);
        let labels = ["code", "type", "status"].map(|key| plain(&error[key]).to_lowercase());
        let code = status.or_else(|| {
            let numbers = labels.iter().filter_map(|label| label.parse().ok());
            numbers.into_iter().find(|code| (400..600).contains(code))
        });
        let has = |words: &str| {
            let mut words = words.split(' ');
            words.any(|word| labels.iter().any(|label| label.contains(word)))
        };
        let is_transient = !has("insufficient_quota billing")
            && match code {
                Some(code) => matches!(code, 408 | 409 | 425 | 429 | 500 | 502..),
                None => !has("invalid authentication permission not_found too_large context"),
            };
        let details = error["details"].as_array().into_iter().flatten();
        let mut delays = details.filter_map(|detail| detail["retryDelay"].as_str());
        let text = plain(error.get("message").unwrap_or(error));
        Self {
            message: code.map_or(text.clone(), |code| format!("status {code}: {text}")),
            is_transient,
            wait: delays.find_map(|delay| humantime::parse_duration(delay).ok()),
        }
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u64::from(u32::MAX))
}

fn merge(fields: &mut Map<String, Value>, extra: &Map<String, Value>) {
    for (key, value) in extra {
        match (fields.entry(key).or_insert(Value::Null), value) {
            (Value::Object(inner), Value::Object(extra)) => merge(inner, extra),
            (field, _) => *field = value.clone(),
        }
    }
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(drop_nulls);
    }
}
