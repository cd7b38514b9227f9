----------------------------- MODULE zookeeper -----------------------------
(* Fast leader election as implemented in Apache ZooKeeper 3.9.1. *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, MaxZxid, MaxEpoch

VARIABLES state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network

vars == <<state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network>>

-----------------------------------------------------------------------------
(* Votes *)

\* The candidate named by a notification, vote or proposal.
Candidate(v) == [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch]

OwnCandidate(s, disk) == [leader |-> s, zxid |-> disk.zxid, peerEpoch |-> disk.epoch]

MakeVote(v, r) ==
    [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch, round |-> r]

MakeNotification(s, st, v, r) ==
    [sid |-> s, state |-> st, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> r]

\* totalOrderPredicate
Beats(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader

\* Map.put(n.sid, vote)
PutVote(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

\* Vote.equals; mixed says that exactly one of the two votes has version 0.
VoteEquals(a, b, mixed) ==
    IF a.state = "LOOKING" \/ b.state = "LOOKING"
    THEN /\ a.leader = b.leader
         /\ a.zxid = b.zxid
         /\ a.round = b.round
         /\ a.peerEpoch = b.peerEpoch
    ELSE IF mixed
         THEN a.leader = b.leader
         ELSE a.leader = b.leader /\ a.peerEpoch = b.peerEpoch

\* getVoteTracker(votes, vote).hasAllQuorums()
HasQuorum(votes, vote, mixed) ==
    Cardinality({v \in votes : VoteEquals(vote, v, mixed)}) > (Cardinality(Servers) \div 2)

\* checkLeader
CheckLeader(s, votes, ldr, r) ==
    IF ldr # s
    THEN {v \in votes : v.sid = ldr /\ v.state = "LEADING"} # {}
    ELSE logicalClock[s] = r

-----------------------------------------------------------------------------
(* QuorumCnxManager *)

\* toSend: the loopback queue grows; a send queue keeps only the newest packet.
Enqueued(q, a, b, m) == IF a = b THEN Append(q, m) ELSE <<m>>

SendOne(net, a, b, m) == [net EXCEPT ![a][b] = Enqueued(net[a][b], a, b, m)]

\* sendNotifications: to every voter, the sender included.
SendAll(s, p, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |->
            Enqueued(network[s][b], s, b, MakeNotification(s, "LOOKING", p, r))]]

\* True when SOME send queue is empty. All of them exist once an election began.
HaveDelivered(s) == {b \in Servers \ {s} : Len(network[s][b]) = 0} # {}

-----------------------------------------------------------------------------
(* Pieces of lookForLeader *)

\* setPeerState, leaveInstance, return, and the main loop's setCurrentVote.
Decide(s, v, r) ==
    /\ state' = [state EXCEPT ![s] = IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ currentVote' = [currentVote EXCEPT ![s] = MakeVote(v, r)]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

PopQueue(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(recvqueue[s])]

\* A LOOKING notification of an earlier round is dropped.
OnStaleLooking(s) ==
    /\ PopQueue(s)
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

\* A LOOKING notification of the current or a later round.
OnLooking(s, n) ==
    LET newer == n.round > logicalClock[s]
        base  == IF newer THEN OwnCandidate(s, stored[s]) ELSE proposal[s]
        adopt == Beats(n, base)
        p     == IF adopt THEN Candidate(n) ELSE base
        rs    == PutVote(IF newer THEN {} ELSE recvset[s], n)
        mine  == MakeNotification(s, "LOOKING", p, n.round)
    IN /\ PopQueue(s)
       /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
       /\ proposal' = [proposal EXCEPT ![s] = p]
       /\ recvset' = [recvset EXCEPT ![s] = rs]
       /\ network' = (IF newer \/ adopt THEN SendAll(s, p, n.round) ELSE network)
       /\ phase' = [phase EXCEPT ![s] =
                       IF HasQuorum(rs, mine, FALSE) THEN "finalize" ELSE "main"]
       /\ UNCHANGED <<state, stored, currentVote, outofelection>>

\* receivedFollowingNotification, for FOLLOWING and LEADING alike.
\* Entries of recvset have version 0, while those of outofelection and the
\* vote that they are compared with have CURRENTVERSION.
OnSettled(s, n) ==
    LET same   == n.round = logicalClock[s]
        rs     == IF same THEN PutVote(recvset[s], n) ELSE recvset[s]
        ooe    == PutVote(outofelection[s], n)
        viaRs  == same /\ HasQuorum(rs, n, TRUE) /\ CheckLeader(s, rs, n.leader, n.round)
        viaOoe == HasQuorum(ooe, n, FALSE) /\ CheckLeader(s, ooe, n.leader, n.round)
    IN IF viaRs \/ viaOoe
       THEN /\ Decide(s, n, n.round)
            /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
            /\ UNCHANGED <<stored, proposal, network>>
       ELSE /\ PopQueue(s)
            /\ recvset' = [recvset EXCEPT ![s] = rs]
            /\ outofelection' = [outofelection EXCEPT ![s] = ooe]
            /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                           currentVote, network>>

-----------------------------------------------------------------------------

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
    /\ LET disk == [zxid |-> zxid, epoch |-> epoch]
           p    == OwnCandidate(s, disk)
           r    == logicalClock[s] + 1
       IN /\ stored' = [stored EXCEPT ![s] = disk]
          /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
          /\ proposal' = [proposal EXCEPT ![s] = p]
          /\ network' = SendAll(s, p, r)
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
                      THEN SendOne(net, dst, src,
                                   MakeNotification(dst, "LOOKING", proposal[dst],
                                                    logicalClock[dst]))
                      ELSE net)
          ELSE /\ recvqueue' = recvqueue
               /\ network' =
                     (IF n.state = "LOOKING"
                      THEN SendOne(net, dst, src,
                                   MakeNotification(dst, state[dst], currentVote[dst],
                                                    currentVote[dst].round))
                      ELSE net)
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF n.state # "LOOKING" THEN OnSettled(s, n)
          ELSE IF n.round < logicalClock[s] THEN OnStaleLooking(s)
          ELSE OnLooking(s, n)

Timeout(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) = 0
    /\ network' = (IF HaveDelivered(s)
                   THEN SendAll(s, proposal[s], logicalClock[s])
                   ELSE network)
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

\* A better candidate, whatever its round or state, goes to the back of the
\* queue and ends the wait. Anything else is dropped.
FinalizeNotification(s) ==
    /\ phase[s] = "finalize"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF Beats(n, proposal[s])
          THEN /\ recvqueue' = [recvqueue EXCEPT ![s] = Append(Tail(recvqueue[s]), n)]
               /\ phase' = [phase EXCEPT ![s] = "main"]
          ELSE /\ PopQueue(s)
               /\ phase' = phase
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
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ src # dst
    /\ Len(network[src][dst]) > 0
    /\ network' = [network EXCEPT ![src][dst] = Tail(network[src][dst])]
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

Next ==
    \/ \E s \in Servers, z \in 0..MaxZxid, e \in 0..MaxEpoch : StartElection(s, z, e)
    \/ \E src \in Servers, dst \in Servers : ReceiveNotification(src, dst)
    \/ \E s \in Servers : HandleNotification(s)
    \/ \E s \in Servers : Timeout(s)
    \/ \E s \in Servers : FinalizeNotification(s)
    \/ \E s \in Servers : FinalizeTimeout(s)
    \/ \E s \in Servers : StepDown(s)
    \/ \E src \in Servers : \E dst \in Servers \ {src} : Lose(src, dst)

\* Model bound, used only as the cfg's CONSTRAINT.
StateConstraint ==
    \A s \in Servers :
        /\ logicalClock[s] <= 2
        /\ Len(recvqueue[s]) <= 2
        /\ Len(network[s][s]) <= 2

=============================================================================
