---------------------------- MODULE redisraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network

vars == <<role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network>>

---------------------------------------------------------------------------
\* Helpers

MinOf(a, b) == IF a < b THEN a ELSE b
MaxOf(a, b) == IF a > b THEN a ELSE b

Peers(n) == Nodes \ {n}

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))

IsMajority(S) == 2 * Cardinality(S) > Cardinality(Nodes)

\* The largest value that a majority of the nodes has reached.
QuorumValue(f) ==
    LET reached == {v \in {f[p] : p \in Nodes} :
                       IsMajority({q \in Nodes : f[q] >= v})}
    IN CHOOSE v \in reached : \A w \in reached : w <= v

VoteRequests(n, t, pre) ==
    {[type |-> "RequestVote", from |-> n, to |-> p, term |-> t,
      prevote |-> pre, lastLogIdx |-> Len(log[n]),
      lastLogTerm |-> LastTerm(log[n])] : p \in Peers(n)}

\* raft_send_appendentries to each target, in node order. l is the log of n,
\* nxt its next indexes and base its msg_id before the first send. Each
\* message takes a fresh id, and next_idx moves past the entries sent.
\* net is the network to which the messages are added.
SendAppends(n, targets, l, nxt, base, commit, net) ==
    /\ network' = net \cup
          {[type |-> "AppendEntries", from |-> n, to |-> p,
            term |-> currentTerm[n],
            msgId |-> base + Cardinality({q \in targets : q <= p}),
            prevLogIdx |-> nxt[p] - 1,
            prevLogTerm |-> TermAt(l, nxt[p] - 1),
            leaderCommit |-> commit,
            entries |-> IF nxt[p] > Len(l) THEN <<>>
                        ELSE SubSeq(l, nxt[p], Len(l))] : p \in targets}
    /\ msgId' = [msgId EXCEPT ![n] = base + Cardinality(targets)]
    /\ nextIdx' = [nextIdx EXCEPT ![n] =
          [p \in Nodes |-> IF p \in targets THEN MaxOf(nxt[p], Len(l) + 1)
                           ELSE nxt[p]]]

\* raft_flush on leader n, with log l and match indexes mat.
Flush(n, l, mat, net) ==
    LET q == QuorumValue(mat)
        commit == IF q > commitIdx[n] /\ TermAt(l, q) = currentTerm[n]
                  THEN q ELSE commitIdx[n]
        targets == {p \in Peers(n) : nextIdx[n][p] <= Len(l)}
    IN /\ matchIdx' = [matchIdx EXCEPT ![n] = mat]
       /\ commitIdx' = [commitIdx EXCEPT ![n] = commit]
       /\ SendAppends(n, targets, l, nextIdx[n], msgId[n], commit, net)

\* A response m carries a higher term.
StepDown(m) ==
    /\ currentTerm' = [currentTerm EXCEPT ![m.to] = m.term]
    /\ votedFor' = [votedFor EXCEPT ![m.to] = 0]
    /\ role' = [role EXCEPT ![m.to] = "follower"]
    /\ leaderId' = [leaderId EXCEPT ![m.to] = 0]
    /\ network' = network \ {m}
    /\ UNCHANGED <<log, commitIdx, votedForMe, nextIdx, matchIdx, msgId,
                   matchMsgId, lastAckedMsgId>>

Discard(m) ==
    /\ network' = network \ {m}
    /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log, commitIdx,
                   votedForMe, nextIdx, matchIdx, msgId, matchMsgId,
                   lastAckedMsgId>>

BecomeCandidate(n, net) ==
    /\ role' = [role EXCEPT ![n] = "candidate"]
    /\ currentTerm' = [currentTerm EXCEPT ![n] = @ + 1]
    /\ votedFor' = [votedFor EXCEPT ![n] = n]
    /\ leaderId' = [leaderId EXCEPT ![n] = 0]
    /\ votedForMe' = [votedForMe EXCEPT ![n] = {}]
    /\ network' = net \cup VoteRequests(n, currentTerm[n] + 1, FALSE)
    /\ UNCHANGED <<log, commitIdx, nextIdx, matchIdx, msgId, matchMsgId,
                   lastAckedMsgId>>

BecomeLeader(n, votes, net) ==
    LET l == Append(log[n], [term |-> currentTerm[n], value |-> 0])
        nxt == [p \in Nodes |-> IF p = n THEN nextIdx[n][p] ELSE Len(l)]
    IN /\ role' = [role EXCEPT ![n] = "leader"]
       /\ leaderId' = [leaderId EXCEPT ![n] = n]
       /\ votedForMe' = [votedForMe EXCEPT ![n] = votes]
       /\ log' = [log EXCEPT ![n] = l]
       /\ matchIdx' = [matchIdx EXCEPT ![n] =
                          [p \in Nodes |-> IF p = n THEN Len(l) ELSE 0]]
       /\ lastAckedMsgId' = [lastAckedMsgId EXCEPT ![n] = msgId[n]]
       /\ SendAppends(n, Peers(n), l, nxt, msgId[n], commitIdx[n], net)
       /\ UNCHANGED <<currentTerm, votedFor, commitIdx, matchMsgId>>

---------------------------------------------------------------------------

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
        own == base + Cardinality(Peers(n))
        qid == QuorumValue([p \in Nodes |->
                               IF p = n THEN own ELSE matchMsgId[n][p]])
        lost == quorumDue /\ qid = lastAckedMsgId[n]
    IN /\ role[n] = "leader"
       /\ SendAppends(n, Peers(n), log[n], nextIdx[n], base, commitIdx[n],
                      network)
       /\ role' = [role EXCEPT ![n] = IF lost THEN "follower" ELSE @]
       /\ leaderId' = [leaderId EXCEPT ![n] = IF lost THEN 0 ELSE @]
       /\ lastAckedMsgId' =
             [lastAckedMsgId EXCEPT ![n] = IF quorumDue THEN qid ELSE @]
       /\ UNCHANGED <<currentTerm, votedFor, log, commitIdx, votedForMe,
                      matchIdx, matchMsgId>>

LogAppend(n, v) ==
    LET l == Append(log[n], [term |-> currentTerm[n], value |-> v])
        mat == [matchIdx[n] EXCEPT ![n] = MaxOf(@, Len(l))]
    IN /\ role[n] = "leader"
       /\ log' = [log EXCEPT ![n] = l]
       /\ Flush(n, l, mat, network)
       /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, votedForMe,
                      matchMsgId, lastAckedMsgId>>

RecvRequestVote(m, recent) ==
    /\ m \in network
    /\ m.type = "RequestVote"
    /\ LET n == m.to
           hasLeader == /\ m.prevote
                        /\ recent
                        /\ leaderId[n] # 0
                        /\ leaderId[n] # m.from
           bump == ~m.prevote /\ m.term > currentTerm[n]
           t == IF bump THEN m.term ELSE currentTerm[n]
           vf == IF bump THEN 0 ELSE votedFor[n]
           upToDate == \/ m.lastLogTerm > LastTerm(log[n])
                       \/ /\ m.lastLogTerm = LastTerm(log[n])
                          /\ m.lastLogIdx >= Len(log[n])
           grant == /\ ~hasLeader
                    /\ m.term >= t
                    /\ (m.term > t \/ vf = 0 \/ vf = m.from)
                    /\ upToDate
           voted == grant /\ ~m.prevote
           resp == [type |-> "RequestVoteResponse", from |-> n, to |-> m.from,
                    term |-> t, prevote |-> m.prevote,
                    requestTerm |-> m.term, voteGranted |-> grant]
       IN /\ currentTerm' = [currentTerm EXCEPT ![n] = t]
          /\ role' = [role EXCEPT ![n] = IF bump THEN "follower" ELSE @]
          /\ votedFor' = [votedFor EXCEPT ![n] = IF voted THEN m.from ELSE vf]
          /\ leaderId' = [leaderId EXCEPT ![n] = IF bump \/ voted THEN 0 ELSE @]
          /\ network' = (network \ {m}) \cup {resp}
    /\ UNCHANGED <<log, commitIdx, votedForMe, nextIdx, matchIdx, msgId,
                   matchMsgId, lastAckedMsgId>>

RecvRequestVoteResponse(m) ==
    /\ m \in network
    /\ m.type = "RequestVoteResponse"
    /\ LET n == m.to
           fresh == IF m.prevote
                    THEN role[n] = "pre-candidate" /\ m.requestTerm = currentTerm[n] + 1
                    ELSE role[n] = "candidate" /\ m.requestTerm = currentTerm[n]
           votes == votedForMe[n] \cup {m.from}
           net == network \ {m}
       IN IF m.term > currentTerm[n] THEN StepDown(m)
          ELSE IF ~fresh \/ ~m.voteGranted THEN Discard(m)
          ELSE IF ~IsMajority(votes \cup {n})
          THEN /\ votedForMe' = [votedForMe EXCEPT ![n] = votes]
               /\ network' = net
               /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log,
                              commitIdx, nextIdx, matchIdx, msgId, matchMsgId,
                              lastAckedMsgId>>
          ELSE IF m.prevote THEN BecomeCandidate(n, net)
          ELSE BecomeLeader(n, votes, net)

RecvAppendEntries(m) ==
    /\ m \in network
    /\ m.type = "AppendEntries"
    /\ LET n == m.to
           l == log[n]
           prev == m.prevLogIdx
           cnt == Len(m.entries)
           stale == m.term < currentTerm[n]
           missing == prev > Len(l)
           conflict == prev > 0 /\ ~missing /\ TermAt(l, prev) # m.prevLogTerm
           ok == ~stale /\ ~missing /\ ~conflict
           \* The entries of the message that the log does not hold yet.
           diff == {i \in 1..cnt : \/ prev + i > Len(l)
                                   \/ TermAt(l, prev + i) # m.entries[i].term}
           firstDiff == CHOOSE i \in diff : \A j \in diff : i <= j
           newLog == IF stale \/ missing THEN l
                     ELSE IF conflict
                     THEN (IF prev <= commitIdx[n] THEN l
                           ELSE SubSeq(l, 1, prev - 1))
                     ELSE IF diff = {} THEN l
                     ELSE SubSeq(l, 1, prev + firstDiff - 1)
                             \o SubSeq(m.entries, firstDiff, cnt)
           t == MaxOf(currentTerm[n], m.term)
           resp == [type |-> "AppendEntriesResponse", from |-> n, to |-> m.from,
                    term |-> t, msgId |-> m.msgId, success |-> ok,
                    currentIdx |-> IF ok THEN prev + cnt ELSE Len(newLog)]
       IN /\ currentTerm' = [currentTerm EXCEPT ![n] = t]
          /\ votedFor' = [votedFor EXCEPT ![n] =
                             IF m.term > currentTerm[n] THEN 0 ELSE @]
          /\ role' = [role EXCEPT ![n] = IF stale THEN @ ELSE "follower"]
          /\ leaderId' = [leaderId EXCEPT ![n] = IF stale THEN @ ELSE m.from]
          /\ log' = [log EXCEPT ![n] = newLog]
          /\ commitIdx' = [commitIdx EXCEPT ![n] =
                IF ok THEN MaxOf(@, MinOf(m.leaderCommit, Len(newLog))) ELSE @]
          /\ network' = (network \ {m}) \cup {resp}
    /\ UNCHANGED <<votedForMe, nextIdx, matchIdx, msgId, matchMsgId,
                   lastAckedMsgId>>

RecvAppendEntriesResponse(m) ==
    /\ m \in network
    /\ m.type = "AppendEntriesResponse"
    /\ LET n == m.to
           p == m.from
           net == network \ {m}
           ignored == \/ role[n] # "leader"
                      \/ m.msgId < matchMsgId[n][p]
                      \/ m.term < currentTerm[n]
           mat == [matchIdx[n] EXCEPT ![p] = MaxOf(@, m.currentIdx)]
           retry == [nextIdx[n] EXCEPT ![p] =
                        MaxOf(1, MinOf(m.currentIdx + 1, Len(log[n])))]
       IN IF ignored THEN Discard(m)
          ELSE IF m.term > currentTerm[n] THEN StepDown(m)
          ELSE /\ matchMsgId' = [matchMsgId EXCEPT ![n][p] = m.msgId]
               /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log,
                              votedForMe, lastAckedMsgId>>
               /\ IF m.success THEN Flush(n, log[n], mat, net)
                  ELSE IF m.currentIdx < matchIdx[n][p]
                  THEN /\ network' = net
                       /\ UNCHANGED <<commitIdx, nextIdx, matchIdx, msgId>>
                  ELSE /\ SendAppends(n, {p}, log[n], retry, msgId[n],
                                      commitIdx[n], net)
                       /\ UNCHANGED <<commitIdx, matchIdx>>

DropMessage(m) ==
    /\ m \in network
    /\ Discard(m)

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

\* Used only by the cfg.
StateConstraint ==
    /\ \A n \in Nodes : /\ currentTerm[n] <= 2
                        /\ Len(log[n]) <= 2
                        /\ msgId[n] <= 5
    /\ Cardinality(network) <= 2

===========================================================================
