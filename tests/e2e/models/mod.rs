//! From a model to the board: providers, methods, agents, sweeps, the single-cell form and imports.
//! Every provider here is a mock on loopback, and every agent but those of `real_agents` is a shell script.

#[cfg(unix)]
mod agents;
mod batch;
mod endings;
mod failures;
mod import;
#[cfg(unix)]
mod manual;
mod methods;
mod money;
mod network;
#[cfg(target_os = "linux")]
mod real_agents;
mod repair;
mod resume;
mod settings;
mod single_cell;
mod wire;

use std::fs;

use e2e::{Answer, Mock, Output, Sandbox, files_under, root};
use serde_json::{Value, json};

use crate::common::{spin_only, spin_reference as perfect};

/// The value of `TEST_KEY`.
const KEY: &str = "sk-test-4f9c2e7a1b8d6035";

/// The folder of the first run that [`batch`] makes.
const RUN: &str = "data/submissions/m/spin/run_1";

/// What stands for each of the spinlock's source files, and its SHA-256.
const SOURCE: &str = "fn lock() { /* the source of the test */ }\n";
const SOURCE_SHA256: &str = "c8ca804d5f50dd46b4dd74d6490288c6e1a771cccf79e853e6d01a90b5253862";

/// A sandbox with the model `m`, whose entry has these fields besides its address and its key.
fn with_model(mock: &Mock, fields: &str) -> Sandbox {
    let sandbox = spin_only();
    configure(&sandbox, mock, fields);
    sandbox
}

fn configure(sandbox: &Sandbox, mock: &Mock, fields: &str) {
    let entry = format!("url: '{}', api_key_env: TEST_KEY, {fields}", mock.url());
    sandbox.write("models.yaml", format!("models:\n  m: {{{entry}}}\n"));
}

/// The fields of a model that speaks OpenAI's format.
const PLAIN: &str = "provider: openai, model_name: small";

const ANTHROPIC: &str = "provider: anthropic, model_name: c";
const GEMINI: &str = "provider: genai, model_name: g";
const RESPONSES: &str = "provider: openai, model_name: small, api: responses";

fn error(status: u16, fields: Value) -> Answer {
    Answer::new(status, json!({"error": fields}))
}

fn at_once(answer: Answer) -> Answer {
    answer.header("retry-after", "0")
}

/// A whole response in OpenAI's format.
fn completion(text: &str, finish_reason: Value, usage: Value) -> Answer {
    let choice = json!({"message": {"content": text}, "finish_reason": finish_reason});
    Answer::new(200, json!({"choices": [choice], "usage": usage}))
}

/// Copies the spinlock's task under this id, with a source that is in `source/` and nowhere else.
fn add_system(sandbox: &Sandbox, id: &str) {
    let folder = format!("data/systems/{id}");
    for (name, content) in files_under(&root().join("data/systems/spin")) {
        let text = String::from_utf8(content).unwrap();
        let text = text.replace("\"spin\"", &format!("{id:?}"));
        sandbox.write(&format!("{folder}/{name}"), text);
    }
    let mut task = String::new();
    for line in sandbox.read(&format!("{folder}/task.yaml")).lines() {
        task += &match line.split_once(": ") {
            Some(("    sha256", _)) => format!("    sha256: {SOURCE_SHA256}"),
            Some(("  url", _)) => "  url: file:///nowhere".to_owned(),
            Some(("  - path", path)) => {
                sandbox.write(&format!("source/{path}"), SOURCE);
                line.to_owned()
            }
            _ => line.to_owned(),
        };
        task += "\n";
    }
    sandbox.write(&format!("{folder}/task.yaml"), task);
}

/// Runs a command line, which is split at its spaces, with the key set.
fn run(sandbox: &Sandbox, line: &str) -> Output {
    Output::of(&mut command(sandbox, line))
}

fn command(sandbox: &Sandbox, line: &str) -> std::process::Command {
    let mut command = sandbox.command(&Vec::from_iter(line.split_whitespace()));
    command.env("TEST_KEY", KEY);
    command
}

/// One run of `m` on the spinlock.
fn batch(sandbox: &Sandbox) -> Output {
    let line = "batch --all --model m --method no_source --entry m --runs 1";
    run(sandbox, line)
}

fn record(sandbox: &Sandbox) -> Value {
    sandbox.json(&format!("{RUN}/run.json"))
}

/// An entry's line in the evaluated board, after a build.
fn standing(sandbox: &Sandbox, entry: &str) -> Value {
    run(sandbox, "build").exits(0);
    crate::common::standing(sandbox, entry)
}

/// It runs, but a thread may release a lock that it does not hold.
fn too_loose() -> String {
    edited("    /\\ pc[t] = \"holding\"\n", "")
}

/// It parses, but one action meets an error.
fn crashing() -> String {
    edited("locked' = FALSE", "locked' = pc[\"nobody\"]")
}

fn unparsable() -> String {
    edited("Begin(t, \"drop\")", "Commence(t)")
}

fn edited(from: &str, to: &str) -> String {
    assert!(perfect().contains(from));
    perfect().replacen(from, to, 1)
}

const CONFIG: &str = "SPECIFICATION Spec\nCONSTANT Threads = {\"t1\", \"t2\"}\n";

fn reply(spec: &str) -> String {
    format!("Here it is – voilà.\n\n```tla\n{spec}```\n\n```cfg\n{CONFIG}```\n")
}

fn answer(spec: &str) -> Answer {
    Answer::text(&reply(spec))
}

/// Asserts that the key is neither in what a command said nor in any file but `models.yaml`.
#[track_caller]
fn assert_no_key(sandbox: &Sandbox, output: &Output) {
    assert!(!format!("{output:?}").contains(KEY), "{output:?}");
    for (name, content) in files_under(&sandbox.path("")) {
        let has_key = String::from_utf8_lossy(&content).contains(KEY);
        assert!(!has_key || name == "models.yaml", "{name} has the key");
    }
}
