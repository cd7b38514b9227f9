//! The calls and the observed state of `Mutex`.

use serde_json::{json, Value};

use super::{exclusive, per_thread, queue_entries, queue_shape, thread_set, Move, System};
use crate::{
    sync::{
        mutex::{Mutex, MutexGuard},
        wait::WaitQueue,
    },
    threads::{Point, Thread},
};

pub struct MutexSystem(Mutex<()>);

impl System for MutexSystem {
    const ID: &'static str = "mutex";
    const STEPS: usize = 180;
    const EXAMPLE_STEPS: usize = 50;

    type Guard = MutexGuard<'static, ()>;

    fn new() -> Self {
        Self(Mutex::new(()))
    }

    fn call(&'static self, call: &str, guard: Option<Self::Guard>) -> Option<Self::Guard> {
        exclusive::call(call, guard, || self.0.lock(), || self.0.try_lock())
    }

    fn moves(thread: &Thread) -> Vec<Move> {
        match thread.point {
            Point::Idle(guard) => exclusive::moves(guard.is_some()),
            Point::Enqueue => vec![Move::proceed("Enqueue")],
            Point::Atomic(_) => vec![Move::proceed("Recheck")],
            Point::Asleep => vec![Move::proceed("Resume")],
            Point::WakeOne | Point::WakeAll => vec![Move::proceed("Wake")],
        }
    }

    fn observe(&self, threads: &[Thread]) -> Value {
        json!({
            "locked": self.0.peek(),
            "queue": queue_entries(self.0.queue()),
            "woken": thread_set(threads, Thread::is_woken),
            "pc": per_thread(threads, label),
            "lastCall": per_thread(threads, |thread| thread.call),
        })
    }

    fn situation(&self, threads: &[Thread]) -> String {
        let mut places: Vec<_> = threads.iter().map(|t| (label(t), t.is_woken())).collect();
        places.sort_unstable();
        format!("{places:?} {:?}", queue_shape(self.0.queue()))
    }

    fn queue(&self) -> Option<&WaitQueue> {
        Some(self.0.queue())
    }
}

fn label(thread: &Thread) -> &'static str {
    match thread.point {
        Point::Idle(None) => "idle",
        Point::Idle(Some(_)) => "holding",
        Point::Enqueue => "enqueue",
        Point::Atomic(_) => "recheck",
        Point::Asleep => "asleep",
        Point::WakeOne | Point::WakeAll => "wake",
    }
}
