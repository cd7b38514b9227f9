format: 1
slips:
  - name: borrowed-syntax
    description: It writes `!=` and `false`, as a programming language would.
    edits:
      - find: Len(q) > 1
        replace: Len(q) != 1
      - find: '|-> FALSE]'
        replace: '|-> false]'
mutants:
  - name: server-sleeps
    kind: strict
    description: The server starts a round only when a message is waiting.
    loses: [ServerLoop]
    edits:
      - find: serverPc' = "serverReceive"
        replace: serverPc' = "serverReceive" /\ serverInbox /= <<>>
  - name: server-abandons
    kind: loose
    description: The server may abandon a message that it has received.
    loses: [ServerLoop]
    violates: [ProgressOK, SystemLiveness]
    edits:
      - find: |-
          serverPc = "serverLoop"
              /\ serverPc'
        replace: |-
          serverPc /= "serverReceive"
              /\ serverPc'
  - name: receive-only-when-free
    kind: strict
    description: The server leaves a request in its mailbox while the lock is taken.
    loses: [ServerReceive]
    edits:
      - find: serverInbox /= <<>>
        replace: serverInbox /= <<>> /\ (q = <<>> \/ Head(serverInbox).type = UnlockMsg)
  - name: receive-skips-loop
    kind: loose
    description: The server may receive straight from the top of its loop.
    loses: [ServerReceive]
    edits:
      - find: serverPc = "serverReceive"
        replace: serverPc /= "serverRespond"
  - name: short-queue
    kind: strict
    description: The queue holds two clients at most.
    loses: [ServerRespond]
    edits:
      - find: q' = Append(q, msg.from)
        replace: q' = Append(q, msg.from) /\ Len(q) < 2
  - name: may-grant-to-anyone
    kind: loose
    description: The server may grant a lock that is taken.
    loses: [ServerRespond]
    violates: [LockSafety, HolderHeadsQueue]
    edits:
      - find: IF q = <<>> THEN Grant(msg.from) ELSE UNCHANGED clientInbox
        replace: Grant(msg.from) \/ (q /= <<>> /\ UNCHANGED clientInbox)
  - name: ask-only-when-free
    kind: strict
    description: A client asks only when nobody holds the lock.
    loses: [ClientLockRequest]
    edits:
      - find: clientPc[c] = "acquireLock"
        replace: 'clientPc[c] = "acquireLock" /\ \A d \in Clients : ~hasLock[d]'
  - name: ask-again
    kind: loose
    description: A client that has ended may ask again.
    loses: [ClientLockRequest]
    edits:
      - find: clientPc[c] = "acquireLock"
        replace: clientPc[c] \in {"acquireLock", "Done"}
  - name: enter-only-alone
    kind: strict
    description: A client enters only when nobody is queued behind it.
    loses: [ClientCriticalSection]
    edits:
      - find: clientInbox[c] /= <<>>
        replace: clientInbox[c] /= <<>> /\ Len(q) = 1
  - name: enter-without-grant
    kind: loose
    description: A client enters without waiting for the grant.
    loses: [ClientCriticalSection]
    violates: [LockSafety]
    edits:
      - find: |-
          clientInbox[c] /= <<>>
              /\ clientInbox' = [clientInbox EXCEPT ![c] = Tail(@)]
        replace: clientInbox' = [clientInbox EXCEPT ![c] = <<>>]
  - name: unlock-only-on-demand
    kind: strict
    description: A client unlocks only when another is queued.
    loses: [ClientUnlockRequest]
    edits:
      - find: clientPc[c] = "unlock"
        replace: clientPc[c] = "unlock" /\ Len(q) > 1
  - name: unlock-while-waiting
    kind: loose
    description: A client may unlock before it has the lock.
    loses: [ClientUnlockRequest]
    edits:
      - find: clientPc[c] = "unlock"
        replace: clientPc[c] \in {"criticalSection", "unlock"}
  - name: queue-of-waiters
    kind: textbook
    description: Only clients that must wait are queued, and a grant takes one off the queue.
    loses: [ServerRespond]
    edits:
      - find: |-
          /\ q' = Append(q, msg.from)
              /\ IF q = <<>> THEN Grant(msg.from) ELSE UNCHANGED clientInbox
        replace: |-
          IF q = <<>> /\ \A c \in Clients : ~hasLock[c] /\ clientInbox[c] = <<>>
              THEN Grant(msg.from) /\ UNCHANGED q
              ELSE q' = Append(q, msg.from) /\ UNCHANGED clientInbox
      - find: |-
          /\ q /= <<>>
              /\ q' = Tail(q)
              /\ IF Len(q) > 1 THEN Grant(q[2]) ELSE UNCHANGED clientInbox
        replace: IF q = <<>> THEN UNCHANGED <<q, clientInbox>> ELSE Grant(Head(q)) /\ q' = Tail(q)
  - name: receive-and-respond
    kind: merged
    description: The server acts on a message in the step that receives it.
    loses: [ServerReceive]
    edits:
      - find: |-
          serverPc' = "serverRespond"
              /\ UNCHANGED <<clientPc, clientInbox, q, hasLock>>
        replace: |-
          serverPc' = "serverLoop"
              /\ q' = IF msg'.type = LockMsg THEN Append(q, msg'.from) ELSE Tail(q)
              /\ clientInbox' = IF q' /= <<>> /\ (q = <<>> \/ msg'.type = UnlockMsg)
                                THEN [clientInbox EXCEPT ![Head(q')] = Append(@, GrantMsg)] ELSE clientInbox
              /\ UNCHANGED <<clientPc, hasLock>>
  - name: newest-first
    kind: faulty
    description: A newcomer is queued right behind the holder.
    violates: [NoPriorityInversion]
    edits:
      - find: q' = Append(q, msg.from)
        replace: q' = IF q = <<>> THEN <<msg.from>> ELSE <<Head(q), msg.from>> \o Tail(q)
