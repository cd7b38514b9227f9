---------------------------- MODULE etcdraft ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

-------------------------------------------------------------------------
(* Helpers *)

MinOf(a, b) == IF a <= b THEN a ELSE b
MaxOf(a, b) == IF a >= b THEN a ELSE b
Smallest(S) == CHOOSE x \in S : \A y \in S : x <= y
Largest(S) == CHOOSE x \in S : \A y \in S : x >= y

IsQuorum(S) == Cardinality(S) >= (Cardinality(Nodes) \div 2) + 1

\* A message whose other fields are unset.
Msg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

-------------------------------------------------------------------------
(* log.go *)

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0

LastTerm(l) == TermAt(l, Len(l))

MatchTerm(l, i, t) == i <= Len(l) /\ TermAt(l, i) = t

IsUpToDate(l, i, t) == t > LastTerm(l) \/ (t = LastTerm(l) /\ i >= Len(l))

\* The index that findConflictByTerm returns.
FindConflictByTerm(l, i, t) ==
    IF i > Len(l) THEN i
    ELSE Largest({j \in 0..i : TermAt(l, j) <= t})

\* The log after a successful maybeAppend of ents behind index prev.
MergeEntries(l, prev, ents) ==
    LET conflicts == {i \in 1..Len(ents) : ~MatchTerm(l, prev + i, ents[i].term)}
    IN IF conflicts = {} THEN l
       ELSE LET c == Smallest(conflicts)
            IN SubSeq(l, 1, prev + c - 1) \o SubSeq(ents, c, Len(ents))

-------------------------------------------------------------------------
(* A step is computed on a record that holds the state of one node and, *)
(* in the field out, the messages that it has sent to other nodes.      *)

Load(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     prs |-> progress[n], out |-> {}]

Store(n, s, consumed) ==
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

\* The quantifier makes TLC compute the result only once.
Finish(n, result, consumed) == \E s \in {result} : Store(n, s, consumed)

Peers(s) == Nodes \ {s.id}

SendAll(s, ms) == [s EXCEPT !.out = @ \cup ms]
Send(s, m) == SendAll(s, {m})

-------------------------------------------------------------------------
(* Replication on the leader *)

\* maybeSendAppend for each of the targets. Inflights is never full.
MaybeSendAppend(s, targets, sendIfEmpty) ==
    LET last == Len(s.log)
        dests == {p \in targets :
                    /\ ~s.prs[p].paused
                    /\ s.prs[p].next - 1 <= last
                    /\ (sendIfEmpty \/ s.prs[p].next <= last)}
        AppMsg(p) ==
            [Msg("MsgApp", s.id, p, s.term) EXCEPT
                !.index = s.prs[p].next - 1,
                !.logTerm = TermAt(s.log, s.prs[p].next - 1),
                !.entries = SubSeq(s.log, s.prs[p].next, last),
                !.commit = s.commit]
        Sent(pr) ==
            IF pr.state = "StateReplicate"
            THEN [pr EXCEPT !.next = last + 1, !.sentCommit = s.commit]
            ELSE [pr EXCEPT !.paused = (pr.next <= last), !.sentCommit = s.commit]
    IN [s EXCEPT
          !.prs = [p \in Nodes |-> IF p \in dests THEN Sent(s.prs[p]) ELSE s.prs[p]],
          !.out = @ \cup {AppMsg(p) : p \in dests}]

SendAppend(s, p) == MaybeSendAppend(s, {p}, TRUE)

BcastAppend(s) == MaybeSendAppend(s, Peers(s), TRUE)

QuorumIndex(prs) ==
    Largest({i \in {prs[p].match : p \in Nodes} :
                IsQuorum({q \in Nodes : prs[q].match >= i})})

CanBumpCommit(pr, c) == c > pr.sentCommit /\ pr.sentCommit < pr.next - 1

\* stepLeader: a MsgAppResp from p that acknowledges index idx.
LeaderAck(s, p, idx) ==
    LET pr == s.prs[p]
    IN IF ~(idx > pr.match \/ (idx = pr.match /\ pr.state = "StateProbe"))
       THEN s
       ELSE LET newPr == [pr EXCEPT
                            !.state = "StateReplicate",
                            !.match = idx,
                            !.next = IF pr.state = "StateProbe"
                                     THEN idx + 1
                                     ELSE MaxOf(pr.next, idx + 1),
                            !.paused = FALSE]
                s1 == [s EXCEPT !.prs[p] = newPr]
                qi == QuorumIndex(s1.prs)
                s2 == IF qi > s.commit /\ MatchTerm(s.log, qi, s.term)
                      THEN BcastAppend([s1 EXCEPT !.commit = qi])
                      ELSE IF p # s.id /\ CanBumpCommit(newPr, s.commit)
                      THEN SendAppend(s1, p)
                      ELSE s1
            \* One message carries all entries, so the loop sends at most one.
            IN IF p # s.id THEN MaybeSendAppend(s2, {p}, FALSE) ELSE s2

\* stepLeader: a MsgAppResp that rejects.
LeaderReject(s, m) ==
    LET p == m.from
        pr == s.prs[p]
        hint == IF m.logTerm > 0
                THEN FindConflictByTerm(s.log, m.rejectHint, m.logTerm)
                ELSE m.rejectHint
        stale == IF pr.state = "StateReplicate"
                 THEN m.index <= pr.match
                 ELSE pr.next - 1 # m.index
        newNext == IF pr.state = "StateReplicate"
                   THEN pr.match + 1
                   ELSE MaxOf(MinOf(m.index, hint + 1), pr.match + 1)
        newPr == [pr EXCEPT
                    !.state = "StateProbe",
                    !.next = newNext,
                    !.sentCommit = MinOf(pr.sentCommit, newNext - 1),
                    !.paused = FALSE]
    IN IF stale THEN s ELSE SendAppend([s EXCEPT !.prs[p] = newPr], p)

\* appendEntry, bcastAppend, and then the leader's own ack in Advance.
AppendAndReplicate(s, v) ==
    LET s1 == [s EXCEPT !.log = Append(s.log, [term |-> s.term, value |-> v])]
    IN LeaderAck(BcastAppend(s1), s.id, Len(s.log) + 1)

-------------------------------------------------------------------------
(* Changes of role. With three voters, a node's own vote, which it      *)
(* counts in Advance, never decides an election.                        *)

Reset(s, t) ==
    [s EXCEPT !.term = t,
              !.vote = IF t = s.term THEN s.vote ELSE 0,
              !.lead = 0,
              !.granted = {},
              !.rejected = {},
              !.prs = <<>>]

BecomeFollower(s, t, ldr) ==
    [Reset(s, t) EXCEPT !.role = "StateFollower", !.lead = ldr]

VoteRequests(s, ty, t) ==
    {[Msg(ty, s.id, p, t) EXCEPT !.index = Len(s.log), !.logTerm = LastTerm(s.log)]
        : p \in Peers(s)}

\* becomePreCandidate keeps the term, the vote and the known leader.
PreCampaign(s) ==
    SendAll([s EXCEPT !.role = "StatePreCandidate",
                      !.granted = {s.id},
                      !.rejected = {}],
            VoteRequests(s, "MsgPreVote", s.term + 1))

Campaign(s) ==
    SendAll([Reset(s, s.term + 1) EXCEPT !.role = "StateCandidate",
                                         !.vote = s.id,
                                         !.granted = {s.id}],
            VoteRequests(s, "MsgVote", s.term + 1))

BecomeLeader(s) ==
    LET initial ==
            [p \in Nodes |->
                IF p = s.id
                THEN [state |-> "StateReplicate", match |-> Len(s.log),
                      next |-> Len(s.log) + 1, sentCommit |-> 0, paused |-> FALSE]
                ELSE [state |-> "StateProbe", match |-> 0,
                      next |-> s.commit + 1, sentCommit |-> 0, paused |-> FALSE]]
        s1 == [Reset(s, s.term) EXCEPT !.role = "StateLeader",
                                       !.lead = s.id,
                                       !.prs = initial]
    IN AppendAndReplicate(s1, 0)

-------------------------------------------------------------------------
(* Message handlers, applied after the message's term has been handled *)

OnVoteRequest(s, m) ==
    LET respType == IF m.type = "MsgVote" THEN "MsgVoteResp" ELSE "MsgPreVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (m.type = "MsgPreVote" /\ m.term > s.term)
    IN IF canVote /\ IsUpToDate(s.log, m.index, m.logTerm)
       THEN Send(IF m.type = "MsgVote" THEN [s EXCEPT !.vote = m.from] ELSE s,
                 Msg(respType, s.id, m.from, m.term))
       ELSE Send(s, [Msg(respType, s.id, m.from, s.term) EXCEPT !.reject = TRUE])

OnVoteResponse(s, m) ==
    IF \/ (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
       \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
    THEN LET s1 == IF m.from \in (s.granted \cup s.rejected) THEN s
                   ELSE IF m.reject THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                   ELSE [s EXCEPT !.granted = @ \cup {m.from}]
         IN IF IsQuorum(s1.granted)
            THEN (IF s.role = "StatePreCandidate" THEN Campaign(s1) ELSE BecomeLeader(s1))
            ELSE IF IsQuorum(Nodes \ s1.rejected) THEN s1
            ELSE BecomeFollower(s1, s.term, 0)
    ELSE s

\* A node that is not leader hears from the leader of its term.
Follow(s, m) ==
    IF s.role = "StateFollower" THEN [s EXCEPT !.lead = m.from]
    ELSE BecomeFollower(s, m.term, m.from)

OnAppend(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE LET f == Follow(s, m)
             resp == Msg("MsgAppResp", s.id, m.from, s.term)
             lastNew == m.index + Len(m.entries)
             hint == FindConflictByTerm(s.log, s.commit, m.logTerm)
         IN IF m.index < s.commit
            THEN Send(f, [resp EXCEPT !.index = s.commit])
            ELSE IF MatchTerm(s.log, m.index, m.logTerm)
            THEN Send([f EXCEPT !.log = MergeEntries(s.log, m.index, m.entries),
                                !.commit = MaxOf(s.commit, MinOf(m.commit, lastNew))],
                      [resp EXCEPT !.index = lastNew])
            ELSE Send(f, [resp EXCEPT !.index = m.index,
                                      !.reject = TRUE,
                                      !.rejectHint = hint,
                                      !.logTerm = TermAt(s.log, hint)])

OnAppendResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE IF m.reject THEN LeaderReject(s, m)
    ELSE LeaderAck(s, m.from, m.index)

OnHeartbeat(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE Send([Follow(s, m) EXCEPT !.commit = MaxOf(s.commit, m.commit)],
              Msg("MsgHeartbeatResp", s.id, m.from, s.term))

OnHeartbeatResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE LET p == m.from
             pr == s.prs[p]
             s1 == IF pr.match > 0 THEN [s EXCEPT !.prs[p].paused = FALSE] ELSE s
         IN IF pr.match < Len(s.log) \/ pr.state = "StateProbe"
            THEN SendAppend(s1, p)
            ELSE s1

-------------------------------------------------------------------------
(* raft.Step *)

OnLowerTerm(s, m) ==
    IF m.type = "MsgHeartbeat"
    THEN Send(s, Msg("MsgAppResp", s.id, m.from, s.term))
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, [Msg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT !.reject = TRUE])
    ELSE s

AdoptTerm(s, m) ==
    IF \/ m.term <= s.term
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

RaftStep(s, m) ==
    IF m.term < s.term THEN OnLowerTerm(s, m) ELSE Dispatch(AdoptTerm(s, m), m)

Deliver(m) == Finish(m.to, RaftStep(Load(m.to), m), {m})

-------------------------------------------------------------------------
(* Actions *)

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
    /\ Finish(n, PreCampaign(Load(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ network' = network \cup
                    {[Msg("MsgHeartbeat", n, p, term[n]) EXCEPT
                        !.commit = MinOf(progress[n][p].match, commit[n])]
                      : p \in Nodes \ {n}}
    /\ UNCHANGED <<role, term, vote, lead, log, commit,
                   votesGranted, votesRejected, progress>>

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Finish(n, AppendAndReplicate(Load(n), v), {})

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

\* Used only as the CONSTRAINT of the cfg.
StateConstraint ==
    /\ \A n \in Nodes : term[n] <= 2 /\ Len(log[n]) <= 2
    /\ Cardinality(network) <= 3

=========================================================================
