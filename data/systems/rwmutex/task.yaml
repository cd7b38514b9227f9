format: 1
name: Asterinas Rwmutex
description: The sleeping reader-writer lock of the Asterinas kernel, with upgradeable readers.
system_type: concurrent
language: Rust
public: true
repository:
  url: https://github.com/asterinas/asterinas
  commit: 4e78653b5bcab9dc0d9899a4c4089f512f76643e
  version: ostd 0.16.0
source_files:
  - path: ostd/src/sync/rwmutex.rs
    description: The read-write mutex and its three guards
    sha256: da8eb2b4c8c9bae9b9a875a286ac129db1afbfd07c9ce97539caef40c6982907
  - path: ostd/src/sync/wait.rs
    description: The wait queue, its waiters and their wakers
    sha256: bd0356ab765908e72fc23be2fb4498de7a8a5b7039450496ee9153c296fbba88
    lines: [1-283]
specModule: rwmutex
textbook_gap: >-
  A reader or upgradeable reader marks the lock word before it checks it, and takes the mark back in
  a second step, so a failed attempt can make others fail. Waiting writers do not hold back new
  readers. Upgrading and downgrading run the destructor of the old guard.
trace_origin: >-
  The read-write mutex and wait queue of the crate ostd 0.16.0, unmodified, run by 2 and 3 threads
  under seeded schedules that switch threads before each operation on the lock word or the queue.
compare:
  - {Threads: '{"t1", "t2", "t3", "t4", "t5"}'}
contract:
  constants:
    Threads: {value: '{"t1", "t2", "t3"}', meaning: The threads that share the mutex.}
  definitions: |
    Place == {"idle", "reading", "writing", "upreading", "undo", "enqueue", "recheck",
              "recheck_undo", "asleep", "exchange", "drop_old", "wake_one", "wake_all"}
    Call == {"none", "read", "write", "upread", "try_read", "try_write", "try_upread",
             "upgrade", "downgrade", "drop"}
  variables:
    lock:
      type: "[writer : BOOLEAN, upreader : BOOLEAN, upgrading : BOOLEAN, readers : Nat]"
      initial: "[writer |-> FALSE, upreader |-> FALSE, upgrading |-> FALSE, readers |-> 0]"
      meaning: >-
        The atomic lock word, exactly as it is in memory: its `WRITER`, `UPGRADEABLE_READER` and
        `BEING_UPGRADED` bits, and the count in its low bits.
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
      type: "[Threads -> Place]"
      initial: '[t \in Threads |-> "idle"]'
      meaning: >-
        Where each thread is paused. Between calls: "idle" without a guard, and "reading", "writing"
        or "upreading" with a read, write or upgradeable guard. In an acquiring call, which makes one
        or more attempts: "undo" before a second operation on the lock word within the call's first
        attempt; "recheck" before the first operation of a later attempt; "recheck_undo" before a
        second operation within a later attempt; "enqueue" before `WaitQueue::enqueue`; "asleep"
        inside `park_current`, where it stays until its own next step, even once it has been
        unparked. In `upgrade` or `downgrade`: "exchange" before a `compare_exchange`; "drop_old"
        before an operation on the lock word in the destructor of the guard that the call consumed.
        In any call: "wake_one" or "wake_all" before that call on the wait queue.
    call:
      type: "[Threads -> Call]"
      initial: '[t \in Threads |-> "none"]'
      meaning: >-
        The outermost call that each thread is paused in, or "none" between calls, and so also after
        a call that begins and returns in one step. "drop" is the thread's own dropping of its guard.
  actions:
    AcquireReadLock:
      call: "The first step of `RwMutex::read` or `try_read`, called by an idle thread, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
        blocking: {domain: BOOLEAN, meaning: "TRUE for `read`, FALSE for `try_read`."}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the mutex only when it has no guard.
          source: ostd/src/sync/rwmutex.rs:125
    AcquireWriteLock:
      call: "The first step of `RwMutex::write` or `try_write`, called by an idle thread, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
        blocking: {domain: BOOLEAN, meaning: "TRUE for `write`, FALSE for `try_write`."}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the mutex only when it has no guard.
          source: ostd/src/sync/rwmutex.rs:136
    AcquireUpReadLock:
      call: "The first step of `RwMutex::upread` or `try_upread`, called by an idle thread, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
        blocking: {domain: BOOLEAN, meaning: "TRUE for `upread`, FALSE for `try_upread`."}
      forbidden:
        - when: pc[t] /= "idle"
          reason: A thread makes one call at a time, and asks for the mutex only when it has no guard.
          source: ostd/src/sync/rwmutex.rs:151
    Undo:
      call: 'The step that begins with the second operation of an attempt ("undo" or "recheck_undo")'
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] \notin {"undo", "recheck_undo"}
          reason: Only a failed attempt that has marked the lock word takes its mark back.
          source: ostd/src/sync/rwmutex.rs:163
    Enqueue:
      call: "The step that begins with `WaitQueue::enqueue`"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "enqueue"
          reason: A thread enqueues its waker only at the start of a round of the wait loop.
          source: ostd/src/sync/wait.rs:79
    Recheck:
      call: "The step that begins with the first operation of a later attempt, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "recheck"
          reason: Each later attempt follows an enqueue.
          source: ostd/src/sync/wait.rs:80
    Resume:
      call: "The step that begins with the return from `park_current`"
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] /= "asleep" \/ t \notin woken
          reason: Only a parked thread resumes, and only after its waker has been woken.
          source: ostd/src/sync/wait.rs:273
    Upgrade:
      call: "The first step of `upgrade` on an upgradeable guard"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "upreading"
          reason: The call consumes an upgradeable guard.
          source: ostd/src/sync/rwmutex.rs:350
    Downgrade:
      call: "The first step of `downgrade` on a write guard, whatever its result"
      parameters:
        t: {domain: Threads, meaning: The caller.}
      forbidden:
        - when: pc[t] /= "writing"
          reason: The call consumes a write guard.
          source: ostd/src/sync/rwmutex.rs:285
    Convert:
      call: >-
        A later step of `upgrade` or `downgrade` that begins with an operation on the lock word
        ("exchange" or "drop_old"), whatever its result, even if it changes nothing
      parameters:
        t: {domain: Threads, meaning: The thread that runs.}
      forbidden:
        - when: pc[t] \notin {"exchange", "drop_old"}
          reason: These operations occur only inside an upgrade or a downgrade.
          source: ostd/src/sync/rwmutex.rs:364
    ReleaseLock:
      call: "The first step of dropping a guard of any kind"
      parameters:
        t: {domain: Threads, meaning: The thread that drops it.}
      forbidden:
        - when: pc[t] \notin {"reading", "writing", "upreading"}
          reason: Only a guard releases the mutex, and it cannot be sent to another thread.
          source: ostd/src/sync/rwmutex.rs:253
    Wake:
      call: "The step that begins with `wake_one` or `wake_all`, and includes all of that call"
      parameters:
        t: {domain: Threads, meaning: The thread that makes the wake call.}
      forbidden:
        - when: pc[t] \notin {"wake_one", "wake_all"}
          reason: Only the destructor of a guard wakes waiters.
          source: ostd/src/sync/rwmutex.rs:325
