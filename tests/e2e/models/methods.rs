//! What each method shows a model, what it feeds back, and what a run keeps.

use super::*;

/// One run under a method, with the source at hand. Returns the prompts that were sent.
fn converse(method: &str, answers: impl Into<Vec<Answer>>) -> (Vec<String>, Sandbox) {
    let (mock, sandbox) = scripted(PLAIN, answers);
    add_system(&sandbox, "spin");
    let line = "batch --all --model m --entry m --runs 1 --source-dir source --method";
    sandbox.run(&format!("{line} {method}")).exits(0);
    let prompts = mock.requests().into_iter().map(|it| it.prompt().to_owned());
    (prompts.collect(), sandbox)
}

#[test]
fn direct_call_feeds_back_syntax_errors_and_nothing_else() {
    let answers = [unparsable(), crashing(), perfect()].map(|it| answer(&it));
    let (prompts, sandbox) = converse("direct_call", answers);
    assert_eq!(prompts.len(), 2);
    let feedback = prompts[1].strip_prefix(&prompts[0]).unwrap();
    let (attempt, faults) = feedback.split_once("What is wrong").unwrap();
    assert!(attempt.contains(&unparsable()) && attempt.contains(CONFIG));
    assert!(faults.contains("spin.tla, line ") && faults.contains("Commence"));
    assert_eq!(stored(&sandbox, "spin.tla"), crashing());
    let tokens = json!({"input": 200, "output": 40});
    assert_eq!(record(&sandbox)["tokens"], tokens);
}

#[test]
fn direct_call_keeps_the_third_reply_whatever_it_is() {
    let (prompts, sandbox) = converse("direct_call", [answer(&unparsable())]);
    assert_eq!(prompts.len(), 3);
    assert_eq!(stored(&sandbox, "spin.tla"), unparsable());
}

#[test]
fn agent_based_feeds_back_run_time_errors_but_not_the_exam() {
    let answers = [unparsable(), crashing(), too_loose(), perfect()].map(|it| answer(&it));
    let (prompts, sandbox) = converse("agent_based", answers);
    assert_eq!(prompts.len(), 3);
    let faults = prompts[2].split_once("What is wrong").unwrap().1;
    assert!(faults.contains("ReleaseLock") && faults.contains("nobody"));
    assert_eq!(stored(&sandbox, "spin.tla"), too_loose());
}

#[test]
fn each_method_shows_its_own_material_and_never_the_reference() {
    for (method, source, traces) in [
        ("direct_call", true, false),
        ("agent_based", true, false),
        ("trace_based", false, true),
        ("no_source", false, false),
    ] {
        let (prompts, sandbox) = converse(method, [answer(&perfect())]);
        assert_eq!(prompts[0].contains(SOURCE), source, "{method}");
        assert_eq!(prompts[0].contains("AcquireLock(\"t"), traces, "{method}");
        assert!(!prompts[0].contains("Goto("));
        assert_eq!(record(&sandbox)["method"], method);
    }
}

#[test]
fn a_run_keeps_every_reply_and_what_rebuilds_its_prompt() {
    let specs = [unparsable(), perfect()];
    let (prompts, sandbox) = converse("direct_call", specs.clone().map(|it| answer(&it)));
    let first = sandbox.run("prompt --task spin --source-dir source").stdout;
    let journal = sandbox.json(&format!("{RUN}/calls.json"));
    for (index, spec) in specs.iter().enumerate() {
        let call = &journal["calls"][index];
        let rebuilt = first.clone() + call["addendum"].as_str().unwrap();
        assert_eq!(rebuilt, prompts[index]);
        assert_eq!(call["reply"], reply(spec));
        assert_eq!(call["settings"]["model_name"], "small");
    }
    let template = stored(&sandbox, "prompt.md");
    let (before, after) = template.split_once("{source_code}").unwrap();
    assert!(first.starts_with(before) && first.ends_with(after));
    assert!(record(&sandbox)["source_sha256"].is_string());
}

#[test]
fn feedback_that_does_not_fit_the_context_leaves_the_attempt_before_it() {
    let dashscope =
        json!({"code": "InvalidParameter", "message": "Range of input length should be [1, 8192]"});
    let openai = json!({"message": "This model's maximum context length is 8192 tokens."});
    let xai =
        json!("This model's maximum prompt length is 8192 but the request contains 9000 tokens.");
    for too_long in [
        error(400, openai),
        error(400, xai),
        error(400, dashscope.clone()),
        error(200, dashscope),
    ] {
        let (prompts, sandbox) = converse("no_source", [answer(&unparsable()), too_long]);
        assert_eq!(prompts.len(), 2);
        assert_eq!(stored(&sandbox, "spin.tla"), unparsable());
        assert_eq!(stored(&sandbox, "spin.cfg"), CONFIG);
        assert!(record(&sandbox)["failure"].is_null());
    }
}
