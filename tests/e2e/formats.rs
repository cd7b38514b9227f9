//! The promises of the stored formats: the schema of `data.json`, and old data folders.

use std::fs;

use boon::{Compiler, Schemas};
use e2e::{Sandbox, files_under, root, text_of};
use serde_json::{Value, json};

use crate::common::{standing, store, table};

/// What the commands of the first release wrote. It is never changed: a new format gets a new folder.
const FORMAT_1: &str = "tests/fixtures/format-1";

fn built_from_format_1() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&root().join(FORMAT_1), "data");
    let said = sandbox.run("build").exits(0).stderr;
    assert!(!said.contains("warning"), "{said}");
    sandbox
}

fn schema_faults(document: &Value) -> Option<String> {
    let schema = text_of("docs/data.schema.json");
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler
        .add_resource("data.schema.json", schema.parse().unwrap())
        .unwrap();
    let index = compiler.compile("data.schema.json", &mut schemas).unwrap();
    let checked = schemas.validate(document, index);
    checked.err().map(|error| format!("{error:#}"))
}

#[test]
fn the_manual_has_the_schema_that_the_structs_give() {
    let printed = Sandbox::new().run("schema").exits(0).stdout;
    let kept = text_of("docs/data.schema.json");
    assert!(
        printed == kept,
        "run `sysmobench schema > docs/data.schema.json`"
    );
}

#[test]
fn data_json_obeys_its_schema() {
    let sandbox = built_from_format_1();
    let board = |id: &str| sandbox.json(&format!("out/boards/{id}/data.json"));
    let faults = || ["published", "evaluated", "forks"].map(|id| schema_faults(&board(id)));
    assert_eq!(faults(), [None, None, None]);

    // The built-in data has the rest: intervals, abandoned rows, audits and a source gap.
    fs::remove_dir_all(sandbox.path("data")).unwrap();
    sandbox.write("data/settings.yaml", "format: 1\nsystems: [spin, mutex]\n");
    store(&sandbox, "unreadable", "run_1/spin.tla", "\0");
    sandbox.run("build").exits(0);
    assert!(board("evaluated")["source_gaps"][0].is_object());
    assert_eq!(faults(), [None, None, None]);

    for (place, wrong) in [
        ("/format", json!(2)),
        ("/primary_rows/0/phase1_score", json!(1.5)),
        ("/entries/0/bootstrap/ranks", json!({"best": 1})),
    ] {
        let mut document = board("published");
        *document.pointer_mut(place).unwrap() = wrong;
        assert!(schema_faults(&document).is_some(), "{place}");
    }
}

#[test]
fn a_data_folder_of_format_1_opens_whole_and_is_left_as_it_is() {
    let sandbox = built_from_format_1();
    let rows = |board: &str| {
        let path = format!("out/boards/{board}/detail_repaired.csv");
        let mut rows = table(&sandbox, &path, "model p1 p2 p3 p4 repair_status");
        rows.retain(|row| !row.starts_with("control-"));
        rows
    };
    assert_eq!(
        rows("published"),
        [
            "repaired 0.375  1.0 1.0 minor",
            "submitted 1.0 1.0 1.0 1.0 none"
        ]
    );
    assert_eq!(
        rows("evaluated"),
        [
            "archived 1.0 1.0 0.5 0.75 none",
            "bound 1.0 1.0 1.0 1.0 none",
            "given-up 1.0 1.0 0.5 0.75 none",
            "reference 1.0 1.0 1.0 1.0 none",
            "repaired 0.375  1.0 1.0 minor",
            "scripted 1.0 1.0 1.0 1.0 none",
            "submitted 1.0 1.0 1.0 1.0 none",
        ]
    );
    assert_eq!(standing(&sandbox, "submitted")["name"], "Submitted twice");
    assert_eq!(standing(&sandbox, "bound")["bound"], true);
    assert_eq!(standing(&sandbox, "given-up")["unranked"], "abandoned");

    let mut after = sandbox.files("data");
    after.retain(|name, _| !name.starts_with(".cache/"));
    assert!(after == files_under(&root().join(FORMAT_1)));
}

#[test]
fn every_stored_file_has_a_version_and_a_newer_one_is_refused() {
    let sandbox = built_from_format_1();
    let mut kinds = Vec::new();
    for (name, content) in files_under(&root().join(FORMAT_1)) {
        let file = name.rsplit('/').next().unwrap();
        let kind = file.replace(char::is_numeric, "");
        let is_versioned = [".yaml", "json"].iter().any(|end| name.ends_with(end));
        // A build reads neither a run's calls nor a task's harness.
        let is_read = kind != "calls.json" && !name.contains("/harness/");
        if !is_versioned || !is_read || kinds.contains(&kind) {
            continue;
        }
        let text = String::from_utf8(content).unwrap();
        let key = text.find("format").expect(&name);
        let newer = format!("{}{}", &text[..key], text[key..].replacen('1', "2", 1));
        let path = format!("data/{name}");
        sandbox.write(&path, newer);
        let said = "format 2, and this release reads";
        sandbox.run("build").says(&[said]);
        sandbox.write(&path, text);
        kinds.push(kind);
    }
    assert!(kinds.len() >= 10, "{kinds:?}");
}
