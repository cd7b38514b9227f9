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

Goto(t, place) == pc' = [pc EXCEPT ![t] = place]

\* The thread has a waker in the queue that is neither woken nor closed.
Waiting(t) ==
    \E i \in 1..Len(queue) : queue[i].thread = t /\ ~queue[i].hasWoken

\* The queue after the thread's Waiter is dropped, which closes its waker.
Closed(t) ==
    [i \in 1..Len(queue) |->
        IF queue[i].thread = t
        THEN [thread |-> t, hasWoken |-> TRUE]
        ELSE queue[i]]

FirstAttempt(t, call) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ Goto(t, IF locked THEN "recheck" ELSE "holding")
    /\ lastCall' = [lastCall EXCEPT ![t] = call]
    /\ UNCHANGED <<queue, woken>>

AcquireLock(t) == FirstAttempt(t, "lock")

TryAcquireLock(t) == FirstAttempt(t, "try_lock")

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ Goto(t, "recheck")
    /\ UNCHANGED <<locked, woken, lastCall>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ UNCHANGED lastCall
    /\ \/ \* A failed try_lock clears the flag, whoever holds the mutex.
          /\ lastCall[t] = "try_lock"
          /\ locked' = FALSE
          /\ Goto(t, "wake")
          /\ UNCHANGED <<queue, woken>>
       \/ \* lock succeeds, and drops its Waiter if it has one.
          /\ lastCall[t] = "lock"
          /\ ~locked
          /\ locked' = TRUE
          /\ queue' = Closed(t)
          /\ woken' = woken \ {t}
          /\ Goto(t, "holding")
       \/ \* lock fails. It parks only if its waker is still waiting. Otherwise
          \* it has not enqueued yet, or it consumes a wake-up that came early.
          /\ lastCall[t] = "lock"
          /\ locked
          /\ woken' = woken \ {t}
          /\ Goto(t, IF Waiting(t) THEN "asleep" ELSE "enqueue")
          /\ UNCHANGED <<locked, queue>>

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Goto(t, "enqueue")
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ Goto(t, "wake")
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ UNCHANGED <<queue, woken>>

\* wake_all: empties the queue. Closed wakers wake nobody.
Wake(t) ==
    /\ pc[t] = "wake"
    /\ queue' = <<>>
    /\ woken' = woken \cup {u \in Threads : Waiting(u)}
    /\ Goto(t, "idle")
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
