//! What an agent's output says: its answer, how it ended and what it used.

use board::Tokens;
use serde_json::Value;

use crate::models::providers::api::{anthropic_tokens, stop_of};
use crate::models::providers::reply::{Stop, Usage};

#[derive(Default)]
pub(super) struct AgentOutput {
    pub(super) text: String,
    pub(super) usage: Usage,
    /// Set if the model met a limit or declined.
    pub(super) stop: Option<Stop>,
    pub(super) error: Option<String>,
    pub(super) answered_by: Option<String>,
    /// Whether its model was seen to answer at all.
    pub(super) has_worked: bool,
}

impl AgentOutput {
    /// The events of Claude Code, one a line. Any other command may print the last of them, the
    /// result. Other output is the answer.
    pub(super) fn of_claude_code(stdout: &str) -> Self {
        let events = match serde_json::from_str(stdout) {
            Ok(Value::Array(events)) => events,
            Ok(event) => vec![event],
            Err(_) => stdout.lines().map_while(|it| it.parse().ok()).collect(),
        };
        let is_result = |event: &&Value| event["type"] == "result" || event["result"].is_string();
        let result = events.iter().rfind(is_result).unwrap_or(&Value::Null);
        if result.is_null() && events.iter().all(|event| event["type"].is_null()) {
            let text = stdout.to_owned();
            return Self {
                text,
                ..Self::default()
            };
        }
        // The program signs its own notices `<synthetic>`.
        let mut models = events
            .iter()
            .filter_map(|event| event["message"]["model"].as_str());
        let answered_by = models
            .rfind(|name| !name.starts_with('<'))
            .map(str::to_owned);
        let text = result["result"].as_str().unwrap_or_default();
        let subtype = result["subtype"].as_str().unwrap_or_default();
        let is_error = result["is_error"] == true;
        Self {
            text: if is_error { "" } else { text }.to_owned(),
            usage: Usage {
                tokens: anthropic_tokens(&result["usage"]),
                cost_usd: result["total_cost_usd"].as_f64(),
                ..Usage::default()
            },
            stop: match result["stop_reason"].as_str() {
                Some("refusal") => Some(Stop::Refused),
                Some("max_tokens") => Some(Stop::Truncated),
                _ if result["api_error"] == "max_output_tokens" => Some(Stop::Truncated),
                _ => subtype.starts_with("error_max_").then_some(Stop::Truncated),
            },
            error: is_error.then(|| if text.is_empty() { subtype } else { text }.to_owned()),
            has_worked: answered_by.is_some(),
            answered_by,
        }
    }

    /// The events of `codex exec --json`, one a line.
    pub(super) fn of_codex(stdout: &str) -> Self {
        let mut account = Self::default();
        for event in stdout.lines().flat_map(serde_json::from_str::<Value>) {
            let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
            let item = event["item"]["type"].as_str();
            account.has_worked |= item.is_some_and(|kind| kind != "error");
            match event["type"].as_str() {
                Some("item.completed") if item == Some("agent_message") => {
                    account.text = text(&event["item"]["text"]);
                }
                Some("turn.completed") => {
                    let count = |key: &str| event["usage"][key].as_u64();
                    let counts = count("input_tokens").zip(count("output_tokens"));
                    account.usage.tokens = counts.map(|(input, output)| Tokens { input, output });
                }
                Some("turn.failed") => {
                    let message = text(&event["error"]["message"]);
                    // Codex passes the model's finish reason on in words only.
                    let reason = message.rsplit_once("Incomplete response returned, reason: ");
                    account.stop = reason.and_then(|(_, reason)| stop_of(reason));
                    account.has_worked |= reason.is_some();
                    account.error = Some(message);
                }
                _ => {}
            }
        }
        account
    }
}
