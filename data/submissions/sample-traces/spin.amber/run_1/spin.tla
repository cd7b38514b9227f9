---- MODULE spin ----
CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* A successful attempt: the call returns a guard, with preemption disabled.
Take(t) ==
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = "holding"]
    /\ preemptDisabled' = preemptDisabled \cup {t}

\* lock waits with preemption enabled.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ IF ~locked
       THEN Take(t)
       ELSE /\ pc' = [pc EXCEPT ![t] = "spinning"]
            /\ UNCHANGED <<locked, preemptDisabled>>

\* try_lock disables preemption first, and retries once after a failure.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ IF ~locked
       THEN Take(t)
       ELSE /\ pc' = [pc EXCEPT ![t] = "spinning"]
            /\ preemptDisabled' = preemptDisabled \cup {t}
            /\ UNCHANGED locked

\* After a further failure, try_lock gives up and lock keeps spinning.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ UNCHANGED lastCall
    /\ IF ~locked
       THEN Take(t)
       ELSE IF lastCall[t] = "try_lock"
            THEN /\ pc' = [pc EXCEPT ![t] = "idle"]
                 /\ preemptDisabled' = preemptDisabled \ {t}
                 /\ UNCHANGED locked
            ELSE UNCHANGED <<locked, pc, preemptDisabled>>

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
