//! OpenAI's chat completions, which most other services and local servers also speak.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{Draft, count};
use crate::models::providers::api::problem::Problem;
use crate::models::providers::api::route::{Route, is_openai_reasoner};
use crate::models::providers::entry::Entry;
use crate::models::providers::reply::Stop;

pub(super) fn request(entry: &Entry, route: &Route, prompt: &str) -> Value {
    let (old_limit, new_limit) = if route.is_openai || is_openai_reasoner(&route.model) {
        (None, entry.max_completion_tokens.or(entry.max_tokens))
    } else {
        (entry.max_tokens, entry.max_completion_tokens)
    };
    let streams = entry.stream != Some(false);
    json!({
        "model": route.model,
        "messages": [{"role": "user", "content": prompt}],
        "temperature": entry.temperature,
        "top_p": entry.top_p,
        "max_tokens": old_limit,
        "max_completion_tokens": new_limit,
        "reasoning_effort": entry.reasoning_effort,
        "thinking_budget": entry.thinking_budget,
        "stream": streams,
        "stream_options": streams.then(|| json!({"include_usage": true})),
    })
}

pub(super) fn read(event: &Value, draft: &mut Draft) -> Result<(), Problem> {
    let usage = &event["usage"];
    if usage["prompt_tokens"].is_u64() {
        let input = count(&usage["prompt_tokens"]);
        // Some services count thinking in the total only.
        let rest = count(&usage["total_tokens"]).saturating_sub(input);
        let output = count(&usage["completion_tokens"]).max(rest);
        draft.usage.tokens = Some(Tokens { input, output });
        draft.usage.cost_usd = usage["cost"].as_f64();
    }
    let choice = &event["choices"][0];
    if !choice["error"].is_null() {
        return Err(Problem::reported(None, choice));
    }
    let message = choice.get("delta").unwrap_or(&choice["message"]);
    match &message["content"] {
        Value::Array(parts) => (parts.iter())
            .filter(|part| part["type"] == "text")
            .for_each(|part| draft.push(&part["text"])),
        text => draft.push(text),
    }
    if message["refusal"].as_str().is_some_and(|it| !it.is_empty()) {
        draft.stop = Some(Stop::Refused);
    }
    match choice["finish_reason"].as_str() {
        None | Some("") if choice["message"].is_null() => {}
        Some("length") => draft.stop = Some(Stop::Truncated),
        Some("content_filter") => draft.stop = Some(Stop::Refused),
        Some(reason @ ("error" | "insufficient_system_resource")) => {
            return Err(Problem::transient(format!("the reply ended: {reason}")));
        }
        _ => draft.stop = draft.stop.or(Some(Stop::Complete)),
    }
    Ok(())
}
