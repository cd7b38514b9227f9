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

use e2e::{Answer, KEY, Mock, Output, Sandbox, assert_fields, assert_has, files_under, kill, root};
use serde_json::{Value, json};

use crate::common::{
    self, spin_edited, spin_only, spin_reference as perfect, unparsable, write_model,
};

/// One run of `m` on the spinlock.
const BATCH: &str = "batch --all --model m --method no_source --entry m --runs 1";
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
    write_model(sandbox, &entry);
}

/// A mock that gives these answers, and a sandbox with the model `m` at it.
fn scripted(fields: &str, answers: impl Into<Vec<Answer>>) -> (Mock, Sandbox) {
    let mock = Mock::script(answers);
    let sandbox = with_model(&mock, fields);
    (mock, sandbox)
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

/// Runs [`BATCH`].
fn batch(sandbox: &Sandbox) -> Output {
    sandbox.run(BATCH)
}

/// A file of [`RUN`].
fn stored(sandbox: &Sandbox, file: &str) -> String {
    sandbox.read(&format!("{RUN}/{file}"))
}

fn record(sandbox: &Sandbox) -> Value {
    sandbox.json(&format!("{RUN}/run.json"))
}

/// An entry's line in the evaluated board, after a build.
fn standing(sandbox: &Sandbox, entry: &str) -> Value {
    sandbox.run("build").exits(0);
    common::standing(sandbox, entry)
}

/// It runs, but a thread may release a lock that it does not hold.
fn too_loose() -> String {
    spin_edited("    /\\ pc[t] = \"holding\"\n", "")
}

/// It parses, but one action meets an error.
fn crashing() -> String {
    spin_edited("locked' = FALSE", "locked' = pc[\"nobody\"]")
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
    let holders = sandbox.files_holding("", KEY);
    assert!(holders.iter().all(|it| it == "models.yaml"), "{holders:?}");
}
