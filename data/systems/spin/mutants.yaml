format: 1
slips:
  - name: unchanged-left-out
    description: One action says nothing of two variables, so it has no next state and P2 stops at it.
    edits:
      - find: "\n    /\\ UNCHANGED <<lastCall, preemptDisabled>>"
        replace: ""
mutants:
  - name: lock-waits-until-free
    kind: strict
    description: A blocking call cannot begin while the lock is taken, so nobody ever spins.
    loses: [AcquireLock]
    edits:
      - find: /\ Begin(t, "lock")
        replace: /\ Begin(t, "lock") /\ ~locked
  - name: lock-may-spin-when-free
    kind: loose
    description: The first attempt of a blocking call may fail although the lock is free.
    loses: [AcquireLock]
    violates: [NoDeadlock]
    edits:
      - find: "\\cup {t}\n    /\\ Attempt(t, \"spinning\")"
        replace: "\\cup {t}\n    /\\ Attempt(t, \"spinning\") \\/ (Goto(t, \"spinning\") /\\ UNCHANGED locked)"
  - name: try-lock-never-fails
    kind: strict
    description: Only the successful try-lock is modelled.
    loses: [TryAcquireLock]
    edits:
      - find: /\ Begin(t, "try_lock")
        replace: /\ Begin(t, "try_lock") /\ ~locked
  - name: try-lock-may-spin
    kind: loose
    description: A failed try-lock may go on to spin.
    loses: [TryAcquireLock]
    violates: [TryLockNoSpinning, PreemptionDiscipline]
    edits:
      - find: /\ Attempt(t, "idle")
        replace: /\ Attempt(t, "idle") \/ Attempt(t, "spinning")
  - name: spin-never-succeeds
    kind: strict
    description: A spinning thread does not notice that the lock is free.
    loses: [Spin]
    violates: [SpinningEndsInAcquisition]
    edits:
      - find: /\ pc[t] = "spinning"
        replace: /\ pc[t] = "spinning" /\ locked
  - name: spin-may-break-in
    kind: loose
    description: A spinning thread may enter while the lock is taken.
    loses: [Spin]
    violates: [MutualExclusion, LockConsistency]
    edits:
      - find: "/\\ Attempt(t, \"spinning\")\n    /\\ UNCHANGED"
        replace: "/\\ Attempt(t, \"spinning\") \\/ Attempt(t, \"holding\")\n    /\\ UNCHANGED"
  - name: no-release-under-contention
    kind: strict
    description: The holder cannot let go while another thread spins.
    loses: [ReleaseLock]
    violates: [GuardLifecycle, EventualRelease]
    edits:
      - find: /\ Begin(t, "drop")
        replace: '/\ Begin(t, "drop") /\ \A u \in Threads : pc[u] /= "spinning"'
  - name: anyone-releases
    kind: loose
    description: Any thread can clear the flag, with or without a guard.
    loses: [ReleaseLock]
    violates: [MutualExclusion, LockConsistency]
    edits:
      - find: /\ pc[t] = "holding"
        replace: /\ locked
