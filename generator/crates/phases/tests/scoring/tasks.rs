//! Faulty tasks: what loading refuses, and what proving names.

use phases::{Builtin, Phase};
use task::{InputError, Material, Task};

use crate::*;

const TRACE: &str = "traces/seed-1.ndjson";

/// Loads the spinlock's task with one edit, and also returns the edit's line.
fn load(file: &str, old: &str, new: &str) -> (Result<Task, InputError>, u32) {
    let mut files = files("spin");
    let text = files.get_mut(file).unwrap();
    let line = text[..text.find(old).unwrap()].matches('\n').count() as u32 + 1;
    *text = replaced(text, &[(old, new)]);
    (Task::load("spin", &files), line)
}

fn faults(task: &Task, title: &str) -> String {
    let mut checks = phases::checks(task, &Builtin);
    checks.retain(|check| check.title.contains(title));
    Vec::from_iter(checks.iter().flat_map(|check| (check.run)().faults)).join("\n")
}

#[test]
fn a_malformed_file_is_refused_with_its_line_and_cause() {
    for (file, old, new, cause) in [
        ("task.yaml", "format: 1", "format: 2", "upgrade sysmobench"),
        (
            "task.yaml",
            "language:",
            "langauge:",
            "did you mean `language`?",
        ),
        ("task.yaml", "concurrent", "parallel", "parallel"),
        (
            "task.yaml",
            "when: pc[t] /= \"holding\"",
            "when: pcs[t] /= 1",
            "pcs",
        ),
        (
            "task.yaml",
            "type: SUBSET Threads",
            "type: SUBSET (Threads",
            "",
        ),
        (
            "task.yaml",
            "language: Rust",
            "language: \"Rust\" and C",
            "",
        ),
        (
            "mutants.yaml",
            "loses: [Spin]",
            "loses: [Spinn]",
            "did you mean `Spin`?",
        ),
        (TRACE, "\"format\":1", "\"format\":7", "format 7"),
        (
            TRACE,
            "\"system\":\"spin\"",
            "\"system\":\"mutex\"",
            "`mutex`",
        ),
        (
            TRACE,
            "\"action\":\"Spin\"",
            "\"action\":\"Wait\"",
            "unknown action `Wait`",
        ),
        (TRACE, "\"locked\":true,", "", "`locked` has no value"),
        (TRACE, "\"locked\":true", "\"locked\":1.5", "`locked`"),
        (TRACE, "\"args\":{", "\"args\":{{", "column"),
    ] {
        let (task, line) = load(file, old, new);
        let error = task.unwrap_err();
        assert!(
            error.file == file && error.line.unwrap().abs_diff(line) <= 1,
            "{new}: {error}"
        );
        assert!(error.cause().contains(cause), "{new}: {error}");
    }
}

#[test]
fn an_error_inside_a_block_of_formulas_names_its_own_line() {
    let block = "  definitions: |\n    One == 1\n    Two == Tow\n  variables:";
    let (task, line) = load("task.yaml", "  variables:", block);
    assert_eq!(task.unwrap_err().line, Some(line + 2));
}

#[test]
fn proving_names_each_inconsistency() {
    for (file, old, new, title, fault) in [
        (
            TRACE,
            "\"holding\"",
            "\"inside\"",
            "traces",
            "seed-1.ndjson:2: `pc` is",
        ),
        (
            TRACE,
            "\"locked\":false",
            "\"locked\":true",
            "traces",
            "seed-1.ndjson:1: `locked` starts as TRUE",
        ),
        (
            TRACE,
            "\"t\":\"t2\"",
            "\"t\":\"t9\"",
            "traces",
            "outside their domains",
        ),
        (
            "task.yaml",
            "pc[t] /= \"holding\"",
            "pc[t] = \"holding\"",
            "traces",
            "the real code takes a step of `ReleaseLock`",
        ),
        (
            "task.yaml",
            "  actions:\n",
            "  actions:\n    Nap: {call: x}\n",
            "traces",
            "`Nap` has no windows",
        ),
        (
            "task.yaml",
            "  actions:\n",
            "  actions:\n    Nap: {call: x, determined: false}\n",
            "has its mutant",
            "a forbidden step for `Nap`",
        ),
        (
            "mutants.yaml",
            "replace: /\\ locked",
            "replace: /\\ pc[t] = \"holding\"",
            "anyone-releases",
            "`ReleaseLock` keeps its mark",
        ),
        (
            "reference/spin.tla",
            "locked' = FALSE",
            "locked' = locked",
            "reference",
            "P3 `ReleaseLock`",
        ),
        (
            "mutants.yaml",
            "kind: strict",
            "kind: loose",
            "mutant lock-waits",
            "not merely too loose",
        ),
        (
            "mutants.yaml",
            "loses: [AcquireLock]",
            "loses: [Spin]",
            "mutant lock-waits",
            "`AcquireLock` loses its mark too",
        ),
    ] {
        let faults = faults(&load(file, old, new).0.unwrap(), title);
        assert!(faults.contains(fault), "{new}: {faults}");
    }
}

#[test]
fn a_determined_action_may_not_have_two_outcomes() {
    let mut files = files("spin");
    let other = files[TRACE].replacen("\"locked\":true", "\"locked\":false", 1);
    files.insert("traces/other.ndjson".into(), other);
    let faults = faults(&Task::load("spin", &files).unwrap(), "traces");
    assert!(faults.contains("has another outcome"), "{faults}");
}

#[test]
fn other_traces_can_be_scored_where_searches_start_from_the_tasks_own() {
    let mut files = files("etcd");
    let task = Task::load("etcd", &files).unwrap();
    files.retain(|name, _| name.starts_with("examples/"));
    let lines = files.values().flat_map(|text| text.lines().skip(1));
    let steps = lines.filter(|line| !line.contains("refused")).count();
    let task = task.with_traces(&files).unwrap();
    let report = phases::score_phase(Phase::Conformance, &task, task.reference(), &Builtin);
    let actions = report.conformance.actions.iter();
    let windows = actions.map(|it| it.windows_passed);
    assert_eq!(windows.sum::<u32>() as usize, steps);
}

#[test]
fn other_traces_are_still_scored_where_a_binding_translates_a_template() {
    let mut files = with_template();
    let task = Task::load("spin", &files).unwrap();
    files.retain(|name, _| name == TRACE);
    let task = task.with_traces(&files).unwrap();
    let mut submission = task.reference().clone();
    submission.binding = Some(translation("TRUE"));
    let report = score(&task, &submission);
    let windows = report.conformance.actions.iter().map(|it| it.windows);
    assert_eq!(report.p4, Some(1.0));
    assert_eq!(
        windows.sum::<u32>() as usize,
        files[TRACE].lines().count() - 1
    );
}

#[test]
fn a_recorded_refusal_is_a_forbidden_step() {
    let refusal =
        "{\"action\":\"AcquireLock\",\"args\":{\"t\":\"t1\"},\"refused\":true}\n{\"action\"";
    let task = load(TRACE, "{\"action\"", refusal).0.unwrap();
    assert!(faults(&task, "reference").contains("where the real code refused it"));
}

#[test]
fn a_task_without_traces_has_no_p3_and_still_proves_the_rest() {
    let mut files = files("spin");
    files.retain(|file, _| !file.ends_with(".ndjson"));
    let task = Task::load("spin", &files).unwrap();
    let report = score(&task, task.reference());
    assert_eq!(
        (report.p3, report.p4, report.fell_short()),
        (None, Some(1.0), false)
    );
    assert_eq!(faults(&task, ""), "");
}

#[test]
fn no_prompt_gives_away_a_property_or_a_forbidden_step() {
    let card = spin_task().card();
    for shown in [Material::Source, Material::ExampleTraces, Material::Nothing] {
        let prompt = spin_task().prompt_template(shown);
        let has = |text: &str| prompt.contains(text);
        assert!(card.actions.iter().all(|action| has(&action.name)));
        assert!(!card.properties.iter().any(|property| has(&property.name)));
        assert!(!has("pc[t] /="));
        assert_eq!(has(task::SOURCE_PLACEHOLDER), shown == Material::Source);
        assert_eq!(has("AcquireLock(\"t"), shown == Material::ExampleTraces);
    }
}
