------------------------------ MODULE rwmutex ------------------------------
EXTENDS Naturals, Sequences

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Word(w, u, g, r) == [writer |-> w, upreader |-> u, upgrading |-> g, readers |-> r]

Zero == Word(FALSE, FALSE, FALSE, 0)

Init ==
    /\ lock = Zero
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

-----------------------------------------------------------------------------
\* Helpers

ReadCalls == {"read", "try_read"}
WriteCalls == {"write", "try_write"}
BlockingCalls == {"read", "write", "upread"}

\* Thread t pauses at place p, inside the outermost call c.
Pause(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

Return(t, p) == Pause(t, p, "none")

\* The waker of t's present waiter is in the queue.
Queued(t) ==
    \E i \in 1..Len(queue) : queue[i].thread = t /\ ~queue[i].hasWoken

\* The call returns a guard. Its waiter, if any, is dropped, which closes the
\* waker but leaves it in the queue.
Succeed(t, p) ==
    /\ Return(t, p)
    /\ woken' = woken \ {t}
    /\ queue' = IF Queued(t)
                THEN [i \in 1..Len(queue) |->
                        IF queue[i].thread = t
                        THEN [thread |-> t, hasWoken |-> TRUE]
                        ELSE queue[i]]
                ELSE queue

\* An attempt of call c returns None. After a later attempt, the thread either
\* has no waiter yet and creates one, or consumes a wake event, or parks.
Fail(t, c, first) ==
    /\ UNCHANGED queue
    /\ IF first
       THEN /\ UNCHANGED woken
            /\ IF c \in BlockingCalls
               THEN Pause(t, "recheck", c)
               ELSE Return(t, "idle")
       ELSE /\ woken' = woken \ {t}
            /\ IF t \notin woken /\ Queued(t)
               THEN Pause(t, "asleep", c)
               ELSE Pause(t, "enqueue", c)

MustUndo(t, c, first) ==
    /\ Pause(t, IF first THEN "undo" ELSE "recheck_undo", c)
    /\ UNCHANGED <<queue, woken>>

TryRead(t, c, first) ==
    /\ lock' = [lock EXCEPT !.readers = @ + 1]
    /\ IF lock.writer \/ lock.upgrading
       THEN MustUndo(t, c, first)
       ELSE Succeed(t, "reading")

TryWrite(t, c, first) ==
    IF lock = Zero
    THEN /\ lock' = Word(TRUE, FALSE, FALSE, 0)
         /\ Succeed(t, "writing")
    ELSE /\ UNCHANGED lock
         /\ Fail(t, c, first)

TryUpRead(t, c, first) ==
    /\ lock' = [lock EXCEPT !.upreader = TRUE]
    /\ IF lock.upreader
       THEN Fail(t, c, first)
       ELSE IF lock.writer
            THEN MustUndo(t, c, first)
            ELSE Succeed(t, "upreading")

TryDowngrade(t) ==
    IF lock = Word(TRUE, FALSE, FALSE, 0)
    THEN /\ lock' = Word(FALSE, TRUE, FALSE, 0)
         /\ Return(t, "upreading")
    ELSE /\ UNCHANGED lock
         /\ Pause(t, "exchange", "downgrade")

TryUpgrade(t) ==
    IF lock = Word(FALSE, TRUE, TRUE, 0)
    THEN /\ lock' = Word(TRUE, TRUE, FALSE, 0)
         /\ Pause(t, "drop_old", "upgrade")
    ELSE UNCHANGED <<lock, pc, call>>

-----------------------------------------------------------------------------
\* Actions

AcquireReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryRead(t, IF blocking THEN "read" ELSE "try_read", TRUE)

AcquireWriteLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryWrite(t, IF blocking THEN "write" ELSE "try_write", TRUE)

AcquireUpReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryUpRead(t, IF blocking THEN "upread" ELSE "try_upread", TRUE)

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF call[t] \in ReadCalls
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ Fail(t, call[t], pc[t] = "undo")

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = <<[thread |-> t, hasWoken |-> (t \in woken)]>> \o queue
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<lock, woken, call>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ IF call[t] \in ReadCalls
       THEN TryRead(t, call[t], FALSE)
       ELSE IF call[t] \in WriteCalls
            THEN TryWrite(t, call[t], FALSE)
            ELSE TryUpRead(t, call[t], FALSE)

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "enqueue"]
    /\ UNCHANGED <<lock, queue, call>>

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Pause(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ TryDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF pc[t] = "drop_old"
       THEN /\ lock' = [lock EXCEPT !.upreader = FALSE]
            /\ Return(t, "writing")
       ELSE IF call[t] = "upgrade"
            THEN TryUpgrade(t)
            ELSE TryDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

ReleaseLock(t) ==
    /\ \/ /\ pc[t] = "reading"
          /\ lock' = [lock EXCEPT !.readers = @ - 1]
          /\ IF lock = Word(FALSE, FALSE, FALSE, 1)
             THEN Pause(t, "wake_all", "drop")
             ELSE Return(t, "idle")
       \/ /\ pc[t] = "writing"
          /\ lock' = [lock EXCEPT !.writer = FALSE]
          /\ Pause(t, "wake_all", "drop")
       \/ /\ pc[t] = "upreading"
          /\ lock' = [lock EXCEPT !.upreader = FALSE]
          /\ Return(t, "idle")
    /\ UNCHANGED <<queue, woken>>

Wake(t) ==
    /\ pc[t] = "wake_all"
    /\ woken' = woken \cup {u \in Threads : Queued(u)}
    /\ queue' = <<>>
    /\ Return(t, "idle")
    /\ UNCHANGED lock

Next ==
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireReadLock(t, blocking)
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireWriteLock(t, blocking)
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireUpReadLock(t, blocking)
    \/ \E t \in Threads : Undo(t)
    \/ \E t \in Threads : Enqueue(t)
    \/ \E t \in Threads : Recheck(t)
    \/ \E t \in Threads : Resume(t)
    \/ \E t \in Threads : Upgrade(t)
    \/ \E t \in Threads : Downgrade(t)
    \/ \E t \in Threads : Convert(t)
    \/ \E t \in Threads : ReleaseLock(t)
    \/ \E t \in Threads : Wake(t)

Spec == Init /\ [][Next]_vars

\* Closed wakers can pile up without limit, so the cfg bounds the queue.
QueueBound == Len(queue) <= 3

=============================================================================
