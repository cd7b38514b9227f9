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

\* Threads whose live waker is queued. wake_all removes every waker that it
\* wakes, so a queued waker has hasWoken = TRUE exactly when it is closed.
Waiting ==
    {t \in Threads :
        \E i \in 1..Len(queue) : queue[i].thread = t /\ ~queue[i].hasWoken}

\* For a thread at "recheck" in lock: whether it has created its Waiter.
\* If it has, the waker is either still queued or was popped and woken.
HasWaiter(t) == t \in Waiting \/ t \in woken

\* The queue after the Waiter of t, if any, has been dropped.
Closed(t) ==
    [i \in 1..Len(queue) |->
        IF queue[i].thread = t
        THEN [thread |-> t, hasWoken |-> TRUE]
        ELSE queue[i]]

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "recheck" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ UNCHANGED <<queue, woken>>

\* On failure the eagerly built guard is dropped, and the thread pauses
\* before the store in release_lock.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "recheck" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ UNCHANGED <<queue, woken>>

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> (t \in woken)])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ UNCHANGED lastCall
    /\ \/ \* A failed try_lock clears the flag through its temporary guard.
          /\ lastCall[t] = "try_lock"
          /\ locked' = FALSE
          /\ pc' = [pc EXCEPT ![t] = "wake"]
          /\ UNCHANGED <<queue, woken>>
       \/ \* lock succeeds and drops its Waiter, if it has one.
          /\ lastCall[t] = "lock"
          /\ ~locked
          /\ locked' = TRUE
          /\ queue' = Closed(t)
          /\ woken' = woken \ {t}
          /\ pc' = [pc EXCEPT ![t] = "holding"]
       \/ \* lock fails: it creates the Waiter, consumes a wake-up, or parks.
          /\ lastCall[t] = "lock"
          /\ locked
          /\ woken' = woken \ {t}
          /\ pc' = [pc EXCEPT ![t] =
                       IF ~HasWaiter(t) THEN "enqueue"
                       ELSE IF t \in woken THEN "enqueue"
                       ELSE "asleep"]
          /\ UNCHANGED <<locked, queue>>

\* A parked thread has been unparked exactly when its has_woken flag is true.
Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "enqueue"]
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = "wake"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ UNCHANGED <<queue, woken>>

\* wake_all, at the end of a drop or of a failed try_lock.
Wake(t) ==
    /\ pc[t] = "wake"
    /\ queue' = <<>>
    /\ woken' = woken \cup Waiting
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
