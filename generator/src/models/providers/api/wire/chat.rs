//! OpenAI's chat completions, which most other services and local servers also speak.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{PartialReply, count, reported_cost, stop_of};
use crate::models::providers::api::models::is_openai_reasoner;
use crate::models::providers::api::route::Route;
use crate::models::providers::entry::ModelEntry;
use crate::models::providers::reply::Stop;

pub(super) fn request(entry: &ModelEntry, route: &Route, prompt: &str) -> Value {
    let (old_limit, new_limit) = if route.is_openai() || is_openai_reasoner(&route.model) {
        (None, entry.reply_limit())
    } else {
        (entry.max_tokens, entry.max_completion_tokens)
    };
    let (budget, reasoning) = match entry.thinking_budget {
        Some(budget) if route.server == "openrouter" => (None, Some(json!({"max_tokens": budget}))),
        budget => (budget, None),
    };
    json!({
        "model": route.model,
        "messages": [{"role": "user", "content": prompt}],
        "temperature": entry.temperature,
        "top_p": entry.top_p,
        "max_tokens": old_limit,
        "max_completion_tokens": new_limit,
        "reasoning_effort": entry.reasoning_effort,
        "thinking_budget": budget,
        "reasoning": reasoning,
        "stream": entry.streams(),
        "stream_options": entry.streams().then(|| json!({"include_usage": true})),
    })
}

pub(super) fn read(event: &Value, draft: &mut PartialReply) {
    draft.name_model(&event["model"]);
    draft.is_from_ollama |= event["system_fingerprint"] == "fp_ollama";
    let usage = &event["usage"];
    if usage["prompt_tokens"].is_u64() {
        let input = count(&usage["prompt_tokens"]);
        // Some services count thinking in the total only.
        let rest = count(&usage["total_tokens"]).saturating_sub(input);
        let output = count(&usage["completion_tokens"]).max(rest);
        draft.usage.tokens = Some(Tokens { input, output });
        draft.usage.cost_usd = reported_cost(usage);
    }
    let choice = &event["choices"][0];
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
    draft.end(&choice["finish_reason"]);
    // OpenRouter says `stop` for a reason that it does not know, and passes that one on.
    let native = &choice["native_finish_reason"];
    let is_telling = |it: &str| stop_of(it).is_some() || it.contains("error") || it == "abort";
    if native.as_str().is_some_and(is_telling) {
        draft.end(native);
    }
}
