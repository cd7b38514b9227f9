//! P3: whether each action takes every step that the real code was recorded taking, and (the audit)
//! none that it cannot take.

mod answers;
mod findings;
mod questions;
mod replay;

use board::{ActionReport, ConformanceReport, Outcome, Skipped, Verdict};

pub(crate) use self::answers::{Fault, answer};
pub(crate) use self::questions::{Demand, Question};
pub(crate) use self::replay::Replay;
use crate::machine::Halt;
use crate::{limits, marks};

/// An engine's way of answering all the questions about one action.
type Answerer<'e> = &'e dyn Fn(&[Question]) -> Result<Vec<Option<Fault>>, Halt>;

pub(crate) fn judge(
    replay: &Replay,
    engine: Answerer,
    announce: &mut dyn FnMut(&str),
) -> ConformanceReport {
    let no_traces = Halt::NotRun(Skipped::NO_TRACES.to_owned());
    if let Some(halt) = (replay.halt.as_ref()).or(replay.traces.is_empty().then_some(&no_traces)) {
        return ConformanceReport {
            outcome: halt.outcome(),
            errors: halt.problem().into_iter().collect(),
            skipped: replay.halt.is_none().then_some(Skipped::NoTraces),
            actions: Vec::new(),
        };
    }
    let names = replay.task.contract().action_names().enumerate();
    let actions: Vec<_> = names
        .map(|(action, name)| {
            announce(name);
            let mut report = ActionReport {
                name: name.to_owned(),
                location: replay.machines.any().subject.action(action),
                outcome: Outcome::default(),
                windows: 0,
                windows_passed: 0,
                findings: Vec::new(),
            };
            report.outcome = judge_action(action, replay, engine, &mut report)
                .unwrap_or_else(|halt| halt.outcome());
            report
        })
        .collect();
    let mut outcome = marks::summarise(actions.iter().map(|it| &it.outcome), "actions");
    let unmapped = replay.machines.any().subject.unshown();
    let unmapped: Vec<_> = unmapped.map(|(_, name)| name).collect();
    if !unmapped.is_empty() {
        let note = format!("compared without {}", task::error::quoted(unmapped));
        let parts: Vec<_> = outcome.reason.take().into_iter().chain([note]).collect();
        outcome.reason = Some(parts.join("; "));
    }
    ConformanceReport {
        outcome,
        errors: Vec::new(),
        skipped: None,
        actions,
    }
}

fn judge_action(
    action: usize,
    replay: &Replay,
    engine: Answerer,
    report: &mut ActionReport,
) -> Result<Outcome, Halt> {
    let questions = questions::about(action, replay)?;
    report.windows = questions.iter().filter(|it| it.is_window()).count() as u32;
    let states = replay.task.traces.iter().flat_map(|trace| &trace.states);
    let calls = states.filter_map(|state| state.call.as_ref());
    let recorded = calls.filter(|call| call.action == action).count() as u32;
    if recorded == 0 {
        return Err(Halt::NotRun(format!(
            "the traces have no window of `{}`",
            report.name
        )));
    }
    let missing = replay.machines.any().missing(action);
    let answers = match missing {
        Some(_) => questions
            .iter()
            .map(|it| it.is_window().then_some(Fault::Disabled(None)))
            .collect(),
        None => engine(&questions)?,
    };
    let faults = questions
        .iter()
        .zip(answers)
        .filter_map(|(it, fault)| Some((it, fault?)));
    let faults: Vec<_> = faults.collect();
    let missed = faults
        .iter()
        .filter(|(question, _)| question.is_window())
        .count() as u32;
    report.windows_passed = report.windows - missed;
    report.findings = findings::group(faults.into_iter());

    Ok(match (missing, missed, report.findings.len()) {
        (Some(why), ..) => Outcome::because(Verdict::Fail, format!("missing: {why}")),
        (_, 0, 0) if report.windows == 0 => Outcome::because(
            Verdict::Fail,
            "the spec follows no trace as far as a window of it",
        ),
        (_, 0, 0) if report.windows < recorded => Outcome::because(
            Verdict::Bounded,
            format!(
                "the spec follows the traces to {} of its {recorded} windows",
                report.windows
            ),
        ),
        (_, 0, 0) => Verdict::Pass.into(),
        (_, 0, _) => Outcome::because(Verdict::Fail, "allows impossible steps"),
        _ => Outcome::because(
            Verdict::Fail,
            format!("misses {missed} of {} windows", report.windows),
        ),
    })
}

fn check_budget(spent: u64) -> Result<(), Halt> {
    if spent > limits::PHASE_STEPS {
        return Err(Halt::NotRun(
            "the spec takes too many evaluation steps".to_owned(),
        ));
    }
    Ok(())
}
