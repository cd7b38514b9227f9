format: 1
patches:
  - id: upreader-wakes-nobody
    original: An upgradeable reader that leaves the mutex free wakes every waiter.
    patched: >-
      It compares the word from before its `fetch_sub` with zero. That never holds, so it wakes
      nobody, and the waiters sleep on a free mutex.
    fixed_in: bebfc360da574a08a742b2f974618d14ea00ad13
    source:
      - {file: rwmutex.rs, line: 391, find: UPGRADEABLE_READER, replace: "0"}
    reference:
      - find: IF lock = OnlyUpreader THEN
        replace: IF lock = Free THEN
    invariants:
      - name: UpreaderLeavesNoSleeper
        type: safety
        natural_language: An upgradeable reader never returns from freeing the mutex while a thread still sleeps on it.
        bounds: two_threads
        step: |
          \A t \in At("upreading") :
              (pc'[t] = "idle" /\ lock.readers = 0) => At("asleep") \subseteq woken
        witness: At("upreading") /= {} /\ At("asleep") \ woken /= {}
    violates: [UpreaderLeavesNoSleeper]
    excludes: [upreader-wakes-one]

  - id: upreader-wakes-despite-readers
    original: A leaving upgradeable reader wakes the waiters only if no reader is left.
    patched: It wakes them whether or not readers are left.
    source:
      - {file: rwmutex.rs, line: 391, find: "== UPGRADEABLE_READER", replace: "& WRITER == 0"}
    reference:
      - find: IF lock = OnlyUpreader THEN
        replace: IF ~lock.writer THEN

  - id: upreader-wakes-one
    original: A leaving upgradeable reader wakes every waiter.
    patched: It wakes one waiter.
    source:
      - {file: rwmutex.rs, line: 392, find: wake_all, replace: wake_one}
    reference:
      - find: "\"wake_all\") ELSE Return(t, \"idle\")\n\nReleaseLock"
        replace: "\"wake_one\") ELSE Return(t, \"idle\")\n\nReleaseLock"

  - id: last-reader-wakes-all
    original: The last reader wakes one waiter.
    patched: The last reader wakes every waiter.
    source:
      - {file: rwmutex.rs, line: 256, find: wake_one, replace: wake_all}
      - {file: rwmutex.rs, line: 254, find: a waiting writer, replace: the waiting threads}
    reference:
      - find: OnlyOneReader THEN PauseIn(t, "drop", "wake_one")
        replace: OnlyOneReader THEN PauseIn(t, "drop", "wake_all")
    violates: [MixedWakeStrategy]

  - id: last-reader-ignores-upreader
    original: The last reader wakes a waiter only if it leaves the whole word at zero.
    patched: It wakes one even if the upgradeable reader's bit is still set.
    source:
      - {file: rwmutex.rs, line: 255, find: "== READER", replace: "& !UPGRADEABLE_READER == READER"}
    reference:
      - find: IF lock = OnlyOneReader
        replace: IF [lock EXCEPT !.upreader = FALSE] = OnlyOneReader

  - id: writer-wakes-one
    original: A leaving writer wakes every waiter.
    patched: A leaving writer wakes one waiter, and so does a downgrade.
    source:
      - {file: rwmutex.rs, line: 325, find: wake_all, replace: wake_one}
      - {file: rwmutex.rs, line: 321, find: all the sleeping threads, replace: a sleeping thread}
      - {file: rwmutex.rs, remove: 322-324}
    reference:
      - find: /\ PauseIn(t, "drop", "wake_all")
        replace: /\ PauseIn(t, "drop", "wake_one")
      - find: PauseIn(t, "downgrade", "wake_all")
        replace: PauseIn(t, "downgrade", "wake_one")
    violates: [MixedWakeStrategy]

  - id: writer-wakes-only-when-alone
    original: Dropping a write guard always goes on to wake the waiters.
    patched: It does so only if the word held the writer's bit and nothing else, so a downgrade never does.
    source:
      - {file: rwmutex.rs, line: 319, find: self.inner, replace: if self.inner}
      - {file: rwmutex.rs, line: 319, find: ";", replace: " != WRITER {\n    return;\n}"}
    reference:
      - find: /\ PauseIn(t, "drop", "wake_all")
        replace: /\ IF lock /= OnlyWriter THEN Return(t, "idle") ELSE PauseIn(t, "drop", "wake_all")
      - find: PauseIn(t, "downgrade", "wake_all")
        replace: Return(t, "upreading")
    violates: [MixedWakeStrategy]

  - id: upgrade-admits-readers
    original: An upgrade that waits holds back new readers.
    patched: New readers get in while an upgrade waits.
    source:
      - {file: rwmutex.rs, line: 160, find: " | BEING_UPGRADED"}
      - {file: rwmutex.rs, line: 120, find: " or upgrading"}
      - {file: rwmutex.rs, line: 121, find: "upreaders "}
      - {file: rwmutex.rs, line: 146, find: " until it tries to upgrade"}
      - {file: rwmutex.rs, remove: 342-344}
    reference:
      - find: ~lock.writer /\ ~lock.upgrading
        replace: ~lock.writer
    violates: [BeingUpgradedBlocksReaders]

  - id: upreader-holds-back-readers
    original: Readers get in beside an upgradeable reader until it upgrades.
    patched: No new reader gets in while the upgradeable reader's bit is set.
    source:
      - {file: rwmutex.rs, line: 160, find: BEING_UPGRADED, replace: UPGRADEABLE_READER}
      - {file: rwmutex.rs, line: 120, find: " upgrading"}
      - {file: rwmutex.rs, remove: 146-147}
      - {file: rwmutex.rs, line: 148, find: only, replace: Only}
    reference:
      - find: ~lock.writer /\ ~lock.upgrading
        replace: ~lock.upreader /\ ~lock.writer
    violates: [MultipleReadersAllowed]

  - id: downgrade-forgets-old-guard
    original: After its exchange, a downgrade runs the write guard's destructor, which wakes the waiters.
    patched: A downgrade forgets the write guard, and returns right after its exchange.
    source:
      - {file: rwmutex.rs, line: 303, find: "drop(", replace: "core::mem::forget("}
    reference:
      - find: THEN lock' = new /\
        replace: THEN lock' = new /\ IF name = "downgrade" THEN Return(t, "upreading") ELSE
    excludes: [writer-wakes-only-when-alone]

  - id: upgrade-forgets-old-guard
    original: An upgrade's exchange keeps the upgradeable reader's bit, for the old guard's destructor to clear.
    patched: The exchange clears that bit itself, and the upgrade forgets the old guard.
    source:
      - {file: rwmutex.rs, line: 366, find: " | UPGRADEABLE_READER"}
      - {file: rwmutex.rs, line: 372, find: "drop(", replace: "core::mem::forget("}
    reference:
      - find: "[OnlyUpreader EXCEPT !.writer = TRUE]"
        replace: OnlyWriter
      - find: PauseIn(t, name, "drop_old")
        replace: IF name = "upgrade" THEN Return(t, "writing") ELSE PauseIn(t, name, "drop_old")
    excludes: [downgrade-forgets-old-guard]

  - id: newest-waiter-first
    original: A waker joins the queue at its back.
    patched: A waker joins the queue at its front.
    source:
      - {file: wait.rs, line: 147, find: push_back, replace: push_front}
    reference:
      - find: Append(
        replace: Prepend(
      - find: Goto(t, label) ==
        replace: "Prepend(s, e) == <<e>> \\o s\n\nGoto(t, label) =="

  - id: wakes-from-the-back
    original: "`wake_one` pops wakers from the front of the queue."
    patched: "`wake_one` pops wakers from the back of the queue."
    source:
      - {file: wait.rs, line: 97, find: pop_front, replace: pop_back}
    reference:
      - find: i <= j
        replace: i >= j
      - find: SubSeq(queue, first + 1, Len(queue))
        replace: SubSeq(queue, 1, first - 1)
    excludes: [newest-waiter-first]

  - id: enqueue-drops-closed-wakers
    original: A closed waker stays in the queue until a wake call pops it.
    patched: "`enqueue` first takes the closed wakers out of the queue."
    source:
      - {file: wait.rs, line: 146, find: "lock();", replace: "lock();\nwakers.retain(|w| !w.has_woken.load(Ordering::Relaxed));"}
      - {file: wait.rs, line: 148, find: "fetch_add(1", replace: "swap(wakers.len() as u32"}
    reference:
      - find: queue, [thread |->
        replace: "SelectSeq(queue, LAMBDA w : ~w.hasWoken), [thread |->"

  - id: second-attempt-before-queueing
    original: A blocking call queues after one failed attempt.
    patched: A blocking call makes two attempts before it queues.
    source:
      - {file: wait.rs, line: 73, find: "cond()", replace: "cond().or_else(&mut cond)"}
    reference:
      - find: PauseIn(t, name, "enqueue")
        replace: PauseIn(t, name, "recheck")
      - find: IF t \in woken THEN "enqueue" ELSE "asleep"
        replace: 'IF \E i \in Open : queue[i].thread = t THEN "asleep" ELSE "enqueue"'

  - id: woken-thread-tries-first
    original: A woken thread queues again before its next attempt.
    patched: A woken thread makes an attempt first, and queues again only if that fails.
    source:
      - {file: wait.rs, remove: 73-76}
      - {file: wait.rs, line: 79, find: self.enqueue, replace: "if let Some(res) = cond() {\n    return Some(res);\n}\nself.enqueue"}
    reference:
      - find: IF t \in woken THEN "enqueue" ELSE "asleep"
        replace: |-
          IF t \in woken THEN "recheck"
                         ELSE IF \E i \in Open : queue[i].thread = t THEN "asleep" ELSE "enqueue"
      - find: /\ Goto(t, "enqueue")
        replace: /\ Goto(t, "recheck")
