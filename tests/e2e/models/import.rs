//! `import` of the original benchmark's batch folders and spec archives.

use super::*;

const FOLDER: &str = "upstream/experiments/batch_20260418_130530";
const ARCHIVE: &str = "upstream/docs/leaderboard/specs";

/// A checkout that was made on another machine. Its batch has two specs and a failed generation,
/// with scores that are not ours.
fn with_checkout() -> Sandbox {
    let sandbox = spin_only();
    let log = "[2026-04-18 13:05:30,101] [INFO] [MainThread] Agent: direct_call (method: direct_call)\n\
        [2026-04-18 13:05:30,102] [INFO] [MainThread] Model: m\n";
    sandbox.write(&format!("{FOLDER}/experiment.log"), log);
    for (number, spec, total) in [(2, unparsable(), 0.1), (10, too_loose(), 1.0)] {
        let folder =
            format!("output/compilation_check/tla/spin/direct_call_m/202604181400{number}");
        sandbox.write(&format!("upstream/{folder}/spin.tla"), spec);
        sandbox.write(&format!("upstream/{folder}/spin.cfg"), CONFIG);
        let run = json!({
            "run_id": number, "generation_success": true, "generation_time": 12.5,
            "spec_path": format!("/home/someone/SysMoBench/{folder}/spin.tla"),
            "phase0_usage": {"usage": {"prompt_tokens": 900, "completion_tokens": number}},
            "total_score": total,
        });
        sandbox.write(&format!("{FOLDER}/spin/run_{number}.json"), run.to_string());
    }
    let failed = json!({"generation_success": false, "spec_path": null, "total_score": 0.0});
    sandbox.write(&format!("{FOLDER}/spin/run_1.json"), failed.to_string());
    sandbox.write(&format!("{FOLDER}/best_specs/spin.tla"), too_loose());
    sandbox
}

fn specs(sandbox: &Sandbox, entry: &str) -> Vec<String> {
    let files = sandbox.files(&format!("data/submissions/{entry}"));
    let specs = files.into_iter().filter(|(name, _)| name.ends_with(".tla"));
    specs.map(|it| String::from_utf8(it.1).unwrap()).collect()
}

#[test]
fn a_checkouts_runs_are_filed_once_and_scored_anew() {
    let sandbox = with_checkout();
    sandbox.write(&format!("{ARCHIVE}/m/spin/spin.tla"), too_loose());
    sandbox.write(&format!("{ARCHIVE}/other/spin/Spin.tla"), perfect());
    let table = sandbox.run("import upstream").exits(0).stdout;
    let row = table.lines().nth(1).unwrap().split_whitespace();
    let row = Vec::from_iter(row.take(6)).join(" ");
    assert_eq!(row, "m/spin 2 2 1.000 1.000 0.750");
    assert_eq!(specs(&sandbox, "m"), [unparsable(), too_loose()]);
    assert_eq!(stored(&sandbox, "spin.cfg"), CONFIG);
    let record = record(&sandbox);
    assert_eq!(record["imported_from"], "batch_20260418_130530/spin/run_2");
    assert_eq!(record["tokens"], json!({"input": 900, "output": 2}));

    let before = sandbox.files("data/submissions");
    for path in ["upstream", "upstream/experiments", FOLDER, ARCHIVE] {
        sandbox.run(&format!("import {path}")).exits(0);
        assert_eq!(sandbox.files("data/submissions"), before);
    }
    assert_eq!(standing(&sandbox, "other")["rank"], 1);
    assert_eq!(common::standing(&sandbox, "m")["rank"], 2);
}

#[test]
fn import_batch_and_the_board_take_the_same_run_for_the_best() {
    let sandbox = with_checkout();
    sandbox.run("import upstream").exits(0);
    // The better spec gets a repair that needs a binding, and so no longer counts beside the other.
    let manifest = json!({"format": 1, "status": "minor", "edit_count": 1});
    for (file, text) in [
        (
            "spin.tla",
            e2e::text_of("tests/fixtures/bindings/latch.tla"),
        ),
        (
            "binding.yaml",
            e2e::text_of("tests/fixtures/bindings/latch.yaml"),
        ),
        ("repair_manifest.json", manifest.to_string()),
    ] {
        common::store(&sandbox, "m", &format!("run_2/repaired/{file}"), text);
    }
    let by_import = sandbox.run("import upstream").exits(0).stdout;
    sandbox.write("data/submissions/m/entry.yaml", "format: 1\n");
    configure(&sandbox, &Mock::script([]), PLAIN);
    let by_batch = sandbox.run(BATCH).exits(0).stdout;
    let overall = format!(
        " {:.3}",
        standing(&sandbox, "m")["overall"].as_f64().unwrap()
    );
    for table in [by_import, by_batch] {
        assert!(
            table.contains(&overall) && !table.contains("1.000"),
            "{table}"
        );
    }
}

#[test]
fn a_batch_folder_on_its_own_gives_its_best_specs() {
    let sandbox = with_checkout();
    fs::remove_dir_all(sandbox.path("upstream/output")).unwrap();
    let output = sandbox.run(&format!("import {FOLDER}")).exits(0);
    output.says(&["run_2 is left out", "output/"]);
    assert_eq!(specs(&sandbox, "m"), [too_loose()]);
    assert_eq!(record(&sandbox)["tokens"]["output"], 10);
}

#[test]
fn what_cannot_be_read_costs_only_itself() {
    let sandbox = with_checkout();
    sandbox.write(&format!("{FOLDER}/spin/run_3.json"), "{\"run_id\": ");
    sandbox.write("upstream/notes.txt", "private");
    let stray = json!({"spec_path": "notes.txt"}).to_string();
    sandbox.write(&format!("{FOLDER}/spin/run_4.json"), stray);
    sandbox.write("upstream/experiments/batch_2/experiment.log", "cut off");
    sandbox.write(&format!("{ARCHIVE}/m/spinn/spin.tla"), perfect());
    sandbox.write(&format!("{ARCHIVE}/reference/spin/spin.tla"), perfect());
    let faults = [
        "run_3.json",
        "run_4",
        "batch_2 ",
        "mean `spin`",
        "`reference`",
    ];
    sandbox.run("import upstream").exits(0).says(&faults);
    assert_eq!(specs(&sandbox, ""), [unparsable(), too_loose()]);

    sandbox.write("repairs/m/spin/spin.tla", perfect());
    sandbox.write("repairs/m/spin/repair_manifest.json", "{}");
    sandbox
        .run("import repairs")
        .exits(2)
        .says(&["is a repair"]);
    sandbox.write("specs.zip", "PK");
    sandbox.run("import specs.zip").exits(2).says(&["unpack"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_a_spec_is_not_followed() {
    let sandbox = spin_only();
    sandbox.write("notes.txt", "private");
    sandbox.write("specs/m/spin/scores.json", "{}");
    let link = sandbox.path("specs/m/spin/spin.tla");
    std::os::unix::fs::symlink(sandbox.path("notes.txt"), link).unwrap();
    sandbox.run("import specs").exits(2).says(&["is a link"]);
}

#[test]
fn imported_runs_never_mix_with_generated_ones() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_checkout();
    configure(&sandbox, &mock, PLAIN);
    sandbox.run("import upstream --data first").exits(0);
    let later = "batch --systems spin --model m --method no_source --entry m --data first";
    sandbox.run(later).exits(2).says(&["`imported`", "--entry"]);

    batch(&sandbox).exits(0);
    sandbox.run("import upstream").exits(0);
    assert_eq!(specs(&sandbox, "m"), [perfect()]);
    assert_eq!(specs(&sandbox, "m-imported").len(), 2);
}

#[test]
fn a_sweep_can_be_written_as_a_batch_folder_and_read_back() {
    let (_mock, sandbox) = scripted(PLAIN, [too_loose(), perfect()].map(|it| answer(&it)));
    let line = "batch --all --model m --method no_source --entry m --runs 2 --output experiments";
    let output = sandbox.run(line).exits(0);
    let (_, rest) = output.stderr.split_once("Wrote ").unwrap();
    let folder = rest.lines().next().unwrap();
    let first = sandbox.json(&format!("{folder}/spin/run_1.json"));
    assert_eq!(first["phase3_tv"]["score"], 0.75);
    let summary = sandbox.json(&format!("{folder}/best_specs/summary.json"));
    assert_eq!(summary[0]["best_run_id"], 2);
    sandbox.run("import experiments").exits(0);
    assert_eq!(specs(&sandbox, "m-imported"), [too_loose(), perfect()]);
}
