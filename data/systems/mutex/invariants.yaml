format: 1
definitions: |
  At(label) == {t \in Threads : pc[t] = label}
  Holders == At("holding")
  Sleepers == At("asleep") \ woken
  Waiters == At("enqueue") \cup At("recheck") \cup At("asleep")
  OpenWakers == {i \in DOMAIN queue : ~queue[i].hasWoken}
bounds:
  three_threads:
    constraint: Len(queue) <= 4
invariants:
  - name: MutualExclusion
    type: safety
    natural_language: At most one thread has a guard.
    bounds: three_threads
    always: Cardinality(Holders) <= 1
    witness: Holders /= {} /\ Waiters /= {}
  - name: LockConsistency
    type: safety
    natural_language: The flag is set exactly while some thread has a guard.
    bounds: three_threads
    always: locked <=> (Holders /= {})
    witness: Holders /= {}
  - name: DeadlockFreedom
    type: safety
    natural_language: >-
      No wake-up is lost. While a thread sleeps and the mutex is free, another thread is about to
      wake a waiter or is on its way to an attempt.
    bounds: three_threads
    always: >-
      (Sleepers /= {} /\ ~locked) => (At("wake") \cup (Waiters \ Sleepers) /= {})
    witness: Sleepers /= {} /\ ~locked
  - name: TryLockNoBlocking
    type: safety
    natural_language: Only a blocking call waits; a try-lock returns at once.
    bounds: three_threads
    always: '\A t \in Waiters : lastCall[t] = "lock"'
    witness: '\E t \in At("idle") : lastCall[t] = "try_lock"'
  - name: FIFOWakeupOrder
    type: safety
    natural_language: The thread that is woken is the one with the oldest open waker in the queue.
    bounds: three_threads
    step: >-
      \A t \in woken' \ woken :
        \E i \in OpenWakers : queue[i].thread = t /\ \A j \in OpenWakers : i <= j
    witness: Cardinality(OpenWakers) >= 2
  - name: SleepersAreQueued
    type: safety
    natural_language: A sleeping thread has exactly one open waker in the queue, and only waiters have any.
    bounds: three_threads
    always: |
      /\ \A t \in Sleepers : Cardinality({i \in OpenWakers : queue[i].thread = t}) = 1
      /\ \A i \in OpenWakers : queue[i].thread \in Waiters
    witness: Sleepers /= {}
  - name: EventualAccess
    type: liveness
    natural_language: When a thread waits and the mutex is free, some thread takes it.
    bounds: three_threads
    whenever: Waiters /= {} /\ ~locked
    eventually: Holders /= {}
    fairness: {weak: [Enqueue, Recheck, Resume, Wake], strong: []}
    witness: Sleepers /= {} /\ ~locked
  - name: EventualWakeup
    type: liveness
    natural_language: Each sleeping thread gets to run again.
    bounds: three_threads
    for: {t: Threads}
    whenever: pc[t] = "asleep"
    eventually: pc[t] /= "asleep"
    fairness: {weak: [Enqueue, Recheck, Resume, ReleaseLock, Wake], strong: []}
    witness: Cardinality(Sleepers) >= 2
