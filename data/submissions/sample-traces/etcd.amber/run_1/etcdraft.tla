---------------------------- MODULE etcdraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

Min2(a, b) == IF a < b THEN a ELSE b
Max2(a, b) == IF a > b THEN a ELSE b
MaxOf(S) == CHOOSE x \in S : \A y \in S : y <= x
MinOf(S) == CHOOSE x \in S : \A y \in S : x <= y
IsQuorum(S) == 2 * Cardinality(S) > Cardinality(Nodes)

(* Logs *)

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t
FindConflictByTerm(l, i, t) == MaxOf({j \in 0..i : TermAt(l, j) <= t})

(* Messages *)

Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

(* One node's state as a record; out holds the messages sent in this step. *)

NodeState(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     prs |-> progress[n], out |-> {}]

Install(n, result, consumed) ==
    \E s \in {result} :
        /\ role' = [role EXCEPT ![n] = s.role]
        /\ term' = [term EXCEPT ![n] = s.term]
        /\ vote' = [vote EXCEPT ![n] = s.vote]
        /\ lead' = [lead EXCEPT ![n] = s.lead]
        /\ log' = [log EXCEPT ![n] = s.log]
        /\ commit' = [commit EXCEPT ![n] = s.commit]
        /\ votesGranted' = [votesGranted EXCEPT ![n] = s.granted]
        /\ votesRejected' = [votesRejected EXCEPT ![n] = s.rejected]
        /\ progress' = [progress EXCEPT ![n] = s.prs]
        /\ network' = (network \ consumed) \cup s.out

Send(s, ms) == [s EXCEPT !.out = @ \cup ms]
Peers(s) == Nodes \ {s.id}

(* Replication by the leader *)

\* Send an append, possibly empty, to each peer in targets that is not paused.
SendAppends(s, targets) ==
    LET active == {p \in targets : ~s.prs[p].paused}
        last == Len(s.log)
        App(p) ==
            [Msg("MsgApp", s.id, p, s.term) EXCEPT
                !.index = s.prs[p].next - 1,
                !.logTerm = TermAt(s.log, s.prs[p].next - 1),
                !.entries = SubSeq(s.log, s.prs[p].next, last),
                !.commit = s.commit]
        Sent(pr) ==
            IF pr.state = "StateReplicate"
            THEN [pr EXCEPT !.next = Max2(@, last + 1), !.sentCommit = s.commit]
            ELSE [pr EXCEPT !.paused = (pr.next <= last), !.sentCommit = s.commit]
    IN [s EXCEPT
          !.prs = [p \in Nodes |-> IF p \in active THEN Sent(s.prs[p]) ELSE s.prs[p]],
          !.out = @ \cup {App(p) : p \in active}]

\* Append an entry, acknowledge it locally and broadcast it.
AppendAndBroadcast(s, v) ==
    LET i == Len(s.log) + 1
        s1 == [s EXCEPT
                 !.log = Append(@, [term |-> s.term, value |-> v]),
                 !.prs[s.id].match = i,
                 !.prs[s.id].next = i + 1]
    IN SendAppends(s1, Peers(s))

QuorumIndex(s) ==
    MaxOf({i \in {s.prs[p].match : p \in Nodes} :
              IsQuorum({q \in Nodes : s.prs[q].match >= i})})

(* Role changes *)

BecomeFollower(s, t, l) ==
    [s EXCEPT !.role = "StateFollower", !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = l, !.granted = {}, !.rejected = {}, !.prs = <<>>]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log), !.logTerm = LastTerm(s.log)]
        : p \in Peers(s)}

PreCampaign(s) ==
    Send([s EXCEPT !.role = "StatePreCandidate", !.granted = {s.id}, !.rejected = {}],
         VoteRequests(s, "MsgPreVote", s.term + 1))

Campaign(s) ==
    Send([s EXCEPT !.role = "StateCandidate", !.term = s.term + 1, !.vote = s.id,
                   !.lead = 0, !.granted = {s.id}, !.rejected = {}],
         VoteRequests(s, "MsgVote", s.term + 1))

BecomeLeader(s) ==
    LET prs0 == [p \in Nodes |->
                   IF p = s.id
                   THEN [state |-> "StateReplicate", match |-> Len(s.log),
                         next |-> Len(s.log) + 1, sentCommit |-> 0, paused |-> FALSE]
                   ELSE [state |-> "StateProbe", match |-> 0,
                         next |-> s.commit + 1, sentCommit |-> 0, paused |-> FALSE]]
    IN AppendAndBroadcast(
          [s EXCEPT !.role = "StateLeader", !.lead = s.id,
                    !.granted = {}, !.rejected = {}, !.prs = prs0], 0)

(* Handlers, for messages whose term is not stale *)

OnVoteRequest(s, m) ==
    LET respType == IF m.type = "MsgVote" THEN "MsgVoteResp" ELSE "MsgPreVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (m.type = "MsgPreVote" /\ m.term > s.term)
        upToDate == \/ m.logTerm > LastTerm(s.log)
                    \/ (m.logTerm = LastTerm(s.log) /\ m.index >= Len(s.log))
    IN IF canVote /\ upToDate
       THEN Send([s EXCEPT !.vote = IF m.type = "MsgVote" THEN m.from ELSE s.vote],
                 {Msg(respType, s.id, m.from, m.term)})
       ELSE Send(s, {[Msg(respType, s.id, m.from, s.term) EXCEPT !.reject = TRUE]})

OnVoteResponse(s, m) ==
    IF \/ (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
       \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
    THEN LET s1 == IF m.from \in (s.granted \cup s.rejected) THEN s
                   ELSE IF m.reject THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                   ELSE [s EXCEPT !.granted = @ \cup {m.from}]
         IN IF IsQuorum(s1.granted)
            THEN (IF s.role = "StatePreCandidate" THEN Campaign(s1) ELSE BecomeLeader(s1))
            ELSE IF ~IsQuorum(Nodes \ s1.rejected) THEN BecomeFollower(s1, s.term, 0)
            ELSE s1
    ELSE s

Follow(s, m) ==
    IF s.role = "StateFollower" THEN [s EXCEPT !.lead = m.from]
    ELSE BecomeFollower(s, m.term, m.from)

OnAppend(s, m) ==
    LET resp == Msg("MsgAppResp", s.id, m.from, s.term)
    IN IF m.index < s.commit
       THEN Send(s, {[resp EXCEPT !.index = s.commit]})
       ELSE IF MatchTerm(s.log, m.index, m.logTerm)
       THEN LET lastNew == m.index + Len(m.entries)
                conflicts == {k \in 1..Len(m.entries) :
                                ~MatchTerm(s.log, m.index + k, m.entries[k].term)}
                newLog == IF conflicts = {} THEN s.log
                          ELSE SubSeq(s.log, 1, m.index + MinOf(conflicts) - 1)
                               \o SubSeq(m.entries, MinOf(conflicts), Len(m.entries))
            IN Send([s EXCEPT !.log = newLog,
                              !.commit = Max2(@, Min2(m.commit, lastNew))],
                    {[resp EXCEPT !.index = lastNew]})
       ELSE LET hint == FindConflictByTerm(s.log, Min2(m.index, s.commit), m.logTerm)
            IN Send(s, {[resp EXCEPT !.index = m.index, !.reject = TRUE,
                                     !.rejectHint = hint,
                                     !.logTerm = TermAt(s.log, hint)]})

OnHeartbeat(s, m) ==
    Send([s EXCEPT !.commit = Max2(@, m.commit)],
         {Msg("MsgHeartbeatResp", s.id, m.from, s.term)})

OnAppendRejected(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN FindConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        ProbeFrom(i) ==
            SendAppends([s EXCEPT !.prs[p] =
                           [pr EXCEPT !.state = "StateProbe", !.next = i, !.paused = FALSE]],
                        {p})
    IN IF pr.state = "StateReplicate"
       THEN (IF m.index <= pr.match THEN s ELSE ProbeFrom(pr.match + 1))
       ELSE IF pr.next - 1 # m.index THEN s
       ELSE ProbeFrom(Max2(Min2(m.index, hint + 1), pr.match + 1))

OnAppendAccepted(s, m) ==
    LET p == m.from
        pr == s.prs[p]
    IN IF m.index > pr.match \/ (m.index = pr.match /\ pr.state = "StateProbe")
       THEN LET pr1 == [pr EXCEPT
                          !.state = "StateReplicate",
                          !.match = m.index,
                          !.next = IF pr.state = "StateProbe" THEN m.index + 1
                                   ELSE Max2(pr.next, m.index + 1),
                          !.paused = FALSE]
                s1 == [s EXCEPT !.prs[p] = pr1]
                qi == QuorumIndex(s1)
                canBump == s.commit > pr1.sentCommit /\ pr1.sentCommit < pr1.next - 1
            IN IF qi > s.commit /\ TermAt(s.log, qi) = s.term
               THEN SendAppends([s1 EXCEPT !.commit = qi], Peers(s))
               ELSE IF canBump \/ pr1.next <= Len(s.log) THEN SendAppends(s1, {p})
               ELSE s1
       ELSE s

OnHeartbeatResponse(s, m) ==
    IF s.prs[m.from].match < Len(s.log) \/ s.prs[m.from].state = "StateProbe"
    THEN SendAppends(s, {m.from})
    ELSE s

Dispatch(s, m) ==
    CASE m.type \in {"MsgPreVote", "MsgVote"} -> OnVoteRequest(s, m)
      [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} -> OnVoteResponse(s, m)
      [] m.type = "MsgApp" ->
            (IF s.role = "StateLeader" THEN s ELSE OnAppend(Follow(s, m), m))
      [] m.type = "MsgHeartbeat" ->
            (IF s.role = "StateLeader" THEN s ELSE OnHeartbeat(Follow(s, m), m))
      [] m.type = "MsgAppResp" ->
            (IF s.role # "StateLeader" THEN s
             ELSE IF m.reject THEN OnAppendRejected(s, m)
             ELSE OnAppendAccepted(s, m))
      [] m.type = "MsgHeartbeatResp" ->
            (IF s.role # "StateLeader" THEN s ELSE OnHeartbeatResponse(s, m))

StepNode(s, m) ==
    IF m.term < s.term
    THEN (IF m.type = "MsgPreVote"
          THEN Send(s, {[Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT !.reject = TRUE]})
          ELSE s)
    ELSE IF /\ m.term > s.term
            /\ m.type # "MsgPreVote"
            /\ ~(m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN Dispatch(BecomeFollower(s, m.term,
                      IF m.type \in {"MsgApp", "MsgHeartbeat"} THEN m.from ELSE 0), m)
    ELSE Dispatch(s, m)

Deliver(m, types) ==
    /\ m \in network
    /\ m.type \in types
    /\ Install(m.to, StepNode(NodeState(m.to), m), {m})

(* Initial state and actions *)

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
    /\ Install(n, PreCampaign(NodeState(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ network' = network \cup
          {[Msg("MsgHeartbeat", n, p, term[n]) EXCEPT
               !.commit = Min2(progress[n][p].match, commit[n])] : p \in Nodes \ {n}}
    /\ UNCHANGED <<role, term, vote, lead, log, commit,
                   votesGranted, votesRejected, progress>>

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Install(n, AppendAndBroadcast(NodeState(n), v), {})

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

StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 1 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 2

=============================================================================
