//! `build` on stored runs: the evaluated board, the cache, and the care of the output folder.

use std::fs;
use std::process::Stdio;
use std::time::UNIX_EPOCH;

use e2e::{Output, Sandbox, files_under, root};
use serde_json::json;

use crate::common::{BOARD, find, spin_only, spin_reference, standing};

/// The reference, with one definition that SANY rejects.
fn unparsable() -> String {
    spin_reference().replacen("\nInit ==", "\nBroken == (1 +\nInit ==", 1)
}

fn store(sandbox: &Sandbox, entry: &str, run: &str, spec: &str) {
    sandbox.write(
        &format!("data/submissions/{entry}/spin/{run}/spin.tla"),
        spec,
    );
}

#[test]
fn stored_runs_are_scored_ranked_and_archived() {
    let sandbox = spin_only();
    for (entry, method) in [("reads", "direct_call"), ("recalls", "no_source")] {
        let about = format!("format: 1\nname: The one that {entry}\nmodel: m\nmethod: {method}\n");
        sandbox.write(&format!("data/submissions/{entry}/entry.yaml"), about);
        store(&sandbox, entry, "run_2", &unparsable());
    }
    store(
        &sandbox,
        "reads",
        "run_10",
        &spin_reference().replace('\n', "\r\n"),
    );
    let record = json!({"format": 1, "tokens": {"input": 900, "output": 70}});
    sandbox.write(
        "data/submissions/reads/spin/run_10/run.json",
        record.to_string(),
    );
    store(&sandbox, "recalls", "run_2/repaired", &spin_reference());
    let manifest = json!({"format": 1, "status": "minor", "edit_count": 1, "applied": true});
    sandbox.write(
        "data/submissions/recalls/spin/run_2/repaired/repair_manifest.json",
        manifest.to_string(),
    );
    sandbox.run(&["build"]).exits(0);

    let reads = find(&sandbox, "primary_rows", "model", "reads");
    assert_eq!(
        (&reads["overall_score"], &reads["gen_tokens_out"]),
        (&json!(1.0), &json!(70))
    );
    assert_eq!(
        sandbox.read(&format!("{BOARD}/specs/reads/spin/spin.tla")),
        spin_reference()
    );
    assert!(
        sandbox
            .read(&format!("{BOARD}/specs/reads/spin/tv_report.md"))
            .contains("| correct | 1.0 |")
    );

    // A repair earns P3 and P4, and leaves P1 and P2 as they were.
    let p1 = find(&sandbox, "primary_rows", "model", "recalls")["phase1_score"].clone();
    assert!(p1.as_f64().unwrap() < 0.5);
    let recalls = standing(&sandbox, "recalls");
    assert_eq!(
        (&recalls["rank"], &recalls["phases"]),
        (&json!(2), &json!([p1, null, 1.0, 1.0]))
    );
    assert_eq!(
        sandbox.read(&format!("{BOARD}/specs/recalls/spin/spin.tla")),
        unparsable()
    );
    assert_eq!(
        sandbox.read(&format!("{BOARD}/specs_repaired/recalls/spin/spin.tla")),
        spin_reference()
    );
    assert_eq!(
        sandbox.json(&format!(
            "{BOARD}/specs_repaired/recalls/spin/repair_manifest.json"
        )),
        manifest
    );

    let gap = find(&sandbox, "source_gaps", "with_source", "reads");
    assert_eq!(gap["phases"].as_array().unwrap()[1..], [1.0, 1.0, 1.0]);
    let printed = sandbox
        .run(&["reweight", "--board", "evaluated", "--mean", "--top", "1"])
        .exits(0)
        .stdout;
    assert!(printed.contains("1  recalls"), "{printed}");
}

#[test]
fn every_command_that_scores_a_board_survives_recursion_without_end() {
    let endless = "\nRECURSIVE Down(_)\nDown(n) == 1 + Down(n + 1)\nInit ==\n    /\\ Down(0) > 0\n";
    let spec = spin_reference()
        .replacen("\nInit ==\n", endless, 1)
        .replacen("CONSTANT", "EXTENDS Naturals\nCONSTANT", 1);
    for args in [&["reweight", "--board", "evaluated"][..], &["build"]] {
        let sandbox = spin_only();
        store(&sandbox, "a", "run_1", &spec);
        store(&sandbox, "b", "run_1", &format!("{spec}\n"));
        let said = ["Scored a/spin/run_1 (original): 0.150", "2 scored"];
        sandbox.run(args).exits(0).says(&said);
    }
}

#[test]
fn a_users_own_system_shows_its_reference_and_controls_unranked() {
    let sandbox = spin_only();
    sandbox.copy(&root().join("data/systems/spin"), "data/systems/spin");
    let task = sandbox.read("data/systems/spin/task.yaml");
    sandbox.write(
        "data/systems/spin/task.yaml",
        task.replacen("\nname: ", "\nname: My ", 1),
    );
    sandbox.run(&["build"]).exits(0);
    let data = sandbox.json(&format!("{BOARD}/data.json"));
    assert!(
        data["systems"][0]["name"]
            .as_str()
            .unwrap()
            .starts_with("My ")
    );
    let [reference, controls @ ..] = &data["entries"].as_array().unwrap()[..] else {
        panic!("no entries")
    };
    assert_eq!(
        (&reference["rank"], &reference["phases"]),
        (&json!(null), &json!([1.0, 1.0, 1.0, 1.0]))
    );
    assert!(controls.len() >= 2);
    for control in controls {
        assert!(
            control["kind"] == "control" && control["rank"].is_null(),
            "{control}"
        );
    }
    for id in ["control-do-nothing", "control-toy-next"] {
        let control = standing(&sandbox, id);
        assert!(
            control.is_object() && control["phases"][2].as_f64() <= Some(0.0),
            "{control}"
        );
    }

    // A changed task is scored afresh, and a malformed one leaves the output as it was.
    sandbox.write("data/systems/spin/task.yaml", &task);
    sandbox.run(&["build"]).exits(0).says(&["Scored reference"]);
    let before = files_under(&sandbox.path("out"));
    sandbox.write("data/systems/spin/traces/cut.ndjson", "{\"format\":1,");
    sandbox
        .run(&["build"])
        .exits(2)
        .says(&["systems/spin", "cut.ndjson:1"]);
    assert!(files_under(&sandbox.path("out")) == before);
}

#[test]
fn only_what_changed_is_scored_again_and_the_output_is_the_same() {
    let sandbox = spin_only();
    store(&sandbox, "a", "run_1", &spin_reference());
    store(&sandbox, "b", "run_1", &unparsable());
    sandbox
        .run(&["build"])
        .exits(0)
        .says(&["2 scored, 0 unchanged"]);
    let cold = files_under(&sandbox.path("out"));
    Output::of(sandbox.command(&["build"]).env("RAYON_NUM_THREADS", "1"))
        .exits(0)
        .says(&["0 scored, 2 unchanged"]);
    assert!(files_under(&sandbox.path("out")) == cold);
    sandbox.write(
        "data/submissions/b/spin/run_1/spin.cfg",
        "SPECIFICATION Spec\n",
    );
    sandbox
        .run(&["build"])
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
        store(&sandbox, entry, "run_1", &unparsable());
    }
    let report = |entry: &str| format!("{BOARD}/specs/{entry}/spin/report.json");
    sandbox.run(&["build"]).exits(0);
    // Held open, so that no new file can be given the number of an old one.
    let held = entries.map(|entry| fs::File::open(sandbox.path(&report(entry))).unwrap());
    let edited = sandbox.read(&report("edited")).replace("spin", "spun");
    sandbox.write(&report("edited"), edited);
    fs::remove_file(sandbox.path(&report("removed"))).unwrap();
    sandbox.write(
        "data/submissions/renamed/entry.yaml",
        "format: 1\nname: New\n",
    );
    store(&sandbox, "rewritten", "run_1", &spin_reference());
    sandbox.run(&["build"]).exits(0);

    let is_kept = |(entry, old): (&str, fs::File)| {
        old.metadata().unwrap().ino() == sandbox.path(&report(entry)).metadata().unwrap().ino()
    };
    let kept = Vec::from_iter(entries.into_iter().zip(held).map(is_kept));
    assert_eq!(kept, [true, false, false, false, false]);
    sandbox.run(&["build", "--out", "afresh"]).exits(0);
    assert!(files_under(&sandbox.path("out")) == files_under(&sandbox.path("afresh")));
}

#[test]
fn an_output_is_left_alone_only_while_it_is_current() {
    let sandbox = spin_only();
    for entry in ["a", "b"] {
        store(&sandbox, entry, "run_1", &unparsable());
    }
    let table = format!("{BOARD}/detail.csv");
    let is_rewritten = |arguments: &[&str]| {
        let file = || {
            fs::File::options()
                .append(true)
                .open(sandbox.path(&table))
                .unwrap()
        };
        file().set_modified(UNIX_EPOCH).unwrap();
        sandbox.run(arguments).exits(0);
        file().metadata().unwrap().modified().unwrap() != UNIX_EPOCH
    };
    sandbox.run(&["build"]).exits(0);
    assert!(!is_rewritten(&["build"]));
    sandbox.write(&table, "cut short");
    assert!(is_rewritten(&["build"]));
    fs::remove_dir_all(sandbox.path("data/submissions/b")).unwrap();
    assert!(is_rewritten(&["build"]));
    sandbox.write("t.csv", "model,system,p1,p2,p3,p4\nm,s,1,1,1,1\n");
    sandbox.run(&["import", "t.csv"]).exits(0);
    assert!(is_rewritten(&["build"]));
    assert!(!is_rewritten(&["build"]));
    assert!(is_rewritten(&["build", "--base-path", "/repo/"]));
}

#[test]
fn a_broken_submission_costs_only_its_own_cell() {
    let sandbox = spin_only();
    for entry in ["sound", "newer", "misspelt", "bad name", "reference"] {
        store(&sandbox, entry, "run_1", &unparsable());
    }
    store(&sandbox, "huge", "run_1", &" ".repeat(2 << 20));
    store(&sandbox, "binary", "run_1", "\0\0\0\0");
    store(&sandbox, "sound", "run_2", "\0\0\0\0");
    sandbox.write(
        "data/submissions/empty/spin/run_1/run.json",
        "{\"format\": 1}",
    );
    sandbox.write(
        "data/submissions/newer/spin/run_1/run.json",
        "{\"format\": 2}",
    );
    sandbox.write(
        "data/submissions/misspelt/entry.yaml",
        "format: 1\norganization: X\n",
    );
    sandbox.write("data/submissions/sound/spinn/run_1/spin.tla", "");
    sandbox.run(&["build"]).exits(0).says(&[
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
        assert_eq!(
            (&row["overall_score"], &row["notes"]),
            (&json!(null), &json!(["incomplete"]))
        );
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
        .run(&["build"])
        .exits(0)
        .says(&["leaves the data folder"]);
    for (name, content) in files_under(&sandbox.path("out")) {
        assert!(
            !String::from_utf8_lossy(&content).contains("not for the site"),
            "{name}"
        );
    }
    sandbox.write("t.csv", "model,system,p1,p2,p3,p4\nm,s,1,1,1,1\n");
    sandbox
        .run(&["import", "t.csv"])
        .exits(2)
        .says(&["leaves the data folder"]);
    assert_eq!(files_under(&sandbox.path("private")).len(), 1);
}

#[test]
fn build_deletes_only_what_it_wrote() {
    let sandbox = spin_only();
    sandbox.write("mine/notes.txt", "keep");
    sandbox
        .run(&["build", "--out", "mine"])
        .exits(2)
        .says(&["not the output of a build"]);
    assert_eq!(files_under(&sandbox.path("mine")).len(), 1);

    store(&sandbox, "gone", "run_1", &unparsable());
    sandbox.run(&["build"]).exits(0);
    sandbox.write("out/.git/HEAD", "keep");
    sandbox.write("out/boards/notes.txt", "keep");
    fs::remove_dir_all(sandbox.path("data/submissions/gone")).unwrap();
    sandbox.run(&["build"]).exits(0);
    assert_eq!(
        sandbox.read("out/.git/HEAD") + &sandbox.read("out/boards/notes.txt"),
        "keepkeep"
    );
    assert!(!sandbox.path(&format!("{BOARD}/specs/gone")).exists());
}

#[test]
fn a_build_waits_for_the_lock_and_can_be_killed_without_loss() {
    use std::io::{BufRead, BufReader};

    let sandbox = spin_only();
    sandbox.run(&["build"]).exits(0);
    let before = files_under(&sandbox.path("out"));
    store(&sandbox, "late", "run_1", &unparsable());

    let lock = fs::File::open(sandbox.path("data/.cache/lock")).unwrap();
    lock.lock().unwrap();
    let mut build = sandbox
        .command(&["build"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(build.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().starts_with("Waiting")));
    build.kill().unwrap();
    build.wait().unwrap();
    lock.unlock().unwrap();
    assert!(files_under(&sandbox.path("out")) == before);

    let names = || sandbox.path("").read_dir().unwrap().count();
    assert_eq!(
        names(),
        3,
        "the killed build leaves its work beside data and out"
    );
    sandbox.run(&["build"]).exits(0);
    assert_eq!(
        (names(), &standing(&sandbox, "late")["rank"]),
        (2, &json!(1))
    );
}
