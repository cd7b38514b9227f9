-------------------------------- MODULE mutex --------------------------------
(* The mutex of ostd 0.16.0 and its wait queue. A model-written reference   *)
(* spec. Each step is one operation on the flag or on the queue.            *)
EXTENDS Integers, Sequences

CONSTANT Threads

VARIABLES locked, queue, woken, pc, lastCall

vars == <<locked, queue, woken, pc, lastCall>>

Init ==
    /\ locked = FALSE
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]

Begin(t, call) == lastCall' = [lastCall EXCEPT ![t] = call]

Goto(t, label) == pc' = [pc EXCEPT ![t] = label]

\* The positions of the wakers that can still be woken.
Open == {i \in DOMAIN queue : ~queue[i].hasWoken}

\* Dropping a waiter closes its waker, but does not take it out of the queue.
DropWaiter(t) ==
    /\ queue' = [i \in DOMAIN queue |->
                    IF queue[i].thread = t THEN [queue[i] EXCEPT !.hasWoken = TRUE] ELSE queue[i]]
    /\ woken' = woken \ {t}

\* Waiter::wait() consumes a wake-up that has already come, and parks otherwise.
Wait(t) ==
    /\ Goto(t, IF t \in woken THEN "enqueue" ELSE "asleep")
    /\ woken' = woken \ {t}
    /\ UNCHANGED queue

\* wake_one() pops closed wakers until it has popped an open one.
WakeOne ==
    IF Open = {}
    THEN queue' = <<>> /\ UNCHANGED woken
    ELSE LET first == CHOOSE i \in Open : \A j \in Open : i <= j
         IN  /\ queue' = SubSeq(queue, first + 1, Len(queue))
             /\ woken' = woken \cup {queue[first].thread}

\* The first attempt ignores the queue, so a newcomer can overtake the waiters.
FirstAttempt(t, onFailure) ==
    /\ locked' = TRUE
    /\ Goto(t, IF locked THEN onFailure ELSE "holding")
    /\ UNCHANGED <<queue, woken>>

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Begin(t, "lock")
    /\ FirstAttempt(t, "enqueue")

TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Begin(t, "try_lock")
    /\ FirstAttempt(t, "idle")

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ Goto(t, "recheck")
    /\ UNCHANGED <<locked, woken, lastCall>>

\* Trying again after the enqueue is what keeps a release in between from being missed.
Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    /\ IF locked THEN Wait(t) ELSE Goto(t, "holding") /\ DropWaiter(t)
    /\ UNCHANGED lastCall

\* A woken thread does not try the flag yet: it goes back to the enqueue.
Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Goto(t, "enqueue")
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ Begin(t, "drop")
    /\ locked' = FALSE
    /\ Goto(t, "wake") /\ UNCHANGED <<queue, woken>>

Wake(t) ==
    /\ pc[t] = "wake"
    /\ WakeOne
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

Spec == Init /\ [][Next]_vars
=============================================================================
