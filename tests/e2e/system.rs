//! `system new` and `system verify`.

use e2e::{Output, Sandbox, shared};

const UPSTREAM_TASK: &str = "name: Gate\nrepository: {url: x, branch: main}\nspecModule: gate\ntv: {target_actions: [Open, Shut]}\n";
const UPSTREAM_TEMPLATES: &str =
    "invariants:\n  - {name: Safe, type: safety, tla_example: Safe == TRUE}\n";

#[test]
fn the_spinlock_is_proved() {
    let text = Sandbox::new()
        .run(&["system", "verify", "spin"])
        .exits(0)
        .stdout;
    assert!(text.contains("spin is proved"), "{text}");
}

#[test]
#[ignore = "needs python3"]
fn a_new_system_is_proved_and_scored_once_it_is_recorded_and_pinned() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["system", "new", "gate"])
        .exits(0)
        .says(&["BRIEF.md"]);
    sandbox
        .run(&["system", "new", "gate"])
        .exits(2)
        .says(&["already"]);
    sandbox.run(&["system", "new", "../gate"]).exits(2);

    let record = ["data/systems/gate/harness/record.py", "data/systems/gate"];
    Output::of(sandbox.program("python3").args(record)).exits(0);
    sandbox
        .run(&["system", "verify", "gate"])
        .exits(1)
        .prints(&["needs a whole commit id", "1 of 13 checks fail"]);

    let task = sandbox.read("data/systems/gate/task.yaml");
    let task = task.replace("commit: TODO", &format!("commit: {}", "a".repeat(40)));
    sandbox.write(
        "data/systems/gate/task.yaml",
        task.replace("sha256: TODO", &format!("sha256: {}", "b".repeat(64))),
    );
    sandbox.run(&["system", "verify", "gate"]).exits(0);
    sandbox
        .run(&[
            "score",
            "data/systems/gate/reference/gate.tla",
            "--task",
            "gate",
        ])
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
    sandbox.write(
        "data/systems/gate/traces/stream.jsonl",
        r#"{"state": {"a": 1}}"#,
    );
    let needs = [
        "`contract`",
        "`Open`, `Shut`",
        "repository.commit",
        "witness for `Safe`",
        "for `Open` over `open`",
        "stream.jsonl",
    ];
    sandbox
        .run(&["system", "verify", "gate"])
        .exits(2)
        .says(&needs);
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
    sandbox
        .run(&["system", "verify", "gate"])
        .exits(2)
        .says(&found);
}
