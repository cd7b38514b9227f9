---- MODULE locksvc ----
EXTENDS Naturals, Sequences

CONSTANT NumClients

VARIABLES serverPc, clientPc, serverInbox, clientInbox, msg, q, hasLock

vars == <<serverPc, clientPc, serverInbox, clientInbox, msg, q, hasLock>>

Clients == 1..NumClients

LockMsg == 1
UnlockMsg == 2
GrantMsg == 3

Init ==
    /\ serverPc = "serverLoop"
    /\ clientPc = [c \in Clients |-> "acquireLock"]
    /\ serverInbox = <<>>
    /\ clientInbox = [c \in Clients |-> <<>>]
    /\ msg = [from |-> 0, type |-> 0]
    /\ q = <<>>
    /\ hasLock = [c \in Clients |-> FALSE]

\* The client mailboxes after a grant is sent to c.
WithGrant(c) == [clientInbox EXCEPT ![c] = Append(@, GrantMsg)]

ServerLoop ==
    /\ serverPc = "serverLoop"
    /\ serverPc' = "serverReceive"
    /\ UNCHANGED <<clientPc, serverInbox, clientInbox, msg, q, hasLock>>

ServerReceive ==
    /\ serverPc = "serverReceive"
    /\ serverInbox # <<>>
    /\ msg' = Head(serverInbox)
    /\ serverInbox' = Tail(serverInbox)
    /\ serverPc' = "serverRespond"
    /\ UNCHANGED <<clientPc, clientInbox, q, hasLock>>

ServerRespond ==
    /\ serverPc = "serverRespond"
    /\ \/ /\ msg.type = LockMsg
          /\ clientInbox' = (IF q = <<>> THEN WithGrant(msg.from) ELSE clientInbox)
          /\ q' = Append(q, msg.from)
       \/ /\ msg.type = UnlockMsg
          \* Tail of an empty queue fails, so the section would not commit.
          /\ q # <<>>
          /\ q' = Tail(q)
          /\ clientInbox' = (IF Tail(q) # <<>> THEN WithGrant(Head(Tail(q))) ELSE clientInbox)
       \/ /\ msg.type \notin {LockMsg, UnlockMsg}
          /\ UNCHANGED <<clientInbox, q>>
    /\ serverPc' = "serverLoop"
    /\ UNCHANGED <<clientPc, serverInbox, msg, hasLock>>

ClientLockRequest(c) ==
    /\ clientPc[c] = "acquireLock"
    /\ serverInbox' = Append(serverInbox, [from |-> c, type |-> LockMsg])
    /\ clientPc' = [clientPc EXCEPT ![c] = "criticalSection"]
    /\ UNCHANGED <<serverPc, clientInbox, msg, q, hasLock>>

ClientCriticalSection(c) ==
    /\ clientPc[c] = "criticalSection"
    /\ clientInbox[c] # <<>>
    /\ Head(clientInbox[c]) = GrantMsg
    /\ clientInbox' = [clientInbox EXCEPT ![c] = Tail(@)]
    /\ hasLock' = [hasLock EXCEPT ![c] = TRUE]
    /\ clientPc' = [clientPc EXCEPT ![c] = "unlock"]
    /\ UNCHANGED <<serverPc, serverInbox, msg, q>>

ClientUnlockRequest(c) ==
    /\ clientPc[c] = "unlock"
    /\ hasLock' = [hasLock EXCEPT ![c] = FALSE]
    /\ serverInbox' = Append(serverInbox, [from |-> c, type |-> UnlockMsg])
    /\ clientPc' = [clientPc EXCEPT ![c] = "Done"]
    /\ UNCHANGED <<serverPc, clientInbox, msg, q>>

Next ==
    \/ ServerLoop
    \/ ServerReceive
    \/ ServerRespond
    \/ \E c \in Clients : ClientLockRequest(c)
    \/ \E c \in Clients : ClientCriticalSection(c)
    \/ \E c \in Clients : ClientUnlockRequest(c)

====
