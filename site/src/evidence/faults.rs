//! All that is wrong in a report, as lists, and the anchors under which the evidence shows it.

use board::{Cause, Finding, Location, Problem, Report};

/// The anchor of a finding, which is also its key in the query.
pub(crate) fn finding_id(action: &str, index: usize) -> String {
    format!("finding-{action}-{}", index + 1)
}

pub(super) fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Missing => "action missing",
        Cause::Disabled => "action disabled",
        Cause::EvaluationError => "evaluation error",
        Cause::WrongPostState => "wrong post-state",
        Cause::ExtraSuccessor => "extra successor",
        Cause::ForbiddenStep => "forbidden step",
        Cause::Withheld => "withheld by Next",
        Cause::OutsideContract => "outside the contract",
    }
}

/// Every distinct problem of a report.
pub(crate) fn problems(report: &Report) -> Vec<&Problem> {
    let general = [
        &report.syntax.errors,
        &report.runtime.errors,
        &report.conformance.errors,
    ];
    let in_actions = report.runtime.actions.iter().flat_map(|it| &it.error);
    let in_properties = report.invariants.properties.iter().flat_map(|it| &it.error);
    let mut distinct = Vec::new();
    for problem in general
        .into_iter()
        .flatten()
        .chain(in_actions)
        .chain(in_properties)
    {
        if !distinct.contains(&problem) {
            distinct.push(problem);
        }
    }
    distinct
}

/// The places that may be at fault, the likeliest first.
pub(super) fn suspects(finding: &Finding) -> &[Location] {
    match &finding.suspects[..] {
        [] => finding.location.as_slice(),
        suspects => suspects,
    }
}

/// Every place that a problem or a finding points to.
pub(super) fn faulty_places(report: &Report) -> impl Iterator<Item = &Location> {
    let findings = report
        .conformance
        .actions
        .iter()
        .flat_map(|it| &it.findings);
    let of_problems = problems(report).into_iter().flat_map(|it| &it.location);
    of_problems.chain(findings.flat_map(suspects))
}

/// One line for each thing that cost the spec a point.
#[cfg(feature = "ssr")]
pub(crate) fn faults(report: &Report) -> Vec<crate::shared::catalogue::Fault> {
    use board::{Outcome, PropertyKind, Verdict};

    let mut faults = Vec::new();
    let mut add = |cause: &str, subject: &str, summary: &str, anchor: String| {
        let [cause, subject] = [cause, subject].map(String::from);
        let summary = crate::shared::text::capitalised(summary);
        faults.push(crate::shared::catalogue::Fault {
            cause,
            subject,
            summary,
            anchor,
        });
    };
    let reason = |outcome: &Outcome| outcome.reason.clone().unwrap_or_default();
    let general = [
        ("syntax error", &report.syntax.errors, "p1"),
        ("runtime error", &report.runtime.errors, "p2"),
        ("not replayed", &report.conformance.errors, "p3"),
    ];
    // The errors after the first are often its echoes.
    for (cause, errors, anchor) in general {
        errors
            .iter()
            .take(1)
            .for_each(|error| add(cause, "", &error.message, anchor.to_owned()));
    }
    for action in &report.runtime.actions {
        let name = &action.name;
        match &action.error {
            Some(error) => add(
                "runtime error",
                name,
                &error.message,
                format!("error-{name}"),
            ),
            None if action.outcome.verdict == Verdict::Fail => {
                let cause = match action.fired {
                    0 => "never fired",
                    _ => cause_name(Cause::OutsideContract),
                };
                let summary = format!("`{name}` {}.", reason(&action.outcome));
                add(cause, name, &summary, "p2".to_owned());
            }
            None => {}
        }
    }
    for action in &report.conformance.actions {
        for (index, finding) in action.findings.iter().enumerate() {
            let anchor = finding_id(&action.name, index);
            add(
                cause_name(finding.cause),
                &action.name,
                &finding.summary,
                anchor,
            );
        }
    }
    let properties = report.invariants.properties.iter();
    for property in properties.filter(|it| !it.outcome.verdict.scores()) {
        let (name, anchor) = (&property.name, format!("counterexample-{}", property.name));
        match (&property.error, &property.counterexample, property.kind) {
            (Some(error), ..) => add("evaluation error", name, &error.message, anchor),
            (_, Some(way), PropertyKind::Safety) => {
                let steps = crate::shared::text::counted(way.steps.len().saturating_sub(1), "step");
                add(
                    "safety violated",
                    name,
                    &format!("It is broken after {steps}."),
                    anchor,
                );
            }
            (_, Some(_), PropertyKind::Liveness) => add(
                "liveness violated",
                name,
                "A behaviour goes on for ever without what it promises.",
                anchor,
            ),
            (_, None, _) => add(
                "property not shown",
                name,
                &reason(&property.outcome),
                "p4".to_owned(),
            ),
        }
    }
    faults
}

#[cfg(all(test, feature = "ssr"))]
mod tests {
    use board::{Coverage, Outcome, Verdict};

    use super::*;

    #[test]
    fn an_action_that_fired_and_failed_is_not_said_to_have_never_fired() {
        let failed = |fired| Coverage {
            outcome: Outcome::because(Verdict::Fail, "fails"),
            fired,
            name: "Step".to_owned(),
            location: None,
            idle: false,
            error: None,
            behaviour: None,
        };
        let mut report = Report::default();
        report.runtime.actions = vec![failed(0), failed(3)];
        let causes = Vec::from_iter(faults(&report).into_iter().map(|it| it.cause));
        assert_eq!(causes, ["never fired", "outside the contract"]);
    }
}
