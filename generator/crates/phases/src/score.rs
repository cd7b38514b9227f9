//! Takes one spec through the four phases and adds up the result.

use board::{Outcome, Problem, Report, Skipped, Verdict};
use task::{InputError, Submission, Task};

use crate::binding::{self, Binding};
use crate::conformance::{Conformance, Replay};
use crate::engines::Engine;
use crate::machine::{Halt, Machines, Subject};
use crate::{evidence, invariants, limits, marks, patches, syntax};

/// What scoring is about to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// 1 to 4.
    pub phase: u8,
    pub detail: String,
}

/// P1 to P4, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Syntax,
    Runtime,
    Conformance,
    Invariants,
}

/// Which parts of P2 to P4 to run. Proving a task needs only some of them for each mutant.
#[derive(Clone, Copy)]
pub(crate) struct Extent<'a> {
    pub(crate) runtime: bool,
    /// Whether P3 and P4 are begun at all.
    pub(crate) machine: bool,
    pub(crate) conformance: bool,
    /// Whether P3 compares with the reference, and whether its findings get suspects and ways.
    pub(crate) compares: bool,
    pub(crate) explains: bool,
    pub(crate) properties: &'a dyn Fn(&str) -> bool,
    pub(crate) observations: usize,
}

impl Extent<'_> {
    pub(crate) const FULL: Self = Self {
        runtime: true,
        machine: true,
        conformance: true,
        compares: true,
        explains: true,
        properties: &|_| true,
        observations: limits::OBSERVATIONS,
    };
    /// P1 and P3.
    pub(crate) const CONFORMANCE: Self = Self {
        runtime: false,
        properties: &|_| false,
        ..Self::FULL
    };
    /// P1 and P4.
    pub(crate) const PROPERTIES: Self = Self {
        runtime: false,
        conformance: false,
        ..Self::FULL
    };

    pub(crate) fn score(self, task: &Task, submission: &Submission, engine: &dyn Engine) -> Report {
        score_to(self, task, submission, engine, &mut |_| {})
    }
}

/// Scores a spec on a task.
pub fn score(
    task: &Task,
    submission: &Submission,
    engine: &dyn Engine,
    progress: &mut dyn FnMut(Progress),
) -> Report {
    score_to(Extent::FULL, task, submission, engine, progress)
}

/// Runs P1 and one phase. The report leaves the others as not run, so its `overall` means nothing.
pub fn score_phase(
    phase: Phase,
    task: &Task,
    submission: &Submission,
    engine: &dyn Engine,
) -> Report {
    let extent = Extent {
        runtime: phase == Phase::Runtime,
        machine: matches!(phase, Phase::Conformance | Phase::Invariants),
        conformance: phase == Phase::Conformance,
        properties: &|_| phase == Phase::Invariants,
        ..Extent::FULL
    };
    extent.score(task, submission, engine)
}

fn score_to(
    extent: Extent,
    task: &Task,
    submission: &Submission,
    engine: &dyn Engine,
    progress: &mut dyn FnMut(Progress),
) -> Report {
    let mut announce = |phase, detail: &str| {
        progress(Progress {
            phase,
            detail: detail.to_owned(),
        })
    };
    announce(1, "parsing");
    let syntax = syntax::too_large(submission).unwrap_or_else(|| engine.parse(submission));
    let mut report = Report {
        format: Report::FORMAT,
        task: task.id().to_owned(),
        engine: engine.name().to_owned(),
        made_by: engine.provenance(task.revision()),
        file: format!("{}.tla", submission.module()),
        syntax,
        ..Report::default()
    };
    match subject(task, submission, &report) {
        Ok(subject) => {
            let translated = binding::translated(task, submission);
            let task = translated.iter().flatten().next().unwrap_or(task);
            let subject = Subject { task, ..subject };
            let binding = match &translated {
                Ok(_) => Binding::of(&subject),
                Err(refusal) => Err(refusal.clone()),
            };
            report.bound = submission.binding.is_some() && binding.is_ok();
            let mut scoring = Scoring {
                extent,
                engine,
                report: &mut report,
                announce: &mut announce,
            };
            scoring.judge(subject, &binding);
        }
        Err(outcome) => {
            report.runtime.outcome = outcome.clone();
            skip_machine(&mut report, outcome, None);
        }
    }
    if extent.conformance && report.patches.is_empty() {
        judge_patches(task, None, &mut report);
    }
    marks::add_up(&mut report);
    evidence::cap(&mut report);
    report
}

/// The spec, or the outcome of the phases that cannot run without it.
fn subject<'t>(
    task: &'t Task,
    submission: &'t Submission,
    report: &Report,
) -> Result<Subject<'t>, Outcome> {
    if !report.syntax.outcome.verdict.scores() {
        return Err(not_run("the spec did not pass P1"));
    }
    Subject::new(task, submission).map_err(|problems| {
        let cause = &problems[0].message;
        let reason = format!("the built-in reader refuses a spec that passed P1: {cause}");
        Outcome::because(Verdict::ToolError, reason)
    })
}

/// P2 to P4 of one spec, under way.
struct Scoring<'a> {
    extent: Extent<'a>,
    engine: &'a dyn Engine,
    report: &'a mut Report,
    announce: &'a mut dyn FnMut(u8, &str),
}

impl Scoring<'_> {
    /// A binding that is refused leaves P2 as it would be without one.
    fn judge(&mut self, subject: Subject, binding: &Result<Option<Binding>, InputError>) {
        let accepted = binding.iter().flatten().next();
        let vocabulary = accepted.map_or(subject.vocabulary, |binding| binding);
        let subject = Subject {
            vocabulary,
            ..subject
        };
        if self.extent.runtime {
            (self.announce)(2, "running the spec's own model");
            self.report.runtime = self.engine.explore(&subject);
            if let Some(binding) = accepted {
                binding.charge(&mut self.report.runtime);
            }
        }
        match binding {
            _ if !self.extent.machine => {}
            Ok(None) => self.judge_machine(&subject),
            Ok(Some(binding)) => self.judge_machine(&binding.subject(&subject)),
            Err(refusal) => {
                let text = subject.submission.binding.as_deref().unwrap_or_default();
                let error = Some(binding::problem(refusal, text));
                self.report.conformance.skipped = Some(Skipped::BindingRefused);
                skip_machine(self.report, not_run("the binding is refused"), error);
            }
        }
    }

    fn judge_machine(&mut self, subject: &Subject) {
        let (extent, engine, announce) = (self.extent, self.engine, &mut *self.announce);
        let machines = match Machines::new(subject) {
            Ok(machines) => machines,
            Err(halt) => return skip_machine(self.report, failed_start(&halt), halt.problem()),
        };
        announce(3, "following the traces");
        let replay = Replay::new(subject.task, &machines);
        if extent.conformance {
            let conformance = Conformance {
                replay: &replay,
                engine: &|it| engine.decide_windows(it),
                compares: extent.compares,
                explains: extent.explains,
            };
            self.report.conformance = conformance.judge(&mut |it| announce(3, it));
            judge_patches(subject.task, Some(&replay), self.report);
        }
        self.report.invariants = invariants::judge(
            &replay,
            extent.properties,
            extent.observations,
            &|it| engine.decide_properties(it),
            &mut |it| announce(4, it),
        );
    }
}

fn failed_start(halt: &Halt) -> Outcome {
    match halt {
        Halt::WrongStart(_) => not_run("the spec does not start in the contract's initial state"),
        Halt::Error(_) | Halt::Runaway(_) => {
            not_run("the spec's constants or `Init` cannot be evaluated")
        }
        _ => halt.outcome(),
    }
}

/// Gives P3 and P4 one outcome, where neither could begin.
fn skip_machine(report: &mut Report, outcome: Outcome, error: Option<Problem>) {
    report.conformance.errors.extend(error);
    report.conformance.outcome = outcome.clone();
    report.invariants.outcome = outcome;
}

fn not_run(reason: &str) -> Outcome {
    Outcome::because(Verdict::NotRun, reason)
}

fn judge_patches(task: &Task, replay: Option<&Replay>, report: &mut Report) {
    match patches::judge(task, replay) {
        Ok(verdicts) => report.patches = verdicts,
        Err(halt) => report.conformance.outcome = Halt::Tool(halt.cause()).outcome(),
    }
}
