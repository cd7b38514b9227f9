---------------------------- MODULE etcdraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

-----------------------------------------------------------------------------
\* Helpers

MinOf(a, b) == IF a <= b THEN a ELSE b
MaxOf(a, b) == IF a >= b THEN a ELSE b
Largest(S) == CHOOSE x \in S : \A y \in S : y <= x

IsQuorum(S) == 2 * Cardinality(S) > Cardinality(Nodes)

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t

\* raftLog.findConflictByTerm (the index that it returns)
FindConflictByTerm(l, i, t) ==
    IF i > Len(l) THEN i
    ELSE Largest({j \in 0..i : TermAt(l, j) <= t})

Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

-----------------------------------------------------------------------------
\* A step is computed on a record that holds the state of one node and the
\* messages that it has sent during the step.

Local(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     prs |-> progress[n], out |-> {}]

Install(result, consumed) ==
    \E s \in {result} :
        /\ role' = [role EXCEPT ![s.id] = s.role]
        /\ term' = [term EXCEPT ![s.id] = s.term]
        /\ vote' = [vote EXCEPT ![s.id] = s.vote]
        /\ lead' = [lead EXCEPT ![s.id] = s.lead]
        /\ log' = [log EXCEPT ![s.id] = s.log]
        /\ commit' = [commit EXCEPT ![s.id] = s.commit]
        /\ votesGranted' = [votesGranted EXCEPT ![s.id] = s.granted]
        /\ votesRejected' = [votesRejected EXCEPT ![s.id] = s.rejected]
        /\ progress' = [progress EXCEPT ![s.id] = s.prs]
        /\ network' = (network \ consumed) \cup s.out

Peers(s) == Nodes \ {s.id}

SendAll(s, ms) == [s EXCEPT !.out = @ \cup ms]
Send(s, m) == SendAll(s, {m})

-----------------------------------------------------------------------------
\* Sending appends and heartbeats

AppendMsg(s, p) ==
    LET nx == s.prs[p].next
    IN [Msg("MsgApp", s.id, p, s.term) EXCEPT
           !.index = nx - 1,
           !.logTerm = TermAt(s.log, nx - 1),
           !.entries = SubSeq(s.log, nx, Len(s.log)),
           !.commit = s.commit]

\* Progress.SentEntries and Progress.SentCommit
AfterSend(s, p) ==
    LET pr == s.prs[p]
    IN IF pr.state = "StateReplicate"
       THEN [pr EXCEPT !.next = MaxOf(@, Len(s.log) + 1),
                       !.paused = FALSE,
                       !.sentCommit = s.commit]
       ELSE [pr EXCEPT !.paused = (pr.next <= Len(s.log)),
                       !.sentCommit = s.commit]

\* raft.maybeSendAppend for each peer in targets
MaybeSendAppends(s, targets, sendIfEmpty) ==
    LET T == {p \in targets :
                 /\ ~s.prs[p].paused
                 /\ s.prs[p].next - 1 <= Len(s.log)
                 /\ (sendIfEmpty \/ s.prs[p].next <= Len(s.log))}
    IN [s EXCEPT
           !.prs = [p \in Nodes |-> IF p \in T THEN AfterSend(s, p) ELSE s.prs[p]],
           !.out = @ \cup {AppendMsg(s, p) : p \in T}]

SendAppend(s, p) == MaybeSendAppends(s, {p}, TRUE)
BcastAppend(s) == MaybeSendAppends(s, Peers(s), TRUE)

BcastHeartbeat(s) ==
    LET C(p) == MinOf(s.prs[p].match, s.commit)
        Beat(p) == [Msg("MsgHeartbeat", s.id, p, s.term) EXCEPT !.commit = C(p)]
        Pr(p) == IF p = s.id THEN s.prs[p]
                 ELSE [s.prs[p] EXCEPT !.sentCommit = C(p)]
    IN [s EXCEPT !.prs = [p \in Nodes |-> Pr(p)],
                 !.out = @ \cup {Beat(p) : p \in Peers(s)}]

\* raft.appendEntry, with the leader's acknowledgement to itself. With three
\* voters, that acknowledgement cannot advance the commit index.
AppendEntry(s, v) ==
    [s EXCEPT !.log = Append(@, [term |-> s.term, value |-> v]),
              !.prs[s.id].match = Len(s.log) + 1,
              !.prs[s.id].next = Len(s.log) + 2]

-----------------------------------------------------------------------------
\* Role changes

Reset(s, t) ==
    [s EXCEPT !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = 0,
              !.granted = {},
              !.rejected = {},
              !.prs = <<>>]

BecomeFollower(s, t, l) ==
    [Reset(s, t) EXCEPT !.role = "StateFollower", !.lead = l]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log), !.logTerm = LastTerm(s.log)] :
        p \in Peers(s)}

\* Both kinds of campaign include the node's vote for itself.
PreCampaign(s) ==
    SendAll([s EXCEPT !.role = "StatePreCandidate", !.lead = 0,
                      !.granted = {s.id}, !.rejected = {}],
            VoteRequests(s, "MsgPreVote", s.term + 1))

Campaign(s) ==
    SendAll([Reset(s, s.term + 1) EXCEPT !.role = "StateCandidate",
                                         !.vote = s.id,
                                         !.granted = {s.id}],
            VoteRequests(s, "MsgVote", s.term + 1))

BecomeLeader(s) ==
    LET fresh == [p \in Nodes |->
                    [state |-> IF p = s.id THEN "StateReplicate" ELSE "StateProbe",
                     match |-> IF p = s.id THEN Len(s.log) ELSE 0,
                     next |-> Len(s.log) + 1,
                     sentCommit |-> 0,
                     paused |-> FALSE]]
    IN AppendEntry([Reset(s, s.term) EXCEPT !.role = "StateLeader",
                                            !.lead = s.id,
                                            !.prs = fresh], 0)

-----------------------------------------------------------------------------
\* Message handlers, applied once the message's term has been dealt with

OnVoteRequest(s, m) ==
    LET pre == m.type = "MsgPreVote"
        respType == IF pre THEN "MsgPreVoteResp" ELSE "MsgVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (pre /\ m.term > s.term)
        upToDate == \/ m.logTerm > LastTerm(s.log)
                    \/ (m.logTerm = LastTerm(s.log) /\ m.index >= Len(s.log))
    IN IF canVote /\ upToDate
       THEN Send(IF pre THEN s ELSE [s EXCEPT !.vote = m.from],
                 Msg(respType, s.id, m.from, m.term))
       ELSE Send(s, [Msg(respType, s.id, m.from, s.term) EXCEPT !.reject = TRUE])

OnVoteResponse(s, m) ==
    LET expected == \/ (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
                    \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
        polled == IF m.from \in (s.granted \cup s.rejected) THEN s
                  ELSE IF m.reject THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                  ELSE [s EXCEPT !.granted = @ \cup {m.from}]
    IN IF ~expected THEN s
       ELSE IF IsQuorum(polled.granted)
       THEN (IF s.role = "StatePreCandidate"
             THEN Campaign(polled)
             ELSE BcastAppend(BecomeLeader(polled)))
       ELSE IF ~IsQuorum(Nodes \ polled.rejected)
       THEN BecomeFollower(polled, s.term, 0)
       ELSE polled

\* A node that is not leader hears from the leader of its term.
FollowSender(s, m) ==
    IF s.role = "StateFollower" THEN [s EXCEPT !.lead = m.from]
    ELSE BecomeFollower(s, m.term, m.from)

OnAppend(s, m) ==
    LET resp == Msg("MsgAppResp", s.id, m.from, s.term)
        lastNew == m.index + Len(m.entries)
        conflict == \E k \in 1..Len(m.entries) :
                        ~MatchTerm(s.log, m.index + k, m.entries[k].term)
        newLog == IF conflict THEN SubSeq(s.log, 1, m.index) \o m.entries ELSE s.log
        hint == FindConflictByTerm(s.log, MinOf(m.index, Len(s.log)), m.logTerm)
    IN IF m.index < s.commit
       THEN Send(s, [resp EXCEPT !.index = s.commit])
       ELSE IF MatchTerm(s.log, m.index, m.logTerm)
       THEN Send([s EXCEPT !.log = newLog,
                           !.commit = MaxOf(@, MinOf(m.commit, lastNew))],
                 [resp EXCEPT !.index = lastNew])
       ELSE Send(s, [resp EXCEPT !.index = m.index,
                                 !.reject = TRUE,
                                 !.rejectHint = hint,
                                 !.logTerm = TermAt(s.log, hint)])

OnHeartbeat(s, m) ==
    Send([s EXCEPT !.commit = MaxOf(@, m.commit)],
         Msg("MsgHeartbeatResp", s.id, m.from, s.term))

OnAppendRejected(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN FindConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        stale == IF pr.state = "StateReplicate"
                 THEN m.index <= pr.match
                 ELSE pr.next - 1 # m.index
        nx == IF pr.state = "StateReplicate"
              THEN pr.match + 1
              ELSE MaxOf(MinOf(m.index, hint + 1), pr.match + 1)
        newPr == [pr EXCEPT !.state = "StateProbe",
                            !.next = nx,
                            !.sentCommit = MinOf(@, nx - 1),
                            !.paused = FALSE]
    IN IF stale THEN s ELSE SendAppend([s EXCEPT !.prs[p] = newPr], p)

QuorumIndex(s) ==
    Largest({i \in {s.prs[p].match : p \in Nodes} :
                IsQuorum({q \in Nodes : s.prs[q].match >= i})})

OnAppendAccepted(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        useful == \/ m.index > pr.match
                  \/ (m.index = pr.match /\ pr.state = "StateProbe")
        newPr == [pr EXCEPT !.state = "StateReplicate",
                            !.match = m.index,
                            !.next = IF pr.state = "StateProbe"
                                     THEN m.index + 1
                                     ELSE MaxOf(pr.next, m.index + 1),
                            !.paused = FALSE]
        s1 == [s EXCEPT !.prs[p] = newPr]
        qi == QuorumIndex(s1)
        canBump == s.commit > newPr.sentCommit /\ newPr.sentCommit < newPr.next - 1
        s2 == IF qi > s.commit /\ MatchTerm(s.log, qi, s.term)
              THEN BcastAppend([s1 EXCEPT !.commit = qi])
              ELSE IF canBump THEN SendAppend(s1, p)
              ELSE s1
    IN IF useful THEN MaybeSendAppends(s2, {p}, FALSE) ELSE s

OnHeartbeatResponse(s, m) ==
    LET p == m.from
        s1 == [s EXCEPT !.prs[p].paused = FALSE]
    IN IF s.prs[p].match < Len(s.log) \/ s.prs[p].state = "StateProbe"
       THEN SendAppend(s1, p)
       ELSE s1

Dispatch(s, m) ==
    CASE m.type \in {"MsgPreVote", "MsgVote"} -> OnVoteRequest(s, m)
      [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} -> OnVoteResponse(s, m)
      [] m.type = "MsgApp" ->
            (IF s.role = "StateLeader" THEN s ELSE OnAppend(FollowSender(s, m), m))
      [] m.type = "MsgHeartbeat" ->
            (IF s.role = "StateLeader" THEN s ELSE OnHeartbeat(FollowSender(s, m), m))
      [] m.type = "MsgAppResp" ->
            (IF s.role # "StateLeader" THEN s
             ELSE IF m.reject THEN OnAppendRejected(s, m)
             ELSE OnAppendAccepted(s, m))
      [] m.type = "MsgHeartbeatResp" ->
            (IF s.role # "StateLeader" THEN s ELSE OnHeartbeatResponse(s, m))

OnLowerTerm(s, m) ==
    IF m.type \in {"MsgApp", "MsgHeartbeat"}
    THEN Send(s, Msg("MsgAppResp", s.id, m.from, s.term))
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, [Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT !.reject = TRUE])
    ELSE s

OnHigherTerm(s, m) ==
    IF m.type = "MsgPreVote" \/ (m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN s
    ELSE BecomeFollower(s, m.term,
                        IF m.type \in {"MsgApp", "MsgHeartbeat"} THEN m.from ELSE 0)

\* raft.Step
RaftStep(s, m) ==
    IF m.term < s.term THEN OnLowerTerm(s, m)
    ELSE IF m.term > s.term THEN Dispatch(OnHigherTerm(s, m), m)
    ELSE Dispatch(s, m)

Deliver(m, types) ==
    /\ m \in network
    /\ m.type \in types
    /\ Install(RaftStep(Local(m.to), m), {m})

-----------------------------------------------------------------------------
\* Specification

Init ==
    /\ role = [n \in Nodes |-> "StateFollower"]
    /\ term = [n \in Nodes |-> 0]
    /\ vote = [n \in Nodes |-> 0]
    /\ lead = [n \in Nodes |-> 0]
    /\ log = [n \in Nodes |-> <<>>]
    /\ commit = [n \in Nodes |-> 0]
    /\ votesGranted = [n \in Nodes |-> {}]
    /\ votesRejected = [n \in Nodes |-> {}]
    /\ progress = [n \in Nodes |-> <<>>]
    /\ network = {}

ElectionTimeout(n) ==
    /\ role[n] # "StateLeader"
    /\ Install(PreCampaign(Local(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastHeartbeat(Local(n)), {})

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastAppend(AppendEntry(Local(n), v)), {})

HandleVoteRequest(m) == Deliver(m, {"MsgPreVote", "MsgVote"})

HandleVoteResponse(m) == Deliver(m, {"MsgPreVoteResp", "MsgVoteResp"})

HandleAppendEntries(m) == Deliver(m, {"MsgApp"})

HandleAppendResponse(m) == Deliver(m, {"MsgAppResp"})

HandleHeartbeat(m) == Deliver(m, {"MsgHeartbeat"})

HandleHeartbeatResponse(m) == Deliver(m, {"MsgHeartbeatResp"})

DropMessage(m) ==
    /\ m \in network
    /\ network' = network \ {m}
    /\ UNCHANGED <<role, term, vote, lead, log, commit,
                   votesGranted, votesRejected, progress>>

Next ==
    \/ \E n \in Nodes : ElectionTimeout(n)
    \/ \E n \in Nodes : HeartbeatTimeout(n)
    \/ \E n \in Nodes, v \in Values : ClientProposal(n, v)
    \/ \E m \in {x \in network : x.type \in {"MsgPreVote", "MsgVote"}} : HandleVoteRequest(m)
    \/ \E m \in {x \in network : x.type \in {"MsgPreVoteResp", "MsgVoteResp"}} : HandleVoteResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgApp"} : HandleAppendEntries(m)
    \/ \E m \in {x \in network : x.type = "MsgAppResp"} : HandleAppendResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeat"} : HandleHeartbeat(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeatResp"} : HandleHeartbeatResponse(m)
    \/ \E m \in network : DropMessage(m)

\* Used only as the CONSTRAINT of the cfg.
StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 2 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 2

=============================================================================
