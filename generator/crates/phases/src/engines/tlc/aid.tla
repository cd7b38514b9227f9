---- MODULE SysMoBenchAid ----
\* What a run needs in order to report, whatever the spec extends.
EXTENDS Integers, Sequences, TLC

Prepare == TLCSet(0, {}) /\ \A flag \in 1..FLAGS : TLCSet(flag, FALSE)

Say(word, value) == PrintT("MARK " \o word \o " " \o ToString(value))

\* IF is used throughout, since TLC would take each side of a disjunction as a step of its own.
SayIf(condition, word, value) == IF condition THEN Say(word, value) ELSE TRUE

SayOnce(flag, condition, word, value) ==
    IF TLCGet(flag) THEN TRUE
    ELSE IF condition THEN TLCSet(flag, TRUE) /\ Say(word, value) ELSE TRUE

\* A set that is gathered in one step. Without an argument, TLC would evaluate an operator only once.
Forget(unused) == TLCSet(0, {})
Note(value) == TLCSet(0, TLCGet(0) \cup {value})
Noted(unused) == TLCGet(0)

SayIfNew(word, value) ==
    IF ToString(value) \in TLCGet(0) THEN TRUE
    ELSE Note(ToString(value)) /\ Say(word, value)

FewerStatesThan(limit) == TLCGet("distinct") < limit

Plus(a, b) == a + b
====
