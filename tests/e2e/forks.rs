//! Forks: their prompts, their verdicts, their faults, and the manual's way to make one.

use e2e::{Output, Sandbox, assert_fields, manual, text_of};
use serde_json::{Value, json};

use crate::common::spin_reference;

const TASK: &str = "data/systems/gate/task.yaml";
const PATCHES: &str = "data/systems/gate/patches.yaml";
const FORK: &str = "data/forks/gate.one/fork.yaml";
/// The SHA-256 of the manual's `gate.py`.
const GATE_HASH: &str = "12705fce6ec7172e881ae0459b3d7d46c81a5d08653625eb04642e40aaf3bf42";

fn walk_through(label: &str) -> Vec<String> {
    manual::blocks("adding-a-fork.md", "Forking your own system", label)
}

/// The manual's system and its fork, not yet recorded.
fn gate() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("system new gate").exits(0);
    sandbox.edit(TASK, "commit: TODO", &format!("commit: {}", "a".repeat(40)));
    sandbox.edit(TASK, "path: TODO", "path: gate.py");
    sandbox.edit(TASK, "sha256: TODO", &format!("sha256: {GATE_HASH}"));
    sandbox.edit(TASK, "source: TODO, file and line", "source: gate.py:6");
    let (python, yaml) = (walk_through("python"), walk_through("yaml"));
    sandbox.write("src/gate.py", &python[0]);
    sandbox.write("record.py", &python[1]);
    sandbox.write(PATCHES, &yaml[0]);
    sandbox.write(FORK, &yaml[1]);
    sandbox
}

fn recorded_gate() -> Sandbox {
    let sandbox = gate();
    Output::of(&mut sandbox.shell(&walk_through("sh")[0]))
        .exits(0)
        .prints(&["gate.one is proved"]);
    sandbox
}

fn score(sandbox: &Sandbox, task: &str, spec: &str) -> Value {
    sandbox.write("spec.tla", spec);
    sandbox
        .run(&format!("score spec.tla --task {task} --json"))
        .json()
}

fn free(permits: u32) -> Value {
    json!({"free": {"#bigint": permits.to_string()}})
}

fn verdicts(report: &Value) -> Vec<&str> {
    let patches = report["patches"].as_array().unwrap();
    patches
        .iter()
        .map(|it| it["verdict"].as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "needs python3"]
fn a_spec_reads_recites_or_does_neither() {
    let sandbox = recorded_gate();
    let original = sandbox.read("data/systems/gate/reference/gate.tla");
    let releasing = |effect| original.replace("free' = free + 1", effect);

    let read = score(&sandbox, "gate.one", &releasing("free' = Permits"));
    assert_eq!(verdicts(&read), ["read"]);
    assert_eq!(read["overall"], 1.0);
    for neither in [
        "free' \\in {free + 1, Permits}",
        "free' = IF free > 4 THEN Permits ELSE free + 1",
        "FALSE",
        "free' = 1 \\div 0",
        "not TLA+ (",
    ] {
        let report = score(&sandbox, "gate.one", &releasing(neither));
        assert_eq!(verdicts(&report), ["neither"], "{neither}");
        assert_eq!(report["patches"][0]["window"]["fork"], free(8));
    }

    let recited = score(&sandbox, "gate.one", &original);
    assert_eq!(verdicts(&recited), ["recited"]);
    let patch = &recited["patches"][0];
    assert_eq!(
        patch["changes"],
        json!([{"file": "gate.py", "line": 14, "last_line": 14, "before": "+= 1", "after": "= self.permits"}])
    );
    let window = &patch["window"];
    let before = window["pre"]["free"]["#bigint"].as_str().unwrap();
    let one_more = free(before.parse::<u32>().unwrap() + 1);
    assert_fields(window, json!({"original": one_more, "spec": one_more}));
    assert_eq!(patch["location"]["line"], 13);
    sandbox
        .run("score spec.tla --task gate.one")
        .exits(1)
        .prints(&["0 of 1 read", "recited  release-frees-all", "gate.py:14"]);
}

#[test]
#[ignore = "needs python3"]
fn the_prompt_differs_from_the_systems_in_the_patched_tokens_only() {
    let sandbox = recorded_gate();
    let prompt = |task, method| {
        let line = format!("prompt --task {task} --method {method} --source-dir src");
        sandbox.run(&line).exits(0).stdout
    };
    assert_eq!(
        prompt("gate.one", "direct_call"),
        prompt("gate", "direct_call").replace("+= 1", "= self.permits")
    );
    assert_eq!(prompt("gate.one", "no_source"), prompt("gate", "no_source"));
    sandbox
        .run("prompt --task gate.one --source-dir patched")
        .exits(2)
        .says(&["is not the pinned version"]);
}

#[test]
#[ignore = "needs python3"]
fn removed_and_added_lines_move_the_ranges_that_the_prompt_shows() {
    let sandbox = recorded_gate();
    sandbox.edit(TASK, "    sha256:", "    lines: [5-9, 11-14]\n    sha256:");
    let edits = "- {file: gate.py, remove: 6-7}\n      \
        - {file: gate.py, line: 9, find: return True}\n      \
        - {file: gate.py, line: 14, find: \"+= 1\", replace: \"= 0\\nself.free += self.permits\"}";
    let edit = "- {file: gate.py, line: 14, find: \"+= 1\", replace: \"= self.permits\"}";
    sandbox.edit(PATCHES, edit, edits);
    sandbox.run("fork choose gate.one --from runs").exits(0);
    sandbox.run("prompt --task gate.one --source-dir src").exits(0).prints(&[
        "````\n    def acquire(self) -> bool:\n        self.free -= 1\n\n[...]\n\n    def release",
        "        self.free = 0\n        self.free += self.permits\n````",
    ]);
}

#[test]
fn a_faulty_patch_or_fork_is_named_with_its_file_and_cause() {
    for (file, find, replace, message) in [
        (
            PATCHES,
            "line: 14",
            "line: 13",
            "patches.yaml:7: the patch `release-frees-all` does not apply: gate.py:13 has `+= 1` 0 times",
        ),
        (PATCHES, "line: 14", "line: 99", "gate.py has only 15 lines"),
        (
            PATCHES,
            "line: 14",
            "line: 0",
            "needs either `line` (from 1) and `find`",
        ),
        (
            PATCHES,
            "file: gate.py",
            "file: gait.py",
            "patches.yaml:7: unknown source file `gait.py`; did you mean `gate.py`?",
        ),
        (
            PATCHES,
            "free + 1",
            "free + 2",
            "patches.yaml:9: the patch `release-frees-all` does not apply: the reference has this text 0 times",
        ),
        (
            PATCHES,
            "[OneAtATime]",
            "[OneAtATim]",
            "patches.yaml:10: unknown property `OneAtATim`",
        ),
        (
            PATCHES,
            "violates: [OneAtATime]",
            "forbidden: {Release: [{when: fre = 0, reason: x, source: y}]}",
            "gate/patches.yaml:10:",
        ),
        (
            FORK,
            "frees-all",
            "frees-al",
            "gate.one/fork.yaml:2: unknown patch `release-frees-al`; did you mean",
        ),
        (
            FORK,
            "frees-all",
            "frees-all, release-frees-all",
            "is listed twice",
        ),
        (FORK, "release-frees-all", "", "needs at least one patch"),
    ] {
        let sandbox = gate();
        sandbox.edit(file, find, replace);
        sandbox
            .run("fork patch gate.one --source-dir src")
            .exits(2)
            .says(&[message]);
        assert_eq!(sandbox.read("src/gate.py"), walk_through("python")[0]);
    }
    let sandbox = gate();
    let prompt = |task| sandbox.run(&format!("prompt --task {task}")).exits(2);
    prompt("gate.one").says(&["gate.one/recording.yaml: this file is missing"]);
    prompt("gate.two").says(&["there is no fork `gate.two`", "gate has gate.one"]);
}

#[test]
#[ignore = "needs python3"]
fn traces_that_are_older_than_the_patches_are_refused() {
    let sandbox = recorded_gate();
    sandbox.edit(PATCHES, "A release frees one", "It frees one");
    sandbox.run("system verify gate.one --only patch").exits(0);
    sandbox.edit(PATCHES, "= self.permits", "+= 2");
    sandbox
        .run("system verify gate.one")
        .exits(2)
        .says(&["gate.one/recording.yaml:2: the traces are older than the fork's patches"]);
}

#[test]
#[ignore = "needs python3"]
fn a_fork_is_not_proved_if_its_recordings_do_not_show_a_patch() {
    let sandbox = recorded_gate();
    for name in sandbox.files_holding("data/forks/gate.one", "\"Release\"") {
        let path = format!("data/forks/gate.one/{name}");
        let text = sandbox.read(&path);
        let lines = text.split_inclusive('\n');
        let before_release = lines.take_while(|line| !line.contains("Release"));
        sandbox.write(&path, before_release.collect::<String>());
    }
    sandbox
        .run("system verify gate.one --only patch")
        .exits(1)
        .prints(&[
            "`release-frees-all` has 0 deciding windows, and needs 5",
            "examples/: no window decides `release-frees-all`",
            "`release-frees-all` has the verdict `neither`",
        ]);
}

#[test]
#[ignore = "needs python3"]
fn recordings_of_other_code_make_no_fork_and_fail_a_replay() {
    let sandbox = recorded_gate();
    let replay = |folder| sandbox.run(&format!("system replay gate.one --from {folder}"));
    replay("runs").exits(0).prints(&["all 800 times"]);
    let unpatched = "mkdir other; SOURCE_DIR=src python3 record.py gate other 1:40";
    Output::of(&mut sandbox.shell(unpatched)).exits(0);
    let fault = "the reference's `Release` does not do exactly what the real code did";
    replay("other")
        .exits(1)
        .prints(&["other/seed-1.ndjson:", fault]);
    sandbox
        .run("fork choose gate.one --from other")
        .exits(1)
        .prints(&[fault]);
    sandbox.run("system verify gate.one --only patch").exits(0);
}

#[test]
#[ignore = "needs python3"]
fn a_patch_that_only_refuses_a_call_is_decided_by_the_refusals() {
    let sandbox = gate();
    let patch = "format: 1\npatches:\n  - id: release-frees-all\n    original: x\n    patched: y\n    \
        source: [{file: gate.py, line: 12, find: '== self.permits', replace: '> 0'}]\n    \
        reference: [{find: free < Permits, replace: free = 0}]\n    \
        forbidden: {Release: [{when: free > 0, reason: It waits for the last., source: 'gate.py:12'}]}\n";
    sandbox.write(PATCHES, patch);
    Output::of(&mut sandbox.shell(&walk_through("sh")[0])).exits(0);
    let original = sandbox.read("data/systems/gate/reference/gate.tla");
    let report = score(&sandbox, "gate.one", &original);
    assert_eq!(verdicts(&report), ["recited"]);
    assert_eq!(report["patches"][0]["window"]["fork"], Value::Null);
}

#[test]
fn each_patch_of_a_fork_gets_its_own_verdict() {
    let spec = spin_reference().replace("/\\ locked' = TRUE", "/\\ locked' = ~locked");
    let report = score(&Sandbox::new(), "spin.birch", &spec);
    assert_eq!(report["patches"][1]["id"], "attempt-flips-the-flag");
    assert_eq!(verdicts(&report), ["recited", "read"]);
}

#[test]
fn a_recited_spec_hides_a_historic_bug() {
    let spec = text_of("data/systems/mutex/reference/mutex.tla");
    let report = score(&Sandbox::new(), "mutex.amber", &spec);
    let fix = "458a6a5b3b01aebe78c124fe20be91a91f0139da";
    assert_eq!(report["patches"][0]["fixed_in"], fix);
    assert!(verdicts(&report).iter().all(|it| *it == "recited"));
    let exclusion = &report["invariants"]["properties"][0];
    assert_eq!(exclusion["name"], "MutualExclusion");
    assert_eq!(exclusion["verdict"], "fail");
}

#[test]
fn a_draw_repeats_and_has_no_patches_that_clash() {
    let sandbox = Sandbox::new();
    let draw = |seed: u32| {
        let line = format!("fork draw rwmutex --seed {seed}");
        sandbox.run(&line).exits(0).stdout
    };
    let draws = Vec::from_iter((0..8).map(draw));
    assert_eq!(draw(0), draws[0]);
    for (seed, drawn) in draws.iter().enumerate() {
        assert!(!draws[..seed].contains(drawn));
        let patches = drawn.matches("\n  - ").count();
        assert!((3..=6).contains(&patches), "{drawn}");
        sandbox.write("data/forks/rwmutex.x/fork.yaml", drawn);
        sandbox
            .run("system verify rwmutex.x")
            .says(&["recording.yaml: this file is missing"]);
    }
    let both = "format: 1\npatches: [upgrade-admits-readers, upreader-holds-back-readers]\n";
    sandbox.write("data/forks/rwmutex.x/fork.yaml", both);
    sandbox.run("system verify rwmutex.x").exits(2).says(&[
        "fork.yaml:2:",
        "clash: both edit ostd/src/sync/rwmutex.rs:160",
    ]);
    sandbox
        .run("fork draw curp --seed 1")
        .exits(2)
        .says(&["no patches.yaml"]);
}
