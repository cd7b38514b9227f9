//! P3: whether each action takes every step that the real code was recorded taking and (the audit)
//! none that it cannot take, and (the comparison) does as the reference does where no trace goes.

mod answers;
mod carrier;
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

        let mut actions = Vec::new();
        for (action, (name, declared)) in task.contract().actions.iter().enumerate() {
            announce(name);
            let mut report = ActionReport {
                name: name.clone(),
                location: subject.action(action),
                environment: declared.environment,
                ..ActionReport::default()
            };
            report.outcome = self
                .judge_action(action, &walked, &mut report)
                .unwrap_or_else(|halt| halt.outcome());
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
        let notes = [
            (mapped < variables).then(|| {
                format!(
                    "compared without {}, so it earns {mapped}/{variables} of its marks",
                    quoted(&unmapped)
                )
            }),
            walks.and_then(|it| it.problem.as_ref()).map(|it| {
                format!("the task's reference cannot be compared with everywhere ({it})")
            }),
        ];
        let notes: Vec<_> = outcome
            .reason
            .take()
            .into_iter()
            .chain(notes.into_iter().flatten())
            .collect();
        outcome.reason = (!notes.is_empty()).then(|| notes.join("; "));
        Ok(ConformanceReport {
            outcome,
            compared_states: walked.iter().flat_map(Walked::compared).count() as u32,
            mapped_share: (mapped < variables).then(|| mapped as f64 / variables as f64),
            actions,
            ..ConformanceReport::default()
        })
    }

    fn judge_action(
        &self,
        action: usize,
        walked: &[Walked],
        report: &mut ActionReport,
    ) -> Result<Outcome, Halt> {
        let missing = self.replay.machines.any().missing(action);
        let questions = questions::about(
            action,
            self.replay,
            if missing.is_some() { &[] } else { walked },
        )?;
        let windows = self
            .replay
            .task
            .traces
            .iter()
            .flat_map(|trace| trace.windows());
        let recorded = windows.filter(|(_, call, _)| call.action == action).count() as u32;
        report.windows = questions.iter().filter(|it| it.is_window()).count() as u32;
        report.windows_unreached = recorded - report.windows;
        if recorded == 0 {
            return Err(Halt::NotRun(format!(
                "the traces have no window of `{}`",
                report.name
            )));
        }
        let answers = match missing {
            Some(_) => questions
                .iter()
                .map(|it| it.is_window().then_some(Fault::Disabled(None)))
                .collect(),
            None => (self.engine)(&questions)?,
        };
        let answered = || questions.iter().zip(&answers);
        let mut faults: Vec<_> = answered()
            .filter_map(|(it, fault)| Some((it, fault.clone()?)))
            .collect();
        let missed = faults.iter().filter(|(it, _)| it.is_window()).count() as u32;
        report.windows_passed = report.windows - missed;

        // A fault in a recording shows again on the walks, and one in an action shows again in `Next`.
        let tier = |it: &Question| (!it.is_recorded(), matches!(it.demand, Demand::NextTakes(_)));
        let first = faults.iter().map(|(it, _)| tier(it)).min();
        faults.retain(|(it, _)| Some(tier(it)) == first);
        let passing = answered().filter(|(it, fault)| fault.is_none() && Some(tier(it)) == first);
        let passing: Vec<_> = passing.map(|(it, _)| it).collect();
        report.findings = findings::group(&faults, self.explains.then_some(&passing));

        let fail = |reason: &str| Outcome::because(Verdict::Fail, reason);
        Ok(match (missing, first) {
            (Some(why), _) => fail(&format!("missing: {why}")),
            _ if missed > 0 => fail(&format!("misses {missed} of {} windows", report.windows)),
            (_, Some((false, _))) => fail("allows impossible steps"),
            (_, Some((true, false))) => fail("differs from the reference"),
            (_, Some((true, true))) => fail("`Next` does not take exactly its steps"),
            _ if report.windows == 0 => fail("the spec follows no trace as far as a window of it"),
            _ if report.windows < recorded => Outcome::because(
                Verdict::Bounded,
                format!(
                    "the spec follows the traces to {} of its {recorded} windows, and earns that share",
                    report.windows
                ),
            ),
            _ => Verdict::Pass.into(),
        })
    }
}
