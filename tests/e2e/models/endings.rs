//! A reply is scored only if it is known to be whole, and to answer the whole prompt.

use super::*;

/// A stream in OpenAI's format that holds a whole spec, and ends with this choice.
fn chat(last: Value) -> Answer {
    let text = json!({"choices": [{"delta": {"content": reply(&perfect())}}]});
    let last = json!({"choices": [last]});
    let stream = format!("data: {text}\n\ndata: {last}\n\ndata: [DONE]\n\n");
    Answer::new(200, stream)
}

fn anthropic(reason: &str) -> Answer {
    Answer::events([
        json!({"type": "content_block_delta", "delta": {"type": "text_delta", "text": reply(&perfect())}}),
        json!({"type": "message_delta", "delta": {"stop_reason": reason}}),
        json!({"type": "message_stop"}),
    ])
}

fn gemini(reason: &str) -> Answer {
    Answer::events([
        json!({"candidates": [{"content": {"parts": [{"text": reply(&perfect())}]}}]}),
        json!({"candidates": [{"finishReason": reason}]}),
    ])
}

fn responses(last: Value) -> Answer {
    Answer::events([
        json!({"type": "response.output_text.delta", "delta": reply(&perfect())}),
        last,
    ])
}

fn incomplete(reason: &str) -> Answer {
    let response = json!({"status": "incomplete", "incomplete_details": {"reason": reason}});
    responses(json!({"type": "response.incomplete", "response": response}))
}

/// Asserts that each answer leaves a run without a spec, through this party's failure.
#[track_caller]
fn assert_failed(party: &str, status: i32, cases: Vec<(&str, Answer, &str)>) {
    for (fields, answer, cause) in cases {
        let mock = Mock::script([answer]);
        let sandbox = with_model(&mock, &format!("{fields}, max_retries: 0"));
        batch(&sandbox).exits(status).says(&[cause]);
        assert_eq!(record(&sandbox)["failed_by"], party, "{cause}");
        assert_has(record(&sandbox)["failure"].as_str().unwrap(), &[cause]);
        assert!(!sandbox.path(&format!("{RUN}/spin.tla")).exists());
        assert_eq!(mock.requests().len(), 1);
    }
}

#[test]
fn an_unknown_or_missing_ending_is_the_providers_failure() {
    let masked = json!({"finish_reason": "stop", "native_finish_reason": "network_error"});
    let failed = json!({"status": "failed", "error": {"code": "server_error", "message": "sorry"}});
    let failed = responses(json!({"type": "response.failed", "response": failed}));
    let error = responses(json!({"type": "error", "code": null, "message": "oops"}));
    let ending = |reason: Value| chat(json!({"finish_reason": reason}));
    let unended = completion(&perfect(), Value::Null, Value::Null);
    let cases = vec![
        (PLAIN, ending(json!("abort")), "`abort`"),
        (PLAIN, ending(json!("tool_calls")), "`tool_calls`"),
        (PLAIN, chat(masked), "`network_error`"),
        (PLAIN, ending(Value::Null), "without a finish reason"),
        (PLAIN, unended, "without a finish reason"),
        (ANTHROPIC, anthropic("pause_turn"), "`pause_turn`"),
        (GEMINI, gemini("OTHER"), "`OTHER`"),
        (RESPONSES, incomplete("steered"), "`steered`"),
        (RESPONSES, failed, "sorry"),
        (RESPONSES, error, "oops"),
    ];
    assert_failed("provider", 3, cases);
}

#[test]
fn a_refusal_at_once_or_in_mid_stream_is_the_models_failure() {
    let whole = |body| Answer::new(200, body);
    let no = json!({"refusal": "No."});
    let cases = [
        (
            PLAIN,
            whole(json!({"choices": [{"message": no, "finish_reason": "stop"}]})),
        ),
        (
            ANTHROPIC,
            whole(json!({"content": [], "stop_reason": "refusal"})),
        ),
        (
            GEMINI,
            whole(json!({"promptFeedback": {"blockReason": "SAFETY"}})),
        ),
        (PLAIN, chat(json!({"finish_reason": "content_filter"}))),
        (PLAIN, chat(json!({"delta": no, "finish_reason": "stop"}))),
        (ANTHROPIC, anthropic("refusal")),
        (GEMINI, gemini("RECITATION")),
        (RESPONSES, incomplete("content_filter")),
    ];
    let cases = cases.map(|(fields, answer)| (fields, answer, "the model declined to answer"));
    assert_failed("model", 0, cases.into());
}

#[test]
fn a_count_of_prompt_tokens_that_shows_a_cut_is_a_failure() {
    const OLLAMA: &str = "provider: ollama, model_name: small";
    let counting = |tokens: u64| {
        let usage = json!({"prompt_tokens": tokens});
        completion(&reply(&perfect()), json!("stop"), usage)
    };
    let cases = vec![
        (OLLAMA, counting(300), "read 300 tokens"),
        (OLLAMA, counting(2048), "cut the prompt"),
    ];
    assert_failed("provider", 3, cases);
    batch(&with_model(&Mock::script([counting(2047)]), OLLAMA)).exits(0);

    // The examples make a prompt of some thousand tokens, whoever serves it.
    let (_mock, sandbox) = scripted(PLAIN, [counting(1100)]);
    let line = "batch --systems etcd --model m --method trace_based";
    sandbox.run(line).exits(3).says(&["read 1100 tokens"]);
}
