---------------------------- MODULE raftkvs ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS NumServers, Keys, Values

VARIABLES state, currentTerm, votedFor, votesGranted, leader, log,
          commitIndex, nextIndex, matchIndex, sm, net, handling,
          voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply

vars == <<state, currentTerm, votedFor, votesGranted, leader, log,
          commitIndex, nextIndex, matchIndex, sm, net, handling,
          voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply>>

Servers == 1..NumServers

Command == [type : {"put"}, key : Keys, value : Values]
             \cup [type : {"get"}, key : Keys, value : {0}]

Nil == 0

MaxOf(a, b) == IF a >= b THEN a ELSE b

IsQuorum(S) == Cardinality(S) * 2 > NumServers

LastTerm(l) == IF Len(l) = 0 THEN 0 ELSE l[Len(l)].term

RespType(cmd) == IF cmd.type = "put" THEN "cpp" ELSE "cgp"

ApplyCmd(store, cmd) ==
  IF cmd.type = "put" THEN [store EXCEPT ![cmd.key] = cmd.value] ELSE store

RECURSIVE ApplyLog(_, _, _, _)
ApplyLog(l, lo, hi, store) ==
  IF lo > hi THEN store
  ELSE ApplyLog(l, lo + 1, hi, ApplyCmd(store, l[lo].cmd))

MaxAgreeIndex(i) ==
  LET agreed == {n \in 1..Len(log[i]) :
                   IsQuorum({i} \cup {k \in Servers : matchIndex[i][k] >= n})}
  IN IF agreed = {} THEN Nil
     ELSE CHOOSE n \in agreed : \A o \in agreed : o <= n

Send(j, m) == net' = [net EXCEPT ![j] = Append(@, m)]

Handles(i, types) ==
  IF Len(handling[i]) = 0 THEN FALSE ELSE handling[i][1].mtype \in types

Finish(i) == handling' = [handling EXCEPT ![i] = <<>>]

\* A server's variables as they stand after the UpdateTerm macro.
TermAfter(i, m)   == MaxOf(currentTerm[i], m.mterm)
StateAfter(i, m)  == IF m.mterm > currentTerm[i] THEN "follower" ELSE state[i]
VoteAfter(i, m)   == IF m.mterm > currentTerm[i] THEN Nil ELSE votedFor[i]
LeaderAfter(i, m) == IF m.mterm > currentTerm[i] THEN Nil ELSE leader[i]

UpdateTerm(i, m) ==
  /\ currentTerm' = [currentTerm EXCEPT ![i] = TermAfter(i, m)]
  /\ state' = [state EXCEPT ![i] = StateAfter(i, m)]
  /\ votedFor' = [votedFor EXCEPT ![i] = VoteAfter(i, m)]
  /\ leader' = [leader EXCEPT ![i] = LeaderAfter(i, m)]

Init ==
  /\ state = [i \in Servers |-> "follower"]
  /\ currentTerm = [i \in Servers |-> 1]
  /\ votedFor = [i \in Servers |-> 0]
  /\ votesGranted = [i \in Servers |-> {}]
  /\ leader = [i \in Servers |-> 0]
  /\ log = [i \in Servers |-> <<>>]
  /\ commitIndex = [i \in Servers |-> 0]
  /\ nextIndex = [i \in Servers |-> [j \in Servers |-> 1]]
  /\ matchIndex = [i \in Servers |-> [j \in Servers |-> 0]]
  /\ sm = [i \in Servers |-> [k \in Keys |-> 0]]
  /\ net = [i \in Servers |-> <<>>]
  /\ handling = [i \in Servers |-> <<>>]
  /\ voteIdx = [i \in Servers |-> 0]
  /\ appendIdx = [i \in Servers |-> 0]
  /\ newCommitIndex = [i \in Servers |-> -1]
  /\ becomeLeaderCh = [i \in Servers |-> 0]
  /\ reply = <<>>

\* AServer

Receive(i) ==
  /\ Len(handling[i]) = 0
  /\ Len(net[i]) > 0
  /\ handling' = [handling EXCEPT ![i] = <<Head(net[i])>>]
  /\ net' = [net EXCEPT ![i] = Tail(@)]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleRequestVoteRequest(i) ==
  /\ Handles(i, {"rvq"})
  /\ LET m == handling[i][1]
         j == m.msource
         t == TermAfter(i, m)
         logOK == \/ m.mlastLogTerm > LastTerm(log[i])
                  \/ /\ m.mlastLogTerm = LastTerm(log[i])
                     /\ m.mlastLogIndex >= Len(log[i])
         grant == /\ m.mterm = t
                  /\ logOK
                  /\ VoteAfter(i, m) \in {Nil, j}
     IN /\ currentTerm' = [currentTerm EXCEPT ![i] = t]
        /\ state' = [state EXCEPT ![i] = StateAfter(i, m)]
        /\ leader' = [leader EXCEPT ![i] = LeaderAfter(i, m)]
        /\ votedFor' = [votedFor EXCEPT ![i] = IF grant THEN j ELSE VoteAfter(i, m)]
        /\ Send(j, [mtype |-> "rvp", mterm |-> t, mvoteGranted |-> grant,
                    msource |-> i])
  /\ Finish(i)
  /\ UNCHANGED <<votesGranted, log, commitIndex, nextIndex, matchIndex, sm,
                 voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply>>

HandleRequestVoteResponse(i) ==
  /\ Handles(i, {"rvp"})
  /\ LET m == handling[i][1]
         votes == votesGranted[i] \cup {m.msource}
     IN /\ UpdateTerm(i, m)
        /\ IF m.mterm >= currentTerm[i] /\ m.mvoteGranted
           THEN /\ votesGranted' = [votesGranted EXCEPT ![i] = votes]
                /\ IF StateAfter(i, m) = "candidate" /\ IsQuorum(votes)
                   THEN becomeLeaderCh' = [becomeLeaderCh EXCEPT ![i] = @ + 1]
                   ELSE UNCHANGED becomeLeaderCh
           ELSE UNCHANGED <<votesGranted, becomeLeaderCh>>
  /\ Finish(i)
  /\ UNCHANGED <<log, commitIndex, nextIndex, matchIndex, sm, net, voteIdx,
                 appendIdx, newCommitIndex, reply>>

HandleAppendEntriesRequest(i) ==
  /\ Handles(i, {"apq"})
  /\ LET m == handling[i][1]
         j == m.msource
         t == TermAfter(i, m)
         current == m.mterm = t
         st == IF current /\ StateAfter(i, m) = "candidate"
               THEN "follower" ELSE StateAfter(i, m)
         logOK == IF m.mprevLogIndex = 0 THEN TRUE
                  ELSE IF m.mprevLogIndex > Len(log[i]) THEN FALSE
                  ELSE m.mprevLogTerm = log[i][m.mprevLogIndex].term
         newLog == SubSeq(log[i], 1, m.mprevLogIndex) \o m.mentries
     IN /\ currentTerm' = [currentTerm EXCEPT ![i] = t]
        /\ votedFor' = [votedFor EXCEPT ![i] = VoteAfter(i, m)]
        /\ state' = [state EXCEPT ![i] = st]
        /\ leader' = [leader EXCEPT ![i] = IF current THEN j ELSE @]
        /\ IF (~current) \/ (st = "follower" /\ ~logOK)
           THEN /\ Send(j, [mtype |-> "app", mterm |-> t, msuccess |-> FALSE,
                            mmatchIndex |-> 0, msource |-> i])
                /\ UNCHANGED <<log, commitIndex, sm>>
           ELSE \* The first three conjuncts are assertions in the code.
                /\ st = "follower"
                /\ logOK
                /\ m.mcommitIndex <= Len(newLog)
                /\ log' = [log EXCEPT ![i] = newLog]
                /\ sm' = [sm EXCEPT ![i] =
                            ApplyLog(newLog, commitIndex[i] + 1, m.mcommitIndex, sm[i])]
                /\ commitIndex' = [commitIndex EXCEPT ![i] =
                                     MaxOf(commitIndex[i], m.mcommitIndex)]
                /\ Send(j, [mtype |-> "app", mterm |-> t, msuccess |-> TRUE,
                            mmatchIndex |-> m.mprevLogIndex + Len(m.mentries),
                            msource |-> i])
  /\ Finish(i)
  /\ UNCHANGED <<votesGranted, nextIndex, matchIndex, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleAppendEntriesResponse(i) ==
  /\ Handles(i, {"app"})
  /\ LET m == handling[i][1]
         j == m.msource
     IN /\ UpdateTerm(i, m)
        /\ IF m.mterm < currentTerm[i]
           THEN UNCHANGED <<nextIndex, matchIndex>>
           ELSE IF m.msuccess
                THEN /\ nextIndex' = [nextIndex EXCEPT ![i][j] = m.mmatchIndex + 1]
                     /\ matchIndex' = [matchIndex EXCEPT ![i][j] = m.mmatchIndex]
                ELSE /\ nextIndex' = [nextIndex EXCEPT ![i][j] =
                                        MaxOf(nextIndex[i][j] - 1, 1)]
                     /\ UNCHANGED matchIndex
  /\ Finish(i)
  /\ UNCHANGED <<votesGranted, log, commitIndex, sm, net, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleClientRequest(i) ==
  /\ Handles(i, {"cpq", "cgq"})
  /\ LET c == handling[i][1].mcmd
     IN IF state[i] = "leader"
        THEN /\ log' = [log EXCEPT ![i] =
                          Append(@, [term |-> currentTerm[i], cmd |-> c])]
             /\ UNCHANGED reply
        ELSE /\ reply' = <<[mtype |-> RespType(c), msuccess |-> FALSE,
                            mleaderHint |-> leader[i], key |-> c.key,
                            value |-> 0]>>
             /\ UNCHANGED log
  /\ Finish(i)
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader,
                 commitIndex, nextIndex, matchIndex, sm, net, voteIdx,
                 appendIdx, newCommitIndex, becomeLeaderCh>>

\* AServerRequestVote

ElectionTimeout(i) ==
  /\ voteIdx[i] = 0
  /\ Len(net[i]) = 0
  /\ state[i] \in {"follower", "candidate"}
  /\ state' = [state EXCEPT ![i] = "candidate"]
  /\ currentTerm' = [currentTerm EXCEPT ![i] = @ + 1]
  /\ votedFor' = [votedFor EXCEPT ![i] = i]
  /\ votesGranted' = [votesGranted EXCEPT ![i] = {i}]
  /\ leader' = [leader EXCEPT ![i] = Nil]
  /\ voteIdx' = [voteIdx EXCEPT ![i] = 1]
  /\ UNCHANGED <<log, commitIndex, nextIndex, matchIndex, sm, net, handling,
                 appendIdx, newCommitIndex, becomeLeaderCh, reply>>

RequestVoteLoop(i) ==
  /\ voteIdx[i] > 0
  /\ IF voteIdx[i] <= NumServers
     THEN /\ voteIdx' = [voteIdx EXCEPT ![i] = @ + 1]
          /\ IF voteIdx[i] /= i
             THEN Send(voteIdx[i],
                       [mtype |-> "rvq", mterm |-> currentTerm[i],
                        mlastLogTerm |-> LastTerm(log[i]),
                        mlastLogIndex |-> Len(log[i]), msource |-> i])
             ELSE UNCHANGED net
     ELSE /\ voteIdx' = [voteIdx EXCEPT ![i] = 0]
          /\ UNCHANGED net
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

\* AServerBecomeLeader

BecomeLeader(i) ==
  /\ becomeLeaderCh[i] > 0
  /\ state[i] = "candidate"
  /\ IsQuorum(votesGranted[i])
  /\ becomeLeaderCh' = [becomeLeaderCh EXCEPT ![i] = @ - 1]
  /\ state' = [state EXCEPT ![i] = "leader"]
  /\ nextIndex' = [nextIndex EXCEPT ![i] = [j \in Servers |-> Len(log[i]) + 1]]
  /\ matchIndex' = [matchIndex EXCEPT ![i] = [j \in Servers |-> 0]]
  /\ leader' = [leader EXCEPT ![i] = i]
  /\ UNCHANGED <<currentTerm, votedFor, votesGranted, log, commitIndex, sm,
                 net, handling, voteIdx, appendIdx, newCommitIndex, reply>>

\* AServerAppendEntries

StartAppendEntries(i) ==
  /\ appendIdx[i] = 0
  /\ state[i] = "leader"
  /\ appendIdx' = [appendIdx EXCEPT ![i] = 1]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, net, handling,
                 voteIdx, newCommitIndex, becomeLeaderCh, reply>>

AppendEntriesLoop(i) ==
  /\ appendIdx[i] > 0
  /\ IF state[i] = "leader" /\ appendIdx[i] <= NumServers
     THEN /\ appendIdx' = [appendIdx EXCEPT ![i] = @ + 1]
          /\ IF appendIdx[i] /= i
             THEN LET j == appendIdx[i]
                      prev == nextIndex[i][j] - 1
                  IN /\ prev <= Len(log[i])
                     /\ Send(j, [mtype |-> "apq",
                                 mterm |-> currentTerm[i],
                                 mprevLogIndex |-> prev,
                                 mprevLogTerm |-> (IF prev > 0 THEN log[i][prev].term ELSE 0),
                                 mentries |-> SubSeq(log[i], prev + 1, Len(log[i])),
                                 mcommitIndex |-> commitIndex[i],
                                 msource |-> i])
             ELSE UNCHANGED net
     ELSE /\ appendIdx' = [appendIdx EXCEPT ![i] = 0]
          /\ UNCHANGED net
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, voteIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

\* AServerAdvanceCommitIndex

AdvanceCommitIndex(i) ==
  /\ newCommitIndex[i] = -1
  /\ state[i] = "leader"
  /\ LET a == MaxAgreeIndex(i)
         n == IF a = Nil THEN commitIndex[i]
              ELSE IF log[i][a].term = currentTerm[i] THEN a
              ELSE commitIndex[i]
     IN /\ n >= commitIndex[i]
        /\ newCommitIndex' = [newCommitIndex EXCEPT ![i] = n]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, net, handling,
                 voteIdx, appendIdx, becomeLeaderCh, reply>>

ApplyLoop(i) ==
  /\ newCommitIndex[i] >= 0
  /\ IF commitIndex[i] < newCommitIndex[i]
     THEN /\ commitIndex[i] < Len(log[i])
          /\ LET k == commitIndex[i] + 1
                 c == log[i][k].cmd
                 store == ApplyCmd(sm[i], c)
             IN /\ commitIndex' = [commitIndex EXCEPT ![i] = k]
                /\ sm' = [sm EXCEPT ![i] = store]
                /\ reply' = <<[mtype |-> RespType(c), msuccess |-> TRUE,
                               mleaderHint |-> i, key |-> c.key,
                               value |-> store[c.key]]>>
          /\ UNCHANGED newCommitIndex
     ELSE /\ newCommitIndex' = [newCommitIndex EXCEPT ![i] = -1]
          /\ UNCHANGED <<commitIndex, sm, reply>>
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 nextIndex, matchIndex, net, handling, voteIdx, appendIdx,
                 becomeLeaderCh>>

\* The environment

ClientRequest(i, cmd) ==
  /\ Send(i, [mtype |-> (IF cmd.type = "put" THEN "cpq" ELSE "cgq"), mcmd |-> cmd])
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, voteIdx,
                 appendIdx, newCommitIndex, becomeLeaderCh, reply>>

Drop(i) ==
  /\ Len(net[i]) > 0
  /\ net' = [net EXCEPT ![i] = Tail(@)]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, voteIdx,
                 appendIdx, newCommitIndex, becomeLeaderCh, reply>>

Next ==
  \/ \E i \in Servers : Receive(i)
  \/ \E i \in Servers : HandleRequestVoteRequest(i)
  \/ \E i \in Servers : HandleRequestVoteResponse(i)
  \/ \E i \in Servers : HandleAppendEntriesRequest(i)
  \/ \E i \in Servers : HandleAppendEntriesResponse(i)
  \/ \E i \in Servers : HandleClientRequest(i)
  \/ \E i \in Servers : ElectionTimeout(i)
  \/ \E i \in Servers : RequestVoteLoop(i)
  \/ \E i \in Servers : BecomeLeader(i)
  \/ \E i \in Servers : StartAppendEntries(i)
  \/ \E i \in Servers : AppendEntriesLoop(i)
  \/ \E i \in Servers : AdvanceCommitIndex(i)
  \/ \E i \in Servers : ApplyLoop(i)
  \/ \E i \in Servers : \E cmd \in Command : ClientRequest(i, cmd)
  \/ \E i \in Servers : Drop(i)

\* Model bounds, used only by the cfg.

RECURSIVE InFlight(_)
InFlight(n) ==
  IF n = 0 THEN 0 ELSE Len(net[n]) + Len(handling[n]) + InFlight(n - 1)

StateConstraint ==
  /\ \A i \in Servers : /\ currentTerm[i] <= 2
                        /\ Len(log[i]) <= 1
                        /\ becomeLeaderCh[i] <= 2
  /\ InFlight(NumServers) <= 2

=============================================================================
