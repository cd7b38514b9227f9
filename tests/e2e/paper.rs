//! What a paper takes from a board: every run, the findings, the ranking, and figures that agree.

use e2e::{Sandbox, assert_has};
use serde_json::json;

use crate::common::{
    BOARD, SPEC, find, spin_edited, spin_extending, spin_only, spin_reference, standing, store,
    table, unparsable,
};

/// Some columns of each row of one of the evaluated board's tables.
fn columns(sandbox: &Sandbox, file: &str, names: &str) -> Vec<String> {
    table(sandbox, &format!("{BOARD}/{file}"), names)
}

/// The reference, with an action that can never be taken.
fn stuck() -> String {
    spin_edited("pc[t] = \"holding\"", "FALSE")
}

#[test]
fn every_run_is_listed_archived_and_counted() {
    let sandbox = spin_only();
    for (number, failed_by) in [
        (1, None),
        (2, None),
        (3, Some("model")),
        (4, Some("provider")),
    ] {
        let record = json!({
            "format": 1, "tokens": {"input": 1000 * number, "output": number}, "cost_usd": 0.25,
            "calls": 2, "answered_by": "m-2031", "failed_by": failed_by,
            "failure": failed_by.map(|party| format!("the {party} did")),
        });
        store(&sandbox, "m", &format!("run_{number}/run.json"), record);
    }
    store(&sandbox, "m", "run_1/spin.tla", stuck());
    store(&sandbox, "m", "run_2/spin.tla", spin_reference());
    sandbox.run("build").exits(0);

    let archived = |file: &str| format!("{BOARD}/runs/m/spin/{file}");
    let report = sandbox.json(&archived("run_1/report.json"));
    assert_eq!(sandbox.read(&archived("run_1/spin.tla")), stuck());
    let record = sandbox.json(&archived("run_4/run.json"));
    assert_eq!(record["failed_by"], "provider");
    let names = "run status best p1 tokens_in calls answered_by failure";
    assert_eq!(
        columns(&sandbox, "runs.csv", names),
        [
            "1 scored False 1.0 1000 2 m-2031 ",
            "2 scored True 1.0 2000 2 m-2031 ",
            "3 failed False 0.0 3000 2 m-2031 no spec came: the model did",
            "4 incomplete False  4000 2 m-2031 no spec came: the provider did",
        ]
    );
    let overall = columns(&sandbox, "runs.csv", "overall");
    let first: f64 = overall[0].parse().unwrap();
    assert!((first - report["overall"].as_f64().unwrap()).abs() < 1e-9 && first < 0.9);
    assert_eq!(overall[1..], ["1.0", "0.0", ""]);
    let revisions = columns(&sandbox, "runs.csv", "task_revision");
    assert_eq!(report["task_revision"], revisions[3]);
    let findings = columns(&sandbox, "findings.csv", "entry run action cause");
    assert_has(&findings.join("\n"), &["m 1 ReleaseLock disabled"]);
    assert!(findings.iter().all(|row| row.starts_with("m 1 ")));

    let totals = "total_gen_tokens_in total_gen_tokens_out";
    assert_eq!(columns(&sandbox, "aggregate.csv", totals), ["10000 10"]);
    let figures = "total_runs incomplete_runs total_cost_usd solved pass_at_1 pass_at_2 pass_at_3";
    assert_eq!(
        columns(&sandbox, "ranking.csv", figures),
        ["4 1 1.0000 1.0000 0.3333 0.6667 1.0000"]
    );
    let statistics = &standing(&sandbox, "m")["statistics"];
    assert_eq!(statistics["tokens"]["input"], 10000);

    let page = sandbox.read("out/tables/evaluated-original.html");
    let (_, section) = page.split_once("Between runs").unwrap();
    assert_has(section, &["pass@3", "33.3", "10,000", "$1.00"]);
    assert_has(section, &["sysmobench-score-against-cost.svg"]);
    let files = Vec::from_iter(page.split("href=\"data:image/svg+xml").skip(1));
    let charts = page.matches("<svg viewBox").count() + page.matches("class=\"heat-map").count();
    assert_eq!(files.len(), charts);
    for (file, _) in files.iter().map(|rest| rest.split_once('"').unwrap()) {
        assert!(file.contains("xmlns") && file.contains("%23") && !file.contains("var("));
    }
}

#[test]
fn a_run_has_one_overall_score_in_every_file_and_is_ranked_as_written() {
    let sandbox = spin_only();
    for (entry, status, edits, repaired) in [
        ("hopeless", "unrepairable", 0, unparsable()),
        ("mended", "minor", 1, spin_reference()),
    ] {
        let manifest = json!({"format": 1, "status": status, "edit_count": edits});
        let store = |file, text| store(&sandbox, entry, &format!("run_1/{file}"), text);
        store("spin.tla", unparsable());
        store("repaired/spin.tla", repaired);
        store("repaired/repair_manifest.json", manifest.to_string());
    }
    sandbox.run("build").exits(0);
    let report = sandbox.json(&format!("{BOARD}/specs/mended/spin/report.json"));
    let scores = sandbox.json(&format!("{BOARD}/specs/mended/spin/scores.json"));
    let mut found = vec![
        scores["overall_score"].to_string(),
        find(&sandbox, "primary_rows", "model", "mended")["overall_score"].to_string(),
    ];
    for (file, column) in [
        ("ranking.csv", "overall"),
        ("runs.csv", "overall"),
        ("detail.csv", "overall_score"),
        ("aggregate.csv", "overall_score_mean"),
        ("paper_summary.csv", "sys_spin"),
        ("specs/INDEX.csv", "overall_score"),
    ] {
        found.extend(columns(&sandbox, file, column));
    }
    let overall = report["overall"].as_f64().unwrap();
    let agrees = |text: &String| (text.parse::<f64>().unwrap() - overall).abs() < 6e-4;
    assert!(
        overall > 0.01 && found.iter().all(agrees),
        "{overall}: {found:?}"
    );

    let repairs = columns(&sandbox, "aggregate_repaired.csv", "model repairs");
    assert_eq!(repairs, ["mended 1", "hopeless 0"]);
    assert_eq!(columns(&sandbox, "runs.csv", "repaired_overall")[0], "");
    let ranking = "out/boards/published/ranking.csv";
    let published = table(&sandbox, ranking, "variant overall");
    assert_eq!(published[0], "repaired 0.8655");
}

#[test]
fn a_run_that_cannot_be_read_or_scored_is_incomplete_and_never_zero() {
    let sandbox = spin_only();
    let conflict =
        |label| format!("\n<<<<<<< {label}\nA == 1\n=======\nA == 2\n>>>>>>> b\nInit ==");
    let marked = |label| spin_edited("\nInit ==", &conflict(label));
    store(&sandbox, "merged", "run_1/spin.tla", marked("HEAD"));
    let record = json!({"format": 1, "tokens": {"input": 7, "output": 7}});
    store(&sandbox, "merged", "run_1/run.json", record);
    store(&sandbox, "merged-cfg", "run_1/spin.tla", spin_reference());
    store(&sandbox, "merged-cfg", "run_1/spin.cfg", conflict("HEAD"));
    let unsupported = spin_extending("Json\nASSUME JsonSerialize(\"a\", 1)", "TRUE");
    store(&sandbox, "tool", SPEC, unsupported);
    store(&sandbox, "wrote-an-edit", SPEC, marked("SEARCH"));
    let said = [
        "merged/spin/run_1/spin.tla:",
        "spin.cfg:2: Git's conflict markers",
    ];
    sandbox.run("build").exits(0).says(&said);

    let runs = columns(&sandbox, "runs.csv", "status overall p1 tokens_in");
    assert_eq!(
        runs[..3],
        ["incomplete   7", "incomplete   ", "incomplete   "]
    );
    assert!(runs[3].starts_with("scored"), "{runs:?}");
    let failures = columns(&sandbox, "runs.csv", "failure");
    assert!(failures[0].contains("conflict markers") && failures[2].contains("JsonSerialize"));
    for (file, names) in [
        ("detail.csv", "overall_score phase1_score"),
        ("detail_repaired.csv", "overall p1"),
        ("specs/INDEX.csv", "overall_score phase1"),
    ] {
        assert_eq!(columns(&sandbox, file, names)[..3], [" "; 3], "{file}");
    }
    let counted = columns(&sandbox, "aggregate.csv", "model");
    assert_eq!(counted, ["wrote-an-edit"]);
    let reason = "has results for 0 of the 1 systems; incomplete on spin";
    let ranking = columns(&sandbox, "ranking.csv", "overall unranked");
    assert_eq!(ranking[1], format!(" {reason}"));
    let scores = sandbox.json(&format!("{BOARD}/specs/tool/spin/scores.json"));
    assert_eq!(scores["phase1_compilation"]["status"], "incomplete");
    for page in ["merged/spin", "tool/spin", "tool/spin/run_1"] {
        let html = sandbox.read(&format!("out/cells/evaluated/{page}.html"));
        assert!(
            !html.contains(">0.0<") && !html.contains(">15.0<"),
            "{page}"
        );
    }
}
