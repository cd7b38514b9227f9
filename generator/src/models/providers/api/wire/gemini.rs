//! Google's Gemini API.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{PartialReply, count};
use crate::models::providers::entry::ModelEntry;
use crate::models::providers::reply::Stop;

pub(super) fn request(entry: &ModelEntry, prompt: &str) -> Value {
    let (budget, level) = (entry.thinking_budget, &entry.reasoning_effort);
    let thinking = (budget.is_some() || level.is_some())
        .then(|| json!({"thinkingBudget": budget, "thinkingLevel": level}));
    json!({
        "contents": [{"role": "user", "parts": [{"text": prompt}]}],
        "generationConfig": {
            "temperature": entry.temperature,
            "topP": entry.top_p,
            "maxOutputTokens": entry.reply_limit(),
            "thinkingConfig": thinking,
        },
    })
}

pub(super) fn read(event: &Value, draft: &mut PartialReply) {
    draft.name_model(&event["modelVersion"]);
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
    draft.end(&candidate["finishReason"]);
}
