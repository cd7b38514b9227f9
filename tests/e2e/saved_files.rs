//! YAML, JSON and NDJSON as people save and paste them. Specs and tables have their own tests.

use std::collections::BTreeMap;

use e2e::Sandbox;

use crate::common::{spin_only, spin_reference, store};

const ENTRY: &str = "data/submissions/m/entry.yaml";
const RECORD: &str = "data/submissions/m/spin/run_1/run.json";
const SETTINGS: &str = "data/settings.yaml";
const TASK: &str = "data/systems/spin/task.yaml";
const TRACE: &str = "data/systems/spin/traces/seed-1.ndjson";

/// A data folder with a file of each kind.
fn clean() -> Sandbox {
    let sandbox = spin_only();
    sandbox.copy_built_in("systems/spin");
    sandbox.write(ENTRY, "format: 1\nname: Modèle\nkind: agent\n");
    let record = "{\"format\": 1,\n\"tokens\": {\"input\": 9, \"output\": 7}}\n";
    sandbox.write(RECORD, record);
    store(&sandbox, "m", "run_1/spin.tla", spin_reference());
    sandbox
}

fn boards(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let said = sandbox.run("build").exits(0).stderr;
    assert!(!said.contains("warning"), "{said}");
    let mut files = sandbox.files("out/boards");
    // The evidence cites lines of the traces, which a fence moves.
    files.retain(|name, _| !name.ends_with("/report.json"));
    files
}

#[test]
fn every_way_of_saving_gives_the_same_boards() {
    let expected = boards(&clean());
    let ways: [fn(&str, &str) -> Vec<u8>; 3] = [
        |_, text| {
            let text = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
        |file, text| match file.ends_with(".yaml") {
            true => format!("Here it is:\n\n```text\n{text}```\n\nAnything else?").into(),
            false => text.into(),
        },
        |file, text| match file.ends_with(".yaml") {
            true => text
                .replace("\n  ", "\n\u{a0}\u{a0}")
                .replace("format: ", "format:\u{a0}")
                .into(),
            false => format!("\u{feff}{}", text.replace('\n', " \n\n")).into(),
        },
    ];
    for (number, saved) in ways.iter().enumerate() {
        let sandbox = clean();
        for file in [ENTRY, RECORD, SETTINGS, TASK, TRACE] {
            sandbox.write(file, saved(file, &sandbox.read(file)));
        }
        assert!(boards(&sandbox) == expected, "way {number}");
    }
}

#[test]
fn a_slip_is_named_with_its_file_and_line() {
    let sandbox = clean();
    for (file, right, wrong, said) in [
        (
            SETTINGS,
            "1",
            "\"1\"",
            &["line 1", "without quotation marks"][..],
        ),
        (SETTINGS, "true", "maybe", &["line 2", "`true` or `false`"]),
        (SETTINGS, "[spin]", "spin", &["line 3", "expected a list"]),
        (ENTRY, "agent", "Agent", &["line 3", "did you mean `agent`"]),
        (
            RECORD,
            "output",
            "outptu",
            &["line 2", "did you mean `output`"],
        ),
        (TASK, "language: Rust", "language:", &["a value is missing"]),
        (
            TRACE,
            "\"args\"",
            "\"arg\"",
            &[":2:", "did you mean `args`"],
        ),
        (TRACE, "\"idle\"", "\"Idle\"", &[":1:", "outside its type"]),
    ] {
        let text = sandbox.read(file);
        sandbox.write(file, text.replacen(right, wrong, 1));
        let output = sandbox.run("reweight --board evaluated");
        output.says(&[file]).says(said);
        sandbox.write(file, text);
    }
}
