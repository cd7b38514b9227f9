//! P3's comparison with the reference, in states that no trace visits.

use board::{Basis, Cause};
use task::Task;

use crate::{
    RELEASE_GUARD, SPIN_GUARD, WITH_SETS, action, edited, files, score, spin, spin_task_with,
};

/// True wherever the recordings go, since they have at most three threads.
const FEW: &str = "Cardinality(preemptDisabled) < 4";

#[test]
fn a_fault_in_a_larger_system_rests_on_the_reference_and_shows_the_way_there() {
    let report = spin(&[WITH_SETS, (SPIN_GUARD, &format!("{SPIN_GUARD} /\\ {FEW}"))]);
    let spin = action(&report, "Spin");
    assert_eq!((report.p3, spin.windows_passed), (Some(0.75), spin.windows));
    let finding = &spin.findings[0];
    assert_eq!(
        (finding.cause, finding.basis),
        (Cause::Disabled, Basis::Reference)
    );
    assert!(finding.summary.contains("not by a recording"));
    let first = &finding.transitions[0];
    let way = first.way.as_ref().unwrap();
    assert_eq!(first.reads, ["preemptDisabled"]);
    assert_eq!(
        (&way.origin, &way.steps[0].state["locked"]),
        (&None, &false.into())
    );
    assert_eq!(way.steps.last().unwrap().state, first.pre);
}

#[test]
fn a_step_that_only_a_larger_system_allows_cites_the_rule_that_it_breaks() {
    let report = spin(&[
        WITH_SETS,
        (
            RELEASE_GUARD,
            &format!("/\\ (pc[t] = \"holding\" \\/ ~({FEW}))"),
        ),
    ]);
    let finding = &action(&report, "ReleaseLock").findings[0];
    assert_eq!(
        (finding.cause, finding.basis),
        (Cause::ForbiddenStep, Basis::Reference)
    );
    assert!(finding.source.as_ref().unwrap().contains(".rs:"));
}

#[test]
fn hidden_values_are_carried_along_the_walks() {
    let with_count = |guard: &str| {
        spin(&[
            (
                "CONSTANT Threads",
                "EXTENDS Integers, FiniteSets CONSTANT Threads VARIABLE h",
            ),
            ("/\\ locked = FALSE", "/\\ locked = FALSE /\\ h = {}"),
            (
                "Goto(t, label) ==",
                "Goto(t, label) == h' = h \\cup {t} /\\",
            ),
            (SPIN_GUARD, &format!("{SPIN_GUARD} /\\ {guard}")),
        ])
    };
    assert_eq!(with_count("t \\in h").overall, 1.0);
    assert_eq!(with_count("Cardinality(h) < 5").p3, Some(0.75));
}

#[test]
fn a_task_that_lists_no_constants_is_compared_under_its_own() {
    let listed = "compare:\n  - {Threads: '{\"t1\", \"t2\", \"t3\", \"t4\", \"t5\"}'}\n";
    let task = spin_task_with("task.yaml", &[(listed, "")]);
    let report = score(
        &task,
        &edited(
            &task,
            &[WITH_SETS, (SPIN_GUARD, &format!("{SPIN_GUARD} /\\ {FEW}"))],
        ),
    );
    assert_eq!(report.p3, Some(1.0));
    assert!(report.conformance.compared_states > 100);
}

#[test]
fn an_unknown_constant_under_compare_is_refused_at_its_line() {
    let mut files = files("spin");
    let yaml = files["task.yaml"].replace("  - {Threads:", "  - {Thread:");
    let line = yaml.lines().position(|it| it.contains("{Thread:")).unwrap() as u32 + 1;
    files.insert("task.yaml".to_owned(), yaml);
    let error = Task::load("spin", &files).unwrap_err();
    assert_eq!((error.file.as_str(), error.line), ("task.yaml", Some(line)));
    assert!(error.message.contains("did you mean `Threads`"), "{error}");
}

#[test]
fn a_reference_that_cannot_be_run_is_named_and_blames_no_spec() {
    let task = spin_task_with(
        "reference/spin.tla",
        &[("Spin(t) ==", "Spin(t) == 1 = \"a\" /\\")],
    );
    let report = score(&task, crate::spin_task().reference());
    assert_eq!(report.p3, Some(1.0));
    assert!(
        report
            .conformance
            .outcome
            .reason
            .unwrap()
            .contains("the task's reference")
    );
}

#[test]
fn an_action_that_is_not_determined_may_differ_from_the_reference() {
    let task = spin_task_with(
        "task.yaml",
        &[("    Spin:\n", "    Spin:\n      determined: false\n")],
    );
    let may_stutter =
        format!("Spin(t) == (pc[t] = \"spinning\" /\\ ~({FEW}) /\\ UNCHANGED vars) \\/");
    let spec = edited(&task, &[WITH_SETS, ("Spin(t) ==", &may_stutter)]);
    assert_eq!(score(&task, &spec).p3, Some(1.0));
    assert_eq!(score(crate::spin_task(), &spec).p3, Some(0.75));
}

#[test]
fn a_bound_inside_an_action_is_reached() {
    let task = Task::load("dqueue", &files("dqueue")).unwrap();

    let spec = edited(&task, &[("Produce ==", "Produce == produced < 40 /\\")]);
    let report = score(&task, &spec);
    let produce = action(&report, "Produce");
    assert_eq!(produce.windows_passed, produce.windows);
    assert_eq!(produce.findings[0].basis, Basis::Reference);
}

#[test]
fn a_bound_on_a_log_that_few_calls_lengthen_is_reached() {
    let task = Task::load("raftkvs", &files("raftkvs")).unwrap();
    let bounded = "HandleClientRequest(i) == Len(log[i]) < 8 /\\";
    let report = score(
        &task,
        &edited(&task, &[("HandleClientRequest(i) ==", bounded)]),
    );
    assert_eq!(
        action(&report, "HandleClientRequest").findings[0].basis,
        Basis::Reference
    );
}

#[test]
fn a_call_that_is_out_of_scope_may_do_anything() {
    let rule = "    Spin:\n      out_of_scope: [{when: 'Cardinality(preemptDisabled) >= 4', reason: x, source: 'spin.rs:121'}]\n";
    let task = spin_task_with("task.yaml", &[("    Spin:\n", rule)]);
    let spec = edited(
        &task,
        &[WITH_SETS, (SPIN_GUARD, &format!("{SPIN_GUARD} /\\ {FEW}"))],
    );
    assert_eq!(score(&task, &spec).p3, Some(1.0));
}
