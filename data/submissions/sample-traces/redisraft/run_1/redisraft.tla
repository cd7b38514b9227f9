----------------------------- MODULE redisraft -----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network

serverVars == <<role, currentTerm, votedFor, leaderId, log, commitIdx,
                votedForMe, nextIdx, matchIdx, msgId, matchMsgId,
                lastAckedMsgId>>

Init ==
    /\ role = [n \in Nodes |-> "follower"]
    /\ currentTerm = [n \in Nodes |-> 0]
    /\ votedFor = [n \in Nodes |-> 0]
    /\ leaderId = [n \in Nodes |-> 0]
    /\ log = [n \in Nodes |-> <<>>]
    /\ commitIdx = [n \in Nodes |-> 0]
    /\ votedForMe = [n \in Nodes |-> {}]
    /\ nextIdx = [n \in Nodes |-> [p \in Nodes |-> 1]]
    /\ matchIdx = [n \in Nodes |-> [p \in Nodes |-> 0]]
    /\ msgId = [n \in Nodes |-> 0]
    /\ matchMsgId = [n \in Nodes |-> [p \in Nodes |-> 0]]
    /\ lastAckedMsgId = [n \in Nodes |-> 0]
    /\ network = {}

-----------------------------------------------------------------------------
(* Helpers *)

Min2(a, b) == IF a < b THEN a ELSE b
Max2(a, b) == IF a > b THEN a ELSE b

Peers(n) == Nodes \ {n}
NumPeers == Cardinality(Nodes) - 1

\* Position of p in a loop over the peers of n.
Rank(n, p) == Cardinality({q \in Peers(n) : q <= p})

IsMajority(S) == 2 * Cardinality(S) > Cardinality(Nodes)

\* The largest value that a majority of the nodes has reached.
QuorumValue(f) ==
    LET reached == {v \in {f[p] : p \in Nodes} :
                        IsMajority({q \in Nodes : f[q] >= v})}
    IN CHOOSE v \in reached : \A w \in reached : w <= v

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))

VoteRequests(n, t, pre) ==
    {[type |-> "RequestVote", from |-> n, to |-> p, term |-> t,
      prevote |-> pre, lastLogIdx |-> Len(log[n]),
      lastLogTerm |-> LastTerm(log[n])] : p \in Peers(n)}

\* The request from n to p that carries log l from index nxt on.
AppendRequest(n, p, l, nxt, id) ==
    [type |-> "AppendEntries", from |-> n, to |-> p, term |-> currentTerm[n],
     msgId |-> id, prevLogIdx |-> nxt - 1, prevLogTerm |-> TermAt(l, nxt - 1),
     leaderCommit |-> commitIdx[n],
     entries |-> IF nxt > Len(l) THEN <<>> ELSE SubSeq(l, nxt, Len(l))]

\* One request per peer, with consecutive ids after base.
Broadcast(n, l, nxt, base) ==
    {AppendRequest(n, p, l, nxt[p], base + Rank(n, p)) : p \in Peers(n)}

\* Sending moves next_idx past the entries sent.
AdvanceNext(n, l) ==
    nextIdx' = [nextIdx EXCEPT ![n] =
                   [p \in Nodes |-> IF p = n THEN nextIdx[n][p] ELSE Len(l) + 1]]

Consume(m, out) == network' = (network \ {m}) \cup out

Ignore(m) == Consume(m, {}) /\ UNCHANGED serverVars

\* The receiver of a response learns of a higher term.
StepDown(m) ==
    /\ role' = [role EXCEPT ![m.to] = "follower"]
    /\ currentTerm' = [currentTerm EXCEPT ![m.to] = m.term]
    /\ votedFor' = [votedFor EXCEPT ![m.to] = 0]
    /\ leaderId' = [leaderId EXCEPT ![m.to] = 0]
    /\ Consume(m, {})
    /\ UNCHANGED <<log, commitIdx, votedForMe, nextIdx, matchIdx, msgId,
                   matchMsgId, lastAckedMsgId>>

-----------------------------------------------------------------------------
(* Timers and clients *)

ElectionTimeout(n) ==
    /\ role[n] # "leader"
    /\ role' = [role EXCEPT ![n] = "pre-candidate"]
    /\ leaderId' = [leaderId EXCEPT ![n] = 0]
    /\ votedForMe' = [votedForMe EXCEPT ![n] = {}]
    /\ network' = network \cup VoteRequests(n, currentTerm[n] + 1, TRUE)
    /\ UNCHANGED <<currentTerm, votedFor, log, commitIdx, nextIdx, matchIdx,
                   msgId, matchMsgId, lastAckedMsgId>>

HeartbeatTimeout(n, quorumDue) ==
    LET base == msgId[n] + 1
        newId == base + NumPeers
        quorumId == QuorumValue([p \in Nodes |->
                        IF p = n THEN newId ELSE matchMsgId[n][p]])
        lost == quorumDue /\ quorumId = lastAckedMsgId[n]
    IN /\ role[n] = "leader"
       /\ msgId' = [msgId EXCEPT ![n] = newId]
       /\ network' = network \cup Broadcast(n, log[n], nextIdx[n], base)
       /\ AdvanceNext(n, log[n])
       /\ role' = IF lost THEN [role EXCEPT ![n] = "follower"] ELSE role
       /\ leaderId' = IF lost THEN [leaderId EXCEPT ![n] = 0] ELSE leaderId
       /\ lastAckedMsgId' = IF quorumDue
                            THEN [lastAckedMsgId EXCEPT ![n] = quorumId]
                            ELSE lastAckedMsgId
       /\ UNCHANGED <<currentTerm, votedFor, log, commitIdx, votedForMe,
                      matchIdx, matchMsgId>>

LogAppend(n, v) ==
    LET l == Append(log[n], [term |-> currentTerm[n], value |-> v])
    IN /\ role[n] = "leader"
       /\ log' = [log EXCEPT ![n] = l]
       /\ matchIdx' = [matchIdx EXCEPT ![n][n] = Len(l)]
       /\ msgId' = [msgId EXCEPT ![n] = @ + NumPeers]
       /\ network' = network \cup Broadcast(n, l, nextIdx[n], msgId[n])
       /\ AdvanceNext(n, l)
       /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, commitIdx,
                      votedForMe, matchMsgId, lastAckedMsgId>>

-----------------------------------------------------------------------------
(* Elections *)

RecvRequestVote(m, recent) ==
    /\ m \in network
    /\ m.type = "RequestVote"
    /\ LET n == m.to
           hasLeader == m.prevote /\ recent /\ leaderId[n] \notin {0, m.from}
           bump == ~m.prevote /\ m.term > currentTerm[n]
           t == IF bump THEN m.term ELSE currentTerm[n]
           vote == IF bump THEN 0 ELSE votedFor[n]
           upToDate == \/ m.lastLogTerm > LastTerm(log[n])
                       \/ /\ m.lastLogTerm = LastTerm(log[n])
                          /\ m.lastLogIdx >= Len(log[n])
           granted == /\ ~hasLeader
                      /\ m.term >= t
                      /\ (m.term > t \/ vote \in {0, m.from})
                      /\ upToDate
           casts == granted /\ ~m.prevote
       IN /\ currentTerm' = [currentTerm EXCEPT ![n] = t]
          /\ role' = IF bump THEN [role EXCEPT ![n] = "follower"] ELSE role
          /\ votedFor' = [votedFor EXCEPT ![n] = IF casts THEN m.from ELSE vote]
          /\ leaderId' = IF bump \/ casts
                         THEN [leaderId EXCEPT ![n] = 0]
                         ELSE leaderId
          /\ Consume(m, {[type |-> "RequestVoteResponse", from |-> n,
                          to |-> m.from, term |-> t, prevote |-> m.prevote,
                          requestTerm |-> m.term, voteGranted |-> granted]})
    /\ UNCHANGED <<log, commitIdx, votedForMe, nextIdx, matchIdx, msgId,
                   matchMsgId, lastAckedMsgId>>

BecomeCandidate(m) ==
    LET n == m.to
    IN /\ role' = [role EXCEPT ![n] = "candidate"]
       /\ currentTerm' = [currentTerm EXCEPT ![n] = @ + 1]
       /\ votedFor' = [votedFor EXCEPT ![n] = n]
       /\ leaderId' = [leaderId EXCEPT ![n] = 0]
       /\ votedForMe' = [votedForMe EXCEPT ![n] = {}]
       /\ Consume(m, VoteRequests(n, currentTerm[n] + 1, FALSE))
       /\ UNCHANGED <<log, commitIdx, nextIdx, matchIdx, msgId, matchMsgId,
                      lastAckedMsgId>>

BecomeLeader(m, votes) ==
    LET n == m.to
        l == Append(log[n], [term |-> currentTerm[n], value |-> 0])
    IN /\ role' = [role EXCEPT ![n] = "leader"]
       /\ leaderId' = [leaderId EXCEPT ![n] = n]
       /\ votedForMe' = [votedForMe EXCEPT ![n] = votes]
       /\ log' = [log EXCEPT ![n] = l]
       /\ matchIdx' = [matchIdx EXCEPT ![n] =
                          [p \in Nodes |-> IF p = n THEN Len(l) ELSE 0]]
       /\ AdvanceNext(n, l)
       /\ lastAckedMsgId' = [lastAckedMsgId EXCEPT ![n] = msgId[n]]
       /\ msgId' = [msgId EXCEPT ![n] = @ + NumPeers]
       /\ Consume(m, Broadcast(n, l, [p \in Nodes |-> Len(l)], msgId[n]))
       /\ UNCHANGED <<currentTerm, votedFor, commitIdx, matchMsgId>>

RecvRequestVoteResponse(m) ==
    /\ m \in network
    /\ m.type = "RequestVoteResponse"
    /\ LET n == m.to
           fresh == IF m.prevote
                    THEN role[n] = "pre-candidate" /\ m.requestTerm = currentTerm[n] + 1
                    ELSE role[n] = "candidate" /\ m.requestTerm = currentTerm[n]
           votes == votedForMe[n] \cup {m.from}
       IN IF m.term > currentTerm[n] THEN StepDown(m)
          ELSE IF ~fresh \/ ~m.voteGranted THEN Ignore(m)
          ELSE IF IsMajority(votes \cup {n})
          THEN (IF m.prevote THEN BecomeCandidate(m) ELSE BecomeLeader(m, votes))
          ELSE /\ votedForMe' = [votedForMe EXCEPT ![n] = votes]
               /\ Consume(m, {})
               /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log,
                              commitIdx, nextIdx, matchIdx, msgId, matchMsgId,
                              lastAckedMsgId>>

-----------------------------------------------------------------------------
(* Replication *)

AppendResponse(m, t, ok, idx) ==
    [type |-> "AppendEntriesResponse", from |-> m.to, to |-> m.from,
     term |-> t, msgId |-> m.msgId, success |-> ok, currentIdx |-> idx]

\* The previous entry is missing or conflicts. A conflicting one is deleted.
RejectEntries(m) ==
    LET n == m.to
        l == IF m.prevLogIdx <= Len(log[n]) /\ m.prevLogIdx > commitIdx[n]
             THEN SubSeq(log[n], 1, m.prevLogIdx - 1)
             ELSE log[n]
    IN /\ log' = [log EXCEPT ![n] = l]
       /\ Consume(m, {AppendResponse(m, m.term, FALSE, Len(l))})
       /\ UNCHANGED <<commitIdx, msgId>>

AcceptEntries(m) ==
    LET n == m.to
        prev == m.prevLogIdx
        cnt == Len(m.entries)
        differing == {i \in 1..cnt : \/ prev + i > Len(log[n])
                                     \/ TermAt(log[n], prev + i) # m.entries[i].term}
        l == IF differing = {}
             THEN log[n]
             ELSE LET k == CHOOSE i \in differing : \A j \in differing : i <= j
                  IN SubSeq(log[n], 1, prev + k - 1) \o SubSeq(m.entries, k, cnt)
    IN /\ log' = [log EXCEPT ![n] = l]
       /\ commitIdx' = [commitIdx EXCEPT ![n] =
                           Max2(@, Min2(m.leaderCommit, Len(l)))]
       /\ msgId' = [msgId EXCEPT ![n] = Max2(@, m.msgId)]
       /\ Consume(m, {AppendResponse(m, m.term, TRUE, prev + cnt)})

RecvAppendEntries(m) ==
    /\ m \in network
    /\ m.type = "AppendEntries"
    /\ LET n == m.to
           prevOk == /\ m.prevLogIdx <= Len(log[n])
                     /\ TermAt(log[n], m.prevLogIdx) = m.prevLogTerm
       IN IF m.term < currentTerm[n]
          THEN /\ Consume(m, {AppendResponse(m, currentTerm[n], FALSE, Len(log[n]))})
               /\ UNCHANGED serverVars
          ELSE /\ role' = [role EXCEPT ![n] = "follower"]
               /\ currentTerm' = [currentTerm EXCEPT ![n] = m.term]
               /\ votedFor' = IF m.term > currentTerm[n]
                              THEN [votedFor EXCEPT ![n] = 0]
                              ELSE votedFor
               /\ leaderId' = [leaderId EXCEPT ![n] = m.from]
               /\ IF prevOk THEN AcceptEntries(m) ELSE RejectEntries(m)
               /\ UNCHANGED <<votedForMe, nextIdx, matchIdx, matchMsgId,
                              lastAckedMsgId>>

RetryAppend(m) ==
    LET n == m.to
        p == m.from
        nxt == Max2(1, Min2(m.currentIdx + 1, Len(log[n])))
    IN /\ msgId' = [msgId EXCEPT ![n] = @ + 1]
       /\ nextIdx' = [nextIdx EXCEPT ![n][p] = Len(log[n]) + 1]
       /\ Consume(m, {AppendRequest(n, p, log[n], nxt, msgId[n] + 1)})
       /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log, commitIdx,
                      votedForMe, matchIdx, matchMsgId, lastAckedMsgId>>

\* A leader's next_idx is always past its log here, so the flush sends nothing.
RecordAck(m) ==
    LET n == m.to
        p == m.from
        matched == [matchIdx[n] EXCEPT ![p] = Max2(@, m.currentIdx)]
        c == QuorumValue(matched)
    IN /\ matchIdx' = [matchIdx EXCEPT ![n] = matched]
       /\ matchMsgId' = [matchMsgId EXCEPT ![n][p] = Max2(@, m.msgId)]
       /\ commitIdx' = IF c > commitIdx[n] /\ TermAt(log[n], c) = currentTerm[n]
                       THEN [commitIdx EXCEPT ![n] = c]
                       ELSE commitIdx
       /\ Consume(m, {})
       /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log, votedForMe,
                      nextIdx, msgId, lastAckedMsgId>>

RecvAppendEntriesResponse(m) ==
    /\ m \in network
    /\ m.type = "AppendEntriesResponse"
    /\ LET n == m.to
           p == m.from
           stale == \/ role[n] # "leader"
                    \/ m.term < currentTerm[n]
                    \/ m.msgId < matchMsgId[n][p]
       IN IF stale THEN Ignore(m)
          ELSE IF m.term > currentTerm[n] THEN StepDown(m)
          ELSE IF m.success THEN RecordAck(m)
          ELSE IF m.currentIdx < matchIdx[n][p] THEN Ignore(m)
          ELSE RetryAppend(m)

DropMessage(m) ==
    /\ m \in network
    /\ Ignore(m)

-----------------------------------------------------------------------------

Next ==
    \/ \E n \in Nodes : ElectionTimeout(n)
    \/ \E n \in Nodes, quorumDue \in BOOLEAN : HeartbeatTimeout(n, quorumDue)
    \/ \E n \in Nodes, v \in Values : LogAppend(n, v)
    \/ \E m \in {x \in network : x.type = "RequestVote"}, recent \in BOOLEAN :
           RecvRequestVote(m, recent)
    \/ \E m \in {x \in network : x.type = "RequestVoteResponse"} :
           RecvRequestVoteResponse(m)
    \/ \E m \in {x \in network : x.type = "AppendEntries"} :
           RecvAppendEntries(m)
    \/ \E m \in {x \in network : x.type = "AppendEntriesResponse"} :
           RecvAppendEntriesResponse(m)
    \/ \E m \in network : DropMessage(m)

StateConstraint ==
    /\ Cardinality(network) <= 2
    /\ \A n \in Nodes : /\ currentTerm[n] <= 1
                        /\ Len(log[n]) <= 2
                        /\ msgId[n] <= 5

=============================================================================
