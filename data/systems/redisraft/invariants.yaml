format: 1
definitions: |
  InRole(r) == {n \in Nodes : role[n] = r}
  SameUpTo(a, b, i) ==
      i <= Len(log[a]) /\ i <= Len(log[b]) /\ \A k \in 1..i : log[a][k] = log[b][k]
  Shared(a, b) == DOMAIN log[a] \cap DOMAIN log[b]
  NewestTermIsWon == \E l \in InRole("leader") : \A n \in Nodes : currentTerm[n] <= currentTerm[l]
  Recovered ==
      \E l \in InRole("leader") :
          currentTerm[l] > 1 /\ commitIdx[l] = Len(log[l]) /\ \A n \in Nodes : log[n] = log[l]
bounds:
  # The first election, in which servers 1 and 2 compete.
  election:
    constraint: |
      /\ Cardinality(network) <= 2
      /\ role[3] = "follower"
      /\ \A n \in Nodes : currentTerm[n] <= 1 /\ Len(log[n]) <= 1
    disabled: [HeartbeatTimeout, LogAppend, RecvAppendEntriesResponse]
  # Two candidates of one term, with their requests in flight.
  split-vote:
    constraint: Cardinality(network) <= 8
    disabled: [ElectionTimeout, HeartbeatTimeout, LogAppend, RecvAppendEntriesResponse, DropMessage]
    start:
      - {trace: seed-3470.ndjson, line: 10}
      - {trace: seed-3753.ndjson, line: 25}
  # Every order of delivery and loss, from recorded states with stale, lagging or diverging servers.
  recovery:
    constraint: Cardinality(network) <= 5
    disabled: [ElectionTimeout, HeartbeatTimeout, LogAppend]
    start:
      - {trace: seed-2830.ndjson, line: 89}
      - {trace: seed-3308.ndjson, line: 47}
      - {trace: seed-3470.ndjson, line: 59}
      - {trace: seed-3470.ndjson, line: 82}
      - {trace: seed-3470.ndjson, line: 100}
      - {trace: seed-3753.ndjson, line: 47}
      - {trace: seed-3753.ndjson, line: 87}
      - {trace: seed-4547.ndjson, line: 94}
      - {trace: seed-4661.ndjson, line: 69}
      - {trace: seed-4661.ndjson, line: 88}
  lossless-election:
    constraint: |
      /\ Cardinality(network) <= 3
      /\ \A n \in Nodes : currentTerm[n] <= 1 /\ role[n] /= "leader"
    disabled: [HeartbeatTimeout, LogAppend, DropMessage]
  # One leader that nobody challenges.
  lossless-replication:
    constraint: '\A n \in Nodes : Len(log[n]) <= 2 /\ msgId[n] <= 20'
    disabled: [ElectionTimeout, HeartbeatTimeout, DropMessage]
    start:
      - {trace: seed-1700.ndjson, line: 28}
invariants:
  - name: OneLeaderPerTerm
    type: safety
    natural_language: No two servers lead in the same term.
    bounds: split-vote
    always: '\A a, b \in InRole("leader") : a /= b => currentTerm[a] /= currentTerm[b]'
    witness: NewestTermIsWon
  - name: OneVotePerTerm
    type: safety
    natural_language: A server that has voted keeps that vote until its term changes.
    bounds: split-vote
    step: |
      \A n \in Nodes : currentTerm'[n] = currentTerm[n] => votedFor[n] \in {0, votedFor'[n]}
    witness: NewestTermIsWon
  - name: RolesAreConsistent
    type: safety
    natural_language: >-
      Leaders and candidates have a positive term and voted for themselves. Only a leader names
      itself as leader, and a server that campaigns names nobody.
    bounds: election
    always: |
      /\ \A n \in InRole("candidate") \cup InRole("leader") : currentTerm[n] > 0 /\ votedFor[n] = n
      /\ \A n \in InRole("candidate") \cup InRole("pre-candidate") : leaderId[n] = 0
      /\ InRole("leader") = {n \in Nodes : leaderId[n] = n}
    witness: InRole("leader") /= {} /\ InRole("pre-candidate") /= {}
  - name: PreVoteComesFirst
    type: safety
    natural_language: >-
      Becoming a pre-candidate changes neither term nor vote, and only a pre-candidate becomes a
      candidate.
    bounds: election
    step: |
      \A n \in Nodes : role'[n] /= role[n] =>
          /\ role'[n] = "candidate" => role[n] = "pre-candidate"
          /\ role'[n] = "pre-candidate" =>
                 (currentTerm'[n] = currentTerm[n] /\ votedFor'[n] = votedFor[n])
    witness: InRole("candidate") /= {}
  - name: TermsAndCommitsNeverFall
    type: safety
    natural_language: No step lowers a server's term or its commit index.
    bounds: recovery
    step: |
      \A n \in Nodes : currentTerm'[n] >= currentTerm[n] /\ commitIdx'[n] >= commitIdx[n]
    witness: Recovered
  - name: LogMatching
    type: safety
    natural_language: Two logs with the same term at an index are equal up to that index.
    bounds: recovery
    always: |
      \A a, b \in Nodes : \A i \in Shared(a, b) : log[a][i].term = log[b][i].term => SameUpTo(a, b, i)
    witness: Recovered
  - name: CommitIsInLog
    type: safety
    natural_language: A server's commit index is inside its log, at an entry from no later term than its own.
    bounds: recovery
    always: |
      \A n \in Nodes : commitIdx[n] > 0 =>
          (commitIdx[n] <= Len(log[n]) /\ log[n][commitIdx[n]].term <= currentTerm[n])
    witness: Recovered
  - name: CommittedEntriesAgree
    type: safety
    natural_language: Two servers hold the same entry at every index that both have committed.
    bounds: recovery
    always: |
      \A a, b \in Nodes : \A i \in Shared(a, b) :
          (i <= commitIdx[a] /\ i <= commitIdx[b]) => log[a][i] = log[b][i]
    witness: Recovered
  - name: LeaderCompleteness
    type: safety
    natural_language: A leader holds whatever a server of its own or an earlier term has committed.
    bounds: recovery
    always: |
      \A l \in InRole("leader"), n \in Nodes :
          currentTerm[n] <= currentTerm[l] => SameUpTo(l, n, commitIdx[n])
    witness: Recovered
  - name: NextIndexIsInLog
    type: safety
    natural_language: A leader's next index for a peer lies between 1 and one past the end of its log.
    bounds: recovery
    always: '\A l \in InRole("leader") : \A p \in Nodes \ {l} : nextIdx[l][p] \in 1..(Len(log[l]) + 1)'
    witness: Recovered
  - name: MatchIndexIsTrue
    type: safety
    natural_language: >-
      A leader's match index for a peer is below the next index, and a peer still in the leader's
      term does hold the leader's log up to it.
    bounds: recovery
    always: |
      \A l \in InRole("leader") : \A p \in Nodes \ {l} :
          /\ matchIdx[l][p] < nextIdx[l][p]
          /\ currentTerm[p] = currentTerm[l] => SameUpTo(l, p, matchIdx[l][p])
    witness: Recovered
  - name: LeaderIsElected
    type: liveness
    natural_language: If timers keep firing and no message is lost, elections do not go round in circles without a leader.
    bounds: lossless-election
    eventually: InRole("leader") /= {}
    fairness:
      weak: [ElectionTimeout, RecvRequestVote, RecvRequestVoteResponse]
    witness: InRole("leader") /= {}
  - name: EntriesAreCommitted
    type: liveness
    natural_language: >-
      If the followers are up to date and no message is lost, a new entry reaches every log and
      the leader commits it, without waiting for a heartbeat.
    bounds: lossless-replication
    whenever: '\E l \in InRole("leader") : Len(log[l]) = 2'
    eventually: '\E l \in InRole("leader") : commitIdx[l] >= 2 /\ \A n \in Nodes : SameUpTo(l, n, 2)'
    fairness:
      weak: [RecvAppendEntries, RecvAppendEntriesResponse]
    witness: '\E n \in Nodes : commitIdx[n] = 2'
