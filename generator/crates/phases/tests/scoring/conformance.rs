//! P3: windows, the audit, and hidden state.

use board::{Cause, Report, Verdict};

use crate::*;

/// The causes for which an action loses its mark, which no other action may lose.
#[track_caller]
fn only_causes(report: &Report, name: &str) -> Vec<Cause> {
    assert_eq!(report.p3, Some(0.75));
    let findings = &action(report, name).findings;
    findings.iter().map(|finding| finding.cause).collect()
}

#[test]
fn a_disabled_action_names_its_first_false_conjunct() {
    let report = spin(&[(SPIN_GUARD, "/\\ pc[t] = \"spinning\" /\\ ~locked")]);
    assert_eq!(only_causes(&report, "Spin"), [Cause::Disabled]);
    let spin = action(&report, "Spin");
    assert!(spin.findings[0].summary.contains("`~locked` is false"));
    assert_eq!(spin.findings[0].count, spin.windows - spin.windows_passed);
    assert!(spin.windows_passed > 0);
}

#[test]
fn a_wrong_post_state_shows_the_nearest_successor_at_the_line_of_the_update() {
    let update = "/\\ preemptDisabled' = preemptDisabled \\ {t}";
    let wrong = "/\\ preemptDisabled' \\in {preemptDisabled, Threads \\cup {\"x\", \"y\"}}";
    let report = spin(&[(update, wrong)]);
    assert_eq!(only_causes(&report, "ReleaseLock"), [Cause::WrongPostState]);
    let finding = &action(&report, "ReleaseLock").findings[0];
    let first = &finding.transitions[0];
    let got = first.got.as_ref().unwrap();
    assert_eq!(got["preemptDisabled"], first.pre["preemptDisabled"]);
    assert_eq!(line(&finding.location), 51);
}

#[test]
fn an_action_that_is_misnamed_uncalled_or_of_another_arity_scores_zero_and_is_named() {
    let misnamed = [
        ("ReleaseLock(t) ==", "Unlock(t) =="),
        (LAST_DISJUNCT, "\\/ Unlock(t)"),
    ];
    let arity = [
        ("ReleaseLock(t) ==", "ReleaseLock(t, u) =="),
        (LAST_DISJUNCT, "\\/ ReleaseLock(t, t)"),
    ];
    for edits in [&misnamed[..], &arity, &[(LAST_DISJUNCT, "")]] {
        let report = spin(edits);
        assert_eq!(only_causes(&report, "ReleaseLock"), [Cause::Missing]);
        let summary = &action(&report, "ReleaseLock").findings[0].summary;
        assert!(summary.contains("`ReleaseLock"));
    }
}

#[test]
fn a_second_outcome_fails_the_audit_though_every_window_passes() {
    let report = spin(&[("/\\ locked' = FALSE", "/\\ locked' \\in BOOLEAN")]);
    assert_eq!(only_causes(&report, "ReleaseLock"), [Cause::ExtraSuccessor]);
    let release = action(&report, "ReleaseLock");
    assert_eq!(release.windows_passed, release.windows);
    let got = release.findings[0].transitions[0].got.as_ref();
    assert_eq!(got.unwrap()["locked"], true);
}

#[test]
fn a_guard_counts_only_inside_its_action() {
    let guarded = "\\/ pc[t] = \"holding\" /\\ ReleaseLock(t)";
    let report = spin(&[(RELEASE_GUARD, "/\\ TRUE"), (LAST_DISJUNCT, guarded)]);
    assert_eq!(only_causes(&report, "ReleaseLock"), [Cause::ForbiddenStep]);
}

#[test]
fn an_error_in_place_of_a_guard_is_a_finding() {
    let report = spin(&[(RELEASE_GUARD, "/\\ [holding |-> TRUE][pc[t]]")]);
    assert_eq!(
        only_causes(&report, "ReleaseLock"),
        [Cause::EvaluationError]
    );
}

#[test]
fn a_spec_that_allows_every_state_passes_all_windows_and_scores_zero() {
    let report = control("allow-everything");
    for action in &report.conformance.actions {
        assert_eq!(action.windows_passed, action.windows);
    }
    assert_eq!((report.p3, report.p4), (Some(0.0), Some(0.0)));
}

#[test]
fn another_vocabulary_or_another_start_is_not_run_and_says_why() {
    let task = spin_task();
    let renamed = task::Submission::new(task.reference().spec.replace("lastCall", "op"), None);
    let report = score(task, &renamed);
    assert_eq!(report.scores(), [Some(1.0), Some(1.0), None, None]);
    assert_reason(&report.conformance.outcome, "`lastCall`");

    let report = spin(&[("/\\ locked = FALSE", "/\\ locked \\in BOOLEAN")]);
    assert_eq!((report.p3, report.p4), (None, None));
    let error = &report.conformance.errors[0];
    assert!(error.message.contains("`locked = TRUE`"));
}

#[test]
fn hidden_values_are_carried_along_the_trace() {
    let holder = "h' = (IF label = \"holding\" THEN t ELSE h)";
    let faithful = [(RELEASE_GUARD, "/\\ locked /\\ h = t")];
    let report = spin_hidden("h = \"\"", holder, &faithful, None);
    assert_eq!(report.overall, 1.0);
    let forgetful = spin_hidden("h = \"\"", "h' = h", &faithful, None);
    assert_eq!(only_causes(&forgetful, "ReleaseLock"), [Cause::Disabled]);
}

#[test]
fn three_silent_steps_may_come_before_an_action_and_four_may_not() {
    for (steps, p3) in [(3, 1.0), (4, 0.0)] {
        let next = "Wait == h < N /\\ h' = h + 1 /\\ UNCHANGED vars\nNext == Wait \\/";
        let edits = [("VARIABLE h", "VARIABLE h CONSTANT N"), ("Next ==", next)];
        let config = format!("{THREADS} CONSTANT N = {steps}");
        let report = spin_hidden("h = 0", "h = N /\\ h' = 0", &edits, Some(&config));
        assert_eq!(report.p3, Some(p3));
    }
}

#[test]
fn a_step_that_only_a_silent_one_makes_possible_is_audited() {
    let guard = "/\\ (pc[t] = \"holding\" \\/ h)";
    let next = "Unlock == h' = TRUE /\\ UNCHANGED vars\nNext == Unlock \\/";
    let edits = [(RELEASE_GUARD, guard), ("Next ==", next)];
    let report = spin_hidden("h = FALSE", "h' = FALSE", &edits, None);
    assert_eq!(only_causes(&report, "ReleaseLock"), [Cause::ForbiddenStep]);
}

#[test]
fn too_many_hidden_candidates_are_not_run() {
    let report = spin_hidden("h \\in 1..5000", "h' = h", &[], None);
    assert_eq!(report.conformance.outcome.verdict, Verdict::NotRun);
    let reason =
        "hidden state too large: `h` grows past the limit of 1000 states for one observation";
    assert_reason(&report.conformance.outcome, reason);
}
