//! What earns a mark, and what only costs one.

use board::{Report, Verdict};
use task::Submission;

use crate::*;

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
    let count = "h' = (IF h < 130 THEN h + 1 ELSE h)";
    let next = "Wrap == h = 130 /\\ h' = 0 /\\ UNCHANGED vars\nNext == Wrap \\/";
    let report = spin_hidden("h = 0", count, &[("Next ==", next)], None);
    assert_eq!(report.p2, Some(1.0));
}

#[test]
fn never_fired_says_when_the_constraint_is_why() {
    let calm = (
        "Spec ==",
        "Calm == \\A t \\in Threads : pc[t] /= \"spinning\"\nSpec ==",
    );
    let report = spin_with(&[calm], Some(&format!("{THREADS} CONSTRAINT Calm")));
    let reason = "because of the cfg's constraint `Calm`";
    assert_reason(&coverage(&report, "Spin").outcome, reason);
}

#[test]
fn an_environment_action_earns_no_mark_and_costs_one_when_wrong() {
    let given = ("    Spin:\n", "    Spin:\n      environment: true\n");
    let task = spin_task_with("task.yaml", &[given]);
    let p3 = |guard| score_edited(&task, &[(guard, "/\\ FALSE")]).p3;
    assert_eq!(p3(RELEASE_GUARD), Some(2.0 / 3.0));
    assert_eq!(p3(SPIN_GUARD), Some(0.75));
}

#[test]
fn a_search_that_does_not_end_earns_nothing_and_a_broken_type_costs_a_mark() {
    let report = spin(&[
        ("CONSTANT Threads", "EXTENDS Sequences CONSTANT Threads"),
        ("![t] = call]", "![t] = @ \\o call]"),
    ]);
    let exclusion = &property(&report, "MutualExclusion").outcome;
    assert_eq!((exclusion.verdict, report.p4), (Verdict::NotRun, Some(0.0)));
    assert_reason(exclusion, "budget of 200000 observations");
    let types = property(&report, "Contract types");
    assert_eq!(types.reads, ["lastCall"]);
    assert_eq!(types.counterexample.as_ref().unwrap().steps.len(), 2);
}

#[test]
fn a_property_that_the_real_code_breaks_is_earned_by_a_counterexample() {
    let expected = "  - name: NobodySpins\n    type: safety\n    natural_language: x\n    bounds: three_threads\n    witness: locked\n    expect: violated\n    always: '\\A t \\in Threads : pc[t] /= \"spinning\"'\n";
    let list = format!("invariants:\n{expected}");
    let task = spin_task_with("invariants.yaml", &[("invariants:\n", &list)]);
    let faithful = score(&task, task.reference());
    assert_eq!(faithful.overall, 1.0);
    assert!(property(&faithful, "NobodySpins").counterexample.is_some());
    let attempt = "Attempt(t, \"spinning\")";
    let hiding = score_edited(&task, &[(attempt, &format!("~locked /\\ {attempt}"))]);
    let outcome = &property(&hiding, "NobodySpins").outcome;
    assert_eq!(outcome.verdict, Verdict::Fail);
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
    assert!(earned < 1.0);
    assert!((report.p3.unwrap() - earned / 4.0).abs() < 1e-9, "{earned}");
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
        let verdict = action(&report, "Spin").outcome.verdict;
        assert_eq!(verdict, Verdict::Fail, "{flattering}");
    }
}

#[test]
fn a_binding_cannot_drop_the_steps_that_next_takes_outside_the_domain() {
    assert_eq!(bound(&OUTSIDE_DOMAIN, "", "", &ALL).p3, Some(0.75));
}

#[test]
fn a_text_without_definitions_is_told_so() {
    let report = score(spin_task(), &Submission::new("Module spin;", None));
    let reason = report.syntax.outcome.reason.as_deref();
    assert_eq!(reason, Some("no definition was found"));
}
