format: 1
definitions: |
  At(label) == {t \in Threads : pc[t] = label}
  In(name) == {t \in Threads : call[t] = name}
  Readers == At("reading")
  Upgraders == In("upgrade") \cap At("exchange")
  \* Access passes from one kind of guard to the other at the exchange.
  Writers ==
      At("writing") \cup (In("upgrade") \cap At("drop_old")) \cup (In("downgrade") \cap At("exchange"))
  Upreaders == At("upreading") \cup Upgraders \cup (In("downgrade") \ At("exchange"))
  RefusedReaders == (In("read") \cup In("try_read")) \cap (At("undo") \cup At("recheck_undo"))
  Holders == Readers \cup At("writing") \cup At("upreading")
  Queued == {queue[i].thread : i \in {j \in DOMAIN queue : ~queue[j].hasWoken}}
bounds:
  two_threads:
    constants: {Threads: '{"t1", "t2"}'}
    constraint: Len(queue) <= 3 /\ lock.readers \in 0..2
  three_threads:
    constraint: Len(queue) <= 2 /\ lock.readers \in 0..3
    disabled: [AcquireUpReadLock, Upgrade, Downgrade]
invariants:
  - name: ReaderWriterExclusion
    type: safety
    natural_language: No reader of either kind has access alongside a writer.
    bounds: two_threads
    always: Writers /= {} => Readers \cup Upreaders = {}
    witness: Writers /= {} /\ RefusedReaders /= {}
  - name: MultipleReadersAllowed
    type: safety
    natural_language: A reader is refused only because of a writer or an upgrade, never because of other readers.
    bounds: two_threads
    step: RefusedReaders' \ RefusedReaders /= {} => Writers \cup Upgraders /= {}
    witness: Cardinality(Readers) >= 2
  - name: WriterExclusivity
    type: safety
    natural_language: At most one thread has write access.
    bounds: two_threads
    always: Cardinality(Writers) <= 1
    witness: Writers /= {} /\ In("write") /= {}
  - name: LockStateConsistency
    type: safety
    natural_language: >-
      The writer bit is set exactly while a thread has write access, and the count is that of the
      readers, including the refused ones that have yet to take their mark back.
    bounds: two_threads
    always: |
      /\ lock.writer <=> (Writers /= {})
      /\ lock.readers = Cardinality(Readers \cup RefusedReaders)
    witness: Writers /= {} /\ RefusedReaders /= {}
  - name: UpgradeableReaderUniqueness
    type: safety
    natural_language: At most one thread is an upgradeable reader.
    bounds: two_threads
    always: Cardinality(Upreaders) <= 1
    witness: Upreaders /= {} /\ In("upread") /= {}
  - name: UpgradeAtomicity
    type: safety
    natural_language: The upgrade bit is set exactly while an upgrade waits, and the upreader bit stays set with it.
    bounds: two_threads
    always: |
      /\ lock.upgrading <=> (Upgraders /= {})
      /\ lock.upgrading => lock.upreader
    witness: Upgraders /= {} /\ Readers /= {}
  - name: DowngradeAtomicity
    type: safety
    natural_language: A downgrade never lets go of the mutex, so no other writer or upgradeable reader slips in.
    bounds: two_threads
    always: '\A t \in In("downgrade") : (lock.writer \/ lock.upreader) /\ Writers \cup Upreaders = {t}'
    witness: In("downgrade") /= {} /\ In("write") /= {}
  - name: BeingUpgradedBlocksReaders
    type: safety
    natural_language: No new reader gets in while the upgrade bit is set.
    bounds: two_threads
    step: lock.upgrading => Readers' \subseteq Readers
    witness: lock.upgrading /\ RefusedReaders /= {}
  - name: MixedWakeStrategy
    type: safety
    natural_language: A leaving reader wakes at most one waiter, and a leaving writer wakes them all.
    bounds: three_threads
    step: |
      \A t \in Threads :
          /\ pc[t] = "reading" => pc'[t] /= "wake_all"
          /\ pc[t] = "writing" => pc'[t] \in {"writing", "wake_all"}
          /\ (pc[t] = "wake_one" /\ pc'[t] /= pc[t]) => Cardinality(woken' \ woken) <= 1
          /\ (pc[t] = "wake_all" /\ pc'[t] /= pc[t]) => Queued \subseteq woken'
    witness: At("wake_one") /= {} /\ Cardinality(Queued) >= 2
  - name: EventualRelease
    type: liveness
    natural_language: Each thread that has a guard gives it up, by dropping or converting it.
    bounds: two_threads
    for: {t: Threads}
    whenever: t \in Holders
    eventually: t \notin Holders
    fairness: {weak: [ReleaseLock], strong: []}
    witness: Holders /= {}
  - name: UpgradeCompletes
    type: liveness
    natural_language: Against one other thread, an upgrade that keeps getting its chance ends in a write guard.
    bounds: two_threads
    for: {t: Threads}
    whenever: t \in Upgraders
    eventually: pc[t] = "writing"
    fairness: {weak: [ReleaseLock, Undo], strong: [Convert]}
    witness: Upgraders /= {} /\ Readers /= {}
