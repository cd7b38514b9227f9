----------------------------- MODULE zookeeper -----------------------------
(* FastLeaderElection of ZooKeeper 3.9.1, from one poll of its queue to the *)
(* next. Model-written.                                                     *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, MaxZxid, MaxEpoch

VARIABLES state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network

vars == <<state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network>>

Init ==
    /\ state = [s \in Servers |-> "LOOKING"]
    /\ phase = [s \in Servers |-> "outside"]
    /\ stored = [s \in Servers |-> [zxid |-> 0, epoch |-> 0]]
    /\ logicalClock = [s \in Servers |-> 0]
    /\ proposal = [s \in Servers |-> [leader |-> -1, zxid |-> -1, peerEpoch |-> 0]]
    /\ currentVote = [s \in Servers |-> [leader |-> s, zxid |-> 0, peerEpoch |-> 0, round |-> -1]]
    /\ recvset = [s \in Servers |-> {}]
    /\ outofelection = [s \in Servers |-> {}]
    /\ recvqueue = [s \in Servers |-> <<>>]
    /\ network = [a \in Servers |-> [b \in Servers |-> <<>>]]

-----------------------------------------------------------------------------
(* Votes *)

Candidate(v) == [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch]

OwnCandidate(s) == [leader |-> s, zxid |-> stored[s].zxid, peerEpoch |-> stored[s].epoch]

Notify(s, declared, v, round) ==
    [sid |-> s, state |-> declared, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> round]

\* totalOrderPredicate
Beats(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader

Best(a, b) == IF Beats(a, b) THEN Candidate(a) ELSE b

\* Map.put: a peer's new vote replaces its old one.
Put(votes, n) == {v \in votes : v.sid /= n.sid} \cup {n}

\* Vote.equals. Votes in recvset have no version, so settled ones match by leader alone.
SameVote(a, b, versioned) ==
    IF a.state = "LOOKING" \/ b.state = "LOOKING"
    THEN Candidate(a) = Candidate(b) /\ a.round = b.round
    ELSE a.leader = b.leader /\ (versioned => a.peerEpoch = b.peerEpoch)

HasQuorum(votes, vote, versioned) ==
    LET supporters == {v.sid : v \in {w \in votes : SameVote(vote, w, versioned)}}
    IN 2 * Cardinality(supporters) > Cardinality(Servers)

\* checkLeader
LeaderConfirmed(s, votes, n) ==
    IF n.leader = s
    THEN n.round = logicalClock[s]
    ELSE \E v \in votes : v.sid = n.leader /\ v.state = "LEADING"

-----------------------------------------------------------------------------
(* The connection manager *)

\* toSend: the queue for a peer has room for one packet, and drops the older.
Enqueue(queue, dst, n) == IF dst = n.sid THEN Append(queue, n) ELSE <<n>>

Broadcast(s, v, round) ==
    LET n == Notify(s, "LOOKING", v, round)
    IN [network EXCEPT ![s] = [dst \in Servers |-> Enqueue(network[s][dst], dst, n)]]

HaveDelivered(s) == \E dst \in Servers \ {s} : network[s][dst] = <<>>

-----------------------------------------------------------------------------
(* The messenger *)

ReceiveNotification(src, dst) ==
    /\ network[src][dst] /= <<>>
    /\ LET n == Head(network[src][dst])
           rest == [network EXCEPT ![src][dst] = Tail(@)]
           looking == state[dst] = "LOOKING"
           answers == n.state = "LOOKING" /\ (looking => n.round < logicalClock[dst])
           answer == IF looking
                     THEN Notify(dst, "LOOKING", proposal[dst], logicalClock[dst])
                     ELSE Notify(dst, state[dst], currentVote[dst], currentVote[dst].round)
       IN /\ recvqueue' = IF looking THEN [recvqueue EXCEPT ![dst] = Append(@, n)] ELSE recvqueue
          /\ network' = IF answers
                        THEN [rest EXCEPT ![dst][src] = Enqueue(@, src, answer)]
                        ELSE rest
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

-----------------------------------------------------------------------------
(* lookForLeader *)

StartElection(s, zxid, epoch) ==
    /\ state[s] = "LOOKING" /\ phase[s] = "outside"
    /\ LET own == [leader |-> s, zxid |-> zxid, peerEpoch |-> epoch]
           round == logicalClock[s] + 1
       IN /\ logicalClock' = [logicalClock EXCEPT ![s] = round]
          /\ proposal' = [proposal EXCEPT ![s] = own]
          /\ network' = Broadcast(s, own, round)
    /\ stored' = [stored EXCEPT ![s] = [zxid |-> zxid, epoch |-> epoch]]
    /\ phase' = [phase EXCEPT ![s] = "main"]
    /\ UNCHANGED <<state, currentVote, recvset, outofelection, recvqueue>>

Pop(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]

\* lookForLeader returns v. The proposal stays as it is.
Settle(s, v, round) ==
    /\ state' = [state EXCEPT ![s] = IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
           [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch, round |-> round]]
    /\ logicalClock' = [logicalClock EXCEPT ![s] = round]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

IgnoreStale(s) ==
    /\ Pop(s)
    /\ UNCHANGED <<state, phase, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

\* The sender is looking, in this round or a later one.
CountVote(s, n) ==
    LET later == n.round > logicalClock[s]
        choice == Best(n, IF later THEN OwnCandidate(s) ELSE proposal[s])
        votes == Put(IF later THEN {} ELSE recvset[s], n)
        agreed == HasQuorum(votes, Notify(s, "LOOKING", choice, n.round), FALSE)
    IN /\ proposal' = [proposal EXCEPT ![s] = choice]
       /\ network' = IF later \/ choice /= proposal[s]
                     THEN Broadcast(s, choice, n.round)
                     ELSE network
       /\ /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
          /\ recvset' = [recvset EXCEPT ![s] = votes]
          /\ phase' = [phase EXCEPT ![s] = IF agreed THEN "finalize" ELSE "main"]
          /\ Pop(s) /\ UNCHANGED <<state, currentVote, outofelection>>

\* The sender leads or follows: receivedFollowingNotification.
CountSettled(s, n) ==
    LET current == n.round = logicalClock[s]
        inside == IF current THEN Put(recvset[s], n) ELSE recvset[s]
        outside == Put(outofelection[s], n)
        joins == \/ current /\ HasQuorum(inside, n, FALSE) /\ LeaderConfirmed(s, inside, n)
                 \/ HasQuorum(outside, n, TRUE) /\ LeaderConfirmed(s, outside, n)
    IN /\ IF joins
          THEN Settle(s, n, n.round)
          ELSE /\ recvset' = [recvset EXCEPT ![s] = inside]
               /\ outofelection' = [outofelection EXCEPT ![s] = outside]
               /\ Pop(s) /\ UNCHANGED <<state, phase, logicalClock, currentVote>>
       /\ UNCHANGED <<proposal, network>>

HandleNotification(s) ==
    /\ phase[s] = "main" /\ recvqueue[s] /= <<>>
    /\ LET n == Head(recvqueue[s])
       IN IF n.state /= "LOOKING" THEN CountSettled(s, n)
          ELSE IF n.round < logicalClock[s] THEN IgnoreStale(s)
          ELSE CountVote(s, n)
    /\ UNCHANGED stored

Timeout(s) ==
    /\ phase[s] = "main" /\ recvqueue[s] = <<>>
    /\ network' = IF HaveDelivered(s) THEN Broadcast(s, proposal[s], logicalClock[s]) ELSE network
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

\* A better vote, of any round, goes to the back of the queue. Any other is dropped uncounted.
FinalizeNotification(s) ==
    /\ phase[s] = "finalize" /\ recvqueue[s] /= <<>>
    /\ IF Beats(Head(recvqueue[s]), proposal[s])
       THEN /\ recvqueue' = [recvqueue EXCEPT ![s] = Append(Tail(@), Head(@))]
            /\ phase' = [phase EXCEPT ![s] = "main"]
       ELSE Pop(s) /\ UNCHANGED phase
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize" /\ recvqueue[s] = <<>>
    /\ Settle(s, proposal[s], logicalClock[s])
    /\ UNCHANGED <<stored, proposal, network>>

-----------------------------------------------------------------------------
(* Faults *)

StepDown(s) ==
    /\ state[s] /= "LOOKING"
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ Len(network[src][dst]) > 0
    /\ network' = [network EXCEPT ![src][dst] = Tail(@)]
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

Next ==
    \/ \E s \in Servers, zxid \in 0..MaxZxid, epoch \in 0..MaxEpoch : StartElection(s, zxid, epoch)
    \/ \E src \in Servers, dst \in Servers : ReceiveNotification(src, dst)
    \/ \E s \in Servers : HandleNotification(s)
    \/ \E s \in Servers : Timeout(s)
    \/ \E s \in Servers : FinalizeNotification(s)
    \/ \E s \in Servers : FinalizeTimeout(s)
    \/ \E s \in Servers : StepDown(s)
    \/ \E src \in Servers : \E dst \in Servers \ {src} : Lose(src, dst)

Spec == Init /\ [][Next]_vars
=============================================================================
