//! `system new` and `system verify`.

use e2e::{Output, Sandbox, shared};

const UPSTREAM_TASK: &str = "name: Gate\nrepository: {url: x, branch: main}\nspecModule: gate\ntv: {target_actions: [Open, Shut]}\n";
const UPSTREAM_TEMPLATES: &str =
    "invariants:\n  - {name: Safe, type: safety, tla_example: Safe == TRUE}\n";

#[test]
fn the_spinlock_is_proved() {
    let output = Sandbox::new().run("system verify spin");
    output.exits(0).prints(&["spin is proved"]);
}

#[test]
#[ignore = "needs python3"]
fn a_new_system_is_proved_and_scored_once_it_is_recorded_and_pinned() {
    let sandbox = Sandbox::new();
    let new = |id| sandbox.run(&format!("system new {id}"));
    new("gate").exits(0).says(&["BRIEF.md"]);
    new("gate").exits(2).says(&["already"]);
    new("../gate").exits(2);
    let record = ["data/systems/gate/harness/record.py", "data/systems/gate"];
    Output::of(sandbox.program("python3").args(record)).exits(0);
    sandbox
        .run("system verify gate")
        .exits(1)
        .prints(&["needs a whole commit id", "1 of 13 checks fail"]);

    let task = "data/systems/gate/task.yaml";
    sandbox.edit(task, "commit: TODO", &format!("commit: {}", "a".repeat(40)));
    sandbox.edit(task, "sha256: TODO", &format!("sha256: {}", "b".repeat(64)));
    sandbox.run("system verify gate").exits(0);
    sandbox
        .run("score data/systems/gate/reference/gate.tla --task gate")
        .exits(0);
}

#[test]
fn an_upstream_task_is_told_what_it_still_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("data/systems/gate/task.yaml", UPSTREAM_TASK);
    sandbox.write("data/systems/gate/invariants.yaml", UPSTREAM_TEMPLATES);
    let window =
        r#"{"action": "Open", "pre_state": {"open": false}, "post_state": {"open": true}}"#;
    sandbox.write("data/systems/gate/traces/pairs.ndjson", window);
    let snapshot = r#"{"state": {"a": 1}}"#;
    sandbox.write("data/systems/gate/traces/stream.jsonl", snapshot);
    let needs = [
        "`contract`",
        "`Open`, `Shut`",
        "repository.commit",
        "witness for `Safe`",
        "for `Open` over `open`",
        "stream.jsonl",
    ];
    sandbox.run("system verify gate").exits(2).says(&needs);
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn upstreams_own_windows_are_read() {
    let windows = shared("traces/public/upstream-windows");
    let sandbox = Sandbox::new();
    sandbox.write("data/systems/gate/task.yaml", UPSTREAM_TASK);
    sandbox.copy(&windows, "data/systems/gate/traces");
    let found = [
        "`HandleAppendEntriesRequest`",
        "`commitIndex`",
        "`AcquireLock`",
        "`lockHolder`",
    ];
    sandbox.run("system verify gate").exits(2).says(&found);
}
