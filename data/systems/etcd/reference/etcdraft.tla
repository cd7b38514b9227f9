------------------------------ MODULE etcdraft ------------------------------
(* A model-written reference for go.etcd.io/raft/v3 v3.6.0, with pre-vote.  *)
(* One call runs many functions on one node. So the operators below take    *)
(* and return a record r of that node's state, whose field `out` collects   *)
(* the messages that it sends, and each action installs the result.         *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit, votesGranted, votesRejected,
          progress, network

nodeVars == <<role, term, vote, lead, log, commit, votesGranted, votesRejected,
              progress>>
vars == <<nodeVars, network>>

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

Min(a, b) == IF a < b THEN a ELSE b
Max(a, b) == IF a > b THEN a ELSE b
Greatest(S) == CHOOSE x \in S : \A y \in S : y <= x
IsQuorum(S) == 2 * Cardinality(S) > Cardinality(Nodes)

Node(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     progress |-> progress[n], out |-> {}]

Install(r, inFlight) ==
    /\ role' = [role EXCEPT ![r.id] = r.role]
    /\ term' = [term EXCEPT ![r.id] = r.term]
    /\ vote' = [vote EXCEPT ![r.id] = r.vote]
    /\ lead' = [lead EXCEPT ![r.id] = r.lead]
    /\ log' = [log EXCEPT ![r.id] = r.log]
    /\ commit' = [commit EXCEPT ![r.id] = r.commit]
    /\ votesGranted' = [votesGranted EXCEPT ![r.id] = r.granted]
    /\ votesRejected' = [votesRejected EXCEPT ![r.id] = r.rejected]
    /\ progress' = [progress EXCEPT ![r.id] = r.progress]
    /\ network' = inFlight \cup r.out

Peers(r) == Nodes \ {r.id}

Msg(r, type, to) ==
    [type |-> type, from |-> r.id, to |-> to, term |-> r.term, logTerm |-> 0,
     index |-> 0, entries |-> <<>>, commit |-> 0, reject |-> FALSE,
     rejectHint |-> 0]

Send(r, messages) == [r EXCEPT !.out = @ \cup messages]

-----------------------------------------------------------------------------
(* The log *)

TermAt(l, i) == IF i \in 1..Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t

\* The last index, up to i, whose term is at most t.
FindConflictByTerm(l, i, t) == Greatest({k \in 0..i : TermAt(l, k) <= t})

IsUpToDate(m, l) ==
    m.logTerm > LastTerm(l) \/ (m.logTerm = LastTerm(l) /\ m.index >= Len(l))

-----------------------------------------------------------------------------
(* Sending appends *)

\* Sends each node in `targets` that is not paused all that it may lack.
SendAppends(r, targets) ==
    LET open == {p \in targets : ~r.progress[p].paused}
        AppendFor(p) ==
            LET previous == r.progress[p].next - 1 IN
            [Msg(r, "MsgApp", p) EXCEPT
                !.index = previous, !.logTerm = TermAt(r.log, previous),
                !.entries = SubSeq(r.log, previous + 1, Len(r.log)),
                !.commit = r.commit]
        AfterSending(pr) ==
            IF pr.state = "StateReplicate"
            THEN [pr EXCEPT !.next = Len(r.log) + 1, !.sentCommit = r.commit]
            ELSE [pr EXCEPT !.paused = pr.next <= Len(r.log), !.sentCommit = r.commit]
    IN [r EXCEPT
          !.out = @ \cup {AppendFor(p) : p \in open},
          !.progress = [p \in Nodes |-> IF p \in open THEN AfterSending(r.progress[p])
                                        ELSE r.progress[p]]]

BcastAppend(r) == SendAppends(r, Peers(r))

\* The leader acknowledges its own entry within the step.
AppendEntry(r, v) ==
    [r EXCEPT !.log = Append(@, [term |-> r.term, value |-> v]),
              !.progress[r.id].match = Len(r.log) + 1,
              !.progress[r.id].next = Len(r.log) + 2]

-----------------------------------------------------------------------------
(* Changes of role *)

BecomeFollower(r, t, leader) ==
    [r EXCEPT !.role = "StateFollower", !.term = t, !.lead = leader,
              !.vote = IF t = r.term THEN @ ELSE 0,
              !.granted = {}, !.rejected = {}, !.progress = <<>>]

\* A campaigner counts its own vote within the step.
Canvass(r, type, t) ==
    Send([r EXCEPT !.lead = 0, !.granted = {r.id}, !.rejected = {}],
         {[Msg(r, type, p) EXCEPT !.term = t, !.index = Len(r.log),
                                  !.logTerm = LastTerm(r.log)] : p \in Peers(r)})

BecomePreCandidate(r) ==
    Canvass([r EXCEPT !.role = "StatePreCandidate"], "MsgPreVote", r.term + 1)

BecomeCandidate(r) ==
    Canvass([r EXCEPT !.role = "StateCandidate", !.term = @ + 1, !.vote = r.id],
            "MsgVote", r.term + 1)

BecomeLeader(r) ==
    LET Fresh(p) == [state |-> IF p = r.id THEN "StateReplicate" ELSE "StateProbe",
                     match |-> 0, next |-> Len(r.log) + 1, sentCommit |-> 0,
                     paused |-> FALSE]
        leader == [r EXCEPT !.role = "StateLeader", !.lead = r.id,
                            !.granted = {}, !.rejected = {},
                            !.progress = [p \in Nodes |-> Fresh(p)]]
    IN BcastAppend(AppendEntry(leader, 0))

-----------------------------------------------------------------------------
(* Receiving *)

\* The receiver of m, after the term check. Pre-votes speak of a future term.
Receiver(m) ==
    IF \/ m.term <= term[m.to]
       \/ m.type = "MsgPreVote"
       \/ m.type = "MsgPreVoteResp" /\ ~m.reject
    THEN Node(m.to)
    ELSE BecomeFollower(Node(m.to), m.term, 0)

OnVoteRequest(r, m) ==
    LET isPreVote == m.type = "MsgPreVote"
        answer == Msg(r, IF isPreVote THEN "MsgPreVoteResp" ELSE "MsgVoteResp", m.from)
        refusal == Send(r, {[answer EXCEPT !.reject = TRUE]})
        canVote == \/ r.vote = m.from
                   \/ r.vote = 0 /\ r.lead = 0
                   \/ isPreVote /\ m.term > r.term
    IN IF m.term < r.term THEN (IF isPreVote THEN refusal ELSE r)
       ELSE IF canVote /\ IsUpToDate(m, r.log)
       THEN Send([r EXCEPT !.vote = IF isPreVote THEN @ ELSE m.from],
                 {[answer EXCEPT !.term = m.term]})
       ELSE refusal

OnVoteResponse(r, m) ==
    LET awaited == r.role = IF m.type = "MsgPreVoteResp" THEN "StatePreCandidate"
                            ELSE "StateCandidate"
        polled == IF m.from \in r.granted \cup r.rejected THEN r
                  ELSE IF m.reject THEN [r EXCEPT !.rejected = @ \cup {m.from}]
                  ELSE [r EXCEPT !.granted = @ \cup {m.from}]
    IN IF m.term < r.term \/ ~awaited THEN r
       ELSE IF IsQuorum(polled.granted)
       THEN (IF r.role = "StatePreCandidate" THEN BecomeCandidate(r) ELSE BecomeLeader(r))
       ELSE IF IsQuorum(Nodes \ polled.rejected) THEN polled
       ELSE BecomeFollower(r, r.term, 0)

\* Appends and heartbeats. A stale leader is told the term in an empty MsgAppResp.
FromLeader(r, m, Handle(_, _)) ==
    IF m.term < r.term THEN Send(r, {Msg(r, "MsgAppResp", m.from)})
    ELSE IF r.role = "StateLeader" THEN r
    ELSE IF r.role = "StateFollower" THEN Handle([r EXCEPT !.lead = m.from], m)
    ELSE Handle(BecomeFollower(r, m.term, m.from), m)

OnAppend(r, m) ==
    LET answer == Msg(r, "MsgAppResp", m.from)
        lastNew == m.index + Len(m.entries)
        holdsAll == \A k \in 1..Len(m.entries) :
                        MatchTerm(r.log, m.index + k, m.entries[k].term)
        hint == FindConflictByTerm(r.log, Min(m.index, Len(r.log)), m.logTerm)
    IN IF m.index < r.commit THEN Send(r, {[answer EXCEPT !.index = r.commit]})
       ELSE IF MatchTerm(r.log, m.index, m.logTerm)
       THEN Send([r EXCEPT !.log = IF holdsAll THEN @ ELSE SubSeq(@, 1, m.index) \o m.entries,
                           !.commit = Max(@, Min(m.commit, lastNew))],
                 {[answer EXCEPT !.index = lastNew]})
       ELSE Send(r, {[answer EXCEPT !.index = m.index, !.reject = TRUE,
                                    !.rejectHint = hint, !.logTerm = TermAt(r.log, hint)]})

OnHeartbeat(r, m) ==
    Send([r EXCEPT !.commit = Max(@, m.commit)], {Msg(r, "MsgHeartbeatResp", m.from)})

\* Progress.MaybeDecrTo, then a probe from further back.
OnRejection(r, m) ==
    LET pr == r.progress[m.from]
        streaming == pr.state = "StateReplicate"
        outdated == IF streaming THEN m.index <= pr.match ELSE m.index /= pr.next - 1
        hint == IF m.logTerm > 0 THEN FindConflictByTerm(r.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        next == IF streaming THEN pr.match + 1 ELSE Max(Min(m.index, hint + 1), pr.match + 1)
        probing == [pr EXCEPT !.state = "StateProbe", !.next = next, !.paused = FALSE]
    IN IF outdated THEN r
       ELSE SendAppends([r EXCEPT !.progress[m.from] = probing], {m.from})

QuorumIndex(r) ==
    Greatest({i \in 0..Len(r.log) : IsQuorum({p \in Nodes : r.progress[p].match >= i})})

OnAcknowledgement(r, m) ==
    LET old == r.progress[m.from]
        probing == old.state = "StateProbe"
        pr == [old EXCEPT !.state = "StateReplicate", !.match = m.index, !.paused = FALSE,
                          !.next = IF probing THEN m.index + 1 ELSE Max(@, m.index + 1)]
        updated == [r EXCEPT !.progress[m.from] = pr]
        agreed == QuorumIndex(updated)
        canBumpCommit == r.commit > pr.sentCommit /\ pr.sentCommit < pr.next - 1
    IN IF m.index < old.match \/ (m.index = old.match /\ ~probing) THEN r
       ELSE IF agreed > r.commit /\ TermAt(r.log, agreed) = r.term
       THEN BcastAppend([updated EXCEPT !.commit = agreed])
       ELSE IF canBumpCommit \/ pr.next <= Len(r.log) THEN SendAppends(updated, {m.from})
       ELSE updated

OnAppendResponse(r, m) ==
    IF m.term < r.term \/ r.role /= "StateLeader" THEN r
    ELSE IF m.reject THEN OnRejection(r, m)
    ELSE OnAcknowledgement(r, m)

OnHeartbeatResponse(r, m) ==
    IF m.term < r.term \/ r.role /= "StateLeader" THEN r
    ELSE LET pr == r.progress[m.from]
             resumed == [r EXCEPT !.progress[m.from].paused = FALSE]
         IN IF pr.match < Len(r.log) \/ pr.state = "StateProbe"
            THEN SendAppends(resumed, {m.from})
            ELSE resumed

BcastHeartbeat(r) ==
    LET Known(p) == Min(r.progress[p].match, r.commit) IN
    [r EXCEPT
        !.out = {[Msg(r, "MsgHeartbeat", p) EXCEPT !.commit = Known(p)] : p \in Peers(r)},
        !.progress = [p \in Nodes |-> IF p = r.id THEN r.progress[p]
                                      ELSE [r.progress[p] EXCEPT !.sentCommit = Known(p)]]]

-----------------------------------------------------------------------------
(* Actions *)

ElectionTimeout(n) ==
    /\ role[n] /= "StateLeader"
    /\ Install(BecomePreCandidate(Node(n)), network)

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastHeartbeat(Node(n)), network)

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Install(BcastAppend(AppendEntry(Node(n), v)), network)

Consume(m, r) == Install(r, network \ {m})

HandleVoteRequest(m) == Consume(m, OnVoteRequest(Receiver(m), m))

HandleVoteResponse(m) == Consume(m, OnVoteResponse(Receiver(m), m))

HandleAppendEntries(m) == Consume(m, FromLeader(Receiver(m), m, OnAppend))

HandleAppendResponse(m) == Consume(m, OnAppendResponse(Receiver(m), m))

HandleHeartbeat(m) == Consume(m, FromLeader(Receiver(m), m, OnHeartbeat))

HandleHeartbeatResponse(m) == Consume(m, OnHeartbeatResponse(Receiver(m), m))

DropMessage(m) == network' = network \ {m} /\ UNCHANGED nodeVars

InFlight(types) == {m \in network : m.type \in types}

Next ==
    \/ \E n \in Nodes : ElectionTimeout(n)
    \/ \E n \in Nodes : HeartbeatTimeout(n)
    \/ \E n \in Nodes, v \in Values : ClientProposal(n, v)
    \/ \E m \in InFlight({"MsgPreVote", "MsgVote"}) : HandleVoteRequest(m)
    \/ \E m \in InFlight({"MsgPreVoteResp", "MsgVoteResp"}) : HandleVoteResponse(m)
    \/ \E m \in InFlight({"MsgApp"}) : HandleAppendEntries(m)
    \/ \E m \in InFlight({"MsgAppResp"}) : HandleAppendResponse(m)
    \/ \E m \in InFlight({"MsgHeartbeat"}) : HandleHeartbeat(m)
    \/ \E m \in InFlight({"MsgHeartbeatResp"}) : HandleHeartbeatResponse(m)
    \/ \E m \in network : DropMessage(m)

Spec == Init /\ [][Next]_vars
=============================================================================
