//! Stand-ins for the parts of `ostd::task` that the locks call: tasks, parking and preemption.

use std::sync::{
    atomic::{AtomicBool, AtomicU32, Ordering::SeqCst},
    Arc,
};

use crate::{sync::guard::GuardTransfer, threads::current_task};

/// What the kernel knows about a thread.
pub struct Task {
    pub name: String,
    parked: AtomicBool,
    preempt_guards: AtomicU32,
}

pub struct CurrentTask(Arc<Task>);

impl Task {
    pub fn new(name: String) -> Arc<Self> {
        Arc::new(Self {
            name,
            parked: AtomicBool::new(false),
            preempt_guards: AtomicU32::new(0),
        })
    }

    pub fn current() -> Option<CurrentTask> {
        current_task().map(CurrentTask)
    }

    pub fn is_parked(&self) -> bool {
        self.parked.load(SeqCst)
    }

    pub fn has_preemption_disabled(&self) -> bool {
        self.preempt_guards.load(SeqCst) > 0
    }
}

impl CurrentTask {
    pub fn cloned(&self) -> Arc<Task> {
        self.0.clone()
    }
}

pub struct DisabledPreemptGuard(Arc<Task>);

pub fn disable_preempt() -> DisabledPreemptGuard {
    let task = current_task().expect("only scheduled threads disable preemption");
    task.preempt_guards.fetch_add(1, SeqCst);
    DisabledPreemptGuard(task)
}

impl Drop for DisabledPreemptGuard {
    fn drop(&mut self) {
        self.0.preempt_guards.fetch_sub(1, SeqCst);
    }
}

impl GuardTransfer for DisabledPreemptGuard {
    fn transfer_to(&mut self) -> Self {
        disable_preempt()
    }
}

impl atomic_mode::InAtomicMode for DisabledPreemptGuard {}

pub mod atomic_mode {
    pub trait InAtomicMode {}

    pub trait AsAtomicModeGuard {
        fn as_atomic_mode_guard(&self) -> &dyn InAtomicMode;
    }

    impl<G: InAtomicMode> AsAtomicModeGuard for G {
        fn as_atomic_mode_guard(&self) -> &dyn InAtomicMode {
            self
        }
    }
}

pub mod scheduler {
    use super::{current_task, Arc, SeqCst, Task};
    use crate::threads::{pause, Point};

    pub fn park_current(has_unparked: impl Fn() -> bool) {
        if !has_unparked() {
            let task = current_task().expect("only scheduled threads park");
            task.parked.store(true, SeqCst);
            pause(Point::Asleep);
        }
    }

    pub fn unpark_target(task: Arc<Task>) {
        task.parked.store(false, SeqCst);
    }
}
