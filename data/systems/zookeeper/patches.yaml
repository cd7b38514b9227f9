format: 1
patches:
  - id: lower-id-wins-ties
    original: Between equal logs, the server with the higher id wins.
    patched: Between equal logs, the server with the lower id wins.
    source:
      - {file: FastLeaderElection.java, line: 747, find: newId > curId, replace: newId < curId}
      - {file: FastLeaderElection.java, line: 740, find: higher, replace: lower}
    reference:
      - find: a.leader > b.leader
        replace: a.leader < b.leader
    violates: [VoteRecencyConsistency]

  - id: zxid-outranks-epoch
    original: Votes are ordered by epoch, and then by zxid.
    patched: Votes are ordered by zxid, and then by epoch.
    source:
      - {file: FastLeaderElection.java, line: 743, find: newEpoch > curEpoch, replace: newZxid > curZxid}
      - {file: FastLeaderElection.java, line: 744, find: newEpoch == curEpoch, replace: newZxid == curZxid}
      - {file: FastLeaderElection.java, line: 745, find: newZxid > curZxid, replace: newEpoch > curEpoch}
      - {file: FastLeaderElection.java, line: 746, find: newZxid == curZxid, replace: newEpoch == curEpoch}
      - {file: FastLeaderElection.java, remove: 735-742}
    reference:
      - find: |-
          \/ a.peerEpoch > b.peerEpoch
              \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
        replace: |-
          \/ a.zxid > b.zxid
              \/ a.zxid = b.zxid /\ a.peerEpoch > b.peerEpoch
    invariants:
      - name: VoteRecencyConsistency
        type: safety
        natural_language: >-
          A server in an election proposes nobody who is behind itself, or behind a looking server's
          vote that it has counted. The zxid counts before the epoch.
        bounds: pair
        always: |
          LET Swapped(v) == [leader |-> v.leader, zxid |-> v.peerEpoch, peerEpoch |-> v.zxid] IN
          \A s \in Electing :
            /\ ~Outranks(Swapped(Own(s)), Swapped(proposal[s]))
            /\ \A v \in recvset[s] : v.state = "LOOKING" => ~Outranks(Swapped(v), Swapped(proposal[s]))
        witness: '\E s \in Electing : proposal[s].leader < s'

  - id: start-clears-queue
    original: A new election begins with the notifications that are already queued.
    patched: A new election discards them.
    source:
      - {file: FastLeaderElection.java, line: 942, find: logicalclock, replace: "recvqueue.clear();\nlogicalclock"}
    reference:
      - find: /\ UNCHANGED <<state, currentVote, recvset, outofelection, recvqueue>>
        replace: /\ recvqueue' = [recvqueue EXCEPT ![s] = << >>] /\ UNCHANGED <<state, currentVote, recvset, outofelection>>

  - id: send-queue-holds-two
    original: The queue for a peer holds one packet, and a new one replaces it.
    patched: The queue for a peer holds two packets, and a third replaces the older.
    source:
      - {file: QuorumCnxManager.java, line: 109, find: "= 1", replace: "= 2"}
      - {file: QuorumCnxManager.java, line: 107, find: Initialized to 1, replace: Kept small}
    reference:
      - find: ELSE <<n>>
        replace: ELSE Append(IF Len(queue) = 2 THEN Tail(queue) ELSE queue, n)

  - id: resends-when-all-delivered
    original: After a time-out, a server sends again if the queue for any peer is empty.
    patched: It sends again only if the queues for all peers are empty.
    source:
      - {file: QuorumCnxManager.java, line: 805, find: == 0, replace: "> 0"}
      - {file: QuorumCnxManager.java, line: 806, find: "true", replace: "false"}
      - {file: QuorumCnxManager.java, line: 810, find: "false", replace: "true"}
    reference:
      - find: HaveDelivered(s) == \E
        replace: HaveDelivered(s) == \A

  - id: timeout-always-resends
    original: After a time-out, a server sends again only if the queue for some peer is empty.
    patched: It always sends again.
    source:
      - {file: FastLeaderElection.java, line: 970, find: "(manager", replace: "(!manager"}
      - {file: FastLeaderElection.java, remove: 971-972}
      - {file: FastLeaderElection.java, line: 974, find: "}", replace: "}\nsendNotifications();"}
    reference:
      - find: IF HaveDelivered(s) THEN Broadcast(s, proposal[s], logicalClock[s]) ELSE network
        replace: Broadcast(s, proposal[s], logicalClock[s])
    excludes: [resends-when-all-delivered]

  - id: stale-votes-not-queued
    original: A looking server queues every notification, even a vote of an earlier round.
    patched: It does not queue a looking server's vote of an earlier round.
    source:
      - file: FastLeaderElection.java
        line: 409
        find: recvqueue.offer(n);
        replace: "if (ackstate != QuorumPeer.ServerState.LOOKING || n.electionEpoch >= logicalclock.get()) {\n    recvqueue.offer(n);\n}"
    reference:
      - find: recvqueue' = IF looking THEN
        replace: recvqueue' = IF looking /\ (n.state /= "LOOKING" \/ n.round >= logicalClock[dst]) THEN

  - id: laggard-gets-no-answer
    original: A looking server answers a vote of an earlier round with its own.
    patched: A looking server answers nobody.
    source:
      - {file: FastLeaderElection.java, remove: 410-430}
      - {file: FastLeaderElection.java, line: 405, find: send proposed leader, replace: queue the notification}
    reference:
      - find: (looking => n.round < logicalClock[dst])
        replace: ~looking

  - id: settled-answer-has-own-zxid
    original: A server that leads or follows answers with the zxid of the vote that it settled on.
    patched: It answers with the zxid of its own log.
    source:
      - {file: FastLeaderElection.java, line: 459, find: current.getZxid(), replace: self.getLastLoggedZxid()}
    reference:
      - find: state[dst], currentVote[dst],
        replace: state[dst], [currentVote[dst] EXCEPT !.zxid = stored[dst].zxid],

  - id: later-round-keeps-proposal
    original: On a vote of a later round, a server weighs it against its own log.
    patched: It weighs that vote against its present proposal, which it keeps if that is better.
    source:
      - {file: FastLeaderElection.java, line: 1017, find: "getInitId(), getInitLastLoggedZxid(), getPeerEpoch()", replace: "proposedLeader, proposedZxid, proposedEpoch"}
      - {file: FastLeaderElection.java, remove: 1019-1020}
    reference:
      - find: IF later THEN OwnCandidate(s) ELSE proposal[s]
        replace: proposal[s]

  - id: leaving-keeps-queue
    original: A server that leaves an election empties its queue of notifications.
    patched: It keeps them for its next election.
    source:
      - {file: FastLeaderElection.java, line: 668, find: recvqueue.clear();}
    reference:
      - find: "[recvqueue EXCEPT ![s] = <<>>]"
        replace: "[recvqueue EXCEPT ![s] = IF @ = << >> THEN @ ELSE Tail(@)]"

  - id: better-vote-is-dropped
    original: A better vote ends the final wait, and goes back on the queue.
    patched: A better vote ends the final wait, and is dropped.
    source:
      - {file: FastLeaderElection.java, line: 1051, find: recvqueue.put(n);}
    reference:
      - find: Append(Tail(@), Head(@))
        replace: Tail(@)

  - id: later-round-ends-final-wait
    original: Only a better vote ends the final wait.
    patched: Any notification of a later round ends it too.
    source:
      - {file: FastLeaderElection.java, line: 1050, find: "if (", replace: "if (n.electionEpoch > logicalclock.get()\n    || "}
    reference:
      - find: IF Beats(Head(recvqueue[s]), proposal[s])
        replace: IF Head(recvqueue[s]).round > logicalClock[s] \/ Beats(Head(recvqueue[s]), proposal[s])

  - id: last-vote-before-settling
    original: A server whose final wait runs out settles without a word.
    patched: It sends its vote once more before it settles.
    source:
      - {file: FastLeaderElection.java, line: 1061, find: setPeerState, replace: "sendNotifications();\nsetPeerState"}
    reference:
      - find: /\ UNCHANGED <<stored, proposal, network>>
        replace: /\ network' = Broadcast(s, proposal[s], logicalClock[s]) /\ UNCHANGED <<stored, proposal>>

  - id: step-down-votes-for-self
    original: A server that stops leading or following keeps its current vote.
    patched: Its current vote names itself again, with its own zxid and no round.
    source:
      - {file: QuorumPeer.java, line: 1601, find: setPeerState, replace: "setCurrentVote(new Vote(getMyId(), getLastLoggedZxid(), getCurrentVote().getPeerEpoch()));\nsetPeerState"}
    reference:
      - find: |-
          = "LOOKING"]
              /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
        replace: |-
          = "LOOKING"]
              /\ currentVote' = [currentVote EXCEPT ![s] = [@ EXCEPT !.leader = s, !.zxid = stored[s].zxid, !.round = -1]]
              /\ UNCHANGED <<phase, stored, logicalClock, proposal,
