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

/// Each acquiring call: its action, its name, and its weight. Blocking calls are preferred, since
/// they lead into the wait queue; readers most of all, since they are refused least often.
const ACQUISITIONS: [(&str, &str, u32); 6] = [
    ("AcquireReadLock", "read", 48),
    ("AcquireReadLock", "try_read", 8),
    ("AcquireWriteLock", "write", 4),
    ("AcquireWriteLock", "try_write", 4),
    ("AcquireUpReadLock", "upread", 12),
    ("AcquireUpReadLock", "try_upread", 6),
];

pub struct RwMutexSystem(RwMutex<()>);

pub enum Guard {
    Read(#[expect(dead_code, reason = "held for its destructor")] RwMutexReadGuard<'static, ()>),
    Write(RwMutexWriteGuard<'static, ()>),
    Upread(RwMutexUpgradeableGuard<'static, ()>),
}

impl System for RwMutexSystem {
    const ID: &'static str = "rwmutex";
    const STEPS: usize = 450;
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
            "idle" => ACQUISITIONS.map(acquisition).into(),
            "reading" => vec![release],
            "writing" => vec![release, Move::begin("Downgrade", "downgrade")],
            "upreading" => vec![release, Move::begin("Upgrade", "upgrade")],
            "enqueue" => vec![Move::proceed("Enqueue")],
            // Holding these steps back lets other threads run into a mark, or wake this one early.
            "undo" | "recheck_undo" => vec![Move::proceed("Undo").weighted(1)],
            "recheck" => vec![Move::proceed("Recheck").weighted(1)],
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

fn acquisition((action, call, weight): (&'static str, &'static str, u32)) -> Move {
    Move {
        blocking: Some(!call.starts_with("try_")),
        ..Move::begin(action, call).weighted(weight)
    }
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
        (Point::Atomic(_), _) => "recheck",
    }
}
