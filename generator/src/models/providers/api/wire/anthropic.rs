//! Anthropic's Messages API.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{PartialReply, count};
use crate::models::providers::api::models::claude_version;
use crate::models::providers::api::route::Route;
use crate::models::providers::entry::ModelEntry;

/// The value of the `anthropic-version` header.
pub(crate) const VERSION: &str = "2023-06-01";

/// This API takes no request without a limit.
const MAX_TOKENS: u64 = 16_384;

pub(super) fn request(entry: &ModelEntry, route: &Route, prompt: &str) -> Value {
    let effort = entry.reasoning_effort.as_deref();
    let is_adaptive = claude_version(&route.model).is_none_or(|version| version >= (4, 6));
    let thinking = match (entry.thinking_budget, effort) {
        (Some(0), _) | (None, Some("none")) => Some(json!({"type": "disabled"})),
        (Some(budget), _) => Some(json!({"type": "enabled", "budget_tokens": budget})),
        (None, Some(_)) if is_adaptive => Some(json!({"type": "adaptive"})),
        _ => None,
    };
    json!({
        "model": route.model,
        "messages": [{"role": "user", "content": prompt}],
        "max_tokens": entry.reply_limit().unwrap_or(MAX_TOKENS),
        "temperature": entry.temperature,
        "top_p": entry.top_p,
        "thinking": thinking,
        "output_config": effort.filter(|it| *it != "none").map(|it| json!({"effort": it})),
        "stream": entry.streams(),
    })
}

pub(super) fn read(event: &Value, draft: &mut PartialReply) {
    match event["type"].as_str() {
        Some("message_start") => read_message(&event["message"], draft),
        Some("content_block_start") => read_block(&event["content_block"], draft),
        Some("content_block_delta") => read_block(&event["delta"], draft),
        Some("message_delta") => read_end(&event["delta"], &event["usage"], draft),
        Some("message_stop") => draft.is_over = true,
        Some("message") | None => read_message(event, draft),
        Some(_) => {}
    }
}

/// The counts of a `usage` object, in which cached input stands apart from the rest.
pub(crate) fn tokens(usage: &Value) -> Option<Tokens> {
    let inputs = [
        "input_tokens",
        "cache_creation_input_tokens",
        "cache_read_input_tokens",
    ];
    usage.is_object().then(|| Tokens {
        input: inputs.iter().map(|key| count(&usage[key])).sum(),
        output: count(&usage["output_tokens"]),
    })
}

fn read_message(message: &Value, draft: &mut PartialReply) {
    draft.name_model(&message["model"]);
    for block in message["content"].as_array().into_iter().flatten() {
        read_block(block, draft);
    }
    read_end(message, &message["usage"], draft);
}

fn read_block(block: &Value, draft: &mut PartialReply) {
    if block["type"] == "text" || block["type"] == "text_delta" {
        draft.push(&block["text"]);
    }
}

fn read_end(message: &Value, usage: &Value, draft: &mut PartialReply) {
    // Counts are cumulative, and a later event may leave out the input.
    if let Some(now) = tokens(usage) {
        let known = draft.usage.tokens.get_or_insert_default();
        known.input = known.input.max(now.input);
        known.output = known.output.max(now.output);
    }
    draft.end(&message["stop_reason"]);
}
