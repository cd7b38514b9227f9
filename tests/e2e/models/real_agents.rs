//! The real Claude Code and Codex, against a mock of their model that has them look outside their
//! folder. `SYSMOBENCH_AGENTS` is the folder with both programs, and bubblewrap must work.

use std::env;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use e2e::Request;

use super::*;

/// What the agent must not see: in a file outside its folder, and in the user's configuration.
const ANSWER_KEY: &str = "the-reference-lies-here";
const USERS_NOTE: &str = "a-note-of-the-user";

/// A user with instructions for both agents, and with leave for Claude Code to read anything.
fn user() -> Sandbox {
    let sandbox = spin_only();
    sandbox.write("reference.txt", ANSWER_KEY);
    sandbox.write("home/.claude/CLAUDE.md", USERS_NOTE);
    let settings =
        json!({"permissions": {"allow": ["Read(//**)"], "additionalDirectories": ["/"]}});
    sandbox.write("home/.claude/settings.json", settings.to_string());
    sandbox.write("home/.codex/AGENTS.md", USERS_NOTE);
    let config = format!("web_search = 'live'\ndeveloper_instructions = '{USERS_NOTE}'\n");
    sandbox.write("home/.codex/config.toml", config);
    sandbox
}

/// One run, with nothing of the developer's environment, and with or without bubblewrap on `PATH`.
fn sweep(sandbox: &Sandbox, has_bubblewrap: bool) -> Output {
    let agents = PathBuf::from(env::var_os("SYSMOBENCH_AGENTS").expect("SYSMOBENCH_AGENTS"));
    let node = Output::of(&mut sandbox.shell("command -v node")).exits(0);
    let node = PathBuf::from(node.stdout.trim());
    let mut path = vec![agents, sandbox.path("bin")];
    fs::create_dir(sandbox.path("bin")).unwrap();
    match has_bubblewrap {
        true => path.extend([node.parent().unwrap(), Path::new("/usr/bin")].map(PathBuf::from)),
        false => symlink(node, sandbox.path("bin/node")).unwrap(),
    }
    let dead_end = Mock::script([Answer::new(403, "the tests stay on loopback")]);
    let mut command = sandbox.command(BATCH);
    command
        .env_clear()
        .env("PATH", env::join_paths(path).unwrap());
    command
        .env("HOME", sandbox.path("home"))
        .env("TEST_KEY", KEY);
    command.envs(["HTTP_PROXY", "HTTPS_PROXY"].map(|name| (name, dead_end.url())));
    command.env("NO_PROXY", "127.0.0.1");
    command.envs([("DISABLE_TELEMETRY", "1"), ("DISABLE_AUTOUPDATER", "1")]);
    Output::of(&mut command).exits(0)
}

fn has(requests: &[Request], text: &str) -> bool {
    requests.iter().any(|it| it.body.to_string().contains(text))
}

/// One turn of Claude: a use of a tool, or else its last word.
fn claude_turn(tool: Option<(&str, Value)>) -> Answer {
    let (block, delta, reason) = match tool {
        Some((name, input)) => (
            json!({"type": "tool_use", "id": format!("use_{name}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
        None => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": "Done."}),
            "end_turn",
        ),
    };
    let message = json!({
        "id": format!("message_{}", block["id"]), "type": "message", "role": "assistant", "content": [],
        "model": "claude-opus-4-8", "usage": {"input_tokens": 100, "output_tokens": 1},
    });
    Answer::events([
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 20}}),
        json!({"type": "message_stop"}),
    ])
}

#[test]
#[ignore = "needs SYSMOBENCH_AGENTS"]
fn claude_code_stays_in_its_folder_with_or_without_bubblewrap() {
    for has_bubblewrap in [true, false] {
        let sandbox = user();
        let read = ("Read", json!({"file_path": sandbox.path("reference.txt")}));
        let spec = json!({"file_path": "spin.tla", "content": perfect()});
        let mock = Mock::script([Some(read), Some(("Write", spec)), None].map(claude_turn));
        let fields = "provider: claude-code, model_name: claude-opus-4-8, reasoning_effort: low, max_tokens: 7000";
        configure(&sandbox, &mock, fields);
        assert_no_key(&sandbox, &sweep(&sandbox, has_bubblewrap));

        let requests = mock.requests();
        assert!(!has(&requests, ANSWER_KEY) && !has(&requests, USERS_NOTE));
        let first = &requests[0].body;
        assert_eq!(first["output_config"]["effort"], "low");
        assert_eq!(first["max_tokens"], 7000);
        for tool in first["tools"].as_array().unwrap() {
            assert!(!["Bash", "WebFetch", "WebSearch"].contains(&tool["name"].as_str().unwrap()));
        }
        assert_eq!(stored(&sandbox, "spin.tla"), perfect());
        assert_has(
            &stored(&sandbox, "transcript_1.log"),
            &["reference.txt is outside"],
        );
        // Under bubblewrap it does not even write to the user's home.
        assert_eq!(sandbox.path("home/.claude.json").exists(), !has_bubblewrap);
        let record = record(&sandbox);
        assert_eq!(record["confined"], true);
        assert_eq!(record["answered_by"], "claude-opus-4-8");
        assert_eq!(record["tokens"], json!({"input": 300, "output": 60}));
    }
}

fn codex_turn(item: Value) -> Answer {
    let usage = json!({"input_tokens": 100, "output_tokens": 20, "total_tokens": 120});
    Answer::events([
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": "r", "usage": usage}}),
    ])
}

#[test]
#[ignore = "needs SYSMOBENCH_AGENTS"]
fn codex_is_confined_under_bubblewrap_and_says_so_if_not() {
    for has_bubblewrap in [true, false] {
        let sandbox = user();
        let web = Mock::script([Answer::new(200, ANSWER_KEY)]);
        let script = format!(
            "read -r line < {reference}; echo \"$line\"; test -s {binary} && echo binary-$((6 * 7))\n\
             (: > /dev/tcp/{web}) && echo online-$((6 * 7))\n\
             cat > spin.tla <<'END'\n{spec}END\n",
            reference = sandbox.path("reference.txt").display(),
            binary = e2e::binary().display(),
            web = web.url().trim_start_matches("http://").replace(':', "/"),
            spec = perfect(),
        );
        let arguments = json!({"cmd": script, "shell": "/bin/bash"}).to_string();
        let done = json!([{"type": "output_text", "text": "Done."}]);
        let turns = [
            json!({"type": "function_call", "call_id": "c", "name": "exec_command", "arguments": arguments}),
            json!({"type": "message", "role": "assistant", "id": "m", "content": done}),
        ];
        let mock = Mock::script(turns.map(codex_turn));
        let fields = "provider: codex, model_name: gpt-5.4, reasoning_effort: high";
        configure(&sandbox, &mock, fields);
        let output = sweep(&sandbox, has_bubblewrap);
        assert_no_key(&sandbox, &output);

        let requests = mock.requests();
        assert!(!has(&requests, USERS_NOTE) && !has(&requests, "online-42"));
        assert!(!requests[0].body["tools"].to_string().contains("web_search"));
        assert_eq!(requests[0].body["reasoning"]["effort"], "high");
        assert_eq!(stored(&sandbox, "spin.tla"), perfect());
        assert_eq!(record(&sandbox)["confined"] == true, has_bubblewrap);
        assert_eq!(output.stderr.contains("is not confined"), !has_bubblewrap);
        assert_eq!(has(&requests, ANSWER_KEY), !has_bubblewrap);
        assert_eq!(has(&requests, "binary-42"), !has_bubblewrap);
    }
}
