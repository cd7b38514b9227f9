//! OpenAI's Responses API, which alone serves some of its models.

use board::Tokens;
use serde_json::{Value, json};

use crate::models::providers::api::draft::{PartialReply, count, reported_cost};
use crate::models::providers::api::route::Route;
use crate::models::providers::entry::ModelEntry;
use crate::models::providers::reply::Stop;

pub(super) fn request(entry: &ModelEntry, route: &Route, prompt: &str) -> Value {
    json!({
        "model": route.model,
        "input": [{"role": "user", "content": prompt}],
        "temperature": entry.temperature,
        "top_p": entry.top_p,
        "max_output_tokens": entry.reply_limit(),
        "reasoning": entry.reasoning_effort.as_ref().map(|it| json!({"effort": it})),
        "store": false,
        "stream": entry.streams(),
    })
}

pub(super) fn read(event: &Value, draft: &mut PartialReply) {
    match event["type"].as_str() {
        Some("response.output_text.delta") => draft.push(&event["delta"]),
        Some("response.refusal.delta") => draft.stop = Some(Stop::Refused),
        Some("response.completed" | "response.incomplete" | "response.failed") => {
            read_whole(&event["response"], draft);
            draft.is_over = true;
        }
        None => read_whole(event, draft),
        Some(_) => {}
    }
}

fn read_whole(response: &Value, draft: &mut PartialReply) {
    draft.name_model(&response["model"]);
    let usage = &response["usage"];
    if usage["input_tokens"].is_u64() {
        draft.usage.tokens = Some(Tokens {
            input: count(&usage["input_tokens"]),
            output: count(&usage["output_tokens"]),
        });
        draft.usage.cost_usd = reported_cost(usage);
    }
    // The last event repeats the text of the stream.
    let was_streamed = !draft.text.is_empty();
    let items = response["output"].as_array().into_iter().flatten();
    for part in items
        .filter_map(|item| item["content"].as_array())
        .flatten()
    {
        if part["type"] == "refusal" {
            draft.stop = Some(Stop::Refused);
        } else if part["type"] == "output_text" && !was_streamed {
            draft.push(&part["text"]);
        }
    }
    let reason = &response["incomplete_details"]["reason"];
    let has_reason = reason.as_str().is_some_and(|it| !it.is_empty());
    draft.end(if has_reason {
        reason
    } else {
        &response["status"]
    });
}
