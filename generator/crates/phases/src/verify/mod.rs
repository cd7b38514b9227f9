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

use crate::Engine;

/// One thing to prove about a task. Checks are independent, so they can run in parallel.
#[derive(Clone, Copy)]
pub struct Check<'t> {
    task: &'t Task,
    subject: About,
}

#[derive(Clone, Copy)]
enum About {
    Reference,
    HiddenRewrite,
    Recordings,
    Safety,
    Branches,
    Inventory,
    Controls,
    Mutant(usize),
    PatchesApply,
    PatchesShown,
    PatchesRecited,
    ForkStarts,
}

/// All that must hold before the task's scores can be trusted.
pub fn checks(task: &Task) -> Vec<Check<'_>> {
    use About::*;
    let fixed = [
        Recordings,
        Safety,
        Inventory,
        Reference,
        Branches,
        HiddenRewrite,
        Controls,
    ];
    let of_patches: &[_] = match &task.fork {
        Some(_)
            if task
                .properties
                .bounds
                .values()
                .any(task::fork::starts_in_a_trace) =>
        {
            &[PatchesShown, PatchesRecited, ForkStarts]
        }
        Some(_) => &[PatchesShown, PatchesRecited],
        None if task.patches.is_empty() => &[],
        None => &[PatchesApply],
    };
    let fixed = fixed.into_iter().chain(of_patches.iter().copied());
    let all = fixed.chain((0..task.mutants.len()).map(Mutant));
    all.map(|subject| Check { task, subject }).collect()
}

impl Check<'_> {
    pub fn title(&self) -> String {
        match self.subject {
            About::Recordings => "the traces fit the contract".to_owned(),
            About::Safety => "the real code keeps the safety properties".to_owned(),
            About::Branches => "branches of the reference that are exercised".to_owned(),
            About::Inventory => {
                "every property has its mutant, and the source is pinned".to_owned()
            }
            About::Reference => "the reference scores 1.0".to_owned(),
            About::HiddenRewrite => "a rewrite with hidden state scores 1.0".to_owned(),
            About::Controls => "the controls score 0 on P3".to_owned(),
            About::PatchesApply => "each patch applies to the reference".to_owned(),
            About::PatchesShown => {
                "each patch has deciding windows in the traces and in the examples".to_owned()
            }
            About::PatchesRecited => "the system's reference recites each patch".to_owned(),
            About::ForkStarts => {
                "the system's mutants violate their properties from the fork's traces".to_owned()
            }
            About::Mutant(index) => format!("mutant {}", self.task.mutants[index].name),
        }
    }

    pub fn run(&self, engine: &dyn Engine) -> Conclusion {
        let task = self.task;
        match self.subject {
            About::Recordings => recordings::check(task),
            About::Safety => safety::check(task),
            About::Branches => branches::check(task),
            About::Inventory => inventory::check(task),
            About::Reference => specs::reference(task, engine),
            About::HiddenRewrite => specs::hidden_rewrite(task, engine),
            About::Controls => specs::controls(task, engine),
            About::PatchesApply => patches::apply(task),
            About::PatchesShown => patches::are_shown(task),
            About::PatchesRecited => patches::are_recited(task, engine),
            About::ForkStarts => patches::starts_expose(task, engine),
            About::Mutant(index) => specs::mutant(task, &task.mutants[index], engine),
        }
    }
}
