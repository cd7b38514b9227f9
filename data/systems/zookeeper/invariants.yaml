format: 1
definitions: |
  Outranks(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader
  Own(s) == [leader |-> s, zxid |-> stored[s].zxid, peerEpoch |-> stored[s].epoch]
  Electing == {s \in Servers : phase[s] /= "outside"}
  In(role) == {s \in Servers : state[s] = role}
  Heard(s) == recvset[s] \cup outofelection[s]
                \cup (IF recvqueue[s] = <<>> THEN {} ELSE {Head(recvqueue[s])})
  Backers(s, leader) == {v.sid : v \in {w \in Heard(s) : w.leader = leader}}
bounds:
  # A first election between two servers, whose logs may differ.
  pair:
    constants: {Servers: "{1, 2}", MaxZxid: "1", MaxEpoch: "0"}
    disabled: [Timeout, StepDown, Lose]
  # Three servers, from recorded moments with mixed rounds and servers that have settled.
  later:
    disabled: [StartElection, Timeout, StepDown, Lose]
    start:
      - {trace: seed-106.ndjson, line: 29}
      - {trace: seed-581.ndjson, line: 78}
      - {trace: seed-82.ndjson, line: 95}
      - {trace: seed-285.ndjson, line: 84}
  # Two servers, either of which may step down and start a second round.
  rounds:
    constants: {Servers: "{1, 2}", MaxZxid: "0", MaxEpoch: "0"}
    constraint: |
      \A s \in Servers : logicalClock[s] <= 2 /\ Len(recvqueue[s]) <= 1 /\ Len(network[s][s]) <= 2
    disabled: [Timeout, Lose]
  # Two servers, with loss and resending. A server empties its queue before the next packet comes;
  # otherwise one peer's resending could keep the other from ever timing out.
  lossy:
    constants: {Servers: "{1, 2}", MaxZxid: "0", MaxEpoch: "0"}
    constraint: '\A s \in Servers : Len(recvqueue[s]) <= 1 /\ Len(network[s][s]) <= 2'
    disabled: [StepDown]
invariants:
  - name: LeaderHasQuorum
    type: safety
    natural_language: A server leads or follows only after a majority has told it of that leader.
    bounds: rounds
    step: |
      \A s \in In("LOOKING") : state'[s] /= "LOOKING" =>
        2 * Cardinality(Backers(s, currentVote'[s].leader)) > Cardinality(Servers)
    witness: In("LEADING") /= {} /\ In("FOLLOWING") /= {}
  - name: JoinNeedsLeader
    type: safety
    natural_language: A server follows without the final wait only if the leader has said that it leads.
    bounds: later
    step: |
      \A s \in Servers : phase[s] = "main" /\ state'[s] = "FOLLOWING" =>
        \E v \in Heard(s) : v.sid = currentVote'[s].leader /\ v.state = "LEADING"
    witness: '\E s \in Servers : outofelection[s] /= {}'
  - name: EpochMonotonicity
    type: safety
    natural_language: While a server keeps looking, its round never falls.
    bounds: rounds
    step: '\A s \in Servers : state''[s] = "LOOKING" => logicalClock''[s] >= logicalClock[s]'
    witness: '\E s \in Servers : logicalClock[s] > 1'
  - name: LeaderVotesForSelf
    type: safety
    natural_language: A leader's vote names itself.
    bounds: pair
    always: '\A s \in In("LEADING") : currentVote[s].leader = s'
    witness: In("LEADING") /= {}
  - name: FollowerHasLeader
    type: safety
    natural_language: A follower's vote names another server.
    bounds: pair
    always: '\A s \in In("FOLLOWING") : currentVote[s].leader \in Servers \ {s}'
    witness: In("FOLLOWING") /= {}
  - name: VoteRecencyConsistency
    type: safety
    natural_language: >-
      A server in an election proposes nobody who is behind itself, or behind a looking server's
      vote that it has counted.
    bounds: pair
    always: |
      \A s \in Electing :
        \A v \in {Own(s)} \cup {[leader |-> w.leader, zxid |-> w.zxid, peerEpoch |-> w.peerEpoch] :
                                  w \in {x \in recvset[s] : x.state = "LOOKING"}} :
          ~Outranks(v, proposal[s])
    witness: '\E s \in Electing : proposal[s].leader < s'
  - name: QuorumVoteValidity
    type: safety
    natural_language: A server counts at most one vote from each server, and only votes of its round.
    bounds: pair
    always: |
      \A s \in Servers : \A v, w \in recvset[s] :
        v.round = logicalClock[s] /\ (v.sid = w.sid => v = w)
    witness: '\E s \in Servers : Cardinality(recvset[s]) > 1'
  - name: EventualLeaderElection
    type: liveness
    natural_language: Some server comes to lead, if not every packet is lost.
    bounds: lossy
    eventually: In("LEADING") /= {}
    fairness:
      weak: [StartElection, HandleNotification, FinalizeNotification]
      strong: [ReceiveNotification, Timeout, FinalizeTimeout]
    witness: In("LEADING") /= {}
  - name: ElectionConvergence
    type: liveness
    natural_language: A looking server comes to lead or follow, if not every packet is lost.
    bounds: lossy
    for: {s: Servers}
    whenever: state[s] = "LOOKING"
    eventually: state[s] /= "LOOKING"
    fairness:
      weak: [StartElection, HandleNotification, FinalizeNotification]
      strong: [ReceiveNotification, Timeout, FinalizeTimeout]
    witness: In("LOOKING") = {}
