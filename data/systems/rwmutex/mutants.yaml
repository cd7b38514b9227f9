format: 1
mutants:
  - name: one-reader-at-a-time
    kind: strict
    description: A first attempt to read fails while there is another reader.
    loses: [AcquireReadLock]
    violates: [MultipleReadersAllowed]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", TryRead)
        replace: /\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", [TryRead EXCEPT !.granted = @ /\ lock.readers = 0])
  - name: reader-may-ignore-upgrade
    kind: loose
    description: A reader may get in while an upgrade waits.
    loses: [AcquireReadLock]
    violates: [BeingUpgradedBlocksReaders]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", TryRead)
        replace: |-
          /\ \E attempt \in {TryRead, [TryRead EXCEPT !.granted = ~lock.writer]} :
                    FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", attempt)
  - name: try-write-never-fails
    kind: strict
    description: Only the successful try-lock for writing is modelled.
    loses: [AcquireWriteLock]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "write" ELSE "try_write", TryWrite)
        replace: /\ FirstAttempt(t, IF blocking THEN "write" ELSE "try_write", TryWrite) /\ (blocking \/ lock = Free)
  - name: writer-may-break-in
    kind: loose
    description: A writer may get in whoever holds the mutex.
    loses: [AcquireWriteLock]
    violates: [WriterExclusivity, ReaderWriterExclusion, LockStateConsistency]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "write" ELSE "try_write", TryWrite)
        replace: |-
          /\ \E attempt \in {TryWrite, [TryWrite EXCEPT !.granted = TRUE]} :
                    FirstAttempt(t, IF blocking THEN "write" ELSE "try_write", attempt)
  - name: upreader-waits-for-readers
    kind: strict
    description: An upgradeable reader cannot join other readers.
    loses: [AcquireUpReadLock]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread", TryUpread)
        replace: /\ FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread", TryUpread) /\ lock.readers = 0
  - name: second-upreader
    kind: loose
    description: An upgradeable reader may get in beside another.
    loses: [AcquireUpReadLock]
    violates: [UpgradeableReaderUniqueness]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread", TryUpread)
        replace: |-
          /\ \E attempt \in {TryUpread, [TryUpread EXCEPT !.granted = ~lock.writer]} :
                    FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread", attempt)
  - name: undo-misses-early-wake-up
    kind: strict
    description: After taking its mark back, a thread parks even if it has been woken.
    loses: [Undo]
    edits:
      - find: |-
          THEN AfterFirstFailure(t, call[t]) /\ UNCHANGED <<queue, woken>>
                 ELSE Wait(t) /\ UNCHANGED call
        replace: |-
          THEN AfterFirstFailure(t, call[t]) /\ UNCHANGED <<queue, woken>>
                 ELSE Goto(t, "asleep") /\ UNCHANGED <<queue, woken, call>>
  - name: undo-may-leave-the-mark
    kind: loose
    description: A refused thread may leave its mark in the lock word.
    loses: [Undo]
    violates: [LockStateConsistency, UpgradeCompletes]
    edits:
      - find: /\ lock' = IF call[t] \in {"read", "try_read"}
        replace: |-
          /\ UNCHANGED lock \/
                 lock' = IF call[t] \in {"read", "try_read"}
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
  - name: winner-keeps-its-waker-open
    kind: strict
    description: A thread that gets the mutex does not close its waker.
    loses: [Recheck]
    edits:
      - find: /\ DropWaiter(t)
        replace: /\ woken' = woken \ {t} /\ UNCHANGED queue
  - name: recheck-may-be-skipped
    kind: loose
    description: A thread may go to sleep without looking at the lock word again.
    loses: [Recheck]
    edits:
      - find: |-
          Recheck(t) ==
              /\ pc[t] = "recheck"
        replace: |-
          Recheck(t) ==
            (pc[t] = "recheck" /\ Wait(t) /\ UNCHANGED <<lock, call>>) \/
              /\ pc[t] = "recheck"
  - name: resume-only-when-free
    kind: strict
    description: A woken thread stays asleep while the mutex is taken.
    loses: [Resume]
    edits:
      - find: /\ t \in woken
        replace: /\ t \in woken /\ lock = Free
  - name: spurious-wake-up
    kind: loose
    description: A sleeping thread may resume without having been woken.
    loses: [Resume]
    edits:
      - find: /\ t \in woken
        replace: /\ TRUE
  - name: upgrade-waits-to-begin
    kind: strict
    description: An upgrade cannot begin while there are readers.
    loses: [Upgrade]
    edits:
      - find: /\ PauseIn(t, "upgrade", "exchange")
        replace: /\ PauseIn(t, "upgrade", "exchange") /\ lock.readers = 0
  - name: upgrade-may-skip-the-bit
    kind: loose
    description: An upgrade may begin without setting its bit.
    loses: [Upgrade]
    violates: [UpgradeAtomicity]
    edits:
      - find: /\ lock' = [lock EXCEPT !.upgrading = TRUE]
        replace: /\ lock' = [lock EXCEPT !.upgrading = TRUE] \/ UNCHANGED lock
  - name: downgrade-never-retries
    kind: strict
    description: Only the downgrade whose first exchange succeeds is modelled.
    loses: [Downgrade]
    edits:
      - find: /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
        replace: /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader) /\ lock = OnlyWriter
  - name: downgrade-may-let-go
    kind: loose
    description: A downgrade may leave the mutex free for a moment.
    loses: [Downgrade]
    violates: [DowngradeAtomicity]
    edits:
      - find: /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
        replace: /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader) \/ Exchange(t, "downgrade", OnlyWriter, Free)
  - name: downgrade-wakes-nobody
    kind: strict
    description: The old write guard is dropped without a wake call.
    loses: [Convert]
    edits:
      - find: PauseIn(t, "downgrade", "wake_all")
        replace: Return(t, "upreading")
  - name: exchange-may-ignore-readers
    kind: loose
    description: A conversion may pass its exchange whatever the lock word holds.
    loses: [Convert]
    violates: [ReaderWriterExclusion]
    edits:
      - find: /\ IF call[t] = "upgrade" THEN ContinueUpgrade(t) ELSE ContinueDowngrade(t)
        replace: |-
          /\ \/ IF call[t] = "upgrade" THEN ContinueUpgrade(t) ELSE ContinueDowngrade(t)
                 \/ Goto(t, "drop_old") /\ UNCHANGED <<lock, call>>
  - name: reader-never-leaves-first
    kind: strict
    description: A reader cannot leave while an upgrade waits for it.
    loses: [ReleaseLock]
    violates: [EventualRelease, UpgradeCompletes]
    edits:
      - find: /\ DropReadGuard(t)
        replace: /\ ~lock.upgrading /\ DropReadGuard(t)
  - name: reader-may-wake-all
    kind: loose
    description: The last reader may wake every waiter.
    loses: [ReleaseLock]
    violates: [MixedWakeStrategy]
    edits:
      - find: THEN PauseIn(t, "drop", "wake_one")
        replace: THEN PauseIn(t, "drop", "wake_one") \/ PauseIn(t, "drop", "wake_all")
  - name: writer-wakes-one
    kind: strict
    description: Every wake call wakes one waiter.
    loses: [Wake]
    violates: [MixedWakeStrategy]
    edits:
      - find: /\ WakeAll
        replace: /\ WakeOne
  - name: wake-may-do-nothing
    kind: loose
    description: The wake call of the last reader may leave the queue as it is.
    loses: [Wake]
    edits:
      - find: /\ WakeOne
        replace: /\ (WakeOne \/ UNCHANGED <<queue, woken>>)
  - name: writers-first
    kind: textbook
    description: A waiting writer holds back new readers.
    loses: [AcquireReadLock]
    violates: [MultipleReadersAllowed]
    edits:
      - find: /\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", TryRead)
        replace: '/\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", [TryRead EXCEPT !.granted = @ /\ \A u \in Threads : call[u] /= "write"])'
  - name: check-before-marking
    kind: merged
    description: A refused reader or upgradeable reader leaves the lock word alone, as if it marked and unmarked it in one step.
    loses: [AcquireReadLock, AcquireUpReadLock, Recheck]
    edits:
      - find: '[word    |-> [lock EXCEPT !.readers = @ + 1],'
        replace: '[word    |-> IF lock.writer \/ lock.upgrading THEN lock ELSE [lock EXCEPT !.readers = @ + 1],'
      - find: marked  |-> TRUE
        replace: marked  |-> FALSE
      - find: '[word    |-> [lock EXCEPT !.upreader = TRUE],'
        replace: '[word    |-> IF lock.writer THEN lock ELSE [lock EXCEPT !.upreader = TRUE],'
      - find: marked  |-> ~lock.upreader
        replace: marked  |-> FALSE
