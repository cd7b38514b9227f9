---------------------------- MODULE zookeeper ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, MaxZxid, MaxEpoch

VARIABLES state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network

vars == <<state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network>>

---------------------------------------------------------------------------
(* Helpers *)

\* The leader, zxid and peerEpoch of a vote or notification.
Candidate(v) == [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch]

MkVote(c, r) ==
    [leader |-> c.leader, zxid |-> c.zxid, peerEpoch |-> c.peerEpoch, round |-> r]

MkNotification(s, st, c, r) ==
    [sid |-> s, state |-> st, leader |-> c.leader,
     zxid |-> c.zxid, peerEpoch |-> c.peerEpoch, round |-> r]

\* totalOrderPredicate: zxid, then epoch, then id.
Better(a, b) ==
    IF a.zxid # b.zxid THEN a.zxid > b.zxid
    ELSE IF a.peerEpoch # b.peerEpoch THEN a.peerEpoch > b.peerEpoch
    ELSE a.leader > b.leader

\* Map.put, keyed by the sender.
Put(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

IsQuorum(votes) ==
    Cardinality({v.sid : v \in votes}) > (Cardinality(Servers) \div 2)

\* Vote.equals when either vote is LOOKING.
SameVote(a, b) ==
    /\ a.leader = b.leader
    /\ a.zxid = b.zxid
    /\ a.peerEpoch = b.peerEpoch
    /\ a.round = b.round

\* Vote.equals between a recvset entry (version 0) and a FOLLOWING or
\* LEADING notification (version 2).
MatchesInRecvset(v, n) ==
    IF v.state = "LOOKING" THEN SameVote(v, n) ELSE v.leader = n.leader

\* Vote.equals between two non-LOOKING votes of version 2.
MatchesOutOfElection(v, n) == v.leader = n.leader /\ v.peerEpoch = n.peerEpoch

CheckLeader(s, votes, ldr, r) ==
    IF ldr # s
    THEN {v \in votes : v.sid = ldr /\ v.state = "LEADING"} # {}
    ELSE logicalClock[s] = r

\* QuorumCnxManager.toSend: the loopback queue grows, while a send queue
\* has capacity 1 and drops its oldest packet.
Offer(q, a, b, m) == IF a = b THEN Append(q, m) ELSE <<m>>

\* The network after sendNotifications of s with proposal c in round r.
Broadcast(s, c, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |->
            Offer(network[s][b], s, b, MkNotification(s, "LOOKING", c, r))]]

HaveDelivered(s) == \A b \in Servers \ {s} : Len(network[s][b]) = 0

Pop(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]

\* setPeerState, leaveInstance, the return and setCurrentVote.
Decide(s, c, r) ==
    /\ state' = [state EXCEPT ![s] = IF c.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ currentVote' = [currentVote EXCEPT ![s] = MkVote(c, r)]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

\* case LOOKING of the main loop.
HandleLooking(s, n) ==
    IF n.round < logicalClock[s]
    THEN /\ Pop(s)
         /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                        currentVote, recvset, outofelection, network>>
    ELSE LET newer == n.round > logicalClock[s]
             own == [leader |-> s, zxid |-> stored[s].zxid,
                     peerEpoch |-> stored[s].epoch]
             base == IF newer THEN own ELSE proposal[s]
             adopt == Better(n, base)
             prop == IF adopt THEN Candidate(n) ELSE base
             rs == Put(IF newer THEN {} ELSE recvset[s], n)
             quorum == IsQuorum({v \in rs : SameVote(v, MkVote(prop, n.round))})
         IN /\ Pop(s)
            /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
            /\ proposal' = [proposal EXCEPT ![s] = prop]
            /\ recvset' = [recvset EXCEPT ![s] = rs]
            /\ network' = (IF newer \/ adopt
                           THEN Broadcast(s, prop, n.round)
                           ELSE network)
            /\ phase' = [phase EXCEPT ![s] = IF quorum THEN "finalize" ELSE "main"]
            /\ UNCHANGED <<state, stored, currentVote, outofelection>>

\* cases FOLLOWING and LEADING: receivedFollowingNotification (no oracle).
HandleSettled(s, n) ==
    LET sameRound == n.round = logicalClock[s]
        rs == IF sameRound THEN Put(recvset[s], n) ELSE recvset[s]
        ooe == Put(outofelection[s], n)
        byRecvset ==
            /\ sameRound
            /\ IsQuorum({v \in rs : MatchesInRecvset(v, n)})
            /\ CheckLeader(s, rs, n.leader, n.round)
        byOutOfElection ==
            /\ IsQuorum({v \in ooe : MatchesOutOfElection(v, n)})
            /\ CheckLeader(s, ooe, n.leader, n.round)
    IN IF byRecvset \/ byOutOfElection
       THEN /\ Decide(s, n, n.round)
            /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
            /\ UNCHANGED <<stored, proposal, network>>
       ELSE /\ Pop(s)
            /\ recvset' = [recvset EXCEPT ![s] = rs]
            /\ outofelection' = [outofelection EXCEPT ![s] = ooe]
            /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                           currentVote, network>>

---------------------------------------------------------------------------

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
    /\ LET prop == [leader |-> s, zxid |-> zxid, peerEpoch |-> epoch]
           r == logicalClock[s] + 1
       IN /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
          /\ proposal' = [proposal EXCEPT ![s] = prop]
          /\ network' = Broadcast(s, prop, r)
    /\ stored' = [stored EXCEPT ![s] = [zxid |-> zxid, epoch |-> epoch]]
    /\ phase' = [phase EXCEPT ![s] = "main"]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<state, currentVote, recvset, outofelection>>

ReceiveNotification(src, dst) ==
    /\ Len(network[src][dst]) > 0
    /\ LET n == Head(network[src][dst])
           rest == [network EXCEPT ![src][dst] = Tail(@)]
           reply == MkNotification(dst, state[dst], currentVote[dst],
                                   currentVote[dst].round)
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(@, n)]
               /\ network' = rest
          ELSE /\ UNCHANGED recvqueue
               /\ network' =
                    (IF n.state = "LOOKING"
                     THEN [rest EXCEPT ![dst][src] =
                              Offer(rest[dst][src], dst, src, reply)]
                     ELSE rest)
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF n.state = "LOOKING" THEN HandleLooking(s, n) ELSE HandleSettled(s, n)

Timeout(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) = 0
    /\ network' = (IF HaveDelivered(s)
                   THEN Broadcast(s, proposal[s], logicalClock[s])
                   ELSE network)
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

\* The notification is dropped either way; a better one ends the wait.
FinalizeNotification(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) > 0
    /\ Pop(s)
    /\ phase' = [phase EXCEPT ![s] =
                    IF Better(Head(recvqueue[s]), proposal[s])
                    THEN "main" ELSE "finalize"]
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) = 0
    /\ Decide(s, proposal[s], logicalClock[s])
    /\ UNCHANGED <<stored, logicalClock, proposal, network>>

StepDown(s) ==
    /\ state[s] \in {"FOLLOWING", "LEADING"}
    /\ phase[s] = "outside"
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
                          [leader |-> s, zxid |-> stored[s].zxid,
                           peerEpoch |-> currentVote[s].peerEpoch, round |-> -1]]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, recvset,
                   outofelection, recvqueue, network>>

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

---------------------------------------------------------------------------
(* Model bound, used only by the configuration *)

InFlight ==
    Cardinality(UNION {{<<a, b, i>> : i \in 1..Len(network[a][b])} :
                       a \in Servers, b \in Servers})

Queued ==
    Cardinality(UNION {{<<s, i>> : i \in 1..Len(recvqueue[s])} : s \in Servers})

StateConstraint ==
    /\ \A s \in Servers : logicalClock[s] <= 2
    /\ InFlight + Queued <= Cardinality(Servers) + 1

===========================================================================
