//! The controls that give the site something to show: mutants with their stories, and slips beside
//! their repairs.

use e2e::{Sandbox, root};
use serde_json::Value;

fn report(sandbox: &Sandbox, control: &str, system: &str, run: &str) -> Value {
    sandbox.json(&format!(
        "out/data/reports/control-{control}/{system}/{run}.json"
    ))["report"]
        .clone()
}

fn counterexamples(report: &Value) -> Vec<&Value> {
    let properties = report["invariants"]["properties"].as_array().unwrap();
    properties
        .iter()
        .map(|it| &it["counterexample"])
        .filter(|it| !it.is_null())
        .collect()
}

#[test]
fn a_system_shows_its_mutants_a_counterexample_of_each_kind_and_a_real_repair() {
    let (sandbox, systems) = (Sandbox::new(), ["dqueue", "locksvc", "spin"]);
    sandbox.write(
        "data/settings.yaml",
        format!("format: 1\nhide_builtin_entries: true\nsystems: {systems:?}\n"),
    );
    for system in systems {
        sandbox.copy(
            &root().join("data/systems").join(system),
            &format!("data/systems/{system}"),
        );
    }
    sandbox.run(&["build", "--out", "out"]).exits(0);
    for system in systems {
        let [unsafe_, stuck] = ["unsafe", "stuck"].map(|it| report(&sandbox, it, system, "run_1"));
        assert!(
            counterexamples(&unsafe_)
                .iter()
                .any(|it| it["loop_start"].is_null()),
            "{system}"
        );
        assert!(
            counterexamples(&stuck)
                .iter()
                .any(|it| it["loop_start"].is_u64()),
            "{system}"
        );
        let [slip, repair] =
            ["run_1", "run_1_repaired"].map(|run| report(&sandbox, "slips", system, run));
        assert!(
            slip["overall"].as_f64() < Some(1.0) && repair["overall"] == 1.0,
            "{system}"
        );
    }
    let page = sandbox.read("out/cells/evaluated/control-merged/locksvc.html");
    for part in [
        "The server acts on a message in the step that receives it.",
        "Message sequence chart",
        "Client 1",
        "marker-end",
        "locksvc.go#L",
    ] {
        assert!(page.contains(part), "{part}");
    }
    let entry = crate::common::standing(&sandbox, "control-textbook");
    assert!(
        entry["kind"] == "control" && entry["rank"].is_null(),
        "{entry}"
    );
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
        sandbox.copy(&root().join("data/systems/locksvc"), "data/systems/locksvc");
        sandbox.write(&path, sandbox.read(&path).replacen(find, wrong, 1));
        let output = sandbox.run(&["system", "verify", "locksvc"]);
        assert!(
            (output.stderr.clone() + &output.stdout).contains(message),
            "{}",
            output.stderr
        );
    }
}
