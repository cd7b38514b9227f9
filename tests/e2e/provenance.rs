//! What a result says of its making, and the cache that is keyed by the same.

use e2e::Sandbox;

use crate::common::{board, spin_only, spin_reference};

const SPEC: &str = "data/submissions/m/spin/run_1/spin.tla";

fn with_one_run() -> Sandbox {
    let sandbox = spin_only();
    sandbox.write(SPEC, spin_reference());
    sandbox
}

#[test]
fn a_report_and_its_board_name_the_release_the_task_and_the_engine() {
    let sandbox = with_one_run();
    let line = format!("score {SPEC} --task spin --json");
    let score = || sandbox.run(&line).json();
    sandbox.run("build").exits(0);
    let (report, before) = (score(), board(&sandbox));
    assert_eq!(report["tool_version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["engine_revision"].as_str().unwrap().len(), 12);
    for key in ["tool_version", "engine", "engine_revision", "jar_sha256"] {
        assert_eq!(report[key], before[key], "{key}");
    }
    assert_eq!(
        report["task_revision"],
        before["systems"][0]["task_revision"]
    );

    sandbox.copy_built_in("systems/spin");
    sandbox.run("build").exits(0);
    sandbox.write("data/systems/spin/prompt.md", "Other words.\n");
    sandbox.run("build").exits(0).says(&["Specs: 0 scored"]);
    assert_eq!(score()["task_revision"], report["task_revision"]);

    let trace = sandbox.read("data/systems/spin/traces/seed-1.ndjson");
    sandbox.write("data/systems/spin/traces/again.ndjson", trace);
    sandbox.run("build").exits(0).says(&["Scored m/spin/run_1"]);
    let changed = board(&sandbox);
    assert_ne!(score()["task_revision"], report["task_revision"]);
    assert_ne!(changed["task_revision"], before["task_revision"]);
}

#[test]
fn a_cache_file_that_is_damaged_but_still_parses_is_scored_again() {
    let sandbox = with_one_run();
    sandbox.run("build").exits(0);
    let before = sandbox.files("out");
    for name in sandbox.files_holding("data/.cache/scores", "\"p3\":1.0") {
        let file = format!("data/.cache/scores/{name}");
        sandbox.edit(&file, "\"p3\":1.0", "\"p3\":0.0");
    }
    sandbox
        .run("build")
        .exits(0)
        .says(&["1 scored, 0 unchanged"]);
    assert!(sandbox.files("out") == before);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn another_jar_is_another_engine() {
    let sandbox = spin_only();
    sandbox.write(SPEC, "---- MODULE spin ----\nInit == (\n====\n");
    let build = |flags: &str| sandbox.run(&format!("build --engine tlc {flags}")).exits(0);
    build("").says(&["1 scored"]);
    build("").says(&["1 unchanged"]);

    sandbox.write("text.jar", "abc");
    build("--tla-tools text.jar").says(&["1 scored", "incomplete"]);
    let hash = &board(&sandbox)["jar_sha256"];
    assert!(hash.as_str().unwrap().starts_with("ba7816bf8f01cfea"));
}
