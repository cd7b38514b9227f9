format: 1
mutants:
  - name: one-proposal-at-a-time
    kind: strict
    description: A client waits until no request is on its way.
    loses: [Propose]
    edits:
      - find: /\ status' = [status EXCEPT ![c] = "pending"]
        replace: /\ requests = {} /\ status' = [status EXCEPT ![c] = "pending"]
  - name: proposal-may-skip-pending
    kind: loose
    description: A proposal may count as answered at once.
    loses: [Propose]
    violates: [CompletedIsSafe]
    edits:
      - find: /\ status' = [status EXCEPT ![c] = "pending"]
        replace: '/\ \E next \in {"pending", "done"} : status'' = [status EXCEPT ![c] = next]'
  - name: follower-accepts-stale-proposal
    kind: strict
    description: A follower accepts a proposal from an earlier term.
    loses: [ProcessProposeLeader]
    edits:
      - find: /\ IF m.term = term[m.to]
        replace: /\ IF m.term = term[m.to] \/ role[m.to] = "Follower"
  - name: leader-may-skip-log
    kind: loose
    description: The leader may leave a command out of its log.
    loses: [ProcessProposeLeader]
    violates: [UncommittedValidity, EventualCommit]
    edits:
      - find: /\ log' = [log EXCEPT ![s] = Append(@, [term |-> term[s], cmd |-> c])]
        replace: /\ log' \in {log, [log EXCEPT ![s] = Append(@, [term |-> term[s], cmd |-> c])]}
  - name: only-followers-record
    kind: strict
    description: A leader or a candidate records nothing.
    loses: [ProcessProposeNonLeader]
    edits:
      - find: /\ specPool' = [specPool EXCEPT ![m.to] = WithRecorded(@, m.cmd)]
        replace: /\ role[m.to] = "Follower" /\ specPool' = [specPool EXCEPT ![m.to] = WithRecorded(@, m.cmd)]
  - name: record-despite-conflict
    kind: loose
    description: A server may record a command that conflicts.
    loses: [ProcessProposeNonLeader]
    violates: [SpeculativeConflict]
    edits:
      - find: /\ specPool' = [specPool EXCEPT ![m.to] = WithRecorded(@, m.cmd)]
        replace: |-
          /\ \E pool \in {WithRecorded(specPool[m.to], m.cmd), specPool[m.to] \cup {m.cmd}} :
                     specPool' = [specPool EXCEPT ![m.to] = pool]
  - name: back-off-by-one
    kind: strict
    description: After a rejection the leader steps back one entry, and ignores the follower's hint.
    loses: [Replicate]
    edits:
      - find: "![s][f] = commitIndex[f] + 1]"
        replace: "![s][f] = @ - 1]"
  - name: anyone-replicates
    kind: loose
    description: A candidate may send entries too.
    loses: [Replicate]
    edits:
      - find: /\ role[s] = "Leader"
        replace: /\ role[s] = "Leader" \/ (role[s] = "Candidate" /\ nextIndex[s][f] <= Len(log[s]) + 1)
  - name: answer-by-entry
    kind: strict
    description: A client hears only of its own command, where the code answers by log index.
    loses: [AfterSync]
    edits:
      - find: t.cmd /= 0 /\ t.client /= 0
        replace: t.cmd /= 0 /\ t.client = t.cmd
  - name: pool-may-keep-command
    kind: loose
    description: After-sync may leave a command in the speculative pool.
    loses: [AfterSync]
    violates: [SpeculativeEmpty]
    edits:
      - find: specPool' = [specPool EXCEPT ![s] = @ \ CommandsIn(queue)]
        replace: specPool' \in {specPool, [specPool EXCEPT ![s] = @ \ CommandsIn(queue)]}
  - name: no-recovery
    kind: strict
    description: A new leader recovers nothing from the pools.
    loses: [LeaderChange]
    violates: [RecoveryKeepsCommands]
    edits:
      - find: (specPool[s] \cap specPool[v]) \ CommandsIn(log[s])
        replace: "{}"
  - name: leader-stands-again
    kind: loose
    description: A leader may start an election.
    loses: [LeaderChange]
    edits:
      - find: /\ role[s] /= "Leader"
        replace: /\ TRUE
  - name: no-fast-path
    kind: strict
    description: A client always waits for the commit.
    loses: [Complete]
    edits:
      - find: /\ fast \/ slow
        replace: /\ slow
  - name: fast-path-on-majority
    kind: loose
    description: A plain majority is enough for the fast path.
    loses: [Complete]
    violates: [CompletedIsSafe]
    edits:
      - find: ">= SuperQuorum - 1"
        replace: ">= Quorum - 1"
  - name: only-records-are-lost
    kind: strict
    description: A request to the leader always arrives.
    loses: [Lose]
    edits:
      - find: '/\ requests'' = {r \in requests : r /= m}'
        replace: /\ m.type = "Record" /\ requests' = requests \ {m}
  - name: loss-may-wipe-network
    kind: loose
    description: One loss may take every request with it.
    loses: [Lose]
    edits:
      - find: '/\ requests'' = {r \in requests : r /= m}'
        replace: /\ requests' \in {requests \ {m}, {}}
  - name: recover-from-one-witness
    kind: textbook
    description: A new leader replays all that one witness holds, as in the paper.
    loses: [LeaderChange]
    edits:
      - find: (specPool[s] \cap specPool[v]) \ CommandsIn(log[s])
        replace: specPool[v] \ CommandsIn(log[s])
  - name: one-pool-at-the-leader
    kind: textbook
    description: The leader looks for conflicts among its unsynced commands alone, as the paper's master does.
    loses: [ProcessProposeLeader]
    edits:
      - find: Conflicts(c, specPool[s]) \/ Conflicts(c, uncommittedPool[s])
        replace: Conflicts(c, uncommittedPool[s])
  - name: commit-empties-pool
    kind: merged
    description: A command leaves the speculative pool in the step that commits it.
    loses: [Replicate]
    edits:
      - find: /\ UNCHANGED <<specPool, requests, replies, status>>
        replace: |-
          /\ specPool' = [x \in Servers |-> specPool[x] \ CommandsIn(afterSyncQueue'[x])]
              /\ UNCHANGED <<requests, replies, status>>
  - name: record-invents-command
    kind: faulty
    description: A server records the wrong command.
    violates: [SpeculativeValidity]
    edits:
      - find: "![m.to] = WithRecorded(@, m.cmd)]"
        replace: "![m.to] = WithRecorded(@, 2)]"
  - name: commit-without-follower
    kind: faulty
    description: The leader commits entries that the follower acknowledged but did not keep.
    violates: [CommittedValidity]
    edits:
      - find: /\ log' = logs
        replace: /\ log' = log
      - find: "![f] = Min(commitIndex[s], last),"
        replace: "![f] = @,"
  - name: after-sync-ahead-of-commit
    kind: faulty
    description: A server hands over its whole log, committed or not.
    violates: [CommitMessageValidity]
    edits:
      - find: "[k \\in 1..due(s) |->"
        replace: "[k \\in 1..(Len(logs[s]) - lastAs[s]) |->"
