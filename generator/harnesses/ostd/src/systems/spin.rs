//! The calls and the observed state of `SpinLock`.

use serde_json::{json, Value};

use super::{exclusive, per_thread, thread_set, Move, System};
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
        exclusive::call(call, guard, || self.0.lock(), || self.0.try_lock())
    }

    fn moves(thread: &Thread) -> Vec<Move> {
        match thread.point {
            Point::Idle(guard) => exclusive::moves(guard.is_some()),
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
        Point::Atomic("compare_exchange" | "fetch_xor") => "spinning",
        point => unreachable!("the spinlock paused at {point:?}"),
    }
}
