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

--------------------------------------------------------------------------

Prop(l, z, e) == [leader |-> l, zxid |-> z, peerEpoch |-> e]

PropOf(n) == Prop(n.leader, n.zxid, n.peerEpoch)

Msg(s, st, v, r) ==
    [sid |-> s, state |-> st, leader |-> v.leader, zxid |-> v.zxid,
     peerEpoch |-> v.peerEpoch, round |-> r]

\* totalOrderPredicate: zxid, then epoch, then server id.
Better(a, b) ==
    \/ a.zxid > b.zxid
    \/ a.zxid = b.zxid /\ a.peerEpoch > b.peerEpoch
    \/ a.zxid = b.zxid /\ a.peerEpoch = b.peerEpoch /\ a.leader > b.leader

\* toSend: the queue to another server holds only the newest packet.
Enqueue(q, a, b, m) == IF a = b THEN Append(q, m) ELSE <<m>>

Broadcast(s, v, r) ==
    [network EXCEPT ![s] =
        [b \in Servers |-> Enqueue(network[s][b], s, b, Msg(s, "LOOKING", v, r))]]

HaveDelivered(s) == \A b \in Servers \ {s} : network[s][b] = <<>>

Put(votes, n) == {v \in votes : v.sid # n.sid} \cup {n}

IsQuorum(votes) == 2 * Cardinality(votes) > Cardinality(Servers)

SameVote(v, p, r) == PropOf(v) = PropOf(p) /\ v.round = r

CheckLeader(s, votes, n) ==
    IF n.leader # s
    THEN \E v \in votes : v.sid = n.leader /\ v.state = "LEADING"
    ELSE logicalClock[s] = n.round

\* lookForLeader returns vote v of round r.
Leave(s, v, r) ==
    /\ state' = [state EXCEPT ![s] = IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"]
    /\ phase' = [phase EXCEPT ![s] = "outside"]
    /\ logicalClock' = [logicalClock EXCEPT ![s] = r]
    /\ currentVote' = [currentVote EXCEPT ![s] =
                         [leader |-> v.leader, zxid |-> v.zxid,
                          peerEpoch |-> v.peerEpoch, round |-> r]]
    /\ recvset' = [recvset EXCEPT ![s] = {}]
    /\ outofelection' = [outofelection EXCEPT ![s] = {}]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<stored, proposal, network>>

Pop(s) == recvqueue' = [recvqueue EXCEPT ![s] = Tail(@)]

HandleLooking(s, n) ==
    IF n.round < logicalClock[s]
    THEN /\ Pop(s)
         /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                        currentVote, recvset, outofelection, network>>
    ELSE LET newer == n.round > logicalClock[s]
             base  == IF newer THEN Prop(s, stored[s].zxid, stored[s].epoch)
                      ELSE proposal[s]
             adopt == Better(n, base)
             p     == IF adopt THEN PropOf(n) ELSE base
             rs    == Put(IF newer THEN {} ELSE recvset[s], n)
             won   == IsQuorum({v \in rs : SameVote(v, p, n.round)})
         IN /\ Pop(s)
            /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
            /\ proposal' = [proposal EXCEPT ![s] = p]
            /\ recvset' = [recvset EXCEPT ![s] = rs]
            /\ network' = IF newer \/ adopt THEN Broadcast(s, p, n.round) ELSE network
            /\ phase' = [phase EXCEPT ![s] = IF won THEN "finalize" ELSE "main"]
            /\ UNCHANGED <<state, stored, currentVote, outofelection>>

\* A FOLLOWING or LEADING notification. In Vote.equals, two settled votes
\* compare by id alone when only one has a version (entries of recvset have
\* none), and by id and peer epoch otherwise.
HandleSettled(s, n) ==
    LET same == n.round = logicalClock[s]
        rs   == IF same THEN Put(recvset[s], n) ELSE recvset[s]
        oe   == Put(outofelection[s], n)
        inRound ==
            /\ same
            /\ IsQuorum({v \in rs : IF v.state = "LOOKING"
                                    THEN SameVote(v, n, n.round)
                                    ELSE v.leader = n.leader})
            /\ CheckLeader(s, rs, n)
        established ==
            /\ IsQuorum({v \in oe : v.leader = n.leader /\ v.peerEpoch = n.peerEpoch})
            /\ CheckLeader(s, oe, n)
    IN IF inRound \/ established
       THEN Leave(s, n, n.round)
       ELSE /\ Pop(s)
            /\ recvset' = [recvset EXCEPT ![s] = rs]
            /\ outofelection' = [outofelection EXCEPT ![s] = oe]
            /\ UNCHANGED <<state, phase, stored, logicalClock, proposal,
                           currentVote, network>>

--------------------------------------------------------------------------

StartElection(s, zxid, epoch) ==
    /\ state[s] = "LOOKING"
    /\ phase[s] = "outside"
    /\ phase' = [phase EXCEPT ![s] = "main"]
    /\ stored' = [stored EXCEPT ![s] = [zxid |-> zxid, epoch |-> epoch]]
    /\ logicalClock' = [logicalClock EXCEPT ![s] = @ + 1]
    /\ proposal' = [proposal EXCEPT ![s] = Prop(s, zxid, epoch)]
    /\ recvqueue' = [recvqueue EXCEPT ![s] = <<>>]
    /\ network' = Broadcast(s, Prop(s, zxid, epoch), logicalClock[s] + 1)
    /\ UNCHANGED <<state, currentVote, recvset, outofelection>>

ReceiveNotification(src, dst) ==
    /\ network[src][dst] # <<>>
    /\ LET n     == Head(network[src][dst])
           net   == [network EXCEPT ![src][dst] = Tail(@)]
           reply == Msg(dst, state[dst], currentVote[dst], currentVote[dst].round)
       IN IF state[dst] = "LOOKING"
          THEN /\ recvqueue' = [recvqueue EXCEPT ![dst] = Append(@, n)]
               /\ network' = net
          ELSE /\ recvqueue' = recvqueue
               /\ network' = IF n.state = "LOOKING"
                             THEN [net EXCEPT ![dst][src] = Enqueue(@, dst, src, reply)]
                             ELSE net
    /\ UNCHANGED <<state, phase, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection>>

HandleNotification(s) ==
    /\ phase[s] = "main"
    /\ recvqueue[s] # <<>>
    /\ LET n == Head(recvqueue[s])
       IN IF n.state = "LOOKING" THEN HandleLooking(s, n) ELSE HandleSettled(s, n)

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
    /\ Pop(s)
    /\ phase' = IF Better(Head(recvqueue[s]), proposal[s])
                THEN [phase EXCEPT ![s] = "main"]
                ELSE phase
    /\ UNCHANGED <<state, stored, logicalClock, proposal, currentVote,
                   recvset, outofelection, network>>

FinalizeTimeout(s) ==
    /\ phase[s] = "finalize"
    /\ recvqueue[s] = <<>>
    /\ Leave(s, proposal[s], logicalClock[s])

StepDown(s) ==
    /\ state[s] # "LOOKING"
    /\ state' = [state EXCEPT ![s] = "LOOKING"]
    /\ currentVote' = [currentVote EXCEPT ![s] =
                         [leader |-> s, zxid |-> stored[s].zxid,
                          peerEpoch |-> currentVote[s].peerEpoch, round |-> -1]]
    /\ UNCHANGED <<phase, stored, logicalClock, proposal, recvset,
                   outofelection, recvqueue, network>>

Lose(src, dst) ==
    /\ src # dst
    /\ network[src][dst] # <<>>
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

\* Model bound, used only by the cfg.
StateConstraint ==
    /\ \A s \in Servers :
          /\ logicalClock[s] <= 1
          /\ Len(recvqueue[s]) <= 1
          /\ Len(network[s][s]) <= 1
    /\ Cardinality({p \in Servers \X Servers : network[p[1]][p[2]] # <<>>})
         + Cardinality({s \in Servers : recvqueue[s] # <<>>})
         <= Cardinality(Servers)

==========================================================================
