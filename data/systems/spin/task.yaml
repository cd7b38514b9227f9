format: 1
name: Asterinas Spinlock
description: The busy-waiting lock of the Asterinas kernel, built on one atomic flag.
system_type: concurrent
language: Rust
public: true
repository:
  url: https://github.com/asterinas/asterinas
  commit: 4e78653b5bcab9dc0d9899a4c4089f512f76643e
  version: ostd 0.16.0
source_files:
  - path: ostd/src/sync/spin.rs
    description: The spinlock and its guard
    sha256: 67c6e5f1b8795ebfcf8a14d18f4c1df5f236db786481c16b0acb11773d7fa965
  - path: ostd/src/sync/guard.rs
    description: The guardians that a spinlock is parameterised by
    sha256: 98c1e91a9a0279c9698fecaf4bffb07a642694279084ee822200c75a3c8d310d
    lines: [1-47]
specModule: spin
trace_origin: >-
  The spinlock of the crate ostd 0.16.0, unmodified, run by 2 and 3 threads under seeded schedules
  that switch threads before any atomic operation.
compare:
  - {Threads: '{"t1", "t2", "t3", "t4", "t5"}'}
contract:
  constants:
    Threads: {value: '{"t1", "t2", "t3"}', meaning: The threads that share the lock.}
  variables:
    locked:
      type: BOOLEAN
      initial: "FALSE"
      meaning: The value of the lock's atomic flag.
    pc:
      type: '[Threads -> {"idle", "spinning", "holding"}]'
      initial: '[t \in Threads |-> "idle"]'
      meaning: >-
        Where each thread is paused. "idle": between calls, without a lock guard. "holding": between
        calls, with a lock guard. "spinning": inside a call, before a further attempt on the flag.
    lastCall:
      type: '[Threads -> {"none", "lock", "try_lock", "drop"}]'
      initial: '[t \in Threads |-> "none"]'
      meaning: >-
        The call that each thread began most recently, whether or not it has returned and whatever
        its result. "drop" is the dropping of a lock guard; "none" means no call yet.
    preemptDisabled:
      type: SUBSET Threads
      initial: "{}"
      meaning: The threads that have preemption disabled, by a live `DisabledPreemptGuard`.
  actions:
    AcquireLock:
      call: "The first step of `SpinLock::lock`, called by an idle thread"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the lock only when it has no guard.
          source: ostd/src/sync/spin.rs:73
    TryAcquireLock:
      call: "The first step of `SpinLock::try_lock`, called by an idle thread, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the lock only when it has no guard.
          source: ostd/src/sync/spin.rs:99
    Spin:
      call: "A further attempt on the flag inside `acquire_lock`, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "spinning"
          reason: Only a thread whose last attempt failed is in the loop.
          source: ostd/src/sync/spin.rs:121
    ReleaseLock:
      call: "Dropping the `SpinLockGuard`"
      parameters:
        t: {domain: Threads, meaning: The thread that drops it.}
      forbidden:
        - when: pc[t] /= "holding"
          reason: Only a guard releases the lock, and it cannot be sent to another thread.
          source: ostd/src/sync/spin.rs:190
