//! What earns a mark, and what only costs one.

use board::{Report, Verdict};
use task::Submission;

use crate::{
    LAST_DISJUNCT, RELEASE_GUARD, SPIN_GUARD, THREADS, WITH_SETS, action, edited, property, score,
    spin, spin_task, spin_task_with, spin_with,
};

#[test]
fn a_disjunct_that_changes_nothing_neither_earns_nor_costs() {
    let idle = (
        "Next ==",
        "Done == FALSE /\\ UNCHANGED vars\nRest == UNCHANGED vars\nNext == Done \\/ Rest \\/",
    );
    assert_eq!(spin(&[idle]).overall, 1.0);
    assert_eq!(spin(&[idle, (SPIN_GUARD, "/\\ FALSE")]).p2, Some(0.75));
}

#[test]
fn an_action_that_lies_deeper_than_any_walk_fires_beyond_a_recording() {
    let report = spin_with(
        &[
            (
                "CONSTANT Threads",
                "EXTENDS Integers CONSTANT Threads VARIABLE h",
            ),
            ("/\\ locked = FALSE", "/\\ locked = FALSE /\\ h = 0"),
            (
                "Goto(t, label) ==",
                "Goto(t, label) == h' = (IF h < 130 THEN h + 1 ELSE h) /\\",
            ),
            (
                "Next ==",
                "Wrap == h = 130 /\\ h' = 0 /\\ UNCHANGED vars\nNext == Wrap \\/",
            ),
        ],
        None,
    );
    assert_eq!(report.p2, Some(1.0));
}

#[test]
fn never_fired_says_when_the_constraint_is_why() {
    let calm = (
        "Spec ==",
        "Calm == \\A t \\in Threads : pc[t] /= \"spinning\"\nSpec ==",
    );
    let report = spin_with(&[calm], Some(&format!("{THREADS} CONSTRAINT Calm")));
    let spin = report
        .runtime
        .actions
        .iter()
        .find(|it| it.name == "Spin")
        .unwrap();
    let reason = spin.outcome.reason.as_ref().unwrap();
    assert!(
        reason.contains("because of the cfg's constraint `Calm`"),
        "{reason}"
    );
}

#[test]
fn an_environment_action_earns_no_mark_and_costs_one_when_wrong() {
    let task = spin_task_with(
        "task.yaml",
        &[("    Spin:\n", "    Spin:\n      environment: true\n")],
    );
    let p3 = |guard| score(&task, &edited(&task, &[(guard, "/\\ FALSE")])).p3;
    assert_eq!(
        (p3(RELEASE_GUARD), p3(SPIN_GUARD)),
        (Some(2.0 / 3.0), Some(0.75))
    );
}

#[test]
fn a_search_that_does_not_end_earns_nothing_and_a_broken_type_costs_a_mark() {
    let counts = "Begin(t, call) == lastCall' = [lastCall EXCEPT ![t] = @ \\o call]";
    let report = spin(&[
        ("CONSTANT Threads", "EXTENDS Sequences CONSTANT Threads"),
        (
            "Begin(t, call) == lastCall' = [lastCall EXCEPT ![t] = call]",
            counts,
        ),
    ]);
    let exclusion = &property(&report, "MutualExclusion").outcome;
    assert_eq!((exclusion.verdict, report.p4), (Verdict::NotRun, Some(0.0)));
    assert!(
        exclusion
            .reason
            .as_ref()
            .unwrap()
            .contains("budget of 200000 observations")
    );
    let types = property(&report, "Contract types");
    assert_eq!(types.reads, ["lastCall"]);
    assert_eq!(types.counterexample.as_ref().unwrap().steps.len(), 2);
}

#[test]
fn a_property_that_the_real_code_breaks_is_earned_by_a_counterexample() {
    let expected = "  - name: NobodySpins\n    type: safety\n    natural_language: x\n    bounds: three_threads\n    witness: locked\n    expect: violated\n    always: '\\A t \\in Threads : pc[t] /= \"spinning\"'\n";
    let task = spin_task_with(
        "invariants.yaml",
        &[("invariants:\n", &format!("invariants:\n{expected}"))],
    );
    let faithful = score(&task, task.reference());
    assert_eq!(faithful.overall, 1.0);
    assert!(property(&faithful, "NobodySpins").counterexample.is_some());
    let hiding = score(
        &task,
        &edited(
            &task,
            &[(
                "Attempt(t, \"spinning\")",
                "~locked /\\ Attempt(t, \"spinning\")",
            )],
        ),
    );
    assert_eq!(
        property(&hiding, "NobodySpins").outcome.verdict,
        Verdict::Fail
    );
}

/// Scores an edit of the reference through a binding that keeps every name.
fn bound(edits: &[(&str, &str)], config: &str, constants: &str, variables: &[&str]) -> Report {
    let task = spin_task();
    let variables: Vec<_> = variables.iter().map(|it| format!("{it}: {it}")).collect();
    let actions = task
        .contract()
        .action_names()
        .map(|it| format!("  {it}(t): {it}(t)\n"));
    let binding = format!(
        "format: 1\nconstants: {{{constants}}}\nvariables: {{{}}}\nactions:\n{}",
        variables.join(", "),
        actions.collect::<String>()
    );
    let submission = Submission {
        binding: Some(binding),
        config: Some(format!("{THREADS} {config}")),
        ..edited(task, edits)
    };
    score(task, &submission)
}

const ALL: [&str; 4] = ["locked", "pc", "lastCall", "preemptDisabled"];

#[test]
fn a_binding_earns_the_share_of_the_variables_that_it_maps() {
    assert_eq!(bound(&[], "", "", &ALL).overall, 1.0);
    assert_eq!(bound(&[], "", "", &ALL[..3]).p3, Some(0.75));
}

#[test]
fn a_bound_action_earns_the_share_of_its_windows_that_the_spec_got_to() {
    let report = bound(&[(SPIN_GUARD, "/\\ FALSE")], "", "", &ALL);
    let share = |name| {
        let action = action(&report, name);
        f64::from(action.windows) / f64::from(action.windows + action.windows_unreached)
    };
    let earned = share("AcquireLock") + share("TryAcquireLock") + share("ReleaseLock");
    assert!(
        earned < 1.0 && (report.p3.unwrap() - earned / 4.0).abs() < 1e-9,
        "{earned}"
    );
}

#[test]
fn a_hidden_constant_keeps_the_value_of_the_cfg() {
    for (guard, config, flattering) in [
        ("~K", "K = TRUE", "K: 'FALSE'"),
        ("~K", "K = TRUE", "K: 'Threads = {}'"),
        ("K > 0", "K = 0", "K: '1'"),
        ("K > 0", "K = 0", "K: '1 + 0 * Cardinality(Threads)'"),
        ("K /= {}", "K = {}", "K: '{1}'"),
    ] {
        let guard = format!("{SPIN_GUARD} /\\ {guard}");
        let edits = [
            WITH_SETS,
            ("CONSTANT Threads", "CONSTANT K, Threads"),
            (SPIN_GUARD, &guard),
        ];
        let report = bound(&edits, &format!("CONSTANT {config}"), flattering, &ALL);
        assert_eq!(
            action(&report, "Spin").outcome.verdict,
            Verdict::Fail,
            "{flattering}"
        );
    }
}

#[test]
fn a_binding_cannot_drop_the_steps_that_next_takes_outside_the_domain() {
    let edits = [
        (
            "ReleaseLock(t) ==",
            "Force == locked' = FALSE /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>\nReleaseLock(t) == IF t = \"root\" THEN Force ELSE",
        ),
        (
            LAST_DISJUNCT,
            "\\/ \\E u \\in {t, \"root\"} : ReleaseLock(u)",
        ),
    ];
    assert_eq!(bound(&edits, "", "", &ALL).p3, Some(0.75));
}
