//! A setting is applied or refused, and a run records the ones that were applied.

use super::*;

/// The request that an entry leads to.
fn sent(fields: &str) -> Value {
    let mock = Mock::script([Answer::new(400, "enough")]);
    batch(&with_model(&mock, fields)).exits(3);
    mock.requests().remove(0).body
}

fn recorded(sandbox: &Sandbox) -> Value {
    sandbox.json(&format!("{RUN}/calls.json"))["calls"][0]["settings"].take()
}

#[test]
fn anthropics_effort_turns_on_the_thinking_that_the_model_has() {
    for (model, effort, thinking, sent_effort) in [
        ("claude-opus-4-8", "high", Some("adaptive"), Some("high")),
        ("claude-sonnet-5", "none", Some("disabled"), None),
        ("claude-opus-4-5-20251101", "low", None, Some("low")),
    ] {
        let fields =
            format!("provider: anthropic, model_name: {model}, reasoning_effort: {effort}");
        let body = sent(&fields);
        let thinking = thinking.map(|kind| json!({"type": kind}));
        assert_eq!(body.get("thinking"), thinking.as_ref());
        let output = sent_effort.map(|effort| json!({"effort": effort}));
        assert_eq!(body.get("output_config"), output.as_ref());
    }
    let body =
        sent("provider: anthropic, model_name: claude-sonnet-4-20250514, thinking_budget: 2048");
    assert_eq!(body["thinking"]["budget_tokens"], 2048);
}

#[test]
fn gpt_5_is_sent_the_sampling_that_the_original_benchmark_sends() {
    for (model, temperature) in [
        ("gpt-5-2025-08-07, temperature: 0.1", None),
        ("gpt-5, temperature: 1", Some(1.0)),
        ("gpt-5.4, temperature: 0.1", Some(0.1)),
        ("gpt-5.4, temperature: 0.1, reasoning_effort: high", None),
    ] {
        let fields = format!("provider: openai, top_p: 0.9, model_name: {model}");
        let (mock, sandbox) = scripted(&fields, [answer(&perfect())]);
        batch(&sandbox).exits(0).says(&["takes no `top_p`"]);
        for fields in [mock.requests().remove(0).body, recorded(&sandbox)] {
            assert_eq!(fields["temperature"].as_f64(), temperature, "{model}");
            assert!(fields["top_p"].is_null(), "{model}");
        }
    }
}

#[test]
fn a_setting_that_would_be_ignored_is_refused() {
    let mock = Mock::script([answer(&perfect())]);
    for (fields, cause) in [
        (
            "provider: anthropic, model_name: claude-opus-4-7, thinking_budget: 2048",
            "set `reasoning_effort`",
        ),
        (
            "provider: deepseek, model_name: r, thinking_budget: 2048",
            "`thinking_budget`",
        ),
        (
            "provider: litellm, model_name: ollama/m, litellm_params: {num_ctx: 9}",
            "OLLAMA_CONTEXT_LENGTH",
        ),
        ("provider: gemini, model_name: g, api: responses", "`api`"),
        (
            "provider: openai, model_name: m, max_tokens: 1, max_completion_tokens: 2",
            "differ",
        ),
        (
            "provider: openai, model_name: m, extra_body: {model: other}",
            "`model_name`",
        ),
        ("provider: claude-code, temperature: 0.1", "`temperature`"),
        ("provider: claude-code, reasoning_effort: huge", "xhigh"),
        ("provider: codex, max_tokens: 100", "`max_tokens`"),
    ] {
        batch(&with_model(&mock, fields))
            .exits(2)
            .says(&["models.yaml, model `m`", cause]);
    }
    assert!(mock.requests().is_empty());
}

#[test]
fn extra_body_is_stored_without_its_secrets_and_counts_as_a_setting() {
    let mock = Mock::script([completion("", json!("length"), Value::Null)]);
    let extra = |effort| {
        format!("{PLAIN}, extra_body: {{reasoning: {{effort: {effort}}}, api_key: hunter2}}")
    };
    let sandbox = with_model(&mock, &extra("high"));
    batch(&sandbox).exits(0);
    let stored = json!({"reasoning": {"effort": "high"}, "api_key": "[hidden]"});
    assert_eq!(recorded(&sandbox)["extra_body"], stored);
    // A longer time limit would give the same reply, so it is no ground for another try.
    for (fields, requests) in [(extra("high") + ", timeout: 99", 1), (extra("low"), 2)] {
        configure(&sandbox, &mock, &fields);
        batch(&sandbox).exits(0);
        assert_eq!(mock.requests().len(), requests);
    }
}

#[test]
fn the_original_benchmarks_name_for_its_translator_is_taken() {
    let (_mock, sandbox) = scripted(PLAIN, [answer(&perfect())]);
    sandbox.run(&format!("{BATCH} --inv-model sonnet")).exits(0);
    sandbox.write("spin.tla", perfect());
    let line = "--task spin --spec-file spin.tla --metric invariant_verification --inv-model";
    sandbox.run(&format!("{line} sonnet")).exits(0);
    sandbox
        .run(&format!("{line} sonet"))
        .exits(2)
        .says(&["no model `sonet`"]);
}
