---------------------------- MODULE curp ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, Commands

VARIABLES role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
          specPool, uncommittedPool, respTxs, afterSyncQueue,
          requests, replies, status

vars == <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
          specPool, uncommittedPool, respTxs, afterSyncQueue,
          requests, replies, status>>

Keys == {0, 1}
Key(c) == c % 2

MinOf(a, b) == IF a < b THEN a ELSE b

Conflicts(pool, c) == \E d \in pool : Key(d) = Key(c)

MkReply(t, c, s, b) == [type |-> t, cmd |-> c, from |-> s, conflict |-> b]

TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))

\* The commands in l from index i on.
CmdsFrom(l, i) == {l[j].cmd : j \in i..Len(l)} \ {0}

RECURSIVE EntriesOf(_, _)
EntriesOf(S, t) ==
    IF S = {} THEN <<>>
    ELSE LET c == CHOOSE x \in S : TRUE
         IN <<[term |-> t, cmd |-> c]>> \o EntriesOf(S \ {c}, t)

\* Entry i of l, with whatever sender is filed under that index.
QueueItem(l, txs, i) ==
    IF \E x \in txs : x.index = i
    THEN LET tx == CHOOSE x \in txs : x.index = i
         IN [cmd |-> l[i].cmd, client |-> tx.client, conflict |-> tx.conflict]
    ELSE [cmd |-> l[i].cmd, client |-> 0, conflict |-> FALSE]

RECURSIVE QueueItems(_, _, _, _)
QueueItems(l, txs, lo, hi) ==
    IF lo > hi THEN <<>>
    ELSE <<QueueItem(l, txs, lo)>> \o QueueItems(l, txs, lo + 1, hi)

\* apply on x, whose log is now l and whose commit index is now ci.
Applied(x, l, ci) ==
    [last  |-> IF ci > lastAs[x] THEN ci ELSE lastAs[x],
     txs   |-> {t \in respTxs[x] : t.index <= lastAs[x] \/ t.index > ci},
     queue |-> afterSyncQueue[x] \o QueueItems(l, respTxs[x], lastAs[x] + 1, ci)]

\* The uncommitted pool of x after it has seen a higher term.
RetiredPool(x) == IF role[x] = "Leader" THEN {} ELSE uncommittedPool[x]

StepDown(x, t) ==
    /\ role' = [role EXCEPT ![x] = "Follower"]
    /\ term' = [term EXCEPT ![x] = t]
    /\ votedFor' = [votedFor EXCEPT ![x] = 0]
    /\ uncommittedPool' = [uncommittedPool EXCEPT ![x] = RetiredPool(x)]

Init ==
    /\ role = [s \in Servers |-> IF s = 1 THEN "Leader" ELSE "Follower"]
    /\ term = [s \in Servers |-> 1]
    /\ votedFor = [s \in Servers |-> 0]
    /\ log = [s \in Servers |-> <<>>]
    /\ commitIndex = [s \in Servers |-> 0]
    /\ lastAs = [s \in Servers |-> 0]
    /\ nextIndex = [s \in Servers |-> [f \in Servers |-> IF f = s THEN 0 ELSE 1]]
    /\ matchIndex = [s \in Servers |-> [f \in Servers |-> 0]]
    /\ specPool = [s \in Servers |-> {}]
    /\ uncommittedPool = [s \in Servers |-> {}]
    /\ respTxs = [s \in Servers |-> {}]
    /\ afterSyncQueue = [s \in Servers |-> <<>>]
    /\ requests = {}
    /\ replies = {}
    /\ status = [c \in Commands |-> "new"]

Propose(c, s) ==
    /\ status[c] = "new"
    /\ role[s] = "Leader"
    /\ status' = [status EXCEPT ![c] = "pending"]
    /\ requests' = requests
           \cup {[type |-> "Propose", cmd |-> c, to |-> s, term |-> term[s]]}
           \cup {[type |-> "Record", cmd |-> c, to |-> f, term |-> 0] : f \in Servers \ {s}}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   specPool, uncommittedPool, respTxs, afterSyncQueue, replies>>

ProcessProposeLeader(m) ==
    /\ m \in requests
    /\ m.type = "Propose"
    /\ requests' = requests \ {m}
    /\ LET s == m.to
           c == m.cmd
           spConflict == Conflicts(specPool[s], c)
           anyConflict == spConflict \/ Conflicts(uncommittedPool[s], c)
           idx == Len(log[s]) + 1
       IN IF m.term /= term[s]
          THEN /\ replies' = replies \cup {MkReply("Error", c, s, FALSE)}
               /\ UNCHANGED <<log, specPool, uncommittedPool, respTxs>>
          ELSE \* push_logs asserts that no sender is filed under the new index.
               /\ \A t \in respTxs[s] : t.index /= idx
               /\ log' = [log EXCEPT ![s] = Append(@, [term |-> m.term, cmd |-> c])]
               /\ specPool' = [specPool EXCEPT ![s] = IF spConflict THEN @ ELSE @ \cup {c}]
               /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \cup {c}]
               /\ respTxs' = [respTxs EXCEPT ![s] =
                      @ \cup {[index |-> idx, client |-> c, conflict |-> anyConflict]}]
               /\ replies' = IF anyConflict THEN replies
                             ELSE replies \cup {MkReply("Propose", c, s, FALSE)}
    /\ UNCHANGED <<role, term, votedFor, commitIndex, lastAs, nextIndex, matchIndex,
                   afterSyncQueue, status>>

ProcessProposeNonLeader(m) ==
    /\ m \in requests
    /\ m.type = "Record"
    /\ requests' = requests \ {m}
    /\ LET s == m.to
           c == m.cmd
           spConflict == Conflicts(specPool[s], c)
       IN /\ specPool' = [specPool EXCEPT ![s] = IF spConflict THEN @ ELSE @ \cup {c}]
          /\ replies' = replies \cup {MkReply("Record", c, s, spConflict)}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   uncommittedPool, respTxs, afterSyncQueue, status>>

\* The log part of a round trip whose term f has accepted.
AppendRound(s, f) ==
    LET prev == nextIndex[s][f] - 1
        lastIdx == Len(log[s])
        entries == SubSeq(log[s], prev + 1, lastIdx)
        matches == prev <= Len(log[f]) /\ TermAt(log[f], prev) = TermAt(log[s], prev)
        newLog == SubSeq(log[f], 1, prev) \o entries
        \* The follower's commit index may go down.
        fCommit == MinOf(commitIndex[s], Len(newLog))
        sent == prev < lastIdx
        advance == sent /\ matchIndex[s][f] < lastIdx
        \* With three servers, s and f are a quorum.
        commits == sent /\ commitIndex[s] < lastIdx /\ TermAt(log[s], lastIdx) = term[s]
        sCommit == IF commits THEN lastIdx ELSE commitIndex[s]
        sa == Applied(s, log[s], sCommit)
        fa == Applied(f, newLog, fCommit)
    IN IF matches
       THEN /\ log' = [log EXCEPT ![f] = newLog]
            /\ commitIndex' = [commitIndex EXCEPT ![s] = sCommit, ![f] = fCommit]
            /\ lastAs' = [lastAs EXCEPT ![s] = sa.last, ![f] = fa.last]
            /\ respTxs' = [respTxs EXCEPT ![s] = sa.txs, ![f] = fa.txs]
            /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = sa.queue, ![f] = fa.queue]
            /\ matchIndex' = [matchIndex EXCEPT ![s][f] = IF advance THEN lastIdx ELSE @]
            /\ nextIndex' = [nextIndex EXCEPT ![s][f] = IF advance THEN lastIdx + 1 ELSE @]
       ELSE /\ nextIndex' = [nextIndex EXCEPT ![s][f] = commitIndex[f] + 1]
            /\ UNCHANGED <<log, commitIndex, lastAs, respTxs, afterSyncQueue, matchIndex>>

Replicate(s, f) ==
    /\ s /= f
    /\ role[s] = "Leader"
    /\ IF term[f] > term[s]
       THEN /\ StepDown(s, term[f])
            /\ UNCHANGED <<log, commitIndex, lastAs, respTxs, afterSyncQueue,
                           nextIndex, matchIndex>>
       ELSE \* A candidate of the same term stays a candidate.
            /\ IF term[f] < term[s]
               THEN StepDown(f, term[s])
               ELSE UNCHANGED <<role, term, votedFor, uncommittedPool>>
            /\ AppendRound(s, f)
    /\ UNCHANGED <<specPool, requests, replies, status>>

AfterSync(s) ==
    /\ afterSyncQueue[s] /= <<>>
    /\ LET q == afterSyncQueue[s]
           items == {q[i] : i \in {j \in 1..Len(q) : q[j].cmd /= 0}}
           cmds == {e.cmd : e \in items}
           answered == {e \in items : e.client /= 0}
           executed == {e \in answered : e.conflict}
       IN /\ specPool' = [specPool EXCEPT ![s] = @ \ cmds]
          /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \ cmds]
          /\ replies' = replies
                 \cup {MkReply("Synced", e.client, s, FALSE) : e \in answered}
                 \cup {MkReply("Propose", e.client, s, TRUE) : e \in executed}
    /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   respTxs, requests, status>>

LeaderChange(s, v, firstKey) ==
    /\ s /= v
    /\ role[s] /= "Leader"
    /\ LET t == term[s] + 1
           newer == t > term[v]
           vRole == IF newer THEN "Follower" ELSE role[v]
           vVote == IF newer THEN 0 ELSE votedFor[v]
           vPool == IF newer THEN RetiredPool(v) ELSE uncommittedPool[v]
           upToDate == \/ LastTerm(log[s]) > LastTerm(log[v])
                       \/ /\ LastTerm(log[s]) = LastTerm(log[v])
                          /\ Len(log[s]) >= Len(log[v])
           granted == vRole = "Follower" /\ vVote \in {0, s} /\ upToDate
           recovered == (specPool[s] \cap specPool[v]) \ CmdsFrom(log[s], 1)
           early == {c \in recovered : Key(c) = firstKey}
           newLog == Append(log[s], [term |-> t, cmd |-> 0])
                         \o EntriesOf(early, t) \o EntriesOf(recovered \ early, t)
       IN IF t < term[v]
          THEN /\ StepDown(s, term[v])
               /\ UNCHANGED <<log, nextIndex>>
          ELSE /\ term' = [term EXCEPT ![s] = t, ![v] = t]
               /\ IF granted
                  THEN /\ role' = [role EXCEPT ![s] = "Leader", ![v] = vRole]
                       /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = s]
                       /\ log' = [log EXCEPT ![s] = newLog]
                       /\ nextIndex' = [nextIndex EXCEPT ![s] =
                              [f \in Servers |-> IF f = s THEN 0 ELSE Len(newLog) + 1]]
                       /\ uncommittedPool' = [uncommittedPool EXCEPT
                              ![s] = @ \cup CmdsFrom(newLog, commitIndex[s] + 1),
                              ![v] = vPool]
                  ELSE /\ role' = [role EXCEPT ![s] = "Candidate", ![v] = vRole]
                       /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = vVote]
                       /\ uncommittedPool' = [uncommittedPool EXCEPT ![v] = vPool]
                       /\ UNCHANGED <<log, nextIndex>>
    /\ UNCHANGED <<commitIndex, lastAs, matchIndex, specPool, respTxs, afterSyncQueue,
                   requests, replies, status>>

Complete(c) ==
    /\ status[c] = "pending"
    /\ LET mine == {r \in replies : r.cmd = c}
           results == {r \in mine : r.type = "Propose"}
           synced == {r \in mine : r.type = "Synced"}
           witnesses == {r \in mine : r.type = "Record" /\ ~r.conflict}
           slow == results /= {} /\ synced /= {}
           \* The super quorum of three servers is all three.
           fast == /\ {r \in results : ~r.conflict} /= {}
                   /\ Cardinality(witnesses) >= 2
       IN IF slow THEN TRUE ELSE fast
    /\ status' = [status EXCEPT ![c] = "done"]
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   specPool, uncommittedPool, respTxs, afterSyncQueue, requests, replies>>

Lose(m) ==
    /\ m \in requests
    /\ requests' = requests \ {m}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   specPool, uncommittedPool, respTxs, afterSyncQueue, replies, status>>

Next ==
    \/ \E c \in {x \in Commands : status[x] = "new"} :
          \E s \in {x \in Servers : role[x] = "Leader"} : Propose(c, s)
    \/ \E m \in {r \in requests : r.type = "Propose"} : ProcessProposeLeader(m)
    \/ \E m \in {r \in requests : r.type = "Record"} : ProcessProposeNonLeader(m)
    \/ \E s \in Servers : \E f \in Servers \ {s} : Replicate(s, f)
    \/ \E s \in {x \in Servers : afterSyncQueue[x] /= <<>>} : AfterSync(s)
    \/ \E s \in Servers : \E v \in Servers \ {s} : \E k \in Keys : LeaderChange(s, v, k)
    \/ \E c \in {x \in Commands : status[x] = "pending"} : Complete(c)
    \/ \E m \in requests : Lose(m)

StateConstraint == \A s \in Servers : term[s] <= 2

=====================================================================
