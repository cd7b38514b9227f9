format: 1
definitions: |
  Leaders == {n \in Nodes : role[n] = "StateLeader"}
  Campaigners == {n \in Nodes : role[n] \in {"StatePreCandidate", "StateCandidate"}}
  Prefix(n, i) == SubSeq(log[n], 1, i)
  HoldsCommitted(p, n) ==
      /\ commit[n] <= Len(log[n]) /\ commit[n] <= Len(log[p])
      /\ Prefix(p, commit[n]) = Prefix(n, commit[n])
  NewestTermIsWon == \E l \in Leaders : \A n \in Nodes : term[n] <= term[l]
  Recovered ==
      \E l \in Leaders :
          term[l] > 1 /\ commit[l] = Len(log[l]) /\ \A n \in Nodes : log[n] = log[l]
bounds:
  # The first election, in which nodes 1 and 2 compete.
  election:
    constraint: |
      /\ Cardinality(network) <= 2
      /\ role[3] = "StateFollower"
      /\ \A n \in Nodes : term[n] <= 1 /\ commit[n] = 0
    disabled: [HeartbeatTimeout, ClientProposal, HandleAppendResponse]
  # Two candidates of one term, with their requests in flight.
  split-vote:
    constraint: Cardinality(network) <= 8
    disabled: [ElectionTimeout, HeartbeatTimeout, ClientProposal, HandleAppendResponse, DropMessage]
    start:
      - {trace: seed-116.ndjson, line: 44}
      - {trace: seed-2197.ndjson, line: 9}
  # Every order of delivery and loss, from recorded states with stale, lagging or diverging nodes.
  recovery:
    constraint: Cardinality(network) <= 5
    disabled: [ElectionTimeout, HeartbeatTimeout, ClientProposal]
    start:
      - {trace: seed-2197.ndjson, line: 59}
      - {trace: seed-2561.ndjson, line: 61}
      - {trace: seed-2561.ndjson, line: 99}
      - {trace: seed-3316.ndjson, line: 81}
      - {trace: seed-3386.ndjson, line: 28}
      - {trace: seed-4123.ndjson, line: 29}
      - {trace: seed-4123.ndjson, line: 76}
      - {trace: seed-4571.ndjson, line: 90}
  lossless-election:
    constraint: |
      /\ Cardinality(network) <= 3
      /\ \A n \in Nodes : term[n] <= 1
      /\ Leaders = {}
    disabled: [HeartbeatTimeout, ClientProposal, DropMessage]
  # One leader that nobody challenges.
  lossless-replication:
    constraint: |
      /\ Cardinality(network) <= 3
      /\ \A n \in Nodes : Len(log[n]) <= 2
    disabled: [ElectionTimeout, DropMessage]
    start:
      - {trace: seed-3386.ndjson, line: 37}
invariants:
  - name: OneLeaderPerTerm
    type: safety
    natural_language: No two nodes lead in the same term.
    bounds: split-vote
    always: '\A a, b \in Leaders : term[a] = term[b] => a = b'
    witness: NewestTermIsWon
  - name: OneVotePerTerm
    type: safety
    natural_language: A node that has voted keeps that vote until its term changes.
    bounds: split-vote
    step: '\A n \in Nodes : (vote[n] /= 0 /\ term''[n] = term[n]) => vote''[n] = vote[n]'
    witness: NewestTermIsWon
  - name: RolesAreConsistent
    type: safety
    natural_language: >-
      Leaders and candidates have a positive term and voted for themselves. Only a leader names
      itself as leader, and a node that campaigns names nobody.
    bounds: election
    always: |
      \A n \in Nodes :
          /\ role[n] \in {"StateCandidate", "StateLeader"} => (term[n] > 0 /\ vote[n] = n)
          /\ (lead[n] = n) <=> (n \in Leaders)
          /\ n \in Campaigners => lead[n] = 0
    witness: Leaders /= {} /\ Campaigners /= {}
  - name: PreVoteComesFirst
    type: safety
    natural_language: >-
      Becoming a pre-candidate changes neither term nor vote, and only a pre-candidate becomes a
      candidate.
    bounds: election
    step: |
      \A n \in Nodes : role'[n] /= role[n] =>
          /\ role'[n] = "StatePreCandidate" => (term'[n] = term[n] /\ vote'[n] = vote[n])
          /\ role'[n] = "StateCandidate" => role[n] = "StatePreCandidate"
    witness: '\E n \in Nodes : role[n] = "StateCandidate"'
  - name: TermsAndCommitsNeverFall
    type: safety
    natural_language: No step lowers a node's term or its commit index.
    bounds: recovery
    step: '\A n \in Nodes : term''[n] >= term[n] /\ commit''[n] >= commit[n]'
    witness: Recovered
  - name: LogMatching
    type: safety
    natural_language: Two logs with the same term at an index are equal up to that index.
    bounds: recovery
    always: |
      \A a, b \in Nodes : \A i \in DOMAIN log[a] \cap DOMAIN log[b] :
          log[a][i].term = log[b][i].term => Prefix(a, i) = Prefix(b, i)
    witness: Recovered
  - name: CommitIsInLog
    type: safety
    natural_language: A node's commit index is inside its log, at an entry from no later term than its own.
    bounds: recovery
    always: |
      \A n \in Nodes : commit[n] > 0 =>
          (commit[n] <= Len(log[n]) /\ log[n][commit[n]].term <= term[n])
    witness: Recovered
  - name: CommittedEntriesAgree
    type: safety
    natural_language: Two nodes hold the same entry at every index that both have committed.
    bounds: recovery
    always: |
      \A a, b \in Nodes : \A i \in DOMAIN log[a] \cap DOMAIN log[b] :
          (i <= commit[a] /\ i <= commit[b]) => log[a][i] = log[b][i]
    witness: Recovered
  - name: CommittedOnMajority
    type: safety
    natural_language: A majority holds whatever a node has committed.
    bounds: recovery
    always: '\A n \in Nodes : 2 * Cardinality({p \in Nodes : HoldsCommitted(p, n)}) > Cardinality(Nodes)'
    witness: Recovered
  - name: LeaderCompleteness
    type: safety
    natural_language: A leader holds whatever a node of its own or an earlier term has committed.
    bounds: recovery
    always: '\A l \in Leaders, n \in Nodes : term[n] <= term[l] => HoldsCommitted(l, n)'
    witness: Recovered
  - name: LeaderIsElected
    type: liveness
    natural_language: If timers keep firing and no message is lost, elections do not go round in circles without a leader.
    bounds: lossless-election
    eventually: Leaders /= {}
    fairness:
      weak: [ElectionTimeout, HandleVoteRequest, HandleVoteResponse]
    witness: Leaders /= {}
  - name: EntriesAreCommitted
    type: liveness
    natural_language: Under one leader, and with no more loss, every node comes to commit each entry of that leader.
    bounds: lossless-replication
    for: {i: 1..2}
    whenever: '\E l \in Leaders : Len(log[l]) >= i'
    eventually: '\A n \in Nodes : commit[n] >= i'
    fairness:
      weak: [HeartbeatTimeout, HandleAppendEntries, HandleAppendResponse, HandleHeartbeat, HandleHeartbeatResponse]
    witness: '\A n \in Nodes : commit[n] = 2'
