//! Scores edits of the spinlock's reference, one behaviour of the four phases at a time.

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
use std::path::Path;
use std::sync::OnceLock;

use board::{ActionReport, PropertyReport, Report};
use phases::Builtin;
use task::{Submission, Task};

/// The files of a built-in task.
fn files(id: &str) -> BTreeMap<String, String> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../data/systems")
        .join(id);
    let entries = walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap);
    let texts = entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry
                .path()
                .strip_prefix(&top)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            (name, std::fs::read_to_string(entry.path()).unwrap())
        });
    texts.collect()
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
    TASK.get_or_init(|| Task::load("spin", &files("spin")).unwrap())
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

/// Scores the spinlock's reference, edited, under a cfg.
fn spin_with(edits: &[(&str, &str)], config: Option<&str>) -> Report {
    let task = spin_task();
    let spec = replaced(&task.reference().spec, edits);
    score(task, &Submission::new(spec, config.map(str::to_owned)))
}

fn spin(edits: &[(&str, &str)]) -> Report {
    spin_with(edits, None)
}

fn action<'a>(report: &'a Report, name: &str) -> &'a ActionReport {
    report
        .conformance
        .actions
        .iter()
        .find(|it| it.name == name)
        .unwrap()
}

fn property<'a>(report: &'a Report, name: &str) -> &'a PropertyReport {
    report
        .invariants
        .properties
        .iter()
        .find(|it| it.name == name)
        .unwrap()
}

fn scores(report: &Report) -> [Option<f64>; 4] {
    [report.p1, report.p2, report.p3, report.p4]
}

const THREADS: &str = r#"CONSTANT Threads = {"t1", "t2"} INIT Init NEXT Next "#;
const RELEASE_GUARD: &str = r#"/\ pc[t] = "holding""#;
const SPIN_GUARD: &str = r#"/\ pc[t] = "spinning""#;
const LAST_DISJUNCT: &str = r"\/ ReleaseLock(t)";
const WITH_SETS: (&str, &str) = (
    "CONSTANT Threads",
    "EXTENDS Integers, FiniteSets CONSTANT Threads",
);
