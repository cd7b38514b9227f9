format: 1
slips:
  - name: no-extends
    description: It uses numbers and sequences without extending the modules that define them.
    edits:
      - find: EXTENDS Integers, Sequences
        replace: ""
mutants:
  - name: lock-waits-until-free
    kind: strict
    description: A blocking call cannot begin while the mutex is taken.
    loses: [AcquireLock]
    edits:
      - find: /\ Begin(t, "lock")
        replace: /\ Begin(t, "lock") /\ ~locked
  - name: lock-may-break-in
    kind: loose
    description: A blocking call may succeed while the mutex is taken.
    loses: [AcquireLock]
    violates: [MutualExclusion, LockConsistency]
    edits:
      - find: /\ FirstAttempt(t, "enqueue")
        replace: /\ FirstAttempt(t, "enqueue") \/ FirstAttempt(t, "holding")
  - name: try-lock-never-fails
    kind: strict
    description: Only the successful try-lock is modelled.
    loses: [TryAcquireLock]
    edits:
      - find: /\ Begin(t, "try_lock")
        replace: /\ Begin(t, "try_lock") /\ ~locked
  - name: try-lock-may-wait
    kind: loose
    description: A failed try-lock may go on to wait.
    loses: [TryAcquireLock]
    violates: [TryLockNoBlocking]
    edits:
      - find: /\ FirstAttempt(t, "idle")
        replace: /\ FirstAttempt(t, "idle") \/ FirstAttempt(t, "enqueue")
  - name: enqueue-only-when-empty
    kind: strict
    description: The queue holds one waker at most.
    loses: [Enqueue]
    edits:
      - find: /\ pc[t] = "enqueue"
        replace: /\ pc[t] = "enqueue" /\ queue = <<>>
  - name: enqueue-at-either-end
    kind: loose
    description: A waker may jump to the front of the queue.
    loses: [Enqueue]
    edits:
      - find: /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
        replace: /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE]) \/ queue' = <<[thread |-> t, hasWoken |-> FALSE]>> \o queue
  - name: wait-always-parks
    kind: strict
    description: A wake-up that comes before the thread parks does not keep it awake.
    loses: [Recheck]
    edits:
      - find: Goto(t, IF t \in woken THEN "enqueue" ELSE "asleep")
        replace: Goto(t, "asleep")
  - name: sleep-without-recheck
    kind: loose
    description: A thread may go to sleep without looking at the flag again.
    loses: [Recheck]
    violates: [DeadlockFreedom, EventualAccess]
    edits:
      - find: |-
          /\ locked' = TRUE
              /\ IF locked THEN Wait(t) ELSE Goto(t, "holding") /\ DropWaiter(t)
        replace: |-
          /\ \/ locked' = locked /\ Wait(t)
                 \/ ~locked /\ locked' = TRUE /\ Goto(t, "holding") /\ DropWaiter(t)
  - name: resume-only-when-free
    kind: strict
    description: A woken thread stays asleep while the mutex is taken.
    loses: [Resume]
    violates: [EventualWakeup]
    edits:
      - find: /\ t \in woken
        replace: /\ t \in woken /\ ~locked
  - name: spurious-wake-up
    kind: loose
    description: A sleeping thread may resume without having been woken.
    loses: [Resume]
    violates: [SleepersAreQueued]
    edits:
      - find: /\ t \in woken
        replace: /\ TRUE
  - name: release-skips-empty-queue
    kind: strict
    description: The guard makes no wake call when the queue is empty.
    loses: [ReleaseLock]
    edits:
      - find: Goto(t, "wake")
        replace: Goto(t, IF queue = <<>> THEN "idle" ELSE "wake")
  - name: anyone-releases
    kind: loose
    description: An idle thread can unlock the mutex too.
    loses: [ReleaseLock]
    violates: [MutualExclusion, LockConsistency]
    edits:
      - find: /\ pc[t] = "holding"
        replace: /\ pc[t] \in {"holding", "idle"}
  - name: wake-pops-one-waker
    kind: strict
    description: A wake-up stops at the first waker, even a closed one.
    loses: [Wake]
    violates: [DeadlockFreedom]
    edits:
      - find: |-
          IF Open = {}
              THEN queue' = <<>>
        replace: |-
          IF 1 \notin Open
              THEN queue' = SubSeq(queue, 2, Len(queue))
  - name: wake-any-waiter
    kind: loose
    description: A wake-up may pick any waiter.
    loses: [Wake]
    violates: [FIFOWakeupOrder]
    edits:
      - find: /\ WakeOne
        replace: |-
          /\ \/ WakeOne
                 \/ \E i \in Open :
                       /\ woken' = woken \cup {queue[i].thread}
                       /\ queue' = SubSeq(queue, 1, i - 1) \o SubSeq(queue, i + 1, Len(queue))
  - name: winner-leaves-the-queue
    kind: textbook
    description: A thread that gets the mutex takes its entry out of the queue.
    loses: [Recheck]
    edits:
      - find: /\ DropWaiter(t)
        replace: '/\ woken'' = woken \ {t} /\ queue'' = SelectSeq(queue, LAMBDA w : w.thread /= t \/ w.hasWoken)'
  - name: no-overtaking
    kind: textbook
    description: A newcomer queues behind the waiters even when the flag is clear.
    loses: [AcquireLock]
    edits:
      - find: /\ FirstAttempt(t, "enqueue")
        replace: /\ IF Open = {} THEN FirstAttempt(t, "enqueue") ELSE Goto(t, "enqueue") /\ UNCHANGED <<locked, queue, woken>>
  - name: release-and-wake-at-once
    kind: merged
    description: Clearing the flag and waking a waiter are one step.
    loses: [ReleaseLock]
    edits:
      - find: /\ Goto(t, "wake") /\ UNCHANGED <<queue, woken>>
        replace: /\ Goto(t, "idle") /\ WakeOne
