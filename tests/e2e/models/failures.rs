//! Providers that fail, stall or give no text. None of that is a score, and none of it shows a key.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

#[test]
fn trouble_that_may_pass_is_tried_again() {
    let half = json!({"choices": [{"delta": {"content": "---- MODULE spin"}}]});
    let troubles = [
        error(429, json!({"message": "slow down"})),
        Answer::new(502, "<html>Bad gateway</html>"),
        error(200, json!({"code": 429, "message": "busy upstream"})),
        Answer::new(200, json!({"choices": []})),
        Answer::new(200, "<html>Sign in</html>"),
        Answer::events([half.clone()]),
        Answer::events([half, json!({"error": {"type": "overloaded_error"}})]),
        Answer::text(""),
    ];
    let mock = Mock::script([&troubles.map(at_once)[..], &[answer(&perfect())]].concat());
    let sandbox = with_model(&mock, &format!("{PLAIN}, max_retries: 8"));
    let causes = ["429: slow down", "Bad gateway", "busy upstream", "no text"];
    batch(&sandbox).exits(0).says(&causes);
    assert_eq!(mock.requests().len(), 9);
    assert_eq!(stored(&sandbox, "reply.md"), reply(&perfect()));
    // The reply without text was paid for too.
    assert_eq!(record(&sandbox)["tokens"]["input"], 200);
}

#[test]
fn the_wait_is_the_one_that_the_server_asks_for_or_else_it_grows() {
    let busy = || error(503, json!({"message": "busy"}));
    let delay = json!({"message": "quota", "details": [{"retryDelay": "0.25s"}]});
    let mock = Mock::script([
        busy(),
        busy(),
        busy().header("retry-after", "0.5"),
        busy().header("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"),
        error(429, delay),
        at_once(busy()).header("retry-after-ms", "125"),
        busy().header("retry-after", "86400"),
    ]);
    let sandbox = with_model(&mock, &format!("{PLAIN}, max_retries: 9"));
    let output = batch(&sandbox).exits(3);
    let waits = output.stderr.split("trying again in ").skip(1);
    let waits = Vec::from_iter(waits.map(|rest| rest.lines().next().unwrap()));
    let seconds = |wait: &str| wait.trim_end_matches('s').parse::<f64>().unwrap();
    assert!((1.0..=2.0).contains(&seconds(waits[0])) && (2.0..=4.0).contains(&seconds(waits[1])));
    // A wait of a day is left to a later run.
    assert_eq!(waits[2..], ["500.0ms", "0.0ns", "250.0ms", "125.0ms"]);
}

#[test]
fn a_refused_request_is_shown_and_not_sent_again() {
    let unsupported = "Unsupported parameter: 'temperature'";
    let elsewhere = Mock::script([answer(&perfect())]);
    let moved = Answer::new(307, "moved").header("location", &elsewhere.url());
    for (refusal, shown) in [
        (error(400, json!({"message": unsupported})), unsupported),
        (error(200, json!({"code": 401, "message": "who?"})), "who?"),
        (error(429, json!({"code": "insufficient_quota"})), "quota"),
        (moved, "307"),
    ] {
        let mock = Mock::script([refusal, answer(&perfect())]);
        let sandbox = with_model(&mock, &format!("{PLAIN}, temperature: 0.1"));
        batch(&sandbox).exits(3).says(&[shown]);
        assert_eq!(mock.requests().len(), 1);
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_failure_is_no_score_and_the_same_command_makes_up_for_it() {
    let down = at_once(error(500, json!({"message": "down"})));
    let mock = Mock::script([down.clone(), down, answer(&perfect())]);
    let sandbox = with_model(&mock, &format!("{PLAIN}, max_retries: 1"));
    batch(&sandbox).exits(3).says(&["Unfinished: 1 of 1"]);
    assert_eq!(record(&sandbox)["failure"], "status 500: down");
    assert_eq!(record(&sandbox)["failed_by"], "provider");
    assert_eq!(standing(&sandbox, "m")["rank"], Value::Null);

    batch(&sandbox).exits(0);
    assert_eq!(record(&sandbox)["failure"], Value::Null);
    assert_eq!(record(&sandbox)["calls"], 3);
    assert!(!sandbox.path("data/submissions/m/spin/run_2").exists());
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
}

#[test]
fn a_rate_limit_is_waited_for_until_its_minute_is_over() {
    // Only the last of the four waits is left to the tool.
    let limited = || error(429, json!({"message": "slow down"}));
    let told = || at_once(limited());
    let (_mock, sandbox) = scripted(PLAIN, [told(), told(), told(), limited()]);
    let mut command = sandbox.command("batch --all --model m --method no_source");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
    let lines = said.by_ref().map(Result::unwrap);
    let last = lines.filter(|line| line.contains("trying again")).nth(3);
    kill(&mut child);
    let last = last.unwrap();
    let wait = last.rsplit(' ').next().unwrap().trim_end_matches('s');
    // With the 5, 10 and 20 seconds before it, that is over a minute.
    assert!(wait.parse::<f64>().unwrap() >= 40.0, "{last}");
}

#[test]
fn a_budget_that_went_on_thinking_is_truncation_and_not_a_syntax_error() {
    let openai = |message| {
        let usage = json!({"prompt_tokens": 10, "completion_tokens": 50});
        json!({"choices": [{"message": message, "finish_reason": "length"}], "usage": usage})
    };
    let anthropic = json!({
        "type": "message", "content": [{"type": "thinking", "thinking": "Hm"}],
        "stop_reason": "max_tokens", "usage": {"input_tokens": 10, "output_tokens": 50},
    });
    let gemini = json!({
        "candidates": [{"content": {"role": "model"}, "finishReason": "MAX_TOKENS"}],
        "usageMetadata": {"promptTokenCount": 10, "thoughtsTokenCount": 50},
    });
    for (fields, body) in [
        (PLAIN, openai(json!({"content": null}))),
        (PLAIN, openai(json!({"content": "<think>Let me see"}))),
        (ANTHROPIC, anthropic),
        (GEMINI, gemini),
    ] {
        let mock = Mock::script([Answer::new(200, body)]);
        let sandbox = with_model(&mock, &format!("{fields}, max_tokens: 50"));
        batch(&sandbox).exits(0).says(&["truncated"]);
        let record = record(&sandbox);
        assert_eq!(record["truncated"], true);
        assert_eq!(record["tokens"], json!({"input": 10, "output": 50}));
        assert!(!sandbox.path(&format!("{RUN}/spin.tla")).exists());

        batch(&sandbox).exits(0);
        assert_eq!(mock.requests().len(), 1);
        configure(&sandbox, &mock, &format!("{fields}, max_tokens: 5000"));
        batch(&sandbox).exits(0);
        assert_eq!(mock.requests().len(), 2);
    }
}

#[test]
fn a_key_that_the_server_echoes_is_never_shown_or_stored() {
    let echo = |status| at_once(error(status, json!({"message": format!("bad key {KEY}")})));
    let leak = answer(&spin_edited("Init ==", &format!("\\* {KEY}\nInit ==")));
    let (mock, sandbox) = scripted(PLAIN, [echo(500), echo(401), leak]);
    let failed = batch(&sandbox).exits(3).says(&["bad key [hidden]"]);
    assert_no_key(&sandbox, &failed);

    let literal = format!("{PLAIN}, url: '{}', api_key: {KEY}", mock.url());
    write_model(&sandbox, &literal);
    for line in [
        "batch --all --model m --method no_source --entry m --output experiments",
        "--task spin --model m --method no_source",
        "--list-models",
        "build",
    ] {
        let output = Output::of(sandbox.command(line).env_remove("TEST_KEY"));
        assert_no_key(&sandbox, &output.exits(0));
    }
    assert_has(&stored(&sandbox, "spin.tla"), &["hidden"]);
}

#[test]
fn a_missing_key_is_named_before_any_work() {
    let (mock, sandbox) = scripted(PLAIN, [answer(&perfect())]);
    add_system(&sandbox, "spin");
    for line in ["batch --all --model m", "--task spin --model m"] {
        let output = Output::of(sandbox.command(line).env("TEST_KEY", " "));
        let output = output.exits(2).says(&["variable TEST_KEY"]);
        assert!(!output.stderr.contains("Fetching"));
    }
    assert!(mock.requests().is_empty());
    assert!(!sandbox.path("output").exists() && !sandbox.path("data/submissions").exists());

    for pasted in [KEY, "gsk_4f9c2e7a1b8d6035Zq7Lm2Xv"] {
        let fields = format!("{PLAIN}, url: '{}', api_key_env: {pasted}", mock.url());
        write_model(&sandbox, &fields);
        let output = batch(&sandbox).exits(2).says(&["`api_key_env`"]);
        assert!(!output.stderr.contains(pasted));
    }
}

#[test]
fn the_tests_reach_no_server_that_is_not_named_as_loopback() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_model(&mock, &format!("{PLAIN}, max_retries: 0"));
    // This is still the mock, under a name that the tool takes for a remote one.
    sandbox.edit("models.yaml", "127.0.0.1", "127.1");
    batch(&sandbox).exits(3).says(&["proxy", "403"]);
    assert!(mock.requests().is_empty());
}

#[test]
fn the_tests_reach_no_real_agent() {
    let sandbox = spin_only();
    for agent in ["claude-code", "codex"] {
        let line = format!("--task spin --method no_source --model {agent}");
        sandbox.run(&line).exits(3).says(&["no real agent"]);
    }
}
