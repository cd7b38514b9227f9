---- MODULE spin ----
CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* One atomic attempt: toggle the flag, and succeed if it was clear.
\* On failure, the thread pauses at failPc with preemption enabled.
Attempt(t, failPc) ==
    /\ locked' = (~locked)
    /\ IF locked
       THEN /\ pc' = [pc EXCEPT ![t] = failPc]
            /\ UNCHANGED preemptDisabled
       ELSE /\ pc' = [pc EXCEPT ![t] = "holding"]
            /\ preemptDisabled' = preemptDisabled \cup {t}

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "spinning")
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]

TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "idle")
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]

Spin(t) ==
    /\ pc[t] = "spinning"
    /\ Attempt(t, "spinning")
    /\ UNCHANGED lastCall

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
