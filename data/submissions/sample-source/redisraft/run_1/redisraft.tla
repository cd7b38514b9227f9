---------------------------- MODULE redisraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network

vars == <<role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network>>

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

---------------------------------------------------------------------------
(* Helpers *)

Min2(a, b) == IF a < b THEN a ELSE b
Max2(a, b) == IF a > b THEN a ELSE b
Least(S) == CHOOSE x \in S : \A y \in S : x <= y
Greatest(S) == CHOOSE x \in S : \A y \in S : x >= y

Majority == (Cardinality(Nodes) \div 2) + 1

\* The highest value that a majority of the nodes has reached.
QuorumValue(f) ==
    Greatest({v \in {f[p] : p \in Nodes} :
                Cardinality({q \in Nodes : f[q] >= v}) >= Majority})

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))

\* The working state of server n during a call; "out" collects what it sends.
Load(n) ==
    [id        |-> n,
     state     |-> role[n],
     term      |-> currentTerm[n],
     vote      |-> votedFor[n],
     leader    |-> leaderId[n],
     ents      |-> log[n],
     commit    |-> commitIdx[n],
     votes     |-> votedForMe[n],
     next      |-> nextIdx[n],
     match     |-> matchIdx[n],
     mid       |-> msgId[n],
     matchMid  |-> matchMsgId[n],
     lastAcked |-> lastAckedMsgId[n],
     out       |-> {}]

\* Ends a call: writes the working state back and updates the network.
Store(n, result, consumed) ==
    \E s \in {result} :
        /\ role' = [role EXCEPT ![n] = s.state]
        /\ currentTerm' = [currentTerm EXCEPT ![n] = s.term]
        /\ votedFor' = [votedFor EXCEPT ![n] = s.vote]
        /\ leaderId' = [leaderId EXCEPT ![n] = s.leader]
        /\ log' = [log EXCEPT ![n] = s.ents]
        /\ commitIdx' = [commitIdx EXCEPT ![n] = s.commit]
        /\ votedForMe' = [votedForMe EXCEPT ![n] = s.votes]
        /\ nextIdx' = [nextIdx EXCEPT ![n] = s.next]
        /\ matchIdx' = [matchIdx EXCEPT ![n] = s.match]
        /\ msgId' = [msgId EXCEPT ![n] = s.mid]
        /\ matchMsgId' = [matchMsgId EXCEPT ![n] = s.matchMid]
        /\ lastAckedMsgId' = [lastAckedMsgId EXCEPT ![n] = s.lastAcked]
        /\ network' = (network \ consumed) \cup s.out

Peers(s) == Nodes \ {s.id}

Emit(s, msgs) == [s EXCEPT !.out = s.out \cup msgs]

---------------------------------------------------------------------------
(* The library's internal functions *)

\* raft_set_current_term
SetTerm(s, t) == IF t > s.term THEN [s EXCEPT !.term = t, !.vote = 0] ELSE s

\* raft_become_follower
BecomeFollower(s) == [s EXCEPT !.state = "follower", !.leader = 0]

\* raft_send_requestvote, to every peer
SendRequestVotes(s) ==
    LET pre == (s.state = "pre-candidate")
    IN Emit(s, {[type        |-> "RequestVote",
                 from        |-> s.id,
                 to          |-> p,
                 term        |-> IF pre THEN s.term + 1 ELSE s.term,
                 prevote     |-> pre,
                 lastLogIdx  |-> Len(s.ents),
                 lastLogTerm |-> LastTerm(s.ents)] : p \in Peers(s)})

\* raft_send_appendentries: one message carries the whole rest of the log.
SendAppend(s, p) ==
    LET nx  == s.next[p]
        es  == IF nx > Len(s.ents) THEN <<>> ELSE SubSeq(s.ents, nx, Len(s.ents))
        req == [type         |-> "AppendEntries",
                from         |-> s.id,
                to           |-> p,
                term         |-> s.term,
                msgId        |-> s.mid + 1,
                prevLogIdx   |-> nx - 1,
                prevLogTerm  |-> TermAt(s.ents, nx - 1),
                leaderCommit |-> s.commit,
                entries      |-> es]
    IN [s EXCEPT !.mid = s.mid + 1,
                 !.next[p] = nx + Len(es),
                 !.out = s.out \cup {req}]

\* Sends to each of the targets, in increasing order of id.
RECURSIVE SendAppendTo(_, _)
SendAppendTo(s, targets) ==
    IF targets = {}
    THEN s
    ELSE LET p == Least(targets)
         IN SendAppendTo(SendAppend(s, p), targets \ {p})

\* raft_election_start, then raft_become_precandidate
StartElection(s) ==
    SendRequestVotes([s EXCEPT !.leader = 0, !.votes = {}, !.state = "pre-candidate"])

\* raft_become_candidate
BecomeCandidate(s) ==
    SendRequestVotes([s EXCEPT !.term = s.term + 1,
                               !.votes = {},
                               !.vote = s.id,
                               !.leader = 0,
                               !.state = "candidate"])

\* raft_become_leader
BecomeLeader(s) ==
    LET cur == Len(s.ents) + 1
        s1  == [s EXCEPT
                  !.ents = Append(s.ents, [term |-> s.term, value |-> 0]),
                  !.state = "leader",
                  !.leader = s.id,
                  !.lastAcked = s.mid,
                  !.next = [p \in Nodes |-> IF p = s.id THEN s.next[p] ELSE cur],
                  !.match = [p \in Nodes |-> IF p = s.id THEN cur ELSE 0]]
    IN SendAppendTo(s1, Peers(s))

\* raft_update_commit_idx
UpdateCommit(s) ==
    LET c == QuorumValue(s.match)
    IN IF c > s.commit /\ TermAt(s.ents, c) = s.term
       THEN [s EXCEPT !.commit = c]
       ELSE s

\* raft_flush, on a leader
Flush(s, syncIdx) ==
    LET s1 == [s EXCEPT !.match[s.id] = Max2(s.match[s.id], syncIdx)]
    IN SendAppendTo(UpdateCommit(s1), {p \in Peers(s) : s.next[p] <= Len(s.ents)})

\* The quorum check of raft_periodic
CheckQuorum(s) ==
    LET qid == QuorumValue([p \in Nodes |-> IF p = s.id THEN s.mid ELSE s.matchMid[p]])
        s1  == IF s.lastAcked = qid THEN BecomeFollower(s) ELSE s
    IN [s1 EXCEPT !.lastAcked = qid]

---------------------------------------------------------------------------
(* Message handlers *)

HandleRequestVote(s, m, recent) ==
    LET hasLeader == m.prevote /\ s.leader # 0 /\ s.leader # m.from /\ recent
        s1 == IF (~m.prevote) /\ s.term < m.term
              THEN BecomeFollower(SetTerm(s, m.term))
              ELSE s
        votedOther == s1.term = m.term /\ s1.vote # 0 /\ s1.vote # m.from
        lt == LastTerm(s.ents)
        behind == (m.lastLogTerm < lt)
                  \/ (m.lastLogTerm = lt /\ m.lastLogIdx < Len(s.ents))
        grant == (~hasLeader) /\ (s1.term <= m.term) /\ (~votedOther) /\ (~behind)
        s2 == IF grant /\ (~m.prevote)
              THEN [s1 EXCEPT !.vote = m.from, !.leader = 0]
              ELSE s1
    IN Emit(s2, {[type        |-> "RequestVoteResponse",
                  from        |-> s.id,
                  to          |-> m.from,
                  term        |-> s2.term,
                  prevote     |-> m.prevote,
                  requestTerm |-> m.term,
                  voteGranted |-> grant]})

HandleRequestVoteResponse(s, m) ==
    LET fresh == IF m.prevote
                 THEN s.state = "pre-candidate" /\ m.requestTerm = s.term + 1
                 ELSE s.state = "candidate" /\ m.requestTerm = s.term
        s1    == [s EXCEPT !.votes = s.votes \cup {m.from}]
        won   == Cardinality(s1.votes \cup {s.id}) >= Majority
    IN IF m.term > s.term THEN BecomeFollower(SetTerm(s, m.term))
       ELSE IF ~(fresh /\ m.voteGranted) THEN s
       ELSE IF ~won THEN s1
       ELSE IF s.state = "pre-candidate" THEN BecomeCandidate(s1)
       ELSE BecomeLeader(s1)

AppendReply(s, m, ok, idx) ==
    Emit(s, {[type       |-> "AppendEntriesResponse",
              from       |-> s.id,
              to         |-> m.from,
              term       |-> s.term,
              msgId      |-> m.msgId,
              success    |-> ok,
              currentIdx |-> idx]})

RejectAppend(s, m) == AppendReply(s, m, FALSE, Len(s.ents))

\* The part of raft_recv_appendentries after the previous entry has matched.
AcceptAppend(s, m) ==
    LET prev == m.prevLogIdx
        cnt  == Len(m.entries)
        s1   == [s EXCEPT !.mid = Max2(s.mid, m.msgId)]
        \* Positions in the request whose entry is missing or conflicts.
        diff == {i \in 1..cnt :
                   IF prev + i > Len(s.ents)
                   THEN TRUE
                   ELSE s.ents[prev + i].term # m.entries[i].term}
        k    == IF diff = {} THEN cnt + 1 ELSE Least(diff)
        \* A conflict with a committed entry returns early, with success set.
        fatal == diff # {} /\ prev + k <= Len(s.ents) /\ prev + k <= s.commit
        newLog == IF diff = {}
                  THEN s.ents
                  ELSE SubSeq(s.ents, 1, prev + k - 1) \o SubSeq(m.entries, k, cnt)
        newCommit == IF s.commit < m.leaderCommit
                     THEN Min2(Max2(Len(newLog), 1), m.leaderCommit)
                     ELSE s.commit
    IN IF fatal
       THEN AppendReply(s1, m, TRUE, prev + k - 1)
       ELSE AppendReply([s1 EXCEPT !.ents = newLog, !.commit = newCommit],
                        m, TRUE, prev + cnt)

HandleAppendEntries(s, m) ==
    LET prev == m.prevLogIdx
        s0   == SetTerm(s, m.term)
        s1   == [s0 EXCEPT !.state = "follower", !.leader = m.from]
    IN IF m.term < s.term THEN RejectAppend(s, m)
       ELSE IF prev > Len(s.ents) THEN RejectAppend(s1, m)
       ELSE IF TermAt(s.ents, prev) = m.prevLogTerm THEN AcceptAppend(s1, m)
       ELSE IF prev <= s.commit THEN RejectAppend(s1, m)
       ELSE RejectAppend([s1 EXCEPT !.ents = SubSeq(s.ents, 1, prev - 1)], m)

HandleAppendEntriesResponse(s, m) ==
    LET p == m.from
    IN IF s.state # "leader" THEN s
       ELSE IF m.msgId < s.matchMid[p] \/ m.term < s.term THEN s
       ELSE IF m.term > s.term THEN BecomeFollower(SetTerm(s, m.term))
       ELSE IF m.success
            THEN Flush([s EXCEPT !.match[p] = Max2(s.match[p], m.currentIdx),
                                 !.matchMid[p] = Max2(s.matchMid[p], m.msgId)], 0)
       ELSE IF m.currentIdx < s.match[p] THEN s
       ELSE SendAppend([s EXCEPT !.next[p] = Max2(1, Min2(m.currentIdx + 1, Len(s.ents)))], p)

---------------------------------------------------------------------------
(* Actions *)

ElectionTimeout(n) ==
    /\ role[n] # "leader"
    /\ Store(n, StartElection(Load(n)), {})

HeartbeatTimeout(n, quorumDue) ==
    /\ role[n] = "leader"
    /\ LET s  == Load(n)
           s1 == SendAppendTo([s EXCEPT !.mid = s.mid + 1], Peers(s))
           s2 == IF quorumDue THEN CheckQuorum(s1) ELSE s1
       IN Store(n, s2, {})

LogAppend(n, v) ==
    /\ role[n] = "leader"
    /\ LET s  == Load(n)
           s1 == [s EXCEPT !.ents = Append(s.ents, [term |-> s.term, value |-> v])]
       IN Store(n, Flush(s1, Len(s1.ents)), {})

RecvRequestVote(m, recent) ==
    /\ m \in network
    /\ m.type = "RequestVote"
    /\ Store(m.to, HandleRequestVote(Load(m.to), m, recent), {m})

RecvRequestVoteResponse(m) ==
    /\ m \in network
    /\ m.type = "RequestVoteResponse"
    /\ Store(m.to, HandleRequestVoteResponse(Load(m.to), m), {m})

RecvAppendEntries(m) ==
    /\ m \in network
    /\ m.type = "AppendEntries"
    /\ Store(m.to, HandleAppendEntries(Load(m.to), m), {m})

RecvAppendEntriesResponse(m) ==
    /\ m \in network
    /\ m.type = "AppendEntriesResponse"
    /\ Store(m.to, HandleAppendEntriesResponse(Load(m.to), m), {m})

DropMessage(m) ==
    /\ m \in network
    /\ network' = network \ {m}
    /\ UNCHANGED <<role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
                   nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId>>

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

\* Bounds for model checking; used only by the cfg.
StateConstraint ==
    /\ Cardinality(network) <= 3
    /\ \A n \in Nodes :
          /\ currentTerm[n] <= 1
          /\ Len(log[n]) <= 2
          /\ msgId[n] <= 5

===========================================================================
