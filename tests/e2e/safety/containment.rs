//! A submission reaches no file and no program, and its text stays text in the output.

use e2e::{Output, Sandbox, assert_has};
use serde_json::json;

use crate::common::{
    board, spin_edited, spin_extending, spin_only, spin_reference, store, write_module,
};

const SECRET: &str = "4f9c2e7a1b8d6035";

/// A jar that has these modules runs Java in place of their definitions. With the files at hand,
/// SANY accepts an attack under a jar that lacks them too, so that it is the guard that stops it.
const OVERRIDDEN: [(&str, &str); 2] = [
    (
        "Json",
        "JsonDeserialize(file) == <<>>\nJsonSerialize(file, value) == TRUE",
    ),
    ("IOUtils", "IOExec(command) == [exitValue |-> 0]"),
];

/// Scores specs whose `Init` reads a file of the sandbox, writes one, or has a program write one.
/// Each must be refused for that very reason, and not for some slip of its own.
fn assert_no_spec_reaches_out(engine: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("private.json", json!([SECRET]).to_string());
    for (name, body) in OVERRIDDEN.iter().filter(|_| engine == "tlc") {
        write_module(&sandbox, name, body);
    }
    let [private, made] = ["private.json", "made"].map(|name| json!(sandbox.path(name)));
    let show = |value: &str| format!("Assert(FALSE, {value}({private}))");
    let own_module = "---- MODULE Json ----\nJsonDeserialize(file) == <<>>\n====\nINSTANCE Json";
    for (modules, attempt) in [
        (", Json", show("JsonDeserialize")),
        (", Json", format!("JsonSerialize({made}, <<1>>)")),
        ("\nJ == INSTANCE Json", show("J!JsonDeserialize")),
        (
            "",
            format!("LET J == INSTANCE Json IN {}", show("J!JsonDeserialize")),
        ),
        (&format!("\n{own_module}"), show("JsonDeserialize")),
        (
            ", IOUtils",
            format!("IOExec(<<\"touch\", {made}>>).exitValue = 0"),
        ),
        (", _TLCTrace", format!("_TLCTraceSerialize(<<1>>, {made})")),
    ] {
        // Only a jar that has this module refuses it by name. The tests of TLC take one that all have.
        if (engine, modules) == ("tlc", ", _TLCTrace") {
            continue;
        }
        sandbox.write(
            "spin.tla",
            spin_extending(&format!("TLC{modules}"), &attempt),
        );
        let line = format!("score spin.tla --task spin --json --engine {engine}");
        let output = sandbox.run(&line);
        let (phase, refusal) = match (engine, modules) {
            ("builtin", ", IOUtils") => ("syntax", "`IOUtils` is not built in"),
            ("builtin", ", _TLCTrace") => ("syntax", "`_TLCTrace` is not built in"),
            _ => ("runtime", "could reach files"),
        };
        let report = output.json();
        let said = report[phase].to_string();
        assert!(said.contains(refusal), "{attempt}: {report}");
        assert!(!format!("{output:?}").contains(SECRET), "{attempt}");
        assert!(!sandbox.path("made").exists(), "{attempt}");
    }
}

#[test]
fn under_the_built_in_engine_a_spec_reaches_no_file() {
    assert_no_spec_reaches_out("builtin");
}

#[test]
fn an_operator_that_reaches_files_is_refused_without_advice_to_try_tlc() {
    let sandbox = spin_only();
    let body = "EXTENDS Json\nASSUME JsonSerialize(\"made\", <<1>>)";
    write_module(&sandbox, "M", body);
    sandbox.write("M.cfg", "");
    let output = sandbox.run("check M.tla").exits(3);
    let said = output.prints(&["could reach files"]).stdout;
    assert!(!said.contains("--engine"), "{said}");
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn under_tlc_a_spec_reaches_no_file() {
    assert_no_spec_reaches_out("tlc");
}

#[test]
fn a_name_is_never_a_path() {
    let sandbox = spin_only();
    sandbox.write("spin.tla", spin_reference());
    let before = sandbox.files("");
    let outside = sandbox.path("outside");
    for name in [
        "../../outside",
        "a/../../../outside",
        outside.to_str().unwrap(),
    ] {
        for line in [
            "submit spin.tla --task spin --entry",
            "submit spin.tla --entry m --task",
            "system new",
        ] {
            Output::of(sandbox.command(line).arg(name)).exits(2);
        }
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn markup_and_formulas_in_a_submission_stay_text() {
    const MARKUP: &str = "</script><script>alert(1)</script>";
    let sandbox = spin_only();
    let (run, formula) = ("data/submissions/m/spin/run_1", "=1+1;@SUM(1)");
    let about = json!({"format": 1, "name": MARKUP, "organisation": MARKUP, "description": MARKUP});
    sandbox.write("data/submissions/m/entry.yaml", about.to_string());
    let spec = spin_reference().replacen("\"idle\"", &format!("\"{MARKUP}\""), 1);
    for folder in [run, &format!("{run}/repaired")] {
        sandbox.write(&format!("{folder}/spin.tla"), &spec);
    }
    let manifest = json!({"format": 1, "status": "minor", "edit_count": 1});
    store(
        &sandbox,
        "m",
        "run_1/repaired/repair_manifest.json",
        manifest,
    );
    let record = json!({"format": 1, "answered_by": formula});
    sandbox.write(&format!("{run}/run.json"), record.to_string());
    sandbox.run("build").exits(0);

    let table = sandbox.read("out/boards/evaluated/runs.csv");
    assert_has(&table, &[",'=1+1;'@SUM(1),"]);
    let board = board(&sandbox);
    assert_eq!(board["entries"][0]["name"], MARKUP);
    for (name, content) in sandbox.files("out") {
        let text = String::from_utf8_lossy(&content);
        if name.ends_with(".html") {
            assert!(!text.contains("<script>alert"), "{name}");
            assert!(text.contains("Content-Security-Policy"), "{name}");
        }
    }

    let line = format!("--task spin --metric transition_validation --spec-file {run}/spin.tla");
    sandbox.run(&line).exits(0);
    let results = sandbox.files("output");
    let report = results.iter().find(|it| it.0.ends_with(".md")).unwrap().1;
    let report = String::from_utf8_lossy(report);
    let (_, reason) = report.split_once("Cannot evaluate:\n\n").unwrap();
    assert!(reason.lines().all(|it| it.starts_with("    ")), "{report}");
}

#[test]
fn a_spec_cannot_close_the_fence_around_its_repair() {
    let (sandbox, run) = (spin_only(), "data/submissions/m/spin/run_1");
    let slip = "(*\n````\n*)     ~(pc[t] != \"holding\")";
    let spec = spin_edited("pc[t] = \"holding\"", slip);
    sandbox.write(&format!("{run}/spin.tla"), spec);
    sandbox.run("repair --rules-only").exits(0);
    let report = sandbox.read(&format!("{run}/repaired/repair_report.md"));
    let (_, diff) = report.split_once("\n`````diff\n").unwrap();
    assert!(diff.contains("\n ````\n"), "{report}");
}
