//! P3: whether each action takes every step that the real code was recorded taking and (the audit)
//! none that it cannot take, and (the comparison) does as the reference does where no trace goes.

mod answers;
mod carrier;
mod changes;
mod findings;
mod place;
mod questions;
mod replay;
mod stray;
mod suspects;
mod walked;
mod wording;

use board::{ActionReport, ConformanceReport, Outcome, Skipped, Verdict};
use task::error::quoted;
use task::trace::Trace;

pub(crate) use self::answers::{Fault, answer, is_excused, next_differences};
pub(crate) use self::questions::{Demand, Question};
pub(crate) use self::replay::Replay;
use self::walked::Walked;
use crate::machine::Halt;
use crate::{marks, walks};

/// P3 of one spec.
pub(crate) struct Conformance<'a> {
    pub(crate) replay: &'a Replay<'a>,
    /// An engine's way of answering all the questions about one action.
    pub(crate) engine: Answerer<'a>,
    /// Whether the spec is compared with the reference, and whether findings get suspects and ways.
    pub(crate) compares: bool,
    pub(crate) explains: bool,
}

type Answerer<'a> = &'a dyn Fn(&[Question]) -> Result<Vec<Option<Fault>>, Halt>;

type Answered<'a> = Vec<(Question<'a>, Option<Fault>)>;

impl Conformance<'_> {
    pub(crate) fn judge(&self, announce: &mut dyn FnMut(&str)) -> ConformanceReport {
        if self.replay.task.traces.is_empty() {
            return ConformanceReport {
                outcome: Outcome::because(Verdict::NotRun, Skipped::NO_TRACES),
                skipped: Some(Skipped::NoTraces),
                ..ConformanceReport::default()
            };
        }
        self.judge_actions(announce)
            .unwrap_or_else(|halt| ConformanceReport {
                outcome: halt.outcome(),
                errors: halt.problem().into_iter().collect(),
                ..ConformanceReport::default()
            })
    }

    fn judge_actions(&self, announce: &mut dyn FnMut(&str)) -> Result<ConformanceReport, Halt> {
        let (task, subject) = (self.replay.task, self.replay.machines.any().subject);
        self.replay.halt.clone().map_or(Ok(()), Err)?;
        announce("walking the reference");
        let walks = self.compares.then(|| walks::of(task));
        let walked = walks.map_or(Ok(Vec::new()), |walks| Walked::all(walks, self.replay))?;

        let mut answers = Vec::new();
        for (action, name) in task.contract().action_names().enumerate() {
            announce(name);
            answers.push(self.ask(action, &walked));
        }
        let mut actions = Vec::new();
        for (action, (name, declared)) in task.contract().actions.iter().enumerate() {
            let mut report = ActionReport {
                name: name.clone(),
                location: subject.action(action),
                environment: declared.environment,
                ..ActionReport::default()
            };
            report.outcome = self.judge_action(action, &answers, &mut report);
            actions.push(report);
        }
        // Beside a lost mark, a stray step is most often the same fault, such as a misnamed action.
        if actions.iter().all(|it| it.outcome.verdict.scores()) {
            actions.extend(walked.iter().find_map(stray::step));
        }

        let mut outcome = marks::summarise(actions.iter().map(|it| &it.outcome), "actions");
        let unmapped: Vec<_> = subject.unshown().map(|(_, name)| name).collect();
        let variables = task.contract().variables.len();
        let mapped = variables - unmapped.len();
        let mut notes = Vec::from_iter(outcome.reason.take());
        if mapped < variables {
            let unmapped = quoted(&unmapped);
            notes.push(format!(
                "compared without {unmapped}, so it earns {mapped}/{variables} of its marks"
            ));
        }
        if let Some(problem) = walks.and_then(|it| it.problem.as_ref()) {
            notes.push(format!(
                "the task's reference cannot be compared with everywhere ({problem})"
            ));
        }
        outcome.reason = (!notes.is_empty()).then(|| notes.join("; "));
        Ok(ConformanceReport {
            outcome,
            compared_states: walked.iter().flat_map(Walked::compared).count() as u32,
            mapped_share: (mapped < variables).then(|| mapped as f64 / variables as f64),
            actions,
            ..ConformanceReport::default()
        })
    }

    /// The questions about an action, each with its answer.
    fn ask<'q>(&'q self, action: usize, walked: &'q [Walked<'q>]) -> Result<Answered<'q>, Halt> {
        let is_missing = self.replay.machines.any().missing(action).is_some();
        let questions =
            questions::about(action, self.replay, if is_missing { &[] } else { walked })?;
        let missed = |it: &Question| it.is_window().then_some(Fault::Disabled(None));
        let answers = match is_missing {
            true => questions.iter().map(missed).collect(),
            false => (self.engine)(&questions)?,
        };
        Ok(questions.into_iter().zip(answers).collect())
    }

    /// `all` has the answers about every action.
    fn judge_action(
        &self,
        action: usize,
        all: &[Result<Answered, Halt>],
        report: &mut ActionReport,
    ) -> Outcome {
        let answered = match &all[action] {
            Ok(answered) => answered,
            Err(halt) => return halt.outcome(),
        };
        let windows = self.replay.task.traces.iter().flat_map(Trace::windows);
        let recorded = windows.filter(|(_, call, _)| call.action == action).count() as u32;
        let faults = answered
            .iter()
            .filter_map(|(it, fault)| Some((it, fault.clone()?)));
        let mut faults = Vec::from_iter(faults);
        let missed = faults.iter().filter(|(it, _)| it.is_window()).count() as u32;
        report.windows = answered.iter().filter(|(it, _)| it.is_window()).count() as u32;
        report.windows_passed = report.windows - missed;
        report.windows_unreached = recorded - report.windows;

        let first = faults.iter().map(|(it, _)| Check::of(it)).min();
        faults.retain(|(it, _)| Some(Check::of(it)) == first);
        let passing = (self.explains && first.is_some()).then(|| {
            let answered = all.iter().flatten().flatten();
            let passed = answered.filter_map(|(it, fault)| fault.is_none().then_some(it));
            let (mut own, mut others): (Vec<_>, Vec<_>) =
                passed.partition(|it| it.action == action);
            own.retain(|it| Some(Check::of(it)) <= first);
            others.retain(|it| it.is_window());
            findings::Passing { own, others }
        });
        report.findings = findings::group(&faults, passing.as_ref());

        let fail = |reason: &str| Outcome::because(Verdict::Fail, reason);
        match (self.replay.machines.any().missing(action), first) {
            _ if recorded == 0 => Outcome::because(
                Verdict::NotRun,
                format!("the traces have no window of `{}`", report.name),
            ),
            (Some(why), _) => fail(&format!("missing: {why}")),
            _ if missed > 0 => fail(&format!("misses {missed} of {} windows", report.windows)),
            (_, Some(Check::Recordings)) => fail("allows impossible steps"),
            (_, Some(Check::Comparison)) => fail("differs from the reference"),
            (_, Some(Check::Next)) => fail("`Next` does not take exactly its steps"),
            _ if report.windows == 0 => fail("the spec follows no trace as far as a window of it"),
            _ if report.windows < recorded => Outcome::because(
                Verdict::Bounded,
                format!(
                    "the spec follows the traces to {} of its {recorded} windows, and earns that share",
                    report.windows
                ),
            ),
            _ => Verdict::Pass.into(),
        }
    }
}

/// A fault that one check finds shows again in the later ones, so only the first is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Check {
    Recordings,
    Comparison,
    Next,
}

impl Check {
    fn of(question: &Question) -> Self {
        match question.demand {
            _ if question.is_recorded() => Self::Recordings,
            Demand::NextTakes(_) => Self::Next,
            _ => Self::Comparison,
        }
    }
}
