//! P1 and P2.

use board::Verdict;

use crate::*;

#[test]
fn the_reference_earns_everything() {
    let report = spin(&[]);
    assert_eq!((report.overall, report.scores()), (1.0, [Some(1.0); 4]));
    assert!(!report.fell_short());
}

#[test]
fn a_rejected_spec_earns_half_the_share_of_its_sound_definitions() {
    let report = spin(&[(SPIN_GUARD, "/\\ pc[t] != 1")]);
    let definitions = &report.syntax.definitions;
    let broken = Vec::from_iter(definitions.iter().filter(|it| !it.stands_alone));
    assert_eq!((broken.len(), broken[0].name.as_str()), (1, "Spin"));
    let all = definitions.len() as f64;
    let p1 = 0.5 * ((all - 1.0) / all);
    assert_eq!(report.scores(), [Some(p1), None, None, None]);
    assert_eq!(line(&report.syntax.errors[0].location), 42);
}

#[test]
fn an_action_that_never_fires_or_raises_an_error_loses_its_share() {
    let report = spin(&[(SPIN_GUARD, "/\\ FALSE"), (RELEASE_GUARD, "/\\ pc[t] = 1")]);
    assert_eq!(report.p2, Some(0.5));
    assert_reason(&coverage(&report, "Spin").outcome, "never fired");
    let release = coverage(&report, "ReleaseLock");
    assert_eq!(line(&release.error.as_ref().unwrap().location), 47);
    assert_eq!(release.behaviour.as_ref().unwrap().steps.len(), 1);
}

#[test]
fn an_action_outside_the_contract_costs_a_point_in_p2_and_p3_and_is_left_out_of_p4() {
    let cheat = "Force == locked' = FALSE /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>\nNext ==";
    let report = spin(&[
        ("Next ==", cheat),
        (LAST_DISJUNCT, "\\/ ReleaseLock(t) \\/ Force"),
    ]);
    assert_eq!(report.scores(), [1.0, 0.8, 0.8, 1.0].map(Some));
}

#[test]
fn a_deadlock_is_reported_and_costs_nothing() {
    let once = "Once == \\E t \\in Threads : lastCall[t] = \"none\" /\\ AcquireLock(t)\nSpec ==";
    let config = THREADS.replace("NEXT Next", "NEXT Once");
    let report = spin_with(&[("Spec ==", once)], Some(&config));
    assert_eq!(report.runtime.deadlock.as_ref().unwrap().steps.len(), 3);
    assert_eq!(report.overall, 1.0);
}

#[test]
fn a_bad_cfg_or_a_false_assumption_costs_p2_alone() {
    let bad_cfg = spin_with(&[], Some("CONSTANT Threads = 1..3"));
    let assumption = spin(&[("vars ==", "ASSUME Threads = {}\nvars ==")]);
    for (report, file) in [(bad_cfg, "spin.cfg"), (assumption, "spin.tla")] {
        assert_eq!(report.scores(), [1.0, 0.0, 1.0, 1.0].map(Some));
        let location = report.runtime.errors[0].location.as_ref();
        assert_eq!(location.unwrap().file, file);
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
    assert_eq!((report.p1, line(&error.location)), (Some(1.0), 9));
    assert!(error.message.contains("CHOOSE"), "{}", error.message);
    let config = format!("{THREADS} CONSTANT Nobody = Nobody");
    assert_eq!(spin_with(&edits, Some(&config)).overall, 1.0);
}

#[test]
fn what_the_engine_cannot_evaluate_is_no_verdict_on_the_spec() {
    let guard = "/\\ {[s \\in STRING |-> 1]} # {} /\\ pc[t] = \"spinning\"";
    let report = spin(&[(SPIN_GUARD, guard)]);
    assert!(report.is_incomplete());
    assert_eq!(report.scores(), [Some(1.0), None, None, None]);
    assert_eq!(report.conformance.outcome.verdict, Verdict::ToolError);
    assert_reason(&report.conformance.outcome, "--engine tlc");
}

#[test]
fn endless_recursion_is_an_error_of_its_action() {
    let endless = "RECURSIVE Loop(_)\nLoop(x) == Loop(x)\nvars ==";
    let report = spin(&[("vars ==", endless), (SPIN_GUARD, "/\\ Loop(t)")]);
    assert_eq!(report.scores(), [1.0, 0.75, 0.75, 0.0].map(Some));
}

#[test]
fn the_way_to_an_error_names_who_took_each_step_under_the_specs_own_constants() {
    let crash = "/\\ pc[t] = \"spinning\" /\\ locked[t]";
    let config = "CONSTANT Threads = {ann, bob} INIT Init NEXT Next";
    let report = spin_with(&[(SPIN_GUARD, crash)], Some(config));
    let steps = &coverage(&report, "Spin").behaviour.as_ref().unwrap().steps;
    let lanes = board::ChartRules::default().draw(steps).actors;
    assert_eq!(lanes, [None, Some("ann".into()), Some("bob".into())]);
}
