//! The revision changes with all that affects scores, and with nothing else.

use task::{Task, revision};

use crate::files;

const REFERENCE: &str = "reference/spin.tla";
const TRACE: &str = "traces/seed-1.ndjson";

fn is_revised_by(file: &str, old: &str, new: &str) -> bool {
    let mut files = files("spin");
    let before = revision(&files);
    assert!(files[file].contains(old), "{file} has no {old}");
    files.insert(file.to_owned(), files[file].replacen(old, new, 1));
    revision(&files) != before
}

#[test]
fn what_affects_scores_changes_it() {
    for (file, old, new) in [
        ("task.yaml", "\"t3\"", "\"t4\""),
        ("task.yaml", "pc[t] /= \"holding\"", "FALSE"),
        (
            "task.yaml",
            "    Spin:\n",
            "    Spin:\n      determined: false\n",
        ),
        ("invariants.yaml", "<= 1", "<= 2"),
        ("invariants.yaml", "weak: [Spin]", "weak: []"),
        (REFERENCE, "TRUE", "FALSE"),
        (REFERENCE, "    /\\ ", "     /\\ "),
        (TRACE, "\"holding\"", "\"idle\""),
    ] {
        assert!(is_revised_by(file, old, new), "{file}: {new}");
    }
}

#[test]
fn prose_examples_and_mutants_do_not() {
    for (file, old, new) in [
        ("task.yaml", "Asterinas Spinlock", "A lock # renamed"),
        ("task.yaml", "The caller.", "Who calls."),
        ("task.yaml", "spin.rs:73", "spin.rs:74"),
        ("invariants.yaml", "At most one", "No second"),
        ("mutants.yaml", "~locked", "locked"),
        ("prompt.md", " ", " really "),
        ("examples/seed-101.ndjson", "t1", "t2"),
        (REFERENCE, "\nInit ==", "\n\\* The start.\nInit =="),
    ] {
        assert!(!is_revised_by(file, old, new), "{file}: {new}");
    }
}

#[test]
fn line_ends_do_not() {
    let mut files = files("etcd");
    let before = revision(&files);
    files
        .values_mut()
        .for_each(|text| *text = text.replace('\n', "\r\n"));
    assert_eq!(revision(&files), before);
}

#[test]
fn other_traces_make_another_revision() {
    let mut files = files("spin");
    let task = Task::load("spin", &files).unwrap();
    let own = revision(&files);
    assert_eq!(task.revision(), own);
    files.retain(|file, _| file == TRACE);
    assert_ne!(task.with_traces(&files).unwrap().revision(), own);
}
