//! P3 holds `Next` to the steps of the contract's actions.

use board::{Cause, Report};

use crate::*;

/// Asserts that `ReleaseLock` alone loses its mark, and first of all for this cause.
#[track_caller]
fn assert_release_fails(report: &Report, cause: Cause) {
    assert_eq!(report.p3, Some(0.75));
    assert_eq!(action(report, "ReleaseLock").findings[0].cause, cause);
}

#[test]
fn an_action_that_next_withholds_loses_its_mark_at_that_line() {
    let guarded = "\\/ Cardinality(preemptDisabled) < 3 /\\ ReleaseLock(t)";
    let report = spin(&[WITH_SETS, (LAST_DISJUNCT, guarded)]);
    assert_release_fails(&report, Cause::Withheld);
    let finding = &action(&report, "ReleaseLock").findings[0];
    assert_eq!(line(&finding.location), 58);
    assert!(finding.transitions[0].args.contains_key("t"));
}

#[test]
fn an_action_that_next_calls_outside_its_domain_loses_its_mark() {
    assert_release_fails(&spin(&OUTSIDE_DOMAIN), Cause::OutsideContract);
}

#[test]
fn a_step_of_no_action_costs_a_mark_even_where_the_specs_own_cfg_hides_it() {
    let stray = "Stray == Cardinality(Threads) > 3 => locked' = FALSE";
    let next = format!("{stray}\nNext ==");
    let disjunct = "\\/ ReleaseLock(t) \\/ (Stray /\\ (Cardinality(Threads) <= 3 => locked' = locked) /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>)";
    let report = spin(&[WITH_SETS, ("Next ==", &next), (LAST_DISJUNCT, disjunct)]);
    assert_eq!((report.p2, report.p3), (Some(1.0), Some(0.8)));
    let finding = &action(&report, "Next").findings[0];
    assert_eq!(finding.cause, Cause::OutsideContract);
}

#[test]
fn a_next_that_is_written_another_way_loses_nothing() {
    let by_cases = "\\/ IF pc[t] = \"holding\" THEN ReleaseLock(t) ELSE Spin(t)";
    assert_eq!(spin(&[(LAST_DISJUNCT, by_cases)]).overall, 1.0);
    let without_stuttering = "\\/ ~locked /\\ Spin(t)";
    assert_eq!(spin(&[("\\/ Spin(t)", without_stuttering)]).overall, 1.0);
}

/// The reference with a hidden variable that only `Next` sets.
fn with_parity(guard: &str) -> Report {
    let edits = [
        (LAST_DISJUNCT, &*format!("\\/ {guard} /\\ ReleaseLock(t)")),
        ("Next ==", "Step =="),
        ("Spec ==", "Next == Step /\\ h' = 1 - h\nSpec =="),
    ];
    spin_hidden("h = 0", "TRUE", &edits, None)
}

#[test]
fn hidden_variables_may_be_set_in_next_beside_the_action() {
    assert_eq!(with_parity("TRUE").overall, 1.0);
    assert_release_fails(&with_parity("h = 0"), Cause::Disabled);
}
