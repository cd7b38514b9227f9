---------------------------- MODULE zookeeper ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, MaxZxid, MaxEpoch

VARIABLES state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network

vars == <<state, phase, stored, logicalClock, proposal, currentVote,
          recvset, outofelection, recvqueue, network>>

SendCapacity == 2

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

(* ------------------------------ Messaging ------------------------------ *)

Msg(s, st, v, r) ==
    [sid |-> s, state |-> st, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> r]

\* QuorumCnxManager.toSend on the queue q from a to b
Enqueue(q, a, b, m) ==
    IF a # b /\ Len(q) >= SendCapacity
    THEN Append(Tail(q), m)
    ELSE Append(q, m)

SendTo(net, a, b, m) == [net EXCEPT ![a][b] = Enqueue(net[a][b], a, b, m)]

\* sendNotifications
Broadcast(s, v, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |-> Enqueue(network[s][b], s, b, Msg(s, "LOOKING", v, r))]]

HaveDelivered(s) == \E b \in Servers \ {s} : network[s][b] = <<>>

(* -------------------------------- Votes -------------------------------- *)

ProposalOf(n) == [leader |-> n.leader, zxid |-> n.zxid, peerEpoch |-> n.peerEpoch]

\* totalOrderPredicate
Better(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader

Put(votes, n) == {e \in votes : e.sid # n.sid} \cup {n}

IsQuorum(votes) == 2 * Cardinality({e.sid : e \in votes}) > Cardinality(Servers)

SameVote(e, v, r) ==
    /\ e.leader = v.leader
    /\ e.zxid = v.zxid
    /\ e.peerEpoch = v.peerEpoch
    /\ e.round = r

\* Vote.equals against a FOLLOWING or LEADING notification n.  Entries of
\* recvset have version 0; those of outofelection have the packet's version.
MatchInRecvset(e, n) ==
    IF e.state = "LOOKING" THEN SameVote(e, n, n.round) ELSE e.leader = n.leader

MatchOutOfElection(e, n) == e.leader = n.leader /\ e.peerEpoch = n.peerEpoch

CheckLeader(s, votes, n) ==
    IF n.leader # s
    THEN \E e \in votes : e.sid = n.leader /\ e.state = "LEADING"
    ELSE logicalClock[s] = n.round

\* setPeerState, leaveInstance, return, setCurrentVote
Leave(s, v, r) ==
    /\ state' = [state EXCEPT ![s] = IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
                         [leader |-> v.leader, zxid |-> v.zxid,
                          peerEpoch |-> v.peerEpoch, round |-> r]]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

(* ------------------------------- Actions ------------------------------- *)

StartElection(s, zxid, epoch) ==
    /\ state[s] = "LOOKING"
    /\ phase[s] = "outside"
    /\ LET p == [leader |-> s, zxid |-> zxid, peerEpoch |-> epoch]
           r == logicalClock[s] + 1
       IN /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
          /\ proposal' = [proposal EXCEPT ![s] = p]
          /\ network' = Broadcast(s, p, r)
    /\ phase' = [phase EXCEPT ![s] = "main"]
    /\ stored' = [stored EXCEPT ![s] = [zxid |-> zxid, epoch |-> epoch]]
    /\ UNCHANGED <<state, currentVote, recvset, outofelection, recvqueue>>

ReceiveNotification(src, dst) ==
    /\ network[src][dst] # <<>>
    /\ LET n == Head(network[src][dst])
           net == [network EXCEPT ![src][dst] = Tail(network[src][dst])]
           cur == currentVote[dst]
           settled == [leader |-> cur.leader, zxid |-> stored[dst].zxid,
                       peerEpoch |-> cur.peerEpoch]
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(recvqueue[dst], n)]
               /\ network' =
                    IF n.state = "LOOKING" /\ n.round < logicalClock[dst]
                    THEN SendTo(net, dst, src,
                                Msg(dst, "LOOKING", proposal[dst], logicalClock[dst]))
                    ELSE net
          ELSE /\ recvqueue' = recvqueue
               /\ network' =
                    IF n.state = "LOOKING"
                    THEN SendTo(net, dst, src, Msg(dst, state[dst], settled, cur.round))
                    ELSE net
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

OnLooking(s, n) ==
    /\ recvqueue' = [recvqueue EXCEPT ![s] = Tail(recvqueue[s])]
    /\ IF n.round < logicalClock[s]
       THEN UNCHANGED <<phase, logicalClock, proposal, recvset, network>>
       ELSE LET newer == n.round > logicalClock[s]
                adopt == Better(n, proposal[s])
                p == IF adopt THEN ProposalOf(n) ELSE proposal[s]
                rs == IF newer THEN {n} ELSE Put(recvset[s], n)
                quorum == IsQuorum({e \in rs : SameVote(e, p, n.round)})
            IN /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
               /\ proposal' = [proposal EXCEPT ![s] = p]
               /\ recvset' = [recvset EXCEPT ![s] = rs]
               /\ network' = IF newer \/ adopt THEN Broadcast(s, p, n.round) ELSE network
               /\ phase' = [phase EXCEPT ![s] = IF quorum THEN "finalize" ELSE "main"]
    /\ UNCHANGED <<state, stored, currentVote, outofelection>>

OnSettled(s, n) ==
    LET sameRound == n.round = logicalClock[s]
        rs == IF sameRound THEN Put(recvset[s], n) ELSE recvset[s]
        oe == Put(outofelection[s], n)
        viaRecvset == /\ sameRound
                      /\ IsQuorum({e \in rs : MatchInRecvset(e, n)})
                      /\ CheckLeader(s, rs, n)
        viaOut == /\ IsQuorum({e \in oe : MatchOutOfElection(e, n)})
                  /\ CheckLeader(s, oe, n)
    IN /\ IF viaRecvset \/ viaOut
          THEN /\ Leave(s, n, n.round)
               /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
          ELSE /\ recvset' = [recvset EXCEPT ![s] = rs]
               /\ outofelection' = [outofelection EXCEPT ![s] = oe]
               /\ recvqueue' = [recvqueue EXCEPT ![s] = Tail(recvqueue[s])]
               /\ UNCHANGED <<state, phase, currentVote, logicalClock>>
       /\ UNCHANGED <<stored, proposal, network>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ recvqueue[s] # <<>>
    /\ LET n == Head(recvqueue[s])
       IN IF n.state = "LOOKING" THEN OnLooking(s, n) ELSE OnSettled(s, n)

Timeout(s) ==
    /\ phase[s] = "main"
    /\ recvqueue[s] = <<>>
    /\ network' = IF HaveDelivered(s)
                  THEN Broadcast(s, proposal[s], logicalClock[s])
                  ELSE network
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue>>

FinalizeNotification(s) ==
    /\ phase[s] = "finalize"
    /\ recvqueue[s] # <<>>
    /\ LET n == Head(recvqueue[s])
           rest == Tail(recvqueue[s])
       IN IF n.round > logicalClock[s] \/ Better(n, proposal[s])
          THEN /\ recvqueue' = [recvqueue EXCEPT ![s] = Append(rest, n)]
               /\ phase' = [phase EXCEPT ![s] = "main"]
          ELSE /\ recvqueue' = [recvqueue EXCEPT ![s] = rest]
               /\ phase' = phase
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize"
    /\ recvqueue[s] = <<>>
    /\ Leave(s, proposal[s], logicalClock[s])
    /\ network' = Broadcast(s, proposal[s], logicalClock[s])
    /\ UNCHANGED <<stored, logicalClock, proposal>>

StepDown(s) ==
    /\ state[s] # "LOOKING"
    /\ phase[s] = "outside"
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ src # dst
    /\ network[src][dst] # <<>>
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

\* Used only as the CONSTRAINT of the cfg.
StateConstraint ==
    \A s \in Servers :
        /\ logicalClock[s] <= 2
        /\ Len(recvqueue[s]) <= 2
        /\ Len(network[s][s]) <= 2

==========================================================================
