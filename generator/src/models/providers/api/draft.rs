//! A reply that is put together from the events of a stream. It is accepted only if its ending is
//! known: any other may have been cut off on the way.

use serde_json::Value;

use super::problem::{RequestError, Trouble};
use crate::models::providers::reply::{Reply, Stop, Usage};

/// A reply, as far as it has come.
#[derive(Default)]
pub(super) struct PartialReply {
    pub(super) text: String,
    pub(super) stop: Option<Stop>,
    unknown_ending: Option<String>,
    pub(super) usage: Usage,
    answered_by: Option<String>,
    /// How many events have come. Most stand for a token or more, of thinking too.
    pub(super) events: u64,
    /// Whether the server has said that nothing follows.
    pub(super) is_over: bool,
    /// Whether an event bore Ollama's mark.
    pub(super) is_from_ollama: bool,
}

/// What a finish reason means, in any service's words.
pub(crate) fn stop_of(reason: &str) -> Option<Stop> {
    Some(match &*reason.to_lowercase() {
        "stop" | "end_turn" | "stop_sequence" | "eos" | "eos_token" | "completed" => Stop::Complete,
        "length"
        | "max_tokens"
        | "max_output_tokens"
        | "model_length"
        | "model_context_window_exceeded" => Stop::Truncated,
        "refusal" | "content_filter" | "sensitive" | "safety" | "recitation" | "language"
        | "blocklist" | "prohibited_content" | "spii" => Stop::Refused,
        _ => return None,
    })
}

impl PartialReply {
    pub(super) fn push(&mut self, text: &Value) {
        self.text += text.as_str().unwrap_or_default();
    }

    pub(super) fn name_model(&mut self, name: &Value) {
        if let Some(name) = name.as_str().filter(|name| !name.is_empty()) {
            self.answered_by = Some(name.to_owned());
        }
    }

    /// Takes a finish reason, if this is one. A bad ending is not undone by a later `stop`.
    pub(super) fn end(&mut self, reason: &Value) {
        let Some(reason) = reason.as_str().filter(|reason| !reason.is_empty()) else {
            return;
        };
        match stop_of(reason) {
            None => self.unknown_ending = Some(reason.to_owned()),
            Some(Stop::Refused) => self.stop = Some(Stop::Refused),
            stop if matches!(self.stop, None | Some(Stop::Complete)) => self.stop = stop,
            _ => {}
        }
    }

    pub(super) fn reply(&self) -> Result<Reply, RequestError> {
        let passing = |message: &str| RequestError::new(Trouble::Passing, message);
        if let Some(reason) = &self.unknown_ending {
            return Err(passing(&format!(
                "the reply was cut off: it ended with `{reason}`"
            )));
        }
        let stop = self
            .stop
            .ok_or_else(|| passing("the response ended without a finish reason"))?;
        let mut text = self.text.replace('\0', "");
        if stop != Stop::Complete && is_all_thought(&text) {
            text.clear();
        } else if text.trim().is_empty() {
            return Err(passing("the reply has no text"));
        }
        Ok(Reply {
            text,
            stop,
            usage: self.usage,
            answered_by: self.answered_by.clone(),
            transcript: None,
        })
    }
}

/// Whether a text holds nothing but thinking, which some servers do not set apart.
fn is_all_thought(text: &str) -> bool {
    match text.rsplit_once("</think>") {
        Some((_, answer)) => answer.trim().is_empty(),
        None => text.trim().is_empty() || text.trim_start().starts_with("<think>"),
    }
}

pub(super) fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u64::from(u32::MAX))
}

/// The cost in a `usage` object, as OpenRouter gives it. With one's own key at the provider behind
/// it, `cost` is only OpenRouter's fee. A cost of 0 says nothing, and leaves it to the entry's prices.
pub(super) fn reported_cost(usage: &Value) -> Option<f64> {
    let fee = usage["cost"].as_f64()?;
    let cost = match usage["is_byok"] == true || fee == 0.0 {
        true => {
            fee + usage["cost_details"]["upstream_inference_cost"]
                .as_f64()
                .filter(|it| *it > 0.0)?
        }
        false => fee,
    };
    (cost > 0.0).then_some(cost)
}
