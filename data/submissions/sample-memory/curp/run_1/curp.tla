---- MODULE curp ----
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, Commands

VARIABLES role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
          specPool, uncommittedPool, respTxs, afterSyncQueue, requests, replies, status

vars == <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
          specPool, uncommittedPool, respTxs, afterSyncQueue, requests, replies, status>>

Keys == {0, 1}
Key(c) == c % 2

Smaller(a, b) == IF a < b THEN a ELSE b
TermAt(l, i) == IF i >= 1 /\ i <= Len(l) THEN l[i].term ELSE 0
LastTerm(l) == TermAt(l, Len(l))
CmdsFrom(l, from) == {l[i].cmd : i \in from..Len(l)} \ {0}

Conflicts(pool, c) == \E d \in pool : Key(d) = Key(c)
SpecInsert(pool, c) == IF Conflicts(pool, c) THEN pool ELSE pool \cup {c}

MkReply(t, c, s, b) == [type |-> t, cmd |-> c, from |-> s, conflict |-> b]

RECURSIVE Ascending(_)
Ascending(S) ==
    IF S = {} THEN <<>>
    ELSE LET x == CHOOSE y \in S : \A z \in S : y <= z
         IN <<x>> \o Ascending(S \ {x})

RECURSIVE EntriesOf(_, _)
EntriesOf(cs, t) ==
    IF Len(cs) = 0 THEN <<>>
    ELSE <<[term |-> t, cmd |-> Head(cs)]>> \o EntriesOf(Tail(cs), t)

\* Senders are looked up by log index alone.
QueueItem(l, txs, i) ==
    IF \E x \in txs : x.index = i
    THEN LET tx == CHOOSE x \in txs : x.index = i
         IN [cmd |-> l[i].cmd, client |-> tx.client, conflict |-> tx.conflict]
    ELSE [cmd |-> l[i].cmd, client |-> 0, conflict |-> FALSE]

RECURSIVE QueueItems(_, _, _, _)
QueueItems(l, txs, lo, hi) ==
    IF lo > hi THEN <<>>
    ELSE <<QueueItem(l, txs, lo)>> \o QueueItems(l, txs, lo + 1, hi)

\* The effect of apply on server x, with log l, up to index hi.
AppliedIndex(x, hi) == IF hi > lastAs[x] THEN hi ELSE lastAs[x]
AppliedTxs(x, hi) == {tx \in respTxs[x] : tx.index <= lastAs[x] \/ tx.index > hi}
AppliedQueue(x, l, hi) ==
    afterSyncQueue[x] \o QueueItems(l, respTxs[x], lastAs[x] + 1, hi)

\* update_to_term_and_become_follower. A retiring leader keeps its senders.
StepDown(x, t) ==
    /\ role' = [role EXCEPT ![x] = "Follower"]
    /\ term' = [term EXCEPT ![x] = t]
    /\ votedFor' = [votedFor EXCEPT ![x] = 0]
    /\ uncommittedPool' =
          [uncommittedPool EXCEPT ![x] = IF role[x] = "Leader" THEN {} ELSE @]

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
           idx == Len(log[s]) + 1
           cf == Conflicts(specPool[s], c) \/ Conflicts(uncommittedPool[s], c)
       IN IF m.term /= term[s]
          THEN /\ replies' = replies \cup {MkReply("Error", c, s, FALSE)}
               /\ UNCHANGED <<log, specPool, uncommittedPool, respTxs>>
          ELSE \* push_logs asserts that the index has no sender yet.
               /\ \A tx \in respTxs[s] : tx.index /= idx
               /\ specPool' = [specPool EXCEPT ![s] = SpecInsert(@, c)]
               /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \cup {c}]
               /\ log' = [log EXCEPT ![s] = Append(@, [term |-> m.term, cmd |-> c])]
               /\ respTxs' = [respTxs EXCEPT ![s] =
                                 @ \cup {[index |-> idx, client |-> c, conflict |-> cf]}]
               /\ replies' = IF cf THEN replies
                             ELSE replies \cup {MkReply("Propose", c, s, FALSE)}
    /\ UNCHANGED <<role, term, votedFor, commitIndex, lastAs, nextIndex, matchIndex,
                   afterSyncQueue, status>>

ProcessProposeNonLeader(m) ==
    /\ m \in requests
    /\ m.type = "Record"
    /\ requests' = requests \ {m}
    /\ specPool' = [specPool EXCEPT ![m.to] = SpecInsert(@, m.cmd)]
    /\ replies' = replies \cup
          {MkReply("Record", m.cmd, m.to, Conflicts(specPool[m.to], m.cmd))}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   uncommittedPool, respTxs, afterSyncQueue, status>>

Replicate(s, f) ==
    /\ s /= f
    /\ role[s] = "Leader"
    /\ nextIndex[s][f] <= Len(log[s]) + 1
    /\ LET prev == nextIndex[s][f] - 1
           last == Len(log[s])
           hasEntries == last > prev
           accepted == /\ prev <= Len(log[f])
                       /\ TermAt(log[f], prev) = TermAt(log[s], prev)
           newLog == SubSeq(log[f], 1, prev) \o SubSeq(log[s], prev + 1, last)
           fCommit == Smaller(commitIndex[s], Len(newLog))
           fHi == IF fCommit > commitIndex[f] THEN fCommit ELSE 0
           advances == hasEntries /\ last > matchIndex[s][f]
           commits == /\ hasEntries
                      /\ last > commitIndex[s]
                      /\ TermAt(log[s], last) = term[s]
           sHi == IF commits THEN last ELSE 0
       IN IF term[f] > term[s]
          THEN /\ StepDown(s, term[f])
               /\ UNCHANGED <<log, commitIndex, lastAs, nextIndex, matchIndex,
                              respTxs, afterSyncQueue>>
          ELSE \* A candidate of the same term stays a candidate.
               /\ IF term[f] < term[s]
                  THEN StepDown(f, term[s])
                  ELSE UNCHANGED <<role, term, votedFor, uncommittedPool>>
               /\ IF ~accepted
                  THEN /\ nextIndex' = [nextIndex EXCEPT ![s][f] = commitIndex[f] + 1]
                       /\ UNCHANGED <<log, commitIndex, lastAs, matchIndex,
                                      respTxs, afterSyncQueue>>
                  ELSE /\ log' = [log EXCEPT ![f] = newLog]
                       /\ commitIndex' = [commitIndex EXCEPT
                                             ![f] = fCommit,
                                             ![s] = IF commits THEN last ELSE @]
                       /\ matchIndex' = [matchIndex EXCEPT
                                             ![s][f] = IF advances THEN last ELSE @]
                       /\ nextIndex' = [nextIndex EXCEPT
                                             ![s][f] = IF advances THEN last + 1 ELSE @]
                       /\ lastAs' = [lastAs EXCEPT ![f] = AppliedIndex(f, fHi),
                                                   ![s] = AppliedIndex(s, sHi)]
                       /\ respTxs' = [respTxs EXCEPT ![f] = AppliedTxs(f, fHi),
                                                     ![s] = AppliedTxs(s, sHi)]
                       /\ afterSyncQueue' = [afterSyncQueue EXCEPT
                                                ![f] = AppliedQueue(f, newLog, fHi),
                                                ![s] = AppliedQueue(s, log[s], sHi)]
    /\ UNCHANGED <<specPool, requests, replies, status>>

AfterSync(s) ==
    /\ afterSyncQueue[s] /= <<>>
    /\ LET q == afterSyncQueue[s]
           items == {x \in {q[i] : i \in 1..Len(q)} : x.cmd /= 0}
           cmds == {x.cmd : x \in items}
           answered == {x \in items : x.client /= 0}
           executed == {x \in answered : x.conflict}
       IN /\ specPool' = [specPool EXCEPT ![s] = @ \ cmds]
          /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \ cmds]
          /\ replies' = replies
                \cup {MkReply("Propose", x.client, s, TRUE) : x \in executed}
                \cup {MkReply("Synced", x.client, s, FALSE) : x \in answered}
    /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
                   respTxs, requests, status>>

LeaderChange(s, v, firstKey) ==
    /\ s /= v
    /\ role[s] /= "Leader"
    /\ LET t == term[s] + 1
           newer == t > term[v]
           vRole == IF newer THEN "Follower" ELSE role[v]
           vVoted == IF newer THEN 0 ELSE votedFor[v]
           vPool == IF newer /\ role[v] = "Leader" THEN {} ELSE uncommittedPool[v]
           upToDate == \/ LastTerm(log[s]) > LastTerm(log[v])
                       \/ /\ LastTerm(log[s]) = LastTerm(log[v])
                          /\ Len(log[s]) >= Len(log[v])
           granted == vRole = "Follower" /\ vVoted \in {0, s} /\ upToDate
           recovered == (specPool[s] \cap specPool[v]) \ CmdsFrom(log[s], 1)
           ordered == Ascending({c \in recovered : Key(c) = firstKey})
                         \o Ascending({c \in recovered : Key(c) /= firstKey})
           newLog == Append(log[s], [term |-> t, cmd |-> 0]) \o EntriesOf(ordered, t)
       IN IF term[v] > t
          THEN /\ StepDown(s, term[v])
               /\ UNCHANGED <<log, nextIndex>>
          ELSE /\ term' = [term EXCEPT ![s] = t, ![v] = t]
               /\ role' = [role EXCEPT ![s] = IF granted THEN "Leader" ELSE "Candidate",
                                       ![v] = vRole]
               /\ votedFor' = [votedFor EXCEPT ![s] = s,
                                               ![v] = IF granted THEN s ELSE vVoted]
               /\ IF granted
                  THEN /\ log' = [log EXCEPT ![s] = newLog]
                       /\ uncommittedPool' = [uncommittedPool EXCEPT
                              ![s] = @ \cup CmdsFrom(newLog, commitIndex[s] + 1),
                              ![v] = vPool]
                       /\ nextIndex' = [nextIndex EXCEPT ![s] =
                              [f \in Servers |-> IF f = s THEN 0 ELSE Len(newLog) + 1]]
                  ELSE /\ uncommittedPool' = [uncommittedPool EXCEPT ![v] = vPool]
                       /\ UNCHANGED <<log, nextIndex>>
    /\ UNCHANGED <<commitIndex, lastAs, matchIndex, specPool, respTxs, afterSyncQueue,
                   requests, replies, status>>

Complete(c) ==
    /\ status[c] = "pending"
    /\ LET mine == {r \in replies : r.cmd = c}
           results == {r \in mine : r.type = "Propose"}
           synced == \E r \in mine : r.type = "Synced"
           witnesses == {r \in mine : r.type = "Record" /\ ~r.conflict}
           fast == /\ \E r \in results : ~r.conflict
                   /\ Cardinality(witnesses) >= Cardinality(Servers) - 1
       IN IF synced THEN results /= {} ELSE fast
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

====
