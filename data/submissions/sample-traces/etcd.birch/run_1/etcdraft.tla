---------------------------- MODULE etcdraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

-------------------------------------------------------------------------
\* Helpers

Min2(a, b) == IF a < b THEN a ELSE b
Max2(a, b) == IF a > b THEN a ELSE b
MaxOf(S) == CHOOSE x \in S : \A y \in S : y <= x
MinOf(S) == CHOOSE x \in S : \A y \in S : x <= y

IsQuorum(S) == 2 * Cardinality(S) > Cardinality(Nodes)

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))

\* raftLog.findConflictByTerm
ConflictByTerm(l, i, t) == MaxOf({j \in 0..i : TermAt(l, j) <= t})

Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

\* The state of one node, with the messages it sends in the current step.
Local(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     prs |-> progress[n], out |-> {}]

Install(s, consumed) ==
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

\* The quantifier makes TLC evaluate the new node state only once.
Apply(result, consumed) == \E s \in {result} : Install(s, consumed)

Send(s, msgs) == [s EXCEPT !.out = @ \cup msgs]

Peers(s) == Nodes \ {s.id}

-------------------------------------------------------------------------
\* Sending appends

AppendMsg(s, p) ==
    LET nx == s.prs[p].next
    IN [Msg("MsgApp", s.id, p, s.term) EXCEPT
          !.index = nx - 1,
          !.logTerm = TermAt(s.log, nx - 1),
          !.entries = SubSeq(s.log, nx, Len(s.log)),
          !.commit = s.commit]

AfterSend(s, p) ==
    LET pr == s.prs[p]
        some == pr.next <= Len(s.log)
    IN IF pr.state = "StateReplicate"
       THEN [pr EXCEPT !.next = IF some THEN Len(s.log) + 1 ELSE pr.next,
                       !.paused = FALSE,
                       !.sentCommit = s.commit]
       ELSE [pr EXCEPT !.paused = (some \/ pr.paused),
                       !.sentCommit = s.commit]

SendAppends(s, targets) ==
    LET active == {p \in targets : ~s.prs[p].paused}
    IN [s EXCEPT
          !.prs = [p \in Nodes |->
                     IF p \in active THEN AfterSend(s, p) ELSE s.prs[p]],
          !.out = s.out \cup {AppendMsg(s, p) : p \in active}]

MaybeCommit(s) ==
    LET idx == MaxOf({i \in 0..Len(s.log) :
                        IsQuorum({p \in Nodes : s.prs[p].match >= i})})
    IN IF idx > s.commit /\ TermAt(s.log, idx) = s.term
       THEN [s EXCEPT !.commit = idx]
       ELSE s

\* The leader appends an entry and acknowledges it to itself.
AppendLocal(s, v) ==
    LET idx == Len(s.log) + 1
        own == [s.prs[s.id] EXCEPT !.match = idx, !.next = idx + 1]
    IN MaybeCommit(
         [s EXCEPT !.log = Append(s.log, [term |-> s.term, value |-> v]),
                   !.prs = [s.prs EXCEPT ![s.id] = own]])

-------------------------------------------------------------------------
\* Role changes

BecomeFollower(s, t, ldr) ==
    [s EXCEPT !.role = "StateFollower",
              !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = ldr,
              !.granted = {},
              !.rejected = {},
              !.prs = <<>>]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log),
                                 !.logTerm = LastTerm(s.log)] : p \in Peers(s)}

BecomePreCandidate(s) ==
    Send([s EXCEPT !.role = "StatePreCandidate",
                   !.lead = 0,
                   !.granted = {s.id},
                   !.rejected = {}],
         VoteRequests(s, "MsgPreVote", s.term + 1))

BecomeCandidate(s) ==
    Send([s EXCEPT !.role = "StateCandidate",
                   !.term = s.term + 1,
                   !.vote = s.id,
                   !.lead = 0,
                   !.granted = {s.id},
                   !.rejected = {}],
         VoteRequests(s, "MsgVote", s.term + 1))

\* The tally is kept.
BecomeLeader(s) ==
    LET fresh == [p \in Nodes |->
                    [state |-> IF p = s.id THEN "StateReplicate" ELSE "StateProbe",
                     match |-> IF p = s.id THEN Len(s.log) ELSE 0,
                     next |-> Len(s.log) + 1,
                     sentCommit |-> 0,
                     paused |-> FALSE]]
        s1 == [s EXCEPT !.role = "StateLeader", !.lead = s.id, !.prs = fresh]
    IN SendAppends(AppendLocal(s1, 0), Peers(s))

-------------------------------------------------------------------------
\* Message handlers, applied after the term check

OnVoteRequest(s, m) ==
    LET pre == m.type = "MsgPreVote"
        ty == IF pre THEN "MsgPreVoteResp" ELSE "MsgVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (pre /\ m.term > s.term)
        upToDate == \/ m.logTerm > LastTerm(s.log)
                    \/ (m.logTerm = LastTerm(s.log) /\ m.index >= Len(s.log))
    IN IF canVote /\ upToDate
       THEN Send([s EXCEPT !.vote = IF pre THEN s.vote ELSE m.from],
                 {Msg(ty, s.id, m.from, m.term)})
       ELSE Send(s, {[Msg(ty, s.id, m.from, s.term) EXCEPT
                        !.reject = TRUE, !.rejectHint = Len(s.log)]})

OnVoteResponse(s, m) ==
    IF \/ (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
       \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
    THEN LET s1 == IF m.from \in (s.granted \cup s.rejected) THEN s
                   ELSE IF m.reject
                        THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                        ELSE [s EXCEPT !.granted = @ \cup {m.from}]
         IN IF IsQuorum(s1.granted)
            THEN (IF s.role = "StatePreCandidate"
                  THEN BecomeCandidate(s1)
                  ELSE BecomeLeader(s1))
            ELSE IF IsQuorum(Nodes \ s1.rejected)
                 THEN s1
                 ELSE BecomeFollower(s1, s.term, 0)
    ELSE s

\* A non-leader hears from the leader of its term.
Follow(s, m) ==
    IF s.role = "StateFollower"
    THEN [s EXCEPT !.lead = m.from]
    ELSE BecomeFollower(s, m.term, m.from)

OnAppend(s, m) ==
    LET resp == Msg("MsgAppResp", s.id, m.from, s.term)
    IN IF m.index < s.commit
       THEN Send(s, {[resp EXCEPT !.index = s.commit]})
       ELSE IF m.index <= Len(s.log) /\ TermAt(s.log, m.index) = m.logTerm
       THEN LET differing ==
                    {k \in 1..Len(m.entries) :
                        TermAt(s.log, m.index + k) # m.entries[k].term}
                newLog ==
                    IF differing = {} THEN s.log
                    ELSE SubSeq(s.log, 1, m.index + MinOf(differing) - 1)
                         \o SubSeq(m.entries, MinOf(differing), Len(m.entries))
            IN Send([s EXCEPT !.log = newLog,
                              !.commit = Max2(s.commit, Min2(m.commit, m.index))],
                    {[resp EXCEPT !.index = m.index + Len(m.entries)]})
       ELSE LET hint == ConflictByTerm(s.log, Min2(m.index, Len(s.log)), m.logTerm)
            IN Send(s, {[resp EXCEPT !.index = m.index,
                                     !.reject = TRUE,
                                     !.rejectHint = hint,
                                     !.logTerm = TermAt(s.log, hint)]})

OnHeartbeat(s, m) ==
    Send([s EXCEPT !.commit = Max2(s.commit, m.commit)],
         {[Msg("MsgHeartbeatResp", s.id, m.from, s.term) EXCEPT
             !.index = Len(s.log)]})

OnAppendRejected(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN ConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        replicating == pr.state = "StateReplicate"
        stale == IF replicating THEN m.index <= pr.match
                 ELSE pr.next - 1 # m.index
        nx == IF replicating THEN pr.match + 1
              ELSE Max2(Min2(m.index, hint + 1), pr.match + 1)
        pr1 == [pr EXCEPT !.state = "StateProbe",
                          !.next = nx,
                          !.sentCommit = Min2(pr.sentCommit, nx - 1),
                          !.paused = FALSE]
    IN IF stale THEN s
       ELSE SendAppends([s EXCEPT !.prs[p] = pr1], {p})

OnAppendAccepted(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        probing == pr.state = "StateProbe"
        pr1 == [pr EXCEPT !.state = "StateReplicate",
                          !.match = m.index,
                          !.next = IF probing THEN m.index + 1
                                   ELSE Max2(pr.next, m.index + 1),
                          !.paused = FALSE]
        s1 == MaybeCommit([s EXCEPT !.prs[p] = pr1])
        mustSend == \/ s1.commit > s.commit
                    \/ (s1.commit > pr1.sentCommit /\ pr1.sentCommit < pr1.next - 1)
                    \/ pr1.next <= Len(s.log)
    IN IF m.index > pr.match \/ (m.index = pr.match /\ probing)
       THEN (IF mustSend THEN SendAppends(s1, {p}) ELSE s1)
       ELSE s

OnHeartbeatResponse(s, m) ==
    LET p == m.from
        pr == [s.prs[p] EXCEPT !.paused = FALSE]
        s1 == [s EXCEPT !.prs[p] = pr]
    IN IF pr.match < Len(s.log) \/ pr.state = "StateProbe"
       THEN SendAppends(s1, {p})
       ELSE s1

Dispatch(s, m) ==
    LET leading == s.role = "StateLeader"
    IN CASE m.type \in {"MsgPreVote", "MsgVote"} ->
              OnVoteRequest(s, m)
         [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} ->
              OnVoteResponse(s, m)
         [] m.type = "MsgApp" ->
              (IF leading THEN s ELSE OnAppend(Follow(s, m), m))
         [] m.type = "MsgHeartbeat" ->
              (IF leading THEN s ELSE OnHeartbeat(Follow(s, m), m))
         [] m.type = "MsgAppResp" ->
              (IF ~leading THEN s
               ELSE IF m.reject THEN OnAppendRejected(s, m)
               ELSE OnAppendAccepted(s, m))
         [] m.type = "MsgHeartbeatResp" ->
              (IF leading THEN OnHeartbeatResponse(s, m) ELSE s)

OnOlderTerm(s, m) ==
    IF m.type \in {"MsgApp", "MsgHeartbeat"}
    THEN Send(s, {Msg("MsgAppResp", s.id, m.from, s.term)})
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, {[Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT
                     !.reject = TRUE]})
    ELSE s

AdoptTerm(s, m) ==
    IF /\ m.term > s.term
       /\ m.type # "MsgPreVote"
       /\ ~(m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN BecomeFollower(s, m.term,
                        IF m.type \in {"MsgApp", "MsgHeartbeat"} THEN m.from ELSE 0)
    ELSE s

StepNode(s, m) ==
    IF m.term < s.term THEN OnOlderTerm(s, m)
    ELSE Dispatch(AdoptTerm(s, m), m)

Deliver(m, types) ==
    /\ m \in network
    /\ m.type \in types
    /\ Apply(StepNode(Local(m.to), m), {m})

Heartbeats(s) ==
    LET Bound(p) == Min2(s.prs[p].match, s.commit)
        beats == {[Msg("MsgHeartbeat", s.id, p, s.term) EXCEPT
                     !.commit = Bound(p)] : p \in Peers(s)}
        newPrs == [p \in Nodes |->
                     IF p = s.id THEN s.prs[p]
                     ELSE [s.prs[p] EXCEPT !.sentCommit = Bound(p)]]
    IN Send([s EXCEPT !.prs = newPrs], beats)

-------------------------------------------------------------------------
\* Actions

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
    /\ Apply(BecomePreCandidate(Local(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Apply(Heartbeats(Local(n)), {})

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Apply(AppendLocal(Local(n), v), {})

HandleVoteRequest(m) ==
    /\ Deliver(m, {"MsgPreVote", "MsgVote"})

HandleVoteResponse(m) ==
    /\ Deliver(m, {"MsgPreVoteResp", "MsgVoteResp"})

HandleAppendEntries(m) ==
    /\ Deliver(m, {"MsgApp"})

HandleAppendResponse(m) ==
    /\ Deliver(m, {"MsgAppResp"})

HandleHeartbeat(m) ==
    /\ Deliver(m, {"MsgHeartbeat"})

HandleHeartbeatResponse(m) ==
    /\ Deliver(m, {"MsgHeartbeatResp"})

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

StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 2 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 2

=========================================================================
