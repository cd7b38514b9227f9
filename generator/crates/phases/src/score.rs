//! Takes one spec through the four phases and adds up the result.

use board::{Outcome, Report, Skipped, Verdict};
use task::{InputError, Submission, Task};

use crate::binding::{self, Binding};
use crate::conformance::{Conformance, Replay};
use crate::engines::Engine;
use crate::machine::Subject;
use crate::machine::{Halt, Machines};
use crate::{evidence, invariants, limits, marks, patches, syntax};

/// What scoring is about to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    score_to(extent, task, submission, engine, &mut |_| {})
}

pub(crate) fn score_to(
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
    let mut report = unscored(task, engine, syntax);
    report.file = format!("{}.tla", submission.module());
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
            judge(
                extent,
                subject,
                &binding,
                engine,
                &mut report,
                &mut announce,
            );
        }
        Err(outcome) => {
            report.runtime.outcome = outcome.clone();
            report.conformance.outcome = outcome.clone();
            report.invariants.outcome = outcome;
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
        return Err(Outcome::because(
            Verdict::NotRun,
            "the spec did not pass P1",
        ));
    }
    Subject::new(task, submission).map_err(|problems| {
        let cause = &problems[0].message;
        Halt::Tool(format!(
            "the built-in reader refuses a spec that passed P1: {cause}"
        ))
        .outcome()
    })
}

/// P2 to P4. A binding that is refused leaves P2 as it would be without one.
fn judge(
    extent: Extent,
    subject: Subject,
    binding: &Result<Option<Binding>, InputError>,
    engine: &dyn Engine,
    report: &mut Report,
    announce: &mut dyn FnMut(u8, &str),
) {
    let accepted = binding.iter().flatten().next();
    let vocabulary = accepted.map_or(subject.vocabulary, |binding| binding);
    let subject = Subject {
        vocabulary,
        ..subject
    };
    if extent.runtime {
        announce(2, "running the spec's own model");
        report.runtime = engine.explore(&subject);
        accepted
            .iter()
            .for_each(|binding| binding.charge(&mut report.runtime));
    }
    match binding {
        _ if !extent.machine => {}
        Ok(None) => judge_machine(extent, &subject, engine, report, announce),
        Ok(Some(binding)) => {
            judge_machine(extent, &binding.subject(&subject), engine, report, announce);
        }
        Err(refusal) => {
            let text = subject.submission.binding.as_deref().unwrap_or_default();
            let outcome = Outcome::because(Verdict::NotRun, "the binding is refused");
            report.conformance.skipped = Some(Skipped::BindingRefused);
            report
                .conformance
                .errors
                .push(binding::problem(refusal, text));
            report.conformance.outcome = outcome.clone();
            report.invariants.outcome = outcome;
        }
    }
}

fn judge_machine(
    extent: Extent,
    subject: &Subject,
    engine: &dyn Engine,
    report: &mut Report,
    announce: &mut dyn FnMut(u8, &str),
) {
    let machines = match Machines::new(subject) {
        Ok(machines) => machines,
        Err(halt) => {
            let outcome = match &halt {
                Halt::WrongStart(_) => Outcome::because(
                    Verdict::NotRun,
                    "the spec does not start in the contract's initial state",
                ),
                Halt::Error(_) | Halt::Runaway(_) => Outcome::because(
                    Verdict::NotRun,
                    "the spec's constants or `Init` cannot be evaluated",
                ),
                _ => halt.outcome(),
            };
            report.conformance.errors.extend(halt.problem());
            report.conformance.outcome = outcome.clone();
            report.invariants.outcome = outcome;
            return;
        }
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
        report.conformance = conformance.judge(&mut |it| announce(3, it));
        judge_patches(subject.task, Some(&replay), report);
    }
    let properties = invariants::judge(
        &replay,
        extent.properties,
        extent.observations,
        &|it| engine.decide_properties(it),
        &mut |it| announce(4, it),
    );
    report.invariants = properties;
}

fn judge_patches(task: &Task, replay: Option<&Replay>, report: &mut Report) {
    match patches::judge(task, replay) {
        Ok(verdicts) => report.patches = verdicts,
        Err(halt) => report.conformance.outcome = Halt::Tool(halt.cause()).outcome(),
    }
}

fn unscored(task: &Task, engine: &dyn Engine, syntax: board::SyntaxReport) -> Report {
    Report {
        format: Report::FORMAT,
        task: task.id().to_owned(),
        engine: engine.name().to_owned(),
        made_by: engine.provenance(task.revision()),
        file: String::new(),
        bound: false,
        overall: 0.0,
        p1: None,
        p2: None,
        p3: None,
        p4: None,
        syntax,
        runtime: Default::default(),
        conformance: Default::default(),
        invariants: Default::default(),
        patches: Vec::new(),
    }
}
