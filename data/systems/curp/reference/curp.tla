-------------------------------- MODULE curp --------------------------------
(* CURP as Xline implements it, on three servers. Model-written.            *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS Servers, Commands

VARIABLES role, term, votedFor, log, commitIndex, lastAs, nextIndex, matchIndex,
          specPool, uncommittedPool, respTxs, afterSyncQueue, requests, replies, status

electionVars == <<role, term, votedFor>>
commitVars == <<commitIndex, lastAs, afterSyncQueue>>
progressVars == <<nextIndex, matchIndex>>
vars == <<electionVars, commitVars, progressVars, log, specPool, uncommittedPool,
          respTxs, requests, replies, status>>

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

Keys == {0, 1}
Key(c) == c % 2
Conflicts(c, pool) == \E other \in pool : Key(other) = Key(c)

Quorum == Cardinality(Servers) \div 2 + 1
RecoverQuorum == Quorum \div 2 + 1
SuperQuorum == Cardinality(Servers) - Quorum + RecoverQuorum

Min(a, b) == IF a < b THEN a ELSE b
TermAt(entries, i) == IF i = 0 THEN 0 ELSE entries[i].term
LastTerm(entries) == TermAt(entries, Len(entries))
CommandsIn(entries) == {entries[i].cmd : i \in 1..Len(entries)} \ {0}
Answer(type, c, s, conflict) == [type |-> type, cmd |-> c, from |-> s, conflict |-> conflict]

-----------------------------------------------------------------------------
(* Clients *)

Propose(c, s) ==
    /\ status' = [status EXCEPT ![c] = "pending"]
    /\ requests' = requests
           \cup {[type |-> "Propose", cmd |-> c, to |-> s, term |-> term[s]]}
           \cup {[type |-> "Record", cmd |-> c, to |-> f, term |-> 0] : f \in Servers \ {s}}
    /\ UNCHANGED <<electionVars, commitVars, progressVars, log, specPool, uncommittedPool,
                   respTxs, replies>>

Complete(c) ==
    LET got(type) == {r \in replies : r.cmd = c /\ r.type = type}
        clear(type) == {r \in got(type) : ~r.conflict}
        fast == clear("Propose") /= {} /\ Cardinality(clear("Record")) >= SuperQuorum - 1
        slow == got("Propose") /= {} /\ got("Synced") /= {}
    IN /\ fast \/ slow
       /\ status' = [status EXCEPT ![c] = "done"]
       /\ UNCHANGED <<electionVars, commitVars, progressVars, log, specPool, uncommittedPool,
                      respTxs, requests, replies>>

Lose(m) ==
    /\ requests' = {r \in requests : r /= m}
    /\ UNCHANGED <<electionVars, commitVars, progressVars, log, specPool, uncommittedPool,
                   respTxs, replies, status>>

-----------------------------------------------------------------------------
(* Requests *)

WithRecorded(pool, c) == IF Conflicts(c, pool) THEN pool ELSE pool \cup {c}

\* A command is logged whether or not it conflicts; a conflict only delays the answer.
Accept(s, c) ==
    LET conflict == Conflicts(c, specPool[s]) \/ Conflicts(c, uncommittedPool[s])
    IN /\ specPool' = [specPool EXCEPT ![s] = WithRecorded(@, c)]
       /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \cup {c}]
       /\ log' = [log EXCEPT ![s] = Append(@, [term |-> term[s], cmd |-> c])]
       /\ respTxs' = [respTxs EXCEPT ![s] =
              @ \cup {[index |-> Len(log[s]) + 1, client |-> c, conflict |-> conflict]}]
       /\ replies' = IF conflict THEN replies ELSE replies \cup {Answer("Propose", c, s, FALSE)}

\* The server checks the term, not its own role.
ProcessProposeLeader(m) ==
    /\ IF m.term = term[m.to]
       THEN Accept(m.to, m.cmd)
       ELSE /\ replies' = replies \cup {Answer("Error", m.cmd, m.to, FALSE)}
            /\ UNCHANGED <<log, specPool, uncommittedPool, respTxs>>
    /\ requests' = requests \ {m}
    /\ UNCHANGED <<electionVars, commitVars, progressVars, status>>

\* Any server records, in any role and term.
ProcessProposeNonLeader(m) ==
    /\ specPool' = [specPool EXCEPT ![m.to] = WithRecorded(@, m.cmd)]
    /\ replies' = replies \cup {Answer("Record", m.cmd, m.to, Conflicts(m.cmd, specPool[m.to]))}
    /\ requests' = requests \ {m}
    /\ UNCHANGED <<electionVars, commitVars, progressVars, log, uncommittedPool, respTxs, status>>

-----------------------------------------------------------------------------
(* Replication *)

\* update_to_term_and_become_follower, if t is a later term. A leader keeps its respTxs.
Observe(s, t) ==
    IF t > term[s]
    THEN /\ role' = [role EXCEPT ![s] = "Follower"]
         /\ term' = [term EXCEPT ![s] = t]
         /\ votedFor' = [votedFor EXCEPT ![s] = 0]
         /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = {}]
    ELSE UNCHANGED <<electionVars, uncommittedPool>>

\* An entry goes with whichever sender waits at its index, even one from an earlier term.
Task(s, entries, i) ==
    LET waiting == {tx \in respTxs[s] : tx.index = i}
        sender == IF waiting = {} THEN [client |-> 0, conflict |-> FALSE]
                  ELSE CHOOSE tx \in waiting : TRUE
    IN [cmd |-> entries[i].cmd, client |-> sender.client, conflict |-> sender.conflict]

\* Sets each server's commit index, which may fall, and runs `apply` on the new logs.
CommitTo(logs, commits) ==
    LET due(s) == IF commits[s] > lastAs[s] THEN commits[s] - lastAs[s] ELSE 0
        tasks(s) == [k \in 1..due(s) |-> Task(s, logs[s], lastAs[s] + k)]
    IN /\ commitIndex' = commits
       /\ lastAs' = [s \in Servers |-> lastAs[s] + due(s)]
       /\ afterSyncQueue' = [s \in Servers |-> afterSyncQueue[s] \o tasks(s)]
       /\ respTxs' = [s \in Servers |->
              {tx \in respTxs[s] : tx.index \notin (lastAs[s] + 1)..commits[s]}]

\* The follower drops whatever lies beyond the request, even a heartbeat. With three servers,
\* its acknowledgement makes a quorum.
Appended(s, f, prev) ==
    LET last == Len(log[s])
        logs == [log EXCEPT ![f] = SubSeq(@, 1, prev) \o SubSeq(log[s], prev + 1, last)]
        advances == prev < last /\ matchIndex[s][f] < last
        commits == prev < last /\ LastTerm(log[s]) = term[s]
    IN /\ log' = logs
       /\ IF advances
          THEN /\ matchIndex' = [matchIndex EXCEPT ![s][f] = last]
               /\ nextIndex' = [nextIndex EXCEPT ![s][f] = last + 1]
          ELSE UNCHANGED progressVars
       /\ CommitTo(logs, [commitIndex EXCEPT ![f] = Min(commitIndex[s], last),
                                             ![s] = IF commits THEN last ELSE @])

Replicate(s, f) ==
    /\ role[s] = "Leader"
    /\ IF term[f] > term[s]
       THEN Observe(s, term[f]) /\ UNCHANGED <<commitVars, progressVars, log, respTxs>>
       ELSE LET prev == nextIndex[s][f] - 1
            IN /\ Observe(f, term[s])
               /\ IF prev <= Len(log[f]) /\ TermAt(log[f], prev) = TermAt(log[s], prev)
                  THEN Appended(s, f, prev)
                  ELSE /\ nextIndex' = [nextIndex EXCEPT ![s][f] = commitIndex[f] + 1]
                       /\ UNCHANGED <<commitVars, matchIndex, log, respTxs>>
    /\ UNCHANGED <<specPool, requests, replies, status>>

\* A sender that meets a no-op is dropped without an answer.
AfterSync(s) ==
    LET queue == afterSyncQueue[s]
        answered == {t \in {queue[i] : i \in 1..Len(queue)} : t.cmd /= 0 /\ t.client /= 0}
    IN /\ specPool' = [specPool EXCEPT ![s] = @ \ CommandsIn(queue)]
       /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = @ \ CommandsIn(queue)]
       /\ replies' = replies
              \cup {Answer("Synced", t.client, s, FALSE) : t \in answered}
              \cup {Answer("Propose", t.client, s, TRUE) : t \in {u \in answered : u.conflict}}
       /\ afterSyncQueue' = [afterSyncQueue EXCEPT ![s] = <<>>]
       /\ UNCHANGED <<electionVars, progressVars, commitIndex, lastAs, log, respTxs,
                      requests, status>>

-----------------------------------------------------------------------------
(* Elections *)

UpToDate(a, b) == LastTerm(a) > LastTerm(b) \/ (LastTerm(a) = LastTerm(b) /\ Len(a) >= Len(b))

\* A no-op, then each command that is in both pools (RecoverQuorum is 2) and not in the log.
RecoveredLog(s, v, t, firstKey) ==
    LET found == (specPool[s] \cap specPool[v]) \ CommandsIn(log[s])
        entry(key) == IF \E c \in found : Key(c) = key
                      THEN <<[term |-> t, cmd |-> CHOOSE c \in found : Key(c) = key]>>
                      ELSE <<>>
    IN Append(log[s], [term |-> t, cmd |-> 0]) \o entry(firstKey) \o entry(1 - firstKey)

\* matchIndex keeps its values from earlier terms.
Win(s, v, t, firstKey) ==
    LET entries == RecoveredLog(s, v, t, firstKey)
        open == CommandsIn(SubSeq(entries, commitIndex[s] + 1, Len(entries)))
    IN /\ role' = [role EXCEPT ![s] = "Leader", ![v] = "Follower"]
       /\ term' = [term EXCEPT ![s] = t, ![v] = t]
       /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = s]
       /\ log' = [log EXCEPT ![s] = entries]
       /\ uncommittedPool' = [uncommittedPool EXCEPT ![s] = open, ![v] = {}]
       /\ nextIndex' = [nextIndex EXCEPT ![s] =
              [f \in Servers |-> IF f = s THEN 0 ELSE Len(entries) + 1]]

Refused(s, v, t) ==
    /\ IF term[v] > t
       THEN Observe(s, term[v])
       ELSE LET behind == term[v] < t
            IN /\ role' = [role EXCEPT ![s] = "Candidate", ![v] = IF behind THEN "Follower" ELSE @]
               /\ term' = [term EXCEPT ![s] = t, ![v] = t]
               /\ votedFor' = [votedFor EXCEPT ![s] = s, ![v] = IF behind THEN 0 ELSE @]
               /\ uncommittedPool' = [uncommittedPool EXCEPT ![v] = IF behind THEN {} ELSE @]
    /\ UNCHANGED <<log, nextIndex>>

LeaderChange(s, v, firstKey) ==
    /\ role[s] /= "Leader"
    /\ LET t == term[s] + 1
           free == term[v] < t \/ (term[v] = t /\ role[v] = "Follower" /\ votedFor[v] \in {0, s})
       IN IF free /\ UpToDate(log[s], log[v]) THEN Win(s, v, t, firstKey) ELSE Refused(s, v, t)
    /\ UNCHANGED <<commitVars, matchIndex, specPool, respTxs, requests, replies, status>>

-----------------------------------------------------------------------------

Next ==
    \/ \E c \in {x \in Commands : status[x] = "new"}, s \in {x \in Servers : role[x] = "Leader"} :
           Propose(c, s)
    \/ \E m \in {r \in requests : r.type = "Propose"} : ProcessProposeLeader(m)
    \/ \E m \in {r \in requests : r.type = "Record"} : ProcessProposeNonLeader(m)
    \/ \E s \in Servers : \E f \in Servers \ {s} : Replicate(s, f)
    \/ \E s \in {x \in Servers : afterSyncQueue[x] /= <<>>} : AfterSync(s)
    \/ \E s \in Servers : \E v \in Servers \ {s}, firstKey \in Keys : LeaderChange(s, v, firstKey)
    \/ \E c \in {x \in Commands : status[x] = "pending"} : Complete(c)
    \/ \E m \in requests : Lose(m)

Spec == Init /\ [][Next]_vars
=============================================================================
