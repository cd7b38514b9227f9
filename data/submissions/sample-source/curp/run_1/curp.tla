---------------------------- MODULE curp ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, Commands

VARIABLES role, term, votedFor, log, commitIndex, lastAs, nextIndex,
          matchIndex, specPool, uncommittedPool, respTxs, afterSyncQueue,
          requests, replies, status

vars == <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
          matchIndex, specPool, uncommittedPool, respTxs, afterSyncQueue,
          requests, replies, status>>

Keys == {0, 1}
Key(c) == c % 2

Smaller(a, b) == IF a < b THEN a ELSE b

QuorumSize == (Cardinality(Servers) \div 2) + 1
RecoverQuorumSize == (QuorumSize \div 2) + 1
SuperQuorumSize == (Cardinality(Servers) - QuorumSize) + RecoverQuorumSize

Conflicts(pool, c) == \E d \in pool : Key(d) = Key(c)

MkReply(ty, c, s, cf) == [type |-> ty, cmd |-> c, from |-> s, conflict |-> cf]

TermAt(lg, i) == IF i = 0 THEN 0 ELSE lg[i].term
LastTerm(lg) == TermAt(lg, Len(lg))

\* The commands in lg from index i on.
CmdsFrom(lg, i) == {lg[j].cmd : j \in i..Len(lg)} \ {0}

\* can_update_commit_index_to on s, with log lg and match indexes mi.
CanCommit(s, lg, mi, i, t) ==
    /\ commitIndex[s] < i
    /\ i <= Len(lg)
    /\ lg[i].term = t
    /\ Cardinality({f \in Servers \ {s} : mi[f] >= i}) + 1 >= QuorumSize

QueueItem(lg, txs, i) ==
    IF \E x \in txs : x.index = i
    THEN LET tx == CHOOSE x \in txs : x.index = i
         IN [cmd |-> lg[i].cmd, client |-> tx.client, conflict |-> tx.conflict]
    ELSE [cmd |-> lg[i].cmd, client |-> 0, conflict |-> FALSE]

\* What s holds after its commit index is set to ci, given its log lg and its
\* senders txs. apply runs only if the commit index grows.
AfterCommit(s, lg, txs, ci) ==
    IF ci > commitIndex[s] /\ ci > lastAs[s]
    THEN [last |-> ci,
          senders |-> {x \in txs : x.index <= lastAs[s] \/ x.index > ci},
          queue |-> afterSyncQueue[s] \o
                    [j \in 1..(ci - lastAs[s]) |->
                        QueueItem(lg, txs, lastAs[s] + j)]]
    ELSE [last |-> lastAs[s], senders |-> txs, queue |-> afterSyncQueue[s]]

\* try_append_entries once the check of the previous entry has passed.
Merged(lg, prev, es) ==
    LET Same(j) == IF j <= Len(es) /\ prev + j <= Len(lg)
                   THEN lg[prev + j].term = es[j].term
                   ELSE FALSE
        k == CHOOSE n \in 0..Len(es) : (\A j \in 1..n : Same(j)) /\ ~Same(n + 1)
    IN SubSeq(lg, 1, prev + k) \o SubSeq(es, k + 1, Len(es))

\* The uncommitted pool of s once it has become a follower.
RetiredPool(s) == IF role[s] = "Leader" THEN {} ELSE uncommittedPool[s]

\* update_to_term_and_become_follower
StepDown(s, t) ==
    /\ role' = [role EXCEPT ![s] = "Follower"]
    /\ term' = [term EXCEPT ![s] = t]
    /\ votedFor' = [votedFor EXCEPT ![s] = 0]
    /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = RetiredPool(s)]

---------------------------------------------------------------------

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
           \cup {[type |-> "Record", cmd |-> c, to |-> f, term |-> 0] :
                     f \in Servers \ {s}}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
                   matchIndex, specPool, uncommittedPool, respTxs,
                   afterSyncQueue, replies>>

\* handle_mutatives on s, for the one command c proposed in term t.
HandleMutative(s, c, t) ==
    LET spCf == Conflicts(specPool[s], c)
        cf == spCf \/ Conflicts(uncommittedPool[s], c)
        lg == Append(log[s], [term |-> t, cmd |-> c])
        idx == Len(lg)
        txs == respTxs[s] \cup {[index |-> idx, client |-> c, conflict |-> cf]}
        \* update_index_single_node, which a stale match_index can satisfy
        ci == IF CanCommit(s, lg, matchIndex[s], idx, t)
              THEN idx ELSE commitIndex[s]
        a == AfterCommit(s, lg, txs, ci)
    IN \* The assertion in push_logs
       /\ \A x \in respTxs[s] : x.index /= idx
       /\ specPool' = [specPool EXCEPT ![s] = IF spCf THEN @ ELSE @ \cup {c}]
       /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \cup {c}]
       /\ log' = [log EXCEPT ![s] = lg]
       /\ commitIndex' = [commitIndex EXCEPT ![s] = ci]
       /\ lastAs' = [lastAs EXCEPT ![s] = a.last]
       /\ respTxs' = [respTxs EXCEPT ![s] = a.senders]
       /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = a.queue]
       /\ replies' = IF cf THEN replies
                     ELSE replies \cup {MkReply("Propose", c, s, FALSE)}

ProcessProposeLeader(m) ==
    /\ m \in requests
    /\ m.type = "Propose"
    /\ requests' = requests \ {m}
    /\ IF term[m.to] = m.term
       THEN HandleMutative(m.to, m.cmd, m.term)
       ELSE /\ replies' = replies \cup {MkReply("Error", m.cmd, m.to, FALSE)}
            /\ UNCHANGED <<log, commitIndex, lastAs, specPool, uncommittedPool,
                           respTxs, afterSyncQueue>>
    /\ UNCHANGED <<role, term, votedFor, nextIndex, matchIndex, status>>

ProcessProposeNonLeader(m) ==
    /\ m \in requests
    /\ m.type = "Record"
    /\ requests' = requests \ {m}
    /\ LET cf == Conflicts(specPool[m.to], m.cmd)
       IN /\ specPool' = [specPool EXCEPT
                             ![m.to] = IF cf THEN @ ELSE @ \cup {m.cmd}]
          /\ replies' = replies \cup {MkReply("Record", m.cmd, m.to, cf)}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
                   matchIndex, uncommittedPool, respTxs, afterSyncQueue, status>>

\* f accepts the entries of s after index prev, and s handles the response.
AppendAccepted(s, f, prev) ==
    LET sent == Len(log[s])
        es == SubSeq(log[s], prev + 1, sent)
        fLog == Merged(log[f], prev, es)
        fCi == Smaller(commitIndex[s], Len(fLog))
        fa == AfterCommit(f, fLog, respTxs[f], fCi)
        hasEntries == sent > prev
        advance == hasEntries /\ matchIndex[s][f] < sent
        mi == IF advance THEN [matchIndex[s] EXCEPT ![f] = sent]
              ELSE matchIndex[s]
        sCi == IF hasEntries /\ CanCommit(s, log[s], mi, sent, term[s])
               THEN sent ELSE commitIndex[s]
        sa == AfterCommit(s, log[s], respTxs[s], sCi)
    IN /\ log' = [log EXCEPT ![f] = fLog]
       /\ matchIndex' = [matchIndex EXCEPT ![s] = mi]
       /\ nextIndex' = IF advance THEN [nextIndex EXCEPT ![s][f] = sent + 1]
                       ELSE nextIndex
       /\ commitIndex' = [commitIndex EXCEPT ![f] = fCi, ![s] = sCi]
       /\ lastAs' = [lastAs EXCEPT ![f] = fa.last, ![s] = sa.last]
       /\ respTxs' = [respTxs EXCEPT ![f] = fa.senders, ![s] = sa.senders]
       /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![f] = fa.queue,
                                                   ![s] = sa.queue]

Replicate(s, f) ==
    /\ s /= f
    /\ role[s] = "Leader"
    \* get_prev_entry_info panics otherwise
    /\ nextIndex[s][f] \in 1..(Len(log[s]) + 1)
    /\ IF term[f] > term[s]
       THEN /\ StepDown(s, term[f])
            /\ UNCHANGED <<log, commitIndex, lastAs, nextIndex, matchIndex,
                           respTxs, afterSyncQueue>>
       ELSE LET prev == nextIndex[s][f] - 1
                ok == IF prev <= Len(log[f])
                      THEN TermAt(log[f], prev) = TermAt(log[s], prev)
                      ELSE FALSE
            IN /\ IF term[f] < term[s]
                  THEN StepDown(f, term[s])
                  ELSE UNCHANGED <<role, term, votedFor, uncommittedPool>>
               /\ IF ok
                  THEN AppendAccepted(s, f, prev)
                  ELSE /\ nextIndex' = [nextIndex EXCEPT
                                           ![s][f] = commitIndex[f] + 1]
                       /\ UNCHANGED <<log, commitIndex, lastAs, matchIndex,
                                      respTxs, afterSyncQueue>>
    /\ UNCHANGED <<specPool, requests, replies, status>>

AfterSync(s) ==
    /\ Len(afterSyncQueue[s]) > 0
    /\ LET q == afterSyncQueue[s]
           items == {e \in {q[i] : i \in 1..Len(q)} : e.cmd /= 0}
           cmds == {e.cmd : e \in items}
           answered == {e \in items : e.client /= 0}
           executed == {e \in answered : e.conflict}
       IN /\ replies' = replies
                 \cup {MkReply("Propose", e.client, s, TRUE) : e \in executed}
                 \cup {MkReply("Synced", e.client, s, FALSE) : e \in answered}
          /\ specPool' = [specPool EXCEPT ![s] = @ \ cmds]
          /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \ cmds]
    /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = <<>>]
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
                   matchIndex, respTxs, requests, status>>

\* Is the log of s at least as up to date as that of v?
UpToDate(s, v) ==
    IF LastTerm(log[s]) = LastTerm(log[v])
    THEN Len(log[s]) >= Len(log[v])
    ELSE LastTerm(log[s]) > LastTerm(log[v])

\* The log of s once it has won term t with the vote of v. A command is
\* recovered only if both pools hold it; a pool holds at most one for each key.
RecoveredLog(s, v, t, firstKey) ==
    LET rec == (specPool[s] \cap specPool[v]) \ CmdsFrom(log[s], 1)
        Part(cs) == IF cs = {} THEN <<>>
                    ELSE <<[term |-> t, cmd |-> (CHOOSE c \in cs : TRUE)]>>
    IN Append(log[s], [term |-> t, cmd |-> 0])
           \o Part({c \in rec : Key(c) = firstKey})
           \o Part({c \in rec : Key(c) /= firstKey})

LeaderChange(s, v, firstKey) ==
    /\ s /= v
    /\ role[s] /= "Leader"
    /\ LET t == term[s] + 1
           newer == t > term[v]
           vRole == IF newer THEN "Follower" ELSE role[v]
           vVote == IF newer THEN 0 ELSE votedFor[v]
           vPool == IF newer THEN RetiredPool(v) ELSE uncommittedPool[v]
           granted == vRole = "Follower" /\ vVote \in {0, s} /\ UpToDate(s, v)
           lg == RecoveredLog(s, v, t, firstKey)
       IN IF t < term[v]
          THEN /\ StepDown(s, term[v])
               /\ UNCHANGED <<log, nextIndex>>
          ELSE /\ term' = [term EXCEPT ![s] = t, ![v] = t]
               /\ IF granted
                  THEN /\ role' = [role EXCEPT ![s] = "Leader", ![v] = vRole]
                       /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = s]
                       /\ log' = [log EXCEPT ![s] = lg]
                       /\ uncommittedPool' = [uncommittedPool EXCEPT
                              ![s] = @ \cup CmdsFrom(lg, commitIndex[s] + 1),
                              ![v] = vPool]
                       /\ nextIndex' = [nextIndex EXCEPT ![s] =
                              [f \in Servers |-> IF f = s THEN 0 ELSE Len(lg) + 1]]
                  ELSE /\ role' = [role EXCEPT ![s] = "Candidate", ![v] = vRole]
                       /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = vVote]
                       /\ uncommittedPool' = [uncommittedPool EXCEPT ![v] = vPool]
                       /\ UNCHANGED <<log, nextIndex>>
    /\ UNCHANGED <<commitIndex, lastAs, matchIndex, specPool, respTxs,
                   afterSyncQueue, requests, replies, status>>

CanReturn(c) ==
    LET mine == {r \in replies : r.cmd = c}
        proposed == {r \in mine : r.type = "Propose"}
        synced == {r \in mine : r.type = "Synced"}
        recorded == {r \in mine : r.type = "Record" /\ ~r.conflict}
        slow == proposed /= {} /\ synced /= {}
        fast == /\ \E r \in proposed : ~r.conflict
                /\ Cardinality(recorded) >= SuperQuorumSize - 1
    IN slow \/ fast

Complete(c) ==
    /\ status[c] = "pending"
    /\ CanReturn(c) = TRUE
    /\ status' = [status EXCEPT ![c] = "done"]
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
                   matchIndex, specPool, uncommittedPool, respTxs,
                   afterSyncQueue, requests, replies>>

Lose(m) ==
    /\ m \in requests
    /\ requests' = requests \ {m}
    /\ UNCHANGED <<role, term, votedFor, log, commitIndex, lastAs, nextIndex,
                   matchIndex, specPool, uncommittedPool, respTxs,
                   afterSyncQueue, replies, status>>

Next ==
    \/ \E c \in {x \in Commands : status[x] = "new"} :
           \E s \in {x \in Servers : role[x] = "Leader"} : Propose(c, s)
    \/ \E m \in {r \in requests : r.type = "Propose"} : ProcessProposeLeader(m)
    \/ \E m \in {r \in requests : r.type = "Record"} : ProcessProposeNonLeader(m)
    \/ \E s \in Servers : \E f \in Servers \ {s} : Replicate(s, f)
    \/ \E s \in {x \in Servers : afterSyncQueue[x] /= <<>>} : AfterSync(s)
    \/ \E s \in Servers : \E v \in Servers \ {s} : \E firstKey \in Keys :
           LeaderChange(s, v, firstKey)
    \/ \E c \in {x \in Commands : status[x] = "pending"} : Complete(c)
    \/ \E m \in requests : Lose(m)

\* Used only as the CONSTRAINT of the cfg.
StateConstraint == \A s \in Servers : term[s] <= 2

=====================================================================
