//! Specs that models wrote for the original benchmark, with no contract, under model-written bindings.

use super::*;

/// Scores the spec that a fixture is named after, and sees a guard and an effect refused for it.
fn scored(system: &str, number: u32, disjunct: &str) -> Value {
    let folder = e2e::shared(&format!("conformance/llm-specs/{number}"));
    let (sandbox, name) = (Sandbox::new(), format!("{system}-{number}.yaml"));
    sandbox.copy(&folder, "spec");
    let line = format!("spec/{system}.tla --task {system} --binding b.yaml");
    for addition in [r" /\ c = 1", r" /\ c' = c"] {
        let added = format!("{disjunct}{addition}]");
        sandbox.write("b.yaml", fixture(&name));
        sandbox.edit("b.yaml", &format!("{disjunct}]"), &added);
        let refused = sandbox.run(&format!("score {line}")).exits(2);
        refused.says(&["b.yaml:", "cannot add a guard or an effect"]);
    }
    sandbox.write("b.yaml", fixture(&name));
    sandbox.run(&format!("bind {line}")).exits(0);
    sandbox.run(&format!("score {line} --json")).exits(1).json()
}

/// All that P3 says of an action.
fn findings(report: &Value, action: &str) -> String {
    part(report, "conformance", action)["findings"].to_string()
}

fn reason<'a>(report: &'a Value, property: &str) -> &'a Value {
    &part(report, "invariants", property)["reason"]
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn a_queue_that_sends_one_item_for_ever_is_caught() {
    let report = scored("dqueue", 298, "ConsumerRequest(c)");
    assert!(findings(&report, "Produce").contains("gets `consumerInbox` wrong"));
    assert_eq!(findings(&report, "Request"), "[]");
    assert_eq!(reason(&report, "NoSharedItem"), "violated");
    assert_eq!(
        reason(&report, "NoItemSkipped"),
        "the binding does not map `produced`"
    );
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn a_queue_that_forgets_its_requester_is_caught() {
    let report = scored("dqueue", 480, "CEnter(c)");
    assert!(findings(&report, "Produce").contains("gets `requester` wrong"));
    assert_eq!(findings(&report, "TakeRequest"), "[]");
    assert_eq!(reason(&report, "ConsumerAlwaysConsumes"), "violated");
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn a_lock_server_that_merges_two_steps_loses_only_the_servers_marks() {
    let report = scored("locksvc", 163, "ClientSendLock(c)");
    assert!(findings(&report, "ServerRespond").contains("forbidden_step"));
    assert_eq!(report["p3"], 0.5 * (4.0 / 7.0));
    assert_eq!(part(&report, "invariants", "LockSafety")["verdict"], "pass");
    assert_eq!(
        part(&report, "runtime", "ClientUnlockProcessed")["verdict"],
        "fail"
    );
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn a_lock_server_that_forgets_the_holder_is_caught() {
    let report = scored("locksvc", 489, "SendLock(c)");
    assert!(findings(&report, "ServerRespond").contains("`q` wrong"));
    assert_eq!(reason(&report, "LockSafety"), "violated");
}
