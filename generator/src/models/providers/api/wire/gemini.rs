//! Google's Gemini API.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{Draft, count};
use crate::models::providers::entry::Entry;
use crate::models::providers::reply::Stop;

pub(super) fn request(entry: &Entry, prompt: &str) -> Value {
    let (budget, level) = (entry.thinking_budget, &entry.reasoning_effort);
    let thinking = (budget.is_some() || level.is_some())
        .then(|| json!({"thinkingBudget": budget, "thinkingLevel": level}));
    json!({
        "contents": [{"role": "user", "parts": [{"text": prompt}]}],
        "generationConfig": {
            "temperature": entry.temperature,
            "topP": entry.top_p,
            "maxOutputTokens": entry.max_tokens.or(entry.max_completion_tokens),
            "thinkingConfig": thinking,
        },
    })
}

pub(super) fn read(event: &Value, draft: &mut Draft) {
    let usage = &event["usageMetadata"];
    if usage["promptTokenCount"].is_u64() {
        draft.usage.tokens = Some(Tokens {
            input: count(&usage["promptTokenCount"]),
            output: count(&usage["candidatesTokenCount"]) + count(&usage["thoughtsTokenCount"]),
        });
    }
    let candidate = &event["candidates"][0];
    let parts = candidate["content"]["parts"].as_array();
    for part in parts.into_iter().flatten() {
        if part["thought"] != true {
            draft.push(&part["text"]);
        }
    }
    if event["promptFeedback"]["blockReason"].is_string() {
        draft.stop = Some(Stop::Refused);
    }
    match candidate["finishReason"].as_str() {
        Some("STOP") => draft.stop = Some(Stop::Complete),
        Some("MAX_TOKENS") => draft.stop = Some(Stop::Truncated),
        Some(
            "SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII",
        ) => {
            draft.stop = Some(Stop::Refused);
        }
        // Any other reason is a fault of the service, and leaves the reply unfinished.
        _ => {}
    }
}
