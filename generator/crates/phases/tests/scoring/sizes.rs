//! No spec can make scoring, or its report, large.

use board::{Report, Verdict};

use crate::*;

/// A second hidden variable, which stays small, stands beside `h`.
fn with_hidden(initial: &str, update: &str) -> Report {
    let initial = format!("bit = 0 /\\ {initial}");
    let update = format!("bit' = 1 - bit /\\ {update}");
    let both = ("VARIABLE h", "VARIABLES bit, h");
    spin_hidden(&initial, &update, &[both], None)
}

fn bytes(report: &Report) -> usize {
    serde_json::to_vec(report).unwrap().len()
}

#[test]
fn large_hidden_values_end_at_the_limit_on_memory_and_are_named() {
    let report = with_hidden(
        "h = [i \\in 0..399999 |-> 0]",
        "h' = [h EXCEPT ![0] = @ + 1]",
    );
    let reason = "hidden state too large: `h` grows past the limit of 150 MB of states";
    assert_reason(&report.conformance.outcome, reason);
    assert!(!report.is_incomplete());
}

#[test]
fn a_counterexample_with_large_values_stays_short() {
    let report = with_hidden(
        "h = [i \\in 0..99999 |-> 0]",
        "h' = h /\\ (label = \"idle\" => 1 = \"a\")",
    );
    let mut properties = report.invariants.properties.iter();
    assert!(properties.any(|it| it.counterexample.is_some()));
    assert!(bytes(&report) < 200_000, "{}", bytes(&report));
}

#[test]
fn many_errors_of_p1_or_p2_are_cut_and_still_counted() {
    let unknown: String = (0..1500).map(|at| format!("D{at} == u{at}\n")).collect();
    let report = spin(&[("vars ==", &format!("{unknown}vars =="))]);
    assert!(bytes(&report) < 50_000 && report.p1 == Some(0.5));

    let broken: String = (0..996)
        .map(|at| format!("D{at} == locked' = {at}\n"))
        .collect();
    let calls: String = (0..996).map(|at| format!("D{at} \\/ ")).collect();
    let report = spin(&[("Next ==", &format!("{broken}Next == {calls}"))]);
    assert_eq!(report.p2, Some(0.004));
    assert!(bytes(&report) < 200_000, "{}", bytes(&report));
}

#[test]
fn an_error_in_init_is_not_called_a_wrong_start() {
    let report = spin(&[("/\\ locked = FALSE", "/\\ locked = (1 = \"a\")")]);
    assert_eq!(report.conformance.outcome.verdict, Verdict::NotRun);
    assert_reason(&report.conformance.outcome, "cannot be evaluated");
}

#[test]
fn hidden_values_that_are_costly_to_compute_end_early() {
    let report = with_hidden(
        "h = [i \\in 1..50000 |-> 0]",
        "h' = [i \\in 1..50000 |-> h[i] + i - i]",
    );
    let reason = "`h` grows past the limit of 200000 evaluation steps";
    assert_reason(&report.conformance.outcome, reason);
}
