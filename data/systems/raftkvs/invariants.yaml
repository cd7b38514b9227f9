format: 1
definitions: |
  Leaders == {i \in Servers : state[i] = "leader"}
  InFlight == Len(net[1] \o net[2] \o net[3] \o handling[1] \o handling[2] \o handling[3])
  Holds(i, j, k) == k <= Len(log[i]) /\ k <= Len(log[j]) /\ log[i][k] = log[j][k]
  LastPut(i, key) ==
    LET puts == {k \in DOMAIN log[i] : k <= commitIndex[i] /\ log[i][k].cmd.type = "put" /\ log[i][k].cmd.key = key}
    IN IF puts = {} THEN 0 ELSE log[i][CHOOSE k \in puts : \A n \in puts : n <= k].cmd.value
  Accepted(i) == i \in Leaders /\ \E k \in DOMAIN log[i] : log[i][k].term = currentTerm[i]
  TwoCommitted == Cardinality({i \in Servers : commitIndex[i] > 0}) >= 2
bounds:
  first_election:
    constraint: |
      /\ InFlight <= 1
      /\ \A i \in Servers : currentTerm[i] <= 2 /\ becomeLeaderCh[i] <= 2
    disabled: [ClientRequest, StartAppendEntries, AdvanceCommitIndex, Drop]
  recovery:
    constraint: |
      /\ InFlight <= 1
      /\ \A i \in Servers : currentTerm[i] <= 5 /\ Len(log[i]) <= 3 /\ becomeLeaderCh[i] <= 2
    disabled: [ElectionTimeout, ClientRequest, Drop]
    start:
      # A leader with one entry that nobody else has, and a request in its mailbox.
      - {trace: seed-9.ndjson, line: 21}
      # Two candidates, of which one lacks a committed entry.
      - {trace: seed-265.ndjson, line: 78}
      # A new leader, a follower whose log conflicts with its own, and one with an empty log.
      - {trace: seed-2117.ndjson, line: 58}
invariants:
  - name: ElectionSafety
    type: safety
    natural_language: A term has at most one leader.
    bounds: first_election
    always: |
      \A i, j \in Leaders : currentTerm[i] = currentTerm[j] => i = j
    witness: Leaders /= {}
  - name: OneVotePerTerm
    type: safety
    natural_language: A server does not change its vote within a term.
    bounds: first_election
    step: |
      \A i \in Servers : (votedFor[i] /= 0 /\ currentTerm'[i] = currentTerm[i]) => votedFor'[i] = votedFor[i]
    witness: |
      \E i \in Servers : votedFor[i] \notin {0, i}
  - name: LogMatching
    type: safety
    natural_language: Two logs with the same term at an index are equal up to it.
    bounds: recovery
    always: |
      \A i, j \in Servers : \A k \in DOMAIN log[i] \cap DOMAIN log[j] :
        log[i][k].term = log[j][k].term => SubSeq(log[i], 1, k) = SubSeq(log[j], 1, k)
    witness: |
      Cardinality({i \in Servers : Len(log[i]) >= 2}) >= 2
  - name: LeaderCompleteness
    type: safety
    natural_language: A leader has every entry that a server in its own or an earlier term has committed.
    bounds: recovery
    always: |
      \A i \in Leaders, j \in Servers :
        currentTerm[j] <= currentTerm[i] => \A k \in 1..commitIndex[j] : Holds(i, j, k)
    witness: |
      \E i \in Leaders : \E j \in Servers \ {i} : commitIndex[j] > 0
  - name: StateMachineSafety
    type: safety
    natural_language: Two servers agree on every entry that both have committed.
    bounds: recovery
    always: |
      \A i, j \in Servers : \A k \in 1..commitIndex[i] : k <= commitIndex[j] => Holds(i, j, k)
    witness: TwoCommitted
  - name: ApplyLogConsistency
    type: safety
    natural_language: A store holds the last committed put of each key, so the same commit index gives the same store.
    bounds: recovery
    always: |
      \A i \in Servers, key \in Keys : sm[i][key] = LastPut(i, key)
    witness: |
      Cardinality({i \in Servers : \E key \in Keys : sm[i][key] /= 0}) >= 2
  - name: CommittedOnQuorum
    type: safety
    natural_language: A committed entry is in the logs of a majority.
    bounds: recovery
    always: |
      \A i \in Servers : \A k \in 1..commitIndex[i] : 2 * Cardinality({j \in Servers : Holds(i, j, k)}) > NumServers
    witness: TwoCommitted
  - name: LeaderAppendOnly
    type: safety
    natural_language: While a server stays leader, its log only grows.
    bounds: recovery
    step: |
      \A i \in Leaders : state'[i] = "leader" =>
        Len(log'[i]) >= Len(log[i]) /\ SubSeq(log'[i], 1, Len(log[i])) = log[i]
    witness: |
      \E i \in Leaders : Len(log[i]) >= 2
  - name: ElectionLiveness
    type: liveness
    natural_language: Once time-outs and losses stop, an election that a candidate can win gives a leader.
    bounds: recovery
    eventually: Leaders /= {}
    fairness:
      weak: [Receive, HandleRequestVoteRequest, HandleRequestVoteResponse, RequestVoteLoop, BecomeLeader]
    witness: Leaders /= {}
  - name: ClientsLiveness
    type: liveness
    natural_language: Once time-outs and losses stop, the requests that a leader has accepted are answered, and committed on every server.
    bounds: recovery
    for: {i: Servers}
    whenever: Accepted(i)
    eventually: |
      /\ reply /= <<>> /\ reply[1].msuccess
      /\ \A j \in Servers : commitIndex[j] = Len(log[i])
    fairness:
      weak:
        - Receive
        - HandleRequestVoteRequest
        - HandleRequestVoteResponse
        - HandleAppendEntriesRequest
        - HandleAppendEntriesResponse
        - HandleClientRequest
        - StartAppendEntries
        - AppendEntriesLoop
        - AdvanceCommitIndex
        - ApplyLoop
    witness: |
      TwoCommitted /\ \E j \in Servers : Accepted(j)
