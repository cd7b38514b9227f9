---- MODULE rwmutex ----
EXTENDS Naturals, Sequences

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Free == [writer |-> FALSE, upreader |-> FALSE, upgrading |-> FALSE, readers |-> 0]

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

\* Thread t pauses at place p in call c.
Pause(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

Return(t, p) == Pause(t, p, "none")

IsRead(c) == c \in {"read", "try_read"}
IsWrite(c) == c \in {"write", "try_write"}
IsUpRead(c) == c \in {"upread", "try_upread"}
IsBlocking(c) == c \in {"read", "write", "upread"}

Holding(c) ==
    IF IsRead(c) THEN "reading"
    ELSE IF IsWrite(c) THEN "writing"
    ELSE "upreading"

\* The lock word after the first operation of an attempt.
AfterAttempt(c) ==
    IF IsRead(c) THEN [lock EXCEPT !.readers = @ + 1]
    ELSE IF IsWrite(c)
         THEN (IF lock = Free THEN [lock EXCEPT !.writer = TRUE] ELSE lock)
    ELSE [lock EXCEPT !.upreader = TRUE]

Succeeds(c) ==
    IF IsRead(c) THEN ~lock.writer /\ ~lock.upgrading
    ELSE IF IsWrite(c) THEN lock = Free
    ELSE ~lock.writer /\ ~lock.upreader

\* Whether a failing attempt has a second operation.
NeedsUndo(c) ==
    IsRead(c) \/ (IsUpRead(c) /\ lock.writer /\ ~lock.upreader)

\* Threads with a live waker in the queue. Wakers of finished calls are closed.
Waiting ==
    {queue[i].thread : i \in {j \in 1..Len(queue) : ~queue[j].hasWoken}}

\* The queue after the waiter of t has been dropped.
Closed(t) ==
    IF t \in Waiting
    THEN [i \in 1..Len(queue) |->
            IF queue[i].thread = t
            THEN [thread |-> t, hasWoken |-> TRUE]
            ELSE queue[i]]
    ELSE queue

FirstFailed(t, c) ==
    IF IsBlocking(c) THEN Pause(t, "recheck", c) ELSE Return(t, "idle")

\* After a later attempt fails, the thread parks if its waker is still queued.
\* Otherwise it has not enqueued yet, or it consumes a wake-up, and it enqueues.
LaterFailed(t) ==
    /\ Pause(t, IF t \in Waiting THEN "asleep" ELSE "enqueue", call[t])
    /\ woken' = woken \ {t}
    /\ UNCHANGED queue

Acquire(t, c) ==
    /\ pc[t] = "idle"
    /\ lock' = AfterAttempt(c)
    /\ IF Succeeds(c) THEN Return(t, Holding(c))
       ELSE IF NeedsUndo(c) THEN Pause(t, "undo", c)
       ELSE FirstFailed(t, c)
    /\ UNCHANGED <<queue, woken>>

AcquireReadLock(t, blocking) ==
    Acquire(t, IF blocking THEN "read" ELSE "try_read")

AcquireWriteLock(t, blocking) ==
    Acquire(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    Acquire(t, IF blocking THEN "upread" ELSE "try_upread")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF IsRead(call[t])
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ IF pc[t] = "undo"
       THEN FirstFailed(t, call[t]) /\ UNCHANGED <<queue, woken>>
       ELSE LaterFailed(t)

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = <<[thread |-> t, hasWoken |-> FALSE]>> \o queue
    /\ Pause(t, "recheck", call[t])
    /\ UNCHANGED <<lock, woken>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ lock' = AfterAttempt(call[t])
    /\ IF Succeeds(call[t])
       THEN /\ Return(t, Holding(call[t]))
            /\ queue' = Closed(t)
            /\ woken' = woken \ {t}
       ELSE IF NeedsUndo(call[t])
       THEN /\ Pause(t, "recheck_undo", call[t])
            /\ UNCHANGED <<queue, woken>>
       ELSE LaterFailed(t)

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Pause(t, "enqueue", call[t])
    /\ UNCHANGED <<lock, queue>>

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Pause(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

TryDowngrade(t) ==
    IF lock = [Free EXCEPT !.writer = TRUE]
    THEN /\ lock' = [Free EXCEPT !.upreader = TRUE]
         /\ Return(t, "upreading")
    ELSE /\ UNCHANGED lock
         /\ Pause(t, "exchange", "downgrade")

TryUpgrade(t) ==
    IF lock = [Free EXCEPT !.upreader = TRUE, !.upgrading = TRUE]
    THEN /\ lock' = [Free EXCEPT !.writer = TRUE, !.upreader = TRUE]
         /\ Pause(t, "drop_old", "upgrade")
    ELSE UNCHANGED <<lock, pc, call>>

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ TryDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF pc[t] = "drop_old"
       THEN /\ lock' = [lock EXCEPT !.upreader = FALSE]
            /\ Return(t, "writing")
       ELSE IF call[t] = "upgrade" THEN TryUpgrade(t)
       ELSE TryDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

ReleaseLock(t) ==
    /\ \/ /\ pc[t] = "reading"
          /\ lock' = [lock EXCEPT !.readers = @ - 1]
          /\ IF lock = [Free EXCEPT !.readers = 1]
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
    /\ queue' = <<>>
    /\ woken' = woken \cup Waiting
    /\ Return(t, "idle")
    /\ UNCHANGED lock

Next ==
    \/ \E t \in Threads, b \in BOOLEAN : AcquireReadLock(t, b)
    \/ \E t \in Threads, b \in BOOLEAN : AcquireWriteLock(t, b)
    \/ \E t \in Threads, b \in BOOLEAN : AcquireUpReadLock(t, b)
    \/ \E t \in Threads : Undo(t)
    \/ \E t \in Threads : Enqueue(t)
    \/ \E t \in Threads : Recheck(t)
    \/ \E t \in Threads : Resume(t)
    \/ \E t \in Threads : Upgrade(t)
    \/ \E t \in Threads : Downgrade(t)
    \/ \E t \in Threads : Convert(t)
    \/ \E t \in Threads : ReleaseLock(t)
    \/ \E t \in Threads : Wake(t)

\* Closed wakers can pile up without limit, so the cfg bounds the queue.
QueueBound == Len(queue) <= 3

====
