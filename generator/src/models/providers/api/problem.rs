//! Why one request gave no reply, and whether to send it again.

use std::time::Duration;

use serde_json::Value;

/// Why one attempt gave no reply.
pub(super) struct Problem {
    pub(super) message: String,
    /// Whether the same request may succeed later.
    pub(super) is_transient: bool,
    /// How long the server asks to be left alone.
    pub(super) wait: Option<Duration>,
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
