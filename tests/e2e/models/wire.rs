//! What each provider is sent, and how its answer is read. The events have the shapes that the
//! references of the OpenAI, Anthropic and Gemini APIs give.

use e2e::Request;

use super::*;

const SETTINGS: &str = "temperature: 0.1, top_p: 0.9, max_tokens: 64000";

/// Has the model answer with [`unparsable`] thoughts and a [`perfect`] spec. Returns the request,
/// with `PROMPT` in place of the prompt.
#[track_caller]
fn exchange(fields: &str, answer: Answer, tokens: [u64; 2]) -> (Request, Sandbox) {
    let (mock, sandbox) = scripted(fields, [answer]);
    let output = batch(&sandbox).exits(0);
    assert_no_key(&sandbox, &output);
    assert_eq!(stored(&sandbox, "reply.md"), reply(&perfect()));
    let expected = json!({"input": tokens[0], "output": tokens[1]});
    assert_eq!(record(&sandbox)["tokens"], expected);

    let [mut request] = mock.requests().try_into().unwrap();
    let prompt = json!(stored(&sandbox, "prompt.md")).to_string();
    let body = request.body.to_string().replace(&prompt, "\"PROMPT\"");
    request.body = body.parse().unwrap();
    assert_eq!(request.headers["content-type"], "application/json");
    (request, sandbox)
}

fn halves() -> [String; 2] {
    let text = reply(&perfect());
    let (first, second) = text.split_at(text.find("Init").unwrap());
    [first.to_owned(), second.to_owned()]
}

fn messages() -> Value {
    json!([{"role": "user", "content": "PROMPT"}])
}

#[test]
fn an_openai_compatible_server_gets_only_what_is_configured() {
    let (request, _) = exchange(PLAIN, answer(&perfect()), [100, 20]);
    assert_eq!(request.path, "/chat/completions");
    assert_eq!(request.headers["authorization"], format!("Bearer {KEY}"));
    let expected = json!({
        "model": "small", "messages": messages(),
        "stream": true, "stream_options": {"include_usage": true},
    });
    assert_eq!(request.body, expected);
}

#[test]
fn deepseeks_reasoning_is_left_out_and_its_tokens_are_priced() {
    let delta = |delta| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}]});
    let [first, second] = halves();
    let stream = Answer::events([
        delta(json!({"role": "assistant", "content": null, "reasoning_content": unparsable()})),
        delta(json!({"content": first, "reasoning_content": null})),
        delta(json!({"content": second})),
        json!({
            "choices": [{"index": 0, "delta": {"content": ""}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 2000, "completion_tokens": 500, "total_tokens": 2500},
        }),
    ]);
    let fields = format!(
        "provider: deepseek, model_name: deepseek-reasoner, {SETTINGS}, \
         input_price: 0.5, output_price: 2"
    );
    let (request, sandbox) = exchange(&fields, stream, [2000, 500]);
    for (key, value) in [("temperature", 0.1), ("top_p", 0.9), ("max_tokens", 64e3)] {
        assert_eq!(request.body[key].as_f64(), Some(value));
    }
    assert_eq!(record(&sandbox)["cost_usd"], 0.002);
    assert!(record(&sandbox)["seconds"].is_f64());
}

#[test]
fn a_reasoning_model_of_openai_gets_its_limit_under_the_new_name() {
    let whole = json!({
        "object": "chat.completion",
        "choices": [{
            "message": {"role": "assistant", "content": reply(&perfect()), "refusal": null},
            "finish_reason": "stop",
        }],
        "usage": {"prompt_tokens": 7, "completion_tokens": 9, "total_tokens": 16},
    });
    let fields = "provider: yunwu, model_name: gpt-5, max_tokens: 900, reasoning_effort: low, \
        stream: false, extra_body: {seed: 3}";
    let (request, _) = exchange(fields, Answer::new(200, format!("{whole:#}")), [7, 9]);
    let expected = json!({
        "model": "gpt-5", "messages": messages(), "max_completion_tokens": 900,
        "reasoning_effort": "low", "stream": false, "seed": 3,
    });
    assert_eq!(request.body, expected);
}

#[test]
fn anthropics_text_blocks_are_joined_and_its_thinking_is_left_out() {
    let start = |block| json!({"type": "content_block_start", "index": 0, "content_block": block});
    let delta = |delta| json!({"type": "content_block_delta", "index": 0, "delta": delta});
    let usage = json!({"input_tokens": 25, "cache_read_input_tokens": 5, "output_tokens": 1});
    let mut events = vec![
        json!({"type": "message_start", "message": {"content": [], "stop_reason": null, "usage": usage}}),
        start(json!({"type": "thinking", "thinking": ""})),
        delta(json!({"type": "thinking_delta", "thinking": unparsable()})),
        delta(json!({"type": "signature_delta", "signature": "EqQB"})),
        start(json!({"type": "redacted_thinking", "data": "EmwK"})),
        json!({"type": "ping"}),
    ];
    for text in halves() {
        events.push(start(json!({"type": "text", "text": ""})));
        events.push(delta(json!({"type": "text_delta", "text": text})));
        events.push(json!({"type": "content_block_stop", "index": 0}));
    }
    events.extend([
        json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 15}}),
        json!({"type": "message_stop"}),
    ]);
    let fields = "provider: anthropic, model_name: c, max_tokens: 9000, thinking_budget: 2048";
    let (request, _) = exchange(fields, Answer::events(events), [30, 15]);
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["x-api-key"], KEY);
    assert_eq!(request.headers["anthropic-version"], "2023-06-01");
    let expected = json!({
        "model": "c", "messages": messages(), "max_tokens": 9000, "stream": true,
        "thinking": {"type": "enabled", "budget_tokens": 2048},
    });
    assert_eq!(request.body, expected);
}

#[test]
fn litellm_takes_the_format_from_the_prefix() {
    let [first, second] = halves();
    let whole = json!({
        "type": "message",
        "content": [
            {"type": "thinking", "thinking": unparsable(), "signature": "EqQB"},
            {"type": "text", "text": first},
            {"type": "text", "text": second},
        ],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 3, "output_tokens": 4},
    });
    let fields = "provider: litellm, model_name: anthropic/c, \
        litellm_params: {stream: false, top_k: 5, drop_params: true, extra_headers: {x-team: blue}}";
    let (request, _) = exchange(fields, Answer::new(200, whole), [3, 4]);
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["x-team"], "blue");
    let expected = json!({
        "model": "c", "messages": messages(), "max_tokens": 16384, "stream": false, "top_k": 5,
    });
    assert_eq!(request.body, expected);

    let fields = "provider: litellm, model_name: azure/d, litellm_params: {api_version: v}";
    let (request, _) = exchange(fields, answer(&perfect()), [100, 20]);
    let path = "/openai/deployments/d/chat/completions?api-version=v";
    assert_eq!((&*request.path, &*request.headers["api-key"]), (path, KEY));
}

#[test]
fn geminis_thoughts_are_left_out_but_counted() {
    let content = |part| json!({"role": "model", "parts": [part]});
    let [first, second] = halves();
    let stream = Answer::events([
        json!({"candidates": [{"content": content(json!({"text": unparsable(), "thought": true}))}]}),
        json!({"candidates": [{"content": content(json!({"text": first}))}]}),
        json!({
            "candidates": [{"content": content(json!({"text": second})), "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 15, "candidatesTokenCount": 6, "thoughtsTokenCount": 40},
        }),
    ]);
    let fields = format!("provider: genai, model_name: g, {SETTINGS}, thinking_budget: 32768");
    let (request, _) = exchange(&fields, stream, [15, 46]);
    let path = "/v1beta/models/g:streamGenerateContent?alt=sse";
    assert_eq!(request.path, path);
    assert_eq!(request.headers["x-goog-api-key"], KEY);
    let expected = json!({
        "contents": [{"role": "user", "parts": [{"text": "PROMPT"}]}],
        "generationConfig": {
            "temperature": 0.1, "topP": 0.9, "maxOutputTokens": 64000,
            "thinkingConfig": {"thinkingBudget": 32768},
        },
    });
    assert_eq!(request.body, expected);
}

#[test]
fn the_responses_api_serves_the_models_that_have_no_other() {
    let response = json!({
        "object": "response", "status": "completed", "error": null, "incomplete_details": null,
        "model": "gpt-5-pro-2025-10-06", "usage": {"input_tokens": 11, "output_tokens": 70},
        "output": [
            {"type": "reasoning", "content": [{"type": "reasoning_text", "text": unparsable()}]},
            {"type": "message", "content": [{"type": "output_text", "text": reply(&perfect())}]},
        ],
    });
    let [first, second] = halves();
    let stream = Answer::events([
        json!({"type": "response.created", "response": {"status": "in_progress", "error": null}}),
        json!({"type": "response.reasoning_text.delta", "delta": unparsable()}),
        json!({"type": "response.output_text.delta", "delta": first}),
        json!({"type": "response.output_text.delta", "delta": second}),
        json!({"type": "response.completed", "response": response}),
    ]);
    for (streams, answer) in [(true, stream), (false, Answer::new(200, response))] {
        let fields = format!(
            "provider: openai, model_name: gpt-5-pro, {SETTINGS}, reasoning_effort: high, stream: {streams}"
        );
        let (request, sandbox) = exchange(&fields, answer, [11, 70]);
        assert_eq!(request.path, "/responses");
        let expected = json!({
            "model": "gpt-5-pro", "input": messages(), "max_output_tokens": 64000,
            "reasoning": {"effort": "high"}, "store": false, "stream": streams,
        });
        assert_eq!(request.body, expected);
        assert_eq!(record(&sandbox)["answered_by"], "gpt-5-pro-2025-10-06");
    }
}

#[test]
fn a_local_server_needs_no_key_and_is_not_sent_anothers() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = spin_only();
    let models = format!("models:\n  m: {{{PLAIN}, url: '{}/v1'}}\n", mock.url());
    sandbox.write("config/models.yaml", models + "default_model: m\n");
    let mut command = sandbox.command("--task spin --method no_source");
    Output::of(command.env("OPENAI_API_KEY", KEY)).exits(0);
    assert!(!format!("{:?}", mock.requests()).contains(KEY));
    assert_eq!(mock.requests()[0].path, "/v1/chat/completions");
}
