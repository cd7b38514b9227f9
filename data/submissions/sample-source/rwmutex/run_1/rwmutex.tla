------------------------------ MODULE rwmutex ------------------------------
EXTENDS Naturals, Sequences, FiniteSets

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Word(w, u, b, r) == [writer |-> w, upreader |-> u, upgrading |-> b, readers |-> r]

Free           == Word(FALSE, FALSE, FALSE, 0)
OneReader      == Word(FALSE, FALSE, FALSE, 1)
OnlyWriter     == Word(TRUE, FALSE, FALSE, 0)
OnlyUpreader   == Word(FALSE, TRUE, FALSE, 0)
ReadyToUpgrade == Word(FALSE, TRUE, TRUE, 0)
JustUpgraded   == Word(TRUE, TRUE, FALSE, 0)

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

(* Thread t pauses at place p within call c. *)
Pause(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

(* The call of thread t returns, leaving it at place p. *)
Finish(t, p) == Pause(t, p, "none")

-----------------------------------------------------------------------------
(* Attempts *)

IsRead(c)     == c \in {"read", "try_read"}
IsWrite(c)    == c \in {"write", "try_write"}
IsBlocking(c) == c \in {"read", "write", "upread"}

Holding(c) ==
    IF IsRead(c) THEN "reading"
    ELSE IF IsWrite(c) THEN "writing"
    ELSE "upreading"

(* The lock word after the first operation of an attempt. *)
AfterFirstOp(c) ==
    IF IsRead(c) THEN [lock EXCEPT !.readers = @ + 1]
    ELSE IF IsWrite(c) THEN (IF lock = Free THEN OnlyWriter ELSE lock)
    ELSE [lock EXCEPT !.upreader = TRUE]

Succeeds(c) ==
    IF IsRead(c) THEN ~lock.writer /\ ~lock.upgrading
    ELSE IF IsWrite(c) THEN lock = Free
    ELSE ~lock.writer /\ ~lock.upreader

(* Whether a failing attempt has a second operation. *)
NeedsUndo(c) ==
    IF IsRead(c) THEN TRUE
    ELSE IF IsWrite(c) THEN FALSE
    ELSE lock.writer /\ ~lock.upreader

FirstAttemptFailed(t, c) ==
    IF IsBlocking(c) THEN Pause(t, "enqueue", c) ELSE Finish(t, "idle")

(* Waker::do_wait: consume a pending wake-up, or park. *)
DoWait(t) ==
    /\ woken' = woken \ {t}
    /\ Pause(t, IF t \in woken THEN "enqueue" ELSE "asleep", call[t])
    /\ UNCHANGED queue

(* Waiter::drop: the waker is closed, but stays in the queue if it is there. *)
CloseWaiter(t) ==
    /\ woken' = woken \ {t}
    /\ queue' = IF queue = <<>> THEN queue
                ELSE [i \in 1..Len(queue) |->
                        IF queue[i].thread = t
                        THEN [thread |-> t, hasWoken |-> TRUE]
                        ELSE queue[i]]

FirstAttempt(t, c) ==
    /\ pc[t] = "idle"
    /\ lock' = AfterFirstOp(c)
    /\ IF Succeeds(c) THEN Finish(t, Holding(c))
       ELSE IF NeedsUndo(c) THEN Pause(t, "undo", c)
       ELSE FirstAttemptFailed(t, c)
    /\ UNCHANGED <<queue, woken>>

AcquireReadLock(t, blocking) ==
    FirstAttempt(t, IF blocking THEN "read" ELSE "try_read")

AcquireWriteLock(t, blocking) ==
    FirstAttempt(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF IsRead(call[t])
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ IF pc[t] = "undo"
       THEN /\ FirstAttemptFailed(t, call[t])
            /\ UNCHANGED <<queue, woken>>
       ELSE DoWait(t)

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ Pause(t, "recheck", call[t])
    /\ UNCHANGED <<lock, woken>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ lock' = AfterFirstOp(call[t])
    /\ IF Succeeds(call[t])
       THEN /\ CloseWaiter(t)
            /\ Finish(t, Holding(call[t]))
       ELSE IF NeedsUndo(call[t])
            THEN /\ Pause(t, "recheck_undo", call[t])
                 /\ UNCHANGED <<queue, woken>>
            ELSE DoWait(t)

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Pause(t, "enqueue", call[t])
    /\ UNCHANGED <<lock, queue>>

-----------------------------------------------------------------------------
(* Upgrading and downgrading *)

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Pause(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

Exchange(t, c, old, new) ==
    IF lock = old
    THEN /\ lock' = new
         /\ Pause(t, "drop_old", c)
    ELSE /\ lock' = lock
         /\ Pause(t, "exchange", c)

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
    /\ UNCHANGED <<queue, woken>>

(* Where a call that runs a guard's destructor leaves its thread. *)
AfterDrop(c) ==
    IF c = "upgrade" THEN "writing"
    ELSE IF c = "downgrade" THEN "upreading"
    ELSE "idle"

DropReadGuard(t, c) ==
    /\ lock' = [lock EXCEPT !.readers = @ - 1]
    /\ IF lock = OneReader THEN Pause(t, "wake_one", c) ELSE Finish(t, AfterDrop(c))

DropWriteGuard(t, c) ==
    /\ lock' = [lock EXCEPT !.writer = FALSE]
    /\ Pause(t, "wake_all", c)

DropUpreadGuard(t, c) ==
    /\ lock' = [lock EXCEPT !.upreader = FALSE]
    /\ IF lock = OnlyUpreader THEN Pause(t, "wake_all", c) ELSE Finish(t, AfterDrop(c))

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF pc[t] = "exchange"
       THEN (IF call[t] = "upgrade"
             THEN Exchange(t, "upgrade", ReadyToUpgrade, JustUpgraded)
             ELSE Exchange(t, "downgrade", OnlyWriter, OnlyUpreader))
       ELSE (IF call[t] = "upgrade"
             THEN DropUpreadGuard(t, "upgrade")
             ELSE DropWriteGuard(t, "downgrade"))
    /\ UNCHANGED <<queue, woken>>

-----------------------------------------------------------------------------
(* Releasing and waking *)

ReleaseLock(t) ==
    /\ pc[t] \in {"reading", "writing", "upreading"}
    /\ IF pc[t] = "reading" THEN DropReadGuard(t, "drop")
       ELSE IF pc[t] = "writing" THEN DropWriteGuard(t, "drop")
       ELSE DropUpreadGuard(t, "drop")
    /\ UNCHANGED <<queue, woken>>

Live == {i \in 1..Len(queue) : ~queue[i].hasWoken}

WakeOne ==
    IF Live = {}
    THEN /\ queue' = <<>>
         /\ woken' = woken
    ELSE LET k == CHOOSE i \in Live : \A j \in Live : i <= j
         IN /\ queue' = SubSeq(queue, k + 1, Len(queue))
            /\ woken' = woken \cup {queue[k].thread}

WakeAll ==
    /\ queue' = <<>>
    /\ woken' = woken \cup {queue[i].thread : i \in Live}

Wake(t) ==
    /\ pc[t] \in {"wake_one", "wake_all"}
    /\ IF pc[t] = "wake_one" THEN WakeOne ELSE WakeAll
    /\ Finish(t, AfterDrop(call[t]))
    /\ UNCHANGED lock

-----------------------------------------------------------------------------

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

(* Closed wakers can pile up in the queue, so the cfg bounds its length. *)
QueueBound == Len(queue) <= 3

=============================================================================
