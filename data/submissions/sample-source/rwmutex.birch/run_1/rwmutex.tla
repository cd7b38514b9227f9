---------------------------- MODULE rwmutex ----------------------------
EXTENDS Naturals, Sequences

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

\* A lock word with the given bits and count.
Word(w, u, b, n) ==
    [writer |-> w, upreader |-> u, upgrading |-> b, readers |-> n]

FreeWord      == Word(FALSE, FALSE, FALSE, 0)
OneReaderWord == Word(FALSE, FALSE, FALSE, 1)
WriterWord    == Word(TRUE, FALSE, FALSE, 0)
UpreaderWord  == Word(FALSE, TRUE, FALSE, 0)
UpgradingWord == Word(FALSE, TRUE, TRUE, 0)

Init ==
    /\ lock = FreeWord
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

\* Thread t pauses at place p in call c.
Pause(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

\* The call of thread t returns.
Return(t, p) == Pause(t, p, "none")

\* Positions of the wakers whose flag is false.
Live == {i \in 1..Len(queue) : ~queue[i].hasWoken}

Queued(t) == \E i \in Live : queue[i].thread = t

\* An attempt succeeds. Dropping the Waiter, if any, closes its waker,
\* which stays in the queue if it is there.
Succeed(t, p) ==
    /\ Return(t, p)
    /\ woken' = woken \ {t}
    /\ queue' = IF Queued(t)
                THEN [i \in 1..Len(queue) |->
                         IF queue[i].thread = t
                         THEN [thread |-> t, hasWoken |-> TRUE]
                         ELSE queue[i]]
                ELSE queue

\* An attempt of call c returns None.
Fail(t, c) ==
    /\ UNCHANGED queue
    /\ woken' = woken \ {t}
    /\ IF c \in {"try_read", "try_write", "try_upread"}
       THEN Return(t, "idle")
       ELSE IF t \in woken
       THEN Pause(t, "recheck", c)   \* wait() consumes the flag and returns
       ELSE IF Queued(t)
       THEN Pause(t, "asleep", c)    \* wait() parks
       ELSE Pause(t, "enqueue", c)   \* the attempt before the enqueue

\* The first operation of an attempt. u is where it pauses before a second.
TryRead(t, c, u) ==
    /\ lock' = [lock EXCEPT !.readers = @ + 1]
    /\ IF ~lock.writer /\ ~lock.upreader
       THEN Succeed(t, "reading")
       ELSE Pause(t, u, c) /\ UNCHANGED <<queue, woken>>

TryWrite(t, c) ==
    IF lock = FreeWord
    THEN lock' = WriterWord /\ Succeed(t, "writing")
    ELSE UNCHANGED lock /\ Fail(t, c)

TryUpRead(t, c, u) ==
    /\ lock' = [lock EXCEPT !.upreader = TRUE]
    /\ IF lock.upreader
       THEN Fail(t, c)
       ELSE IF lock.writer
       THEN Pause(t, u, c) /\ UNCHANGED <<queue, woken>>
       ELSE Succeed(t, "upreading")

AcquireReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryRead(t, IF blocking THEN "read" ELSE "try_read", "undo")

AcquireWriteLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryWrite(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ TryUpRead(t, IF blocking THEN "upread" ELSE "try_upread", "undo")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF call[t] \in {"read", "try_read"}
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ Fail(t, call[t])

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(SelectSeq(queue, LAMBDA w : ~w.hasWoken),
                       [thread |-> t, hasWoken |-> FALSE])
    /\ Pause(t, "recheck", call[t])
    /\ UNCHANGED <<lock, woken>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ \/ call[t] = "read" /\ TryRead(t, "read", "recheck_undo")
       \/ call[t] = "write" /\ TryWrite(t, "write")
       \/ call[t] = "upread" /\ TryUpRead(t, "upread", "recheck_undo")

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Pause(t, "recheck", call[t])
    /\ UNCHANGED <<lock, queue>>

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Pause(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

\* On success the old guard is forgotten, so its destructor does not run.
TryUpgrade(t) ==
    IF lock = UpgradingWord
    THEN lock' = WriterWord /\ Return(t, "writing")
    ELSE UNCHANGED <<lock, pc, call>>

\* On success the old write guard is dropped.
TryDowngrade(t) ==
    IF lock = WriterWord
    THEN lock' = UpreaderWord /\ Pause(t, "drop_old", "downgrade")
    ELSE UNCHANGED lock /\ Pause(t, "exchange", "downgrade")

\* The first operation of the write guard's destructor, within call c.
DropWriter(t, c) ==
    /\ lock' = [lock EXCEPT !.writer = FALSE]
    /\ Pause(t, "wake_one", c)

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ TryDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

Convert(t) ==
    /\ \/ pc[t] = "exchange" /\ call[t] = "upgrade" /\ TryUpgrade(t)
       \/ pc[t] = "exchange" /\ call[t] = "downgrade" /\ TryDowngrade(t)
       \/ pc[t] = "drop_old" /\ DropWriter(t, "downgrade")
    /\ UNCHANGED <<queue, woken>>

ReleaseLock(t) ==
    /\ \/ /\ pc[t] = "reading"
          /\ lock' = [lock EXCEPT !.readers = @ - 1]
          /\ IF lock = OneReaderWord
             THEN Pause(t, "wake_one", "drop")
             ELSE Return(t, "idle")
       \/ /\ pc[t] = "writing"
          /\ DropWriter(t, "drop")
       \/ /\ pc[t] = "upreading"
          /\ lock' = [lock EXCEPT !.upreader = FALSE]
          /\ IF lock = UpreaderWord
             THEN Pause(t, "wake_all", "drop")
             ELSE Return(t, "idle")
    /\ UNCHANGED <<queue, woken>>

\* Pops from the back until a waker is really woken or the queue is empty.
WakeOne ==
    IF Live = {}
    THEN queue' = <<>> /\ UNCHANGED woken
    ELSE LET k == CHOOSE i \in Live : \A j \in Live : j <= i
         IN  /\ queue' = SubSeq(queue, 1, k - 1)
             /\ woken' = woken \cup {queue[k].thread}

WakeAll ==
    /\ queue' = <<>>
    /\ woken' = woken \cup {queue[i].thread : i \in Live}

Wake(t) ==
    /\ \/ pc[t] = "wake_one" /\ WakeOne
       \/ pc[t] = "wake_all" /\ WakeAll
    /\ Return(t, IF call[t] = "downgrade" THEN "upreading" ELSE "idle")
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

=============================================================================
