//! Scoring at large: each reference, the whole data folder, and ten times the entries.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use e2e::{Sandbox, files_under, root};

use crate::measure::{Cost, heading};
use crate::peers::Tlc;

/// The systems on which the number of entries is varied.
const SMALL: [&str; 3] = ["spin", "dqueue", "locksvc"];

pub(crate) fn references() {
    heading(
        "All four phases of a reference",
        &["System", "Seconds", "Peak MB"],
    );
    for system in e2e::systems() {
        let sandbox = Sandbox::new();
        let mut score = sandbox.command(&format!("score --task {system}"));
        let cost = Cost::of(score.arg(reference(&system))).must_succeed();
        println!("| {system} | {:.2} | {:.0} |", cost.seconds, cost.megabytes);
    }
}

pub(crate) fn whole(tlc: Option<&Tlc>, systems: &[String]) {
    let sandbox = Sandbox::new();
    file_run(&sandbox, "edited", "spin", "first");
    let cold = build(&sandbox, &[]);
    let unchanged = Cost::median(|| build(&sandbox, &[]));
    let cached = |sandbox: &Sandbox| files_under(&sandbox.path("data/.cache"));
    let before = cached(&sandbox);
    file_run(&sandbox, "edited", "spin", "second");
    let changed = build(&sandbox, &[]);
    let scored = cached(&sandbox)
        .into_keys()
        .filter(|name| !before.contains_key(name))
        .count();

    heading("Build", &["Build", "Seconds", "Of cold", "Peak MB"]);
    let changed_label = format!("One spec changed; {scored} scored anew");
    for (label, cost) in [
        ("Cold", &cold),
        ("Nothing changed", &unchanged),
        (&changed_label, &changed),
    ] {
        let share = 100.0 * cost.seconds / cold.seconds;
        println!(
            "| {label} | {:.2} | {share:.1}% | {:.0} |",
            cost.seconds, cost.megabytes
        );
    }
    if let Some(tlc) = tlc {
        heading(
            "Cold build against TLC",
            &["Systems", "Cells", "Ours, s", "TLC, s", "Times TLC"],
        );
        against_tlc(tlc, systems);
        all_against_tlc(tlc);
    }
}

fn against_tlc(tlc: &Tlc, systems: &[String]) {
    let jar = tlc.jar.to_string_lossy();
    let [(ours, our_scores), (theirs, their_scores)] = ["builtin", "tlc"].map(|engine| {
        let sandbox = Sandbox::new();
        let settings = format!("format: 1\nsystems: {systems:?}\n");
        sandbox.write("data/settings.yaml", settings);
        let cost = build(&sandbox, &["--engine", engine, "--tla-tools", &jar]);
        (cost.seconds, scores(&sandbox))
    });
    assert_eq!(our_scores, their_scores);
    let (systems, cells) = (systems.join(", "), our_scores.len());
    println!(
        "| {systems} | {cells} | {ours:.2} | {theirs:.0} | {:.0} |",
        theirs / ours
    );
}

/// TLC takes about a minute a cell, so it is stopped once it has had twice the time that the target allows.
fn all_against_tlc(tlc: &Tlc) {
    let sandbox = Sandbox::new();
    let (ours, cells) = (build(&sandbox, &[]).seconds, scores(&sandbox).len());
    let sandbox = Sandbox::new();
    let mut theirs = sandbox.command("build --engine tlc --tla-tools");
    let theirs = Cost::within(20.0 * ours, theirs.arg(&tlc.jar));
    let done = theirs.stderr.matches("Scored ").count();
    let more = if theirs.succeeded { "" } else { "more than " };
    assert!(
        theirs.succeeded || theirs.seconds >= 20.0 * ours,
        "{}",
        theirs.stderr
    );
    println!(
        "| All | {cells}, of which TLC finished {done} | {ours:.2} | {more}{:.0} | {more}{:.0} |",
        theirs.seconds,
        theirs.seconds / ours
    );
}

pub(crate) fn growth() {
    let [few, many] = [20, 200].map(|entries| {
        let sandbox = Sandbox::new();
        let settings = format!("format: 1\nhide_builtin_entries: true\nsystems: {SMALL:?}\n");
        sandbox.write("data/settings.yaml", settings);
        for entry in (0..entries).map(|at| format!("entry-{at}")) {
            for system in SMALL {
                file_run(&sandbox, &entry, system, &entry);
            }
        }
        build(&sandbox, &[])
    });
    heading(
        "Ten times the entries",
        &["Entries", "Seconds", "Ratio", "Peak MB"],
    );
    println!(
        "| 20, 200 | {:.2}, {:.2} | {:.1} | {:.0}, {:.0} |",
        few.seconds,
        many.seconds,
        many.seconds / few.seconds,
        few.megabytes,
        many.megabytes
    );
}

fn build(sandbox: &Sandbox, flags: &[&str]) -> Cost {
    Cost::of(sandbox.command("build").args(flags)).must_succeed()
}

fn reference(system: &str) -> PathBuf {
    let folder = root().join("data/systems").join(system).join("reference");
    let mut names = files_under(&folder).into_keys();
    folder.join(names.find(|name| name.ends_with(".tla")).unwrap())
}

/// Files a copy of the reference. Its last line makes it a spec of its own to the cache.
fn file_run(sandbox: &Sandbox, entry: &str, system: &str, last_line: &str) {
    let spec = reference(system);
    let run = format!("data/submissions/{entry}/{system}/run_1");
    sandbox.copy(spec.parent().unwrap(), &run);
    let text = fs::read_to_string(&spec).unwrap() + last_line;
    sandbox.write(
        &format!("{run}/{}", spec.file_name().unwrap().display()),
        text,
    );
}

/// P1 to P4 of every cell of the evaluated board.
fn scores(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let files = files_under(&sandbox.path("out/boards/evaluated/specs"));
    let reports = files
        .into_iter()
        .filter(|(name, _)| name.ends_with("report.json"));
    let scores = reports.map(|(name, bytes)| {
        let report: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
        (
            name,
            ["p1", "p2", "p3", "p4"]
                .map(|phase| report[phase].to_string())
                .join(" "),
        )
    });
    scores.collect()
}
