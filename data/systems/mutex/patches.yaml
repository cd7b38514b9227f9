format: 1
patches:
  - id: failed-try-lock-unlocks
    original: A `try_lock` that fails builds no guard, and changes nothing.
    patched: >-
      `try_lock` builds its guard before it knows the result. When it fails it drops that guard,
      which frees another thread's lock and wakes a waiter.
    fixed_in: 458a6a5b3b01aebe78c124fe20be91a91f0139da
    source:
      - {file: mutex.rs, line: 57, find: "then(|| ", replace: "then_some("}
      - {file: mutex.rs, remove: 53-55}
      # The bug was in `lock` too, but `pc` cannot tell its stray release from its next attempt.
      - {file: mutex.rs, line: 37, find: "self.queue.wait_until(|| self.try_lock())", replace: "self.queue\n    .wait_until(|| self.acquire_lock().then(|| MutexGuard { mutex: self }))"}
    reference:
      - find: FirstAttempt(t, "idle")
        replace: FirstAttempt(t, "recheck")
      - find: |-
          /\ locked' = TRUE
              /\ IF locked THEN Wait(t)
        replace: |-
          /\ locked' = (lastCall[t] /= "try_lock")
              /\ IF lastCall[t] = "try_lock" THEN Goto(t, "wake") /\ UNCHANGED <<woken, queue>>
                 ELSE IF locked THEN Wait(t)
    forbidden:
      Recheck:
        - when: pc[t] /= "recheck"
          reason: A further operation on the flag follows an enqueue or a failed try_lock.
          source: ostd/src/sync/mutex.rs:57
    violates: [MutualExclusion, LockConsistency, TryLockNoBlocking, EventualAccess]
    excludes: [no-wake-call-on-empty-queue]

  - id: unlock-wakes-all
    original: Unlocking wakes one waiter.
    patched: Unlocking wakes every waiter.
    source:
      - {file: mutex.rs, line: 83, find: wake_one, replace: wake_all}
      - {file: mutex.rs, line: 80, find: one thread which is, replace: the threads which are}
    reference:
      - find: /\ WakeOne
        replace: "/\\ queue' = <<>> /\\ woken' = woken \\cup {queue[k].thread : k \\in Open}"
    violates: [FIFOWakeupOrder]
    excludes: [wakes-from-the-back, newest-waiter-first, enqueue-drops-closed-wakers]

  - id: no-wake-call-on-empty-queue
    original: Unlocking always goes on to a wake call.
    patched: Unlocking returns at once if the queue is empty.
    source:
      - {file: mutex.rs, line: 82, find: "release_lock();", replace: "release_lock();\nif self.queue.is_empty() {\n    return;\n}"}
      - {file: wait.rs, line: 136, find: fn is_empty, replace: pub(super) fn is_empty}
    reference:
      - find: /\ Goto(t, "wake")
        replace: /\ Goto(t, IF queue = <<>> THEN "idle" ELSE "wake")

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
    violates: [EventualWakeup]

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
    violates: [FIFOWakeupOrder, EventualWakeup]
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
      - find: FirstAttempt(t, "enqueue")
        replace: FirstAttempt(t, "recheck")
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
