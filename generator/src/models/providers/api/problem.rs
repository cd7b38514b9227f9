//! Why one request gave no reply, and whether to send it again.

use std::time::Duration;

use serde_json::Value;

/// Services have no common code for a prompt that does not fit, only common words.
const TOO_LONG: [&str; 7] = [
    "context",
    "too long",
    "token count",
    "prompt length",
    "input length",
    "too many tokens",
    "reduce the length",
];

/// Words in the code of an error without a status, which say that the request itself is at fault.
const LASTING: [&str; 9] = [
    "invalid",
    "authentication",
    "permission",
    "not_found",
    "too_large",
    "context",
    "content_filter",
    "inspection",
    "policy",
];

pub(super) struct RequestError {
    pub(super) message: String,
    pub(super) kind: Trouble,
    /// How long the server asks to be left alone.
    pub(super) wait: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trouble {
    /// The same request may succeed in a moment.
    Passing,
    /// It may succeed once the minute of a rate limit is over.
    RateLimit,
    /// A gateway gave up waiting. The model behind it may have gone on, and been paid.
    GatewayTimeout,
    /// Our own limit was met. The request is paid for, and would take as long again.
    Timeout,
    /// The prompt does not fit the model's context.
    TooLong,
    /// The same request would fail again.
    Lasting,
}

impl RequestError {
    pub(super) fn new(kind: Trouble, message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            kind,
            wait: None,
        }
    }

    /// A failure of the connection, after these words.
    pub(super) fn of_connection(what: &str, error: &ureq::Error) -> Self {
        use ureq::Timeout::{Connect, PerRead, Resolve};
        let (kind, advice) = match error {
            ureq::Error::Timeout(Connect | Resolve) => (Trouble::Passing, ""),
            ureq::Error::Timeout(PerRead) => (
                Trouble::Timeout,
                "; nothing came for `idle_timeout` seconds",
            ),
            ureq::Error::Timeout(_) => (Trouble::Timeout, "; the call met its `timeout`"),
            _ if error.to_string().contains("certificate") => (
                Trouble::Lasting,
                match cfg!(any(windows, target_os = "macos")) {
                    true => "; only the certificates in the system's store are trusted",
                    false => "; SSL_CERT_FILE names the certificates to trust",
                },
            ),
            _ => (Trouble::Passing, ""),
        };
        Self::new(kind, format!("{what}: {error}{advice}"))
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
        let has = |words: &[&str]| {
            labels
                .iter()
                .any(|label| words.iter().any(|word| label.contains(word)))
        };
        let text = plain(error.get("message").unwrap_or(error));
        let says = |sign: &&str| text.to_lowercase().contains(sign);
        let kind = match code {
            _ if has(&["insufficient_quota", "billing"]) => Trouble::Lasting,
            Some(429) => Trouble::RateLimit,
            Some(504 | 524) => Trouble::GatewayTimeout,
            Some(408 | 409 | 425 | 500 | 502..) => Trouble::Passing,
            None if has(&["rate_limit", "throttling"]) => Trouble::RateLimit,
            // The first two signs also stand in messages about time.
            None if !has(&LASTING) && !TOO_LONG[2..].iter().any(says) => Trouble::Passing,
            _ if code == Some(413) || has(&["context"]) || TOO_LONG.iter().any(says) => {
                Trouble::TooLong
            }
            _ => Trouble::Lasting,
        };
        let details = error["details"].as_array().into_iter().flatten();
        let mut delays = details.filter_map(|detail| detail["retryDelay"].as_str());
        Self {
            message: code.map_or(text.clone(), |code| format!("status {code}: {text}")),
            kind,
            wait: delays.find_map(|delay| humantime::parse_duration(delay).ok()),
        }
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
