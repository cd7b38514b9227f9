//! The calls that the spinlock and the mutex have in common.

use super::Move;

/// The calls that a thread may begin.
pub fn moves(has_guard: bool) -> Vec<Move> {
    if has_guard {
        vec![Move::begin("ReleaseLock", "drop")]
    } else {
        vec![
            Move::begin("AcquireLock", "lock"),
            Move::begin("TryAcquireLock", "try_lock"),
        ]
    }
}

/// Makes one of those calls, and returns the thread's guard after it.
pub fn call<G>(
    call: &str,
    guard: Option<G>,
    lock: impl FnOnce() -> G,
    try_lock: impl FnOnce() -> Option<G>,
) -> Option<G> {
    match (call, guard) {
        ("lock", None) => Some(lock()),
        ("try_lock", None) => try_lock(),
        ("drop", Some(guard)) => {
            drop(guard);
            None
        }
        _ => unreachable!("`{call}` is not among the moves"),
    }
}
