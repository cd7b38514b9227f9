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

(* ------------------------------ Messages ------------------------------ *)

Msg(s, st, v, r) ==
    [sid |-> s, state |-> st, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> r]

\* toSend: a queue to another server has capacity 1 and drops its oldest packet.
Enqueue(q, a, b, m) == IF a = b THEN Append(q, m) ELSE <<m>>

Send(net, a, b, m) == [net EXCEPT ![a][b] = Enqueue(net[a][b], a, b, m)]

\* sendNotifications
Broadcast(s, p, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |-> Enqueue(network[s][b], s, b, Msg(s, "LOOKING", p, r))]]

\* haveDelivered: at least one send queue is empty.
HaveDelivered(s) == \E b \in Servers \ {s} : Len(network[s][b]) = 0

(* ------------------------------- Votes -------------------------------- *)

ProposalOf(v) == [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch]

OwnProposal(s) ==
    [leader |-> s, zxid |-> stored[s].zxid, peerEpoch |-> stored[s].epoch]

\* totalOrderPredicate
Better(a, b) ==
    \/ a.peerEpoch > b.peerEpoch
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid > b.zxid
    \/ a.peerEpoch = b.peerEpoch /\ a.zxid = b.zxid /\ a.leader > b.leader

PutVote(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

IsQuorum(votes) == 2 * Cardinality(votes) > Cardinality(Servers)

\* Vote.equals when one of the two votes is LOOKING.
SameVote(v, p, r) ==
    /\ v.leader = p.leader
    /\ v.zxid = p.zxid
    /\ v.peerEpoch = p.peerEpoch
    /\ v.round = r

\* Entries of recvset have version 0, unlike the vote built from n, so two
\* votes that are not LOOKING are compared by leader alone.
RecvsetMatch(v, n) ==
    IF v.state = "LOOKING" THEN SameVote(v, n, n.round) ELSE v.leader = n.leader

\* Entries of outofelection keep their version and are never LOOKING.
OutMatch(v, n) == v.leader = n.leader /\ v.peerEpoch = n.peerEpoch

CheckLeader(s, votes, n) ==
    IF n.leader = s
    THEN logicalClock[s] = n.round
    ELSE \E v \in votes : v.sid = n.leader /\ v.state = "LEADING"

\* setPeerState, leaveInstance, return and setCurrentVote.
Leave(s, v, r) ==
    /\ state' = [state EXCEPT ![s] = IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
           [leader |-> v.leader, zxid |-> v.zxid, peerEpoch |-> v.peerEpoch, round |-> r]]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]

Pop(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(recvqueue[s])]

(* ------------------------------ Actions ------------------------------- *)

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
           net == [network EXCEPT ![src][dst] = Tail(network[src][dst])]
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(recvqueue[dst], n)]
               /\ network' =
                    IF n.state = "LOOKING" /\ n.round < logicalClock[dst]
                    THEN Send(net, dst, src,
                              Msg(dst, "LOOKING", proposal[dst], logicalClock[dst]))
                    ELSE net
          ELSE /\ UNCHANGED recvqueue
               /\ network' =
                    IF n.state = "LOOKING"
                    THEN Send(net, dst, src,
                              Msg(dst, state[dst], currentVote[dst], currentVote[dst].round))
                    ELSE net
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

HandleLooking(s, n) ==
    /\ Pop(s)
    /\ UNCHANGED <<state, stored, currentVote, outofelection>>
    /\ IF n.round < logicalClock[s]
       THEN UNCHANGED <<phase, logicalClock, proposal, recvset, network>>
       ELSE LET newer == n.round > logicalClock[s]
                base == IF newer THEN OwnProposal(s) ELSE proposal[s]
                adopt == Better(n, base)
                p == IF adopt THEN ProposalOf(n) ELSE base
                votes == IF newer THEN {n} ELSE PutVote(recvset[s], n)
            IN /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
               /\ proposal' = [proposal EXCEPT ![s] = p]
               /\ recvset' = [recvset EXCEPT ![s] = votes]
               /\ network' = IF newer \/ adopt THEN Broadcast(s, p, n.round) ELSE network
               /\ phase' = [phase EXCEPT ![s] =
                      IF IsQuorum({v \in votes : SameVote(v, p, n.round)})
                      THEN "finalize" ELSE "main"]

\* A FOLLOWING or LEADING notification.
HandleSettled(s, n) ==
    LET sameRound == n.round = logicalClock[s]
        votes == IF sameRound THEN PutVote(recvset[s], n) ELSE recvset[s]
        out == PutVote(outofelection[s], n)
        inRound == /\ sameRound
                   /\ IsQuorum({v \in votes : RecvsetMatch(v, n)})
                   /\ CheckLeader(s, votes, n)
        established == /\ IsQuorum({v \in out : OutMatch(v, n)})
                       /\ CheckLeader(s, out, n)
    IN /\ UNCHANGED <<stored, proposal, network>>
       /\ IF inRound \/ established
          THEN /\ Leave(s, n, n.round)
               /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
          ELSE /\ Pop(s)
               /\ recvset' = [recvset EXCEPT ![s] = votes]
               /\ outofelection' = [outofelection EXCEPT ![s] = out]
               /\ UNCHANGED <<state, phase, logicalClock, currentVote>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ Len(recvqueue[s]) > 0
    /\ LET n == Head(recvqueue[s])
       IN IF n.state = "LOOKING" THEN HandleLooking(s, n) ELSE HandleSettled(s, n)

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
    /\ Leave(s, proposal[s], logicalClock[s])
    /\ UNCHANGED <<stored, logicalClock, proposal, network>>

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

=============================================================================
