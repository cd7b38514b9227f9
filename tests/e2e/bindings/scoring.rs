//! P2 to P4 through a binding, and what becomes of a bound run.

use super::*;

const NO_LAST_CALL: (&str, &str) = ("  lastCall: last\n", "");

#[test]
fn a_faithful_spec_in_another_vocabulary_earns_full_marks_only_through_its_binding() {
    let sandbox = latch(&[], &[]);
    let bare = sandbox.run("score latch.tla --task spin").exits(1);
    bare.says(&["sysmobench bind"])
        .prints(&["`preemptDisabled`"]);
    sandbox.run(SCORE).exits(0).prints(&["through a binding"]);
    let report = report(&sandbox);
    assert_fields(&report, json!({"overall": 1.0, "bound": true}));
    assert!(verdicts(&report).iter().all(|it| *it == "pass"));
}

#[test]
fn the_same_steps_can_be_listed_and_named_in_other_ways() {
    let listed = [
        ("    - Retry(t)\n", "    - Retry!1(t)\n    - Retry!2(t)\n"),
        (
            "ReleaseLock(t):\n    - Free(t, _)",
            "ReleaseLock(who): [Free(who, _)]",
        ),
        (
            "AcquireLock(t):\n    - Ask(t, \"lock\")",
            "AcquireLock: Ask(t, \"lock\")",
        ),
        ("Nobody", "Null"),
    ];
    let named = [
        ("Init ==", "Start =="),
        ("Next ==", "Step =="),
        ("====", "All == Start /\\ [][Step]_owner\n===="),
        ("Nobody", "Null"),
    ];
    let sandbox = latch(&named, &listed);
    sandbox.write(
        "latch.cfg",
        "SPECIFICATION All\nCONSTANTS Cpus = {a, b} Null = Null\n",
    );
    sandbox.run(SCORE).exits(0);
}

#[test]
fn a_failed_window_ends_its_trace_and_points_into_the_spec() {
    let report = report(&latch(
        &[("~Busy(c)", "~Busy(c) /\\ last[c] /= \"drop\"")],
        &[],
    ));
    let finding = &part(&report, "conformance", "AcquireLock")["findings"][0];
    assert_eq!(finding["cause"], "disabled");
    assert_eq!(finding["location"]["file"], "latch.tla");
    assert_eq!(finding["location"]["line"], 16);
    let actions = report["conformance"]["actions"].as_array().unwrap().iter();
    let missed =
        actions.map(|it| it["windows"].as_u64().unwrap() - it["windows_passed"].as_u64().unwrap());
    assert_eq!(missed.sum::<u64>(), 8, "one for each trace");
    assert_eq!(
        part(&report, "conformance", "ReleaseLock")["verdict"],
        "bounded"
    );
}

#[test]
fn the_guards_and_domains_of_next_are_part_of_a_disjunct() {
    let cause = |from, to| {
        let report = report(&latch(&[(from, to)], &[]));
        part(&report, "conformance", "ReleaseLock")["findings"][0].clone()
    };
    assert_eq!(
        cause("owner = c /\\ warmth", "warmth")["cause"],
        "forbidden_step"
    );
    let guard = "owner = c /\\ waiting = {} /\\ warmth";
    let guarded = cause("owner = c /\\ warmth", guard);
    let summary = guarded["summary"].as_str().unwrap();
    assert_has(summary, &["`waiting = {}` is false"]);
    assert_eq!(guarded["location"]["line"], 42);
    let narrow = cause("w \\in 0..1", "w \\in {}");
    let summary = narrow["summary"].as_str().unwrap();
    assert_has(summary, &["`Next` takes no disjunct"]);
}

#[test]
fn a_violation_is_shown_in_the_states_of_the_spec() {
    let report = report(&latch(&[("how = \"lock\" THEN", "TRUE THEN")], &[]));
    let steps = &part(&report, "invariants", "TryLockNoSpinning")["counterexample"]["steps"];
    assert_eq!(steps[2]["action"], "TryAcquireLock");
    assert_eq!(
        steps[2]["state"]["waiting"],
        json!({"#set": [steps[2]["args"]["t"]]})
    );
}

#[test]
fn a_property_that_needs_an_unmapped_variable_does_not_run() {
    let report = report(&latch(&[], &[NO_LAST_CALL]));
    let property = part(&report, "invariants", "TryLockNoSpinning");
    assert_eq!(property["verdict"], "not_run");
    assert_eq!(property["reason"], "the binding does not map `lastCall`");
    assert_fields(&report, json!({"p3": 0.75, "p4": 0.875}));
    assert_eq!(
        report["conformance"]["reason"],
        "compared without `lastCall`, so it earns 3/4 of its marks"
    );
}

#[test]
fn an_unbound_action_scores_nothing_and_its_disjunct_loses_its_point() {
    let report = report(&latch(&[], &[("    - Retry(t)\n", "")]));
    assert_eq!(part(&report, "conformance", "Spin")["verdict"], "fail");
    assert_eq!(part(&report, "runtime", "Retry")["verdict"], "fail");
    assert!(part(&report, "runtime", "Cool")["verdict"] == "pass");
    assert_eq!(report["p2"], 0.75);
}

#[test]
fn a_map_that_starts_elsewhere_keeps_both_phases_from_running() {
    let report = report(&latch(&[], &[("owner /= Nobody", "owner = Nobody")]));
    assert!(report["p3"].is_null() && report["p4"].is_null());
    let message = report["conformance"]["errors"][0]["message"].as_str();
    assert!(message.unwrap().contains("`locked = TRUE`"));
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn tlc_gives_the_same_verdicts() {
    let sandbox = latch(&[STEALS], &[NO_LAST_CALL]);
    let line = format!("{SCORE} --json --engine tlc");
    let (tlc, builtin) = (sandbox.run(&line).exits(1).json(), report(&sandbox));
    assert_eq!(verdicts(&tlc), verdicts(&builtin));
    assert_eq!(tlc["overall"], builtin["overall"]);
    for verdict in ["pass", "fail", "not_run"] {
        assert!(verdicts(&tlc).contains(&verdict), "{verdict}");
    }
}

#[test]
fn a_bound_run_is_stored_with_its_binding_and_ranked_apart() {
    let sandbox = latch(&[], &[]);
    let submit = "submit latch.tla --task spin --entry old --binding latch.yaml";
    sandbox.run(submit).exits(0);
    let stored = "data/submissions/old/spin/run_1/binding.yaml";
    assert_eq!(sandbox.read(stored), fixture("latch.yaml"));
    sandbox.run("build").exits(0);
    let row = standing(&sandbox, "old");
    assert_eq!(row["bound"], true, "{row}");
    let archived = "out/boards/evaluated/specs/old/spin/binding.yaml";
    assert_eq!(sandbox.read(archived), fixture("latch.yaml"));

    sandbox.write(stored, edited("latch.yaml", &[("Retry(t)", "Busy(t)")]));
    let warning = ["old/spin/run_1/binding.yaml:18", "no whole disjunct"];
    sandbox.run("build").exits(0).says(&warning);
    assert_eq!(standing(&sandbox, "old")["bound"], false);
}
