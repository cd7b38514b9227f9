---------------------------- MODULE zookeeper ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, MaxZxid, MaxEpoch

VARIABLES state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network

vars == <<state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network>>

SendCapacity == 2

--------------------------------------------------------------------------
(* Packets and queues *)

\* The notification in which the looking server s announces proposal p.
LookingMsg(s, p, r) ==
    [sid |-> s, state |-> "LOOKING", leader |-> p.leader,
     zxid |-> p.zxid, peerEpoch |-> p.peerEpoch, round |-> r]

\* QuorumCnxManager.toSend on q, the queue from a to b.
Offer(q, a, b, m) ==
    IF a # b /\ Len(q) >= SendCapacity
    THEN Append(Tail(q), m)
    ELSE Append(q, m)

Send(net, a, b, m) == [net EXCEPT ![a][b] = Offer(net[a][b], a, b, m)]

\* The network after sendNotifications of s, with proposal p and round r.
Broadcast(s, p, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |-> Offer(network[s][b], s, b, LookingMsg(s, p, r))]]

\* Inside lookForLeader, the send queues to all other servers exist.
HaveDelivered(s) == \E b \in Servers \ {s} : Len(network[s][b]) = 0

--------------------------------------------------------------------------
(* Votes *)

ProposalOf(n) == [leader |-> n.leader, zxid |-> n.zxid, peerEpoch |-> n.peerEpoch]

\* totalOrderPredicate
Better(n, p) ==
    \/ n.peerEpoch > p.peerEpoch
    \/ n.peerEpoch = p.peerEpoch /\ n.zxid > p.zxid
    \/ n.peerEpoch = p.peerEpoch /\ n.zxid = p.zxid /\ n.leader > p.leader

Put(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

\* Vote.equals; mixed says that exactly one of the votes has version 0.
VoteEquals(a, b, mixed) ==
    IF a.state = "LOOKING" \/ b.state = "LOOKING"
    THEN /\ a.leader = b.leader
         /\ a.zxid = b.zxid
         /\ a.round = b.round
         /\ a.peerEpoch = b.peerEpoch
    ELSE IF mixed
         THEN a.leader = b.leader
         ELSE a.leader = b.leader /\ a.peerEpoch = b.peerEpoch

\* getVoteTracker(votes, vote).hasAllQuorums(); there is one entry per sid.
HasQuorum(votes, vote, mixed) ==
    Cardinality({v \in votes : VoteEquals(vote, v, mixed)})
        > (Cardinality(Servers) \div 2)

CheckLeader(s, votes, leader, r) ==
    IF leader # s
    THEN \E v \in votes : v.sid = leader /\ v.state = "LEADING"
    ELSE logicalClock[s] = r

\* setPeerState, leaveInstance, the return, and setCurrentVote.
Decide(s, p, r) ==
    /\ state' = [state EXCEPT ![s] = IF p.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
           [leader |-> p.leader, zxid |-> p.zxid,
            peerEpoch |-> p.peerEpoch, round |-> r]]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

--------------------------------------------------------------------------

Init ==
    /\ state = [s \in Servers |-> "LOOKING"]
    /\ phase = [s \in Servers |-> "outside"]
    /\ stored = [s \in Servers |-> [zxid |-> 0, epoch |-> 0]]
    /\ logicalClock = [s \in Servers |-> 0]
    /\ proposal = [s \in Servers |-> [leader |-> -1, zxid |-> -1, peerEpoch |-> 0]]
    /\ currentVote = [s \in Servers |->
           [leader |-> s, zxid |-> 0, peerEpoch |-> 0, round |-> -1]]
    /\ recvset = [s \in Servers |-> {}]
    /\ outofelection = [s \in Servers |-> {}]
    /\ recvqueue = [s \in Servers |-> <<>>]
    /\ network = [a \in Servers |-> [b \in Servers |-> <<>>]]

StartElection(s, zxid, epoch) ==
    /\ state[s] = "LOOKING"
    /\ phase[s] = "outside"
    /\ LET p == [leader |-> s, zxid |-> zxid, peerEpoch |-> epoch]
           r == logicalClock[s] + 1
       IN /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
          /\ proposal' = [proposal EXCEPT ![s] = p]
          /\ network' = Broadcast(s, p, r)
    /\ stored' = [stored EXCEPT ![s] = [zxid |-> zxid, epoch |-> epoch]]
    /\ phase' = [phase EXCEPT ![s] = "main"]
    /\ UNCHANGED <<state, currentVote, recvset, outofelection, recvqueue>>

ReceiveNotification(src, dst) ==
    /\ Len(network[src][dst]) > 0
    /\ LET n == Head(network[src][dst])
           net == [network EXCEPT ![src][dst] = Tail(@)]
           lagReply == LookingMsg(dst, proposal[dst], logicalClock[dst])
           leaderReply == [sid |-> dst,
                           state |-> state[dst],
                           leader |-> currentVote[dst].leader,
                           zxid |-> stored[dst].zxid,
                           peerEpoch |-> currentVote[dst].peerEpoch,
                           round |-> currentVote[dst].round]
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(@, n)]
               /\ network' = IF n.state = "LOOKING" /\ n.round < logicalClock[dst]
                             THEN Send(net, dst, src, lagReply)
                             ELSE net
          ELSE /\ recvqueue' = recvqueue
               /\ network' = IF n.state = "LOOKING"
                             THEN Send(net, dst, src, leaderReply)
                             ELSE net
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

\* case LOOKING
HandleLooking(s, n) ==
    /\ recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]
    /\ IF n.round < logicalClock[s]
       THEN UNCHANGED <<phase, logicalClock, proposal, recvset, network>>
       ELSE LET newer == n.round > logicalClock[s]
                adopt == Better(n, proposal[s])
                p == IF adopt THEN ProposalOf(n) ELSE proposal[s]
                rs == Put(IF newer THEN {} ELSE recvset[s], n)
            IN /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
               /\ proposal' = [proposal EXCEPT ![s] = p]
               /\ recvset' = [recvset EXCEPT ![s] = rs]
               /\ network' = IF newer \/ adopt
                             THEN Broadcast(s, p, n.round)
                             ELSE network
               /\ phase' = [phase EXCEPT ![s] =
                      IF HasQuorum(rs, LookingMsg(s, p, n.round), FALSE)
                      THEN "finalize"
                      ELSE "main"]
    /\ UNCHANGED <<state, stored, currentVote, outofelection>>

\* cases FOLLOWING and LEADING: receivedFollowingNotification
HandleSettled(s, n) ==
    LET sameRound == n.round = logicalClock[s]
        rs == IF sameRound THEN Put(recvset[s], n) ELSE recvset[s]
        oe == Put(outofelection[s], n)
        byRecvset == /\ sameRound
                     /\ HasQuorum(rs, n, TRUE)
                     /\ CheckLeader(s, rs, n.leader, n.round)
        byOutOfElection == /\ HasQuorum(oe, n, FALSE)
                           /\ CheckLeader(s, oe, n.leader, n.round)
    IN /\ IF byRecvset \/ byOutOfElection
          THEN /\ Decide(s, ProposalOf(n), n.round)
               /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
          ELSE /\ recvset' = [recvset EXCEPT ![s] = rs]
               /\ outofelection' = [outofelection EXCEPT ![s] = oe]
               /\ recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]
               /\ UNCHANGED <<state, phase, logicalClock, currentVote>>
       /\ UNCHANGED <<stored, proposal, network>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF n.state = "LOOKING"
          THEN HandleLooking(s, n)
          ELSE HandleSettled(s, n)

Timeout(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) = 0
    /\ network' = IF HaveDelivered(s)
                  THEN Broadcast(s, proposal[s], logicalClock[s])
                  ELSE network
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

FinalizeNotification(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF n.round > logicalClock[s] \/ Better(n, proposal[s])
          THEN /\ recvqueue' = [recvqueue EXCEPT ![s] = Append(Tail(@), n)]
               /\ phase' = [phase EXCEPT ![s] = "main"]
          ELSE /\ recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]
               /\ phase' = phase
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) = 0
    /\ network' = Broadcast(s, proposal[s], logicalClock[s])
    /\ Decide(s, proposal[s], logicalClock[s])
    /\ UNCHANGED <<stored, logicalClock, proposal>>

StepDown(s) ==
    /\ state[s] \in {"FOLLOWING", "LEADING"}
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ src # dst
    /\ Len(network[src][dst]) > 0
    /\ network' = [network EXCEPT ![src][dst] = Tail(@)]
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

Next ==
    \/ \E s \in Servers, zxid \in 0..MaxZxid, epoch \in 0..MaxEpoch :
           StartElection(s, zxid, epoch)
    \/ \E src \in Servers, dst \in Servers : ReceiveNotification(src, dst)
    \/ \E s \in Servers : HandleNotification(s)
    \/ \E s \in Servers : Timeout(s)
    \/ \E s \in Servers : FinalizeNotification(s)
    \/ \E s \in Servers : FinalizeTimeout(s)
    \/ \E s \in Servers : StepDown(s)
    \/ \E src \in Servers : \E dst \in Servers \ {src} : Lose(src, dst)

--------------------------------------------------------------------------
(* Model bound, used only by the cfg *)

StateConstraint ==
    \A s \in Servers :
        /\ logicalClock[s] <= 2
        /\ Len(recvqueue[s]) <= 2
        /\ Len(network[s][s]) <= 2

==========================================================================
