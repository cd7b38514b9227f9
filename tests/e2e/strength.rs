//! What `system verify` shows of a task's strength, and checks against the real code and its source.

use e2e::{Output, Sandbox, assert_has, root, text_of};

const REFERENCE: &str = "reference/spin.tla";

/// A sandbox with its own copy of the spinlock's task, edited.
fn spin_with(edits: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_built_in("systems/spin");
    for (file, old, new) in edits {
        sandbox.edit(&format!("data/systems/spin/{file}"), old, new);
    }
    sandbox
}

fn verify(sandbox: &Sandbox, flags: &str) -> Output {
    sandbox.run(&format!("system verify spin {flags}"))
}

#[test]
fn a_guard_that_nothing_needs_is_an_unexercised_branch_and_a_survivor() {
    for flags in ["--only branches", "--mutants --only mechanical"] {
        let text = verify(&Sandbox::new(), flags).exits(0).stdout;
        assert!(
            !text.contains("never") && !text.contains("survives"),
            "{text}"
        );
    }
    // Only a holder can release, and then the flag is set.
    let guarded = "/\\ locked /\\ locked' = FALSE";
    let sandbox = spin_with(&[(REFERENCE, "/\\ locked' = FALSE", guarded)]);
    verify(&sandbox, "--only branches")
        .exits(0)
        .prints(&["spin.tla:49: never false: locked"]);
    verify(&sandbox, "--mutants --only mechanical")
        .exits(0)
        .prints(&[
            "survives: spin.tla:49:8, in ReleaseLock: `TRUE` for `locked` (dropped guard)",
            " s  mechanical",
        ])
        .says(&["mechanical mutants scored"]);
}

#[test]
fn a_scenario_that_cannot_be_followed_is_named_with_its_call() {
    for (calls, status, said) in [
        (
            "[AcquireLock, t1], [AcquireLock, t5], [Spin, t5]",
            0,
            "12 of 12",
        ),
        (
            "[AcquireLock, t1], [Spin, t1]",
            1,
            "call 2 of this scenario, of `Spin`",
        ),
        ("[AcquireLock, t9]", 1, "call 1 of this scenario"),
        ("[AcquireLok, t1]", 2, "did you mean `AcquireLock`"),
        ("[AcquireLock]", 2, "do not fit `AcquireLock(t)`"),
        ("[1]", 2, "a call is a list"),
    ] {
        let scenario =
            format!("\nscenarios: [{{description: A way., calls: [{calls}]}}]\ncontract:");
        let sandbox = spin_with(&[("task.yaml", "\ncontract:", &scenario)]);
        let output = verify(&sandbox, "--only branches").exits(status);
        assert_has(&(output.stdout + &output.stderr), &[said]);
    }
}

#[test]
fn a_fault_that_only_a_scenario_reaches_loses_a_mark() {
    let sandbox = Sandbox::new();
    sandbox.copy(&root().join("data/systems/zookeeper/reference"), ".");
    let condition = "IF a.state = \"LOOKING\" \\/ b.state = \"LOOKING\"";
    sandbox.edit("zookeeper.tla", condition, "IF FALSE");
    sandbox
        .run("score zookeeper.tla --task zookeeper")
        .exits(1)
        .prints(&["P3 HandleNotification: differs from the reference"]);
}

#[test]
fn no_mutant_counts_as_caught_while_the_reference_is_wrong() {
    let sandbox = spin_with(&[(REFERENCE, "locked' = FALSE", "locked' = TRUE")]);
    verify(&sandbox, "--mutants --only mechanical")
        .exits(1)
        .prints(&["the reference itself loses"]);
}

#[test]
fn a_safety_property_that_a_recording_breaks_is_a_fault() {
    let claim = "always: Cardinality(Holders) <= 1";
    for wrong in [
        "always: Cardinality(Spinners) <= 1",
        "step: locked => locked'",
    ] {
        let sandbox = spin_with(&[("invariants.yaml", claim, wrong)]);
        let said = ["traces/seed-", "the real code violates `MutualExclusion`"];
        verify(&sandbox, "--only safety").exits(1).prints(&said);
        let expected = format!("{wrong}\n    expect: violated");
        let sandbox = spin_with(&[("invariants.yaml", claim, &expected)]);
        verify(&sandbox, "--only safety").exits(0);
    }
}

#[test]
fn hashes_and_cited_lines_are_checked_against_a_checkout() {
    verify(&Sandbox::new(), "--only hashes")
        .exits(0)
        .prints(&["not checked"]);

    let source = "fn lock() {}\n".repeat(200) + "\n";
    let hash = "dd889535959bc9b377fed2538032fb389fb9c71dd6be42a230c99b23ff12de29";
    let task = text_of("data/systems/spin/task.yaml");
    let pinned = task
        .lines()
        .filter_map(|line| line.strip_prefix("    sha256: "));
    let repinned: Vec<_> = pinned.map(|old| ("task.yaml", old, hash)).collect();
    let with = |old: &str, new: &str| {
        let sandbox = spin_with(&[&repinned[..], &[("task.yaml", old, new)]].concat());
        sandbox.write("checkout/ostd/src/sync/spin.rs", &source);
        sandbox.write("checkout/ostd/src/sync/guard.rs", &source);
        verify(&sandbox, "--only hashes --source-dir checkout")
    };
    with("spin.rs:73", "spin.rs:200")
        .exits(0)
        .prints(&["2 of 2 files"]);
    for (old, new, said) in [
        ("spin.rs:73", "spin.rs:202", "the file has 201 lines"),
        ("spin.rs:73", "spin.rs:201", "that line is blank"),
        ("spin.rs:73", "spin.rs", "a path and a line"),
        ("spin.rs:73", "gone.rs:1", "gone.rs"),
        ("[1-47]", "[1-470]", "go up to 470"),
        (hash, &"b".repeat(64), "is not the pinned version"),
    ] {
        with(old, new).exits(1).prints(&[said]);
    }
}
