//! The calls and the observed state of `SpinLock`.

use serde_json::{json, Value};

use super::{per_thread, thread_set, Move, System};
use crate::{
    sync::{
        guard::PreemptDisabled,
        spin::{SpinLock, SpinLockGuard},
    },
    threads::{Point, Thread},
};

pub struct SpinSystem(SpinLock<()>);

impl System for SpinSystem {
    const ID: &'static str = "spin";
    const STEPS: usize = 80;
    const EXAMPLE_STEPS: usize = 30;

    type Guard = SpinLockGuard<'static, (), PreemptDisabled>;

    fn new() -> Self {
        Self(SpinLock::new(()))
    }

    fn call(&'static self, call: &str, guard: Option<Self::Guard>) -> Option<Self::Guard> {
        match (call, guard) {
            ("lock", None) => Some(self.0.lock()),
            ("try_lock", None) => self.0.try_lock(),
            ("drop", Some(guard)) => {
                drop(guard);
                None
            }
            _ => unreachable!("`{call}` is not among the moves"),
        }
    }

    fn moves(thread: &Thread) -> Vec<Move> {
        match thread.point {
            Point::Idle(None) => vec![
                Move::begin("AcquireLock", "lock"),
                Move::begin("TryAcquireLock", "try_lock"),
            ],
            Point::Idle(Some(_)) => vec![Move::begin("ReleaseLock", "drop")],
            _ => vec![Move::proceed("Spin")],
        }
    }

    fn observe(&self, threads: &[Thread]) -> Value {
        json!({
            "locked": self.0.peek(),
            "pc": per_thread(threads, label),
            "lastCall": per_thread(threads, |thread| thread.call),
            "preemptDisabled": thread_set(threads, |thread| thread.task.has_preemption_disabled()),
        })
    }
}

fn label(thread: &Thread) -> &'static str {
    match thread.point {
        Point::Idle(None) => "idle",
        Point::Idle(Some(_)) => "holding",
        Point::Atomic("compare_exchange") => "spinning",
        point => unreachable!("the spinlock paused at {point:?}"),
    }
}
