format: 1
definitions: |
  Range(entries) == {entries[i] : i \in 1..Len(entries)}
  CommandsIn(entries) == {e.cmd : e \in Range(entries)} \ {0}
  Committed(s) == {log[s][i].cmd : i \in {j \in 1..Len(log[s]) : j <= lastAs[s]}} \ {0}
  Proposed == {c \in Commands : status[c] /= "new"}
  Leaders == {s \in Servers : role[s] = "Leader"}
  Everywhere == {c \in Commands : \A s \in Servers : c \in specPool[s]}
bounds:
  # Two commands with one key, under the first leader, which replicates to server 2.
  contention:
    constants: {Commands: "{1, 2, 3}"}
    constraint: |
      /\ log[3] = <<>> /\ status[2] = "new" /\ status[3] /= "done"
      /\ status[3] /= "new" => status[1] /= "new"
    disabled: [LeaderChange, Lose]
  # One command, and server 2 stands for term 2 at any moment.
  election:
    constants: {Commands: "{1}"}
    constraint: '\A s \in Servers : term[s] <= 2 /\ votedFor[s] /= 3'
    disabled: [AfterSync, Complete, Lose]
  # One command and no faults.
  calm:
    constants: {Commands: "{1}"}
    disabled: [LeaderChange, Lose]
invariants:
  - name: SpeculativeConflict
    type: safety
    natural_language: A speculative pool holds at most one command for each key.
    bounds: contention
    always: '\A s \in Servers : \A a, b \in specPool[s] : Key(a) = Key(b) => a = b'
    witness: '\E r \in replies : r.type = "Record" /\ r.conflict'
  - name: SpeculativeValidity
    type: safety
    natural_language: Each command in a speculative pool was proposed.
    bounds: contention
    always: '\A s \in Servers : specPool[s] \subseteq Proposed'
    witness: Everywhere /= {}
  - name: UncommittedValidity
    type: safety
    natural_language: Only a leader has uncommitted commands, and each was proposed and is in its log.
    bounds: election
    always: |
      \A s \in Servers : \A c \in uncommittedPool[s] :
        s \in Leaders /\ c \in Proposed /\ c \in CommandsIn(log[s])
    witness: '\E s \in Servers : term[s] > 1 /\ uncommittedPool[s] /= {}'
  - name: CommittedValidity
    type: safety
    natural_language: Each committed command was proposed, and is in the logs of a majority.
    bounds: election
    always: |
      \A s \in Servers : \A c \in Committed(s) :
        /\ c \in Proposed
        /\ 2 * Cardinality({t \in Servers : c \in CommandsIn(log[t])}) > Cardinality(Servers)
    witness: '\E s \in Servers : term[s] > 1 /\ Committed(s) /= {}'
  - name: CommitMessageValidity
    type: safety
    natural_language: Only committed commands are handed to the after-sync task.
    bounds: election
    always: '\A s \in Servers : CommandsIn(afterSyncQueue[s]) \subseteq Committed(s)'
    witness: '\E s \in Servers \ Leaders : CommandsIn(afterSyncQueue[s]) /= {}'
  - name: CompletedIsSafe
    type: safety
    natural_language: >-
      While the leader stays, a command whose client has its answer is committed or is in every
      speculative pool.
    bounds: contention
    always: '\A c \in Commands : status[c] = "done" => c \in Everywhere \cup Committed(1)'
    witness: '\E c \in Commands : status[c] = "done" /\ c \notin Committed(1)'
  - name: RecoveryKeepsCommands
    type: safety
    natural_language: A new leader logs each command that was in every speculative pool.
    bounds: election
    step: '\A s \in Leaders'' \ Leaders : Everywhere \subseteq CommandsIn(log''[s])'
    witness: '\E s \in Leaders : \E e \in Range(log[s]) : e.term > 1 /\ e.cmd /= 0'
  - name: EventualCommit
    type: liveness
    natural_language: Without loss or a change of leader, every server commits a proposed command.
    bounds: calm
    for: {c: Commands}
    whenever: c \in Proposed
    eventually: '\A s \in Servers : c \in Committed(s)'
    fairness: {weak: [ProcessProposeLeader, Replicate], strong: []}
    witness: Proposed /= {}
  - name: SpeculativeEmpty
    type: liveness
    natural_language: A command that a server hands to its after-sync task leaves its speculative pool.
    bounds: calm
    for: {s: Servers, c: Commands}
    whenever: c \in CommandsIn(afterSyncQueue[s])
    eventually: c \notin specPool[s]
    fairness: {weak: [AfterSync], strong: []}
    witness: '\E x \in Servers : CommandsIn(afterSyncQueue[x]) \cap specPool[x] /= {}'
