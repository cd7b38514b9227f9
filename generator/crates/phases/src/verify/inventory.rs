//! Checks that a task has all its parts: enough properties, and a mutant for each of them.

use board::PropertyKind;
use task::Task;
use task::mutants::{self, Mutant, MutantKind};
use task::properties::Expect;
use task::{manifest, properties};

use super::conclusion::Conclusion;
use crate::Engine;

const SAFETY_PROPERTIES: usize = 3;

pub(super) fn check(task: &Task, _: &dyn Engine) -> Conclusion {
    let mut inventory = Inventory {
        task,
        faults: Vec::new(),
    };
    let has_traces = !task.traces.is_empty();
    if has_traces {
        inventory.actions();
        inventory.textbook_gap();
    }
    let (safety, liveness) = inventory.properties();
    inventory.source();
    let has_example = !has_traces || task.has_examples();
    let what = "a trace for the `trace_based` prompt";
    inventory.need("examples/", has_example, what);

    let warm_up = match task.manifest.textbook_gap {
        Some(_) => "",
        None => "; a warm-up",
    };
    let mutants = task.mutants.len();
    let note =
        format!("{mutants} mutants, {safety} safety and {liveness} liveness properties{warm_up}");
    Conclusion::new(inventory.faults, note)
}

struct Inventory<'t> {
    task: &'t Task,
    faults: Vec<String>,
}

impl Inventory<'_> {
    fn actions(&mut self) {
        for (name, action) in &self.task.contract().actions {
            let is_audited = action.determined || !action.forbidden.is_empty();
            let what = format!("a forbidden step for `{name}`, which is not determined");
            self.need(manifest::FILE, is_audited, &what);
        }
    }

    fn textbook_gap(&mut self) {
        if self.task.manifest.textbook_gap.is_none() {
            return;
        }
        for (kind, word) in [
            (MutantKind::Textbook, "textbook"),
            (MutantKind::Merged, "merged"),
        ] {
            let what = format!("a `{word}` mutant, since the task has a `textbook_gap`");
            self.need_mutant(&what, |it| it.kind == kind);
        }
    }

    /// Returns the numbers of safety and of liveness properties.
    fn properties(&mut self) -> (usize, usize) {
        let list = &self.task.properties.list;
        let holding = list.iter().filter(|it| it.expect == Expect::Holds);
        for name in holding.map(|property| &property.name.text) {
            self.need_mutant(&format!("a mutant that violates `{name}`"), |it| {
                it.violates.iter().any(|violated| violated.text == *name)
            });
        }
        let kinds = list.iter().map(|property| property.kind());
        let safety = kinds.filter(|kind| *kind == PropertyKind::Safety).count();
        let what = format!("{SAFETY_PROPERTIES} safety properties");
        self.need(properties::FILE, safety >= SAFETY_PROPERTIES, &what);
        self.need(properties::FILE, safety < list.len(), "a liveness property");
        (safety, list.len() - safety)
    }

    fn source(&mut self) {
        let is_pinned = is_hex(&self.task.repository().commit, 40);
        let what = "a whole commit id in `repository.commit`";
        self.need(manifest::FILE, is_pinned, what);
        for file in self.task.source_files() {
            let what = format!("the SHA-256 of {}", file.path);
            self.need(manifest::FILE, is_hex(&file.sha256, 64), &what);
        }
    }

    fn need_mutant(&mut self, what: &str, is_wanted: impl Fn(&Mutant) -> bool) {
        // Mutants are edits of the system's reference, so a fork has none.
        let is_there = self.task.fork.is_some() || self.task.mutants.iter().any(is_wanted);
        self.need(mutants::FILE, is_there, what);
    }

    fn need(&mut self, file: &str, is_there: bool, what: &str) {
        if !is_there {
            self.faults.push(format!("{file}: needs {what}"));
        }
    }
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
