//! `build` on stored runs: the evaluated board, the cache, and the care of the output folder.

use std::fs;
use std::process::Stdio;
use std::time::UNIX_EPOCH;

use e2e::{Output, assert_fields, assert_has, kill};
use serde_json::{Value, json};

use crate::common::{
    BOARD, SPEC, board, find, spin_extending, spin_only, spin_reference, standing, store,
    unparsable,
};

#[test]
fn stored_runs_are_scored_ranked_and_archived() {
    let sandbox = spin_only();
    for (entry, method) in [("reads", "direct_call"), ("recalls", "no_source")] {
        let about = format!("format: 1\nname: The one that {entry}\nmodel: m\nmethod: {method}\n");
        sandbox.write(&format!("data/submissions/{entry}/entry.yaml"), about);
        store(&sandbox, entry, "run_2/spin.tla", unparsable());
    }
    let from_windows = spin_reference().replace('\n', "\r\n");
    store(&sandbox, "reads", "run_10/spin.tla", from_windows);
    let record = json!({"format": 1, "tokens": {"input": 900, "output": 70}});
    store(&sandbox, "reads", "run_10/run.json", record);
    let manifest = json!({"format": 1, "status": "minor", "edit_count": 1, "applied": true});
    let repair = |file, text| store(&sandbox, "recalls", &format!("run_2/repaired/{file}"), text);
    repair("spin.tla", spin_reference());
    repair("repair_manifest.json", manifest.to_string());
    sandbox.run("build").exits(0);

    let archived = |file: &str| sandbox.read(&format!("{BOARD}/{file}"));
    let reads = find(&sandbox, "primary_rows", "model", "reads");
    assert_fields(&reads, json!({"overall_score": 1.0, "gen_tokens_out": 70}));
    assert_eq!(archived("specs/reads/spin/spin.tla"), spin_reference());
    let marks = archived("specs/reads/spin/tv_report.md");
    assert_has(&marks, &["| correct | 1.0 |"]);

    // A repair earns P3 and P4, and leaves P1 and P2 as they were.
    let expected = json!({"rank": 2, "phases": [0.5, null, 1.0, 1.0]});
    assert_fields(&standing(&sandbox, "recalls"), expected);
    assert_eq!(archived("specs/recalls/spin/spin.tla"), unparsable());
    let repaired = |file: &str| archived(&format!("specs_repaired/recalls/spin/{file}"));
    assert_eq!(repaired("spin.tla"), spin_reference());
    let kept: Value = repaired("repair_manifest.json").parse().unwrap();
    assert_eq!(kept, manifest);

    let gap = find(&sandbox, "source_gaps", "with_source", "reads");
    assert_eq!(gap["phases"].as_array().unwrap()[1..], [1.0, 1.0, 1.0]);
    let by_means = sandbox.run("reweight --board evaluated --mean --top 1");
    by_means.exits(0).prints(&["1  recalls"]);
}

#[test]
fn every_command_that_scores_a_board_survives_recursion_without_end() {
    let endless = "Naturals\nRECURSIVE Down(_)\nDown(n) == 1 + Down(n + 1)";
    let spec = spin_extending(endless, "Down(0) > 0");
    for line in ["reweight --board evaluated", "build"] {
        let sandbox = spin_only();
        store(&sandbox, "a", SPEC, &spec);
        store(&sandbox, "b", SPEC, format!("{spec}\n"));
        let said = ["Scored a/spin/run_1 (original): 0.150", "2 scored"];
        sandbox.run(line).exits(0).says(&said);
    }
}

#[test]
fn a_users_own_system_shows_its_reference_and_controls_unranked() {
    let sandbox = spin_only();
    sandbox.copy_built_in("systems/spin");
    sandbox.edit("data/systems/spin/task.yaml", "\nname: ", "\nname: My ");
    sandbox.run("build").exits(0);
    let data = board(&sandbox);
    assert_eq!(data["systems"][0]["name"], "My Asterinas Spinlock");
    let [reference, controls @ ..] = &data["entries"].as_array().unwrap()[..] else {
        panic!("no entries")
    };
    assert_fields(
        reference,
        json!({"rank": null, "phases": [1.0, 1.0, 1.0, 1.0]}),
    );
    assert!(controls.len() >= 2);
    for control in controls {
        assert_fields(control, json!({"kind": "control", "rank": null}));
    }
    for id in ["control-do-nothing", "control-toy-next"] {
        assert_eq!(standing(&sandbox, id)["phases"][2], 0.0, "{id}");
    }

    // A changed task is scored afresh, and a malformed one leaves the output as it was.
    sandbox.copy_built_in("systems/spin");
    sandbox.run("build").exits(0).says(&["Scored reference"]);
    let before = sandbox.files("out");
    sandbox.write("data/systems/spin/traces/cut.ndjson", "{\"format\":1,");
    sandbox
        .run("build")
        .exits(2)
        .says(&["systems/spin", "cut.ndjson:1"]);
    assert!(sandbox.files("out") == before);
}

#[test]
fn only_what_changed_is_scored_again_and_the_output_is_the_same() {
    let sandbox = spin_only();
    store(&sandbox, "a", SPEC, spin_reference());
    store(&sandbox, "b", SPEC, unparsable());
    sandbox
        .run("build")
        .exits(0)
        .says(&["2 scored, 0 unchanged"]);
    let cold = sandbox.files("out");
    Output::of(sandbox.command("build").env("RAYON_NUM_THREADS", "1"))
        .exits(0)
        .says(&["0 scored, 2 unchanged"]);
    assert!(sandbox.files("out") == cold);
    store(&sandbox, "b", "run_1/spin.cfg", "SPECIFICATION Spec\n");
    sandbox
        .run("build")
        .exits(0)
        .says(&["Scored b/spin/run_1", "1 scored, 1 unchanged"]);
}

#[cfg(unix)]
#[test]
fn an_unchanged_cell_keeps_its_files_unless_they_were_touched() {
    use std::os::unix::fs::MetadataExt;

    let sandbox = spin_only();
    let entries = ["kept", "edited", "removed", "renamed", "rewritten"];
    for entry in entries {
        store(&sandbox, entry, SPEC, unparsable());
    }
    let report = |entry: &str| format!("{BOARD}/specs/{entry}/spin/report.json");
    sandbox.run("build").exits(0);
    // Held open, so that no new file can be given the number of an old one.
    let held = entries.map(|entry| fs::File::open(sandbox.path(&report(entry))).unwrap());
    let edited = sandbox.read(&report("edited")).replace("spin", "spun");
    sandbox.write(&report("edited"), edited);
    fs::remove_file(sandbox.path(&report("removed"))).unwrap();
    let renamed = "format: 1\nname: New\n";
    sandbox.write("data/submissions/renamed/entry.yaml", renamed);
    store(&sandbox, "rewritten", SPEC, spin_reference());
    sandbox.run("build").exits(0);

    let is_kept = |(entry, old): (&str, fs::File)| {
        old.metadata().unwrap().ino() == sandbox.path(&report(entry)).metadata().unwrap().ino()
    };
    let kept = Vec::from_iter(entries.into_iter().zip(held).map(is_kept));
    assert_eq!(kept, [true, false, false, false, false]);
    sandbox.run("build --out afresh").exits(0);
    assert!(sandbox.files("out") == sandbox.files("afresh"));
}

#[test]
fn an_output_is_left_alone_only_while_it_is_current() {
    let sandbox = spin_only();
    for entry in ["a", "b"] {
        store(&sandbox, entry, SPEC, unparsable());
    }
    let table = format!("{BOARD}/detail.csv");
    let is_rewritten = |line: &str| {
        let file = fs::File::options().append(true).open(sandbox.path(&table));
        file.unwrap().set_modified(UNIX_EPOCH).unwrap();
        sandbox.run(line).exits(0);
        sandbox.path(&table).metadata().unwrap().modified().unwrap() != UNIX_EPOCH
    };
    sandbox.run("build").exits(0);
    assert!(!is_rewritten("build"));
    sandbox.write(&table, "cut short");
    assert!(is_rewritten("build"));
    fs::remove_dir_all(sandbox.path("data/submissions/b")).unwrap();
    assert!(is_rewritten("build"));
    sandbox.write("t.csv", "model,system,p1,p2,p3,p4\nm,s,1,1,1,1\n");
    sandbox.run("import t.csv").exits(0);
    assert!(is_rewritten("build"));
    assert!(!is_rewritten("build"));
    assert!(is_rewritten("build --base-path /repo/"));
}

#[test]
fn a_broken_submission_costs_only_its_own_cell() {
    let sandbox = spin_only();
    for entry in ["sound", "newer", "misspelt", "bad name", "reference"] {
        store(&sandbox, entry, SPEC, unparsable());
    }
    store(&sandbox, "huge", SPEC, " ".repeat(2 << 20));
    store(&sandbox, "binary", SPEC, "\0\0\0\0");
    store(&sandbox, "sound", "run_2/spin.tla", "\0\0\0\0");
    store(&sandbox, "empty", "run_1/run.json", "{\"format\": 1}");
    store(&sandbox, "newer", "run_1/run.json", "{\"format\": 2}");
    let misspelt = "format: 1\norganization: X\n";
    sandbox.write("data/submissions/misspelt/entry.yaml", misspelt);
    sandbox.write("data/submissions/sound/spinn/run_1/spin.tla", "");
    sandbox.run("build").exits(0).says(&[
        "limit of 1 MB",
        "not a text file",
        "has no spin.tla",
        "format 2",
        "did you mean `organisation`",
        "did you mean `spin`",
        "\"bad name\" cannot name an entry",
        "`reference` is kept",
    ]);
    assert_eq!(standing(&sandbox, "sound")["rank"], 1);
    assert!(standing(&sandbox, "misspelt")["unranked"].is_string());
    for entry in ["huge", "binary", "empty", "newer"] {
        let row = find(&sandbox, "primary_rows", "model", entry);
        let incomplete = json!({"overall_score": null, "notes": ["incomplete"]});
        assert_fields(&row, incomplete);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_reach_outside_the_data_folder() {
    let sandbox = spin_only();
    sandbox.write("private/spin/run_1/spin.tla", "not for the site");
    fs::create_dir_all(sandbox.path("data/submissions/file/spin/run_1")).unwrap();
    for (target, link) in [
        (
            "private/spin/run_1/spin.tla",
            "data/submissions/file/spin/run_1/spin.tla",
        ),
        ("private", "data/submissions/folder"),
        ("private", "data/published"),
    ] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    sandbox
        .run("build")
        .exits(0)
        .says(&["leaves the data folder"]);
    assert_eq!(sandbox.files_holding("out", "not for the site"), [""; 0]);
    sandbox.write("t.csv", "model,system,p1,p2,p3,p4\nm,s,1,1,1,1\n");
    sandbox
        .run("import t.csv")
        .exits(2)
        .says(&["leaves the data folder"]);
    assert_eq!(sandbox.files("private").len(), 1);
}

#[test]
fn build_deletes_only_what_it_wrote() {
    let sandbox = spin_only();
    sandbox.write("mine/notes.txt", "keep");
    sandbox
        .run("build --out mine")
        .exits(2)
        .says(&["not the output of a build"]);
    assert_eq!(sandbox.files("mine").len(), 1);

    store(&sandbox, "gone", SPEC, unparsable());
    sandbox.run("build").exits(0);
    sandbox.write("out/.git/HEAD", "keep");
    sandbox.write("out/boards/notes.txt", "keep");
    fs::remove_dir_all(sandbox.path("data/submissions/gone")).unwrap();
    sandbox.run("build").exits(0);
    assert_eq!(sandbox.read("out/.git/HEAD"), "keep");
    assert_eq!(sandbox.read("out/boards/notes.txt"), "keep");
    assert!(!sandbox.path(&format!("{BOARD}/specs/gone")).exists());
}

#[test]
fn a_build_waits_for_the_lock_and_can_be_killed_without_loss() {
    use std::io::{BufRead, BufReader};

    let sandbox = spin_only();
    sandbox.run("build").exits(0);
    let before = sandbox.files("out");
    store(&sandbox, "late", SPEC, unparsable());

    let lock = fs::File::open(sandbox.path("data/.cache/lock")).unwrap();
    lock.lock().unwrap();
    let mut command = sandbox.command("build");
    let mut build = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(build.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().starts_with("Waiting")));
    kill(&mut build);
    lock.unlock().unwrap();
    assert!(sandbox.files("out") == before);

    // The killed build leaves its work beside `data` and `out`, for the next to remove.
    let names = || sandbox.path("").read_dir().unwrap().count();
    assert_eq!(names(), 3);
    sandbox.run("build").exits(0);
    assert_eq!(names(), 2);
    assert_eq!(standing(&sandbox, "late")["rank"], 1);
}
