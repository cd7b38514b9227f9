//! The controls that give the site something to show: mutants with their stories, and slips beside
//! their repairs.

use e2e::{Sandbox, assert_fields, assert_has};
use serde_json::{Value, json};

use crate::common::{standing, with_systems};

fn report(sandbox: &Sandbox, control: &str, system: &str, run: &str) -> Value {
    let path = format!("out/data/reports/control-{control}/{system}/{run}.json");
    sandbox.json(&path)["report"].take()
}

/// For each counterexample of a report, whether it ends in a loop.
fn loops(report: &Value) -> Vec<bool> {
    let properties = report["invariants"]["properties"].as_array().unwrap();
    let found = properties.iter().map(|it| &it["counterexample"]);
    let found = found.filter(|it| !it.is_null());
    found.map(|it| it["loop_start"].is_u64()).collect()
}

#[test]
fn a_system_shows_its_mutants_a_counterexample_of_each_kind_and_a_real_repair() {
    let systems = ["dqueue", "locksvc", "spin"];
    let sandbox = with_systems(&systems.join(", "));
    for system in systems {
        sandbox.copy_built_in(&format!("systems/{system}"));
    }
    sandbox.run("build").exits(0);
    for system in systems {
        let report = |control, run| report(&sandbox, control, system, run);
        assert!(
            loops(&report("unsafe", "run_1")).contains(&false),
            "{system}"
        );
        assert!(loops(&report("stuck", "run_1")).contains(&true), "{system}");
        assert_ne!(report("slips", "run_1")["overall"], 1.0, "{system}");
        assert_eq!(
            report("slips", "run_1_repaired")["overall"],
            1.0,
            "{system}"
        );
    }
    let page = sandbox.read("out/cells/evaluated/control-merged/locksvc.html");
    assert_has(
        &page,
        &[
            "The server acts on a message in the step that receives it.",
            "Message sequence chart",
            "Client 1",
            "marker-end",
            "locksvc.go#L",
        ],
    );
    let entry = standing(&sandbox, "control-textbook");
    assert_fields(&entry, json!({"kind": "control", "rank": null}));
}

#[test]
fn a_chart_or_a_slip_that_names_nothing_is_refused_with_its_place() {
    for (file, find, wrong, message) in [
        (
            "task.yaml",
            "Client {c}: [",
            "Client {x}: [",
            "the lane of `ClientLockRequest`",
        ),
        (
            "task.yaml",
            "variable: serverInbox",
            "variable: inbox",
            "the channel `inbox`",
        ),
        (
            "mutants.yaml",
            "find: Len(q) > 1",
            "find: Len(q) > 7",
            "mutants.yaml:",
        ),
    ] {
        let (sandbox, path) = (Sandbox::new(), format!("data/systems/locksvc/{file}"));
        sandbox.copy_built_in("systems/locksvc");
        sandbox.edit(&path, find, wrong);
        let output = sandbox.run("system verify locksvc");
        output.exits(2).says(&[message]);
    }
}
