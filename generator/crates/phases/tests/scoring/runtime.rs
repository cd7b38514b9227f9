//! P1 and P2.

use board::{Coverage, Report, Verdict};

use crate::{LAST_DISJUNCT, RELEASE_GUARD, SPIN_GUARD, THREADS, scores, spin, spin_with};

fn coverage<'a>(report: &'a Report, name: &str) -> &'a Coverage {
    report
        .runtime
        .actions
        .iter()
        .find(|it| it.name == name)
        .unwrap()
}

#[test]
fn the_reference_earns_everything() {
    let report = spin(&[]);
    assert_eq!((report.overall, scores(&report)), (1.0, [Some(1.0); 4]));
    assert!(!report.fell_short());
}

#[test]
fn a_rejected_spec_earns_half_the_share_of_its_sound_definitions() {
    let report = spin(&[(SPIN_GUARD, "/\\ pc[t] != 1")]);
    let broken: Vec<_> = report
        .syntax
        .definitions
        .iter()
        .filter(|it| !it.stands_alone)
        .collect();
    assert_eq!((broken.len(), broken[0].name.as_str()), (1, "Spin"));
    let all = report.syntax.definitions.len() as f64;
    assert_eq!(
        scores(&report),
        [Some(0.5 * ((all - 1.0) / all)), None, None, None]
    );
    assert_eq!(report.syntax.errors[0].location.as_ref().unwrap().line, 42);
}

#[test]
fn an_action_that_never_fires_or_raises_an_error_loses_its_share() {
    let report = spin(&[(SPIN_GUARD, "/\\ FALSE"), (RELEASE_GUARD, "/\\ pc[t] = 1")]);
    assert_eq!(report.p2, Some(0.5));
    assert_eq!(
        coverage(&report, "Spin").outcome.reason.as_deref(),
        Some("never fired")
    );
    let release = coverage(&report, "ReleaseLock");
    assert_eq!(
        release
            .error
            .as_ref()
            .unwrap()
            .location
            .as_ref()
            .unwrap()
            .line,
        47
    );
    assert_eq!(release.behaviour.as_ref().unwrap().steps.len(), 1);
}

#[test]
fn an_action_outside_the_contract_costs_a_point_in_p2_and_p3_and_is_left_out_of_p4() {
    let cheat = "Force == locked' = FALSE /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>\nNext ==";
    let report = spin(&[
        ("Next ==", cheat),
        (LAST_DISJUNCT, "\\/ ReleaseLock(t) \\/ Force"),
    ]);
    assert_eq!(
        scores(&report),
        [Some(1.0), Some(0.8), Some(0.8), Some(1.0)]
    );
}

#[test]
fn a_deadlock_is_reported_and_costs_nothing() {
    let once = "Once == \\E t \\in Threads : lastCall[t] = \"none\" /\\ AcquireLock(t)\nSpec ==";
    let report = spin_with(
        &[("Spec ==", once)],
        Some(&THREADS.replace("NEXT Next", "NEXT Once")),
    );
    assert_eq!(report.runtime.deadlock.as_ref().unwrap().steps.len(), 3);
    assert_eq!(report.overall, 1.0);
}

#[test]
fn a_bad_cfg_or_a_false_assumption_costs_p2_alone() {
    let bad_cfg = spin_with(&[], Some("CONSTANT Threads = 1..3"));
    let assumption = spin(&[("vars ==", "ASSUME Threads = {}\nvars ==")]);
    for (report, file) in [(bad_cfg, "spin.cfg"), (assumption, "spin.tla")] {
        assert_eq!(
            scores(&report),
            [Some(1.0), Some(0.0), Some(1.0), Some(1.0)]
        );
        assert_eq!(
            report.runtime.errors[0].location.as_ref().unwrap().file,
            file
        );
    }
}

#[test]
fn an_unbounded_choose_parses_and_then_names_its_line_unless_the_cfg_replaces_it() {
    let edits = [
        ("vars ==", "Nobody == CHOOSE x : x \\notin Threads\nvars =="),
        (SPIN_GUARD, "/\\ t # Nobody /\\ pc[t] = \"spinning\""),
    ];
    let report = spin(&edits);
    let error = coverage(&report, "Spin").error.as_ref().unwrap();
    assert_eq!(
        (report.p1, error.location.as_ref().unwrap().line),
        (Some(1.0), 9)
    );
    assert!(error.message.contains("CHOOSE"), "{}", error.message);
    assert_eq!(
        spin_with(&edits, Some(&format!("{THREADS} CONSTANT Nobody = Nobody"))).overall,
        1.0
    );
}

#[test]
fn what_the_engine_cannot_evaluate_is_no_verdict_on_the_spec() {
    let report = spin(&[(
        SPIN_GUARD,
        "/\\ {[s \\in STRING |-> 1]} # {} /\\ pc[t] = \"spinning\"",
    )]);
    assert!(report.is_incomplete());
    assert_eq!(scores(&report), [Some(1.0), None, None, None]);
    assert_eq!(report.conformance.outcome.verdict, Verdict::ToolError);
    assert!(
        report
            .conformance
            .outcome
            .reason
            .unwrap()
            .contains("--engine tlc")
    );
}

#[test]
fn endless_recursion_is_an_error_of_its_action() {
    let endless = "RECURSIVE Loop(_)\nLoop(x) == Loop(x)\nvars ==";
    let report = spin(&[("vars ==", endless), (SPIN_GUARD, "/\\ Loop(t)")]);
    assert_eq!(
        scores(&report),
        [Some(1.0), Some(0.75), Some(0.75), Some(0.0)]
    );
}
