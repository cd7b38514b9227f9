//! Proves a task: that its traces fit its contract, that a faithful spec earns every point, and that
//! each point can be lost.

mod branches;
mod conclusion;
mod inventory;
mod mechanical;
mod patches;
mod recordings;
mod safety;
mod specs;

pub use conclusion::Conclusion;
pub use mechanical::{Fate, fate, mutation_score};
pub use recordings::check_recorded_types;

use task::Task;
use task::fork::starts_in_a_trace;

use crate::Engine;

/// One thing to prove about a task. Checks are independent, so they can run in parallel.
pub struct Check<'a> {
    pub title: String,
    pub run: Box<dyn Fn() -> Conclusion + Sync + 'a>,
}

impl<'a> Check<'a> {
    pub fn new(title: &str, run: impl Fn() -> Conclusion + Sync + 'a) -> Self {
        let (title, run) = (title.to_owned(), Box::new(run));
        Self { title, run }
    }
}

/// All that must hold before the task's scores can be trusted.
pub fn checks<'a>(task: &'a Task, engine: &'a dyn Engine) -> Vec<Check<'a>> {
    let mut checks = Vec::new();
    let mut add = |title: &str, check: fn(&Task, &dyn Engine) -> Conclusion| {
        checks.push(Check::new(title, move || check(task, engine)));
    };
    add("the traces fit the contract", recordings::check);
    add("the real code keeps the safety properties", safety::check);
    add(
        "every property has its mutant, and the source is pinned",
        inventory::check,
    );
    add("the reference scores 1.0", specs::reference);
    add(
        "branches of the reference that are exercised",
        branches::check,
    );
    add(
        "a rewrite with hidden state scores 1.0",
        specs::hidden_rewrite,
    );
    add("the controls score 0 on P3", specs::controls);
    if task.fork.is_some() {
        add(
            "each patch has deciding windows in the traces and in the examples",
            patches::are_shown,
        );
        add(
            "the system's reference recites each patch",
            patches::are_recited,
        );
        if task.properties.bounds.values().any(starts_in_a_trace) {
            add(
                "the system's mutants violate their properties from the fork's traces",
                patches::starts_expose,
            );
        }
    } else if !task.patches.is_empty() {
        add("each patch applies to the reference", patches::apply);
    }
    for mutant in &task.mutants {
        let title = format!("mutant {}", mutant.name);
        checks.push(Check::new(&title, move || {
            specs::mutant(task, mutant, engine)
        }));
    }
    checks
}
