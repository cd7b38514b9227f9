format: 1
name: Asterinas Mutex
description: The sleeping lock of the Asterinas kernel, built on an atomic flag and a wait queue.
system_type: concurrent
language: Rust
public: true
repository:
  url: https://github.com/asterinas/asterinas
  commit: 4e78653b5bcab9dc0d9899a4c4089f512f76643e
  version: ostd 0.16.0
source_files:
  - path: ostd/src/sync/mutex.rs
    description: The mutex and its guard
    sha256: ad92e754845614e90ae5fc9b5bcd2a733747cf4b17b6d0fc6cecd7affd8010b3
    lines: [1-162]
  - path: ostd/src/sync/wait.rs
    description: The wait queue, its waiters and their wakers
    sha256: bd0356ab765908e72fc23be2fb4498de7a8a5b7039450496ee9153c296fbba88
    lines: [1-283]
specModule: mutex
textbook_gap: >-
  Unlocking hands nothing over: it frees the flag and wakes a waiter in a later step, and that waiter
  queues again before it competes for the lock. A thread that gets the lock leaves its closed waker
  in the queue, for a later wake-up to discard.
trace_origin: >-
  The mutex and wait queue of the crate ostd 0.16.0, unmodified, run by 2 and 3 threads under seeded
  schedules that switch threads before each operation on the flag or the queue.
compare:
  - {Threads: '{"t1", "t2", "t3", "t4", "t5"}'}
contract:
  constants:
    Threads: {value: '{"t1", "t2", "t3"}', meaning: The threads that share the mutex.}
  variables:
    locked:
      type: BOOLEAN
      initial: "FALSE"
      meaning: The value of the mutex's atomic flag.
    queue:
      type: "Seq([thread : Threads, hasWoken : BOOLEAN])"
      initial: "<<>>"
      meaning: >-
        Every waker in the wait queue's `wakers`, front first: the thread that created it, and the
        present value of that waker's own `has_woken` flag.
    woken:
      type: SUBSET Threads
      initial: "{}"
      meaning: >-
        The threads whose call in progress has a `Waiter` whose `has_woken` flag is true at present,
        whether or not its waker is in the queue. A thread between calls is never in this set.
    pc:
      type: '[Threads -> {"idle", "holding", "enqueue", "recheck", "asleep", "wake"}]'
      initial: '[t \in Threads |-> "idle"]'
      meaning: >-
        Where each thread is paused. "idle": between calls, without a guard. "holding": between
        calls, with a guard. "enqueue": before `WaitQueue::enqueue`. "recheck": before an attempt on
        the flag that is not the first of its call. "asleep": inside `park_current`, where it stays
        until its own next step, even once it has been unparked. "wake": before a wake call on the
        wait queue.
    lastCall:
      type: '[Threads -> {"none", "lock", "try_lock", "drop"}]'
      initial: '[t \in Threads |-> "none"]'
      meaning: >-
        The call that each thread began most recently, whether or not it has returned and whatever
        its result. "drop" is the dropping of a guard; "none" means no call yet.
  actions:
    AcquireLock:
      call: "The first step of `Mutex::lock`, called by an idle thread"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the mutex only when it has no guard.
          source: ostd/src/sync/mutex.rs:36
    TryAcquireLock:
      call: "The first step of `Mutex::try_lock`, called by an idle thread, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the mutex only when it has no guard.
          source: ostd/src/sync/mutex.rs:52
    Enqueue:
      call: "The step that begins with `WaitQueue::enqueue`"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "enqueue"
          reason: A thread enqueues its waker only at the start of a round of the wait loop.
          source: ostd/src/sync/wait.rs:79
    Recheck:
      call: "The step that begins with a further attempt on the flag, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "recheck"
          reason: Each further attempt follows an enqueue.
          source: ostd/src/sync/wait.rs:80
    Resume:
      call: "The step that begins with the return from `park_current`"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "asleep" \/ t \notin woken
          reason: Only a parked thread resumes, and only after its waker has been woken.
          source: ostd/src/sync/wait.rs:273
    ReleaseLock:
      call: "The first step of dropping the `MutexGuard`"
      parameters:
        t: {domain: Threads, meaning: The thread that drops it.}
      forbidden:
        - when: pc[t] /= "holding"
          reason: Only a guard unlocks the mutex, and it cannot be sent to another thread.
          source: ostd/src/sync/mutex.rs:143
    Wake:
      call: "The step that begins with a wake call on the wait queue, and includes all of that call"
      parameters:
        t: {domain: Threads, meaning: The thread that makes the wake call.}
      forbidden:
        - when: pc[t] /= "wake"
          reason: Only a thread that has just released the flag wakes a waiter.
          source: ostd/src/sync/mutex.rs:83
