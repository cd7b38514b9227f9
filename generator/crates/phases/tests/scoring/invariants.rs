//! P4: the task owns the properties, the bounds and the fairness.

use board::Verdict;
use task::Task;

use crate::*;

const BREAKS_IN: (&str, &str) = ("IF locked THEN onFailure ELSE \"holding\"", "\"holding\"");

#[test]
fn a_violation_keeps_a_shortest_counterexample() {
    let report = spin(&[BREAKS_IN]);
    let way = property(&report, "MutualExclusion").counterexample.as_ref();
    let steps = &way.unwrap().steps;
    let calls: Vec<_> = steps.iter().map(|step| step.action.as_deref()).collect();
    assert_eq!(calls, [None, Some("AcquireLock"), Some("AcquireLock")]);
}

#[test]
fn the_specs_own_invariants_constraints_and_names_play_no_part() {
    let own = "MutualExclusion == TRUE\nTask_Claim_0 == TRUE\nCalm == ~locked\nSpec ==";
    let config = format!("{THREADS} INVARIANT Calm MutualExclusion CONSTRAINT Calm");
    let report = spin_with(&[BREAKS_IN, ("Spec ==", own)], Some(&config));
    let decisions = |report: &board::Report| {
        let properties = report.invariants.properties.iter();
        Vec::from_iter(properties.map(|it| (it.outcome.clone(), it.observations)))
    };
    assert_eq!(decisions(&report), decisions(&spin(&[BREAKS_IN])));
    assert!(property(&report, "MutualExclusion").is_violated());
}

#[test]
fn a_lock_that_never_releases_cannot_assume_that_it_does() {
    let edits = [
        (RELEASE_GUARD, "/\\ FALSE"),
        ("[][Next]_vars", "[][Next]_vars /\\ []<>(~locked)"),
    ];
    let config = r#"CONSTANT Threads = {"t1", "t2"} SPECIFICATION Spec"#;
    let report = spin_with(&edits, Some(config));
    let release = property(&report, "EventualRelease");
    let lasso = release.counterexample.as_ref().unwrap();
    let looped = &lasso.steps[lasso.loop_start.unwrap()..];
    assert_eq!(lasso.closing.is_some(), looped.len() > 1);
    assert!(!looped.is_empty() && looped.iter().all(|step| step.state["locked"] == true));
}

#[test]
fn a_spec_that_does_nothing_passes_only_vacuously() {
    for report in ["do-nothing", "toy-next"].map(control) {
        assert_eq!((report.p3, report.p4), (Some(0.0), Some(0.0)));
        assert_reason(&property(&report, "MutualExclusion").outcome, "vacuous");
    }
}

#[test]
fn an_evaluation_error_fails_the_property() {
    let report = spin(&[(RELEASE_GUARD, "/\\ pc[t] = 1")]);
    let exclusion = property(&report, "MutualExclusion");
    assert_eq!(exclusion.outcome.verdict, Verdict::Fail);
    assert!(exclusion.error.is_some());
}

/// The spinlock's task with one property, under `bounds`.
fn with_property(bounds: &str, claim: &str) -> Task {
    let mut files = files("spin");
    let property = format!("name: P, natural_language: x, bounds: b, witness: locked, {claim}");
    let yaml = format!("format: 1\nbounds: {{b: {bounds}}}\ninvariants: [{{{property}}}]");
    files.insert("invariants.yaml".into(), yaml);
    files.insert("mutants.yaml".into(), "format: 1\nmutants: []".into());
    Task::load("spin", &files).unwrap()
}

/// The verdict on the reference of such a liveness property.
fn liveness(bounds: &str, claim: &str) -> Verdict {
    let task = with_property(bounds, &format!("type: liveness, {claim}"));
    score(&task, task.reference()).invariants.outcome.verdict
}

#[test]
fn strong_fairness_lets_in_a_spinner_that_weak_fairness_starves() {
    let claim = r#"for: {t: Threads}, whenever: 'pc[t] = "spinning"', eventually: 'pc[t] = "holding"', fairness:"#;
    let under = |fairness| liveness("{}", &format!("{claim} {{{fairness}}}"));
    assert_eq!(under("weak: [Spin, ReleaseLock]"), Verdict::Fail);
    assert_eq!(under("weak: [ReleaseLock], strong: [Spin]"), Verdict::Pass);
}

#[test]
fn the_edge_of_the_bounds_is_no_place_to_stutter_but_a_disabled_action_is() {
    let claim = "whenever: locked, eventually: ~locked, fairness: {weak: [ReleaseLock]}";
    let never_dropped = r#"{constraint: '\A t \in Threads : lastCall[t] /= "drop"'}"#;
    assert_eq!(liveness(never_dropped, claim), Verdict::Pass);
    assert_eq!(liveness("{disabled: [ReleaseLock]}", claim), Verdict::Fail);
}

#[test]
fn a_starting_point_that_the_spec_did_not_reach_is_no_witness() {
    let bounds =
        r#"{start: [{trace: seed-1.ndjson, line: 2}], constants: {Threads: '{"t1", "t2"}'}}"#;
    let task = with_property(bounds, "type: safety, always: 'locked \\in BOOLEAN'");
    assert_eq!(score(&task, task.reference()).p4, Some(1.0));
    let stuck = score_edited(&task, &[("/\\ locked' = TRUE", "/\\ FALSE")]);
    assert_eq!(stuck.p4, Some(0.0));
}
