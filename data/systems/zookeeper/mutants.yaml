format: 1
mutants:
  - name: only-one-election
    kind: strict
    description: A server looks for a leader only once.
    loses: [StartElection]
    edits:
      - find: /\ state[s] = "LOOKING" /\ phase[s] = "outside"
        replace: /\ logicalClock[s] = 0 /\ phase[s] = "outside"
  - name: restart-at-any-time
    kind: loose
    description: A server may start an election in the middle of one.
    loses: [StartElection]
    edits:
      - find: /\ state[s] = "LOOKING" /\ phase[s] = "outside"
        replace: /\ state[s] = "LOOKING"
  - name: settled-servers-are-silent
    kind: strict
    description: A server that leads or follows does not answer one that looks.
    loses: [ReceiveNotification]
    violates: [ElectionConvergence]
    edits:
      - find: (looking => n.round < logicalClock[dst])
        replace: looking /\ n.round < logicalClock[dst]
  - name: answers-are-optional
    kind: loose
    description: The messenger may leave out an answer.
    loses: [ReceiveNotification]
    edits:
      - find: /\ network' = IF answers
        replace: '/\ \E willing \in BOOLEAN : network'' = IF answers /\ willing'
  - name: stale-votes-count
    kind: strict
    description: A vote from an earlier round is counted, and sets the clock back.
    loses: [HandleNotification]
    violates: [EpochMonotonicity]
    edits:
      - find: ELSE IF n.round < logicalClock[s] THEN IgnoreStale(s)
        replace: ELSE IF FALSE THEN IgnoreStale(s)
  - name: count-while-finalizing
    kind: loose
    description: The main loop may take notifications during the final wait.
    loses: [HandleNotification]
    edits:
      - find: /\ phase[s] = "main" /\ recvqueue[s] /= <<>>
        replace: /\ phase[s] /= "outside" /\ recvqueue[s] /= <<>>
  - name: never-resend
    kind: strict
    description: A time-out sends nothing.
    loses: [Timeout]
    violates: [EventualLeaderElection]
    edits:
      - find: IF HaveDelivered(s) THEN
        replace: IF FALSE THEN
  - name: timeout-with-mail
    kind: loose
    description: The main loop may time out although notifications wait.
    loses: [Timeout]
    edits:
      - find: /\ phase[s] = "main" /\ recvqueue[s] = <<>>
        replace: /\ phase[s] = "main"
  - name: better-vote-keeps-its-place
    kind: strict
    description: A better vote stays at the head of the queue.
    loses: [FinalizeNotification]
    edits:
      - find: Append(Tail(@), Head(@))
        replace: "@"
  - name: discard-at-any-time
    kind: loose
    description: A notification may be discarded without a quorum.
    loses: [FinalizeNotification]
    edits:
      - find: /\ phase[s] = "finalize" /\ recvqueue[s] /= <<>>
        replace: /\ phase[s] /= "outside" /\ recvqueue[s] /= <<>>
  - name: leader-needs-every-vote
    kind: strict
    description: A server settles only when it has heard from all.
    loses: [FinalizeTimeout]
    edits:
      - find: /\ phase[s] = "finalize" /\ recvqueue[s] = <<>>
        replace: /\ phase[s] = "finalize" /\ recvqueue[s] = <<>> /\ Cardinality(recvset[s]) = Cardinality(Servers)
  - name: settle-without-quorum
    kind: loose
    description: A server may settle on its proposal at any time.
    loses: [FinalizeTimeout]
    violates: [LeaderHasQuorum]
    edits:
      - find: /\ phase[s] = "finalize" /\ recvqueue[s] = <<>>
        replace: /\ phase[s] /= "outside" /\ recvqueue[s] = <<>>
  - name: leaders-stay
    kind: strict
    description: Only a follower steps down.
    loses: [StepDown]
    edits:
      - find: /\ state[s] /= "LOOKING"
        replace: /\ state[s] = "FOLLOWING"
  - name: step-down-while-looking
    kind: loose
    description: A looking server may step down.
    loses: [StepDown]
    edits:
      - find: /\ state[s] /= "LOOKING"
        replace: /\ TRUE
  - name: losses-spare-settled-senders
    kind: strict
    description: Only a looking server's packets are lost.
    loses: [Lose]
    edits:
      - find: /\ Len(network[src][dst]) > 0
        replace: /\ Len(network[src][dst]) > 0 /\ state[src] = "LOOKING"
  - name: loss-may-keep-packet
    kind: loose
    description: A lost packet may stay in its queue.
    loses: [Lose]
    edits:
      - find: /\ network' = [network EXCEPT ![src][dst] = Tail(@)]
        replace: /\ network' \in {network, [network EXCEPT ![src][dst] = Tail(@)]}
  - name: votes-accumulate
    kind: textbook
    description: A peer's new vote is added to its old ones, where the code overwrites them.
    loses: [HandleNotification]
    violates: [QuorumVoteValidity]
    edits:
      - find: 'Put(votes, n) == {v \in votes : v.sid /= n.sid} \cup {n}'
        replace: Put(votes, n) == votes \cup {n}
  - name: quorum-ends-election
    kind: merged
    description: The vote that makes a quorum also ends the election, with no final wait.
    loses: [HandleNotification]
    edits:
      - find: |-
          /\ /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
        replace: |-
          /\ IF agreed THEN Settle(s, choice, n.round) ELSE
                    /\ logicalClock' = [logicalClock EXCEPT ![s] = n.round]
  - name: everyone-leads
    kind: faulty
    description: A server leads whoever won.
    violates: [LeaderVotesForSelf]
    edits:
      - find: IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"
        replace: '"LEADING"'
  - name: everyone-follows
    kind: faulty
    description: The winner follows too.
    violates: [FollowerHasLeader]
    edits:
      - find: IF v.leader = s THEN "LEADING" ELSE "FOLLOWING"
        replace: '"FOLLOWING"'
  - name: highest-id-wins
    kind: faulty
    description: Votes are ordered by server id, whatever their zxid.
    violates: [VoteRecencyConsistency]
    edits:
      - find: Best(a, b) == IF Beats(a, b)
        replace: Best(a, b) == IF a.leader > b.leader
  - name: join-on-hearsay
    kind: faulty
    description: A server joins a majority without hearing from its leader.
    violates: [JoinNeedsLeader]
    edits:
      - find: 'ELSE \E v \in votes : v.sid = n.leader /\ v.state = "LEADING"'
        replace: ELSE TRUE
