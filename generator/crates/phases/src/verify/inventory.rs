//! Checks that a task has all its parts: enough properties, and a mutant for each point.

use board::PropertyKind;

use super::Conclusion;
use crate::Task;
use crate::task::mutants::{self, Mutant, MutantKind};
use crate::task::{manifest, properties};

const SAFETY_PROPERTIES: usize = 3;

pub(super) fn check(task: &Task) -> Conclusion {
    let mut faults = Vec::new();
    let mut need = |file: &str, is_there: bool, what: String| {
        if !is_there {
            faults.push(format!("{file}: needs {what}"));
        }
    };
    let has_mutant = |wanted: &dyn Fn(&Mutant) -> bool| task.mutants.iter().any(wanted);
    let has_traces = !task.traces.is_empty();

    for (name, action) in task.contract().actions.iter().filter(|_| has_traces) {
        for (kind, word) in [(MutantKind::Strict, "strict"), (MutantKind::Loose, "loose")] {
            let is_there =
                has_mutant(&|it| it.kind == kind && it.loses.iter().any(|lost| lost.text == *name));
            need(
                mutants::FILE,
                is_there,
                format!("a `{word}` mutant of `{name}`"),
            );
        }
        let is_audited = action.determined || !action.forbidden.is_empty();
        need(
            manifest::FILE,
            is_audited,
            format!("a forbidden step for `{name}`, which is not determined"),
        );
    }
    if has_traces && task.manifest.textbook_gap.is_some() {
        for (kind, word) in [
            (MutantKind::Textbook, "textbook"),
            (MutantKind::Merged, "merged"),
        ] {
            let is_there = has_mutant(&|it| it.kind == kind);
            need(
                mutants::FILE,
                is_there,
                format!("a `{word}` mutant, since the task has a `textbook_gap`"),
            );
        }
    }
    let list = &task.properties.list;
    for name in list.iter().map(|property| &property.name) {
        let is_there = has_mutant(&|it| {
            it.violates
                .iter()
                .any(|violated| violated.text == name.text)
        });
        need(
            mutants::FILE,
            is_there,
            format!("a mutant that violates `{name}`"),
        );
    }
    let safety = list
        .iter()
        .filter(|it| it.kind() == PropertyKind::Safety)
        .count();
    need(
        properties::FILE,
        safety >= SAFETY_PROPERTIES,
        format!("{SAFETY_PROPERTIES} safety properties"),
    );
    need(
        properties::FILE,
        safety < list.len(),
        "a liveness property".to_owned(),
    );

    need(
        manifest::FILE,
        is_hex(&task.repository().commit, 40),
        "a whole commit id in `repository.commit`".to_owned(),
    );
    for file in task.source_files() {
        need(
            manifest::FILE,
            is_hex(&file.sha256, 64),
            format!("the SHA-256 of {}", file.path),
        );
    }
    need(
        "examples/",
        !has_traces || !task.examples.is_empty(),
        "a trace for the `trace_based` prompt".to_owned(),
    );

    let warm_up = if task.manifest.textbook_gap.is_none() {
        "; a warm-up"
    } else {
        ""
    };
    let (mutants, liveness) = (task.mutants.len(), list.len() - safety);
    let note =
        format!("{mutants} mutants, {safety} safety and {liveness} liveness properties{warm_up}");
    Conclusion { faults, note }
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
