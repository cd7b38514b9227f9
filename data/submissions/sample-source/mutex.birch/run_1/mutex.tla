---- MODULE mutex ----
EXTENDS Naturals, Sequences

CONSTANT Threads

VARIABLES locked, queue, woken, pc, lastCall

vars == <<locked, queue, woken, pc, lastCall>>

Init ==
    /\ locked = FALSE
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]

IsLive(w) == ~w.hasWoken

\* Positions of the queued wakers whose has_woken flag is false.
LivePositions == {i \in 1..Len(queue) : IsLive(queue[i])}

\* The waker of t's call in progress is in the queue.
IsQueued(t) == \E i \in LivePositions : queue[i].thread = t

\* At "recheck": true for the attempt that follows enqueue, and false for
\* the attempt that follows a return from wait().
AfterEnqueue(t) == IsQueued(t) \/ t \in woken

\* The queue after t's Waiter has been dropped. Any waker from an earlier
\* call of t is closed already.
QueueAfterClose(t) ==
    [i \in 1..Len(queue) |->
        IF queue[i].thread = t
        THEN [thread |-> t, hasWoken |-> TRUE]
        ELSE queue[i]]

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "enqueue" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ UNCHANGED <<queue, woken>>

TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "idle" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ UNCHANGED <<queue, woken>>

\* The caller's own has_woken flag is always false here.
Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(SelectSeq(queue, IsLive),
                       [thread |-> t, hasWoken |-> FALSE])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    \* Either the call returns, or wait() clears the flag, or it was clear.
    /\ woken' = woken \ {t}
    /\ IF ~locked
       THEN /\ queue' = QueueAfterClose(t)
            /\ pc' = [pc EXCEPT ![t] = "holding"]
       ELSE /\ queue' = queue
            /\ pc' = [pc EXCEPT ![t] =
                        IF ~AfterEnqueue(t) THEN "enqueue"
                        ELSE IF t \in woken THEN "recheck"
                        ELSE "asleep"]
    /\ UNCHANGED lastCall

\* A parked thread has been unparked exactly when its flag is set.
Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = IF Len(queue) = 0 THEN "idle" ELSE "wake"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ UNCHANGED <<queue, woken>>

\* wake_one pops from the back until it wakes a waker or empties the queue.
Wake(t) ==
    /\ pc[t] = "wake"
    /\ IF LivePositions = {}
       THEN /\ queue' = <<>>
            /\ woken' = woken
       ELSE LET k == CHOOSE i \in LivePositions :
                         \A j \in LivePositions : j <= i
            IN /\ queue' = SubSeq(queue, 1, k - 1)
               /\ woken' = woken \cup {queue[k].thread}
    /\ pc' = [pc EXCEPT ![t] = "idle"]
    /\ UNCHANGED <<locked, lastCall>>

Next ==
    \E t \in Threads :
        \/ AcquireLock(t)
        \/ TryAcquireLock(t)
        \/ Enqueue(t)
        \/ Recheck(t)
        \/ Resume(t)
        \/ ReleaseLock(t)
        \/ Wake(t)

====
