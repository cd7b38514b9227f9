//! A coding agent's command line in place of a model.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use e2e::PATIENCE;

use super::*;

/// A sandbox whose agent `m` is this script. `$BOX` is the sandbox, which holds `reply.md`.
fn with_agent(fields: &str, script: &str) -> Sandbox {
    let sandbox = spin_only();
    let (top, path) = (sandbox.path(""), sandbox.path("agent.sh"));
    sandbox.write("agent.sh", format!("BOX='{}'\n{script}", top.display()));
    sandbox.write("reply.md", reply(&perfect()));
    let entry = format!("{fields}, command: [sh, '{}']", path.display());
    write_model(&sandbox, &entry);
    sandbox
}

#[test]
fn an_agent_works_in_an_empty_folder_and_is_a_kind_of_its_own() {
    let script = r#"cat > "$BOX/input"; ls -A > "$BOX/listing"; pwd > "$BOX/folder"
        echo "$TEST_KEY"; cat "$BOX/reply.md""#;
    let sandbox = with_agent("provider: command", script);
    let output = batch(&sandbox)
        .exits(0)
        .says(&["cost limit is not kept", "is not confined"]);
    assert_no_key(&sandbox, &output);
    let prompt = stored(&sandbox, "prompt.md");
    assert_eq!(sandbox.read("input"), prompt);
    assert_eq!(sandbox.read("listing"), "prompt.md\n");
    let folder = std::path::PathBuf::from(sandbox.read("folder").trim());
    assert!(!folder.starts_with(sandbox.path("")) && !folder.exists());
    let expected = json!({"kind": "agent", "rank": 1, "unconfined": true});
    assert_fields(&standing(&sandbox, "m"), expected);
    let apart = "not confined, and ranked apart:";
    sandbox.run("reweight --board evaluated").prints(&[apart]);
    assert!(stored(&sandbox, "transcript_1.log").starts_with("[hidden]"));
}

#[test]
fn claude_code_is_told_what_is_left_of_its_budget() {
    let script = r#"echo "$@" >> "$BOX/calls"; cat "$BOX/result.json""#;
    let fields = "provider: claude-code, model_name: big, budget_usd: 1";
    let sandbox = with_agent(fields, script);
    let result = json!({
        "type": "result", "subtype": "success", "is_error": false, "total_cost_usd": 0.625,
        "result": reply(&unparsable()),
        "usage": {"input_tokens": 4, "cache_read_input_tokens": 6, "output_tokens": 3},
    });
    sandbox.write("result.json", result.to_string());
    batch(&sandbox).exits(0);
    // The spec is still wrong, but there is no money for a third call.
    let calls = sandbox.read("calls");
    let [first, second] = Vec::from_iter(calls.lines()).try_into().unwrap();
    assert!(first.starts_with("--print --output-format stream-json"));
    assert!(first.ends_with("--max-budget-usd 1.00 --model big"));
    assert!(second.contains("--max-budget-usd 0.38"));
    let record = record(&sandbox);
    assert_eq!(record["cost_usd"], 1.25);
    assert_eq!(record["tokens"], json!({"input": 20, "output": 6}));
}

#[test]
fn an_agent_that_meets_its_cost_limit_is_judged_on_the_files_it_left() {
    let script = r#"cp "$BOX/spec.tla" spin.tla
        echo '{"type": "result", "subtype": "error_max_budget_usd", "is_error": true, "total_cost_usd": 5.1}'
        exit 1"#;
    let sandbox = with_agent("provider: claude-code", script);
    sandbox.write("spec.tla", too_loose());
    batch(&sandbox).exits(0);
    assert_eq!(stored(&sandbox, "spin.tla"), too_loose());
    assert_eq!(record(&sandbox)["truncated"], true);
}

#[test]
fn codexs_last_message_is_its_reply() {
    let script = r#"echo "$@" > "$BOX/calls"; cat "$BOX/events""#;
    let fields = "provider: codex, input_price: 1, output_price: 10";
    let sandbox = with_agent(fields, script);
    let item = |kind, text| json!({"type": "item.completed", "item": {"type": kind, "text": text}});
    let events = [
        json!({"type": "thread.started", "thread_id": "t"}),
        item("agent_message", "Let me think.".to_owned()),
        item("agent_message", reply(&perfect())),
        item("reasoning", reply(&unparsable())),
        json!({"type": "turn.completed", "usage": {"input_tokens": 1000, "output_tokens": 100}}),
    ];
    sandbox.write("events", events.map(|it| format!("{it}\n")).concat());
    batch(&sandbox).exits(0);
    assert!(sandbox.read("calls").starts_with("exec --json"));
    assert_eq!(stored(&sandbox, "reply.md"), reply(&perfect()));
    assert_eq!(record(&sandbox)["cost_usd"], 0.002);
}

#[test]
fn a_repair_by_an_unconfined_agent_is_ranked_apart() {
    let sandbox = with_agent("provider: command", r#"cat "$BOX/reply.md""#);
    sandbox.write(&format!("{RUN}/spin.tla"), crashing());
    sandbox.write(&format!("{RUN}/spin.cfg"), CONFIG);
    sandbox.run("repair --model m").exits(0);
    for (flag, is_apart) in [("", true), ("--original", false)] {
        let ranking = sandbox.run(&format!("reweight --board evaluated {flag}"));
        assert_eq!(ranking.exits(0).stdout.contains("not confined"), is_apart);
    }
}

#[test]
fn an_agent_whose_model_declines_or_meets_its_limit_has_failed() {
    // These are the last events of the real programs.
    let claude = json!({"type": "result", "is_error": true, "stop_reason": "stop_sequence", "api_error": "max_output_tokens"});
    let codex = |reason: &str| {
        let message = format!("Incomplete response returned, reason: {reason}");
        json!({"type": "turn.failed", "error": {"message": message}})
    };
    for (provider, event) in [
        ("claude-code", claude),
        (
            "claude-code",
            json!({"type": "result", "is_error": true, "stop_reason": "refusal"}),
        ),
        ("codex", codex("content_filter")),
        ("codex", codex("max_output_tokens")),
    ] {
        let script = format!("echo '{event}'; exit 1");
        let sandbox = with_agent(&format!("provider: {provider}"), &script);
        batch(&sandbox).exits(0).prints(&["counts as 0"]);
    }
}

#[test]
fn an_agents_failure_is_no_score() {
    let signed_out = r#"echo '{"type": "result", "is_error": true, "result": "Please log in"}'"#;
    let no_quota = r#"echo '{"type": "turn.failed", "error": {"message": "usage limit"}}'"#;
    for (provider, script, cause) in [
        ("command", "echo broken >&2; exit 7", "broken"),
        ("command", "true", "no answer"),
        ("claude-code", signed_out, "Please log in"),
        ("codex", no_quota, "usage limit"),
    ] {
        let sandbox = with_agent(&format!("provider: {provider}"), script);
        batch(&sandbox).exits(3).says(&[cause]);
        assert!(record(&sandbox)["failure"].is_string());
    }
    let sandbox = spin_only();
    write_model(&sandbox, "provider: command, command: [no-such-agent]");
    batch(&sandbox).exits(2).says(&["`no-such-agent`"]);
}

#[test]
fn an_agent_that_works_until_its_time_limit_has_failed_and_is_not_started_again() {
    let script = r#"echo '{"type": "assistant", "message": {"model": "big"}}'; exec sleep 600"#;
    // On a busy machine a short limit can come before the agent's first line does.
    for limit in [0.5, 4.0, 32.0] {
        let sandbox = with_agent(&format!("provider: claude-code, timeout: {limit}"), script);
        batch(&sandbox);
        if record(&sandbox)["answered_by"] == "big" {
            batch(&sandbox).exits(0).prints(&["counts as 0"]);
            return assert_eq!(record(&sandbox)["calls"], 1);
        }
    }
    panic!("the agent never started");
}

/// Starts a sweep whose agent starts a child. Returns a pipe in which the child says `started`, and
/// `survived` if it lives long. The pipe ends once both the command and the child have.
fn start_with_child(limit: u64) -> (Sandbox, Child, BufReader<File>) {
    let long = PATIENCE.as_secs();
    let script = format!(r#"(echo started; sleep {long}; echo survived) > "$BOX/pipe" & wait"#);
    let sandbox = with_agent(&format!("provider: command, timeout: {limit}"), &script);
    Output::of(&mut sandbox.shell("mkfifo pipe")).exits(0);
    // As its input the command holds the pipe open, so nothing hangs if the child never starts.
    let path = sandbox.path("pipe");
    let held = File::options().read(true).write(true).open(&path).unwrap();
    let pipe = BufReader::new(File::open(&path).unwrap());
    let mut command = sandbox.command("batch --all --model m --method no_source");
    command.stdin(held).stdout(Stdio::null());
    let running = command.stderr(Stdio::piped()).spawn().unwrap();
    (sandbox, running, pipe)
}

#[test]
fn nothing_that_an_agent_started_outlives_its_time_limit() {
    // On a busy machine a short limit can come before the child does.
    for limit in [1, 8, 64] {
        let (_sandbox, running, mut pipe) = start_with_child(limit);
        let said = String::from_utf8(running.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains(&format!("stopped after {limit}s")), "{said}");
        let mut heard = String::new();
        pipe.read_to_string(&mut heard).unwrap();
        if !heard.is_empty() {
            return assert_eq!(heard, "started\n");
        }
    }
    panic!("the agent never started its child");
}

#[test]
fn nothing_that_an_agent_started_outlives_the_command() {
    let (_sandbox, mut running, pipe) = start_with_child(2 * PATIENCE.as_secs());
    let mut heard = pipe.lines().map(Result::unwrap);
    assert_eq!(heard.next().as_deref(), Some("started"));
    kill(&mut running);
    assert_eq!(heard.next(), None);
}
