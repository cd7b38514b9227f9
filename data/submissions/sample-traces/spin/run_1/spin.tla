---- MODULE spin ----
CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* One compare-and-exchange. The flag is set afterwards, whatever the result.
Attempt(t, onFailure) ==
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN onFailure ELSE "holding"]

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "spinning")
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ preemptDisabled' = preemptDisabled \cup {t}

TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "idle")
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ preemptDisabled' = (IF locked THEN preemptDisabled ELSE preemptDisabled \cup {t})

Spin(t) ==
    /\ pc[t] = "spinning"
    /\ Attempt(t, "spinning")
    /\ UNCHANGED <<lastCall, preemptDisabled>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = "idle"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ preemptDisabled' = preemptDisabled \ {t}

Next ==
    \/ \E t \in Threads : AcquireLock(t)
    \/ \E t \in Threads : TryAcquireLock(t)
    \/ \E t \in Threads : Spin(t)
    \/ \E t \in Threads : ReleaseLock(t)
====
