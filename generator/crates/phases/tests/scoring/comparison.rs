//! P3's comparison with the reference, in states that no trace visits.

use board::{Basis, Cause, Report};
use task::Task;

use crate::*;

/// True wherever the recordings go, since they have at most three threads.
const FEW: &str = "Cardinality(preemptDisabled) < 4";

/// Scores a spec whose `Spin` is wrong only where [`FEW`] is false.
fn spinning_among_few(task: &Task) -> Report {
    let guard = format!("{SPIN_GUARD} /\\ {FEW}");
    score_edited(task, &[WITH_SETS, (SPIN_GUARD, &guard)])
}

#[test]
fn a_fault_in_a_larger_system_rests_on_the_reference_and_shows_the_way_there() {
    let report = spinning_among_few(spin_task());
    let spin = action(&report, "Spin");
    assert_eq!((report.p3, spin.windows_passed), (Some(0.75), spin.windows));
    let finding = &spin.findings[0];
    assert_eq!(finding.cause, Cause::Disabled);
    assert_eq!(finding.basis, Basis::Reference);
    assert!(finding.summary.contains("not by a recording"));
    let first = &finding.transitions[0];
    let way = first.way.as_ref().unwrap();
    assert_eq!(first.reads, ["preemptDisabled"]);
    assert_eq!(way.origin, None);
    assert_eq!(way.steps[0].state["locked"], false);
    assert_eq!(way.steps.last().unwrap().state, first.pre);
}

#[test]
fn a_step_that_only_a_larger_system_allows_cites_the_rule_that_it_breaks() {
    let guard = format!("/\\ (pc[t] = \"holding\" \\/ ~({FEW}))");
    let report = spin(&[WITH_SETS, (RELEASE_GUARD, &guard)]);
    let finding = &action(&report, "ReleaseLock").findings[0];
    assert_eq!(finding.cause, Cause::ForbiddenStep);
    assert_eq!(finding.basis, Basis::Reference);
    assert!(finding.source.as_ref().unwrap().contains(".rs:"));
}

#[test]
fn hidden_values_are_carried_along_the_walks() {
    let with_count = |guard: &str| {
        let guard = format!("{SPIN_GUARD} /\\ {guard}");
        spin_hidden("h = {}", "h' = h \\cup {t}", &[(SPIN_GUARD, &guard)], None)
    };
    assert_eq!(with_count("t \\in h").overall, 1.0);
    assert_eq!(with_count("Cardinality(h) < 5").p3, Some(0.75));
}

#[test]
fn a_task_that_lists_no_constants_is_compared_under_its_own() {
    let listed = "compare:\n  - {Threads: '{\"t1\", \"t2\", \"t3\", \"t4\", \"t5\"}'}\n";
    let task = spin_task_with("task.yaml", &[(listed, "")]);
    let report = spinning_among_few(&task);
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
    let broken = ("Spin(t) ==", "Spin(t) == 1 = \"a\" /\\");
    let task = spin_task_with("reference/spin.tla", &[broken]);
    let report = score(&task, spin_task().reference());
    assert_eq!(report.p3, Some(1.0));
    assert_reason(&report.conformance.outcome, "the task's reference");
}

#[test]
fn an_action_that_is_not_determined_may_differ_from_the_reference() {
    let open = ("    Spin:\n", "    Spin:\n      determined: false\n");
    let task = spin_task_with("task.yaml", &[open]);
    let may_stutter =
        format!("Spin(t) == (pc[t] = \"spinning\" /\\ ~({FEW}) /\\ UNCHANGED vars) \\/");
    let spec = edited(&task, &[WITH_SETS, ("Spin(t) ==", &may_stutter)]);
    assert_eq!(score(&task, &spec).p3, Some(1.0));
    assert_eq!(score(spin_task(), &spec).p3, Some(0.75));
}

#[test]
fn a_bound_inside_an_action_is_reached() {
    let bounded = "Produce == produced < 40 /\\";
    let report = score_edited(&load("dqueue"), &[("Produce ==", bounded)]);
    let produce = action(&report, "Produce");
    assert_eq!(produce.windows_passed, produce.windows);
    assert_eq!(produce.findings[0].basis, Basis::Reference);
}

#[test]
fn a_bound_on_a_log_that_few_calls_lengthen_is_reached() {
    let bounded = "HandleClientRequest(i) == Len(log[i]) < 8 /\\";
    let report = score_edited(&load("raftkvs"), &[("HandleClientRequest(i) ==", bounded)]);
    let finding = &action(&report, "HandleClientRequest").findings[0];
    assert_eq!(finding.basis, Basis::Reference);
}

#[test]
fn a_call_that_is_out_of_scope_may_do_anything() {
    let rule = "    Spin:\n      out_of_scope: [{when: 'Cardinality(preemptDisabled) >= 4', reason: x, source: 'spin.rs:121'}]\n";
    let task = spin_task_with("task.yaml", &[("    Spin:\n", rule)]);
    assert_eq!(spinning_among_few(&task).p3, Some(1.0));
}
