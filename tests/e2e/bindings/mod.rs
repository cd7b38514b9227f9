//! Bindings: scoring through one, what is refused, and having one written.

mod foreign;
mod refusals;
mod scoring;
mod writing;

use e2e::{Output, Sandbox, assert_fields, assert_has, root, text_of};
use serde_json::{Value, json};

use crate::common::{spin_only, standing, write_model};

fn fixture(name: &str) -> String {
    text_of(&format!("tests/fixtures/bindings/{name}"))
}

#[track_caller]
fn edited(name: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(fixture(name), |text, (from, to)| {
        assert!(text.contains(from), "{name} has no {from:?}");
        text.replace(from, to)
    })
}

/// A sandbox with a spinlock in another vocabulary and its binding, each after these edits.
#[track_caller]
fn latch(spec: &[(&str, &str)], binding: &[(&str, &str)]) -> Sandbox {
    let sandbox = spin_only();
    sandbox.write("latch.tla", edited("latch.tla", spec));
    sandbox.write("latch.yaml", edited("latch.yaml", binding));
    sandbox
}

const SCORE: &str = "score latch.tla --task spin --binding latch.yaml";

fn report(sandbox: &Sandbox) -> Value {
    sandbox.run(&format!("{SCORE} --json")).json()
}

/// The action or the property of this name in a phase of a report.
#[track_caller]
fn part<'a>(report: &'a Value, phase: &str, name: &str) -> &'a Value {
    let list = if phase == "invariants" {
        "properties"
    } else {
        "actions"
    };
    let mut parts = report[phase][list].as_array().unwrap().iter();
    parts.find(|it| it["name"] == name).unwrap()
}

/// The verdict on each action of P3 and each property, in order.
fn verdicts(report: &Value) -> Vec<&str> {
    let lists = [
        &report["conformance"]["actions"],
        &report["invariants"]["properties"],
    ];
    let parts = lists.into_iter().flat_map(|list| list.as_array().unwrap());
    parts.map(|it| it["verdict"].as_str().unwrap()).collect()
}

/// The latch, but a second thread can take it while it is held.
const STEALS: (&str, &str) = ("IF owner = Nobody THEN c ELSE owner", "c");
