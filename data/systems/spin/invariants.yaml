format: 1
definitions: |
  Holders == {t \in Threads : pc[t] = "holding"}
  Spinners == {t \in Threads : pc[t] = "spinning"}
  Contended == Holders /= {} /\ Spinners /= {}
bounds:
  three_threads: {}
invariants:
  - name: MutualExclusion
    type: safety
    natural_language: At most one thread has a guard.
    bounds: three_threads
    always: Cardinality(Holders) <= 1
    witness: Contended
  - name: LockConsistency
    type: safety
    natural_language: The flag is set exactly while some thread has a guard.
    bounds: three_threads
    always: locked <=> (Holders /= {})
    witness: Holders /= {}
  - name: NoDeadlock
    type: safety
    natural_language: The threads never all spin at once.
    bounds: three_threads
    always: Spinners /= Threads
    witness: Cardinality(Spinners) = Cardinality(Threads) - 1
  - name: TryLockNoSpinning
    type: safety
    natural_language: Only a blocking call spins; a try-lock returns at once.
    bounds: three_threads
    always: '\A t \in Spinners : lastCall[t] = "lock"'
    witness: '\E t \in Threads : lastCall[t] = "try_lock" /\ pc[t] = "idle"'
  - name: PreemptionDiscipline
    type: safety
    natural_language: Preemption is off exactly for the threads that hold the lock or spin for it.
    bounds: three_threads
    always: preemptDisabled = Holders \cup Spinners
    witness: Contended
  - name: GuardLifecycle
    type: liveness
    natural_language: Each thread that has a guard comes to be without it.
    bounds: three_threads
    for: {t: Threads}
    whenever: t \in Holders
    eventually: t \notin Holders
    fairness: {weak: [ReleaseLock], strong: []}
    witness: Holders /= {}
  - name: EventualRelease
    type: liveness
    natural_language: A taken lock becomes free.
    bounds: three_threads
    whenever: locked
    eventually: ~locked
    fairness: {weak: [ReleaseLock], strong: []}
    witness: locked
  - name: SpinningEndsInAcquisition
    type: liveness
    natural_language: When a thread spins on a free lock, some thread takes it.
    bounds: three_threads
    whenever: Spinners /= {} /\ ~locked
    eventually: Holders /= {}
    fairness: {weak: [Spin], strong: []}
    witness: Spinners /= {} /\ ~locked
