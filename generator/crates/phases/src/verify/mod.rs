//! Proves a task: that its traces fit its contract, that a faithful spec earns every point, and that
//! each point can be lost.

mod inventory;
mod recordings;
mod specs;

pub use recordings::check_recorded_types;

use task::Task;

use crate::Engine;

/// One thing to prove about a task. Checks are independent, so they can run in parallel.
#[derive(Clone, Copy)]
pub struct Check<'t> {
    task: &'t Task,
    subject: About,
}

/// What a check found. It passed if there are no faults.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conclusion {
    pub faults: Vec<String>,
    /// What was measured on the way, or why there was nothing to check.
    pub note: String,
}

#[derive(Clone, Copy)]
enum About {
    Reference,
    HiddenRewrite,
    Recordings,
    Inventory,
    Controls,
    Mutant(usize),
}

/// All that must hold before the task's scores can be trusted.
pub fn checks(task: &Task) -> Vec<Check<'_>> {
    use About::*;
    let fixed = [Recordings, Inventory, Reference, HiddenRewrite, Controls];
    let all = fixed.into_iter().chain((0..task.mutants.len()).map(Mutant));
    all.map(|subject| Check { task, subject }).collect()
}

impl Check<'_> {
    pub fn title(&self) -> String {
        match self.subject {
            About::Recordings => "the traces fit the contract".to_owned(),
            About::Inventory => {
                "every action and property has its mutants, and the source is pinned".to_owned()
            }
            About::Reference => "the reference scores 1.0".to_owned(),
            About::HiddenRewrite => "a rewrite with hidden state scores 1.0".to_owned(),
            About::Controls => "the controls score 0 on P3".to_owned(),
            About::Mutant(index) => format!("mutant {}", self.task.mutants[index].name),
        }
    }

    pub fn run(&self, engine: &dyn Engine) -> Conclusion {
        let task = self.task;
        match self.subject {
            About::Recordings => recordings::check(task),
            About::Inventory => inventory::check(task),
            About::Reference => specs::reference(task, engine),
            About::HiddenRewrite => specs::hidden_rewrite(task, engine),
            About::Controls => specs::controls(task, engine),
            About::Mutant(index) => specs::mutant(task, &task.mutants[index], engine),
        }
    }
}
