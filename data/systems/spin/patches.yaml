format: 1
patches:
  - id: spins-with-preemption-on
    original: "`lock` disables preemption before its first attempt, and spins with it off."
    patched: "`lock` disables preemption only once it has the flag."
    source:
      - {file: spin.rs, remove: 74-75}
      - {file: spin.rs, line: 79, find: inner_guard, replace: "G::guard()"}
    reference:
      - find: /\ preemptDisabled' = preemptDisabled \cup {t}
        replace: /\ preemptDisabled' = IF ~locked THEN preemptDisabled \cup {t} ELSE preemptDisabled
      - find: /\ UNCHANGED <<lastCall, preemptDisabled>>
        replace: |-
          /\ preemptDisabled' = IF pc'[t] = "holding" THEN preemptDisabled \cup {t}
                                    ELSE preemptDisabled \ {t}
              /\ UNCHANGED lastCall
    violates: [PreemptionDiscipline]

  - id: try-lock-tries-twice
    original: "`try_lock` gives up after one attempt."
    patched: "`try_lock` makes a second attempt before it gives up."
    source:
      - {file: spin.rs, line: 76, find: "acquire_lock()", replace: "acquire_lock(usize::MAX)"}
      - {file: spin.rs, line: 91, find: "acquire_lock()", replace: "acquire_lock(usize::MAX)"}
      - {file: spin.rs, line: 98, find: " immedidately"}
      - {file: spin.rs, line: 101, find: "try_acquire_lock()", replace: "acquire_lock(2)"}
      - {file: spin.rs, line: 120, find: "&self)", replace: "&self, attempts: usize) -> bool"}
      - {file: spin.rs, line: 121, find: "while !", replace: "(0..attempts).any(|_| "}
      - {file: spin.rs, line: 121, find: " {", replace: ")"}
      - {file: spin.rs, remove: 122-123}
    reference:
      - find: |-
          Attempt(t, "idle")
              /\ preemptDisabled' = IF locked THEN preemptDisabled ELSE preemptDisabled \cup {t}
        replace: |-
          Attempt(t, "spinning")
              /\ preemptDisabled' = {t} \cup preemptDisabled
      - find: "Spin(t) =="
        replace: |-
          Spin(t) ==
            IF pc[t] = "spinning" /\ lastCall[t] = "try_lock" /\ locked
            THEN /\ Attempt(t, "idle")
                 /\ preemptDisabled' = {u \in preemptDisabled : u /= t}
                 /\ UNCHANGED lastCall
            ELSE
    violates: [TryLockNoSpinning]
    excludes: [attempt-flips-the-flag]

  - id: attempt-flips-the-flag
    original: An attempt that finds the flag set leaves it set.
    patched: An attempt flips the flag, so one that fails frees another thread's lock.
    source:
      - {file: spin.rs, line: 127, find: self.inner, replace: "!self.inner.lock.fetch_xor(true, Ordering::Acquire)"}
      - {file: spin.rs, remove: 128-130}
    reference:
      - find: /\ locked' = TRUE
        replace: /\ locked' = ~locked
    violates: [MutualExclusion, LockConsistency]

  - id: lock-breaks-in
    original: "`lock` spins until an attempt succeeds."
    patched: "`lock` makes at most two attempts, and then returns a guard anyway."
    source:
      - {file: spin.rs, line: 119, find: ", otherwise busy waiting", replace: "."}
      - {file: spin.rs, line: 121, find: while, replace: if}
      - {file: spin.rs, line: 122, find: "spin_loop();", replace: "spin_loop();\nself.try_acquire_lock();"}
    reference:
      - find: |-
          = "spinning"
              /\ Attempt(t, "spinning")
        replace: |-
          = "spinning"
              /\ Attempt(t, "holding")
    violates: [MutualExclusion, LockConsistency]
    excludes: [attempt-flips-the-flag]
