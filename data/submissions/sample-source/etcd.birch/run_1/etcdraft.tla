------------------------------ MODULE etcdraft ------------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

-----------------------------------------------------------------------------
(* Helpers *)

MinOf(a, b) == IF a <= b THEN a ELSE b
MaxOf(a, b) == IF a >= b THEN a ELSE b
SetMax(S) == CHOOSE x \in S : \A y \in S : y <= x
SetMin(S) == CHOOSE x \in S : \A y \in S : x <= y

QuorumSize == (Cardinality(Nodes) \div 2) + 1

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t

IsUpToDate(l, i, t) ==
    t > LastTerm(l) \/ (t = LastTerm(l) /\ i >= Len(l))

\* The index returned by findConflictByTerm.
FindConflictByTerm(l, i, t) ==
    IF i > Len(l) THEN i
    ELSE SetMax({j \in 0..i : TermAt(l, j) <= t})

Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

-----------------------------------------------------------------------------
(* A step is computed on a record that holds one node's state and the *)
(* messages that it has sent so far in the step.                      *)

NodeState(n) ==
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

SendAll(s, ms) == [s EXCEPT !.out = @ \cup ms]
Send(s, m) == SendAll(s, {m})

Peers(s) == Nodes \ {s.id}

-----------------------------------------------------------------------------
(* Sending by the leader *)

PendingEntries(s, p) == SubSeq(s.log, s.prs[p].next, Len(s.log))

AppendMsg(s, p) ==
    [Msg("MsgApp", s.id, p, s.term) EXCEPT
        !.index = s.prs[p].next - 1,
        !.logTerm = TermAt(s.log, s.prs[p].next - 1),
        !.entries = PendingEntries(s, p),
        !.commit = s.commit]

\* SentEntries and SentCommit, for a progress that is not paused.
ProgressAfterSend(s, p) ==
    LET pr == s.prs[p]
        k == Len(PendingEntries(s, p))
    IN IF pr.state = "StateReplicate"
       THEN [pr EXCEPT !.next = @ + k, !.paused = FALSE,
                       !.sentCommit = s.commit]
       ELSE [pr EXCEPT !.paused = (k > 0), !.sentCommit = s.commit]

MaybeSendAppend(s, p, sendIfEmpty) ==
    IF s.prs[p].paused \/ (~sendIfEmpty /\ s.prs[p].next > Len(s.log))
    THEN s
    ELSE [s EXCEPT !.prs[p] = ProgressAfterSend(s, p),
                   !.out = @ \cup {AppendMsg(s, p)}]

SendAppend(s, p) == MaybeSendAppend(s, p, TRUE)

BcastAppend(s) ==
    LET targets == {p \in Peers(s) : ~s.prs[p].paused}
    IN [s EXCEPT
          !.prs = [p \in Nodes |-> IF p \in targets
                                   THEN ProgressAfterSend(s, p)
                                   ELSE s.prs[p]],
          !.out = @ \cup {AppendMsg(s, p) : p \in targets}]

BcastHeartbeat(s) ==
    LET c(p) == MinOf(s.prs[p].match, s.commit)
        beats == {[Msg("MsgHeartbeat", s.id, q, s.term) EXCEPT !.commit = c(q)]
                  : q \in Peers(s)}
        newPrs == [q \in Nodes |-> IF q = s.id
                                   THEN s.prs[q]
                                   ELSE [s.prs[q] EXCEPT !.sentCommit = c(q)]]
    IN [s EXCEPT !.prs = newPrs, !.out = @ \cup beats]

-----------------------------------------------------------------------------
(* Progress and commitment *)

MaybeUpdate(pr, i) ==
    IF i <= pr.match THEN pr
    ELSE [pr EXCEPT !.match = i, !.next = MaxOf(@, i + 1), !.paused = FALSE]

BecomeReplicate(pr) ==
    [pr EXCEPT !.state = "StateReplicate", !.paused = FALSE,
               !.next = pr.match + 1]

ProbeFrom(pr, nx) ==
    [pr EXCEPT !.state = "StateProbe", !.paused = FALSE, !.next = nx,
               !.sentCommit = MinOf(@, nx - 1)]

CanBumpCommit(pr, i) == i > pr.sentCommit /\ pr.sentCommit < pr.next - 1

QuorumIndex(s) ==
    SetMax({i \in {s.prs[p].match : p \in Nodes} :
              Cardinality({q \in Nodes : s.prs[q].match >= i}) >= QuorumSize})

MaybeCommit(s) ==
    LET i == QuorumIndex(s)
    IN IF s.term # 0 /\ i > s.commit /\ MatchTerm(s.log, i, s.term)
       THEN [s EXCEPT !.commit = i]
       ELSE s

AppendEntry(s, v) ==
    [s EXCEPT !.log = Append(@, [term |-> s.term, value |-> v])]

\* The leader's own MsgAppResp, stepped in Advance. With three voters it
\* cannot move the commit index, since no follower has the new entry yet.
SelfAck(s) == [s EXCEPT !.prs[s.id] = MaybeUpdate(@, Len(s.log))]

-----------------------------------------------------------------------------
(* Changes of role *)

\* The tally is left as it is.
BecomeFollower(s, t, ldr) ==
    [s EXCEPT !.role = "StateFollower",
              !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = ldr,
              !.prs = <<>>]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log),
                                 !.logTerm = LastTerm(s.log)]
     : p \in Peers(s)}

\* Both campaigns include the node's own vote, which is stepped in Advance.
PreCampaign(s) ==
    SendAll([s EXCEPT !.role = "StatePreCandidate",
                      !.lead = 0,
                      !.granted = {s.id},
                      !.rejected = {}],
            VoteRequests(s, "MsgPreVote", s.term + 1))

Campaign(s) ==
    SendAll([s EXCEPT !.role = "StateCandidate",
                      !.term = s.term + 1,
                      !.vote = s.id,
                      !.lead = 0,
                      !.granted = {s.id},
                      !.rejected = {}],
            VoteRequests(s, "MsgVote", s.term + 1))

WinElection(s) ==
    LET fresh == [p \in Nodes |->
                    [state |-> IF p = s.id THEN "StateReplicate"
                                           ELSE "StateProbe",
                     match |-> IF p = s.id THEN Len(s.log) ELSE 0,
                     next |-> Len(s.log) + 1,
                     sentCommit |-> 0,
                     paused |-> FALSE]]
        s1 == [s EXCEPT !.role = "StateLeader", !.lead = s.id, !.prs = fresh]
    IN SelfAck(BcastAppend(AppendEntry(s1, 0)))

-----------------------------------------------------------------------------
(* Handlers, applied once the message's term has been dealt with *)

OnVoteRequest(s, m) ==
    LET respType == IF m.type = "MsgVote" THEN "MsgVoteResp"
                                          ELSE "MsgPreVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (m.type = "MsgPreVote" /\ m.term > s.term)
    IN IF canVote /\ IsUpToDate(s.log, m.index, m.logTerm)
       THEN Send(IF m.type = "MsgVote" THEN [s EXCEPT !.vote = m.from] ELSE s,
                 Msg(respType, s.id, m.from, m.term))
       ELSE Send(s, [Msg(respType, s.id, m.from, s.term) EXCEPT
                        !.reject = TRUE, !.rejectHint = Len(s.log)])

RecordVote(s, m) ==
    IF m.from \in (s.granted \cup s.rejected) THEN s
    ELSE IF m.reject THEN [s EXCEPT !.rejected = @ \cup {m.from}]
    ELSE [s EXCEPT !.granted = @ \cup {m.from}]

OnVoteResponse(s, m) ==
    IF (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
       \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
    THEN LET s1 == RecordVote(s, m)
         IN IF Cardinality(s1.granted) >= QuorumSize
            THEN (IF s1.role = "StatePreCandidate"
                  THEN Campaign(s1)
                  ELSE WinElection(s1))
            ELSE IF Cardinality(Nodes \ s1.rejected) >= QuorumSize
            THEN s1
            ELSE BecomeFollower(s1, s1.term, 0)
    ELSE s

\* The log after a successful maybeAppend.
MergedLog(l, m) ==
    LET conflicts == {k \in 1..Len(m.entries) :
                        ~MatchTerm(l, m.index + k, m.entries[k].term)}
    IN IF conflicts = {} THEN l
       ELSE LET first == SetMin(conflicts)
            IN SubSeq(l, 1, m.index + first - 1)
               \o SubSeq(m.entries, first, Len(m.entries))

FollowerAppend(s, m) ==
    LET resp == Msg("MsgAppResp", s.id, m.from, s.term)
    IN IF m.index < s.commit
       THEN Send(s, [resp EXCEPT !.index = s.commit])
       ELSE IF MatchTerm(s.log, m.index, m.logTerm)
       THEN Send([s EXCEPT !.log = MergedLog(s.log, m),
                           !.commit = MaxOf(@, MinOf(m.commit, m.index))],
                 [resp EXCEPT !.index = m.index + Len(m.entries)])
       ELSE LET hint == FindConflictByTerm(s.log, MinOf(m.index, Len(s.log)),
                                           m.logTerm)
            IN Send(s, [resp EXCEPT !.index = m.index,
                                    !.reject = TRUE,
                                    !.rejectHint = hint,
                                    !.logTerm = TermAt(s.log, hint)])

OnAppend(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE FollowerAppend(BecomeFollower(s, s.term, m.from), m)

OnHeartbeat(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE Send([BecomeFollower(s, s.term, m.from) EXCEPT
                  !.commit = MaxOf(@, m.commit)],
              [Msg("MsgHeartbeatResp", s.id, m.from, s.term) EXCEPT
                  !.index = Len(s.log)])

AppendRejected(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN FindConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        stale == IF pr.state = "StateReplicate"
                 THEN m.index <= pr.match
                 ELSE (pr.next - 1) # m.index
        nx == IF pr.state = "StateReplicate"
              THEN pr.match + 1
              ELSE MaxOf(MinOf(m.index, hint + 1), pr.match + 1)
    IN IF stale THEN s
       ELSE SendAppend([s EXCEPT !.prs[p] = ProbeFrom(pr, nx)], p)

AppendAccepted(s, m) ==
    LET p == m.from
        pr == s.prs[p]
    IN IF m.index > pr.match \/ (m.index = pr.match /\ pr.state = "StateProbe")
       THEN LET pr1 == MaybeUpdate(pr, m.index)
                pr2 == IF pr1.state = "StateProbe"
                       THEN BecomeReplicate(pr1)
                       ELSE pr1
                s1 == MaybeCommit([s EXCEPT !.prs[p] = pr2])
                s2 == IF s1.commit > s.commit \/ CanBumpCommit(pr2, s1.commit)
                      THEN SendAppend(s1, p)
                      ELSE s1
            \* With no size limit, the sending loop sends at most once.
            IN MaybeSendAppend(s2, p, FALSE)
       ELSE s

OnAppendResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE IF m.reject THEN AppendRejected(s, m)
    ELSE AppendAccepted(s, m)

OnHeartbeatResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE LET p == m.from
             s1 == [s EXCEPT !.prs[p].paused = FALSE]
         IN IF s.prs[p].match < Len(s.log) \/ s.prs[p].state = "StateProbe"
            THEN SendAppend(s1, p)
            ELSE s1

-----------------------------------------------------------------------------
(* raft.Step *)

OnLowerTerm(s, m) ==
    IF m.type \in {"MsgApp", "MsgHeartbeat"}
    THEN Send(s, Msg("MsgAppResp", s.id, m.from, s.term))
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, [Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT
                     !.reject = TRUE])
    ELSE s

AdoptTerm(s, m) ==
    IF m.term <= s.term
       \/ m.type = "MsgPreVote"
       \/ (m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN s
    ELSE BecomeFollower(s, m.term,
                        IF m.type \in {"MsgApp", "MsgHeartbeat"}
                        THEN m.from ELSE 0)

Dispatch(s, m) ==
    CASE m.type \in {"MsgPreVote", "MsgVote"} -> OnVoteRequest(s, m)
      [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} -> OnVoteResponse(s, m)
      [] m.type = "MsgApp" -> OnAppend(s, m)
      [] m.type = "MsgAppResp" -> OnAppendResponse(s, m)
      [] m.type = "MsgHeartbeat" -> OnHeartbeat(s, m)
      [] m.type = "MsgHeartbeatResp" -> OnHeartbeatResponse(s, m)

StepMessage(s, m) ==
    IF m.term < s.term THEN OnLowerTerm(s, m)
    ELSE Dispatch(AdoptTerm(s, m), m)

Deliver(m) == Install(StepMessage(NodeState(m.to), m), {m})

-----------------------------------------------------------------------------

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
    /\ Install(PreCampaign(NodeState(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastHeartbeat(NodeState(n)), {})

\* The entry is appended and self-acknowledged, but not broadcast.
ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Install(SelfAck(AppendEntry(NodeState(n), v)), {})

HandleVoteRequest(m) ==
    /\ m \in network
    /\ m.type \in {"MsgPreVote", "MsgVote"}
    /\ Deliver(m)

HandleVoteResponse(m) ==
    /\ m \in network
    /\ m.type \in {"MsgPreVoteResp", "MsgVoteResp"}
    /\ Deliver(m)

HandleAppendEntries(m) ==
    /\ m \in network
    /\ m.type = "MsgApp"
    /\ Deliver(m)

HandleAppendResponse(m) ==
    /\ m \in network
    /\ m.type = "MsgAppResp"
    /\ Deliver(m)

HandleHeartbeat(m) ==
    /\ m \in network
    /\ m.type = "MsgHeartbeat"
    /\ Deliver(m)

HandleHeartbeatResponse(m) ==
    /\ m \in network
    /\ m.type = "MsgHeartbeatResp"
    /\ Deliver(m)

DropMessage(m) ==
    /\ m \in network
    /\ network' = network \ {m}
    /\ UNCHANGED <<role, term, vote, lead, log, commit,
                   votesGranted, votesRejected, progress>>

Next ==
    \/ \E n \in Nodes : ElectionTimeout(n)
    \/ \E n \in Nodes : HeartbeatTimeout(n)
    \/ \E n \in Nodes, v \in Values : ClientProposal(n, v)
    \/ \E m \in {x \in network : x.type \in {"MsgPreVote", "MsgVote"}} :
          HandleVoteRequest(m)
    \/ \E m \in {x \in network : x.type \in {"MsgPreVoteResp", "MsgVoteResp"}} :
          HandleVoteResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgApp"} : HandleAppendEntries(m)
    \/ \E m \in {x \in network : x.type = "MsgAppResp"} : HandleAppendResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeat"} : HandleHeartbeat(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeatResp"} :
          HandleHeartbeatResponse(m)
    \/ \E m \in network : DropMessage(m)

\* Used only as the CONSTRAINT in the cfg.
StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 2 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 2

=============================================================================
