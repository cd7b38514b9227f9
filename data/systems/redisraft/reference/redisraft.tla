------------------------------ MODULE redisraft ------------------------------
(* A model-written reference for src/raft_server.c of RedisLabs/raft.        *)
(* The operators follow the C functions: each takes and returns `me`, one    *)
(* server's state, with the messages that it has sent so far in `me.sent`.   *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
          nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId, network

serverVars == <<role, currentTerm, votedFor, leaderId, log, commitIdx, votedForMe,
                nextIdx, matchIdx, msgId, matchMsgId, lastAckedMsgId>>
vars == <<serverVars, network>>

Each(value) == [n \in Nodes |-> value]

Init ==
    /\ role = Each("follower")
    /\ currentTerm = Each(0)
    /\ votedFor = Each(0)
    /\ leaderId = Each(0)
    /\ log = Each(<<>>)
    /\ commitIdx = Each(0)
    /\ votedForMe = Each({})
    /\ nextIdx = Each(Each(1))
    /\ matchIdx = Each(Each(0))
    /\ msgId = Each(0)
    /\ matchMsgId = Each(Each(0))
    /\ lastAckedMsgId = Each(0)
    /\ network = {}

Server(n) ==
    [id |-> n, role |-> role[n], term |-> currentTerm[n], votedFor |-> votedFor[n],
     leader |-> leaderId[n], log |-> log[n], commit |-> commitIdx[n],
     voters |-> votedForMe[n], next |-> nextIdx[n], match |-> matchIdx[n],
     msgId |-> msgId[n], matchMsgId |-> matchMsgId[n],
     lastAcked |-> lastAckedMsgId[n], sent |-> {}]

\* Ends a call that took the messages `consumed` and left the server as `me`.
Return(me, consumed) ==
    /\ role' = [role EXCEPT ![me.id] = me.role]
    /\ currentTerm' = [currentTerm EXCEPT ![me.id] = me.term]
    /\ votedFor' = [votedFor EXCEPT ![me.id] = me.votedFor]
    /\ leaderId' = [leaderId EXCEPT ![me.id] = me.leader]
    /\ log' = [log EXCEPT ![me.id] = me.log]
    /\ commitIdx' = [commitIdx EXCEPT ![me.id] = me.commit]
    /\ votedForMe' = [votedForMe EXCEPT ![me.id] = me.voters]
    /\ nextIdx' = [nextIdx EXCEPT ![me.id] = me.next]
    /\ matchIdx' = [matchIdx EXCEPT ![me.id] = me.match]
    /\ msgId' = [msgId EXCEPT ![me.id] = me.msgId]
    /\ matchMsgId' = [matchMsgId EXCEPT ![me.id] = me.matchMsgId]
    /\ lastAckedMsgId' = [lastAckedMsgId EXCEPT ![me.id] = me.lastAcked]
    /\ network' = (network \ consumed) \cup me.sent

Lesser(a, b) == IF a <= b THEN a ELSE b
Greater(a, b) == IF a >= b THEN a ELSE b
Others(me) == Nodes \ {me.id}
IsMajority(nodes) == Cardinality(nodes) > Cardinality(Nodes) \div 2
EntryTerm(me, idx) == IF idx \in DOMAIN me.log THEN me.log[idx].term ELSE 0

\* The highest value of f that a majority has reached.
Median(f) ==
    LET reached == {f[n] : n \in {k \in Nodes : IsMajority({p \in Nodes : f[p] >= f[k]})}}
    IN CHOOSE x \in reached : \A y \in reached : x >= y

-----------------------------------------------------------------------------
(* Sending *)

SendRequestVotes(me) ==
    LET prevote == me.role = "pre-candidate" IN
    [me EXCEPT !.sent = @ \cup
        {[type |-> "RequestVote", from |-> me.id, to |-> p, prevote |-> prevote,
          term |-> IF prevote THEN me.term + 1 ELSE me.term,
          lastLogIdx |-> Len(me.log), lastLogTerm |-> EntryTerm(me, Len(me.log))]
         : p \in Others(me)}]

\* Each target, in order of id, gets the next message id and the rest of the log.
SendAppendEntries(me, targets) ==
    [me EXCEPT
        !.sent = @ \cup
            {[type |-> "AppendEntries", from |-> me.id, to |-> p, term |-> me.term,
              msgId |-> me.msgId + Cardinality({q \in targets : q <= p}),
              prevLogIdx |-> me.next[p] - 1, prevLogTerm |-> EntryTerm(me, me.next[p] - 1),
              leaderCommit |-> me.commit, entries |-> SubSeq(me.log, me.next[p], Len(me.log))]
             : p \in targets},
        !.msgId = @ + Cardinality(targets),
        !.next = [p \in Nodes |-> IF p \in targets THEN Len(me.log) + 1 ELSE me.next[p]]]

Flush(me) ==
    LET agreed == Median(me.match)
        commits == agreed > me.commit /\ EntryTerm(me, agreed) = me.term
    IN SendAppendEntries([me EXCEPT !.commit = IF commits THEN agreed ELSE @],
                         {p \in Others(me) : me.next[p] <= Len(me.log)})

AppendOwn(me, v) ==
    [me EXCEPT !.log = Append(@, [term |-> me.term, value |-> v]),
               !.match[me.id] = Len(me.log) + 1]

-----------------------------------------------------------------------------
(* Changes of role *)

BecomeFollower(me) == [me EXCEPT !.role = "follower", !.leader = 0]

AdoptTerm(me, t) ==
    IF t > me.term THEN BecomeFollower([me EXCEPT !.term = t, !.votedFor = 0]) ELSE me

BecomePreCandidate(me) ==
    SendRequestVotes([me EXCEPT !.role = "pre-candidate", !.leader = 0, !.voters = {}])

BecomeCandidate(me) ==
    SendRequestVotes([me EXCEPT !.role = "candidate", !.term = @ + 1, !.votedFor = me.id,
                                !.leader = 0, !.voters = {}])

\* The acknowledged message ids stay as an earlier term left them.
BecomeLeader(me) ==
    LET leader == [me EXCEPT
            !.role = "leader", !.leader = me.id, !.lastAcked = me.msgId, !.match = Each(0),
            !.next = [p \in Nodes |-> IF p = me.id THEN me.next[p] ELSE Len(me.log) + 1]]
    IN SendAppendEntries(AppendOwn(leader, 0), Others(me))

Heartbeat(me) == SendAppendEntries([me EXCEPT !.msgId = @ + 1], Others(me))

CheckQuorum(me) ==
    LET acked == Median([me.matchMsgId EXCEPT ![me.id] = me.msgId]) IN
    IF acked = me.lastAcked THEN BecomeFollower(me) ELSE [me EXCEPT !.lastAcked = acked]

Periodic(me, quorumDue) == IF quorumDue THEN CheckQuorum(Heartbeat(me)) ELSE Heartbeat(me)

-----------------------------------------------------------------------------
(* Receiving *)

OnRequestVote(before, m, recent) ==
    LET me == IF m.prevote THEN before ELSE AdoptTerm(before, m.term)
        loyal == m.prevote /\ recent /\ me.leader \notin {0, m.from}
        free == m.term > me.term \/ (m.term = me.term /\ me.votedFor \in {0, m.from})
        lastTerm == EntryTerm(me, Len(me.log))
        behind == \/ m.lastLogTerm < lastTerm
                  \/ m.lastLogTerm = lastTerm /\ m.lastLogIdx < Len(me.log)
        granted == ~loyal /\ free /\ ~behind
        after == IF granted /\ ~m.prevote THEN [me EXCEPT !.votedFor = m.from, !.leader = 0]
                 ELSE me
    IN [after EXCEPT !.sent =
          {[type |-> "RequestVoteResponse", from |-> me.id, to |-> m.from, term |-> me.term,
            prevote |-> m.prevote, requestTerm |-> m.term, voteGranted |-> granted]}]

\* A server's own vote is counted without a flag.
OnVoteResponse(me, m) ==
    LET current == IF m.prevote THEN me.role = "pre-candidate" /\ m.requestTerm = me.term + 1
                   ELSE me.role = "candidate" /\ m.requestTerm = me.term
        counted == [me EXCEPT !.voters = @ \cup {m.from}]
    IN IF m.term > me.term THEN AdoptTerm(me, m.term)
       ELSE IF ~current \/ ~m.voteGranted THEN me
       ELSE IF ~IsMajority(counted.voters \cup {me.id}) THEN counted
       ELSE IF m.prevote THEN BecomeCandidate(counted)
       ELSE BecomeLeader(counted)

Respond(me, m, success) ==
    [me EXCEPT !.sent =
        {[type |-> "AppendEntriesResponse", from |-> me.id, to |-> m.from, term |-> me.term,
          msgId |-> m.msgId, success |-> success,
          currentIdx |-> IF success THEN m.prevLogIdx + Len(m.entries) ELSE Len(me.log)]}]

Accept(me, m) ==
    LET nothingNew == \A i \in DOMAIN m.entries :
                          EntryTerm(me, m.prevLogIdx + i) = m.entries[i].term
        merged == IF nothingNew THEN me.log ELSE SubSeq(me.log, 1, m.prevLogIdx) \o m.entries
    IN [me EXCEPT !.log = merged, !.msgId = Greater(@, m.msgId),
                  !.commit = Greater(@, Lesser(Len(merged), m.leaderCommit))]

OnAppendEntries(before, m) ==
    LET me == [AdoptTerm(before, m.term) EXCEPT !.role = "follower", !.leader = m.from] IN
    IF m.term < before.term THEN Respond(before, m, FALSE)
    ELSE IF m.prevLogIdx > Len(me.log) THEN Respond(me, m, FALSE)
    ELSE IF EntryTerm(me, m.prevLogIdx) /= m.prevLogTerm
    THEN Respond([me EXCEPT !.log = SubSeq(@, 1, m.prevLogIdx - 1)], m, FALSE)
    ELSE Respond(Accept(me, m), m, TRUE)

\* Only a leader looks at the term, and only if the message id is not outdated.
OnAppendResponse(me, m) ==
    IF me.role /= "leader" \/ m.msgId < me.matchMsgId[m.from] \/ m.term < me.term THEN me
    ELSE IF m.term > me.term THEN AdoptTerm(me, m.term)
    ELSE IF m.success
    THEN Flush([me EXCEPT !.match[m.from] = Greater(@, m.currentIdx),
                          !.matchMsgId[m.from] = m.msgId])
    ELSE IF m.currentIdx < me.match[m.from] THEN me
    ELSE SendAppendEntries([me EXCEPT !.next[m.from] = Lesser(m.currentIdx + 1, Len(me.log))],
                           {m.from})

-----------------------------------------------------------------------------
(* Actions *)

ElectionTimeout(n) ==
    /\ role[n] /= "leader"
    /\ Return(BecomePreCandidate(Server(n)), {})

HeartbeatTimeout(n, quorumDue) ==
    /\ role[n] = "leader"
    /\ Return(Periodic(Server(n), quorumDue), {})

LogAppend(n, v) ==
    /\ role[n] = "leader"
    /\ Return(Flush(AppendOwn(Server(n), v)), {})

RecvRequestVote(m, recent) == Return(OnRequestVote(Server(m.to), m, recent), {m})

RecvRequestVoteResponse(m) == Return(OnVoteResponse(Server(m.to), m), {m})

RecvAppendEntries(m) == Return(OnAppendEntries(Server(m.to), m), {m})

RecvAppendEntriesResponse(m) == Return(OnAppendResponse(Server(m.to), m), {m})

DropMessage(m) == network' = network \ {m} /\ UNCHANGED serverVars

OfType(type) == {m \in network : m.type = type}

Next ==
    \/ \E n \in Nodes : ElectionTimeout(n)
    \/ \E n \in Nodes, quorumDue \in BOOLEAN : HeartbeatTimeout(n, quorumDue)
    \/ \E n \in Nodes, v \in Values : LogAppend(n, v)
    \/ \E m \in OfType("RequestVote"), recent \in BOOLEAN : RecvRequestVote(m, recent)
    \/ \E m \in OfType("RequestVoteResponse") : RecvRequestVoteResponse(m)
    \/ \E m \in OfType("AppendEntries") : RecvAppendEntries(m)
    \/ \E m \in OfType("AppendEntriesResponse") : RecvAppendEntriesResponse(m)
    \/ \E m \in network : DropMessage(m)

Spec == Init /\ [][Next]_vars
=============================================================================
