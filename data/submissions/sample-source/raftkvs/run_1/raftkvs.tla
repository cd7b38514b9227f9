---------------------------- MODULE raftkvs ----------------------------
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS NumServers, Keys, Values

VARIABLES state, currentTerm, votedFor, votesGranted, leader, log,
          commitIndex, nextIndex, matchIndex, sm, net, handling,
          voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply

Servers == 1..NumServers

Command == [type : {"put"}, key : Keys, value : Values]
             \cup [type : {"get"}, key : Keys, value : {0}]

Larger(a, b) == IF a > b THEN a ELSE b

IsQuorum(S) == Cardinality(S) * 2 > NumServers

LastTerm(l) == IF Len(l) = 0 THEN 0 ELSE l[Len(l)].term

ApplyEntry(e, s) ==
  IF e.cmd.type = "put" THEN [s EXCEPT ![e.cmd.key] = e.cmd.value] ELSE s

RECURSIVE ApplyLog(_, _, _, _)
ApplyLog(l, lo, hi, s) ==
  IF lo > hi THEN s ELSE ApplyLog(l, lo + 1, hi, ApplyEntry(l[lo], s))

RECURSIVE MaxAgreeIndex(_, _)
MaxAgreeIndex(i, n) ==
  IF n = 0 THEN 0
  ELSE IF IsQuorum({i} \cup {k \in Servers : matchIndex[i][k] >= n})
       THEN n
       ELSE MaxAgreeIndex(i, n - 1)

RespType(c) == IF c.type = "put" THEN "cpp" ELSE "cgp"

Send(j, m) == net' = [net EXCEPT ![j] = Append(@, m)]

IsHandling(i, types) ==
  IF Len(handling[i]) = 0 THEN FALSE ELSE handling[i][1].mtype \in types

FinishHandling(i) == handling' = [handling EXCEPT ![i] = <<>>]

\* A server's values after the term update that opens each peer message handler.
TermAfter(i, m)   == Larger(m.mterm, currentTerm[i])
StateAfter(i, m)  == IF m.mterm > currentTerm[i] THEN "follower" ELSE state[i]
VoteAfter(i, m)   == IF m.mterm > currentTerm[i] THEN 0 ELSE votedFor[i]
LeaderAfter(i, m) == IF m.mterm > currentTerm[i] THEN 0 ELSE leader[i]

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

Receive(i) ==
  /\ Len(handling[i]) = 0
  /\ Len(net[i]) > 0
  /\ handling' = [handling EXCEPT ![i] = <<Head(net[i])>>]
  /\ net' = [net EXCEPT ![i] = Tail(@)]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleRequestVoteRequest(i) ==
  /\ IsHandling(i, {"rvq"})
  /\ LET m == handling[i][1]
         j == m.msource
         t == TermAfter(i, m)
         logOK == \/ m.mlastLogTerm > LastTerm(log[i])
                  \/ /\ m.mlastLogTerm = LastTerm(log[i])
                     /\ m.mlastLogIndex >= Len(log[i])
         grant == /\ m.mterm = t
                  /\ logOK
                  /\ VoteAfter(i, m) \in {0, j}
     IN /\ currentTerm' = [currentTerm EXCEPT ![i] = t]
        /\ state' = [state EXCEPT ![i] = StateAfter(i, m)]
        /\ leader' = [leader EXCEPT ![i] = LeaderAfter(i, m)]
        /\ votedFor' = [votedFor EXCEPT ![i] = IF grant THEN j ELSE VoteAfter(i, m)]
        /\ Send(j, [mtype |-> "rvp", mterm |-> t,
                    mvoteGranted |-> grant, msource |-> i])
  /\ FinishHandling(i)
  /\ UNCHANGED <<votesGranted, log, commitIndex, nextIndex, matchIndex, sm,
                 voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply>>

HandleRequestVoteResponse(i) ==
  /\ IsHandling(i, {"rvp"})
  /\ LET m == handling[i][1]
         votes == votesGranted[i] \cup {m.msource}
     IN /\ UpdateTerm(i, m)
        /\ IF m.mterm >= currentTerm[i] /\ m.mvoteGranted
           THEN /\ votesGranted' = [votesGranted EXCEPT ![i] = votes]
                /\ IF StateAfter(i, m) = "candidate" /\ IsQuorum(votes)
                   THEN becomeLeaderCh' = [becomeLeaderCh EXCEPT ![i] = @ + 1]
                   ELSE UNCHANGED becomeLeaderCh
           ELSE UNCHANGED <<votesGranted, becomeLeaderCh>>
  /\ FinishHandling(i)
  /\ UNCHANGED <<log, commitIndex, nextIndex, matchIndex, sm, net,
                 voteIdx, appendIdx, newCommitIndex, reply>>

HandleAppendEntriesRequest(i) ==
  /\ IsHandling(i, {"apq"})
  /\ LET m == handling[i][1]
         j == m.msource
         t == TermAfter(i, m)
         st == IF m.mterm = t /\ StateAfter(i, m) = "candidate"
               THEN "follower"
               ELSE StateAfter(i, m)
         logOK == IF m.mprevLogIndex = 0 THEN TRUE
                  ELSE IF m.mprevLogIndex \in 1..Len(log[i])
                       THEN m.mprevLogTerm = log[i][m.mprevLogIndex].term
                       ELSE FALSE
         newLog == SubSeq(log[i], 1, m.mprevLogIndex) \o m.mentries
     IN /\ currentTerm' = [currentTerm EXCEPT ![i] = t]
        /\ state' = [state EXCEPT ![i] = st]
        /\ votedFor' = [votedFor EXCEPT ![i] = VoteAfter(i, m)]
        /\ leader' = [leader EXCEPT ![i] = IF m.mterm = t THEN j ELSE @]
        /\ IF m.mterm < t \/ (st = "follower" /\ ~logOK)
           THEN /\ Send(j, [mtype |-> "app", mterm |-> t, msuccess |-> FALSE,
                            mmatchIndex |-> 0, msource |-> i])
                /\ UNCHANGED <<log, sm, commitIndex>>
           ELSE /\ st = "follower"
                /\ m.mcommitIndex <= Len(newLog)
                /\ log' = [log EXCEPT ![i] = newLog]
                /\ sm' = [sm EXCEPT ![i] =
                            ApplyLog(newLog, commitIndex[i] + 1, m.mcommitIndex, sm[i])]
                /\ commitIndex' = [commitIndex EXCEPT ![i] =
                                     Larger(commitIndex[i], m.mcommitIndex)]
                /\ Send(j, [mtype |-> "app", mterm |-> t, msuccess |-> TRUE,
                            mmatchIndex |-> m.mprevLogIndex + Len(m.mentries),
                            msource |-> i])
  /\ FinishHandling(i)
  /\ UNCHANGED <<votesGranted, nextIndex, matchIndex, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleAppendEntriesResponse(i) ==
  /\ IsHandling(i, {"app"})
  /\ LET m == handling[i][1]
         j == m.msource
     IN /\ UpdateTerm(i, m)
        /\ IF m.mterm < currentTerm[i]
           THEN UNCHANGED <<nextIndex, matchIndex>>
           ELSE IF m.msuccess
                THEN /\ nextIndex' = [nextIndex EXCEPT ![i][j] = m.mmatchIndex + 1]
                     /\ matchIndex' = [matchIndex EXCEPT ![i][j] = m.mmatchIndex]
                ELSE /\ nextIndex' = [nextIndex EXCEPT ![i][j] =
                                        Larger(nextIndex[i][j] - 1, 1)]
                     /\ UNCHANGED matchIndex
  /\ FinishHandling(i)
  /\ UNCHANGED <<votesGranted, log, commitIndex, sm, net, voteIdx, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

HandleClientRequest(i) ==
  /\ IsHandling(i, {"cpq", "cgq"})
  /\ LET c == handling[i][1].mcmd
     IN IF state[i] = "leader"
        THEN /\ log' = [log EXCEPT ![i] =
                          Append(@, [term |-> currentTerm[i], cmd |-> c])]
             /\ UNCHANGED reply
        ELSE /\ reply' = << [mtype |-> RespType(c), msuccess |-> FALSE,
                             mleaderHint |-> leader[i], key |-> c.key,
                             value |-> 0] >>
             /\ UNCHANGED log
  /\ FinishHandling(i)
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader,
                 commitIndex, nextIndex, matchIndex, sm, net, voteIdx,
                 appendIdx, newCommitIndex, becomeLeaderCh>>

ElectionTimeout(i) ==
  /\ voteIdx[i] = 0
  /\ Len(net[i]) = 0
  /\ state[i] \in {"follower", "candidate"}
  /\ state' = [state EXCEPT ![i] = "candidate"]
  /\ currentTerm' = [currentTerm EXCEPT ![i] = @ + 1]
  /\ votedFor' = [votedFor EXCEPT ![i] = i]
  /\ votesGranted' = [votesGranted EXCEPT ![i] = {i}]
  /\ leader' = [leader EXCEPT ![i] = 0]
  /\ voteIdx' = [voteIdx EXCEPT ![i] = 1]
  /\ UNCHANGED <<log, commitIndex, nextIndex, matchIndex, sm, net, handling,
                 appendIdx, newCommitIndex, becomeLeaderCh, reply>>

RequestVoteLoop(i) ==
  /\ voteIdx[i] > 0
  /\ LET j == voteIdx[i]
     IN IF j <= NumServers
        THEN /\ voteIdx' = [voteIdx EXCEPT ![i] = j + 1]
             /\ IF j /= i
                THEN Send(j, [mtype |-> "rvq", mterm |-> currentTerm[i],
                              mlastLogTerm |-> LastTerm(log[i]),
                              mlastLogIndex |-> Len(log[i]), msource |-> i])
                ELSE UNCHANGED net
        ELSE /\ voteIdx' = [voteIdx EXCEPT ![i] = 0]
             /\ UNCHANGED net
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, appendIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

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

StartAppendEntries(i) ==
  /\ appendIdx[i] = 0
  /\ state[i] = "leader"
  /\ appendIdx' = [appendIdx EXCEPT ![i] = 1]
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, net, handling,
                 voteIdx, newCommitIndex, becomeLeaderCh, reply>>

AppendEntriesLoop(i) ==
  /\ appendIdx[i] > 0
  /\ LET j == appendIdx[i]
     IN IF state[i] = "leader" /\ j <= NumServers
        THEN /\ appendIdx' = [appendIdx EXCEPT ![i] = j + 1]
             /\ IF j /= i
                THEN LET prev == nextIndex[i][j] - 1
                     IN /\ prev <= Len(log[i])
                        /\ Send(j, [mtype |-> "apq",
                                    mterm |-> currentTerm[i],
                                    mprevLogIndex |-> prev,
                                    mprevLogTerm |-> IF prev > 0 THEN log[i][prev].term ELSE 0,
                                    mentries |-> SubSeq(log[i], prev + 1, Len(log[i])),
                                    mcommitIndex |-> commitIndex[i],
                                    msource |-> i])
                ELSE UNCHANGED net
        ELSE /\ appendIdx' = [appendIdx EXCEPT ![i] = 0]
             /\ UNCHANGED net
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 commitIndex, nextIndex, matchIndex, sm, handling, voteIdx,
                 newCommitIndex, becomeLeaderCh, reply>>

AdvanceCommitIndex(i) ==
  /\ newCommitIndex[i] = -1
  /\ state[i] = "leader"
  /\ LET agree == MaxAgreeIndex(i, Len(log[i]))
         n == IF agree = 0 THEN commitIndex[i]
              ELSE IF log[i][agree].term = currentTerm[i]
                   THEN agree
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
                 e == log[i][k]
                 s == ApplyEntry(e, sm[i])
             IN /\ commitIndex' = [commitIndex EXCEPT ![i] = k]
                /\ sm' = [sm EXCEPT ![i] = s]
                /\ reply' = << [mtype |-> RespType(e.cmd), msuccess |-> TRUE,
                                mleaderHint |-> i, key |-> e.cmd.key,
                                value |-> s[e.cmd.key]] >>
          /\ UNCHANGED newCommitIndex
     ELSE /\ newCommitIndex' = [newCommitIndex EXCEPT ![i] = -1]
          /\ UNCHANGED <<commitIndex, sm, reply>>
  /\ UNCHANGED <<state, currentTerm, votedFor, votesGranted, leader, log,
                 nextIndex, matchIndex, net, handling, voteIdx, appendIdx,
                 becomeLeaderCh>>

ClientRequest(i, cmd) ==
  /\ Send(i, [mtype |-> IF cmd.type = "put" THEN "cpq" ELSE "cgq", mcmd |-> cmd])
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
  \/ \E i \in Servers, cmd \in Command : ClientRequest(i, cmd)
  \/ \E i \in Servers : Drop(i)

\* Bounds for model checking only.
RECURSIVE InFlight(_)
InFlight(n) ==
  IF n = 0 THEN 0 ELSE Len(net[n]) + Len(handling[n]) + InFlight(n - 1)

StateConstraint ==
  /\ InFlight(NumServers) <= 2
  /\ \A i \in Servers :
       /\ currentTerm[i] <= 2
       /\ Len(log[i]) <= 1
       /\ becomeLeaderCh[i] <= 2

=============================================================================
