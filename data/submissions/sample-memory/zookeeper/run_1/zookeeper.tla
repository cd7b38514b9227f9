---------------------------- MODULE zookeeper ----------------------------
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
    /\ currentVote = [s \in Servers |->
                        [leader |-> s, zxid |-> 0, peerEpoch |-> 0, round |-> -1]]
    /\ recvset = [s \in Servers |-> {}]
    /\ outofelection = [s \in Servers |-> {}]
    /\ recvqueue = [s \in Servers |-> <<>>]
    /\ network = [a \in Servers |-> [b \in Servers |-> <<>>]]

---------------------------------------------------------------------------
(* Messages *)

Msg(s, st, v, r) ==
    [sid |-> s, state |-> st, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> r]

\* QuorumCnxManager.toSend. The queue to another server has capacity 1 and
\* drops its oldest packet when it is full.
Enqueue(q, a, b, m) == IF a = b THEN Append(q, m) ELSE <<m>>

Send(net, a, b, m) == [net EXCEPT ![a][b] = Enqueue(net[a][b], a, b, m)]

\* sendNotifications: to every voter, the sender included.
Broadcast(s, p, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |-> Enqueue(network[s][b], s, b, Msg(s, "LOOKING", p, r))]]

\* True as soon as any one send queue is empty.
HaveDelivered(s) == \E b \in Servers \ {s} : Len(network[s][b]) = 0

---------------------------------------------------------------------------
(* Votes *)

ProposalOf(n) == [leader |-> n.leader, zxid |-> n.zxid, peerEpoch |-> n.peerEpoch]

OwnProposal(s) == [leader |-> s, zxid |-> stored[s].zxid, peerEpoch |-> stored[s].epoch]

\* totalOrderPredicate
Better(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader

Put(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

HasQuorum(votes) == 2 * Cardinality({v.sid : v \in votes}) > Cardinality(Servers)

\* Vote.equals when either vote is LOOKING.
SameVote(v, p, r) ==
    /\ v.leader = p.leader
    /\ v.zxid = p.zxid
    /\ v.peerEpoch = p.peerEpoch
    /\ v.round = r

\* Vote.equals of a recvset entry (version 0) and a FOLLOWING or LEADING
\* notification (CURRENTVERSION).
MatchesInRecvset(v, n) ==
    IF v.state = "LOOKING" THEN SameVote(v, n, n.round) ELSE v.leader = n.leader

\* Vote.equals of two votes that are not LOOKING, both with CURRENTVERSION.
MatchesOutOfElection(v, n) == v.leader = n.leader /\ v.peerEpoch = n.peerEpoch

CheckLeader(s, votes, ldr, r) ==
    IF ldr # s
    THEN \E v \in votes : v.sid = ldr /\ v.state = "LEADING"
    ELSE logicalClock[s] = r

\* setPeerState, leaveInstance, the return, and setCurrentVote.
Decide(s, p, r) ==
    /\ state' = [state EXCEPT ![s] = IF p.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
    /\ currentVote' = [currentVote EXCEPT ![s] =
                         [leader |-> p.leader, zxid |-> p.zxid,
                          peerEpoch |-> p.peerEpoch, round |-> r]]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<stored, proposal, network>>

Pop(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(recvqueue[s])]

HandleLooking(s, n) ==
    IF n.round < logicalClock[s]
    THEN /\ Pop(s)
         /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                        recvset, outofelection, network>>
    ELSE LET newer  == n.round > logicalClock[s]
             base   == IF newer THEN OwnProposal(s) ELSE proposal[s]
             adopt  == Better(n, base)
             p      == IF adopt THEN ProposalOf(n) ELSE base
             votes  == Put(IF newer THEN {} ELSE recvset[s], n)
             agreed == HasQuorum({v \in votes : SameVote(v, p, n.round)})
         IN /\ Pop(s)
            /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
            /\ proposal' = [proposal EXCEPT ![s] = p]
            /\ recvset' = [recvset EXCEPT ![s] = votes]
            /\ network' = (IF newer \/ adopt THEN Broadcast(s, p, n.round) ELSE network)
            /\ phase' = [phase EXCEPT ![s] = IF agreed THEN "finalize" ELSE "main"]
            /\ UNCHANGED <<state, stored, currentVote, outofelection>>

\* receivedFollowingNotification; without an oracle LEADING is treated alike.
HandleSettled(s, n) ==
    LET sameRound == n.round = logicalClock[s]
        votes     == IF sameRound THEN Put(recvset[s], n) ELSE recvset[s]
        others    == Put(outofelection[s], n)
        byRecvset == /\ sameRound
                     /\ HasQuorum({v \in votes : MatchesInRecvset(v, n)})
                     /\ CheckLeader(s, votes, n.leader, n.round)
        byOthers  == /\ HasQuorum({v \in others : MatchesOutOfElection(v, n)})
                     /\ CheckLeader(s, others, n.leader, n.round)
    IN IF byRecvset \/ byOthers
       THEN Decide(s, ProposalOf(n), n.round)
       ELSE /\ Pop(s)
            /\ recvset' = [recvset EXCEPT ![s] = votes]
            /\ outofelection' = [outofelection EXCEPT ![s] = others]
            /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                           currentVote, network>>

---------------------------------------------------------------------------
(* Actions *)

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
    /\ LET n   == Head(network[src][dst])
           net == [network EXCEPT ![src][dst] = Tail(network[src][dst])]
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(recvqueue[dst], n)]
               /\ network' =
                    (IF n.state = "LOOKING" /\ n.round < logicalClock[dst]
                     THEN Send(net, dst, src,
                               Msg(dst, "LOOKING", proposal[dst], logicalClock[dst]))
                     ELSE net)
          ELSE /\ UNCHANGED recvqueue
               /\ network' =
                    (IF n.state = "LOOKING"
                     THEN Send(net, dst, src,
                               Msg(dst, state[dst], currentVote[dst],
                                   currentVote[dst].round))
                     ELSE net)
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

\* A better vote goes back to the end of the queue; any other is discarded.
FinalizeNotification(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF Better(n, proposal[s])
          THEN /\ recvqueue' = [recvqueue EXCEPT ![s] = Append(Tail(recvqueue[s]), n)]
               /\ phase' = [phase EXCEPT ![s] = "main"]
          ELSE /\ Pop(s)
               /\ UNCHANGED phase
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) = 0
    /\ Decide(s, proposal[s], logicalClock[s])

StepDown(s) ==
    /\ state[s] # "LOOKING"
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ src # dst
    /\ Len(network[src][dst]) > 0
    /\ network' = [network EXCEPT ![src][dst] = Tail(network[src][dst])]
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

\* Used only as the CONSTRAINT of the cfg.
StateConstraint ==
    \A s \in Servers :
        /\ logicalClock[s] <= 2
        /\ Len(recvqueue[s]) <= 2
        /\ Len(network[s][s]) <= 2

===========================================================================
