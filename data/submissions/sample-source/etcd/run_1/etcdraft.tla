------------------------------ MODULE etcdraft ------------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Nodes, Values

VARIABLES role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network

vars == <<role, term, vote, lead, log, commit,
          votesGranted, votesRejected, progress, network>>

-----------------------------------------------------------------------------
(* Helpers *)

Min2(a, b) == IF a <= b THEN a ELSE b
Max2(a, b) == IF a >= b THEN a ELSE b
Largest(S) == CHOOSE x \in S : \A y \in S : y <= x

QuorumSize == (Cardinality(Nodes) \div 2) + 1

\* A message whose optional fields are all unset.
BaseMsg(ty, src, dst, t) ==
    [type |-> ty, from |-> src, to |-> dst, term |-> t,
     logTerm |-> 0, index |-> 0, entries |-> <<>>, commit |-> 0,
     reject |-> FALSE, rejectHint |-> 0]

-----------------------------------------------------------------------------
(* log.go *)

TermAt(lg, i) == IF i >= 1 /\ i <= Len(lg) THEN lg[i].term ELSE 0

LastTermOf(lg) == TermAt(lg, Len(lg))

MatchTerm(lg, i, t) == i <= Len(lg) /\ TermAt(lg, i) = t

IsUpToDate(lg, i, t) ==
    t > LastTermOf(lg) \/ (t = LastTermOf(lg) /\ i >= Len(lg))

\* The index that findConflictByTerm returns.
FindConflictByTerm(lg, i, t) ==
    IF i > Len(lg) THEN i
    ELSE Largest({j \in 0..i : TermAt(lg, j) <= t})

\* The log after maybeAppend: it changes only if an entry is new or conflicts.
MergeEntries(lg, prev, ents) ==
    IF \A k \in 1..Len(ents) : MatchTerm(lg, prev + k, ents[k].term)
    THEN lg
    ELSE LET first == CHOOSE k \in 1..Len(ents) :
                        /\ ~MatchTerm(lg, prev + k, ents[k].term)
                        /\ \A j \in 1..(k - 1) :
                              MatchTerm(lg, prev + j, ents[j].term)
         IN SubSeq(lg, 1, prev + first - 1) \o SubSeq(ents, first, Len(ents))

-----------------------------------------------------------------------------
(* One node's state as a record; "out" collects its messages for others. *)

Load(n) ==
    [id |-> n, role |-> role[n], term |-> term[n], vote |-> vote[n],
     lead |-> lead[n], log |-> log[n], commit |-> commit[n],
     granted |-> votesGranted[n], rejected |-> votesRejected[n],
     prs |-> progress[n], out |-> {}]

\* Writes the record back. The singleton set has it computed only once.
Store(result, consumed) ==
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

Reset(s, t) ==
    [s EXCEPT !.term = t,
              !.vote = IF s.term = t THEN s.vote ELSE 0,
              !.lead = 0,
              !.granted = {},
              !.rejected = {},
              !.prs = <<>>]

BecomeFollower(s, t, ld) ==
    [Reset(s, t) EXCEPT !.role = "StateFollower", !.lead = ld]

-----------------------------------------------------------------------------
(* Replication: the leader *)

\* maybeSendAppend for each node in dsts.
MaybeSendAppend(s, dsts, sendIfEmpty) ==
    LET last == Len(s.log)
        targets == {p \in dsts :
                      /\ ~s.prs[p].paused
                      /\ s.prs[p].next - 1 <= last
                      /\ (sendIfEmpty \/ s.prs[p].next <= last)}
        AppFor(p) ==
            [BaseMsg("MsgApp", s.id, p, s.term) EXCEPT
                !.index = s.prs[p].next - 1,
                !.logTerm = TermAt(s.log, s.prs[p].next - 1),
                !.entries = SubSeq(s.log, s.prs[p].next, last),
                !.commit = s.commit]
        AfterSend(pr) ==
            IF pr.state = "StateReplicate"
            THEN [pr EXCEPT !.next = last + 1, !.sentCommit = s.commit]
            ELSE [pr EXCEPT !.paused = (pr.next <= last),
                            !.sentCommit = s.commit]
    IN [s EXCEPT
          !.out = @ \cup {AppFor(p) : p \in targets},
          !.prs = [p \in Nodes |->
                     IF p \in targets THEN AfterSend(s.prs[p]) ELSE s.prs[p]]]

SendAppend(s, p) == MaybeSendAppend(s, {p}, TRUE)
BcastAppend(s) == MaybeSendAppend(s, Peers(s), TRUE)

BcastHeartbeat(s) ==
    LET CommitFor(p) == Min2(s.prs[p].match, s.commit)
        BeatFor(p) == [BaseMsg("MsgHeartbeat", s.id, p, s.term) EXCEPT
                          !.commit = CommitFor(p)]
    IN [s EXCEPT
          !.out = @ \cup {BeatFor(p) : p \in Peers(s)},
          !.prs = [p \in Nodes |->
                     IF p = s.id THEN s.prs[p]
                     ELSE [s.prs[p] EXCEPT !.sentCommit = CommitFor(p)]]]

QuorumIndex(prs) ==
    Largest({i \in {prs[p].match : p \in Nodes} :
               Cardinality({q \in Nodes : prs[q].match >= i}) >= QuorumSize})

CanBumpCommit(pr, i) == i > pr.sentCommit /\ pr.sentCommit < pr.next - 1

\* stepLeader with a MsgAppResp from p that accepts index i.
AppendAccepted(s, p, i) ==
    LET pr == s.prs[p]
    IN IF i > pr.match \/ (i = pr.match /\ pr.state = "StateProbe")
       THEN LET npr == [pr EXCEPT
                          !.state = "StateReplicate",
                          !.match = i,
                          !.next = IF pr.state = "StateProbe" THEN i + 1
                                   ELSE Max2(pr.next, i + 1),
                          !.paused = FALSE]
                s1 == [s EXCEPT !.prs[p] = npr]
                qi == QuorumIndex(s1.prs)
                s2 == IF qi > s.commit /\ MatchTerm(s.log, qi, s.term)
                      THEN BcastAppend([s1 EXCEPT !.commit = qi])
                      ELSE IF p # s.id /\ CanBumpCommit(npr, s.commit)
                      THEN SendAppend(s1, p)
                      ELSE s1
            \* With no size limit, the send loop sends at most one message.
            IN IF p # s.id THEN MaybeSendAppend(s2, {p}, FALSE) ELSE s2
       ELSE s

\* stepLeader with a rejecting MsgAppResp.
AppendRejected(s, m) ==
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
              ELSE Max2(Min2(m.index, hint + 1), pr.match + 1)
        npr == [pr EXCEPT !.state = "StateProbe",
                          !.next = nx,
                          !.sentCommit = Min2(pr.sentCommit, nx - 1),
                          !.paused = FALSE]
    IN IF stale THEN s ELSE SendAppend([s EXCEPT !.prs[p] = npr], p)

\* appendEntry, bcastAppend, and then the leader's own ack in Advance.
AppendAndBroadcast(s, v) ==
    LET s1 == [s EXCEPT !.log = Append(@, [term |-> s.term, value |-> v])]
    IN AppendAccepted(BcastAppend(s1), s.id, Len(s.log) + 1)

-----------------------------------------------------------------------------
(* Elections. A node's own vote is counted within the step, and with three *)
(* voters it never decides the election by itself.                         *)

RequestVotes(s, ty, t) ==
    SendAll(s, {[BaseMsg(ty, s.id, p, t) EXCEPT
                    !.index = Len(s.log),
                    !.logTerm = LastTermOf(s.log)] : p \in Peers(s)})

CampaignPreElection(s) ==
    RequestVotes([s EXCEPT !.role = "StatePreCandidate",
                           !.lead = 0,
                           !.granted = {s.id},
                           !.rejected = {}],
                 "MsgPreVote", s.term + 1)

CampaignElection(s) ==
    RequestVotes([Reset(s, s.term + 1) EXCEPT
                     !.role = "StateCandidate",
                     !.vote = s.id,
                     !.granted = {s.id}],
                 "MsgVote", s.term + 1)

BecomeLeader(s) ==
    LET fresh == [p \in Nodes |->
                    [state |-> IF p = s.id THEN "StateReplicate"
                               ELSE "StateProbe",
                     match |-> IF p = s.id THEN Len(s.log) ELSE 0,
                     next |-> Len(s.log) + 1,
                     sentCommit |-> 0,
                     paused |-> FALSE]]
    IN AppendAndBroadcast([Reset(s, s.term) EXCEPT
                              !.role = "StateLeader",
                              !.lead = s.id,
                              !.prs = fresh], 0)

StepVoteRequest(s, m) ==
    LET respType == IF m.type = "MsgVote" THEN "MsgVoteResp"
                    ELSE "MsgPreVoteResp"
        canVote == \/ s.vote = m.from
                   \/ (s.vote = 0 /\ s.lead = 0)
                   \/ (m.type = "MsgPreVote" /\ m.term > s.term)
    IN IF canVote /\ IsUpToDate(s.log, m.index, m.logTerm)
       THEN Send(IF m.type = "MsgVote" THEN [s EXCEPT !.vote = m.from] ELSE s,
                 BaseMsg(respType, s.id, m.from, m.term))
       ELSE Send(s, [BaseMsg(respType, s.id, m.from, s.term) EXCEPT
                        !.reject = TRUE])

StepVoteResponse(s, m) ==
    IF \/ (s.role = "StatePreCandidate" /\ m.type = "MsgPreVoteResp")
       \/ (s.role = "StateCandidate" /\ m.type = "MsgVoteResp")
    THEN LET s1 == IF m.from \in (s.granted \cup s.rejected) THEN s
                   ELSE IF m.reject
                   THEN [s EXCEPT !.rejected = @ \cup {m.from}]
                   ELSE [s EXCEPT !.granted = @ \cup {m.from}]
         IN IF Cardinality(s1.granted) >= QuorumSize
            THEN (IF s.role = "StatePreCandidate"
                  THEN CampaignElection(s1)
                  ELSE BecomeLeader(s1))
            ELSE IF Cardinality(Nodes \ s1.rejected) < QuorumSize
            THEN BecomeFollower(s1, s.term, 0)
            ELSE s1
    ELSE s

-----------------------------------------------------------------------------
(* Replication: message handlers *)

FollowSender(s, m) ==
    IF s.role = "StateFollower" THEN [s EXCEPT !.lead = m.from]
    ELSE BecomeFollower(s, m.term, m.from)

FollowerAppend(s, m) ==
    LET resp == BaseMsg("MsgAppResp", s.id, m.from, s.term)
        lastNew == m.index + Len(m.entries)
        hint == FindConflictByTerm(s.log, Min2(m.index, Len(s.log)), m.logTerm)
    IN IF m.index < s.commit
       THEN Send(s, [resp EXCEPT !.index = s.commit])
       ELSE IF MatchTerm(s.log, m.index, m.logTerm)
       THEN Send([s EXCEPT !.log = MergeEntries(s.log, m.index, m.entries),
                           !.commit = Max2(s.commit, Min2(m.commit, lastNew))],
                 [resp EXCEPT !.index = lastNew])
       ELSE Send(s, [resp EXCEPT !.index = m.index,
                                 !.reject = TRUE,
                                 !.rejectHint = hint,
                                 !.logTerm = TermAt(s.log, hint)])

StepAppend(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE FollowerAppend(FollowSender(s, m), m)

StepHeartbeat(s, m) ==
    IF s.role = "StateLeader" THEN s
    ELSE Send([FollowSender(s, m) EXCEPT !.commit = Max2(s.commit, m.commit)],
              BaseMsg("MsgHeartbeatResp", s.id, m.from, s.term))

StepAppendResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE IF m.reject THEN AppendRejected(s, m)
    ELSE AppendAccepted(s, m.from, m.index)

StepHeartbeatResponse(s, m) ==
    IF s.role # "StateLeader" THEN s
    ELSE LET p == m.from
             pr == s.prs[p]
             s1 == [s EXCEPT !.prs[p].paused = FALSE]
         IN IF pr.match < Len(s.log) \/ pr.state = "StateProbe"
            THEN SendAppend(s1, p)
            ELSE s1

-----------------------------------------------------------------------------
(* raft.Step *)

AdoptTerm(s, m) ==
    IF \/ m.term <= s.term
       \/ m.type = "MsgPreVote"
       \/ (m.type = "MsgPreVoteResp" /\ ~m.reject)
    THEN s
    ELSE BecomeFollower(s, m.term,
                        IF m.type \in {"MsgApp", "MsgHeartbeat"}
                        THEN m.from ELSE 0)

StepLowerTerm(s, m) ==
    IF m.type \in {"MsgApp", "MsgHeartbeat"}
    THEN Send(s, BaseMsg("MsgAppResp", s.id, m.from, s.term))
    ELSE IF m.type = "MsgPreVote"
    THEN Send(s, [BaseMsg("MsgPreVoteResp", s.id, m.from, s.term) EXCEPT
                     !.reject = TRUE])
    ELSE s

Dispatch(s, m) ==
    CASE m.type \in {"MsgPreVote", "MsgVote"} -> StepVoteRequest(s, m)
      [] m.type \in {"MsgPreVoteResp", "MsgVoteResp"} -> StepVoteResponse(s, m)
      [] m.type = "MsgApp" -> StepAppend(s, m)
      [] m.type = "MsgAppResp" -> StepAppendResponse(s, m)
      [] m.type = "MsgHeartbeat" -> StepHeartbeat(s, m)
      [] m.type = "MsgHeartbeatResp" -> StepHeartbeatResponse(s, m)

RaftStep(s, m) ==
    IF m.term < s.term THEN StepLowerTerm(s, m)
    ELSE Dispatch(AdoptTerm(s, m), m)

Deliver(m) == Store(RaftStep(Load(m.to), m), {m})

-----------------------------------------------------------------------------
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
    /\ Store(CampaignPreElection(Load(n)), {})

HeartbeatTimeout(n) ==
    /\ role[n] = "StateLeader"
    /\ Store(BcastHeartbeat(Load(n)), {})

ClientProposal(n, v) ==
    /\ role[n] = "StateLeader"
    /\ Store(AppendAndBroadcast(Load(n), v), {})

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
