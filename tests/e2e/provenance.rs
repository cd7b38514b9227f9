//! What a result says of its making, and the cache that is keyed by the same.

use e2e::{Sandbox, files_under, root};

use crate::common::{BOARD, spin_only, spin_reference};

const SPEC: &str = "data/submissions/m/spin/run_1/spin.tla";

fn with_one_run() -> Sandbox {
    let sandbox = spin_only();
    sandbox.write(SPEC, spin_reference());
    sandbox
}

#[test]
fn a_report_and_its_board_name_the_release_the_task_and_the_engine() {
    let sandbox = with_one_run();
    let score = || {
        sandbox
            .run(&["score", SPEC, "--task", "spin", "--json"])
            .json()
    };
    sandbox.run(&["build"]).exits(0);
    let (report, board) = (score(), sandbox.json(&format!("{BOARD}/data.json")));
    assert_eq!(report["tool_version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["engine_revision"].as_str().unwrap().len(), 12);
    for key in ["tool_version", "engine", "engine_revision", "jar_sha256"] {
        assert_eq!(report[key], board[key], "{key}");
    }
    assert_eq!(
        report["task_revision"],
        board["systems"][0]["task_revision"]
    );

    sandbox.copy(&root().join("data/systems/spin"), "data/systems/spin");
    sandbox.run(&["build"]).exits(0);
    sandbox.write("data/systems/spin/prompt.md", "Other words.\n");
    sandbox.run(&["build"]).exits(0).says(&["Specs: 0 scored"]);
    assert_eq!(score()["task_revision"], report["task_revision"]);

    let trace = sandbox.read("data/systems/spin/traces/seed-1.ndjson");
    sandbox.write("data/systems/spin/traces/again.ndjson", trace);
    sandbox
        .run(&["build"])
        .exits(0)
        .says(&["Scored m/spin/run_1"]);
    let changed = sandbox.json(&format!("{BOARD}/data.json"));
    assert_ne!(score()["task_revision"], report["task_revision"]);
    assert_ne!(changed["task_revision"], board["task_revision"]);
}

#[test]
fn a_cache_file_that_is_damaged_but_still_parses_is_scored_again() {
    let sandbox = with_one_run();
    sandbox.run(&["build"]).exits(0);
    let before = files_under(&sandbox.path("out"));
    for name in files_under(&sandbox.path("data/.cache/scores")).keys() {
        let file = format!("data/.cache/scores/{name}");
        sandbox.write(
            &file,
            sandbox.read(&file).replace("\"p3\":1.0", "\"p3\":0.0"),
        );
    }
    sandbox
        .run(&["build"])
        .exits(0)
        .says(&["1 scored, 0 unchanged"]);
    assert!(files_under(&sandbox.path("out")) == before);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn another_jar_is_another_engine() {
    let sandbox = spin_only();
    sandbox.write(SPEC, "---- MODULE spin ----\nInit == (\n====\n");
    let build = |flags: &[&str]| {
        let output = sandbox.run(&[&["build", "--engine", "tlc"], flags].concat());
        output.exits(0)
    };
    build(&[]).says(&["1 scored"]);
    build(&[]).says(&["1 unchanged"]);
    sandbox.write("text.jar", "abc");
    build(&["--tla-tools", "text.jar"]).says(&["1 scored", "incomplete"]);
    let hash = &sandbox.json(&format!("{BOARD}/data.json"))["jar_sha256"];
    assert!(hash.as_str().unwrap().starts_with("ba7816bf8f01cfea"));
}
