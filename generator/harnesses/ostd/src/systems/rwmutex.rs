//! The calls and the observed state of `RwMutex`.

use serde_json::{json, Value};

use super::{per_thread, queue_entries, queue_shape, thread_set, Move, System};
use crate::{
    sync::{
        rwmutex::{RwMutex, RwMutexReadGuard, RwMutexUpgradeableGuard, RwMutexWriteGuard},
        wait::WaitQueue,
    },
    threads::{Point, Thread},
};

/// Each acquiring action, with its blocking call and its non-blocking one.
const ACQUISITIONS: [(&str, &str, &str); 3] = [
    ("AcquireReadLock", "read", "try_read"),
    ("AcquireWriteLock", "write", "try_write"),
    ("AcquireUpReadLock", "upread", "try_upread"),
];

pub struct RwMutexSystem(RwMutex<()>);

pub enum Guard {
    Read(#[expect(dead_code, reason = "held for its destructor")] RwMutexReadGuard<'static, ()>),
    Write(RwMutexWriteGuard<'static, ()>),
    Upread(RwMutexUpgradeableGuard<'static, ()>),
}

impl System for RwMutexSystem {
    const ID: &'static str = "rwmutex";
    const STEPS: usize = 400;
    const EXAMPLE_STEPS: usize = 55;

    type Guard = Guard;

    fn new() -> Self {
        Self(RwMutex::new(()))
    }

    fn call(&'static self, call: &str, guard: Option<Guard>) -> Option<Guard> {
        match (call, guard) {
            ("read", None) => Some(Guard::Read(self.0.read())),
            ("write", None) => Some(Guard::Write(self.0.write())),
            ("upread", None) => Some(Guard::Upread(self.0.upread())),
            ("try_read", None) => self.0.try_read().map(Guard::Read),
            ("try_write", None) => self.0.try_write().map(Guard::Write),
            ("try_upread", None) => self.0.try_upread().map(Guard::Upread),
            ("upgrade", Some(Guard::Upread(guard))) => Some(Guard::Write(guard.upgrade())),
            ("downgrade", Some(Guard::Write(guard))) => Some(Guard::Upread(guard.downgrade())),
            ("drop", Some(guard)) => {
                drop(guard);
                None
            }
            _ => unreachable!("`{call}` is not among the moves"),
        }
    }

    fn guard_kind(guard: &Guard) -> &'static str {
        match guard {
            Guard::Read(_) => "reading",
            Guard::Write(_) => "writing",
            Guard::Upread(_) => "upreading",
        }
    }

    fn moves(thread: &Thread) -> Vec<Move> {
        let release = Move::begin("ReleaseLock", "drop");
        match label(thread) {
            "idle" => acquisitions(),
            "reading" => vec![release],
            "writing" => vec![release, Move::begin("Downgrade", "downgrade")],
            "upreading" => vec![release, Move::begin("Upgrade", "upgrade")],
            "undo" | "recheck_undo" => vec![Move::proceed("Undo")],
            "enqueue" => vec![Move::proceed("Enqueue")],
            "recheck" => vec![Move::proceed("Recheck")],
            "asleep" => vec![Move::proceed("Resume")],
            "exchange" | "drop_old" => vec![Move::proceed("Convert")],
            _ => vec![Move::proceed("Wake")],
        }
    }

    fn observe(&self, threads: &[Thread]) -> Value {
        let ([writer, upreader, upgrading], readers) = self.0.peek();
        json!({
            "lock": {
                "writer": writer,
                "upreader": upreader,
                "upgrading": upgrading,
                "readers": readers,
            },
            "queue": queue_entries(self.0.queue()),
            "woken": thread_set(threads, Thread::is_woken),
            "pc": per_thread(threads, label),
            "call": per_thread(threads, |t| if t.is_idle() { "none" } else { t.call }),
        })
    }

    fn situation(&self, _: &[Thread]) -> String {
        format!("{:?} {:?}", self.0.peek(), queue_shape(self.0.queue()))
    }

    fn queue(&self) -> Option<&WaitQueue> {
        Some(self.0.queue())
    }
}

fn acquisitions() -> Vec<Move> {
    let acquire = |action, call, blocking| Move {
        blocking: Some(blocking),
        // Only blocking calls lead into the wait queue, where most of the branches are.
        weight: if blocking { 4 } else { 1 },
        ..Move::begin(action, call)
    };
    ACQUISITIONS
        .into_iter()
        .flat_map(|(action, call, try_call)| {
            [
                acquire(action, call, true),
                acquire(action, try_call, false),
            ]
        })
        .collect()
}

fn label(thread: &Thread) -> &'static str {
    let converting = matches!(thread.call, "upgrade" | "downgrade");
    match (thread.point, thread.previous_point) {
        (Point::Idle(guard), _) => guard.unwrap_or("idle"),
        (Point::Enqueue, _) => "enqueue",
        (Point::Asleep, _) => "asleep",
        (Point::WakeOne, _) => "wake_one",
        (Point::WakeAll, _) => "wake_all",
        (Point::Atomic("compare_exchange"), _) if converting => "exchange",
        (Point::Atomic(_), _) if converting => "drop_old",
        (Point::Atomic("fetch_sub"), Point::Idle(_)) => "undo",
        (Point::Atomic("fetch_sub"), _) => "recheck_undo",
        (Point::Atomic(_), Point::Enqueue) => "recheck",
        (point, _) => unreachable!("the read-write mutex paused at {point:?}"),
    }
}
