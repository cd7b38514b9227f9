------------------------------- MODULE raftkvs -------------------------------
(* The servers of PGo's raftkvs, one action for each critical section of    *)
(* raftkvs.go and, in handleMsg, for each kind of message.                  *)
(* Model-written, from the generated Go.                                    *)
EXTENDS Integers, Sequences, FiniteSets

CONSTANTS NumServers, Keys, Values

VARIABLES state, currentTerm, votedFor, votesGranted, leader, log, commitIndex, nextIndex,
          matchIndex, sm, net, handling, voteIdx, appendIdx, newCommitIndex, becomeLeaderCh, reply

termVars == <<state, currentTerm, votedFor, leader>>
tallyVars == <<votesGranted, becomeLeaderCh>>
storeVars == <<commitIndex, sm>>
peerVars == <<nextIndex, matchIndex>>
loopVars == <<voteIdx, appendIdx, newCommitIndex>>
vars == <<termVars, tallyVars, log, storeVars, peerVars, net, handling, loopVars, reply>>

Servers == 1..NumServers
Command == [type : {"put"}, key : Keys, value : Values] \cup [type : {"get"}, key : Keys, value : {0}]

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

Larger(a, b) == IF a > b THEN a ELSE b
IsQuorum(group) == 2 * Cardinality(group) > NumServers
TermAt(i, k) == IF k = 0 THEN 0 ELSE log[i][k].term
LastTerm(i) == TermAt(i, Len(log[i]))
Send(j, m) == net' = [net EXCEPT ![j] = Append(@, m)]

Execute(store, cmd) == IF cmd.type = "put" THEN [store EXCEPT ![cmd.key] = cmd.value] ELSE store

RECURSIVE ExecuteAll(_, _)
ExecuteAll(store, entries) ==
    IF entries = <<>> THEN store ELSE ExecuteAll(Execute(store, Head(entries).cmd), Tail(entries))

Answer(cmd, success, hint, value) ==
    reply' = <<[mtype |-> IF cmd.type = "put" THEN "cpp" ELSE "cgp", msuccess |-> success,
                mleaderHint |-> hint, key |-> cmd.key, value |-> value]>>

------------------------------------------------------------------------------
\* AServer takes a message in one step and handles it in the next.

Receive(i) ==
    /\ handling[i] = <<>>
    /\ net[i] /= <<>>
    /\ handling' = [handling EXCEPT ![i] = <<Head(net[i])>>]
    /\ net' = [net EXCEPT ![i] = Tail(@)]
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, loopVars, reply>>

Finish(i, kinds) ==
    /\ handling[i] /= <<>>
    /\ handling[i][1].mtype \in kinds
    /\ handling' = [handling EXCEPT ![i] = <<>>]

\* What a server is once it has seen m's term. Stepping down keeps votesGranted.
Seen(i, m) ==
    IF m.mterm > currentTerm[i]
    THEN [term |-> m.mterm, role |-> "follower", vote |-> 0, leader |-> 0]
    ELSE [term |-> currentTerm[i], role |-> state[i], vote |-> votedFor[i], leader |-> leader[i]]

Become(i, me) ==
    /\ currentTerm' = [currentTerm EXCEPT ![i] = me.term]
    /\ state' = [state EXCEPT ![i] = me.role]
    /\ votedFor' = [votedFor EXCEPT ![i] = me.vote]
    /\ leader' = [leader EXCEPT ![i] = me.leader]

HandleRequestVoteRequest(i) ==
    /\ Finish(i, {"rvq"})
    /\ LET m == handling[i][1]
           me == Seen(i, m)
           upToDate == \/ m.mlastLogTerm > LastTerm(i)
                       \/ m.mlastLogTerm = LastTerm(i) /\ m.mlastLogIndex >= Len(log[i])
           grant == m.mterm = me.term /\ upToDate /\ me.vote \in {0, m.msource}
       IN /\ Become(i, IF grant THEN [me EXCEPT !.vote = m.msource] ELSE me)
          /\ Send(m.msource, [mtype |-> "rvp", mterm |-> me.term, mvoteGranted |-> grant, msource |-> i])
    /\ UNCHANGED <<tallyVars, log, storeVars, peerVars, loopVars, reply>>

\* Any role counts a vote. A candidate with a quorum only signals AServerBecomeLeader.
HandleRequestVoteResponse(i) ==
    /\ Finish(i, {"rvp"})
    /\ LET m == handling[i][1]
           me == Seen(i, m)
           counts == m.mterm = me.term /\ m.mvoteGranted
           votes == IF counts THEN votesGranted[i] \cup {m.msource} ELSE votesGranted[i]
           won == counts /\ me.role = "candidate" /\ IsQuorum(votes)
       IN /\ votesGranted' = [votesGranted EXCEPT ![i] = votes]
          /\ becomeLeaderCh' = [becomeLeaderCh EXCEPT ![i] = IF won THEN @ + 1 ELSE @]
          /\ Become(i, me)
    /\ UNCHANGED <<log, storeVars, peerVars, net, loopVars, reply>>

AnswerAppend(i, m, term, success, index) ==
    Send(m.msource, [mtype |-> "app", mterm |-> term, msuccess |-> success, mmatchIndex |-> index, msource |-> i])

\* The log is cut whether or not it conflicts, and committed entries are applied at once.
AcceptAppend(i, m) ==
    LET new == SubSeq(log[i], 1, m.mprevLogIndex) \o m.mentries
    IN /\ m.mcommitIndex <= Len(new)
       /\ log' = [log EXCEPT ![i] = new]
       /\ sm' = [sm EXCEPT ![i] = ExecuteAll(@, SubSeq(new, commitIndex[i] + 1, m.mcommitIndex))]
       /\ commitIndex' = [commitIndex EXCEPT ![i] = Larger(@, m.mcommitIndex)]
       /\ AnswerAppend(i, m, m.mterm, TRUE, m.mprevLogIndex + Len(m.mentries))

HandleAppendEntriesRequest(i) ==
    /\ Finish(i, {"apq"})
    /\ LET m == handling[i][1]
           me == Seen(i, m)
           current == m.mterm = me.term
           fits == m.mprevLogIndex <= Len(log[i]) /\ TermAt(i, m.mprevLogIndex) = m.mprevLogTerm
       IN /\ current => me.role /= "leader" \* The code asserts this.
          /\ Become(i, IF current THEN [me EXCEPT !.role = "follower", !.leader = m.msource] ELSE me)
          /\ IF current /\ fits
             THEN AcceptAppend(i, m)
             ELSE AnswerAppend(i, m, me.term, FALSE, 0) /\ UNCHANGED <<log, storeVars>>
    /\ UNCHANGED <<tallyVars, peerVars, loopVars, reply>>

\* The role is not looked at, so a leader that this very message deposes still lowers nextIndex.
HandleAppendEntriesResponse(i) ==
    /\ Finish(i, {"app"})
    /\ LET m == handling[i][1]
           j == m.msource
       IN /\ Become(i, Seen(i, m))
          /\ IF m.mterm < currentTerm[i] THEN UNCHANGED peerVars
             ELSE IF m.msuccess
             THEN /\ nextIndex' = [nextIndex EXCEPT ![i][j] = m.mmatchIndex + 1]
                  /\ matchIndex' = [matchIndex EXCEPT ![i][j] = m.mmatchIndex]
             ELSE /\ nextIndex' = [nextIndex EXCEPT ![i][j] = Larger(@ - 1, 1)]
                  /\ UNCHANGED matchIndex
    /\ UNCHANGED <<tallyVars, log, storeVars, net, loopVars, reply>>

\* Gets go through the log too.
HandleClientRequest(i) ==
    /\ Finish(i, {"cpq", "cgq"})
    /\ LET cmd == handling[i][1].mcmd
       IN IF state[i] = "leader"
          THEN /\ log' = [log EXCEPT ![i] = Append(@, [term |-> currentTerm[i], cmd |-> cmd])]
               /\ UNCHANGED reply
          ELSE Answer(cmd, FALSE, leader[i], 0) /\ UNCHANGED log
    /\ UNCHANGED <<termVars, tallyVars, storeVars, peerVars, net, loopVars>>

------------------------------------------------------------------------------
\* AServerRequestVote and AServerBecomeLeader.

ElectionTimeout(i) ==
    /\ voteIdx[i] = 0
    /\ net[i] = <<>>
    /\ state[i] \in {"follower", "candidate"}
    /\ Become(i, [term |-> currentTerm[i] + 1, role |-> "candidate", vote |-> i, leader |-> 0])
    /\ votesGranted' = [votesGranted EXCEPT ![i] = {i}]
    /\ voteIdx' = [voteIdx EXCEPT ![i] = 1]
    /\ UNCHANGED <<becomeLeaderCh, log, storeVars, peerVars, net, handling, appendIdx, newCommitIndex, reply>>

\* One server a step, with the term and log of the moment, whatever the role is by now.
RequestVoteLoop(i) ==
    /\ voteIdx[i] > 0
    /\ LET j == voteIdx[i]
           asking == j <= NumServers
       IN /\ voteIdx' = [voteIdx EXCEPT ![i] = IF asking THEN j + 1 ELSE 0]
          /\ IF asking /\ j /= i
             THEN Send(j, [mtype |-> "rvq", mterm |-> currentTerm[i], mlastLogTerm |-> LastTerm(i),
                           mlastLogIndex |-> Len(log[i]), msource |-> i])
             ELSE UNCHANGED net
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, handling, appendIdx, newCommitIndex, reply>>

\* A signal that cannot be used stays in the channel.
BecomeLeader(i) ==
    /\ becomeLeaderCh[i] > 0
    /\ state[i] = "candidate"
    /\ IsQuorum(votesGranted[i])
    /\ becomeLeaderCh' = [becomeLeaderCh EXCEPT ![i] = @ - 1]
    /\ state' = [state EXCEPT ![i] = "leader"]
    /\ leader' = [leader EXCEPT ![i] = i]
    /\ nextIndex' = [nextIndex EXCEPT ![i] = [j \in Servers |-> Len(log[i]) + 1]]
    /\ matchIndex' = [matchIndex EXCEPT ![i] = [j \in Servers |-> 0]]
    /\ UNCHANGED <<currentTerm, votedFor, votesGranted, log, storeVars, net, handling, loopVars, reply>>

------------------------------------------------------------------------------
\* AServerAppendEntries.

StartAppendEntries(i) ==
    /\ appendIdx[i] = 0 /\ state[i] = "leader"
    /\ appendIdx' = [appendIdx EXCEPT ![i] = 1]
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, net, handling, voteIdx, newCommitIndex, reply>>

\* Each append carries all of the log from nextIndex on. Stepping down ends the round.
AppendEntriesLoop(i) ==
    /\ appendIdx[i] > 0
    /\ LET j == appendIdx[i]
           sending == state[i] = "leader" /\ j <= NumServers
           prev == nextIndex[i][j] - 1
       IN /\ appendIdx' = [appendIdx EXCEPT ![i] = IF sending THEN j + 1 ELSE 0]
          /\ IF sending /\ j /= i
             THEN /\ prev <= Len(log[i]) \* The code would panic otherwise.
                  /\ Send(j, [mtype |-> "apq", mterm |-> currentTerm[i], mprevLogIndex |-> prev,
                              mprevLogTerm |-> TermAt(i, prev), mentries |-> SubSeq(log[i], prev + 1, Len(log[i])),
                              mcommitIndex |-> commitIndex[i], msource |-> i])
             ELSE UNCHANGED net
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, handling, voteIdx, newCommitIndex, reply>>

------------------------------------------------------------------------------
\* AServerAdvanceCommitIndex picks a target, then moves to it one entry a step.

AdvanceCommitIndex(i) ==
    /\ newCommitIndex[i] = -1 /\ state[i] = "leader"
    /\ LET agreed == {k \in 1..Len(log[i]) : IsQuorum({i} \cup {j \in Servers : matchIndex[i][j] >= k})}
           top == Cardinality(agreed) \* The agreed indices are a prefix of the log.
           target == IF TermAt(i, top) = currentTerm[i] THEN top ELSE commitIndex[i]
       IN /\ target >= commitIndex[i] \* The code asserts this.
          /\ newCommitIndex' = [newCommitIndex EXCEPT ![i] = target]
          /\ UNCHANGED storeVars
    /\ UNCHANGED <<termVars, tallyVars, log, peerVars, net, handling, voteIdx, appendIdx, reply>>

\* It goes on after the server has stepped down.
ApplyLoop(i) ==
    /\ newCommitIndex[i] >= 0
    /\ IF commitIndex[i] < newCommitIndex[i]
       THEN /\ commitIndex[i] < Len(log[i]) \* The code would panic otherwise.
            /\ LET cmd == log[i][commitIndex[i] + 1].cmd
                   store == Execute(sm[i], cmd)
               IN /\ sm' = [sm EXCEPT ![i] = store]
                  /\ Answer(cmd, TRUE, i, store[cmd.key])
            /\ commitIndex' = [commitIndex EXCEPT ![i] = @ + 1]
            /\ UNCHANGED newCommitIndex
       ELSE /\ newCommitIndex' = [newCommitIndex EXCEPT ![i] = -1]
            /\ UNCHANGED <<storeVars, reply>>
    /\ UNCHANGED <<termVars, tallyVars, log, peerVars, net, handling, voteIdx, appendIdx>>

------------------------------------------------------------------------------
\* The client and the network.

ClientRequest(i, cmd) ==
    /\ Send(i, [mtype |-> IF cmd.type = "put" THEN "cpq" ELSE "cgq", mcmd |-> cmd])
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, handling, loopVars, reply>>

Drop(i) ==
    /\ Len(net[i]) > 0
    /\ net' = [net EXCEPT ![i] = Tail(net[i])]
    /\ UNCHANGED <<termVars, tallyVars, log, storeVars, peerVars, handling, loopVars, reply>>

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

Spec == Init /\ [][Next]_vars

\* For the configuration only.
Small == \A i \in Servers : currentTerm[i] <= 3 /\ Len(log[i]) <= 2 /\ Len(net[i]) <= 2
==============================================================================
