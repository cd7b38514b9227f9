//! Scores edits of the spinlock's reference, one behaviour of the four phases at a time.

#[path = "../../../task/tests/task/built_in.rs"]
mod built_in;
mod cases;
mod comparison;
mod conformance;
mod invariants;
mod marks;
mod next;
mod runtime;
mod sizes;
mod suspects;
mod tasks;
mod tlc;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use board::{ActionReport, Coverage, Location, Outcome, PropertyReport, Report};
use phases::Builtin;
use task::{Submission, Task};

use self::built_in::files;

fn load(id: &str) -> Task {
    Task::load(id, &files(id)).unwrap()
}

/// The files of the spinlock's task, with one template.
fn with_template() -> BTreeMap<String, String> {
    let mut files = files("spin");
    *files.get_mut("invariants.yaml").unwrap() +=
        "templates: [{name: Sane, type: safety, natural_language: x}]\n";
    files
}

/// A binding that translates that template.
fn translation(always: &str) -> String {
    format!(
        "format: 1\nproperties:\n  - {{name: Sane, type: safety, natural_language: x, bounds: three_threads, witness: locked, always: '{always}'}}"
    )
}

fn replaced(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no {old:?} to replace");
        text.replacen(old, new, 1)
    })
}

fn score(task: &Task, submission: &Submission) -> Report {
    on_large_stack(|| phases::score(task, submission, &Builtin, &mut |_| {}))
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(tla_check::STACK_SIZE);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// The spinlock's task. It is loaded once, so that its reference is walked once.
fn spin_task() -> &'static Task {
    static TASK: OnceLock<Task> = OnceLock::new();
    TASK.get_or_init(|| load("spin"))
}

/// The spinlock's task, with one of its files edited.
fn spin_task_with(file: &str, edits: &[(&str, &str)]) -> Task {
    let mut files = files("spin");
    files.insert(file.to_owned(), replaced(&files[file], edits));
    Task::load("spin", &files).unwrap()
}

/// The task's reference, edited, without a cfg.
fn edited(task: &Task, edits: &[(&str, &str)]) -> Submission {
    Submission::new(replaced(&task.reference().spec, edits), None)
}

fn score_edited(task: &Task, edits: &[(&str, &str)]) -> Report {
    score(task, &edited(task, edits))
}

/// Scores the spinlock's reference, edited, under a cfg.
fn spin_with(edits: &[(&str, &str)], config: Option<&str>) -> Report {
    let mut submission = edited(spin_task(), edits);
    submission.config = config.map(str::to_owned);
    score(spin_task(), &submission)
}

fn spin(edits: &[(&str, &str)]) -> Report {
    spin_with(edits, None)
}

/// The same, with a hidden variable `h` that starts as `initial` and that each action changes by
/// `update`, and then with further edits.
fn spin_hidden(
    initial: &str,
    update: &str,
    further: &[(&str, &str)],
    config: Option<&str>,
) -> Report {
    let heading = "EXTENDS Integers, FiniteSets CONSTANT Threads VARIABLE h";
    let init = format!("/\\ locked = FALSE /\\ {initial}");
    let step = format!("Goto(t, label) == {update} /\\");
    let hidden = [
        ("CONSTANT Threads", heading),
        ("/\\ locked = FALSE", &init),
        ("Goto(t, label) ==", &step),
    ];
    spin_with(&[&hidden, further].concat(), config)
}

/// Scores one of the spinlock's generated controls.
fn control(id: &str) -> Report {
    let mut controls = spin_task().controls().into_iter();
    score(spin_task(), &controls.find(|it| it.0 == id).unwrap().2)
}

fn coverage<'a>(report: &'a Report, name: &str) -> &'a Coverage {
    let mut actions = report.runtime.actions.iter();
    actions.find(|it| it.name == name).unwrap()
}

fn action<'a>(report: &'a Report, name: &str) -> &'a ActionReport {
    let mut actions = report.conformance.actions.iter();
    actions.find(|it| it.name == name).unwrap()
}

fn property<'a>(report: &'a Report, name: &str) -> &'a PropertyReport {
    let mut properties = report.invariants.properties.iter();
    properties.find(|it| it.name == name).unwrap()
}

fn line(location: &Option<Location>) -> u32 {
    location.as_ref().unwrap().line
}

#[track_caller]
fn assert_reason(outcome: &Outcome, part: &str) {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    assert!(reason.contains(part), "no {part:?} in {reason:?}");
}

const THREADS: &str = r#"CONSTANT Threads = {"t1", "t2"} INIT Init NEXT Next "#;
const RELEASE_GUARD: &str = r#"/\ pc[t] = "holding""#;
const SPIN_GUARD: &str = r#"/\ pc[t] = "spinning""#;
const LAST_DISJUNCT: &str = r"\/ ReleaseLock(t)";
const WITH_SETS: (&str, &str) = (
    "CONSTANT Threads",
    "EXTENDS Integers, FiniteSets CONSTANT Threads",
);

/// Edits by which `Next` calls `ReleaseLock` for a thread that does not exist, and so frees the lock.
const OUTSIDE_DOMAIN: [(&str, &str); 2] = [
    (
        "ReleaseLock(t) ==",
        "Force == locked' = FALSE /\\ UNCHANGED <<pc, lastCall, preemptDisabled>>\nReleaseLock(t) == IF t = \"root\" THEN Force ELSE",
    ),
    (
        LAST_DISJUNCT,
        "\\/ \\E u \\in {t, \"root\"} : ReleaseLock(u)",
    ),
];
