//! P3 holds `Next` to the steps of the contract's actions.

use board::{Cause, Report};

use crate::{LAST_DISJUNCT, WITH_SETS, action, spin};

fn cause(report: &Report, name: &str) -> Cause {
    action(report, name).findings[0].cause
}

#[test]
fn an_action_that_next_withholds_loses_its_mark_at_that_line() {
    let report = spin(&[
        WITH_SETS,
        (
            LAST_DISJUNCT,
            "\\/ Cardinality(preemptDisabled) < 3 /\\ ReleaseLock(t)",
        ),
    ]);
    assert_eq!(
        (report.p3, cause(&report, "ReleaseLock")),
        (Some(0.75), Cause::Withheld)
    );
    let finding = &action(&report, "ReleaseLock").findings[0];
    assert_eq!(finding.location.as_ref().unwrap().line, 58);
    assert!(finding.transitions[0].args.contains_key("t"));
}

#[test]
fn an_action_that_next_calls_outside_its_domain_loses_its_mark() {
    let report = spin(&[
        (
            "ReleaseLock(t) ==",
            "Force == locked' = FALSE /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>\nReleaseLock(t) == IF t = \"root\" THEN Force ELSE",
        ),
        (
            LAST_DISJUNCT,
            "\\/ \\E u \\in {t, \"root\"} : ReleaseLock(u)",
        ),
    ]);
    assert_eq!(
        (report.p3, cause(&report, "ReleaseLock")),
        (Some(0.75), Cause::OutsideContract)
    );
}

#[test]
fn a_step_of_no_action_costs_a_mark_even_where_the_specs_own_cfg_hides_it() {
    let stray = "Stray == Cardinality(Threads) > 3 => locked' = FALSE";
    let next = format!("{stray}\nNext ==");
    let disjunct = "\\/ ReleaseLock(t) \\/ (Stray /\\ (Cardinality(Threads) <= 3 => locked' = locked) /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>)";
    let report = spin(&[WITH_SETS, ("Next ==", &next), (LAST_DISJUNCT, disjunct)]);
    assert_eq!((report.p2, report.p3), (Some(1.0), Some(0.8)));
    assert_eq!(cause(&report, "Next"), Cause::OutsideContract);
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
    spin(&[
        (
            "CONSTANT Threads",
            "EXTENDS Integers CONSTANT Threads VARIABLE h",
        ),
        ("/\\ locked = FALSE", "/\\ locked = FALSE /\\ h = 0"),
        (LAST_DISJUNCT, &format!("\\/ {guard} /\\ ReleaseLock(t)")),
        ("Next ==", "Step =="),
        ("Spec ==", "Next == Step /\\ h' = 1 - h\nSpec =="),
    ])
}

#[test]
fn hidden_variables_may_be_set_in_next_beside_the_action() {
    assert_eq!(with_parity("TRUE").overall, 1.0);
    let report = with_parity("h = 0");
    assert_eq!(
        (report.p3, cause(&report, "ReleaseLock")),
        (Some(0.75), Cause::Disabled)
    );
}
