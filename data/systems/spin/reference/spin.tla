-------------------------------- MODULE spin --------------------------------
(* The spinlock of ostd 0.16.0. A model-written reference spec.            *)
(* Each step is one atomic operation on the flag.                          *)

CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

Goto(t, label) == pc' = [pc EXCEPT ![t] = label]

Begin(t, call) == lastCall' = [lastCall EXCEPT ![t] = call]

\* compare_exchange(false, true). The flag is set afterwards either way.
Attempt(t, onFailure) ==
    /\ locked' = TRUE
    /\ Goto(t, IF locked THEN onFailure ELSE "holding")

\* lock() disables preemption before its first attempt, and spins with it off.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Begin(t, "lock")
    /\ preemptDisabled' = preemptDisabled \cup {t}
    /\ Attempt(t, "spinning")

\* A failed try_lock() drops its preemption guard as it returns.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Begin(t, "try_lock")
    /\ Attempt(t, "idle")
    /\ preemptDisabled' = IF locked THEN preemptDisabled ELSE preemptDisabled \cup {t}

\* Spinners are not ordered: whichever tries first after a release wins.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ Attempt(t, "spinning")
    /\ UNCHANGED <<lastCall, preemptDisabled>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ Begin(t, "drop")
    /\ locked' = FALSE
    /\ Goto(t, "idle")
    /\ preemptDisabled' = preemptDisabled \ {t}

Next ==
    \E t \in Threads :
        \/ AcquireLock(t)
        \/ TryAcquireLock(t)
        \/ Spin(t)
        \/ ReleaseLock(t)

Spec == Init /\ [][Next]_vars
=============================================================================
