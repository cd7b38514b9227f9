---- MODULE etcdraft ----
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

(***************************************************************************)
(* Helpers                                                                 *)
(***************************************************************************)

Min2(a, b) == IF a < b THEN a ELSE b
Max2(a, b) == IF a > b THEN a ELSE b
MaxOf(S) == CHOOSE x \in S : \A y \in S : y <= x

IsQuorum(S) == 2 * Cardinality(S) > Cardinality(Nodes)

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t

\* The largest index <= i whose term is <= t, or is unknown.
FindConflictByTerm(l, i, t) == MaxOf({j \in 0..i : TermAt(l, j) <= t})

Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

(***************************************************************************)
(* One node's state as a record; "out" collects the messages it sends.     *)
(***************************************************************************)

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

(***************************************************************************)
(* Sending appends and heartbeats                                          *)
(***************************************************************************)

AppendMsg(s, p) ==
    LET nx == s.prs[p].next
    IN [Msg("MsgApp", s.id, p, s.term) EXCEPT
           !.index = nx - 1,
           !.logTerm = TermAt(s.log, nx - 1),
           !.entries = SubSeq(s.log, nx, Len(s.log)),
           !.commit = s.commit]

\* Progress.SentEntries and Progress.SentCommit
AfterSend(s, pr) ==
    IF pr.next > Len(s.log)
    THEN [pr EXCEPT !.sentCommit = s.commit]
    ELSE IF pr.state = "StateReplicate"
    THEN [pr EXCEPT !.sentCommit = s.commit, !.next = Len(s.log) + 1]
    ELSE [pr EXCEPT !.sentCommit = s.commit, !.paused = TRUE]

\* sendAppend to each member of ps; paused peers are skipped.
SendAppends(s, ps) ==
    LET active == {p \in ps : ~s.prs[p].paused}
    IN [s EXCEPT
           !.out = @ \cup {AppendMsg(s, p) : p \in active},
           !.prs = [p \in Nodes |-> IF p \in active
                                    THEN AfterSend(s, s.prs[p])
                                    ELSE s.prs[p]]]

BcastAppend(s) == SendAppends(s, Peers(s))

\* maybeSendAppend with sendIfEmpty = false
SendPending(s, p) ==
    IF s.prs[p].next <= Len(s.log) THEN SendAppends(s, {p}) ELSE s

BcastHeartbeat(s) ==
    LET CommitFor(p) == Min2(s.prs[p].match, s.commit)
        Beat(p) == [Msg("MsgHeartbeat", s.id, p, s.term) EXCEPT
                       !.commit = CommitFor(p)]
    IN [s EXCEPT
           !.out = @ \cup {Beat(p) : p \in Peers(s)},
           !.prs = [p \in Nodes |->
                      IF p = s.id
                      THEN s.prs[p]
                      ELSE [s.prs[p] EXCEPT !.sentCommit = CommitFor(p)]]]

\* The leader appends an entry, acknowledges it to itself and broadcasts.
\* With three voters its own acknowledgement cannot commit anything.
AppendAndBcast(s, v) ==
    LET idx == Len(s.log) + 1
    IN BcastAppend([s EXCEPT
           !.log = Append(@, [term |-> s.term, value |-> v]),
           !.prs[s.id].match = idx,
           !.prs[s.id].next = idx + 1])

(***************************************************************************)
(* Role changes                                                            *)
(***************************************************************************)

BecomeFollower(s, t, l) ==
    [s EXCEPT !.role = "StateFollower",
              !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = l,
              !.granted = {},
              !.rejected = {},
              !.prs = <<>>]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log),
                                 !.logTerm = LastTerm(s.log)] : p \in Peers(s)}

StartPreElection(s) ==
    SendAll([s EXCEPT !.role = "StatePreCandidate",
                      !.lead = 0,
                      !.granted = {s.id},
                      !.rejected = {}],
            VoteRequests(s, "MsgPreVote", s.term + 1))

StartElection(s) ==
    SendAll([s EXCEPT !.role = "StateCandidate",
                      !.term = s.term + 1,
                      !.vote = s.id,
                      !.lead = 0,
                      !.granted = {s.id},
                      !.rejected = {}],
            VoteRequests(s, "MsgVote", s.term + 1))

BecomeLeader(s) ==
    LET fresh == [p \in Nodes |->
                    [state |-> IF p = s.id THEN "StateReplicate" ELSE "StateProbe",
                     match |-> IF p = s.id THEN Len(s.log) ELSE 0,
                     next |-> Len(s.log) + 1,
                     sentCommit |-> 0,
                     paused |-> FALSE]]
    IN AppendAndBcast([s EXCEPT !.role = "StateLeader",
                                !.lead = s.id,
                                !.granted = {},
                                !.rejected = {},
                                !.prs = fresh], 0)

(***************************************************************************)
(* Message handlers, applied after the term check                          *)
(***************************************************************************)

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
        \* Only a voter's first answer is recorded.
        polled == IF m.from \in (s.granted \cup s.rejected) THEN s
                  ELSE IF m.reject THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                  ELSE [s EXCEPT !.granted = @ \cup {m.from}]
    IN IF ~expected THEN s
       ELSE IF IsQuorum(polled.granted)
       THEN (IF s.role = "StatePreCandidate"
             THEN StartElection(polled)
             ELSE BecomeLeader(polled))
       ELSE IF ~IsQuorum(Nodes \ polled.rejected)
       THEN BecomeFollower(polled, s.term, 0)
       ELSE polled

FollowerAppend(s, m) ==
    LET resp == Msg("MsgAppResp", s.id, m.from, s.term)
        lastNew == m.index + Len(m.entries)
        conflict == \E k \in 1..Len(m.entries) :
                        ~MatchTerm(s.log, m.index + k, m.entries[k].term)
        newLog == IF conflict THEN SubSeq(s.log, 1, m.index) \o m.entries
                  ELSE s.log
        hint == FindConflictByTerm(s.log, Min2(m.index, Len(s.log)), m.logTerm)
    IN IF m.index < s.commit
       THEN Send(s, [resp EXCEPT !.index = s.commit])
       ELSE IF MatchTerm(s.log, m.index, m.logTerm)
       THEN Send([s EXCEPT !.log = newLog,
                           !.commit = Max2(s.commit, Min2(m.commit, lastNew))],
                 [resp EXCEPT !.index = lastNew])
       ELSE Send(s, [resp EXCEPT !.index = m.index,
                                 !.reject = TRUE,
                                 !.rejectHint = hint,
                                 !.logTerm = TermAt(s.log, hint)])

OnAppend(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE FollowerAppend(BecomeFollower(s, s.term, m.from), m)

OnHeartbeat(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE Send([BecomeFollower(s, s.term, m.from) EXCEPT
                  !.commit = Max2(s.commit, m.commit)],
              Msg("MsgHeartbeatResp", s.id, m.from, s.term))

AppendRejected(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN FindConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        stale == IF pr.state = "StateReplicate"
                 THEN m.index <= pr.match
                 ELSE m.index # pr.next - 1
        nx == IF pr.state = "StateReplicate"
              THEN pr.match + 1
              ELSE Max2(Min2(m.index, hint + 1), pr.match + 1)
        newPr == [pr EXCEPT !.state = "StateProbe",
                            !.next = nx,
                            !.sentCommit = Min2(pr.sentCommit, nx - 1),
                            !.paused = FALSE]
    IN IF stale THEN s ELSE SendAppends([s EXCEPT !.prs[p] = newPr], {p})

QuorumIndex(s) ==
    MaxOf({i \in 0..Len(s.log) : IsQuorum({p \in Nodes : s.prs[p].match >= i})})

AppendAccepted(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        useful == \/ m.index > pr.match
                  \/ (m.index = pr.match /\ pr.state = "StateProbe")
        newPr == [pr EXCEPT !.state = "StateReplicate",
                            !.match = m.index,
                            !.next = IF pr.state = "StateProbe"
                                     THEN m.index + 1
                                     ELSE Max2(pr.next, m.index + 1),
                            !.paused = FALSE]
        s1 == [s EXCEPT !.prs[p] = newPr]
        qi == QuorumIndex(s1)
        canBump == s.commit > newPr.sentCommit /\ newPr.sentCommit < newPr.next - 1
    IN IF ~useful THEN s
       ELSE IF qi > s.commit /\ TermAt(s.log, qi) = s.term
       THEN BcastAppend([s1 EXCEPT !.commit = qi])
       ELSE IF canBump THEN SendAppends(s1, {p})
       ELSE SendPending(s1, p)

OnAppendResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE IF m.reject THEN AppendRejected(s, m)
    ELSE AppendAccepted(s, m)

OnHeartbeatResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE LET p == m.from
             pr == s.prs[p]
             s1 == [s EXCEPT !.prs[p].paused = FALSE]
         IN IF pr.match < Len(s.log) \/ pr.state = "StateProbe"
            THEN SendAppends(s1, {p})
            ELSE s1

(***************************************************************************)
(* raft.Step                                                               *)
(***************************************************************************)

OnLowerTerm(s, m) ==
    IF m.type \in {"MsgApp", "MsgHeartbeat"}
    THEN Send(s, Msg("MsgAppResp", s.id, m.from, s.term))
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, [Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT !.reject = TRUE])
    ELSE s

AdoptTerm(s, m) ==
    IF m.term <= s.term
       \/ m.type = "MsgPreVote"
       \/ (m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN s
    ELSE BecomeFollower(s, m.term,
                        IF m.type \in {"MsgApp", "MsgHeartbeat"} THEN m.from ELSE 0)

Dispatch(s, m) ==
    CASE m.type \in {"MsgPreVote", "MsgVote"} -> OnVoteRequest(s, m)
      [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} -> OnVoteResponse(s, m)
      [] m.type = "MsgApp" -> OnAppend(s, m)
      [] m.type = "MsgAppResp" -> OnAppendResponse(s, m)
      [] m.type = "MsgHeartbeat" -> OnHeartbeat(s, m)
      [] m.type = "MsgHeartbeatResp" -> OnHeartbeatResponse(s, m)

StepNode(s, m) ==
    IF m.term < s.term THEN OnLowerTerm(s, m) ELSE Dispatch(AdoptTerm(s, m), m)

Deliver(m) ==
    /\ m \in network
    /\ Install(StepNode(Local(m.to), m), {m})

(***************************************************************************)
(* Specification                                                           *)
(***************************************************************************)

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
    /\ Install(StartPreElection(Local(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastHeartbeat(Local(n)), {})

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Install(AppendAndBcast(Local(n), v), {})

HandleVoteRequest(m) ==
    /\ m.type \in {"MsgPreVote", "MsgVote"}
    /\ Deliver(m)

HandleVoteResponse(m) ==
    /\ m.type \in {"MsgPreVoteResp", "MsgVoteResp"}
    /\ Deliver(m)

HandleAppendEntries(m) ==
    /\ m.type = "MsgApp"
    /\ Deliver(m)

HandleAppendResponse(m) ==
    /\ m.type = "MsgAppResp"
    /\ Deliver(m)

HandleHeartbeat(m) ==
    /\ m.type = "MsgHeartbeat"
    /\ Deliver(m)

HandleHeartbeatResponse(m) ==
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
    \/ \E m \in {x \in network : x.type \in {"MsgPreVote", "MsgVote"}} : HandleVoteRequest(m)
    \/ \E m \in {x \in network : x.type \in {"MsgPreVoteResp", "MsgVoteResp"}} : HandleVoteResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgApp"} : HandleAppendEntries(m)
    \/ \E m \in {x \in network : x.type = "MsgAppResp"} : HandleAppendResponse(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeat"} : HandleHeartbeat(m)
    \/ \E m \in {x \in network : x.type = "MsgHeartbeatResp"} : HandleHeartbeatResponse(m)
    \/ \E m \in network : DropMessage(m)

\* Used only as the CONSTRAINT in the cfg.
StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 1 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 3

====
